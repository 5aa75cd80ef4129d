import re
from pathlib import Path

import duckdb

from webdate_spark.spark import run_job

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", README, re.DOTALL)[1]


def test_the_python_example(capsys):
    exec(example("python"), {})
    assert "令和3年3月9日" in capsys.readouterr().out


def test_the_query_finds_the_demos_recipe(spark, tmp_path):
    run_job([ROOT / "demo/pages"], tmp_path / "out", {"with_text": True}, spark=spark)
    [(_, published, text)] = duckdb.sql(example("sql").replace("'out/", f"'{tmp_path}/out/")).fetchall()
    assert published.year < 2022
    assert text.splitlines()[-1] in (ROOT / "demo/pages/recipe.html").read_text("utf-8")


def test_links_between_the_docs_lead_somewhere():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if target.is_file() else []
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
