from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from crawl.warcs import outline, page, read_all, url

from webdate_spark import crawl
from webdate_spark.errors import UsageError
from webdate_spark.settings import load_settings


def write(path, count=10, row_group_size=4, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    table = pa.table({"url": list(map(url, range(count))), "html": list(map(page, range(count))), **columns})
    pq.write_table(table, path, row_group_size=row_group_size)
    return path


def test_row_groups_are_units_and_offsets_are_row_numbers(tmp_path):
    path = write(tmp_path / "000000_0")
    assert [unit.row_group for unit in crawl.list_inputs([str(tmp_path)]).units] == [0, 1, 2]
    items = read_all(path)
    assert [item.locator.offset for item in items] == outline(items) == list(range(10))
    assert [crawl.read_record(*item.locator) for item in items] == items


def test_columns_by_setting_and_in_any_letter_case(tmp_path):
    columns = {"URL": [url(0)], "Body": ["<p>本文"], "Fetched At": [1714979289], "STATUS": ["404"]}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    (item,) = read_all(tmp_path, load_settings({"input": {"html_column": "body"}}))
    assert item[:5] == ("html", "<p>本文", url(0), datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC), 404)
    with pytest.raises(UsageError, match=r"no column html, only URL, Body.*input\.html_column"):
        read_all(tmp_path)
    with pytest.raises(UsageError, match="no column when"):
        read_all(tmp_path, load_settings({"input": {"html_column": "body", "fetched_at_column": "when"}}))


def test_kept_columns_get_one_type_over_all_files(tmp_path):
    write(tmp_path / "crawl=a%2Fb" / "1.parquet", 1, Rank=pa.array([1], pa.int32()), tags=[["x"]])
    write(tmp_path / "crawl=c" / "2.parquet", 1, rank=[2**40])
    settings = load_settings({"keep": ["rank", "tags", "crawl"]})
    types = crawl.list_inputs([str(tmp_path)], settings).keep_types
    assert types == {"rank": pa.int64(), "tags": pa.list_(pa.string()), "crawl": pa.string()}
    assert [item.kept for item in read_all(tmp_path, settings)] == [
        {"rank": 1, "tags": ["x"], "crawl": "a/b"},
        {"rank": 2**40, "tags": None, "crawl": "c"},
    ]
    write(tmp_path / "3.parquet", 1, rank=["first"])
    with pytest.raises(UsageError, match="rank: it is int32 and int64 and string"):
        read_all(tmp_path, settings)
    with pytest.raises(UsageError, match="no Parquet input has it"):
        read_all(tmp_path, load_settings({"keep": ["label"]}))


def test_a_string_column_that_is_not_utf8_gives_bytes(tmp_path):
    bodies = ["<p>本文".encode("shift_jis"), "<p>本文".encode()]
    path = write(tmp_path / "a.parquet", 2, html=pa.array(bodies).view(pa.string()))
    assert [item.body for item in read_all(path)] == [bodies[0], "<p>本文"]


def test_a_damaged_row_group_costs_only_its_rows(tmp_path):
    path = write(tmp_path / "a.parquet")
    start = pq.read_metadata(path).row_group(1).column(0).dictionary_page_offset
    content = path.read_bytes()
    path.write_bytes(content[:start] + b"\xff" * 30 + content[start + 30 :])
    items = read_all(path)
    assert outline(items) == [0, 1, 2, 3, "damaged_file", 8, 9]
    assert items[4].locator[1:] == (4, 4)


def test_an_empty_table_gives_nothing(tmp_path):
    assert read_all(write(tmp_path / "a.parquet", 0)) == []
