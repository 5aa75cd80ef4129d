"""The default method: a pruned linear model, whose margins a softmax turns into scores."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse

from webdate_spark.topics.features import Features, Vocabulary
from webdate_spark.topics.keys import Array
from webdate_spark.topics.scheme import Scheme, matrix_arrays, matrix_from

_GATHERED_TEXTS = 16
_LEVELS = 127


class LinearScheme(Scheme):
    """`weights` is terms by labels, in whole multiples of `step`; `dense_weights` is dense features by labels."""

    method = "linear"

    def __init__(
        self,
        labels: Sequence[str],
        languages: Sequence[str],
        vocabulary: Vocabulary,
        weights: sparse.csr_array,
        step: float,
        dense_weights: Array,
    ) -> None:
        super().__init__(labels, languages)
        self.vocabulary = vocabulary
        self.weights = weights
        self.step = step
        self.dense_weights = dense_weights.astype(np.float16).astype(np.float32)

    def scores(self, texts: Sequence[str]) -> Array:
        return self.probabilities(self.vocabulary.features(texts))

    def margins(self, features: Features) -> Array:
        margins: Array = _product(features.terms, self.weights) * np.float32(self.step)
        # In double precision, so that a text's scores do not depend on its batch.
        return margins + (features.dense.astype(np.float64) @ self.dense_weights).astype(np.float32)

    def probabilities(self, features: Features) -> Array:
        has_terms = np.diff(features.terms.indptr) > 0
        return softmax(self.margins(features)) * has_terms[:, None]

    def parts(self) -> tuple[dict[str, Any], dict[str, Array]]:
        own = matrix_arrays(self.weights.astype(np.int8)) | {"dense_weights": self.dense_weights.astype(np.float16)}
        return {"step": self.step}, own | self.vocabulary.arrays()

    @classmethod
    def from_parts(
        cls, body: Mapping[str, Any], arrays: Mapping[str, Array], vocabulary: Vocabulary | None = None
    ) -> Self:
        vocabulary = vocabulary or Vocabulary.from_arrays(arrays)
        weights = matrix_from(arrays, len(body["labels"]))
        if weights.shape[0] != len(vocabulary.idf):
            raise ValueError("its weights do not fit its vocabulary")
        return cls(body["labels"], body["languages"], vocabulary, weights, body["step"], arrays["dense_weights"])


def pruned(weights: Array, least: float) -> tuple[sparse.csr_array, float]:
    """The weights that are at least `least` from 0, as whole steps that fit a byte; and the step."""
    step = max(float(weights.max()), -float(weights.min()), 1e-6) / _LEVELS
    blocks = [
        sparse.csr_array(np.where(np.abs(block) >= least, np.rint(block / step), 0))
        for block in np.array_split(weights, 1 + weights.size // 2**22)
    ]
    return sparse.vstack(blocks, "csr"), step


def _product(terms: sparse.csr_array, weights: sparse.csr_array) -> Array:
    """`terms @ weights`, dense. Gathering the rows and letting `toarray` sum them takes a third of SciPy's time."""
    product = np.empty((terms.shape[0], weights.shape[1]), np.float32)
    for first in range(0, len(product), _GATHERED_TEXTS):
        bounds = terms.indptr[first : first + _GATHERED_TEXTS + 1]
        rows = weights[terms.indices[bounds[0] : bounds[-1]]]
        rows.data *= np.repeat(terms.data[bounds[0] : bounds[-1]], np.diff(rows.indptr))
        part = product[first : first + _GATHERED_TEXTS]
        sparse.csr_array((rows.data, rows.indices, rows.indptr[bounds - bounds[0]]), shape=part.shape).toarray(out=part)
    return product


def softmax(margins: Array) -> Array:
    # The floor keeps denormal numbers, which are slow, out of later products.
    powers: Array = np.exp(np.maximum(margins - margins.max(axis=1, keepdims=True), -40))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers
