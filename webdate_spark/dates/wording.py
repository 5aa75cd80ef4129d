"""What the words around a date say of it."""

import re
from typing import NamedTuple

from webdate_spark.dates.sightings import Sighting
from webdate_spark.dates.words import cues_in
from webdate_spark.page.flat import SEPARATOR, readable

_REACH = 48
_LINE_REACH = 130
_LABEL_LENGTH = 24
_TRIM = f" \t\r\n\u3000\xa0{SEPARATOR}:：|｜/-–—,，.()（）[]【】<>＜＞·•、"
_MAIN_CUES = ("updated", "event", "published", "datetime", "as_of", "comment", "today")
SENTENCE_GOES_ON = re.compile(r"[ \u3000]?(?:[にのはをでとも、]|から|まで|より|以[降前後]|付)")
_UNTIL_A_TIME = re.compile(r"\s?[-–]\s?\d\d?:\d\d")
_RANGE = ("~", "〜", "～", "-", "–", "－", "→", "▶", "to", "bis")
# Version control stamps each change.
_REVISION_STAMP = re.compile(r"\$(?:Date|Id|Header|LastChangedDate)\b")
_MARKS = {char: mark for mark in ("(（[【", ")）]】", ":：", "|｜/·•", ",、，", "-–—", ".。") for char in mark}


class Wording(NamedTuple):
    #: The kind of word that labels the date, or empty.
    cue: str
    #: How much else its line holds: "alone", "labelled", "line" or "prose".
    stance: str
    #: The date with its label, to show as evidence.
    words: str
    features: list[str]


def wording_of(text: str, sightings: list[Sighting], index: int, headline_end: int) -> Wording:
    """Words are read as far as the neighbouring date only, and never from the headline."""
    sighting = sightings[index]
    start, end = sighting.start, sighting.end
    previous_end = sightings[index - 1].end if index else -_REACH
    next_start = sightings[index + 1].start if index + 1 < len(sightings) else len(text) + _REACH
    follows, precedes = 0 <= start - previous_end < _REACH, 0 <= next_start - end < _REACH
    left = text[previous_end if follows else max(0, start - _LINE_REACH) : start]
    right = text[end : next_start if precedes else end + _LINE_REACH]
    in_range = (follows and left.strip() in _RANGE) or (precedes and right.strip() in _RANGE)
    if follows and _owner_of_gap(text, sightings[index - 1], sighting) == "first":
        left = ""
    if precedes and _owner_of_gap(text, sighting, sightings[index + 1]) == "second":
        right = ""
    if start - len(left) < headline_end <= start:
        left = text[headline_end:start]
    own_left = left.rpartition(SEPARATOR)[2].rpartition("\n")[2]
    own_right = right.partition(SEPARATOR)[0].partition("\n")[0]
    left_length, right_length = len(own_left.strip(_TRIM)), len(own_right.strip(_TRIM))
    label_left = left[-_REACH:].rstrip(_TRIM).rpartition(SEPARATOR)[2]
    label_right = right[:_REACH].lstrip(_TRIM).partition(SEPARATOR)[0]
    before, after = cues_in(label_left[-_LABEL_LENGTH:]), cues_in(label_right[:_LABEL_LENGTH])
    # A long neighbour is a title or a sentence, whatever words it has.
    cue_before = _main_cue(before) if before and _width(label_left) <= (36 if left_length else 22) else ""
    cue_after = _main_cue(after) if after and _width(label_right) <= (26 if right_length else 12) else ""
    if label_right.rstrip(_TRIM) == "記" and right_length:
        cue_after = "published"
    if "$" in own_left and _REVISION_STAMP.search(own_left):
        cue_before = "updated"
    cue = cue_before or cue_after
    own = _width(own_left.strip(_TRIM)) + _width(own_right.strip(_TRIM))
    stance = "alone" if own == 0 else "labelled" if own < 24 else "line" if own < 64 else "prose"
    features = [
        f"own left={left_length.bit_length()}",
        f"own right={right_length.bit_length()}",
        f"stance={stance}",
        f"cues {cue_before}/{cue_after} precedes={precedes}",
        f"marks {_MARKS.get(own_left.rstrip()[-1:], '')} {_MARKS.get(own_right.lstrip()[:1], '')}",
    ]
    for kind in before:
        features.append(f"before {kind} own={left_length > 0} prose={stance == 'prose'}")
    for kind in after:
        features.append(f"after {kind} own={right_length > 0}")
    if right_length and SENTENCE_GOES_ON.match(own_right):
        features.append("sentence goes on")
    if in_range or own_right.lstrip()[:1] in ("~", "〜", "～") or _UNTIL_A_TIME.match(own_right):
        features.append("range")
    words = sighting.words
    if cue and not sighting.attribute:
        words = f"{label_left[-_LABEL_LENGTH:]} {words}" if cue_before else f"{words} {label_right}"
    return Wording(cue, stance, readable(words), features)


def _owner_of_gap(text: str, first: Sighting, second: Sighting) -> str:
    """Which of two dates the one label between them belongs to: "first", "second", or empty if there are more."""
    gap = text[first.end : second.start]
    kinds = [kind for kind in cues_in(gap) if kind in _MAIN_CUES]
    if len(set(kinds)) != 1 or SEPARATOR in gap.strip(_TRIM):
        return ""
    # A label belongs to the date in its own text node, and a colon points forward.
    sides = gap.lstrip(" ").startswith(SEPARATOR), gap.rstrip(" ").endswith(SEPARATOR)
    if gap.rstrip(f" {SEPARATOR}").endswith((":", "：")) or sides == (True, False):
        return "second"
    opening = text[max(0, first.start - _LABEL_LENGTH) : first.start].rstrip(_TRIM).rpartition(SEPARATOR)[2]
    closing = text[second.end : second.end + _LABEL_LENGTH].partition(SEPARATOR)[0]
    if _main_cue(cues_in(opening)):
        return "second"
    if _main_cue(cues_in(closing)) or sides == (False, True):
        return "first"
    return "second" if kinds[0] == "updated" or sides == (True, True) else "first"


def _main_cue(kinds: list[str]) -> str:
    for cue in _MAIN_CUES:
        if cue in kinds:
            return cue
    return ""


def _width(text: str) -> int:
    """About its length in Latin letters: a CJK character says as much as two."""
    return (len(text) + len(text.encode(errors="replace"))) // 2
