"""What a site teaches of the slots of its layout: counts over narrow rows, and the lessons drawn from them."""

from datetime import date

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from webdate_spark.dates.candidate import DAY_LENGTH, MANY_ARTICLES, TEMPLATE
from webdate_spark.dates.site_facts import WHOLE_SITE

_SLOTS_PER_SITE = 64
# Counts are scaled down to this many pages between nights, so that a new layout soon outweighs the old one.
_REMEMBERED_PAGES = 200
_ORDERS = ("ymd", "dmy", "mdy")
_IS_DAY = f"length(c.period) = {DAY_LENGTH} AND c.source NOT IN ('{TEMPLATE}', '{MANY_ARTICLES}')"

# What one page says of one slot. `other` is the day that the feed gives it, else its best date in any other slot.
_COUNTS = {
    "pages": "true",
    "agreed": "abs(datediff(day, feed_day)) <= 1",
    "disagreed": "abs(datediff(day, feed_day)) > 1",
    "won": "best.margin > 0 AND c.period = best.period",
    "lost": "best.margin > 0 AND c.period != best.period",
    "confirmed": "abs(datediff(day, other)) <= 1",
    **{order: f"c.order = '{order}' AND c.ambiguity = -1" for order in _ORDERS},
}
_STORED = (*_COUNTS, "contradicted")


def slot_counts(pages: DataFrame, earlier: DataFrame | None, run_date: date) -> DataFrame:
    """A row for each of a site's commonest slots, with tonight's counts added to the earlier ones."""
    rows = _observations(pages).withColumn("last_seen", F.lit(run_date))
    if earlier is not None:
        scaled = (f"{name} * least(1D, {_REMEMBERED_PAGES} / pages) AS {name}" for name in _STORED)
        rows = rows.unionByName(earlier.selectExpr("site", "slot", "last_seen", *scaled), allowMissingColumns=True)
    else:
        rows = rows.withColumn("contradicted", F.lit(0.0))
    # A banner of today's date stays the same too, in its way.
    stays = "(max(day) = min(day) OR bool_and(is_today))"
    contradicted = f"if({stays} AND datediff(max(differing), min(differing)) > 1, count(differing), 0)"
    counts = rows.groupBy("site", "slot").agg(
        F.max("last_seen").alias("last_seen"),
        *(F.sum(name).alias(name) for name in _COUNTS),
        F.expr(f"coalesce(sum(contradicted), 0D) + {contradicted} AS contradicted"),
    )
    place = "row_number() OVER (PARTITION BY site ORDER BY last_seen DESC, pages DESC, slot)"
    return counts.selectExpr("*", f"{place} AS place").where(f"place <= {_SLOTS_PER_SITE}").drop("place")


def _observations(pages: DataFrame) -> DataFrame:
    """A row for each page and slot, on the slot's best day."""
    days = f"filter(candidates, c -> {_IS_DAY})"
    ranked = f"sort_array(transform({days}, c -> struct(c.margin, c.period, c.slot, c.order, c.ambiguity)), false)"
    slots = (
        pages.where("site IS NOT NULL AND coalesce(status, 200) < 300")
        .selectExpr("site", "fetched_at", "feed.day AS feed_day", f"{ranked} AS ranked")
        .selectExpr("*", "posexplode(ranked) AS (place, c)")
        .where("array_position(ranked.slot, c.slot) = place + 1")
        .selectExpr(
            "*",
            "ranked[0] AS best",
            "date(c.period) AS day",
            "coalesce(feed_day, date(get(filter(ranked, o -> o.slot != c.slot AND o.margin > 0), 0).period)) AS other",
        )
    )
    return slots.selectExpr(
        "site",
        "c.slot",
        "day",
        "coalesce(abs(unix_date(day) + 0.5D - unix_seconds(fetched_at) / 86400) < 1.1D, false) AS is_today",
        "if(abs(datediff(day, other)) > 1, other, NULL) AS differing",
        *(f"if({condition}, 1D, 0D) AS {name}" for name, condition in _COUNTS.items()),
    )


def lessons_of(counts: DataFrame) -> DataFrame:
    """`site` and `lessons`: each is a slot and the fields of `Lesson`. A site that teaches nothing has no row."""
    vouched = "agreed >= 2 AND agreed >= 4 * disagreed"
    reliable = "won >= 3 AND won >= 4 * lost AND won >= 0.6 * pages AND disagreed <= agreed"
    furniture = "contradicted >= 3 AND contradicted >= 3 * confirmed AND contradicted >= 0.25 * pages"
    lessons = counts.selectExpr(
        "site",
        *_ORDERS,
        f"struct(slot, {furniture} AS is_furniture, "
        f"CASE WHEN {vouched} THEN 4 + ln(agreed / (1 + disagreed)) WHEN {reliable} THEN 2 + ln(won / (1 + lost)) "
        f"ELSE 0D END AS bonus, {vouched} AS is_vouched, {_settled_order('{}')} AS order) AS lesson",
    ).where("lesson.is_furniture OR lesson.bonus > 0 OR ymd + dmy + mdy > 0")
    whole = f"struct('{WHOLE_SITE}' AS slot, false AS is_furniture, 0D AS bonus, false AS is_vouched, "
    whole += f"{_settled_order('sum({})')} AS order)"
    return lessons.groupBy("site").agg(F.expr(f"array_append(collect_list(lesson), {whole}) AS lessons"))


def _settled_order(count: str) -> str:
    ymd, dmy, mdy = map(count.format, _ORDERS)
    total = f"({ymd} + {dmy} + {mdy})"
    cases = " ".join(f"WHEN {count.format(order)} > 0.8 * {total} THEN '{order}'" for order in _ORDERS)
    return f"CASE {cases} END"
