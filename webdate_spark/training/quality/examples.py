"""Labelled pages, read into the features that the job computes."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from webdate_spark.errors import UsageError
from webdate_spark.page import Page
from webdate_spark.quality import Judge
from webdate_spark.quality.classes import CLASSES
from webdate_spark.quality.features import class_features, usefulness_signals
from webdate_spark.quality.junk import faults
from webdate_spark.quality.reading import Reading
from webdate_spark.training.tables import read_rows

Row = dict[str, Any]

BEST_LABEL = 3

# What the genres of the Japanese date set say of a page's creator.
_CREATOR_OF_GENRE = {
    "personal": "personal",
    "blog": "personal",
    "news": "company",
    "company": "company",
    "government": "government_or_nonprofit",
}
_GENRE_WEIGHT = 0.3
_WRITTEN_WEIGHT = 0.7


class Example(NamedTuple):
    site: str
    features: list[str]
    signals: dict[str, float]
    faults: list[str]
    #: Those known of `creator`, `purpose`, `content` (a list) and `usefulness` (0 to 3).
    labels: dict[str, Any]
    weight: float


def page_of(row: Mapping[str, Any]) -> Page:
    return Page(row["html"] or "", row["url"])


def _example(page: Page, site: str, labels: Mapping[str, Any], weight: float) -> Example:
    reading = Reading(page)
    features = class_features(reading)
    known = {name: labels[name] for name in (*CLASSES, "usefulness") if labels.get(name) is not None}
    for column, names in CLASSES.items():
        given = known.get(column, [])
        if unknown := set([given] if isinstance(given, str) else given) - set(names):
            raise UsageError(f"{page.url} has the {column} {min(unknown)!r}; choose from {', '.join(names)}")
    if known.get("usefulness", 0) not in range(BEST_LABEL + 1):
        raise UsageError(f"{page.url} has the usefulness {known['usefulness']!r}; it must be 0, 1, 2 or 3")
    return Example(site, features, usefulness_signals(reading, features), list(faults(reading)), known, weight)


def labelled_examples(corpus: Path) -> list[Example]:
    rows = read_rows(corpus / "page_topics.parquet", "url", "site", "html", *CLASSES, "usefulness")
    return [_example(page_of(row), row["site"], row, 1.0) for row in rows]


def extra_examples(corpus: Path) -> list[Example]:
    """For fitting only: the model-written pages, and the creators that genres imply where the corpus has them."""
    examples = [_example(page, page.site or "", labels, _WRITTEN_WEIGHT) for page, labels in written_pages()]
    genres = corpus / "dates_ja.parquet"
    for row in read_rows(genres, "url", "site", "html") if genres.exists() else ():
        if creator := _CREATOR_OF_GENRE.get(row.get("genre") or ""):
            examples.append(_example(page_of(row), row["site"], {"creator": creator}, _GENRE_WEIGHT))
    return examples


def written_pages() -> Iterator[tuple[Page, Row]]:
    table = tomllib.loads(files(__package__).joinpath("data/pages.toml").read_text(encoding="utf-8"))
    for row in table["pages"]:
        yield page_of(row), row


def staged_row(judge: Judge, url: str, html: bytes | str, **columns: Any) -> Row:
    """A page as the job hands it to grouping, with its URL as `page_id`."""
    page = Page(html, url)
    verdict = judge.judge(page)
    row = {"page_id": url, "url": url, "site": page.site, "junk": verdict["junk"], "usefulness": verdict["usefulness"]}
    return row | {"signature": judge.signature(page)} | columns


def grouped_pages(corpus: Path, judge: Judge) -> tuple[list[Row], dict[str, Row]]:
    """The staged rows of the pages with a labelled top page, and the labels by URL."""
    staged, labels = [], {}
    for row in read_rows(corpus / "page_groups.parquet", "url", "site", "html", "top_url", "role"):
        staged.append(staged_row(judge, row["url"], row.pop("html")))
        labels[row["url"]] = row
    return staged, labels
