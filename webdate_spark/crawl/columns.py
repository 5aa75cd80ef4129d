"""Find a table's column by a name that may be spelled another way."""

import re
from collections.abc import Sequence

_BETWEEN_WORDS = re.compile(r"[\s_-]")


def find_column(columns: Sequence[str], name: str) -> str | None:
    """`fetched_at` also finds `fetchedAt` and `Fetched At`."""
    if name in columns:
        return name
    return next((own for own in columns if _letters(own) == _letters(name)), None)


def _letters(name: str) -> str:
    return _BETWEEN_WORDS.sub("", name).lower()
