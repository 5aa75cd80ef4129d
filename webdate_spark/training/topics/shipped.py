"""Fit the shipped schemes: first to book titles, written phrases and mock pages, then to labelled pages."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
from scipy import sparse

from webdate_spark.settings.topics import SHIPPED_SCHEMES
from webdate_spark.topics.descent import FOR_TITLES, Descent, Pace
from webdate_spark.topics.dictionary import Dictionary
from webdate_spark.topics.features import Vocabulary
from webdate_spark.topics.files import save_scheme, shipped_scheme
from webdate_spark.topics.fitting import one_hot
from webdate_spark.topics.keys import Array
from webdate_spark.topics.linear import LinearScheme, pruned
from webdate_spark.training.folds import UNREAD_FOLD, fold_of
from webdate_spark.training.topics import corpus as sets
from webdate_spark.training.topics.corpus import WebPage
from webdate_spark.training.topics.mock_pages import mock_pages, phrases
from webdate_spark.training.topics.vectors import read_vectors
from webdate_spark.training.topics.written import category_of, subjects

_MAX_TERMS = 220_000
_OLD_BOOK_WEIGHT = 0.5
# The texts of a class with more than this many weigh less, so that novels do not take every vague title.
_USUAL_CLASS_SIZE = 200
_MAX_BALANCE = 1.5
_FOR_PAGES = Pace(rate=4, damping=1, dense_rate=0.5, dropout=0.3, passes=1)
_PAGE_REPEATS = 8
# Earlier texts, seen again beside the labelled pages, which cover few subjects.
_REHEARSED = 6_000
_FIRST_LABEL_SHARE = 0.7
_LEAST_WEIGHT = 0.35


class Groundwork:
    """All of the fit that needs no labelled page. It leaves out the test titles."""

    def __init__(self, corpus: Path, dictionary: Dictionary | None = None) -> None:
        titles = [title for title in sets.titles(corpus) if not title.is_test]
        written, unlabelled = subjects(), sets.unlabelled_pages(corpus)
        short = [*((title.text, title.ndc, category_of(title.ndc)) for title in titles), *phrases(written)]
        rows = [*short, *mock_pages(written, titles, unlabelled)]
        sizes = Counter(ndc for _, ndc, _ in short)
        weights = np.ones(len(rows), np.float32)
        weights[: len(titles)] = [1 if title.is_modern else _OLD_BOOK_WEIGHT for title in titles]
        weights[: len(short)] *= [min(_MAX_BALANCE, (_USUAL_CLASS_SIZE / sizes[ndc]) ** 0.5) for _, ndc, _ in short]
        dictionary = dictionary or shipped_scheme("ndc").vocabulary.dictionary
        dictionary = dictionary.with_words([word for subject in written for word in subject.words])
        texts, *labels = zip(*rows, strict=True)
        self.vocabulary = _vocabulary(dictionary, texts, [page.text for page in unlabelled])
        self._features = self.vocabulary.features(texts)
        self._short = slice(len(short))
        self._schemes = {}
        for name, column in zip(SHIPPED_SCHEMES, labels, strict=True):
            classes = sorted(set(filter(None, column)))
            own_weights = weights * np.array(column, bool)
            targets = sparse.csr_array(
                one_hot([label or classes[0] for label in column], classes) * own_weights[:, None]
            )
            targets.eliminate_zeros()
            descent = Descent(self._features, len(classes), FOR_TITLES)
            descent.run(self._features, targets)
            self._schemes[name] = classes, targets, descent

    def finish(self, name: str, pages: Sequence[WebPage]) -> LinearScheme:
        classes, targets, descent = self._schemes[name]
        descent = deepcopy(descent)
        if pages := [page for page in pages if page.labels[name] and page.language == "ja"]:
            rehearsed = np.random.default_rng(0).permutation(targets.shape[0])[:_REHEARSED]
            repeated = np.tile(np.arange(len(pages)), _PAGE_REPEATS)
            features = self.vocabulary.features([page.text for page in pages]).rows(repeated)
            descent.pace = _FOR_PAGES
            descent.run(
                features.stacked(self._features.rows(rehearsed)),
                sparse.vstack([sparse.csr_array(_shares(pages, name, classes)[repeated]), targets[rehearsed]], "csr"),
            )
        descent.add_centroids(self._features.rows(self._short), targets[self._short])
        weights, step = pruned(descent.weights, _LEAST_WEIGHT)
        return LinearScheme(classes, ["ja"], self.vocabulary, weights, step, descent.dense_weights)


def rebuild(corpus: Path, parent: Path, vectors: Path | None = None) -> None:
    """Leaves out the fifth fold's pages too, so that the shipped models themselves can be scored."""
    groundwork = Groundwork(corpus, read_vectors(vectors) if vectors else None)
    pages = [page for page in sets.labelled_pages(corpus) if fold_of(page.site) != UNREAD_FOLD]
    save_scheme(groundwork.finish("ndc", pages), parent / "ndc")
    save_scheme(groundwork.finish("category", pages), parent / "category", vocabulary_in="ndc")


def _vocabulary(dictionary: Dictionary, texts: Sequence[str], pages: list[str]) -> Vocabulary:
    """Words that are rare in titles and in every page, such as ました, get the idf that the pages give them."""
    vocabulary = Vocabulary.fit(dictionary, [*texts, *pages], _MAX_TERMS)
    counts = np.bincount(vocabulary.features(pages).terms.indices, minlength=len(vocabulary.idf))
    web_idf = 2 * np.log((len(pages) + 1) / (counts + 0.01))
    return Vocabulary(dictionary, vocabulary.table.keys, np.minimum(vocabulary.idf, web_idf))


def _shares(pages: Sequence[WebPage], name: str, classes: list[str]) -> Array:
    """Pages by classes. The pages of one site weigh less, the more there are."""
    sizes = Counter(page.site for page in pages)
    shares = np.zeros((len(pages), len(classes)), np.float32)
    for row, page in zip(shares, pages, strict=True):
        first, *others = page.labels[name]
        for label in set(page.labels[name]) & set(classes):
            share = _FIRST_LABEL_SHARE if label == first else (1 - _FIRST_LABEL_SHARE) / len(others)
            row[classes.index(label)] = share / sizes[page.site] ** 0.5
    return shares
