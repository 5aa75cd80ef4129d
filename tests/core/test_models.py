import pytest

from webdate_spark import estimate
from webdate_spark.errors import UsageError
from webdate_spark.models.files import SHIPPED, load_model, save_model


def test_the_shipped_models_stay_within_25_mb():
    assert 1e6 < sum(path.stat().st_size for path in SHIPPED.rglob("*")) <= 25e6


def test_a_date_model_of_format_1_opens(tmp_path):
    (tmp_path / "model.json").write_text(
        '{"format_version": 1, "kind": "dates", "method": "default",'
        ' "published": {"none": 1, "class=ledger": 4}, "modified": {"none": 9}}'
    )
    dated = estimate('<p>2020-01-01<p class="ledger">2021-03-09', config={"dates": {"model": str(tmp_path)}})
    assert str(dated.published) == "2021-03-09"


@pytest.mark.parametrize(
    ("kind", "body", "message"),
    [("topics", {}, "holds a topics model"), ("dates", {"format_version": 99}, "upgrade webdate-spark")],
)
def test_another_kind_or_a_later_format_is_refused(tmp_path, kind, body, message):
    save_model(tmp_path, kind, body)
    with pytest.raises(UsageError, match=message):
        load_model(tmp_path, "dates")
