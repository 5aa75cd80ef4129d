"""A feed's text to the link and publication stamp of each item, as written.

XML is scanned for a few tags and never parsed: real feeds have bare ampersands, stray HTML and cut ends, at which
parsers stop or drop text. So no DTD is read either, and no entity is fetched or expanded but XML's own five.
"""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin

from webdate_spark.crawl.sniff import HEAD_BYTES

# Each in the order of trust. An update time (`updated`, `modified`, `lastmod`) is no publication date.
_STAMPS = ("pubdate", "published", "issued", "publication_date", "created", "date")
_LINKS = ("origlink", "link", "loc", "guid", "about", "id")
_ITEMS = ("item", "entry", "url")
# What these hold is about something else: the page's own markup, another feed, a picture.
_OPAQUE = ("content", "encoded", "description", "summary", "source", "author", "image", "video", "group")
_MAX_VALUE = 4_000

_TAG = re.compile(
    r"<(?:!\[CDATA\[.*?(?:\]\]>|\Z)|!--.*?(?:-->|\Z)"
    rf"|(/?)(?:[\w.-]{{1,30}}:)?({'|'.join(('feed', *_ITEMS, *_LINKS, *_STAMPS, *_OPAQUE))})(?=[\s/>])([^<>]*+)>)",
    re.DOTALL | re.IGNORECASE | re.ASCII,
)
_VALUE = re.compile(r"\s*+(?:<!\[CDATA\[([^<]*?)\]\]>|([^<]*+)(?=<))")
_ATTRIBUTE = re.compile(r"""\b(href|rel|type|base|about|ispermalink)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""", re.I)
_REFERENCE = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_SITEMAP = re.compile(r"<(?:\w{1,30}:)?urlset[\s>]", re.IGNORECASE)
_JSON_OBJECT = re.compile(r"[\s\ufeff]*\{")
_JSON_ITEMS = re.compile(r'"items"\s*:\s*\[')
_JSON_GAP = re.compile(r"[\s,]*")


class Item(NamedTuple):
    link: str
    #: The field's name in lower case, and its text.
    field: str
    stamp: str


def items_of(text: str) -> Iterator[Item]:
    if _JSON_OBJECT.match(text):
        return _json_items(text)
    is_sitemap = _SITEMAP.search(text, 0, HEAD_BYTES)
    if is_sitemap and "publication_date" not in text:
        return iter(())
    return filter(None, map(_item, _xml_fields(text, ("url",) if is_sitemap else ("item", "entry"))))


def _json_items(text: str) -> Iterator[Item]:
    """One at a time, so that those before a cut or a fault still count."""
    start = _JSON_ITEMS.search(text)
    decoder, position = json.JSONDecoder(strict=False), start.end() if start else len(text)
    with suppress(ValueError, RecursionError):
        while gap := _JSON_GAP.match(text, position):
            item, position = decoder.raw_decode(text, gap.end())
            if isinstance(item, dict):
                link, stamp = item.get("url") or _if_address(item.get("id")), item.get("date_published")
                if isinstance(link, str) and isinstance(stamp, str):
                    yield Item(link[:_MAX_VALUE], "date_published", stamp)


def _xml_fields(text: str, item_names: tuple[str, ...]) -> Iterator[dict[str, str]]:
    """For each item, the first value under each name."""
    fields: dict[str, str] | None = None
    opaque = feed_base = ""
    for tag in _TAG.finditer(text):
        if not tag[2]:
            continue
        closing, name, attributes = tag[1], tag[2].lower(), tag[3][:_MAX_VALUE]
        if name in item_names:
            # The next item also ends one that was left open.
            if fields:
                yield fields
            fields = None if closing else {"feed_base": feed_base, **_attributes(attributes)}
            opaque = ""
        elif opaque:
            opaque = "" if closing and name == opaque else opaque
        elif closing:
            continue
        elif name == "feed":
            feed_base = _attributes(attributes).get("base", "")
        elif name in _OPAQUE:
            opaque = "" if attributes.endswith("/") else name
        elif fields is not None and not fields.get(name):
            fields[name] = _value(name, _attributes(attributes), text, tag.end())
    if fields:
        yield fields


def _value(name: str, attributes: dict[str, str], text: str, start: int) -> str:
    if "href" in attributes:
        is_page = attributes.get("rel", "alternate") == "alternate" and "html" in attributes.get("type", "html")
        return attributes["href"] if is_page else ""
    value = _VALUE.match(text, start, start + _MAX_VALUE)
    if not value or attributes.get("ispermalink") == "false":
        return ""
    words = (value[1] or _unescaped(value[2] or "")).strip()
    return _if_address(words) if name in ("guid", "id") else words


def _item(fields: dict[str, str]) -> Item | None:
    link = next(filter(None, map(fields.get, _LINKS)), None)
    field = next(filter(fields.get, _STAMPS), None)
    if not link or not field:
        return None
    with suppress(ValueError):
        return Item(urljoin(urljoin(fields["feed_base"], fields.get("base", "")), link), field, fields[field])
    return None


def _attributes(markup: str) -> dict[str, str]:
    return {name.lower(): _unescaped("".join(value)).strip() for name, *value in _ATTRIBUTE.findall(markup)}


def _unescaped(text: str) -> str:
    # `html.unescape` alone would also read the `&copy` of `?a=1&copy=2`.
    return _REFERENCE.sub(lambda reference: html.unescape(reference[0]), text)


def _if_address(identifier: object) -> str:
    return identifier if isinstance(identifier, str) and identifier.startswith(("http://", "https://", "/")) else ""
