"""Files to records. Importing this package loads no pyarrow or FastWARC; each format loads its own."""

from webdate_spark.crawl.bodies import record_from_row
from webdate_spark.crawl.listing import list_inputs
from webdate_spark.crawl.reading import read, read_record, saved_page
from webdate_spark.crawl.records import Failure, Item, Listing, Locator, Record, Skipped, Unit, Unreadable
from webdate_spark.crawl.times import fetch_time

__all__ = [
    "Failure",
    "Item",
    "Listing",
    "Locator",
    "Record",
    "Skipped",
    "Unit",
    "Unreadable",
    "fetch_time",
    "list_inputs",
    "read",
    "read_record",
    "record_from_row",
    "saved_page",
]
