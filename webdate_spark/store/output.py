"""An output folder's layout, and the commit that makes a batch part of it.

pages/ articles/ errors/   run_date=DATE/BATCH/*.parquet
_commits/NUMBER.json       a run's summary; writing it is the commit
_batches/BATCH/            its list of inputs, feed entries and state; its tables until they are moved
_scan/                     checkpoints of an unfinished run
"""

import fcntl
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from webdate_spark.errors import UsageError
from webdate_spark.store.folder import Folder
from webdate_spark.store.schemas import TABLES

FORMAT_VERSION = 1
SCAN = "_scan"

Run = dict[str, Any]


def read_runs(output: str) -> list[Run]:
    """The summaries of the runs whose batches are in the tables, oldest first."""
    return Output(str(output)).runs


def batch_folder(batch: str, part: str) -> str:
    return f"_batches/{batch}/{part}"


def table_folder(table: str, run: Run) -> str:
    return f"{table}/run_date={run['run_date']}/{run['batch']}"


class Output:
    def __init__(self, uri: str) -> None:
        self.folder = Folder(uri)
        self._read_commits()

    def _read_commits(self) -> None:
        names = [name for name in self.folder.files("_commits") if name.endswith(".json")]
        self._commits: list[Run] = self.folder.read_json(names)
        newest = max((run["format_version"] for run in self._commits), default=FORMAT_VERSION)
        if newest > FORMAT_VERSION:
            raise UsageError(f"{self.folder.uri} has format {newest}; upgrade webdate-spark to use it")
        replaced = {batch for run in self._commits for batch in run["replaces"]}
        self.runs = [run for run in self._commits if run["batch"] not in replaced]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out of a local folder, and finish the last commit if a kill cut it short."""
        with self._lock():
            self._read_commits()
            if self._commits:
                self._publish(self._commits[-1])
            yield

    @contextmanager
    def _lock(self) -> Iterator[None]:
        if not self.folder.is_local:
            yield
            return
        try:
            self.folder.filesystem.create_dir(self.folder.path(""))
            file = open(self.folder.path("_lock"), "a")  # noqa: SIM115
        except OSError as error:
            raise UsageError(f"cannot write to {self.folder.uri}: {error}") from None
        with file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise UsageError(f"another run is writing to {self.folder.uri}") from None
            yield

    def begin(self) -> str:
        """Name a new batch, and clear away the batches of runs that never committed."""
        batch = f"{self._next_number():06}-{uuid.uuid4().hex[:8]}"
        self.folder.write_json("_writer.json", batch)
        self._check_writer(batch)
        for abandoned in set(self.folder.children("_batches")) - {run["batch"] for run in self._commits}:
            self.folder.delete(f"_batches/{abandoned}")
        return batch

    def write_table(self, batch: str, part: str, table: pa.Table) -> None:
        with self.folder.create(batch_folder(batch, f"{part}/part-00000.parquet")) as file:
            pq.write_table(table, file, compression="zstd", row_group_size=10_000)

    def commit(self, batch: str, summary: Run) -> Run:
        """Make the batch count, and show it. `summary` has at least `run_date` and `replaces`."""
        run = {"format_version": FORMAT_VERSION, "number": self._next_number(), "batch": batch, **summary}
        files = self.folder.files(f"_batches/{batch}")
        self.folder.flush(name for name in files if name.endswith(".parquet"))
        # Spark leaves checksums and markers beside its files.
        for name in files:
            if not name.endswith(".parquet"):
                self.folder.filesystem.delete_file(self.folder.path(name))
        self._check_writer(batch)
        self.folder.write_json(_commit_file(run["number"]), run)
        self._read_commits()
        self._publish(run)
        self.folder.delete(SCAN)
        return run

    def runs_with_state(self, run_date: date, days: int) -> list[Run]:
        """The runs whose state a run on that date may use."""
        return [run for run in self.runs if 0 <= _age(run, run_date) <= days]

    def expire_state(self, run_date: date, days: int) -> None:
        for run in self.runs:
            if run["state"] and _age(run, run_date) > days:
                self.folder.delete(batch_folder(run["batch"], "state"))

    def _next_number(self) -> int:
        return int(self._commits[-1]["number"]) + 1 if self._commits else 1

    def _check_writer(self, batch: str) -> None:
        # Where there is no lock, the run that began last wins.
        if self.folder.read_json(["_writer.json"]) != [batch] or self.folder.exists(_commit_file(self._next_number())):
            raise UsageError(f"another run has begun writing to {self.folder.uri}; this one added nothing")

    def _publish(self, run: Run) -> None:
        """Safe to repeat. The batches that it replaces go first, so that no page ever shows twice."""
        for old in self._commits:
            if old["batch"] in run["replaces"]:
                for table in reversed(TABLES):
                    self.folder.move(table_folder(table, old), batch_folder(old["batch"], table))
                self.folder.delete(f"_batches/{old['batch']}")
        for table in TABLES:
            self.folder.move(batch_folder(run["batch"], table), table_folder(table, run))


def _commit_file(number: int) -> str:
    return f"_commits/{number:06}.json"


def _age(run: Run, today: date) -> int:
    return (today - date.fromisoformat(run["run_date"])).days
