"""A date model to which the sites that measure site evidence are new."""

from pathlib import Path

from webdate_spark.dates.loading import KIND
from webdate_spark.models.files import save_model
from webdate_spark.training.dates.corpus import corpus_pages
from webdate_spark.training.dates.crossval import TrainingSet
from webdate_spark.training.tables import read_rows


def save_unacquainted_model(corpus: Path, folder: Path) -> None:
    """Fitted as the shipped one is, but to no page of a host in `sites_with_feeds`, whichever set holds it."""
    hosts = {_host(row["site"]) for row in read_rows(corpus / "sites_with_feeds.parquet")}
    pages = (page for page in corpus_pages(corpus) if _host(page.site) not in hosts)
    save_model(folder, KIND, TrainingSet(pages).fit().body)


def _host(site: str) -> str:
    return site.partition("/")[0].removeprefix("www.")
