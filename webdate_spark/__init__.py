"""Publication dates, junk, page groups and subjects for web crawls."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from webdate_spark.errors import PageError, UsageError

if TYPE_CHECKING:
    from webdate_spark.api import Analysis, Estimate, analyze, classify, estimate

__all__ = ["Analysis", "Estimate", "PageError", "UsageError", "analyze", "classify", "estimate"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command which reads no page does not wait for the parser.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.api"), name)
    return value
