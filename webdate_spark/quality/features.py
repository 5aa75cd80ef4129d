"""What the classes and usefulness are judged from. Training and the job both call this."""

from math import log1p

from webdate_spark.quality.cues import find_cues
from webdate_spark.quality.reading import Reading

_LONGEST_CHARACTERS = 200
_MANY_LINKS = 8


def class_features(reading: Reading) -> list[str]:
    """Features that are present or absent: cue words by part of the page, and the page's shape."""
    page, place = reading.page, reading.links.place
    body = reading.running_text[-_LONGEST_CHARACTERS:] + reading.sample
    return [
        "bias",
        *find_cues("title", f" {page.title} "),
        *find_cues("edges", f" {reading.edges} {page.meta.get('generator', '')} "),
        *find_cues("body", body),
        *find_cues("host", f"/{place.host}/"),
        *find_cues("path", place.path[:300]),
        *_shape(reading),
    ]


def _shape(reading: Reading) -> list[str]:
    page, links, elements = reading.page, reading.links, reading.elements
    inside = len(links.up) + len(links.down)
    share = reading.link_text_share
    is_list = reading.running_size < 2 * reading.link_size
    holds = {
        "no_prose": reading.prose_size < 300,
        "little_running_text": reading.running_size < 600,
        "some_running_text": reading.running_size > 2_000,
        "much_running_text": reading.running_size > 6_000,
        "mostly_links": share > 0.5,
        "few_link_words": share < 0.1,
        "list_of_own_pages": is_list and len(links.down) >= _MANY_LINKS // 2 and len(links.down) > len(links.up),
        "list_of_other_sites": is_list and links.external >= _MANY_LINKS // 2 and links.external > inside,
        "few_links": inside < 5,
        "many_links": inside > 60,
        "very_many_links": inside > 130,
        "many_scripts": len(page.scripts) > 12,
        "very_many_scripts": len(page.scripts) > 25,
        "no_scripts": not page.scripts,
        "many_images": len(elements["img"]) > 15,
        "preformatted": elements["pre"],
        "tabular": elements["table"] and reading.prose_size > 900 + 2 * reading.running_size,
        "index_file": links.place.path.endswith(("/index.html", "/index.htm")) or links.place.path == links.place.root,
        "generator": "generator" in page.meta,
        "author": "author" in page.meta,
        "keywords": "keywords" in page.meta,
        "social_card": "og:image" in page.meta,
        "social_account": "fb:app_id" in page.meta or "twitter:site" in page.meta,
        "body_colours": page.body.attr("bgcolor") or page.body.attr("background"),
    }
    return [name for name, value in holds.items() if value]


def usefulness_signals(reading: Reading, features: list[str]) -> dict[str, float]:
    """Each lies between 0 and about 1. `features` are the page's `class_features`."""
    names = " ".join(features)

    def cue_share(cue: str) -> float:
        return min(names.count(cue) / 3, 1.0)

    return {
        "bias": 1.0,
        "prose": _scaled(reading.prose_size, 100, 20_000),
        "running_text": _scaled(reading.running_size, 300, 20_000),
        "link_text": reading.link_text_share,
        "code": float("preformatted" in features),
        "explaining": cue_share("explaining:"),
        "diary": cue_share("diary:"),
        "promotion": cue_share("promotion:"),
        "formality": float("formality:title:1" in features),
        "listing": float("contents:title:1" in features or "list_of_own_pages" in features),
        "chat": cue_share("chat:"),
        "many_scripts": float("many_scripts" in features),
    }


def _scaled(amount: float, unit: float, most: float) -> float:
    return log1p(min(amount, most) / unit) / log1p(most / unit)
