"""Fit a scheme from parts that are counted apart and merged, in one process or on a cluster."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import Self

import numpy as np
import xxhash
from scipy import sparse

from webdate_spark.errors import UsageError
from webdate_spark.page.terms import words
from webdate_spark.topics import svm
from webdate_spark.topics.descent import FOR_DOCUMENTS, FOR_TITLES, Descent
from webdate_spark.topics.features import MAX_CHARACTERS, Features, Vocabulary
from webdate_spark.topics.files import METHODS, shipped_scheme
from webdate_spark.topics.frequency import FrequencyScheme
from webdate_spark.topics.keys import Array
from webdate_spark.topics.linear import LinearScheme, pruned
from webdate_spark.topics.retrieval import Block, RetrievalScheme, count_block
from webdate_spark.topics.scheme import Scheme
from webdate_spark.topics.text import language_of, main_part, paper_part

MAX_TEXTS = 100_000
MAX_CLASSES = 5_000

_PART_TEXTS = 2_000
_LANGUAGE_SAMPLE = 50
_LEAST_LANGUAGE_SHARE = 0.05
_KEPT_OF_EACH_LABEL = 10
_MAX_TERMS = 300_000
_MAX_WEIGHTS = 250_000_000
_TITLE_TERMS = 100
_LEAST_WEIGHT = 0.05

#: A text and its label.
Example = tuple[str, str]


class Tally:
    """What a method needs of some examples: counts for the paper's two, a sample for the default."""

    def __init__(self, method: str, max_texts: int = MAX_TEXTS) -> None:
        if method not in METHODS:
            raise UsageError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
        if max_texts < 1:
            raise UsageError(f"the sample must have at least 1 text, not {max_texts}")
        self.method = method
        self.max_texts = max_texts
        self.labels: Counter[str] = Counter()
        self.languages: Counter[str | None] = Counter()
        self.pairs: Counter[tuple[str, str]] = Counter()
        self.blocks: list[Block] = []
        self.sample: list[tuple[float, str, str]] = []

    def parts(self, examples: Iterable[tuple[str | None, str | None]]) -> Iterator["Tally"]:
        """Tallies of a few examples each. Those without a text or a label are passed over."""
        whole = complete(examples)
        while part := list(islice(whole, _PART_TEXTS)):
            yield Tally(self.method, self.max_texts)._count(part)

    def _count(self, examples: list[Example]) -> Self:
        texts, labels = zip(*examples, strict=True)
        self.labels.update(labels)
        step = len(texts) // _LANGUAGE_SAMPLE or 1
        for text in texts[::step]:
            self.languages[language_of(text)] += step
        if self.method == FrequencyScheme.method:
            self.pairs.update((word, label) for text, label in examples for word in words(paper_part(text)))
        elif self.method == RetrievalScheme.method:
            self.blocks.append(count_block(texts, labels))
        else:
            self.sample = [(_lot(text), _head(text), label) for text, label in examples]
        return self

    def merge(self, other: "Tally") -> Self:
        self.labels.update(other.labels)
        if len(self.labels) > MAX_CLASSES:
            # `scheme` will refuse, on the driver; until then nothing more is kept.
            return self
        self.languages.update(other.languages)
        self.pairs.update(other.pairs)
        self.blocks += other.blocks
        self.sample += other.sample
        if len(self.sample) > 1.5 * self.max_texts + _KEPT_OF_EACH_LABEL * len(self.labels):
            self._trim()
        return self

    def _trim(self) -> None:
        """Keeps the lowest lots, and a few of every label: the same texts, however they were partitioned."""
        seen: Counter[str] = Counter()
        kept = []
        for place, entry in enumerate(sorted(self.sample)):
            seen[entry[2]] += 1
            if place < self.max_texts or seen[entry[2]] <= _KEPT_OF_EACH_LABEL:
                kept.append(entry)
        self.sample = kept

    def scheme(self, languages: Sequence[str] | None = None) -> Scheme:
        """`languages` are those that the scheme answers for; by default, those of its texts."""
        labels = sorted(self.labels)
        if len(labels) < 2:
            found = f"every text has the label {labels[0]!r}" if labels else "no row has both a text and a label"
            raise UsageError(f"a scheme needs two classes or more, but {found}")
        if len(labels) > MAX_CLASSES:
            raise UsageError(f"there are {len(labels):,} classes and the limit is {MAX_CLASSES:,}; use a smaller depth")
        if languages is None:
            least = _LEAST_LANGUAGE_SHARE * self.languages.total()
            languages = sorted(code for code, count in self.languages.items() if code and count >= least)
        languages = [code.lower() for code in languages]
        if self.pairs:
            return FrequencyScheme.from_counts(labels, languages, self.pairs)
        if any(len(block.bigrams) for block in self.blocks):
            return RetrievalScheme.from_blocks(labels, languages, self.blocks)
        self._trim()
        return _fit_linear([(text, label) for _, text, label in self.sample], labels, languages)


def fit(examples: Iterable[tuple[str | None, str | None]], method: str = LinearScheme.method) -> Scheme:
    tally = Tally(method)
    return reduce(Tally.merge, tally.parts(examples), tally).scheme()


def complete(examples: Iterable[tuple[str | None, str | None]]) -> Iterator[Example]:
    """Those with a text and a label, without lone surrogates."""
    whole = ((text, label) for text, label in examples if label and text and not text.isspace())
    return ((text.encode(errors="replace").decode(), label) for text, label in whole)


def near_sample(examples: Iterable[Example], sizes: Mapping[str, int], max_texts: int) -> Iterator[Example]:
    """A little more than the default method's sample, from any part of examples with so many of each label."""
    share = (1.1 * max_texts + 100) / max(sum(sizes.values()), 1)
    for text, label in examples:
        if _lot(text) < max(share, 4 * _KEPT_OF_EACH_LABEL / sizes.get(label, 1)):
            yield text, label


def one_hot(labels: Sequence[str], classes: Sequence[str]) -> sparse.csr_array:
    numbers = {label: number for number, label in enumerate(classes)}
    cells = (np.ones(len(labels), np.float32), [numbers[label] for label in labels], np.arange(len(labels) + 1))
    return sparse.csr_array(cells, shape=(len(labels), len(classes)))


def _fit_linear(examples: list[Example], labels: list[str], languages: Sequence[str]) -> LinearScheme:
    texts = [text for text, _ in examples]
    dictionary = shipped_scheme("ndc").vocabulary.dictionary
    vocabulary = Vocabulary.fit(dictionary, texts, min(_MAX_TERMS, _MAX_WEIGHTS // len(labels)))
    if not len(vocabulary.idf):
        raise UsageError("the texts hold no words")
    features = vocabulary.features(texts)
    weights, dense_weights = _weights(features, [label for _, label in examples], labels)
    return LinearScheme(labels, languages, vocabulary, *pruned(weights, _LEAST_WEIGHT), dense_weights)


def _weights(features: Features, labels: list[str], classes: list[str]) -> tuple[Array, Array]:
    are_titles = features.terms.nnz < _TITLE_TERMS * len(labels)
    if not are_titles and len(classes) * (features.terms.nnz + features.dense.size) <= svm.MAX_WORK:
        return svm.fit_svm(features, labels)
    targets = one_hot(labels, classes)
    descent = Descent(features, len(classes), FOR_TITLES if are_titles else FOR_DOCUMENTS)
    descent.run(features, targets)
    if are_titles:
        descent.add_centroids(features, targets)
    return descent.weights, descent.dense_weights


def _head(text: str) -> str:
    return main_part(text[:MAX_CHARACTERS])


def _lot(text: str) -> float:
    """From 0 to 1, by a hash."""
    return xxhash.xxh3_64_intdigest(_head(text).encode()) / 2**64
