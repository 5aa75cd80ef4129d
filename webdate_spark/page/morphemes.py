"""Japanese morphemes, from Sudachi."""

import threading
from typing import Any, NamedTuple

# Sudachi refuses over 49,149 bytes, and over 65,535 after its normalisation, which turns ﷺ into 33 bytes.
_CHUNK_CHARACTERS = 1_900

_local = threading.local()


class Morpheme(NamedTuple):
    start: int
    end: int
    lemma: str
    part_of_speech: str


def tokenizer() -> Any:
    """This thread's Sudachi tokenizer: it is neither picklable nor thread-safe."""
    if not hasattr(_local, "tokenizer"):
        from sudachipy import Dictionary

        _local.tokenizer = Dictionary(dict="core").tokenizer()
    return _local.tokenizer


def morphemes(text: str) -> list[Morpheme]:
    """The text's morphemes, without white space. Offsets are in characters."""
    text = text.encode(errors="replace").decode()
    return [
        Morpheme(base + token.begin(), base + token.end(), token.dictionary_form(), part)
        for base in range(0, len(text), _CHUNK_CHARACTERS)
        for token in tokenizer().tokenize(text[base : base + _CHUNK_CHARACTERS])
        if (part := token.part_of_speech()[0]) != "空白"
    ]
