"""Dates that count back from the fetch time."""

import re
from datetime import timedelta

from webdate_spark.dates.grammar.clock import read_tail
from webdate_spark.dates.grammar.mention import Mention

# The beginnings of each unit's words, and how precise a date the unit gives.
_UNITS = (
    ("秒|초|sec|sek|seg", timedelta(seconds=1), "ago-time"),
    ("分|분|min", timedelta(minutes=1), "ago-time"),
    ("時間|小时|小時|시간|hour|hr|stund|heure|hora|or[ae]", timedelta(hours=1), "ago-time"),
    ("日|天|일|day|tag|jour|d[ií]a|giorn", timedelta(days=1), "ago-day"),
    ("週|周|주|week|woche|sema|settiman", timedelta(weeks=1), "ago-month"),
    ("[かヶヵカケ个個]月|개월|month|monat|mois|mes", timedelta(days=30.44), "ago-month"),
    ("年|년|year|jahr|an|año", timedelta(days=365.25), "ago-year"),
)
_UNIT = re.compile("|".join(f"({words})" for words, _, _ in _UNITS), re.IGNORECASE)
_PREPOSITION = re.compile(r"\b(?:vor|il y a|hace|há)\s\Z", re.IGNORECASE)

#: What follows the number in "3日前", "3 days ago" and "vor 3 Tagen".
AGO = (
    r"\s?(?P<unit>(?:[秒分日天週周年초분일주년]|[時週]間|小[时時]|分[钟鐘]|시간|개월|[かヶヵカケ个個]月)\s?[前전]"
    r"|[A-Za-z]{2,9}\s(?:ago|fa|atrás)\b"
    r"|(?:(?<=[Vv]or..\s)|(?<=[Vv]or...\s)|(?<=y\sa..\s)|(?<=y\sa...\s)|(?<=ace..\s)|(?<=ace...\s)|(?<=á..\s)|(?<=á...\s))"
    r"(?P<led>[^\W\d]{3,9}))"
)

_NAMED_DAYS = {"一昨日": 2, "昨日": 1, "今日": 0, "Today": 0, "Yesterday": 1, "yesterday": 1}
# Each starts with a literal, which `re` finds fastest.
_NAMED_PATTERNS = (re.compile("日(?<=[今昨]日)"), re.compile("day(?:(?<=Today)|(?<=[Yy]esterday))"))


def counted_back(text: str, match: re.Match[str], number: int) -> Mention | None:
    start = match.start()
    if match["led"]:
        preposition = _PREPOSITION.search(text, max(0, start - 8), start)
        if not preposition:
            return None
        start = preposition.start()
    unit = _UNIT.match(match["unit"])
    if not unit or not unit.lastindex or number > 400:
        return None
    _, length, form = _UNITS[unit.lastindex - 1]
    return Mention(start, match.end(), form, (), None, length * number)


def named_days(text: str) -> list[Mention]:
    """Yesterday and the like, where a time follows or it stands alone: in a sentence it dates nothing."""
    found = []
    for pattern in _NAMED_PATTERNS:
        for match in pattern.finditer(text):
            word = next(word for word in _NAMED_DAYS if text.endswith(word, 0, match.end()))
            start, days = match.end() - len(word), _NAMED_DAYS[word]
            end, clock = read_tail(text, match.end())
            alone = text[end : end + 1] in "\x1f\n" and text[max(0, start - 2) : start].strip(" ")[-1:] in "\x1f\n:："
            if clock or (alone and days):
                found.append(Mention(start, end, "ago-day", (), clock, timedelta(days=days)))
    return found
