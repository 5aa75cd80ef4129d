"""Where an element stands in the page's layout, seen from the headline."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from webdate_spark.dates.words import regions_of, words_of_name
from webdate_spark.page import Page
from webdate_spark.page.flat import LONG_STRING, FlatText
from webdate_spark.page.tree import Element

_HEADINGS = ("h1", "h2", "h3")
_MAX_HEADINGS = 60
_PARAGRAPH_LENGTH = 100
_MAX_NAME = 120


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
    def __init__(self, page: Page) -> None:
        flat = page.flat
        self.length = len(flat.text)
        self.headline, self.headline_kind = _headline(page)
        span = flat.span_of(self.headline) if self.headline else None
        self.headline_start, self.headline_end = span or (0, 0)
        self._paragraph_starts = _paragraph_starts(flat, LONG_STRING if page.is_japanese else _PARAGRAPH_LENGTH)
        self.paragraphs = len(self._paragraph_starts)
        self._places: dict[Element, Place] = {}
        anchor = self.headline or page.body
        self._steps_down = {node: steps for steps, node in enumerate([anchor, *anchor.ancestors])}

    def paragraphs_before(self, offset: int) -> int:
        return bisect_left(self._paragraph_starts, offset)

    def place_of(self, element: Element) -> Place:
        places = self._places
        unplaced = []
        node = element
        while (place := places.get(node)) is None:
            if (steps_down := self._steps_down.get(node)) is not None:
                place = places[node] = Place((_label_of(node),), frozenset(), 0, steps_down, None)
                break
            unplaced.append(node)
            node = node.parent  # type: ignore[assignment]
        for node in reversed(unplaced):
            label = _label_of(node)
            regions = place.regions | label.regions if label.regions else place.regions
            link = node if label.tag == "a" else place.link
            place = places[node] = Place(
                (label, *place.labels[:2]), regions, place.steps_up + 1, place.steps_down, link
            )
        return place


def _paragraph_starts(flat: FlatText, length: int) -> list[int]:
    starts, end = [], 0
    for string in flat.long_strings:
        if len(string) >= length:
            starts.append(start := flat.text.find(string[:LONG_STRING], end))
            end = start + len(string)
    return starts


def _label_of(element: Element) -> Label:
    attr = element.attr
    return _label(element.tag, attr("class"), attr("id"), attr("itemprop"))


@lru_cache(maxsize=20_000)
def _label(tag: str, classes: str | None, identifier: str | None, itemprop: str | None) -> Label:
    classes = (classes or "")[:_MAX_NAME]
    steady = next(filter(_is_steady, classes.split()), "")
    names = f"{classes} {(identifier or '')[:_MAX_NAME]} {(itemprop or '')[:_MAX_NAME]}"
    words = () if tag == "body" else tuple(dict.fromkeys(words_of_name(names)))
    regions = frozenset(region for word in (tag, *words) for region in regions_of(word))
    return Label(tag, f"{tag}.{steady}" if steady and tag != "body" else tag, words, regions)


def _is_steady(name: str) -> bool:
    """Numbered and striped classes differ between the entries of one list."""
    return name not in ("odd", "even", "first", "last") and not any(map(str.isdigit, name))


def _headline(page: Page) -> tuple[Element | None, str]:
    """The element that repeats most of the title, else the first heading; and how it was found."""
    titles = "".join(f"{page.title} {page.meta.get('og:title', '')}".split()).lower()
    best, best_length, first = None, 0.0, {}
    for heading, _ in zip(page.body.iter_elements(_HEADINGS), range(_MAX_HEADINGS), strict=False):
        text = "".join(heading.text[:400].split()).lower()
        if len(text) < 2:
            continue
        tag = heading.tag
        first.setdefault(tag, heading)
        length = len(text) * (1.5 if tag == "h1" else 1)
        if length > best_length and (text[:24] in titles or text[-24:] in titles):
            best, best_length = heading, length
            if tag == "h1" and length * 3 > len(titles):
                break
    if best and best_length * 6 > len(titles):
        return best, "title"
    if len(page.title) > 12 and (offset := page.flat.text.find(page.title[: max(12, len(page.title) // 2)])) >= 0:
        return page.flat.element_at(offset), "text"
    if best and (best.tag == "h1" or "h1" not in first):
        return best, "short"
    return next(((first[tag], tag) for tag in _HEADINGS if tag in first), (None, "none"))
