"""The model's ballots for a page, once its site's lessons are applied: furniture, day order and learned templates."""

from collections.abc import Mapping, Sequence

from webdate_spark.dates.ballot import Ballot, Rank
from webdate_spark.dates.candidate import DAY_LENGTH, Candidate
from webdate_spark.dates.model_ballots import model_ballots
from webdate_spark.dates.site_facts import WHOLE_SITE, Lesson

# A slot that a feed vouches for leads every other date by these log odds, unless the model all but rules it out.
_VOUCHED_LEAD = 2.5
_RULED_OUT = -7.0
_PLAUSIBLE = -3.0
# Two dates of a learned template whose margins are this close are a publication and its update.
_PAIR_GAP = 2.5
_NO_LESSON = Lesson()


def taught_ballots(candidates: Sequence[Candidate], lessons: Mapping[str, Lesson]) -> list[Ballot]:
    candidates = [each for each in candidates if not lessons.get(each.slot, _NO_LESSON).is_furniture]
    candidates = _in_site_order(candidates, lessons)
    alone = candidates
    candidates, learned = _learned_dates(candidates, lessons)
    if vouched := [each for each in learned if lessons[each.slot].is_vouched]:
        return _raised(candidates, vouched, max(_bonus(vouched, lessons), _shortfall(candidates, vouched)))
    ballots = model_ballots(alone)
    # The model agreeing with itself on other pages is no reason to be surer of this one.
    if not learned or _favourite(ballots) in {each.period for each in learned}:
        return ballots
    return _raised(candidates, learned, _bonus(learned, lessons))


def _bonus(learned: list[Candidate], lessons: Mapping[str, Lesson]) -> float:
    """One for all, so that the model still chooses between them."""
    return max(lessons[each.slot].bonus for each in learned)


def _shortfall(candidates: list[Candidate], vouched: list[Candidate]) -> float:
    best = max(vouched, key=_margin)
    if best.margin < _RULED_OUT or _is_update(best):
        return 0.0
    rivals = (each.margin for each in candidates if each.period != best.period and each not in vouched)
    return max([0.0, *rivals]) + _VOUCHED_LEAD - best.margin


def _raised(candidates: list[Candidate], learned: list[Candidate], bonus: float) -> list[Ballot]:
    """The weights stay probabilities, so a learned template takes its rank only where it wins."""
    ballots = model_ballots(
        [each._replace(margin=each.margin + bonus) if each in learned else each for each in candidates]
    )
    day, words = _favourite(ballots), {each.evidence for each in learned}
    return [
        ballot._replace(rank=Rank.LEARNED_TEMPLATE, source="learned_template")
        if ballot.period == day and ballot.field == "published" and ballot.evidence in words
        else ballot
        for ballot in ballots
    ]


def _in_site_order(candidates: list[Candidate], lessons: Mapping[str, Lesson]) -> list[Candidate]:
    """Where the site rules out readings of an ambiguous date, the likeliest one left stands for them all."""
    dates: dict[int, list[Candidate]] = {}
    for each in candidates:
        if each.ambiguity != -1:
            dates.setdefault(each.ambiguity, []).append(each)
    for ambiguity, readings in dates.items():
        # The slot's own dates have the first say.
        left = readings
        for slot in (readings[0].slot, WHOLE_SITE):
            left = [each for each in left if each.order not in lessons.get(slot, _NO_LESSON).wrong_orders] or left
        if len(left) < len(readings):
            # They come in the order that the page's language prefers.
            margin, update_margin = max(map(_margin, readings)), max(each.modified_margin for each in readings)
            candidates = [each for each in candidates if each.ambiguity != ambiguity]
            candidates.append(left[0]._replace(margin=margin, modified_margin=update_margin))
    return candidates


def _learned_dates(
    candidates: list[Candidate], lessons: Mapping[str, Lesson]
) -> tuple[list[Candidate], list[Candidate]]:
    """All candidates, and among them the date of each learned template."""
    by_slot: dict[str, list[Candidate]] = {}
    for each in candidates:
        if lessons.get(each.slot, _NO_LESSON).bonus and len(each.period) == DAY_LENGTH:
            by_slot.setdefault(each.slot, []).append(each)
    learned = []
    for dates in by_slot.values():
        # More than two are a list of other pages' dates.
        if len({each.period if each.ambiguity == -1 else each.ambiguity for each in dates}) > 2:
            continue
        best, first = max(dates, key=_margin), min(dates, key=lambda each: each.period)
        if first.period < best.period and first.ambiguity == -1 and first.margin > max(best.margin - _PAIR_GAP, -1):
            update = best._replace(margin=first.margin - _PAIR_GAP, modified_margin=max(best.modified_margin, 1.0))
            candidates = [update if each is best else each for each in candidates]
            best = first
        learned.append(best)
    # On the new pages that a feed lists, the update date agrees with it too.
    earliest = min(
        (each.period for each in candidates if each.margin > _PLAUSIBLE and not _is_update(each)), default="9"
    )
    return candidates, [each for each in learned if not _is_update(each) or each.period <= earliest]


def _favourite(ballots: list[Ballot]) -> str | None:
    totals: dict[str | None, float] = {}
    for ballot in ballots:
        if ballot.field == "published":
            totals[ballot.period] = totals.get(ballot.period, 0.0) + ballot.weight
    return max(totals, key=totals.__getitem__)


def _is_update(candidate: Candidate) -> bool:
    return candidate.modified_margin > max(candidate.margin, 0.0)


def _margin(candidate: Candidate) -> float:
    return candidate.margin
