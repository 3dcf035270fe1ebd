"""Many jobs at once: in local processes, or on a Ray cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from queue import SimpleQueue
from threading import Event
from typing import Any, Protocol

from lsme_env.scenes.errors import checked_integer
from lsme_env.scenes.extras import require_extra
from lsme_env.scenes.workers import Result, Worker, WorkerDied, core_count

MAX_WORKERS = 4096
_PAUSE_S = 0.5
"""Before a job is tried again. Ctrl-C kills local workers too, and by then their pool is closed."""


class Unprepared(Exception):
    """A job raises this in a worker that has not yet been sent the `setup`."""


class Caller(Protocol):
    """Runs one call at a time somewhere else, and raises `WorkerDied` if that place is lost."""

    def __call__(self, function: Callable[..., Result], *arguments: Any) -> Result: ...

    def close(self) -> None: ...


class Pool:
    """A job whose worker dies is given to another, up to `attempts` times in all."""

    def __init__(self, workers: Sequence[Caller], attempts: int) -> None:
        self.size, self._workers, self._attempts = len(workers), workers, attempts
        self._threads, self._closed = ThreadPoolExecutor(self.size), Event()
        self._idle: SimpleQueue[Caller] = SimpleQueue()
        for worker in workers:
            self._idle.put(worker)

    def map(
        self,
        function: Callable[..., Result],
        jobs: Iterable[tuple],
        most_waiting: int | None = None,
        setup: tuple = (),
    ) -> Iterator[Future[Result]]:
        """A future of `function(*job)` for each job, in order.

        By default 64 wait for each worker: so many that a slow one holds up no other, so few that memory stays flat.
        `setup` is more arguments, too large to send each time: a job is called again with them if it is `Unprepared`.
        """
        waiting: deque[Future[Result]] = deque()
        for job in jobs:
            waiting.append(self._threads.submit(self._run, function, job, setup))
            if len(waiting) >= (most_waiting or 64 * self.size):
                yield waiting.popleft()
        while waiting:
            yield waiting.popleft()

    def close(self) -> None:
        """End the workers, even in the middle of their jobs."""
        self._closed.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _run(self, function: Callable[..., Result], job: tuple, setup: tuple) -> Result:
        worker = self._idle.get()

        def attempt() -> Result:
            try:
                return worker(function, *job)
            except Unprepared:
                pass
            return worker(function, *job, *setup)

        try:
            for _ in range(self._attempts - 1):
                try:
                    return attempt()
                except WorkerDied:
                    if self._closed.wait(_PAUSE_S):
                        raise
            return attempt()
        finally:
            self._idle.put(worker)


@contextmanager
def open_pool(
    workers: int | None = None,
    ray: str | None = None,
    *,
    attempts: int = 3,
    echo: bool = False,
    gpus: bool = False,
) -> Iterator[Pool]:
    """Local processes, or tasks on the Ray cluster at an address. By default there is a worker for each core.

    With `echo`, what jobs print goes to standard error. With `gpus`, a cluster that has some has a worker for each.
    """
    count = workers if workers is None else checked_integer("workers", workers, 1, MAX_WORKERS)
    with ExitStack() as stack:
        callers: Sequence[Caller]
        if ray is None:
            single = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            callers = [Worker(echo=echo, **single) for _ in range(count or core_count())]
        else:
            require_extra("ray", "a Ray cluster")
            from lsme_env.scenes.cluster import connected, ray_workers

            callers = ray_workers(stack.enter_context(connected(ray, echo)), count, gpus)[:MAX_WORKERS]
        yield stack.enter_context(closing(Pool(callers, attempts)))


def in_parallel(
    function: Callable[..., Result], jobs: Iterable[tuple], workers: int
) -> Generator[Future[Result], None, None]:
    """`Pool.map` in local processes, where a job that kills its worker just fails. Closing the iterator ends them."""
    with open_pool(workers, attempts=1) as pool:
        yield from pool.map(function, jobs)
