"""What a crawl knows of a page beyond the page itself."""

from collections.abc import Mapping
from typing import NamedTuple

from webdate_spark.dates.ballot import Ballot


class Lesson(NamedTuple):
    """What the site's pages teach of one slot of their layout."""

    #: It dates nothing.
    is_furniture: bool = False
    #: For a learned template, the log odds to add to its dates; else 0.
    bonus: float = 0.0
    #: A feed vouches for it, and not only the model.
    is_vouched: bool = False
    #: Those of "ymd dmy mdy" that its dates, or the feed's, rule out.
    wrong_orders: str = ""


class SiteFacts(NamedTuple):
    feed: Ballot | None = None
    #: By slot; under `WHOLE_SITE`, the order of all the site's dates.
    lessons: Mapping[str, Lesson] = {}


WHOLE_SITE = ""
NO_FACTS = SiteFacts()
