"""The rules that rest on the model's margins, with those margins fixed."""

from datetime import timedelta

import pyarrow as pa
import pytest
from sites.crawls import FETCHED, day

from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.staged import CANDIDATES, FEED_ENTRY
from webdate_spark.settings import DEFAULTS
from webdate_spark.spark.dates import date_pages

TODAY = FETCHED.date()


def found(when, slot, margin, source="text", modified_margin=-8.0):
    return Candidate(str(when), source, f"{when} in {slot}", slot, margin, modified_margin)


def banner(number):
    """The crawl takes days, and the banner moves with it."""
    return found(TODAY + timedelta(number), "banner", 4.0)


# The last page of each site is the one to look at.
SITES = {
    "reliable": [[found(day(n), "own", 3.0)] for n in range(5)]
    + [[found(day(5), "own", 1.0), found(day(9), "p", 2.0)]],
    "doubted": [[found(day(n), "own", -1.0)] for n in range(6)],
    "pair": [[found(day(n), "own", 2.0), found(day(n + 2), "own", 3.0)] for n in range(6)],
    "events": [[found(day(n), "p|event", -1.0)] for n in range(6)],
    "updates": [[found(day(n), "foot", -1.0, modified_margin=3.0)] for n in range(6)],
    "sidebar": [[found(day(n % 2), "side", -1.0), found(day(1 - n % 2), "side", -2.0)] for n in range(6)],
    "banner": [[banner(n), found(day(n), "own", 1.0)] for n in range(6)],
    "twice": [
        [found(day(9), s, 5.0, "metadata") for s in ("meta", "ld")] + [found(day(n), "own", 1.0)] for n in range(6)
    ],
    "one_day": [
        [found(day(9), "own", 4.0), found(day(9), "url", 3.0, "url"), found(day(n), "p", 1.0)] for n in range(6)
    ],
    "recent": [[found(day(m), "side", -1.0 if m == n else -4.0) for m in range(3)] for n in range(3)]
    + [[found(day(2), "side", -4.0)]],
    "fed": [[found(day(n), "own", 1.0), found(day(n), "foot", -4.0, modified_margin=4.0)] for n in range(3)]
    + [[found(day(5), "p", 0.5), found(day(9), "foot", -4.0, modified_margin=4.0)]],
}


@pytest.fixture(scope="module")
def last_pages(spark):
    rows = [
        (f"{site}/{n}", f"{site}/{n}", site, 200, "ja", FETCHED + timedelta(n), candidates)
        for site, pages in SITES.items()
        for n, candidates in enumerate(pages)
    ]
    text, time = pa.string(), pa.timestamp("us", "UTC")
    columns = {"page_id": text, "url_key": text, "site": text, "status": pa.int32(), "language": text}
    pages = pa.array(rows, pa.struct(columns | {"fetched_at": time, "candidates": CANDIDATES}))
    entries = pa.array(
        [(s, f"{s}/{n}", day(n), None, False, "") for s in ("fed", "recent") for n in range(3)], FEED_ENTRY
    )
    frames = [spark.createDataFrame(pa.Table.from_struct_array(each)) for each in (pages, entries)]
    dated = {row.page_id: row for row in date_pages(*frames, {}, DEFAULTS, TODAY).columns.collect()}
    return {site: dated.get(f"{site}/{len(pages) - 1}") for site, pages in SITES.items()}


@pytest.mark.parametrize(
    ("site", "published", "source"),
    [
        ("reliable", day(5), "learned_template"),
        ("doubted", day(5), "learned_template"),
        ("pair", day(5), "learned_template"),
        ("recent", None, None),
        ("events", None, None),
        ("updates", None, None),
        ("sidebar", None, None),
        ("banner", day(5), "text"),
        ("twice", day(5), "text"),
        ("one_day", day(9), "text"),
        ("fed", day(5), "text"),
    ],
)
def test_what_a_site_teaches(last_pages, site, published, source):
    row = last_pages[site]
    assert (row and row.published, row and row.source) == (published, source)
