"""What the three methods' models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse

from webdate_spark.topics.keys import Array

Ranking = list[tuple[str, float]]

# Bounds the memory of a batch's scores.
BATCH_TEXTS = 256


class Scheme(ABC):
    """A fitted classifier. `languages` are those of its training texts; with none, it answers for any page."""

    method: ClassVar[str]

    def __init__(self, labels: Sequence[str], languages: Sequence[str]) -> None:
        self.labels = list(labels)
        self.languages = list(languages)

    @abstractmethod
    def scores(self, texts: Sequence[str]) -> Array:
        """Texts by labels, from 0 to 1. A label that nothing speaks for has 0."""

    @abstractmethod
    def parts(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """What is saved besides labels and languages: JSON values, and arrays."""

    @classmethod
    @abstractmethod
    def from_parts(cls, body: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self: ...

    def knows(self, language: str | None) -> bool:
        return not self.languages or language in self.languages

    def rank(self, texts: Sequence[str], k: int) -> list[Ranking]:
        """Each text's best `k` labels, best first; none for a text with no term that the model knows."""
        batches = (texts[start : start + BATCH_TEXTS] for start in range(0, len(texts), BATCH_TEXTS))
        return [ranking for batch in batches for ranking in self.best(self.scores(batch), k)]

    def best(self, scores: Array, k: int) -> list[Ranking]:
        k = min(k, len(self.labels))
        # Equal scores go to the earlier label, whatever `k` is.
        least = np.partition(scores, -k, axis=1)[:, -k]
        texts, columns = np.nonzero(scores >= np.maximum(least, np.finfo(np.float32).tiny)[:, None])
        values = scores[texts, columns].astype(np.float64)
        order = np.lexsort((-values, texts))
        pairs = list(zip(map(self.labels.__getitem__, columns[order].tolist()), values[order].tolist(), strict=True))
        bounds = np.searchsorted(texts, np.arange(len(scores) + 1)).tolist()
        return [pairs[start:end][:k] for start, end in pairwise(bounds)]


def matrix_arrays(matrix: sparse.csr_array) -> dict[str, Array]:
    """A sparse matrix as it is saved."""
    columns = matrix.indices.astype(np.min_scalar_type(matrix.shape[1]))
    return {"values": matrix.data, "columns": columns, "row_sizes": np.diff(matrix.indptr).astype(np.int32)}


def matrix_from(arrays: Mapping[str, Array], width: int) -> sparse.csr_array:
    bounds = np.concatenate([[0], np.cumsum(arrays["row_sizes"])])
    index = np.int32 if bounds[-1] < 2**31 else np.int64
    parts = (arrays["values"].astype(np.float32), arrays["columns"].astype(index), bounds.astype(index))
    matrix = sparse.csr_array(parts, shape=(len(bounds) - 1, width))
    # SciPy's products trust the indices, and a damaged file would crash them.
    matrix.check_format()
    return matrix
