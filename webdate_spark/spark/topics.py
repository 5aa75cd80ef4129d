"""Subject classification as stages of a Spark pipeline."""

from collections.abc import Iterator, Mapping
from functools import partial, reduce
from itertools import chain
from typing import Any, Self

import pyarrow as pa
from pyspark import StorageLevel, keyword_only
from pyspark.ml import Estimator, Model
from pyspark.ml.util import DefaultParamsReadable, DefaultParamsWritable, MLReadable, MLWritable
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_type

from webdate_spark.errors import UsageError
from webdate_spark.models.files import Folder
from webdate_spark.settings import Config, Settings, load_settings
from webdate_spark.spark.guard import sparing
from webdate_spark.spark.session import needs_care, use_this_python
from webdate_spark.spark.topic_files import ModelReader, ModelWriter
from webdate_spark.spark.topic_params import FitParams, TransformParams, string_column
from webdate_spark.store.schemas import CLASSIFIED
from webdate_spark.topics.files import load_scheme, save_scheme
from webdate_spark.topics.fitting import Tally, complete, near_sample
from webdate_spark.topics.frequency import FrequencyScheme
from webdate_spark.topics.labels import cut
from webdate_spark.topics.linear import LinearScheme
from webdate_spark.topics.scheme import Scheme
from webdate_spark.topics.subjects import folders, rank

_TOP = CLASSIFIED["ndc_top"]
_RANKED = "_topic_rankings"
# The scheme under this name fills `predictionCol`.
_PREDICTION = ""


class TopicClassifierModel(Model, TransformParams, MLReadable["TopicClassifierModel"], MLWritable):
    """Adds three columns for each scheme: its best label, `…_score`, and `…_top`, the best `k` with their scores.

    All three are null for a text that is too short, in another language, or without a term that the scheme knows.
    """

    def __init__(self, schemes: Mapping[str, Scheme] | None = None) -> None:
        super().__init__()
        self.schemes = dict(schemes or {})

    @classmethod
    def of(cls, scheme: str = "ndc", config: Config = None, **params: Any) -> Self:
        """The model of a shipped scheme, of one that `config` names, or in a folder."""
        folder = folders(load_settings(config)).get(scheme, scheme)
        return cls({_PREDICTION: load_scheme(folder)}).setParams(**params)

    def export(self, folder: Folder) -> None:
        """Write the local folder that the setting `topics.schemes` takes."""
        [scheme] = self.schemes.values()
        save_scheme(scheme, folder)

    def write(self) -> ModelWriter:
        return ModelWriter(self)

    @classmethod
    def read(cls) -> ModelReader:
        return ModelReader(cls)

    def _transform(self, dataset: DataFrame) -> DataFrame:
        use_this_python(dataset.sparkSession)
        names = [name or self.getPredictionCol() for name in self.schemes]
        taken = {column.lower() for column in dataset.columns}
        for column in (name + suffix for name in names for suffix in ("", "_score", "_top")):
            if column.lower() in taken:
                raise UsageError(f"the DataFrame has a column {column} already; set predictionCol")
        inputs = [string_column(dataset, self.getTextCol()).alias("text")]
        if self.isSet(self.languageCol):
            inputs.append(string_column(dataset, self.getOrDefault(self.languageCol)).alias("language"))
        schemes = dataset.sparkSession.sparkContext.broadcast(self.schemes)
        k, min_letters = self.getOrDefault(self.k), self.getOrDefault(self.minLetters)
        fields = [f"scheme{number}" for number in range(len(names))]

        def classify(batches: Iterator[pa.Array]) -> Iterator[pa.Array]:
            work = partial(_rankings, schemes.value, k, min_letters)
            items = (list(zip(*(column.to_pylist() for column in batch.flatten()), strict=True)) for batch in batches)
            # On a task's second try, a text that ended the first gets nulls, and spares the rest.
            for rows in sparing(work, items) if needs_care(retried=True) else map(work, items):
                tops = [
                    pa.array([(row and row[number]) or None for row in rows], _TOP) for number in range(len(fields))
                ]
                yield pa.StructArray.from_arrays(tops, fields)

        result = from_arrow_type(pa.struct([(field, _TOP) for field in fields]))
        # Spark would run a deterministic function a second time for a filter on its result.
        function = F.arrow_udf(classify, result).asNondeterministic()  # type: ignore[call-overload]
        ranked = dataset.withColumn(_RANKED, function(F.struct(*inputs)))
        columns: dict[str, Column] = {}
        for name, field in zip(names, fields, strict=True):
            top = F.col(_RANKED)[field]
            columns |= {name: top[0]["label"], f"{name}_score": top[0]["score"], f"{name}_top": top}
        return ranked.withColumns(columns).drop(_RANKED)


class TopicClassifier(Estimator[TopicClassifierModel], FitParams, DefaultParamsReadable, DefaultParamsWritable):
    """Fits a scheme to a column of texts and one of string labels. Rows that lack either are passed over."""

    _input_kwargs: dict[str, Any]

    @keyword_only
    def __init__(
        self,
        *,
        method: str | None = None,
        textCol: str | None = None,
        labelCol: str | None = None,
        languageCol: str | None = None,
        predictionCol: str | None = None,
        depth: int | None = None,
        separator: str | None = None,
        languages: list[str] | None = None,
        maxTexts: int | None = None,
        k: int | None = None,
        minLetters: int | None = None,
    ) -> None:
        super().__init__()
        self.setParams(**self._input_kwargs)

    def _fit(self, dataset: DataFrame) -> TopicClassifierModel:
        use_this_python(dataset.sparkSession)
        method, max_texts = self.getMethod(), self.getOrDefault(self.maxTexts)
        depth, separator = self.getOrDefault(self.depth), self.getOrDefault(self.separator)
        total = Tally(method, max_texts)
        rows = dataset.select(string_column(dataset, self.getTextCol()), string_column(dataset, self.getLabelCol()))
        examples = rows.rdd.map(lambda row: (row[0], cut(row[1], depth, separator))).mapPartitions(complete)
        if method == LinearScheme.method:
            sizes = examples.values().countByValue()
            examples = examples.mapPartitions(partial(near_sample, sizes=sizes, max_texts=max_texts))
        parts = examples.mapPartitions(Tally(method, max_texts).parts)
        if method == FrequencyScheme.method:
            total = parts.treeAggregate(total, Tally.merge, Tally.merge)
        else:
            # An index or a sample may be larger than a job's results are allowed to be, so it is fetched in pieces.
            parts.persist(StorageLevel.DISK_ONLY).count()
            try:
                reduce(Tally.merge, parts.toLocalIterator(prefetchPartitions=True), total)
            finally:
                parts.unpersist()
        languages = self.getOrDefault(self.languages) if self.isSet(self.languages) else None
        return self._copyValues(TopicClassifierModel({_PREDICTION: total.scheme(languages)}))


def _rankings(schemes: Mapping[str, Scheme], k: int, min_letters: int, items: list[Any]) -> list[Any]:
    """For each text, alone or with its language, its ranking under each scheme."""
    languages = [item[1] for item in items] if items and len(items[0]) > 1 else None
    return list(zip(*rank(schemes, [item[0] for item in items], languages, k, min_letters).values(), strict=True))


def add_topics(pages: DataFrame, settings: Settings) -> DataFrame:
    """The job's topic stage: the subject columns, in place of `topic_text`."""
    # A user's name for a scheme need not be fit for a column.
    own = {name: f"_scheme{number}" for number, name in enumerate(settings.topics.schemes)}
    schemes = {own.get(name, name): load_scheme(folder) for name, folder in folders(settings).items()}
    model = TopicClassifierModel(schemes).setParams(
        textCol="topic_text", languageCol="language", minLetters=settings.topics.min_letters
    )
    pages = model.transform(pages).drop("topic_text")
    if not own:
        return pages
    entries = F.create_map(*chain.from_iterable((F.lit(name), F.col(f"{column}_top")) for name, column in own.items()))
    helpers = (column + suffix for column in own.values() for suffix in ("", "_score", "_top"))
    return pages.withColumn("schemes", F.map_filter(entries, lambda _, top: top.isNotNull())).drop(*helpers)
