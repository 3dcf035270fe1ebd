"""Work in other processes: for all the cores, and for libraries that print, crash or cannot be forked.

`multiprocessing` will not do. It runs a user's unguarded script again in each child, cannot start from the daemons
that vector envs use, and leaves orphans when the parent is killed. A `Worker` ends when its pipe closes.
"""

import os
import pickle
import subprocess
import sys
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, Any, TypeVar, cast

import cloudpickle

from lsme_env.scenes.errors import UserError

Result = TypeVar("Result")

is_worker = False
"""Whether this process is one."""


class WorkerDied(UserError):
    """A worker crashed or was killed. Its next call starts a new process."""


class Worker:
    """A process that runs one call at a time. It starts when first needed, and afresh after a fork."""

    def __init__(self, *, echo: bool = False, **environment: str) -> None:
        """`environment` has defaults for variables that the user has not set.

        With `echo`, what a call prints goes to standard error when it returns.
        """
        self._environment, self._echo = environment, echo
        self._lock = Lock()
        self._owner: int | None = None

    def __call__(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Return what a module-level function returns there, or raise what it raises."""
        with self._lock:
            try:
                if self._owner != os.getpid():
                    self._start()
                self._send((function, arguments))
                assert self._process.stdout
                result, error = pickle.load(self._process.stdout)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 300))
                last_words = " ".join(self._log.read().decode(errors="replace").split())
                self.close()
                raise WorkerDied(
                    f"a worker process ended with status {self._process.returncode}, perhaps for want of "
                    f"memory. {last_words}".strip()
                ) from None
            except BaseException:
                # Else the next call would read this one's answer.
                self.close()
                raise
            if self._echo and self._log.tell():
                self._log.seek(0)
                sys.stderr.write(self._log.read().decode(errors="replace"))
                self._log.truncate(self._log.seek(0))
        if error:
            raise error
        return result

    def close(self) -> None:
        """End the process, even in the middle of a call."""
        if self._owner == os.getpid():
            self._owner = None
            self._stop()

    def _start(self) -> None:
        self._log = TemporaryFile(buffering=0)  # noqa: SIM115
        self._process = subprocess.Popen(
            python_command(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=self._environment | dict(os.environ),
        )
        self._owner = os.getpid()
        self._stop = weakref.finalize(self, _stop, self._owner, self._process, self._log)
        self._send(sys.path)

    def _send(self, message: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(cloudpickle.dumps(message))
        self._process.stdin.flush()


def _stop(owner: int, process: subprocess.Popen, log: IO[bytes]) -> None:
    if owner == os.getpid():
        with suppress(BrokenPipeError), process, log:
            process.kill()
        process.wait()


def python_command(module: str) -> list[str]:
    """It reads a pickled `sys.path` from standard input, and then calls the module's `serve`."""
    start = f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from {module} import serve; serve()"
    return [sys.executable, "-P", "-c", start]


def private_stdout() -> IO[bytes]:
    """Standard output, for answers alone. From now on, what is printed goes to standard error."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return answers


def serve() -> None:
    """A worker's life."""
    global is_worker
    is_worker, answers = True, private_stdout()
    calls = cast(BufferedReader, sys.stdin.buffer)
    answer: tuple[Any, Exception | None]
    while calls.peek(1):
        try:
            function, arguments = pickle.load(calls)
            answer = function(*arguments), None
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            answer = None, error
        sys.stdout.flush()
        answers.write(cloudpickle.dumps(answer))
        answers.flush()
    os._exit(0)


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
