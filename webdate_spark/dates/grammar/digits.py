"""Dates found from a number: 2021/3/9, H29.9.21, 9 March 2021, March 9th, 2021, 3 days ago.

The pattern starts with a digit, so `re` skips all other text in C. A month or era before the number is read backwards.
"""

import re
from collections.abc import Sequence

from webdate_spark.dates.grammar.cjk import ERA, era_year
from webdate_spark.dates.grammar.clock import TIME, clock_of, read_tail
from webdate_spark.dates.grammar.mention import DIGIT, Mention, Reading, exists, full_year
from webdate_spark.dates.grammar.months import MONTHS
from webdate_spark.dates.grammar.relative import AGO, counted_back

_MARK = "[-/.|／．－‐‑–・]"
_WORD = r"[^\s\d,./()|:;\-–]{3,14}+"
_ORDINAL = r"(?:\s?(?:st|nd|rd|th|ST|ND|RD|TH|er|[º°]))?"
# Most numbers are followed by one of these, which ends the search at once.
_NO_DATE_GOES_ON = "%円人件個回月号点位名歳万枚ぁ-んァ-ン"
_YEAR = r"\d{4}(?!\d)"
_MONTH_STARTS = "[Jj]an|Feb|fév|[Mm][aä]r|Apr|avr|May|[Mm]ai|Ju[nl]|jui|Aug|août|[Ss]ep|[Oo][ck]t|[Nn]ov|De[cz]|déc"
_ENGLISH_SHORT = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
# A look-behind has one width, so this knows the names by their last three characters.
_ENGLISH_END = rf"(?:{_ENGLISH_SHORT}|ary|rch|ril|une|uly|ust|ept|ber|[aepuco][nbrlgptvc]\.)\s"

_DATE = re.compile(
    rf"(?P<first>{DIGIT}(?<!\d\d)(?:\d\d\d(?<![03-9]...)|\d?+))(?![\d{_NO_DATE_GOES_ON}])(?:"
    rf"\s{{0,2}}(?P<mark>{_MARK}|年)\s{{0,3}}(?P<middle>\d\d?)\s{{0,2}}(?P<mark2>{_MARK})\s{{0,3}}(?P<last>\d{{4}}|\d\d?)(?!\d)"
    rf"|(?<=\d{{4}})(?:{_MARK}(?P<month_after>\d\d?)(?!\d)"
    rf"|(?:[.,]?[\s/-]{{1,4}}(?P<word_after>{_WORD})\.?[\s/-]{{1,4}}(?P<day_after>\d\d?)(?![\d:a-z]|,?\s\d{{4}}))?(?P<year_alone>))"
    rf"|\s[Tt]háng\s(?P<numbered_month>\d\d?),?\s(?:năm\s)?(?P<vietnamese_year>{_YEAR})"
    rf"|[/／](?P<after_slash>\d{{4}}|\d\d?)(?![\d/])"
    rf"|{_ORDINAL}\.?[\s/-]{{0,60}}+(?:(?:de|of)\s|d[’']|{_WORD}\s/\s)?(?P<word>{_WORD})"
    rf"(?:\.?\s?,?[\s/-]{{0,60}}+(?:del?\s)?(?P<year>{_YEAR})"
    rf"|(?:-|\.?\s[’']|(?<=\s(?:{_ENGLISH_SHORT}))\s(?!\d\d[,a-z]|\d\d\s\d{{4}}))(?P<short_year>\d\d)(?![\d:]))"
    rf"|{_ORDINAL}(?:[\s,./-]{{1,60}}+|\s(?P<ctime>\d\d?:\d\d(?::\d\d)?\s(?:[A-Z]{{3,4}}\s|[+-]\d{{4}}\s)?))(?P<late_year>{_YEAR})"
    rf"|{_ORDINAL}\.?\s{{1,4}}(?P<yearless_word>(?:{_MONTH_STARTS})[a-z]{{0,6}})\b(?!\.?\s\d\d?{_ORDINAL},?\s\d{{4}})"
    rf"|(?:(?<={_ENGLISH_END}\d)|(?<={_ENGLISH_END}\d\d)){_ORDINAL}(?P<yearless>)(?![:.,]?\d)"
    rf"|{AGO})"
)
# Matched against the text before a number, reversed.
_WORD_BEFORE = re.compile(r"(?:\sl?ed\s|[\s,/-]{0,60}+\.?)([^\s\d,./()|:;\-–—•·\[\u3000-\u9fff\uff00-\uffef]{3,14})")
_ERA_BEFORE = re.compile(rf"({ERA})[\s.]?\Z")
_NOT_A_DATE_BEFORE = re.compile(
    r"(?:\b(?:v|ver|version|rev|build|tel|fax|phone|isbn|no|id|§)|バージョン|電話|番号|内線|[#№$¥￥€£〒])[\s.:：]{0,3}\Z",
    re.IGNORECASE,
)
_NUMBER_GOES_ON = re.compile(r"[.\-/]\d{1,4}(?![\d:]|[.\-/]\d)|\.\d|[A-SU-Za-z%円]")
_LONGEST_DATE = 32
_TIME = re.compile(TIME)
_PLAIN_MARKS = str.maketrans("／．－‐‑–・年", "/.----./")


def digit_dates(
    text: str, limit: int | None, machine: bool = False, skipped: Sequence[tuple[int, int]] = ()
) -> list[Mention]:
    """`machine` is for URLs and attributes, where letters and other numbers may touch a date."""
    found: list[Mention] = []
    position = 0
    for stop, resume in (*skipped, (len(text), 0)):
        # Searching a little past `stop` lets a date that starts before it end.
        while (match := _DATE.search(text, position, stop + _LONGEST_DATE)) and match.start() < stop:
            mention = _read(text, match, machine)
            if mention is None:
                position = match.end("first")
                continue
            found.append(mention)
            position = mention.end
            if limit is not None and len(found) > limit:
                return found
        position = max(position, resume)
    return found


def _read(text: str, match: re.Match[str], machine: bool) -> Mention | None:
    first, (start, end), kind = int(match["first"]), match.span(), match.lastgroup
    if kind == "last":
        return _three_numbers(text, match, machine)
    if kind == "year_alone":
        if match["word_after"] and (
            mention := _worded(text, start, end, "y-month-d", first, match["word_after"], match["day_after"])
        ):
            return mention
        start, word = _word_before(text, start)
        # Three letters before a year are a word more often than a month, except in English.
        if len(word) > 3 or word.capitalize() in _ENGLISH_SHORT:
            return _worded(text, start, match.end("first"), "month-y", first, word, None)
        return None
    if kind in ("year", "short_year"):
        year = int(match["year"]) if kind == "year" else full_year(int(match["short_year"]))
        return _worded(text, start, end, "d-month-y", year or 1, match["word"], match["first"])
    if kind in ("late_year", "yearless"):
        start, word = _word_before(text, start)
        year, form = (int(match["late_year"]) or 1, "month-d-y") if kind == "late_year" else (0, "month-d")
        mention = _worded(text, start, end, form, year, word, match["first"])
        if mention and match["ctime"] and (time := _TIME.match(match["ctime"])):
            return mention._replace(form="ctime", clock=clock_of(time))
        return mention
    if kind == "yearless_word":
        return _worded(text, start, end, "d-month", 0, match["yearless_word"], match["first"])
    if kind == "vietnamese_year":
        reading = Reading(int(match[kind]) or 1, int(match["numbered_month"]), first)
        return Mention(start, end, "d-month-y", (reading,)) if exists(*reading[:3]) else None
    if kind == "unit":
        return counted_back(text, match, first)
    return _two_numbers(text, match, machine)


def _word_before(text: str, position: int) -> tuple[int, str]:
    match = _WORD_BEFORE.match(text[max(0, position - 76) : position][::-1])
    return (position - match.end(), match[1][::-1]) if match else (position, "")


def _worded(text: str, start: int, end: int, form: str, year: int, word: str, day: str | None) -> Mention | None:
    word = word.lower()
    month = MONTHS.get(word)
    if not month or not exists(year, month, int(day or 1)) or not (year or day):
        return None
    end, clock = read_tail(text, end) if day else (end, None)
    return Mention(start, end, form, (Reading(year, month, int(day or 0)),), clock, None, word)


def _three_numbers(text: str, match: re.Match[str], machine: bool) -> Mention | None:
    first, mark, middle, mark2, last = match.group("first", "mark", "middle", "mark2", "last")
    start, end = match.span()
    if mark != mark2 and mark != "年":
        return None
    mark = mark.translate(_PLAIN_MARKS)
    a, b, c = int(first), int(middle), int(last)
    if len(first) == 4:
        form, readings = "ymd", [Reading(a or 1, b, c)] if len(last) < 4 else []
    elif len(last) == 4:
        form, readings = "xxy", [Reading(c or 1, b, a, "dmy"), Reading(c or 1, a, b, "mdy")]
    elif era := _ERA_BEFORE.search(text, max(0, start - 3), start):
        form, start, readings = "era", era.start(), [Reading(era_year(era[1], a), b, c)]
    else:
        form, readings = "xxx", [Reading(full_year(a), b, c, "ymd")] if len(first) == 2 else []
        if len(last) == 2:
            readings += [Reading(full_year(c), b, a, "dmy"), Reading(full_year(c), a, b, "mdy")]
    readings = [reading for reading in readings if exists(*reading[:3])]
    if not readings or (not machine and _part_of_another_number(text, start, end, form != "xxx")):
        return None
    end, clock = read_tail(text, end)
    return Mention(start, end, form + mark, tuple(readings), clock)


def _two_numbers(text: str, match: re.Match[str], machine: bool) -> Mention | None:
    first, second = match["first"], match["month_after"] or match["after_slash"]
    start, end = match.span()
    a, b = int(first), int(second)
    if len(first) == 4 or len(second) == 4:
        year, month = (a, b) if len(first) == 4 else (b, a)
        form, readings = "ym", [Reading(year, month, 0)] if exists(year or 1, month, 1) else []
    else:
        form = "md/"
        readings = [reading for reading in (Reading(0, a, b, "mdy"), Reading(0, b, a, "dmy")) if exists(*reading[:3])]
    if not readings or (not machine and _part_of_another_number(text, start, end, False)):
        return None
    end, clock = read_tail(text, end) if form == "md/" else (end, None)
    return Mention(start, end, form, tuple(readings), clock)


def _part_of_another_number(text: str, start: int, end: int, has_plain_year: bool) -> bool:
    """Versions, addresses, phone numbers, prices and ids. A four-digit year or an era earns more trust."""
    before = text[max(0, start - 2) : start]
    if before[-1:] in (".", "/") and before[:1].isdigit():
        return True
    if has_plain_year:
        return before[-1:] in ("v", "#") or (text[end : end + 1] == "." and text[end + 1 : end + 2].isdigit())
    if before[-1:] in ("-", "/", "_") and before[:1].isalnum():
        return True
    touches_letter = before[-1:].isalpha() and before[-1:].isascii()
    return bool(
        touches_letter or _NUMBER_GOES_ON.match(text, end) or _NOT_A_DATE_BEFORE.search(text, max(0, start - 10), start)
    )
