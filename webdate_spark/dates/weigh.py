"""Candidates to ballots. Every rule on which date wins is applied here; the vote only adds them up."""

from collections.abc import Sequence

from webdate_spark.dates.ballot import Ballot, Rank, ballot_for
from webdate_spark.dates.candidate import MANY_ARTICLES, TEMPLATE, Candidate
from webdate_spark.dates.model_ballots import model_ballots
from webdate_spark.dates.site_facts import NO_FACTS, SiteFacts
from webdate_spark.dates.site_rules import taught_ballots

# How often a configured template is right when the model does not bear it out.
_TEMPLATE_TRUST = 0.95


def weigh(candidates: Sequence[Candidate], facts: SiteFacts = NO_FACTS, paper: bool = False) -> list[Ballot]:
    """The paper's mode knows feeds and configured templates, but learns nothing from the site."""
    if candidates and candidates[0].source == MANY_ARTICLES:
        return [Ballot("modified", candidates[0].period or None, Rank.MODEL, 1.0, 0.0)]
    configured = [each for each in candidates if each.source == TEMPLATE]
    if configured:
        candidates = [each for each in candidates if each.source != TEMPLATE]
    if paper:
        ballots = [ballot_for("published", each, 1.0, each.margin) for each in candidates if each.margin > 0]
    elif facts.lessons:
        ballots = taught_ballots(candidates, facts.lessons)
    else:
        ballots = model_ballots(candidates)
    for each in configured:
        field = "published" if each.margin > each.modified_margin else "modified"
        ballot = ballot_for(field, each, _TEMPLATE_TRUST, 0.0)._replace(rank=Rank.TEMPLATE)
        ballots = _overruled(ballots, ballot) if field == "published" else [*ballots, ballot]
    return _overruled(ballots, facts.feed) if facts.feed else ballots


def _overruled(ballots: list[Ballot], ruling: Ballot) -> list[Ballot]:
    """The others share the probability that the ruling leaves, and no update lies before it."""
    rest = 1 - ruling.weight
    return [ruling] + [
        ballot._replace(weight=ballot.weight * rest) if ballot.field == "published" else ballot
        for ballot in ballots
        if ballot.field == "published" or ballot.period is None or ballot.period >= (ruling.period or "")
    ]
