import re

from report.test_report import add_run

from webdate_spark.cli import main
from webdate_spark.quality.classes import PROFILE_COUNTS


def page(characters, **more):
    profile = dict.fromkeys(PROFILE_COUNTS, 0) | {"characters": characters}
    classes = {"creator": "company", "purpose": "general", "content": ["other"]}
    return {"profile": profile, "usefulness": 0.5, "language": "ja", "group_role": "alone", **classes, **more}


def printed(folder, capsys):
    assert main(["survey", str(folder)]) == 0
    rows = (re.split(r"\s{2,}", line.strip()) for line in capsys.readouterr().out.splitlines())
    return {name: cells for name, *cells in rows}


def test_the_tables_cover_every_night(tmp_path, capsys):
    first = [page(100, creator="personal", content=["chat", "link_list"]), page(0, usefulness=0.01, language=None)]
    add_run(tmp_path, "2024-05-01", first, [{"reason": "max_bytes"}])
    add_run(
        tmp_path, "2024-05-02", [page(2_000, group_role="member"), page(300, group_role="top"), page(9, status=404)]
    )
    add_run(tmp_path, "2024-05-03", [{"language": "en"}], stages=["dates"])
    rows = printed(tmp_path, capsys)
    assert rows["unreadable"] == ["2", "7", "28.6%"]
    assert rows["useless"] == rows["not self-contained"] == ["1", "4", "25.0%"]
    assert (rows["ja"], rows["en"], rows["unknown"]) == (["3", "60.0%"], ["1", "20.0%"], ["1", "20.0%"])
    assert rows["characters"] == ["600.0", "2,000", "1"]
    assert rows["personal"] == rows["chat"] == rows["link_list"] == ["1", "25.0%"]
    assert (rows["general"], rows["school"]) == (["4", "100.0%"], ["0", "0.0%"])


def test_without_the_quality_stage_it_says_what_is_missing(tmp_path, capsys):
    add_run(tmp_path, "2024-05-01", [{"language": "en"}], stages=["dates"])
    rows = printed(tmp_path, capsys)
    assert rows["en"] == ["1", "100.0%"]
    assert "The other tables need a run with the quality stage." in rows


def test_a_folder_without_a_run_is_refused(tmp_path, capsys):
    assert main(["survey", str(tmp_path)]) == 2
    assert "no finished run" in capsys.readouterr().err
