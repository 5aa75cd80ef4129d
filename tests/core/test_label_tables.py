import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from webdate_spark.errors import UsageError
from webdate_spark.training.tables import read_rows

ROWS = [{"label": "007", "text": "情報科学の入門書です"}, {"label": None, "text": "図書館の使い方と歴史"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("separator", [",", "\t", ";"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, encoding, separator):
    lines = ["分類表", "", "Label, TEXT", "007,情報科学の入門書です", ",", ",図書館の使い方と歴史", ""]
    path = tmp_path / "labels.csv"
    path.write_bytes("\r\n".join(lines).replace(",", separator).encode(encoding))
    assert list(read_rows(path, "label", "text")) == ROWS


@pytest.mark.parametrize(
    ("word", "encoding"), [("ページ", "cp932"), ("März", "cp1252"), ("ページ", "utf-8"), ("é", "utf-8")]
)
def test_a_table_that_is_mostly_ascii(tmp_path, word, encoding):
    lines = ["url,file", *(f"http://example.jp/news/{n}.html,p/{word}{n}.html" for n in range(40))]
    (tmp_path / "labels.csv").write_bytes("\r\n".join(lines).encode(encoding))
    assert next(read_rows(tmp_path / "labels.csv", "url"))["file"] == f"p/{word}0.html"


def test_one_column_is_too_few(tmp_path):
    (tmp_path / "labels.csv").write_text("label\n1\n")
    with pytest.raises(UsageError, match="has only the column label"):
        read_rows(tmp_path / "labels.csv", "label")


def test_parquet(tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS).rename_columns(["Label", "text"]), tmp_path / "labels")
    assert list(read_rows(tmp_path / "labels", "label")) == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [("label,body\n1,a", "has no column text"), ("label,text\n1,a,b", "more cells"), ('label,text\n1,"a', "line 1")],
)
def test_a_broken_table_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(UsageError, match=message):
        list(read_rows(tmp_path / "labels.csv", "label", "text"))
