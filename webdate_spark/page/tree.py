"""The HTML tree. Only this module imports turbohtml; others use the names it exports."""

import copy
import re
from itertools import accumulate, islice

import turbohtml
from turbohtml import Document, Element, Node, Text

from webdate_spark.errors import PageError

__all__ = ["Document", "Element", "Node", "Text", "check_selector", "parse", "render", "text_nodes"]

_SHOW_TEXT = 4
_COMPACT = turbohtml.PlainText(layout="strict", bullet="")
_TABLE_TAGS = ("table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption")
_CONTAINER_TAG = re.compile(r"<(/?)(?:div|table|span|section|article|blockquote|ul|ol|font|b|i)[\s>]", re.IGNORECASE)


def parse(html: str, max_nesting: int) -> Document:
    # A page too short to hold that many tags is spared the count.
    if len(html) > len("<div>") * max_nesting and html.count("<") > max_nesting:
        depth = max(accumulate(-1 if closing else 1 for closing in _CONTAINER_TAG.findall(html)), default=0)
        if depth > max_nesting:
            raise PageError("max_nesting", f"elements nest {depth:,} deep; the limit is {max_nesting:,}")
    return turbohtml.parse(html, positions=False, allow_declarative_shadow_roots=False)


def text_nodes(root: Node) -> list[Node]:
    return list(turbohtml.NodeIterator(root, _SHOW_TEXT))


def text_nodes_around(root: Node, node: Node, before: int, after: int) -> list[Node]:
    walker = turbohtml.TreeWalker(root, _SHOW_TEXT)
    walker.current_node = node
    earlier = list(islice(iter(walker.previous_node, None), before))
    walker.current_node = node
    return [*reversed(earlier), *islice(iter(walker.next_node, None), after)]


def render(element: Element) -> str:
    """The element's text, one block a line."""
    if element.tag in _TABLE_TAGS or element.find("table"):
        # turbohtml puts a table's row on one line, which merges all the blocks of a page laid out in a table.
        element = copy.deepcopy(element)
        for part in list(element.iter_elements(_TABLE_TAGS, include_self=True)):
            part.tag = "div"
    return "\n".join(filter(None, map(str.strip, element.to_text(_COMPACT).splitlines())))


def check_selector(selector: str) -> None:
    """Raise ValueError, with the cause, unless this is a valid CSS selector."""
    Element("div").select(selector)
