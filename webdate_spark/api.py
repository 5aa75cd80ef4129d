"""Dates, quality and subjects for one page at a time, with no JVM."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any, NamedTuple

from webdate_spark.crawl import Record, fetch_time, record_from_row
from webdate_spark.dates import Article
from webdate_spark.errors import UsageError
from webdate_spark.scan import Analyzer, as_page
from webdate_spark.settings import Config, Settings, load_settings

Moment = datetime | date | str | float | None
Headers = Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None
Labels = list[dict[str, Any]]

_ADDRESS = re.compile(r"https?://[^\s<]{1,2000}|[^<\n]{1,260}\.html?")
_KEPT_ANALYZERS = 8
_analyzers: dict[tuple[str, int, bool], Analyzer] = {}


class Estimate(NamedTuple):
    """The date columns of `pages`, and the page's rows of `articles`."""

    published: date | None
    published_period: str | None
    published_at: datetime | None
    modified: date | None
    best_date: date | None
    source: str | None
    confidence: float | None
    evidence: str | None
    article_count: int
    articles: Sequence[Article]


class Analysis(NamedTuple):
    """The columns of `pages` that need no other page. A stage that is off leaves its own None."""

    title: str | None = None
    site: str | None = None
    language: str | None = None
    text: str | None = None
    published: date | None = None
    published_period: str | None = None
    published_at: datetime | None = None
    modified: date | None = None
    best_date: date | None = None
    source: str | None = None
    confidence: float | None = None
    evidence: str | None = None
    article_count: int | None = None
    articles: Sequence[Article] | None = None
    junk: str | None = None
    usefulness: float | None = None
    profile: dict[str, int] | None = None
    creator: str | None = None
    purpose: str | None = None
    content: list[str] | None = None
    ndc: str | None = None
    ndc_score: float | None = None
    ndc_top: Labels | None = None
    category: str | None = None
    category_score: float | None = None
    category_top: Labels | None = None
    schemes: dict[str, Labels] | None = None


def estimate(
    html: bytes | str,
    url: str | None = None,
    fetched_at: Moment = None,
    *,
    status: int | None = None,
    headers: Headers = None,
    config: Config = None,
) -> Estimate:
    """When the page was first published and last updated.

    `fetched_at` is UTC unless it says otherwise. `headers` are the response's; they give the charset.
    `config` is a settings file's path, or a mapping of the same shape. Raises PageError for a body that is no
    page or is past a limit, and UsageError for a wrong argument.
    """
    analyzer = _analyzer(config, dates_only=True)
    return estimate_record(_record(html, url, fetched_at, status, headers, analyzer.settings), analyzer)


def analyze(
    html: bytes | str,
    url: str | None = None,
    fetched_at: Moment = None,
    *,
    status: int | None = None,
    headers: Headers = None,
    config: Config = None,
) -> Analysis:
    """What `estimate` gives, and the page's quality and subjects, from one parse. The arguments are the same."""
    analyzer = _analyzer(config, dates_only=False)
    return analyze_record(_record(html, url, fetched_at, status, headers, analyzer.settings), analyzer)


def classify(
    texts: Iterable[str], scheme: str = "ndc", k: int = 10, *, config: Config = None
) -> list[list[tuple[str, float]]]:
    """For each text, its best `k` labels with their scores. `scheme` is ndc, category, or one named in `config`."""
    from webdate_spark import topics

    if isinstance(texts, str | bytes):
        raise UsageError("classify takes a list of texts, not one text")
    return topics.classify(list(texts), scheme, k, load_settings(config))


def estimate_record(record: Record, analyzer: Analyzer) -> Estimate:
    return Estimate(**analyzer.dates(analyzer.parse(record)))


def analyze_record(record: Record, analyzer: Analyzer) -> Analysis:
    row = analyzer.columns(record)
    analyzer.add_subjects([row])
    return Analysis(**row)


def _analyzer(config: Config, dates_only: bool) -> Analyzer:
    """Loaded once for each config, and again when its file changes."""
    is_file = isinstance(config, str | os.PathLike) and os.path.exists(config)
    key = (repr(config), os.stat(config).st_mtime_ns if is_file else 0, dates_only)  # type: ignore[arg-type]
    analyzer = _analyzers.get(key)
    if analyzer is None:
        settings = load_settings(config)
        if len(_analyzers) >= _KEPT_ANALYZERS:
            _analyzers.clear()
        analyzer = _analyzers[key] = Analyzer(replace(settings, stages=("dates",)) if dates_only else settings)
    return analyzer


def _record(
    html: bytes | str, url: str | None, fetched_at: Moment, status: int | None, headers: Headers, settings: Settings
) -> Record:
    if not isinstance(html, bytes | bytearray | str):
        raise UsageError(f"html must be bytes or str, not {type(html).__name__}")
    if isinstance(html, str) and _ADDRESS.fullmatch(html):
        raise UsageError(f"html must be the page itself, not its address or file name: {html}")
    try:
        moment = fetch_time(fetched_at)
    except ValueError as error:
        raise UsageError(str(error)) from None
    content_type = None
    for name, value in headers.items() if hasattr(headers, "items") else headers or ():  # type: ignore[union-attr]
        if name.lower() in ("content-type", b"content-type"):
            # Scrapy keeps a list of values under each name.
            content_type = value[-1] if isinstance(value, list) else value
    return as_page(record_from_row(html, url, moment, content_type, status, limits=settings.limits))
