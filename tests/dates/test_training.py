import csv
import json
from datetime import date, timedelta

import pytest

from webdate_spark import estimate
from webdate_spark.cli import main
from webdate_spark.training.dates import crossval
from webdate_spark.training.dates.scoring import calibration_error
from webdate_spark.training.dates.written import written_pages


def page(day):
    """The label is the second date, where the shipped model would take the first."""
    return (
        f'<html lang="ja"><title>検査の記録</title><h1>検査の記録</h1>'
        f'<p class="date">{day - timedelta(9):%Y/%m/%d}</p>'
        f"<p>検査の結果は次のとおりです。</p>"
        f'<p>受付 <span class="ledger">{day:%Y/%m/%d}</span> に台帳へ</p><p>以上です。</p>'
    )


def table(folder, rows, encoding="utf-8"):
    path = folder / "labels.csv"
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file).writerows([("url", "published", "html"), *rows])
    return str(path)


@pytest.fixture
def labels(tmp_path, monkeypatch):
    monkeypatch.setattr(crossval, "written_pages", lambda: written_pages(150))
    days = [date(2020, 1, 1) + timedelta(11 * number) for number in range(40)]
    return table(tmp_path, [(f"https://s{n % 20}.example/{n}", day, page(day)) for n, day in enumerate(days)])


@pytest.mark.parametrize("options", [[], ["--from-scratch"], ["--method", "2MP"]])
def test_a_trained_model_is_used_through_the_settings(labels, tmp_path, options):
    day = date(2023, 5, 20)
    assert main(["train", "dates", "--labels", labels, "--output", str(tmp_path / "model"), *options]) == 0
    assert estimate(page(day)).published != day
    assert estimate(page(day), config={"dates": {"model": str(tmp_path / "model")}}).published == day


def test_evaluation_prints_the_papers_tables_and_the_wrong_pages(labels, tmp_path, capsys):
    figures = tmp_path / "figures.json"
    assert main(["evaluate", "dates", "--labels", labels, "--model", "shipped", "--json", str(figures)]) == 0
    printed, found = capsys.readouterr().out, json.loads(figures.read_text())
    assert "table 2" in printed
    assert "https://s0.example/0" in printed
    assert (found["dates.labels.accuracy"], found["table_3.first date.accuracy"]) == (0, 0)
    assert found["table_3.2MP.accuracy"] == 1


def test_cross_validation_fits_to_the_other_sites(labels, tmp_path):
    figures = tmp_path / "figures.json"
    assert main(["evaluate", "dates", "--labels", labels, "--json", str(figures)]) == 0
    assert json.loads(figures.read_text())["dates.labels.accuracy"] > 0.9


@pytest.mark.parametrize(
    ("label", "message"),
    [("03/04/2021", "may be 2021-03-04 or 2021-04-03"), ("spring", "is not a day"), ("1999-01-01", "none of the")],
)
def test_labels_that_cannot_serve_are_refused_with_the_cause(tmp_path, capsys, label, message):
    path = table(tmp_path, [("https://a.example/", label, page(date(2021, 3, 4)))])
    assert main(["train", "dates", "--labels", path, "--output", str(tmp_path / "model")]) == 2
    assert message in capsys.readouterr().err


def test_calibration_error_is_the_gap_per_bin():
    assert calibration_error([(0.95, True), (0.95, False), (0.55, True), (0.55, False)]) == pytest.approx(0.25)
