"""Fit linear weights that stay near their priors: the labels are too few to learn every weight from nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax
from sklearn.feature_extraction import DictVectorizer

from webdate_spark.quality.classes import CLASSES
from webdate_spark.quality.model import QualityModel
from webdate_spark.training.quality.examples import BEST_LABEL, Example, Row

Named = dict[str, float]

# The pull of the priors, in labelled pages.
_CLASS_PULL = 2.0
_USEFULNESS_PULL = 1.0
_GROUP_PULL = 1.0
# What a mistake costs, which sets the threshold. A missed top page loses all its members; a member taken for a top
# page does little harm, as its own top page takes it in with all that it claims.
_ROLE_WEIGHTS = {"top": 3.0, "alone": 1.0, "member": 0.2}
# Only a page that passes for a top page makes claims, so the links of other pages seldom count.
_NOT_FROM_TOP_WEIGHT = 0.1


def fit_pages(prior: QualityModel, examples: Sequence[Example]) -> QualityModel:
    """The classes and usefulness."""
    classes: dict[str, Named] = {}
    for column, names in CLASSES.items():
        known = [example for example in examples if column in example.labels]
        several = column == "content"
        truth = [[name in (e.labels[column] if several else [e.labels[column]]) for name in names] for e in known]
        rows = [dict.fromkeys(example.features, 1.0) for example in known]
        priors = [prior.classes[name] for name in names]
        weights = _site_weights([e.site for e in known]) * [e.weight for e in known]
        fitted = _fit(rows, truth, weights, priors, _CLASS_PULL, "logistic" if several else "softmax")
        classes.update(zip(names, fitted, strict=True))
    rated = [example for example in examples if "usefulness" in example.labels and not example.faults]
    scores = [[example.labels["usefulness"] / BEST_LABEL] for example in rated]
    weights = _site_weights([e.site for e in rated]) * [e.weight for e in rated]
    (usefulness,) = _fit([e.signals for e in rated], scores, weights, [prior.usefulness], _USEFULNESS_PULL, "squares")
    return replace(prior, classes=classes, usefulness=usefulness)


def fit_groups(prior: QualityModel, factors: Sequence[Row], labels: Mapping[str, Row]) -> QualityModel:
    """The top-page and member weights, from the rows of `factor_rows` whose source is in `labels`."""
    pages = [row for row in factors if row["position"] == 0 and row["source"] in labels and row["top_down_links"]]
    roles = [labels[row["source"]]["role"] for row in pages]
    weights = np.array([_ROLE_WEIGHTS[role] for role in roles])
    truth = [[role == "top"] for role in roles]
    (top,) = _fit(_factors(pages, "top", prior.top), truth, weights, [prior.top], _GROUP_PULL, "logistic")

    # A link from one member to another is neither right nor wrong.
    links = [
        row
        for row in factors
        if row["position"] and row["source"] in labels and row["target"] in labels
        if labels[row["target"]]["role"] != "member" or labels[row["source"]]["role"] != "member"
    ]
    truth = [[labels[row["target"]]["top_url"] == row["source"]] for row in links]
    from_top = np.array([labels[row["source"]]["role"] == "top" for row in links])
    weights = _site_weights([row["source"] for row in links]) * np.where(from_top, 1.0, _NOT_FROM_TOP_WEIGHT)
    (member,) = _fit(_factors(links, "member", prior.member), truth, weights, [prior.member], _GROUP_PULL, "logistic")
    return replace(prior, top=top, member=member)


def _factors(rows: Sequence[Row], prefix: str, names: Named) -> list[Named]:
    return [{name: row[f"{prefix}_{name}"] for name in names} for row in rows]


def _site_weights(sites: Sequence[str]) -> np.ndarray:
    """Pages of one site resemble each other, so n of them count as the square root of n."""
    counts = Counter(sites)
    return np.array([counts[site] ** -0.5 for site in sites])


def _fit(
    rows: Sequence[Named],
    truth: Sequence[Sequence[float]],
    weights: np.ndarray,
    priors: Sequence[Named],
    pull: float,
    loss: Literal["softmax", "logistic", "squares"],
) -> list[Named]:
    """A set of weights for each prior, that is, for each column of `truth`."""
    if not rows:
        return list(priors)
    vectorizer = DictVectorizer(sparse=False).fit([*rows, *priors])
    features, start = vectorizer.transform(rows), vectorizer.transform(priors).T
    wanted, weights = np.array(truth, dtype=float), weights[:, None]

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shift = flat.reshape(start.shape)
        margins = features @ (start + shift)
        if loss == "softmax":
            logs = log_softmax(margins, axis=1)
            losses, predicted = -wanted * logs, np.exp(logs)
        elif loss == "logistic":
            losses, predicted = np.logaddexp(0, margins) - wanted * margins, expit(margins)
        else:
            losses, predicted = (margins - wanted) ** 2 / 2, margins
        gradient = features.T @ (weights * (predicted - wanted)) + pull * shift
        return float((weights * losses).sum() + pull * (shift**2).sum() / 2), gradient.ravel()

    fitted = start + minimize(cost, np.zeros(start.size), jac=True, method="L-BFGS-B").x.reshape(start.shape)
    names = vectorizer.feature_names_
    return [dict(zip(names, column.round(3).tolist(), strict=True)) for column in fitted.T]
