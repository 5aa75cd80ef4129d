"""Fit the paper's SVM: one example per date expression, positive at the first that matches the label."""

from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from webdate_spark.dates.paper import PaperModel, features_of
from webdate_spark.errors import UsageError
from webdate_spark.training.dates.examples import Example


def first_match_labels(example: Example) -> list[bool]:
    periods = [expression.period for expression in example.expressions]
    first = periods.index(example.published) if example.published and example.published in periods else -1
    return [index == first for index in range(len(periods))]


def fit_paper(examples: Sequence[Example], method: str) -> PaperModel:
    labels = [label for example in examples for label in first_match_labels(example)]
    if len(set(labels)) < 2:
        raise UsageError("the paper's method needs pages whose visible text has both the labelled day and other dates")
    vectorizer = DictVectorizer(sparse=True)
    rows = vectorizer.fit_transform(
        dict(features_of(expression, method)) for example in examples for expression in example.expressions
    )
    rows.indices, rows.indptr = rows.indices.astype("int32"), rows.indptr.astype("int32")
    svm = LinearSVC(fit_intercept=False, dual=False).fit(rows, labels)
    weights = {
        name: round(float(weight), 4) for name, weight in zip(vectorizer.feature_names_, svm.coef_[0], strict=True)
    }
    return PaperModel({"method": method, "published": weights})
