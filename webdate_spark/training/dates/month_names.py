"""Rebuild the grammar's month names from CLDR: `python -m webdate_spark.training.dates.month_names`."""

import json
from importlib.resources import files
from pathlib import Path

# Where two languages give one word to different months, the earlier language owns it.
LANGUAGES = (
    "en de de_AT fr es pt it nl ru pl tr uk cs sk sv da nb nn fi is hu ro ca gl eu el bg sr sr_Latn bs hr sl mk sq "
    "lt lv et be id ms fil af sw ar ar_SY ar_DZ fa he hi bn ur ta hy ka az kk ga cy"
)


def month_names() -> dict[str, dict[str, int]]:
    """Each word's month under "any", and under a language the words that mean another month there."""
    from babel.dates import get_month_names

    names: dict[str, dict[str, int]] = {"any": {"sept": 9, "maerz": 3, "mrz": 3, "setiembre": 9}}
    for locale in LANGUAGES.split():
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                for month, name in get_month_names(width, context, locale).items():
                    word = name.lower().removeprefix("de ").removeprefix("d’").rstrip(".")
                    usable = len(word) >= 3 and not any(char.isdigit() or char in " .-" for char in word)
                    if usable and names["any"].setdefault(word, month) != month:
                        names.setdefault(locale[:2], {})[word] = month
    return names


if __name__ == "__main__":
    target = Path(str(files("webdate_spark.dates") / "data" / "months.json"))
    target.write_text(json.dumps(month_names(), ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")
