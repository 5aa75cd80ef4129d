"""Spark's SQL settings for a night of a given size."""

from pyspark.sql import SparkSession

_PARTITION_BYTES = 64 << 20
_LEAST_PARTITION_BYTES = 1 << 20
# Up to this, one task could take all rows, so planning each stage anew for skew costs more than it can save.
_FIXED_PLAN_BYTES = 512 << 20
# Up to this, compiling the plan costs more than it saves.
_INTERPRETED_BYTES = 12 << 20

_ALWAYS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
}
_ANY_SIZE = {
    "spark.sql.execution.arrow.maxRecordsPerBatch": "500",
    # It takes seconds on the stages' wide expressions, and finds nothing in them.
    "spark.sql.constraintPropagation.enabled": "false",
}
# Spark prints the whole plan for its web pages at every step, whether it serves them or not.
_UNWATCHED = {"spark.sql.ui.explainMode": "simple", "spark.sql.maxPlanStringLength": "200"}
_FIXED_PLAN = {"spark.sql.adaptive.enabled": "false", "spark.sql.autoBroadcastJoinThreshold": "-1"}
_INTERPRETED = {"spark.sql.codegen.wholeStage": "false", "spark.sql.codegen.factoryMode": "NO_CODEGEN"}


def sql_settings(spark: SparkSession, nbytes: int) -> dict[str, str]:
    """`nbytes` is the size of the scan's rows in memory. What the user has set wins, unless results depend on it."""
    context = spark.sparkContext
    busy = min(context.defaultParallelism, 1 + nbytes // _LEAST_PARTITION_BYTES)
    defaults = _ANY_SIZE | {"spark.sql.shuffle.partitions": str(max(busy, nbytes // _PARTITION_BYTES))}
    if not context.uiWebUrl:
        defaults |= _UNWATCHED
    if nbytes <= _FIXED_PLAN_BYTES:
        defaults |= _FIXED_PLAN
    if nbytes <= _INTERPRETED_BYTES:
        defaults |= _INTERPRETED
    return {name: spark.conf.get(name, None) or value for name, value in defaults.items()} | _ALWAYS
