import os
from contextlib import closing

import pytest

from lsme_env.scenes.pools import in_parallel
from lsme_env.scenes.workers import Worker, WorkerDied


def test_a_worker_returns_raises_and_outlives_a_crash():
    with closing(Worker()) as worker:
        first = worker(os.getpid)
        assert worker(os.write, 1, b"noise") == 5 and worker(os.getpid) == first != os.getpid()
        with pytest.raises(ValueError, match="invalid literal"):
            worker(int, "x")
        with pytest.raises(WorkerDied, match=r"status 3.*noise"):
            worker(os._exit, 3)
        second = worker(os.getpid)
    assert second != first
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


def test_results_come_in_order_and_a_failure_stops_no_other():
    futures = [(f.exception(), f) for f in in_parallel(divmod, ((600, n - 7) for n in range(300)), 2)]
    assert isinstance(futures.pop(7)[0], ZeroDivisionError)
    assert [future.result() for _, future in futures] == [divmod(600, n - 7) for n in range(300) if n != 7]
