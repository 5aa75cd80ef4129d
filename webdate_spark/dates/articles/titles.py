"""An entry's title."""

from webdate_spark.dates.articles.cutting import Span
from webdate_spark.dates.articles.lines import Lines
from webdate_spark.dates.sightings import Sighting

_LONGEST_TITLE = 120
_TRIM = " ■□◆◇●○◎★☆▼▽▲△▶・･-–—_|｜/:：,、"
_EMPTY_BRACKETS = ("()", "（）", "[]", "［］", "【】", "<>", "＜＞")


def title_of(lines: Lines, span: Span, stamp: Sighting) -> str | None:
    """The entry's first heading that says more than the date; failing that, its first line if that is short."""
    start, end = span
    first_lines = lines.line_spans(start, min(end, max(stamp.end, start) + 4 * _LONGEST_TITLE))
    linked = [
        line for line in lines.links_between(start, min(end, stamp.end + _LONGEST_TITLE)) if line[1] - line[0] > 8
    ]
    for places in (
        lines.headings_between(start, end)[:3],
        first_lines[:4] if len(first_lines) < 3 or not linked else linked[:2],
    ):
        for place in places:
            title = _without(lines, place, stamp)
            if any(map(str.isalpha, title)):
                if len(title) <= _LONGEST_TITLE:
                    return title
                break
    return None


def _without(lines: Lines, span: Span, stamp: Sighting) -> str:
    start, end = span
    pieces = [span] if stamp.end <= start or stamp.start >= end else [(start, stamp.start), (stamp.end, end)]
    words = [" ".join(lines.between(*piece)) for piece in pieces]
    if len(words) == 2 and words[0][-1:] + words[1][:1] in _EMPTY_BRACKETS:
        words = [words[0][:-1], words[1][1:]]
    return " ".join(filter(None, (word.strip(_TRIM) for word in words)))
