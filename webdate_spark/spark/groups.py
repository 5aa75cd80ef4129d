"""Page groups: find top pages, give each page one parent, and follow the parents to the top.

The plan is one line of seven narrow shuffles with no action. Only joins and aggregates see a whole site.
"""

from datetime import date
from math import ceil, log

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from webdate_spark.quality.chains import follow_parents
from webdate_spark.quality.model import QualityModel
from webdate_spark.settings import Settings
from webdate_spark.spark.groups_factors import OWN_FACTORS, as_sources, crawled_links, weighted, with_margins
from webdate_spark.spark.stage import StageResult, State

STATE_TABLE = "top_pages"

# Spark keeps only the best rows of a window as it goes, up to this many.
_WINDOW_LIMIT = 1_000
# A frame outranks any top page's claim, and that outranks the page before in a chain.
_FRAME_RANK = 1_000
_PREVIOUS_RANK = -1_000
_NEXT_RANK = -2_000
# A page none of whose members was crawled tonight is a top page only if it passes the threshold by this much.
_SURE_MARGIN = 1.5

_ACCEPT_CHAIN = (
    "source.style = target.style AND NOT {child}.is_home AND NOT {child}.is_contents"
    " AND (title_similarity > 0.85 OR NOT (source.is_post OR target.is_post))"
)
# A page that could take a later page in.
_MAY_LEAD = "size(signature.links) > 0 OR size(signature.frames) > 0 OR signature.next IS NOT NULL"


def group_pages(staged: DataFrame, state: State, settings: Settings, run_date: date) -> StageResult:
    model = QualityModel.load(settings.quality.model)
    pages = pages_to_group(staged, state, run_date)
    links = scored_links(crawled_links(pages), model, settings.quality.top_threshold)
    return StageResult(groups_of(links), {STATE_TABLE: tops_to_keep(pages, model, settings.quality.tops_per_site)})


def pages_to_group(staged: DataFrame, state: State, run_date: date) -> DataFrame:
    """Tonight's pages, and the possible top pages of earlier nights, which have no `page_id`."""
    # A page that is an error or a wall is no part of a work. Neither is one whose place is unknown.
    is_apart = "site IS NULL OR status >= 300 OR junk IN ('broken', 'not_found', 'blocked', 'ad', 'closed', 'moved')"
    tonight = staged.where("signature IS NOT NULL").selectExpr(
        "page_id",
        f"if({is_apart}, page_id, site) AS site",
        "url",
        "fetched_at",
        "usefulness",
        "signature",
        f"DATE '{run_date.isoformat()}' AS last_seen",
    )
    return tonight.unionByName(state[STATE_TABLE], allowMissingColumns=True) if STATE_TABLE in state else tonight


def scored_links(links: DataFrame, model: QualityModel, threshold: float | None = None) -> DataFrame:
    shift = log(threshold / (1 - threshold)) if threshold else 0.0
    return with_margins(
        links,
        {"top_margin": model.top | {"bias": model.top["bias"] - shift}},
        {"member_margin": model.member},
        *("target_key", "own", "source.shelf", "source.link_count", "is_frame", "is_previous"),
        f"is_next AND {_ACCEPT_CHAIN.format(child='target')} AS leads_on",
        f"is_previous AND {_ACCEPT_CHAIN.format(child='source')} AS follows",
    )


def groups_of(links: DataFrame) -> DataFrame:
    """`page_id`, `group_top`, `group_role` and `group_usefulness`, from links with their margins."""
    return _describe_groups(_join_across_folders(_follow_chains(_choose_parents(links))))


def _choose_parents(links: DataFrame) -> DataFrame:
    """A row per URL, with its captures and the best of the pages that claim it."""
    rank = (
        f"CASE WHEN NOT is_latest THEN NULL WHEN is_frame THEN {_FRAME_RANK} "
        "WHEN is_down AND NOT is_previous AND top_margin > 0 AND member_margin > 0 THEN top_margin + member_margin "
        f"WHEN leads_on THEN {_NEXT_RANK} WHEN follows THEN {_PREVIOUS_RANK} END"
    )
    claims = (
        links.selectExpr("*", f"{rank} AS rank")
        .where("position = 0 OR rank IS NOT NULL")
        .selectExpr(
            "site",
            f"if(rank = {_PREVIOUS_RANK}, source_key, target_key) AS key",
            f"if(position > 0, struct(rank, if(rank = {_PREVIOUS_RANK}, target_key, source_key) AS key), NULL) "
            "AS claim",
            "if(position = 0 AND is_latest, "
            "struct(top_margin, own.url, shelf, linked < link_count AS has_unseen), NULL) AS own",
            "if(position = 0 AND page_id IS NOT NULL, struct(page_id, own.url, own.usefulness), NULL) AS capture",
        )
    )
    return (
        claims.groupBy("site", "key")
        .agg(F.max("claim").alias("claim"), F.max("own").alias("own"), F.collect_list("capture").alias("captures"))
        .selectExpr("site", "key", "coalesce(claim.key, key) AS parent", "own.*", "captures")
    )


def _follow_chains(pages: DataFrame) -> DataFrame:
    """Replace each `parent` with the furthest ancestor that can be reached inside the page's folder."""
    # A page with no parent is the end of its chain wherever it lies, so those are spread evenly.
    blocks = pages.withColumn("block", F.expr("xxhash64(site, if(parent = key, key, shelf))"))
    ordered = blocks.repartition("block").sortWithinPartitions("block", "url", "key")
    return ordered.mapInArrow(follow_parents, blocks.schema)


def _join_across_folders(pages: DataFrame) -> DataFrame:
    """One step more, for a page whose ancestor in another folder has a parent itself."""
    # Each member leaves a note under its own key, where the pages that point to it find it.
    both = pages.selectExpr("*", "explode(if(parent = key, array(false), array(false, true))) AS is_note").selectExpr(
        "site",
        "if(is_note, key, parent) AS meeting",
        "if(is_note, struct(parent, top_margin), NULL) AS note",
        "if(is_note, NULL, struct(key, top_margin, url, has_unseen, captures)) AS page",
    )
    here = "OVER (PARTITION BY site, meeting)"
    noted = both.selectExpr("site", "meeting", "page", f"max(note) {here} AS note")
    # Two pages may point to each other, as an index does whose last chapter leads on to it. The likelier top stays.
    rival = f"max(if(page.key = note.parent, page.top_margin, NULL)) {here}"
    stays = f"struct(note.top_margin AS margin, meeting AS key) > struct({rival} AS margin, note.parent AS key)"
    lifted = noted.selectExpr(
        "site", "page", f"if(note IS NULL OR ({rival} IS NOT NULL AND {stays}), meeting, note.parent) AS top"
    )
    return lifted.where("page IS NOT NULL").select("site", "top", "page.*")


def _describe_groups(pages: DataFrame) -> DataFrame:
    group = "OVER (PARTITION BY site, top)"
    score = "rint(array_max(captures.usefulness) * 10000)"
    described = pages.selectExpr(
        "*",
        # Where a chain was too long to reach its top, its best page stands in, so `group_top` is always a top page.
        f"max(struct(key = top, top_margin, key, url)) {group} AS head",
        f"count(*) {group} AS size",
        f"max({score}) {group} / 10000 AS best",
        f"avg({score}) {group} / 10000 AS mean",
    ).selectExpr("*", "inline(captures) AS (page_id, capture_url, usefulness)")
    return described.selectExpr(
        "page_id",
        "if(key = head.key, capture_url, head.url) AS group_top",
        f"CASE WHEN key != head.key THEN 'member' WHEN size > 1 OR (top_margin > {_SURE_MARGIN} AND has_unseen) "
        "THEN 'top' ELSE 'alone' END AS group_role",
        "if(size > 1, round((best + mean) / 2, 4), usefulness) AS group_usefulness",
    )


def tops_to_keep(pages: DataFrame, model: QualityModel, per_site: int) -> DataFrame:
    """The pages that could be a later page's top, by what they show themselves: their members may be yet to come."""
    latest = (
        pages.where("NOT site <=> page_id")
        .groupBy("site", "signature.key")
        .agg(F.expr("max_by(struct(url, signature, last_seen), struct(last_seen, fetched_at, page_id)) AS latest"))
        .select("site", "latest.*")
        .where(_MAY_LEAD)
    )
    own_margin = weighted(model.top, OWN_FACTORS)
    # A site's quota is split by hash, so that no task ranks a whole site.
    buckets = ceil(per_site / _WINDOW_LIMIT)
    order = f"PARTITION BY site, pmod(signature.key, {buckets}) ORDER BY {own_margin} DESC, signature.key"
    ranked = as_sources(latest).selectExpr("*", f"row_number() OVER ({order}) AS place")
    return ranked.where(f"place <= {per_site // buckets}").select("site", "url", "signature", "last_seen")
