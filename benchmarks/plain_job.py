"""The peer of benchmarks/job.py: a PySpark job that only dates pages, with warcio and htmldate."""

import sys
from pathlib import Path

from pyspark.sql import SparkSession


def dates_in(path):
    from htmldate import find_date
    from warcio.archiveiterator import ArchiveIterator

    with open(path, "rb") as file:
        for record in ArchiveIterator(file):
            if record.rec_type == "response" and "html" in record.http_headers.get_header("Content-Type", ""):
                url = record.rec_headers.get_header("WARC-Target-URI")
                try:
                    yield url, find_date(record.content_stream().read(), url=url, original_date=True)
                except Exception:
                    yield url, None


if __name__ == "__main__":
    paths = sorted(map(str, Path(sys.argv[1]).iterdir()))
    spark = SparkSession.builder.getOrCreate()
    context = spark.sparkContext
    rows = context.parallelize(paths, min(len(paths), 4 * context.defaultParallelism)).flatMap(dates_in)
    spark.createDataFrame(rows, "url string, published string").write.parquet(f"{sys.argv[2]}/pages")
    spark.stop()
