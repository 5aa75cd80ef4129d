from datetime import date

import pytest

from webdate_spark import estimate
from webdate_spark.dates.paper import FEATURE_SETS, expressions_of, features_of
from webdate_spark.page import Page
from webdate_spark.training.dates.examples import LabelledPage, example_of
from webdate_spark.training.dates.fit_paper import first_match_labels

PAGE = """<title>お知らせ</title><meta name="date" content="2019-01-01"><p>2021年3月9日 掲載</p><h1>休館のお知らせ</h1>
<p>点検のため2021年4月12日から4月16日まで休館します。ご注意ください。</p><p>2021年3月9日の会議で決まりました。</p>"""


def test_table_1_counts_sentences_morphemes_and_dates():
    expressions = expressions_of(Page(PAGE))
    assert [(each.period, each.complete) for each in expressions] == [
        ("2021-03-09", True),
        ("2021-04-12", True),
        (None, False),
        ("2021-03-09", True),
    ]
    assert expressions[1].counts == {
        "sentences before": 2,
        "sentences after": 2,
        "morphemes before": 3,
        "morphemes after": 10,
        "dates before in sentence": 0,
        "dates after in sentence": 1,
        "dates before in page": 1,
        "dates after in page": 2,
    }


@pytest.mark.parametrize(
    ("method", "lemmas", "parts"), [("L", 0, 0), ("2M", 4, 0), ("2P", 0, 4), ("2MP", 4, 4), ("3MP", 6, 6)]
)
def test_each_feature_set_sees_its_own_neighbours(method, lemmas, parts):
    names = [name for name, _ in features_of(expressions_of(Page(PAGE))[1], method)]
    assert sum(name.startswith("lemma") for name in names) == lemmas
    assert sum(name.startswith("pos") for name in names) == parts


def test_only_the_first_match_is_positive():
    example = example_of(LabelledPage(None, "a", PAGE, "2021-03-09"), paper=True)
    assert first_match_labels(example) == [True, False, False, False]


@pytest.mark.parametrize("method", FEATURE_SETS)
def test_a_setting_chooses_the_papers_method_which_reads_visible_text_alone(method):
    config = {"dates": {"method": method}}
    dated = estimate(PAGE, config=config)
    assert (dated.published, dated.source, dated.confidence) == (date(2021, 3, 9), "text", None)
    assert estimate('<meta name="date" content="2019-01-01"><p>本文です。', config=config).published is None
