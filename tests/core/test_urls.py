import pytest

from webdate_spark.urls import normalize_url, site_of


@pytest.mark.parametrize(
    "url",
    [
        "https://example.jp/日記/",
        "HTTP://WWW.Example.JP:80/%E6%97%A5%E8%A8%98/index.html#top",
        "//example.jp/日記?utm_source=rss",
    ],
)
def test_spellings_of_one_address_share_a_key(url):
    assert normalize_url(url) == "example.jp/日記"


def test_different_addresses_keep_different_keys():
    paths = ["/a", "/A", "/a?p=1", "/a?p=2", "/%82%A0", "/%82%A2", ":8080/a"]
    assert len({normalize_url(f"http://example.jp{path}") for path in paths}) == len(paths)


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://News.Example.jp/a/b", "news.example.jp"),
        ("https://ameblo.jp/taro/entry-1.html", "ameblo.jp/taro"),
        ("http://example.ac.jp/~hanako/", "example.ac.jp/~hanako"),
        ("https://taro.github.io/tool/a.html", "taro.github.io/tool"),
        ("https://taro.github.io/2021/a.html", "taro.github.io"),
        ("page.html", None),
        (None, None),
    ],
)
def test_site(url, site):
    assert site_of(url) == site
