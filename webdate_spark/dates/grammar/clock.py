"""The weekday, time and zone that may follow a date."""

import re

from webdate_spark.dates.grammar.mention import Clock

_ZONE_HOURS = {
    "Z": 0, "UTC": 0, "UT": 0, "GMT": 0, "JST": 9, "KST": 9, "HKT": 8, "SGT": 8, "MSK": 3, "BST": 1, "WET": 0,
    "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7,
    "MDT": -6, "PST": -8, "PDT": -7, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "日本時間": 9,
}  # fmt: skip

_WEEKDAY = (
    r"\s{0,3}(?:[(（\[]\s?(?:[月火水木金土日](?:曜日?)?(?:・?祝)?|[A-Z][a-z]{2}\.?)\s?[)）\]]|[月火水木金土日]曜日?)"
)
TIME = (
    r"(?P<half>午前|午後|上午|下午|오전|오후|[AP]M)?\s?(?P<hour>\d{1,2})"
    r"(?:[:：h](?P<minute>\d\d)(?:[:：](?P<second>\d\d)(?:[.,]\d{1,9})?)?(?!\d)|[時时시]\s?(?P<minutes>\d{1,2})[分분])"
    r"(?:\s?(?P<suffix>[AaPp])\.?[Mm]\b\.?)?"
    rf"(?:\s?\(?(?:(?P<zone>{'|'.join(_ZONE_HOURS)})|(?P<unknown_zone>[A-Z]{{1,3}}T))(?![A-Za-z])\)?)?"
    r"(?:\s?(?P<sign>[+-])(?P<east>0\d|1[0-4]|(?<=[TC][+-])\d)"
    r"(?::?(?P<east_minutes>00|30|45)|(?<=[TC][+-]\d)|(?<=[TC][+-]\d\d))(?!\d))?"
)
_TAIL = re.compile(
    rf"(?:{_WEEKDAY})?(?:(?:T|\.\s|[\s,|·•@–—/_-]{{0,5}}(?:(?:at|um|à|às|a las|alle|om|kl\.?)\s)?){TIME})?"
)


def read_tail(text: str, position: int) -> tuple[int, Clock | None]:
    """Where the date that reaches `position` really ends, and its time."""
    match = _TAIL.match(text, position)
    assert match  # every part is optional
    return match.end(), clock_of(match) if match["hour"] else None


def clock_of(match: re.Match[str]) -> Clock | None:
    hour, minute, second = int(match["hour"]), int(match["minute"] or match["minutes"]), int(match["second"] or 0)
    if hour > 23 or minute > 59 or second > 59 or match["unknown_zone"]:
        return None
    if (half := match["half"] or match["suffix"]) and hour <= 12:
        hour = hour % 12 + (12 if half in ("午後", "下午", "오후", "PM", "P", "p") else 0)
    offset = None
    if sign := match["sign"]:
        # After a time with no seconds, "-12:00" ends a range of hours.
        if sign == "+" or match["second"] or match["zone"] or "T" in match[0]:
            offset = (int(match["east"]) * 60 + int(match["east_minutes"] or 0)) * (1 if sign == "+" else -1)
    elif match["zone"]:
        offset = _ZONE_HOURS[match["zone"]] * 60
    return Clock(hour, minute, second, offset)
