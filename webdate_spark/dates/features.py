"""The default model's options for a page, each with the names of its features. Training uses the same code."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from webdate_spark.dates.agreement import Agreement
from webdate_spark.dates.calendar import Resolved
from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.context import Surroundings, size
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.metadata import Field, path_of
from webdate_spark.dates.shortlist import Listed, runs_of, shortlist
from webdate_spark.dates.words import words_of_name

#: The feature of "no date" on a page that the text around its headline settles.
SETTLED = "none settled"
#: The feature of every metadata field that states an update.
UPDATE_FIELD = "field updated"
_STANDARD_NAMES = ("article:published_time", "datepublished", "dc.date.issued", "dcterms.issued", "og:image")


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
    sightings, fields = evidence.sightings, evidence.stated
    runs = runs_of(evidence)
    seen = shortlist(evidence, runs)
    labelled = [(sightings[index].slot, wording.cue, readings) for index, wording, readings in seen]
    agreement = Agreement(fields, labelled, evidence.calendar.today)
    return [*_field_options(fields, agreement), *_sighting_options(evidence, seen, runs, agreement)]


def page_features(evidence: Evidence) -> list[str]:
    """The features of the option "no date"."""
    if not evidence.whole:
        return ["none", SETTLED]
    page, layout = evidence.page, evidence.layout
    path = path_of(page.url or "/?/")
    return [
        "none",
        f"none og:type={page.meta.get('og:type', '')[:7].lower()}",
        f"none dates={size(len(evidence.sightings))}",
        f"none paragraphs={size(layout.paragraphs >> 2)}",
        f"none headline={layout.headline_kind}",
        f"none home={path in ('', '/')}",
        *dict.fromkeys([f"none has={field.role}" for field in evidence.fields]),
    ]


def _field_options(fields: list[tuple[Field, list[Resolved]]], agreement: Agreement) -> Iterator[Option]:
    distinct: dict[tuple[str, str], dict[str, tuple[Field, list[Resolved]]]] = {}
    for field, readings in fields:
        if readings and (field.origin != "url" or len(readings[0].period) == DAY_LENGTH):
            distinct.setdefault(field[:2], {}).setdefault(readings[0].period, (field, readings))
    ambiguity = -1
    for (origin, name), values in distinct.items():
        for place, (field, readings) in enumerate(values.values()):
            ambiguity -= 1
            kind, mention = name if origin == "url" else field.role, field.mention
            own = _field_features(
                origin, name, kind, field.owner, mention.form, bool(mention.clock), min(len(values), 3), not place
            )
            # A name of the site's own making often stamps the last save, whatever it says.
            is_standard = field.owner or name.lower() in _STANDARD_NAMES
            group = kind if kind in ("url", "updated") else "field" if is_standard else "own field"
            for reading in readings:
                yield Option(
                    reading.period,
                    "url" if origin == "url" else "metadata",
                    field.value if origin == "url" else f"{name}={field.value}",
                    f"{origin}:{field.owner}:{name}",
                    reading.instant,
                    reading.order,
                    ambiguity if len(readings) > 1 else -1,
                    None,
                    [*own, *agreement.features(reading, readings, group)],
                )


@lru_cache(maxsize=5_000)
def _field_features(
    origin: str, name: str, kind: str, owner: str, form: str, timed: bool, values: int, first: bool
) -> tuple[str, ...]:
    return (
        f"field {kind}",
        f"field {origin} {kind}",
        f"field name={name.lower()}",
        f"field {kind} values={values} first={first}",
        f"field {origin == 'url'} form={form}",
        f"field timed={timed}",
        *([f"field word={word}" for word in words_of_name(name)] if origin != "url" else []),
        *([f"field owner={owner}"] if owner else []),
    )


def _sighting_options(
    evidence: Evidence,
    seen: list[Listed],
    runs: list[list[int]],
    agreement: Agreement,
) -> Iterator[Option]:
    surroundings = Surroundings(evidence, runs, {index: wording.cue for index, wording, _ in seen})
    for index, wording, readings in seen:
        sighting = evidence.sightings[index]
        shared = surroundings.features(index, wording)
        kind = "attribute" if sighting.attribute else "text"
        for reading in readings:
            yield Option(
                reading.period,
                "metadata" if sighting.attribute else "text",
                wording.words,
                f"{sighting.slot}|{wording.cue}",
                reading.instant,
                reading.order,
                index if len(readings) > 1 else -1,
                (sighting.start, sighting.end),
                [*shared, *agreement.features(reading, readings, kind, wording.cue)],
            )
