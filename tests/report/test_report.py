from collections import Counter
from datetime import date

import pyarrow as pa
import pytest
from bs4 import BeautifulSoup

from webdate_spark.cli import main
from webdate_spark.report.charts import heat_table, month_chart
from webdate_spark.report.render import percent
from webdate_spark.report.tally import count
from webdate_spark.store.output import Output
from webdate_spark.store.schemas import TABLES

HOSTILE = '"><script>alert(1)</script><img src=x>'


def dated(day, source="text", confidence=0.9, **more):
    return {
        "published": date.fromisoformat(day),
        "published_period": day,
        "source": source,
        "confidence": confidence,
        **more,
    }


def undated(site, path="", **more):
    return {"site": site, "url": f"https://{site}/{path}", **more}


def add_run(folder, night, pages, errors=(), stages=("dates", "quality", "topics"), **summary):
    output = Output(str(folder))
    with output.locked():
        batch = output.begin()
        for name, rows in {"pages": pages, "errors": errors, "articles": []}.items():
            output.write_table(batch, name, pa.Table.from_pylist(list(rows), TABLES[name]))
        counts = {"skipped_records": {"request": 3}, "skipped_files": {}}
        plain = {"replaces": [], "notices": [], "unreadable": [], "counts": counts}
        return output.commit(batch, {"run_date": night, "settings": {"stages": stages}, **plain, **summary})


def report(folder, *flags):
    assert main(["report", str(folder), *flags]) == 0
    return BeautifulSoup((folder / "report.html").read_bytes(), "lxml")


def row(page, section, first_cell):
    """The texts of the row that starts with this cell, from the section's heading on."""
    cell = page.find(id=section).find_next(lambda tag: tag.name == "td" and tag.text.strip() == first_cell)
    return [text for one in cell.parent.find_all("td") if (text := one.text.strip())][1:]


@pytest.fixture
def two_nights(tmp_path):
    first = [dated("2024-01-05", category="Arts", ndc="913"), *[undated("a.jp", "z", junk="parked")] * 3]
    add_run(tmp_path, "2024-05-01", first, [{"reason": "max_bytes", "detail": "too long", "url": "https://a.jp/big"}])
    add_run(
        tmp_path,
        "2024-05-02",
        [dated("2024-01-09", "feed", 1.0, category="News", site="a.jp"), undated("a.jp", "post")],
    )
    add_run(
        tmp_path, "2024-05-02", [dated("2024-03-01", "feed", 0.5, category="News"), dated("2024-03-02", confidence=0.4)]
    )
    return tmp_path


def test_the_figures(two_nights):
    page = report(two_nights)
    assert [figure.text for figure in page.select(".figures b")] == ["8", "50.0%", "70.0%", "37.5%", "1"]
    assert row(page, "nights", "Dated to the day") == ["75.0%", "25.0%", "+50.0 points"]
    assert row(page, "sources", "feed") == ["2", "50.0%"]
    assert row(page, "sources", "at least 0.90") == ["2", "50.0%", "95.0%"]
    assert row(page, "undated", "a.jp") == ["5", "4", "80.0%", "https://a.jp/post"]
    assert row(page, "subjects", "News") == ["2", "50", "100"]
    assert row(page, "subjects", "900 Literature") == ["1", "100"]
    assert row(page, "junk", "parked") == ["3", "37.5%"]
    assert row(page, "errors", "max_bytes") == ["1", "0", "too longhttps://a.jp/big"]
    assert row(page, "errors", "request") == ["9", "100.0%"]
    months = page.find(id="months").find_next("svg", class_="chart").select("title")
    assert [month.text for month in months] == ["2024-01: 1 feed, 1 text", "2024-03: 1 feed, 1 text"]


def test_since_leaves_out_earlier_nights(two_nights, capsys):
    assert report(two_nights, "--since", "2024-05-02").select_one(".figures b").text == "4"
    assert main(["report", str(two_nights), "--since", "2024-06-01"]) == 2
    assert "no finished run from 2024-06-01 on" in capsys.readouterr().err


def test_a_stage_that_was_off_does_not_count_against_the_shares(tmp_path):
    add_run(tmp_path, "2024-05-01", [undated("a.jp")] * 5, stages=["quality"])
    assert "No page went through the dates stage" in report(tmp_path).text
    add_run(tmp_path, "2024-05-02", [dated("2024-01-05")], stages=["dates"])
    page = report(tmp_path)
    assert page.select(".figures b")[1].text == "100.0%"
    assert "No site has an undated page" in page.text


def test_nights_without_pages(tmp_path):
    for night in ("2024-05-01", "2024-05-02"):
        add_run(tmp_path, night, [])
    assert [figure.text for figure in report(tmp_path).select(".figures b")] == ["0", "–", "–", "–", "0"]


def test_text_from_pages_stays_text_and_nothing_is_loaded(tmp_path):
    pages = [undated(HOSTILE, HOSTILE, junk=HOSTILE), dated("2024-01-05", category=HOSTILE, language=HOSTILE)]
    add_run(tmp_path, "2024-05-01", pages, [dict.fromkeys(("reason", "detail", "url"), HOSTILE)], notices=[HOSTILE])
    page = report(tmp_path)
    assert page.text.count(HOSTILE) >= 8
    assert not page.select("script, img, iframe, [src]")
    assert all(tag["href"].startswith(("#", "data:")) for tag in page.select("[href]"))


def test_the_leading_sites_are_exact_when_too_many_sites_to_hold(tmp_path):
    for night in range(1, 7):
        small = [undated(f"{night}-{number}.jp") for number in range(100)]
        add_run(tmp_path, f"2024-05-0{night}", small + [undated("big.jp")] * 20 + [undated("next.jp")] * 10)
    output = Output(str(tmp_path))
    sites = count(output, output.runs, top_sites=2, tracked_sites=20).sites
    assert [site[:3] for site in sites] == [("big.jp", 120, 120), ("next.jp", 60, 60)]


def test_a_folder_that_is_no_output_and_a_file_that_cannot_be_written(two_nights, capsys):
    assert main(["report", str(two_nights / "gone")]) == 2
    assert main(["report", str(two_nights), "-o", str(two_nights / "gone/a.html")]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert "holds no finished run" in first
    assert "cannot write" in second


def test_a_stray_old_date_does_not_stretch_the_axis():
    chart, early = month_chart({("1995-01", "text"): 1, ("2023-12", "text"): 500, ("2024-02", "text"): 9}, ["text"])
    assert ([column.name for column in chart.columns], early) == (["2023-12", "2024-01", "2024-02"], 1)
    assert chart.ticks == [0, 100, 200, 300, 400, 500]


def test_early_years_share_a_column_and_no_page_is_dropped():
    table = heat_table(Counter({("1999", "a"): 1, ("2005-03", "b"): 3, ("2024-01", "b"): 2}))
    assert (table.periods[0], table.periods[-1]) == (("≤2011", 4), ("2024", 2))
    assert [(label, pages, shares[0]) for label, pages, shares in table.rows] == [("b", 5, 0.75), ("a", 1, 0.25)]


def test_rounding_hides_no_page():
    assert [percent(share) for share in (0, 1e-9, 1 - 1e-9, 1)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
