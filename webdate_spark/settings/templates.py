"""The `[[templates]]` list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Template:
    # A shipped template of the same name is replaced.
    name: str
    # A page is the template's when this regular expression is found in its URL, or any of `markup` near its top.
    url: str = ""
    markup: tuple[str, ...] = ()
    # CSS selectors. Without `article`, the page is one article.
    article: str = ""
    date: str = ""
    modified: str = ""
    title: str = ""
    body: str = ""
    # Read the dates from this attribute, not from the text.
    attribute: str = ""
    # The articles answer one another, so the page has the first one's date.
    thread: bool = False
    enabled: bool = True
