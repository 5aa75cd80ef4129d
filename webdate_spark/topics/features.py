"""The default method's features: tf-idf of terms, and the mean vector of the words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from webdate_spark.topics.dictionary import Dictionary, Occurrences
from webdate_spark.topics.keys import Array, KeyTable
from webdate_spark.topics.text import main_part

MAX_CHARACTERS = 4_000
# From a title's length to a page's, the length feature rises from 0 to 1.
_TITLE_LENGTH, _PAGE_LENGTH = 60, 160
_BATCH_CHARACTERS = 100_000


class Features(NamedTuple):
    #: Texts by terms; each row has length 1, or is empty.
    terms: sparse.csr_array
    #: The mean word vector, of length 1; then how like a page the text's length is; then a constant.
    dense: Array

    def rows(self, which: Array | slice) -> "Features":
        return Features(self.terms[which], self.dense[which])

    def stacked(self, *below: "Features") -> "Features":
        terms, dense = zip(self, *below, strict=True)
        return Features(sparse.vstack(terms, "csr"), np.vstack(dense)) if below else self


class Vocabulary:
    def __init__(self, dictionary: Dictionary, keys: Array, idf: Array) -> None:
        self.dictionary = dictionary
        self.table = KeyTable(keys)
        self.idf = idf.astype(np.float16).astype(np.float32)

    @classmethod
    def fit(cls, dictionary: Dictionary, texts: Sequence[str], max_terms: int) -> Self:
        """Keeps the `max_terms` terms that most texts have."""
        found = []
        for batch in _batches(texts):
            terms, _ = dictionary.read(batch)
            found.append(np.unique(terms.texts << 32 | terms.items, return_counts=True)[0].astype(np.uint32))
        keys, counts = np.unique(np.concatenate(found), return_counts=True)
        kept = np.sort(np.argsort(-counts, kind="stable")[:max_terms])
        return cls(dictionary, keys[kept], np.log((1 + len(texts)) / (1 + counts[kept])) + 1)

    def features(self, texts: Sequence[str]) -> Features:
        return Features.stacked(*map(self._features, _batches(texts)))

    def _features(self, texts: list[str]) -> Features:
        found, rows = self.dictionary.read(texts)
        known, columns = self.table.find(found.items)
        terms = _counts(Occurrences(found.texts.take(known), columns, found.weights.take(known)), len(texts), self.idf)
        owners = np.repeat(np.arange(len(texts)), np.diff(terms.indptr))
        terms.data *= self.idf.take(terms.indices)
        terms.data /= np.sqrt(np.bincount(owners, terms.data**2)).astype(np.float32).take(owners)
        mean = _counts(rows, len(texts), self.dictionary.vectors) @ self.dictionary.vectors
        dense = np.ones((len(texts), mean.shape[1] + 2), np.float32)
        dense[:, :-2] = mean / np.maximum(np.linalg.norm(mean, axis=1, keepdims=True), 1e-6)
        dense[:, -2] = np.interp(list(map(len, texts)), (_TITLE_LENGTH, _PAGE_LENGTH), (0, 1))
        return Features(terms, dense)

    def arrays(self) -> dict[str, Array]:
        # Gaps between sorted keys compress; the keys do not.
        return {
            "word_gaps": np.diff(self.dictionary.table.keys, prepend=np.uint32(0)),
            "word_rows": self.dictionary.rows,
            "vectors": self.dictionary.vectors.astype(np.int8),
            "term_gaps": np.diff(self.table.keys, prepend=np.uint32(0)),
            "idf": self.idf.astype(np.float16),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        words, terms = (np.cumsum(arrays[name], dtype=np.uint32) for name in ("word_gaps", "term_gaps"))
        return cls(Dictionary(words, arrays["word_rows"], arrays["vectors"]), terms, arrays["idf"])


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    """Small enough for their arrays to stay in the processor's cache."""
    batch: list[str] = []
    size = 0
    for text in texts:
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(main_part(text[:MAX_CHARACTERS]))
        size += len(batch[-1]) + 1
    yield batch


def _counts(found: Occurrences, texts: int, columns: Array) -> sparse.csr_array:
    """1 + log of each item's summed weight in each text."""
    # One sort of packed integers takes a fifth of the time that SciPy needs to sum duplicates.
    packed = found.texts << 40 | found.items.astype(np.int64) << 8 | found.weights.astype(np.int64)
    packed.sort()
    firsts = np.flatnonzero(np.diff(packed >> 8, prepend=-1))
    sums = np.add.reduceat(packed & 0xFF, firsts).astype(np.float32)
    cells = packed.take(firsts) >> 8
    bounds = np.searchsorted(cells, np.arange(texts + 1) << 32).astype(np.int32)
    return sparse.csr_array((1 + np.log(sums), cells.astype(np.int32), bounds), shape=(texts, len(columns)))
