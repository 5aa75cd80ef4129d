"""Section III of Agata et al. for an output folder, counted a batch of rows at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from webdate_spark.quality.classes import CLASSES, PROFILE_COUNTS, USELESS_BELOW
from webdate_spark.report.tally import batches
from webdate_spark.store.output import Output, Run

_COLUMNS = ("status", "language", "usefulness", "group_role", "profile", *CLASSES)
_TITLES = {"creator": "Creator (table 4)", "purpose": "Purpose (table 5)", "content": "Content (table 6)"}


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class _Counts:
    """As in the paper, all but `records` counts readable pages only: those without an error status."""

    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self.values: dict[str, Counter[str]] = defaultdict(Counter)
        self.sums: Counter[str] = Counter()
        self.zeros: Counter[str] = Counter()
        self.greatest: Counter[str] = Counter()

    def add_pages(self, rows: pa.Table) -> None:
        readable = rows.filter(pc.less(rows["status"].fill_null(200), 400))
        judged = readable.filter(readable["profile"].is_valid())
        useless = pc.sum(pc.less(judged["usefulness"], USELESS_BELOW)).as_py() or 0
        self.totals.update(records=len(rows), readable=len(readable), judged=len(judged), useless=useless)
        columns = {name: judged[name] for name in ("creator", "purpose", "group_role")}
        columns["content"] = pc.list_flatten(judged["content"])
        columns["language"] = readable["language"].fill_null("unknown")
        for name, column in columns.items():
            self.values[name].update({row["values"]: row["counts"] for row in column.value_counts().to_pylist()})
        for name in PROFILE_COUNTS if len(judged) else ():
            counts = pc.struct_field(judged["profile"], name)
            self.sums[name] += pc.sum(counts).as_py()
            self.zeros[name] += pc.sum(pc.equal(counts, 0)).as_py()
            self.greatest[name] = max(self.greatest[name], pc.max(counts).as_py())


def survey(output: Output, runs: Sequence[Run]) -> list[Table]:
    """Where no page went through the quality stage, only readability and languages."""
    counts = _Counts()
    for run in runs:
        for rows in batches(output, run, "pages", _COLUMNS):
            counts.add_pages(rows)
        counts.totals["records"] += sum(map(len, batches(output, run, "errors", ("reason",))))
    totals, values = counts.totals, counts.values
    judged = totals["judged"]
    overview = [_share("unreadable", totals["records"] - totals["readable"], totals["records"])]
    if judged:
        overview.append(_share("useless", totals["useless"], judged))
        overview.append(_share("not self-contained", values["group_role"]["member"], judged))
    languages = sorted(values["language"].items(), key=lambda pair: (-pair[1], pair[0]))
    tables = [
        Table("Pages", ("", "pages", "of", "share"), overview),
        _share_table("Language", languages, totals["readable"]),
    ]
    if judged:
        tables.append(_profile_table(counts))
        for column, names in CLASSES.items():
            tables.append(_share_table(_TITLES[column], ((name, values[column][name]) for name in names), judged))
    return tables


def _share(name: str, pages: int, whole: int) -> tuple[str, str, str, str]:
    return name, f"{pages:,}", f"{whole:,}", f"{pages / whole:.1%}" if whole else "-"


def _share_table(title: str, counts: Iterable[tuple[str, int]], whole: int) -> Table:
    return Table(title, ("", "pages", "share"), [(name, f"{n:,}", f"{n / whole:.1%}") for name, n in counts])


def _profile_table(counts: _Counts) -> Table:
    pages = counts.totals["judged"]
    rows = [
        (name, f"{counts.sums[name] / pages:,.1f}", f"{counts.greatest[name]:,}", f"{counts.zeros[name]:,}")
        for name in PROFILE_COUNTS
    ]
    return Table("Characters, images and links (table 3)", ("", "mean", "most", "pages with none"), rows)
