"""Fit a softmax regression by AdaGrad. scikit-learn's solvers take an hour on a thousand classes; this, a minute."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from webdate_spark.topics.features import Features
from webdate_spark.topics.keys import Array
from webdate_spark.topics.linear import softmax

_BATCH = 128
_LEAST_STEPS = 40
_CENTROID_WEIGHT = 12


class Pace(NamedTuple):
    rate: float
    #: The larger it is, the later a term's steps shrink, as in plain gradient descent.
    damping: float
    dense_rate: float
    #: The share of a text's terms hidden at each step, which spreads weight over all that speak for a class.
    dropout: float
    passes: int


FOR_TITLES = Pace(rate=4, damping=1, dense_rate=1, dropout=0.1, passes=3)
FOR_DOCUMENTS = Pace(rate=20, damping=10, dense_rate=0.3, dropout=0.3, passes=10)


class Descent:
    def __init__(self, features: Features, classes: int, pace: Pace) -> None:
        self.pace = pace
        self.weights = np.zeros((features.terms.shape[1], classes), np.float32)
        self.dense_weights = np.zeros((features.dense.shape[1], classes), np.float32)
        self._squares = np.full(len(self.weights), pace.damping, np.float32)
        self._dense_squares = np.ones_like(self.dense_weights)
        self._random = np.random.default_rng(0)

    def run(self, features: Features, targets: sparse.csr_array) -> None:
        """`targets` is texts by classes; a row's sum is the text's weight. The steps shrink to nothing by the end."""
        size = len(features.dense)
        passes = max(self.pace.passes, _LEAST_STEPS * _BATCH // max(size, _BATCH))
        for done in range(passes):
            order = self._random.permutation(size)
            shuffled, wanted = features.rows(order), targets[order]
            for start in range(0, size, _BATCH):
                batch = slice(start, start + _BATCH)
                self._step(shuffled.rows(batch), wanted[batch].toarray(), 1 - (done + start / size) / passes)

    def _step(self, features: Features, targets: Array, left: float) -> None:
        terms, dense = features
        present, columns = np.unique(terms.indices, return_inverse=True)
        shown = self._random.random(terms.nnz, np.float32) >= self.pace.dropout
        values = terms.data * shown / np.float32(1 - self.pace.dropout)
        terms = sparse.csr_array((values, columns, terms.indptr), shape=(len(dense), len(present)))
        weights = self.weights[present]
        errors = softmax(terms @ weights + dense @ self.dense_weights) * targets.sum(axis=1, keepdims=True) - targets
        gradient = terms.T @ errors
        self._squares[present] += np.einsum("ij,ij->i", gradient, gradient)
        gradient *= (np.float32(self.pace.rate * left) / np.sqrt(self._squares[present]))[:, None]
        weights -= gradient
        self.weights[present] = weights
        gradient = dense.T @ errors
        self._dense_squares += gradient**2
        self.dense_weights -= self.pace.dense_rate * left * gradient / np.sqrt(self._dense_squares)

    def add_centroids(self, features: Features, targets: sparse.csr_array) -> None:
        """Add each class's mean text. Descent gives a word nothing where the rest of its only title sufficed."""
        sums = sparse.coo_array(features.terms.T @ targets)
        lengths = np.sqrt(np.bincount(sums.col, sums.data))
        self.weights[sums.row, sums.col] += _CENTROID_WEIGHT * np.sqrt(sums.data) / lengths[sums.col]
