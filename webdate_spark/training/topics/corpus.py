"""The corpus's subject sets."""

from pathlib import Path
from typing import NamedTuple

from webdate_spark.errors import PageError
from webdate_spark.page import Page
from webdate_spark.topics import page_text
from webdate_spark.training.tables import read_rows

_FIRST_MODERN_YEAR = 1985
_FIRST_TEST_YEAR = 2005
_UNLABELLED_SETS = ("dates_ja", "sites_with_feeds", "page_groups")


class Title(NamedTuple):
    """A book's title, an index term or a class's name."""

    text: str
    ndc: str
    kind: str
    year: int | None

    @property
    def is_modern(self) -> bool:
        return (self.year or 0) >= _FIRST_MODERN_YEAR

    @property
    def is_test(self) -> bool:
        """The paper tests on later books than it fits to, and leaves out literature."""
        return self.kind == "title" and (self.year or 0) >= _FIRST_TEST_YEAR and not self.ndc.startswith("9")


class WebPage(NamedTuple):
    site: str
    #: With the paper's text.
    text: str
    language: str | None
    #: By scheme: the label, then any others that count. Empty for a page without a subject.
    labels: dict[str, list[str]]


def titles(corpus: Path) -> list[Title]:
    rows = read_rows(corpus / "ndc_titles.parquet", *Title._fields)
    return [Title(*(row[name] for name in Title._fields)) for row in rows]


def texts(corpus: Path, name: str) -> list[tuple[str, str]]:
    return [(row["text"], row["category"]) for row in read_rows(corpus / f"texts_{name}.parquet", "text", "category")]


def labelled_pages(corpus: Path) -> list[WebPage]:
    pages = []
    for row in read_rows(corpus / "page_topics.parquet", "site", "html", "ndc", "category"):
        page = Page(row["html"], row["url"])
        labels = {name: [row[name], *(row[f"{name}_also"] or ())] if row[name] else [] for name in ("ndc", "category")}
        pages.append(WebPage(row["site"], page_text(page, with_paper_text=True), page.language, labels))
    return pages


def unlabelled_pages(corpus: Path) -> list[WebPage]:
    """The Japanese pages of the other sets, on sites that have no labelled page."""
    labelled = {row["site"] for row in read_rows(corpus / "page_topics.parquet", "site")}
    pages = []
    for name in _UNLABELLED_SETS:
        for row in read_rows(corpus / f"{name}.parquet", "site", "html"):
            if row["site"] in labelled or row.get("kind") in ("feed", "sitemap"):
                continue
            try:
                page = Page(row["html"], row["url"])
            except PageError:
                continue
            if page.language == "ja":
                pages.append(WebPage(row["site"], page_text(page), "ja", {}))
    return pages
