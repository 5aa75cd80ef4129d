"""The labels that come with the package: web vocabulary by subject, and the table from NDC to the 14 categories."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

_DATA = Path(__file__).parent / "data"


class Subject(NamedTuple):
    ndc: str
    category: str
    #: How common it is on the web, from 1 to 9.
    weight: int
    words: list[str]


@cache
def _prefixes() -> dict[str, str]:
    table = tomllib.loads((_DATA / "categories.toml").read_text(encoding="utf-8"))
    return {prefix: category for category, prefixes in table.items() for prefix in prefixes.split()}


def categories() -> list[str]:
    return sorted(set(_prefixes().values()))


def category_of(ndc: str) -> str | None:
    """None for the general works that have no subject."""
    return next(filter(None, (_prefixes().get(ndc[:digits]) for digits in (3, 2, 1))), None)


def subjects() -> list[Subject]:
    lines = (_DATA / "phrases.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if line and not line.startswith("#"))
    names = {name[0]: name for name in categories()}
    return [Subject(ndc, names[initial], int(weight), words) for ndc, initial, weight, *words in rows]
