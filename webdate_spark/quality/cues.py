"""Find the cue words of `data/cues.toml`."""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any

from ahocorasick_rs import BytesAhoCorasick, Implementation

_COUNTS = (1, 2, 4)


@cache
def cue_table() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("data/cues.toml").read_text(encoding="utf-8"))


def cue_features(cue: str, part: str, words: int = _COUNTS[-1]) -> list[str]:
    """The features of a cue of which so many different words were found in one part of a page."""
    return [f"{cue}:{part}:{count}" for count in _COUNTS if count <= words]


@cache
def _scanner(part: str) -> tuple[BytesAhoCorasick, list[list[str]]]:
    cues_of = defaultdict(list)
    for name, cue in cue_table().items():
        for word in cue["words"].split("|") if part in cue["where"] else ():
            cues_of[word.encode()].append(name)
    return BytesAhoCorasick(list(cues_of), implementation=Implementation.ContiguousNFA), list(cues_of.values())


_known_features = cache(cue_features)


def find_cues(part: str, text: str) -> list[str]:
    scanner, cues_of = _scanner(part)
    matches = scanner.find_matches_as_indexes(text.encode(errors="replace").lower(), overlapping=True)
    if not matches:
        return []
    counts: dict[str, int] = {}
    for word in {match[0] for match in matches}:
        for cue in cues_of[word]:
            counts[cue] = counts.get(cue, 0) + 1
    return [feature for cue, words in counts.items() for feature in _known_features(cue, part, words)]
