import json
import os
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from crawl.warcs import response
from job.crawls import article, articles, diary, feed, url, write

import webdate_spark
from webdate_spark import PageError, UsageError, analyze, classify, estimate
from webdate_spark.cli import main
from webdate_spark.settings import DEFAULTS, load_settings

CONF = Path(__file__).parents[2] / "conf"
RECENT = "<html lang='ja'><h1>お知らせ</h1><p>投稿日：3日前</p>"


@pytest.mark.parametrize(
    "fetched_at",
    [datetime(2024, 5, 6, 3), datetime(2024, 5, 6, 3, tzinfo=UTC), date(2024, 5, 6), "2024-05-06T12:00+09:00"],
)
def test_the_fetch_time_may_be_given_in_any_form(fetched_at):
    assert estimate(RECENT, fetched_at=fetched_at).published == date(2024, 5, 3)


def test_bytes_and_text_give_the_same():
    assert estimate(article(8)) == estimate(article(8).decode())
    assert estimate(article(8)).published == date(2021, 3, 9)


@pytest.mark.parametrize(
    "shape", [dict, list, lambda pairs: {name.encode(): [value.encode()] for name, value in pairs}]
)
def test_headers_give_the_charset(shape):
    headers = shape([("Content-Type", "text/html; charset=koi8-r")])
    assert analyze("<title>Да</title>".encode("koi8-r"), headers=headers).title == "Да"


def test_analyze_adds_to_estimate_and_obeys_stages_and_status():
    page = analyze(diary(), url(1), status=404)
    assert estimate(diary(), url(1))._asdict().items() <= page._asdict().items()
    assert (page.junk, page.site, len(page.ndc_top)) == ("broken", "example.jp", 10)
    only_quality = analyze(article(1), config={"stages": ["quality"]})
    assert (only_quality.published, only_quality.ndc) == (None, None) and only_quality.usefulness > 0
    assert estimate(article(1), config={"stages": ["quality"]}).published == date(2021, 3, 2)


def test_classify_gives_the_best_labels_of_each_text():
    [labels] = classify(["家庭料理の献立とレシピ"], k=3)
    assert len(labels) == 3 and labels[0][0] == "596"


def test_a_settings_file_is_read_again_when_it_changes(tmp_path):
    path = tmp_path / "a.toml"
    for stamp, with_text in enumerate([False, True]):
        path.write_text(f"stages = []\nwith_text = {str(with_text).lower()}")
        os.utime(path, (stamp, stamp))
        assert bool(analyze(article(1), config=path).text) == with_text


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: estimate(None), UsageError, "bytes or str"),
        (lambda: estimate(RECENT, fetched_at="last week"), UsageError, "last week"),
        (lambda: estimate(RECENT, config={"run": {"state_days": 0}}), UsageError, "run.state_days"),
        (lambda: classify("題名"), UsageError, "list of texts"),
        (lambda: estimate(RECENT, config={"limits": {"max_bytes": 5}}), PageError, "max_bytes"),
        (lambda: estimate("<rss version='2.0'></rss>"), PageError, "not_html"),
    ],
)
def test_mistakes_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_dating_a_page_imports_nothing_heavy():
    code = "import sys, webdate_spark; webdate_spark.estimate('<p>2021-03-09'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"pyspark", "pyarrow", "numpy", "scipy", "sklearn"}.isdisjoint(modules)
    assert not hasattr(webdate_spark, "find_date")


def test_the_settings_in_conf_load():
    assert load_settings(CONF / "laptop.toml") == DEFAULTS
    assert load_settings(CONF / "cluster.toml").run.chunk_bytes == 4 << 30


def test_the_command_prints_a_line_for_each_page(tmp_path, capsys):
    (tmp_path / "a.html").write_text(RECENT, encoding="utf-8")
    write(tmp_path / "b.warc.gz", [*articles([8]), feed(url(8)), response(b"\0\1\2" * 9)])
    assert main([str(tmp_path), "--url", url(0), "--fetched-at", "2024-05-06"]) == 1
    saved, crawled, failed = map(json.loads, capsys.readouterr().out.splitlines())
    assert (saved["url"], saved["published"]) == (url(0), "2024-05-03")
    assert (crawled["url"], crawled["published"]) == (url(8), "2021-03-09")
    assert failed["error"]["reason"] == "not_html"


def test_the_analyze_command_prints_every_field(tmp_path, capsys):
    (tmp_path / "a.html").write_bytes(diary())
    assert main(["analyze", str(tmp_path / "a.html"), "--with-text"]) == 0
    line = json.loads(capsys.readouterr().out)
    assert list(line) == ["input_file", "url", *webdate_spark.Analysis._fields]
    assert line["articles"][0]["published"] == "2003-08-27" and line["text"]


@pytest.mark.parametrize("address", ["https://example.jp/2021/03/09/a", "saved/page.html"])
def test_an_address_in_place_of_the_page_is_refused(address):
    with pytest.raises(webdate_spark.UsageError, match="the page itself"):
        webdate_spark.estimate(address)
