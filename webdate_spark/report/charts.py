"""The geometry of the report's charts; `html/charts.html` draws them."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_MAX_MONTHS = 40 * 12
_MAX_LABELS = 12
_MAX_TICKS = 7
_HEAT_COLUMNS = 14
# A few very old dates would squeeze all the others into a corner.
_OUTLIER_SHARE = 0.005


class Column(NamedTuple):
    name: str
    #: Written under the axis, unless empty.
    label: str
    #: Counts by series, stacked from the bottom.
    parts: Mapping[str, int]


class ColumnChart(NamedTuple):
    columns: Sequence[Column]
    #: The counts at which grid lines run; the last is the chart's top.
    ticks: list[int]


class HeatTable(NamedTuple):
    #: Each column's period and pages.
    periods: list[tuple[str, int]]
    #: Each label, its pages, and its share of each period; None where the period has no pages.
    rows: list[tuple[str, int, list[float | None]]]


def column_chart(columns: Sequence[Column]) -> ColumnChart:
    highest = max((sum(column.parts.values()) for column in columns), default=0) or 1
    magnitude = 10 ** max(0, math.floor(math.log10(highest / _MAX_TICKS)))
    step = next(factor * magnitude for factor in (1, 2, 5, 10) if highest <= _MAX_TICKS * factor * magnitude)
    return ColumnChart(columns, list(range(0, highest + step, step)))


def month_chart(periods: Mapping[tuple[str, str], int], series: Sequence[str]) -> tuple[ColumnChart, int]:
    """Every month up to the last with pages, and how many pages are left out as too early."""
    by_month: Counter[int] = Counter()
    for (period, _), pages in periods.items():
        if "-" in period:
            by_month[_month_number(period)] += pages
    if not by_month:
        return column_chart([]), 0
    last, early = max(by_month), 0
    for first in sorted(by_month):
        if early + by_month[first] > _OUTLIER_SHARE * by_month.total() and last - first < _MAX_MONTHS:
            break
        early += by_month[first]
    months = range(first, last + 1)
    every = next(step for step in (1, 2, 3, 6, 12, 24, 60) if len(months) <= step * _MAX_LABELS)
    columns = []
    for month in months:
        name = _month_name(month)
        label = "" if month % every else name if every < 12 else name[:4]
        columns.append(Column(name, label, {one: periods.get((name, one), 0) for one in series}))
    return column_chart(columns), early


def heat_table(counts: Mapping[tuple[str, str], int]) -> HeatTable:
    """Labels by month if all fit the table, or else by year, with the earliest years in one column."""
    if not counts:
        return HeatTable([], [])
    periods = {period for period, _ in counts}
    months = [_month_number(period) for period in periods if "-" in period]
    if len(months) == len(periods) and max(months) - min(months) < _HEAT_COLUMNS:
        names = [_month_name(month) for month in range(min(months), max(months) + 1)]
        column_of = {period: period for period in periods}
    else:
        oldest, newest = int(min(periods)[:4]), int(max(periods)[:4])
        first = max(oldest, newest - _HEAT_COLUMNS + 1)
        names = [f"≤{first}" if oldest < first else str(first), *map(str, range(first + 1, newest + 1))]
        column_of = {period: names[max(0, int(period[:4]) - first)] for period in periods}
    cells: Counter[tuple[str, str]] = Counter()
    by_column: Counter[str] = Counter()
    by_label: Counter[str] = Counter()
    for (period, label), pages in sorted(counts.items()):
        cells[column_of[period], label] += pages
        by_column[column_of[period]] += pages
        by_label[label] += pages
    rows = [
        (label, pages, [cells[name, label] / by_column[name] if by_column[name] else None for name in names])
        for label, pages in by_label.most_common()
    ]
    return HeatTable([(name, by_column[name]) for name in names], rows)


def _month_number(period: str) -> int:
    return int(period[:4]) * 12 + int(period[5:7]) - 1


def _month_name(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"
