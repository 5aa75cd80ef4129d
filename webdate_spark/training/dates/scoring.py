"""Figures for a date model's answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webdate_spark.dates import Dated, DateFinder
from webdate_spark.dates.features import options_of
from webdate_spark.dates.glance import read_evidence
from webdate_spark.dates.loading import DateModel
from webdate_spark.errors import PageError
from webdate_spark.settings import Settings
from webdate_spark.training.dates.examples import UNKNOWN, LabelledPage
from webdate_spark.training.folds import fold_of

_BINS = 10
_SURE = 0.95


class Outcome(NamedTuple):
    page: LabelledPage
    dated: Dated
    among_candidates: bool

    @property
    def right(self) -> bool:
        return _text(self.dated.published) == self.page.published


def outcomes_of(pages: Iterable[LabelledPage], models: Sequence[DateModel], settings: Settings) -> list[Outcome]:
    """Each page is dated as `estimate()` does it, by its fold's model."""
    finders = [DateFinder(settings, model) for model in models]
    outcomes = []
    for labelled in pages:
        finder = finders[fold_of(labelled.site)]
        try:
            page = labelled.parse()
            dated = finder.decide(finder.scan(page))
            found = _text(dated.published) == labelled.published or any(
                option.period == labelled.published for option in options_of(read_evidence(page))
            )
        except PageError:
            dated, found = Dated(), False
        outcomes.append(Outcome(labelled, dated, found))
    return outcomes


def figures_of(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """A figure that has no pages to stand on is left out."""
    answers = [outcome for outcome in outcomes if outcome.dated.published]
    scored = [(outcome.dated.confidence, outcome.right) for outcome in answers if outcome.dated.confidence is not None]
    updates = [outcome for outcome in outcomes if outcome.page.modified != UNKNOWN]
    marks = {
        "accuracy": [outcome.right for outcome in outcomes],
        "answers_right": [outcome.right for outcome in answers],
        "answered": [outcome.dated.published is not None for outcome in outcomes],
        "best_date_right": [_text(o.dated.best_date) == o.page.published for o in outcomes if o.page.published],
        "candidate_recall": [outcome.among_candidates for outcome in outcomes if outcome.page.published],
        "sure": [confidence >= _SURE for confidence, _ in scored],
        "sure_right": [right for confidence, right in scored if confidence >= _SURE],
        "modified_right": [_text(outcome.dated.modified) == outcome.page.modified for outcome in updates],
        "modified_found": [_text(o.dated.modified) == o.page.modified for o in updates if o.page.modified],
    }
    figures = {name: sum(values) / len(values) for name, values in marks.items() if values}
    return {"pages": len(outcomes), **figures, **({"calibration_error": calibration_error(scored)} if scored else {})}


def calibration_error(scored: Sequence[tuple[float, bool]]) -> float:
    """Expected calibration error over ten equal bins of confidence."""
    gaps = [0.0] * _BINS
    for confidence, right in scored:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - right
    return sum(map(abs, gaps)) / len(scored)


def _text(day: object) -> str | None:
    return str(day) if day else None
