"""Weighing for Arrow batches of pages, after the job has joined them to what their sites know."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, timezone
from itertools import accumulate, chain, pairwise
from math import log
from typing import Any

import pyarrow as pa

from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.feeds import FeedEntry
from webdate_spark.dates.site_facts import Lesson, SiteFacts
from webdate_spark.dates.site_feed import feed_ballot
from webdate_spark.dates.staged import BALLOT
from webdate_spark.dates.vote import Dated, deciding, vote
from webdate_spark.dates.weigh import weigh

WEIGHED = pa.schema({"page_id": pa.string(), "ballots": pa.list_(BALLOT)})

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def weigh_batches(batches: Iterator[pa.RecordBatch], paper: bool) -> Iterator[pa.RecordBatch]:
    """From `page_id`, `candidates` and, with site evidence, `site`, `language`, `fetched_at`, `feed`, `lessons`."""
    for batch in batches:
        candidates = _candidates(batch["candidates"])
        facts = _facts(batch, candidates) if "feed" in batch.schema.names else [SiteFacts()] * len(batch)
        ballots = [
            deciding(weigh(found, known, paper)) if found or known.feed else []
            for found, known in zip(candidates, facts, strict=True)
        ]
        offsets = pa.array(accumulate(map(len, ballots), initial=0), pa.int32())
        flat = pa.array(chain.from_iterable(ballots), BALLOT)
        weighed = pa.record_batch([batch["page_id"], pa.ListArray.from_arrays(offsets, flat)], WEIGHED)
        yield weighed.filter(pa.array(map(bool, ballots), pa.bool_()))


def redated(pages: pa.Array) -> pa.Array:
    """Finished rows' date columns, weighed against a `feed` that their own night did not have."""
    kind = pa.struct([pages.type.field(name) for name in Dated._fields])
    return pa.array([page and _redated(page) for page in pages.to_pylist()], kind)


def _redated(page: dict[str, Any]) -> Dated:
    dated = Dated(*(page[name] for name in Dated._fields))
    own = []
    if dated.published:
        sure = min(max(dated.confidence or 0.5, 1e-6), 1 - 1e-6)
        source = "metadata" if dated.source in ("metadata", "url") else "text"
        own = [Candidate(str(dated.published), source, "", "", log(sure / (1 - sure)), -99.0, dated.published_at)]
    feed = feed_ballot(FeedEntry(**page["feed"]), own, page["language"], page["fetched_at"])
    if not feed or (dated.source == "feed" and (feed.period or "") >= str(dated.published)):
        return dated
    fresh = vote(weigh(own, SiteFacts(feed)))
    is_later = dated.modified and fresh.published and dated.modified >= fresh.published
    return fresh._replace(modified=dated.modified if is_later else None)


def _facts(batch: pa.RecordBatch, candidates: list[list[Candidate]]) -> list[SiteFacts]:
    sites = batch["site"].to_pylist()
    # A site's lessons come with each of its pages, and are read once.
    rows = {site: row for row, site in enumerate(sites)}
    column = batch["lessons"].take(pa.array(rows.values(), pa.int32()))
    slots, *fields = map(_values, column.flatten().flatten())
    taught = _as_lists(list(zip(slots, map(Lesson, *fields), strict=True)), column)
    by_site = {site: SiteFacts(None, dict(lessons)) for site, lessons in zip(rows, taught, strict=True)}
    facts = [by_site[site] for site in sites]
    listed = [row for row, is_listed in enumerate(batch["feed"].is_valid().to_pylist()) if is_listed]
    pages = batch.select(["feed", "language", "fetched_at"]).take(pa.array(listed, pa.int32()))
    entries = map(FeedEntry, *map(_values, pages["feed"].flatten()))
    for row, entry, *page in zip(
        listed, entries, _values(pages["language"]), _values(pages["fetched_at"]), strict=True
    ):
        facts[row] = SiteFacts(feed_ballot(entry, candidates[row], *page), facts[row].lessons)
    return facts


def _candidates(column: pa.ListArray) -> list[list[Candidate]]:
    """Field by field, which is several times faster than `to_pylist` on structs."""
    fields = dict(zip(Candidate._fields, map(_values, column.flatten().flatten()), strict=True))
    fields["instant"] = [
        instant.astimezone(timezone(timedelta(0, offset))) if offset else instant
        for instant, offset in zip(fields["instant"], fields["utc_offset"], strict=True)
    ]
    return _as_lists(list(map(Candidate._make, zip(*fields.values(), strict=True))), column)


def _as_lists(items: list[Any], column: pa.ListArray) -> list[list[Any]]:
    ends = accumulate((length or 0 for length in _values(column.value_lengths())), initial=0)
    return [items[start:end] for start, end in pairwise(ends)]


def _values(column: pa.Array) -> list[Any]:
    if pa.types.is_timestamp(column.type):
        return [None if us is None else _EPOCH + timedelta(0, 0, us) for us in column.cast(pa.int64()).to_pylist()]
    values: list[Any] = column.to_pylist()
    return values
