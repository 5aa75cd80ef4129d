"""Find the run of dates that the page is made of, and cut the page along it."""

from collections.abc import Sequence
from operator import itemgetter

from webdate_spark.dates.article import Article, Entries, article_of
from webdate_spark.dates.articles.addresses import is_index, is_top_folder
from webdate_spark.dates.articles.cutting import cut
from webdate_spark.dates.articles.kinds import FILLS, STANDS_OUT, Kind, Run, is_metadata, names_a_list, share_of
from webdate_spark.dates.articles.lines import Lines
from webdate_spark.dates.articles.periods import periods_of
from webdate_spark.dates.articles.series import MIN_ENTRIES, runs_in, stamps_of
from webdate_spark.dates.articles.shorthand import bare_numbers, days_alone
from webdate_spark.dates.articles.titles import title_of
from webdate_spark.dates.articles.words import says
from webdate_spark.dates.calendar import Resolved
from webdate_spark.dates.candidate import DAY_LENGTH, Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.flat import SEPARATOR, readable

# As the model's margins, these are log odds.
_OWN_MARGIN = 0.5
_OPENING_POST_MARGIN = 3.5
_NO_UPDATE_MARGIN = -9.0


def split(evidence: Evidence, candidates: Sequence[Candidate]) -> Entries | None:
    """None for a single article. `candidates` are the model's: they tell whether the page has a date of its own."""
    own = [each for each in candidates if each.margin > _OWN_MARGIN and len(each.period) == DAY_LENGTH]
    is_stated = any(map(is_metadata, own))
    runs = runs_in(evidence.sightings) if len(evidence.sightings) >= MIN_ENTRIES else []
    if not is_stated and (days := days_alone(evidence)):
        runs += runs_in(days)
    if not runs and not own and (is_index(evidence.page) or names_a_list(evidence)):
        runs = runs_in(bare_numbers(evidence))
    if not runs:
        return None
    if not is_index(evidence.page):
        runs = [dates for dates in runs if _deserves_a_look(evidence, dates, own, is_stated)]
    found: list[tuple[float, Kind, list[Sighting]]] = []
    for dates in runs:
        if (stamps := stamps_of(evidence, dates)) and (kind := Run(evidence, stamps).kind(own)):
            found.append((_merit(evidence, stamps, kind), kind, stamps))
    if not found:
        return None
    _, kind, stamps = max(found, key=itemgetter(0))
    periods = periods_of(evidence, stamps)
    articles = _articles(evidence, stamps, periods)
    if len(articles) < max(MIN_ENTRIES, len(stamps) / 3):
        return None
    if kind == "list":
        return None if _is_named_after_an_entry(evidence, articles) else Entries(articles, [])
    return Entries(articles, _opening(stamps[0], periods[0]) or list(candidates))


def _deserves_a_look(evidence: Evidence, dates: list[Sighting], own: list[Candidate], is_stated: bool) -> bool:
    """Counts and offsets only: nearly every article's sidebar and comments stop here."""
    layout, step = evidence.layout, dates[0].slot.partition("<")[0]
    above = layout.paragraphs_before(dates[0].start)
    dated_apart = bool(own) and not any(each.slot.startswith((dates[0].slot, f"{step}<")) for each in own)
    if len(dates) < MIN_ENTRIES and (dated_apart or above > 2):
        return False
    # The run may yet grow by dates in other slots.
    if share_of(evidence, dates) >= (FILLS if is_stated else STANDS_OUT):
        return not dated_apart or above <= 1
    if is_stated or dated_apart:
        return False
    start = dates[0].start
    leads = layout.headline_start < start < FILLS * layout.length
    if leads and says("notices", evidence.flat.text[max(0, start - 60) : start].replace(SEPARATOR, "\n")):
        return True
    within = layout.paragraphs_before(dates[-1].start) - above
    return layout.paragraphs <= 2 * within + 3 or is_top_folder(evidence.page)


def _merit(evidence: Evidence, stamps: list[Sighting], kind: Kind) -> float:
    """Of two runs through the same entries, one may head only each day, or say "2 years ago", or date the authors."""
    extent: float = min(share_of(evidence, stamps), 1.0) * len(stamps) ** 0.5
    return extent * (1.5 if kind == "thread" else 1.0) * (1.0 if stamps[-1].mention.readings else 0.8)


def _articles(evidence: Evidence, stamps: list[Sighting], periods: list[Resolved | None]) -> list[Article]:
    lines = Lines(evidence.page)
    articles: dict[tuple[Resolved | None, str], Article] = {}
    for stamp, span, resolved in zip(stamps, cut(lines, stamps), periods, strict=True):
        text, title = "\n".join(lines.between(*span)), title_of(lines, span, stamp)
        # A calendar has dates and nothing else, and a list with tabs shows each entry twice.
        if title or len(text) > len(stamp.words) + 8:
            articles.setdefault((resolved, text), article_of(len(articles), resolved and resolved.period, title, text))
    return list(articles.values())


def _opening(stamp: Sighting, resolved: Resolved | None) -> list[Candidate]:
    """The opening post's date, if it names a day."""
    if not resolved or len(resolved.period) < DAY_LENGTH:
        return []
    source, margins = "metadata" if stamp.attribute else "text", (_OPENING_POST_MARGIN, _NO_UPDATE_MARGIN)
    return [Candidate(resolved.period, source, readable(stamp.words), stamp.slot, *margins, resolved.instant)]


def _is_named_after_an_entry(evidence: Evidence, articles: list[Article]) -> bool:
    """An article that shows its neighbours in its own layout."""
    page = evidence.page
    title = articles[0].title or ""
    return len(title) >= 8 and title[:40] in page.title and not is_index(page)
