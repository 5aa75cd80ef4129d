"""Large crawls of gzipped WARC for benchmarks/job.py, made by repeating a corpus's pages on new hosts."""

import random
import struct
import zlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pyarrow.parquet as pq
from isal import isal_zlib

_RECORD_END = b"\r\n\r\n"
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


class Sample(NamedTuple):
    url: str
    #: The HTTP response, and the blank lines that end its record.
    block: bytes
    deflated: bytes


def corpus_pages(corpus: Path) -> list[Sample]:
    pages = []
    for name in ("dates_world", "dates_ja"):
        for row in pq.read_table(corpus / f"{name}.parquet", columns=["url", "html"]).to_pylist():
            block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + row["html"] + _RECORD_END
            pages.append(Sample(row["url"], block, zlib.compress(block, wbits=-zlib.MAX_WBITS)))
    random.Random(0).shuffle(pages)
    return pages


def build_crawl(folder: Path, pages: list[Sample], count: int, files: int, skew: bool) -> None:
    """Each round through the corpus gets hosts of its own. With `skew`, every second page is on one site."""
    folder.mkdir()
    for file in range(files):
        with open(folder / f"{file:06}.warc.gz", "wb") as warc:
            for number in range(count * file // files, count * (file + 1) // files):
                page = pages[number % len(pages)]
                parts = urlsplit(page.url)
                url = parts._replace(netloc=f"c{number // len(pages)}.{parts.netloc}").geturl()
                if skew and number % 2:
                    url = f"https://large.example/{number // 100}/{number}.html"
                warc.write(_member(url, page))


def _member(url: str, page: Sample) -> bytes:
    """One gzip member. Only the header is compressed anew, or building would take longer than the job."""
    header = (
        f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2026-12-31T00:00:00Z\r\n"
        "Content-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(page.block) - len(_RECORD_END)}\r\n\r\n"
    ).encode()
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    start = deflater.compress(header) + deflater.flush(zlib.Z_FULL_FLUSH)
    trailer = struct.pack("<II", isal_zlib.crc32(page.block, zlib.crc32(header)), len(header) + len(page.block))
    return _GZIP_HEADER + start + page.deflated + trailer
