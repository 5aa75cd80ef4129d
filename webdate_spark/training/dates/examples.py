"""Labelled pages, and what fitting keeps of each."""

from dataclasses import dataclass
from datetime import datetime

from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.evidence import Evidence
from webdate_spark.dates.features import UPDATE_FIELD, Option, options_of, page_features
from webdate_spark.dates.glance import read_evidence
from webdate_spark.dates.paper import Expression, expressions_of
from webdate_spark.dates.words import cues_in
from webdate_spark.page import Page

# As `modified`: the labels do not say, as against None, "the page states no update".
UNKNOWN = "unknown"


@dataclass(frozen=True)
class LabelledPage:
    url: str | None
    site: str
    html: bytes | str
    #: YYYY-MM-DD, or None when the page states no publication day.
    published: str | None
    modified: str | None = UNKNOWN
    fetched_at: datetime | None = None
    content_type: str | None = None
    #: The sets that it is scored in; none for a page that only trains.
    sets: tuple[str, ...] = ()
    weight: float = 1.0
    #: Even where the text around its headline would settle it.
    read_whole: bool = False

    def parse(self) -> Page:
        return Page(self.html, self.url, self.fetched_at, content_type=self.content_type)


@dataclass(frozen=True)
class Example:
    url: str | None
    site: str
    published: str | None
    modified: str | None
    sets: tuple[str, ...]
    weight: float
    japanese: bool
    options: list[Option]
    undated: list[str]
    expressions: list[Expression]


def example_of(labelled: LabelledPage, paper: bool = False) -> Example:
    """With the default model's options or, for `paper`, the paper's date expressions."""
    page = labelled.parse()
    evidence = Evidence(page) if labelled.read_whole else read_evidence(page)
    options = [] if paper else options_of(evidence)
    return Example(
        labelled.url,
        labelled.site,
        labelled.published,
        labelled.modified,
        labelled.sets,
        labelled.weight,
        evidence.japanese,
        options,
        page_features(evidence),
        expressions_of(page) if paper else [],
    )


def has_its_day(example: Example) -> bool:
    return any(option.period == example.published for option in example.options)


def update_label(example: Example) -> str | None:
    """The labelled update day; failing that, what the metadata states, which teaches how text says the same."""
    if example.modified != UNKNOWN:
        return example.modified
    days = [option for option in example.options if len(option.period) == DAY_LENGTH]
    stated = {option.period for option in days if UPDATE_FIELD in option.features}
    in_words = {option.period for option in days if "updated" in cues_in(option.evidence) and option.source == "text"}
    marked = any("near updated" in option.features for option in days)
    if len(stated) == 1:
        return stated.pop()
    if not stated and len(in_words) == 1 and min(in_words) >= (example.published or ""):
        return in_words.pop()
    return UNKNOWN if stated or in_words or marked else None
