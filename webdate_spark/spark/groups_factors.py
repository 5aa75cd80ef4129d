"""The factors of a top page and of its members, as Spark SQL over the links between crawled pages."""

from collections.abc import Mapping

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from webdate_spark.quality.signature import TEXT_WORDS, TITLE_WORDS
from webdate_spark.quality.staged import SIGNATURE

# What both ends of a link are compared by.
_COMPARED = [name for name in SIGNATURE.names if name not in ("links", "up_links", "frames", "previous", "next")]
_END = f"struct({', '.join(f'signature.{name}' for name in _COMPARED)}, size(signature.links) AS link_count, url)"


def _similarity(field: str, words: int) -> str:
    """The cosine of two sets of bits."""

    def count(bits: str) -> str:
        return "(" + " + ".join(f"bit_count({bits.format(f'{field}[{word}]')})" for word in range(words)) + ")"

    return f"{count('source.{0} & target.{0}')} / sqrt(greatest({count('source.{0}')} * {count('target.{0}')}, 1))"


# Of one link from `source` to `target`. Each lies between 0 and about 1.
MEMBER_FACTORS = {
    "bias": "1",
    "same_folder": "source.folder = target.folder",
    "text_similarity": _similarity("text_bits", TEXT_WORDS),
    "title_similarity": _similarity("title_bits", TITLE_WORDS),
    "same_style": "source.style = target.style",
    "in_series": "position <= source.numbered_links",
    "same_stem": "source.stem = target.stem",
    "links_back": "links_back",
    "is_leaf": "target.link_count <= 2",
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


def margin(weights: Mapping[str, float], prefix: str) -> str:
    return " + ".join(f"{weight:f}D * {prefix}_{name}" for name, weight in weights.items())


def own_factors(pages: DataFrame) -> DataFrame:
    return pages.selectExpr("*", f"{_END} AS source").selectExpr("*", *_columns(OWN_FACTORS, "top"))


def _columns(factors: Mapping[str, str], prefix: str) -> list[str]:
    return [f"double({sql}) AS {prefix}_{name}" for name, sql in factors.items()]


def links_with_factors(pages: DataFrame) -> DataFrame:
    """A row per link whose target was crawled, and one from each page to itself, at `position` 0.

    `pages` has `page_id`, `site`, `url`, `fetched_at`, `usefulness` and `signature`. Of a URL's captures only the
    latest has links and is linked to, so repeated captures multiply nothing.
    """
    targets = pages.groupBy("site", F.col("signature.key").alias("target_key")).agg(
        F.expr(
            f"max_by(struct({_END} AS target, concat(signature.links, signature.up_links) AS its_links, page_id), "
            "struct(page_id IS NOT NULL, fetched_at, page_id)) AS latest"
        )
    )
    sources = pages.selectExpr(
        "site",
        "page_id",
        "usefulness",
        f"{_END} AS source",
        "signature.frames",
        "signature.previous",
        "signature.next",
        "posexplode(array_union(concat(array(signature.key), signature.links, signature.frames), "
        "array_compact(array(signature.previous, signature.next)))) AS (position, target_key)",
    ).selectExpr(
        "site",
        "page_id",
        "source",
        "position",
        "target_key",
        "if(position = 0, usefulness, NULL) AS usefulness",
        "position BETWEEN 1 AND source.link_count AS is_down",
        "position > 0 AND array_contains(frames, target_key) AS is_frame",
        "target_key <=> previous AS is_previous",
        "target_key <=> next AS is_next",
    )
    links = (
        sources.join(targets, ["site", "target_key"], "inner")
        .selectExpr("*", "latest.target", "array_contains(latest.its_links, source.key) AS links_back")
        .withColumn("is_latest", F.expr("position = 0 AND latest.page_id <=> page_id"))
        .drop("latest")
        .selectExpr("*", *_columns(MEMBER_FACTORS, "member"), *_columns(OWN_FACTORS, "top"))
    )
    # The window holds one page's links, which are capped. Whole numbers sum alike in any order.
    of_source = Window.partitionBy("site", "source.key", "page_id")
    means = {
        f"top_linked_{name}": F.expr(f"avg(if(is_down, round(member_{name} * 1024), NULL))").over(of_source) / 1024
        for name in LINKED_FACTORS
    }
    totals = {"linked": F.expr("count_if(is_down)").over(of_source), "is_latest": F.max("is_latest").over(of_source)}
    counted = links.withColumns(means | totals).where("position = 0 OR is_latest").fillna(0.0, list(means))
    # A menu's link among a work's chapters.
    odd_title = F.expr("greatest(top_linked_title_similarity - member_title_similarity, 0D) * 2")
    return counted.withColumn("member_odd_title", odd_title)
