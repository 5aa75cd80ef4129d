"""A page's visible text as one string, with the way back from an offset to its element."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, count
from operator import add, attrgetter
from typing import cast

from webdate_spark.page.tree import Element, Node, text_nodes, text_nodes_around

# Stands between text nodes. `\s` and `str.split` take it for white space.
SEPARATOR = "\x1f"
LONG_STRING = 40

# Most pages need a few look-ups, which cost less than building an index.
_LOOKUPS_WITHOUT_INDEX = 6


class FlatText:
    """Built without a Python loop over the nodes; offsets and nodes are worked out on first use."""

    def __init__(self, root: Element, nodes: list[Node] | None = None) -> None:
        """Of all the root's text nodes, or of the given run of them."""
        self._root = root
        if nodes is not None:
            self.nodes = nodes
        #: One stripped string per text node, in document order; many are empty.
        self.strings = list(map(str.strip, root.strings if nodes is None else map(attrgetter("data"), nodes)))
        self.text = SEPARATOR.join(self.strings)
        if self.text.count(SEPARATOR) >= len(self.strings):
            self.strings = [string.replace(SEPARATOR, " ") for string in self.strings]
            self.text = SEPARATOR.join(self.strings)
        self._lookups = self._last_offset = self._last_index = 0

    @classmethod
    def around(cls, root: Element, element: Element, before: int, after: int) -> "FlatText":
        """So many text nodes before the element, and so many from its start on."""
        return cls(root, text_nodes_around(root, element, before, after))

    @cached_property
    def long_strings(self) -> list[str]:
        """Those long enough to be prose."""
        return [string for string in filter(None, self.strings) if len(string) >= LONG_STRING]

    @cached_property
    def nodes(self) -> list[Node]:
        return text_nodes(self._root)

    @cached_property
    def starts(self) -> list[int]:
        """The offset of each string in `text`, and one more past the end."""
        return list(map(add, accumulate(map(len, self.strings), initial=0), count()))

    @cached_property
    def _index_of_node(self) -> dict[Node, int]:
        return dict(zip(self.nodes, count(), strict=False))

    def index_at(self, offset: int) -> int:
        if offset < self._last_offset:
            return bisect_right(self.starts, offset) - 1
        self._last_index += self.text.count(SEPARATOR, self._last_offset, offset)
        self._last_offset = offset
        return self._last_index

    def element_at(self, offset: int) -> Element:
        return cast(Element, self.nodes[self.index_at(offset)].parent)

    def span_of(self, element: Element) -> tuple[int, int] | None:
        """Where the text of an element of the body lies in `text`; None when it has none."""
        return self._span(text_nodes(element))

    def position_of(self, element: Element) -> tuple[int, int]:
        """Its span or, if it has no text, an empty one at the end of the text before it."""
        if span := self.span_of(element):
            return span
        before = self._span(text_nodes_around(self._root, element, 1, 0))
        return (before[1], before[1]) if before else (0, 0)

    def _span(self, nodes: list[Node]) -> tuple[int, int] | None:
        if not nodes:
            return None
        self._lookups += 1
        try:
            if self._lookups > _LOOKUPS_WITHOUT_INDEX:
                first = self._index_of_node[nodes[0]]
                return self.starts[first], self.starts[first + len(nodes)] - 1
            first = self.nodes.index(nodes[0])
        except (KeyError, ValueError):
            return None
        start = sum(map(len, self.strings[:first])) + first
        return start, start + sum(map(len, self.strings[first : first + len(nodes)])) + len(nodes) - 1


def readable(text: str) -> str:
    """A piece of flat text as it is shown to people."""
    return " ".join(text.split())
