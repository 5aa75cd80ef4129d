"""Tables 2 and 3 of Kawai, Nakazawa and Ando, cross-validated by site on the pages that have a date."""

from collections.abc import Iterable

from webdate_spark.dates.paper import FEATURE_SETS
from webdate_spark.dates.vote import vote
from webdate_spark.dates.weigh import weigh
from webdate_spark.training.dates.examples import Example, LabelledPage, example_of
from webdate_spark.training.dates.fit_paper import first_match_labels, fit_paper
from webdate_spark.training.folds import fold_of

Table = dict[str, dict[str, float]]


def paper_tables(pages: Iterable[LabelledPage]) -> tuple[Table, Table]:
    """Per feature set: recall and precision of date expressions; then pages right, answers right and pages answered."""
    examples = [example_of(page, paper=True) for page in pages if page.published]
    first_dates = [
        next((found.period for found in example.expressions if found.complete), None) for example in examples
    ]
    expressions: Table = {}
    whole_pages = {"first date": _page_figures(examples, first_dates)}
    for method in FEATURE_SETS:
        models = {
            fold: fit_paper([example for example in examples if fold_of(example.site) != fold], method)
            for fold in {fold_of(example.site) for example in examples}
        }
        judged: list[tuple[bool, bool]] = []
        answers = []
        for example in examples:
            model = models[fold_of(example.site)]
            judged += zip(
                [model.margin(found) > 0 for found in example.expressions], first_match_labels(example), strict=True
            )
            answers.append(vote(weigh(model.score(example.expressions), paper=True), paper=True).published_period)
        hits = sum(said and true for said, true in judged)
        expressions[method] = {
            "recall": hits / max(1, sum(true for _, true in judged)),
            "precision": hits / max(1, sum(said for said, _ in judged)),
        }
        whole_pages[method] = _page_figures(examples, answers)
    return expressions, whole_pages


def _page_figures(examples: list[Example], answers: list[str | None]) -> dict[str, float]:
    right = sum(example.published == answer for example, answer in zip(examples, answers, strict=True))
    answered = sum(answer is not None for answer in answers)
    pages = max(1, len(examples))
    return {"accuracy": right / pages, "answers_right": right / max(1, answered), "answered": answered / pages}
