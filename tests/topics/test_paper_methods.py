"""Both methods against the paper's formulas, written out term by term."""

import math
from collections import Counter

import pytest
from topics.samples import BASEBALL, COOKING, EXAMPLES

from webdate_spark.page import Page
from webdate_spark.page.terms import without_symbols, words
from webdate_spark.topics import fitting, page_text
from webdate_spark.topics.text import main_part, paper_part

LABELS = sorted({label for _, label in EXAMPLES})


def test_words_are_dictionary_forms_without_symbols():
    assert words("猫が、走った！ ＰＣ") == ["猫", "が", "走る", "た", *words("pc")]


@pytest.mark.parametrize("query", [BASEBALL, COOKING])
def test_method_1_sums_relative_frequencies(query):
    counts = Counter((word, label) for text, label in EXAMPLES for word in words(text))

    def weight(word, label):
        everywhere = [counts[word, other] for other in LABELS if counts[word, other]]
        return (
            counts[word, label] / sum(everywhere) * (math.log(len(LABELS) / len(everywhere)) + 1) if everywhere else 0
        )

    sums = [sum(weight(word, label) for word in words(query)) for label in LABELS]
    [scores] = fitting.fit(EXAMPLES, "frequency").scores([query])
    assert scores == pytest.approx([value / sum(sums) for value in sums], rel=1e-5)


@pytest.mark.parametrize("query", [BASEBALL, COOKING])
@pytest.mark.parametrize("part", [3, 100])
def test_method_2_takes_the_cosine_of_saltons_weights(query, part, monkeypatch):
    monkeypatch.setattr(fitting, "_PART_TEXTS", part)

    def bigrams(text):
        letters = without_symbols(text)
        return Counter(letters[at : at + 2] for at in range(len(letters) - 1))

    holders = Counter(bigram for text, _ in EXAMPLES for bigram in bigrams(text))
    idf = {bigram: math.log(len(EXAMPLES) / count) for bigram, count in holders.items()}
    asked = bigrams(query)
    q = {term: (0.5 + 0.5 * f / max(asked.values())) * idf[term] for term, f in asked.items() if term in idf}
    best = dict.fromkeys(LABELS, 0)
    for text, label in EXAMPLES:
        d = {term: f * idf[term] for term, f in bigrams(text).items()}
        cosine = sum(d[term] * q.get(term, 0) for term in d) / math.hypot(*d.values()) / math.hypot(*q.values())
        best[label] = max(best[label], cosine)
    [scores] = fitting.fit(EXAMPLES, "retrieval").scores([query])
    assert scores == pytest.approx(list(best.values()), rel=2e-3)


def test_the_papers_text_is_title_meta_and_whole_body():
    head = "<title>題</title><meta name='Keywords' content='鍵'><meta name='description' content='説明'>"
    page = Page(f"{head}<nav><a href='/'>案内</a></nav><article><p>{BASEBALL * 40}</p><p>結び</p></article>")
    text = page_text(page, with_paper_text=True)
    assert paper_part(text).split("\n") == ["題", "鍵", "説明", "案内", BASEBALL * 40, "結び"]
    assert main_part(text) == page_text(page) and "案内" not in page_text(page)
