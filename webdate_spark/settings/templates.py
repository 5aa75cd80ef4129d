"""The `[[templates]]` list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Template:
    # A shipped template of the same name is replaced.
    name: str
    # Any of these three makes a page the template's: a regular expression found in its URL, one found in its
    # `<meta name="generator">`, or a piece of markup near its top.
    url: str = ""
    generator: str = ""
    markup: str = ""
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
