import re
from pathlib import Path

import pytest

from webdate_spark.settings import DEFAULTS, load_settings
from webdate_spark.settings.limits import Limits
from webdate_spark.settings.run import RunSettings
from webdate_spark.store.schemas import TABLES

ROOT = Path(__file__).parents[2]


def test_the_python_examples_run(spark, capsys):
    # The blocks marked `py` need an output folder.
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {"spark": spark})
    assert capsys.readouterr().out.count("|2021-03-09|") == 2


def test_every_column_and_setting_is_documented():
    page = (ROOT / "docs/job.md").read_text()
    names = [name for schema in TABLES.values() for name in schema.names]
    names += [f"run.{name}" for name in vars(RunSettings())] + [f"limits.{name}" for name in vars(Limits())]
    assert [name for name in names if f"`{name}`" not in page] == []
    assert [name for name, limit in vars(Limits()).items() if f"`limits.{name}` | {limit:,} " not in page] == []


@pytest.mark.parametrize(("name", "is_default"), [("laptop", True), ("cluster", False)])
def test_the_example_settings_load(name, is_default):
    assert (load_settings(ROOT / f"conf/{name}.toml") == DEFAULTS) == is_default
