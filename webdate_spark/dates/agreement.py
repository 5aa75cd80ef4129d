"""How one date stands to the page's other dates."""

from datetime import date
from functools import lru_cache

from webdate_spark.dates.calendar import Resolved
from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.metadata import Field

_MONTH_LENGTH = len("YYYY-MM")
_FIRST_WEB_YEAR = "1993"


class Agreement:
    """`seen` has, per date in the body, its slot, its cue and its readings."""

    def __init__(
        self, fields: list[tuple[Field, list[Resolved]]], seen: list[tuple[str, str, list[Resolved]]], today: str | None
    ) -> None:
        self._today = today
        #: The periods under each role of metadata, URL, and kind of label in the text.
        self._stated: dict[str, set[str]] = {}
        self._slots_of_day: dict[str, set[str]] = {}
        for field, readings in fields:
            kind = field.name if field.origin == "url" else field.role
            if readings and kind != "other":
                self._stated.setdefault(kind, set()).add(readings[0].period)
        for slot, cue, readings in seen:
            period = readings[0].period
            if len(period) == DAY_LENGTH:
                self._slots_of_day.setdefault(period, set()).add(slot)
                if cue in ("published", "updated"):
                    self._stated.setdefault(f"text {cue}", set()).add(period)
        self._oldest = min(self._slots_of_day, default="")
        self._newest = max(self._slots_of_day, default="")
        every = [readings for _, readings in fields] + [readings for _, _, readings in seen]
        self._certain = {readings[0].period for readings in every if len(readings) == 1}
        self._relations: dict[str, tuple[str, ...]] = {}

    def features(self, reading: Resolved, readings: list[Resolved], group: str, cue: str = "") -> tuple[str, ...]:
        """A less likely reading gains only where another date confirms it: its age proves nothing."""
        period, likelihood = reading.period, reading.likelihood
        if reading is readings[0]:
            if len(readings) > 1 and not self._is_confirmed(reading) and any(map(self._is_confirmed, readings[1:])):
                likelihood = "refuted"
        elif self._is_confirmed(reading):
            likelihood = "confirmed"
        else:
            period = readings[0].period
        if (relations := self._relations.get(period)) is None:
            relations = self._relations[period] = self._relate(period)
        return _crossed(relations, group, cue, likelihood)

    def _is_confirmed(self, reading: Resolved) -> bool:
        return reading.period in self._certain

    def _relate(self, period: str) -> tuple[str, ...]:
        slots = len(self._slots_of_day.get(period, ()))
        if not slots:
            age = "unseen" if not self._newest else "unseen-newest" if period > self._newest else "unseen-older"
        elif period == self._oldest:
            age = "only" if period == self._newest else "oldest"
        else:
            age = "newest" if period == self._newest else "middle"
        relations = [f"age={age}", f"slots={min(slots, 3)}"]
        for kind, stated in self._stated.items():
            relations.append(f"{kind}:{'same' if period in stated else _compare(period, kind, stated)}")
        if period < _FIRST_WEB_YEAR:
            relations.append("before the web")
        if period == self._today:
            relations.append("day of the fetch")
        return tuple(relations)


def _compare(period: str, kind: str, stated: set[str]) -> str:
    first = min(stated)
    if (
        len(period) == len(first) == DAY_LENGTH
        and abs((date.fromisoformat(period) - date.fromisoformat(first)).days) == 1
    ):
        return "day before" if period < first else "day after"
    if kind in ("url", "og:image") and first[:_MONTH_LENGTH] == period[:_MONTH_LENGTH]:
        return "month"
    return "earlier" if period < first else "later"


@lru_cache(maxsize=20_000)
def _crossed(relations: tuple[str, ...], group: str, cue: str, likelihood: str) -> tuple[str, ...]:
    # A labelled date agrees with its own label, which says nothing.
    relations = tuple(filter(f"text {cue}:same".__ne__, relations))
    crossed = [f"{group} {relation}" for relation in relations]
    crossed += [f"cue={cue} {group} {relation}" for relation in relations if relation.startswith("text ")]
    return (*relations, *crossed, f"cue={cue} {group} {relations[0]}", f"reading {likelihood}")
