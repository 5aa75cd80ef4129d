"""Figures for pages with many articles: their entries, and the single articles that are cut by mistake."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from webdate_spark.dates import Article, DateFinder
from webdate_spark.errors import PageError
from webdate_spark.page import Page
from webdate_spark.settings import DEFAULTS
from webdate_spark.training.folds import UNREAD_FOLD, fold_of
from webdate_spark.training.tables import read_rows

# The corpus has no fetch times, and without one a date that has no year anywhere on its page stays open.
_FETCHED_AT = datetime(2027, 1, 1, tzinfo=UTC)
_SINGLE_SETS = ("dates_ja", "dates_world", "sites_with_feeds")

Row = Mapping[str, Any]


def evaluate_splitting(corpus: Path) -> dict[str, float]:
    """`entry_f1` asks for the right date; `entry_text_f1` also for the label's text under that date."""
    finder = DateFinder(DEFAULTS)
    counts: dict[str, Counter[str]] = {"": Counter(), "_fifth_fold": Counter()}
    for site, tally in _tallies(corpus, finder):
        counts[""].update(tally)
        if fold_of(site) == UNREAD_FOLD:
            counts["_fifth_fold"].update(tally)
    return {name + part: figure for part, tally in counts.items() for name, figure in _figures(tally).items()}


def _tallies(corpus: Path, finder: DateFinder) -> Iterator[tuple[str, Mapping[str, int]]]:
    for row in read_rows(corpus / "multi_article.parquet"):
        yield row["site"], tally_entries(row["entries"], articles_of(row, finder, _FETCHED_AT))
    for name in _SINGLE_SETS:
        for row in read_rows(corpus / f"{name}.parquet"):
            if row.get("kind", "article") == "article":
                was_split = bool(articles_of(row, finder))
                yield row["site"], {name: 1, f"{name} split": was_split}


def articles_of(row: Row, finder: DateFinder, fetched_at: datetime | None = None) -> list[Article]:
    try:
        return finder.scan(Page(row["html"], row["url"], fetched_at)).articles
    except PageError:
        return []


def tally_entries(labels: Sequence[Row], articles: Sequence[Article]) -> dict[str, int]:
    """Each article answers for one label at most."""
    return {
        "pages": 1,
        "pages split": bool(articles),
        "labels": len(labels),
        "articles": len(articles),
        "dates": _matches(labels, articles, with_text=False),
        "texts": _matches(labels, articles, with_text=True),
    }


def _matches(labels: Sequence[Row], articles: Sequence[Article], with_text: bool) -> int:
    free = [(article.published_period or "", _bare(f"{article.title or ''}{article.text}")) for article in articles]
    for label in labels:
        text = _bare(label["text"]) if with_text else ""
        if found := next((each for each in free if _is_date(label["date"], each[0]) and text in each[1]), None):
            free.remove(found)
    return len(articles) - len(free)


def _is_date(label: str, period: str) -> bool:
    """A label with no year matches on month and day, one with no day on the month."""
    return period[len("YYYY") :] == label[1:] if label.startswith("--") else period.startswith(label)


def _bare(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def _figures(tally: Counter[str]) -> dict[str, float]:
    both = (tally["labels"] + tally["articles"]) / 2
    singles = sum(tally[name] for name in _SINGLE_SETS)
    shares = {
        "entry_f1": (tally["dates"], both),
        "entry_precision": (tally["dates"], tally["articles"]),
        "entry_recall": (tally["dates"], tally["labels"]),
        "entry_text_f1": (tally["texts"], both),
        "lists_split": (tally["pages split"], tally["pages"]),
        "singles_split": (sum(tally[f"{name} split"] for name in _SINGLE_SETS), singles),
        **{f"{name}_split": (tally[f"{name} split"], tally[name]) for name in _SINGLE_SETS},
    }
    return {name: part / whole for name, (part, whole) in shares.items() if whole}
