import random
import shutil
from functools import reduce
from pathlib import Path

import pytest
from topics.samples import BASEBALL, COOKING, ENGLISH, EXAMPLES, METHODS, page

from webdate_spark import analyze, classify
from webdate_spark.errors import UsageError
from webdate_spark.topics import fitting, svm
from webdate_spark.topics.files import load_scheme, save_scheme
from webdate_spark.topics.fitting import Tally, fit

# Saved in format 1. Every later release must read them, and score as it did.
FORMAT_1 = Path(__file__).parent / "data"


@pytest.mark.parametrize("method", METHODS)
def test_a_scheme_learns_and_survives_saving(method, tmp_path):
    scheme = fit([*EXAMPLES, (None, "料理"), (" ", "料理"), ("題のみ", None)], method)
    rankings = scheme.rank([BASEBALL, COOKING, "", "☆"], 10)
    assert [found and found[0][0] for found in rankings] == ["スポーツ/野球", "料理/和食", [], []]
    save_scheme(scheme, tmp_path)
    config = {"stages": ["topics"], "topics": {"schemes": {"mine": tmp_path}}}
    assert classify([BASEBALL, COOKING, "", "☆"], "mine", config=config) == rankings
    assert analyze(page(COOKING), config=config).schemes["mine"][0]["label"] == "料理/和食"
    assert analyze(page(ENGLISH, "News"), config=config).schemes == {}


@pytest.mark.parametrize(("method", "score"), [("linear", 4.5533e-07), ("frequency", 0.17012), ("retrieval", 0.025863)])
def test_format_1_scores_as_it_did(method, score):
    [[best, second]] = load_scheme(FORMAT_1 / method).rank([f"ＭＬＢの投手\n{BASEBALL}"], 2)
    assert (best[0], second[1]) == ("スポーツ/野球", pytest.approx(score, rel=1e-3))


@pytest.mark.parametrize("max_work", [0, svm.MAX_WORK], ids=["descent", "svm"])
@pytest.mark.parametrize("classes", [2, 3])
def test_documents_are_learnt_by_either_solver(max_work, classes, monkeypatch):
    monkeypatch.setattr(svm, "MAX_WORK", max_work)
    monkeypatch.setattr(fitting, "_TITLE_TERMS", 0)
    examples = [(text, label.partition("/")[0]) for text, label in EXAMPLES] + [("株価と金利", "経済")] * (classes - 2)
    [[first], [second]] = fit(examples).rank([BASEBALL, COOKING], 1)
    assert (first[0], second[0]) == ("スポーツ", "料理") and min(first[1], second[1]) > 0.6


def test_the_papers_methods_read_the_whole_page(tmp_path):
    save_scheme(fit(EXAMPLES, "frequency"), tmp_path)
    html = page(BASEBALL, outside="<a href='/'>酵母 生地 発酵 オーブン</a>" * 50)
    found = analyze(html, config={"stages": ["topics"], "topics": {"schemes": {"mine": tmp_path}}})
    assert (found.schemes["mine"][0]["label"], found.ndc) == ("料理/パン", "783")


def test_a_scheme_in_another_language_can_replace_a_shipped_one(tmp_path):
    save_scheme(fit([(ENGLISH, "sport"), ("Knead the dough and bake the bread in a hot oven. " * 3, "food")]), tmp_path)
    found = analyze(page(ENGLISH, "News"), config={"stages": ["topics"], "topics": {"category": tmp_path}})
    assert (found.category, found.ndc) == ("sport", None)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("examples", "cause"),
    [
        ([], "no row has both"),
        ([("猫", "a"), ("犬", "a")], "every text has the label 'a'"),
        ([("！", "a"), ("？", "b")], "no words"),
        ([("猫", str(number)) for number in range(21)], "21 classes"),
    ],
)
def test_what_cannot_be_learnt_is_refused(method, examples, cause, monkeypatch):
    monkeypatch.setattr(fitting, "MAX_CLASSES", 20)
    with pytest.raises(UsageError, match=cause):
        fit(examples, method)


def test_the_sample_is_capped_keeps_rare_labels_and_ignores_order(monkeypatch):
    monkeypatch.setattr(fitting, "_PART_TEXTS", 50)
    examples = [(f"試合 {number}", "common") for number in range(400)] + [("醤油", "rare")]
    samples = []
    thinned = list(fitting.near_sample(examples, {"common": 400, "rare": 1}, 20))
    assert len(thinned) < 200
    for given in (examples, random.Random(1).sample(examples, len(examples)), thinned):
        tally = Tally("linear", max_texts=20)
        scheme = reduce(Tally.merge, tally.parts(given), tally).scheme()
        samples.append(tally.sample)
    assert samples[0] == samples[1] == samples[2] and len(samples[0]) <= 21
    assert scheme.rank(["醤油"], 1)[0][0][0] == "rare"


@pytest.mark.parametrize("method", METHODS)
def test_a_damaged_model_is_named(method, tmp_path):
    folder = shutil.copytree(FORMAT_1 / method, tmp_path / method)
    (folder / "arrays.npz").write_bytes((folder / "arrays.npz").read_bytes()[:200])
    with pytest.raises(UsageError, match="damaged"):
        load_scheme(folder)
