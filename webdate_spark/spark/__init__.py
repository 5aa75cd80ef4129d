"""Everything that imports pyspark."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from webdate_spark.spark.analyzer import PageAnalyzer
    from webdate_spark.spark.best import best_pages
    from webdate_spark.spark.frames import analyze_pages
    from webdate_spark.spark.job import run_job
    from webdate_spark.spark.tables import Tables
    from webdate_spark.spark.topic_params import TopicEvaluator
    from webdate_spark.spark.topics import TopicClassifier, TopicClassifierModel

__all__ = [
    "PageAnalyzer",
    "Tables",
    "TopicClassifier",
    "TopicClassifierModel",
    "TopicEvaluator",
    "analyze_pages",
    "best_pages",
    "run_job",
]

_MODULES = dict(
    zip(__all__, ("analyzer", "tables", "topics", "topics", "topic_params", "frames", "best", "job"), strict=True)
)


def __getattr__(name: str) -> Any:
    # Loaded on first use: every worker imports this package, and few need pyspark.ml.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
