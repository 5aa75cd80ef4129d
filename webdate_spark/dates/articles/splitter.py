"""Find the run of dates that the page is made of, and cut the page along it."""

from collections.abc import Sequence

from webdate_spark.dates.article import Article, Entries, article_of
from webdate_spark.dates.articles.cutting import cut
from webdate_spark.dates.articles.kinds import Kind, Run, is_index, own_dates
from webdate_spark.dates.articles.lines import Lines
from webdate_spark.dates.articles.periods import periods_of
from webdate_spark.dates.articles.series import MIN_ENTRIES, days_alone, runs_in, stamps_of
from webdate_spark.dates.articles.titles import title_of
from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.sightings import Sighting

# As the model's margins, these are log odds.
_OPENING_POST_MARGIN = 3.5
_NO_UPDATE_MARGIN = -9.0


def split(evidence: Evidence, candidates: Sequence[Candidate]) -> Entries | None:
    """None for a single article. `candidates` are the model's: they tell whether the page has a date of its own."""
    runs = runs_in(evidence.sightings) if len(evidence.sightings) >= MIN_ENTRIES else []
    runs += runs_in(days_alone(evidence))
    if not runs:
        return None
    own = own_dates(evidence, candidates)
    found: list[tuple[float, Kind, list[Sighting]]] = []
    for dates in runs:
        if Run(evidence, dates).may_be_the_page() and (stamps := stamps_of(evidence, dates)):
            run = Run(evidence, stamps)
            if kind := run.kind(own):
                found.append((min(run.share, 1.0) * len(stamps) ** 0.5, kind, stamps))
    if not found:
        return None
    _, kind, stamps = max(found, key=lambda each: each[0])
    return _cut_along(evidence, stamps, kind)


def _cut_along(evidence: Evidence, stamps: list[Sighting], kind: Kind) -> Entries | None:
    lines = Lines(evidence.page)
    periods = periods_of(evidence, stamps)
    articles: list[Article] = []
    for stamp, span, resolved in zip(stamps, cut(lines, stamps), periods, strict=True):
        text, title = "\n".join(lines.between(*span)), title_of(lines, span, stamp)
        # A calendar or a menu of days has dates and nothing else.
        if title or len(text) > len(stamp.words) + 8:
            articles.append(article_of(len(articles), resolved and resolved.period, title, text))
    if len(articles) < max(MIN_ENTRIES, len(stamps) / 2):
        return None
    if kind == "list":
        return None if _is_named_after_an_entry(evidence, articles) else Entries(articles, [])
    first, resolved = stamps[0], periods[0]
    if not resolved:
        return Entries(articles, [])
    source = "metadata" if first.attribute else "text"
    words = " ".join(first.words.split())
    margins = _OPENING_POST_MARGIN, _NO_UPDATE_MARGIN
    return Entries(articles, [Candidate(resolved.period, source, words, first.slot, *margins, resolved.instant)])


def _is_named_after_an_entry(evidence: Evidence, articles: list[Article]) -> bool:
    """An article that shows its neighbours in its own layout."""
    page = evidence.page
    title = articles[0].title or ""
    return len(title) >= 8 and title[:40] in page.title and not is_index(page)
