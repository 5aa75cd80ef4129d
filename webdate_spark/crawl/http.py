"""An HTTP response as archived: headers that may lie, and a body that may be chunked, compressed or cut off."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from fastwarc.stream_io import BrotliReader, GzipReader, WarcReader, ZstdReader

_HEADER_END = re.compile(rb"\n\r*\n")
# Only the fields that are used: taking all costs as much as inflating a small page.
_FIELD = re.compile(
    r"\n((?ai:content-(?:type|length|encoding)|transfer-encoding|date|last-modified"
    r"|warc-(?:type|target-uri|date|truncated|segment-number)))[ \t]*:(.*+(?:\n[ \t].*+)*+)"
)
_STATUS_LINE = re.compile(rb"\s{0,8}HTTP/[\d.]+(?: +(\d{3}))?", re.IGNORECASE)
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,12})[ \t]*(?:;[^\r\n]*)?\r?\n")
_MAX_HEADERS = 256 << 10
# gzip, UTF-16, or a fair stretch of text.
_NOT_ENCODED = re.compile(rb"\x1f\x8b\x08|\xff\xfe<\0|\xfe\xff\0<|[^\x00-\x08\x0e-\x1a]{256}|\s*<[\t-\r -~]{8}")
_MAX_ENCODED_EMPTY = 16
_STEP = 16 << 10


def _raw_deflate(stream: io.BytesIO) -> WarcReader:
    # Some servers leave out zlib's two header bytes.
    return GzipReader(io.BytesIO(b"\x78\x9c" + stream.read()), zlib=True)


# gzip is known by its first bytes, whatever the headers say, and undone with every other input's in `bodies`.
_DECODERS: dict[str, tuple[Callable[[io.BytesIO], WarcReader], ...]] = {
    "br": (BrotliReader,),
    "zstd": (ZstdReader,),
    "deflate": (partial(GzipReader, zlib=True), _raw_deflate),
}


class Response(NamedTuple):
    status: int | None
    #: By lower-case name.
    headers: dict[str, str]
    #: Where the body starts in the block.
    body_start: int


def header_end(data: bytes | bytearray, limit: int) -> int:
    found = _HEADER_END.search(data, 0, limit)
    return found.end() if found else min(len(data), limit)


def read_headers(lines: bytes | bytearray) -> dict[str, str]:
    """The fields after the first line; of a repeated one, the last. Lines may end in LF alone, as ClueWeb's do."""
    return {name.lower(): value.strip() for name, value in _FIELD.findall(lines.decode(errors="backslashreplace"))}


def byte_count(field: str) -> int | None:
    return int(field) if field.isdecimal() and len(field) < 19 else None


def read_response(block: bytes) -> Response:
    """A block without a status line is all body, as in HTTP/0.9."""
    response = Response(None, {}, 0)
    # "100 Continue" and "103 Early Hints" stand before the true response.
    while (response.status or 100) < 200 and (line := _STATUS_LINE.match(block, response.body_start)):
        blank = _HEADER_END.search(block, line.end(), line.end() + _MAX_HEADERS)
        end = blank.end() if blank else min(len(block), line.end() + _MAX_HEADERS)
        response = Response(int(line[1]) if line[1] else None, read_headers(block[line.end() : end]), end)
    return response


def read_body(block: bytes, response: Response, limit: int) -> tuple[bytes, bool]:
    """The body, stopping soon after `limit` bytes, and whether it is whole. Raises ValueError if it is garbled."""
    body = block[response.body_start :]
    headers = response.headers
    if "chunked" in headers.get("transfer-encoding", "").lower():
        body, whole = _unchunked(body)
    else:
        whole = len(body) >= (byte_count(headers.get("content-length", "")) or 0)
    encoding = headers.get("content-encoding", "").lower()
    # Many crawlers store the decoded body under the server's headers.
    if encoding not in _DECODERS or _NOT_ENCODED.match(body):
        return body, whole
    for decoder in _DECODERS[encoding]:
        if decoded := _decoded(decoder(io.BytesIO(body)), limit):
            return decoded, whole
    if len(body) > _MAX_ENCODED_EMPTY:
        raise ValueError(f"the body is not valid {encoding}")
    return b"", whole


def _unchunked(body: bytes) -> tuple[bytes, bool]:
    """Where the framing stops making sense, the rest is taken as it stands: many crawlers remove it."""
    content = bytearray()
    place = 0
    while line := _CHUNK_SIZE.match(body, place):
        if not (size := int(line[1], 16)):
            return bytes(content), True
        place = line.end() + size
        content += body[line.end() : place]
    return (bytes(content + body[place:].removeprefix(b"\r\n")), False) if place else (body, True)


def _decoded(reader: WarcReader, limit: int) -> bytes:
    content = bytearray()
    # What came before an error is the start of the page.
    with suppress(OSError):
        while len(content) <= limit and (chunk := reader.read(_STEP)):
            content += chunk
    return bytes(content)
