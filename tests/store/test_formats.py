"""Every release must go on from an output folder of format 1. Never write `format-1/` again.

`python -m store.test_formats FOLDER`, in tests/, writes such a folder in today's format.
"""

import shutil
import sys
from datetime import date, timedelta
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from crawl.warcs import response
from job.crawls import NIGHT, PROSE, article, articles, diary, feed, rows, url, write

from webdate_spark.cli import main
from webdate_spark.crawl import Unit
from webdate_spark.spark import best_pages, run_job
from webdate_spark.store import ledger, read_runs
from webdate_spark.store.output import Output
from webdate_spark.store.schemas import TABLES

STORED = Path(__file__).parent / "format-1"
TOP = url("book/index.html")


def first_night():
    links = "".join(f"<li><a href='{number}.html'>第{number}章</a>" for number in range(1, 5))
    contents = f"<title>港の記録</title><p>港の記録の全章です。<ol>{links}</ol>"
    return [
        *articles(range(4)),
        response(contents.encode(), target=TOP),
        response(diary(), target=url("diary")),
        response(b"\0\1\2" * 9, target=url("binary")),
        feed(url(9)),
    ]


def second_night():
    chapter = f"<title>港の記録 第1章</title><p>{PROSE}<a href='index.html'>戻る</a>"
    undated = response(article(9, dated=False), target=url(9))
    return [*articles([5]), undated, response(chapter.encode(), target=url("book/1.html"))]


@pytest.fixture
def output(tmp_path):
    return shutil.copytree(STORED, tmp_path / "out")


def test_its_columns_are_still_those_of_the_tables():
    for name, schema in TABLES.items():
        [file] = STORED.glob(f"{name}/*/*/*.parquet")
        assert all(schema.field(stored.name).type == stored.type for stored in pq.read_schema(file))


def test_its_finished_file_is_not_read_again():
    [file] = STORED.glob("_batches/*/inputs/*.parquet")
    [entry] = pq.ParquetFile(file).read().to_pylist()
    known = Unit(entry["uri"], entry["size"], entry["mtime_ns"], entry["size"])
    new = known._replace(uri="/another.warc")
    assert ledger.plan(Output(str(STORED)), [known, new]).work == [ledger.Work(new)]


def test_a_later_night_builds_on_its_state(spark, output, tmp_path):
    write(tmp_path / "in/2.warc.gz", second_night())
    run = run_job([tmp_path / "in"], output, None, NIGHT + timedelta(1), spark=spark)
    assert [summary["number"] for summary in read_runs(output)] == [1, 2]
    pages = {page["url"]: page for page in rows(output)}
    assert len(pages) == 9
    assert (pages[url(9)]["published"], pages[url(9)]["source"]) == (date(2021, 2, 9), "feed")
    assert pages[url("book/1.html")]["group_top"] == TOP
    slots = pq.read_table(output / f"_batches/{run['batch']}/state/slots")
    assert max(slots["pages"].to_pylist()) == 4 + 1

    assert best_pages(spark, output).count() == 9
    assert main(["report", str(output)]) == 0
    assert "not_html" in (output / "report.html").read_text()


if __name__ == "__main__":
    run_job([write(Path("/tmp/crawl/1.warc.gz"), first_night())], sys.argv[1], {"with_text": True}, NIGHT)
