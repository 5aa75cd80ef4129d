import random

from webdate_spark.dates import DateFinder
from webdate_spark.page import Page
from webdate_spark.report.explain import explain
from webdate_spark.settings import DEFAULTS

TAGS = ["p", "div", "b", "font", "li", "ul", "dt", "dd", "h2", "h3", "table", "tr", "td", "pre", "a", "span"]
BITS = ["<br>", "<hr>", "\n", " ", "<!-- -->", "題名", "2019年", "3月", "Re: 投稿者", "これは本文の文です。" * 5]
BITS += [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "", "/")]
DATES = ["2019/3/{}", "3月{}日", "{}日(月)", "2/{}", "{}日前", "19.03.{} 10:00", "2019年{}月", "{}/3/2019"]
DATES += ['<time datetime="2019-03-{:02}">x</time>', '<time datetime="2019-03-{:02}"> </time>']


def soup(chance):
    before, after = ("".join(chance.choices(BITS, k=chance.randrange(6))) for _ in range(2))
    form, days = chance.choice(DATES), sorted(chance.sample(range(1, 32), chance.randrange(2, 9)), reverse=True)
    entries = (
        f"{before}{(form if chance.random() < 0.9 else chance.choice(DATES)).format(day)}{after}"
        f"〈話{day}〉{chance.choice(BITS) if chance.random() < 0.3 else ''}"
        for day in days
    )
    return f'<html lang="ja"><title>{chance.choice(["日記", "掲示板", "2019年3月"])}</title>{"".join(entries)}'


def test_any_markup_is_cut_without_an_error_or_text_in_two_entries():
    finder, chance, were_split = DateFinder(DEFAULTS), random.Random(3), 0
    for _ in range(600):
        html = soup(chance)
        articles = explain(Page(html), finder).articles
        were_split += bool(articles)
        texts = "".join(article.text for article in articles)
        assert all(texts.count(f"〈話{day}〉") <= 1 for day in range(1, 32)), html
    assert were_split > 100
