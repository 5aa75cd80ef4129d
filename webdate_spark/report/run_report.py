"""The report on an output folder, as one HTML page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from webdate_spark.errors import UsageError
from webdate_spark.report.charts import Column, ColumnChart, column_chart, heat_table, month_chart
from webdate_spark.report.render import render
from webdate_spark.report.survey import survey
from webdate_spark.report.tally import CONFIDENCE_BINS, Tally, count
from webdate_spark.store.output import Output, Run
from webdate_spark.store.schemas import SOURCES

_NIGHTS_SHOWN = 60
_THRESHOLDS = (0.0, 0.5, 0.8, 0.9, 0.95)
_NDC_CLASSES = (
    "General works",
    "Philosophy",
    "History",
    "Social sciences",
    "Natural sciences",
    "Technology",
    "Industry",
    "The arts",
    "Language",
    "Literature",
)


class Shares(NamedTuple):
    """Each among the pages that went through its stage; None without any."""

    dated: float | None
    confidence: float | None
    junk: float | None
    failed: float | None
    sources: dict[str, float | None]


def run_report(output: Output, since: date | None = None) -> str:
    """Of the runs from `since` on. Raises UsageError if there is none."""
    runs = [run for run in output.runs if not since or run["run_date"] >= since.isoformat()]
    if not runs:
        raise UsageError(f"{output.folder.uri} holds no finished run" + (f" from {since} on" if since else ""))
    nights, sites, error_examples = count(output, runs)
    *earlier, tonight = nights
    total = _sum(nights.values())
    months, too_early = month_chart(total.periods, SOURCES)
    ndc = {
        (period, f"{code}00 {_NDC_CLASSES[int(code)]}"): pages
        for (period, code), pages in total.ndc_classes.items()
        if code.isdecimal()
    }
    latest = [run for run in runs if run["run_date"] == tonight]
    return render(
        "report.html",
        folder=output.folder.uri,
        total=total,
        overall=_shares(total),
        nights=[(night, nights[night], _shares(nights[night])) for night in nights],
        night_chart=_night_chart(list(nights.items())[-_NIGHTS_SHOWN:]),
        earlier=_shares(_sum(nights[night] for night in earlier)) if earlier else None,
        months=months,
        too_early=too_early,
        year_only=sum(pages for (period, _), pages in total.periods.items() if "-" not in period),
        sources=[source for source in SOURCES if any(source == own for _, own in total.periods)],
        subjects={"Category": heat_table(total.categories), "NDC main class": heat_table(ndc)},
        confidence=_confidence_chart(total),
        thresholds=[_at_least(total, threshold) for threshold in _THRESHOLDS],
        sites=sites,
        error_examples=error_examples,
        survey=survey(output, runs),
        skipped={"Records": _summed(runs, "skipped_records"), "Files": _summed(runs, "skipped_files")},
        notices=[notice for run in latest for notice in run["notices"]],
        unreadable=latest[-1]["unreadable"],
    )


def _sum(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return total


def _summed(runs: Sequence[Run], name: str) -> Counter[str]:
    return sum((Counter(run["counts"][name]) for run in runs), Counter())


def _ratio(part: float, whole: int) -> float | None:
    return part / whole if whole else None


def _shares(tally: Tally) -> Shares:
    totals = tally.totals
    return Shares(
        _ratio(totals["dated"], totals["dates"]),
        _ratio(tally.confidence.total(), tally.bins.total()),
        _ratio(tally.junk.total(), totals["quality"]),
        _ratio(totals["failed"], totals["pages"] + totals["failed"]),
        {source: _ratio(tally.sources[source], totals["dated"]) for source in SOURCES},
    )


def _at_least(tally: Tally, threshold: float) -> tuple[float, int, float | None]:
    """The threshold, the pages that reach it, and their mean confidence."""
    bins = range(round(threshold * CONFIDENCE_BINS), CONFIDENCE_BINS)
    pages = sum(tally.bins[index] for index in bins)
    return threshold, pages, _ratio(sum(tally.confidence[index] for index in bins), pages)


def _confidence_chart(tally: Tally) -> ColumnChart:
    columns = []
    for index in range(CONFIDENCE_BINS):
        low, high = index / CONFIDENCE_BINS, (index + 1) / CONFIDENCE_BINS
        columns.append(
            Column(f"{low:.2f} to {high:.2f}", "" if index % 2 else f"{low:.1f}", {"dated": tally.bins[index]})
        )
    return column_chart(columns)


def _night_chart(nights: Sequence[tuple[str, Tally]]) -> ColumnChart:
    every = len(nights) // 10 + 1
    columns = []
    for index, (night, tally) in enumerate(nights):
        totals = tally.totals
        parts = {"dated": totals["dated"], "undated": totals["pages"] - totals["dated"], "failed": totals["failed"]}
        columns.append(Column(night, "" if (len(nights) - 1 - index) % every else night[5:], parts))
    return column_chart(columns)
