"""The features of a date in the body: its words, its markup and its position."""

import re
from functools import lru_cache

from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.layout import Label
from webdate_spark.dates.sightings import Sighting
from webdate_spark.dates.words import cues_in
from webdate_spark.page.flat import SEPARATOR, readable

_REACH = 40
_LABEL_LENGTH = 24
_TRIM = f" \t\r\n\u3000\xa0{SEPARATOR}:：|｜/-–—,，.()（）[]【】<>＜＞·•"
_MAIN_CUES = ("updated", "published", "event", "as_of", "comment", "today", "copyright")
_SENTENCE_GOES_ON = re.compile(r"\s?(?:[にのはをでとも、]|から|まで|より|以[降前後]|付)")
_RANGE = ("~", "〜", "～", "-", "–", "－", "to", "bis")


def size(number: int) -> int:
    """A bucket that doubles in width: 0, 1, 2-3, 4-7 and so on."""
    return number.bit_length()


class Surroundings:
    def __init__(self, evidence: Evidence, runs: dict[str, list[int]]) -> None:
        self._evidence = evidence
        self._runs = runs
        self._sightings = evidence.sightings
        layout = evidence.layout
        self._first_after_headline = sum(sighting.start < layout.headline_start for sighting in self._sightings)
        self._paragraphs_above = layout.paragraphs_before(layout.headline_end)

    def describe(self, index: int) -> tuple[str, str, list[str]]:
        """The date's main cue, the words to show as evidence, and its features."""
        sighting = self._sightings[index]
        cue, words, stance, features = self._wording(index)
        run = self._runs[sighting.slot]
        repeats = min(size(len(run)), 4)
        zone, position = self._position(index)
        place, mention = sighting.place, sighting.mention
        features += position
        features += _markup(place.labels)
        features += [f"in {region}" for region in place.regions]
        features += [
            f"body {sighting.attribute} stamp={sighting.stamp is not None}",
            f"form={mention.form}",
            f"timed={mention.clock is not None} repeats={repeats}",
            f"repeats={repeats} first={run[0] == index} last={run[-1] == index}",
            f"link={place.link is not None} repeats={min(repeats, 2)}",
            f"cue={cue}",
            f"cue={cue} {stance}",
            f"cue={cue} {zone}",
            f"{zone} {stance}",
            f"{zone} repeats={min(repeats, 3)}",
        ]
        return cue, words, features

    def _wording(self, index: int) -> tuple[str, str, str, list[str]]:
        flat, sightings = self._evidence.page.flat, self._sightings
        sighting, text = sightings[index], flat.text
        start, end = sighting.start, sighting.end
        previous_end = sightings[index - 1].end if index else 0
        next_start = sightings[index + 1].start if index + 1 < len(sightings) else len(text)
        left_from = max(0, start - _REACH, previous_end if previous_end <= start else 0)
        right_to = min(end + _REACH, next_start if next_start >= end else len(text))
        left, right = text[left_from:start], text[end:right_to]
        # Its own line, in its own text node.
        own_left = text[max(0, start - 130) : start].rpartition(SEPARATOR)[2].rpartition("\n")[2]
        own_right = text[end : end + 130].partition(SEPARATOR)[0].partition("\n")[0]
        label_left = left.rstrip(_TRIM).rpartition(SEPARATOR)[2]
        label_right = right.lstrip(_TRIM).partition(SEPARATOR)[0]
        before, after = cues_in(label_left[-_LABEL_LENGTH:]), cues_in(label_right[: _LABEL_LENGTH // 2])
        cue_before = _main_cue(before) if len(label_left) < _REACH - 8 else ""
        # In "published X updated Y", the word after X belongs to Y.
        between = right_to == next_start and len(right) < _LABEL_LENGTH and next_start < len(text)
        cue_after = _main_cue(after) if len(label_right) < _LABEL_LENGTH else ""
        if left_from == previous_end and index and cue_after and not between and own_right:
            cue_before = ""
        cue = cue_before or (cue_after if own_right or len(label_right) < 5 else "")
        own = len(own_left.strip(_TRIM)) + len(own_right.strip(_TRIM))
        stance = "alone" if own == 0 else "labelled" if own < 16 else "line" if own < 50 else "prose"
        features = [
            f"own left={size(len(own_left))}",
            f"own right={size(len(own_right))}",
            f"label left={size(len(label_left))}",
            f"label right={size(len(label_right))}",
            f"stance={stance}",
            f"cues {cue_before}/{cue_after} between={between}",
            *[f"before {kind} {stance == 'prose'}" for kind in before],
            *[f"after {kind} own={bool(own_right)}" for kind in after],
            *[f"nearby {kind}" for kind in cues_in(f"{left} {right}")],
            f"mark before={_mark(own_left.rstrip()[-1:])}",
            f"mark after={_mark(own_right.lstrip()[:1])}",
        ]
        if _SENTENCE_GOES_ON.match(own_right):
            features.append("sentence goes on")
        if (between and right.strip() in _RANGE) or (left_from == previous_end and left.strip() in _RANGE):
            features.append("range")
        words = sighting.words
        if cue and not sighting.attribute:
            words = f"{label_left[-_LABEL_LENGTH:]} {words}" if cue_before else f"{words} {label_right}"
        return cue, readable(words), stance, features

    def _position(self, index: int) -> tuple[str, list[str]]:
        layout, sighting = self._evidence.layout, self._sightings[index]
        start, place = sighting.start, sighting.place
        above = layout.paragraphs_before(start)
        if start >= layout.headline_end:
            side, distance, between = "below", start - layout.headline_end, above - self._paragraphs_above
        elif start < layout.headline_start:
            side, distance, between = "above", layout.headline_start - sighting.end, self._paragraphs_above - above
        else:
            side, distance, between = "inside", 0, 0
        remaining = layout.length - sighting.end
        if distance < 150 and between < 2:
            zone = f"just {side}"
        else:
            zone = (
                "top"
                if start < 150
                else "end"
                if remaining < 150
                else "after text"
                if above == layout.paragraphs
                else side
            )
        return zone, [
            f"zone={zone}",
            f"zone={zone} headline={layout.headline_kind}",
            f"{side} by {size(max(distance, 0) >> 2)}",
            f"{side} paragraphs={min(size(between), 4)}",
            f"rank from headline={max(-3, min(index - self._first_after_headline, 4))}",
            f"rank={min(index, 3)}",
            f"rank from end={min(len(self._sightings) - 1 - index, 2)}",
            f"start={size(start >> 4)}",
            f"remaining={size(remaining >> 4)}",
            f"paragraphs below={min(size(layout.paragraphs - above), 4)}",
            f"steps up={min(place.steps_up, 8)}",
            f"steps down={min(place.steps_down, 7)}",
            *_alignment(sighting),
        ]


def _main_cue(kinds: list[str]) -> str:
    for cue in _MAIN_CUES:
        if cue in kinds:
            return cue
    return ""


def _mark(char: str) -> str:
    return "letter" if char.isalpha() else "digit" if char.isdigit() else char


def _alignment(sighting: Sighting) -> list[str]:
    element = sighting.element
    style = f"{element.attr('align')} {element.attr('style')} {element.attr('class')}"
    return ["aligned right"] if "right" in style.lower() else []


@lru_cache(maxsize=5_000)
def _markup(labels: tuple[Label, ...]) -> tuple[str, ...]:
    own = labels[0]
    features = [f"tag={own.tag}", *[f"own {region}" for region in own.regions]]
    for label in labels:
        features.append(f"within {label.tag}")
        features += [f"class={word}" for word in label.words[:8]]
        features += [f"near {region}" for region in label.regions]
    return tuple(dict.fromkeys(features))
