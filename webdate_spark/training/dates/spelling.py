"""Write a day as pages do."""

import random
import tomllib
from datetime import date
from functools import cache
from pathlib import Path

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_REIWA_BEGAN = date(2019, 5, 1)


@cache
def phrases(section: str) -> dict[str, list[str]]:
    """Of a language, or the "markup" that all share."""
    table: dict[str, dict[str, list[str]]] = tomllib.loads(
        (Path(__file__).parent / "data" / "phrases.toml").read_text("utf-8")
    )
    return table[section]


def spell(day: date, spelling: str, chance: random.Random, today: date | None = None) -> str:
    """`spelling` is one of the patterns in the phrase file; `today` serves the relative ones."""
    era, letter, number = ("令和", "R", day.year - 2018) if day >= _REIWA_BEGAN else ("平成", "H", day.year - 1988)
    text = spelling.format(
        y=day.year,
        yy=day.year % 100,
        m=day.month,
        d=day.day,
        era=era,
        e=letter,
        en=number,
        ey="元" if number == 1 else number,
        month=_MONTHS[day.month - 1],
        mon=_MONTHS[day.month - 1][:3],
        weekday="月火水木金土日"[day.weekday()],
        time=any_time(chance),
        days=((today or day) - day).days,
    )
    return text.translate(_FULL_WIDTH) if "年" in text and chance.random() < 0.2 else text


def any_time(chance: random.Random) -> str:
    return f"{chance.randrange(24):02}:{chance.randrange(60):02}"
