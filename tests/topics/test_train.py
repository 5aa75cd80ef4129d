"""`webdate train topics --table`."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from crawl.warcs import by_record, response
from topics.samples import BASEBALL, COOKING, EXAMPLES, page

from webdate_spark.cli import main
from webdate_spark.topics.files import load_scheme

NOT_FOUND = "<html><title>404 Not Found</title><h1>ページが見つかりません</h1></html>"


@pytest.fixture
def train(tmp_path, capsys):
    def run(table, *options):
        if isinstance(table, dict):
            pq.write_table(pa.table(table), tmp_path / "table")
        else:
            (tmp_path / "table").write_bytes(table)
        arguments = ["--table", str(tmp_path / "table"), "--output", str(tmp_path / "model"), "--method", "retrieval"]
        status = main(["train", "topics", *arguments, *options])
        return None if status else load_scheme(tmp_path / "model").labels, "".join(capsys.readouterr())

    return run


def test_paths_are_cut_and_empty_cells_counted(train):
    lines = ["Text\tLabel", *(f"{text}\t/{label} " for text, label in EXAMPLES), "", "題のみ\t", "\t料理"]
    labels, said = train("\r\n".join(lines).encode("cp932"), "--depth", "1")
    assert labels == ["スポーツ", "料理"]
    assert "1 rows: no label" in said and "1 rows: no text" in said and "8 texts, for pages in ja" in said


def test_007_stays_a_string(train):
    assert train(f"label,text\n007,{BASEBALL}\n596,{COOKING}".encode())[0] == ["007", "596"]


@pytest.mark.parametrize("numbers", [[7, 596], [7.64, 596.0], ["7.6", "596.21"]])
def test_lost_zeros_are_refused_or_restored(train, numbers):
    table = {"label": numbers, "text": [BASEBALL, COOKING]}
    labels, said = train(table)
    assert labels is None and "leading zeros" in said
    assert train(table, "--labels", "ndc")[0] == ["007", "596"]


def test_ndc_depth_counts_digits(train):
    table = {"label": ["００７．６４", "596", "K913"], "text": [BASEBALL, COOKING, COOKING]}
    labels, said = train(table, "--labels", "ndc", "--depth", "4")
    assert labels == ["007.6", "596"] and "no NDC number" in said


def test_junk_html_is_left_out(train):
    labels, said = train({"label": ["a", "b", "c"], "html": [page(BASEBALL), page(COOKING), NOT_FOUND]})
    assert labels == ["a", "b"] and "junk (not_found)" in said


def test_urls_are_looked_up_in_a_crawl(train, tmp_path):
    captures = [("a", NOT_FOUND), ("a", page(BASEBALL)), ("b", page(COOKING)), ("c", NOT_FOUND)]
    records = [response(html.encode(), target=f"https://example.jp/{name}") for name, html in captures]
    (tmp_path / "crawl.warc.gz").write_bytes(by_record(records))
    table = {"label": list("abcd"), "url": [f"http://EXAMPLE.jp/{name}" for name in "abcd"]}
    labels, said = train(table, "--crawl", str(tmp_path / "crawl.warc.gz"))
    assert labels == ["a", "b"] and "1 rows: junk" in said and "1 rows: not in the crawl" in said


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"class": ["a"], "text": ["猫"]}, "no column label"),
        ({"label": ["a"], "url": ["http://example.jp/"]}, "--crawl"),
        ({"label": ["a", "a"], "text": ["子猫", "子犬"]}, "two classes"),
        ({"label": [["a", "b"]], "text": ["猫"]}, "holds lists"),
    ],
)
def test_a_wrong_table_is_refused_with_the_cause(train, table, cause):
    labels, said = train(table)
    assert labels is None and cause in said
