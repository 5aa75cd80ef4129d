"""Strings as 32-bit keys, found for a whole batch of texts at once. Saved models hold these keys: never change them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from webdate_spark.page.terms import fold

Array = NDArray[Any]

BREAK, SPACED, KATAKANA, HIRAGANA, IDEOGRAPH = range(5)
# Longer words are known by their start.
MAX_WORD = 12
_MAX_MIXED_WORD = 5
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_RANGES = {
    # Latin, Greek, Cyrillic, Armenian, Hebrew, Arabic, the scripts of India, Georgian.
    SPACED: "az ßö ø\u02af \u0370\u05ea \u0620\u065f \u066e\u0963 \u0971\u0dff \u10a0\u10ff \u1e00\u1fff",
    KATAKANA: "ァヺ ーヾ",
    HIRAGANA: "ぁゖ ゝゞ",
    # With Thai, Lao, Burmese, Khmer and Hangul, whose words no space ends.
    IDEOGRAPH: "々〇 \u3400\u9fff \uf900\ufaff \u0e01\u0eff \u1000\u109f \u1780\u17d3 \uac00\ud7a3",
}
_SCRIPT = np.zeros(0x110000, np.uint8)
for _script, _spans in _RANGES.items():
    for _first, _last in map(tuple, _spans.split(" ")):
        _SCRIPT[ord(_first) : ord(_last) + 1] = _script
_SCRIPT[0x20000:0x323B0] = IDEOGRAPH


class Spans(NamedTuple):
    """Pieces of a batch's text, all of one length."""

    length: int
    starts: Array
    keys: Array


class Letters:
    """A batch of texts as one array of code points, with a line break after each text."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = [fold(text) for text in texts]
        joined = "\n".join([*self.texts, "\n"]).encode("utf-32-le", "replace")
        self.codes = np.frombuffer(joined, np.uint32)
        self.scripts = _SCRIPT.take(self.codes)
        self.sizes = np.array([len(text) + 1 for text in self.texts], np.int64)

    def spaced_words(self) -> tuple[Array, Array]:
        """The start and key of each word of two or more letters in a script that puts spaces between words."""
        edges = np.flatnonzero(np.diff(self.scripts == SPACED, prepend=False))
        starts, lengths = edges[::2], edges[1::2] - edges[::2]
        starts, lengths = starts[lengths > 1], lengths[lengths > 1]
        return starts, self.keys_at(starts, lengths)

    def keys_at(self, starts: Array, lengths: Array) -> Array:
        hashes = np.zeros(len(starts), np.uint64)
        for offset in range(min(MAX_WORD, lengths.max(initial=0))):
            longer = _extended(hashes, self.codes.take(starts + offset, mode="clip"))
            hashes = np.where(lengths > offset, longer, hashes)
        return _keys(hashes)

    def spans(self) -> Iterator[Spans]:
        """Whatever may be a word in the other scripts, shortest first. Only katakana makes long words."""
        starts = np.flatnonzero(self.scripts > SPACED)
        hashes = np.zeros(len(starts), np.uint64)
        katakana = self.scripts.take(starts) == KATAKANA
        for length in range(1, MAX_WORD + 1):
            hashes = _extended(hashes, self.codes[length - 1 :].take(starts))
            yield Spans(length, starts, _keys(hashes))
            following = self.scripts[length:].take(starts)
            katakana &= following == KATAKANA
            going = np.flatnonzero(following > SPACED if length < _MAX_MIXED_WORD else katakana)
            if not len(going):
                return
            starts, hashes, katakana = starts.take(going), hashes.take(going), katakana.take(going)


def keys_of(words: Sequence[str]) -> Array:
    """The key that each word has where `Letters` finds it."""
    letters = Letters(words)
    return letters.keys_at(np.cumsum(letters.sizes) - letters.sizes, letters.sizes - 1)


def _extended(hashes: Array, codes: Array) -> Array:
    hashes = (hashes + codes) * _MULTIPLIER
    hashes ^= hashes >> np.uint64(29)
    return hashes


def _keys(hashes: Array) -> Array:
    return (hashes >> np.uint64(32)).astype(np.uint32)


class KeyTable:
    """Finds keys in a sorted array by their leading bits: several times quicker than a binary search."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys
        bits = max(len(keys), 1).bit_length() + 1
        self._shift = 32 - bits
        counts = np.bincount(keys >> self._shift, minlength=1 << bits)
        self._first = (np.cumsum(counts) - counts).astype(np.int32)
        # The last entry ends every probe.
        self._padded = np.append(keys, np.uint32(0xFFFFFFFF))

    def find(self, keys: Array) -> tuple[Array, Array]:
        """Which of `keys` the table has, and their places in it."""
        places = self._first.take(keys >> self._shift)
        met = self._padded.take(places)
        behind = np.flatnonzero(met < keys)
        while len(behind):
            places[behind] += 1
            met[behind] = further = self._padded.take(places.take(behind))
            behind = behind[further < keys.take(behind)]
        found = np.flatnonzero((met == keys) & (places < len(self.keys)))
        return found, places.take(found)
