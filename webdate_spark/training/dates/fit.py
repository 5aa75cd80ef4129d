"""Fit the default model: a linear SVM on pairs of options within a page, then its scale."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse
from sklearn.svm import LinearSVC

from webdate_spark.dates.candidate import DAY_LENGTH
from webdate_spark.dates.features import UPDATE_FIELD, Option
from webdate_spark.dates.model import FIELDS, JAPANESE, DefaultModel
from webdate_spark.dates.zones import days_on_earth
from webdate_spark.training.dates.examples import UNKNOWN, Example, update_label

COST = 0.015
ROUNDS = 2
# A feature seen on fewer sites would learn those sites.
MIN_SITES = 4
JAPANESE_SHARE = 1.2
_CALIBRATION_FOLDS = 3
_UPDATES = frozenset([UPDATE_FIELD, "cue=updated"])
_SMALLEST_WEIGHT = 0.004


class Rows(NamedTuple):
    """One row per option, and a last one per page for "no date"."""

    features: Any
    page: Any
    right: Any
    undated: Any
    #: Per page.
    weight: Any
    site: Any
    real: Any
    japanese: Any


def fit_default(examples: Sequence[Example], prior: DefaultModel | None = None) -> DefaultModel:
    """With a `prior`, its margin is one more feature, so a few pages adjust that model rather than replace it."""
    columns = _columns(examples)
    body: dict[str, Any] = {"method": "default"}
    for field, labels in (
        ("published", [example.published for example in examples]),
        ("modified", [update_label(example) for example in examples]),
    ):
        rows = _rows(examples, labels, columns, prior, field)
        body[field] = _fit_field(rows, columns, prior.body[field] if prior else {}) if rows else {"none": 10.0}
    return DefaultModel(body)


def _columns(examples: Sequence[Example]) -> dict[str, int]:
    sites = defaultdict(set)
    for example in examples:
        for name in set(example.undated).union(*(option.features for option in example.options)):
            sites[name].add(example.site)
    needed = min(MIN_SITES, max(1, len({example.site for example in examples}) // 10))
    return {name: column for column, name in enumerate(sorted(n for n in sites if len(sites[n]) >= needed))}


def _matches(option: Option, label: str | None, shown: bool) -> bool:
    if option.period == label:
        return True
    return shown and option.source != "text" and option.instant is not None and label in days_on_earth(option.instant)


def _rows(
    examples: Sequence[Example],
    labels: list[str | None],
    columns: dict[str, int],
    prior: DefaultModel | None,
    field: str,
) -> Rows | None:
    indices: list[int] = []
    prior_margins: list[float] = []
    kept: list[Example] = []
    ends, page, right, undated = [0], [], [], []
    for example, label in zip(examples, labels, strict=True):
        options = [option for option in example.options if len(option.period) == DAY_LENGTH]
        shown = any(option.period == label and option.source == "text" for option in options)
        # Many labels are in truth update dates, and would teach that an update alone is a publication.
        barred = _UPDATES if field == "published" else frozenset()
        marks = [_matches(option, label, shown) and barred.isdisjoint(option.features) for option in options]
        marks.append(label is None)
        if label == UNKNOWN or not options or not any(marks):
            continue
        for features in [*(option.features for option in options), example.undated]:
            indices += [columns[name] for name in features if name in columns]
            ends.append(len(indices))
            prior_margins.append(prior.margins(features, example.japanese)[FIELDS.index(field)] if prior else 0.0)
        page += [len(kept)] * len(marks)
        right += marks
        undated += [False] * len(options) + [True]
        kept.append(example)
    if not kept or all(mark == last for mark, last in zip(right, undated, strict=True)):
        return None
    shared = sparse.csr_matrix((np.ones(len(indices)), indices, ends), shape=(len(page), len(columns)))
    japanese = np.array([example.japanese for example in kept])
    own = sparse.diags(japanese[page] * JAPANESE_SHARE) @ shared
    return Rows(
        sparse.hstack([shared, own, sparse.csr_matrix(np.c_[prior_margins])], format="csr"),
        np.array(page),
        np.array(right),
        np.array(undated),
        np.array([example.weight for example in kept]),
        np.unique([example.site for example in kept], return_inverse=True)[1],
        np.array([bool(example.sets) for example in kept]),
        japanese,
    )


def _fit_field(rows: Rows, columns: dict[str, int], prior: Mapping[str, float]) -> dict[str, float]:
    weights = _fit_svm(rows, np.ones(len(rows.weight), bool))
    if prior and not _can_calibrate(rows) and weights[-1] > 0:
        # The shipped model has seen the written pages, so a scale fitted to those would be too sure.
        scale, lean, japanese_lean = 1 / weights[-1], 0.0, 0.0
    else:
        scale, lean, japanese_lean = _calibrate(rows, _held_out_margins(rows, weights))
    names = [*columns, *(JAPANESE + name for name in columns)]
    scaled = dict(zip(names, scale * weights[:-1] * np.repeat([1, JAPANESE_SHARE], len(columns)), strict=True))
    for name, weight in prior.items():
        scaled[name] = scaled.get(name, 0.0) + scale * weights[-1] * weight
    scaled["none"] += lean
    scaled[JAPANESE + "none"] += japanese_lean
    return {name: round(float(weight), 3) for name, weight in scaled.items() if abs(weight) >= _SMALLEST_WEIGHT}


def _held_out_margins(rows: Rows, weights: Any) -> Any:
    margins = rows.features @ weights
    if rows.site.max() >= 3 * _CALIBRATION_FOLDS:
        for fold in range(_CALIBRATION_FOLDS):
            tested = rows.site % _CALIBRATION_FOLDS == fold
            margins[tested[rows.page]] = (rows.features @ _fit_svm(rows, ~tested))[tested[rows.page]]
    return margins


def _can_calibrate(rows: Rows) -> bool:
    """Pages labelled from feeds all have dates, and alone would teach that "no date" is never right."""
    return bool(rows.real.sum() > 200 and rows.right[rows.undated][rows.real].sum() > 0.05 * rows.real.sum())


def _fit_svm(rows: Rows, pages: Any) -> Any:
    """Each wrong option is paired with the blend of its page's right ones.

    A right day is often also written where it means nothing, so later rounds blend toward the best-scored right ones.
    """
    used = pages[rows.page]
    right, wrong = np.flatnonzero(rows.right & used), np.flatnonzero(~rows.right & used)
    wrong_page = rows.page[wrong]
    pair_weight = rows.weight[wrong_page] / np.sqrt(np.bincount(wrong_page)[wrong_page])
    # The learner needs two classes, and a pair says the same with its sign turned.
    signs = np.resize([1.0, -1.0], len(wrong))
    weights = np.zeros(rows.features.shape[1])
    if len(wrong) < 2:
        return weights
    for _ in range(ROUNDS):
        shares = np.exp(np.clip(2 * (rows.features[right] @ weights), -30, 30))
        shares /= np.bincount(rows.page[right], shares)[rows.page[right]]
        blend = (
            sparse.csr_matrix((shares, (rows.page[right], right)), shape=(len(pages), len(rows.page))) @ rows.features
        )
        pairs = sparse.diags(signs) @ (blend[wrong_page] - rows.features[wrong])
        svm = LinearSVC(C=COST, fit_intercept=False, dual=True, tol=1e-2, max_iter=2_000, random_state=0)
        weights = svm.fit(pairs, signs, sample_weight=pair_weight).coef_[0]
    return weights


def _calibrate(rows: Rows, margins: Any) -> tuple[float, float, float]:
    """The scale, and the leans toward "no date", under which the right options are likeliest on real pages."""
    starts = np.flatnonzero(np.r_[True, rows.undated[:-1]])
    counted = rows.weight * (rows.real if _can_calibrate(rows) else 1)

    def loss(parameters: Any) -> float:
        scale, lean, japanese_lean = parameters
        scores = scale * margins + rows.undated * (lean + japanese_lean * rows.japanese[rows.page])
        powers = np.exp(scores - np.maximum.reduceat(scores, starts)[rows.page])
        likelihood = np.add.reduceat(powers * rows.right, starts) / np.add.reduceat(powers, starts)
        # The floor keeps wrong labels from flattening the scale, and the penalty keeps a small set from inflating it.
        return float(-counted @ np.log(likelihood + 0.005) + 0.1 * (parameters @ parameters))

    scale, lean, japanese_lean = optimize.minimize(loss, np.array([3.0, 0.0, 0.0]), method="L-BFGS-B").x
    return scale, lean, japanese_lean
