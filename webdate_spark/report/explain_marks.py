"""A page's text, cut so that each date is a piece of its own."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from webdate_spark.dates.articles.lines import Lines
from webdate_spark.dates.evidence import Evidence
from webdate_spark.page import Page

# A date in the attribute of a large element is marked at the element's start.
_LONGEST_MARK = 80
_BLANK_LINES = re.compile(r" ?\n\s*")

Span = tuple[int, int]


class Piece(NamedTuple):
    text: str
    is_date: bool = False
    #: Of its candidates; none for a date that was found and not scored.
    numbers: tuple[int, ...] = ()


def marked_by_span(evidence: Evidence, spans: Sequence[Span | None]) -> list[Piece]:
    """`spans` are those of the candidates, in the order of their numbers."""
    flat, read = evidence.page.flat, evidence.flat
    shift = flat.starts[flat.nodes.index(read.nodes[0])] if not evidence.whole and read.nodes else 0
    marks: dict[Span, list[int]] = {(each.start, each.end): [] for each in evidence.sightings if not each.attribute}
    for number, span in enumerate(spans, 1):
        if span:
            marks.setdefault(span if span[1] - span[0] <= _LONGEST_MARK else (span[0], span[0]), []).append(number)
    shifted = {(start + shift, end + shift): numbers for (start, end), numbers in marks.items()}
    return _pieces(Lines(evidence.page).piece, len(flat.text), shifted)


def marked_by_words(page: Page, dates: Sequence[tuple[str, int | None]]) -> list[Piece]:
    """For the paper's models, which read normalised text. `dates` are in its order, each with its number if any."""
    text, end = unicodedata.normalize("NFKC", page.text), 0
    marks = {}
    for words, number in dates:
        if (start := text.find(words, end)) >= 0:
            end = start + len(words)
            marks[start, end] = [number] if number else []
    return _pieces(lambda start, end: text[start:end], len(text), marks)


def _pieces(text_of: Callable[[int, int], str], length: int, marks: dict[Span, list[int]]) -> list[Piece]:
    pieces: list[Piece] = []
    position = 0
    for (start, end), numbers in sorted(marks.items()):
        if start < position:
            pieces[-1] = pieces[-1]._replace(numbers=tuple(sorted([*pieces[-1].numbers, *numbers])))
            continue
        pieces.append(Piece(_BLANK_LINES.sub("\n", text_of(position, start))))
        pieces.append(Piece(" ".join(text_of(start, end).split()), True, tuple(numbers)))
        position = end
    pieces.append(Piece(_BLANK_LINES.sub("\n", text_of(position, length)).rstrip()))
    pieces[0] = pieces[0]._replace(text=pieces[0].text.lstrip())
    return pieces
