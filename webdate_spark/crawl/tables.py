"""Parquet tables of pages to records."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, BinaryIO, NamedTuple
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from webdate_spark.crawl import storage
from webdate_spark.crawl.bodies import record_from_row
from webdate_spark.crawl.columns import find_column
from webdate_spark.crawl.records import Failure, Item, Locator, Unit
from webdate_spark.errors import UsageError
from webdate_spark.settings import Settings
from webdate_spark.settings.input import InputSettings

_BATCH_ROWS = 64
_BATCH_BYTES = 16 << 20
_FOOTER_BUFFER = 64 << 10
_DAMAGE = (pa.ArrowException, OSError, UnicodeDecodeError)
# In the order of `record_from_row`'s parameters.
_COLUMN_SETTINGS = ("html", "url", "fetched_at", "content_type", "status", "last_modified")


class NoPageTable(UsageError):
    """The table lacks the URL or the HTML."""


class Table(NamedTuple):
    units: list[Unit]
    #: Of the columns in `keep` that this file has.
    keep_types: dict[str, pa.DataType]


def describe(file: storage.Entry, settings: Settings) -> Table:
    """From the footer. A file whose footer is damaged is one unit, whose reading gives the failure."""
    whole = Unit(file.uri, file.size, file.mtime_ns, file.size)
    try:
        footer = _footer(file.uri, file.size, file.mtime_ns)
        schema = footer.schema.to_arrow_schema()
    except _DAMAGE:
        return Table([whole], {})
    page_columns(schema, settings.input, file.uri)
    folders = _folder_values(file.uri)
    types = {name: pa.string() for name in settings.keep if name.lower() in folders}
    types |= {name: _plain(schema.field(own).type) for name, own in _kept_columns(schema, settings.keep).items()}
    groups = [footer.row_group(index) for index in range(footer.num_row_groups)]
    total = sum(group.total_byte_size for group in groups) or 1
    units = [
        whole._replace(weight=file.size * group.total_byte_size // total, row_group=index)
        for index, group in enumerate(groups)
    ]
    return Table(units or [whole], types)


def common_type(name: str, types: set[pa.DataType]) -> pa.DataType:
    try:
        schema = pa.unify_schemas([pa.schema({name: kind}) for kind in types], promote_options="permissive")
    except pa.ArrowException:
        found = " and ".join(sorted(map(str, types)))
        raise UsageError(f"cannot keep the column {name}: it is {found} in different input files") from None
    kind = schema.field(name).type
    return pa.string() if pa.types.is_null(kind) else kind


def page_columns(schema: pa.Schema, names: InputSettings, uri: str) -> list[str | None]:
    """The table's own names for the parameters of `record_from_row`; None for those that it lacks."""
    columns = []
    for role in _COLUMN_SETTINGS:
        setting = f"{role}_column"
        wanted = getattr(names, setting)
        column = find_column(schema.names, wanted)
        if column is None and (role in ("html", "url") or wanted != getattr(InputSettings, setting)):
            error = NoPageTable if role in ("html", "url") else UsageError
            raise error(f"{uri} has no column {wanted}, only {', '.join(schema.names)}; set input.{setting}")
        columns.append(column)
    kind = _plain(schema.field(columns[0]).type)
    if kind not in (pa.binary(), pa.string(), pa.null()):
        raise NoPageTable(f"the column {columns[0]} of {uri} is {kind}; it must be binary or string")
    return columns


def read_table(file: BinaryIO, unit: Unit, settings: Settings, only_row: int | None = None) -> Iterator[Item]:
    try:
        footer = _footer(unit.uri, unit.size, unit.mtime_ns)
        # Without these options pyarrow holds a whole row group, several times over.
        table = pq.ParquetFile(
            file, metadata=footer, pre_buffer=False, buffer_size=1 << 20, coerce_int96_timestamp_unit="us"
        )
    except _DAMAGE as error:
        yield Failure("damaged_file", f"not a whole Parquet file: {error}", locator=Locator(unit.uri, 0, unit.size))
        return
    first = 0
    for index in range(footer.num_row_groups):
        rows = range(first, first + footer.row_group(index).num_rows)
        if rows and unit.row_group in (None, index) and (only_row is None or only_row in rows):
            yield from _read_group(table, index, rows, unit.uri, settings)
        first = rows.stop


def _read_group(table: pq.ParquetFile, index: int, rows: range, uri: str, settings: Settings) -> Iterator[Item]:
    columns = page_columns(table.schema_arrow, settings.input, uri)
    kept_columns = _kept_columns(table.schema_arrow, settings.keep)
    folders = _folder_values(uri)
    constants = {name: folders.get(name.lower()) for name in settings.keep}
    names = sorted({*filter(None, columns), *kept_columns.values()})
    row_bytes = table.metadata.row_group(index).total_byte_size // len(rows) + 1
    batches = table.iter_batches(max(1, min(_BATCH_ROWS, _BATCH_BYTES // row_bytes)), [index], names, use_threads=False)
    row = rows.start
    while row < rows.stop:
        try:
            batch = next(batches)
        except (*_DAMAGE, StopIteration) as error:
            detail = f"rows {row:,} to {rows.stop - 1:,} cannot be read: {error}"
            yield Failure("damaged_file", detail, locator=Locator(uri, row, rows.stop - row))
            return
        for values in zip(*(_values(batch.column(name)) for name in names), strict=True):
            cells = dict(zip(names, values, strict=True))
            html, *others = (cells[column] if column else None for column in columns)
            kept = constants | {name: cells[own] for name, own in kept_columns.items()}
            yield record_from_row(html, *others, limits=settings.limits, locator=Locator(uri, row, 1), kept=kept)
            row += 1


def _values(column: pa.Array) -> list[Any]:
    try:
        return list(column.to_pylist())
    except (ValueError, OverflowError):
        return [_value(cell) for cell in column]


def _value(cell: pa.Scalar) -> Any:
    try:
        return cell.as_py()
    except UnicodeDecodeError:
        # Spark lets a string column hold any bytes.
        return cell.cast(pa.binary()).as_py()
    except (ValueError, OverflowError):
        return None


# Each row group of a file is a unit, and the footer grows with their number.
@lru_cache(maxsize=4)
def _footer(uri: str, size: int, mtime_ns: int) -> pq.FileMetaData:
    with storage.open_file(uri, _FOOTER_BUFFER) as file:
        return pq.read_metadata(file)


def _kept_columns(schema: pa.Schema, keep: Sequence[str]) -> dict[str, str]:
    return {name: own for name in keep if (own := find_column(schema.names, name))}


def _folder_values(uri: str) -> dict[str, str | None]:
    """The columns that a partitioned table keeps in its folders' names, as in `crawl=2024-10/`."""
    pairs = (folder.partition("=") for folder in uri.split("/")[:-1] if "=" in folder)
    return {name.lower(): None if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value) for name, _, value in pairs}


def _plain(kind: pa.DataType) -> pa.DataType:
    """Without the differences that only concern Arrow's memory."""
    if pa.types.is_dictionary(kind):
        return _plain(kind.value_type)
    if kind in (pa.large_string(), pa.string_view()):
        return pa.string()
    return pa.binary() if kind in (pa.large_binary(), pa.binary_view()) else kind
