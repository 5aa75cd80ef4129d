from datetime import UTC, date, datetime

import pytest
from job.crawls import article, diary, url
from pyspark.ml import Pipeline, PipelineModel

import webdate_spark
from webdate_spark.crawl import Unit
from webdate_spark.spark import PageAnalyzer
from webdate_spark.spark.scanning import balanced
from webdate_spark.store.ledger import Work

FETCHED = datetime(2024, 5, 6, tzinfo=UTC)


@pytest.fixture(scope="module")
def frame(spark):
    pages = [article(1), diary(), None, b"\0\1\2" * 9, "<h1>お知らせ</h1><p>投稿日：3日前</p>".encode()]
    values = [(number, url(number), page, FETCHED) for number, page in enumerate(pages)]
    return spark.createDataFrame(values, "id int, address string, body binary, at timestamp")


def test_every_row_comes_back_with_what_analyze_says(frame):
    result = PageAnalyzer(urlCol="address", htmlCol="body", fetchedAtCol="at").transform(frame)
    assert result.columns == [*frame.columns, "page"]
    pages = result.toArrow().sort_by("id")["page"].to_pylist(maps_as_pydicts="strict")
    assert pages[0] == webdate_spark.analyze(article(1), url(0), FETCHED)._asdict() | {"error": None}
    assert len(pages[1]["articles"]) == 5
    assert [page["error"] and page["error"]["reason"] for page in pages] == [None, None, "no_html", "not_html", None]
    assert pages[4]["published"] == date(2024, 5, 3)


def test_a_plain_session_needs_no_pyspark_python(spark, monkeypatch):
    monkeypatch.delenv("PYSPARK_PYTHON")
    monkeypatch.setattr(spark.sparkContext, "pythonExec", "a-python-without-the-package")
    frame = spark.sql("SELECT '<h1>お知らせ</h1><p>公開日：2021年3月9日</p>' AS html")
    assert str(PageAnalyzer(stages=["dates"]).transform(frame).first().page.published) == "2021-03-09"


def test_it_saves_and_loads_in_a_pipeline(frame, tmp_path):
    analyzer = PageAnalyzer(htmlCol="text", stages=["dates"], outputCol="found", config={"with_text": True})
    strings = frame.where("id = 0").selectExpr("cast(body AS string) AS text")
    Pipeline(stages=[analyzer]).fit(strings).save(str(tmp_path / "model"))
    found = PipelineModel.load(str(tmp_path / "model")).transform(strings).first().found
    assert (found.published, found.usefulness, bool(found.text)) == (date(2021, 3, 2), None, True)


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({}, "no column html"),
        ({"htmlCol": "id"}, "must be binary or string"),
        ({"htmlCol": "body", "urlCol": "link"}, "no column link"),
        ({"htmlCol": "body", "outputCol": "at"}, "has a column at already"),
        ({"htmlCol": "body", "stages": ["junk"]}, "choose from"),
    ],
)
def test_a_mistake_is_named_before_any_task_runs(frame, params, cause):
    with pytest.raises(webdate_spark.UsageError, match=cause):
        PageAnalyzer(**params).transform(frame)


def test_tiny_files_share_tasks_and_a_large_one_has_its_own():
    tiny = [Work(Unit(f"/{number}", 2000, 0, 2000)) for number in range(3000)]
    large = Work(Unit("/large", 10**9, 0, 10**9))
    assert list(map(len, balanced(tiny, cores=2, chunk_bytes=1 << 30))) == [1500, 1500]
    tasks = balanced([*tiny, large], cores=2, chunk_bytes=1 << 30)
    assert [large] in tasks and sum(map(len, tasks)) == 3001
