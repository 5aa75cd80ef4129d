"""Where each entry begins and ends, from the layout that repeats around the dates."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webdate_spark.dates.articles.lines import BLOCKS, HEADINGS, Lines
from webdate_spark.dates.sightings import Sighting
from webdate_spark.page.tree import Element, Node

Span = tuple[int, int]

# What holds for this share of the entries is the layout; the rest is hand-written variation.
_MOST = 0.7
_MAX_SIBLINGS = 200


class _Part(NamedTuple):
    """A sibling of the node that holds a date."""

    #: Its tag and class, the same in every entry.
    kind: str
    start: int
    end: int


def cut(lines: Lines, stamps: Sequence[Sighting]) -> list[Span]:
    """One span of the flat text for each date."""
    holders = _holders(lines, stamps)
    cores = _cores(lines, stamps, holders)
    floors = [0, *(end for _, end in cores)]
    ceilings = [*(start for start, _ in cores[1:]), len(lines.text)]
    before = [_parts(lines, node.previous_siblings, floors[i], cores[i][0]) for i, node in enumerate(holders)]
    after = [_parts(lines, node.next_siblings, cores[i][1], ceilings[i]) for i, node in enumerate(holders)]
    filled = [not lines.is_blank(end, ceiling) for (_, end), ceiling in zip(cores[:-1], ceilings, strict=False)]
    has_own_text = [lines.width(*core) > lines.width(s.start, s.end) + 4 for core, s in zip(cores, stamps, strict=True)]
    if sum(filled) <= len(filled) / 2 and sum(has_own_text) >= _MOST * len(cores):
        return cores
    usual = _usual_kinds(after[:-1])
    opener = _opener(holders, before, after[-1], usual)
    if opener is None and _dates_sign(holders, before[0], after[-1], usual):
        first = _reach(before[0], usual, cores[0][0], backwards=True)
        return list(zip([first, *floors[1:-1]], floors[1:], strict=True))
    starts = [
        next((part.start for part in parts if part.kind == opener), core[0])
        for parts, core in zip(before, cores, strict=True)
    ]
    ends = [
        min(start, lines.span(holder.parent)[1]) if holder.parent and parts else start
        for start, holder, parts in zip(starts[1:], holders, after, strict=False)
    ]
    last_kinds = {part.kind for parts in after[:-1] for part in parts} - {opener, "hr"} | {"text", "br", "p"}
    in_one_text = holders[-1] == holders[-2]
    ends.append(lines.span(holders[-1])[1] if in_one_text else _reach(after[-1], last_kinds, cores[-1][1]))
    return [(start, max(end, core[1])) for start, end, core in zip(starts, ends, cores, strict=True)]


def _holders(lines: Lines, stamps: Sequence[Sighting]) -> list[Node]:
    """For each date, the largest node that holds no other. Every node is visited at most three times."""
    leaves = [stamp.element if stamp.attribute else lines.node_at(stamp.start) for stamp in stamps]
    seen: set[Node] = set()
    shared: set[Node] = set()
    for leaf in leaves:
        node: Node | None = leaf
        for marked in (seen, shared):
            while node is not None and node not in marked:
                marked.add(node)
                node = node.parent
    holders = []
    for leaf in leaves:
        while leaf.parent is not None and leaf.parent not in shared:
            leaf = leaf.parent
        holders.append(leaf)
    return holders


def _cores(lines: Lines, stamps: Sequence[Sighting], holders: list[Node]) -> list[Span]:
    """What surely belongs to each date: its holder if that is a block, else the lines that the holder lies on."""
    held = [
        lines.span(holder) if isinstance(holder, Element) and holder != following else (stamp.start, stamp.end)
        for stamp, holder, following in zip(stamps, holders, [*holders[1:], None], strict=True)
    ]
    cores = [
        span if isinstance(holder, Element) and holder.tag in BLOCKS else lines.line_around(*span)
        for span, holder in zip(held, holders, strict=True)
    ]
    # Entries that share a line part at their dates.
    for index in range(1, len(cores)):
        if cores[index][0] < cores[index - 1][1]:
            cores[index - 1], cores[index] = (cores[index - 1][0], held[index][0]), (held[index][0], cores[index][1])
    own_lines = [max(core[0], lines.line_around(s.start, s.end)[0]) for core, s in zip(cores, stamps, strict=True)]
    if sum(lines.is_blank(core[0], line) for core, line in zip(cores, own_lines, strict=True)) < _MOST * len(cores):
        return cores
    # An unclosed tag, or a year with one entry, gives a date a holder that begins too early.
    return [(line, end) for line, (_, end) in zip(own_lines, cores, strict=True)]


def _parts(lines: Lines, siblings: Iterable[Node], floor: int, ceiling: int) -> list[_Part]:
    """The siblings between two offsets, the nearest first."""
    parts = []
    for node, _ in zip(siblings, range(_MAX_SIBLINGS), strict=False):
        start, end = lines.span(node)
        if end < floor - _MAX_SIBLINGS or start > ceiling + _MAX_SIBLINGS:
            break
        is_rule = isinstance(node, Element) and node.tag == "hr"
        if start >= floor and end <= ceiling and (is_rule or not lines.is_blank(start, end)):
            parts.append(_Part(_kind(node), start, end))
    return parts


def _kind(node: Node) -> str:
    if not isinstance(node, Element):
        return "text"
    if node.tag == "hr":
        return "hr"
    # A row is known by its first cell.
    marked = next(node.iter_elements(("td", "th")), node) if node.tag == "tr" and not node.attr("class") else node
    name = (marked.attr("class") or "").partition(" ")[0]
    return f"{marked.tag}.{name}" if name else marked.tag


def _usual_kinds(gaps: list[list[_Part]]) -> set[str]:
    counts = Counter(kind for parts in gaps for kind in {part.kind for part in parts})
    return {kind for kind, count in counts.items() if count >= _MOST * sum(map(bool, gaps))}


def _opener(holders: list[Node], before: list[list[_Part]], tail: list[_Part], usual: set[str]) -> str | None:
    """The kind of part that begins an entry above its date: one that the first date has above it too."""
    openers: list[str] = []
    later = {part.kind for part in tail}
    is_heading = _kind(holders[0]).partition(".")[0] in (*HEADINGS, "dt")
    for distance, part in enumerate(before[0]):
        if part.kind not in usual:
            if is_heading or part.kind.partition(".")[0] in HEADINGS:
                break
            continue
        touches = sum(len(parts) > distance and parts[distance].kind == part.kind for parts in before)
        steady = touches >= _MOST * len(before)
        if part.kind == "hr":
            return "hr" if steady or not is_heading else openers[-1] if openers else None
        if part.kind.partition(".")[0] in (*HEADINGS, "dt") and (
            steady if is_heading else steady or part.kind not in later
        ):
            return part.kind
        if steady and part.kind not in later and part.kind not in ("p", "text") and part.kind not in openers:
            openers.append(part.kind)
    return openers[-1] if openers else None


def _dates_sign(holders: list[Node], head: list[_Part], tail: list[_Part], usual: set[str]) -> bool:
    """Whether each date ends its entry: the entries' kind of text stands above the first, and none below the last."""
    if _kind(holders[0]).partition(".")[0] in (*HEADINGS, "dt"):
        return False
    body = usual - {"hr"}
    return bool(head) and head[0].kind in body and not (tail and tail[0].kind in body)


def _reach(parts: list[_Part], kinds: set[str], offset: int, backwards: bool = False) -> int:
    """How far parts of these kinds go on from an offset."""
    for part in parts:
        if part.kind not in kinds or part.kind == "hr":
            break
        offset = part.start if backwards else part.end
    return offset
