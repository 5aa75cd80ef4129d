"""Candidates to ballots. Every rule on which date wins is here; the vote only adds them up."""

from collections.abc import Sequence

from webdate_spark.dates.ballot import Ballot, ballot_for
from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.model_ballots import model_ballots


def weigh(candidates: Sequence[Candidate], paper: bool = False) -> list[Ballot]:
    if paper:
        return [ballot_for("published", each, 1.0, each.margin) for each in candidates if each.margin > 0]
    return model_ballots(candidates)
