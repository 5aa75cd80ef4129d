import time
from datetime import date, timedelta

import pytest
from articles.layouts import DAYS, ENTRIES, LAYOUTS, page, repeated

from webdate_spark import estimate

URL = "https://example.jp/yamada/log3.html"
PROSE = "".join(f"<p>{text}{text}</p>" for _, _, text in ENTRIES)
ITEMS = "<ul>" + repeated('<li>{y}/{m}/{d} <a href="/a">{title}</a></li>') + "</ul>"
POST = "<dt>{title} 名前：名無しさん ：{y}/{m:02}/{d:02} 12:30 ID:a1b2</dt><dd>{text}</dd>"


def periods(html, url=URL, **arguments):
    return [article.published_period for article in estimate(html, url, **arguments).articles]


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_entry_gets_its_own_date_and_text(name):
    wrapper, entry = LAYOUTS[name]
    dated = estimate(page(wrapper.format(repeated(entry))), URL)
    assert [article.published_period for article in dated.articles] == DAYS
    for index, article in enumerate(dated.articles):
        assert article.position == index
        assert [title in article.text for _, title, _ in ENTRIES] == [index == other for other in range(4)]
        assert [text in article.text for _, _, text in ENTRIES] == [index == other for other in range(4)]
        assert "トップへ戻る" not in article.text
        assert "山田の部屋" not in article.text
        assert article.title.startswith(ENTRIES[index][1])
    assert (dated.published, dated.modified, dated.article_count) == (None, date(2019, 3, 9), 4)


@pytest.mark.parametrize("year", ["<h2>{}年</h2>", "<h2>{}</h2>", "<p><b>【{}年】</b></p>"])
@pytest.mark.parametrize("day", ["{m}月{d}日", "{m}/{d}", "{m:02}-{d:02}", "{m:02}.{d:02}"])
def test_the_year_comes_from_the_heading_above(year, day):
    entry = f"<li>{day} {{title}}</li>"
    body = f"{year.format(2019)}<ul>{repeated(entry, ENTRIES[:3])}</ul>"
    body += f"{year.format(2016)}<ul>{repeated(entry, ENTRIES[3:])}</ul>"
    assert periods(page(body, "記事一覧")) == [*DAYS[:3], "2016-12-24"]


def test_a_fiscal_year_runs_into_the_next():
    body = "<h2>平成30年度</h2><dl>" + repeated("<dt>{m}月{d}日</dt><dd>{title}</dd>") + "</dl>"
    assert periods(page(body, "報道発表")) == DAYS


def test_days_take_their_month_from_the_heading_above():
    entry = "<h3>{d}日(土)</h3><p>{text}</p>"
    body = f"<h2>2019年3月</h2>{repeated(entry, ENTRIES[1:3])}<h2>2019年2月</h2>{repeated(entry, ENTRIES[::-3])}"
    assert periods(page(body, "日記")) == ["2019-03-17", "2019-03-05", "2019-02-24", "2019-02-09"]


def test_the_year_is_written_only_where_it_changes():
    body = "".join(f"<p>{day} 写真を追加</p>" for day in ("2019年3月9日", "2月17日", "1月5日", "2018年12月24日"))
    assert periods(page(body)) == DAYS


def test_without_any_year_entries_count_back_from_the_fetch():
    html = page("<ul>" + repeated("<li>{m}月{d}日 {title}</li>") + "</ul>")
    assert periods(html, fetched_at="2019-06-01") == DAYS
    assert periods(html) == [None] * 4


def test_an_entry_after_the_fetch_has_no_date():
    dated = estimate(page(ITEMS), URL, "2019-03-01")
    assert [article.published_period for article in dated.articles] == [None, *DAYS[1:]]
    assert dated.modified == date(2019, 2, 17)


@pytest.mark.parametrize(
    "entry",
    [
        "<li>{y}年{m}月 {title}</li>",
        '<li><a href="/a">{y}.{m:02} {title}{title}</a></li>',
        "<dt>{y}/{m:02}</dt><dd>{title}</dd>",
        "<h3>{y}年{m}月</h3><p>{text}</p>",
        "<p>{title}（平成{h}年{m}月）</p>",
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_entries_dated_by_month(entry, step):
    articles = estimate(page(repeated(entry, ENTRIES[::step]), "お知らせ"), URL).articles
    assert [article[1:3] for article in articles] == [(None, day[:7]) for day in DAYS[::step]]


def test_days_and_months_in_one_list():
    rows = repeated("<tr><td>{y}年{m}月{d}日<td>{title}", ENTRIES[:2]) + repeated(
        "<tr><td>{y}年{m}月<td>{title}", ENTRIES[2:]
    )
    assert periods(page(f"<table>{rows}</table>")) == [*DAYS[:2], "2019-01", "2018-12"]


def test_items_that_are_sentences():
    assert periods(page(repeated("<li>{y}年{m}月{d}日、{title}を公開しました。</li>"))) == DAYS


def test_the_order_of_numbers_is_the_one_that_keeps_the_sequence():
    items = "".join(
        f"<li>{day} Another release is out</li>" for day in ("02/04/2019", "11/03/2019", "05/03/2019", "09/01/2019")
    )
    html = f'<html lang="en"><title>News</title><ul>{items}</ul>'
    assert periods(html, "https://example.com/n.html") == ["2019-04-02", "2019-03-11", "2019-03-05", "2019-01-09"]


def test_a_diary_may_run_forwards():
    assert periods(page(repeated(LAYOUTS["date headings"][1], ENTRIES[::-1]))) == DAYS[::-1]


def test_a_front_page_is_split_at_its_news_whatever_its_metadata():
    head = '<meta property="article:published_time" content="2019-03-09T10:00:00+09:00">'
    dated = estimate(page(f"{PROSE}<h2>新着情報</h2>{ITEMS}{PROSE}", head=head), "https://example.jp/")
    assert (dated.published, dated.article_count) == (None, 4)


def test_a_thread_has_its_opening_date():
    dated = estimate(page(f"<dl>{repeated(POST, ENTRIES[::-1])}</dl>"), URL)
    assert [article.published_period for article in dated.articles] == DAYS[::-1]
    assert (dated.published, dated.source) == (date(2018, 12, 24), "text")


def test_a_thread_of_vague_dates_keeps_its_stated_day():
    head = '<meta property="article:published_time" content="2018-12-24T10:00:00+09:00">'
    posts = repeated("<div><p>投稿者 山田</p><p>2年前</p><p>{text}</p></div>")
    dated = estimate(page(posts, "掲示板", head), URL, "2021-03-01")
    assert (dated.published, dated.article_count) == (date(2018, 12, 24), 4)


def test_a_board_sets_replies_apart_from_first_posts():
    post = "<b>{title}</b> 投稿者：山田 投稿日：{y}/{m}/{d} 12:30<br>{text}"
    replies = repeated(f'<div class="res"><hr>{post}</div>', ENTRIES[2::-1])
    html = page(f'<div class="top">{repeated(post, ENTRIES[3:])}{replies}</div>', "掲示板")
    assert periods(html) == DAYS[::-1]
    assert estimate(html, URL).published == date(2018, 12, 24)


def test_packed_days():
    assert periods(page(repeated("<h3>{y}{m:02}{d:02}</h3><p>{text}</p>"), "日記")) == DAYS


def test_an_entry_shown_under_two_tabs_is_one():
    assert periods(page(f"<div>{ITEMS}</div><div>{ITEMS}</div>", "お知らせ")) == DAYS


def test_a_guest_book_is_a_list():
    dated = estimate(page(f"<dl>{repeated(POST)}</dl>", "掲示板"), URL)
    assert (dated.published, dated.modified, dated.article_count) == (None, date(2019, 3, 9), 4)


LONG = "{text}{text}{text}"
COMMENTS = repeated(f"<div><p>名無し {{y}}/{{m}}/{{d}} 12:30</p><p>{LONG}</p></div>", ENTRIES[::-1])
PARTS_OF_ONE_ARTICLE = {
    "comments": f'<div id="comments">{COMMENTS}</div>',
    "unmarked comments": "<h2>コメント</h2><dl>" + repeated(POST, ENTRIES[::-1]) + "</dl>",
    "sidebar": f'<div class="sidebar"><h2>新着記事</h2>{ITEMS}</div>',
    "teasers": f"<h2>新着記事</h2>{ITEMS}",
    "timeline": "<h2>これまでの経緯</h2><dl>" + repeated("<dt>{y}年{m}月{d}日</dt><dd>" + LONG) + "</dl>",
    "change history": "<h2>更新履歴</h2><ul>" + repeated("<li>{y}/{m}/{d} " + LONG) + "</ul>",
    "schedule": "<table>" + repeated("<tr><td>{m}月{d}日</td><td>" + LONG, ENTRIES[::-1]) + "</table>",
}


@pytest.mark.parametrize("name", PARTS_OF_ONE_ARTICLE)
@pytest.mark.parametrize("byline", ["", '<p class="date">公開日：2018年11月3日</p>'])
def test_one_article_stays_one(name, byline):
    dated = estimate(page(byline + PROSE + PARTS_OF_ONE_ARTICLE[name], "柱時計の直し方"), URL)
    assert dated.articles == []
    if byline:
        assert dated.published == date(2018, 11, 3)


def test_a_short_notice_with_longer_comments():
    comments = repeated("<li><p>{text}</p><p>2019/3/9 1{m}:30</p></li>", ENTRIES[:3])
    dated = estimate(
        page(f"<p>2019/3/7 21:04</p><p>梅を漬けた。</p><h2>コメント</h2><ul>{comments}</ul>", "お知らせ"), URL
    )
    assert (dated.published, dated.articles) == (date(2019, 3, 7), [])


MENU = "".join(f'<a href="/{number}">項目{number}</a><br>' for number in range(40))
SIX_ITEMS = (
    "<ul>" + "".join(f"<li>2019/3/{day} 写真のページに新しい作品を追加</li>" for day in range(9, 3, -1)) + "</ul>"
)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("山田の部屋", MENU + SIX_ITEMS),
        ("山田の部屋", f"<h2>What's New</h2>{SIX_ITEMS}{PROSE}"),
        ("更新履歴", f"<p>1997年4月1日 公開</p>{SIX_ITEMS}"),
        ("お知らせ", PROSE + SIX_ITEMS),
    ],
    ids=["a menu", "text below", "a date above", "an introduction"],
)
def test_a_list_is_found_beside(title, body):
    assert len(periods(page(body, title))) == 6


def test_teasers_set_as_the_article_is():
    teaser = '<div class="post"><h2>{title}</h2><p class="date">{y}/{m}/{d}</p></div>'
    html = page(f'<div class="post"><p class="date">2019/4/1</p>{PROSE}</div>{repeated(teaser)}')
    assert periods(html) == []


def test_section_numbers_are_no_diary():
    body = "".join(f"<h2>12.3.{number} 表の幅</h2>{PROSE}" for number in range(1, 6))
    assert periods(page(body, "仕様書")) == []


@pytest.mark.parametrize("name", ["items", "breaks", "preformatted", "title headings", "one line"])
def test_time_grows_with_the_number_of_entries(name):
    wrapper, entry = LAYOUTS[name]

    def seconds(count):
        days = (date(2024, 1, 1) - timedelta(index // 2) for index in range(count))
        entries = [(day.timetuple()[:3], "題名", "本文" + "甲乙"[index % 2]) for index, day in enumerate(days)]
        html = page(wrapper.format(repeated(entry, entries)))
        start = time.process_time()
        assert estimate(html, URL).article_count == count
        return time.process_time() - start

    assert seconds(10_000) < 35 * seconds(1_000)
