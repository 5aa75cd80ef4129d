"""Checkpoints of the scan. A chunk is one task's Parquet file, and counts once its JSON marker is written."""

import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webdate_spark.crawl import Unreadable
from webdate_spark.scan import Row
from webdate_spark.store.folder import Folder
from webdate_spark.store.ledger import Entry, Work, finished
from webdate_spark.store.output import SCAN
from webdate_spark.store.staged import to_struct

_ROWS_IN_PYTHON = 128
_ROW_GROUP_BYTES = 16 << 20
_NAMED_SITES = 500


class Chunk(NamedTuple):
    file: str
    #: The size of its rows in memory.
    nbytes: int
    #: Its finished work, as `key_of` gives it.
    keys: list[str]
    entries: list[Entry]
    #: By name, or by "group/name".
    counts: dict[str, int]
    #: The cause, by URI.
    unreadable: dict[str, str]
    #: None where there are too many to name.
    sites: list[str] | None


def key_of(work: Work) -> str:
    return json.dumps(work)


def reusable_chunks(folder: Folder, fingerprint: str, work: Sequence[Work]) -> list[Chunk]:
    """What unfinished runs with these settings did of this work, each piece of it once."""
    wanted = set(map(key_of, work))
    chunks = []
    for fields in folder.read_json(name for name in folder.files(f"{SCAN}/{fingerprint}") if name.endswith(".json")):
        chunk = Chunk(*fields)
        if chunk.keys and wanted.issuperset(chunk.keys):
            wanted.difference_update(chunk.keys)
            chunks.append(chunk._replace(entries=[Entry(*entry) for entry in chunk.entries], unreadable={}))
    return chunks


def write_chunk(
    folder: Folder, fingerprint: str, schema: pa.Schema, work: Sequence[Work], rows_of: Callable[[Work], Iterator[Row]]
) -> Chunk:
    """`rows_of` gives a row for each record of a unit. A unit counts only if it is read to its end."""
    name = f"{SCAN}/{fingerprint}/{uuid.uuid4().hex}"
    file = f"{name}.parquet"
    entries, unreadable = {}, {}
    with folder.create(file) as stream, pq.ParquetWriter(stream, schema, compression="zstd") as parquet:
        writer = _Writer(parquet)
        for unit, piece in enumerate(work):
            try:
                entries[unit] = finished(piece, writer.add_unit(unit, rows_of(piece)))
            except Unreadable as error:
                unreadable[piece.unit.uri] = str(error)
        writer.flush(everything=True)
    if writer.counts.keys() - entries:
        file = _with_only(folder, file, list(entries))
    counts: Counter[str] = Counter()
    for unit in entries:
        counts.update(writer.counts.get(unit))
    sites = sorted(writer.sites) if len(writer.sites) <= _NAMED_SITES else None
    keys = [key_of(work[unit]) for unit in entries]
    chunk = Chunk(file, writer.nbytes, keys, list(entries.values()), dict(counts), unreadable, sites)
    folder.flush([file])
    folder.write_json(f"{name}.json", chunk)
    return chunk


class _Writer:
    """Holds little, whatever a file's size, and counts the rows as they are stored."""

    def __init__(self, parquet: pq.ParquetWriter) -> None:
        self._parquet = parquet
        self._kind = pa.struct(parquet.schema)
        self._rows: list[Row] = []
        self._batches: list[pa.RecordBatch] = []
        self._held_bytes = self._html_bytes = self.nbytes = 0
        self.counts: dict[int, Counter[str]] = {}
        self.sites: set[str] = set()

    def add_unit(self, unit: int, rows: Iterator[Row]) -> int:
        """The number of records that need no second reading if the file grows.

        A file that is still being written ends in a broken record, or in part of a page that looks like no page.
        """
        settled = 0
        for number, row in enumerate(rows, 1):
            counts = self.counts.get(unit) or self.counts.setdefault(unit, Counter())
            if not row.get("may_be_cut"):
                settled = number - (row["kind"] == "skipped")
            if row["kind"] == "skipped":
                counts[f"skipped_records/{row['reason']}"] += 1
            elif row["kind"] != "held":
                row["unit"] = unit
                self._rows.append(row)
                self._html_bytes += row.get("html_bytes", 0)
                if len(self._rows) >= _ROWS_IN_PYTHON or self._html_bytes > _ROW_GROUP_BYTES:
                    self.flush()
        return settled

    def flush(self, everything: bool = False) -> None:
        batch = pa.RecordBatch.from_struct_array(to_struct(self._rows, self._kind))
        for row in self._rows:
            self._count(row, self.counts[row["unit"]])
        self._rows, self._html_bytes = [], 0
        self._batches.append(batch)
        self._held_bytes += batch.nbytes
        if everything or self._held_bytes > _ROW_GROUP_BYTES:
            self._parquet.write_table(pa.Table.from_batches(self._batches))
            self.nbytes += self._held_bytes
            self._batches, self._held_bytes = [], 0

    def _count(self, row: Row, counts: Counter[str]) -> None:
        if row["kind"] == "error":
            counts.update(("failed", f"errors/{row['reason']}"))
            return
        counts[f"{row['kind']}s"] += 1
        for name in ("articles", "feed_entries"):
            counts[name] += len(row.get(name, ()))
        for template in row.get("missed_templates", ()):
            counts[f"missed_templates/{template}"] += 1
        if len(self.sites) <= _NAMED_SITES:
            self.sites.update(filter(None, (row["site"], *(entry.site for entry in row.get("feed_entries", ())))))


def _with_only(folder: Folder, file: str, units: list[int]) -> str:
    """A copy of the file with the rows of these units alone."""
    copy = file.replace(".parquet", "-whole.parquet")
    wanted = pa.array(units, pa.int32())
    with (
        pq.ParquetFile(folder.path(file), filesystem=folder.filesystem) as source,
        folder.create(copy) as stream,
        pq.ParquetWriter(stream, source.schema_arrow, compression="zstd") as parquet,
    ):
        for group in range(source.num_row_groups):
            rows = source.read_row_group(group)
            parquet.write_table(rows.filter(pc.is_in(rows["unit"], wanted)))
    return copy
