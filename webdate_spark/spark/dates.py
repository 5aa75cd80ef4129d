"""The job's date stage: join feeds and site lessons to the pages, weigh, and vote."""

from datetime import date
from functools import partial

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from webdate_spark.dates.loading import load_date_model
from webdate_spark.dates.site_batches import WEIGHED, redated, weigh_batches
from webdate_spark.dates.staged import FEED_ENTRY
from webdate_spark.dates.vote import Dated
from webdate_spark.settings import Settings
from webdate_spark.spark.columns import spark_schema
from webdate_spark.spark.dates_lessons import TEACHING_SITE, lessons_of, slot_counts
from webdate_spark.spark.dates_vote import vote_pages
from webdate_spark.spark.stage import StageResult, State

FEED_STATE = "feed_entries"
SLOT_STATE = "slots"

_WEIGHED_COLUMNS = ("page_id", "url_key", "status", "language", "fetched_at", "candidates")
_ENTRY = f"struct({', '.join(FEED_ENTRY.names)})"


def date_pages(
    pages: DataFrame, feed_entries: DataFrame, state: State, settings: Settings, run_date: date
) -> StageResult:
    paper = load_date_model(settings.dates).method != "default"
    if not settings.sites.evidence:
        return StageResult(_weigh_and_vote(pages.select("page_id", "candidates"), paper), {})
    entries = feed_entries.select(*FEED_ENTRY.names, F.lit(run_date).alias("last_seen"))
    earliest = _earliest(entries.unionByName(state[FEED_STATE]) if FEED_STATE in state else entries)
    pages = _with_feed(pages.selectExpr(*_WEIGHED_COLUMNS, f"{TEACHING_SITE} AS site"), earliest)
    # A few rows a site, which both the pages and the state need.
    counts = slot_counts(pages, state.get(SLOT_STATE), run_date).persist()
    taught = pages.join(lessons_of(counts).hint("shuffle_hash"), "site", "left").drop("url_key", "status")
    kept = {FEED_STATE: _newest(earliest, settings.sites.entries_per_site), SLOT_STATE: counts}
    return StageResult(_weigh_and_vote(taught, paper), kept)


def with_later_feeds(pages: DataFrame, feed_entries: DataFrame, settings: Settings) -> DataFrame:
    """Finished rows, with `url_key`, dated again where the feed entries of any night list them."""
    if not settings.sites.evidence:
        return pages
    listed = _with_feed(pages, _earliest(feed_entries.withColumn("last_seen", F.lit(None).cast("date"))))
    # Null where the stage was off, and above 0 on a page of many articles.
    applies = F.expr("feed IS NOT NULL AND article_count <=> 0")
    page = F.when(applies, F.struct(*Dated._fields, "language", "fetched_at", "feed"))
    redate = F.arrow_udf(redated, pages.select(*Dated._fields).schema)  # type: ignore[call-overload]
    again = listed.withColumn("redated", redate(page))
    columns = {name: F.when(applies, F.col(f"redated.{name}")).otherwise(F.col(name)) for name in Dated._fields}
    return again.withColumns(columns).drop("feed", "redated")


def _earliest(entries: DataFrame) -> DataFrame:
    """Where feeds disagree on a page, the earliest wins; on one day, the one that knows the time."""
    order = "struct(day, instant IS NULL, instant, in_utc, evidence, site)"
    return entries.groupBy("url_key").agg(
        F.expr(f"min_by({_ENTRY}, {order}) AS feed"), F.max("last_seen").alias("last_seen")
    )


def _with_feed(pages: DataFrame, earliest: DataFrame) -> DataFrame:
    # Pages without an address would all meet in one task.
    is_listed = F.coalesce("url_key", "page_id") == F.col("listed")
    return pages.join(earliest.selectExpr("url_key AS listed", "feed"), is_listed, "left").drop("listed")


def _newest(earliest: DataFrame, per_site: int) -> DataFrame:
    place = "row_number() OVER (PARTITION BY site ORDER BY day DESC, url_key)"
    ranked = earliest.select("feed.*", "last_seen").selectExpr("*", f"{place} AS place")
    return ranked.where(f"place <= {per_site}").drop("place")


def _weigh_and_vote(pages: DataFrame, paper: bool) -> DataFrame:
    weighed = pages.mapInArrow(partial(weigh_batches, paper=paper), spark_schema(WEIGHED))
    # One shuffle, of a row a page, serves both steps of the vote and the join to the pages.
    return vote_pages(weighed.repartition("page_id").select("page_id", F.inline("ballots")), paper)
