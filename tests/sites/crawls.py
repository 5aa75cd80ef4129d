"""Rows of small sites, and the job's answers for them."""

from datetime import UTC, date, datetime, timedelta

import pyarrow as pa
import pyarrow.parquet as pq
from job.crawls import PROSE

from webdate_spark import estimate
from webdate_spark.spark import run_job

FETCHED = datetime(2024, 5, 7, 3, tzinfo=UTC)
ENGLISH = "The old warehouse by the harbour has opened as a library, and anyone may read there free of charge. " * 4


def day(number):
    return date(2021, 1, 15) + timedelta(31 * number)


def japanese(when):
    return f"{when.year}年{when.month}月{when.day}日"


def page(url, top="", bottom="", head="", language="ja"):
    title, prose = ("図書館だより", PROSE) if language == "ja" else ("News from the library", ENGLISH)
    body = f"<h1>{title}</h1>{top}<p>{prose}</p><p>{prose}</p>{bottom}"
    return {"url": url, "html": f"<html lang='{language}'><title>{title}</title>{head}<body>{body}</body></html>"}


def feed(url, stamps):
    items = "".join(f"<item><link>{link}</link><pubDate>{stamp}</pubDate></item>" for link, stamp in stamps.items())
    return {"url": url, "html": f"<rss version='2.0'><channel>{items}</channel></rss>"}


def write(path, rows):
    pq.write_table(pa.Table.from_pylist([{"fetched_at": FETCHED} | row for row in rows]), path)
    return path


def alone(row, config=None):
    return estimate(row["html"], row["url"], row.get("fetched_at", FETCHED), config=config)


def run(spark, folder, rows, night=0, **settings):
    """The night's pages, by URL."""
    run_date = FETCHED.date() + timedelta(night)
    crawl = write(folder / f"{night}.parquet", rows)
    run_job([crawl], folder / "out", {"stages": ["dates"], **settings}, run_date, spark=spark)
    return {row["url"]: row for row in pq.read_table(folder / f"out/pages/run_date={run_date}").to_pylist()}
