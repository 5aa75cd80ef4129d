"""The terms of Agata et al.'s two methods: words, and character bigrams."""

import re
import unicodedata

from webdate_spark.page.morphemes import morphemes

_SYMBOL_PARTS = ("補助記号", "記号")
_UNUSUAL = re.compile("[^\\x00-\\x7f、-〕ぁ-ゖァ-ー一-鿿]+")
_SYMBOLS = re.compile(r"[\W_]+")


def fold(text: str) -> str:
    """One spelling for full-width and half-width forms, and for both letter cases."""
    # The same as NFKC of the whole text, which is four times slower for one full-width bracket.
    return unicodedata.normalize("NFC", _UNUSUAL.sub(_compatible, text)).lower()


def _compatible(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])


def words(text: str) -> list[str]:
    """The dictionary forms of the text's morphemes, without symbols."""
    return [found.lemma for found in morphemes(fold(text)) if found.part_of_speech not in _SYMBOL_PARTS]


def without_symbols(text: str) -> str:
    """The letters and digits from which bigrams are cut."""
    return _SYMBOLS.sub("", fold(text))
