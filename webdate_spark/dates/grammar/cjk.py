"""Japanese, Chinese and Korean dates, found from their month sign."""

import re
import unicodedata

from webdate_spark.dates.grammar.clock import read_tail
from webdate_spark.dates.grammar.mention import Mention, Reading, exists, full_year

# The year before each era's first, and its number of years.
_MEIJI, _TAISHO, _SHOWA, _HEISEI, _REIWA, _MINGUO = (
    (1867, 45),
    (1911, 15),
    (1925, 64),
    (1988, 35),
    (2018, 81),
    (1911, 188),
)
_ERAS = {
    "明治": _MEIJI, "大正": _TAISHO, "昭和": _SHOWA, "平成": _HEISEI, "令和": _REIWA, "民國": _MINGUO, "民国": _MINGUO,
    "M": _MEIJI, "T": _TAISHO, "S": _SHOWA, "H": _HEISEI, "R": _REIWA, "昭": _SHOWA, "平": _HEISEI, "令": _REIWA,
}  # fmt: skip
ERA = r"(?:明治|大正|昭和|平成|令和|民[國国]|[㍾㍽㍼㍻㋿昭平令]|(?<![A-Za-z])[MTSHRＭＴＳＨＲ])"

_KANJI_DIGITS = str.maketrans("〇○零一二三四五六七八九元", "0001234567891")
_KANJI_UNITS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
_NUMERAL = r"[\d〇○零一二三四五六七八九十廿卅]"
_YEAR = rf"(?:元|(?:{_NUMERAL}|[百千]){{1,7}}+)"

_YEAR_BEFORE = re.compile(
    rf"(?:(?P<era>{ERA})[\s.]{{0,3}})?(?P<year>{_YEAR})\s{{0,3}}"
    rf"(?:(?:[年년]\s?)?[(（][^()（）]{{2,9}}[)）]\s{{0,3}}[年년]?|[年년])[\s,、]{{0,4}}\Z"
)
_MONTH_BEFORE = re.compile(rf"{_NUMERAL}{{1,3}}(?=\s{{0,3}}\Z)")
_DAY_AFTER = re.compile(rf"\s{{0,4}}({_NUMERAL}{{1,3}})\s{{0,3}}(?:[日일号]|(?=[(（][月火水木金土日]))")
_WESTERN_YEAR_AFTER = re.compile(r",? (?:(?P<day>\d\d?)(?:st|nd|rd|th|日)?, ?)?(?P<year>[12]\d{3})(?![\d年./-])")
_WESTERN_DAY_BEFORE = re.compile(r"(?<!\d)(\d\d?) \Z")
_MONTH_SIGNS = {sign: re.compile(sign) for sign in "月월"}
_YEAR_REACH = 26


def cjk_dates(text: str, limit: int | None) -> list[Mention]:
    found: list[Mention] = []
    for sign, pattern in _MONTH_SIGNS.items():
        if sign in text:
            for anchor in pattern.finditer(text):
                if mention := _date_around(text, anchor.start()):
                    found.append(mention)
                    if limit is not None and len(found) > limit:
                        return found
    return found


def era_year(era: str, number: int) -> int:
    """The western year; one that `exists` refuses when the era had no such year."""
    before_first, length = _ERAS[unicodedata.normalize("NFKC", era)]
    return before_first + number if 1 <= number <= length else 1


def _date_around(text: str, sign: int) -> Mention | None:
    month_match = _MONTH_BEFORE.search(text, max(0, sign - 5), sign)
    if not month_match:
        return None
    start, month = month_match.start(), _number(month_match[0])
    if mention := _in_western_order(text, start, sign, month):
        return mention
    day_match = _DAY_AFTER.match(text, sign + 1)
    day = _number(day_match[1]) if day_match else 0
    year, form = 0, "cjk"
    if year_match := _YEAR_BEFORE.search(text, max(0, start - _YEAR_REACH), start):
        start, year = year_match.start(), _number(year_match["year"]) or 2000
        if year_match["era"]:
            year, form = era_year(year_match["era"], year), "era"
        elif year < 100:
            year, form = full_year(year) if len(year_match["year"]) == 2 else 1, "cjk2"
    if not (year or day) or not exists(year, month, day if day_match else 1):
        return None
    if not day_match:
        return Mention(start, sign + 1, "cjk-month", (Reading(year, month, 0),))
    end, clock = read_tail(text, day_match.end())
    return Mention(start, end, form if year else "cjk-yearless", (Reading(year, month, day),), clock)


def _in_western_order(text: str, start: int, sign: int, month: int) -> Mention | None:
    """Software translates the month's name and keeps its pattern: "3月 9, 2021" and "9 3月 2021"."""
    after = _WESTERN_YEAR_AFTER.match(text, sign + 1)
    before = after and not after["day"] and _WESTERN_DAY_BEFORE.search(text, max(0, start - 4), start)
    if (
        not after
        or not (day := int(before[1] if before else after["day"] or 0))
        or not exists(int(after["year"]), month, day)
    ):
        return None
    end, clock = read_tail(text, after.end())
    return Mention(
        before.start() if before else start, end, "cjk-western", (Reading(int(after["year"]), month, day),), clock
    )


def _number(numerals: str) -> int:
    if numerals.isdecimal():
        return int(numerals)
    total = digits = 0
    for char in numerals.translate(_KANJI_DIGITS):
        if unit := _KANJI_UNITS.get(char):
            total, digits = total + (digits or 1) * unit, 0
        else:
            digits = digits * 10 + int(char)
    return total + digits
