"""The labelled sets of the project's corpus."""

from collections.abc import Iterator
from pathlib import Path

from webdate_spark.training.dates.examples import LabelledPage
from webdate_spark.training.tables import read_rows

# Their source left the date blank, which often means only that nobody looked.
_WEAK_LABEL_WEIGHT = 0.25
_JAPANESE_WEIGHT = 2.0
# A site's pages are much alike.
_FEED_SITE_WEIGHT = 0.3


def corpus_pages(corpus: Path) -> Iterator[LabelledPage]:
    for row in read_rows(corpus / "dates_world.parquet"):
        sets = ("dates_world", "htmldate_eval") if row["htmldate_eval"] else ("dates_world",)
        yield LabelledPage(row["url"], row["site"], row["html"], row["published"], sets=sets)
    for row in read_rows(corpus / "dates_ja.parquet"):
        like_the_papers = row["published"] and row["genre"] not in ("news", "blog")
        sets = ("dates_ja", "dates_ja_paper_like") if like_the_papers else ("dates_ja",)
        yield LabelledPage(
            row["url"], row["site"], row["html"], row["published"], row["modified"], sets=sets, weight=_JAPANESE_WEIGHT
        )
    for row in read_rows(corpus / "undated_world.parquet"):
        yield LabelledPage(
            row["url"], row["site"], row["html"], None, sets=("undated_world",), weight=_WEAK_LABEL_WEIGHT
        )
    for row in read_rows(corpus / "sites_with_feeds.parquet"):
        if row["kind"] == "article":
            yield LabelledPage(row["url"], row["site"], row["html"], row["published"], weight=_FEED_SITE_WEIGHT)


def japanese_dated_pages(corpus: Path) -> Iterator[LabelledPage]:
    """What the paper's models are fitted to: its own pages were all Japanese, and all had a date."""
    for row in read_rows(corpus / "dates_ja.parquet"):
        if row["published"]:
            yield LabelledPage(row["url"], row["site"], row["html"], row["published"])
