"""A URL's normal form, for joins, and its site."""

import re
from functools import lru_cache
from urllib.parse import unquote

_PARTS = re.compile(r"\s*(?:[a-z][a-z0-9+.-]*:)?//(?:[^/?#]*@)?([^/?#]*)([^?#]*)(?:\?([^#]*))?", re.IGNORECASE)
_DEFAULT_PORT = re.compile(r"\.?(?::(?:80|443)?)?$")
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|cgi|jsp)$", re.IGNORECASE)
_TRACKING = re.compile(r"utm_\w+=|(?:fbclid|gclid|yclid|mc_cid|mc_eid)=|(?:ref|from|source|src)=(?:rss|atom|feed)")

# Hosts on which the first folder belongs to one user.
_SHARED_HOST = re.compile(
    r"(?:^|\.)(?:ameblo\.jp|blog\.goo\.ne\.jp|blog\.livedoor\.jp|d\.hatena\.ne\.jp|plaza\.rakuten\.co\.jp"
    r"|blogs\.yahoo\.co\.jp|geocities\.(?:co\.jp|jp|com)|note\.com|note\.mu|qiita\.com|zenn\.dev|dev\.to"
    r"|github\.io|gitlab\.io|hp\.vector\.co\.jp|members\.jcom\.home\.ne\.jp|homepage\d\.nifty\.com"
    r"|eonet\.ne\.jp|plala\.or\.jp|wixsite\.com|atwiki\.jp|seesaawiki\.jp|wikiwiki\.jp|sites\.google\.com)$"
)
_USER_FOLDER = re.compile(r"/(?:site/|view/|authors/)?[^/]+(?=/)|/[^/.]+$")
_MARKED_USER_FOLDER = re.compile(r"/[~@][^/]+")
# On a code host's pages a first folder is a project, unless it is one of the user's own blog's.
CODE_HOSTS = (".github.io", ".gitlab.io")
_BLOG_FOLDER = re.compile(
    r"/(?:\d[\d-]*|p|rss|atom|blog|posts?|articles?|entry|entries|archives?|tags?|categor(?:y|ies)"
    r"|page\d*|about|diary|news|feeds?)$"
)


def normalize_url(url: str | None) -> str | None:
    """A key that is equal for the spellings of one address; None without a host.

    It has no scheme, `www.`, default port, fragment, tracking parameters, index file name or last slash.
    """
    parts = _PARTS.match(url or "")
    if not parts or not parts[1]:
        return None
    path = _INDEX_FILE.sub("", _unescaped(parts[2])).rstrip("/")
    query = "&".join(pair for pair in (parts[3] or "").split("&") if pair and not _TRACKING.match(pair))
    return _host(parts[1]).removeprefix("www.") + path + (f"?{_unescaped(query)}" if query else "")


def host_of(url: str | None) -> str | None:
    parts = _PARTS.match(url or "")
    return (_host(parts[1]) or None) if parts else None


def site_of(url: str | None) -> str | None:
    """The host, plus the user's folder on a host that many share."""
    parts = _PARTS.match(url or "")
    if not parts or not parts[1]:
        return None
    host, path = _host(parts[1]), _unescaped(parts[2])
    if marked := _MARKED_USER_FOLDER.match(path):
        return host + marked[0]
    folder = _USER_FOLDER.match(path) if _SHARED_HOST.search(host) else None
    if not folder or (host.endswith(CODE_HOSTS) and _BLOG_FOLDER.match(folder[0])):
        return host
    return host + folder[0]


@lru_cache(maxsize=1024)
def _host(authority: str) -> str:
    return _DEFAULT_PORT.sub("", authority.strip().lower(), count=1)


def _unescaped(text: str) -> str:
    # Escapes of Shift_JIS or EUC-JP bytes must stay distinct from each other.
    return unquote(text.rstrip(), errors="backslashreplace")
