"""The scan of files: paths go to the tasks, which read the files and write their checkpoints themselves."""

import heapq
import math
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import pyarrow as pa
from pyspark import SparkContext
from pyspark.sql import SparkSession
from tqdm import tqdm

from webdate_spark.scan import Scanner
from webdate_spark.spark.session import needs_care, retries_tasks
from webdate_spark.spark.worker import Worker
from webdate_spark.store.chunks import Chunk, write_chunk
from webdate_spark.store.folder import Folder
from webdate_spark.store.ledger import Work

_TASKS_A_CORE = 4
# Less work than this is not worth a task of its own, once every core has one.
_LEAST_TASK_BYTES = 16 << 20
# What opening a file costs, as bytes of input.
_FILE_BYTES = 16 << 10
_JOB_GROUP = "webdate scan"


def balanced(work: Sequence[Work], cores: int, chunk_bytes: int) -> list[list[Work]]:
    """Lists of about equal size, each in the order of the input."""
    total = sum(map(_weight, work))
    rounds = min(max(total // (cores * _LEAST_TASK_BYTES), 1), _TASKS_A_CORE)
    count = min(max(cores * rounds, math.ceil(total / chunk_bytes)), len(work))
    lists: list[list[int]] = [[] for _ in range(count)]
    loads = [(0, task) for task in range(count)]
    for index in sorted(range(len(work)), key=lambda index: -_weight(work[index])):
        load, task = loads[0]
        lists[task].append(index)
        heapq.heapreplace(loads, (load + _weight(work[index]), task))
    return [[work[index] for index in sorted(indexes)] for indexes in lists]


def scan_files(
    spark: SparkSession,
    scanner: Scanner,
    work: Sequence[Work],
    folder: Folder,
    fingerprint: str,
    schema: pa.Schema,
    progress: bool,
) -> list[Chunk]:
    context = spark.sparkContext
    tasks = balanced(work, context.defaultParallelism, scanner.settings.run.chunk_bytes)
    if not tasks:
        return []
    models = context.broadcast(scanner)
    retried = retries_tasks(spark)

    def scan(pieces: list[Work]) -> Chunk:
        with Worker(models.value, needs_care(retried)) as worker:
            return write_chunk(folder, fingerprint, schema, pieces, worker.rows)

    def run() -> list[Chunk]:
        context.setJobGroup(_JOB_GROUP, "Scan the crawl")
        return context.parallelize(tasks, len(tasks)).map(scan).collect()

    threads = ThreadPoolExecutor(1)
    try:
        chunks = threads.submit(run)
        # A log file gets a line a minute, a terminal a moving bar.
        pause = 0.5 if sys.stderr.isatty() else 60
        with tqdm(total=len(tasks), desc="Scanning", unit="chunk", disable=not progress, smoothing=0) as bar:
            while wait([chunks], pause).not_done:
                bar.update(max(_finished_tasks(context) - bar.n, 0))
                bar.refresh()
            result = chunks.result()
            bar.update(len(tasks) - bar.n)
        return result
    finally:
        threads.shutdown(wait=False)
        models.unpersist()


def _weight(work: Work) -> int:
    return work.unit.weight + _FILE_BYTES


def _finished_tasks(context: SparkContext) -> int:
    tracker = context.statusTracker()
    job = tracker.getJobInfo(max(tracker.getJobIdsForGroup(_JOB_GROUP), default=-1))
    stage = tracker.getStageInfo(job.stageIds[0]) if job else None
    return stage.numCompletedTasks if stage else 0
