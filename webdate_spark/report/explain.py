"""Why a page got its date: every candidate with its score and strongest features, and the vote."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from webdate_spark.dates import Article, Dated, DateFinder, DateScan
from webdate_spark.dates.ballot import Ballot, Rank
from webdate_spark.dates.candidate import MANY_ARTICLES, TEMPLATE
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.features import options_of, page_features
from webdate_spark.dates.model import DefaultModel
from webdate_spark.dates.paper import PaperModel, expressions_of, features_of
from webdate_spark.dates.weigh import weigh
from webdate_spark.page import Page
from webdate_spark.report.explain_marks import Piece, marked_by_span, marked_by_words

_FEATURES_A_SIDE = 4
_SMALLEST_WEIGHT = 0.005

Weighted = tuple[str, float]


class Scored(NamedTuple):
    """One reading of one date."""

    period: str
    source: str
    words: str
    #: As in `Candidate`. The paper's models know no update date.
    margin: float
    modified_margin: float | None
    #: The heaviest for it, then the heaviest against it.
    features: list[Weighted]


class Pile(NamedTuple):
    """The ballots for one answer."""

    field: str
    period: str | None
    rank: str
    ballots: int
    total: float
    margin: float
    won: bool


class Explanation(NamedTuple):
    title: str
    url: str | None
    fetched_at: str | None
    dated: Dated
    #: How the answer came about, in sentences.
    route: list[str]
    #: The best first. A candidate's number is its place here, from 1.
    candidates: list[Scored]
    #: What "no date" has for and against it; the margins are measured from its score.
    undated: list[Weighted]
    vote: list[Pile]
    articles: list[Article]
    text: list[Piece]
    paper: bool


def explain(page: Page, finder: DateFinder) -> Explanation:
    """From this page alone, as `estimate` dates it."""
    evidence, model = finder.read(page), finder.model
    scan = finder.scan_evidence(evidence)
    dated = finder.decide(scan)
    if isinstance(model, DefaultModel):
        candidates, text = _by_default_model(model, evidence)
        undated = _strongest(_weights(model, page_features(evidence), evidence))
    else:
        (candidates, text), undated = _by_paper_model(model, page), []
    return Explanation(
        page.title,
        page.url,
        page.fetched_at.isoformat() if page.fetched_at else None,
        dated,
        list(_route(scan, evidence, finder)),
        candidates,
        undated,
        _piles(weigh(scan.candidates, paper=finder.paper), dated),
        scan.articles,
        text,
        finder.paper,
    )


def _by_default_model(model: DefaultModel, evidence: Evidence) -> tuple[list[Scored], list[Piece]]:
    no_publication, no_update = model.margins(page_features(evidence), evidence.japanese)
    found = []
    for option in options_of(evidence):
        margin, update_margin = model.margins(option.features, evidence.japanese)
        features = _strongest(_weights(model, option.features, evidence))
        margins = margin - no_publication, update_margin - no_update
        found.append((Scored(option.period, option.source, option.evidence, *margins, features), option.span))
    found.sort(key=lambda each: -each[0].margin)
    return [scored for scored, _ in found], marked_by_span(evidence, [span for _, span in found])


def _by_paper_model(model: PaperModel, page: Page) -> tuple[list[Scored], list[Piece]]:
    expressions, weights = expressions_of(page), model.body["published"]
    margins = {index: model.margin(each) for index, each in enumerate(expressions) if each.period}
    ranked = sorted(margins, key=lambda index: -margins[index])
    candidates = []
    for index in ranked:
        each = expressions[index]
        parts = ((name, weights.get(name, 0.0) * value) for name, value in features_of(each, model.method))
        candidates.append(Scored(each.period or "", "text", each.words, margins[index], None, _strongest(parts)))
    numbers = {index: number for number, index in enumerate(ranked, 1)}
    return candidates, marked_by_words(page, [(each.words, numbers.get(i)) for i, each in enumerate(expressions)])


def _weights(model: DefaultModel, features: Iterable[str], evidence: Evidence) -> Iterator[Weighted]:
    return ((name, model.margins([name], evidence.japanese)[0]) for name in dict.fromkeys(features))


def _strongest(weights: Iterable[Weighted]) -> list[Weighted]:
    ranked = sorted(weights, key=itemgetter(1), reverse=True)
    in_favour = [each for each in ranked[:_FEATURES_A_SIDE] if each[1] > _SMALLEST_WEIGHT]
    return in_favour + [each for each in ranked[::-1][:_FEATURES_A_SIDE] if each[1] < -_SMALLEST_WEIGHT]


def _route(scan: DateScan, evidence: Evidence, finder: DateFinder) -> Iterator[str]:
    for name in scan.missed_templates:
        yield f"The template {name} is meant for this page, but found no date."
    meant = (template.name for template in finder.templates.meant_for(evidence.page, evidence.japanese))
    template = next((name for name in meant if name not in scan.missed_templates), None)
    cutter = f"The template {template}" if template else "The layout that repeats around its dates"
    if scan.articles and scan.candidates[0].source == MANY_ARTICLES:
        yield f"{cutter} cuts the page into {len(scan.articles):,} entries."
        yield "A list has no publication date, and its newest entry is its update. The candidates have no vote."
    elif scan.articles:
        yield f"{cutter} cuts the page into {len(scan.articles):,} posts."
        yield "A thread has the date of its opening post."
    elif template:
        words = " and ".join(f"“{each.evidence}”" for each in scan.candidates if each.source == TEMPLATE)
        yield f"The template {template} read {words}, which outranks the candidates."
    else:
        yield "The page is one article, dated by a vote of its candidates."
    if not evidence.whole:
        yield "Its metadata agrees with the text around the headline, so the rest was not searched for dates."
    if not evidence.page.fetched_at and any(_needs_now(evidence)):
        yield "Without a fetch time, dates that lack a year or count back from now are no candidates."


def _needs_now(evidence: Evidence) -> Iterator[bool]:
    return (not any(reading.year for reading in each.mention.readings) for each in evidence.sightings)


def _piles(ballots: list[Ballot], dated: Dated) -> list[Pile]:
    grouped: dict[tuple[str, str | None], list[Ballot]] = {}
    for ballot in ballots:
        grouped.setdefault((ballot.field, ballot.period), []).append(ballot)
    winners = {"published": dated.published_period, "modified": dated.modified and dated.modified.isoformat()}
    piles = [
        Pile(
            field,
            period,
            Rank(max(ballot.rank for ballot in pile)).name.lower(),
            len(pile),
            sum(ballot.weight for ballot in pile),
            max(ballot.margin for ballot in pile),
            period == winners[field],
        )
        for (field, period), pile in grouped.items()
    ]
    return sorted(piles, key=lambda pile: (pile.field != "published", not pile.won, -pile.total))
