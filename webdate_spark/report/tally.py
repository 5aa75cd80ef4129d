"""Count what an output folder holds, a batch of rows at a time. Memory does not grow with the rows or the sites."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webdate_spark.errors import UsageError
from webdate_spark.store.output import Output, Run, table_folder

CONFIDENCE_BINS = 20
_BATCH_ROWS = 1 << 17
_COLUMNS = ("site", "published", "published_period", "source", "confidence", "junk", "category", "ndc")


@dataclass
class Tally:
    """Counts of pages."""

    #: By `pages`, `dated`, `failed`, and each stage's name for the pages that went through it.
    totals: Counter[str] = field(default_factory=Counter)
    #: By `YYYY-MM` or `YYYY`, and source.
    periods: Counter[tuple[str, str]] = field(default_factory=Counter)
    #: Pages that are no junk, by period and label.
    categories: Counter[tuple[str, str]] = field(default_factory=Counter)
    ndc_classes: Counter[tuple[str, str]] = field(default_factory=Counter)
    #: Dated pages by source, and by confidence bin, and their summed confidence by bin.
    sources: Counter[str] = field(default_factory=Counter)
    bins: Counter[int] = field(default_factory=Counter)
    confidence: Counter[int] = field(default_factory=Counter)
    junk: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))


class UndatedSite(NamedTuple):
    site: str
    pages: int
    undated: int
    example: str | None


class Counts(NamedTuple):
    #: By run date, oldest first.
    nights: dict[str, Tally]
    sites: list[UndatedSite]
    #: One row of `errors` for each reason, the newest night's first.
    error_examples: dict[str, dict[str, Any]]


def count(output: Output, runs: Sequence[Run], top_sites: int = 20, tracked_sites: int = 200_000) -> Counts:
    nights = {run["run_date"]: Tally() for run in sorted(runs, key=lambda run: run["run_date"])}
    leaders = _Leaders(tracked_sites)
    examples: dict[str, dict[str, Any]] = {}
    for run in sorted(runs, key=lambda run: run["run_date"], reverse=True):
        tally = nights[run["run_date"]]
        stages = run["settings"]["stages"]
        for rows in batches(output, run, "pages", _COLUMNS):
            tally.totals.update(dict.fromkeys(("pages", *stages), len(rows)))
            _count_pages(rows, tally)
            if "dates" in stages:
                leaders.add(rows.filter(rows["published"].is_null())["site"])
        for rows in batches(output, run, "errors", ("reason", "url", "detail", "input_file")):
            tally.totals["failed"] += len(rows)
            for reason, pages in _grouped(rows["reason"]):
                tally.errors[reason] += pages
                if reason not in examples:
                    examples[reason] = rows.slice(pc.index(rows["reason"], reason).as_py(), 1).to_pylist()[0]
    dated_runs = [run for run in runs if "dates" in run["settings"]["stages"]]
    return Counts(nights, _undated_sites(output, dated_runs, leaders.top(5 * top_sites))[:top_sites], examples)


def _count_pages(rows: pa.Table, tally: Tally) -> None:
    tally.junk.update(dict(_grouped(rows["junk"])))
    month = pc.utf8_slice_codeunits(rows["published_period"], 0, len("YYYY-MM"))
    tally.periods.update({(period, source): pages for period, source, pages in _grouped(month, rows["source"])})
    month = pc.if_else(rows["junk"].is_null(), month, None)
    main_class = pc.utf8_slice_codeunits(rows["ndc"], 0, 1)
    for counter, labels in ((tally.categories, rows["category"]), (tally.ndc_classes, main_class)):
        counter.update({(period, label): pages for period, label, pages in _grouped(month, labels)})
    dated = rows.select(["source", "confidence"]).filter(rows["published"].is_valid())
    tally.totals["dated"] += len(dated)
    tally.sources.update(dict(_grouped(dated["source"])))
    bins = pc.min_element_wise(
        pc.floor(pc.multiply(dated["confidence"], CONFIDENCE_BINS)), CONFIDENCE_BINS - 1, skip_nulls=False
    )
    by_bin = dated.append_column("bin", bins).drop_null().group_by("bin", use_threads=False)
    for row in by_bin.aggregate([("confidence", "sum"), ([], "count_all")]).to_pylist():
        tally.bins[int(row["bin"])] += row["count_all"]
        tally.confidence[int(row["bin"])] += row["confidence_sum"]


def _grouped(*keys: pa.ChunkedArray) -> Iterator[Any]:
    """Each combination of keys without a null, followed by its count."""
    table = pa.table(list(keys), names=[str(index) for index in range(len(keys))]).drop_null()
    groups = table.group_by(table.column_names, use_threads=False).aggregate([([], "count_all")])
    return zip(*(groups[name].to_pylist() for name in (*table.column_names, "count_all")), strict=True)


class _Leaders:
    """The most frequent sites, by Misra and Gries: none is missed that has over 1/`capacity` of all counted."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._parts: list[pa.Table] = [pa.table({"site": pa.array([], pa.string()), "n": pa.array([], pa.int64())})]

    def add(self, sites: pa.ChunkedArray) -> None:
        counts = sites.drop_null().value_counts()
        self._parts.append(pa.table({"site": counts.field("values"), "n": counts.field("counts")}))
        if sum(map(len, self._parts)) > 3 * self._capacity:
            merged = self._merged()
            floor = merged["n"][self._capacity] if len(merged) > self._capacity else 0
            kept = merged.filter(pc.greater(merged["n"], floor))
            self._parts = [kept.set_column(1, "n", pc.subtract(kept["n"], floor))]

    def top(self, size: int) -> pa.Array:
        return self._merged()["site"][:size].combine_chunks()

    def _merged(self) -> pa.Table:
        sums = pa.concat_tables(self._parts).group_by("site", use_threads=False).aggregate([("n", "sum")])
        return sums.select(["site", "n_sum"]).rename_columns(["site", "n"]).sort_by([("n", "descending")])


def _undated_sites(output: Output, runs: Sequence[Run], sites: pa.Array) -> list[UndatedSite]:
    """Exact counts for these few sites, from a second reading."""
    pages: Counter[str] = Counter()
    undated: Counter[str] = Counter()
    examples: dict[str, tuple[bool, str]] = {}
    for run in runs if len(sites) else ():
        for rows in batches(output, run, "pages", ("site", "published", "url", "junk", "article_count")):
            rows = rows.filter(pc.is_in(rows["site"], sites))
            pages.update(dict(_grouped(rows["site"])))
            rows = rows.filter(rows["published"].is_null())
            undated.update(dict(_grouped(rows["site"])))
            # Junk and lists have no date to find, so they are examples only for want of others.
            single = pc.and_(rows["junk"].is_null(), pc.equal(rows["article_count"].fill_null(0), 0))
            groups = rows.append_column("single", single).group_by(["site", "single"], use_threads=False)
            for row in groups.aggregate([("url", "max")]).to_pylist():
                examples[row["site"]] = max(
                    examples.get(row["site"], (False, "")), (row["single"], row["url_max"] or "")
                )
    found = [UndatedSite(site, pages[site], number, examples[site][1]) for site, number in undated.items()]
    return sorted(found, key=lambda site: (-site.undated, site.site))


def batches(output: Output, run: Run, table: str, columns: Sequence[str]) -> Iterator[pa.Table]:
    for name in output.folder.files(table_folder(table, run)):
        if not name.endswith(".parquet"):
            continue
        try:
            with pq.ParquetFile(output.folder.path(name), filesystem=output.folder.filesystem) as file:
                for batch in file.iter_batches(_BATCH_ROWS, columns=list(columns), use_threads=False):
                    yield pa.Table.from_batches([batch])
        except (OSError, pa.ArrowInvalid) as error:
            raise UsageError(f"cannot read {output.folder.path(name)}: {error}") from None
