"""A page's text as readers see it, addressed by offsets of the flat text. Built only to split or explain it."""

import re
from bisect import bisect_left, bisect_right
from itertools import chain

from webdate_spark.page import Page
from webdate_spark.page.flat import SEPARATOR, readable
from webdate_spark.page.tree import Element, Node, Text

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PREFORMATTED = ("pre", "textarea", "xmp")
BLOCKS = frozenset([
    *HEADINGS, *_PREFORMATTED, "address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd",
    "details", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main",
    "marquee", "nav", "ol", "p", "section", "summary", "table", "tbody", "td", "th", "tr", "ul",
])  # fmt: skip
_SPACES = re.compile(r"\s+")
_NEWLINE = re.compile("\n")
_TITLES = "h1,h2,h3,h4,h5,h6,[class*=title],[class*=subject]"


class Lines:
    def __init__(self, page: Page) -> None:
        flat = page.flat
        self.text = flat.text
        self._nodes, self._starts = flat.nodes, flat.starts
        self._spans: dict[Node | None, tuple[int, int]] = {}
        #: The offsets at which a block or a `<br>` begins a line.
        self._breaks = [0]
        self._walk(page.body)
        self._breaks.append(len(self.text) + 1)
        self._headings = sorted(map(self.span, page.body.select(_TITLES)))
        self._links = sorted(map(self.span, page.body.select("a[href]")))

    def _walk(self, body: Element) -> None:
        starts, spans, breaks = self._starts, self._spans, self._breaks
        index = offset = in_pre = 0
        unclosed: list[tuple[Node | None, int, str]] = [(None, 0, ""), (body, 0, "body")]
        # The body's own end closes all that is still open.
        for node in chain(body.descendants, [None]):
            parent = node.parent if node is not None else None
            while unclosed[-1][0] != parent:
                element, opened_at, tag = unclosed.pop()
                spans[element] = (opened_at, max(opened_at, offset - 1))
                if tag in BLOCKS and breaks[-1] != offset:
                    breaks.append(offset)
                in_pre -= tag in _PREFORMATTED
            if isinstance(node, Text):
                index += 1
                start, offset = offset, starts[index]
                spans[node] = (start, offset - 1)
                if in_pre:
                    breaks += [match.end() for match in _NEWLINE.finditer(self.text, start, offset)]
            elif isinstance(node, Element):
                unclosed.append((node, offset, tag := node.tag))
                if tag in BLOCKS and breaks[-1] != offset:
                    breaks.append(offset)
                in_pre += tag in _PREFORMATTED
            else:
                spans[node] = (offset, offset)

    def span(self, node: Node) -> tuple[int, int]:
        return self._spans.get(node, (0, len(self.text)))

    def node_at(self, offset: int) -> Node:
        return self._nodes[bisect_right(self._starts, offset) - 1]

    def line_around(self, start: int, end: int) -> tuple[int, int]:
        breaks = self._breaks
        return breaks[bisect_right(breaks, start) - 1], breaks[bisect_right(breaks, max(start, end - 1))] - 1

    def width(self, start: int, end: int) -> int:
        return end - start - self.text.count(SEPARATOR, start, end)

    def is_blank(self, start: int, end: int) -> bool:
        return self.width(start, end) <= 0

    def between(self, start: int, end: int) -> list[str]:
        """The lines that are not blank."""
        return [line for span in self.line_spans(start, end) if (line := readable(self._spaced(*span)))]

    def piece(self, start: int, end: int) -> str:
        """With the spaces and line breaks at its edges, so that neighbouring pieces can be joined."""
        inner = self._breaks[bisect_right(self._breaks, start) : bisect_right(self._breaks, end)]
        return "\n".join(
            _SPACES.sub(" ", self._spaced(*span)) for span in zip([start, *inner], [*inner, end], strict=True)
        )

    def line_spans(self, start: int, end: int) -> list[tuple[int, int]]:
        inner = self._breaks[bisect_right(self._breaks, start) : bisect_left(self._breaks, end)]
        return [span for span in zip([start, *inner], [*inner, end], strict=True) if not self.is_blank(*span)]

    def headings_between(self, start: int, end: int) -> list[tuple[int, int]]:
        """Also the elements that are classed as titles."""
        return _between(self._headings, start, end)

    def links_between(self, start: int, end: int) -> list[tuple[int, int]]:
        return _between(self._links, start, end)

    def _spaced(self, start: int, end: int) -> str:
        """The flat text strips each node, so the spaces between nodes come from the nodes themselves."""
        pieces = [""]
        for index in range(
            bisect_right(self._starts, start) - 1, min(bisect_left(self._starts, end), len(self._nodes))
        ):
            first, last = self._starts[index], self._starts[index + 1] - 1
            if start <= first and last <= end:
                piece = self._nodes[index].text
            else:
                # Reading a long node again for each of its lines would take quadratic time.
                piece = self.text[max(start, first) : min(end, last)] + " " * (
                    start <= last < end and self._ends_in_space(index)
                )
            # A style sheet parts a name, a day and a time that stand in elements of their own.
            parted = piece[:1].isdigit() and pieces[-1][-1:].isalnum() and pieces[-1][-1:].isascii()
            pieces.append(f" {piece}" if parted else piece)
        return "".join(pieces)

    def _ends_in_space(self, index: int) -> bool:
        return self._nodes[index].text[-1:].isspace()


def _between(spans: list[tuple[int, int]], start: int, end: int) -> list[tuple[int, int]]:
    return [span for span in spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))] if span[1] <= end]
