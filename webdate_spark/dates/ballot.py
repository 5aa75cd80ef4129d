"""One say in a page's vote."""

from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from webdate_spark.dates.candidate import Candidate


class Rank(IntEnum):
    MODEL = 0
    LEARNED_TEMPLATE = 1
    TEMPLATE = 2
    FEED = 3


class Ballot(NamedTuple):
    #: "published" or "modified".
    field: str
    #: None is a ballot for "no date".
    period: str | None
    rank: int
    weight: float
    margin: float
    source: str | None = None
    evidence: str | None = None
    instant: datetime | None = None


# Looking up an enum's member costs as much as making the ballot.
_MODEL = Rank.MODEL


def ballot_for(field: str, candidate: Candidate, weight: float, margin: float) -> Ballot:
    return Ballot._make(
        (field, candidate.period, _MODEL, weight, margin, candidate.source, candidate.evidence, candidate.instant)
    )
