"""The dictionary, from the chiVe word vectors in GiNZA's model `ja_ginza`."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from webdate_spark.errors import UsageError
from webdate_spark.page.terms import fold
from webdate_spark.topics.dictionary import Dictionary
from webdate_spark.topics.keys import MAX_WORD, Array, keys_of

_WORDS = 300_000
_DIMENSIONS = 200
# Those that `Letters` can find. Short runs of hiragana are nearly always grammar.
_FINDABLE = re.compile(
    rf"(?![ぁ-ゖ]{{1,3}}$|[ァ-ー]$)(?:[ぁ-ゖァ-ヺー々一-鿿]{{1,5}}|[ァ-ヺー]{{6,{MAX_WORD}}}|[a-z]{{3,}})"
)
# A word this far down the frequency list weighs half of what a rare one does.
_HALF_WEIGHT_RANK = 1_000
_LEVELS = 31


def read_vectors(folder: Path) -> Dictionary:
    """`folder` is the `vocab` of a spaCy model whose words are in the order of their frequency."""
    try:
        from spacy.vocab import Vocab
    except ImportError:
        raise UsageError("reading word vectors needs spaCy: pip install spacy") from None
    if not (folder / "key2row").is_file():
        raise UsageError(f"{folder} is not the vocab folder of a spaCy model with word vectors")
    vocabulary = Vocab().from_disk(folder)
    words = [(vocabulary.strings[key], row) for key, row in vocabulary.vectors.key2row.items()]
    return dictionary_of(words, np.asarray(vocabulary.vectors.data))


def dictionary_of(words: Sequence[tuple[str, int]], vectors: Array) -> Dictionary:
    """Centred, reduced to their principal components, weighted by rarity and rounded."""
    kept = [(word, row) for spelling, row in words if _FINDABLE.fullmatch(word := fold(spelling))][:_WORDS]
    # The vectors know サーバー, where pages also write サーバ.
    short = [(word[:-1], row) for word, row in kept if len(word) > 3 and word.endswith("ー")]
    spellings, rows = zip(*kept, *short, strict=True)
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    unit -= unit.mean(axis=0)
    _, _, axes = np.linalg.svd(unit, full_matrices=False)
    ranks = np.arange(len(unit))[:, None]
    reduced = unit @ axes[:_DIMENSIONS].T * ranks / (ranks + _HALF_WEIGHT_RANK)
    rounded = np.rint(reduced * _LEVELS / np.quantile(np.abs(reduced), 0.999))
    return Dictionary.of(keys_of(spellings), np.array(rows), rounded.clip(-127, 127))
