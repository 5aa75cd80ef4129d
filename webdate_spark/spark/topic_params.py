"""The Params of the topic stages, and their evaluator."""

from typing import Any, Self

from pyspark.ml.evaluation import Evaluator
from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.param.shared import HasLabelCol, HasPredictionCol
from pyspark.ml.util import DefaultParamsReadable, DefaultParamsWritable
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import NullType, NumericType, StringType

from webdate_spark.errors import UsageError
from webdate_spark.spark.columns import quoted
from webdate_spark.topics.fitting import MAX_TEXTS
from webdate_spark.topics.labels import cut
from webdate_spark.topics.subjects import TOP


def _whole_number(name: str, meaning: str, least: int) -> Param[int]:
    def convert(value: Any) -> int:
        if TypeConverters.toInt(value) < least:
            raise UsageError(f"{name} must be at least {least}, not {value}")
        return int(value)

    return Param(Params._dummy(), name, meaning, convert)


def _string(name: str, meaning: str) -> Param[str]:
    return Param(Params._dummy(), name, meaning, TypeConverters.toString)


def string_column(dataset: DataFrame, name: str) -> Column:
    """The column, or a struct's field such as `page.text`. Raises UsageError unless it holds strings."""
    columns = [column.lower() for column in dataset.columns]
    if name.lower() not in columns and name.partition(".")[0].lower() not in columns:
        raise UsageError(f"the DataFrame has no column {name}; its columns are {', '.join(dataset.columns)}")
    column = F.col(quoted(name) if name.lower() in columns else name)
    kind = dataset.select(column).schema[0].dataType
    if not isinstance(kind, StringType | NullType):
        cause = ", where 007 has become 7; read it as a string" if isinstance(kind, NumericType) else ", not strings"
        raise UsageError(f"the column {name} holds {kind.simpleString()}{cause}")
    return column.cast("string")


class _Settable(HasPredictionCol):
    def setParams(self, **params: Any) -> Self:
        return self._set(**{name: value for name, value in params.items() if value is not None})

    def setPredictionCol(self, value: str) -> Self:
        return self.setParams(predictionCol=value)


class _LabelParams(_Settable, HasLabelCol):
    depth = _whole_number("depth", "how many levels of a label to keep; 0 keeps all", 0)
    separator = _string("separator", "what stands between a label's levels; if empty, a level is a character")

    def __init__(self) -> None:
        super().__init__()
        self._setDefault(depth=0, separator="/")

    def setLabelCol(self, value: str) -> Self:
        return self.setParams(labelCol=value)


class TransformParams(_Settable):
    textCol = _string("textCol", "column of the texts; a first line counts as the title")
    languageCol = _string("languageCol", "column of ISO 639-1 codes; without it, the language is detected")
    k = _whole_number("k", "how many labels the top list has", 1)
    minLetters = _whole_number("minLetters", "a text with fewer letters gets no label", 0)

    def __init__(self) -> None:
        super().__init__()
        self._setDefault(textCol="text", k=TOP, minLetters=0)

    def getTextCol(self) -> str:
        return self.getOrDefault(self.textCol)

    def setTextCol(self, value: str) -> Self:
        return self.setParams(textCol=value)


class FitParams(TransformParams, _LabelParams):
    method = _string("method", "linear, frequency (the paper's method 1) or retrieval (its method 2)")
    maxTexts = _whole_number("maxTexts", "the size of the sample that the linear method fits on", 1)
    languages: Param[list[str]] = Param(
        Params._dummy(), "languages", "those to answer for; by default, the texts' own", TypeConverters.toListString
    )

    def __init__(self) -> None:
        super().__init__()
        self._setDefault(method="linear", maxTexts=MAX_TEXTS)

    def getMethod(self) -> str:
        return self.getOrDefault(self.method)

    def setMethod(self, value: str) -> Self:
        return self.setParams(method=value)


class TopicEvaluator(Evaluator, _LabelParams, DefaultParamsReadable, DefaultParamsWritable):
    """The share of labelled rows whose label is among the best `k`. MLlib's own evaluators take only numbers."""

    k = _whole_number("k", "how many of the best labels count", 1)

    def __init__(self, **params: Any) -> None:
        super().__init__()
        self._setDefault(k=1)
        self.setParams(**params)

    def _evaluate(self, dataset: DataFrame) -> float:
        top = F.col(quoted(f"{self.getPredictionCol()}_top"))["label"]
        best = F.slice(top, 1, self.getOrDefault(self.k)).alias("best")
        rows = dataset.select(string_column(dataset, self.getLabelCol()), best).rdd
        depth, separator = self.getOrDefault(self.depth), self.getOrDefault(self.separator)
        pairs = rows.map(lambda row: (cut(row[0], depth, separator), row[1] or ()))
        return float(pairs.filter(lambda pair: bool(pair[0])).map(lambda pair: int(pair[0] in pair[1])).mean())
