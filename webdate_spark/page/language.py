"""A page's language, as an ISO 639-1 code."""

import re

import pycld2

from webdate_spark.page.flat import FlatText

_SAMPLE_STRINGS = 8
_SAMPLE_CHARACTERS = 80
_KANA = re.compile("[ぁ-んァ-ン]+")
_HAN = re.compile("[一-鿿]")
# CLD2 refuses control characters, surrogates and noncharacters.
_UNREADABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]")
_RENAMED = {"iw": "he", "jw": "jv", "in": "id", "nb": "no", "jp": "ja"}


def detect_language(flat: FlatText, title: str, declared: str) -> str | None:
    """The language of the title and of strings from all over the page; the declared one where those say too little."""
    strings = (
        flat.long_strings
        if len(flat.long_strings) >= _SAMPLE_STRINGS
        else sorted(flat.strings, key=len)[-_SAMPLE_STRINGS:]
    )
    spread = strings[:: len(strings) // _SAMPLE_STRINGS or 1]
    sample = " ".join([title, *[string[:_SAMPLE_CHARACTERS] for string in spread]])
    # Japanese pages quote so much code and English that a little kana decides.
    if sum(map(len, _KANA.findall(sample))) * 50 > len(sample):
        return "ja"
    stated = _iso_639_1(declared)
    if stated == "ja" and _HAN.search(sample):
        return stated
    reliable, _, guesses = pycld2.detect(_UNREADABLE.sub(" ", sample), isPlainText=True)
    return (_iso_639_1(guesses[0][1]) if reliable else None) or stated


def _iso_639_1(tag: str) -> str | None:
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    known = len(code) == 2 and code.isascii() and code.isalpha() and code not in ("un", "xx")
    return _RENAMED.get(code, code) if known else None
