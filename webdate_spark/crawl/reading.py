"""A unit of work to its records."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from webdate_spark.crawl import storage
from webdate_spark.crawl.bodies import sort_out
from webdate_spark.crawl.formats import Format, format_by_content, format_by_name
from webdate_spark.crawl.records import Failure, Item, Locator, Record, Unit, Unreadable
from webdate_spark.crawl.sniff import HEAD_BYTES
from webdate_spark.errors import UsageError
from webdate_spark.settings import DEFAULTS, Settings
from webdate_spark.settings.limits import Limits

_SAVED_FROM = re.compile(rb"<!--\s*saved from url=\(\d+\)(https?://\S+?)\s*-->")


def read(unit: Unit, settings: Settings = DEFAULTS) -> Iterator[Item]:
    """Every record of the unit, in order. Damage gives a Failure; failing storage raises Unreadable."""
    with storage.open_file(unit.uri) as file:
        if file.seek(0, io.SEEK_END) != unit.size:
            raise Unreadable(f"{unit.uri} has changed since it was listed")
        yield from _read(file, unit, "parquet" if unit.row_group is not None else _format(file, unit), settings)


def read_record(input_file: str, offset: int, length: int, settings: Settings = DEFAULTS) -> Record:
    """The page or feed at a row's locator. Raises UsageError if there is none."""
    try:
        entry = storage.look_up(input_file)
        if entry is None or entry.is_folder:
            raise UsageError(f"there is no file {input_file}")
        unit = Unit(input_file, entry.size, entry.mtime_ns, entry.size)
        with storage.open_file(input_file, 256 << 10) as file:
            item = _find(file, unit, Locator(input_file, offset, length), settings)
    except (OSError, Unreadable) as error:
        raise UsageError(str(error)) from None
    if isinstance(item, Record):
        return item
    cause = f": {item.detail}" if item else ""
    raise UsageError(f"{input_file} has no page at offset {offset} with length {length}{cause}")


def saved_page(body: bytes, limits: Limits = DEFAULTS.limits, locator: Locator | None = None) -> Item:
    """A file's content as a record. When it was fetched is unknown: copying a file changes its time."""
    item = sort_out(Record("html", body, locator=locator), limits, untyped_is_page=True)
    if isinstance(item, Record) and isinstance(item.body, bytes):
        origin = _SAVED_FROM.search(item.body[:HEAD_BYTES].replace(b"\0", b""))
        return item._replace(url=origin[1].decode(errors="backslashreplace") if origin else None)
    return item


def _format(file: BinaryIO, unit: Unit) -> Format:
    named = format_by_name(unit.uri)
    # An error page that was downloaded under an archive's name is no page of the crawl.
    return named if named and named != "path_list" else format_by_content(file, unit.size) or "saved"


def _read(file: BinaryIO, unit: Unit, form: Format, settings: Settings) -> Iterator[Item]:
    if form == "saved":
        file.seek(0)
        body = file.read(min(unit.size, settings.limits.max_bytes + 1))
        yield saved_page(body, settings.limits, Locator(unit.uri, 0, unit.size))
    elif form == "parquet":
        from webdate_spark.crawl.tables import read_table

        yield from read_table(file, unit, settings)
    else:
        from webdate_spark.crawl.archives import ArchiveReader

        reader = ArchiveReader(unit.uri, settings.limits)
        yield from reader.read_wacz(file, unit.size) if form == "wacz" else reader.read(file, 0, unit.size)


def _find(file: BinaryIO, unit: Unit, locator: Locator, settings: Settings) -> Record | Failure | None:
    form = _format(file, unit)
    attempts = [_read(file, unit, form, settings)]
    if form == "parquet":
        from webdate_spark.crawl.tables import read_table

        attempts = [read_table(file, unit, settings, only_row=locator.offset)]
    elif form != "saved" and 0 <= locator.offset < unit.size:
        from webdate_spark.crawl.archives import ArchiveReader

        # A seek finds a record that is compressed by itself, or not at all; any other is searched from the start.
        at_offset = islice(ArchiveReader(unit.uri, settings.limits).read(file, locator.offset, unit.size), 1)
        attempts.insert(0, (item for item in at_offset if isinstance(item, Record)))
    for items in attempts:
        for item in items:
            if isinstance(item, Record | Failure) and item.locator and item.locator.offset >= locator.offset:
                if item.locator == locator:
                    return item
                break
    return None
