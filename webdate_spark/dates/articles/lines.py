"""A page's text as readers see it, addressed by offsets of the flat text. Built only for a page that is split."""

from bisect import bisect_left, bisect_right

from webdate_spark.page import Page
from webdate_spark.page.flat import SEPARATOR, readable
from webdate_spark.page.tree import Element, Node, Text

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = frozenset(
    (
        *HEADINGS,
        *"address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure footer"
        " form header hr li main nav ol p pre section summary table tbody td th tr ul".split(),
    )
)
_TITLES = "h1,h2,h3,h4,h5,h6,[class*=title],[class*=subject]"


class Lines:
    def __init__(self, page: Page) -> None:
        flat = page.flat
        self.text = flat.text
        self._nodes, self._starts = flat.nodes, flat.starts
        self._spans: dict[Node, tuple[int, int]] = {}
        #: The offsets at which a block or a `<br>` begins a line.
        self._breaks = [0]
        self._walk(page.body)
        self._breaks.append(len(self.text) + 1)
        self._headings = sorted(map(self.span, page.body.select(_TITLES)))
        self._links = sorted(map(self.span, page.body.select("a[href]")))

    def _walk(self, body: Element) -> None:
        starts, spans, breaks = self._starts, self._spans, self._breaks
        index = in_pre = 0
        stack: list[tuple[Node, int]] = [(body, -1)]
        while stack:
            node, opened_at = stack.pop()
            offset = starts[index]
            if isinstance(node, Element):
                tag = node.tag
                if tag in BLOCKS and breaks[-1] != offset:
                    breaks.append(offset)
                if opened_at < 0:
                    stack.append((node, offset))
                    stack.extend([(child, -1) for child in reversed(node.children)])
                else:
                    spans[node] = (opened_at, max(opened_at, offset - 1))
                if tag == "pre":
                    in_pre += 1 if opened_at < 0 else -1
            elif isinstance(node, Text):
                index += 1
                spans[node] = (offset, starts[index] - 1)
                if in_pre:
                    lines = self.text[offset : starts[index] - 1].split("\n")
                    for line in lines[:-1]:
                        breaks.append(offset := offset + len(line) + 1)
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
        return [line for span in self.line_spans(start, end) if (line := self._line(*span))]

    def line_spans(self, start: int, end: int) -> list[tuple[int, int]]:
        inner = self._breaks[bisect_right(self._breaks, start) : bisect_left(self._breaks, end)]
        return [span for span in zip([start, *inner], [*inner, end], strict=True) if not self.is_blank(*span)]

    def headings_between(self, start: int, end: int) -> list[tuple[int, int]]:
        """Also the elements that are classed as titles."""
        return _between(self._headings, start, end)

    def links_between(self, start: int, end: int) -> list[tuple[int, int]]:
        return _between(self._links, start, end)

    def _line(self, start: int, end: int) -> str:
        """The flat text strips each node, so the spaces between nodes come from the nodes themselves."""
        pieces = []
        first = bisect_right(self._starts, start) - 1
        for index, piece in enumerate(self.text[start:end].split(SEPARATOR), first):
            if index < len(self._nodes):
                source = self._nodes[index].text
                pieces.append(f"{' ' * source[:1].isspace()}{piece}{' ' * source[-1:].isspace()}")
        return readable("".join(pieces))


def _between(spans: list[tuple[int, int]], start: int, end: int) -> list[tuple[int, int]]:
    return [span for span in spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))] if span[1] <= end]
