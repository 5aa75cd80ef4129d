"""Table 3's counts, the limit on links, and fuzzing of all that reads links."""

import time
from urllib.parse import urljoin

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webdate_spark import analyze
from webdate_spark.errors import PageError
from webdate_spark.page import Page
from webdate_spark.page.links import Place
from webdate_spark.quality import Judge
from webdate_spark.quality.staged import SIGNATURE
from webdate_spark.settings import load_settings
from webdate_spark.urls import normalize_url

URL = "https://example.jp/a/b/page.html"
QUALITY = {"stages": ["quality"]}
JUDGE = Judge(load_settings({"quality": {"preset": "paper"}}))
fuzz = settings(derandomize=True, max_examples=400, deadline=None, database=None)


def profile(html, url=URL):
    return analyze(f"<html>{html}", url, config=QUALITY).profile


def test_the_counts():
    html = "<title>題</title><p>海の 色　sea<script>x</script><img src=a><img src=b>"
    html += "<a name=top></a><map><area href=x.html></map>"
    html += "<a href=../up.html></a><a href=//other.example></a><a href=mailto:a@example.jp></a>"
    counts = {"external_links": 1, "up_links": 1, "down_links": 1, "mail_links": 1}
    assert profile(html) == {"characters": 6, "images": 2, "links": 4, **counts}


@pytest.mark.parametrize(
    ("kind", "url", "hrefs"),
    [
        (
            "down",
            URL,
            ["x.html", "c/x.html", "./", "?p=2", "/a/b/x", "../b/x", "HTTP://WWW.Example.JP:80/a/b/x", " x "],
        ),
        ("up", URL, ["../", "/", "/a/bc/x", "https://example.jp", "//example.jp/a/", "../../../../x", "/a/b/../x"]),
        ("up", URL, ["https://example.jp/a/b/../x", "..\\x"]),
        ("external", URL, ["https://example.jp.evil.example/", "//o.example/?u=example.jp", "ftp://example.jp/a/b/"]),
        ("mail", URL, ["mailto:a@example.jp", " MAILTO:a@example.jp"]),
        (None, URL, ["#top", "", "javascript:go()", "tel:0312345678"]),
        ("down", "http://example.jp/%7Emike/", ["/~mike/x", "/%7emike/x", "x"]),
        ("external", "http://example.jp/~mike/a/", ["/~tama/", "/", "../../"]),
        ("down", None, ["x.html"]),
        ("up", None, ["../x.html", "/x.html"]),
        ("external", None, ["https://example.jp/", "http:///x"]),
    ],
)
def test_where_links_lead(kind, url, hrefs):
    for href in hrefs:
        counts = profile(f"<a href='{href}'>x</a>", url)
        assert [name for name in counts if name.endswith("_links") and counts[name]] == [f"{kind}_links"] * bool(
            kind
        ), href


@pytest.mark.parametrize(("base", "kind"), [("/", "up"), ("https://other.example/", "external"), ("c/", "down")])
def test_the_base_element_moves_relative_links(base, kind):
    assert profile(f"<base href='{base}'><a href=x.html>x</a>")[f"{kind}_links"] == 1


def test_a_page_past_the_limit_on_links_is_refused():
    config = QUALITY | {"limits": {"max_links": 10}}
    assert analyze("<html>" + "<a href=x>x</a>" * 10, URL, config=config).profile["links"] == 10
    with pytest.raises(PageError) as refusal:
        analyze("<html>" + "<a href=x>x</a>" * 11, URL, config=config)
    assert refusal.value.reason == "max_links"


def test_a_signature_holds_a_capped_list_of_links():
    page = Page("".join(f"<a href={number}.html>x</a>" for number in range(2_000)), URL)
    assert len(JUDGE.signature(page)["links"]) == 500


HARD = {
    "nested links": "<a href=x><table><td>" * 2_000 + "語" * 3_000_000,
    "nested links to nothing": "<a href=x><table><td>" * 2_000 + " " * 3_000_000,
    "long address": "<a href='" + "../a/./" * 100_000 + "'>x</a>",
    "long label": "".join(f"<a href={n}.html>{' ' * 20_000}x</a>" for n in range(20)),
    "one sentence": "<p>" + "このページは" * 100_000,
    "marks": "<title>" + "-" * 900 + "</title><h1>" + "-" * 50_000 + "x</h1>" + "<p>-" * 500,
    "many strings": "<a href=x>" + " " * 2_000_000 + "</a>" + "<p>\u3000.</p>" * 50,
    "speakers": "<title>chat</title>" + "a" * 100_000 + "＞" * 20 + "a" * 100_000,
    "refresh": "<meta http-equiv=refresh content='1;" + " " * 100_000 + "'>",
}


@pytest.mark.parametrize("name", HARD)
def test_hard_pages_are_judged_quickly(name):
    page = Page(HARD[name], "https://example.jp/a/page_2.html")
    started = time.process_time()
    JUDGE.judge(page)
    JUDGE.signature(page)
    assert time.process_time() - started < 1


def joined(*pieces, size=8):
    return st.lists(st.sampled_from(pieces), max_size=size).map("".join)


@fuzz
@given(
    st.sampled_from(["", "/", "./", "../"]),
    joined("a/", "b/", "../", "./", "日記/", "%7Em/"),
    st.sampled_from(["x.html", "index.html", "x?a=/../b", "x#/../c", "y/", "..", ".", "?q=1"]),
)
def test_a_link_leads_where_urljoin_says(start, folders, name):
    href = start + folders + name
    place = Place(URL, "example.jp")
    wanted = normalize_url(urljoin(URL, href))
    assert place.key(place.resolve(href)) == wanted
    if start == "/":
        assert place.key(place.resolve(f"//www.example.jp{href}")) == wanted


ADDRESSES = joined(
    *("http://", "https://", "//", "/", "\\", ".", "..", "example.jp", "@", ":", "[", "?", "#", "%", "%ff", "~", "\0"),
    *("\ud800", " ", "\n", "index.html", "-2", "/page/", "2", "²", "٢", "日", "İ", "mailto:", "2024/05"),
)
MARKUP = st.sampled_from(
    [
        *("<a href='{}'>次へ</a>", "<a href='{}'>1</a>", "<a href='{}'><img alt=prev></a>", "<area href='{}'>"),
        *("<base href='{}'>", "<link rel=next href='{}'>", "<link href='{}.css'>", "<iframe src='{}'></iframe>"),
        *("<frameset><frame src='{}'>", "<meta http-equiv=refresh content='{}'>", "<title>{}</title>", "<h1>{}</h1>"),
        *("<ol><li><a href='{}'>第1章</a>", "<body bgcolor='{}'>", "<p>{}"),
    ]
)


@fuzz
@given(st.none() | ADDRESSES | ADDRESSES.map("https://example.jp/".__add__), st.lists(st.tuples(MARKUP, ADDRESSES)))
def test_any_page_at_any_address_gets_a_verdict_that_arrow_takes(url, parts):
    page = Page("<html>" + "".join(markup.format(text) for markup, text in parts), url)
    verdict = JUDGE.judge(page)
    assert 0 <= verdict["usefulness"] <= 1
    assert min(verdict["profile"].values()) >= 0
    pa.array([JUDGE.signature(page)], SIGNATURE).validate(full=True)
