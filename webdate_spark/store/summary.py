"""The counts and notices of a run's summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from webdate_spark.crawl import Listing
from webdate_spark.errors import UsageError
from webdate_spark.store.output import Run
from webdate_spark.store.provenance import differences

_TOTALS = ("pages", "failed", "articles", "feeds", "feed_entries")
_GROUPS = ("errors", "skipped_records", "missed_templates")
_CHANGES = {
    "grown": "have grown since they were read; only their new records are added",
    "rewritten": "have been replaced since they were read; they are read as new files, and their old rows stay",
}


def summary_counts(
    totals: Counter[str], files: int, skipped_files: Counter[str], by_source: Mapping[str, int] | None
) -> dict[str, Any]:
    """`by_source` is None when no page was to be dated."""
    counts: dict[str, Any] = {"files": files, **{name: totals[name] for name in _TOTALS}}
    dated = sum((by_source or {}).values())
    counts |= {"dated": dated, "abstained": 0 if by_source is None else totals["pages"] - dated}
    counts |= {"by_source": dict(by_source or {}), "skipped_files": dict(skipped_files)}
    counts |= {group: {} for group in _GROUPS}
    for key, count in totals.most_common():
        group, _, name = key.partition("/")
        if group in _GROUPS:
            counts[group][name] = count
    return counts


def notices(run: Run, earlier: Sequence[Run], changed: Counter[str], listing: Listing) -> list[str]:
    found = [f"{count:,} files {_CHANGES[change]}" for change, count in changed.items()]
    if not listing.units:
        found.append(f"the input holds no crawl file; {listing.skipped.total():,} other files were skipped")
    if earlier and (names := differences(run, earlier[-1])):
        last = earlier[-1]["run_date"]
        found.append(
            f"the run of {last} differed in: {', '.join(names)}. Finished files are not read again "
            f"unless you give --redo --run-date {last}"
        )
    return found


def check_kept(kept: Mapping[str, str], earlier: Sequence[Run]) -> None:
    """A column with two types would make the whole table unreadable."""
    for run in earlier:
        for name, kind in kept.items():
            if run["kept"].get(name, kind) != kind:
                was = run["kept"][name]
                raise UsageError(f"cannot keep the column {name} as {kind}: it is {was} since {run['run_date']}")
