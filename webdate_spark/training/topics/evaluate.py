"""The figures of Agata et al.'s table 11, for their two methods and the default."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from webdate_spark.settings import DEFAULTS
from webdate_spark.settings.topics import SHIPPED_SCHEMES
from webdate_spark.topics.files import shipped_scheme
from webdate_spark.topics.fitting import Example, fit
from webdate_spark.topics.linear import LinearScheme
from webdate_spark.topics.scheme import Ranking, Scheme
from webdate_spark.topics.subjects import TOP, rank
from webdate_spark.training.folds import FOLDS, UNREAD_FOLD, fold_of
from webdate_spark.training.topics import corpus as sets
from webdate_spark.training.topics.corpus import WebPage
from webdate_spark.training.topics.shipped import Groundwork
from webdate_spark.training.topics.written import category_of

PAPER_METHODS = ("frequency", "retrieval")
_DEFAULT = LinearScheme.method
# Categories of the Kyoto corpus.
_OUTSIDE_SETS = {"buddhism": "仏教", "railways": "鉄道"}


class Figure(NamedTuple):
    experiment: str
    method: str
    texts: int
    #: For an outside set, the share in its commonest predicted class.
    top1: float
    top10: float | None = None
    commonest: str = ""


def scored(experiment: str, method: str, rankings: Sequence[Ranking], truths: Sequence[Sequence[str]]) -> Figure:
    """Any of a text's true labels counts. No answer is a wrong one."""
    pairs = list(zip(rankings, truths, strict=True))
    top1, top10 = (sum(any(label in true for label, _ in found[:k]) for found, true in pairs) for k in (1, TOP))
    return Figure(experiment, method, len(pairs), top1 / len(pairs), top10 / len(pairs))


def outside(experiment: str, scheme: Scheme, texts: Sequence[str]) -> Figure:
    """The paper's cross-scheme experiment: how much of one class of another scheme falls into one class of this."""
    [(label, count)] = Counter(found[0][0] for found in scheme.rank(texts, 1) if found).most_common(1) or [("", 0)]
    return Figure(experiment, scheme.method, len(texts), count / len(texts), commonest=label)


def ndc_figures(corpus: Path, quick: bool) -> Iterator[Figure]:
    """On later book titles, on outside sets, and on pages. `quick` scores only the shipped models."""
    titles, pages = sets.titles(corpus), sets.labelled_pages(corpus)
    tests = [title for title in titles if title.is_test]
    test_texts, truths = [title.text for title in tests], [[title.ndc] for title in tests]
    training = [(title.text, title.ndc) for title in titles if not title.is_test]
    kyoto = sets.texts(corpus, "kyoto_wiki")
    for method in (_DEFAULT,) if quick else (*PAPER_METHODS, _DEFAULT):
        scheme = shipped_scheme("ndc") if method == _DEFAULT else fit(training, method)
        yield scored("titles", method, scheme.rank(test_texts, TOP), truths)
        for name, category in _OUTSIDE_SETS.items():
            yield outside(f"kyoto_{name}", scheme, [text for text, label in kyoto if label == category])
        if method != _DEFAULT:
            yield _page_figure("pages_ndc", "ndc", pages, repeat(scheme))
            scheme = fit(((text, category_of(ndc)) for text, ndc in training), method)
            yield _page_figure("pages_category", "category", pages, repeat(scheme))
    for name in SHIPPED_SCHEMES:
        fifth = [page for page in pages if fold_of(page.site) == UNREAD_FOLD]
        yield _page_figure(f"pages_{name}_fifth_fold", name, fifth, repeat(shipped_scheme(name)))
    if quick:
        return
    yield scored("titles", "linear_svc", _plain_svc(training, test_texts), truths)
    groundwork = Groundwork(corpus)
    for name in SHIPPED_SCHEMES:
        others = ([page for page in pages if fold_of(page.site) != fold] for fold in range(FOLDS))
        yield _page_figure(f"pages_{name}", name, pages, map(groundwork.finish, repeat(name), others))


def _page_figure(experiment: str, name: str, pages: Sequence[WebPage], schemes: Iterable[Scheme]) -> Figure:
    """As the job classifies them, nulls included. `schemes` gives the scheme for each fold."""
    rankings, truths = [], []
    for fold, scheme in zip(range(FOLDS), schemes, strict=False):
        if own := [page for page in pages if page.labels[name] and fold_of(page.site) == fold]:
            texts, languages = [page.text for page in own], [page.language for page in own]
            rankings += rank({name: scheme}, texts, languages, TOP, DEFAULTS.topics.min_letters)[name]
            truths += [page.labels[name] for page in own]
    return scored(experiment, scheme.method, rankings, truths)


def cross_validated(name: str, examples: Sequence[Example], method: str, quick: bool = False) -> Iterator[Figure]:
    """Texts have no site, so a hash of the text picks its fold. `quick` tests on the fifth fold alone."""
    folds = [fold_of(text) for text, _ in examples]
    rankings, truths = [], []
    for fold in (UNREAD_FOLD,) if quick else range(FOLDS):
        scheme = fit((example for example, own in zip(examples, folds, strict=True) if own != fold), method)
        tests = [example for example, own in zip(examples, folds, strict=True) if own == fold]
        rankings.append(scheme.rank([text for text, _ in tests], TOP))
        truths.append([[label] for _, label in tests])
    if not quick:
        yield scored(name, method, list(chain(*rankings)), list(chain(*truths)))
    yield scored(f"{name}_fifth_fold", method, rankings[-1], truths[-1])


def _plain_svc(training: Sequence[Example], texts: Sequence[str]) -> list[Ranking]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    terms = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True)
    model = make_pipeline(terms, LinearSVC(random_state=0)).fit(*zip(*training, strict=True))
    return [[(model.classes_[c], row[c]) for c in np.argsort(-row)[:TOP]] for row in model.decision_function(texts)]
