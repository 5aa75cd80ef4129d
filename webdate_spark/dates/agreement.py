"""How one date stands to the page's other dates."""

from webdate_spark.dates.calendar import Resolved
from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.metadata import Field
from webdate_spark.dates.sightings import Sighting
from webdate_spark.dates.zones import days_on_earth

_MONTH_LENGTH = len("YYYY-MM")
_FIRST_WEB_YEAR = "1993"


class Agreement:
    def __init__(self, fields: list[tuple[Field, list[Resolved]]], seen: list[tuple[Sighting, list[Resolved]]]) -> None:
        #: The days under each role or URL's name, and the other days that their instants fall on somewhere.
        self._stated: dict[str, set[str]] = {}
        self._shifted: dict[str, set[str]] = {}
        for field, readings in fields:
            kind = field.name.replace("og:url", "url") if field.origin == "url" else field.role
            for reading in readings[:1]:
                self._stated.setdefault(kind, set()).add(reading.period)
                if reading.instant and kind in ("published", "updated"):
                    self._shifted.setdefault(kind, set()).update(days_on_earth(reading.instant))
        self._stated.pop("other", None)
        self._slots_of_day: dict[str, set[str]] = {}
        for sighting, readings in seen:
            for reading in readings:
                self._slots_of_day.setdefault(reading.period, set()).add(sighting.slot)
        self._days = sorted(day for day in self._slots_of_day if len(day) == DAY_LENGTH)
        self._relations: dict[str, list[str]] = {}

    def features(self, reading: Resolved, kind: str, cue: str = "") -> list[str]:
        period = reading.period
        if (relations := self._relations.get(period)) is None:
            relations = self._relations[period] = self._relate(period)
        group = kind if kind in ("text", "attribute", "url", "updated") else "field"
        features = [*relations, *[f"{group} {relation}" for relation in relations]]
        if cue:
            features.append(f"cue={cue} {relations[0]}")
        return features

    def _relate(self, period: str) -> list[str]:
        days = self._days
        if period not in self._slots_of_day or len(period) < DAY_LENGTH:
            age = "unseen" if not days else "unseen-newest" if period > days[-1] else "unseen-older"
        else:
            age = (
                "only"
                if len(days) == 1
                else "oldest"
                if period == days[0]
                else "newest"
                if period == days[-1]
                else "middle"
            )
        relations = [f"age={age}", f"slots={min(len(self._slots_of_day.get(period, ())), 3)}"]
        relations += [f"{kind}:{self._compare(period, kind, stated)}" for kind, stated in self._stated.items()]
        if period < _FIRST_WEB_YEAR:
            relations.append("before the web")
        return relations

    def _compare(self, period: str, kind: str, stated: set[str]) -> str:
        if period in stated:
            return "same"
        if period in self._shifted.get(kind, ()):
            return "shifted"
        if kind in ("url", "og:image") and any(other[:_MONTH_LENGTH] == period[:_MONTH_LENGTH] for other in stated):
            return "month"
        return "earlier" if period < min(stated) else "later"
