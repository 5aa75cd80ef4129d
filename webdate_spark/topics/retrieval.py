"""Agata et al.'s method 2: the text is a query for the training documents, and takes the labels of the top hits."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from webdate_spark.page.terms import without_symbols
from webdate_spark.topics.keys import Array
from webdate_spark.topics.scheme import Scheme, matrix_arrays, matrix_from
from webdate_spark.topics.text import paper_part

_MAX_COUNT = np.iinfo(np.uint16).max


class Block(NamedTuple):
    """The bigram counts of some documents, by bigram."""

    labels: list[str]
    bigrams: Array
    #: In how many documents each bigram is, and for each in turn those documents and its count there.
    sizes: Array
    documents: Array
    counts: Array


def bigram_counts(text: str) -> tuple[Array, Array]:
    """The text's distinct bigrams, each as its two code points in one integer, and their counts."""
    codes = np.frombuffer(without_symbols(paper_part(text)).encode("utf-32-le"), np.uint32).astype(np.int64)
    return np.unique(codes[:-1] << 21 | codes[1:], return_counts=True)


def count_block(texts: Sequence[str], labels: Sequence[str]) -> Block:
    """For at most 65,536 texts."""
    found, counts = zip(*map(bigram_counts, texts), strict=True)
    documents = np.repeat(np.arange(len(texts), dtype=np.uint16), list(map(len, found)))
    keys = np.concatenate(found)
    order = np.argsort(keys << 16 | documents)
    bigrams, sizes = np.unique(keys, return_counts=True)
    capped = np.minimum(np.concatenate(counts), _MAX_COUNT).astype(np.uint16)
    return Block(list(labels), bigrams, sizes.astype(np.int32), documents[order], capped[order])


class RetrievalScheme(Scheme):
    """A label's score is the cosine of its best hit.

    `index` is bigrams by documents, with unit columns; the documents are in the order of their labels.
    """

    method = "retrieval"

    def __init__(
        self, labels: Sequence[str], languages: Sequence[str], bigrams: Array, index: sparse.csr_array, firsts: Array
    ) -> None:
        super().__init__(labels, languages)
        self.bigrams = bigrams
        self.index = index
        #: Each label's first document.
        self.firsts = firsts
        self.idf = np.log(index.shape[1] / np.diff(index.indptr))

    @classmethod
    def from_blocks(cls, labels: Sequence[str], languages: Sequence[str], blocks: Sequence[Block]) -> Self:
        numbers = {label: number for number, label in enumerate(labels)}
        classes = np.array([numbers[label] for block in blocks for label in block.labels])
        places = np.argsort(np.argsort(classes, kind="stable")).astype(np.int32)
        bigrams = np.unique(np.concatenate([block.bigrams for block in blocks]), return_counts=True)[0]
        rows = [np.searchsorted(bigrams, block.bigrams).astype(np.int32) for block in blocks]
        frequencies = np.zeros(len(bigrams), np.int64)
        for block, own in zip(blocks, rows, strict=True):
            frequencies[own] += block.sizes
        idf = np.log(len(classes) / frequencies)
        bounds = np.concatenate([[0], np.cumsum(frequencies)])
        values, columns = np.empty(bounds[-1], np.float32), np.empty(bounds[-1], np.int32)
        free, done = bounds[:-1].copy(), 0
        # Each block goes straight to its place, so the index is never held twice.
        for block, own in zip(blocks, rows, strict=True):
            weights = block.counts * np.repeat(idf[own], block.sizes)
            lengths = np.sqrt(np.bincount(block.documents, weights**2))
            cells = np.repeat(free[own] - np.cumsum(block.sizes) + block.sizes, block.sizes) + np.arange(len(weights))
            values[cells] = (weights / np.maximum(lengths, 1e-12)[block.documents]).astype(np.float16)
            columns[cells] = places[done:][block.documents]
            free[own] += block.sizes
            done += len(block.labels)
        bounds = bounds.astype(np.int32 if bounds[-1] < 2**31 else np.int64)
        index = sparse.csr_array((values, columns, bounds), shape=(len(bigrams), len(classes)))
        return cls(labels, languages, bigrams, index, np.searchsorted(np.sort(classes), np.arange(len(labels))))

    def scores(self, texts: Sequence[str]) -> Array:
        best = np.zeros((len(texts), len(self.labels)), np.float32)
        for place, text in enumerate(texts):
            rows, weights = self._query(text)
            if weights.any():
                cosines = (weights / np.linalg.norm(weights)).astype(np.float32) @ self.index[rows]
                best[place] = np.maximum.reduceat(cosines, self.firsts)
        return np.minimum(best, 1)

    def _query(self, text: str) -> tuple[Array, Array]:
        """Salton and Buckley's weights for a query: (0.5 + 0.5 f / max f) log(N / n)."""
        bigrams, counts = bigram_counts(text)
        rows = np.searchsorted(self.bigrams, bigrams)
        known = self.bigrams.take(rows, mode="clip") == bigrams
        return rows[known], (0.5 + 0.5 * counts[known] / counts.max(initial=1)) * self.idf[rows[known]]

    def parts(self) -> tuple[dict[str, Any], dict[str, Array]]:
        arrays = matrix_arrays(self.index) | {"values": self.index.data.astype(np.float16)}
        return {"documents": self.index.shape[1]}, arrays | {"bigrams": self.bigrams, "firsts": self.firsts}

    @classmethod
    def from_parts(cls, body: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        index = matrix_from(arrays, body["documents"])
        return cls(body["labels"], body["languages"], arrays["bigrams"], index, arrays["firsts"])
