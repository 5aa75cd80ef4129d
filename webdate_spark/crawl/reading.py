"""A unit of work to its records."""

from collections.abc import Iterator

from webdate_spark.crawl.records import Item, Record, Unit
from webdate_spark.settings import DEFAULTS, Settings


def read(unit: Unit, settings: Settings = DEFAULTS) -> Iterator[Item]:
    """Every record of the unit, in order. Damage gives a Failure; failing storage raises Unreadable."""
    raise NotImplementedError


def read_record(input_file: str, offset: int, length: int, settings: Settings = DEFAULTS) -> Record:
    """The page or feed at a row's locator. Raises UsageError if there is none."""
    raise NotImplementedError
