"""Which of the dates in a page's body are worth scoring."""

import re

from webdate_spark.dates.calendar import Resolved
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.sightings import Sighting
from webdate_spark.dates.wording import SENTENCE_GOES_ON, Wording, wording_of
from webdate_spark.dates.zones import days_on_earth
from webdate_spark.page.flat import SEPARATOR

# Of a long run of dates in one slot, only the ends can be the page's own.
_RUN_HEAD = 2
_MAX_SIGHTINGS = 40
_NEVER = ((9999,),)
# Characters from the headline or from the top of the page.
_NEAR = 300
_LONGEST_LABEL = 24
_LINE_BREAK = re.compile(f"[{SEPARATOR}\n]")

#: A sighting's index, the words around it, and its readings.
Listed = tuple[int, Wording, list[Resolved]]


def runs_of(evidence: Evidence) -> list[list[int]]:
    """For each sighting, the indices of those in its slot that stand in their lines as it does."""
    by_slot: dict[tuple[str, str], list[int]] = {}
    runs, text, previous_end = [], evidence.flat.text, -_LONGEST_LABEL - 1
    for index, sighting in enumerate(evidence.sightings):
        runs.append(run := by_slot.setdefault((sighting.slot, _standing(text, sighting, previous_end)), []))
        run.append(index)
        previous_end = sighting.end
    return runs


def _standing(text: str, sighting: Sighting, previous_end: int) -> str:
    if SENTENCE_GOES_ON.match(text, sighting.end):
        return "in a sentence"
    start = sighting.start
    if 0 <= start - previous_end < _LONGEST_LABEL:
        gap = text[previous_end:start].strip()
        return "first" if gap and _LINE_BREAK.search(text, previous_end, start) else "second"
    opens_line = start <= _LONGEST_LABEL or _LINE_BREAK.search(text, start - _LONGEST_LABEL, start)
    return "first" if opens_line else "in a sentence"


def shortlist(evidence: Evidence, runs: list[list[int]]) -> list[Listed]:
    """Where metadata states the publication, a date far from the headline must repeat that day or have a label."""
    days = _published_days(evidence) if evidence.whole and evidence.sightings else set()
    layout, text = evidence.layout, evidence.flat.text
    listed = []
    for index in _ends_of_runs(evidence, runs):
        sighting = evidence.sightings[index]
        aside = (
            bool(days)
            and sighting.start > _NEAR
            and not layout.headline_start - _NEAR < sighting.start < layout.headline_end + _NEAR
            and days.isdisjoint([reading[1:3] for reading in sighting.mention.readings])
        )
        if aside and len(runs[index]) > 2:
            continue
        wording = wording_of(text, evidence.sightings, index, layout.headline_end)
        if aside and wording.cue not in ("published", "updated"):
            continue
        if readings := evidence.calendar.resolve(sighting.stamp or sighting.mention, shown=not sighting.attribute):
            listed.append((index, wording, readings))
    return listed


def _published_days(evidence: Evidence) -> set[tuple[int, int]]:
    """The month and day that the metadata states, as readers anywhere may have it."""
    stamps = set(evidence.publication_stamps())
    periods = {stamp.period for stamp in stamps}.union(*[days_on_earth(s.instant) for s in stamps if s.instant])
    return {(int(period[5:7]), int(period[8:])) for period in periods if period[8:]}


def _ends_of_runs(evidence: Evidence, runs: list[list[int]]) -> list[int]:
    sightings, headline = evidence.sightings, evidence.layout.headline_start
    kept: list[int] = []
    for run in [run for index, run in enumerate(runs) if run[0] == index]:
        days = [index for index in run if _has_day(sightings[index])]
        if len(days) > _RUN_HEAD + 2:
            after_headline = next((index for index in days if sightings[index].start >= headline), days[0])
            oldest = min(days, key=lambda index: sightings[index].mention.readings[:1] or _NEVER)
            # Bare text in the body or in `<pre>` shares a slot without being a list.
            tail = days[-1:] if sightings[run[0]].slot.count("<") > 1 else days[-2:]
            days = [*days[:_RUN_HEAD], after_headline, oldest, *tail]
        kept += days or (run[:1] if len(run) < 3 and not sightings[run[0]].element.closest("a") else ())
    kept = sorted(set(kept))
    if len(kept) > _MAX_SIGHTINGS:
        nearest = sorted(kept, key=lambda index: abs(sightings[index].start - headline))[:_MAX_SIGHTINGS]
        kept = sorted({*nearest, kept[-1]})
    return kept


def _has_day(sighting: Sighting) -> bool:
    mention = sighting.mention
    return bool(mention.readings[0].day) if mention.readings else mention.form in ("ago-day", "ago-time")
