"""Tell pages, feeds and other bodies apart, by their start and their content type."""

import re
from typing import cast

from isal import isal_zlib

HEAD_BYTES = 8192
GZIP_MAGIC = b"\x1f\x8b\x08"
GZIP_ERROR = cast(type[Exception], isal_zlib.error)

_HTML_TYPES = frozenset({"text/html", "application/xhtml+xml", "application/vnd.wap.xhtml+xml"})
# What a sender writes when it does not know.
_UNKNOWN_TYPES = frozenset({"", "no-type", "unk", "unknown", "*/*", "application/unknown", "unknown/unknown"})
_MEDIA_FAMILIES = ("image", "video", "audio", "font")
_MEDIA_TYPE = re.compile(r"[\s\"']*([^;,\s\"']*)")

# XML's prolog, then the first element's name.
_ROOT = re.compile(
    rb"(?:[^<]++|<\?[^>]*+>|<!--.*?-->|<!(?!doctype\s+html)[^>]*+>)*+<(?:[\w.-]+:)?([\w!]+)", re.S | re.I
)
_FEED_ROOTS = frozenset({b"rss", b"feed", b"urlset", b"sitemapindex"})
_RSS_1 = re.compile(rb"purl\.org/rss/1\.0|netscape\.com/rdf|<channel")
_JSON_FEED = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{.*?"version"\s*:\s*"https?:\\?/\\?/jsonfeed\.org', re.S)
_HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?:\s++|<\?[^>]*+>|<!--.*?-->)*+"
    rb"<(?:!doctype\s+html|(?:html|head|body|title|meta|link|base|script|style|frameset|center|font|table"
    rb"|div|span|article|main|section|header|h[1-6]|p|a|b|br|pre)[\s>/])",
    re.S | re.I,
)


def media_type(content_type: str | None) -> str:
    found = _MEDIA_TYPE.match(content_type or "")
    return found[1].lower() if found else ""


def media_family(content_type: str | None) -> str | None:
    """`image` and the like: a type that rules out a page or a feed, so that the body need not be read."""
    family = media_type(content_type).partition("/")[0]
    return family if family in _MEDIA_FAMILIES else None


def kind_of(body: bytes | str, content_type: str | None, untyped_is_page: bool = False) -> str:
    """`html`, `feed`, or the name under which the body is counted as skipped."""
    start = body[:HEAD_BYTES]
    # Without its NULs, the ASCII of UTF-16 reads as any other.
    head = (start.encode(errors="replace") if isinstance(start, str) else start).replace(b"\0", b"")
    if _is_feed(head):
        return "feed"
    declared = media_type(content_type)
    if declared in _HTML_TYPES:
        return "html"
    if declared in _UNKNOWN_TYPES:
        return "html" if untyped_is_page or _HTML_START.match(head) else "other_type"
    if declared.endswith(("/octet-stream", "/xml")) and _HTML_START.match(head) and b"<html" in head.lower():
        return "html"
    return media_family(declared) or "other_type"


def gunzip(body: bytes, limit: int) -> tuple[bytes, bool]:
    """Up to `limit` bytes with gzip undone, and whether its end was reached. Raises GZIP_ERROR.

    A `.gz` file that was sent gzipped has two layers; other bodies have one or none.
    """
    whole = True
    for _ in range(2):
        if body.startswith(GZIP_MAGIC):
            inflater = isal_zlib.decompressobj(isal_zlib.MAX_WBITS | 16)
            body, whole = inflater.decompress(body, limit), inflater.eof
    return body, whole


def head_of(body: bytes) -> bytes:
    """The start of the content, whether gzipped or not."""
    try:
        return gunzip(body, HEAD_BYTES)[0][:HEAD_BYTES]
    except GZIP_ERROR:
        return body[:HEAD_BYTES]


def _is_feed(head: bytes) -> bool:
    if _JSON_FEED.match(head):
        return True
    root = _ROOT.match(head)
    name = root[1].lower() if root else b""
    return name in _FEED_ROOTS or (name == b"rdf" and _RSS_1.search(head) is not None)
