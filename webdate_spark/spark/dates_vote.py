"""The vote of `dates/vote.py`, as a native `groupBy`."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.vote import SUM_DIGITS

# Greater for an earlier period, and least for "no date".
_EARLINESS = "coalesce(-int(rpad(replace(period, '-'), 8, '0')), -99999999)"
_STRENGTH = "rank, margin, source, evidence"


def vote_pages(ballots: DataFrame, paper: bool = False) -> DataFrame:
    """From `page_id` and a ballot's fields, to `page_id` and the date columns."""
    piles = ballots.groupBy("page_id", "field", "period").agg(
        F.expr(f"round(sum(weight), {SUM_DIGITS}) AS total"),
        F.expr("max(margin) AS margin"),
        F.expr(f"max(struct({_STRENGTH})) AS best"),
        F.expr(f"max(if(instant IS NULL, NULL, struct({_STRENGTH}, instant))).instant AS instant"),
    )
    pile = f"struct(best.rank, total, margin, {_EARLINESS} AS earliness, period, best.source, best.evidence, instant)"
    winners = piles.groupBy("page_id").agg(
        F.expr(f"max(if(field = 'published', {pile}, NULL)) AS first"),
        F.expr(f"max(if(field = 'modified', {pile}, NULL)).period AS update"),
    )
    published, modified = (f"if(length({p}) = {DAY_LENGTH}, date({p}), NULL)" for p in ("first.period", "update"))
    return winners.selectExpr(
        "page_id",
        f"{published} AS published",
        "first.period AS published_period",
        "if(first.period IS NULL, NULL, first.instant) AS published_at",
        f"{modified} AS modified",
        f"coalesce({published}, {modified}) AS best_date",
        "if(first.period IS NULL, NULL, first.source) AS source",
        f"if({paper} OR {published} IS NULL, NULL, least(first.total, 1D)) AS confidence",
        "if(first.period IS NULL, NULL, first.evidence) AS evidence",
    )
