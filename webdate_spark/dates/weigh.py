"""Candidates to ballots. Every rule on which date wins is here; the vote only adds them up."""

from collections.abc import Mapping, Sequence

from webdate_spark.dates.ballot import Ballot, Rank, ballot_for
from webdate_spark.dates.candidate import DAY_LENGTH, MANY_ARTICLES, TEMPLATE, Candidate
from webdate_spark.dates.model_ballots import model_ballots
from webdate_spark.dates.site_facts import NO_FACTS, WHOLE_SITE, Lesson, SiteFacts

# How often a configured template is right when the model does not bear it out.
_TEMPLATE_TRUST = 0.95
_NO_LESSON = Lesson()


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
        ballots = _taught_ballots(candidates, facts.lessons)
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


def _taught_ballots(candidates: Sequence[Candidate], lessons: Mapping[str, Lesson]) -> list[Ballot]:
    candidates = [each for each in candidates if not lessons.get(each.slot, _NO_LESSON).is_furniture]
    candidates = _in_site_order(candidates, lessons)
    learned = _learned_dates(candidates, lessons)
    if not learned:
        return model_ballots(candidates)
    vouched = any(lessons[each.slot].is_vouched for each in learned)
    if not vouched:
        alone = model_ballots(candidates)
        # The model agreeing with itself on other pages is no reason to be surer of this one.
        if _favourite(alone) in {each.period for each in learned}:
            return alone
    ballots = model_ballots(
        [
            each._replace(margin=each.margin + lessons[each.slot].bonus) if each in learned else each
            for each in candidates
        ]
    )
    day, words = _favourite(ballots), {each.evidence for each in learned}
    return [
        ballot._replace(rank=Rank.LEARNED_TEMPLATE, source="learned_template")
        if ballot.period == day and ballot.field == "published" and ballot.evidence in words
        else ballot
        for ballot in ballots
    ]


def _in_site_order(candidates: list[Candidate], lessons: Mapping[str, Lesson]) -> list[Candidate]:
    """Of an ambiguous date only the reading in the site's order is left, with the margins of the best one."""
    readings: dict[int, list[Candidate]] = {}
    for each in candidates:
        if each.ambiguity != -1:
            readings.setdefault(each.ambiguity, []).append(each)
    for ambiguity, group in readings.items():
        order = lessons.get(group[0].slot, _NO_LESSON).order or lessons.get(WHOLE_SITE, _NO_LESSON).order
        if chosen := next((each for each in group if each.order == order), None):
            margin, update_margin = max(each.margin for each in group), max(each.modified_margin for each in group)
            candidates = [each for each in candidates if each.ambiguity != ambiguity]
            candidates.append(chosen._replace(margin=margin, modified_margin=update_margin))
    return candidates


def _learned_dates(candidates: list[Candidate], lessons: Mapping[str, Lesson]) -> list[Candidate]:
    """The best date in each learned template. A second may be the update; more are a list of other pages' dates."""
    by_slot: dict[str, list[Candidate]] = {}
    for each in candidates:
        if lessons.get(each.slot, _NO_LESSON).bonus and len(each.period) == DAY_LENGTH:
            by_slot.setdefault(each.slot, []).append(each)
    return [
        max(dates, key=lambda each: each.margin)
        for dates in by_slot.values()
        if len({each.period if each.ambiguity == -1 else each.ambiguity for each in dates}) <= 2
    ]


def _favourite(ballots: list[Ballot]) -> str | None:
    totals: dict[str | None, float] = {}
    for ballot in ballots:
        if ballot.field == "published":
            totals[ballot.period] = totals.get(ballot.period, 0.0) + ballot.weight
    return max(totals, key=totals.__getitem__)
