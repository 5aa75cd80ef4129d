"""What a date means, on model-written pages, through `estimate()`."""

import json
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from webdate_spark import estimate
from webdate_spark.errors import PageError

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()]
PROSE = {
    "ja": "<p>閲覧室に新しい机と照明を入れ、窓際には電源のある席を設けています。どうぞご利用ください。</p>",
    "en": "<p>The reading room has new desks and lamps, and the seats by the windows now have sockets for laptops.</p>",
    "de": "<p>Der Lesesaal hat neue Tische und Lampen, und an den Fensterplätzen gibt es jetzt Steckdosen.</p>",
}
TITLES = {"ja": "閲覧室を改装しました", "en": "The reading room has reopened", "de": "Der Lesesaal ist wieder offen"}
FETCHED = "2024-01-10T03:00:00Z"


def page(below="", head="", above="", end="", language="ja"):
    title = TITLES[language]
    return (
        f'<html lang="{language}"><head><title>{title}</title>{head}</head>'
        f"<body>{above}<h1>{title}</h1>{below}{PROSE[language] * 4}{end}</body></html>"
    )


def stamp(value, name="article:published_time"):
    return f'<meta property="{name}" content="{value}">'


def dates(html, url="https://library.example/news/room.html", fetched_at=FETCHED):
    dated = estimate(html, url, fetched_at)
    return dated.published and str(dated.published), dated.modified and str(dated.modified)


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_kinds_of_fault(case):
    assert dates(case["html"], case["url"], case["fetched_at"]) == (case["published"], case["modified"])


@pytest.mark.parametrize(
    "written",
    [
        "2021年3月9日",
        "令和3年3月9日",
        "令和三年三月九日",
        "R3.3.9",
        "21/03/09",
        "二〇二一年三月九日",
        "<b>2021</b>年<b>3</b>月<b>9</b>日",
        "2021.03.09 (Tue)",
    ],
)
@pytest.mark.parametrize("frame", ["<p>{}</p>", "<p>掲載日：{}</p>", '<div align="right">{} 編集部</div>'])
def test_a_date_under_the_headline(frame, written):
    assert dates(page(frame.format(written))) == ("2021-03-09", None)


@pytest.mark.parametrize(
    "line",
    [
        "公開日：2021年3月9日 更新日：2022年4月1日",
        "最終更新日：2022年4月1日 ／ 公開日：2021年3月9日",
        "2021年3月9日 公開　2022年4月1日 更新",
        "2021/03/09 更新: 2022/04/01",
        "2021年3月9日（2022年4月1日更新）",
        "初版 2021-03-09<br>改訂 2022-04-01",
    ],
)
def test_first_publication_wins_over_an_update(line):
    assert dates(page(f"<p>{line}</p>")) == ("2021-03-09", "2022-04-01")


@pytest.mark.parametrize(
    "html",
    [
        page("<p>更新日：2022年4月1日</p>"),
        page(end="<address>Last modified: Fri Apr  1 10:00:00 JST 2022</address>"),
        page("<p>Last updated April 1, 2022</p>", language="en"),
        page("<p>Aktualisiert am 01.04.2022</p>", language="de"),
        page(head=stamp("2022-04-01T10:00:00+09:00", "article:modified_time")),
        page(head=stamp("2022-04-01T10:00:00Z", "article:modified_time"), language="en"),
    ],
)
def test_an_update_alone_is_no_publication(html):
    dated = estimate(html, "https://library.example/room.html", FETCHED)
    assert (dated.published, dated.modified, dated.best_date) == (None, date(2022, 4, 1), date(2022, 4, 1))


@pytest.mark.parametrize(
    "html",
    [
        page("<p>開催日時：2021年3月9日 13:00</p>"),
        page("<p>申込締切 2021年3月9日</p>"),
        page("<p>工事は2021年3月9日に終わりました。</p>"),
        page("<p>Deadline: March 9, 2021</p>", language="en"),
        page("<p>Anmeldeschluss: 09.03.2021</p>", language="de"),
        page(head='<script type="application/ld+json">{"@type":"Comment","datePublished":"2021-03-09"}</script>'),
        page(end="<footer>© 2003-2021 みどり図書館</footer>"),
        page(above="<div>今日は2024年1月10日です</div>"),
        page(end='<aside class="related"><h3>関連記事</h3><a href="/a">休館します</a> 2021/03/09</aside>'),
        page(end='<div id="comments"><h3>コメント</h3><p>たろう より: 2021年3月9日 10:00</p></div>'),
        page(head=stamp("0001-01-01T00:00:00Z")),
        page("<p>公開日：2031年3月9日</p>"),
    ],
)
def test_dates_that_date_nothing(html):
    assert dates(html) == (None, None)


@pytest.mark.parametrize(
    ("head", "below"),
    [
        ("", '<time class="published" datetime="2021-03-09"></time>'),
        ("", '<span itemprop="datePublished" content="2021-03-09"></span>'),
        ("", '<meta itemprop="datePublished" datetime="2021-03-09">'),
        (
            '<script type="application/ld+json">{"@type":"Article","datePublished":{"@value":"2021-03-09"}}</script>',
            "",
        ),
        ('<script type="application/ld+json">{"datePublished": "2021-03-09",}</script>', ""),
        ('<script>var story = {pubDate: "2021-03-09"}</script>', ""),
        ('<link rel="canonical" href="https://library.example/2021/03/09/room/">', ""),
    ],
)
def test_dates_that_readers_do_not_see(head, below):
    assert dates(page(below, head, language="en"))[0] == "2021-03-09"


@pytest.mark.parametrize("pair", [("2021.03.09", "2022.04.01"), ("2022.04.01", "2021.03.09")])
def test_of_two_unlabelled_dates_side_by_side_the_earlier_is_the_publication(pair):
    assert dates(page("<p><time>{}</time><time>{}</time></p>".format(*pair)))[0] == "2021-03-09"


def test_a_bare_utc_stamp_is_read_in_the_pages_zone():
    dated = estimate(page(head=stamp("2021-03-08T20:00:00Z")))
    assert (dated.published, dated.source) == (date(2021, 3, 9), "metadata")
    assert dated.published_at == datetime(2021, 3, 8, 20, tzinfo=UTC)


@pytest.mark.parametrize("padding", [0, 30_000])
def test_the_shown_day_wins_over_an_instant_within_a_day(padding):
    head = stamp("2021-03-10T02:00:00Z") + stamp("2021-03-10T02:00:00Z", "article:modified_time") + " " * padding
    dated = estimate(page("<p>March 9, 2021</p>", head, language="en"))
    assert (dated.published, dated.published_at) == (date(2021, 3, 9), datetime(2021, 3, 10, 2, tzinfo=UTC))
    assert dated.modified in (date(2021, 3, 9), date(2021, 3, 10))


def test_the_day_in_the_url_wins_over_a_utc_stamp():
    html = page(head=stamp("2021-03-10T02:00:00Z"), language="en")
    assert dates(html, "https://library.example/2021/03/09/room/")[0] == "2021-03-09"


@pytest.mark.parametrize(
    ("written", "day"), [("3日前", "2024-01-07"), ("12月19日", "2023-12-19"), ("1月9日 10:30", "2024-01-09")]
)
def test_some_forms_count_back_from_the_fetch(written, day):
    html = page(f"<p>投稿日：{written}</p>")
    assert dates(html)[0] == day
    assert dates(html, fetched_at=None)[0] is None


@pytest.mark.parametrize(
    ("stamped", "words"),
    [
        ("2021-03-09T10:00:00+09:00", "3月9日"),
        ("2021-09-09T10:00:00+09:00", "2年前"),
        ("2023-12-26T10:00:00+09:00", "2週間前"),
    ],
)
def test_vague_words_mean_the_exact_date_behind_them(stamped, words):
    assert dates(page(f'<time class="published" datetime="{stamped}">{words}</time>'))[0] == stamped[:10]


def test_counting_back_in_an_unknown_zone_does_not_move_an_exact_stamp():
    html = page("<p>2 hours ago</p>", stamp("2024-06-15T10:00:00Z"), language="en")
    assert dates(html, fetched_at="2024-06-15T12:00:00Z")[0] == "2024-06-15"


def test_no_update_lies_before_the_publication():
    head = stamp("2021-03-09") + stamp("2021-03-09", "datePublished") + stamp("2021-03-06", "article:modified_time")
    html = page("<p>Posted 2021-03-05 Updated 2021-03-06</p>", head, language="en")
    published, modified = dates(html, "https://library.example/2021/03/09/room/")
    assert published <= (modified or published)


def test_no_instant_lies_after_the_fetch():
    dated = estimate(page(head=stamp("2024-01-10T23:00:00+09:00")), None, FETCHED)
    assert (dated.published, dated.published_at) == (date(2024, 1, 10), None)


def test_now_is_read_in_the_pages_zone():
    assert dates(page("<p>公開日：2021年3月9日</p>"), fetched_at="2021-03-08T16:00:00Z")[0] == "2021-03-09"
    assert dates(page("<p>公開日：2021年3月9日</p>"), fetched_at="2021-03-08T14:00:00Z")[0] is None


@pytest.mark.parametrize(
    ("language", "host", "end", "day"),
    [
        ("en", "library.example", "", "2021-03-04"),
        ("en", "library.example.uk", "", "2021-04-03"),
        ("de", "library.example", "", "2021-04-03"),
        ("en", "library.example", "<p>The works began on 25/01/2021 and took ten weeks in all.</p>", "2021-04-03"),
    ],
)
def test_day_order(language, host, end, day):
    html = page('<p class="published">03/04/2021</p>', end=end, language=language)
    assert dates(html, f"https://{host}/room.html")[0] == day


def test_a_month_alone_is_a_period_but_no_day():
    dated = estimate(page("<p>公開：2021年3月</p>"))
    assert (dated.published, dated.published_period) == (None, "2021-03")


def test_an_answer_has_its_words_and_a_probability():
    dated = estimate(page("<p>公開日：2021年3月9日</p>"))
    assert (dated.source, dated.evidence) == ("text", "公開日 2021年3月9日")
    assert 0.9 < dated.confidence <= 1


@pytest.mark.parametrize("charset", ["shift_jis", "euc-jp", "iso-2022-jp", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("declared", [True, False])
def test_any_charset(charset, declared):
    html = page("<p>公開日：令和3年3月9日</p>", f'<meta charset="{charset.removesuffix("-sig")}">' if declared else "")
    assert dates(html.encode(charset))[0] == "2021-03-09"


def test_too_many_dates_are_refused():
    with pytest.raises(PageError, match="more than 100 dates"):
        estimate(page("<p>2021年3月9日</p>" * 101), config={"limits": {"max_candidates": 100}})
