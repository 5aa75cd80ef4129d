"""An entry's title."""

from webdate_spark.dates.articles.cutting import Span
from webdate_spark.dates.articles.lines import Lines
from webdate_spark.dates.sightings import Sighting

_LONGEST_TITLE = 120
# A shorter link is an author or a category.
_LONGEST_NAME = 8
_LEADERS = " .…"
_TRIM = " ■□◆◇●○◎★☆▼▽▲△▶・･-–—_|｜/:：,、"
_EMPTY_BRACKETS = ("()", "（）", "[]", "［］", "【】", "<>", "＜＞")


def title_of(lines: Lines, span: Span, stamp: Sighting) -> str | None:
    """The entry's first heading that says more than the date; else a link near the date, or a short first line."""
    start, end = span
    if title := _first(lines, lines.headings_between(start, end)[:3], stamp):
        return title[: 2 * _LONGEST_TITLE]
    first_lines = lines.line_spans(start, min(end, max(stamp.end, start) + 4 * _LONGEST_TITLE))
    is_brief = len(first_lines) < 3 and end - start < 2 * _LONGEST_TITLE
    near = lines.links_between(start, min(end, stamp.end + _LONGEST_TITLE))
    links = (
        [] if is_brief else [link for link in near if link[1] - link[0] > _LONGEST_NAME and _leads(lines, link, stamp)]
    )
    title = _first(lines, links[:2], stamp) or _first(lines, first_lines[:4], stamp)
    # A diary's first sentence is no title.
    return title if title and len(title) <= _LONGEST_TITLE and (is_brief or "。" not in title) else None


def _leads(lines: Lines, link: Span, stamp: Sighting) -> bool:
    """Whether a link opens its line, as against standing in a sentence or spelling out an address."""
    line = lines.line_around(*link)[0]
    start = stamp.end if line <= stamp.end <= link[0] else line
    return lines.width(start, link[0]) <= _LONGEST_NAME and not lines.text.startswith("http", link[0])


def _first(lines: Lines, places: list[Span], stamp: Sighting) -> str | None:
    titles = (_without(lines, place, stamp) for place in places)
    return next((title for title in titles if any(map(str.isalpha, title))), None)


def _without(lines: Lines, span: Span, stamp: Sighting) -> str:
    start, end = span
    pieces = [span] if stamp.end <= start or stamp.start >= end else [(start, stamp.start), (stamp.end, end)]
    words = [" ".join(lines.between(*piece)) for piece in pieces]
    if len(words) == 2 and words[0][-1:] + words[1][:1] in _EMPTY_BRACKETS:
        words = [words[0][:-1], words[1][1:]]
    return " ".join(filter(None, (word.strip(_TRIM).lstrip(_LEADERS) for word in words)))
