"""Start Spark for a command: quiet, with task retries, and in local mode on this Python and on loopback."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext, TaskContext
from pyspark.sql import SparkSession

from webdate_spark.errors import UsageError

_OLDEST_JAVA = 17
# Spark never tries a task again under these masters.
_LOCAL_WITHOUT_RETRIES = re.compile(r"local(?:\[(\d+|\*)(?:\s*,\s*1)?\])?")
_DEFAULTS = {
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.session.timeZone": "UTC",
    # It adds calls into the JVM to every column expression.
    "spark.python.sql.dataFrameDebugging.enabled": "false",
    # Spark runs one worker a core already.
    "spark.executorEnv.OMP_NUM_THREADS": "1",
    "spark.executorEnv.OPENBLAS_NUM_THREADS": "1",
}
_LOCAL_DEFAULTS = {
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
}
# These two count only where Python launches the JVM; spark-submit has launched it already.
_LAUNCH_DEFAULTS = {"spark.driver.memory": "2g"}
# The quick compiler alone starts sooner, but gets a code cache so small that a long session dies of it.
_JVM_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseParallelGC"
_LOG_SETTINGS = Path(__file__).parent / "data" / "log4j2.properties"


def start_session(master: str | None = None, conf: Mapping[str, str] | None = None) -> SparkSession:
    """The running session, or a new one. What spark-submit was told wins over the defaults here."""
    if running := SparkSession.getActiveSession():
        return running
    submitted = "PYSPARK_GATEWAY_PORT" in os.environ
    if submitted:
        SparkContext._ensure_initialized()
    else:
        _check_java()
    settings = SparkConf().setAll(list((conf or {}).items()))
    if not submitted:
        options = f"{_JVM_OPTIONS} -Dlog4j2.configurationFile={_LOG_SETTINGS.as_uri()}"
        for name, value in {**_LAUNCH_DEFAULTS, "spark.driver.extraJavaOptions": options}.items():
            settings.setIfMissing(name, value)
    master = master or settings.get("spark.master") or "local[*]"
    if local := _LOCAL_WITHOUT_RETRIES.fullmatch(master):
        master = f"local[{local[1] or 1},3]"
    defaults = dict(_DEFAULTS)
    if master.startswith("local"):
        os.environ["PYSPARK_PYTHON"] = sys.executable
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        defaults |= _LOCAL_DEFAULTS
        if submitted:
            _use_log_settings()
    else:
        # A cluster's own log settings stay; only the level changes.
        defaults["spark.log.level"] = "FATAL"
    for name, value in defaults.items():
        settings.setIfMissing(name, value)
    return SparkSession.builder.config(conf=settings.setMaster(master).setAppName("webdate")).getOrCreate()


def use_this_python(spark: SparkSession) -> None:
    """Unless told otherwise, local Spark runs the `python3` on PATH, which may lack this package."""
    context = spark.sparkContext
    if str(context.master).startswith("local") and "PYSPARK_PYTHON" not in os.environ:
        context.pythonExec = sys.executable


def retries_tasks(spark: SparkSession) -> bool:
    master = str(spark.sparkContext.master)
    if master.startswith("local") and not master.startswith("local-cluster"):
        return not _LOCAL_WITHOUT_RETRIES.fullmatch(master)
    return spark.sparkContext.getConf().get("spark.task.maxFailures") != "1"


def needs_care(retried: bool) -> bool:
    """Whether this task, on a session that retries tasks or not, must survive a crash."""
    task = TaskContext.get()
    return not retried or (task is not None and task.attemptNumber() > 0)


@contextmanager
def configured(spark: SparkSession, conf: Mapping[str, str]) -> Iterator[None]:
    """Set SQL settings for a while, on a session that may be the user's."""
    before = {name: spark.conf.get(name, None) for name in conf}
    for name, value in conf.items():
        spark.conf.set(name, value)
    try:
        yield
    finally:
        for name, old in before.items():
            spark.conf.unset(name) if old is None else spark.conf.set(name, old)


def _use_log_settings() -> None:
    jvm: Any = SparkContext._jvm
    # Spark puts its own settings in place when it first logs, so that has to come first. It has no public way to.
    with suppress(Py4JError):
        getattr(getattr(jvm.org.apache.spark.util, "Utils$"), "MODULE$").initializeForcefully(False, True)
    jvm.org.apache.logging.log4j.core.config.Configurator.reconfigure(jvm.java.net.URI(_LOG_SETTINGS.as_uri()))


def _check_java() -> None:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which(os.path.join(home, "bin", "java") if home else "java")
    answer = subprocess.run([java, "-version"], capture_output=True, text=True).stderr if java else ""
    version = re.search(r'version "(?:1\.)?(\d+)', answer)
    if not version or int(version[1]) < _OLDEST_JAVA:
        found = f"Java {version[1]}" if version else "none"
        where = f"JAVA_HOME ({home})" if home else "PATH"
        raise UsageError(f"Spark needs Java {_OLDEST_JAVA} or later, and {where} has {found}")
