import gzip
import io

import pyarrow.parquet as pq
import pytest
from crawl.warcs import by_record, response
from job.crawls import BARE, articles, url

from webdate_spark import crawl
from webdate_spark.scan import Scanner
from webdate_spark.settings import load_settings
from webdate_spark.spark.worker import Worker
from webdate_spark.store.chunks import write_chunk
from webdate_spark.store.folder import Folder
from webdate_spark.store.ledger import Work
from webdate_spark.store.staged import staged_schema

SETTINGS = load_settings(BARE | {"languages": ["ja"], "limits": {"max_bytes": 5000}})


def read_twice(folder, first, whole):
    """The rows of a file that was read, grew, and was read again."""
    worker, held, rows = Worker(Scanner(SETTINGS), careful=False), (), []
    for content in (first, whole):
        (folder / "a.warc").write_bytes(content)
        [unit] = crawl.list_inputs([folder / "a.warc"]).units
        chunk = write_chunk(Folder(str(folder)), "x", staged_schema(SETTINGS), [Work(unit, 0, held)], worker.rows)
        held = tuple(map(tuple, chunk.entries[0].spans))
        rows += pq.ParquetFile(io.BytesIO((folder / chunk.file).read_bytes())).read().to_pylist()
    return rows


@pytest.mark.parametrize("pack", [b"".join, by_record, lambda records: gzip.compress(b"".join(records))])
def test_wherever_a_growing_file_was_cut_each_page_comes_once(tmp_path, pack):
    whole = pack(articles(range(3)))
    for cut in range(0, len(whole), len(whole) // 60):
        pages = [row for row in read_twice(tmp_path, whole[:cut], whole) if row["kind"] == "page"]
        assert [row["url"] for row in pages] == list(map(url, range(3))), cut


def test_a_last_record_that_fails_for_good_is_not_read_again(tmp_path):
    first = by_record([*articles([1]), response(b"<html>" + b" " * 5000)])
    rows = read_twice(tmp_path, first, first + by_record(articles([2])))
    assert [row["reason"] for row in rows] == [None, "max_bytes", None]
