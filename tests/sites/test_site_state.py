"""What one night's crawl does for another's."""

from datetime import date

import pyarrow.parquet as pq
import pytest
from sites.crawls import day, feed, japanese, page, run, write

from webdate_spark.errors import UsageError
from webdate_spark.settings import DEFAULTS
from webdate_spark.spark import best_pages
from webdate_spark.training.dates.feed_labels import feed_labelled_pages


def signed(url, number):
    return page(url, "<p class='date'>2019年1月1日</p>", f"<div class='sig'><i>{day(number):%Y.%m.%d}</i></div>")


@pytest.fixture(scope="module")
def nights(spark, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("nights"), {"sites": {"entries_per_site": 4}}
    first = [
        *(signed(f"https://taught.jp/{number}", number) for number in (1, 2, 3)),
        feed("https://taught.jp/feed", {f"/{number}": day(number) for number in (1, 2, 3)}),
        *(signed(f"https://aki.github.io/post-{name}/", number) for number, name in enumerate("abc")),
        feed("https://aki.github.io/feed.xml", {f"/post-{name}/": day(number) for number, name in enumerate("abc")}),
        feed("https://large.jp/feed", {f"/{number}": day(number) for number in range(10)}),
        page("https://late.jp/plain"),
        page("https://late.jp/shown", f"<p class='date'>公開日：{japanese(date(2021, 3, 8))}</p>"),
    ]
    second = [
        signed("https://taught.jp/9", 9),
        signed("https://aki.github.io/post-z/", 9),
        *(page(f"https://large.jp/{number}") for number in range(10)),
        feed("https://late.jp/feed", {"/plain": "2021-02-01", "/shown": "2021-03-09T00:30:00+09:00"}),
    ]
    return folder / "out", run(spark, folder, first, 0, **settings) | run(spark, folder, second, 1, **settings)


@pytest.mark.parametrize("url", ["https://taught.jp/9", "https://aki.github.io/post-z/"])
def test_last_nights_template_dates_tonights_page(nights, url):
    assert (nights[1][url]["published"], nights[1][url]["source"]) == (day(9), "learned_template")


def test_only_a_sites_newest_entries_are_kept(nights):
    output, pages = nights
    assert [pages[f"https://large.jp/{number}"]["published"] for number in range(10)] == [None] * 6 + [
        day(number) for number in range(6, 10)
    ]
    for folder in output.glob("_batches/*/state/feed_entries"):
        assert pq.read_table(folder)["site"].to_pylist().count("large.jp") == 4


def test_the_best_rows_take_feeds_that_came_later(spark, nights):
    output, pages = nights
    best = {row["url"]: row for row in best_pages(spark, output).toArrow().to_pylist()}
    assert pages["https://late.jp/plain"]["published"] is None
    found = [
        (best[url]["published"], best[url]["source"]) for url in ("https://late.jp/plain", "https://late.jp/shown")
    ]
    assert found == [(date(2021, 2, 1), "feed"), (date(2021, 3, 8), "feed")]
    assert best["https://large.jp/0"]["published"] == day(0)
    assert best["https://taught.jp/9"]["confidence"] == pages["https://taught.jp/9"]["confidence"]


def test_a_crawls_feeds_label_its_pages(tmp_path):
    rows = [page("https://a.jp/1"), page("https://a.jp/2"), feed("https://a.jp/feed", {"/1": "2021-03-01T20:00:00Z"})]
    labelled = feed_labelled_pages([str(write(tmp_path / "crawl.parquet", rows))], DEFAULTS)
    assert [(each.url, each.site, each.published) for each in labelled] == [("https://a.jp/1", "a.jp", "2021-03-02")]


def test_a_crawl_without_feeds_labels_nothing(tmp_path):
    with pytest.raises(UsageError, match="feeds"):
        list(feed_labelled_pages([str(write(tmp_path / "crawl.parquet", [page("https://a.jp/1")]))], DEFAULTS))
