"""A date as the text spells it, before the page's language, zone and fetch time are applied."""

from datetime import timedelta
from typing import NamedTuple

# ASCII, full-width, Arabic, Persian, Devanagari and Bengali digits; `int` reads them all.
DIGIT = "[0-9０-９٠-٩۰-۹०-९০-৯]"

_DAYS_IN_MONTH = (0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_FIRST_YEAR = 1868
_LAST_YEAR = 2099


class Reading(NamedTuple):
    """One way to read a mention. What the text leaves out is 0."""

    year: int
    month: int
    day: int
    #: "ymd", "dmy" or "mdy" where bare numbers might stand in another order, else empty.
    order: str = ""


class Clock(NamedTuple):
    hour: int
    minute: int
    second: int
    #: Minutes east of UTC; None when the text names no zone.
    offset: int | None


class Mention(NamedTuple):
    start: int
    #: Past the weekday and the time, where those follow.
    end: int
    #: The spelling, such as "ymd/" or "era": dates in one format share it.
    form: str
    #: Empty for a relative date.
    readings: tuple[Reading, ...]
    clock: Clock | None = None
    #: How long before the fetch, for a relative date.
    ago: timedelta | None = None
    #: The month's name, where it has one.
    word: str = ""


def exists(year: int, month: int, day: int) -> bool:
    """Whether the calendar has this day; a year of 0 stands for any."""
    if not (1 <= month <= 12 and 1 <= day <= _DAYS_IN_MONTH[month]):
        return False
    if not year:
        return True
    return _FIRST_YEAR <= year <= _LAST_YEAR and (month != 2 or day < 29 or (year % 4 == 0 and year != 1900))


def full_year(two_digits: int) -> int:
    """The web's years only, so that 55/4/1 gets a year that `exists` refuses."""
    return 2000 + two_digits if two_digits <= 45 else 1900 + two_digits if two_digits >= 85 else 1
