"""The dates in a page's body: in its visible text, and in the attributes of its elements."""

from collections.abc import Iterable
from itertools import count
from operator import attrgetter

from webdate_spark.dates.grammar import Mention, find_dates, read_value
from webdate_spark.dates.layout import Layout, Place
from webdate_spark.errors import PageError
from webdate_spark.page import Page
from webdate_spark.page.tree import Element

_DATE_ATTRIBUTES = ("datetime", "content", "data-date", "data-datetime", "data-timestamp", "data-time", "ts")
_ATTRIBUTES = (*_DATE_ATTRIBUTES, "title")
_WITH_ATTRIBUTE = ",".join([*map("[{}]".format, _DATE_ATTRIBUTES), "abbr[title],time[title],span[title*='20']"])
# Placing an element that has no text takes a walk back to the last one that has.
_MAX_EMPTY = 40


class Sighting:
    """A mention and where it stands. `start` and `end` are offsets in the page's flat text."""

    __slots__ = ("_layout", "attribute", "element", "end", "mention", "slot", "stamp", "start", "words")

    def __init__(self, mention: Mention, start: int, end: int, element: Element, layout: Layout, words: str) -> None:
        self.mention = mention
        self.start = start
        self.end = end
        self.element = element
        self.words = words
        self._layout = layout
        #: The path to it, which is the same on the pages and in the entries that share a layout.
        self.slot = layout.slot_of(element)
        #: The attribute's name, for a date that readers do not see.
        self.attribute = ""
        #: For a visible date, the same date from an attribute around it.
        self.stamp: Mention | None = None

    @property
    def place(self) -> Place:
        return self._layout.place_of(self.element)


def find_sightings(page: Page, layout: Layout, whole: bool) -> list[Sighting]:
    """In document order. Of an excerpt, only the elements that show a date have their attributes read."""
    flat, limit = layout.flat, page.limits.max_candidates
    mentions = find_dates(flat.text, limit, layout.prose)
    if len(mentions) > limit:
        raise PageError("max_candidates", f"the page has more than {limit:,} dates")
    sightings = []
    for mention in mentions:
        start, end = mention[:2]
        sightings.append(Sighting(mention, start, end, flat.element_at(start), layout, flat.text[start:end]))
    elements = page.body.select(_WITH_ATTRIBUTE)[:limit] if whole else dict.fromkeys([s.element for s in sightings])
    if hidden := _in_attributes(elements, layout, sightings):
        sightings = sorted(sightings + hidden, key=attrgetter("start"))
    return sightings


def _in_attributes(elements: Iterable[Element], layout: Layout, visible: list[Sighting]) -> list[Sighting]:
    hidden, empty_ones = [], count()
    by_element = {sighting.element: sighting for sighting in reversed(visible)}
    for element in elements:
        for name in _ATTRIBUTES:
            if (value := element.attr(name)) and (mention := read_value(value)):
                break
        else:
            continue
        if not mention.readings or not mention.readings[0].year or (mention.form == "year" and name != "datetime"):
            continue
        shown = by_element.get(element)
        if shown and any(reading[:3] == mention.readings[0][:3] for reading in shown.mention.readings):
            shown.stamp = mention
        elif element.tag != "meta" and (shown or element.text or next(empty_ones) < _MAX_EMPTY):
            span = (shown.start, shown.end) if shown else layout.flat.position_of(element)
            sighting = Sighting(mention, *span, element, layout, f'{name}="{value[:80]}"')
            sighting.attribute = name
            sighting.slot += f"@{name}"
            hidden.append(sighting)
    return hidden
