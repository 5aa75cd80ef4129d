"""Which records of which files an output holds, and so what is left to read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset
import xxhash

from webdate_spark.crawl import Unit, Unreadable
from webdate_spark.crawl.storage import open_file
from webdate_spark.store.output import Output, Run, batch_folder

_DIGESTED_AT_EACH_END = 256 << 10

Change = Literal["same", "grown", "rewritten"]


class Work(NamedTuple):
    unit: Unit
    #: Counts the times that the file was replaced by another of its name.
    revision: int = 0
    #: Records that the output holds already, as ranges of their numbers in the unit.
    held: tuple[tuple[int, int], ...] = ()


class Entry(NamedTuple):
    """A unit that a batch read to its end."""

    uri: str
    row_group: int | None
    size: int
    mtime_ns: int
    digest: str
    revision: int
    #: The records that the batch holds, as ranges of their numbers in the unit.
    spans: list[list[int]]


class Plan(NamedTuple):
    work: list[Work]
    #: Files read before, by how they have changed since.
    changed: Counter[str]
    #: Files of the batches to redo that are not among the inputs as they were.
    lost: list[str]


_TYPES = (pa.string(), pa.int32(), pa.int64(), pa.int64(), pa.string(), pa.int32(), pa.list_(pa.list_(pa.int64())))
_SCHEMA = pa.schema(zip(Entry._fields, _TYPES, strict=True))


def digest(uri: str, size: int) -> str:
    """A hash of both ends of the file's first `size` bytes."""
    with open_file(uri, _DIGESTED_AT_EACH_END) as file:
        head = file.read(min(size, _DIGESTED_AT_EACH_END))
        start = file.seek(max(len(head), size - _DIGESTED_AT_EACH_END))
        return xxhash.xxh3_64_hexdigest(head + file.read(size - start))


def finished(work: Work, records: int) -> Entry:
    """The entry for work whose unit has that many records."""
    unit = work.unit
    edges = [0, *(edge for span in sorted(work.held) for edge in span), records]
    spans = [[start, stop] for start, stop in zip(edges[::2], edges[1::2], strict=True) if start < stop]
    return Entry(unit.uri, unit.row_group, unit.size, unit.mtime_ns, digest(unit.uri, unit.size), work.revision, spans)


def write_entries(output: Output, batch: str, entries: Iterable[Entry]) -> None:
    table = pa.Table.from_pylist([entry._asdict() for entry in entries], _SCHEMA)
    output.write_table(batch, "inputs", table.sort_by("uri"))


def plan(output: Output, units: Sequence[Unit], redone: Sequence[Run] = ()) -> Plan:
    """The work that brings the output up to these units, once the batches of `redone` are gone."""
    files = {unit.uri: unit for unit in units}
    kept = _entries(output, [run for run in output.runs if run not in redone], list(files))
    dropped = _entries(output, redone, None)
    newest = {uri: max(entries, key=lambda entry: (entry.revision, entry.size)) for uri, entries in kept.items()}
    touched = [uri for uri, old in newest.items() if (old.size, old.mtime_ns) != (files[uri].size, files[uri].mtime_ns)]
    with ThreadPoolExecutor(8) as threads:
        changes = dict(zip(touched, threads.map(lambda uri: _change(newest[uri], files[uri]), touched), strict=True))
    current = defaultdict(list)
    for uri, entries in kept.items():
        for entry in entries:
            if entry.revision == newest[uri].revision:
                current[uri, entry.row_group].append(entry)
    work = []
    for unit in units:
        change, revision = changes.get(unit.uri), newest[unit.uri].revision if unit.uri in newest else 0
        entries = current.get((unit.uri, unit.row_group), [])
        if change == "rewritten":
            work.append(Work(unit, revision + 1))
        elif change == "grown" or not entries or unit.uri in dropped:
            work.append(Work(unit, revision, tuple((start, stop) for entry in entries for start, stop in entry.spans)))
    outdated = {uri for uri in dropped.keys() & newest if dropped[uri][0].revision < newest[uri].revision}
    changed = Counter(str(change) for change in changes.values() if change != "same")
    return Plan(work, changed, sorted(outdated | (dropped.keys() - files)))


def _entries(output: Output, runs: Sequence[Run], uris: list[str] | None) -> dict[str, list[Entry]]:
    by_file: dict[str, list[Entry]] = {}
    if not runs or uris == []:
        return by_file
    paths = [output.folder.path(batch_folder(run["batch"], "inputs/part-00000.parquet")) for run in runs]
    uri = pc.field("uri")
    # The range lets whole nights be passed over by their statistics.
    wanted = None if uris is None else (uri >= min(uris)) & (uri <= max(uris)) & uri.isin(uris)
    table = pyarrow.dataset.dataset(paths, _SCHEMA, filesystem=output.folder.filesystem).to_table(filter=wanted)
    for row in table.to_pylist():
        by_file.setdefault(row["uri"], []).append(Entry(**row))
    return by_file


def _change(old: Entry, file: Unit) -> Change:
    try:
        if file.size < old.size or digest(file.uri, old.size) != old.digest:
            return "rewritten"
    except Unreadable:
        # The next run looks again.
        return "same"
    if file.size == old.size:
        return "same"
    # A saved page that has grown has no further record, but another text.
    return "rewritten" if "htm" in file.uri.rpartition(".")[2].lower() else "grown"
