"""The job's three tables for a DataFrame of pages."""

from collections.abc import Iterator
from datetime import date

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import StructType

from webdate_spark.scan import Scanner
from webdate_spark.settings import Config, load_settings
from webdate_spark.spark.columns import spark_schema
from webdate_spark.spark.rows import column_named, items_of, page_struct
from webdate_spark.spark.session import needs_care, retries_tasks, use_this_python
from webdate_spark.spark.tables import Tables, assemble, site_stages
from webdate_spark.spark.worker import Worker
from webdate_spark.store.staged import page_id, staged_schema, to_struct


def analyze_pages(frame: DataFrame, config: Config = None) -> Tables:
    """`pages`, `articles` and `errors`, with the site-wide results, for a frame with `url` and `html`.

    Each page is parsed once: the scan's rows, which hold no HTML, are cached at the first action.
    """
    use_this_python(frame.sparkSession)
    settings = load_settings(config)
    columns = [page_struct(frame, settings, needs_url=True).alias("page")]
    if settings.keep:
        columns.append(F.struct(*(column_named(frame, name).alias(name) for name in settings.keep)).alias("kept"))
    narrow = frame.select(columns)
    schema = staged_schema(settings)
    models = frame.sparkSession.sparkContext.broadcast(Scanner(settings))
    retried = retries_tasks(frame.sparkSession)

    def scan(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        task = TaskContext.get()
        partition = task.partitionId() if task else 0
        with Worker(models.value, needs_care(retried)) as worker:
            first = 0
            for batch in batches:
                rows = list(map(worker.staged_row, items_of(batch["page"], settings.limits)))
                for number, row in enumerate(rows, first):
                    row["page_id"] = page_id(row.get("url"), partition, number)
                first += len(rows)
                staged = pa.RecordBatch.from_struct_array(to_struct(rows, pa.struct(schema)))
                yield staged.append_column("kept", batch["kept"]) if settings.keep else staged

    staged = narrow.mapInArrow(scan, StructType([*spark_schema(schema), *narrow.schema.fields[1:]])).persist()
    return assemble(staged, site_stages(staged, {}, settings, date.today()), settings)
