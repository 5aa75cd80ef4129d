import gzip
import io
import subprocess
import sys
import zlib
from datetime import UTC, date, datetime

import pandas as pd
import pytest
from crawl.warcs import page, read_bytes, record, response
from fastwarc.stream_io import BrotliWriter, ZstdWriter

from webdate_spark import crawl
from webdate_spark.settings import load_settings

PAGE = page(1, 40_000)
RSS = b'<?xml version="1.0"?><!-- <html> --><rss version="2.0"><channel></channel></rss>'
SITEMAP = b'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"></urlset>'


def written(writer, content):
    class Kept(io.BytesIO):
        def close(self):
            pass

    buffer = Kept()
    with writer(buffer) as stream:
        stream.write(content)
    return buffer.getvalue()


def chunked(content):
    pieces = [content[start : start + 999] for start in range(0, len(content), 999)]
    return b"".join(b"%X;x=1\r\n%s\r\n" % (len(piece), piece) for piece in pieces) + b"0\r\n\r\n"


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("Transfer-Encoding: chunked", chunked(PAGE)),
        ("Transfer-Encoding: chunked", chunked(PAGE)[:-5]),
        ("Transfer-Encoding: chunked", PAGE),
        ("transfer-encoding: Chunked\r\ncontent-encoding: gzip", chunked(gzip.compress(PAGE))),
        ("Content-Encoding: gzip", PAGE),
        ("X-Silent: about gzip", gzip.compress(PAGE)),
        ("Content-Encoding: deflate", zlib.compress(PAGE)),
        ("Content-Encoding: deflate", zlib.compress(PAGE)[2:-4]),
        ("Content-Encoding: deflate", PAGE),
        ("Content-Encoding: br", written(BrotliWriter, PAGE)),
        ("Content-Encoding: br", PAGE),
        ("Content-Encoding: zstd", written(ZstdWriter, PAGE)),
        ("Content-Length: 999999", PAGE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_encodings_are_undone_whether_or_not_the_headers_are_true(tmp_path, headers, body):
    (item,) = read_bytes(tmp_path, response(body, f"Content-Type: text/html\r\n{headers}\r\n"))
    assert item.body == PAGE


@pytest.mark.parametrize(
    ("encoding", "body"),
    [("br", bytes(range(255, 0, -1))), ("gzip", gzip.compress(PAGE)[:-8] + bytes(8))],
    ids=["br", "gzip"],
)
def test_a_garbled_body_is_a_failure(tmp_path, encoding, body):
    (item,) = read_bytes(tmp_path, response(body, f"Content-Type: text/html\r\nContent-Encoding: {encoding}\r\n"))
    assert item.reason == "bad_encoding"


@pytest.mark.parametrize(("encoding", "writer"), [("br", BrotliWriter), ("zstd", ZstdWriter)])
def test_the_size_limit_holds_after_decompression(tmp_path, encoding, writer):
    one = response(written(writer, b"a" * 200_000), f"Content-Type: text/html\r\nContent-Encoding: {encoding}\r\n")
    (item,) = read_bytes(tmp_path, one, settings=load_settings({"limits": {"max_bytes": 50_000}}))
    assert item.reason == "max_bytes"


def test_headers_with_bare_line_feeds_after_an_interim_response(tmp_path):
    block = b"HTTP/1.1 100 Continue\n\nHTTP/1.1 200\nCONTENT-TYPE:text/html;\n charset=EUC-JP\nLast-Modified: soon\n\n"
    (item,) = read_bytes(tmp_path, record(block + PAGE))
    assert (item.body, item.status, item.last_modified) == (PAGE, 200, "soon")
    assert item.content_type.split() == ["text/html;", "charset=EUC-JP"]


@pytest.mark.parametrize("charset", ["utf-8", "shift_jis", "euc-jp", "iso-2022-jp", "utf-16"])
def test_a_truncated_body_never_ends_inside_a_character(tmp_path, charset):
    body = "<html><p>公開日</p><p>社会の主な写真と実話です</p>".encode(charset)
    for size in range(len(body) - 24, len(body)):
        (item,) = read_bytes(tmp_path, response(body[:size], extra="WARC-Truncated: length\r\n"))
        assert item.body.decode(charset).startswith("<html><p>公開日")


@pytest.mark.parametrize("content_type", [None, "text/html", "text/plain", "application/octet-stream", "text/xml"])
@pytest.mark.parametrize(
    "body",
    [
        RSS,
        RSS.decode().encode("utf-16"),
        b'\xef\xbb\xbf\n<atom:feed xmlns:atom="http://www.w3.org/2005/Atom"/>',
        b'<?xml-stylesheet href="a.xsl"?><rdf:RDF xmlns="http://purl.org/rss/1.0/"></rdf:RDF>',
        b'{"title": "a", "version": "https:\\/\\/jsonfeed.org\\/version\\/1.1", "items": []}',
        SITEMAP,
    ],
)
def test_feeds_are_known_under_any_content_type(body, content_type):
    for layers in (body, gzip.compress(body), gzip.compress(gzip.compress(body))):
        assert crawl.record_from_row(layers, content_type=content_type)[:2] == ("feed", body)


@pytest.mark.parametrize(
    ("body", "content_type", "kind"),
    [
        (b"<!DOCTYPE html><feed>a custom element</feed>", None, "html"),
        (b"<html><pre><rss></pre>", "TEXT/HTML;charset=utf-8", "html"),
        (b"no tag at all", None, "html"),
        (b'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml">', "application/xml", "html"),
        (b'<rdf:RDF xmlns="http://xmlns.com/foaf/0.1/">', "application/rdf+xml", "other_type"),
        (b"%PDF-1.4", "application/pdf", "other_type"),
        (None, "image/png", "image"),
        (None, None, "no_html"),
    ],
)
def test_what_a_row_is(body, content_type, kind):
    assert crawl.record_from_row(body, content_type=content_type)[0] == kind


@pytest.mark.parametrize(
    ("value", "status"), [(200, 200), (404.0, 404), ("301 Moved", 301), (float("nan"), None), (0, None), (pd.NA, None)]
)
def test_status_however_typed(value, status):
    assert crawl.record_from_row(PAGE, status=value).status == status


@pytest.mark.parametrize(
    "value",
    [
        datetime(2024, 5, 6, 7, 8, 9),
        pd.Timestamp("2024-05-06 16:08:09.000000001", tz="Asia/Tokyo"),
        "2024-05-06T07:08:09Z",
        "2024-05-06 07:08:09 UTC",
        " 2024-05-06 16:08:09 +09:00",
        "2024/5/6 7:08:09",
        "2024年5月6日 16:08:09 JST",
        "Mon, 06 May 2024 07:08:09 GMT",
        "20240506070809",
        "20240506T070809Z",
        20240506070809,
        1714979289,
        1714979289.0,
        "1714979289000",
        1714979289000000,
        1714979289000000000,
    ],
    ids=repr,
)
def test_fetch_times(value):
    assert crawl.fetch_time(value) == datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC)


def test_a_day_alone_and_an_unknown_time():
    for day in (date(2024, 5, 6), "2024-05-06", 20240506):
        assert crawl.fetch_time(day) == datetime(2024, 5, 6, tzinfo=UTC)
    for unknown in (None, "", 0, float("nan"), pd.NaT, pd.NA, "0001-01-01T00:00:00Z"):
        assert crawl.fetch_time(unknown) is None


@pytest.mark.parametrize(
    "value", ["05/06/2024", "yesterday", 45418, "2024-13-01", float("inf"), "9999-12-31T23:00-09:00"]
)
def test_an_unclear_fetch_time_is_a_failure_that_quotes_it(value):
    failure = crawl.record_from_row(PAGE, "https://example.jp/", value)
    assert (failure.reason, failure.url) == ("bad_fetched_at", "https://example.jp/")
    assert str(value) in failure.detail


@pytest.mark.parametrize(
    ("comment", "origin"),
    [("(0021)https://example.jp/a?b", "https://example.jp/a?b"), ("(0014)about:internet", None)],
)
def test_a_saved_page_has_the_browsers_url_and_no_fetch_time(tmp_path, comment, origin):
    (item,) = read_bytes(tmp_path, f"<!DOCTYPE html>\n<!-- saved from url={comment} -->".encode() + PAGE, "A.HTM")
    assert (item.url, item.fetched_at) == (origin, None)
    assert crawl.read_record(*item.locator) == item


def test_reading_a_saved_page_loads_no_large_library(tmp_path):
    (tmp_path / "a.html").write_bytes(PAGE)
    program = (
        "import sys; from webdate_spark import crawl; list(crawl.read(crawl.list_inputs(['a.html']).units[0]));"
        "print({'pyarrow', 'fastwarc', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "set()\n"
