"""One row for each URL, over all nights."""

import os

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from webdate_spark.errors import UsageError
from webdate_spark.settings import Config, load_settings
from webdate_spark.spark.columns import quoted, read_files
from webdate_spark.spark.dates import with_later_feeds
from webdate_spark.spark.session import use_this_python
from webdate_spark.store.output import Output, batch_folder
from webdate_spark.urls import normalize_url


def best_pages(spark: SparkSession, output: str | os.PathLike[str], config: Config = None) -> DataFrame:
    """The newest good capture of each URL, dated also by the feeds of other nights.

    The columns are those of `pages`, with `run_date`, and `first_seen`: the earliest capture's time.
    """
    use_this_python(spark)
    store = Output(os.fspath(output))
    if not store.runs:
        raise UsageError(f"{store.folder.uri} holds no finished run")
    pages = read_files(spark, store.folder, ["pages"], None)
    columns = list(map(quoted, pages.columns))
    seen = F.coalesce("fetched_at", F.timestamp_seconds(F.unix_date("run_date").cast("long") * 86_400))
    answered = F.coalesce(F.col("status").between(200, 299), F.lit(True))
    preference = F.struct(answered, F.isnull("junk"), seen, "run_date", "page_id")
    # A page without an address stands alone.
    url_key = F.coalesce(F.arrow_udf(_url_keys, "string")("url"), "page_id")  # type: ignore[call-overload]
    best = (
        pages.groupBy(url_key.alias("url_key"))
        .agg(F.max_by(F.struct(*columns), preference).alias("best"), F.min(seen).alias("first_seen"))
        .select("url_key", "best.*", "first_seen")
    )
    if feeds := [batch_folder(run["batch"], "feeds") for run in store.runs if run["counts"]["feed_entries"]]:
        best = with_later_feeds(best, read_files(spark, store.folder, feeds, None), load_settings(config))
    return best.select(*columns, "first_seen")


def _url_keys(urls: pa.Array) -> pa.Array:
    return pa.array(map(normalize_url, urls.to_pylist()), pa.string())
