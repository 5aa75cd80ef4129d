import pytest

from webdate_spark.errors import UsageError
from webdate_spark.settings import load_settings


def test_a_path_starts_from_the_settings_file(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('stages = ["Dates"]\r\n[dates]\r\nmodel = "model"\r\n', encoding="utf-8-sig")
    settings = load_settings(path)
    assert (settings.stages, settings.dates.model) == (("dates",), str(tmp_path.resolve() / "model"))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"dates": {"metod": "L"}}, "unknown setting dates.metod"),
        ({"dates": {"method": "4M"}}, "choose from default, L"),
        ({"limits": {"max_bytes": "9"}}, "limits.max_bytes must be of type int"),
        ({"stages": "dates"}, "stages must be a list"),
        ("no-such-file.toml", "cannot read the settings file"),
    ],
)
def test_a_mistake_is_named(config, message):
    with pytest.raises(UsageError, match=message):
        load_settings(config)
