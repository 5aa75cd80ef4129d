import json
import time
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webdate_spark.crawl import record_from_row
from webdate_spark.dates.feeds import read_feed

FEED = "https://example.jp/blog/feed"
FETCHED = datetime(2024, 5, 6, tzinfo=UTC)
STAMP = "2021-02-09T12:00:00+09:00"
PAGE = "https://example.jp/blog/1"
EXPECTED = {"example.jp/blog/1": date(2021, 2, 9)}


def item(link=PAGE, stamp="Tue, 09 Feb 2021 12:00:00 +0900", more=""):
    return f"<item><title>記事</title>{more}<link>{link}</link><pubDate>{stamp}</pubDate></item>"


def rss(*items):
    return f"<rss version='2.0'><channel><link>https://example.jp/</link>{''.join(items)}</channel></rss>"


def atom(entry, attributes=""):
    return f"<feed xmlns='http://www.w3.org/2005/Atom' {attributes}><entry>{entry}</entry></feed>"


def sitemap(fields):
    return f"<urlset><url><loc>{PAGE}</loc><lastmod>2023-01-01</lastmod>{fields}</url></urlset>"


def days(body, url=FEED):
    return {entry.url_key: entry.day for entry in read_feed(body, url, FETCHED)}


FORMATS = {
    "rss 2.0": rss("<image><url>https://example.jp/logo.png</url><link>/</link></image>", item()),
    "rss 0.91": '<!DOCTYPE rss SYSTEM "rss-0.91.dtd">' + rss(item()).replace("2.0", "0.91"),
    "rss 1.0": "<rdf:RDF xmlns='http://purl.org/rss/1.0/'><channel><dc:date>2023-01-01</dc:date><items/></channel>"
    f"<item rdf:about='{PAGE}'><dc:date>{STAMP}</dc:date></item></rdf:RDF>",
    "atom 0.3": atom(f"<link href='{PAGE}'/><modified>2023-01-01</modified><issued>{STAMP}</issued>").replace(
        "<entry>", "<author><url>https://example.jp/me</url></author><entry>"
    ),
    "atom 1.0": atom(
        "<source><link href='/other'/><published>2001-01-01</published></source><link rel='replies' href='/c'/>"
        f"<link rel='alternate' href='{PAGE}'/><updated>2023-01-01</updated><published>{STAMP}</published>"
    ),
    "xml:base": atom(f"<link href='1'/><published>{STAMP}</published>", "xml:base='/blog/'"),
    "json": json.dumps(
        {"version": "https://jsonfeed.org/version/1", "items": [{"url": PAGE, "date_published": STAMP}]}
    ),
    "news sitemap": sitemap(
        "<video:video><video:publication_date>2001-01-01</video:publication_date></video:video>"
        f"<news:news><news:publication_date>{STAMP}</news:publication_date></news:news>"
    ),
}
BROKEN = {
    "cut short": rss(item(), item("/2"))[:-60],
    "json cut short": FORMATS["json"][:-2] + ', {"url": "/2", "date_pub',
    "a warning before it": "Warning: headers already sent\n" + rss(item()),
    "open html": rss(item(more="<description>a & b<br><link>/x</link><p></description>")),
    "items in cdata": rss(item(more=f"<description><![CDATA[{item('/x')}]]></description>")),
    "items in a comment": rss(f"<!-- {item('/x')} -->", item()),
    "no end tags": rss(item(), item("/2", "")).replace("</item>", ""),
    "upper case": rss(item()).replace("item>", "ITEM>").replace("pubDate", "PUBDATE"),
    "control characters": rss(item(more="\0\x0b&nbsp;")),
    "link in cdata": rss(item(f"\n <![CDATA[{PAGE}]]>")),
    "guid alone": rss(item("", more=f"<guid>{PAGE}</guid>")),
    "japanese locale": rss(item(stamp="火, 09 2月 2021 12:00:00 +0900")),
    "relative link": rss(item("1")),
    "another spelling": rss(item("HTTP://WWW.Example.jp/blog/1/index.html?utm_source=rss#more")),
}


@pytest.mark.parametrize("name", [*FORMATS, *BROKEN])
def test_every_format_is_recognised_and_read(name):
    body = (FORMATS | BROKEN)[name]
    assert record_from_row(body.encode(), FEED).kind == "feed"
    assert days(body.encode()) == EXPECTED


@pytest.mark.parametrize("charset", ["shift_jis", "euc-jp", "utf-16", "utf-8-sig"])
def test_charsets(charset):
    declaration = f"<?xml version='1.0' encoding='{charset.removesuffix('-sig')}'?>"
    assert list(days((declaration + rss(item("/日記/一"))).encode(charset))) == ["example.jp/日記/一"]


def test_ampersands_in_links():
    assert list(days(rss(item("/?p=1&copy=2&amp;x=3")))) == ["example.jp?p=1&copy=2&x=3"]


@pytest.mark.parametrize(
    "body",
    [
        atom(f"<link href='{PAGE}'/><updated>{STAMP}</updated>"),
        sitemap(""),
        FORMATS["json"].replace("date_published", "date_modified"),
        rss(item(stamp="Mon, 01 Jan 0001 00:00:00 +0000")),
        rss(item(stamp="Thu, 01 Jan 1970 09:00:00 +0900")),
        rss(item(stamp="2024-05-08")),
        rss(item(stamp="03/04/2021")),
        rss(item(PAGE + "#comment-7")),
        rss(item("https://example.jp/")),
        rss(item(), item(stamp="2022-01-01")),
    ],
)
def test_what_is_no_publication_date(body):
    assert days(body) == {}


@pytest.mark.parametrize(
    ("feed", "link", "speaks"),
    [
        ("https://example.jp/feed", "https://example.com/1", False),
        ("https://a.example.jp/feed", "https://b.example.jp/1", False),
        ("https://ameblo.jp/aki/rss", "https://ameblo.jp/haru/1.html", False),
        ("https://example.jp/~aki/rss", "https://example.jp/~haru/1", False),
        ("https://example.jp/~aki/rss", "https://example.jp/news/1", False),
        (None, PAGE, False),
        ("https://ameblo.jp/aki/rss", "https://ameblo.jp/aki/1.html", True),
        ("https://aki.github.io/atom.xml", "https://aki.github.io/my-post/", True),
        ("https://feeds.example.jp/all", "https://www.example.jp/1", True),
    ],
)
def test_a_feed_speaks_only_for_its_own_site(feed, link, speaks):
    assert bool(days(rss(item(link)), feed)) == speaks


def test_a_build_time_is_ignored_but_a_busy_day_is_not():
    assert days(rss(*(item(f"/{n}", f"2021-02-09T12:00:{n:02}Z") for n in range(20)))) == {}
    assert len(days(rss(*(item(f"/{n}", f"2021-02-09T{n:02}:00:00+09:00") for n in range(20))))) == 20


def test_entities_are_neither_fetched_nor_expanded(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    dtd = f'<!DOCTYPE rss [<!ENTITY e0 "ha">{laughs}<!ENTITY file SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    assert list(days(dtd + rss(item("/&e12;/&file;/")))) == ["example.jp/&e12;/&file;"]


@pytest.mark.parametrize(
    "piece", ["<", "<![CDATA[", "<!--", "<item ", "<link>", "<link><![CDATA[", "<a:", " ", '{"items":[', "<link href "]
)
def test_time_grows_with_size_alone(piece):
    started = time.process_time()
    for start in ("<rss><item>", "<rss><item><link href", '{"items":['):
        assert days(start + piece * (200_000 // len(piece)) + ">") == {}
    assert time.process_time() - started < 3


PIECES = st.sampled_from(["<", ">", "]]>", "<![CDATA[", "&#0;", "&#x110000;", "//[", "\ud800", "9999", "+99:99", '"'])
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), PIECES | st.text(max_size=5)), max_size=6)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted((FORMATS | BROKEN).values())), EDITS)
def test_damage_never_raises_or_gives_an_implausible_entry(body, edits):
    for place, length, piece in edits:
        start = int(place * len(body))
        body = body[:start] + piece + body[start + length :]
    for entry in read_feed(body, FEED, FETCHED):
        assert entry.url_key.startswith("example.jp")
        assert date(1991, 1, 1) <= entry.day <= FETCHED.date()
