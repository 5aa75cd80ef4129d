"""The few numbers from which pages are grouped. URLs, words and styles appear only as hashes."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from xxhash import xxh3_64_intdigest

from webdate_spark.page.links import folder_of
from webdate_spark.page.tree import Element
from webdate_spark.quality.reading import Reading
from webdate_spark.quality.sequence import at_the_ends, neighbours

TITLE_WORDS = 2
TEXT_WORDS = 4

_UP_LINKS = 8
_LABELS_READ = 12
_SERIES_LENGTH = 3
_HALF = 1 << 63
# Mixes both characters of a pair into the low bits.
_MIXING_PRIME = 1_009
_BIT = [1 << place for place in range(64 * TEXT_WORDS)]
_DIGITS = re.compile(r"\d+")
_NUMBERED_LABEL = re.compile(
    r"\s*(?:第\s*[\d一二三四五六七八九十百]+|その[\d一二三四五六七八九十]|[(（]?\d{1,3}(?:[.．)）:：、章話回\s]|$)|[①-⑳]"
    r"|(?:chapter|part|lesson|section|step|vol|no|episode|appendix)\W*[\dIVX])",
    re.IGNORECASE,
)
_NO_PAGE = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".pdf", ".zip", ".lzh", ".gz", ".mp3", ".xml", ".txt")
_INDEX_NAME = re.compile(r"(?:(?:index|default|home|top|main|welcome)(?:[-_.]?[a-z]{1,2})?\.\w+)?")
_CONTENTS = re.compile(
    r"mokuji|mokuzi|(?<![a-z])(?:toc|contents?|overview|cover)\.|目次|もくじ|インデックス|table of contents"
)
_POST_PATH = re.compile(
    r"/(?:19|20)\d\d[-/]?[01]\d|/(?:archives?|posts?|entry|entries|blog|diary|nikki|news|articles?|tags?"
    r"|categor(?:y|ies))[-/]|[?&]p=\d"
)
_BLOG_ENGINE = re.compile("wordpress|movable type|blogger|hexo|ghost|tdiary|typepad|tumblr", re.IGNORECASE)
_SITE_PAGE = re.compile(
    r"(?<![a-z])(?:about|profile?|links?|contact|privacy|policy|sitemap|news|whatsnew|bbs|rireki|kou?sh?in)(?![a-z])"
    r"|更新(?:履歴|情報)|リンク集|プロフィール|自己紹介|お知らせ|問い?合わ?せ|この(?:サイト|ホームページ)について|掲示板"
)
_TERM = re.compile(r"[一-鿿]{2}|[ァ-ヶー]{3,}|[a-zà-ÿа-я]{5,}|[가-힣]{2}")
_TERMS_KEPT = 32
_BODY_STYLE = ("bgcolor", "background", "text", "link")


def signature(reading: Reading, max_links: int) -> dict[str, Any]:
    page, links = reading.page, reading.links
    place = links.place
    key = place.key(place.path)
    name = place.path[len(place.folder) :].lower()
    title = page.title[:80].lower()
    is_index = bool(_INDEX_NAME.fullmatch(name))
    is_contents = bool(_CONTENTS.search(f"{name} {title}"))
    is_post = _is_post(reading)
    # Most of the web is posts, whose links and words could not win them a group, and are not read.
    down = {} if is_post and not (is_index or is_contents) else _distinct_pages(reading, links.down, max_links + 1)
    down.pop(key, None)
    shape, series, others = _split_series(list(down)[:max_links])
    upward = [] if is_post else at_the_ends(links.up)
    upward = [link for link in upward if place.folder.startswith(link[0][: link[0].rfind("/")])]
    terms = [] if is_post and not down else _frequent_terms(f"{title} {reading.sample[:200].lower()}")
    frames = [place.resolve((frame.attr("src") or "").strip()) for frame in reading.elements["frame"][:_UP_LINKS]]
    previous, following = neighbours(reading, key, is_post)
    return {
        "key": _hash(key),
        "folder": _hash(place.key(place.folder)),
        # The folder in which its neighbours lie, whether it is spelt `/a/b.html` or `/a/b/`.
        "shelf": _hash(folder_of(key) or key),
        # Links to its own folder or below; the first `numbered_links` differ from others only in a number.
        "links": list(map(_hash, series + others)),
        "numbered_links": len(series),
        # Their commonest URL without its numbers.
        "series": _hash(shape),
        # Links to the pages of folders above.
        "up_links": list(map(_hash, _distinct_pages(reading, upward, _UP_LINKS))),
        "frames": [_hash(place.key(path)) for path in frames if path],
        "previous": previous and _hash(previous),
        "next": following and _hash(following),
        "stem": _hash(_stem(key)),
        "is_index": is_index,
        "is_home": is_index and place.folder == place.root,
        "is_contents": is_contents,
        # A post of a blog or a news site is complete in itself, whatever leads to it.
        "is_post": is_post,
        # "About", "links", "what's new": a page of the site, and of no work on it.
        "is_site_page": bool(_SITE_PAGE.search(f"{name} {title[:20]}")),
        "down_share": len(links.down) / max(len(links.down) + len(links.up) + links.external, 1),
        "numbered_share": max(len(series) / max(len(down), 1), _numbered_label_share(reading, list(down.values()))),
        "link_text_share": reading.link_text_share,
        "style": _style(reading),
        "title_bits": _bits(_bigram_codes(title), TITLE_WORDS),
        "text_bits": _bits(map(crc32, map(str.encode, terms)), TEXT_WORDS),
    }


def _hash(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace")) - _HALF


def _distinct_pages(reading: Reading, links: list[tuple[str, Element]], limit: int) -> dict[str, Element]:
    """The first link to each page, by the page's key."""
    key_of = reading.links.place.key
    found: dict[str, Element] = {}
    seen = set()
    for path, element in links:
        path = path.partition("#")[0]
        if path not in seen and not path.lower().endswith(_NO_PAGE):
            seen.add(path)
            found.setdefault(key_of(path), element)
            if len(found) == limit:
                break
    return found


def _stem(key: str) -> str:
    """`novel.html`, `novel0.html` and `novel_12.html` have one stem."""
    folder, _, name = key.rpartition("/")
    return f"{folder}/{_DIGITS.split(name.partition('.')[0], maxsplit=1)[0].rstrip('-_')}"


def _split_series(keys: list[str]) -> tuple[str, list[str], list[str]]:
    if len(keys) < _SERIES_LENGTH:
        return "", [], keys
    shapes = "\0".join(keys).encode(errors="replace").translate(None, b"0123456789").split(b"\0")
    counts = Counter(shapes)
    series: list[str] = []
    others: list[str] = []
    for key, shape in zip(keys, shapes, strict=False):
        (series if counts[shape] >= _SERIES_LENGTH else others).append(key)
    return max(counts, key=counts.__getitem__).decode(), series, others


def _numbered_label_share(reading: Reading, elements: list[Element]) -> float:
    """The share of links that stand in an `<ol>` or whose text starts with a number."""
    if len(elements) < _SERIES_LENGTH:
        return 0.0
    some = elements[:: len(elements) // _LABELS_READ + 1]
    has_lists = reading.elements["ol"]
    numbered = [link for link in some if _NUMBERED_LABEL.match(link.text) or (has_lists and link.closest("ol"))]
    return len(numbered) / len(some)


def _is_post(reading: Reading) -> bool:
    meta = reading.page.meta
    return bool(
        "article:published_time" in meta
        or _POST_PATH.search(reading.links.place.path)
        or _BLOG_ENGINE.search(meta.get("generator", ""))
    )


def _style(reading: Reading) -> int:
    """The body's colours and the names of the first style sheets."""
    sheets = [href for link in reading.elements["link"][:30] if ".css" in (href := link.attr("href") or "")]
    names = [href.partition("?")[0].rpartition("/")[2] for href in sheets[:2]]
    colours = [(reading.page.body.attr(name) or "").rpartition("/")[2] for name in _BODY_STYLE]
    return _hash(" ".join(names + colours).lower())


def _frequent_terms(text: str) -> list[str]:
    terms = _TERM.findall(text)
    return terms if len(terms) <= _TERMS_KEPT else [term for term, _ in Counter(terms).most_common()[:_TERMS_KEPT]]


def _bigram_codes(text: str) -> list[int]:
    """Two UTF-16 units, read as one number, are a pair of characters: no string is built."""
    units = memoryview(text.encode("utf-16-le", "replace"))
    even, odd = (part[: len(part) & ~3].cast("I") for part in (units, units[2:]))
    return [pair % _MIXING_PRIME for pair in (*even, *odd)]


def _bits(codes: Iterable[int], words: int) -> list[int]:
    """A set as `words` signed 64-bit numbers, so that Spark compares two with a few bit counts."""
    width = 64 * words
    bits = sum(map(_BIT.__getitem__, {code % width for code in codes}))
    return memoryview(bits.to_bytes(8 * words, "little")).cast("q").tolist()
