"""The job as a process of its own: how it starts, and what a kill leaves."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from crawl.warcs import response
from job.crawls import BARE, NIGHT, article, articles, url, urls, write

from webdate_spark.cli import main
from webdate_spark.spark import run_job

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
SCRIPTS = Path(sys.executable).parent
# As in cron: the environment is not activated.
PLAIN = {name: value for name, value in os.environ.items() if not name.startswith(("PYSPARK", "VIRTUAL_ENV"))} | {
    "PATH": os.pathsep.join(folder for folder in os.environ["PATH"].split(os.pathsep) if Path(folder) != SCRIPTS)
}


@pytest.fixture
def flags(tmp_path):
    (tmp_path / "bare.toml").write_text("stages = []\nrun.chunk_bytes = 1")
    return ["--input", f"{tmp_path}/in", "--output", f"{tmp_path}/out", "--config", f"{tmp_path}/bare.toml"]


def faulty_job(flags, master):
    command = [sys.executable, HERE / "faults.py", *flags, "--master", master]
    environment = PLAIN | {"PYTHONPATH": str(HERE)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_spark_submit_runs_the_job_quietly(tmp_path, flags):
    write(tmp_path / "in/a.warc.gz", articles([1, 2]))
    command = [SCRIPTS / "spark-submit", "--properties-file", ROOT / "conf/laptop.conf", ROOT / "jobs/estimate.py"]
    environment = PLAIN | {"PYSPARK_DRIVER_PYTHON": sys.executable}
    done = subprocess.run([*command, *flags], env=environment, capture_output=True, text=True, cwd=tmp_path)
    log = done.stdout + done.stderr
    assert done.returncode == 0, log
    assert "Scanning" in log and "pages a second" in log
    assert " INFO " not in log and " WARN " not in log
    assert urls(tmp_path / "out") == [url(1), url(2)]


def test_a_killed_driver_keeps_its_checkpoints_and_frees_its_lock(spark, tmp_path, flags, capsys):
    slow = f"3#wait:{tmp_path}/reached"
    write(tmp_path / "in/a.warc.gz", articles([1, 4, 5, 6]))
    write(tmp_path / "in/b.warc.gz", [*articles([2]), response(article(3), target=url(slow))])
    with faulty_job(flags, "local[1]") as driver:
        try:
            while not (tmp_path / "reached").exists():
                assert driver.poll() is None, driver.stdout.read()
                time.sleep(0.1)
            assert main(["estimate", *flags]) == 2
            assert "another run is writing" in capsys.readouterr().err
        finally:
            driver.kill()
    assert not (tmp_path / "out/pages").exists()
    assert run_job([tmp_path / "in"], tmp_path / "out", BARE, NIGHT, spark=spark)["resumed_files"] == 1
    assert urls(tmp_path / "out") == list(map(url, [1, 2, slow, 4, 5, 6]))


def test_a_killed_executor_costs_no_page_and_doubles_none(tmp_path, flags):
    fatal = f"2#kill-executor:{tmp_path}/killed"
    write(tmp_path / "in/a.warc.gz", [*articles([1]), response(article(2), target=url(fatal)), *articles([3])])
    with faulty_job(flags, "local-cluster[1,1,1024]") as driver:
        log = driver.communicate()[0]
    assert driver.returncode == 0, log
    assert (tmp_path / "killed").exists()
    assert urls(tmp_path / "out") == list(map(url, [1, fatal, 3]))


def test_without_java_there_is_one_clear_line(tmp_path, flags):
    write(tmp_path / "in/a.warc.gz", articles([1]))
    old = tmp_path / "jdk/bin/java"
    old.parent.mkdir(parents=True)
    old.write_text("#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2\n")
    old.chmod(0o755)
    environment = PLAIN | {"JAVA_HOME": str(tmp_path / "jdk")}
    done = subprocess.run([SCRIPTS / "webdate", "estimate", *flags], env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr == f"webdate: Spark needs Java 17 or later, and JAVA_HOME ({tmp_path}/jdk) has Java 8\n"


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (["--input", "no-such-folder"], "no-such-folder"),
        (["--stages", "date"], "choose from dates, quality, topics"),
        (["--keep", "label"], "cannot keep the column label"),
        (["--languages", "japanese"], "two-letter"),
        (["--output", __file__], "cannot write to"),
    ],
)
def test_a_mistake_is_one_line(tmp_path, flags, capsys, extra, cause):
    write(tmp_path / "in/a.warc.gz", articles([1]))
    assert main(["estimate", *flags, *extra]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
