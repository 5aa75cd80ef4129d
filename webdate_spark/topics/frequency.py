"""Agata et al.'s method 1: words weighted by their relative frequency."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse

from webdate_spark.page.terms import words
from webdate_spark.topics.keys import Array
from webdate_spark.topics.scheme import Scheme, matrix_arrays, matrix_from
from webdate_spark.topics.text import paper_part


class FrequencyScheme(Scheme):
    """`counts` is words by labels. A score is the label's share of the summed weights of the text's words."""

    method = "frequency"

    def __init__(
        self, labels: Sequence[str], languages: Sequence[str], known: Sequence[str], counts: sparse.csr_array
    ) -> None:
        super().__init__(labels, languages)
        self.rows = {word: row for row, word in enumerate(known)}
        self.counts = counts
        # A word's count in a class, over its count in all classes, times log(C / c) + 1.
        factors = (np.log(len(labels) / np.diff(counts.indptr)) + 1) / counts.sum(axis=1)
        self.weights = sparse.csr_array(counts * factors[:, None])

    @classmethod
    def from_counts(cls, labels: Sequence[str], languages: Sequence[str], pairs: Mapping[tuple[str, str], int]) -> Self:
        """`pairs` counts each word under each label."""
        known = sorted({word for word, _ in pairs})
        rows, columns = ({name: place for place, name in enumerate(names)} for names in (known, labels))
        cells = ([rows[word] for word, _ in pairs], [columns[label] for _, label in pairs])
        counts = sparse.csr_array((list(pairs.values()), cells), shape=(len(known), len(labels)), dtype=np.float32)
        return cls(labels, languages, known, counts)

    def scores(self, texts: Sequence[str]) -> Array:
        sums = np.zeros((len(texts), len(self.labels)))
        for place, text in enumerate(texts):
            if rows := [self.rows[word] for word in words(paper_part(text)) if word in self.rows]:
                distinct, counts = np.unique(rows, return_counts=True)
                total = counts @ self.weights[distinct]
                sums[place] = total / total.sum()
        return sums

    def parts(self) -> tuple[dict[str, Any], dict[str, Array]]:
        return {"words": list(self.rows)}, matrix_arrays(self.counts)

    @classmethod
    def from_parts(cls, body: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        return cls(body["labels"], body["languages"], body["words"], matrix_from(arrays, len(body["labels"])))
