import gzip
import io
import zipfile
from datetime import UTC, datetime

import pytest
from crawl.warcs import (
    PACKINGS,
    arc_records,
    by_record,
    outline,
    page,
    read_bytes,
    record,
    response,
    responses,
    url,
    wacz,
)
from warcio import ArchiveIterator, StatusAndHeaders, WARCWriter

from webdate_spark import crawl
from webdate_spark.errors import UsageError

FETCHED = datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC)


def assert_all_read(items, count):
    pages = [item for item in items if not isinstance(item, crawl.Skipped)]
    assert [(one.url, one.body, one.status, one.fetched_at) for one in pages] == [
        (url(number), page(number), 200, FETCHED) for number in range(count)
    ]
    assert len({one.locator.offset for one in pages}) == count
    assert [crawl.read_record(*one.locator) for one in pages] == pages


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("name", ["a.warc", "a.arc", "no_extension"])
def test_every_packing_gives_every_page_and_locators_that_read_it_back(tmp_path, packing, name):
    records = arc_records(8) if name == "a.arc" else responses(8)
    assert_all_read(read_bytes(tmp_path, PACKINGS[packing](records), name), 8)


@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("packing", ["plain", "gzip by record", "gzip whole"])
def test_wacz(tmp_path, compression, packing):
    records, pack = responses(8), PACKINGS[packing]
    content = wacz({"1.warc.gz": pack(records[:5]), "2.warc.gz": pack(records[5:])}, compression)
    assert_all_read(read_bytes(tmp_path, content, "a.wacz"), 8)


@pytest.mark.parametrize("zipped", [True, False])
def test_another_library_writes_what_we_read_and_reads_at_our_locators(tmp_path, zipped):
    buffer = io.BytesIO()
    writer = WARCWriter(buffer, gzip=zipped)
    for number in range(3):
        http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
        payload = io.BytesIO(page(number))
        writer.write_record(writer.create_warc_record(url(number), "response", payload, http_headers=http))
    items = read_bytes(tmp_path, buffer.getvalue())
    assert outline(items) == [0, 1, 2]
    for item in items:
        piece = buffer.getvalue()[item.locator.offset :][: item.locator.length]
        assert [one.content_stream().read() for one in ArchiveIterator(io.BytesIO(piece))] == [item.body]


def test_records_larger_than_any_buffer(tmp_path):
    items = read_bytes(tmp_path, by_record(responses(3, padding=3_000_000)))
    assert [item.body for item in items] == [page(number, 3_000_000) for number in range(3)]


def test_other_records_are_counted_by_kind(tmp_path):
    records = [
        record(b"software: x", kind="warcinfo"),
        record(b"GET / HTTP/1.1\r\n\r\n", kind="request"),
        response(b"", kind="revisit"),
        response(b"GIF89a", "Content-Type: image/gif\r\n"),
        response(b"p {}", "Content-Type: text/css\r\n"),
        response(page(0), status="404 Not Found", target=url(0)),
        record(page(1), url(1), "resource", content_type="text/html"),
    ]
    items = read_bytes(tmp_path, b"".join(records))
    assert outline(items) == ["warcinfo", "request", "revisit", "image", "other_type", 0, 1]
    assert [item.status for item in items[-2:]] == [404, None]


def test_an_archive_inside_a_record_invents_no_pages(tmp_path):
    inner = response(b"".join(responses(3)), "Content-Type: application/warc\r\n")
    assert outline(read_bytes(tmp_path, inner + response(page(7), target=url(7)))) == ["other_type", 7]


def test_a_locator_that_points_at_no_record_is_refused(tmp_path):
    first, _ = read_bytes(tmp_path, gzip.compress(b"".join(responses(2))))
    with pytest.raises(UsageError, match="no page at offset 5"):
        crawl.read_record(first.locator.input_file, 5, first.locator.length)
    with pytest.raises(UsageError, match="no file"):
        crawl.read_record(str(tmp_path / "gone.warc"), 0, 1)
