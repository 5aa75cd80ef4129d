"""What the classifiers read of a page."""

import html

from webdate_spark.models.files import load_model
from webdate_spark.page import Page
from webdate_spark.settings.topics import TopicSettings

KIND = "topics"
MAX_CHARACTERS = 1_200
PAPER_MAX_CHARACTERS = 100_000

_MAX_TITLE = 120
_MAX_META = 160
_LANGUAGE_SAMPLE = 600
# A noncharacter, which no text holds. The paper's text follows it.
_PAPER_MARK = "\ufdd0"


def page_text(page: Page, with_paper_text: bool = False) -> str:
    """The title on the first line, then the page's own summary and the start of its main text."""
    meta = page.meta
    description = meta.get("description") or meta.get("og:description") or ""
    lines = [page.title[:_MAX_TITLE], meta.get("keywords", "")[:_MAX_META], description[:_MAX_META], page.main_text]
    text = "\n".join(lines)[:MAX_CHARACTERS].replace(_PAPER_MARK, " ")
    return text + _PAPER_MARK + paper_text(page) if with_paper_text else text


def needs_paper_text(settings: TopicSettings) -> bool:
    """Whether a scheme of these settings was fitted by one of the paper's methods."""
    folders = filter(None, (settings.ndc, settings.category, *settings.schemes.values()))
    return any(load_model(folder, KIND).get("method") != "linear" for folder in folders)


def paper_text(page: Page) -> str:
    """Agata et al.'s text: the title, the meta keywords and description, and the whole body."""
    parts = [page.title, page.meta.get("keywords", ""), page.meta.get("description", ""), page.text]
    return "\n".join(parts)[:PAPER_MAX_CHARACTERS].replace(_PAPER_MARK, " ")


def main_part(text: str) -> str:
    return text.partition(_PAPER_MARK)[0]


def paper_part(text: str) -> str:
    """All of a plain text; of a `page_text`, the paper's text where it has one."""
    return text.rpartition(_PAPER_MARK)[2][:PAPER_MAX_CHARACTERS]


def language_of(text: str) -> str | None:
    """A plain text's language, found as a page's is."""
    sample = html.escape(main_part(text[:_LANGUAGE_SAMPLE]).replace("\0", " "))
    return Page(f"<title>{sample}</title>").language
