from dataclasses import replace
from datetime import UTC, date, datetime
from types import SimpleNamespace

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from crawl.warcs import record, response
from job.crawls import BARE, NIGHT, PROSE, article, articles, diary, feed, rows, url, write

import webdate_spark
from webdate_spark import crawl
from webdate_spark.settings import load_settings
from webdate_spark.spark import analyze_pages, run_job
from webdate_spark.spark.session import configured
from webdate_spark.store import read_runs
from webdate_spark.store.schemas import DATED, LOCATOR, PAGES, TABLES

SETTINGS = load_settings({"with_text": True})
ENGLISH = b"<html lang='en'><title>Harbour</title><p>The old warehouse by the harbour is now a public library.</p>"


@pytest.fixture(scope="module")
def night(spark, tmp_path_factory):
    # Spark takes brackets in a path for a glob.
    folder = tmp_path_factory.mktemp("tables") / "夜 [1] 100%"
    write(folder / "in/a.warc.gz", [*articles(range(4)), record(b"GET / HTTP/1.1\r\n\r\n", kind="request")])
    write(
        folder / "in/b.warc.gz",
        [
            response(article(4, dated=False), target=url(4)),
            response(article(5, dated=False), target=url(5)),
            feed(url(5)),
            response(diary(), target=url(6)),
            response(ENGLISH, status="404 Not Found", target=url(7)),
            response(b"\0\1\2\3" * 99, target=url(8)),
        ],
    )
    (folder / "in/c.warc.gz.open").write_bytes(b"")
    summary = run_job([folder / "in"], folder / "out", SETTINGS, NIGHT, spark=spark)
    return SimpleNamespace(input=folder / "in", output=folder / "out", summary=summary, pages=rows(folder / "out"))


def test_every_page_is_a_row_and_every_other_record_a_count(night):
    assert [page["url"] for page in night.pages] == list(map(url, range(8)))
    assert [(row["url"], row["reason"]) for row in rows(night.output, "errors")] == [(url(8), "not_html")]
    counts = night.summary["counts"]
    assert (counts["pages"], counts["failed"], counts["feeds"], counts["dated"], counts["abstained"]) == (8, 1, 1, 5, 3)
    assert counts["by_source"] == {"feed": 1, "text": 4}
    assert (counts["skipped_records"], counts["skipped_files"]) == ({"request": 1}, {"unfinished": 1})
    assert read_runs(night.output) == [night.summary]


def test_every_stage_fills_its_columns(night):
    first = night.pages[0]
    assert (first["published"], first["site"], first["language"]) == (date(2021, 3, 1), "example.jp", "ja")
    assert first["fetched_at"] == datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC)
    assert PROSE in first["text"] and len(first["ndc"]) == 3 and first["group_role"]
    assert (night.pages[5]["published"], night.pages[5]["source"]) == (date(2021, 2, 9), "feed")
    assert (night.pages[7]["status"], night.pages[7]["junk"]) == (404, "broken")


def test_a_diary_has_its_entries_in_articles(night):
    page, entries = night.pages[6], rows(night.output, "articles")
    assert page["article_count"] == len(entries) == 5
    assert {entry["page_id"] for entry in entries} == {page["page_id"]}
    assert sorted(entry["published"].day for entry in entries) == [1, 6, 13, 20, 27]


def test_a_locator_reads_its_record_back(night):
    assert crawl.read_record(*(night.pages[2][name] for name in LOCATOR)).body == article(2)


def test_spark_duckdb_and_pyarrow_read_the_tables_as_they_are(spark, night, tmp_path):
    plain = tmp_path / "out"
    plain.symlink_to(night.output)
    for name, schema in TABLES.items():
        table = pq.read_table(plain / name)
        assert table.schema.remove(len(schema)).equals(schema)
        assert spark.read.parquet(str(plain / name)).where(f"run_date = '{NIGHT}'").count() == table.num_rows
        assert duckdb.sql(f"select count(*) from read_parquet('{plain / name}/**/*')").fetchall() == [(table.num_rows,)]


def test_the_job_says_what_analyze_says_of_a_page_alone(night):
    page = night.pages[1]
    alone = webdate_spark.analyze(article(1), url(1), page["fetched_at"], config=SETTINGS)._asdict()
    for name in ("title", "text", "junk", "usefulness", "profile", "content", "ndc", "category", "published", "source"):
        assert page[name] == alone[name]


def test_results_do_not_depend_on_chunks_or_on_how_spark_plans(spark, night, tmp_path):
    one_file_each = replace(SETTINGS, run=replace(SETTINGS.run, chunk_bytes=1, rows_per_file=16))
    of_a_large_night = {
        "spark.sql.adaptive.enabled": "true",
        "spark.sql.autoBroadcastJoinThreshold": "10m",
        "spark.sql.codegen.wholeStage": "true",
        "spark.sql.codegen.factoryMode": "FALLBACK",
        "spark.sql.shuffle.partitions": "3",
    }
    with configured(spark, of_a_large_night):
        run_job(sorted(night.input.glob("*.gz"), reverse=True), tmp_path, one_file_each, NIGHT, spark=spark)
    assert rows(tmp_path) == night.pages
    assert len(list(tmp_path.glob("pages/*/*/*"))) > len(list(night.output.glob("pages/*/*/*"))) == 1


def test_a_data_frame_gives_the_same_tables(spark, night):
    records = [item for unit in crawl.list_inputs([night.input]).units for item in crawl.read(unit)]
    values = [(item.url, item.body, item.fetched_at, item.status) for item in records if isinstance(item, crawl.Record)]
    frame = spark.createDataFrame(values, "URL string, html binary, fetched_at timestamp, status int")
    tables = analyze_pages(frame, replace(SETTINGS, keep=("status",)))
    pages = tables.pages.toArrow().sort_by("url").to_pylist()
    same = [name for name in PAGES.names if name not in ("page_id", *LOCATOR)]
    assert [[page[name] for name in same] for page in pages] == [[page[name] for name in same] for page in night.pages]
    assert [page["input_status"] for page in pages] == [200] * 7 + [404]
    assert len({page["page_id"] for page in pages}) == 8
    assert (tables.articles.count(), tables.errors.first().reason) == (5, "not_html")


def test_a_stage_that_is_off_leaves_nulls_and_other_languages_are_counted(spark, night, tmp_path):
    summary = run_job([night.input], tmp_path, BARE | {"languages": ["en"]}, NIGHT, spark=spark)
    [page] = rows(tmp_path)
    assert list(page) == [*PAGES.names, "run_date"]
    assert (page["url"], page["site"], page["language"]) == (url(7), "example.jp", "en")
    assert {page[name] for name in (*DATED, "text", "junk", "profile", "group_top", "ndc_top")} == {None}
    assert summary["counts"]["skipped_records"]["language"] == 7
    assert rows(tmp_path, "articles") == []


def test_kept_columns_come_through_and_keep_their_type(spark, tmp_path):
    kept = {
        "a.b c": pa.array([2**64 - 1], pa.uint64()),
        "published": ["1999"],
        "tags": [["x", "y"]],
        "seen": pa.array([datetime(2020, 1, 2, 3)], pa.timestamp("ns")),
    }
    pq.write_table(pa.table({"url": [url(1)], "html": [article(1)], **kept}), tmp_path / "a.parquet")
    write(tmp_path / "b.warc.gz", articles([2]))
    settings = BARE | {"keep": list(kept)}
    run_job([tmp_path], tmp_path / "out", settings, NIGHT, spark=spark)
    values = [[page[name] for name in ("a.b c", "input_published", "tags", "seen")] for page in rows(tmp_path / "out")]
    assert values == [[2**64 - 1, "1999", ["x", "y"], datetime(2020, 1, 2, 3)], [None] * 4]

    pq.write_table(pa.table({"url": [url(3)], "html": [article(3)], **kept, "tags": [7]}), tmp_path / "c.parquet")
    with pytest.raises(webdate_spark.UsageError, match="cannot keep the column tags as int64"):
        run_job([tmp_path / "c.parquet"], tmp_path / "out", settings, NIGHT, spark=spark)
