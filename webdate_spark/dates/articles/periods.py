"""The day of each entry. What its date leaves out comes from a heading above, its neighbours or the fetch time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from webdate_spark.dates.articles.lines import HEADINGS
from webdate_spark.dates.articles.series import names_a_month
from webdate_spark.dates.calendar import Resolved
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.grammar import Mention, Reading, find_dates, read_url
from webdate_spark.dates.grammar.cjk import ERA, era_year
from webdate_spark.dates.metadata import path_of
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.flat import SEPARATOR
from webdate_spark.page.tree import Element

_YEAR = rf"(?:(?P<year>(?:19|20|１９|２０)\d\d)|(?P<era>{ERA})\s?(?P<number>\d\d?|元)(?=年))"
_YEAR_HEADING = re.compile(
    rf"(?:^|{SEPARATOR})[^\w{SEPARATOR}]{{0,3}}{_YEAR}(?: ?年(?P<fiscal>度)?(?! ?\d)[^{SEPARATOR}。]{{0,12}})?"
    rf"[^\w{SEPARATOR}]{{0,3}}(?={SEPARATOR})"
)
_YEAR_IN_TITLE = re.compile(rf"(?<![\d-]){_YEAR}(?![\d-])(?:年(?P<fiscal>度))?")
_MONTH_HEADING = re.compile(
    rf"{SEPARATOR}[^\w{SEPARATOR}]{{0,3}}(1[0-2]|0?[1-9]|１[０-２]|[１-９])\s?月[^\w{SEPARATOR}]{{0,3}}(?={SEPARATOR})"
)
_LONGEST_HEADING = 30
_HEADING_REACH = 80
# Japan's fiscal year begins in April.
_FISCAL_START = 4
_HALF_YEAR = 6


def readings_of(evidence: Evidence, stamps: Sequence[Sighting]) -> list[Reading | None]:
    """None for a relative date. Ambiguous numbers are all read in the one order that keeps them most in sequence."""
    choices = [evidence.calendar.ordered(stamp.stamp or stamp.mention) for stamp in stamps]
    orders = [reading.order for reading in next((each for each in choices if len(each) > 1), ())]
    orders = [order for order in orders if all(len(each) != 1 or each[0].order in ("", order) for each in choices)]
    readings = [
        [next((reading for reading in each if reading.order == order), each[0]) if each else None for each in choices]
        for order in orders or [""]
    ]
    # Where all are in order, the page's own preference decides.
    return min(readings, key=_disorder) if len(readings) > 1 else readings[0]


def _disorder(readings: list[Reading | None]) -> int:
    days = [reading[:3] for reading in readings if reading]
    return min(sum(a > b for a, b in pairwise(days)), sum(a < b for a, b in pairwise(days))) if days[0][0] else 0


def periods_of(evidence: Evidence, stamps: Sequence[Sighting]) -> list[Resolved | None]:
    """None where the year stays unknown, or the date lies after the fetch."""
    readings = readings_of(evidence, stamps)
    if any(reading and not reading.year for reading in readings):
        readings = _completed(evidence, stamps, readings)
    periods = []
    for stamp, reading in zip(stamps, readings, strict=True):
        mention = stamp.stamp or stamp.mention
        if reading:
            mention = mention._replace(readings=(reading,))
        known = reading is None or (reading.year and reading.month)
        periods.append(next(iter(evidence.calendar.resolve(mention, not stamp.attribute)), None) if known else None)
    return periods


def _completed(evidence: Evidence, stamps: Sequence[Sighting], readings: list[Reading | None]) -> list[Reading | None]:
    headings = _headings(evidence, stamps)
    offsets = [offset for offset, _ in headings]
    above = [bisect_right(offsets, stamp.start) - 1 for stamp in stamps]
    readings = [
        reading._replace(month=headings[index][1].month) if reading and not reading.month and index >= 0 else reading
        for reading, index in zip(readings, above, strict=True)
    ]
    keys = [reading[1:3] for reading in readings if reading]
    newest_first = sum((a > b) - (a < b) for a, b in pairwise(keys)) >= 0
    completed: list[Reading | None] = []
    previous, previous_heading = None, -1
    for reading, index in zip(readings, above, strict=True):
        if reading and not reading.year and reading.month:
            if index != previous_heading or (index >= 0 and not previous):
                reading = reading._replace(year=_year_under(headings[index][1], reading))
            elif previous:
                reading = reading._replace(year=_year_beside(previous, reading, newest_first, index >= 0))
        if reading and reading.year:
            previous, previous_heading = reading, index
        completed.append(reading)
    return _from_the_end(evidence, completed, newest_first)


def _year_under(heading: Reading, reading: Reading) -> int:
    if not heading.year:
        return 0
    if heading.order == "fiscal":
        return heading.year + (reading.month < _FISCAL_START)
    # A diary for January may open with the last days of December.
    return heading.year + (round((heading.month - reading.month) / 20) if heading.month else 0)


def _year_beside(known: Reading, reading: Reading, earlier: bool, headed: bool = False) -> int:
    """The year of a date that lies `earlier` or later than a known one. A small step the wrong way is only disorder."""
    step = reading.month - known.month if earlier else known.month - reading.month
    turns = step >= (_HALF_YEAR if headed else 1)
    return known.year + (-turns if earlier else turns)


def _from_the_end(evidence: Evidence, readings: list[Reading | None], newest_first: bool) -> list[Reading | None]:
    """The entries above the first known year take theirs from it, or count back from the fetch time."""
    open_ones = [index for index, reading in enumerate(readings) if reading and reading.month and not reading.year]
    known = next((reading for reading in readings if reading and reading.year), None)
    if known:
        open_ones, earlier = open_ones[::-1], not newest_first
    else:
        open_ones, earlier = open_ones if newest_first else open_ones[::-1], True
    for index in open_ones:
        reading = readings[index]
        assert reading
        if known:
            known = readings[index] = reading._replace(year=_year_beside(known, reading, earlier))
        elif latest := evidence.calendar.resolve(Mention(0, 0, "", (reading,))):
            known = readings[index] = reading._replace(year=int(latest[0].period[:4]))
    return readings


def _headings(evidence: Evidence, stamps: Sequence[Sighting]) -> list[tuple[int, Reading]]:
    """The years and months that stand on a line of their own, by offset. What the title or address says comes first."""
    flat, end = evidence.flat, stamps[-1].start
    found = [(match.end() - 1, _year_of(match)) for match in _YEAR_HEADING.finditer(flat.text, 0, end)]
    found += [(match.end() - 1, Reading(0, int(match[1]), 0)) for match in _MONTH_HEADING.finditer(flat.text, 0, end)]
    for sighting in evidence.sightings:
        reading = next(iter(sighting.mention.readings), None)
        if reading and reading.year and sighting.start < end and names_a_month(sighting):
            is_alone = len(flat.strings[flat.index_at(sighting.start)]) <= _LONGEST_HEADING
            found += [(sighting.start, reading._replace(day=0))] * is_alone
    headings = [(-1, whole)] if (whole := _of_the_page(evidence)) else []
    for offset, reading in sorted(found):
        element = flat.element_at(offset)
        link = evidence.layout.place_of(element).link
        following = stamps[bisect_left(stamps, offset, key=attrgetter("start"))]
        is_near = following is stamps[0] or following.start - offset < _HEADING_REACH
        # A link names another page's year, and a line amid an entry is part of its text.
        if (is_near and (link is None or not link.attr("href"))) or _in_heading(evidence, element):
            if not reading.year and headings:
                reading = reading._replace(year=_year_under(headings[-1][1]._replace(month=0), reading))
            headings.append((offset, reading))
    return headings


def _in_heading(evidence: Evidence, element: Element) -> bool:
    return any(label.tag in HEADINGS for label in evidence.layout.place_of(element).labels)


def _of_the_page(evidence: Evidence) -> Reading | None:
    page = evidence.page
    path = path_of(page.url or "")
    for mention in find_dates(page.title) + read_url(path):
        if mention.readings and mention.readings[0].year:
            return mention.readings[0]._replace(day=0)
    match = _YEAR_IN_TITLE.search(page.title) or _YEAR_IN_TITLE.search(path)
    return _year_of(match) if match else None


def _year_of(match: re.Match[str]) -> Reading:
    year = int(match["year"]) if match["year"] else era_year(match["era"], int(match["number"].replace("元", "1")))
    return Reading(year, 0, 0, "fiscal" if match["fiscal"] else "")
