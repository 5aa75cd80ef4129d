"""Why a page is not worth keeping. A notice counts only where the page says little else."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import filterfalse
from typing import Any
from unicodedata import normalize

from webdate_spark.quality.reading import Reading, count_of, text_size
from webdate_spark.settings.quality import Reason

# Sizes are those of `text_size`: a Japanese character is 3, an English word about 5.
_NOTICE_IN_TEMPLATE = 1_800
_NOTICE_ALONE = 520
_WALL = 1_300
_NEXT_TO_NOTHING = 45
_FEW_LINK_WORDS = 200
_CHAT_LINES = 8
_CHAT_SAMPLE = 1_000

_TITLE_PARTS = re.compile(r"\s[-–—·•»:]+\s|[|｜]|::|:\s")
_WITHOUT_ORNAMENT = re.compile(r"[^\W_](?:.*[^\W_])?")
_SENTENCE = re.compile(r"[。．！？]|\w \w+ \w+[.!?]|(?:ます|です|した|さい)\b")
_SENTENCE_END = re.compile(r"[。！]|[.!]\s")
_REFRESH = re.compile(r"\s*(\d{1,4})(?:\.\d*)?\s*[;,]\s*(?:url\s*=)?\s*['\"]?[^\s'\"]", re.IGNORECASE)
_SCRIPT_REDIRECT = re.compile(r"location(?:\.href)?\s*=\s*['\"]|location\.replace\(")
_TIME = re.compile(r":[0-5]\d(?<=\d:\d\d)(?::[0-5]\d)?")
_SPEAKER = re.compile(r"<[@+]?[\w|^`-]{2,20}>|\b\w{1,12}(?=[ \x1f]{0,3}[>＞][ \x1f　])")
# A counter's pixel is no picture.
_PICTURE = "img:not([width='0'], [width='1'], [style*='-999'], [style*='none']), embed, object, video"
_CHAT_WORDS = ("chat", "チャット", "irc", "slack", "discord", "gitter")
_NOTICES: tuple[Reason, ...] = ("not_found", "blocked", "ad", "closed", "moved", "under_construction")


def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("data/junk.toml").read_text(encoding="utf-8"))


@cache
def _phrases() -> dict[str, re.Pattern[str]]:
    table = _table()
    shared, _ = table.pop("words"), table.pop("ad_servers")
    table["any"] = {"headline": [pattern for reason in _NOTICES for pattern in table[reason]["headline"]]}
    return {
        f"{reason}.{kind}": re.compile(re.sub(r"<(\w+)>", lambda name: f"(?:{shared[name[1]]})", "|".join(patterns)))
        for reason, kinds in table.items()
        for kind, patterns in kinds.items()
    }


@cache
def _ad_servers() -> tuple[str, ...]:
    return tuple(f".{host}" for host in _table()["ad_servers"])


def _plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).lower().replace("’", "'").split())


def faults(reading: Reading) -> Iterator[Reason]:
    """Every reason that holds, `profile` and `diary` aside, the most telling first."""
    status = reading.page.status or 200
    if status >= 400:
        yield "broken"
    if 300 <= status < 400 and status != 304:
        yield "moved"
    if f".{reading.links.place.host}".endswith(_ad_servers()):
        yield "ad"
    has_frames = bool(reading.elements["frame"])
    if reading.running_size < _NOTICE_IN_TEMPLATE and reading.prose_size < 2 * _NOTICE_IN_TEMPLATE and not has_frames:
        yield from _notices(reading)
        yield from _lack_of_text(reading)
    if _is_chat(reading):
        yield "chat"


def personal_reasons(reading: Reading, creator: str, content: list[str]) -> Iterator[Reason]:
    phrases = _phrases()
    names = _headlines(reading)
    file_name = reading.links.place.path.lower().rstrip("/").rpartition("/")[2].partition(".")[0]
    fields = set(phrases["profile.field"].findall(_plain(reading.page.flat.text[:4_000])))
    is_named = any(map(phrases["profile.headline"].fullmatch, [*names, file_name]))
    if (is_named and (creator == "personal" or len(fields) > 1)) or (len(fields) > 3 and creator == "personal"):
        yield "profile"
    if content[0] == "profile_or_diary" or (creator == "personal" and any(map(phrases["diary.name"].search, names))):
        yield "diary"


def _headlines(reading: Reading) -> list[str]:
    """The parts of the title, and the main headings."""
    parts = [*_TITLE_PARTS.split(reading.page.title[:200]), *reading.headings]
    return _unadorned(parts)


def _unadorned(lines: Iterable[str]) -> list[str]:
    return [found[0] for line in lines if (found := _WITHOUT_ORNAMENT.search(_plain(line)))]


def _opening_lines(reading: Reading) -> list[str]:
    """On a page that says next to nothing, its first words and those under its heading serve as headlines."""
    strings = reading.strings
    lines = strings[:6] if reading.link_size < _FEW_LINK_WORDS else []
    for heading in reading.headings:
        if heading in strings:
            after = len(strings) - strings[::-1].index(heading)
            lines += [string for string in strings[after : after + 1] if string not in reading.links.text]
    return _unadorned(_SENTENCE_END.split(line, maxsplit=1)[0] for line in lines)


def _notices(reading: Reading) -> Iterator[Reason]:
    phrases = _phrases()
    size = reading.prose_size
    headlines = _headlines(reading)
    is_bare = size < _NOTICE_ALONE
    if size < _NOTICE_ALONE // 2:
        headlines += _opening_lines(reading)
    named = list(filter(phrases["any.headline"].fullmatch, headlines))
    # A wall may say more than a notice, but it has no site around it and is no post.
    may_say = is_bare or (
        size < _WALL and reading.link_size < _NOTICE_ALONE and "article:published_time" not in reading.page.meta
    )
    if not (named or may_say):
        return
    text = _plain(reading.page.flat.text[:6_000])
    is_about_notices = any(map(phrases["article.name"].search, headlines))
    for reason in _NOTICES:
        is_named = any(map(phrases[f"{reason}.headline"].fullmatch, named))
        if not (is_named or is_bare or reason in ("blocked", "ad")):
            continue
        is_said = may_say and not is_about_notices and _is_said(reading, reason, text)
        if is_said or (is_named and _is_headline_enough(reading, reason, text)) or _shows(reading, reason):
            yield reason


def _is_said(reading: Reading, reason: Reason, text: str) -> bool:
    said = _phrases()[f"{reason}.sentence"].search(text)
    # Whoever quotes "Page not found", or links to it, writes about it.
    if not said or text.endswith(('"', "“", "「"), 0, said.start()):
        return False
    # A notice may be a link to the new address, but one link among hundreds is an entry of an index.
    may_be_link = reason == "ad" or (reason == "moved" and reading.link_size < _NOTICE_IN_TEMPLATE)
    return may_be_link or said[0] not in _plain(reading.links.text[:6_000])


def _is_headline_enough(reading: Reading, reason: Reason, text: str) -> bool:
    if reason in ("not_found", "ad"):
        return True
    if reason == "blocked":
        return reading.prose_size < _WALL
    # Shops move, close and are rebuilt too.
    return reading.prose_size < _NOTICE_ALONE and not _phrases()["premises.word"].search(text)


def _shows(reading: Reading, reason: Reason) -> bool:
    """What the markup gives away in any language."""
    page = reading.page
    if reading.prose_size >= _NOTICE_ALONE:
        return False
    if reason == "moved":
        # A picture that is shown for a while is a title page.
        refresh = _REFRESH.match(page.meta.get("refresh", "")[:100])
        return bool(refresh and int(refresh[1]) <= (1 if reading.elements["img"] else 30)) or (
            reading.size < _FEW_LINK_WORDS
            and any(len(code := script.text) < 300 and _SCRIPT_REDIRECT.search(code) for script in page.scripts)
        )
    if reason == "blocked":
        # Under a heading, the page has a subject of its own, and the form is the site's.
        is_form = 0 < reading.size < _NOTICE_ALONE and not reading.headings
        field = page.body.select_one("input[type=password i]") if is_form else None
        return field is not None and not field.closest("[hidden], [style*=none], [id*=hidden]")
    return reason == "ad" and bool(_phrases()["ad.host"].match(reading.links.place.host))


def _lack_of_text(reading: Reading) -> Iterator[Reason]:
    if reading.link_size > 2 * _FEW_LINK_WORDS or reading.prose_size > _NOTICE_ALONE // 2:
        return
    if any("//" not in (frame.attr("src") or "//") for frame in reading.elements["iframe"]):
        return
    phrases = _phrases()
    strings = [_plain(string) for string in reading.strings if string not in reading.links.text]
    prose = phrases["empty.footer"].sub("", " ".join(filterfalse(phrases["empty.script"].search, strings)))
    labels = [_plain(link.text) for link in reading.elements["a"] if not link.find("a")]
    # Links that offer something make a menu; links that only lead back or onward do not.
    offers = text_size("".join(filterfalse(phrases["empty.navigation"].search, labels)))
    if max(text_size(prose), offers) > _NEXT_TO_NOTHING or _SENTENCE.search(prose):
        return
    if reading.page.body.select_one(_PICTURE):
        yield "image_only"
    elif not offers and text_size(prose) <= _NEXT_TO_NOTHING // 3:
        yield "empty"


def _is_chat(reading: Reading) -> bool:
    """Many timed lines on a page named as a chat, or a few speakers taking turns. Questions and answers are none."""
    phrases = _phrases()
    text = reading.page.flat.text
    name = f"{reading.page.title} {reading.links.place.path}".lower()
    is_named = (
        any(map(name.__contains__, _CHAT_WORDS))
        and phrases["chat.name"].search(name)
        and not phrases["article.name"].search(name)
    )
    middle, reach = len(text) // 2, _CHAT_SAMPLE * (20 if is_named else 1)
    sample = text[max(middle - reach, 0) : middle + reach]
    has_speakers = count_of(">＞", sample) >= _CHAT_LINES and "</" not in sample
    times = len(_TIME.findall(sample)) if is_named or has_speakers or count_of(":", sample) >= _CHAT_LINES else 0
    if not (has_speakers or times >= _CHAT_LINES // 2) or phrases["chat.questions"].search(name):
        return False
    if is_named and times >= max(_CHAT_LINES, len(sample) / _CHAT_SAMPLE) and not reading.elements["pre"][2:]:
        return True
    events = len(phrases["chat.event"].findall(sample))
    if not (is_named or events or times >= _CHAT_LINES):
        return False
    speakers = _SPEAKER.findall(sample) if has_speakers else []
    takes_turns = len(speakers) >= _CHAT_LINES and 1 < len(set(speakers)) <= len(speakers) * 2 / 3
    return takes_turns or (events > 1 and times >= _CHAT_LINES // 2)
