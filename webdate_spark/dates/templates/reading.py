"""Read a page with a template's selectors."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from webdate_spark.dates.article import Entries, article_of
from webdate_spark.dates.articles.periods import periods_of
from webdate_spark.dates.articles.shorthand import days_alone
from webdate_spark.dates.candidate import TEMPLATE, Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.grammar import read_value
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.flat import readable
from webdate_spark.page.tree import Element, render
from webdate_spark.settings.templates import Template

# Weighing tells a template's two dates apart by which margin is the greater.
_MARGINS = {"date": (4.0, -9.0), "modified": (-9.0, 4.0)}
_USUAL_ATTRIBUTES = ("datetime", "content", "value", "title")
_START = attrgetter("start")


def read_by(template: Template, evidence: Evidence) -> Entries | None:
    """None when the template finds no date."""
    page = evidence.page
    articles = _outermost(page.root.select(template.article)) if template.article else [page.root]
    if not articles:
        return None
    stamps = _stamps(template, template.date, evidence, articles)
    if len(stamps) < 2:
        # Other matches of `article` without a date are advertisements and the like.
        found = list(_candidates(template, evidence, stamps, [next(iter(stamps), articles[0])]))
        return Entries([], found) if found else None
    periods = periods_of(evidence, list(stamps.values()))
    entries = [
        article_of(position, resolved and resolved.period, _title(template, element), _body(template, element))
        for position, (element, resolved) in enumerate(zip(stamps, periods, strict=True))
    ]
    return Entries(entries, list(_candidates(template, evidence, stamps, [])) if template.thread else [])


def _candidates(
    template: Template, evidence: Evidence, stamps: dict[Element, Sighting], updated: list[Element]
) -> Iterator[Candidate]:
    updates = _stamps(template, template.modified, evidence, updated) if updated else {}
    for key, found in (("date", stamps), ("modified", updates)):
        stamp = next(iter(found.values()), None)
        if stamp and (resolved := periods_of(evidence, [stamp])[0]):
            slot = f"template:{template.name}:{key}"
            yield Candidate(resolved.period, TEMPLATE, readable(stamp.words), slot, *_MARGINS[key], resolved.instant)


def _outermost(elements: list[Element]) -> list[Element]:
    owners = _Owners(elements)
    return [element for element in elements if owners.of(element.parent) is None]


class _Owners:
    """Which of some elements a node lies in. Every ancestor is visited once, however many nodes ask."""

    def __init__(self, elements: list[Element]) -> None:
        self._known: dict[object, Element | None] = {None: None} | {element: element for element in elements}

    def of(self, node: object) -> Element | None:
        path = []
        while node not in self._known:
            path.append(node)
            node = node.parent  # type: ignore[attr-defined]
        self._known.update(dict.fromkeys(path, owner := self._known[node]))
        return owner


def _stamps(template: Template, selector: str, evidence: Evidence, articles: list[Element]) -> dict[Element, Sighting]:
    """Each article's date: the first one inside it, else the nearest one above it that lies in no article."""
    if not selector:
        return {}
    root = evidence.page.root
    dated = dict(_dated(root.select(selector), template.attribute, evidence))
    owners, wanted = _Owners(articles), set(articles)
    inside: dict[Element, Sighting] = {}
    above: dict[Element, Sighting] = {}
    heading = None
    for element in root.select(f"{template.article}, {selector}") if template.article else dated:
        if element in wanted and heading:
            above[element] = heading
        if element in dated:
            if owner := owners.of(element):
                inside.setdefault(owner, dated[element])
            else:
                heading = dated[element]
    return {article: stamp for article in articles if (stamp := inside.get(article) or above.get(article))}


def _dated(elements: list[Element], attribute: str, evidence: Evidence) -> Iterator[tuple[Element, Sighting]]:
    """The date that readers see in each element wins over one in an attribute."""
    shown = evidence.sightings
    bare_days: list[Sighting] | None = None
    for element in _outermost(elements)[: evidence.page.limits.max_candidates]:
        span = evidence.flat.span_of(element)
        within = _within(shown, span) if not attribute else []
        stamp = min(within, key=lambda each: (bool(each.attribute), not _has_day(each)), default=None)
        stamp = stamp or _in_attribute(element, attribute, span or (0, 0), evidence)
        if not stamp and not attribute:
            bare_days = days_alone(evidence) if bare_days is None else bare_days
            stamp = next(iter(_within(bare_days, span)), None)
        if stamp:
            yield element, stamp


def _within(sightings: list[Sighting], span: tuple[int, int] | None) -> list[Sighting]:
    return (
        sightings[bisect_left(sightings, span[0], key=_START) : bisect_left(sightings, span[1], key=_START)]
        if span
        else []
    )


def _has_day(sighting: Sighting) -> bool:
    return not sighting.mention.readings or bool(sighting.mention.readings[0].day)


def _in_attribute(element: Element, attribute: str, span: tuple[int, int], evidence: Evidence) -> Sighting | None:
    """Without a named attribute, the element's whole text is tried too: "20240501" is a date only when pointed at."""
    values = [(name, element.attr(name)) for name in ((attribute,) if attribute else _USUAL_ATTRIBUTES)]
    for name, value in values if attribute else [*values, ("", element.text)]:
        if value and (mention := read_value(value)):
            words = f'{name}="{value[:80]}"' if name else value.strip()[:80]
            sighting = Sighting(mention, *span, element, evidence.layout, words)
            sighting.attribute = name
            return sighting
    return None


def _title(template: Template, article: Element) -> str | None:
    element = article.select_one(template.title) if template.title else None
    return (readable(element.text) or None) if element else None


def _body(template: Template, article: Element) -> str:
    parts = _outermost(article.select(template.body)) if template.body else []
    return "\n".join(filter(None, map(render, parts or [article])))
