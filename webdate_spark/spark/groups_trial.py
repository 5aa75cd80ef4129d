"""Grouping as training and evaluation need it: on a few labelled pages, with a model per site."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import reduce
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from webdate_spark.quality.model import QualityModel
from webdate_spark.quality.staged import SIGNATURE
from webdate_spark.settings import DEFAULTS
from webdate_spark.spark.groups import STATE_TABLE, groups_of, pages_to_group, scored_links, tops_to_keep
from webdate_spark.spark.groups_factors import crawled_links, with_margins
from webdate_spark.spark.session import configured
from webdate_spark.spark.tuning import sql_settings

Row = dict[str, Any]

STAGED = pa.schema(
    {
        "page_id": pa.string(),
        "url": pa.string(),
        "site": pa.string(),
        "fetched_at": pa.timestamp("us", "UTC"),
        "status": pa.int32(),
        "junk": pa.string(),
        "usefulness": pa.float64(),
        "signature": SIGNATURE,
    }
)

_FIRST_NIGHT = date(2000, 1, 1)


def staged_frame(spark: SparkSession, rows: Sequence[Row]) -> DataFrame:
    return spark.createDataFrame(pa.Table.from_pylist(rows, STAGED))


def factor_rows(spark: SparkSession, rows: Sequence[Row], model: QualityModel) -> list[Row]:
    """For the factors that the model names: each page's `top_` ones, at `position` 0, and its links' `member_` ones."""
    # A factor is the margin of a model that weighs nothing else.
    tops = {f"top_{name}": {name: 1.0} for name in model.top}
    members = {f"member_{name}": {name: 1.0} for name in model.member}
    url_of = {row["signature"]["key"]: row["url"] for row in rows}
    with configured(spark, sql_settings(spark, 0)):
        links = crawled_links(pages_to_group(staged_frame(spark, rows), {}, _FIRST_NIGHT))
        found = with_margins(links, tops, members, "target_key").toArrow().to_pylist()
    named = [
        row | {"source": url_of[row["source_key"]], "target": url_of[row["target_key"]]}
        for row in found
        if row["is_latest"] and (row["is_down"] or not row["position"])
    ]
    return sorted(named, key=lambda row: (row["source"], row["position"]))


def group_nights(
    spark: SparkSession, nights: Sequence[Sequence[Row]], sites: Sequence[tuple[QualityModel, Sequence[str]]]
) -> dict[str, Row]:
    """The group columns by `page_id`, each as its own night gave them. `sites` pairs each model with its sites."""
    results: dict[str, Row] = {}
    state: Mapping[str, DataFrame] = {}
    with configured(spark, sql_settings(spark, 0)):
        for number, rows in enumerate(nights):
            pages = pages_to_group(staged_frame(spark, rows), state, _FIRST_NIGHT + timedelta(number))
            links = crawled_links(pages).localCheckpoint()
            scored = [scored_links(links.where(F.col("site").isin(list(names))), model) for model, names in sites]
            scored.append(scored_links(links.where("site = page_id"), sites[0][0]))
            results |= {row["page_id"]: row for row in groups_of(reduce(DataFrame.union, scored)).toArrow().to_pylist()}
            if number + 1 < len(nights):
                kept = tops_to_keep(pages, sites[0][0], DEFAULTS.quality.tops_per_site)
                state = {STATE_TABLE: kept.localCheckpoint()}
    return results
