"""Write a night's batch from its checkpoints: the three tables, its feed entries and its state."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Any, NamedTuple

import pyarrow as pa
from pyspark.sql import DataFrame, Observation, SparkSession
from pyspark.sql import functions as F

from webdate_spark.settings import Settings
from webdate_spark.spark.columns import read_files, spark_schema
from webdate_spark.spark.session import configured
from webdate_spark.spark.state import read_state, to_store
from webdate_spark.spark.tables import assemble, feed_entries, site_stages, state_of
from webdate_spark.spark.tuning import sql_settings
from webdate_spark.store.chunks import Chunk
from webdate_spark.store.output import Output, Run, batch_folder
from webdate_spark.store.schemas import SOURCES, TABLES, kept_name

# Fewer rows than this are not worth a file of their own, even to keep a core busy.
_LEAST_ROWS_A_FILE = 20_000
# A page's main text takes about this many times the room of its other columns.
_TEXT_WEIGHT = 8
_NAMED_SITES = 2_000
_WRITES_AT_ONCE = 3


class Night(NamedTuple):
    output: Output
    batch: str
    run_date: date
    settings: Settings
    #: Of the chunks' files.
    schema: pa.Schema
    #: The runs whose state it builds on.
    earlier: Sequence[Run]


class Written(NamedTuple):
    by_source: dict[str, int]
    #: The schema of each table of state.
    state: dict[str, Any]


def write_batch(spark: SparkSession, night: Night, chunks: Sequence[Chunk], counts: Counter[str]) -> Written:
    rows = {"pages": counts["pages"], "articles": counts["articles"], "errors": counts["failed"]}
    for name, schema in TABLES.items():
        if not rows[name]:
            night.output.write_table(night.batch, name, _with_kept(schema, night).empty_table())
    if not any(rows.values()) and not counts["feed_entries"]:
        return Written({}, {})
    with configured(spark, sql_settings(spark, sum(chunk.nbytes for chunk in chunks))):
        folder, settings = night.output.folder, night.settings
        staged = read_files(spark, folder, [chunk.file for chunk in chunks], spark_schema(night.schema))
        state = read_state(folder, night.earlier, staged, _sites(chunks), night.run_date, settings.run.state_days)
        results = site_stages(staged, state, settings, night.run_date, has_feeds=counts["feed_entries"] > 0)
        tables = assemble(staged, results, settings, _parts(spark, rows["pages"], settings, settings.with_text))
        sources = Observation()
        dated = (F.expr(f"count_if(published IS NOT NULL AND source = '{name}')").alias(name) for name in SOURCES)
        frames = {
            "pages": tables.pages.observe(sources, *dated),
            "articles": tables.articles.repartition(_parts(spark, rows["articles"], settings, with_text=True)),
            "errors": tables.errors.repartition(_parts(spark, rows["errors"], settings)),
        }
        frames = {table: frame for table, frame in frames.items() if rows[table]}
        if counts["feed_entries"]:
            frames["feeds"] = feed_entries(staged).coalesce(_parts(spark, counts["feed_entries"], settings))
        learned = {name: to_store(table, night.run_date, night.batch) for name, table in state_of(results).items()}
        try:
            _write_all(night, frames | {f"state/{name}": table for name, table in learned.items()})
        finally:
            # A stage may cache a table that its columns need too.
            for table in state_of(results).values():
                table.unpersist()
    by_source = {source: count for source, count in sources.get.items() if count} if rows["pages"] else {}
    return Written(by_source, {name: table.schema.jsonValue() for name, table in learned.items()})


def _write_all(night: Night, frames: Mapping[str, DataFrame]) -> None:
    # Side by side, the small tables fill the gaps between the stages of the large one.
    with ThreadPoolExecutor(_WRITES_AT_ONCE) as threads:
        list(threads.map(lambda part: write_part(night, part, frames[part]), frames))


def write_part(night: Night, part: str, frame: DataFrame) -> None:
    uri = night.output.folder.spark_uri(batch_folder(night.batch, part))
    frame.write.option("maxRecordsPerFile", 2 * night.settings.run.rows_per_file).parquet(uri, compression="zstd")


def _parts(spark: SparkSession, rows: int, settings: Settings, with_text: bool = False) -> int:
    needed = math.ceil(rows * (_TEXT_WEIGHT if with_text else 1) / settings.run.rows_per_file)
    return max(1, min(needed, rows), min(spark.sparkContext.defaultParallelism, rows // _LEAST_ROWS_A_FILE))


def _sites(chunks: Sequence[Chunk]) -> list[str] | None:
    sites: set[str] = set()
    for chunk in chunks:
        sites.update(chunk.sites or ())
        if chunk.sites is None or len(sites) > _NAMED_SITES:
            return None
    return sorted(sites)


def _with_kept(schema: pa.Schema, night: Night) -> pa.Schema:
    if schema is not TABLES["pages"] or not night.settings.keep:
        return schema
    return pa.schema([*schema, *(field.with_name(kept_name(field.name)) for field in night.schema.field("kept").type)])
