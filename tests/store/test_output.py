import itertools
import logging
import os
import uuid
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from job.crawls import BARE, articles, write
from moto.server import ThreadedMotoServer
from pyarrow import fs

from webdate_spark import crawl
from webdate_spark.errors import UsageError
from webdate_spark.scan import Scanner
from webdate_spark.settings import load_settings
from webdate_spark.spark.worker import Worker
from webdate_spark.store import ledger, read_runs
from webdate_spark.store.chunks import reusable_chunks, write_chunk
from webdate_spark.store.output import Output, batch_folder
from webdate_spark.store.schemas import TABLES
from webdate_spark.store.staged import staged_schema

SETTINGS = load_settings(BARE)


@pytest.fixture(scope="module")
def bucket():
    """The URI's options name a server on loopback."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    endpoint = f"127.0.0.1:{server.get_host_and_port()[1]}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_ACCESS_KEY_ID", "test")
        patch.setenv("AWS_SECRET_ACCESS_KEY", "test")
        s3 = fs.S3FileSystem(endpoint_override=endpoint, scheme="http", region="us-east-1", allow_bucket_creation=True)
        s3.create_dir("outputs")
        yield f"s3://outputs/{{}}?endpoint_override={endpoint}&scheme=http&region=us-east-1"
    server.stop()


@pytest.fixture(params=["disk", "s3"])
def new_uri(request, tmp_path):
    pattern = request.getfixturevalue("bucket") if request.param == "s3" else f"{tmp_path}/{{}}"
    return lambda: pattern.format(uuid.uuid4().hex)


class Killed(BaseException):
    pass


class Dying:
    """A file system that stops for good at its nth change."""

    def __init__(self, filesystem, changes):
        self._filesystem, self._left = filesystem, itertools.count(changes, -1)

    def __getattr__(self, name):
        def call(*arguments):
            if name.startswith(("move", "delete", "open_output")) and next(self._left) <= 0:
                raise Killed
            return getattr(self._filesystem, name)(*arguments)

        return call


def add_batch(output, label, replaces=(), changes=None):
    with output.locked():
        batch = output.begin()
        for table, part in itertools.product(TABLES, "ab"):
            with output.folder.create(batch_folder(batch, f"{table}/{part}.parquet")) as file:
                pq.write_table(pa.table({"label": [label]}), file)
        if changes is not None:
            output.folder.filesystem = Dying(output.folder.filesystem, changes)
        return output.commit(batch, {"run_date": "2024-05-07", "replaces": list(replaces), "state": {}})


def labels(uri):
    folder = Output(uri).folder
    return [
        [
            pq.read_table(folder.path(name), filesystem=folder.filesystem)["label"][0].as_py()
            for name in folder.files(table)
        ]
        for table in TABLES
    ]


def test_a_commit_cut_short_at_any_step_ends_with_each_row_once(new_uri):
    outcomes = set()
    for changes in itertools.count():
        uri = new_uri()
        old = add_batch(Output(uri), "old")
        try:
            add_batch(Output(uri), "new", [old["batch"]], changes)
            break
        except Killed:
            errors, articles_, pages = labels(uri)
        assert len(set(pages)) <= 1
        assert not pages or errors == articles_ == [pages[0]] * 2
        if not uri.startswith("s3"):
            assert {len(errors), len(articles_), len(pages)} <= {0, 2}
        with Output(uri).locked():
            outcome = "old" if read_runs(uri) == [old] else "new"
        assert labels(uri) == [[outcome] * 2] * 3
        outcomes.add(outcome)
    assert outcomes == {"old", "new"}


def test_on_s3_the_run_that_began_last_wins(bucket):
    uri = bucket.format("race")
    slow = Output(uri)
    batch = slow.begin()
    add_batch(Output(uri), "quick")
    with pytest.raises(UsageError, match="another run has begun"):
        slow.commit(batch, {"run_date": "2024-05-07", "replaces": []})
    assert labels(uri) == [["quick"] * 2] * 3


def test_an_output_of_a_later_release_is_refused(tmp_path):
    Output(str(tmp_path)).folder.write_json("_commits/000001.json", {"format_version": 2})
    with pytest.raises(UsageError, match="upgrade"):
        read_runs(tmp_path)


def test_state_is_used_only_by_later_dates_within_its_days(tmp_path):
    output = Output(str(tmp_path))
    add_batch(output, "a")
    assert [len(output.runs_with_state(date(2024, 5, day), 3)) for day in (6, 7, 10, 11)] == [0, 1, 1, 0]


def test_checkpoints_hold_whole_files_and_count_each_once(new_uri, tmp_path):
    for name, count in {"a": 2, "b": 300, "c": 3}.items():
        write(tmp_path / f"in/{name}.warc.gz", articles(range(count)))
    output = Output(new_uri())
    work = ledger.plan(output, crawl.list_inputs([tmp_path / "in"]).units).work

    def lose_b_near_its_end(piece):
        yield from itertools.islice(Worker(Scanner(SETTINGS), careful=False).rows(piece), 290)
        if piece is work[1]:
            raise crawl.Unreadable("the connection was reset")

    # A task that Spark ran twice.
    for _ in range(2):
        chunk = write_chunk(output.folder, "alike", staged_schema(SETTINGS), work, lose_b_near_its_end)
    stored = pq.read_table(output.folder.path(chunk.file), filesystem=output.folder.filesystem)
    assert stored.num_rows == chunk.counts["pages"] == 5
    assert list(chunk.unreadable) == [work[1].unit.uri]
    assert len(reusable_chunks(output.folder, "alike", work)) == 1
    assert reusable_chunks(output.folder, "alike", work[:2]) == reusable_chunks(output.folder, "other", work) == []

    batch = output.begin()
    ledger.write_entries(output, batch, chunk.entries)
    output.commit(batch, {"run_date": "2024-05-07", "replaces": []})
    assert ledger.plan(output, [piece.unit for piece in work]).work == [work[1]]


def test_a_saved_page_that_changes_is_a_new_revision(tmp_path):
    page, output = tmp_path / "a.html", Output(str(tmp_path / "out"))
    for revision, text in enumerate(["<p>one", "<p>two", "<p>two and more"]):
        page.write_text(text)
        os.utime(page, (revision, revision))
        [work] = ledger.plan(output, crawl.list_inputs([page]).units).work
        assert (work.revision, work.held) == (revision, ())
        batch = output.begin()
        ledger.write_entries(output, batch, [ledger.finished(work, 1)])
        output.commit(batch, {"run_date": "2024-05-07", "replaces": []})
