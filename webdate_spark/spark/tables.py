"""Staged rows to the three tables, by way of the stages that see whole sites."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from webdate_spark.settings import Settings
from webdate_spark.spark.columns import conforming, quoted
from webdate_spark.spark.stage import StageResult, State
from webdate_spark.store.schemas import ARTICLES, ERRORS, PAGES, kept_name


class Tables(NamedTuple):
    pages: DataFrame
    articles: DataFrame
    errors: DataFrame


def site_stages(
    staged: DataFrame, state: State, settings: Settings, run_date: date, has_feeds: bool = True
) -> list[StageResult]:
    results = []
    if "dates" in settings.stages:
        from webdate_spark.spark.dates import date_pages

        # Told that there are none, Spark drops the join, and with it two shuffles of every page's candidates.
        entries = feed_entries(staged if has_feeds else staged.limit(0))
        results.append(date_pages(_pages(staged), entries, state, settings, run_date))
    if "quality" in settings.stages:
        from webdate_spark.spark.groups import group_pages

        results.append(group_pages(_pages(staged), state, settings, run_date))
    return results


def state_of(results: list[StageResult]) -> Mapping[str, DataFrame]:
    return {name: table for result in results for name, table in result.state.items()}


def feed_entries(staged: DataFrame) -> DataFrame:
    feeds = staged.where(F.col("kind") == "feed")
    entries = feeds.select(
        "site", F.col("url").alias("feed_url"), "fetched_at", F.explode("feed_entries").alias("entry")
    )
    own = entries.select("entry.*").columns
    return entries.select("entry.*", *(name for name in ("site", "feed_url", "fetched_at") if name not in own))


def assemble(staged: DataFrame, results: list[StageResult], settings: Settings, parts: int | None = None) -> Tables:
    """`pages` comes in at most `parts` partitions."""
    pages = _pages(staged)
    if "topics" in settings.stages:
        from webdate_spark.spark.topics import add_topics

        # Columns that no table needs stay out of the Python stage; Spark prunes the rest after it.
        pages = add_topics(pages.drop("candidates", "articles", "signature"), settings)
    if parts:
        pages = pages.repartition(parts, "page_id")
    for result in results:
        pages = pages.join(result.columns, "page_id", "left")
    kept = [F.col(f"kept.{quoted(name)}").alias(kept_name(name)) for name in settings.keep]
    pages = pages.select(*conforming(pages, PAGES), *kept)
    if "dates" in settings.stages:
        articles = staged.where(F.col("article_count") > 0).select("page_id", "url", F.inline("articles"))
    else:
        articles = staged.limit(0)
    errors = staged.where(F.col("kind") == "error")
    return Tables(
        pages.coalesce(parts) if parts else pages,
        articles.select(conforming(articles, ARTICLES)),
        errors.select(conforming(errors, ERRORS)),
    )


def _pages(staged: DataFrame) -> DataFrame:
    return staged.where(F.col("kind") == "page").drop("kind", "unit", "reason", "detail", "feed_entries")
