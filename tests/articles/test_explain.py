import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from articles.layouts import LAYOUTS, page, repeated
from bs4 import BeautifulSoup

from webdate_spark import estimate
from webdate_spark.cli import main
from webdate_spark.dates import DateFinder
from webdate_spark.page import Page
from webdate_spark.report.explain import explain
from webdate_spark.settings import load_settings

BODY = (
    "<p>掲載日：2023年8月21日 <b>防災課</b></p><p>訓練の開催日は2023年9月3日です。8月31日までに申し込んでください。</p>"
)
NOTICE = page(BODY, "避難訓練について")


@pytest.fixture
def run(tmp_path, capsys):
    def run(html, *options):
        (tmp_path / "page.html").write_text(html, "utf-8")
        assert main(["explain", str(tmp_path / "page.html"), *options]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("method", ["default", "2M"])
def test_the_explanation_holds_the_models_own_scores(method):
    finder = DateFinder(load_settings({"dates": {"method": method}}))
    explanation = explain(Page(NOTICE), finder)
    scanned = {(each.period, each.margin) for each in finder.scan(Page(NOTICE)).candidates}
    assert scanned
    assert scanned <= {(each.period, each.margin) for each in explanation.candidates}
    assert explanation.dated.published == estimate(NOTICE, config={"dates": {"method": method}}).published
    assert [pile.period for pile in explanation.vote if pile.won and pile.field == "published"] == ["2023-08-21"]
    marks = [(piece.text, piece.numbers) for piece in explanation.text if piece.is_date]
    assert marks == [("2023年8月21日", (1,)), ("2023年9月3日", (2,)), ("8月31日", ())]
    assert all(each.features for each in explanation.candidates)


def test_plain_text(run):
    text = run(NOTICE)
    assert "published    2023-08-21" in text
    assert "掲載日：⟦2023年8月21日⟧[1] 防災課\n" in text
    assert "Without a fetch time" in text
    assert "Without a fetch time" not in run(NOTICE, "--fetched-at", "2023-10-01")


def test_marks_are_in_place_when_only_the_headline_was_read():
    head = "".join(f'<meta property="article:{key}_time" content="2023-08-21">' for key in ("published", "modified"))
    menu = "<p>メニューの項目</p>" * 3_000
    html = f"<title>避難訓練について</title>{head}{menu}<h1>避難訓練について</h1><p>掲載日：2023年8月21日</p>{menu}"
    explanation = explain(Page(html), DateFinder(load_settings()))
    assert any("not searched" in sentence for sentence in explanation.route)
    assert next(piece.text for piece in explanation.text if piece.numbers) == "2023年8月21日"


def test_page_text_stays_text(run, tmp_path):
    hostile = "&lt;script&gt;alert(1)&lt;/script&gt;&lt;img src=x&gt;\x1b[2J"
    html = page(f"<p>{hostile}</p>{BODY}", hostile)
    run(html, "-o", str(tmp_path / "why.html"), "--url", 'https://example.jp/"><script>')
    soup = BeautifulSoup((tmp_path / "why.html").read_text("utf-8"), "html.parser")
    assert not soup.select("script, img, [src]")
    assert "<script>alert(1)</script>" in soup.select_one(".text").text
    assert soup.select_one(".text mark.chosen").text == "2023年8月21日"
    assert all(soup.find(id=link["href"][1:]) for link in soup.select("a[href]"))
    assert "\x1b" not in run(html)


def test_a_list_shows_its_entries(run):
    text = run(page(repeated(LAYOUTS["containers"][1])))
    assert "cuts the page into 4 entries" in text
    assert "3 2018-12-24  雪の降る夜に" in text


def test_a_page_with_no_text(run):
    assert "The page has none." in run("<html><body></body></html>", "--format", "html")


def test_url_picks_a_page_of_a_crawl(tmp_path, capsys):
    crawl = str(tmp_path / "crawl.parquet")
    pq.write_table(pa.table({"url": ["https://a.example/", "https://b.example/"], "html": [page(""), NOTICE]}), crawl)
    assert main(["explain", crawl, "--url", "https://b.example/"]) == 0
    assert "published    2023-08-21" in capsys.readouterr().out
    assert main(["explain", crawl, "--url", "https://c.example/"]) == 2
    assert "no HTML page for https://c.example/" in capsys.readouterr().err


def test_the_page_is_never_overwritten(tmp_path):
    (path := tmp_path / "page.html").write_text(NOTICE, "utf-8")
    assert main(["explain", str(path), "-o", str(path)]) == 2
    assert path.read_text("utf-8") == NOTICE
