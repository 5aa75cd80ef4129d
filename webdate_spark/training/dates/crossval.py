"""A training set, and the models fitted to it whole or without one fold."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from webdate_spark.dates.features import SETTLED
from webdate_spark.dates.loading import DateModel, load_date_model
from webdate_spark.dates.model import DefaultModel
from webdate_spark.errors import PageError, UsageError
from webdate_spark.settings.dates import DateSettings
from webdate_spark.training.dates.corpus import corpus_pages
from webdate_spark.training.dates.derived import derived_pages
from webdate_spark.training.dates.examples import Example, LabelledPage, example_of, has_its_day
from webdate_spark.training.dates.fit import fit_default
from webdate_spark.training.dates.fit_paper import fit_paper
from webdate_spark.training.dates.specimens import specimen_pages
from webdate_spark.training.dates.written import written_pages
from webdate_spark.training.folds import FOLDS, fold_of


class TrainingSet:
    """For the default model it adds derived and model-written pages; `adjust` starts from the shipped model."""

    def __init__(self, pages: Iterable[LabelledPage], paper: bool = False, adjust: bool = False) -> None:
        self.examples: list[Example] = []
        self.pages = self.unreadable = 0
        for page in pages:
            try:
                self.examples.append(example := example_of(page, paper))
            except PageError:
                self.unreadable += 1
                continue
            self.pages += 1
            if not paper:
                self._derive(page, example)
        if not self.examples:
            raise UsageError("there are no labelled pages to learn from")
        if not paper and not any(map(has_its_day, self.examples)):
            raise UsageError("no labelled page has a date to learn from: none of the labelled days is on its page")
        self._written = [] if paper else list(map(example_of, chain(written_pages(), specimen_pages())))
        shipped = load_date_model(DateSettings()) if adjust else None
        self._prior = shipped if isinstance(shipped, DefaultModel) else None

    def _derive(self, page: LabelledPage, example: Example) -> None:
        if SETTLED in example.undated:
            # The rest of such a page teaches what dates nothing.
            page = replace(page, sets=(), read_whole=True)
            self.examples.append(example := example_of(page))
        self.examples += map(example_of, derived_pages(page, example))

    def fit(self, method: str = "default", held_out: int | None = None) -> DateModel:
        examples = [example for example in self.examples if fold_of(example.site) != held_out]
        if method == "default":
            return fit_default(examples + self._written, self._prior)
        return fit_paper(examples, method)

    def fold_models(self, method: str = "default") -> list[DateModel]:
        """The model at each index saw no site of that fold."""
        return [self.fit(method, fold) for fold in range(FOLDS)]


@cache
def fold_models(corpus: Path) -> list[DateModel]:
    return TrainingSet(corpus_pages(corpus)).fold_models()
