"""Training pages derived from real ones. Each keeps its page's site and is never scored."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.features import Option
from webdate_spark.training.dates.examples import UNKNOWN, Example, LabelledPage
from webdate_spark.training.dates.spelling import phrases, spell

WEIGHT = 0.6

_METADATA = re.compile(
    r"<meta\b[^>]*>|<script\b.*?</script>|\s(?:datetime|content|title|data-\w+)=\"[^\"]*\"", re.I | re.S
)


def derived_pages(page: LabelledPage, example: Example) -> Iterator[LabelledPage]:
    """`example` is the page's own, and tells which changes leave its label true."""
    chance = random.Random(page.url)
    days = [option for option in example.options if len(option.period) == DAY_LENGTH]
    shown = [option for option in days if option.period == page.published and option.source == "text"]
    copy = replace(page, sets=(), weight=page.weight * WEIGHT)
    # The corpus has no fetch times, but crawls do, and they bring yearless and relative dates into play.
    if days and chance.random() < 0.4:
        newest = max([option.period for option in days if option.source != "text"] + [page.published or days[0].period])
        fetched_at = _fetch_time(newest, chance.choice((0, 0, 1, 5, 60)))
        yield replace(copy, fetched_at=fetched_at, modified=UNKNOWN)
    if not shown or not page.published:
        return
    parsed = page.parse()
    plain = replace(copy, url=None, html=_METADATA.sub("", parsed.html), modified=UNKNOWN)
    if any(option.source != "text" for option in days) and chance.random() < 0.6:
        yield plain
    written = {_words(parsed.flat.text, option) for option in shown}
    if all(words in plain.html for words in written):
        dateless = replace(plain, html=_replaced(str(plain.html), written, ""))
        if chance.random() < 0.25:
            yield replace(dateless, published=None)
        if any(option.slot == "url::url" and option.period == page.published for option in days):
            yield replace(dateless, url=page.url)
    if parsed.language in ("ja", "en") and chance.random() < 0.15:
        fetched_at = _fetch_time(page.published, chance.randrange(1, 20))
        spelling = chance.choice(phrases(str(parsed.language))[chance.choice(("spellings", "yearless", "relative"))])
        respelled = spell(date.fromisoformat(page.published), spelling, chance, fetched_at.date())
        yield replace(plain, html=_replaced(str(plain.html), written, respelled), fetched_at=fetched_at)


def _fetch_time(day: str, days_later: int) -> datetime:
    return datetime.combine(date.fromisoformat(day) + timedelta(days=days_later), time(9), UTC)


def _words(text: str, option: Option) -> str:
    return text[slice(*option.span)] if option.span else ""


def _replaced(html: str, written: set[str], replacement: str) -> str:
    for words in sorted(written, key=lambda words: (-len(words), words)):
        html = html.replace(words, replacement)
    return html
