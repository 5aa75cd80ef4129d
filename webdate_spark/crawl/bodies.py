"""A body and what is known of it, as a record. Every input format ends here."""

from collections.abc import Mapping
from typing import Any

from webdate_spark.crawl.records import Failure, Item, Locator, Record, Skipped
from webdate_spark.crawl.sniff import GZIP_MAGIC, HEAD_BYTES, gunzip, kind_of
from webdate_spark.crawl.times import fetch_time
from webdate_spark.settings import DEFAULTS
from webdate_spark.settings.limits import Limits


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
    too_long = len(body) > limits.max_bytes
    # Sitemaps are gzip files of their own, and tables often hold pages as they were sent.
    if isinstance(body, bytes) and body.startswith(GZIP_MAGIC):
        kind = kind_of(gunzip(body, HEAD_BYTES)[0], record.content_type, untyped_is_page)
        if kind in ("html", "feed") and not too_long:
            body, whole = gunzip(body, limits.max_bytes + 1)
            too_long, cut_short = len(body) > limits.max_bytes, cut_short or not whole
    else:
        kind = kind_of(body, record.content_type, untyped_is_page)
    if kind not in ("html", "feed"):
        return Skipped(kind)
    if too_long:
        detail = f"the body has more than {limits.max_bytes:,} bytes"
        return Failure("max_bytes", detail, record.url, record.fetched_at, record.locator)
    if cut_short and isinstance(body, bytes):
        body = _back_to_last_tag(body)
    return record._replace(kind="feed" if kind == "feed" else "html", body=body)


def status_code(value: Any) -> int | None:
    """From 200, 200.0, "200" or "200 OK"."""
    digits = (_text(value) or "").partition(" ")[0].removesuffix(".0")
    return int(digits) if len(digits) == 3 and digits.isdecimal() else None


def _text(value: Any) -> str | None:
    if value is None or value != value:
        return None
    return (value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)).strip() or None


def _back_to_last_tag(body: bytes) -> bytes:
    # Half a character at the end makes the decoder reject the page's true charset.
    end = body.rfind(b"<")
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        end -= end % 2
    return body[:end] if end > 0 else body
