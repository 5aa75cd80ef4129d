"""The parsed page. All but the tree is worked out on first use, so a stage that is off costs nothing."""

from datetime import datetime
from functools import cached_property
from typing import cast

from webdate_spark.errors import PageError
from webdate_spark.page.decode import decode
from webdate_spark.page.flat import FlatText, readable
from webdate_spark.page.language import detect_language
from webdate_spark.page.tree import Element, parse, render
from webdate_spark.settings import DEFAULTS
from webdate_spark.settings.limits import Limits
from webdate_spark.urls import site_of

_UNSHOWN = "script,style,svg,template,select,noembed,title"
_MAX_TITLE = 1_000
_LEAST_MAIN_TEXT = 150


class Page:
    """Raises PageError past a limit. `fetched_at` has a time zone. No stage changes the tree."""

    def __init__(
        self,
        body: bytes | str,
        url: str | None = None,
        fetched_at: datetime | None = None,
        status: int | None = None,
        content_type: str | None = None,
        limits: Limits = DEFAULTS.limits,
    ) -> None:
        if len(body) > limits.max_bytes:
            raise PageError("max_bytes", f"the page has {len(body):,} bytes; the limit is {limits.max_bytes:,}")
        self.url = url
        self.fetched_at = fetched_at
        self.status = status
        self.limits = limits
        self.html = decode(body, content_type)
        if self.html.count("\0", 0, 4096) > 2 and "<" not in self.html[:4096].lstrip("\0\ufeff \t\r\n")[:1]:
            raise PageError("not_html", "the body is binary data")
        # Millions of bare tags fit in `max_bytes`, and their tree would take gigabytes.
        if len(self.html) > limits.max_tags and (tags := self.html.count("<")) > limits.max_tags:
            raise PageError("max_tags", f"the page has {tags:,} tags; the limit is {limits.max_tags:,}")
        #: Without scripts, styles, SVG, templates and drop-down lists.
        self.tree = parse(self.html, limits.max_nesting)
        self.root = root = cast(Element, self.tree.root)
        title = next((found for found in root.iter_elements("title") if found.namespace.value == "html"), None)
        self.title = readable(title.text)[:_MAX_TITLE] if title else ""
        self._open_frame_fallbacks()
        #: Taken out of the tree; they keep their attributes and text.
        self.scripts = list(root.iter_elements("script"))
        self.meta_elements = list(root.iter_elements("meta"))
        root.remove(_UNSHOWN)
        self.body = root.find("body") or root

    def _open_frame_fallbacks(self) -> None:
        """The parser keeps the markup inside these as text. That of `noframes` is all that a frameset says."""
        for element in list(self.root.iter_elements(("iframe", "noframes"))):
            if element.tag == "iframe":
                element.clear()
            else:
                markup = element.text
                element.tag = "div"
                element.set_inner_html(markup)

    @cached_property
    def site(self) -> str | None:
        return site_of(self.url)

    @cached_property
    def meta_pairs(self) -> list[tuple[str, str]]:
        """The lower-case name, property, itemprop or http-equiv of each `<meta>`, and its content."""
        pairs = []
        for element in self.meta_elements:
            attr = element.attr
            if content := attr("content") or attr("value") or attr("datetime"):
                name = attr("name") or attr("property") or attr("itemprop") or attr("http-equiv") or ""
                pairs.append((name.lower(), content))
        return pairs

    @cached_property
    def meta(self) -> dict[str, str]:
        """The first content under each name."""
        return dict(reversed(self.meta_pairs))

    @cached_property
    def flat(self) -> FlatText:
        """All visible text: the cheapest way to read it."""
        return FlatText(self.body)

    @cached_property
    def declared_language(self) -> str:
        """The language tag that the page states, such as `en-GB`, or an empty string."""
        stated = self.root.attr("lang") or self.root.attr("xml:lang")
        return stated or self.meta.get("content-language") or self.meta.get("og:locale") or ""

    @cached_property
    def language(self) -> str | None:
        return detect_language(self.flat, self.title, self.declared_language)

    def may_be_japanese(self, text: str) -> bool:
        """A test on some of the page's text that spares most pages the detection of their language."""
        return self.declared_language[:1] in ("j", "J") or "の" in text or "ン" in text or "日" in text or "ー" in text

    @cached_property
    def text(self) -> str:
        """All visible text, one block a line."""
        return render(self.body)

    @cached_property
    def main(self) -> Element:
        """The element that holds the main text; the body where none stands out."""
        return self.tree.main_content() or self.body

    @cached_property
    def main_text(self) -> str:
        """All visible text, where the element that stands out holds next to none of it."""
        text = render(self.main)
        return text if len(text) >= min(_LEAST_MAIN_TEXT, len(self.flat.text) // 5) else self.text
