"""Date one page."""

from typing import NamedTuple

from webdate_spark.dates.article import Article
from webdate_spark.dates.candidate import Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.loading import DateModel, load_date_model
from webdate_spark.dates.vote import Dated, vote
from webdate_spark.dates.weigh import weigh
from webdate_spark.page import Page
from webdate_spark.settings import Settings


class DateScan(NamedTuple):
    candidates: list[Candidate]
    articles: list[Article]
    #: The templates that were meant for this page and found nothing.
    missed_templates: list[str]


class DateFinder:
    """Holds the model, so the driver makes one and broadcasts it."""

    def __init__(self, settings: Settings, model: DateModel | None = None) -> None:
        self.model = model or load_date_model(settings.dates)
        self.paper = self.model.method != "default"

    def scan(self, page: Page) -> DateScan:
        return DateScan(self.model.candidates(Evidence(page)), [], [])

    def decide(self, scan: DateScan) -> Dated:
        """From this page alone, with no site facts."""
        return vote(weigh(scan.candidates, paper=self.paper), paper=self.paper)
