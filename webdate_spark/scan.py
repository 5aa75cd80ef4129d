"""A record to its row: the one place that combines dates, quality and topics."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from webdate_spark.crawl import Failure, Item, Record
from webdate_spark.dates import DateFinder
from webdate_spark.errors import PageError, UsageError
from webdate_spark.page import Page
from webdate_spark.settings import Settings
from webdate_spark.urls import normalize_url, site_of

Row = dict[str, Any]

_MAX_DETAIL = 500


def failure(reason: str, detail: str) -> Row:
    return {"kind": "error", "reason": reason, "detail": detail[:_MAX_DETAIL]}


def failure_from(error: Exception) -> Row:
    if isinstance(error, PageError):
        return failure(error.reason, error.detail)
    import traceback

    # Where it was raised, which a report of the fault needs.
    places = [f" ({Path(frame.filename).name}:{frame.lineno})" for frame in traceback.extract_tb(error.__traceback__)]
    return failure("exception", f"{type(error).__name__}{''.join(places[-1:])}: {error}")


def as_page(item: Item) -> Record:
    """Raises PageError unless the item is a page."""
    if isinstance(item, Failure):
        raise PageError(item.reason, item.detail)
    if not isinstance(item, Record) or item.kind != "html":
        raise PageError("not_html", f"the body is no page, but of the kind {item.kind}")
    return item


class _Models:
    """The models of the stages that are on. The driver loads them once, and broadcasts them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.finder = DateFinder(settings) if "dates" in settings.stages else None
        # A stage that is off is not even imported, which keeps a first date quick.
        self.judge = None
        if "quality" in settings.stages:
            from webdate_spark.quality import Judge

            self.judge = Judge(settings)
        if "topics" in settings.stages:
            from webdate_spark.topics import Subjects, needs_paper_text

            known = [scheme.languages for scheme in Subjects(settings).schemes.values()]
            # None if some scheme answers for any language.
            self._topic_languages = frozenset().union(*known) if all(known) else None
            self._with_paper_text = needs_paper_text(settings.topics)

    def parse(self, record: Record) -> Page:
        limits = self.settings.limits
        return Page(record.body, record.url, record.fetched_at, record.status, record.content_type, limits)

    def describe(self, page: Page) -> Row:
        """The columns that need no other page, but for dates."""
        row: Row = {"title": page.title or None, "site": page.site, "language": page.language}
        if self.settings.with_text:
            row["text"] = page.main_text
        if self.judge:
            row |= self.judge.judge(page)
        if "topics" in self.settings.stages:
            from webdate_spark.topics import page_text

            is_known = self._topic_languages is None or page.language in self._topic_languages
            row["topic_text"] = page_text(page, self._with_paper_text) if is_known else None
        return row


class Scanner(_Models):
    """For the job, whose later stages see whole sites."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._languages = frozenset(map(str.lower, settings.languages))
        for code in self._languages:
            # Either mistake would leave out every page, and mark its file as finished.
            if len(code) != 2 or code == "jp":
                raise UsageError(f"languages takes two-letter ISO 639-1 codes, such as ja for Japanese, not {code!r}")

    def row(self, record: Record) -> Row:
        """Its `kind` is page, feed, error, or language for a page that `languages` leaves out. Never raises."""
        try:
            return self._feed(record) if record.kind == "feed" else self._page(record)
        except Exception as error:
            return failure_from(error)

    def _page(self, record: Record) -> Row:
        page = self.parse(record)
        if self._languages and page.language not in self._languages:
            return {"kind": "language"}
        row = {"kind": "page", "url_key": normalize_url(record.url), **self.describe(page)}
        if self.finder:
            scan = self.finder.scan(page)
            row |= scan._asdict() | {"article_count": len(scan.articles)}
        if self.judge:
            row["signature"] = self.judge.signature(page)
        return row

    def _feed(self, record: Record) -> Row:
        from webdate_spark.dates.feeds import read_feed

        entries = read_feed(record.body, record.url, record.fetched_at, record.content_type) if self.finder else ()
        return {"kind": "feed", "site": site_of(record.url), "feed_entries": list(entries)}


class Analyzer(_Models):
    """For callers that have one page at a time."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.subjects = None
        if "topics" in settings.stages:
            from webdate_spark.topics import Subjects

            self.subjects = Subjects(settings)

    def dates(self, page: Page) -> Row:
        if not self.finder:
            return {}
        scan = self.finder.scan(page)
        return self.finder.decide(scan)._asdict() | {"article_count": len(scan.articles), "articles": scan.articles}

    def columns(self, record: Record) -> Row:
        """All but the subjects, which `add_subjects` finds for many rows at once."""
        page = self.parse(record)
        return self.describe(page) | self.dates(page)

    def row(self, record: Record) -> Row:
        """As `columns`, but never raises."""
        try:
            return {"kind": "page", **self.columns(record)}
        except Exception as error:
            return failure_from(error)

    def add_subjects(self, rows: Sequence[Row]) -> None:
        if self.subjects and rows:
            texts, languages = [row.pop("topic_text") for row in rows], [row["language"] for row in rows]
            for row, columns in zip(rows, self.subjects.columns(texts, languages), strict=True):
                row |= columns
