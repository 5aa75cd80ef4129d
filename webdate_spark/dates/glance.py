"""Read no further than the headline where that settles a page's dates."""

from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.headline import find_headline
from webdate_spark.dates.metadata import Field, find_fields
from webdate_spark.dates.zones import days_on_earth
from webdate_spark.page import Page
from webdate_spark.page.flat import FlatText

# A smaller page costs little to read whole.
_LARGE_PAGE = 20_000
_NODES_BEFORE = 40
_NODES_AFTER = 90
_TYPES_WITH_REPLIES = ("Discussion", "Social", "Question", "LiveBlog")


def read_evidence(page: Page) -> Evidence:
    """Only the text around the headline, if the metadata states both dates and that text does not doubt the first."""
    fields, headline = find_fields(page), find_headline(page)
    if headline[0] and len(page.html) > _LARGE_PAGE and _state_both_dates(fields):
        excerpt = FlatText.around(page.body, headline[0], _NODES_BEFORE, _NODES_AFTER)
        if _is_settled(evidence := Evidence(page, fields, headline, excerpt)):
            return evidence
    return Evidence(page, fields, headline)


def _state_both_dates(fields: list[Field]) -> bool:
    roles = {field.role for field in fields if field.origin != "script"}
    has_replies = any(field.owner.startswith(_TYPES_WITH_REPLIES) for field in fields)
    return "published" in roles and "updated" in roles and not has_replies


def _is_settled(evidence: Evidence) -> bool:
    stamps = evidence.publication_stamps()
    days = {stamp.period for stamp in stamps}
    if len(days) != 1 or len(stamps[0].period) < DAY_LENGTH:
        return False
    slots = [sighting.slot for sighting in evidence.sightings]
    # Three dates in one slot may be the start of a list.
    if any(slots.count(slot) > 2 for slot in slots[:20]):
        return False
    shown = {
        f"{year}-{month:02}-{day:02}"
        for sighting in evidence.sightings
        for year, month, day, _ in sighting.mention.readings
        if day
    }
    if not shown:
        return _needs_no_showing(evidence.fields)
    if not shown.isdisjoint(days):
        return True
    return any(stamp.instant and not shown.isdisjoint(days_on_earth(stamp.instant)) for stamp in stamps)


def _needs_no_showing(fields: list[Field]) -> bool:
    """It calls itself an article, and gives the day as its own readers have it rather than in UTC."""
    published = [field for field in fields if field.role == "published"]
    in_utc = all(field.mention.clock and not field.mention.clock.offset for field in published)
    return not in_utc and any(field.owner.endswith(("Article", "Posting")) for field in published)
