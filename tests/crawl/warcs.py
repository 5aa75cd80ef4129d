"""Archives for tests, written byte by byte so that they can be wrong in chosen ways."""

import gzip
import io
import random
import zipfile

import lz4.frame
import pyarrow.parquet as pq

from webdate_spark import crawl
from webdate_spark.settings import DEFAULTS


def page(number, padding=600):
    noise = random.Random(number).randbytes(padding // 2).hex()
    return f"<html><title>頁 {number}</title><p>{noise}</p></html>".encode()


def url(number):
    return f"https://example.jp/{number}"


def record(block, target="https://example.jp/", kind="response", extra="", off_by=0, content_type="application/http"):
    header = (
        f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {target}\r\nWARC-Date: 2024-05-06T07:08:09Z\r\n"
        f"Content-Type: {content_type}\r\n{extra}Content-Length: {len(block) + off_by}\r\n\r\n"
    )
    return header.encode() + block + b"\r\n\r\n"


def response(body, headers="Content-Type: text/html\r\n", status="200 OK", **options):
    return record(f"HTTP/1.1 {status}\r\n{headers}\r\n".encode() + body, **options)


def responses(count, padding=600):
    return [response(page(number, padding), target=url(number)) for number in range(count)]


def arc_records(count):
    def entry(target, content_type, block):
        return f"{target} 192.0.2.1 20240506070809 {content_type} {len(block)}\n".encode() + block + b"\n"

    head = entry(
        "filedesc://a.arc", "text/plain", b"1 0 test\nURL IP-address Archive-date Content-type Archive-length\n"
    )
    http = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n"
    return [head, *(entry(url(number), "text/html", http + page(number)) for number in range(count))]


def by_record(records):
    return b"".join(map(gzip.compress, records))


def in_blocks(records, size=1000):
    content = b"".join(records)
    return by_record(content[start : start + size] for start in range(0, len(content), size))


def wacz(archives, compression=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as package:
        package.writestr("datapackage.json", "{}")
        for name, content in archives.items():
            package.writestr(f"archive/{name}", content)
    return buffer.getvalue()


PACKINGS = {
    "plain": b"".join,
    "gzip by record": by_record,
    "gzip whole": lambda records: gzip.compress(b"".join(records)),
    "gzip files joined": lambda records: by_record([b"".join(records[:3]), b"".join(records[3:5]), *records[5:]]),
    "gzip in blocks": in_blocks,
    "gzip padded": lambda records: b"".join(gzip.compress(one) + b"\0" * 9 for one in records),
    "lz4 by record": lambda records: b"".join(map(lz4.frame.compress, records)),
    "lz4 whole": lambda records: lz4.frame.compress(b"".join(records)),
}


def read_all(path, settings=DEFAULTS):
    return [item for unit in crawl.list_inputs([str(path)], settings).units for item in crawl.read(unit, settings)]


def read_bytes(folder, content, name="a.warc", settings=DEFAULTS):
    (folder / name).write_bytes(content)
    return read_all(folder / name, settings)


def outline(items):
    """Each page's number, each failure's reason and each skipped kind."""
    return [int(item.url.rpartition("/")[2]) if isinstance(item, crawl.Record) else item[0] for item in items]


def dated_crawl(folder):
    """Four files of a blog's articles, each with a damaged record, and the blog's feed."""
    folder.mkdir()
    story = "図書館で借りた本を読みながら、秋の山を歩いた日のことを思い出しました。" * 8
    for part in range(4):
        records = [b"no record"]
        for day in range(5 * part + 1, 5 * part + 6):
            html = (
                f"<html lang=ja><title>山歩き {day}</title><h1>山歩き {day}</h1><p>公開日：2024年3月{day}日<p>{story}"
            )
            records.insert(0, response(html.encode(), target=url(day)))
        (folder / f"{part}.warc.gz").write_bytes(by_record(records))
    item = f"<item><link>{url(9)}</link><pubDate>Sat, 09 Mar 2024 10:00:00 +0900</pubDate></item>"
    feed = f'<rss version="2.0"><channel>{item}</channel></rss>'.encode()
    (folder / "feed.warc").write_bytes(response(feed, "", target=url("feed")))
    return sorted(folder.iterdir())


def results(output):
    """The tables of a run over `dated_crawl`, without the columns that depend on where it lies."""
    tables = []
    for name, rows in (("pages", 20), ("errors", 4)):
        table = pq.read_table(output / name)
        assert len(table) == rows
        own = [column for column in table.column_names if column not in ("page_id", "input_file")]
        tables.append(sorted(table.select(own).to_pylist(), key=lambda row: (row["url"] or "", row["record_offset"])))
    assert all(row["published"] and row["category"] for row in tables[0])
    return tables
