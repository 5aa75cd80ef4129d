"""Time the whole job beside a plain warcio + htmldate PySpark job, on gzipped WARCs built from a corpus.

Both start by spark-submit with conf/laptop.conf. CPU time is summed over the JVM and every Python process.
A run on a handful of pages gives the fixed cost; the cost a page is what the full run adds to it.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import pyarrow.dataset
from crawls import build_crawl, corpus_pages

ROOT = Path(__file__).resolve().parent.parent
JOBS = {"all": "dates,quality,topics", "dates": "dates", "plain": None}
FEW_PAGES = 40
SAMPLE_SECONDS = 0.2


class Cost(NamedTuple):
    wall: float
    cpu: float
    jvm_cpu: float
    worker_bytes: int
    driver_bytes: int
    shuffle_bytes: int
    output_bytes: int
    output_files: int


def run(job: str, crawl: Path, count: int, cores: int) -> Cost:
    scratch = crawl.parent / "scratch"
    output = scratch / "output"
    scratch.mkdir()
    program = [ROOT / "benchmarks/plain_job.py", crawl, output]
    if JOBS[job]:
        program = [ROOT / "jobs/estimate.py", "--input", crawl, "--output", output, "--stages", JOBS[job]]
    submit = [Path(sys.executable).parent / "spark-submit", "--properties-file", ROOT / "conf/laptop.conf"]
    submit += ["--master", f"local[{cores}]", "--conf", f"spark.local.dir={scratch}/spark"]
    quiet = {"PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1", "AWS_EC2_METADATA_DISABLED": "true"}
    with open(scratch / "log", "w") as log:
        process = psutil.Popen([*submit, *program], env=os.environ | quiet, stdout=log, stderr=subprocess.STDOUT)
        watched = watch(process, scratch / "spark")
    if process.returncode:
        sys.exit(f"the job {job} failed:\n{(scratch / 'log').read_text()[-3000:]}")
    tables = [output / name for name in ("pages", "errors") if (output / name).exists()]
    if (rows := sum(pyarrow.dataset.dataset(table).count_rows() for table in tables)) != count:
        sys.exit(f"the job {job} wrote {rows} rows for {count} pages")
    files = list(output.rglob("*.parquet"))
    cost = Cost(*watched, sum(file.stat().st_size for file in files), len(files))
    shutil.rmtree(scratch)
    return cost


def watch(process: psutil.Popen, spark_folder: Path) -> tuple[float, float, float, int, int, int]:
    """Spark's workers are nobody's waited-for children, so the process tree is sampled."""
    started = time.monotonic()
    cpu: dict[int, float] = {}
    shuffled: dict[Path, int] = {}
    memory = {"worker": 0, "driver": 0}
    while process.poll() is None:
        with suppress(psutil.Error):
            for member in (process, *process.children(recursive=True)):
                with suppress(psutil.Error):
                    cpu[member.pid] = sum(member.cpu_times()[:2])
                    if member.name().startswith("python"):
                        role = "driver" if any(word.endswith(".py") for word in member.cmdline()) else "worker"
                        memory[role] = max(memory[role], member.memory_info().rss)
        with suppress(OSError):
            shuffled |= {file: file.stat().st_size for file in spark_folder.glob("blockmgr-*/*/shuffle_*.data")}
        time.sleep(SAMPLE_SECONDS)
    return time.monotonic() - started, sum(cpu.values()), cpu[process.pid], *memory.values(), sum(shuffled.values())


def figures(few: Cost, full: Cost, pages: int) -> dict[str, float]:
    page_seconds = (full.cpu - few.cpu) / (pages - FEW_PAGES)
    return {
        "wall s": full.wall,
        "pages a second": pages / full.wall,
        "CPU s": full.cpu,
        "JVM CPU s": full.jvm_cpu,
        "fixed wall s": few.wall,
        "fixed CPU s": few.cpu,
        "CPU ms a page": 1000 * page_seconds,
        "wall ms a page": 1000 * (full.wall - few.wall) / (pages - FEW_PAGES),
        "output files": full.output_files,
        "peak worker MB": full.worker_bytes / 1e6,
        "peak Python driver MB": full.driver_bytes / 1e6,
        "1e9 pages: core-hours": 1e9 * page_seconds / 3600,
        "1e9 pages: shuffle GB": full.shuffle_bytes / pages,
        "1e9 pages: output GB": full.output_bytes / pages,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--pages", type=int, nargs="+", default=[40_000], help="one or more sizes")
    parser.add_argument("--cores", type=int, nargs="+", default=[2])
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--files", type=int, default=8, help="WARC files to spread the pages over")
    parser.add_argument("--skew", action="store_true", help="put half of the pages on one site")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    arguments = parser.parse_args()
    if min(arguments.pages) <= FEW_PAGES:
        parser.error(f"--pages must be over {FEW_PAGES}")
    pages, results = corpus_pages(arguments.corpus), {}
    with tempfile.TemporaryDirectory() as temporary:
        small, large = Path(temporary) / "small", Path(temporary) / "large"
        build_crawl(small, pages, FEW_PAGES, 8, arguments.skew)
        fixed = {(job, n): run(job, small, FEW_PAGES, n) for n in arguments.cores for job in arguments.jobs}
        for count in arguments.pages:
            build_crawl(large, pages, count, arguments.files, arguments.skew)
            for cores in arguments.cores:
                table = {
                    job: figures(fixed[job, cores], run(job, large, count, cores), count) for job in arguments.jobs
                }
                for row in table.values() if "plain" in table else ():
                    row |= {
                        f"speed-up, {unit}": table["plain"][f"{unit} s"] / row[f"{unit} s"] for unit in ("wall", "CPU")
                    }
                print(f"\n{f'{count:,} pages, local[{cores}]':28}" + "".join(f"{job:>10}" for job in table))
                for name in table[arguments.jobs[0]]:
                    print(f"{name:28}" + "".join(f"{row[name]:10.2f}" for row in table.values()), flush=True)
                    results |= {f"{count} pages, {cores} cores, {job}: {name}": row[name] for job, row in table.items()}
            shutil.rmtree(large)
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
