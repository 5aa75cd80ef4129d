"""Keep a page that crashes or hangs a native library from stopping a run.

A task first runs in Spark's own worker, which a crash or an overdue page ends. When Spark tries the task again,
the work is done in a child process, whose death tells which page it was.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

Producer = Callable[[Any], Iterable[Any]]


class Died(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(signal.Signals(-status).name if status < 0 else f"exit status {status}")
        self.overdue = status == -signal.SIGALRM
        #: By an operator or for lack of memory, so maybe through no fault of the input.
        self.killed = status in (-signal.SIGKILL, -signal.SIGTERM)


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """End this process after that long. SIGALRM has no handler here, so it works inside native code too."""
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def paced(producer: Producer, seconds: float, argument: Any) -> Iterator[Any]:
    """What the producer gives, with a deadline for each item."""
    items, end = iter(producer(argument)), object()
    while True:
        with deadline(seconds):
            item = next(items, end)
        if item is end:
            return
        yield item


class Isolated:
    """A picklable producer, run in a child process that is started again after each death."""

    def __init__(self, producer: Producer) -> None:
        self._producer = producer
        self._child: Any = None

    def __call__(self, argument: Any) -> Iterator[Any]:
        """Raises what the producer raises, or Died."""
        try:
            if self._child is None:
                # Not a fork: the S3 client's threads would not survive one.
                environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
                command = [sys.executable, "-m", __name__]
                self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
                _send(self._child.stdin, self._producer)
                pickle.load(self._child.stdout)
        except (EOFError, BrokenPipeError):
            # No page is to blame.
            raise ChildProcessError(f"a helper process did not start: {Died(self._child.wait())}") from None
        try:
            _send(self._child.stdin, argument)
            while (message := pickle.load(self._child.stdout))[0] == "item":
                yield message[1]
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = self._child.wait()
            self.close()
            raise Died(status) from None
        if message[0] == "raised":
            raise message[1]

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(BrokenPipeError), child:
                child.kill()


def sparing(function: Callable[[list[Any]], list[Any]], batches: Iterable[list[Any]]) -> Iterator[list[Any]]:
    """For each batch, the picklable function's result for each item, from a child process.

    An item that raises an exception or ends the process gets None, and costs its neighbours nothing.
    """
    child = Isolated(function)

    def results(items: list[Any]) -> list[Any]:
        try:
            return list(child(items))
        except ChildProcessError:
            raise
        except Exception:
            middle = len(items) // 2
            return results(items[:middle]) + results(items[middle:]) if middle else [None] * len(items)

    try:
        yield from map(results, batches)
    finally:
        child.close()


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    # What a library prints must not mix with the answers.
    os.dup2(2, 1)
    producer = pickle.load(sys.stdin.buffer)
    _send(answers, "ready")
    while True:
        argument = pickle.load(sys.stdin.buffer)
        try:
            for item in producer(argument):
                _send(answers, ("item", item))
            _send(answers, ("end", None))
        except Exception as error:
            _send(answers, ("raised", error))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve()
