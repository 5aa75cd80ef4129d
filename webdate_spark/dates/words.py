"""What the words around a date, in class names and in field names say about it."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

_LISTS = {
    section: {kind: words.split() for kind, words in kinds.items()}
    for section, kinds in tomllib.loads((Path(__file__).parent / "data" / "words.toml").read_text("utf-8")).items()
}

_KIND_OF_CUE = {word: kind for kind, words in _LISTS["cues"].items() for word in words}
_UNSPACED_CUES = sorted((word for word in _KIND_OF_CUE if word[0] >= "\u3000"), key=len, reverse=True)
_WORD = re.compile("[a-zà-žа-яі\u0621-\u064a]+|©|" + "|".join(map(re.escape, _UNSPACED_CUES)))
_REGION_STARTS = {region: tuple(starts) for region, starts in _LISTS["regions"].items()}
_ANY_REGION_START = tuple(start for starts in _REGION_STARTS.values() for start in starts)
_DATE_FIELD = re.compile(
    "|".join(part for role, parts in _LISTS["fields"].items() if role != "other" for part in parts)
)
_NAME_WORD = re.compile("[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")


def cues_in(text: str) -> list[str]:
    """The kinds of the text's cue words, in order."""
    return list(filter(None, map(_KIND_OF_CUE.get, _WORD.findall(text.lower()))))


def words_of_name(name: str) -> tuple[str, ...]:
    """`entry-date` and `entryDate` both give entry, date; each word once."""
    return tuple(dict.fromkeys(map(str.lower, _NAME_WORD.findall(name))))


@lru_cache(maxsize=20_000)
def regions_of(word: str) -> tuple[str, ...]:
    if not word.startswith(_ANY_REGION_START):
        return ()
    return tuple(region for region, starts in _REGION_STARTS.items() if word.startswith(starts))


@lru_cache(maxsize=5_000)
def role_of_field(name: str) -> str | None:
    """ "published", "created", "updated", "date" or "other"; None for a field that holds no date."""
    name = name.lower()
    if not _DATE_FIELD.search(name):
        return None
    return next(role for role, parts in _LISTS["fields"].items() if any(map(name.__contains__, parts)))
