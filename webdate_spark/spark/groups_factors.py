"""The factors of a top page and of its members, as Spark SQL over the links between crawled pages."""

from collections.abc import Mapping

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from webdate_spark.quality.signature import TEXT_WORDS, TITLE_WORDS
from webdate_spark.quality.staged import SIGNATURE

# What both ends of a link are compared by.
_COMPARED = [name for name in SIGNATURE.names if name not in ("links", "up_links", "frames", "previous", "next")]
_END = f"struct({', '.join(f'signature.{name}' for name in _COMPARED)}, size(signature.links) AS link_count)"


def _similarity(field: str, words: int) -> str:
    """The cosine of two sets of bits."""

    def count(bits: str) -> str:
        return "(" + " + ".join(f"bit_count({bits.format(f'{field}[{word}]')})" for word in range(words)) + ")"

    return f"{count('source.{0} & target.{0}')} / sqrt(greatest({count('source.{0}')} * {count('target.{0}')}, 1))"


# Of one link from `source` to `target`. Each lies between 0 and about 1.
MEMBER_FACTORS = {
    "bias": "1",
    "same_folder": "source.folder = target.folder",
    "text_similarity": "text_similarity",
    "title_similarity": "title_similarity",
    "same_style": "source.style = target.style",
    "in_series": "position <= source.numbered_links",
    "same_stem": "source.stem = target.stem",
    "links_back": "links_back",
    "is_leaf": "target.link_count <= 2 AND NOT target.is_post",
    "is_index": "target.is_index",
    "is_contents": "target.is_contents",
    "is_home": "target.is_home",
    "is_post": "target.is_post",
    "is_site_page": "target.is_site_page",
    "has_own_series": "target.numbered_links > 0 AND target.series != source.series",
    "outside_series": "source.numbered_links > 0 AND position > source.numbered_links AND source.stem != target.stem",
    "from_folder_index": "source.is_index AND NOT source.is_home AND source.folder = target.folder",
    "from_home": "source.is_home",
    "from_home_to_folder": "source.is_home AND source.folder != target.folder",
}

# Of a page by itself.
OWN_FACTORS = {
    "bias": "1",
    "down_share": "source.down_share",
    "down_links": "ln(1 + least(source.link_count, 10)) / ln(11)",
    "index_name": "source.is_index",
    "contents_name": "source.is_contents",
    "home": "source.is_home",
    "numbered_links": "source.numbered_share",
    "link_text": "source.link_text_share",
    "post": "source.is_post AND NOT source.is_index",
    "site_page": "source.is_site_page",
}

# Of a page by the pages that it links to: the mean of a member factor, so that a part of them tells as much as all.
LINKED_FACTORS = (
    "same_folder",
    "text_similarity",
    "title_similarity",
    "same_style",
    "same_stem",
    "links_back",
    "is_leaf",
    "is_index",
    "is_post",
    "is_site_page",
    "has_own_series",
)


# A link whose title is unlike the others': a menu's link among a work's chapters. A member factor too.
ODD_TITLE = "odd_title"

Weights = Mapping[str, float]


def weighted(weights: Weights, factors: Mapping[str, str], prefix: str = "") -> str:
    """The weighted sum of those factors that have a weight, in SQL."""
    terms = (
        f"{weights[prefix + name]:f}D * double({sql})" for name, sql in factors.items() if prefix + name in weights
    )
    return f"({' + '.join(terms) or '0D'})"


def as_sources(pages: DataFrame) -> DataFrame:
    """With the column that `OWN_FACTORS` read."""
    return pages.selectExpr("*", f"{_END} AS source")


def crawled_links(pages: DataFrame) -> DataFrame:
    """A row per link whose target was crawled, and one from each page to itself, at `position` 0.

    `pages` has `page_id`, `site`, `url`, `fetched_at`, `usefulness` and `signature`. Of a URL's captures only the
    latest is linked to, so repeated captures multiply nothing.
    """
    targets = pages.groupBy("site", F.col("signature.key").alias("target_key")).agg(
        F.expr(
            f"max_by(struct({_END} AS target, concat(signature.links, signature.up_links) AS its_links, page_id), "
            "struct(page_id IS NOT NULL, fetched_at, page_id)) AS latest"
        )
    )
    sources = as_sources(pages).selectExpr(
        "*",
        "posexplode(array_union(concat(array(signature.key), signature.links, signature.frames), "
        "array_compact(array(signature.previous, signature.next)))) AS (position, target_key)",
    )
    narrow = sources.selectExpr(
        "site",
        "page_id",
        "source",
        "position",
        "target_key",
        "if(position = 0, struct(url, usefulness), NULL) AS own",
        "position > 0 AND array_contains(signature.frames, target_key) AS is_frame",
        "target_key <=> signature.previous AS is_previous",
        "target_key <=> signature.next AS is_next",
    )
    links = narrow.join(targets, ["site", "target_key"], "inner").selectExpr(
        *narrow.columns,
        "latest.target",
        "position BETWEEN 1 AND source.link_count AS is_down",
        "array_contains(latest.its_links, source.key) AS links_back",
        "position = 0 AND latest.page_id <=> page_id AS is_latest",
    )
    return links.selectExpr(
        "*",
        f"{_similarity('text_bits', TEXT_WORDS)} AS text_similarity",
        f"{_similarity('title_bits', TITLE_WORDS)} AS title_similarity",
    )


def with_margins(
    links: DataFrame, tops: Mapping[str, Weights], members: Mapping[str, Weights], *kept: str
) -> DataFrame:
    """The `kept` expressions, the count of `linked` pages, and a margin under each name of `tops` and `members`.

    A margin is linear, so each link's share is summed before the shuffle, which then carries a few numbers in place
    of every factor. `is_latest` now holds for all the links of a URL's latest capture.
    """
    linked = {name: MEMBER_FACTORS[name] for name in LINKED_FACTORS}
    shares = {name: weighted(weights, linked, "linked_") for name, weights in tops.items()} | {
        "title": "title_similarity"
    }
    narrow = links.selectExpr(
        *("site", "page_id", "source.key AS source_key", "position", "is_down", "is_latest", "title_similarity"),
        f"struct({', '.join(kept)}) AS kept",
        *(f"{weighted(weights, OWN_FACTORS)} AS {name}" for name, weights in tops.items()),
        *(f"{weighted(weights, MEMBER_FACTORS)} AS {name}" for name, weights in members.items()),
        # Whole numbers sum alike in any order.
        *(f"if(is_down, rint({share} * 1024), NULL) AS share_{name}" for name, share in shares.items()),
    )
    # The window holds one page's links, which are capped.
    of_source = "OVER (PARTITION BY site, source_key, page_id)"
    means = {name: f"coalesce(avg(share_{name}) {of_source} / 1024, 0D)" for name in shares}
    odd_title = f"greatest({means['title']} - title_similarity, 0D) * 2"
    return narrow.selectExpr(
        *("site", "page_id", "source_key", "position", "is_down", "kept.*"),
        f"count_if(is_down) {of_source} AS linked",
        f"max(is_latest) {of_source} AS is_latest",
        *(f"{name} + {means[name]} AS {name}" for name in tops),
        *(f"{name} + {weights.get(ODD_TITLE, 0):f}D * {odd_title} AS {name}" for name, weights in members.items()),
    )
