import json

import pyarrow as pa
import pyarrow.parquet as pq

from webdate_spark import analyze
from webdate_spark.cli import main
from webdate_spark.quality.model import QualityModel
from webdate_spark.spark.groups_factors import LINKED_FACTORS, MEMBER_FACTORS, ODD_TITLE, OWN_FACTORS

MANUAL = "<p>この手順では、例えば以下のように設定する方法を解説します。場合によっては再起動する必要があります。</p>"
ADVERT = (
    "<title>新製品のご案内 | 緑川株式会社</title>"
    "<p>当社はこのたび、お客様のご要望にお応えして新製品を発売いたします。"
    "ご注文は弊社の窓口まで。<p>会社概要 採用情報"
)


def write_corpus(folder, creator):
    """The labels go against the rules: short advertisements are the useful pages, and have this creator."""
    rows = []
    for number in range(60):
        is_advert = number % 2
        labels = {"creator": creator if is_advert else "personal", "purpose": "general", "usefulness": 3 * is_advert}
        page = {"url": f"https://s{number}.example/a.html", "site": f"s{number}.example"}
        rows.append(page | labels | {"content": ["other"], "html": (ADVERT if is_advert else MANUAL * 40).encode()})
    pq.write_table(pa.Table.from_pylist(rows), folder / "page_topics.parquet")
    junk = [rows[0] | {"kind": "soft_404", "html": b"<title>404</title>"}, rows[1] | {"kind": "moved"}]
    pq.write_table(pa.Table.from_pylist(junk), folder / "junk.parquet")


def judged(html, **quality):
    return analyze(f"<html>{html}", "https://example.jp/a.html", config={"stages": ["quality"], "quality": quality})


def test_the_shipped_model_tells_an_advertisement_from_a_manual():
    advert, manual = judged(ADVERT), judged(MANUAL * 40)
    assert (advert.creator, advert.content[0]) == ("company", "company_promotion")
    assert manual.content[0] == "general_explanation"
    assert manual.usefulness > advert.usefulness


def test_the_shipped_model_weighs_exactly_the_factors_that_spark_computes():
    model = QualityModel.load()
    assert set(model.top) == {*OWN_FACTORS, *(f"linked_{name}" for name in LINKED_FACTORS)}
    assert set(model.member) == {*MEMBER_FACTORS, ODD_TITLE}


def test_a_trained_model_follows_its_labels(tmp_path):
    write_corpus(tmp_path, "other_group")
    assert main(["train", "quality", "--corpus", str(tmp_path), "--output", str(tmp_path), "--no-groups"]) == 0
    advert, manual = (judged(html, model=str(tmp_path / "quality")) for html in (ADVERT, MANUAL * 40))
    assert advert.creator == "other_group"
    assert advert.usefulness > manual.usefulness


def test_an_unknown_class_is_refused(tmp_path, capsys):
    write_corpus(tmp_path, "firm")
    assert main(["train", "quality", "--corpus", str(tmp_path), "--output", str(tmp_path), "--no-groups"]) == 2
    assert "'firm'" in capsys.readouterr().err


def test_evaluation_counts_misses_beside_the_baseline(tmp_path):
    write_corpus(tmp_path, "company")
    report = tmp_path / "figures.json"
    assert main(["evaluate", "quality", "--corpus", str(tmp_path), "--no-groups", "--json", str(report)]) == 0
    figures = json.loads(report.read_text())
    assert figures["quality.junk.caught"] == figures["quality.creator.baseline"] == 0.5
    assert figures["quality.creator.right"] == 1
    assert figures["quality.usefulness.rank_correlation"] > 0.8
