"""The page before and the page after, where a page names them."""

import re

from webdate_spark.page.tree import Element
from webdate_spark.quality.reading import Reading

_LINKS_READ = 12
_LABEL = re.compile(
    r"\W*(?:(?P<previous>(?:前|まえ)(?:へ|に|の(?:ページ|頁|章|話|節|項)|ページ|頁|章|話|回|\W|$)|prev(?:ious)?(?![a-z])"
    r"|précédent|vorherige|anterior|上一[页頁章]|이전)"
    r"|(?P<next>(?:次|つぎ)(?:へ|に|の(?:ページ|頁|章|話|節|項)|ページ|頁|章|話|回|\W|$)|(?:続き|つづき|続く|つづく|進む)へ?\W*$"
    r"|next(?![a-z]|\.js)|suivant|nächste|weiter\W*$|siguiente|下一[页頁章]|다음))"
    r"(?!\W*(?:post|entry|article|story|day|month|year|thread|topic))",
    re.IGNORECASE,
)
_RELATIONS = {"prev": "previous", "previous": "previous", "next": "next"}
_END_OF_NAME = re.compile(r"[./?]")
_PAGE_DIGITS = 3
_PAGE_NUMBER = re.compile(r"([-_/]|/page/|[?&](?:page|p|pg)=)(\d{1,3})(\.\w+)?$")


def neighbours(reading: Reading, key: str, is_post: bool) -> tuple[str | None, str | None]:
    """Their keys; `key` is the page's own. A post's neighbours can only be its own further pages."""
    links = reading.links
    place = links.place
    paths: dict[str, str] = {}
    for link in reading.elements["link"]:
        side = _RELATIONS.get((link.attr("rel") or "").lower())
        if side and (path := place.resolve((link.attr("href") or "").strip())):
            paths.setdefault(side, path)
    if not paths:
        start = place.path[: place.path.rstrip("/").rfind("/") + 1]
        if is_post:
            start += _name_without_number(place.path[len(start) :])
        near = links.down + links.up if len(start) < len(place.folder) else links.down
        for path, element in at_the_ends([link for link in near if link[0].startswith(start)]):
            if side := _side_of(element):
                paths.setdefault(side, path)
    previous, following = (place.key(paths[side]) if side in paths else None for side in ("previous", "next"))
    previous = previous or _linked_page_before(reading, key)
    return (None if previous == key else previous), (None if following == key else following)


def _name_without_number(file: str) -> str:
    """`story` for `story_2.html`; a longer number is a post's own."""
    name = _END_OF_NAME.split(file, maxsplit=1)[0]
    stem = name.rstrip("0123456789")
    return stem.rstrip("-_") if len(name) - len(stem) <= _PAGE_DIGITS else name


def at_the_ends(links: list[tuple[str, Element]]) -> list[tuple[str, Element]]:
    """The first links and the last, where pagers and links back stand."""
    return links if len(links) <= 2 * _LINKS_READ else links[:_LINKS_READ] + links[-_LINKS_READ:]


def _side_of(link: Element) -> str | None:
    if side := _RELATIONS.get(link.attr("rel") or ""):
        return side
    label = link.text
    if len(label) < 3 and (image := link.find("img")):
        label = image.attr("alt") or (image.attr("src") or "").rpartition("/")[2]
    found = _LABEL.match(label[:200])
    return found.lastgroup if found else None


def _linked_page_before(reading: Reading, key: str) -> str | None:
    """For a pager of bare numbers: the URL with the number before this page's, if the page links to it."""
    numbered = _PAGE_NUMBER.search(key, max(len(key) - 16, 0))
    if not numbered or int(numbered[2]) < 2:
        return None
    mark, number, ending = numbered.groups("")
    start = key[: numbered.start()]
    label = str(int(number) - 1)
    wanted = {f"{start}{mark}{label.zfill(len(number) if number[0] == '0' else 1)}{ending}"}
    if label == "1":
        wanted.add(start + ending)
    links = reading.links
    pager = (link for link in links.down + links.up if not link[1].find("a"))
    keys = (links.place.key(path) for path, element in pager if element.text.strip(" \n[]") == label)
    return next(filter(wanted.__contains__, keys), None)
