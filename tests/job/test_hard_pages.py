import ctypes
import gzip
import importlib
import itertools
import os
import random
from functools import partial
from pathlib import Path

import pyarrow as pa
import pytest
from crawl.warcs import response
from job.crawls import BARE, NIGHT, article, articles, rows, url, urls, write

from webdate_spark import crawl
from webdate_spark.scan import Scanner
from webdate_spark.settings import load_settings
from webdate_spark.spark import job, run_job
from webdate_spark.spark.guard import Died, Isolated, sparing
from webdate_spark.spark.worker import Worker
from webdate_spark.store.ledger import Work
from webdate_spark.store.staged import to_struct


def test_hard_pages_get_a_row_each_and_spare_their_neighbours(spark, tmp_path):
    bomb = gzip.compress(b"<html><p>" + b" " * (100 << 20), compresslevel=1)
    hard = {
        "nested": response(b"<html>" + b"<div>" * 300_000, target=url("nested")),
        "tags": response(b"<html>" + b"<p>a" * 2_000_000, target=url("tags")),
        "dates": response(b"<html><body>" + b"<p>2021-03-09 x" * 500_000, target=url("dates")),
        "links": response(b"<html><body>" + b"<a href=/a>a</a>" * 300_000, target=url("links")),
        "bomb": response(bomb, "Content-Type: text/html\r\nContent-Encoding: gzip\r\n", target=url("bomb")),
        "binary": response(b"\0\0\0\1" + random.Random(0).randbytes(100_000), target=url("binary")),
        "run-on": response(f"<html><p>2021年3月9日{'あ㍿' * 170_000}".encode(), target=url("run-on")),
        "nul": response(article(1).replace(b"</h1>", b"\0\0</h1>"), target=url("nul")),
        "surrogate": response(
            article(1).replace(b"</title>", b"\xed\xa0\x80&#xD800;</title>"), target=url("surrogate")
        ),
    }
    write(tmp_path / "a.warc.gz", [*articles([1]), *hard.values(), *articles([2])])
    run_job([tmp_path / "a.warc.gz"], tmp_path / "out", {"with_text": True}, NIGHT, spark=spark)
    assert {row["url"]: row["reason"] for row in rows(tmp_path / "out", "errors")} == {
        url("nested"): "max_nesting",
        url("tags"): "max_tags",
        url("dates"): "max_candidates",
        url("links"): "max_links",
        url("bomb"): "max_bytes",
        url("binary"): "not_html",
    }
    assert urls(tmp_path / "out") == list(map(url, [1, 2, "nul", "run-on", "surrogate"]))


def test_a_page_that_crashes_or_hangs_is_one_error_row(spark, tmp_path, monkeypatch):
    spark.sparkContext.addPyFile(str(Path(__file__).with_name("faults.py")))
    monkeypatch.setattr(job, "Scanner", importlib.import_module("faults").FaultyScanner)
    innocent = f"3#kill-worker:{tmp_path}/killed"
    for name, fault in {"a": "1#segfault", "b": "2#hang", "c": innocent}.items():
        write(
            tmp_path / f"in/{name}.warc.gz", [*articles([7]), response(article(1), target=url(fault)), *articles([8])]
        )
    settings = BARE | {"run": {"max_page_seconds": 3, "chunk_bytes": 1}}
    run_job([tmp_path / "in"], tmp_path / "out", settings, NIGHT, spark=spark)
    errors = rows(tmp_path / "out", "errors")
    assert [(row["url"], row["reason"]) for row in errors] == [
        (url("1#segfault"), "crash"),
        (url("2#hang"), "max_page_seconds"),
    ]
    assert "SIGSEGV" in errors[0]["detail"] and errors[0]["record_offset"] > 0
    assert urls(tmp_path / "out") == list(map(url, [innocent, 7, 7, 7, 8, 8, 8]))
    assert (tmp_path / "killed").exists()


def test_a_crash_in_the_reader_costs_the_rest_of_that_file(tmp_path, monkeypatch):
    read = crawl.read

    def crash_after_one(unit, settings):
        yield next(read(unit, settings))
        raise Died(-11)

    monkeypatch.setattr(crawl, "read", crash_after_one)
    [unit] = crawl.list_inputs([write(tmp_path / "a.warc.gz", articles([1, 2]))]).units
    page, rest = Worker(Scanner(load_settings(BARE)), careful=False).rows(Work(unit))
    assert (rest["reason"], rest["record_offset"]) == ("crash", page["record_length"])
    assert rest["record_offset"] + rest["record_length"] == unit.size


def test_a_child_process_passes_on_items_and_exceptions(tmp_path):
    (tmp_path / "a").touch()
    listing = Isolated(os.listdir)
    with pytest.raises(FileNotFoundError):
        list(listing(tmp_path / "b"))
    assert list(listing(tmp_path)) == ["a"]
    listing.close()


def test_an_item_that_crashes_a_batch_costs_only_its_own_result():
    strings_at = partial(itertools.starmap, ctypes.string_at)
    fine, segfault, exception = (b"a",), (0,), (b"a", "no size")
    batches = [[fine, segfault, fine, exception], [fine]]
    assert list(sparing(strings_at, batches)) == [[b"a", None, b"a", None], [b"a"]]


def test_a_row_that_arrow_refuses_is_mended_or_becomes_a_failure():
    kind = pa.struct({"kind": pa.string(), "url": pa.string(), "status": pa.int32(), "reason": pa.string()})
    staged = to_struct([{"kind": "page", "url": "a\ud800"}, {"kind": "page", "url": "b", "status": 2**40}], kind)
    assert staged.to_pylist() == [
        {"kind": "page", "url": "a?", "status": None, "reason": None},
        {"kind": "error", "url": "b", "status": None, "reason": "exception"},
    ]
