"""Dates that only machines write: 20210309, /2021/0309/, Unix stamps."""

import re
from datetime import UTC, datetime

from webdate_spark.dates.grammar.mention import Clock, Mention, Reading, exists

_PACKED = re.compile(
    r"(?<![0-9])(199[0-9]|20[0-9][0-9])[-/]?([01][0-9])[-/]?([0-3][0-9])"
    r"(?:T?([01][0-9]|2[0-3]):?([0-5][0-9]):?([0-5][0-9])?(Z)?)?(?P<more>[0-9]*)"
)
_UNIX = re.compile(r"([89][0-9]{8}|1[0-9]{9})(?:[0-9]{3}|\.[0-9]+)?")
_YEAR = re.compile(r"19[0-9][0-9]|20[0-9][0-9]")


def packed_dates(text: str) -> list[Mention]:
    found = []
    for match in _PACKED.finditer(text):
        reading = Reading(int(match[1]), int(match[2]), int(match[3]))
        if exists(*reading[:3]):
            timed = match[4] and not match["more"]
            clock = Clock(int(match[4]), int(match[5]), int(match[6] or 0), 0 if match[7] else None) if timed else None
            found.append(Mention(*match.span(), "packed-id" if match["more"] else "packed", (reading,), clock))
    return found


def whole_value(value: str) -> list[Mention]:
    """A Unix stamp, in seconds or milliseconds, or a bare year."""
    if stamp := _UNIX.fullmatch(value):
        moment = datetime.fromtimestamp(int(stamp[1]), UTC)
        clock = Clock(moment.hour, moment.minute, moment.second, 0)
        return [Mention(0, len(value), "unix", (Reading(moment.year, moment.month, moment.day),), clock)]
    if _YEAR.fullmatch(value):
        return [Mention(0, len(value), "year", (Reading(int(value), 0, 0),))]
    return []
