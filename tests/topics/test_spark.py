import pytest
from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.tuning import CrossValidator, ParamGridBuilder
from topics.samples import BASEBALL, COOKING, ENGLISH, EXAMPLES, METHODS, page

from webdate_spark import classify
from webdate_spark.errors import UsageError
from webdate_spark.settings import load_settings
from webdate_spark.spark import PageAnalyzer, TopicClassifier, TopicClassifierModel, TopicEvaluator
from webdate_spark.spark.topics import add_topics
from webdate_spark.topics import Subjects
from webdate_spark.topics.files import load_scheme, save_scheme
from webdate_spark.topics.fitting import fit

QUERIES = [BASEBALL, COOKING, ENGLISH, "", None]


@pytest.fixture(scope="module")
def labelled(spark):
    return spark.createDataFrame([*EXAMPLES, (None, "料理"), ("題のみ", " ")], "text string, label string")


@pytest.fixture(scope="module")
def queries(spark):
    return spark.createDataFrame([(text,) for text in QUERIES], "text string").coalesce(1)


def tops(frame):
    return [[tuple(entry) for entry in row.prediction_top or ()] for row in frame.collect()]


@pytest.mark.parametrize("method", METHODS)
def test_fitting_on_spark_equals_fitting_here(method, labelled, queries, tmp_path):
    model = TopicClassifier(method=method, k=3).fit(labelled)
    model.export(tmp_path)
    expected = [*fit(EXAMPLES, method).rank(QUERIES[:2], 3), [], [], []]
    assert tops(model.transform(queries)) == expected
    assert load_scheme(tmp_path).rank(QUERIES[:2], 3) == expected[:2]


def test_a_pipeline_saves_and_loads(labelled, queries, tmp_path):
    classifier = TopicClassifier(method="retrieval", depth=1, predictionCol="subject")
    Pipeline(stages=[classifier]).save(str(tmp_path / "plan"))
    Pipeline.load(str(tmp_path / "plan")).fit(labelled).save(str(tmp_path / "model"))
    found = PipelineModel.load(str(tmp_path / "model")).transform(queries)
    assert found.columns == ["text", "subject", "subject_score", "subject_top"]
    assert [row.subject for row in found.collect()] == ["スポーツ", "料理", None, None, None]


def test_cross_validation_picks_the_better_params(spark):
    rows = [(text, label, number % 2) for number, (text, label) in enumerate(EXAMPLES)]
    classifier = TopicClassifier(method="retrieval", depth=1)
    grid = ParamGridBuilder().addGrid(classifier.minLetters, [100, 0]).build()
    validator = CrossValidator(
        estimator=classifier, estimatorParamMaps=grid, evaluator=TopicEvaluator(depth=1), numFolds=2, foldCol="fold"
    )
    tuned = validator.fit(spark.createDataFrame(rows, "text string, label string, fold int").coalesce(1))
    assert tuned.avgMetrics == [0, 1] and tuned.bestModel.getOrDefault("minLetters") == 0


def test_a_shipped_model_scores_as_classify_does(queries):
    assert tops(TopicClassifierModel.of("ndc").transform(queries)) == classify(QUERIES)


def test_the_stage_and_the_analyzer_write_a_users_scheme(spark, tmp_path):
    save_scheme(fit(EXAMPLES, "retrieval"), tmp_path)
    config = {"stages": ["topics"], "topics": {"schemes": {"my.`scheme`": str(tmp_path)}}}
    settings = load_settings(config)
    texts, languages = [COOKING, ENGLISH, "短い", None], ["ja", "en", "ja", None]
    pages = spark.createDataFrame(zip(texts, languages, strict=True), "topic_text string, language string").coalesce(1)
    rows = [row.asDict(recursive=True) for row in add_topics(pages, settings).drop("language").collect()]
    assert rows == Subjects(settings).columns(texts, languages)
    html = spark.createDataFrame([(page(COOKING),)], "html string").coalesce(1)
    [row] = PageAnalyzer(config=config).transform(html).collect()
    assert row.page.schemes["my.`scheme`"][0].label == rows[0]["schemes"]["my.`scheme`"][0]["label"] == "料理/和食"


def test_mistakes_are_refused_with_the_cause(labelled):
    mistakes = {
        "007 has become 7": lambda: TopicClassifier().fit(labelled.selectExpr("text", "7 as label")),
        "no column body": lambda: TopicClassifier(textCol="body").fit(labelled),
        "no method 'bayes'": lambda: TopicClassifier(method="bayes").fit(labelled),
        "every text has the label": lambda: TopicClassifier().fit(labelled.selectExpr("text", "'a' as label")),
        "column label already": lambda: TopicClassifierModel.of(predictionCol="label").transform(labelled),
    }
    for cause, mistake in mistakes.items():
        with pytest.raises(UsageError, match=cause):
            mistake()
