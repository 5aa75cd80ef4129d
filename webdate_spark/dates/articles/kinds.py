"""Whether a run of dates makes the page a list or a thread, or is only a part of one article."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal

from webdate_spark.dates.articles.periods import reading_of
from webdate_spark.dates.articles.words import says
from webdate_spark.dates.candidate import DAY_LENGTH, Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.metadata import path_of
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page import Page
from webdate_spark.page.flat import SEPARATOR

Kind = Literal["list", "thread"]

# A run that stretches over this share of the text is what the page is for.
_FILLS = 0.5
_IN_ORDER = 0.7
# Log odds at which the model's date outside the run is taken for the page's own.
_OWN_MARGIN = 0.5
_FIRST_WEB_YEAR = 1994
_HEADING_REACH = 90
_ASIDE = frozenset(["side", "footer", "navigation"])
_HOME = re.compile(
    r"(?:/~[^/]+)?(?:/(?:ja|jp|en))?/?(?:(?:index|default|top|home|main)[\w-]{0,3}\.\w+)?", re.IGNORECASE
)
_INDEX = re.compile(
    r"/(?:page/\d+|(?:tags?|categor(?:y|ies)|author)/[^/]+|\d{4}(?:/\d\d)?|archives?|blog|news|posts?|articles|diary|topics)"
    r"/?(?:index\.\w+)?$"
)


def is_index(page: Page) -> bool:
    """Whether the address is that of a front page or an archive."""
    return _is_home(page) or bool(_INDEX.search(path_of(page.url or "")))


def _is_home(page: Page) -> bool:
    if not page.url or ("?" in page.url and "?utm_" not in page.url):
        return False
    path = path_of(page.url)
    return any(_HOME.fullmatch(rest) for rest in (path, path.removeprefix("/" + (page.site or "").partition("/")[2])))


def own_dates(evidence: Evidence, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The days that the model would give the page as a whole. An index's metadata only repeats an entry's."""
    own = [each for each in candidates if each.margin > _OWN_MARGIN and len(each.period) == DAY_LENGTH]
    if any(map(is_metadata, own)) and is_index(evidence.page):
        return [each for each in own if not is_metadata(each)]
    return own


def is_metadata(candidate: Candidate) -> bool:
    """A date in an attribute of the body has a place in the layout, as a visible one has."""
    return candidate.source != "text" and "@" not in candidate.slot


class Run:
    """The dates of what may be a page's entries, and how they lie in the page."""

    def __init__(self, evidence: Evidence, stamps: Sequence[Sighting]) -> None:
        self._evidence, self._page, self._stamps = evidence, evidence.page, stamps
        layout, first, last = evidence.layout, stamps[0].start, stamps[-1].start
        step = (last - first) // (len(stamps) - 1)
        self.share = (last - first + step) / layout.length
        self._regions = stamps[len(stamps) // 2].place.regions
        self._prose_above = layout.paragraphs_before(first)
        self._prose_below = layout.paragraphs - layout.paragraphs_before(last + step)
        self._prose_within = layout.paragraphs - self._prose_above - self._prose_below

    def may_be_the_page(self) -> bool:
        """A quick look that most sidebars and comments fail."""
        prose_outside = self._prose_above + self._prose_below
        return self.share >= _FILLS or prose_outside <= max(2, self._prose_within) or self._page_may_lead_with_news()

    def _page_may_lead_with_news(self) -> bool:
        return not self._regions & _ASIDE or is_index(self._page)

    def kind(self, own: Sequence[Candidate]) -> Kind | None:
        if any(self._lies_outside(candidate) for candidate in own):
            return None
        days = [reading[:3] for stamp in self._stamps if (reading := reading_of(self._evidence, stamp))]
        if any(0 < year < _FIRST_WEB_YEAR for year, _, _ in days):
            return None
        if not all(year for year, _, _ in days):
            days = [(0, month, day) for _, month, day in days]
        falls, rises = sum(a > b for a, b in pairwise(days)), sum(a < b for a, b in pairwise(days))
        if self._is_board():
            return "thread" if not days or days[0] == min(days) or (not days[0][0] and rises > falls) else "list"
        if any(map(is_metadata, own)) or "comment" in self._regions or self._tells_of_happenings():
            return None
        if falls >= _IN_ORDER * (falls + rises) and (falls or self._is_named_a_list):
            return "list" if self._is_the_point_of_the_page() else None
        diary = self._stamps[0].element.closest("h2,h3,h4") and self._prose_within >= len(days) > 3 and not falls
        return "list" if self._fills_the_page() and (self._is_named_a_list or diary) else None

    def _lies_outside(self, candidate: Candidate) -> bool:
        """Whether it is a date of the body that neither belongs to the run nor lies within an entry."""
        if is_metadata(candidate):
            return False
        slot, stamps = candidate.slot.partition("|")[0], self._stamps
        starts = [sighting.start for sighting in self._evidence.sightings if sighting.slot == slot]
        if not starts or len(starts) * 2 > len(stamps):
            return False
        return starts[0] < stamps[0].start or (starts[0] > stamps[-1].start and not self._fills_the_page())

    def _fills_the_page(self) -> bool:
        return self.share >= _FILLS and self._prose_above + self._prose_below <= max(2, self._prose_within)

    def _is_board(self) -> bool:
        stamps, text = self._stamps[:10], self._page.flat.text
        if self.share < _FILLS or self._prose_above > 1:
            return False
        named = says("board", f"{self._page.title} {self._page.url}")
        timed = sum((stamp.stamp or stamp.mention).clock is not None for stamp in stamps) * 2 > len(stamps)
        replies = sum(says("reply", text[max(0, stamp.start - 80) : stamp.end + 40]) for stamp in stamps)
        if "comment" in self._regions and not named:
            return False
        return (named and timed) or ((named or timed) and replies * 2 >= len(stamps) and not self._is_named_a_list)

    def _tells_of_happenings(self) -> bool:
        if says("happenings", self._heading) and not says("news", self._heading):
            return True
        return ("event" in self._regions or says("happenings", self._page.title)) and not (
            self._is_named_a_list or says("news", self._heading)
        )

    def _is_the_point_of_the_page(self) -> bool:
        """For entries with the newest first."""
        page, prose_outside = self._page, self._prose_above + self._prose_below
        is_history = says("changes", self._heading) and not says("changes", page.title)
        if self._fills_the_page():
            return not is_history or not prose_outside or _is_home(page)
        if self._regions & _ASIDE:
            return False
        if _is_home(page):
            return True
        if is_history:
            return False
        if self._is_named_a_list and prose_outside <= max(2, self._prose_within):
            return self._stamps[0].start > self._evidence.layout.headline_start and not self._is_teasers()
        return says("news", self._heading) and _is_front_of_a_folder(page) and not self._is_teasers()

    def _is_teasers(self) -> bool:
        """Links to other pages, below a text of the page's own."""
        return not is_index(self._page) and self._stamps[0].start > 0.5 * self._evidence.layout.length

    @cached_property
    def _is_named_a_list(self) -> bool:
        page = self._page
        if is_index(page):
            return True
        names = f"{page.title} {path_of(page.url or '')}"
        return says("news", names) or says("changes", names)

    @cached_property
    def _heading(self) -> str:
        """The few short lines above the first entry."""
        start = self._stamps[0].start
        strings = self._page.flat.text[max(0, start - _HEADING_REACH) : start].split(SEPARATOR)
        return " ".join([string for string in strings if 0 < len(string) <= 24][-4:])


def _is_front_of_a_folder(page: Page) -> bool:
    return bool(page.url) and bool(_HOME.fullmatch("/" + path_of(page.url or "").lstrip("/").partition("/")[2]))
