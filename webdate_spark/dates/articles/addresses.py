"""What a page's address says of its kind."""

import re

from webdate_spark.dates.metadata import path_of
from webdate_spark.page import Page

_FRONT = r"/?(?:(?:index|default|top|home|main)(?:[_-]?\w{1,2})?\.\w+)?"
_FRONT_NAME = re.compile(_FRONT, re.IGNORECASE)
_HOME = re.compile(rf"(?:/~[^/]+)?(?:/(?:ja|jp|en))?{_FRONT}", re.IGNORECASE)
_FOLDER = re.compile(rf"/[^/?]+(?<!\.htm)(?<!\.html)(?<!\.php)(?:/(?:ja|jp|en))?(?![^/]){_FRONT}", re.IGNORECASE)
_INDEX = re.compile(
    r"/(?:page/\d+|(?:tags?|categor(?:y|ies)|author)/[^/\d][^/]*|(?:19|20)\d\d(?:/\d\d)?"
    rf"|archives?|blog|news|posts?|articles|diary|topics){_FRONT}$"
)


def is_home(page: Page) -> bool:
    """A query may name any page, as in `/?p=12`."""
    return bool(page.url and _HOME.fullmatch(_path(page)))


def is_index(page: Page) -> bool:
    """A front page or an archive."""
    path = _path(page)
    return bool(page.url and (_HOME.fullmatch(path) or _INDEX.search(path)))


def is_top_folder(page: Page) -> bool:
    """A home page on a shared host, or a section's front; but some engines put articles there."""
    return bool(_FOLDER.fullmatch(_path(page)))


def last_name(page: Page) -> str:
    """The file's name, or the folder's for its front page."""
    folder, _, name = _path(page).rpartition("/")
    return folder.rpartition("/")[2] if _FRONT_NAME.fullmatch(name) else name


def _path(page: Page) -> str:
    return path_of(page.url or "").partition("#")[0].partition("?utm_")[0][:500]
