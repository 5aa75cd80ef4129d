"""Split WARC and ARC content into captures.

FastWARC's and warcio's iterators are not used for this: they give every record of a file gzipped whole the same
offset, drop a record with a damaged header unseen, let a false length swallow the next record, and cannot resume.
"""

import re
from collections.abc import Callable, Generator, Iterator
from typing import BinaryIO, NamedTuple

from webdate_spark.crawl.http import byte_count, header_end, read_headers
from webdate_spark.crawl.members import Stretch

_MAX_HEADER = 64 << 10
# Enough to hold the blank lines after a record and recognise the next one.
_LOOKAHEAD = 16 << 10
_BLANK = re.compile(rb"[\s\0]*")
_WARC_START = re.compile(rb"WARC/[01]\.\d+[ \r]*\n(?=[\w-]+:)")
# URL, address, time, content type, five more fields in version 2, and length.
_ARC_START = re.compile(
    rb"^([a-z][a-z0-9+.-]{1,15}:[^\n]{0,8000}?) (?:[\da-f.:-]+|null) (\d{8,17}) (\S*)[^\n]{0,500}? (-?\d+)\r*\n",
    re.MULTILINE | re.IGNORECASE,
)


class Header(NamedTuple):
    #: WARC-Type in lower case.
    kind: str
    url: str | None
    date: str | None
    content_type: str | None
    truncated: bool
    #: Of the header, and of the block as the header states it; None if it states no number.
    size: int
    block_size: int | None


class Capture(NamedTuple):
    offset: int
    length: int
    #: None for bytes that are no record.
    header: Header | None
    #: Cut after the reader's limit.
    block: bytes = b""
    #: Bytes that the header promises and the file lacks.
    missing: int = 0
    #: Whether the file ends inside this capture's compressed member.
    clipped: bool = False
    #: Why its compressed member cannot be trusted.
    damage: str | None = None


class _Format(NamedTuple):
    start: re.Pattern[bytes]
    header: Callable[[bytearray], Header]
    separator: re.Pattern[bytes]


def _warc_header(window: bytearray) -> Header:
    size = header_end(window, _MAX_HEADER)
    # A header that was cut off runs into the next record's.
    if following := _WARC_START.search(window, 1, size):
        size = following.start()
    fields = read_headers(window[:size])
    return Header(
        fields.get("warc-type", "").lower(),
        fields.get("warc-target-uri", "").removeprefix("<").removesuffix(">") or None,
        fields.get("warc-date"),
        fields.get("content-type"),
        "warc-truncated" in fields or "warc-segment-number" in fields,
        size,
        byte_count(fields.get("content-length", "")),
    )


def _arc_header(window: bytearray) -> Header:
    line = _ARC_START.match(window)
    assert line
    url, date, content_type, length = (field.decode(errors="backslashreplace") for field in line.groups())
    kind = "warcinfo" if url.startswith("filedesc:") else "response"
    return Header(kind, url, date, content_type, False, line.end(), byte_count(length))


_WARC = _Format(_WARC_START, _warc_header, re.compile(rb"\r*\n\r*\n"))
_ARC = _Format(_ARC_START, _arc_header, re.compile(rb"\r?\n"))


def _format_at(window: bytearray) -> _Format | None:
    return next((form for form in (_WARC, _ARC) if form.start.match(window)), None)


def is_archive(file: BinaryIO, size: int) -> bool:
    stretch = Stretch(file, 0, size)
    stretch.fill(1024)
    return re.match(rb"(?:\xef\xbb\xbf)?\s*(?:WARC/\d|filedesc:)", stretch.window) is not None


def captures(file: BinaryIO, start: int, end: int, max_body: int) -> Iterator[Capture]:
    """All bytes from `start` to `end`, as captures whose blocks hold a body of `max_body` bytes whole."""
    stretch: Stretch | None = Stretch(file, start, end)
    while stretch:
        stretch.fill(_LOOKAHEAD)
        form = _format_at(stretch.window) or _WARC
        # Headers and chunk sizes come on top of the body.
        last = yield from _split(stretch, form, max_body + max_body // 8 + _MAX_HEADER)
        if not (stretch.damage or stretch.clipped):
            return
        member = stretch.last_member()[1]
        # A member that was cut off and then followed by others can look merely unfinished.
        following = stretch.after_damage(_format_at)
        rest = (following.offset()[0] if following else end) - member
        damage = stretch.damage or ("it is cut off" if following else None)
        last = last or Capture(member, rest, None)
        yield last._replace(length=rest if last.offset == member else last.length, damage=damage, clipped=not damage)
        stretch = following


def _split(stretch: Stretch, form: _Format, limit: int) -> Generator[Capture, None, Capture | None]:
    """Yields whole captures, and returns the one that runs into a clipped or damaged member, if any."""
    while _skip_blanks(stretch):
        position, (offset, on_edge) = stretch.position, stretch.offset()
        stretch.fill(_MAX_HEADER)
        if form.start.match(stretch.window):
            header = form.header(stretch.window)
            stretch.drop(header.size)
            capture = Capture(offset, 0, header, *_take_block(stretch, form, header.block_size, limit))
        else:
            capture = Capture(offset, 0, None, bytes(stretch.window[:_LOOKAHEAD]))
            _skip_to_record(stretch, form)
        more = _skip_blanks(stretch)
        next_offset, next_on_edge = stretch.offset()
        capture = capture._replace(
            length=next_offset - offset if on_edge and next_on_edge else stretch.position - position
        )
        if not more and (stretch.damage or stretch.clipped) and stretch.position > stretch.last_member()[0]:
            return capture
        yield capture
    return None


def _take_block(stretch: Stretch, form: _Format, stated: int | None, limit: int) -> tuple[bytes, int]:
    """The block, and how many of its stated bytes are missing. The next record's start outranks a false length."""
    window = stretch.window
    size = stated or 0
    stretch.fill(min(size, limit) + _LOOKAHEAD)
    if size > limit and len(window) > limit:
        block, position = bytes(memoryview(window)[:limit]), stretch.position
        stretch.drop(size)
        return block, size - (stretch.position - position)
    if stated is None or not _ends_at(size, stretch, form):
        if inside := form.start.search(window, 0, size + 16):
            size = inside.start()
        elif stated is None or not form.separator.match(window, size):
            size = _next_record(stretch, form, limit)
    block = bytes(memoryview(window)[:size])
    stretch.drop(size)
    return block, max(0, (stated or 0) - len(block))


def _ends_at(size: int, stretch: Stretch, form: _Format) -> bool:
    blank = _BLANK.match(stretch.window, size)
    assert blank
    after = blank.end()
    return size <= after and (after == len(stretch.window) or form.start.match(stretch.window, after) is not None)


def _next_record(stretch: Stretch, form: _Format, limit: int) -> int:
    """Its index in the window, or the window's size if there is none within `limit`."""
    window = stretch.window
    while not (found := form.start.search(window)) and not stretch.exhausted and len(window) < limit:
        stretch.fill(min(2 * len(window) + 1, limit))
    return found.start() if found else len(window)


def _skip_to_record(stretch: Stretch, form: _Format) -> None:
    while (index := _next_record(stretch, form, 1 << 20)) == len(stretch.window) and not stretch.exhausted:
        stretch.drop(index - _LOOKAHEAD)
    stretch.drop(index)


def _skip_blanks(stretch: Stretch) -> bool:
    """Whether anything follows them."""
    while True:
        stretch.fill(1)
        blank = _BLANK.match(stretch.window)
        if not blank or not blank.end():
            return bool(stretch.window)
        stretch.drop(blank.end())
