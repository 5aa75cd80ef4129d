"""What each route to a date is worth on whole sites, measured through the job."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from webdate_spark.api import estimate
from webdate_spark.dates import Dated
from webdate_spark.dates.grammar import read_value
from webdate_spark.errors import PageError
from webdate_spark.settings import Settings
from webdate_spark.spark import best_pages, run_job
from webdate_spark.store.schemas import SOURCES
from webdate_spark.training.dates.scoring import calibration_error
from webdate_spark.training.folds import UNREAD_FOLD, fold_of
from webdate_spark.training.tables import read_rows
from webdate_spark.urls import normalize_url

if TYPE_CHECKING:
    from webdate_spark.spark.session import SparkSession

Row = dict[str, Any]
Figures = dict[str, dict[str, float]]

_NIGHTS = 3
_FIRST_NIGHT = date(2026, 6, 1)
_NEWEST = 3
_ENTRY = re.compile(rb"<(item|entry)[\s>].*?</\1>", re.DOTALL)
_STAMP = re.compile(rb"<(?:pubDate|published|issued|dc:date)>([^<]*)")
_UPDATE_STAMP = re.compile(rb"<(?:updated|modified)>([^<]*)")


class Trials:
    """Runs of the job over `sites_with_feeds`. Each method gives rows of figures, by name."""

    def __init__(self, corpus: Path, settings: Settings, spark: "SparkSession", scratch: Path) -> None:
        self._corpus, self._settings, self._spark = corpus, replace(settings, stages=("dates",)), spark
        self._paths = (scratch / str(number) for number in count())
        rows = list(read_rows(corpus / "sites_with_feeds.parquet"))
        self._articles = [row for row in rows if row["kind"] == "article"]
        self._others = [row for row in rows if row["kind"] == "other"]
        self._pages = self._articles + self._others
        self._feeds = [row for row in rows if row["kind"] in ("feed", "sitemap")]
        #: By trial: each article that it got wrong, and its answer.
        self.wrong: dict[str, list[tuple[Row, Row]]] = {}

    @cached_property
    def _alone(self) -> dict[str, Row]:
        return {row["url"]: self._estimate(row) for row in self._pages}

    def feeds(self) -> Figures:
        answers = self._by_url(self._pages + self._feeds)
        figures = self._score("page_alone", self._alone) | self._score("with_feeds", answers)
        for source in SOURCES:
            if dated := [row for row in self._articles if answers[row["url"]].get("source") == source]:
                figures[f"with_feeds.{source}"] = _figures(dated, answers)
        return figures

    def no_feeds(self) -> Figures:
        return self._score("no_feeds", self._by_url(self._pages))

    def short_feeds(self) -> Figures:
        """Scored on the articles that the feeds no longer list."""
        feeds = [row | {"html": _newest_entries(row["html"])} for row in self._feeds if row["kind"] == "feed"]
        answers = self._by_url(self._pages + feeds)
        unlisted = [row for row in self._articles if answers[row["url"]].get("source") != "feed"]
        figures = self._score("short_feeds", answers, unlisted)
        own, before = figures["short_feeds"], _figures(unlisted, self._alone)["errors"]
        own["errors_alone"] = before
        return figures | ({"short_feeds": own | {"errors_removed": 1 - own["errors"] / before}} if before else {})

    def nights(self) -> Figures:
        """Each site's pages are dealt over the nights, and its feed is crawled on only one of them."""
        output = next(self._paths)
        for night in range(_NIGHTS):
            self._run(self._pages[night::_NIGHTS] + self._feeds[night::_NIGHTS], output, self._settings, night)
        nightly = pq.read_table(output / "pages").to_pylist()
        best = best_pages(self._spark, output, self._settings).toArrow().to_pylist()
        by_key = {normalize_url(page["url"]): page for page in best}
        return self._score("three_nights", self._joined(nightly)) | self._score(
            "three_nights_best", {row["url"]: by_key.get(normalize_url(row["url"]), {}) for row in self._pages}
        )

    def agreement(self) -> Figures:
        """Whether the job without site evidence says what `estimate()` says, and what site evidence then changes."""
        sets = {name: list(read_rows(self._corpus / f"{name}.parquet")) for name in ("dates_ja", "dates_world")}
        rows = [row for of_set in sets.values() for row in of_set]
        plain = replace(self._settings, sites=replace(self._settings.sites, evidence=False))
        without, taught = self._in_order(rows, plain), self._in_order(rows, self._settings)
        figures = {}
        for name, of_set in sets.items():
            pages = [(row, next(without), next(taught)) for row in of_set]
            figures[name] = {
                "pages": len(pages),
                "same_as_estimate": _share(_same(self._estimate(row), alone) for row, alone, _ in pages),
                "site_evidence_gain": sum(_right(row, page) - _right(row, alone) for row, alone, page in pages),
            }
        return figures

    def _score(self, name: str, answers: dict[str, Row], articles: Sequence[Row] | None = None) -> Figures:
        articles = self._articles if articles is None else articles
        self.wrong[name] = [(row, answers[row["url"]]) for row in articles if not _right(row, answers[row["url"]])]
        lists = [answers[row["url"]] for row in self._others if row["other_role"] != "static"]
        return {
            name: _figures(articles, answers) | {"lists_undated": _share(not page.get("published") for page in lists)},
            f"{name}.fifth_fold": _figures([row for row in articles if fold_of(row["site"]) == UNREAD_FOLD], answers),
        }

    def _estimate(self, row: Row) -> Row:
        try:
            return estimate(row["html"], row["url"], config=self._settings)._asdict()
        except PageError:
            return {}

    def _by_url(self, rows: Sequence[Row]) -> dict[str, Row]:
        return self._joined(self._one_night(rows, self._settings))

    def _joined(self, pages: Iterable[Row]) -> dict[str, Row]:
        """A page that failed has an empty answer."""
        return {row["url"]: {} for row in self._pages} | {page["url"]: page for page in pages}

    def _in_order(self, rows: Sequence[Row], settings: Settings) -> Iterator[Row]:
        by_row = {page["record_offset"]: page for page in self._one_night(rows, settings)}
        return (by_row.get(number, {}) for number in range(len(rows)))

    def _one_night(self, rows: Sequence[Row], settings: Settings) -> list[Row]:
        self._run(rows, output := next(self._paths), settings, 0)
        pages: list[Row] = pq.read_table(output / "pages").to_pylist()
        return pages

    def _run(self, rows: Sequence[Row], output: Path, settings: Settings, night: int) -> None:
        crawl = next(self._paths).with_suffix(".parquet")
        pq.write_table(pa.table({name: [row[name] for row in rows] for name in ("url", "html")}), crawl, 200)
        run_job([crawl], output, settings, _FIRST_NIGHT + timedelta(night), spark=self._spark)


def _figures(articles: Sequence[Row], answers: dict[str, Row]) -> dict[str, float]:
    marks = [(answers[row["url"]].get("confidence"), _right(row, answers[row["url"]])) for row in articles]
    scored = [(confidence, right) for confidence, right in marks if confidence is not None]
    return {
        "pages": len(marks),
        "accuracy": _share(right for _, right in marks),
        "errors": sum(not right for _, right in marks),
        **({"calibration_error": calibration_error(scored)} if scored else {}),
    }


def _right(row: Row, answer: Row) -> bool:
    return bool(str(answer.get("published")) == str(row["published"]))


def _same(one: Row, other: Row) -> bool:
    return all(one.get(name) == other.get(name) for name in Dated._fields)


def _share(marks: Iterable[bool]) -> float:
    values = list(marks)
    return sum(values) / max(len(values), 1)


def _newest_entries(feed: bytes) -> bytes:
    newest = sorted((entry[0] for entry in _ENTRY.finditer(feed)), key=_written_day, reverse=True)[:_NEWEST]
    return _ENTRY.sub(lambda entry: entry[0] if entry[0] in newest else b"", feed)


def _written_day(entry: bytes) -> tuple[int, ...]:
    stamp = _STAMP.search(entry) or _UPDATE_STAMP.search(entry)
    mention = stamp and read_value(stamp[1].decode(errors="replace"))
    return mention.readings[0][:3] if mention and mention.readings else ()
