"""What listing and reading a crawl give."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, NamedTuple


class Unit(NamedTuple):
    """One task's worth of input: a file, or one row group of a Parquet file."""

    #: An absolute local path, or a URI such as `s3://bucket/key`.
    uri: str
    #: The whole file's bytes and time of last change, which tell a changed file.
    size: int
    mtime_ns: int
    #: The bytes that this unit covers, for balancing tasks.
    weight: int
    #: None for a whole file.
    row_group: int | None = None


class Listing(NamedTuple):
    #: Sorted by URI and row group, each once.
    units: list[Unit]
    #: Files left out, by kind.
    skipped: Counter[str]
    #: The Arrow type of each column in `keep`.
    keep_types: dict[str, Any]


class Locator(NamedTuple):
    """Where to read a record again. File and offset are unique to it."""

    input_file: str
    offset: int
    length: int


class Record(NamedTuple):
    """A page, or a feed or sitemap, with chunking and compression undone."""

    kind: Literal["html", "feed"]
    body: bytes | str
    url: str | None = None
    #: Has a time zone.
    fetched_at: datetime | None = None
    status: int | None = None
    content_type: str | None = None
    #: The Last-Modified header, as sent.
    last_modified: str | None = None
    locator: Locator | None = None
    #: Values of the columns in `keep`, as Python values; None where the input has no columns.
    kept: Mapping[str, Any] | None = None


class Failure(NamedTuple):
    """A row of `errors`: a record, or a stretch of a file, that a second try would not read either."""

    reason: str
    detail: str
    url: str | None = None
    fetched_at: datetime | None = None
    locator: Locator | None = None


class Skipped(NamedTuple):
    """A record that is neither page nor feed, such as `request`, `revisit` or `image`."""

    kind: str


Item = Record | Failure | Skipped


class Unreadable(Exception):
    """Storage failed, not the file's content: drop what the unit gave so far, and try it again later."""
