"""Where an element stands in the page's layout, seen from the headline."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from webdate_spark.dates.headline import Headline
from webdate_spark.dates.words import regions_of, words_of_name
from webdate_spark.page import Page
from webdate_spark.page.flat import LONG_STRING, FlatText
from webdate_spark.page.tree import Element

_PARAGRAPH_LENGTH = 100
_MAX_NAME = 120
_SLOT_STEPS = 3
# Numbered and striped classes differ between the entries of one list.
_STEADY_CLASS = re.compile(r"(?<!\S)(?!(?:odd|even|first|last)(?!\S))[^\s0-9]++(?!\S)")


class Label(NamedTuple):
    """What one element's tag, class, id and itemprop say."""

    tag: str
    #: The tag and its first steady class.
    step: str
    words: tuple[str, ...]
    regions: frozenset[str]


class Place(NamedTuple):
    #: Of the element and its nearest ancestors, innermost first.
    labels: tuple[Label, ...]
    #: Named by the ancestors that do not also hold the headline.
    regions: frozenset[str]
    #: Steps up to the first ancestor that holds the headline, and from there down to the headline.
    steps_up: int
    steps_down: int
    link: Element | None


class Layout:
    def __init__(self, page: Page, flat: FlatText, headline: Headline, japanese: bool) -> None:
        self.flat = flat
        self.length = len(flat.text)
        self.headline, self.headline_kind = headline
        span = flat.span_of(self.headline) if self.headline else None
        self.headline_start, self.headline_end = span or (0, 0)
        #: `prose` is the spans of the flat text where no date can be the page's own.
        self._paragraph_starts, self.prose = _paragraphs(flat, LONG_STRING if japanese else _PARAGRAPH_LENGTH)
        self.paragraphs = len(self._paragraph_starts)
        self._places: dict[Element, Place] = {}
        anchor = self.headline or page.body
        self._steps_down = {node: steps for steps, node in enumerate([anchor, *anchor.ancestors])}

    def paragraphs_before(self, offset: int) -> int:
        return bisect_left(self._paragraph_starts, offset)

    def slot_of(self, element: Element) -> str:
        """The steps of its place's labels, at a fraction of the place's cost."""
        steps = [_step(element.tag, element.attr("class"))]
        while len(steps) < _SLOT_STEPS and element not in self._steps_down:
            element = element.parent  # type: ignore[assignment]
            steps.append(_step(element.tag, element.attr("class")))
        return "<".join(steps)

    def place_of(self, element: Element) -> Place:
        places, steps_down = self._places, self._steps_down
        unplaced = []
        node = element
        while node not in places and node not in steps_down:
            unplaced.append(node)
            node = node.parent  # type: ignore[assignment]
        if node not in places:
            places[node] = Place((_label_of(node),), frozenset(), 0, steps_down[node], None)
        labels, regions, up, down, link = place = places[node]
        for node in reversed(unplaced):
            label = _label_of(node)
            labels, regions, up = (label, *labels[: _SLOT_STEPS - 1]), regions | label.regions, up + 1
            link = node if label.tag == "a" else link
            place = places[node] = Place(labels, regions, up, down, link)
        return place


def _paragraphs(flat: FlatText, length: int) -> tuple[list[int], list[tuple[int, int]]]:
    """Where each paragraph starts; and the middles of those that run on as one line, which are sentences only."""
    starts, middles, end = [], [], 0
    find = flat.text.find
    for string in flat.long_strings:
        if len(string) >= length:
            starts.append(start := find(string[:LONG_STRING], end))
            end = start + len(string)
            if len(string) > 2 * length and "\n" not in string:
                middles.append((start + length * 2 // 3, end - length // 2))
    return starts, middles


def _label_of(element: Element) -> Label:
    attr = element.attr
    return _label(element.tag, attr("class"), attr("id"), attr("itemprop"))


@lru_cache(maxsize=20_000)
def _label(tag: str, classes: str | None, identifier: str | None, itemprop: str | None) -> Label:
    names = "" if tag == "body" else " ".join(filter(None, (itemprop, identifier, classes)))
    words = words_of_name(names[:_MAX_NAME])
    return Label(tag, _step(tag, classes), words, frozenset(chain(regions_of(tag), *map(regions_of, words))))


@lru_cache(maxsize=20_000)
def _step(tag: str, classes: str | None) -> str:
    steady = classes and tag != "body" and _STEADY_CLASS.search(classes, 0, _MAX_NAME)
    return f"{tag}.{steady[0]}" if steady else tag
