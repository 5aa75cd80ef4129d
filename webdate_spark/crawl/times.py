"""A fetch time, however a crawler or a table spells it."""

import re
from datetime import UTC, date, datetime, timedelta
from numbers import Number
from typing import Any

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FAR_FUTURE = 2200
_WARC_DATE = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")
_NUMBER = re.compile(r"\d+(?:\.\d*)?")
# Web archives write YYYYMMDDhhmmss, at times without its end, or with milliseconds.
_COMPACT = re.compile(r"(199\d|20\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:([0-2]\d)([0-5]\d)(?:([0-5]\d)(?:\d{3})?)?)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T\s]*(\d\d?)(:.*))?")
_NAMED_ZONES = {"UTC": "+0000", "GMT": "+0000", "JST": "+0900"}
_NAMED_ZONE = re.compile(rf"\s*({'|'.join(_NAMED_ZONES)})$")
_BLANKS = frozenset({"", "NAN", "NAT", "NULL", "NONE", "N/A", "<NA>", "-"})


def fetch_time(value: Any) -> datetime | None:
    """An instant from a datetime, date, string or Unix stamp; UTC unless it says otherwise. Raises ValueError."""
    if str(value).strip().upper() in _BLANKS:
        return None
    try:
        moment = _read(value)
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        if moment.year >= _FAR_FUTURE:
            raise ValueError(moment)
        # Zero, and the year 1, are how programs write "unknown".
        return moment if moment > _EPOCH else None
    except (ValueError, OverflowError):
        raise ValueError(f"the fetch time {value!r:.80} is not ISO 8601, an HTTP date or a Unix stamp") from None


def _read(value: Any) -> datetime:
    if isinstance(value, datetime):
        # As a plain datetime, without pandas's nanoseconds.
        return datetime.combine(value.date(), value.timetz())
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    if isinstance(value, Number):
        value = f"{value:.6f}" if isinstance(value, float) else str(value)
    text = (value.decode() if isinstance(value, bytes) else str(value)).strip().upper()
    if _WARC_DATE.fullmatch(text):
        return datetime.fromisoformat(text)
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    text = _NAMED_ZONE.sub(lambda zone: " " + _NAMED_ZONES[zone[1]], text)
    if parts := _YEAR_FIRST.fullmatch(text):
        year, month, day, hour, rest = parts.groups()
        text = f"{year}-{month:0>2}-{day:0>2}" + (f"T{hour:0>2}{rest.replace(' ', '')}" if hour else "")
    if text[:4].isdigit():
        return datetime.fromisoformat(text)
    # Slow to import, and a first date should not wait for it.
    from email.utils import parsedate_to_datetime

    return parsedate_to_datetime(text)


def _from_number(text: str) -> datetime:
    whole = text.partition(".")[0]
    if compact := _COMPACT.fullmatch(whole):
        year, month, day, hour, minute, second = map(int, compact.groups("0"))
        return datetime(year, month, day, hour, minute, second)
    seconds = float(text)
    # The web's years have stamps of 9 or 10 digits; each finer unit adds three.
    if seconds and len(whole) not in (9, 10, 12, 13, 15, 16, 18, 19):
        raise ValueError(text)
    return _EPOCH + timedelta(seconds=seconds / 1000 ** max(0, (len(whole) - 9) // 3))
