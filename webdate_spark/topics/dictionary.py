"""Words and their vectors, and the terms of a batch of texts."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from webdate_spark.topics.keys import IDEOGRAPH, MAX_WORD, Array, KeyTable, Letters, Spans, keys_of

NO_VECTOR = -1
_TITLE_WEIGHT = 3
_MAX_TITLE = 200
# Keep a word, a vector's row and an n-gram of the same key apart.
_WORD_SALT = np.uint32(0x5BD1E995)
_ROW_SALT = np.uint32(0x85EBCA6B)


class Occurrences(NamedTuple):
    """Parallel arrays: in which text, what, and how much it counts."""

    texts: Array
    items: Array
    weights: Array


class Dictionary:
    """Sorted word keys, each with a row of `vectors`. Near synonyms share a row."""

    def __init__(self, keys: Array, rows: Array, vectors: Array) -> None:
        self.table = KeyTable(keys)
        self.rows = rows
        self.vectors = vectors.astype(np.float32)

    @classmethod
    def of(cls, keys: Array, rows: Array, vectors: Array) -> Self:
        """From keys in any order; the first of equal keys counts."""
        keys, first = np.unique(keys, return_index=True)
        return cls(keys, rows[first].astype(np.int16), vectors)

    def with_words(self, words: Sequence[str]) -> Self:
        """The words that have vectors, and these."""
        kept = self.rows != NO_VECTOR
        keys = np.concatenate([self.table.keys[kept], keys_of([word for word in words if len(word) <= MAX_WORD])])
        rows = np.full(len(keys), NO_VECTOR)
        rows[: kept.sum()] = self.rows[kept]
        return self.of(keys, rows, self.vectors)

    def read(self, texts: Sequence[str]) -> tuple[Occurrences, Occurrences]:
        """The keys of the texts' terms, and the rows of their words' vectors. A text's first line counts more.

        Terms are ideographs, bigrams, words and the rows themselves. A word is a match that no longer match covers.
        """
        letters = Letters(texts)
        spans = list(letters.spans())
        word_starts, word_keys, places = self._words(letters, spans)
        spaced_starts, spaced_keys = letters.spaced_words()
        known, spaced_places = self.table.find(spaced_keys)
        rows = self.rows.take(np.concatenate([places, spaced_places]))
        row_starts = np.concatenate([word_starts, spaced_starts.take(known)])[rows != NO_VECTOR]
        rows = rows[rows != NO_VECTOR]
        single = letters.scripts.take(spans[0].starts) == IDEOGRAPH
        terms = [
            (spans[0].starts[single], spans[0].keys[single]),
            *((pairs.starts, pairs.keys) for pairs in spans[1:2]),
            (word_starts, word_keys ^ _WORD_SALT),
            (spaced_starts, spaced_keys ^ _WORD_SALT),
            (row_starts, (rows.astype(np.uint32) + np.uint32(1)) * _ROW_SALT),
        ]
        starts, keys = map(np.concatenate, zip(*terms, strict=True))
        owners, weights = np.repeat(np.arange(len(texts)), letters.sizes), _weights(letters)
        return (
            Occurrences(owners.take(starts), keys, weights.take(starts)),
            Occurrences(owners.take(row_starts), rows, weights.take(row_starts)),
        )

    def _words(self, letters: Letters, spans: list[Spans]) -> tuple[Array, Array, Array]:
        starts = np.concatenate([span.starts for span in spans])
        lengths = np.repeat(np.array([span.length for span in spans], np.int8), [len(span.starts) for span in spans])
        found, places = self.table.find(np.concatenate([span.keys for span in spans]))
        starts = starts.take(found)
        # Spans come shortest first, so the last match at a start is its longest.
        longest = np.full(len(letters.codes), -1)
        np.maximum.at(longest, starts, np.arange(len(starts)))
        matches = longest[longest >= 0]
        reach = np.maximum.accumulate(starts.take(matches) + lengths.take(found.take(matches)))
        matches = matches[np.diff(reach, prepend=0) > 0]
        places = places.take(matches)
        return starts.take(matches), self.table.keys.take(places), places


def _weights(letters: Letters) -> Array:
    titles = np.array([max(text.find("\n", 0, _MAX_TITLE), 0) for text in letters.texts], np.int64)
    counts = np.column_stack([titles, letters.sizes - titles]).ravel()
    return np.repeat(np.tile(np.array([_TITLE_WEIGHT, 1], np.uint8), len(titles)), counts)
