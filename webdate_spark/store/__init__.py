"""The output folder: its schemas, layout, commits and state. It needs pyarrow, and no Spark."""

from webdate_spark.store.output import read_runs

__all__ = ["read_runs"]
