"""Arrow's types and the store's files, as Spark sees them."""

import re
from collections.abc import Iterable, Mapping

import pyarrow as pa
from pyspark.errors import PySparkTypeError
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, from_arrow_type, to_arrow_type
from pyspark.sql.types import StructType

from webdate_spark.errors import UsageError
from webdate_spark.store.folder import Folder

_GLOB_CHARACTER = re.compile(r"[\\*?\[\]{}]")
_SIGNED = {pa.uint8(): pa.int16(), pa.uint16(): pa.int32(), pa.uint32(): pa.int64(), pa.uint64(): pa.decimal128(20)}


def spark_schema(schema: pa.Schema) -> StructType:
    return from_arrow_schema(schema)


def storable(kept: Mapping[str, pa.DataType]) -> dict[str, pa.DataType]:
    """For each kept column, the nearest type that Spark has."""
    types = {}
    for name, kind in kept.items():
        try:
            types[name] = to_arrow_type(from_arrow_type(_SIGNED.get(kind, kind), True), timezone="UTC")
        except PySparkTypeError:
            raise UsageError(f"cannot keep the column {name}: Spark has no type for {kind}") from None
    return types


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def conforming(frame: DataFrame, schema: pa.Schema) -> list[Column]:
    """The schema's columns; null where the frame has none."""
    present = set(frame.columns)
    return [
        (F.col(field.name) if field.name in present else F.lit(None)).cast(field.dataType).alias(field.name)
        for field in spark_schema(schema)
    ]


def read_files(spark: SparkSession, folder: Folder, names: Iterable[str], schema: StructType | None) -> DataFrame:
    """Without a schema, Spark spends a job on finding one."""
    reader = spark.read.schema(schema) if schema else spark.read.option("mergeSchema", True)
    return reader.parquet(*(_GLOB_CHARACTER.sub(r"\\\g<0>", folder.spark_uri(name)) for name in names))
