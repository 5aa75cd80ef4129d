"""The one date grammar, for visible text, metadata, attributes and URLs."""

import re
from collections.abc import Sequence
from functools import lru_cache

from webdate_spark.dates.grammar.cjk import cjk_dates
from webdate_spark.dates.grammar.digits import digit_dates
from webdate_spark.dates.grammar.mention import Mention, Reading
from webdate_spark.dates.grammar.packed import packed_dates, whole_value
from webdate_spark.dates.grammar.relative import named_days

__all__ = ["Mention", "Reading", "find_dates", "read_url", "read_value"]

_MAX_VALUE = 200
_MAX_URL = 2_000
_URL_MAY_HOLD_DATE = re.compile(r"(?:19[89]|20[0-4])\d|\d\d[-/.]\d\d?[-/.]\d")


def find_dates(text: str, limit: int | None = None, skipped: Sequence[tuple[int, int]] = ()) -> list[Mention]:
    """The dates in running text, in order. It gives up soon after finding more than `limit`.

    `skipped` are spans, in order, that the search for numbers may jump over.
    """
    found = digit_dates(text, limit, skipped=skipped)
    if others := cjk_dates(text, limit) + named_days(text):
        found = _without_overlaps(found + others)
    return found


def read_value(value: str) -> Mention | None:
    """The date in a field that holds one: an attribute, a JSON value, a feed's element."""
    return _read_short_value(value.strip()[:_MAX_VALUE])


# A page states the same value in several fields.
@lru_cache(maxsize=256)
def _read_short_value(value: str) -> Mention | None:
    found = digit_dates(value, 0, machine=True)
    if found and found[0].readings and found[0].readings[0].day:
        return found[0]
    found = cjk_dates(value, 0) or whole_value(value) or packed_dates(value) or found
    return found[0] if found else None


def read_url(path: str) -> list[Mention]:
    """The dates with a year in a URL's path and query."""
    path = path[:_MAX_URL].replace("_", "-")
    if not _URL_MAY_HOLD_DATE.search(path):
        return []
    found = _without_overlaps(digit_dates(path, None, machine=True) + packed_dates(path))
    return [mention for mention in found if mention.readings and mention.readings[0].year and _is_full(mention)]


def _is_full(mention: Mention) -> bool:
    """In a path, /1/8/13/ is three folders."""
    return not mention.form.startswith("xxx") or mention.end - mention.start >= len("yy/mm/dd")


def _without_overlaps(mentions: list[Mention]) -> list[Mention]:
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept
