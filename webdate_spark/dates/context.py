"""The features of a date in the body: its words, its markup and its position."""

from functools import lru_cache

from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.layout import Label
from webdate_spark.dates.sightings import Sighting
from webdate_spark.dates.wording import Wording

_NEAR = 150
_BESIDE = 24


def size(number: int) -> int:
    """A bucket that doubles in width: 0, 1, 2-3, 4-7 and so on."""
    return number.bit_length()


class Surroundings:
    def __init__(self, evidence: Evidence, runs: list[list[int]], cues: dict[int, str]) -> None:
        self._cues = cues
        self._layout = layout = evidence.layout
        self._whole = evidence.whole
        self._runs = runs
        self._sightings = evidence.sightings
        self._first_after_headline = sum([sighting.start < layout.headline_start for sighting in self._sightings])
        self._paragraphs_above = layout.paragraphs_before(layout.headline_end)

    def features(self, index: int, wording: Wording) -> list[str]:
        sighting = self._sightings[index]
        run, place, mention = self._runs[index], sighting.place, sighting.mention
        if len(run) == 2 and self._cues.get(run[0]) != self._cues.get(run[1]):
            run = [index]  # Two labels of different kinds make no list.
        zone, position = self._position(index, sighting)
        for first, neighbour in ((index - 1, index - 1), (index, index + 1)):
            if neighbour in self._cues and self._are_close(first):
                other, own = self._sightings[neighbour].mention.readings[:1], mention.readings[:1]
                age = "earlier" if own < other else "later" if own > other else "same"
                position.append(f"cue={wording.cue} beside {self._cues[neighbour]}")
                position.append(f"cue={wording.cue} {age} than the one beside it repeated={len(run) > 2}")
        return [
            *wording.features,
            *position,
            *_markup(place.labels, place.regions),
            *_crosses(wording.cue, wording.stance, zone, min(size(len(run)), 4), run[0] == index, run[-1] == index),
            f"body {sighting.attribute} stamp={sighting.stamp is not None}",
            f"form={mention.form}",
            f"first={run[0] == index} timed={mention.clock is not None} {zone} repeated={len(run) > 1}",
            f"timed={mention.clock is not None} repeated={len(run) > 1}",
            f"link={place.link is not None} repeated={len(run) > 1}",
        ]

    def _are_close(self, first: int) -> bool:
        return self._sightings[first + 1].start - self._sightings[first].end < _BESIDE

    def _position(self, index: int, sighting: Sighting) -> tuple[str, list[str]]:
        layout, start, place = self._layout, sighting.start, sighting.place
        above = layout.paragraphs_before(start)
        if start >= layout.headline_end:
            side, distance, between = "below", start - layout.headline_end, above - self._paragraphs_above
        elif start < layout.headline_start:
            side, distance, between = (
                "above",
                max(0, layout.headline_start - sighting.end),
                self._paragraphs_above - above,
            )
        else:
            side, distance, between = "inside", 0, 0
        by_headline = distance < _NEAR and between < 2
        if not self._whole:
            zone = f"just {side}" if by_headline else side
            return zone, ["in excerpt", f"{side} by {size(distance >> 2)}", f"steps up={min(place.steps_up, 8)}"]
        remaining = layout.length - sighting.end
        if by_headline:
            zone = f"just {side}"
        elif start < _NEAR or remaining < _NEAR:
            zone = "top" if start < _NEAR else "end"
        else:
            zone = "after text" if above == layout.paragraphs else side
        features = [
            f"zone={zone} headline={layout.headline_kind}",
            f"{side} by {size(distance >> 2)}",
            f"{side} paragraphs={min(size(between), 4)}",
            f"rank from headline={max(-3, min(index - self._first_after_headline, 4))}",
            f"rank={min(index, 3)} last={index == len(self._sightings) - 1}",
            f"start={size(start >> 4)}",
            f"remaining={size(remaining >> 4)}",
            f"paragraphs below={min(size(layout.paragraphs - above), 4)}",
            f"steps up={min(place.steps_up, 8)}",
            f"steps down={min(place.steps_down, 7)}",
        ]
        attr = sighting.element.attr
        if "right" in (attr("align") or attr("style") or attr("class") or "").lower():
            features.append("aligned right")
        return zone, features


@lru_cache(maxsize=5_000)
def _crosses(cue: str, stance: str, zone: str, repeats: int, first: bool, last: bool) -> tuple[str, ...]:
    return (
        f"cue={cue}",
        f"zone={zone}",
        f"cue={cue} {stance}",
        f"cue={cue} {zone}",
        f"cue={cue} repeated={repeats > 1}",
        f"{zone} {stance}",
        f"cue={cue} {zone} {stance} repeated={repeats > 1}",
        f"{zone} repeats={min(repeats, 3)}",
        f"repeats={repeats} first={first} last={last}",
    )


@lru_cache(maxsize=5_000)
def _markup(labels: tuple[Label, ...], regions: frozenset[str]) -> tuple[str, ...]:
    own = labels[0]
    features = [f"tag={own.tag}", *[f"own {region}" for region in own.regions], *[f"in {region}" for region in regions]]
    for label in labels:
        features.append(f"within {label.tag}")
        features += [f"class={word}" for word in label.words[:8]]
        features += [f"near {region}" for region in label.regions]
    # Sorted, since a set's order would change the last digits of a sum from one process to the next.
    return tuple(sorted(set(features)))
