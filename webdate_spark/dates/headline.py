"""The element that holds a page's headline."""

from webdate_spark.page import Page
from webdate_spark.page.tree import Element

_HEADINGS = ("h1", "h2", "h3")
_MAX_HEADINGS = 60

Headline = tuple[Element | None, str]


def find_headline(page: Page) -> Headline:
    """The element that repeats most of the title, else the first heading; and how it was found."""
    titles = "".join(f"{page.title} {page.meta.get('og:title', '')}".split()).lower()
    best, best_length = None, 0.0
    first: dict[str, Element] = {}
    for heading, _ in zip(page.body.iter_elements(_HEADINGS), range(_MAX_HEADINGS), strict=False):
        text = "".join(heading.text[:400].split()).lower()
        if len(text) < 2:
            continue
        tag = heading.tag
        first.setdefault(tag, heading)
        length = len(text) * (1.5 if tag == "h1" else 1)
        if length > best_length and (text[:24] in titles or text[-24:] in titles):
            best, best_length = heading, length
            if tag == "h1" and length * 3 > len(titles):
                break
    if best and best_length * 6 > len(titles):
        return best, "title"
    if len(page.title) > 12 and (offset := page.flat.text.find(page.title[: max(12, len(page.title) // 2)])) >= 0:
        return page.flat.element_at(offset), "text"
    if best and (best.tag == "h1" or "h1" not in first):
        return best, "short"
    return next(((first[tag], tag) for tag in _HEADINGS if tag in first), (None, "none"))
