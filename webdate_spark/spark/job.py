"""The job: list, plan, scan, run the site stages, commit."""

import os
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from typing import Any

import pyarrow as pa
from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from webdate_spark import crawl
from webdate_spark.errors import UsageError
from webdate_spark.scan import Scanner
from webdate_spark.settings import Config, Settings, load_settings
from webdate_spark.spark.batch import Night, write_batch
from webdate_spark.spark.columns import storable
from webdate_spark.spark.scanning import scan_files
from webdate_spark.spark.session import start_session, use_this_python
from webdate_spark.store import ledger
from webdate_spark.store.chunks import Chunk, key_of, reusable_chunks
from webdate_spark.store.output import Output, Run
from webdate_spark.store.provenance import fingerprint, provenance
from webdate_spark.store.staged import staged_schema
from webdate_spark.store.summary import check_kept, notices, summary_counts

_CAUSE_LINES = 40


class JobFailed(RuntimeError):
    """Spark or the output's storage failed. The next run goes on from what was finished."""


def run_job(
    inputs: Sequence[str | os.PathLike[str]],
    output: str | os.PathLike[str],
    settings: Config = None,
    run_date: date | None = None,
    *,
    spark: SparkSession | str | None = None,
    redo: bool = False,
    progress: bool = False,
) -> Run:
    """Add what is new in `inputs` to the output folder, and give the run's summary; its `batch` is None if nothing was.

    `spark` is a session, or the master of one to start when there is work.
    """
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    try:
        job = _Job(Output(os.fspath(output)), load_settings(settings), run_date or date.today(), progress)
        with job.output.locked():
            return job.run([os.fspath(path) for path in paths], spark, redo)
    except (OSError, Py4JError, PySparkException) as error:
        lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("\t")]
        raise JobFailed("\n".join(list(dict.fromkeys(lines))[:_CAUSE_LINES])) from error


class _Job:
    def __init__(self, output: Output, settings: Settings, run_date: date, progress: bool) -> None:
        self.output, self.settings, self.run_date, self.progress = output, settings, run_date, progress
        self.started = time.monotonic()
        self.summary: Run = {
            "run_date": run_date.isoformat(),
            "started_at": datetime.now(UTC).isoformat(timespec="seconds"),
            **provenance(settings),
        }

    def run(self, paths: list[str], spark: SparkSession | str | None, redo: bool) -> Run:
        output, settings = self.output, self.settings
        scanner = Scanner(settings)
        listing = crawl.list_inputs(paths, settings, exclude=output.folder.uri)
        redone = [run for run in output.runs if redo and run["run_date"] == self.summary["run_date"]]
        remaining = [run for run in output.runs if run not in redone]
        plan = ledger.plan(output, listing.units, redone)
        self._check_redo(redone, plan.lost)
        kept = storable(listing.keep_types)
        self.summary |= {
            "replaces": [run["batch"] for run in redone],
            "kept": {name: str(kind) for name, kind in kept.items()},
            "notices": notices(self.summary, remaining, plan.changed, listing),
        }
        if not plan.work:
            return {"batch": None, **self._summary([], listing)}
        check_kept(self.summary["kept"], remaining)
        schema = staged_schema(settings, kept)
        with _session(spark) as session:
            _check_filesystem(session, output)
            batch = output.begin()
            chunks = self._scan(session, scanner, plan.work, schema)
            summary = self._summary(chunks, listing)
            self._check_redo(redone, [file["uri"] for file in summary["unreadable"]])
            if not any(chunk.entries for chunk in chunks):
                return {"batch": None, **summary}
            self._say("Running the site stages and writing the tables")
            earlier = [
                run for run in output.runs_with_state(self.run_date, settings.run.state_days) if run in remaining
            ]
            night = Night(output, batch, self.run_date, settings, schema, earlier)
            written = write_batch(session, night, chunks, _totals(chunks))
            ledger.write_entries(output, batch, (entry for chunk in chunks for entry in chunk.entries))
            run = output.commit(batch, self._summary(chunks, listing, written.by_source) | {"state": written.state})
        # A run date in the future, mistyped or not, must not wipe what tomorrow needs.
        output.expire_state(min(self.run_date, date.today()), settings.run.state_days)
        return run

    def _scan(self, spark: SparkSession, scanner: Scanner, work: list[ledger.Work], schema: pa.Schema) -> list[Chunk]:
        folder, alike = self.output.folder, fingerprint(self.summary, schema)
        chunks = reusable_chunks(folder, alike, work)
        done = {key for chunk in chunks for key in chunk.keys}
        left = [piece for piece in work if key_of(piece) not in done]
        self.summary["versions"]["spark"] = spark.version
        self.summary["resumed_files"] = len({entry.uri for chunk in chunks for entry in chunk.entries})
        megabytes = sum(piece.unit.weight for piece in left) / 1e6
        resumed = f"; {self.summary['resumed_files']:,} more are in checkpoints" if chunks else ""
        self._say(f"Reading {len({piece.unit.uri for piece in left}):,} files, {megabytes:,.1f} MB{resumed}")
        return chunks + scan_files(spark, scanner, left, folder, alike, schema, self.progress)

    def _summary(self, chunks: list[Chunk], listing: crawl.Listing, by_source: dict[str, int] | None = None) -> Run:
        unreadable = {uri: detail for chunk in chunks for uri, detail in chunk.unreadable.items()}
        files = len({entry.uri for chunk in chunks for entry in chunk.entries})
        dating = "dates" in self.settings.stages
        return self.summary | {
            "seconds": round(time.monotonic() - self.started, 3),
            "counts": summary_counts(_totals(chunks), files, listing.skipped, (by_source or {}) if dating else None),
            "unreadable": [{"uri": uri, "detail": detail} for uri, detail in sorted(unreadable.items())],
        }

    def _check_redo(self, redone: list[Run], lost: list[str]) -> None:
        if redone and lost and not self.settings.run.redo_may_drop:
            raise UsageError(
                f"--redo would drop the rows of {len(lost):,} files that it cannot read as they were, such as "
                f"{lost[0]}; add them to --input, or set run.redo_may_drop"
            )

    def _say(self, line: str) -> None:
        if self.progress:
            print(line, file=sys.stderr, flush=True)


def _totals(chunks: list[Chunk]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for chunk in chunks:
        totals.update(chunk.counts)
    return totals


@contextmanager
def _session(spark: SparkSession | str | None) -> Iterator[SparkSession]:
    given = spark if isinstance(spark, SparkSession) else SparkSession.getActiveSession()
    session = given or start_session(spark if isinstance(spark, str) else None)
    use_this_python(session)
    try:
        yield session
    finally:
        if not given:
            session.stop()


def _check_filesystem(spark: SparkSession, output: Output) -> None:
    """Spark needs jars of its own for S3, and their lack should show before the scan."""
    if output.folder.is_local:
        return
    jvm: Any = spark._jvm
    try:
        jvm.org.apache.hadoop.fs.Path(output.folder.spark_uri("")).getFileSystem(spark._jsc.hadoopConfiguration())
    except Py4JJavaError as error:
        cause = error.java_exception.getMessage()
        raise UsageError(f"Spark cannot write to {output.folder.uri}; S3 needs the hadoop-aws jars: {cause}") from None
