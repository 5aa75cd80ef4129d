"""Subject schemes, and the three methods that classify by them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from webdate_spark.topics.text import needs_paper_text, page_text

if TYPE_CHECKING:
    from webdate_spark.topics.subjects import Subjects, classify

__all__ = ["Subjects", "classify", "needs_paper_text", "page_text"]


def __getattr__(name: str) -> Any:
    # Loaded on first use: the scan needs only `page_text`, and SciPy is slow to import.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.subjects"), name)
