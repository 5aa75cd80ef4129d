"""`--input` to units of work."""

from collections.abc import Sequence

from webdate_spark.crawl.records import Listing
from webdate_spark.settings import DEFAULTS, Settings


def list_inputs(paths: Sequence[str], settings: Settings = DEFAULTS, exclude: str | None = None) -> Listing:
    """The units under files, folders, globs and path lists, outside the folder `exclude`. Raises UsageError."""
    raise NotImplementedError
