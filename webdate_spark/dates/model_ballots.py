"""The default model's margins as ballots whose weights are probabilities."""

from collections.abc import Sequence

from webdate_spark.dates.ballot import Ballot, Rank, ballot_for
from webdate_spark.dates.candidate import DAY_LENGTH, Candidate
from webdate_spark.dates.zones import days_on_earth
from webdate_spark.models.linear import softmax

# A visible date this plausible moves an instant to its own day.
_SHOWN_MARGIN = -1.0


def model_ballots(candidates: Sequence[Candidate]) -> list[Ballot]:
    days = [candidate for candidate in candidates if len(candidate.period) == DAY_LENGTH]
    published = _field_ballots("published", days, [candidate.margin for candidate in days])
    # A month or a year is all that is known only when no day wins.
    partial = max((c for c in candidates if len(c.period) < DAY_LENGTH), key=lambda c: c.margin, default=None)
    if partial and partial.margin > 0:
        published[-1] = ballot_for("published", partial, published[-1].weight, 0.0)
    first = max(published, key=lambda ballot: ballot.weight).period or ""
    updates = [candidate for candidate in days if candidate.period >= first]
    return published + _field_ballots("modified", updates, [candidate.modified_margin for candidate in updates])


def _field_ballots(field: str, candidates: list[Candidate], margins: list[float]) -> list[Ballot]:
    """One per candidate, then one for "no date"; their weights are probabilities."""
    *weights, undated = softmax([*margins, 0.0])
    ballots = [ballot_for(field, *scored) for scored in zip(candidates, weights, margins, strict=True)]
    return [*_on_the_shown_day(ballots), Ballot(field, None, Rank.MODEL, undated, 0.0)]


def _on_the_shown_day(ballots: list[Ballot]) -> list[Ballot]:
    """The day that readers see wins over an instant within a day of it, and takes that instant as its time."""
    shown = max((ballot for ballot in ballots if ballot.source == "text"), key=lambda b: b.margin, default=None)
    if shown is None or shown.margin < _SHOWN_MARGIN:
        return ballots
    # An instant whose own day is shown too, and about as plausibly, has no need to move.
    also_shown = {b.period for b in ballots if b.source == "text" and b.margin > max(shown.margin - 2, _SHOWN_MARGIN)}
    return [
        ballot._replace(period=shown.period, source=shown.source, evidence=shown.evidence)
        if ballot.period not in also_shown
        and ballot.source != "text"
        and ballot.instant
        and shown.period in days_on_earth(ballot.instant)
        else ballot
        for ballot in ballots
    ]
