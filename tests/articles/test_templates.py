import pickle
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from articles.layouts import DAYS, ENTRIES, page, repeated

from webdate_spark import estimate
from webdate_spark.dates import DateFinder
from webdate_spark.dates.templates.catalog import Catalog, shipped_templates
from webdate_spark.errors import UsageError
from webdate_spark.page import Page
from webdate_spark.settings import load_settings

EXAMPLE = Path(__file__).parents[2] / "conf" / "template.example.toml"
RELEASE = "https://press.example.jp/releases/1.html"
MISLEADING = '<meta property="article:published_time" content="2020-01-01T10:00:00+09:00">'


def config(**keys):
    return {"templates": [{"name": "mine", "url": "example", "date": ".d", **keys}]}


def test_a_template_outranks_the_model_on_its_own_pages_only():
    body = '<div id="release"><p class="issued">令和元年5月7日 15:00</p><p class="revised">2020/2/3</p>本文です。</div>'
    html = page(body, head=MISLEADING)
    dated = estimate(html, RELEASE, config=EXAMPLE)
    assert (dated.published, dated.modified, dated.source) == (date(2019, 5, 7), date(2020, 2, 3), "template")
    assert (dated.published_at, dated.articles) == (datetime(2019, 5, 7, 6, tzinfo=UTC), [])
    assert estimate(html, "https://other.example.jp/releases/1.html", config=EXAMPLE).source != "template"


def test_one_heading_dates_the_entries_below_it():
    entry = '<div class="entry"><h3>{title}</h3><div class="text"><p>{text}</p></div>共有する</div>'
    body = f'<h2 class="day">2019年3月9日</h2>{repeated(entry, ENTRIES[:2])}'
    body += f'<h2 class="day">1月5日</h2>{repeated(entry, ENTRIES[2:3])}'
    dated = estimate(page(body), "https://diary.example.jp/", config=EXAMPLE)
    assert [article[2:] for article in dated.articles] == [
        (day, title, text) for day, (_, title, text) in zip([DAYS[0], DAYS[0], DAYS[2]], ENTRIES, strict=False)
    ]
    assert (dated.published, dated.modified) == (None, date(2019, 3, 9))


def test_a_thread_by_generator_and_attribute():
    post = '<li class="post"><span class="stamp" data-posted="{y}{m:02}{d:02}">昔</span>{text}</li>'
    html = page(f"<ul>{repeated(post, ENTRIES[::-1])}</ul>", head='<meta name="generator" content="ExampleBBS 2">')
    dated = estimate(html, config=EXAMPLE)
    assert [article.published_period for article in dated.articles] == DAYS[::-1]
    assert (dated.published, dated.source) == (date(2018, 12, 24), "template")


@pytest.mark.parametrize(
    ("selector", "head", "body"),
    [
        ("meta[name=x]", '<meta name="x" content="2019-03-08T16:00:00Z">', ""),
        (".d", "", '<time class="d" datetime="2019-03-08T01:00:00Z">2019/3/9</time>'),
        (".d", "", '<p class="d">20190309</p>'),
        (".d", "", '<p class="d">3日前</p>'),
        (".d", "", '<p class="d">山田</p><p class="d">2019/3/9</p><p class="d">2019/3/10</p>'),
    ],
)
def test_where_a_date_may_stand(selector, head, body):
    dated = estimate(page(body, head=head), RELEASE, "2019-03-12T03:00Z", config=config(date=selector))
    assert (dated.published, dated.source) == (date(2019, 3, 9), "template")


@pytest.mark.parametrize("body", ["", '<p class="d">未定</p>', '<p class="d">2031/1/1</p>'])
def test_a_template_that_finds_nothing_falls_through_and_is_named(body):
    finder = pickle.loads(pickle.dumps(DateFinder(load_settings(config()))))
    scan = finder.scan(Page(page(body, head=MISLEADING), RELEASE, datetime(2021, 1, 1, tzinfo=UTC)))
    assert scan.missed_templates == ["mine"]
    assert finder.decide(scan).published == date(2020, 1, 1)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"url": "*.example.jp"}, "url"),
        ({"generator": "("}, "generator"),
        ({"date": "p >"}, "date"),
        ({"article": "//div[@id]"}, "article"),
        ({"body": "p:nonsense"}, "body"),
        ({"url": ""}, "needs url"),
        ({"date": ""}, "needs a selector"),
    ],
)
def test_a_bad_template_is_refused_by_name(keys, cause):
    with pytest.raises(UsageError, match=f"'mine'.*{cause}"):
        DateFinder(load_settings(config(**keys)))


def test_names_are_unique():
    with pytest.raises(UsageError, match="two templates are named 'mine'"):
        DateFinder(load_settings({"templates": config()["templates"] * 2}))


def generator(name):
    return f'<meta name="generator" content="{name}">'


# Per engine: an address, what its head holds, and an entry in its markup.
ENGINES = {
    "hatena-blog": (
        "", '<link data-admin-domain="//blog.hatena.ne.jp">',
        '<article class="entry"><header class="entry-header"><div class="date"><time>{y}-{m:02}-{d:02}</time></div>'
        '<h1 class="entry-title">{title}</h1></header><div class="entry-content">{text}</div></article>',
    ),
    "ameba-blog": (
        "https://ameblo.jp/x/", "",
        '<article class="js-entryWrapper"><a class="skinArticleTitle">{title}</a><span class="articleTime">'
        '<time>{y}-{m:02}-{d:02} 10:00:00</time></span><div class="articleText">{text}</div></article>',
    ),
    "livedoor-blog": (
        "", '<link href="https://parts.blog.livedoor.jp/css/template.css">',
        '<article class="article"><p class="article-header-date">{y}年{m}月{d}日</p>'
        '<h1 class="article-title">{title}</h1><div class="article-body">{text}</div></article>',
    ),
    "excite-blog": (
        "https://x.exblog.jp/", "",
        '<div class="POST"><div class="POST_HEAD"><h2>{title}</h2></div><div class="POST_BODY">{text}</div>'
        '<div class="POST_TAIL"><span class="TIME">by x | {y}-{m:02}-{d:02} 23:31</span></div></div>',
    ),
    "goo-blog": (
        "https://blog.goo.ne.jp/x/", "",
        '<div class="entry"><div class="entry-top"><h3>{title}</h3><span class="entry-top-info-time">'
        '{y}-{m:02}-{d:02}</span></div><div class="entry-body-text">{text}</div></div>',
    ),
    "cocolog": (
        "http://x.cocolog-nifty.com/blog/", "",
        '<h2 class="date-header">{y}年{m}月{d}日</h2><div class="entry"><h3>{title}</h3>'
        '<div class="entry-body">{text}</div></div>',
    ),
    "movable-type": (
        "", generator("Movable Type 4.2"),
        '<div class="entry-asset"><div class="asset-header"><h2 class="asset-name">{title}</h2>'
        '<abbr class="published">{y}年{m}月{d}日</abbr></div><div class="asset-content">{text}</div></div>',
    ),
    "tdiary": (
        "", generator("tDiary 5.0"),
        '<div class="day"><h2><span class="date">{y}-{m:02}-{d:02}</span> <span class="title">{title}</span></h2>'
        '<div class="body">{text}</div></div>',
    ),
    "blogger": (
        "", generator("blogger"),
        '<h2 class="date-header">{y}年{m}月{d}日土曜日</h2><div class="post-outer"><h3 class="post-title">{title}</h3>'
        '<div class="post-body">{text}</div></div>',
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", [template.name for template in shipped_templates()])
def test_a_shipped_template_reads_an_entry_and_a_front_page(name):
    url, head, entry = ENGINES[name]
    single = page(repeated(entry, ENTRIES[:1]), head=head)
    dated = estimate(single, url or None)
    assert (dated.published, dated.source, dated.articles) == (date(2019, 3, 9), "template", [])
    articles = estimate(page(repeated(entry, ENTRIES[:2]), head=head), url or None).articles
    assert [article[2:] for article in articles] == [(DAYS[index], *ENTRIES[index][1:]) for index in (0, 1)]
    turned_off = {"templates": [{"name": name, "enabled": False}]}
    assert estimate(single, url or None, config=turned_off).source != "template"


def test_the_shipped_templates_pass_the_checks_on_a_users():
    assert Catalog(shipped_templates()).meant_for(Page("", "https://ameblo.jp/x/"), False)[0].name == "ameba-blog"
