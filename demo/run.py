"""Run the job on the model-written pages beside this file, and print its table."""

import sys
import tempfile
from pathlib import Path

import pyarrow.parquet as pq

from webdate_spark.cli import main

PAGES = Path(__file__).parent / "pages"
COLUMNS = ["url", "published", "modified", "source", "confidence", "article_count", "junk", "ndc", "category"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as output:
        if status := main(["estimate", "--input", str(PAGES), "--output", output]):
            sys.exit(status)
        table = pq.read_table(f"{output}/pages", columns=COLUMNS).sort_by("url").to_pandas()
    print("\n" + table.round(2).fillna("").to_string(index=False))
