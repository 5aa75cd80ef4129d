"""What a feed's entry says of its page."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from webdate_spark.dates.ballot import Ballot, Rank
from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.zones import LATEST_ZONE, day_of, usual_zone

if TYPE_CHECKING:
    from webdate_spark.dates.feeds import FeedEntry

# How often a feed is right when the page does not bear it out.
_FEED_TRUST = 0.95
# Beside a feed's word, a visible date needs less of a margin than it would alone.
_SHOWN_MARGIN = -3.0
# A visible date on the feed's very day counts this much more than one on the day before or after.
_SAME_DAY_BONUS = 2.0


def feed_ballot(
    entry: "FeedEntry", candidates: Sequence[Candidate], language: str | None, fetched_at: datetime | None
) -> Ballot | None:
    """On the day that the page shows, if that is within a day; None if the page was fetched before it."""
    zone = usual_zone(language, entry.site.partition("/")[0])
    day = day_of(entry.instant, zone) if entry.instant and entry.in_utc else entry.day
    near = {(day + timedelta(step)).isoformat(): 0.0 if step else _SAME_DAY_BONUS for step in (-1, 0, 1)}
    shown = [
        (each.margin + near[each.period], each.period)
        for each in candidates
        if each.period in near and each.source in ("text", "template")
    ]
    margin, period = max([*shown, (_SHOWN_MARGIN, day.isoformat())])
    if fetched_at and period > fetched_at.astimezone(zone or LATEST_ZONE).date().isoformat():
        return None
    return Ballot("published", period, Rank.FEED, _FEED_TRUST, margin, "feed", entry.evidence, entry.instant)
