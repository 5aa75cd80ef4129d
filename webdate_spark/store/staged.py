"""The scan's rows in Arrow: one for each page, feed or failure, and no HTML."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa
import xxhash

from webdate_spark.crawl import Failure, Record
from webdate_spark.dates import staged as dates
from webdate_spark.quality.staged import SIGNATURE
from webdate_spark.scan import Row, failure_from
from webdate_spark.settings import Settings
from webdate_spark.store.schemas import ARTICLE, CRAWLED, FAILED, JUDGED, LOCATOR

ARTICLE_LIST = pa.list_(pa.struct(ARTICLE))

_OF_ERRORS = ("url", "fetched_at", *LOCATOR, "unit")


def staged_schema(settings: Settings, kept: Mapping[str, pa.DataType] | None = None) -> pa.Schema:
    """`unit` tells the rows of a chunk's files apart."""
    columns = {"kind": pa.string(), "unit": pa.int32(), **CRAWLED, "url_key": pa.string(), **FAILED}
    if "dates" in settings.stages:
        columns |= {"candidates": dates.CANDIDATES, "feed_entries": pa.list_(pa.struct(dates.FEED_ENTRY))}
        columns |= {"article_count": pa.int32(), "articles": ARTICLE_LIST}
    if "quality" in settings.stages:
        columns |= {**JUDGED, "signature": SIGNATURE}
    if "topics" in settings.stages:
        columns["topic_text"] = pa.string()
    return pa.schema(columns | ({"kept": pa.struct(kept)} if kept else {}))


def page_id(*place: object) -> str:
    return xxhash.xxh3_128_hexdigest("\0".join(map(str, place)).encode(errors="replace"))


def as_crawled(item: Record | Failure) -> Row:
    row: Row = {"url": item.url, "fetched_at": item.fetched_at, **dict(zip(LOCATOR, item.locator or (), strict=False))}
    if isinstance(item, Record):
        row |= {"status": item.status, "http_last_modified": item.last_modified, "kept": item.kept}
    return row


def to_struct(rows: list[Row], kind: pa.StructType) -> pa.StructArray:
    """A row that Arrow refuses is mended, or else turned into a failure, in `rows` itself."""
    try:
        return pa.array(rows, kind)
    except (ValueError, TypeError, OverflowError):
        rows[:] = [_accepted(row, kind) for row in rows]
        return pa.array(rows, kind)


def _accepted(row: Row, kind: pa.StructType) -> Row:
    row = _without_surrogates(row)
    try:
        pa.array([row], kind)
    except (ValueError, TypeError, OverflowError) as error:
        cause = _without_surrogates(failure_from(error))
        return {name: row.get(name) for name in _OF_ERRORS} | cause | {"error": cause}
    return row


def _without_surrogates(value: Any) -> Any:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, Mapping):
        return {name: _without_surrogates(item) for name, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return (tuple if isinstance(value, tuple) else list)(map(_without_surrogates, value))
    return value
