import io
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from topics.samples import BASEBALL, COOKING, ENGLISH, page

from webdate_spark import analyze, classify
from webdate_spark.cli import main
from webdate_spark.errors import UsageError
from webdate_spark.models.files import SHIPPED
from webdate_spark.settings import DEFAULTS
from webdate_spark.topics import Subjects
from webdate_spark.topics.files import shipped_scheme
from webdate_spark.training.topics.written import categories, subjects

TOPICS = {"stages": ["topics"]}


@pytest.mark.parametrize(
    ("title", "ndc"), [("はじめての線形代数", "411"), ("Ｐｙｔｈｏｎプログラミング入門", "007"), ("将棋の定跡", "796")]
)
def test_titles(title, ndc):
    [ranking] = classify([title])
    scores = [score for _, score in ranking]
    assert (ranking[0][0], len(ranking), scores) == (ndc, 10, sorted(scores, reverse=True))
    assert 0 < sum(scores) <= 1.0001


@pytest.mark.parametrize(("text", "labels"), [(BASEBALL, ("783", "趣味とスポーツ")), (COOKING, ("596", "生活と文化"))])
def test_a_page_is_classified_by_its_main_text(text, labels):
    menu = "".join(f"<a href='/{word}'>{word}</a>" for word in ["株価", "投資信託", "為替", "銀行"] * 10)
    found = analyze(page(text, outside=menu), config=TOPICS)
    assert (found.ndc, found.category) == labels
    assert found.ndc_top[0] == {"label": found.ndc, "score": found.ndc_score} and found.schemes is None


@pytest.mark.parametrize(
    "html", [page("準備中"), page(ENGLISH, "News"), page("2024/01/01 12:00 " * 20), "<html></html>"]
)
def test_too_little_text_or_another_language_gives_null(html):
    found = analyze(html, config=TOPICS)
    assert {found.ndc, found.ndc_score, found.ndc_top, found.category, found.category_top} == {None}


def test_texts_that_say_nothing_get_no_labels():
    assert classify(["", "！？", None, ENGLISH]) == [[]] * 4
    assert classify([]) == []


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(st.one_of(st.sampled_from("猫カーのa \n\ud800\0"), st.characters()), max_size=150), max_size=4))
def test_a_text_scores_the_same_in_any_batch(texts):
    texts = [*texts, BASEBALL]
    assert classify(texts * 9) == [classify([text])[0] for text in texts] * 9


@pytest.mark.parametrize(("arguments", "cause"), [((["a"], "udc"), "ndc, category"), ((["a"], "ndc", 0), "at least 1")])
def test_wrong_arguments(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        classify(*arguments)


def test_the_command_prints_what_classify_gives(capsys, monkeypatch):
    lines = [BASEBALL, "", COOKING]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\r\n".join(lines).encode("cp932"))))
    assert main(["classify", "-", "--scheme", "category", "-k", "2"]) == 0
    printed = [json.loads(line)["labels"] for line in capsys.readouterr().out.splitlines()]
    assert [[tuple(entry.values()) for entry in found] for found in printed] == classify(lines, "category", 2)


def test_the_models_are_small_and_travel_by_name():
    assert sum(file.stat().st_size for file in SHIPPED.glob("*/*")) < 25e6
    assert len(pickle.dumps(Subjects(DEFAULTS))) < 1_000


def test_the_written_labels_are_classes_of_the_schemes():
    assert shipped_scheme("category").labels == categories() and len(categories()) == 14
    assert {subject.ndc for subject in subjects()} <= set(shipped_scheme("ndc").labels)
