"""One entry of a page with many."""

from datetime import date
from typing import NamedTuple


class Article(NamedTuple):
    position: int
    published: date | None
    published_period: str | None
    title: str | None
    text: str
