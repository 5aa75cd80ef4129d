"""Date one page."""

from typing import NamedTuple

from webdate_spark.dates.article import Article, Entries
from webdate_spark.dates.articles import split
from webdate_spark.dates.candidate import DAY_LENGTH, MANY_ARTICLES, Candidate
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.glance import read_evidence
from webdate_spark.dates.loading import DateModel, load_date_model
from webdate_spark.dates.templates import Catalog, read_by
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
        # The paper's mode is a baseline, so it gets none of this product's knowledge of blog engines.
        self.templates = Catalog(settings.templates, with_shipped=not self.paper)

    def scan(self, page: Page) -> DateScan:
        return self.scan_evidence(self.read(page))

    def read(self, page: Page) -> Evidence:
        evidence = read_evidence(page)
        if not evidence.whole and (self.paper or self.templates.meant_for(page, evidence.japanese)):
            return Evidence(page, evidence.fields)
        return evidence

    def scan_evidence(self, evidence: Evidence) -> DateScan:
        """The routes of the paper's figure 1 after feeds: templates, many articles, then the model."""
        candidates = self.model.candidates(evidence)
        missed = []
        for template in self.templates.meant_for(evidence.page, evidence.japanese):
            if entries := read_by(template, evidence):
                break
            missed.append(template.name)
        else:
            entries = split(evidence, candidates) if evidence.whole else None
        if not entries:
            return DateScan(candidates, [], missed)
        if not entries.articles:
            return DateScan(entries.candidates + candidates, [], missed)
        return DateScan(entries.candidates or [_newest(entries)], entries.articles, missed)

    def decide(self, scan: DateScan) -> Dated:
        """From this page alone, with no site facts."""
        return vote(weigh(scan.candidates, paper=self.paper), paper=self.paper)


def _newest(entries: Entries) -> Candidate:
    """Stands for all the dates of a list, which has no publication date."""
    periods = (article.published_period or "" for article in entries.articles)
    newest = max((period for period in periods if len(period) == DAY_LENGTH), default="")
    return Candidate(newest, MANY_ARTICLES, "", "", -99.0, 9.0)
