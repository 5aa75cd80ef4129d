import unicodedata

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from webdate_spark.page.terms import fold
from webdate_spark.topics.dictionary import Dictionary
from webdate_spark.topics.keys import KeyTable, keys_of
from webdate_spark.training.topics.vectors import dictionary_of

KEYS = st.one_of(st.integers(0, 20), st.integers(2**32 - 3, 2**32 - 1), st.integers(0, 2**32 - 1))
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@quick
@given(st.text(st.one_of(st.sampled_from("かカe゙゚ﾞｶ（㍿́゛Ａ、〕ゟヿ가ᅡᆨ"), st.characters())))
def test_fold_is_nfkc(text):
    assert fold(text) == unicodedata.normalize("NFKC", text).lower()


@quick
@given(st.sets(KEYS), st.lists(KEYS))
def test_the_key_table_finds_what_a_list_would(held, asked):
    held = sorted(held)
    found, places = KeyTable(np.array(held, np.uint32)).find(np.array(asked, np.uint32))
    assert list(zip(found, places, strict=True)) == [(n, held.index(key)) for n, key in enumerate(asked) if key in held]


def test_a_word_is_a_match_that_no_longer_one_covers():
    known = ["京都", "東京都", "ラン", "ランキング", "java", "javascript", "猫"]
    dictionary = Dictionary.of(keys_of(known), np.arange(len(known)), np.eye(len(known)))
    _, rows = dictionary.read(["東京都のﾗﾝｷﾝｸﾞ", "JavaScript と京", "都の猫"])
    found = sorted((text, known[row]) for text, row in zip(rows.texts, rows.items, strict=True))
    assert found == [(0, "ランキング"), (0, "東京都"), (1, "javascript"), (2, "猫")]


def test_the_dictionary_leaves_out_grammar_and_adds_short_spellings():
    words = [("の", 0), ("サーバー", 1), ("Java", 2)]
    _, rows = dictionary_of(words, np.random.default_rng(0).normal(size=(3, 4))).read(["javaのサーバ"])
    assert sorted(rows.items) == [1, 2]
