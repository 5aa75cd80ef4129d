import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path

import pyspark
import pytest
from crawl.warcs import dated_crawl, results

from webdate_spark.cli import main
from webdate_spark.cli.pack import needed
from webdate_spark.spark.job import run_job

SPARK_HOME = Path(pyspark.__file__).parent
STANDALONE = Path(__file__).parents[2] / "conf" / "spark-standalone.conf"


def test_what_is_packed_follows_the_requirements():
    names = needed(["webdate_spark"])
    assert {"webdate-spark", "sudachidict-core", "pyarrow", "markupsafe"} <= set(names)
    assert not {"pyspark", "py4j", "pytest"} & set(names)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.zip"], "NAME.tar.gz"),
        (["a.tar.gz", "--with", "absent"], "cannot pack absent"),
        (["no/folder/a.tar.gz"], "cannot write"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_no_file(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main(["pack", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@contextmanager
def daemon(role, arguments, environment, log):
    command = [SPARK_HOME / "bin/spark-class", f"org.apache.spark.deploy.{role}", "--host", "127.0.0.1"]
    with log.open("w") as file:
        process = subprocess.Popen(
            [*command, "--webui-port", "0", *arguments], env=environment, stdout=file, stderr=file
        )
    try:
        yield
    finally:
        process.terminate()
        process.wait()


def wait_for(text, log):
    for _ in range(600):
        if text in log.read_text():
            return
        time.sleep(0.2)
    pytest.fail(log.read_text())


@pytest.fixture
def cluster(tmp_path):
    """The URL of a standalone master with two workers, and an environment whose Python lacks this package."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    python = tmp_path / "bare/bin/python"
    assert subprocess.run([python, "-I", "-c", "import webdate_spark"], capture_output=True).returncode
    environment = {name: os.environ[name] for name in ("PATH", "HOME", "JAVA_HOME") if name in os.environ} | {
        "SPARK_HOME": str(SPARK_HOME),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_DAEMON_JAVA_OPTS": "-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false",
        "AWS_EC2_METADATA_DISABLED": "true",
        "WEBDATE_PYTHON": str(python),
    }
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"spark://127.0.0.1:{port}"
    with ExitStack() as stack:
        stack.enter_context(daemon("master.Master", ["--port", str(port)], environment, tmp_path / "master.log"))
        wait_for("ALIVE", tmp_path / "master.log")
        for name in ("worker1", "worker2"):
            arguments = ["--cores", "1", "--memory", "1g", "--work-dir", tmp_path / name, url]
            stack.enter_context(daemon("worker.Worker", arguments, environment, tmp_path / f"{name}.log"))
        for name in ("worker1", "worker2"):
            wait_for("Successfully registered", tmp_path / f"{name}.log")
        yield url, environment


@pytest.mark.cluster
def test_the_job_gives_the_same_on_workers_that_have_only_the_archive(cluster, spark, tmp_path):
    url, environment = cluster
    dated_crawl(tmp_path / "crawl")
    assert main(["pack", str(tmp_path / "webdate.tar.gz")]) == 0
    conf = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.executor.cores": "1",
        "spark.executor.memory": "1g",
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.cores.max": "2",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.sql.shuffle.partitions": "2",
    }
    command = [SPARK_HOME / "bin/spark-submit", "--master", url, "--properties-file", STANDALONE]
    command += [word for name, value in conf.items() for word in ("--conf", f"{name}={value}")]
    command += ["--archives", "webdate.tar.gz#environment", "webdate-job.py"]
    command += ["--input", "crawl", "--output", "cluster", "--run-date", "2024-05-07", "--config", "lenient.toml"]
    (tmp_path / "lenient.toml").write_text("run.max_failure_share = 0.5")
    environment = environment | {"PYSPARK_DRIVER_PYTHON": sys.executable, "PYSPARK_PYTHON": "./environment/bin/python"}
    job = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=900)
    assert job.returncode == 0, job.stderr[-2000:] + job.stdout[-5000:]
    for name in ("worker1", "worker2"):
        assert list((tmp_path / name).glob("app-*/*/environment/lib/webdate_spark/__pycache__"))
    run_job([tmp_path / "crawl"], tmp_path / "local", None, date(2024, 5, 7), spark=spark)
    assert results(tmp_path / "cluster") == results(tmp_path / "local")
