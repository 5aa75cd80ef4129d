"""`analyze` as a stage of a Spark pipeline."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

import pyarrow as pa
from pyspark import keyword_only
from pyspark.ml import Transformer
from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.param.shared import HasOutputCol
from pyspark.ml.util import DefaultParamsReadable, DefaultParamsWritable
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type

from webdate_spark.api import Analysis
from webdate_spark.crawl import Item
from webdate_spark.errors import PageError, UsageError
from webdate_spark.scan import Analyzer, Row, as_page, failure_from
from webdate_spark.settings import Settings, load_settings
from webdate_spark.spark.rows import items_of, page_struct
from webdate_spark.spark.session import needs_care, retries_tasks, use_this_python
from webdate_spark.spark.worker import Worker
from webdate_spark.store.schemas import FAILED, PAGES
from webdate_spark.store.staged import ARTICLE_LIST, to_struct

_RESULT = pa.struct(
    [
        *((name, ARTICLE_LIST if name == "articles" else PAGES.field(name).type) for name in Analysis._fields),
        ("error", pa.struct(FAILED)),
    ]
)


def _param(name: str, meaning: str, convert: Any = TypeConverters.toString) -> Param[Any]:
    return Param(Params._dummy(), name, meaning, convert)


class PageAnalyzer(Transformer, HasOutputCol, DefaultParamsReadable, DefaultParamsWritable):
    """Adds one struct column with the fields of `webdate_spark.analyze`, and `error` for a page that failed.

    A column that no Param names is looked for as the job does: under the name in the `[input]` settings.
    """

    urlCol = _param("urlCol", "column of the pages' addresses")
    htmlCol = _param("htmlCol", "column of the pages, binary or string")
    fetchedAtCol = _param("fetchedAtCol", "column of the fetch times")
    stages = _param("stages", "any of dates, quality and topics", TypeConverters.toListString)
    config = _param("config", "a settings file's path, or a dict of the same shape", TypeConverters.identity)

    _input_kwargs: dict[str, Any]

    @keyword_only
    def __init__(
        self,
        *,
        urlCol: str | None = None,
        htmlCol: str | None = None,
        fetchedAtCol: str | None = None,
        stages: list[str] | None = None,
        outputCol: str = "page",
        config: str | dict[str, Any] | None = None,
    ) -> None:
        super().__init__()
        self._setDefault(outputCol="page")
        self.setParams(**self._input_kwargs)

    def setParams(self, **params: Any) -> Self:
        if hasattr(params.get("config"), "__fspath__"):
            # Params are saved as JSON.
            params["config"] = str(params["config"])
        return self._set(**{name: value for name, value in params.items() if value is not None})

    def setUrlCol(self, value: str) -> Self:
        return self.setParams(urlCol=value)

    def setHtmlCol(self, value: str) -> Self:
        return self.setParams(htmlCol=value)

    def setFetchedAtCol(self, value: str) -> Self:
        return self.setParams(fetchedAtCol=value)

    def setStages(self, value: list[str]) -> Self:
        return self.setParams(stages=value)

    def setOutputCol(self, value: str) -> Self:
        return self.setParams(outputCol=value)

    def _value(self, param: Param[Any]) -> Any:
        return self.getOrDefault(param) if self.isDefined(param) else None

    def _settings(self) -> Settings:
        settings = load_settings(self._value(self.config))
        if (stages := self._value(self.stages)) is not None:
            settings = replace(settings, stages=load_settings({"stages": stages}).stages)
        columns = {"url_column": self.urlCol, "html_column": self.htmlCol, "fetched_at_column": self.fetchedAtCol}
        named = {setting: name for setting, param in columns.items() if (name := self._value(param))}
        return replace(settings, input=replace(settings.input, **named), keep=())

    def _transform(self, dataset: DataFrame) -> DataFrame:
        if self.getOutputCol().lower() in map(str.lower, dataset.columns):
            raise UsageError(f"the DataFrame has a column {self.getOutputCol()} already; set outputCol")
        use_this_python(dataset.sparkSession)
        settings = self._settings()
        page = page_struct(dataset, settings, needs_url=False)
        models = dataset.sparkSession.sparkContext.broadcast(Analyzer(settings))
        retried = retries_tasks(dataset.sparkSession)

        def analyze(batches: Iterator[pa.Array]) -> Iterator[pa.Array]:
            with Worker(models.value, needs_care(retried)) as worker:
                for batch in batches:
                    rows = [_row(item, worker) for item in items_of(batch, settings.limits)]
                    models.value.add_subjects([row for row in rows if "error" not in row])
                    yield to_struct(rows, _RESULT)

        # Spark would run a deterministic function a second time for a filter on its result.
        function = F.arrow_udf(analyze, from_arrow_type(_RESULT)).asNondeterministic()  # type: ignore[call-overload]
        return dataset.withColumn(self.getOutputCol(), function(page))


def _row(item: Item, worker: Worker) -> Row:
    try:
        row = worker.scan(as_page(item))
    except PageError as error:
        row = failure_from(error)
    return {"error": row} if row["kind"] == "error" else row
