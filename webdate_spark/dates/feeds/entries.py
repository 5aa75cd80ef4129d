"""Which of a feed's items to believe."""

import re
from datetime import UTC, date, datetime, timedelta, timezone
from typing import NamedTuple
from urllib.parse import urljoin

from webdate_spark.dates.feeds.formats import Item, items_of
from webdate_spark.dates.grammar import read_value
from webdate_spark.dates.zones import LATEST_ZONE
from webdate_spark.page.decode import decode
from webdate_spark.urls import host_of, normalize_url, site_of

# Earlier years are how software writes "no date": 0001, 1900, 1970.
_FIRST_YEAR = 1991
_LONGEST_BUILD = timedelta(seconds=90)
_SERVICE_LABEL = re.compile(r"^(?:www|rss|feeds?)\.(?=[^/]+\.)")
# Any other fragment names a part of the page, such as a comment or one day of a diary.
_PART_OF_PAGE = re.compile(r"#(?!more|$|[^=]*=)")
# RFC 822 as a Japanese locale prints it: 火, 09 2月 2021.
_NUMBERED_MONTH = re.compile(r"^\s*\w+, (\d\d?) +(\d\d?)月? (\d{4})")
_MAX_EVIDENCE = 80


class FeedEntry(NamedTuple):
    #: Whose state keeps it.
    site: str
    url_key: str
    #: As the feed writes it.
    day: date
    #: Known only when the time and its zone are.
    instant: datetime | None
    #: The stamp is bare UTC, so its day depends on the page's zone.
    in_utc: bool
    evidence: str


def read_feed(
    body: bytes | str, url: str | None, fetched_at: datetime | None = None, content_type: str | None = None
) -> list[FeedEntry]:
    """One entry for each page of the feed's own site that it gives a plausible publication date."""
    if not url or not site_of(url):
        return []
    by_page: dict[str, list[FeedEntry]] = {}
    moments = []
    for item in items_of(decode(body, content_type)):
        if (moment := _moment(item.stamp, fetched_at)) and (entry := _entry(item, moment, url)):
            by_page.setdefault(entry.url_key, []).append(entry)
            moments.append(moment.replace(tzinfo=moment.tzinfo or UTC))
    if len(by_page) > 1 and _is_build_time(moments):
        return []
    # A page that one feed announces on several days is being updated, not published.
    return [entries[0] for entries in by_page.values() if len({entry.day for entry in entries}) == 1]


def _moment(stamp: str, fetched_at: datetime | None) -> datetime | None:
    """Naive unless the stamp has a time and a zone; None unless it is one plausible day."""
    mention = read_value(_NUMBERED_MONTH.sub(r"\3-\2-\1", stamp))
    if not mention or len({reading[:3] for reading in mention.readings}) != 1:
        return None
    year, month, day, _ = mention.readings[0]
    if year < _FIRST_YEAR or not day:
        return None
    hour, minute, second, offset = mention.clock or (0, 0, 0, None)
    # Midnight UTC is how software writes a day with no time.
    zoned = offset is not None and any((hour, minute, second, offset))
    try:
        zone = timezone(timedelta(minutes=offset or 0)) if zoned else None
        moment = datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None
    return None if fetched_at and moment.date() > fetched_at.astimezone(LATEST_ZONE).date() else moment


def _entry(item: Item, moment: datetime, feed_url: str) -> FeedEntry | None:
    try:
        link = urljoin(feed_url, item.link)
    except ValueError:
        return None
    key, site = normalize_url(link), _site_spoken_for(feed_url, link)
    is_home = key and "/" not in key and "?" not in key
    if not key or not site or is_home or _PART_OF_PAGE.search(link):
        return None
    instant = moment.astimezone(UTC) if moment.tzinfo else None
    evidence = f"{item.field}={item.stamp.strip()}"[:_MAX_EVIDENCE]
    return FeedEntry(site, key, moment.date(), instant, moment.utcoffset() == timedelta(0), evidence)


def _site_spoken_for(feed_url: str, link: str) -> str | None:
    """None for another's page. A feed outside the users' folders of a shared host is the host's own."""
    own, linked = site_of(feed_url) or "", site_of(link) or ""
    if own.removeprefix("www.") == linked.removeprefix("www."):
        # The crawl reaches the pages under the name by which it reached the feed.
        return own
    speaker = _SERVICE_LABEL.sub("", own)
    return linked if speaker in (linked.removeprefix("www."), (host_of(link) or "").removeprefix("www.")) else None


def _is_build_time(moments: list[datetime]) -> bool:
    first = min(moments)
    two_of_one_day = len(moments) == 2 and not (first.hour or first.minute or first.second)
    return max(moments) - first <= _LONGEST_BUILD and not two_of_one_day
