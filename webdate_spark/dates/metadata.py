"""The dates outside a page's body text: `<meta>`, JSON-LD, data in scripts, and the URL."""

import json
import re
from itertools import islice
from typing import Any, NamedTuple

from webdate_spark.dates.grammar import Mention, read_url, read_value
from webdate_spark.dates.words import role_of_field
from webdate_spark.page import Page
from webdate_spark.page.tree import Element

_MAX_FIELDS = 60
_MAX_SCRIPT_FIELDS = 12
_REPLY_TYPES = ("Comment", "Answer", "UserComments")
_UP_TO_PATH = re.compile(r"(?:[a-zA-Z]+:)?//[^/]*")
_ARCHIVE_PREFIX = re.compile(r"/(?:[\w-]+/)?\d{14}[a-z_]{0,3}/(?=https?:)")
_QUOTE = r"""(?:\\?["']|&quot;)?"""
# Each starts inside a field's name, with letters that its spellings share, so `re` finds it fast.
_SCRIPT_FIELDS = [
    re.compile(rf"""{name}\w{{0,12}}(?={_QUOTE}\s{{0,2}}[:=]\s{{0,2}}{_QUOTE}([^"'\\}}\n;&]{{6,40}}))""")
    for name in ("ubli(?:sh|cation)", "ub_?[dD]ate", "reated")
]
_DATE_NAME = re.compile("ate(?<=[dD]ate)")
_NAME_START = re.compile(r"\w{0,20}\Z")


class Field(NamedTuple):
    #: "meta", "json-ld", "script" or "url".
    origin: str
    name: str
    #: What its name says that it holds; "url" in a URL.
    role: str
    #: For JSON-LD, the type of the object that has it.
    owner: str
    value: str
    mention: Mention


def find_fields(page: Page) -> list[Field]:
    in_json_ld, other_scripts = _json_ld_fields(page)
    fields = _meta_fields(page) + in_json_ld
    if any(field.role == "published" for field in fields):
        return fields + _url_fields(page, with_image=False)
    return fields + _script_fields(other_scripts) + _url_fields(page, with_image=True)


def _field(origin: str, name: str, owner: str, value: str) -> Field | None:
    role = role_of_field(name[:80])
    mention = read_value(value) if role and len(value) < 80 else None
    return Field(origin, name[:80], role, owner, value, mention) if role and mention and mention.readings else None


def _meta_fields(page: Page) -> list[Field]:
    found = [_field("meta", name, "", value) for name, value in page.meta_pairs if role_of_field(name[:80])]
    return list(filter(None, found))[:_MAX_FIELDS]


def _json_ld_fields(page: Page) -> tuple[list[Field], list[Element]]:
    """Also the other scripts, broken JSON-LD among them."""
    fields: list[Field] = []

    def visit(item: dict[str, Any]) -> Any:
        for name in filter(_DATE_NAME.search, item):
            value = item[name]
            value = value[0] if isinstance(value, list) and value else value
            if isinstance(value, str | int) and len(fields) < _MAX_FIELDS:
                owner = item.get("@type")
                owner = owner[0] if isinstance(owner, list) and owner else owner
                if owner not in _REPLY_TYPES and (field := _field("json-ld", name, str(owner)[:40], str(value))):
                    fields.append(field)
        return item.get("@value")

    others = []
    for script in page.scripts:
        if "ld+json" not in (script.attr("type") or "").lower():
            others.append(script)
            continue
        try:
            json.loads(script.text, strict=False, object_hook=visit)
        except (ValueError, RecursionError):
            others.append(script)
    return fields, others


def _script_fields(scripts: list[Element]) -> list[Field]:
    """Those of the first kind of name that any script has."""
    text = "\n".join([script.text for script in scripts])
    for pattern in _SCRIPT_FIELDS:
        found = (_script_field(text, match) for match in pattern.finditer(text))
        if fields := list(islice(filter(None, found), _MAX_SCRIPT_FIELDS)):
            return fields
    return []


def _script_field(text: str, match: re.Match[str]) -> Field | None:
    start = _NAME_START.search(text, max(0, match.start() - 20), match.start())
    return _field("script", (start[0] if start else "") + match[0], "", match[1].rstrip(", "))


def _url_fields(page: Page, with_image: bool) -> list[Field]:
    fields, stated = _in_url("url", page.url), page.meta.get("og:url")
    if not fields and not stated and (canonical := page.root.select_one("head>link[rel=canonical]")):
        stated = canonical.attr("href")
    if not fields and stated != page.url:
        fields = _in_url("url", stated)
    return fields + _in_url("og:image", page.meta.get("og:image")) if with_image else fields


def _in_url(name: str, url: str | None) -> list[Field]:
    path = path_of(url) if url else ""
    return [Field("url", name, "url", "", path[:200], mention) for mention in read_url(path)[:2]]


def path_of(url: str) -> str:
    """All after the host, without a web archive's capture time."""
    path = url[host.end() :] if (host := _UP_TO_PATH.match(url)) else url
    return _ARCHIVE_PREFIX.sub("/", path, count=1) if "/http" in path else path
