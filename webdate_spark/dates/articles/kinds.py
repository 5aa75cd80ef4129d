"""Whether a run of dates makes the page a list or a thread, or is only a part of one article."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal

from webdate_spark.dates.articles.addresses import is_home, is_index, is_top_folder, last_name
from webdate_spark.dates.articles.periods import readings_of
from webdate_spark.dates.articles.words import Words, says
from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.flat import SEPARATOR, readable

Kind = Literal["list", "thread"]

# A run that stretches over this share of the text is what the page is for.
FILLS = 0.5
# A run this long and over this share may be, when menus or an introduction take up the rest.
_LONG_RUN = 5
STANDS_OUT = 0.25
_IN_ORDER = 0.7
_NEAR_HEADLINE = 200
_SURE_MARGIN = 3.0
_FIRST_WEB_YEAR = 1994
_HEADING_REACH = 90
_LONGEST_NAME = 24
_ASIDE = frozenset(["side", "footer", "navigation"])
_TITLE_PARTS = re.compile(r"[|｜:：]| [-–—] ")


def share_of(evidence: Evidence, dates: Sequence[Sighting]) -> float:
    """Of the page's text, with the last entry as long as the others."""
    return (dates[-1].start - dates[0].start) * len(dates) / (len(dates) - 1) / max(evidence.layout.length, 1)


def is_metadata(candidate: Candidate) -> bool:
    """A date in an attribute of the body has a place in the layout, as a visible one has."""
    return candidate.source != "text" and "@" not in candidate.slot


def names_a_list(evidence: Evidence) -> bool:
    """Whether the page's own name, not its site's, is that of a list."""
    page = evidence.page
    names = (_TITLE_PARTS.split(page.title, maxsplit=1)[0].strip(), last_name(page))
    return any(len(name) <= _LONGEST_NAME and (says("news", name) or says("changes", name)) for name in names)


class Run:
    """The dates of what may be a page's entries, and how they lie in the page."""

    def __init__(self, evidence: Evidence, stamps: Sequence[Sighting]) -> None:
        self._evidence, self._page, self._stamps = evidence, evidence.page, stamps
        layout, first, last = evidence.layout, stamps[0].start, stamps[-1].start
        self.share = share_of(evidence, stamps)
        self._regions = stamps[len(stamps) // 2].place.regions
        self._prose_above = layout.paragraphs_before(first)
        self._prose_within = layout.paragraphs_before(last + (last - first) // (len(stamps) - 1)) - self._prose_above
        self._prose_outside = layout.paragraphs - self._prose_within
        self._holds_the_prose = self._prose_outside <= max(2, self._prose_within)
        self._fills_the_page = self.share >= (FILLS if self._holds_the_prose else _IN_ORDER)

    def kind(self, own: Sequence[Candidate]) -> Kind | None:
        """`own` is the days that the model would give the page as a whole."""
        days = self._days()
        falls, rises = _steps(days)
        if any(0 < day[0] < _FIRST_WEB_YEAR for day in days):
            return None
        if any(map(self._lies_outside, own)) and not (falls > rises and self._is_plainly_a_list()):
            return None
        by_month = sum(not day[2] for day in days) * 2 > len(days) and self._stamps[0].mention.ago is None
        if not by_month and self._is_board():
            if self._prose_above and any(map(is_metadata, own)):
                # The opening post is set apart from the run, which is its replies.
                return None
            return "thread" if falls <= rises and (not days[0][0] or days[0] == min(days)) else "list"
        if "comment" in self._regions and not (self._fills_the_page and falls > rises and is_index(self._page)):
            return None
        if any(map(self._is_stated, own)) or self._tells_of_happenings() or self._follows_an_article:
            return None
        if self._first_entry_is_the_page():
            return None
        # A fraction looks like a day with no year, but seldom keeps falling.
        enough = len(days) / 3 if self._stamps[0].mention.form == "md/" else 1
        if falls >= _IN_ORDER * (falls + rises) and (falls >= enough or self._is_named_a_list):
            return "list" if self._is_the_point_of_the_page(own) else None
        if self._may_be_section_numbers():
            return None
        if by_month or not self._fills_the_page:
            in_place = self.share >= STANDS_OUT and self._holds_the_prose and not self._regions & _ASIDE
            return "list" if in_place and not own and names_a_list(self._evidence) else None
        is_diary = self._prose_within >= len(days) > 3 and not falls and self._prose_above <= 1
        return "list" if is_diary or self._is_named_a_list else None

    def _days(self) -> list[tuple[int, ...]]:
        """Keys that order the dates. The year is 0 unless all state theirs."""
        readings = [reading for reading in readings_of(self._evidence, self._stamps) if reading]
        if len(readings) < 2:
            return [(0, 0, -(stamp.mention.ago.days if stamp.mention.ago else 0)) for stamp in self._stamps]
        with_years = all(reading.year for reading in readings)
        return [(year if with_years else 0, month, day) for year, month, day, _ in readings]

    def _lies_outside(self, candidate: Candidate) -> bool:
        """Whether it is a date of the body that neither belongs to the run nor lies within an entry."""
        if is_metadata(candidate):
            return False
        slot, stamps = candidate.slot.partition("|")[0], self._stamps
        dates = [sighting for sighting in self._evidence.sightings if sighting.slot == slot]
        if not dates or len(dates) * 2 > len(stamps):
            return False
        date = next((each for each in dates if readable(each.words) in candidate.evidence), dates[0])
        if date.end < stamps[0].start:
            return True
        if date.start > stamps[-1].start:
            return not self._fills_the_page or bool(self._regions & _ASIDE)
        layout = self._evidence.layout
        is_byline = layout.headline_kind == "title" and abs(date.start - layout.headline_start) < _NEAR_HEADLINE
        return is_byline and stamps[1].start < date.start and date not in stamps

    def _is_plainly_a_list(self) -> bool:
        """Then a date above it says when the list was begun or last changed."""
        is_named = is_index(self._page) or names_a_list(self._evidence) or self._is_headed("notices")
        return is_named and self._fills_the_page and not self._prose_above and not self._regions & _ASIDE

    def _is_headed(self, kind: Words, index: int = 0) -> bool:
        """A longer line may be the first entry's title."""
        return any(says(kind, line) for line in self._lines_above(index) if len(line) <= _LONGEST_NAME // 2)

    def _is_stated(self, candidate: Candidate) -> bool:
        """Whether metadata or the address dates the page. A list's may say when it was set up, or name an entry."""
        if not is_metadata(candidate):
            return False
        if is_index(self._page):
            return not self._fills_the_page and not says("news", self._heading)
        if not self._fills_the_page or self._prose_above or self._regions & _ASIDE:
            return True
        page = self._page
        is_typed = page.meta.get("og:type") == "article" or candidate.slot.startswith("json-ld")
        is_front = not is_typed and (is_top_folder(page) or len(self._stamps) >= _LONG_RUN)
        return not (candidate.source == "url" or is_front or names_a_list(self._evidence))

    def _first_entry_is_the_page(self) -> bool:
        """An article whose date is set as those of the teasers below it are."""
        first, second, last = (self._stamps[index].start for index in (0, 1, -1))
        prose = self._evidence.layout.paragraphs_before(second) - self._prose_above
        usual = (last - second) / (len(self._stamps) - 2)
        return prose >= 3 and second - first > max(last - second, 6 * usual) and not is_index(self._page)

    def _is_board(self) -> bool:
        stamps, text = self._stamps[:10], self._evidence.flat.text
        if self.share < STANDS_OUT:
            return False
        named = says("board", f"{self._page.title} {self._page.url} {self._heading}")
        # A board may open with its rules; without the name, that is an article and its comments.
        if not (self.share >= FILLS and self._prose_above <= 1):
            is_marked = "comment" in self._regions or self._regions & _ASIDE or self._follows_an_article
            if not named or is_marked or not (self._holds_the_prose or self.share >= FILLS):
                return False
        timed = sum((stamp.stamp or stamp.mention).clock is not None for stamp in stamps) * 2 > len(stamps)
        if named and timed:
            return True
        if not (named or (timed and "comment" not in self._regions and not self._is_named_a_list)):
            return False
        if self._follows_an_article:
            return False
        replies = sum(says("reply", text[max(0, stamp.start - 80) : stamp.end + 40]) for stamp in stamps)
        return replies * 2 >= len(stamps)

    def _tells_of_happenings(self) -> bool:
        if says("news", self._heading) or says("changes", self._heading):
            return False
        if self._is_headed("happenings"):
            return not (self._fills_the_page and says("news", self._page.title))
        return ("event" in self._regions or says("happenings", self._page.title)) and not self._is_named_a_list

    def _may_be_section_numbers(self) -> bool:
        """As 12.3.1; a year of two digits is otherwise padded, or is of the last century."""
        stamps = self._stamps
        return stamps[0].mention.form == "xxx." and not any(
            stamp.mention.clock or any(part[:1] in "089" and len(part) == 2 for part in stamp.words.split("."))
            for stamp in stamps
        )

    def _is_the_point_of_the_page(self, own: Sequence[Candidate]) -> bool:
        """For entries with the newest first."""
        page, layout, start = self._page, self._evidence.layout, self._stamps[0].start
        if is_home(page):
            return self._fills_the_page or not self._regions & _ASIDE or says("news", self._heading)
        if says("changes", self._heading) and not names_a_list(self._evidence):
            return self._fills_the_page and not self._prose_outside
        if self._fills_the_page:
            # A sidebar may be longer than the article that follows it.
            return self._stamps[-1].start > layout.headline_start or is_index(page) or names_a_list(self._evidence)
        if self._regions & _ASIDE or start < layout.headline_start:
            return False
        stands_out = len(self._stamps) >= _LONG_RUN and self.share >= STANDS_OUT
        stands_out = stands_out and all(each.margin < _SURE_MARGIN for each in own)
        is_named = is_index(page) or names_a_list(self._evidence)
        if (self._holds_the_prose and (is_named or stands_out)) or (is_named and self.share >= STANDS_OUT):
            return True
        # Teasers follow a text of the page's own; news leads it.
        if start >= FILLS * layout.length:
            return False
        is_front = is_top_folder(page)
        leads = is_front or (self._prose_above <= 1 and self._holds_the_prose)
        return self._is_headed("notices") or (leads and says("news", self._heading)) or (is_front and stands_out)

    @cached_property
    def _is_named_a_list(self) -> bool:
        page = self._page
        if is_index(page) or names_a_list(self._evidence):
            return True
        return says("news", f"{page.title} {page.url} {self._heading}") or says("month", page.title)

    @cached_property
    def _heading(self) -> str:
        return " ".join(self._lines_above(0))

    @cached_property
    def _follows_an_article(self) -> bool:
        """A heading such as "Comments" stands once, above the first or second date; a blog front repeats it."""
        first, second, third = (self._is_headed("asides", index) for index in range(3))
        return first != second and not third

    def _lines_above(self, index: int) -> list[str]:
        """The few short ones above a date."""
        start, floor = self._stamps[index].start, self._stamps[index - 1].end if index else 0
        strings = self._evidence.flat.text[max(floor, start - _HEADING_REACH) : start].split(SEPARATOR)
        return [string for string in strings if 0 < len(string) <= _LONGEST_NAME][-4:]


def _steps(days: list[tuple[int, ...]]) -> tuple[int, int]:
    """How often the next date is earlier, and how often later. Without years, a long jump is a change of year."""
    falls = rises = 0
    for day, following in pairwise(days):
        if day[0] or abs(day[1] - following[1]) < 6:
            falls += day > following
            rises += day < following
    return falls, rises
