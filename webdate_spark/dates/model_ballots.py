"""The default model's margins as ballots whose weights are probabilities."""

from collections.abc import Sequence
from operator import attrgetter

from webdate_spark.dates.ballot import Ballot, Rank, ballot_for
from webdate_spark.dates.candidate import DAY_LENGTH, Candidate
from webdate_spark.dates.zones import days_on_earth
from webdate_spark.models.linear import softmax

# A visible date this plausible moves an instant to its own day.
_SHOWN_MARGIN = -1.0
# Below this, a candidate has under a thousandth of the weight of "no date".
_LOWEST_MARGIN = -7.0


def model_ballots(candidates: Sequence[Candidate]) -> list[Ballot]:
    days = [candidate for candidate in candidates if len(candidate.period) == DAY_LENGTH]
    published = _field_ballots("published", days, [candidate.margin for candidate in days])
    # A month or a year is all that is known only when no day wins.
    partial = max((c for c in candidates if len(c.period) < DAY_LENGTH), key=lambda c: c.margin, default=None)
    if partial and partial.margin > 0:
        published[-1] = ballot_for("published", partial, published[-1].weight, 0.0)
    sums: dict[str, float] = {}
    for ballot in published:
        sums[ballot.period or ""] = sums.get(ballot.period or "", 0.0) + ballot.weight
    first = max(sums, key=sums.__getitem__)
    updates = [candidate for candidate in days if candidate.period >= first]
    return published + _field_ballots("modified", updates, [candidate.modified_margin for candidate in updates])


def _field_ballots(field: str, candidates: list[Candidate], margins: list[float]) -> list[Ballot]:
    """One per plausible candidate, then one for "no date"; their weights are probabilities."""
    *weights, undated = softmax([*margins, 0.0])
    ballots = [
        ballot_for(field, candidate, weight, margin)
        for candidate, weight, margin in zip(candidates, weights, margins, strict=True)
        if margin > _LOWEST_MARGIN
    ]
    return [*_on_the_shown_day(ballots), Ballot(field, None, Rank.MODEL, undated, 0.0)]


def _on_the_shown_day(ballots: list[Ballot]) -> list[Ballot]:
    """The day that readers see, in the text or else the URL, wins over an instant within a day of it."""
    if len(set(map(attrgetter("period"), ballots))) < 2:
        return ballots
    seen = [ballot for ballot in ballots if ballot.source == "text" and ballot.margin > _SHOWN_MARGIN]
    seen = seen or [ballot for ballot in ballots if ballot.source == "url" and ballot.margin > _SHOWN_MARGIN]
    if not seen:
        return ballots
    shown = max(seen, key=attrgetter("margin"))
    # An instant whose own day is shown too, and about as plausibly, has no need to move.
    also_shown = {ballot.period for ballot in seen if ballot.margin > shown.margin - 2}
    return [
        ballot._replace(period=shown.period, source=shown.source, evidence=shown.evidence)
        if ballot.period not in also_shown
        and ballot.source != "text"
        and ballot.instant
        and (shown.source == "text" or not ballot.instant.utcoffset())
        and shown.period in days_on_earth(ballot.instant)
        else ballot
        for ballot in ballots
    ]
