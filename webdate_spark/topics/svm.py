"""Fit a linear SVM. On whole documents in few classes it is more accurate than descent, and quick enough."""

import numpy as np
from scipy import sparse

from webdate_spark.topics.features import Features
from webdate_spark.topics.keys import Array

#: Classes times feature values: about two minutes' work.
MAX_WORK = 2_000_000_000

_COST = 6
_DENSE_SCALE = np.float32(0.2)
# With this, the softmax's mean top score was the accuracy on both Wikinews and livedoor.
_MARGIN_SCALE = 4.5


def fit_svm(features: Features, labels: list[str]) -> tuple[Array, Array]:
    """The weights of the terms and of the dense features, for the labels in sorted order."""
    # Imported here, since workers that only count would pay a second for it.
    from sklearn.svm import LinearSVC

    matrix = sparse.hstack([features.terms, sparse.csr_array(features.dense * _DENSE_SCALE)], "csr")
    svm = LinearSVC(C=_COST, tol=0.1, dual=True, random_state=0).fit(matrix, labels)
    weights = _MARGIN_SCALE * svm.coef_.T
    weights[-1] += _MARGIN_SCALE * svm.intercept_ / _DENSE_SCALE
    if weights.shape[1] == 1:
        weights = np.hstack([-weights, weights]) / 2
    terms = features.terms.shape[1]
    return weights[:terms].astype(np.float32), weights[terms:] * _DENSE_SCALE
