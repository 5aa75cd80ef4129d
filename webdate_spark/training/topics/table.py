"""A user's table as texts with labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from webdate_spark import crawl
from webdate_spark.crawl import Record, Unreadable
from webdate_spark.errors import PageError, UsageError
from webdate_spark.page import Page
from webdate_spark.page.terms import fold
from webdate_spark.quality import Judge
from webdate_spark.settings import Settings
from webdate_spark.topics import page_text
from webdate_spark.topics.fitting import Example
from webdate_spark.topics.labels import cut
from webdate_spark.training.tables import read_rows
from webdate_spark.urls import normalize_url

_NDC_DIGITS = 3
_NDC_NUMBER = re.compile(r"([0-9]{1,3})(?:\.([0-9]*))?")


@dataclass
class LabelTable:
    """`left_out` counts, by cause, the rows that `examples` has passed over."""

    path: Path
    settings: Settings
    label_column: str = "label"
    text_column: str = "text"
    html_column: str = "html"
    url_column: str = "url"
    #: `path` or `ndc`; None is `path`, unless the labels look like NDC numbers that lost their zeros.
    label_kind: str | None = None
    depth: int = 0
    separator: str = "/"
    crawl: Sequence[str] = ()
    with_paper_text: bool = False
    left_out: Counter[str] = field(default_factory=Counter)

    def examples(self) -> Iterator[Example]:
        """A row's text; without one its HTML; without that, the page at its URL in the crawl."""
        columns = [name.strip().lower() for name in (self.text_column, self.html_column, self.url_column)]
        judge = Judge(self.settings)
        wanted = defaultdict(list)
        labels: Counter[str] = Counter()
        for row in read_rows(self.path, self.label_column, *([self.url_column] if self.crawl else [])):
            if not any(name in row for name in columns[: 3 if self.crawl else 2]):
                raise UsageError(
                    f"{self.path} has neither a column {columns[0]} nor {columns[1]}; its columns are "
                    f"{', '.join(row)[:300]}. Name one with --text-column or --html-column, or give --crawl"
                )
            text, html, url = (row.get(name) for name in columns)
            if not (label := self._label(row[self.label_column.strip().lower()])):
                continue
            labels[label] += 1
            if text and (text := _string(text, columns[0])).strip():
                yield text, label
            elif html:
                body = html if isinstance(html, bytes) else _string(html, columns[1])
                text, cause = self._page_text(judge, body, url and _string(url, columns[2]))
                if cause:
                    self.left_out[cause] += 1
                elif text:
                    yield text, label
            elif url and self.crawl:
                wanted[normalize_url(_string(url, columns[2]).strip())].append(label)
            else:
                self.left_out["no text"] += 1
        if self.label_kind is None:
            _refuse_lost_zeros(labels)
        yield from self._crawled(judge, wanted)

    def _label(self, cell: Any) -> str | None:
        if isinstance(cell, float):
            cell = None if cell != cell else f"{cell:.15g}"
        elif isinstance(cell, list):
            raise UsageError(f"the column {self.label_column} holds lists; give each label a row of its own")
        label = cut(cell if cell is None else _string(cell, self.label_column), 0, self.separator)
        if not label:
            self.left_out["no label"] += 1
        elif self.label_kind != "ndc":
            return cut(label, self.depth, self.separator)
        elif number := _NDC_NUMBER.fullmatch(fold(label)):
            digits = (number[1].zfill(_NDC_DIGITS) + (number[2] or ""))[: self.depth or _NDC_DIGITS]
            return f"{digits[:_NDC_DIGITS]}.{digits[_NDC_DIGITS:]}".rstrip(".")
        else:
            self.left_out["no NDC number"] += 1
        return None

    def _page_text(self, judge: Judge, *source: Any) -> tuple[str, None] | tuple[None, str]:
        """The text of the page with these arguments, or why it is left out."""
        try:
            page = Page(*source, limits=self.settings.limits)  # type: ignore[misc]
            junk = judge.judge(page)["junk"]
        except PageError as error:
            return None, f"unreadable ({error.reason})"
        return (None, f"junk ({junk})") if junk else (page_text(page, self.with_paper_text), None)

    def _crawled(self, judge: Judge, wanted: dict[Any, list[str]]) -> Iterator[Example]:
        """The first capture of each URL that is no junk."""
        causes: dict[Any, str | None] = {}
        for record in self._records() if wanted else ():
            if (key := normalize_url(record.url)) in wanted:
                source = (record.body, record.url, record.fetched_at, record.status, record.content_type)
                text, causes[key] = self._page_text(judge, *source)
                if text is not None:
                    yield from ((text, label) for label in wanted.pop(key))
        for key, labels in wanted.items():
            self.left_out[causes.get(key) or "not in the crawl"] += len(labels)

    def _records(self) -> Iterable[Record]:
        for unit in crawl.list_inputs(list(self.crawl), self.settings).units:
            try:
                items = crawl.read(unit, self.settings)
                yield from (item for item in items if isinstance(item, Record) and item.kind == "html")
            except Unreadable as error:
                raise UsageError(f"cannot read the crawl: {error}") from None


def _string(cell: Any, column: str) -> str:
    try:
        return cell.decode() if isinstance(cell, bytes) else str(cell)
    except UnicodeDecodeError:
        raise UsageError(f"the column {column} holds bytes that are not UTF-8") from None


def _refuse_lost_zeros(labels: Counter[str]) -> None:
    numbers = {label: number[1] for label in labels if (number := _NDC_NUMBER.fullmatch(label))}
    short = [label for label, whole in numbers.items() if len(whole) < _NDC_DIGITS]
    if short and len(numbers) == len(labels) and len(short) < len(numbers):
        raise UsageError(
            f"the label {short[0]} may be an NDC number that has lost its leading zeros; "
            "give --labels ndc to restore them, or --labels path to take the labels as they are"
        )
