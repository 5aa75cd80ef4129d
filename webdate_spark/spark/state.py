"""What earlier nights knew of tonight's sites.

A night stores the state of its own sites only, and for each site the newest night that has any counts.
"""

from collections.abc import Sequence
from datetime import date, timedelta

from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import StructType

from webdate_spark.spark.columns import read_files
from webdate_spark.spark.stage import State
from webdate_spark.store.folder import Folder
from webdate_spark.store.output import Run, batch_folder

# Orders the nights: by date, then by the batch's number.
_NIGHT = "night"


def to_store(table: DataFrame, run_date: date, batch: str) -> DataFrame:
    """Sorted by site, so that a later night with few sites reads few row groups."""
    return table.withColumn(_NIGHT, F.lit(f"{run_date}/{batch}")).hint("rebalance", "site").sortWithinPartitions("site")


def read_state(
    folder: Folder, runs: Sequence[Run], staged: DataFrame, sites: Sequence[str] | None, run_date: date, days: int
) -> State:
    """`sites` names the sites of `staged` and of its feed entries, where they are few.

    A shared host's own rows come with those of any site on it.
    """
    state = {}
    for name in sorted({name for run in runs for name in run["state"]}):
        stored = [
            (run["state"][name], place)
            for run in runs
            if name in run["state"] and folder.exists(place := batch_folder(run["batch"], f"state/{name}"))
        ]
        if not stored:
            continue
        schemas, places = zip(*stored, strict=True)
        table = read_files(staged.sparkSession, folder, places, StructType.fromJson(schemas[-1]))
        if sites is None:
            table = table.join(_sites_of(staged), "site", "left_semi")
        else:
            table = table.where(F.col("site").isin(sorted({*sites, *(site.partition("/")[0] for site in sites)})))
        if len(places) > 1:
            newest = table.groupBy("site").agg(F.max(_NIGHT).alias(_NIGHT))
            table = table.join(newest, ["site", _NIGHT], "left_semi")
        state[name] = table.where(F.col("last_seen") >= run_date - timedelta(days)).drop(_NIGHT)
    return state


def _sites_of(staged: DataFrame) -> DataFrame:
    # A feed may list the pages of other sites than its own.
    listed = "coalesce(feed_entries.site, array())" if "feed_entries" in staged.columns else "array()"
    sites = staged.selectExpr(f"explode(array_union(array(site), {listed})) AS site")
    return sites.selectExpr("explode(array(site, substring_index(site, '/', 1))) AS site").distinct()
