"""Rebuilding and scoring, on a corpus of a few rows."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from topics.samples import BASEBALL, COOKING, ENGLISH, EXAMPLES, page

from webdate_spark.cli import main
from webdate_spark.topics.files import load_scheme
from webdate_spark.training.topics import mock_pages, shipped
from webdate_spark.training.topics.evaluate import scored
from webdate_spark.training.topics.written import subjects


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(mock_pages, "_BOOK_PAGES", 10)
    monkeypatch.setattr(shipped, "subjects", lambda: [found for found in subjects() if found.ndc in ("783", "596")])
    titles = [(text, "783" if "スポーツ" in label else "596", 1990) for text, label in EXAMPLES]
    # The second test title is of a class that no training row has.
    titles += [("投手の試合", "783", 2006), ("天体観測", "442", 2006), ("長い夜", "913", 2006)]
    kinds = [(BASEBALL, "783", "趣味とスポーツ"), (COOKING, "596", "生活と文化")] * 10
    empty = {"ndc_also": [], "category_also": [], "url": None}
    tables = {
        "ndc_titles": [{"text": text, "ndc": ndc, "year": year, "kind": "title"} for text, ndc, year in titles],
        "page_topics": [
            {"site": f"site{number}", "html": page(text), "ndc": ndc, "category": category, **empty}
            for number, (text, ndc, category) in enumerate(kinds)
        ],
        "texts_kyoto_wiki": [{"text": COOKING, "category": name} for name in ("仏教", "鉄道")],
        "texts_wikinews": [{"text": f"{text} {n}", "category": ndc} for n, (text, ndc, _) in enumerate(kinds * 2)],
    }
    for name in ("dates_ja", "sites_with_feeds", "page_groups"):
        tables[name] = [{"site": name, "url": None, "html": page(text)} for text in ("今日はいい日でした。", ENGLISH)]
    for name, rows in tables.items():
        pq.write_table(pa.Table.from_pylist(rows), tmp_path / f"{name}.parquet")
    return tmp_path


def test_any_true_label_counts_and_no_answer_is_wrong():
    rankings = [[("a", 0.6), ("b", 0.4)], [("a", 0.6), ("b", 0.4)], [], [("a", 1.0)]]
    assert scored("x", "linear", rankings, [["c", "a"], ["b"], ["a"], ["c"]])[2:5] == (4, 0.25, 0.5)


def test_rebuilding_is_reproducible_and_leaves_out_the_test_titles(corpus):
    for name in "ab":
        assert main(["train", "topics", "--corpus", str(corpus), "--output", str(corpus / name)]) == 0
    for file in (corpus / "a").glob("*/*"):
        assert file.read_bytes() == (corpus / "b" / file.relative_to(corpus / "a")).read_bytes()
    ndc, category = load_scheme(corpus / "a" / "ndc"), load_scheme(corpus / "a" / "category")
    assert ndc.labels == ["596", "783", "913"] and category.vocabulary is ndc.vocabulary


def test_table_11_has_all_three_methods(corpus):
    options = ["--corpus", str(corpus), "--sets", "ndc,wikinews", "--json", str(corpus / "figures.json")]
    assert main(["evaluate", "topics", *options]) == 0
    figures = json.loads((corpus / "figures.json").read_text())
    assert figures["topics.titles.frequency.top1"] == figures["topics.titles.linear_svc.top1"] == 0.5
    for method in ("frequency", "retrieval", "linear"):
        assert figures[f"topics.wikinews.{method}.top1"] == figures[f"topics.pages_ndc.{method}.top10"] == 1
        assert figures[f"topics.kyoto_buddhism.{method}.share"] == 1
