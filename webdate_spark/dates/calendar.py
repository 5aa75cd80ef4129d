"""Read mentions as periods, with what the page says of its zone, its day order and its fetch time."""

import re
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cached_property
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from webdate_spark.dates.grammar import Mention, Reading
from webdate_spark.dates.grammar.mention import Clock, exists
from webdate_spark.dates.grammar.months import CONTESTED, month_in
from webdate_spark.dates.zones import LATEST_ZONE, day_of, usual_zone
from webdate_spark.page import Page
from webdate_spark.urls import host_of

_YEAR_FIRST_LANGUAGES = ("ja", "zh", "ko", "hu", "lt", "mn")
_DAY_FIRST_ENGLISH = ("uk", "gb", "ie", "au", "nz", "in", "za", "sg", "my", "pk", "ng", "ke", "eu", "de", "ch", "fr")
_FOREIGN_LETTER = re.compile(r"[^\W\x00-\x7f]")
# How far the truth may lie from "2 days ago" and the like.
_VAGUENESS = {
    "ago-time": timedelta(hours=2),
    "ago-day": timedelta(1),
    "ago-month": timedelta(31),
    "ago-year": timedelta(366),
}
_MAX_EXACT = 60
_PERIOD_LENGTH = {"ago-month": len("YYYY-MM"), "ago-year": len("YYYY")}


class Resolved(NamedTuple):
    #: YYYY, YYYY-MM or YYYY-MM-DD.
    period: str
    #: Known only when the time and its zone are.
    instant: datetime | None
    order: str
    #: "sure", or for one of several readings "likely" or "unlikely" on this page.
    likelihood: str


class Calendar:
    """`mentions` are the page's own: their offsets give its zone, and the unambiguous ones its day order."""

    def __init__(self, page: Page, mentions: list[Mention], japanese: bool | None = None) -> None:
        self._japanese = page.language == "ja" if japanese is None else japanese
        self._page = page
        self._mentions = mentions
        self._resolved: dict[tuple[object, ...], list[Resolved]] = {}

    @cached_property
    def _language(self) -> str | None:
        """A declared one spares the detection, but many pages keep their theme's "en"."""
        if self._japanese:
            return "ja"
        declared = self._page.declared_language[:2].lower()
        in_doubt = not declared or (declared == "en" and _FOREIGN_LETTER.search(self._page.title))
        return self._page.language if in_doubt else declared

    @cached_property
    def zone(self) -> tzinfo | None:
        usual = usual_zone(self._language, host_of(self._page.url))
        stated = (mention.clock.offset for mention in self._mentions if mention.clock and mention.clock.offset)
        if usual is None and (offset := next(stated, None)):
            return timezone(timedelta(minutes=offset))
        return usual

    @cached_property
    def _now(self) -> datetime | None:
        return self._page.fetched_at and self._page.fetched_at.astimezone(self.zone or LATEST_ZONE)

    @cached_property
    def today(self) -> str | None:
        return self._now.date().isoformat() if self._now else None

    def resolve(self, mention: Mention, shown: bool = True) -> list[Resolved]:
        """One per reading, the likeliest first; none that lies after the fetch, or that needs an unknown fetch time.

        A date `shown` to readers keeps its day, whatever its zone.
        """
        if mention.ago is not None:
            return self._counted_back(mention, mention.ago)
        key = (shown, *mention[2:])
        if (known := self._resolved.get(key)) is None:
            known = self._resolved[key] = self._spelled_out(mention, shown)
        return known

    def _spelled_out(self, mention: Mention, shown: bool) -> list[Resolved]:
        readings = self.ordered(mention)
        found: dict[str, Resolved] = {}
        for year, month, day, order in readings:
            if mention.word in CONTESTED:
                month = month_in(self._page.language, mention.word)
            year = year or self._year_for(month, day)
            if not year or (day and not exists(year, month, day)):
                continue
            period = f"{year}-{month:02}-{day:02}" if day else f"{year}-{month:02}" if month else str(year)
            instant = self._instant(year, month, day, mention.clock) if mention.clock else None
            if instant and not shown and mention.clock and mention.clock.offset == 0:
                period = day_of(instant, self.zone).isoformat()
            if instant and self._now and instant > self._now:
                instant = None
            if period not in found and not (self.today and period > self.today):
                found[period] = Resolved(period, instant, order, "unlikely" if found else "likely")
        if len(found) == 1:
            (only,) = found.values()
            # A reading that merely outlived the others says nothing of the site's order.
            return [Resolved(only.period, only.instant, only.order if len(readings) == 1 else "", "sure")]
        return list(found.values())

    def ordered(self, mention: Mention) -> tuple[Reading, ...]:
        """The mention's readings, the likeliest on this page first."""
        if len(mention.readings) < 2:
            return mention.readings
        proven, usual = self._proven_orders.get(mention.form, {}), self._usual_orders(mention.form)
        # Where the year comes last, a version number or two that read year first prove nothing.
        doubt = {"ymd": 3} if usual[0] != "ymd" else {}
        ranks = {order: (doubt.get(order, 0) - proven.get(order, 0), place) for place, order in enumerate(usual)}
        return tuple(sorted(mention.readings, key=lambda reading: ranks[reading.order]))

    @cached_property
    def _proven_orders(self) -> dict[str, dict[str, int]]:
        """Per form, how many of the page's dates can be read in each order."""
        counts: dict[str, dict[str, int]] = {}
        for mention in self._mentions:
            for reading in mention.readings:
                if reading.order:
                    of_form = counts.setdefault(mention.form, {})
                    of_form[reading.order] = of_form.get(reading.order, 0) + 1
        return counts

    def _usual_orders(self, form: str) -> tuple[str, ...]:
        page = self._page
        domain = (host_of(page.url) or "").rpartition(".")[2]
        language = self._language
        # Day and month in the wrong order are worth the detection, whatever the title's letters.
        if language == "en" and not form.endswith("."):
            language = page.language
        if language in _YEAR_FIRST_LANGUAGES or (domain == "jp" and form.startswith("xxx")):
            return "ymd", "mdy", "dmy"
        day_first = domain in _DAY_FIRST_ENGLISH or page.declared_language[3:].lower() in _DAY_FIRST_ENGLISH
        if language in ("en", None) and not day_first and not form.endswith("."):
            return "mdy", "dmy", "ymd"
        return "dmy", "mdy", "ymd"

    def _instant(self, year: int, month: int, day: int, clock: Clock) -> datetime | None:
        zone = self.zone if clock.offset is None else timezone(timedelta(minutes=clock.offset))
        return datetime(year, month, day, clock.hour, clock.minute, clock.second, tzinfo=zone) if zone else None

    @cached_property
    def _exact(self) -> list[Resolved]:
        """The page's first full dates. Vague words beside one mean that day."""
        full = (m for m in self._mentions if len(m.readings) == 1 and m.readings[0].year and m.readings[0].day)
        return [each for mention in islice(full, _MAX_EXACT) for each in self.resolve(mention, shown=False)]

    def _year_for(self, month: int, day: int) -> int:
        if not self._now:
            return 0
        ending = f"-{month:02}-{day:02}"
        if stated := [each.period for each in self._exact if each.period.endswith(ending)]:
            return int(stated[0][:4])
        today = self._now.date()
        years = range(today.year, today.year - 9, -1)
        return next((year for year in years if exists(year, month, day) and date(year, month, day) <= today), 0)

    def _counted_back(self, mention: Mention, ago: timedelta) -> list[Resolved]:
        if not self._now or ago.days > (self._now.year - 1990) * 365:
            return []
        moment = self._now - ago
        gaps = [(abs(each.instant - moment), each) for each in self._exact if each.instant]
        if gaps and (nearest := min(gaps, key=itemgetter(0)))[0] <= _VAGUENESS[mention.form]:
            return [nearest[1]]
        return [Resolved(moment.date().isoformat()[: _PERIOD_LENGTH.get(mention.form)], None, "", "sure")]
