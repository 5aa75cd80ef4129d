import gzip
import os

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from crawl.warcs import page, read_all, responses

from webdate_spark import crawl
from webdate_spark.errors import UsageError
from webdate_spark.settings import DEFAULTS, load_settings

WARC = responses(1)[0]


@pytest.fixture
def folder(tmp_path):
    files = {
        "a.warc": WARC,
        "b.WARC.GZ": gzip.compress(WARC),
        "c.warc.gz.open": WARC,
        "deep/d.warc": WARC,
        "deep/index.php?p=1": page(1),
        "deep/feed.xml": b"<rss></rss>",
        "deep/notes.txt": b"Crawled on Monday.",
        "deep/logo.png": b"",
        ".a.warc.crc": b"",
        "_SUCCESS": b"",
        "out/report.html": page(2),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    pq.write_table(pa.table({"score": [1]}), tmp_path / "scores.parquet")
    return tmp_path.resolve()


def names(folder, *paths, settings=DEFAULTS):
    return [os.path.relpath(unit.uri, folder) for unit in crawl.list_inputs(paths, settings).units]


def test_a_folder_gives_its_crawls_and_counts_the_rest(folder):
    listing = crawl.list_inputs([str(folder)], exclude=str(folder / "out"))
    found = ["a.warc", "b.WARC.GZ", "deep/d.warc", "deep/feed.xml", "deep/index.php?p=1"]
    assert [unit.uri for unit in listing.units] == [str(folder / name) for name in found]
    assert listing.skipped == {"unfinished": 1, "hidden": 1, "not_a_crawl": 3, "table_without_pages": 1}


def test_globs(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert names(folder, "*.warc*") == ["a.warc"]
    assert names(folder, f"{folder}/**/*.warc") == ["a.warc", "deep/d.warc"]
    assert names(folder, "ou?") == ["out/report.html"]
    assert names(folder, "deep/index.php?p=1", "c.warc.gz.open") == ["c.warc.gz.open", "deep/index.php?p=1"]


def test_a_file_named_in_several_ways_is_one_unit(folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "links").mkdir()
    (folder / "links/latest.warc").symlink_to(folder / "a.warc")
    (folder / "links/loop").symlink_to(folder / "links")
    assert names(folder, "a.warc", "deep/../a.warc", (folder / "a.warc").as_uri(), "links") == ["a.warc"]


def test_a_file_name_that_is_not_utf8_becomes_a_uri(tmp_path):
    try:
        (tmp_path / os.fsdecode("日記.html".encode("shift_jis"))).write_bytes(page(1))
    except OSError:
        pytest.skip("this file system refuses such names")
    (item,) = read_all(tmp_path)
    assert item.locator.input_file.endswith("/%93%FA%8BL.html")
    assert crawl.read_record(*item.locator).body == page(1)


def test_path_lists(folder):
    (folder / "warc.paths.gz").write_bytes(gzip.compress(b"d.warc\n"))
    (folder / "tonight.txt").write_bytes(f"\ufeff# Monday\r\n\r\na.warc \r\n{folder}/deep/d.warc\r\n".encode())
    assert names(folder, str(folder / "tonight.txt")) == ["a.warc", "deep/d.warc"]
    based = load_settings({"input": {"base_uri": str(folder / "deep")}})
    assert names(folder, str(folder / "warc.paths.gz"), settings=based) == ["deep/d.warc"]
    with pytest.raises(UsageError, match=r"d\.warc, which is no file; set input\.base_uri"):
        names(folder, str(folder / "warc.paths.gz"))


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("gone", "gone does not exist"),
        ("*.arc", "no file matches"),
        ("", "is empty"),
        ("_SUCCESS", "is not WARC, ARC, WACZ, Parquet or HTML"),
        ("scores.parquet", "has no column"),
        ("ftp://localhost/a.warc", "give a local path"),
    ],
)
def test_a_mistake_is_one_clear_line(folder, monkeypatch, path, message):
    monkeypatch.chdir(folder)
    with pytest.raises(UsageError, match=message):
        crawl.list_inputs(["a.warc", path])


def test_a_csv_of_pages_is_refused_rather_than_read_as_one_page(tmp_path):
    (tmp_path / "pages.CSV").write_text("url,html\nhttp://a.example/,<h1>News</h1><p>Text</p>\n")
    with pytest.raises(UsageError, match="as Parquet"):
        crawl.list_inputs([str(tmp_path / "pages.CSV")])
