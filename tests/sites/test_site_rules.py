"""Each site has one lesson to teach. They all go through one run of the job."""

from datetime import UTC, date, datetime

import pytest
from job.crawls import diary
from sites.crawls import FETCHED, alone, day, feed, japanese, page, run

from webdate_spark.dates import Dated

TODAY = FETCHED.date()


def posted(when):
    return f"<p class='date'>公開日：{japanese(when)}</p>"


def stamped(when, name="article:published_time"):
    return f"<meta property='{name}' content='{when}'>"


def obscure(site, number):
    """Its date is where no model would look, and a decoy is where one would."""
    decoy = posted(date(2019, 1, 1 + number * 3))
    return page(f"https://{site}/{number}", decoy, f"<div class='sig'><i>{day(number):%Y.%m.%d}</i></div>")


def slashed(site, number, text):
    return page(f"https://{site}/{number}", f"<p class='date'>Published {text}</p>", language="en")


ROWS = [
    *(obscure("taught.jp", number) for number in range(5)),
    feed("https://taught.jp/feed", {f"/{number}": day(number) for number in (2, 3, 4)}),
    page(
        "https://taught.jp/list", bottom="".join(f"<div class='sig'><i>{day(n):%Y.%m.%d}</i></div>" for n in range(4))
    ),
    obscure("untaught.jp", 0),
    *(page(f"https://built.jp/{number}", posted(day(number)), head=stamped("2023-08-01")) for number in range(4)),
    page("https://built.jp/about", head=stamped("2023-08-01")),
    *(
        page(f"https://busy.jp/{number}", posted(TODAY), posted(day(number)).replace("date", "q") if number < 5 else "")
        for number in range(50)
    ),
    *(slashed("order.com", number, text) for number, text in enumerate(["03/04/2021", "25/03/2021", "14/02/2021"])),
    *(slashed("short.com", number, text) for number, text in enumerate(["03/04/21", "20/03/21", "14/02/21"])),
    *(slashed("fed.com", number, text) for number, text in enumerate(["03/04/2021", "05/06/2021"])),
    feed("https://fed.com/feed", {"/1": "2021-06-05"}),
    page("https://zoned.com/2017/10/05/news", head=stamped("2017-10-06T03:00:00-07:00"), language="en"),
    page("https://zoned.com/2017/10/05/utc", head=stamped("2017-10-06T03:00:00Z"), language="en"),
    page("https://feeds.jp/utc"),
    page("https://feeds.jp/shown", posted(date(2021, 3, 8))),
    page("https://feeds.jp/twice"),
    page("https://feeds.jp/early") | {"fetched_at": datetime(2020, 1, 1, tzinfo=UTC)},
    {"url": "https://feeds.jp/diary", "html": diary().decode()},
    feed("https://feeds.jp/a", {"/utc": "2021-03-01T20:00:00Z", "/shown": "2021-03-09T00:30:00+09:00"}),
    feed("https://feeds.jp/b", {"/twice": "2021-05-01", "/early": "2021-05-02", "/diary": "2021-05-03"}),
    feed("https://feeds.jp/c", {"/twice": "2021-04-01", "https://untaught.jp/0": "2021-04-02"}),
    feed("https://feeds.jp/d", {"/twice": "1970-01-01"}),
]
BY_URL = {row["url"]: row for row in ROWS}


@pytest.fixture(scope="module")
def pages(spark, tmp_path_factory):
    return run(spark, tmp_path_factory.mktemp("sites"), ROWS)


@pytest.mark.parametrize(
    ("url", "published", "source"),
    [
        ("https://taught.jp/0", day(0), "learned_template"),
        ("https://built.jp/about", None, None),
        ("https://order.com/0", date(2021, 4, 3), "text"),
        ("https://short.com/0", date(2021, 4, 3), "text"),
        ("https://fed.com/0", date(2021, 4, 3), "text"),
    ],
)
def test_the_site_corrects_a_page(pages, url, published, source):
    assert alone(BY_URL[url]).published != published
    assert (pages[url]["published"], pages[url]["source"]) == (published, source)
    assert published is None or 0.5 < pages[url]["confidence"] <= 1


def test_furniture_gives_way_to_each_pages_own_date(pages):
    assert [pages[f"https://built.jp/{number}"]["published"] for number in range(4)] == list(map(day, range(4)))


def test_fifty_articles_of_the_day_of_the_crawl_keep_their_dates(pages):
    assert [pages[f"https://busy.jp/{number}"]["published"] for number in range(5, 50)] == [TODAY] * 45


def test_a_learned_template_does_not_date_a_list(pages):
    assert pages["https://taught.jp/list"]["source"] != "learned_template"


def test_neither_a_lesson_nor_a_feed_crosses_to_another_site(pages):
    assert pages["https://untaught.jp/0"]["published"] == alone(BY_URL["https://untaught.jp/0"]).published


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("utc", date(2021, 3, 2)),
        ("shown", date(2021, 3, 8)),
        ("twice", date(2021, 4, 1)),
        ("early", None),
        ("diary", None),
    ],
)
def test_a_feeds_day(pages, name, published):
    found = pages[f"https://feeds.jp/{name}"]
    assert (found["published"], found["source"]) == (published, published and "feed")


def test_a_feed_gives_its_instant_and_its_words(pages):
    found = pages["https://feeds.jp/utc"]
    assert found["published_at"] == datetime(2021, 3, 1, 20, tzinfo=UTC)
    assert found["evidence"] == "pubdate=2021-03-01T20:00:00Z"


@pytest.mark.parametrize("method", ["default", "2MP"])
def test_without_site_evidence_the_job_equals_estimate(spark, tmp_path, method):
    config = {"dates": {"method": method}, "sites": {"evidence": False}}
    pages = run(spark, tmp_path, ROWS, **config)
    assert len(pages) == sum("<rss" not in row["html"] for row in ROWS)
    for url, found in pages.items():
        expected = alone(BY_URL[url], config)
        assert [found[name] for name in Dated._fields] == [getattr(expected, name) for name in Dated._fields]
