"""The rows of a user's DataFrame as records."""

from collections.abc import Iterator

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import BinaryType, NullType, StringType

from webdate_spark.crawl import Item, record_from_row
from webdate_spark.crawl.columns import find_column
from webdate_spark.errors import UsageError
from webdate_spark.settings import DEFAULTS, Settings
from webdate_spark.settings.limits import Limits
from webdate_spark.spark.columns import quoted

# In the order of `record_from_row`'s parameters.
_ROLES = ("html", "url", "fetched_at", "content_type", "status", "last_modified")
_ROWS_IN_PYTHON = 64


def column_named(frame: DataFrame, name: str) -> Column:
    if (own := find_column(frame.columns, name)) is None:
        raise UsageError(f"the DataFrame has no column {name}, only {', '.join(frame.columns)}")
    return F.col(quoted(own))


def page_struct(frame: DataFrame, settings: Settings, needs_url: bool) -> Column:
    """What `items_of` reads. A column may be missing only if it is optional and the settings do not name it."""
    fields = []
    for role in _ROLES:
        name = getattr(settings.input, f"{role}_column")
        needed = role == "html" or (role == "url" and needs_url) or name != getattr(DEFAULTS.input, f"{role}_column")
        is_read = needed or find_column(frame.columns, name)
        column = column_named(frame, name) if is_read else F.lit(None).cast("string")
        fields.append(column.alias(role))
    kind = frame.select(fields[0]).schema[0].dataType
    if not isinstance(kind, BinaryType | StringType | NullType):
        name = settings.input.html_column
        raise UsageError(f"the column {name} is {kind.simpleString()}; it must be binary or string")
    return F.struct(*fields)


def items_of(pages: pa.StructArray, limits: Limits) -> Iterator[Item]:
    for start in range(0, len(pages), _ROWS_IN_PYTHON):
        for values in zip(*map(_values, pages[start : start + _ROWS_IN_PYTHON].flatten()), strict=True):
            yield record_from_row(*values, limits=limits)


def _values(column: pa.Array) -> list:
    try:
        return list(column.to_pylist())
    except UnicodeDecodeError:
        # Spark's strings may hold any bytes, as after a cast from binary.
        return list(column.cast(pa.large_binary()).to_pylist())
