"""What is read from a page once, for junk, the classes, usefulness and the signature."""

from functools import cached_property

from webdate_spark.page import Page
from webdate_spark.page.flat import readable
from webdate_spark.page.links import read_links
from webdate_spark.page.tree import Element

_TAGS = ("a", "area", "img", "h1", "link", "base", "frame", "iframe", "pre", "ol", "table")
_SPACE = b" \t\r\n\x1f\x0c"
_SAMPLED = 12
_SAMPLE_CHARACTERS = 100
_HEAD_CHARACTERS = 200
_FOOT_CHARACTERS = 300


def text_size(text: str) -> int:
    """UTF-8 bytes without white space: unlike characters, about the same for one thought in any language."""
    return len(text.encode(errors="replace").translate(None, _SPACE))


def count_of(characters: str, text: str) -> int:
    """Looking for a character is many times quicker than counting it, and most are absent."""
    return sum([text.count(character) for character in characters if character in text])


class Reading:
    """Raises PageError past `limits.max_links`."""

    def __init__(self, page: Page) -> None:
        self.page = page
        elements: dict[str, list[Element]] = {tag: [] for tag in _TAGS}
        for element in page.root.iter_elements(_TAGS):
            elements[element.tag].append(element)
        self.elements = elements
        bases = elements["base"]
        self.links = read_links(page, elements["a"] + elements["area"], bases[0].attr("href") if bases else None)

        text = page.flat.text
        encoded = text.encode(errors="replace")
        self.size = len(encoded.translate(None, _SPACE))
        self.characters = len(text) - (len(encoded) - self.size) - count_of("\u3000\xa0", text)
        self.link_size = min(text_size(self.links.text), self.size)
        #: The size of the text outside links.
        self.prose_size = self.size - self.link_size
        #: The text nodes that say something, in the page's order.
        self.strings = list(filter(None, page.flat.strings))
        paragraphs = sorted(page.flat.long_strings, key=len)
        #: The text nodes long enough to be prose, shortest first.
        self.running_text = " ".join(paragraphs)
        longest = (paragraphs if len(paragraphs) >= _SAMPLED else sorted(self.strings, key=len))[: -_SAMPLED - 1 : -1]
        #: The start of each of the longest text nodes, which menus and footers seldom reach.
        self.sample = " ".join([string[:_SAMPLE_CHARACTERS] for string in longest])
        self.running_size = len(self.running_text.encode(errors="replace"))

    @property
    def link_text_share(self) -> float:
        return self.link_size / self.size if self.size else 0.0

    @cached_property
    def headings(self) -> list[str]:
        return [readable(element.text[:400]) for element in self.elements["h1"][:3]]

    @property
    def edges(self) -> str:
        """The header and the footer, where a page names its maker."""
        return " ".join(self.strings[:20])[:_HEAD_CHARACTERS] + " " + " ".join(self.strings[-25:])[-_FOOT_CHARACTERS:]

    def profile(self) -> dict[str, int]:
        links = self.links
        return {
            "characters": self.characters,
            "images": len(self.elements["img"]),
            "links": links.external + len(links.up) + len(links.down) + links.mail,
            "external_links": links.external,
            "up_links": len(links.up),
            "down_links": len(links.down),
            "mail_links": links.mail,
        }
