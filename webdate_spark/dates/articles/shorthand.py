"""Dates too short for the grammar, which only a run of them under a heading makes dates."""

import re
from itertools import islice

from webdate_spark.dates.articles.series import is_link, names_a_month
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.grammar import Mention, Reading
from webdate_spark.dates.grammar.mention import exists
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.flat import SEPARATOR

_LONGEST_LABEL = 12
_OPENS = rf"{SEPARATOR}[■□◆◇●○★☆▼・【\[]? ?"
_DAY = re.compile(rf"{_OPENS}(?P<all>(?P<day>\d\d?) ?日 ?(?:[(（][月火水木金土日祝・曜]+[)）])?)(?![間目前後分中])")
_NUMBERS = re.compile(
    rf"{_OPENS}(?P<all>(?P<year>(?:19|20)\d\d(?=\d{{4}}))?(?P<month>[01]\d)(?(year)|[-.])(?P<day>[0-3]\d))(?=[\s(（\]】])"
)


def days_alone(evidence: Evidence) -> list[Sighting]:
    """Such as "3日(月)" under a heading that names the month."""
    if evidence.japanese and ("月" in evidence.page.title or any(_is_heading(evidence, s) for s in evidence.sightings)):
        return _found(evidence, _DAY, "day")
    return []


def _is_heading(evidence: Evidence, sighting: Sighting) -> bool:
    if not names_a_month(sighting):
        return False
    text, start, end = evidence.flat.text, sighting.start, sighting.end
    is_alone = (
        SEPARATOR in text[max(0, start - _LONGEST_LABEL) : start] and SEPARATOR in text[start : end + _LONGEST_LABEL]
    )
    return (is_alone or start < _LONGEST_LABEL) and not is_link(sighting)


def bare_numbers(evidence: Evidence) -> list[Sighting]:
    """Such as "03-09", "03.09" and "20190309"."""
    return _found(evidence, _NUMBERS, "md/")


def _found(evidence: Evidence, pattern: re.Pattern[str], form: str) -> list[Sighting]:
    flat = evidence.flat
    found: list[Sighting] = []
    for match in islice(pattern.finditer(flat.text), evidence.page.limits.max_candidates):
        year, month, day = (int(match.groupdict().get(name) or 0) for name in ("year", "month", "day"))
        if exists(year, month if "month" in pattern.groupindex else 1, day):
            start, end = match.span("all")
            mention = Mention(start, end, form, (Reading(year, month, day),))
            found.append(Sighting(mention, start, end, flat.element_at(start), evidence.layout, match["all"]))
    return found
