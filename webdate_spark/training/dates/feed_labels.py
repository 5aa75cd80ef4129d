"""Pages labelled by their own crawl's feeds."""

import heapq
from collections.abc import Iterator, Sequence

import xxhash

from webdate_spark.crawl import Record, Unit, Unreadable, list_inputs, read
from webdate_spark.dates import DateFinder
from webdate_spark.dates.feeds import FeedEntry, read_feed
from webdate_spark.dates.site_feed import feed_ballot
from webdate_spark.errors import PageError, UsageError
from webdate_spark.page import Page
from webdate_spark.settings import Settings
from webdate_spark.training.dates.examples import LabelledPage
from webdate_spark.urls import normalize_url

# A site's pages are much alike, and one large site must not be all that the model learns.
_PAGES_A_SITE = 200


def feed_labelled_pages(paths: Sequence[str], settings: Settings) -> Iterator[LabelledPage]:
    """Reads the crawl twice, for its feeds and then for their pages, so that no page is held meanwhile."""
    units = list_inputs(paths, settings).units
    entries, crawled = _earliest_entries(units, settings)
    wanted = _sample([entry for key, entry in entries.items() if xxhash.xxh3_64_intdigest(_bytes(key)) in crawled])
    if not wanted:
        raise UsageError(f"the crawl has none of the {len(entries):,} pages that its feeds give a publication date")
    finder = DateFinder(settings)
    for record in _records(units, settings):
        if _is_page(record) and (entry := wanted.pop(normalize_url(record.url) or "", None)):
            yield from _labelled(record, entry, finder)


def _earliest_entries(units: Sequence[Unit], settings: Settings) -> tuple[dict[str, FeedEntry], set[int]]:
    """By URL key; and the hashes of the crawled pages' keys."""
    entries: dict[str, FeedEntry] = {}
    crawled = set()
    for record in _records(units, settings):
        if record.kind == "feed":
            for entry in read_feed(record.body, record.url, record.fetched_at, record.content_type):
                entries[entry.url_key] = min(entries.get(entry.url_key, entry), entry, key=lambda each: each.day)
        elif _is_page(record):
            crawled.add(xxhash.xxh3_64_intdigest(_bytes(normalize_url(record.url) or "")))
    return entries, crawled


def _sample(entries: list[FeedEntry]) -> dict[str, FeedEntry]:
    by_site: dict[str, list[FeedEntry]] = {}
    for entry in entries:
        by_site.setdefault(entry.site, []).append(entry)
    return {
        entry.url_key: entry
        for of_site in by_site.values()
        for entry in heapq.nlargest(_PAGES_A_SITE, of_site, key=lambda each: (each.day, each.url_key))
    }


def _labelled(record: Record, entry: FeedEntry, finder: DateFinder) -> Iterator[LabelledPage]:
    """With the day that the job would give it: the feed's, in the page's zone or as the page shows it."""
    try:
        page = Page(record.body, record.url, record.fetched_at, record.status, record.content_type)
        scan = finder.scan(page)
    except PageError:
        return
    ballot = feed_ballot(entry, scan.candidates, page.language, page.fetched_at)
    if ballot and not scan.articles:
        yield LabelledPage(
            record.url,
            entry.site,
            record.body,
            ballot.period,
            fetched_at=page.fetched_at,
            content_type=record.content_type,
        )


def _records(units: Sequence[Unit], settings: Settings) -> Iterator[Record]:
    try:
        for unit in units:
            yield from (item for item in read(unit, settings) if isinstance(item, Record))
    except Unreadable as error:
        raise UsageError(str(error)) from None


def _is_page(record: Record) -> bool:
    return record.kind == "html" and (record.status or 200) < 300


def _bytes(key: str) -> bytes:
    return key.encode(errors="replace")
