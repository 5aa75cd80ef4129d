"""Texts like pages, made of a subject's words among scraps of real pages.

A model of book titles has never met the words that any page has, whatever its subject. These teach it to pass over
them, and how common each subject is on the web.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from webdate_spark.training.topics.corpus import Title, WebPage
from webdate_spark.training.topics.written import Subject, category_of

#: A text, its NDC class and its category.
Labelled = tuple[str, str, str | None]

_PAGES_PER_WEIGHT = 20
_BOOK_PAGES = 3_000
_SCRAP = 25


def mock_pages(subjects: Sequence[Subject], titles: Sequence[Title], pages: Sequence[WebPage]) -> Iterator[Labelled]:
    chance = random.Random(0)
    by_class, by_site = defaultdict(list), defaultdict(list)
    for title in titles:
        by_class[title.ndc].append(title.text)
    for page in pages:
        by_site[page.site].append(page.text.replace("\n", " "))
    sites = list(by_site.values())

    def scrap() -> str:
        text = chance.choice(chance.choice(sites))
        start = chance.randrange(max(len(text) - _SCRAP, 1))
        return text[start : start + _SCRAP]

    def page_of(pieces: list[str]) -> str:
        body = pieces + [scrap() for _ in range(chance.randint(6, 30))]
        return f"{chance.choice(body)} {chance.choice(pieces)}\n{' '.join(body)}"

    for subject in subjects:
        for _ in range(_PAGES_PER_WEIGHT * subject.weight):
            words = chance.choices(subject.words, k=chance.randint(3, 14))
            books = chance.choices(by_class[subject.ndc] or words, k=chance.randint(0, 3))
            yield page_of(words + books), subject.ndc, subject.category
    modern = [title for title in titles if title.is_modern]
    # The web has not a bookshop's share of novels.
    odds = [len(by_class[title.ndc]) ** -0.7 for title in modern]
    for title in chance.choices(modern, odds, k=_BOOK_PAGES):
        books = chance.choices(by_class[title.ndc], k=chance.randint(2, 6))
        yield page_of([title.text, *books]), title.ndc, category_of(title.ndc)


def phrases(subjects: Sequence[Subject]) -> Iterator[Labelled]:
    """Each word alone, as an index term is."""
    return ((word, subject.ndc, subject.category) for subject in subjects for word in subject.words)
