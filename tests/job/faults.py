"""A scanner that goes wrong as a page's URL tells it to. As a script, the job with that scanner."""

import ctypes
import os
import signal
import sys
import time
from pathlib import Path

import psutil

from webdate_spark.scan import Scanner


def first_time(marker):
    fresh = not Path(marker).exists()
    Path(marker).touch()
    return fresh


class FaultyScanner(Scanner):
    def row(self, record):
        fault, _, marker = record.url.rpartition("#")[2].partition(":")
        if fault == "segfault":
            ctypes.string_at(0)
        elif fault == "hang":
            # Native code that keeps the interpreter's lock.
            ctypes.PyDLL(None).sleep(600)
        elif fault == "kill-worker" and first_time(marker):
            os.kill(os.getpid(), signal.SIGKILL)
        elif fault == "kill-executor" and first_time(marker):
            executor = next(process for process in psutil.Process().parents() if process.name() == "java")
            assert any("ExecutorBackend" in word for word in executor.cmdline())
            executor.kill()
            time.sleep(30)
        elif fault == "wait" and first_time(marker):
            time.sleep(50)
        return super().row(record)


if __name__ == "__main__":
    import faults

    from webdate_spark.cli import main
    from webdate_spark.spark import job

    job.Scanner = faults.FaultyScanner
    sys.exit(main(["estimate", *sys.argv[1:]]))
