"""The patterns of `data/articles.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

Words = Literal["news", "notices", "asides", "changes", "happenings", "month", "board", "reply"]


def says(kind: Words, text: str) -> bool:
    return _patterns()[kind].search(text) is not None


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    table = tomllib.loads((Path(__file__).parents[1] / "data" / "articles.toml").read_text("utf-8"))
    return {
        kind: re.compile(pattern.replace("\n", ""), re.IGNORECASE | re.MULTILINE) for kind, pattern in table.items()
    }
