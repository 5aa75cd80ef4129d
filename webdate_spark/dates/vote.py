"""Ballots to a page's dates. The job holds the same vote as a `groupBy`."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from operator import attrgetter
from typing import NamedTuple

from webdate_spark.dates.ballot import Ballot
from webdate_spark.dates.candidate import DAY_LENGTH

# Sums are compared at this precision, so that the order of adding cannot decide a vote.
SUM_DIGITS = 6
_CLEAR_LEAD = 10 ** (1 - SUM_DIGITS)
_WEIGHT = attrgetter("weight")
_RANK = attrgetter("rank")
_MARGIN = attrgetter("margin")
_RANK_AND_WEIGHT = attrgetter("rank", "weight")


class Dated(NamedTuple):
    published: date | None = None
    published_period: str | None = None
    published_at: datetime | None = None
    modified: date | None = None
    best_date: date | None = None
    source: str | None = None
    confidence: float | None = None
    evidence: str | None = None


def vote(ballots: Iterable[Ballot], paper: bool = False) -> Dated:
    """In the paper's mode the sum is a count of votes, so there is no confidence."""
    piles: dict[str, dict[str | None, list[Ballot]]] = {"published": {}, "modified": {}}
    for ballot in ballots:
        piles[ballot.field].setdefault(ballot.period, []).append(ballot)
    update = _winner(piles["modified"])
    modified = _day(update[0].period) if update else None
    pile = _winner(piles["published"])
    if not pile or pile[0].period is None:
        return Dated(modified=modified, best_date=modified)
    best = max(pile, key=_strength)
    timed = max(((_strength(ballot), ballot.instant) for ballot in pile if ballot.instant), default=None)
    published = _day(best.period)
    return Dated(
        published,
        best.period,
        timed[1].astimezone(UTC) if timed else None,
        modified,
        published or modified,
        best.source,
        min(_total(pile), 1.0) if published and not paper else None,
        best.evidence,
    )


def deciding(ballots: list[Ballot]) -> list[Ballot]:
    """Fewer ballots that give the same vote, for the job to shuffle: a pile with a majority needs no rivals."""
    kept = []
    for field in ("published", "modified"):
        cast = [ballot for ballot in ballots if ballot.field == field]
        if cast:
            leader = max(cast, key=_RANK_AND_WEIGHT)
            pile = [ballot for ballot in cast if ballot.period == leader.period]
            if sum(map(_WEIGHT, pile)) * 2 <= sum(map(_WEIGHT, cast)) + _CLEAR_LEAD:
                kept += cast
            elif leader.period is not None:
                kept += pile
    return kept


def _winner(piles: dict[str | None, list[Ballot]]) -> list[Ballot] | None:
    """The greatest by rank, sum and margin; then the earliest, with "no date" last."""
    if len(piles) < 2:
        return next(iter(piles.values()), None)
    periods = [*sorted(filter(None, piles)), *([None] if None in piles else [])]
    return max(map(piles.__getitem__, periods), key=_standing)


def _standing(pile: list[Ballot]) -> tuple[int, float, float]:
    return max(map(_RANK, pile)), _total(pile), max(map(_MARGIN, pile))


def _total(pile: list[Ballot]) -> float:
    return round(sum(map(_WEIGHT, pile)), SUM_DIGITS)


def _strength(ballot: Ballot) -> tuple[int, float, str, str]:
    return ballot.rank, ballot.margin, ballot.source or "", ballot.evidence or ""


def _day(period: str | None) -> date | None:
    return date.fromisoformat(period) if period and len(period) == DAY_LENGTH else None
