"""The default model's options for a page, each with the names of its features. Training uses the same code."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from webdate_spark.dates.agreement import Agreement
from webdate_spark.dates.calendar import Resolved
from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.context import Surroundings, size
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.metadata import Field, path_of
from webdate_spark.dates.sightings import Sighting
from webdate_spark.dates.words import words_of_name

# Of a long run of dates in one slot, only the ends can be the page's own.
_RUN_HEAD = 2
_MAX_SIGHTINGS = 40


class Option(NamedTuple):
    period: str
    source: str
    evidence: str
    slot: str
    instant: datetime | None
    order: str
    ambiguity: int
    #: Where it stands in the flat text; None outside the body.
    span: tuple[int, int] | None
    features: list[str]


def options_of(evidence: Evidence) -> list[Option]:
    calendar = evidence.calendar
    fields = [(field, calendar.resolve(field.mention, shown=False)) for field in evidence.fields]
    runs = _runs(evidence.sightings)
    seen = [(index, _resolve(evidence, evidence.sightings[index])) for index in _worth_scoring(evidence, runs)]
    agreement = Agreement(fields, [(evidence.sightings[index], readings) for index, readings in seen])
    return [*_field_options(fields, agreement), *_sighting_options(evidence, seen, runs, agreement)]


def page_features(evidence: Evidence) -> list[str]:
    """The features of the option "no date"."""
    page, layout = evidence.page, evidence.layout
    path = path_of(page.url or "/?/")
    return [
        "none",
        f"none og:type={page.meta.get('og:type', '')[:7].lower()}",
        f"none dates={size(len(evidence.sightings))}",
        f"none paragraphs={size(layout.paragraphs)}",
        f"none headline={layout.headline_kind}",
        f"none home={path in ('', '/')}",
        *{f"none has={field.role}" for field in evidence.fields},
    ]


def _resolve(evidence: Evidence, sighting: Sighting) -> list[Resolved]:
    return evidence.calendar.resolve(sighting.stamp or sighting.mention, shown=not sighting.attribute)


def _runs(sightings: list[Sighting]) -> dict[str, list[int]]:
    runs: dict[str, list[int]] = {}
    for index, sighting in enumerate(sightings):
        runs.setdefault(sighting.slot, []).append(index)
    return runs


def _worth_scoring(evidence: Evidence, runs: dict[str, list[int]]) -> list[int]:
    sightings, headline = evidence.sightings, evidence.layout.headline_start
    kept: list[int] = []
    for run in runs.values():
        days = [index for index in run if _has_day(sightings[index])]
        if len(days) > _RUN_HEAD + 2:
            after_headline = next((index for index in days if sightings[index].start >= headline), days[0])
            # Bare text in the body or in `<pre>` shares a slot without being a list.
            tail = days[-2:] if sightings[run[0]].place.steps_up < 3 else days[-1:]
            days = list({*days[:_RUN_HEAD], after_headline, *tail})
        kept += days or [index for index in run[:1] if len(run) < 3 and not sightings[index].place.link]
    if len(kept) > _MAX_SIGHTINGS:
        last = max(kept)
        kept = [*sorted(kept, key=lambda index: abs(sightings[index].start - headline))[:_MAX_SIGHTINGS], last]
    return sorted(set(kept))


def _has_day(sighting: Sighting) -> bool:
    mention = sighting.mention
    return bool(mention.readings[0].day) if mention.readings else mention.form in ("ago-day", "ago-time")


def _field_options(fields: list[tuple[Field, list[Resolved]]], agreement: Agreement) -> Iterator[Option]:
    periods_of_name = Counter(
        name for name, _ in {(field.name, *(r.period for r in found[:1])) for field, found in fields if found}
    )
    done: set[tuple[str, str, str]] = set()
    names_done: set[str] = set()
    for number, (field, readings) in enumerate(fields):
        origin, name, role = field[:3]
        kind = name if origin == "url" else role
        for reading in readings:
            if (origin, name, reading.period) in done or (origin == "url" and len(reading.period) < DAY_LENGTH):
                continue
            done.add((origin, name, reading.period))
            features = [
                f"field {kind}",
                f"field {origin} {kind}",
                f"field name={name.lower()}",
                f"field {kind} values={min(periods_of_name[name], 3)} first={name not in names_done}",
                f"field {origin == 'url'} form={field.mention.form}",
                f"field timed={field.mention.clock is not None}",
                f"reading {reading.likelihood}",
                *agreement.features(reading, kind),
            ]
            if origin != "url":
                features += [f"field word={word}" for word in words_of_name(name)]
            if field.owner:
                features.append(f"field owner={field.owner}")
            yield Option(
                reading.period,
                "url" if origin == "url" else "metadata",
                field.value if origin == "url" else f"{name}={field.value}",
                f"{origin}:{field.owner}:{name}",
                reading.instant,
                reading.order,
                -2 - number if len(readings) > 1 else -1,
                None,
                features,
            )
        names_done.add(name)


def _sighting_options(
    evidence: Evidence, seen: list[tuple[int, list[Resolved]]], runs: dict[str, list[int]], agreement: Agreement
) -> Iterator[Option]:
    surroundings = Surroundings(evidence, runs)
    for index, readings in seen:
        if not readings:
            continue
        sighting = evidence.sightings[index]
        cue, words, shared = surroundings.describe(index)
        kind = "attribute" if sighting.attribute else "text"
        for reading in readings:
            yield Option(
                reading.period,
                "metadata" if sighting.attribute else "text",
                words,
                f"{sighting.slot}|{cue}",
                reading.instant,
                reading.order,
                index if len(readings) > 1 else -1,
                (sighting.start, sighting.end),
                [*shared, f"reading {reading.likelihood}", *agreement.features(reading, kind, cue)],
            )
