"""Page groups, with real Spark. Every kind of work lies on a site of its own, and all are grouped in one go."""

from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import pairwise

import pytest

from webdate_spark.quality import Judge
from webdate_spark.settings import DEFAULTS
from webdate_spark.spark.groups import STATE_TABLE, group_pages
from webdate_spark.spark.groups_trial import staged_frame
from webdate_spark.training.quality.examples import staged_row

SEA = "<p>灯台守は毎朝、岬の先まで歩いて海の色を確かめた。その日の記録は帳面に残された。</p>" * 6
FOOD = "<p>玉葱を弱火で炒め、小麦粉を加えてから牛乳で少しずつ溶きのばすと、滑らかなソースになる。</p>" * 6
MONDAY, TUESDAY = date(2025, 3, 3), date(2025, 3, 4)


def work(top, title, chapters, text=SEA):
    """A table of contents and its chapters, which link back."""
    items = "".join(f"<li><a href='{path}'>第{number}章</a>" for number, path in enumerate(chapters, 1))
    pages = {top: f"<title>{title}</title><p>{title}の全章です。<ol>{items}</ol>"}
    for number, path in enumerate(chapters, 1):
        pages[path] = f"<title>{title} 第{number}章</title>{text}<a href='{top}'>戻る</a>"
    return pages


def chain(paths, previous="前へ", following="次へ"):
    pages = dict.fromkeys(paths, f"<title>岬の記録</title>{SEA}")
    for before, after in pairwise(paths):
        pages[before] += f"<a href='{after}'>{following}</a>" * bool(following)
        pages[after] += f"<a href='{before}'>{previous}</a>" * bool(previous)
    return pages


def numbered(pattern, count=4):
    return [pattern.format(number) for number in range(1, count + 1)]


POSTS = {
    "gull": "かもめの巣を見つけた",
    "stew": "白いシチューの作り方",
    "storm": "台風のあとの浜辺",
    "lamp": "古いランプを直す",
}


def blog():
    """A month's list of posts, each of which leads on to the next: none is part of another."""
    links = [f"<a href='{name}.html'>{title}</a>" for name, title in POSTS.items()]
    pages = [{"/2024/05/": "<title>2024年5月 | 岬だより</title>" + "".join(links)}]
    for name, following in zip(POSTS, [*POSTS, "tide"][1:], strict=True):
        html = f"<title>{POSTS[name]} | 岬だより</title><link rel=next href='{following}.html'>{SEA}"
        pages.append({f"/2024/05/{name}.html": html})
    return pages


BOOK = work("/book/index.html", "岬の記録", numbered("/book/{}.html"))
# Each site lists its groups; a group's first page is its top.
SITES = {
    "folder": [BOOK, {"/": f"<title>岬の家</title>{SEA}<a href='book/'>岬の記録</a>"}],
    "shared-folder": [
        work("/a/misaki.html", "岬の記録", numbered("/a/misaki{}.html")),
        work("/a/ryouri.html", "洋食の基本", numbered("/a/ryouri{}.html"), FOOD),
        {"/a/link.html": f"<title>リンク集</title>{FOOD}"},
    ],
    "pretty-urls": [work("/guide/", "岬の記録", numbered("/guide/step{}/"))],
    "long-chain": [chain(numbered("/tale/p{}.html", 40))],
    "next-only": [chain(["/x/dawn.html", "/x/noon.html", "/x/dusk.html"], "", "Next »")],
    "previous-only": [chain(["/x/dawn.html", "/x/noon.html", "/x/dusk.html"], "« Previous", "")],
    "ring": [BOOK | {"/book/4.html": BOOK["/book/4.html"] + "<a href='index.html'>次へ</a>"}],
    "frames": [
        {
            "/f/index.html": "<title>岬</title><frameset><frame src=menu.html><frame src=/main.html></frameset>",
            "/f/menu.html": f"<title>menu</title>{FOOD}",
            "/main.html": f"<title>main</title>{SEA}",
        }
    ],
    "blog": blog(),
}


def rows_of(site, pages, **columns):
    judge = Judge()
    return [staged_row(judge, f"https://{site}.example{path}", html, **columns) for path, html in pages.items()]


def by_page(result):
    rows = result.columns.toArrow().to_pylist()
    found = {row.pop("page_id"): row for row in rows}
    assert len(found) == len(rows)
    return found


@pytest.fixture(scope="module")
def staged():
    rows = [row for site, groups in SITES.items() for pages in groups for row in rows_of(site, pages)]
    rows += rows_of("twice", BOOK, fetched_at=datetime(2025, 3, 2, tzinfo=UTC))
    rows += [row | {"page_id": f"again {row['url']}"} for row in rows_of("twice", BOOK)]
    rows += [row | {"status": 404} if row["url"].endswith("2.html") else row for row in rows_of("broken", BOOK)]
    return rows + [staged_row(Judge(), None, SEA, page_id=f"no url {number}") for number in range(2)]


@pytest.fixture(scope="module")
def grouped(spark, staged):
    return by_page(group_pages(staged_frame(spark, staged), {}, DEFAULTS, MONDAY))


@pytest.mark.parametrize("site", SITES)
def test_each_page_gets_its_top_and_role(grouped, site):
    wanted = {}
    for pages in SITES[site]:
        top, *members = (f"https://{site}.example{path}" for path in pages)
        wanted |= {top: (top, "top" if members else "alone")} | dict.fromkeys(members, (top, "member"))
    assert {url: (grouped[url]["group_top"], grouped[url]["group_role"]) for url in wanted} == wanted


def test_no_page_is_lost_and_captures_of_one_url_agree(staged, grouped):
    assert set(grouped) == {row["page_id"] for row in staged}
    for path in BOOK:
        url = f"https://twice.example{path}"
        assert grouped[url] == grouped[f"again {url}"]
        assert grouped[url]["group_top"] == "https://twice.example/book/index.html"


def test_errors_and_pages_without_a_url_stand_alone(grouped):
    assert grouped["https://broken.example/book/1.html"]["group_role"] == "member"
    apart = ("https://broken.example/book/2.html", "no url 0", "no url 1")
    assert {grouped[page]["group_role"] for page in apart} == {"alone"}


def test_a_group_scores_half_way_between_its_mean_and_its_best_page(staged, grouped):
    own = {row["page_id"]: row["usefulness"] for row in staged}
    book = [f"https://folder.example{path}" for path in BOOK]
    scores = [own[url] for url in book]
    for url in book:
        assert grouped[url]["group_usefulness"] == pytest.approx((max(scores) + sum(scores) / 5) / 2, abs=1e-4)
    assert grouped["https://folder.example/"]["group_usefulness"] == own["https://folder.example/"]


def test_top_pages_are_kept_for_later_nights_up_to_a_cap(spark):
    settings = replace(DEFAULTS, quality=replace(DEFAULTS.quality, tops_per_site=2))
    top, *chapters = rows_of("nights", BOOK)
    lesser = {f"/n/{name}.html": f"{SEA}<a href='other.html'>ほか</a>" for name in "abcd"}
    monday = group_pages(staged_frame(spark, [top, *rows_of("nights", lesser)]), {}, settings, MONDAY)
    state = monday.state[STATE_TABLE].toArrow()
    assert len(state) == 2
    assert top["url"] in state["url"].to_pylist()

    tuesday = group_pages(staged_frame(spark, chapters), {STATE_TABLE: spark.createDataFrame(state)}, settings, TUESDAY)
    tops = {page: row["group_top"] for page, row in by_page(tuesday).items()}
    assert tops == {row["page_id"]: top["url"] for row in chapters}
    # It expires by the night on which it was crawled, however often it has served since.
    assert {row.url: row.last_seen for row in tuesday.state[STATE_TABLE].collect()}[top["url"]] == MONDAY
