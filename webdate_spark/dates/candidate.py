"""What the scan keeps of a date, and all that weighing may use."""

from datetime import datetime
from typing import NamedTuple

DAY_LENGTH = len("YYYY-MM-DD")
# The source of a configured template's date.
TEMPLATE = "template"
# The source of the only candidate of a page with many articles: its newest entry.
MANY_ARTICLES = "articles"


class Candidate(NamedTuple):
    #: YYYY, YYYY-MM or YYYY-MM-DD.
    period: str
    #: "text", "metadata", "url", or one of the two above.
    source: str
    evidence: str
    #: Its place in the layout, the same on every page of a site that has it.
    slot: str
    #: Log odds against "no date", as the publication and as the update date. In the paper's mode, the SVM's margin.
    margin: float
    modified_margin: float
    instant: datetime | None = None
    #: "ymd", "dmy" or "mdy" where bare numbers were read in that order, else empty.
    order: str = ""
    #: Shared by the readings of one ambiguous date; -1 where there is one reading.
    ambiguity: int = -1
    #: The instant's seconds east of UTC, which Arrow would drop.
    utc_offset: int = 0
