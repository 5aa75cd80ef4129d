"""The vote is written twice; these hold the two equal."""

import random
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pytest
from pyspark.sql import functions as F

from webdate_spark.dates.ballot import Ballot, Rank
from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.site_batches import WEIGHED
from webdate_spark.dates.site_facts import SiteFacts
from webdate_spark.dates.vote import Dated, deciding, vote
from webdate_spark.dates.weigh import weigh
from webdate_spark.spark.dates_vote import vote_pages

PERIODS = [None, "2020", "2021", "2021-03", "2021-03-01", "2021-03-09", "2021-03-10", "1999-12-31"]
NOON = datetime(2021, 3, 9, 12, tzinfo=UTC)


def random_pages(paper, count=3_000):
    """From few values, so that every kind of tie is common."""
    chance = random.Random(paper)

    def ballot():
        return Ballot(
            chance.choice(["published", "published", "modified"]),
            chance.choice(PERIODS),
            chance.choice([0, 0, 0, 0, 0, 0, *Rank]),
            1.0 if paper else chance.choice([0.1, 0.2, 0.3, 0.5, 1e-9, chance.random()]),
            chance.choice([-1.0, 0.0, 2.5]),
            chance.choice([None, "text", "metadata"]),
            chance.choice([None, "a", "公開", "３月", "𠮷"]),
            chance.choice([None, None, NOON, NOON + timedelta(hours=1)]),
        )

    return [[ballot() for _ in range(chance.randint(1, 9))] for _ in range(count)]


@pytest.mark.parametrize("paper", [False, True])
def test_the_native_vote_equals_the_python_one(spark, paper):
    pages = random_pages(paper)
    table = pa.table([list(map(str, range(len(pages)))), pages], WEIGHED)
    voted = vote_pages(spark.createDataFrame(table).select("page_id", F.inline("ballots")), paper).toArrow()
    native = {int(row.pop("page_id")): Dated(**row) for row in voted.to_pylist()}
    assert native == {number: vote(ballots, paper) for number, ballots in enumerate(pages)}


@pytest.mark.parametrize("paper", [False, True])
def test_the_deciding_ballots_give_the_same_vote(paper):
    pages = random_pages(paper)
    assert [vote(deciding(ballots), paper) for ballots in pages] == [vote(ballots, paper) for ballots in pages]
    assert sum(len(deciding(ballots)) for ballots in pages) < sum(map(len, pages))


def candidate(period, margin, source="text", modified_margin=-9.0):
    return Candidate(period, source, period, source, margin, modified_margin)


def test_the_papers_vote_counts_positive_margins_and_breaks_ties_by_the_greatest():
    twice, sure = [candidate("2021-03-09", 0.1)] * 2, candidate("2021-03-10", 5.0)
    assert vote(weigh([*twice, sure], paper=True), paper=True).published_period == "2021-03-09"
    tied = [twice[0], candidate("2021-03-09", -0.1), sure]
    assert vote(weigh(tied, paper=True), paper=True).published_period == "2021-03-10"


def test_a_feed_outranks_a_template_and_that_the_model():
    candidates = [candidate("2021-03-01", 4.0, "template"), candidate("2021-03-09", 9.0)]
    feed = Ballot("published", "2020-01-01", Rank.FEED, 0.95, 0.0, "feed")
    assert vote(weigh(candidates)).source == "template"
    assert vote(weigh(candidates, SiteFacts(feed))).source == "feed"


def test_confidence_is_a_probability_that_grows_when_routes_agree():
    template = candidate("2021-03-09", 4.0, "template")
    agreeing, differing = (vote(weigh([template, candidate(day, 3.0)])) for day in ("2021-03-09", "2021-03-01"))
    assert 0.5 < differing.confidence < agreeing.confidence < 1


def test_no_update_lies_before_a_feeds_date():
    feed = Ballot("published", "2021-03-09", Rank.FEED, 0.95, 0.0, "feed")
    for day, kept in (("2021-03-01", False), ("2021-03-10", True)):
        assert bool(vote(weigh([candidate(day, -5.0, modified_margin=5.0)], SiteFacts(feed))).modified) == kept
