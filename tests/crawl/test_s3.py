import gzip
import logging
import uuid
from datetime import date

import boto3
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from crawl.warcs import by_record, dated_crawl, outline, page, read_all, responses, results, wacz
from moto.server import ThreadedMotoServer

from webdate_spark import crawl
from webdate_spark.errors import UsageError
from webdate_spark.settings import load_settings
from webdate_spark.spark.job import run_job

DUMMY_KEYS = {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test"}


class Bucket:
    """Its URIs carry the endpoint and the region, so no client looks for either elsewhere."""

    def __init__(self, name, port):
        self.name = name
        self.options = f"?endpoint_override=127.0.0.1:{port}&scheme=http&region=us-east-1"
        keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
        self.client = boto3.client("s3", endpoint_url=f"http://127.0.0.1:{port}", region_name="us-east-1", **keys)
        self.client.create_bucket(Bucket=name)

    def put(self, key, content):
        self.client.put_object(Bucket=self.name, Key=key, Body=content)

    def uri(self, key, scheme="s3"):
        return f"{scheme}://{self.name}/{key}{self.options}"


@pytest.fixture(scope="module")
def port():
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield server.get_host_and_port()[1]
    server.stop()


@pytest.fixture
def bucket(port, monkeypatch):
    for name, value in DUMMY_KEYS.items():
        monkeypatch.setenv(name, value)
    return Bucket(uuid.uuid4().hex, port)


def keys(bucket, *paths, **options):
    units = crawl.list_inputs(paths, **options).units
    return [
        unit.uri.removeprefix(bucket.uri("").removesuffix(bucket.options)).removesuffix(bucket.options)
        for unit in units
    ]


def test_every_format_is_read_and_read_back(bucket):
    table = pa.BufferOutputStream()
    pq.write_table(pa.table({"url": ["https://example.jp/7"], "html": [page(7)]}), table)
    bucket.put("c/1 日本%20.warc.gz", by_record(responses(2)))
    bucket.put("c/2.wacz", wacz({"a.warc.gz": by_record(responses(4)[2:])}))
    bucket.put("c/3", table.getvalue().to_pybytes())
    items = read_all(bucket.uri("c/"))
    assert outline(items) == [0, 1, 2, 3, 7]
    assert [crawl.read_record(*item.locator) for item in items] == items


def test_globs_and_hadoops_scheme(bucket):
    for key in ("a/1.warc", "a/2.warc.open", "a/b/3.warc", "ab/4.warc"):
        bucket.put(key, responses(1)[0])
    assert keys(bucket, bucket.uri("a", "s3a")) == ["a/1.warc", "a/b/3.warc"]
    assert keys(bucket, bucket.uri("a*/?.warc")) == ["a/1.warc", "ab/4.warc"]
    assert keys(bucket, bucket.uri("a/**/3.*")) == ["a/b/3.warc"]
    with pytest.raises(UsageError, match="does not exist"):
        keys(bucket, bucket.uri("a/5.warc"))


def test_keys_in_a_uri_are_refused_and_not_repeated(bucket):
    with pytest.raises(UsageError, match="in the environment") as caught:
        crawl.list_inputs([bucket.uri("a").replace("//", "//test:hush@", 1)])
    assert "hush" not in str(caught.value)


def test_a_path_list_names_files_as_listing_their_folder_does(bucket, tmp_path):
    names = [f"many/{number:02}.warc" for number in range(60)] + ["one/a.warc"]
    for name in names:
        bucket.put(f"data/{name}", responses(1)[0])
    (tmp_path / "warc.paths.gz").write_bytes(gzip.compress("\n".join(names).encode()))
    settings = load_settings({"input": {"base_uri": bucket.uri("data/")}})
    assert crawl.list_inputs([tmp_path / "warc.paths.gz"], settings) == crawl.list_inputs([bucket.uri("data")])


@pytest.mark.parametrize("name", ["warc", "parquet"])
def test_storage_that_fails_midway_is_not_taken_for_a_damaged_file(bucket, tmp_path, name):
    if name == "warc":
        bucket.put("a", b"".join(responses(3, padding=9 << 20)))
    else:
        table = pa.table({"url": ["https://example.jp/"] * 3, "html": [page(n, 9 << 20) for n in range(3)]})
        pq.write_table(table, tmp_path / "a", compression="none", use_dictionary=False, write_batch_size=1)
        bucket.put("a", (tmp_path / "a").read_bytes())
    items = crawl.read(crawl.list_inputs([bucket.uri("a")]).units[0])
    assert isinstance(next(items), crawl.Record)
    bucket.client.delete_object(Bucket=bucket.name, Key="a")
    with pytest.raises(crawl.Unreadable):
        list(items)


def test_the_job_gives_the_same_from_s3_as_from_a_disk(bucket, spark, tmp_path, monkeypatch):
    for name, value in DUMMY_KEYS.items():
        monkeypatch.setitem(spark.sparkContext.environment, name, value)
    for path in dated_crawl(tmp_path / "crawl"):
        bucket.put(f"crawl/{path.name}", path.read_bytes())
    night = date(2024, 5, 7)
    run_job([tmp_path / "crawl"], tmp_path / "local", None, night, spark=spark)
    run_job([bucket.uri("crawl")], tmp_path / "remote", None, night, spark=spark)
    assert results(tmp_path / "remote") == results(tmp_path / "local")
    assert run_job([bucket.uri("crawl")], tmp_path / "remote", None, night, spark=spark)["batch"] is None
