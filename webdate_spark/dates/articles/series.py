"""Runs of dates that share a format and a place in the layout, and stand apart from sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter

from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.flat import SEPARATOR

MIN_ENTRIES = 3
# The paper's threshold: the share of the page's dates that are written in the run's format.
MIN_FORMAT_SHARE = 0.3

_MAX_TRIED = 4
# Finding a date's row costs the depth of the tree.
_MAX_DATES_TO_PAIR = 1_000
_APART = frozenset(["comment", "side", "footer", "navigation", "other_pages", "updated", "caption"])
_LINE_TAGS = frozenset(["li", "dt", "dd", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "p", "pre", "div", "body"])
_REACH = 60
_LONGEST_LABEL = 14
_DECORATION = " \t\r\u3000\xa0■□◆◇●○◎★☆▼▽▲△▶・･*＊+-–—_=#>＞<＜[［【(（「『〔《〈|｜/:：§†※"
_SENTENCE_GOES_ON = re.compile(
    r"[)）]?(?:[にのはをでとがも、]|から|まで|より|以[降前後上下内]|現在|時点|\s?[~〜～])|,? [a-z]{2,} [a-z]+ [a-z]+ "
)
_MONTH_FORMS = ("cjk-month", "ym", "month-y")


def runs_in(sightings: list[Sighting]) -> list[list[Sighting]]:
    """The dates that share a slot, in document order; the longest run first."""
    by_slot: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        by_slot.setdefault(sighting.slot, []).append(sighting)
    runs = [run for run in by_slot.values() if len(run) > 1 and not _is_month_menu(run)]
    return sorted(runs, key=len, reverse=True)[:_MAX_TRIED]


def _is_month_menu(run: list[Sighting]) -> bool:
    """Links to a blog's archives, which say no more than the month and a count."""
    first = run[0]
    return (
        first.mention.form in _MONTH_FORMS and is_link(first) and len(first.element.text.strip()) < len(first.words) + 8
    )


def is_link(sighting: Sighting) -> bool:
    return "<a<" in (steps := f"<{sighting.slot}<") or "<a." in steps


def stamps_of(evidence: Evidence, run: list[Sighting]) -> list[Sighting]:
    """The run's dates that head or sign an entry, with their like from other slots; none where they are too few."""
    text = evidence.flat.text
    stances = [(sighting, stance) for sighting in run if (stance := _stance(text, sighting))]
    if len(stances) < 2 or len(stances) * 4 < len(run):
        return []
    stance = _commonest(stance for _, stance in stances)
    stamps = [sighting for sighting, own in stances if own == stance or (own, stance) == ("opens", "labelled")]
    form, hidden = _commonest(map(_format, stamps)), stamps[0].attribute
    days = [each for each in evidence.sightings if each.attribute == hidden and each.mention.form not in _MONTH_FORMS]
    alike = [each for each in evidence.sightings if _format(each) == form and each.attribute == hidden]
    if max(len(alike), len(stamps)) < MIN_FORMAT_SHARE * len(days):
        return []
    # A list's newest entries may lack the year or say "2 days ago", but in running text another format is no stamp.
    if stamps[0].slot.partition("<")[0] in ("p", "body", "div", "pre"):
        stamps = [each for each in stamps if _format(each) == form or _is_short_for(each, form)]
    if form not in _MONTH_FORMS:
        stamps = [each for each in stamps if each.mention.form not in _MONTH_FORMS or _has_text(text, each)]
    strays = [each for each in alike if _is_stray(text, each, stamps[0]) and _stance(text, each) == stance]
    if not _has_year(stamps[len(stamps) // 2]):
        strays += _below_year_headings(evidence, stamps)
    in_order = sorted({each.end: each for each in stamps + strays}.values(), key=attrgetter("start"))
    stamps = _one_per_entry(text, in_order)
    return stamps if len(stamps) >= MIN_ENTRIES else []


def _commonest(names: Iterable[str]) -> str:
    return Counter(names).most_common(1)[0][0]


def _has_year(sighting: Sighting) -> bool:
    return all(reading.year for reading in sighting.mention.readings)


def _is_short_for(sighting: Sighting, form: str) -> bool:
    """Lists often write the year only where it changes, and leave out a day that is forgotten."""
    return {_format(sighting), form} in (
        {"cjk", "cjk-yearless"},
        {"era", "cjk-yearless"},
        {"cjk", "era"},
        {"cjk", "cjk-month"},
        {"ymd/", "ym"},
        {"ymd.", "ym"},
        {"ymd/", "md/"},
    )


def _has_text(text: str, sighting: Sighting) -> bool:
    """A month with no words before the next number is a heading."""
    following = text[sighting.end : sighting.end + _REACH].replace(SEPARATOR, "").strip(_DECORATION)
    return not following[:1].isdigit()


def _below_year_headings(evidence: Evidence, stamps: list[Sighting]) -> Iterator[Sighting]:
    """The grammar reads a year's heading and the first date below it as one date; this is that date alone."""
    flat, slot = evidence.flat, stamps[0].slot
    for sighting in evidence.sightings:
        heading, parted, rest = sighting.words.partition(SEPARATOR)
        if parted and sighting.slot != slot and len(heading) <= _LONGEST_LABEL and _has_year(sighting):
            start = sighting.end - len(words := rest.lstrip(SEPARATOR))
            alone = Sighting(sighting.mention, start, sighting.end, flat.element_at(start), evidence.layout, words)
            if alone.slot == slot:
                yield alone


def _format(sighting: Sighting) -> str:
    form = sighting.mention.form
    return "ago" if form.startswith("ago") else form


def _stance(text: str, sighting: Sighting) -> str:
    """ "opens" a line, "closes" one, or is "labelled" by a few words; empty inside a sentence."""
    if sighting.attribute:
        return "opens"
    start, end = sighting.start, sighting.end
    if _SENTENCE_GOES_ON.match(text, end):
        is_item = text[start - 1] == SEPARATOR and text[end] in "、に" and sighting.element.tag in ("li", "dd")
        return "opens" if is_item else ""
    left = text[max(0, start - _REACH) : start].rpartition(SEPARATOR)[2].rpartition("\n")[2].strip(_DECORATION)
    if not left:
        return "opens"
    right = text[end : end + _REACH].partition(SEPARATOR)[0].partition("\n")[0]
    bracketed = text[start - 1] in "(（[［【" and right[:1] in ")）]］】"
    if len(left) <= _LONGEST_LABEL or bracketed or (len(right) <= 2 and "。" not in right and right != "."):
        return "labelled"
    return "labelled" if sighting.mention.clock and len(left) < _REACH - 10 else ""


def _is_stray(text: str, sighting: Sighting, model: Sighting) -> bool:
    """Hand-written pages vary their markup from entry to entry, and the headline's own entry has a shorter slot."""
    if sighting.slot == model.slot:
        return False
    if model.slot.startswith(sighting.slot + "<") or sighting.slot.startswith(model.slot + "<"):
        return True
    steps, own = model.slot.split("<"), sighting.slot.split("<")
    if sighting.mention.clock and len(label := _label(text, model)) > 2 and label == _label(text, sighting):
        # A board sets its replies apart from its first posts, but labels their dates alike.
        is_alike = True
    elif own[0] == steps[0] and "." in own[0]:
        # A list's first entry is often set apart by a class, and replies nest.
        is_alike = [step.partition(".")[0] for step in own[:2]] == [step.partition(".")[0] for step in steps[:2]]
    elif any("." in step for step in steps[:2] + own[:2]):
        is_alike = False
    else:
        is_alike = _block_of(steps) in (_block_of(own), "") and (own[0] == steps[0] or bool(set(own[1:]) & set(steps)))
        is_alike = is_alike or own[1:] == steps[1:] or own[2:] == steps[1:2] or own[1:2] == steps[2:] == ["tr"]
    return is_alike and not (sighting.place.regions ^ model.place.regions) & _APART


def _label(text: str, sighting: Sighting) -> str:
    return text[max(0, sighting.start - 4) : sighting.start].rpartition(SEPARATOR)[2].strip()


def _block_of(steps: list[str]) -> str:
    return next((step for step in steps if step in _LINE_TAGS), "")


def _one_per_entry(text: str, stamps: list[Sighting]) -> list[Sighting]:
    """Of a date and its update, or of the dates in one row, the first."""
    kept = stamps[:1]
    for previous, sighting in pairwise(stamps):
        between = text[previous.end : min(sighting.start, previous.end + _REACH)]
        if "\n" in between or SEPARATOR in between or len(between) >= _REACH:
            kept.append(sighting)
    if len(kept) > _MAX_DATES_TO_PAIR:
        return kept
    rows: dict[object, list[Sighting]] = {}
    for sighting in kept:
        rows.setdefault(sighting.element.closest("tr,li,article") or sighting, []).append(sighting)
    if len(rows) >= MIN_ENTRIES and all(
        len(row) <= 3 and row[-1].start - row[0].end < 2 * _REACH for row in rows.values()
    ):
        return [row[0] for row in rows.values()]
    return kept


def names_a_month(sighting: Sighting) -> bool:
    """The grammar reads a month's heading and the day below it as one date."""
    return sighting.mention.form in _MONTH_FORMS or f"月{SEPARATOR}" in sighting.words
