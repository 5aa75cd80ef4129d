"""Read a user's table of labels, as people save it."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.dataset
from charset_normalizer import from_bytes

from webdate_spark.errors import UsageError

_ROWS_PER_BATCH = 256
_MAX_CELL = 64 << 20
# What spreadsheets save. Among all charsets, a table that is mostly ASCII gets an unlikely one.
_CHARSETS = ["utf_8", "utf_16", "cp932", "euc_jp", "cp1252"]
_SEPARATORS = "\t,;|"


def read_rows(path: str | Path, *required: str) -> Iterator[dict[str, Any]]:
    """The rows of a Parquet file or folder, or of a CSV or TSV file, under lower-case column names.

    Cells of a text file stay strings, so `007` is not 7; an empty cell is None. Empty rows, and titles
    above the header, are passed over. Raises UsageError when a required column is missing.
    """
    path = Path(path)
    if not path.exists():
        raise UsageError(f"no such table: {path}")
    wanted = [name.lower() for name in required]
    if path.is_dir():
        return _parquet_rows(path, wanted)
    with path.open("rb") as file:
        is_parquet = file.read(4) == b"PAR1"
    return _parquet_rows(path, wanted) if is_parquet else _text_rows(path, wanted)


def _column_names(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _missing_column(path: Path, wanted: list[str], found: list[str]) -> UsageError:
    missing = ", ".join(name for name in wanted if name not in found)
    if not found:
        return UsageError(f"{path} is empty, or is no text in UTF-8, UTF-16, Shift_JIS, EUC-JP or Windows-1252")
    if not missing:
        return UsageError(f"{path} has only the column {', '.join(found)}; it needs a label and what is labelled")
    return UsageError(f"{path} has no column {missing}; its columns are {', '.join(found)[:300]}")


def _parquet_rows(path: Path, wanted: list[str]) -> Iterator[dict[str, Any]]:
    try:
        table = pyarrow.dataset.dataset(path)
    except pa.ArrowInvalid as error:
        raise UsageError(f"{path} is not readable as Parquet: {error}") from None
    names = _column_names(table.schema.names)
    if not set(wanted) <= set(names):
        raise _missing_column(path, wanted, names)
    batches = table.to_batches(batch_size=_ROWS_PER_BATCH, use_threads=False)
    return (row for batch in batches for row in batch.rename_columns(names).to_pylist())


def _text_rows(path: Path, wanted: list[str]) -> Iterator[dict[str, Any]]:
    text = str(
        from_bytes(path.read_bytes(), cp_isolation=_CHARSETS, threshold=1, preemptive_behaviour=False).best() or ""
    )
    csv.field_size_limit(_MAX_CELL)
    lines = io.StringIO(text, newline="")
    first: list[str] = []
    for line in lines:
        separator = max(_SEPARATORS, key=line.count)
        names = _column_names(next(csv.reader([line], delimiter=separator), []))
        first = first or [name for name in names if name]
        if sum(map(bool, names)) > 1 and set(wanted) <= set(names):
            return _records(path, csv.reader(lines, delimiter=separator, strict=True), names)
    raise _missing_column(path, wanted, first)


def _records(path: Path, reader: Any, names: list[str]) -> Iterator[dict[str, Any]]:
    try:
        for row in reader:
            cells = [cell.strip() or None for cell in row]
            if any(cells[len(names) :]):
                raise csv.Error("it has more cells than the header; quote the cells that hold the separator")
            if any(cells):
                yield dict.fromkeys(names) | dict(zip(names, cells, strict=False))
    except csv.Error as error:
        raise UsageError(f"{path}, line {reader.line_num} below the header: {error}") from None
