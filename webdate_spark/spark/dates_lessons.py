"""What a site teaches of the slots of its layout: counts over narrow rows, and the lessons drawn from them."""

from datetime import date

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from webdate_spark.dates.candidate import DAY_LENGTH, MANY_ARTICLES, TEMPLATE
from webdate_spark.dates.site_facts import WHOLE_SITE
from webdate_spark.urls import CODE_HOSTS

# The folders of one user's code host share a layout, and on a blog there each post may have its own.
TEACHING_SITE = "if({}, substring_index(site, '/', 1), site)".format(
    " OR ".join(f"contains(site, '{host}/')" for host in CODE_HOSTS)
)

_SLOTS_PER_SITE = 64
# Counts are scaled down to this many pages between nights, so that a new layout soon outweighs the old one.
_REMEMBERED_PAGES = 200
_ORDERS = ("ymd", "dmy", "mdy")

# What one page says of one slot, whose best date there is `c`. `ranked` is all the page's dates, the best first.
# Bare numbers have `readings`, and `fed` is the one on the feed's day.
# Days count as alike within a day of each other, since zones differ.
_COUNTS = {
    "pages": "true",
    "agreed": "agrees",
    "disagreed": "NOT agrees",
    # The model may doubt a slot on every page, and yet rank it first on every one.
    "won": "c.day = ranked[0].day"
    " AND c.margin > if(c.slot LIKE ANY ('%|event', '%|updated'), 0, -3) AND NOT c.is_update",
    "lost": "c.day != ranked[0].day AND ranked[0].margin > -3",
    # Only by another kind of source: a build time is often in two fields, and a banner in header and footer.
    "confirmed": "exists(ranked, o -> o.source != c.source AND o.margin > 0 AND abs(o.day - c.day) <= 1)",
    **{f"not_{order}": f"NOT array_contains(coalesce(fed, readings).order, '{order}')" for order in _ORDERS},
}
_IS_TODAY = "coalesce(abs({} + 0.5D - now) < 1.1D, false)"
# The day that other evidence gives the page, where that differs from the slot's.
_DIFFERING = (
    "CASE WHEN NOT agrees THEN feed_day WHEN feed_day IS NULL THEN get(filter(ranked, o -> o.margin > 0"
    f" AND abs(o.day - c.day) > 1 AND o.slot != c.slot AND NOT o.is_update AND NOT {_IS_TODAY.format('o.day')})"
    ", 0).day END"
)

_IS_VOUCHED = "agreed >= 2 AND agreed >= 4 * disagreed"
_IS_RELIABLE = "won >= 3 AND won >= 4 * lost AND won >= 0.6 * pages AND disagreed <= agreed AND newest > oldest + 1"
# Articles of one day have their own stray dates, so a few contradictions among many pages prove nothing.
_IS_FURNITURE = (
    "contradicted >= 2 AND disagreed >= 2 * agreed"
    " AND (disagreed >= 2 OR contradicted >= greatest(3, 0.25 * pages, 3 * confirmed))"
)


def slot_counts(pages: DataFrame, earlier: DataFrame | None, run_date: date) -> DataFrame:
    """A row for each of a site's commonest slots, with tonight's counts added to the earlier ones.

    `oldest` and `newest` are the slot's extreme days, counted from 1970.
    """
    rows = _observations(pages, run_date)
    if earlier is not None:
        scaled = (f"{name} * least(1D, {_REMEMBERED_PAGES} / pages) AS {name}" for name in (*_COUNTS, "contradicted"))
        kept = earlier.selectExpr("site", "slot", "last_seen", "oldest", "newest", *scaled)
        rows = rows.unionByName(kept, allowMissingColumns=True)
    # Only tonight's rows have a `day`. A banner of today's date stays the same too, in its way.
    stays = "max(day) - min(day) <= 1 OR bool_and(is_today)"
    others_vary = "max(differing) - min(differing) > 1 OR sum(contradicted) > 0"
    counts = rows.groupBy("site", "slot").agg(
        F.expr("max(last_seen) AS last_seen"),
        F.expr("min(oldest) AS oldest"),
        F.expr("max(newest) AS newest"),
        F.expr(f"sum(contradicted) + if(({stays}) AND ({others_vary}), count(differing), 0) AS contradicted"),
        *(F.expr(f"sum({name}) AS {name}") for name in _COUNTS),
    )
    place = "row_number() OVER (PARTITION BY site ORDER BY last_seen DESC, pages DESC, slot)"
    return counts.selectExpr("*", f"{place} AS place").where(f"place <= {_SLOTS_PER_SITE}").drop("place")


def _observations(pages: DataFrame, run_date: date) -> DataFrame:
    """A row for each page and slot."""
    days = f"filter(candidates, c -> length(c.period) = {DAY_LENGTH} AND c.source NOT IN {TEMPLATE, MANY_ARTICLES})"
    narrow = (
        "struct(c.margin, unix_date(date(c.period)) AS day, c.slot, c.source,"
        " c.modified_margin > c.margin AS is_update, c.order, c.ambiguity)"
    )
    slots = (
        pages.where("site IS NOT NULL AND coalesce(status, 200) < 300 AND size(candidates) > 0")
        .selectExpr(
            "site",
            "unix_seconds(fetched_at) / 86400 AS now",
            "unix_date(feed.day) AS feed_day",
            f"sort_array(transform({days}, c -> {narrow}), false) AS ranked",
        )
        # Outer, or Spark would work out `ranked` once more, to test whether it is empty.
        .selectExpr("*", "posexplode_outer(ranked) AS (place, c)")
        .where("coalesce(array_position(ranked.slot, c.slot) = place + 1, false)")
        .selectExpr(
            "*",
            "array_distinct(filter(ranked, o -> o.slot = c.slot).day) AS days",
            "if(c.order = '' OR c.margin < -3, NULL,"
            " filter(ranked, o -> if(c.ambiguity = -1, o = c, o.ambiguity = c.ambiguity))) AS readings",
        )
        .selectExpr(
            "*",
            # A sidebar's best date differs from page to page, but its newest does not.
            "array_max(days) AS day",
            "if(array_contains(readings.day, feed_day), filter(readings, o -> o.day = feed_day), NULL) AS fed",
            # A list of recent posts has the feed's day too. Of two dates, the later may be the update.
            "if(feed_day IS NULL, NULL, size(days) <= greatest(2, size(readings)) AND"
            " (array_contains(readings.day, feed_day) OR"
            " least(abs(c.day - feed_day), abs(array_min(days) - feed_day)) <= 1) <=> true) AS agrees",
        )
    )
    return slots.selectExpr(
        "site",
        "c.slot",
        "day",
        "day AS oldest",
        "day AS newest",
        f"DATE '{run_date}' AS last_seen",
        f"{_IS_TODAY.format('day')} AS is_today",
        f"{_DIFFERING} AS differing",
        "0D AS contradicted",
        *(f"if({condition}, 1D, 0D) AS {name}" for name, condition in _COUNTS.items()),
    )


def lessons_of(counts: DataFrame) -> DataFrame:
    """`site` and `lessons`: each is a slot and the fields of `Lesson`. A site that teaches nothing has no row."""
    bonus = (
        f"CASE WHEN {_IS_VOUCHED} THEN 4 + ln(agreed / (1 + disagreed))"
        f" WHEN {_IS_RELIABLE} THEN 2 + ln(least(won, 10) / (1 + least(won, 10) * lost / won)) ELSE 0D END"
    )
    against = [f"not_{order}" for order in _ORDERS]
    lesson = _lesson("slot", _IS_FURNITURE, bonus, _IS_VOUCHED, _wrong_orders(against, 1))
    lessons = counts.selectExpr("site", *against, f"{lesson} AS lesson").where(
        f"lesson.is_furniture OR lesson.bonus > 0 OR {' + '.join(against)} > 0"
    )
    # One quoted foreign date must not turn round all the others.
    whole = _lesson(f"'{WHOLE_SITE}'", "false", "0D", "false", _wrong_orders([f"sum({name})" for name in against], 2))
    return lessons.groupBy("site").agg(F.expr(f"array_append(collect_list(lesson), {whole}) AS lessons"))


def _lesson(*values: str) -> str:
    return "struct({} AS slot, {} AS is_furniture, {} AS bonus, {} AS is_vouched, {} AS wrong_orders)".format(*values)


def _wrong_orders(against: list[str], least: int) -> str:
    """The orders that many more of the dates rule out than rule out the best one."""
    limit = f"4 * least({', '.join(against)}) + {least - 0.5}"
    named = (f"if({count} > {limit}, '{order}', NULL)" for order, count in zip(_ORDERS, against, strict=True))
    return f"concat_ws(' ', {', '.join(named)})"
