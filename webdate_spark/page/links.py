"""A page's links, sorted by where they lead. `urljoin` on each would cost more than parsing the page."""

import re
from posixpath import normpath
from typing import NamedTuple
from urllib.parse import unquote

from webdate_spark.errors import PageError
from webdate_spark.page.page import Page
from webdate_spark.page.tree import Element
from webdate_spark.urls import host_of, normalize_url

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_AFTER_HOST = re.compile(r"[^/]*//[^/?#]*/?([^#]*)")
_WEB = ("http://", "https://", "//")
_LONG_TEXT = 1_000
# Without a URL, `../x` and `/x` must still come out as links upward.
_UNKNOWN_PATH = "/_/_/_/_/_/_/_/_/"


class Place:
    """Where a page lies, and where its links lead. A path starts with a slash and includes the query."""

    def __init__(self, url: str | None, site: str | None, base: str | None = None) -> None:
        host = host_of(url) or ""
        self.host = host.removeprefix("www.")
        self.path = _path_of(url) if url and host else _UNKNOWN_PATH
        self.folder = folder_of(self.path)
        #: The folder that holds the whole site: `/`, or the user's on a shared host.
        self.root = (site or "")[len(host) :] + "/"
        self.origin = f"{'http' if url and url.startswith('http:') else 'https'}://{host}/"
        self._base: str | None = self.path
        self._base_folder = self.folder
        if base and (moved := self.resolve(base.strip())) != "":
            self._base, self._base_folder = moved, folder_of(moved or "/")

    def resolve(self, href: str) -> str | None:
        """The path on this host; None for another host, and an empty string for what is no link to a page."""
        if href.startswith(_WEB):
            # The cheap test spares nearly every external link the exact one.
            own = self.host in href.lower() and self.host and (host_of(href) or "").removeprefix("www.") == self.host
            return _without_dots(_path_of(href)) if own else None
        first = href[:1]
        if first == "#" or not first:
            return ""
        if first != "/" and (scheme := _SCHEME.match(href)):
            name = scheme[0].lower()
            if name in ("http:", "https:") and href.startswith("//", scheme.end()):
                return self.resolve(href[scheme.end() :])
            return None if name in ("ftp:", "ftps:", "gopher:") else ""
        if self._base is None:
            return None
        if first == "/":
            return _without_dots(href)
        if first == "?":
            return self._base.partition("?")[0] + href
        # Browsers take Windows's separator too.
        return _without_dots(self._base_folder + href.replace("\\", "/"))

    def key(self, path: str) -> str:
        """Equal for the spellings of one path."""
        host = self.host or "_"
        if "?" in path or "%" in path or "#" in path or "/index." in (lower := path.lower()) or "/default." in lower:
            return normalize_url(f"//{host}{path}") or ""
        return host + path.rstrip().rstrip("/")


class Links(NamedTuple):
    place: Place
    #: Links to the page's own folder or below: each one's path and element, in the page's order.
    down: list[tuple[str, Element]]
    #: Links to the rest of the site.
    up: list[tuple[str, Element]]
    external: int
    mail: int
    #: The text of all links, run together.
    text: str


def read_links(page: Page, anchors: list[Element], base: str | None) -> Links:
    """Sort the `<a>` and `<area>` elements; `base` is the `href` of `<base>`. Raises PageError past `max_links`."""
    if len(anchors) > page.limits.max_links:
        raise PageError("max_links", f"the page has {len(anchors):,} links; the limit is {page.limits.max_links:,}")
    place = Place(page.url, page.site, base)
    folder, root, origin, host = place.folder, place.root, place.origin, place.host
    # A folder such as `/~user/` or `/日記/` has several spellings.
    plain_folder = unquote(folder) if "%" in folder or "~" in folder or not folder.isascii() else None
    cut = len(origin) - 1
    down, up, texts = [], [], []
    external = mail = 0
    met_long_text = False
    for anchor in anchors:
        href = anchor.attr("href")
        if href is None:
            continue
        # Links can nest by way of tables, and reading a long text once per level would be quadratic.
        if not (met_long_text and anchor.parent.closest("a[href]")):  # type: ignore[union-attr]
            texts.append(text := anchor.text)
            if len(text) > _LONG_TEXT:
                met_long_text = True
        # The commonest forms are told apart here: a call per link would double the cost.
        path: str | None
        if href.startswith(origin) and "/." not in href:
            path = href[cut:]
        elif href[:1] == "/" != href[1:2] and not base and "/." not in href:
            path = href
        elif href.startswith(_WEB) and host not in href.lower():
            path = None
        elif href[:1] == "#":
            continue
        else:
            path = place.resolve(href.strip())
        if path is None:
            external += 1
        elif not path:
            mail += href.lstrip()[:7].lower() == "mailto:"
        elif path.startswith(folder) or (plain_folder and unquote(path).startswith(plain_folder)):
            down.append((path, anchor))
        elif root == "/" or (unquote(path) + "/").startswith(root):
            up.append((path, anchor))
        else:
            external += 1
    return Links(place, down, up, external, mail, "".join(texts))


def folder_of(path: str) -> str:
    return path[: path.partition("?")[0].rfind("/") + 1]


def _path_of(url: str) -> str:
    after_host = _AFTER_HOST.match(url.strip())
    return "/" + (after_host[1] if after_host else "")


def _without_dots(path: str) -> str:
    if "/." not in path:
        return path
    path, mark, query = path.partition("#")[0].partition("?")
    clean = normpath(path)
    return clean + ("/" if path.endswith(("/", "/.", "/..")) and clean != "/" else "") + mark + query
