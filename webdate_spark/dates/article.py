"""One entry of a page with many."""

from datetime import date
from typing import NamedTuple

from webdate_spark.dates.candidate import DAY_LENGTH, Candidate


class Article(NamedTuple):
    #: In the page's order, from 0.
    position: int
    published: date | None
    published_period: str | None
    title: str | None
    text: str


class Entries(NamedTuple):
    """What a template or the splitter makes of a page."""

    #: Empty for a single article.
    articles: list[Article]
    #: The dates of a single article, or of a thread's opening post. A list has none.
    candidates: list[Candidate]


def article_of(position: int, period: str | None, title: str | None, text: str) -> Article:
    day = date.fromisoformat(period) if period and len(period) == DAY_LENGTH else None
    return Article(position, day, period, title, text)
