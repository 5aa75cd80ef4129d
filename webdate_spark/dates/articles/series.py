"""Runs of dates that share a format and a place in the layout, and stand apart from sentences."""

import re
from collections import Counter

from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.grammar import Mention, Reading
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.flat import SEPARATOR

MIN_ENTRIES = 3
# The paper's threshold: the share of the page's dates that are written in the run's format.
MIN_FORMAT_SHARE = 0.3

_MAX_TRIED = 4
_REACH = 60
_LONGEST_LABEL = 14
_DECORATION = " \t\r\u3000\xa0■□◆◇●○◎★☆▼▽▲△▶・･*＊+-–—_=#>＞<＜[［【(（「『〔《〈|｜/:：§†※"
_SENTENCE_GOES_ON = re.compile(
    r"[)）]?(?:[にのはをでとがも、]|から|まで|より|以[降前後]|現在|時点|\s?[~〜～])|,? [a-z]{2,} [a-z]+ [a-z]+ "
)
_DAY_ALONE = re.compile(
    rf"{SEPARATOR}[■□◆◇●○★☆▼・【\[]?\s?(\d\d?)\s?日\s?(?:[(（][月火水木金土日祝・曜]+[)）])?(?![間目前後分中])"
)
_DAY_ALONE_FORM = "day"
_MONTH_FORMS = ("cjk-month", "ym", "month-y")


def runs_in(sightings: list[Sighting]) -> list[list[Sighting]]:
    """The dates that share a slot, in document order; the longest run first."""
    by_slot: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        by_slot.setdefault(sighting.slot, []).append(sighting)
    runs = [run for run in by_slot.values() if len(run) > 1 and not _is_month_menu(run)]
    return sorted(runs, key=len, reverse=True)[:_MAX_TRIED]


def _is_month_menu(run: list[Sighting]) -> bool:
    return run[0].place.link is not None and run[0].mention.form in _MONTH_FORMS


def stamps_of(evidence: Evidence, run: list[Sighting]) -> list[Sighting]:
    """The run's dates that head or sign an entry, with their like from other slots; none where they are too few."""
    text = evidence.page.flat.text
    stances = [(sighting, stance) for sighting in run if (stance := _stance(text, sighting))]
    if len(stances) < 2:
        return []
    stance = Counter(stance for _, stance in stances).most_common(1)[0][0]
    stamps = [sighting for sighting, own in stances if own == stance]
    form = Counter(_format(sighting) for sighting in stamps).most_common(1)[0][0]
    hidden = stamps[0].attribute
    dated = [each for each in evidence.sightings if each.attribute == hidden and each.mention.form not in _MONTH_FORMS]
    alike = [sighting for sighting in evidence.sightings if _format(sighting) == form and sighting.attribute == hidden]
    if max(len(alike), len(stamps)) < MIN_FORMAT_SHARE * len(dated):
        return []
    # A list's newest entries often lack the year, or say "2 days ago".
    stamps = [each for each in stamps if _format(each) == form or each.place.labels[0].tag not in ("p", "body", "div")]
    strays = [each for each in alike if _is_stray(each, stamps) and _stance(text, each) == stance]
    stamps = _one_per_line(text, sorted(stamps + strays, key=lambda sighting: sighting.start))
    return stamps if len(stamps) >= MIN_ENTRIES else []


def _format(sighting: Sighting) -> str:
    form = sighting.mention.form
    return "ago" if form.startswith("ago") else form


def _stance(text: str, sighting: Sighting) -> str:
    """ "opens" a line, "closes" one, or is "labelled" by a few words; empty inside a sentence."""
    if sighting.attribute:
        return "opens"
    start, end = sighting.start, sighting.end
    if _SENTENCE_GOES_ON.match(text, end):
        return ""
    left = text[max(0, start - _REACH) : start].rpartition(SEPARATOR)[2].rpartition("\n")[2].strip(_DECORATION)
    if not left:
        return "opens"
    right = text[end : end + _REACH].partition(SEPARATOR)[0].partition("\n")[0]
    bracketed = text[start - 1] in "(（[［【" and right[:1] in ")）]］】"
    if len(left) <= _LONGEST_LABEL or bracketed or (len(right) <= 2 and "。" not in right and right != "."):
        return "labelled"
    return "labelled" if sighting.mention.clock and len(left) < _REACH - 10 else ""


def _is_stray(sighting: Sighting, stamps: list[Sighting]) -> bool:
    """Hand-written pages vary their markup from entry to entry, and the headline's own entry has a shorter slot."""
    model = stamps[0]
    if sighting.slot == model.slot:
        return False
    if model.slot.startswith(sighting.slot + "<") and sighting.place.steps_up < len(model.place.labels):
        return True
    steps, own = [label.step for label in model.place.labels], [label.step for label in sighting.place.labels]
    if any("." in step for step in steps[:2] + own[:2]) or sighting.place.regions != model.place.regions:
        return False
    return _block_of(steps) == _block_of(own) and (own[0] == steps[0] or bool(set(own[1:]) & set(steps[1:])))


def _block_of(steps: list[str]) -> str:
    return next((step for step in steps if step in _LINE_TAGS), "")


_LINE_TAGS = frozenset(["li", "dt", "dd", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "p", "pre", "div", "body"])


def _one_per_line(text: str, stamps: list[Sighting]) -> list[Sighting]:
    """Of a date and its update, or the two ends of a range, the first."""
    kept = stamps[:1]
    for previous, sighting in zip(stamps, stamps[1:], strict=False):
        between = text[previous.end : min(sighting.start, previous.end + _REACH)]
        if (
            "\n" in between
            or (SEPARATOR in between and len(between.replace(SEPARATOR, "")) > 0)
            or len(between) >= _REACH
        ) or (SEPARATOR in between and sighting.element.parent != previous.element.parent):
            kept.append(sighting)
    return kept


def days_alone(evidence: Evidence) -> list[Sighting]:
    """Such as "3日(月)" under a heading that names the month. They are no dates to the grammar."""
    page = evidence.page
    if not evidence.japanese or not (
        "月" in page.title
        or any(each.mention.form in _MONTH_FORMS and not each.place.link for each in evidence.sightings)
    ):
        return []
    flat, found = page.flat, []
    for match in _DAY_ALONE.finditer(flat.text):
        start, end = match.start(1), match.end()
        if 1 <= int(match[1]) <= 31 and len(found) < page.limits.max_candidates:
            element = flat.element_at(start)
            mention = Mention(start, end, _DAY_ALONE_FORM, (Reading(0, 0, int(match[1])),))
            found.append(Sighting(mention, start, end, element, evidence.layout, flat.text[start:end]))
    return found
