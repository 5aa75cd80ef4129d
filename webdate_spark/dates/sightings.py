"""The dates in a page's body: in its visible text, and in the attributes of its elements."""

from webdate_spark.dates.grammar import Mention, find_dates, read_value
from webdate_spark.dates.layout import Layout, Place
from webdate_spark.errors import PageError
from webdate_spark.page import Page
from webdate_spark.page.tree import Element

_ATTRIBUTES = ("datetime", "content", "data-date", "data-timestamp", "data-time", "title")
_WITH_ATTRIBUTE = "[datetime],[content],[data-date],[data-timestamp],[data-time],abbr[title],span[title*='20']"


class Sighting:
    """A mention and where it stands. `start` and `end` are offsets in the page's flat text."""

    __slots__ = ("attribute", "element", "end", "mention", "place", "slot", "stamp", "start", "words")

    def __init__(self, mention: Mention, start: int, end: int, element: Element, place: Place, words: str) -> None:
        self.mention = mention
        self.start = start
        self.end = end
        self.element = element
        self.place = place
        self.words = words
        #: The path to it, which is the same on the pages and in the entries that share a layout.
        self.slot = "<".join([label.step for label in place.labels])
        #: The attribute's name, for a date that readers do not see.
        self.attribute = ""
        #: For a visible date, the same date from an attribute around it.
        self.stamp: Mention | None = None


def visible_mentions(page: Page) -> list[Mention]:
    limit = page.limits.max_candidates
    mentions = find_dates(page.flat.text, limit)
    if len(mentions) > limit:
        raise PageError("max_candidates", f"the page has more than {limit:,} dates")
    return mentions


def find_sightings(page: Page, layout: Layout) -> list[Sighting]:
    """In document order."""
    flat = page.flat
    sightings = []
    for mention in visible_mentions(page):
        start, end = mention[:2]
        element = flat.element_at(start)
        sightings.append(Sighting(mention, start, end, element, layout.place_of(element), flat.text[start:end]))
    if hidden := _in_attributes(page, layout, sightings):
        sightings = sorted(sightings + hidden, key=lambda sighting: sighting.start)
    return sightings


def _in_attributes(page: Page, layout: Layout, visible: list[Sighting]) -> list[Sighting]:
    hidden = []
    by_element = {sighting.element: sighting for sighting in reversed(visible)}
    for element in page.body.select(_WITH_ATTRIBUTE)[: page.limits.max_candidates]:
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
        elif span := (shown.start, shown.end) if shown else page.flat.span_of(element):
            sighting = Sighting(mention, *span, element, layout.place_of(element), f'{name}="{value[:80]}"')
            sighting.attribute = name
            sighting.slot += f"@{name}"
            hidden.append(sighting)
    return hidden
