import os
from datetime import UTC, date, datetime, timedelta

import pytest
from crawl.warcs import by_record, response
from job.crawls import BARE, NIGHT, article, articles, feed, rows, snapshot, url, urls, write

from webdate_spark import crawl
from webdate_spark.cli import main
from webdate_spark.errors import UsageError
from webdate_spark.spark import batch, best_pages, run_job
from webdate_spark.spark.job import JobFailed
from webdate_spark.store import read_runs


@pytest.fixture
def run(spark, tmp_path):
    def run_night(days=0, settings=BARE, inputs="in", **options):
        return run_job([tmp_path / inputs], tmp_path / "out", settings, NIGHT + timedelta(days), spark=spark, **options)

    return run_night


def test_a_run_reads_only_what_is_new(run, tmp_path):
    first = write(tmp_path / "in/a.warc.gz", articles([1, 2]))
    run()
    before = snapshot(tmp_path / "out")
    os.utime(first, (1, 1))
    assert run(days=1)["batch"] is None
    assert snapshot(tmp_path / "out") == before

    write(tmp_path / "in/b.warc.gz", articles([2, 3]))
    assert run()["counts"]["files"] == 1
    pages = rows(tmp_path / "out")
    assert [page["url"] for page in pages] == list(map(url, [1, 2, 2, 3]))
    assert len({page["page_id"] for page in pages}) == 4


def test_a_file_that_was_caught_half_written_gives_each_page_once(run, tmp_path):
    whole = by_record(articles(range(5)))
    path = write(tmp_path / "in/a.warc.gz", [])
    path.write_bytes(whole[: len(whole) // 2])
    assert run()["counts"]["failed"] == 1
    path.write_bytes(whole)
    assert "have grown" in run(days=1)["notices"][0]
    assert urls(tmp_path / "out") == list(map(url, range(5)))

    run(redo=True)
    assert urls(tmp_path / "out") == list(map(url, range(5)))
    assert rows(tmp_path / "out", "errors") == []


def test_a_replaced_file_is_read_as_a_new_one(run, tmp_path):
    write(tmp_path / "in/today.warc.gz", articles([1]))
    run()
    write(tmp_path / "in/today.warc.gz", articles([2, 3]))
    assert "have been replaced" in run(days=1)["notices"][0]
    assert len({page["page_id"] for page in rows(tmp_path / "out")}) == 3
    assert run(days=2)["batch"] is None
    with pytest.raises(UsageError, match="would drop the rows of 1 files"):
        run(redo=True)


def test_other_settings_are_noticed_and_redo_replaces_one_date(run, tmp_path):
    write(tmp_path / "in/a.warc.gz", articles([1]))
    run()
    write(tmp_path / "in/b.warc.gz", articles([2]))
    run(days=1)
    ids = [page["page_id"] for page in rows(tmp_path / "out")]
    with_text = BARE | {"with_text": True}
    assert "differed in: with_text" in run(days=1, settings=with_text)["notices"][0]
    with pytest.raises(UsageError, match=r"would drop the rows of 1 files .*b\.warc\.gz"):
        run(days=1, inputs="in/a.warc.gz", redo=True)

    run(days=1, settings=with_text, redo=True)
    assert [(page["page_id"], bool(page["text"])) for page in rows(tmp_path / "out")] == [
        (ids[0], False),
        (ids[1], True),
    ]
    assert [summary["number"] for summary in read_runs(tmp_path / "out")] == [1, 3]


def test_an_unreadable_file_fails_the_exit_status_and_is_tried_again(spark, tmp_path, monkeypatch, capsys):
    write(tmp_path / "in/a.warc.gz", articles([1]))
    flaky = write(tmp_path / "in/b.warc.gz", articles([2]))
    list_inputs = crawl.list_inputs

    def list_then_lose(*arguments, **options):
        listing = list_inputs(*arguments, **options)
        flaky.rename(tmp_path / "away")
        return listing

    command = ["estimate", "--input", str(tmp_path / "in"), "--output", str(tmp_path / "out"), "--stages", "topics"]
    with monkeypatch.context() as patch:
        patch.setattr(crawl, "list_inputs", list_then_lose)
        assert main(command) == 3
    assert "1 of 2 files were unreadable" in capsys.readouterr().err
    (tmp_path / "away").rename(flaky)
    assert main(command) == 0
    assert urls(tmp_path / "out") == [url(1), url(2)]


def test_after_a_failed_write_the_next_run_scans_only_what_is_new(run, tmp_path, monkeypatch):
    write(tmp_path / "in/a.warc.gz", [*articles([1, 2]), response(b"\0\1\2" * 9)])
    write_part = batch.write_part

    def fail_on_errors(night, part, frame):
        write_part(night, part, frame.selectExpr("raise_error('no space left')") if part == "errors" else frame)

    with monkeypatch.context() as patch, pytest.raises(JobFailed, match="no space left"):
        patch.setattr(batch, "write_part", fail_on_errors)
        run()
    assert not (tmp_path / "out/pages").exists()

    write(tmp_path / "in/b.warc.gz", articles([3]))
    summary = run(days=1)
    assert (summary["resumed_files"], summary["counts"]["files"], summary["counts"]["failed"]) == (1, 2, 1)
    assert urls(tmp_path / "out") == list(map(url, [1, 2, 3]))
    assert os.listdir(tmp_path / "out/_batches") == [summary["batch"]]
    assert not (tmp_path / "out/_scan").exists()


def test_feeds_reach_across_nights_until_they_expire(spark, run, tmp_path):
    def undated(number, status="200 OK"):
        return response(article(number, dated=False), target=url(number), status=status)

    settings = {"stages": ["dates"], "run": {"state_days": 10}}
    write(tmp_path / "in/1.warc.gz", [undated(1), feed(url(2)), feed(url(3))])
    run(settings=settings)
    # Earlier pages are never read.
    (tmp_path / "out/pages").rename(tmp_path / "earlier")
    write(tmp_path / "in/2.warc.gz", [undated(2), feed(url(1)), undated(1, "503 Busy").replace(b"05-06T", b"05-09T")])
    run(days=7, settings=settings)
    next((tmp_path / "earlier").iterdir()).rename(tmp_path / f"out/pages/run_date={NIGHT}")
    write(tmp_path / "in/3.warc.gz", [undated(3)])
    run(days=30, settings=settings)

    fed = date(2021, 2, 9)
    good = [page for page in rows(tmp_path / "out") if page["status"] == 200]
    assert [page["published"] for page in good] == [None, fed, None]
    assert len(list(tmp_path.glob("out/_batches/*/state"))) == 1

    best = best_pages(spark, tmp_path / "out").toArrow().sort_by("url").to_pylist()
    assert [(page["url"], page["status"], page["published"]) for page in best] == [
        (url(n), 200, fed) for n in (1, 2, 3)
    ]
    assert best[0]["first_seen"] == datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC)


@pytest.mark.parametrize("named_sites", [0, 100])
def test_a_feed_on_another_host_adds_to_what_is_known_of_a_site(run, tmp_path, monkeypatch, named_sites):
    monkeypatch.setattr(batch, "_NAMED_SITES", named_sites)
    nights = [[feed(url(number), at="https://feeds.example.jp/1")] for number in (1, 2)]
    nights.append([response(article(number, dated=False), target=url(number)) for number in (1, 2)])
    for days, records in enumerate(nights):
        write(tmp_path / f"in/{days}.warc.gz", records)
        run(days, {"stages": ["dates"]})
    assert [page["source"] for page in rows(tmp_path / "out")] == ["feed", "feed"]
