"""A body and what is known of it, as a record. Every input format ends here."""

from collections.abc import Mapping
from typing import Any

from webdate_spark.crawl.records import Failure, Item, Locator, Record, Skipped
from webdate_spark.crawl.sniff import GZIP_ERROR, gunzip, head_of, kind_of
from webdate_spark.crawl.times import fetch_time
from webdate_spark.settings import DEFAULTS
from webdate_spark.settings.limits import Limits

# How Python, NumPy and pandas print a missing value.
_NULLS = frozenset({"", "None", "nan", "NaT", "<NA>"})


def record_from_row(
    html: bytes | bytearray | str | None,
    url: str | bytes | None = None,
    fetched_at: Any = None,
    content_type: str | bytes | None = None,
    status: Any = None,
    last_modified: Any = None,
    *,
    limits: Limits = DEFAULTS.limits,
    locator: Locator | None = None,
    kept: Mapping[str, Any] | None = None,
) -> Item:
    """A table's row as a record. It is a page unless its content type, or a feed's first element, says otherwise."""
    url = _text(url)
    try:
        moment = fetch_time(fetched_at)
    except ValueError as error:
        return Failure("bad_fetched_at", str(error), url, None, locator)
    if html is not None and not isinstance(html, bytes | bytearray | str):
        return Failure("no_html", f"the row's html is of type {type(html).__name__}", url, moment, locator)
    body = bytes(html) if isinstance(html, bytearray) else html or b""
    record = Record(
        "html", body, url, moment, status_code(status), _text(content_type), _text(last_modified), locator, kept
    )
    item = sort_out(record, limits, untyped_is_page=True)
    if html is None and isinstance(item, Record):
        return Failure("no_html", "the row's html is null", url, moment, locator)
    return item


def sort_out(record: Record, limits: Limits, untyped_is_page: bool = False, cut_short: bool = False) -> Item:
    """The record with its true kind, or why it is none. `record.body` need not go past `max_bytes` + 1."""
    body = record.body
    kind = kind_of(head_of(body) if isinstance(body, bytes) else body, record.content_type, untyped_is_page)
    if kind not in ("html", "feed"):
        return Skipped(kind)
    if isinstance(body, bytes) and len(body) <= limits.max_bytes:
        # Sitemaps are gzip files of their own, and tables often hold pages as they were sent.
        try:
            body, whole = gunzip(body, limits.max_bytes + 1)
        except GZIP_ERROR as error:
            return _failure(record, "bad_encoding", f"the body is not valid gzip: {error}")
        if (cut_short or not whole) and len(body) <= limits.max_bytes:
            body = _back_to_last_tag(body)
    if len(body) > limits.max_bytes:
        return _failure(record, "max_bytes", f"the body has more than {limits.max_bytes:,} bytes")
    return record._replace(kind="feed" if kind == "feed" else "html", body=body)


def status_code(value: Any) -> int | None:
    """From 200, 200.0, "200" or "200 OK"."""
    digits = (_text(value) or "").partition(" ")[0].removesuffix(".0")
    return int(digits) if len(digits) == 3 and digits.isdecimal() else None


def _text(value: Any) -> str | None:
    text = (value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)).strip()
    return None if text in _NULLS else text


def _failure(record: Record, reason: str, detail: str) -> Failure:
    return Failure(reason, detail, record.url, record.fetched_at, record.locator)


def _back_to_last_tag(body: bytes) -> bytes:
    # Half a character at the end makes the decoder reject the page's true charset.
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        return body[: len(body) // 2 * 2]
    if body[-64:].rstrip().endswith((b">", b'"}', b"]}", b"\n}")) and b"\x1b$" not in body:
        return body
    end = body.rfind(b"<")
    # In ISO-2022-JP, "<" is also half of many kanji, which stand between two escapes.
    kanji = body.rfind(b"\x1b$", 0, end)
    end = kanji if kanji > body.rfind(b"\x1b(", 0, end) else end
    return body[:end] if end > 0 else body
