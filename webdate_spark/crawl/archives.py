"""WARC, ARC and WACZ files to records."""

import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import BinaryIO, cast

from webdate_spark.crawl.bodies import sort_out
from webdate_spark.crawl.framing import Capture, Header, captures
from webdate_spark.crawl.http import Response, read_body, read_response
from webdate_spark.crawl.records import Failure, Item, Locator, Record, Skipped
from webdate_spark.crawl.sniff import media_family, media_type
from webdate_spark.crawl.times import fetch_time
from webdate_spark.settings.limits import Limits

_OTHER_RECORDS = frozenset({"warcinfo", "request", "metadata", "revisit", "conversion", "continuation"})
_ARCHIVE_NAME = re.compile(r"\.w?arc(?:\.gz|\.lz4)?$", re.IGNORECASE)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError)
_TARGET_URI = re.compile(rb"WARC-Target-URI: *<?([!-;=?-~]+)")
_HTML_HEADER = re.compile(rb"\ncontent-type: *text/html", re.IGNORECASE)
_PAGE_END = re.compile(rb"</(?:html|rss|feed|rdf:rdf|urlset)>", re.IGNORECASE)


class ArchiveReader:
    """Reads one input file, and keeps the offsets of its rows rising, so that each is unique."""

    def __init__(self, uri: str, limits: Limits) -> None:
        self._uri, self._limits = uri, limits
        self._offset = -1

    def read(self, file: BinaryIO, start: int, end: int, shift: int = 0) -> Iterator[Item]:
        for capture in captures(file, start, end, self._limits.max_bytes):
            locator = self._locator(capture.offset + shift, capture.length)
            if capture.header is None:
                yield _no_record(capture, locator, capture.offset == start and capture.length >= end - start)
                continue
            item = self._item(capture, capture.header, locator)
            yield item
            if capture.clipped and not isinstance(item, Failure):
                detail = f"the file ends inside the record of {capture.header.url}; whatever followed is lost"
                yield Failure("truncated_file", detail, locator=self._locator(end + shift, 0))

    def read_wacz(self, file: BinaryIO, size: int) -> Iterator[Item]:
        try:
            package = zipfile.ZipFile(file)
        except _ZIP_ERRORS as error:
            yield Failure("damaged_file", f"not a whole zip file: {error}", locator=self._locator(0, size))
            return
        members = [member for member in package.infolist() if _ARCHIVE_NAME.search(member.filename)]
        if not members:
            yield Failure("not_a_crawl", "the zip file holds no WARC", locator=self._locator(0, size))
        for member in sorted(members, key=lambda member: member.header_offset):
            try:
                start = _data_offset(file, member)
                if member.compress_type == zipfile.ZIP_STORED:
                    yield from self.read(file, start, start + member.file_size)
                else:
                    yield from self.read(cast(BinaryIO, package.open(member)), 0, member.file_size, start)
            except _ZIP_ERRORS as error:
                locator = self._locator(member.header_offset, member.compress_size)
                yield Failure("damaged_file", f"{member.filename}: {error}", locator=locator)

    def _locator(self, offset: int, length: int) -> Locator:
        self._offset = max(offset, self._offset + 1)
        return Locator(self._uri, self._offset, length)

    def _item(self, capture: Capture, header: Header, locator: Locator) -> Item:
        # A block that ends as a page does is whole, and its stated length false.
        short = capture.missing and not (header.truncated or capture.clipped or _PAGE_END.search(capture.block[-256:]))
        if header.kind in _OTHER_RECORDS and not (capture.damage or short):
            return Skipped(header.kind)
        response = read_response(capture.block)
        moment = _first_time(header.date, response.headers.get("date"))

        def failure(reason: str, detail: str) -> Failure:
            return Failure(reason, detail, header.url, moment, locator)

        if capture.damage:
            return failure("damaged_record", f"the compressed data is damaged: {capture.damage}")
        if not header.kind or (header.block_size is None and not capture.block):
            return failure("damaged_record", "the record's header lacks its type or length")
        if short:
            return failure("short_record", f"{capture.missing:,} of its {header.block_size:,} bytes are missing")
        if header.kind not in ("response", "resource"):
            return Skipped("other_record")
        content_type = _content_type(header, response)
        if family := media_family(content_type):
            return Skipped(family)
        try:
            body, whole = read_body(capture.block, response, self._limits.max_bytes)
        except ValueError as error:
            if "html" not in media_type(content_type):
                return Skipped("other_type")
            return failure("bad_encoding", str(error))
        last_modified = response.headers.get("last-modified")
        record = Record("html", body, header.url, moment, response.status, content_type, last_modified, locator)
        item = sort_out(record, self._limits, cut_short=header.truncated or capture.missing > 0 or not whole)
        if isinstance(item, Skipped) and not content_type and _HTML_HEADER.search(body, 0, 4096):
            return failure("damaged_record", f"the HTTP response starts with {body[:20]!r}")
        return item


def _content_type(header: Header, response: Response) -> str | None:
    own = None if media_type(header.content_type) == "application/http" else header.content_type
    return response.headers.get("content-type") or own


def _first_time(*stamps: str | None) -> datetime | None:
    for stamp in stamps:
        with suppress(ValueError):
            if moment := fetch_time(stamp):
                return moment
    return None


def _no_record(capture: Capture, locator: Locator, whole_file: bool) -> Failure:
    target = _TARGET_URI.search(capture.block)
    url = target[1].decode() if target else None
    if capture.damage:
        return Failure("damaged_record", f"the compressed data is damaged: {capture.damage}", url, None, locator)
    if capture.clipped:
        return Failure("truncated_file", "the file ends inside a record's header", url, None, locator)
    detail = f"{capture.length:,} bytes that start with {capture.block[:40]!r} are no WARC or ARC record"
    return Failure("not_a_crawl" if whole_file and not url else "damaged_record", detail, url, None, locator)


def _data_offset(file: BinaryIO, member: zipfile.ZipInfo) -> int:
    # A member's own header has 30 bytes, which end in the sizes of the name and extra field that follow.
    file.seek(member.header_offset + 26)
    name, extra = struct.unpack("<HH", file.read(4))
    return member.header_offset + 30 + int(name + extra)
