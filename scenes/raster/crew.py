"""Threads that draw scenes without ever taking the GIL.

Much of a small step is Python. Were each thread to run its own, they would queue for the GIL, and drag the
interpreter's memory from core to core. So one thread runs all the Python and posts jobs on a board, and helpers take
them from there in compiled code.
"""

import os
import time
from collections import deque
from collections.abc import Generator
from threading import Thread
from typing import Any, Generic, TypeVar

import numpy as np
from numba.typed import List

from lsme_env.scenes.jit import brief, inline, kernel
from lsme_env.scenes.raster.atomics import acquire, held_lock, publish, read, release, swap
from lsme_env.scenes.raster.passes import Job, new_canvas, run_passes

Result = TypeVar("Result")
Plan = Generator[Job, None, Result]
"""Work that goes on when the job that it yields is done."""

_POSTED, _TAKEN, _DONE = 0, 16, 32
"""Places in a board's counters, a cache line apart. From `_DONE` on, each slot has its last finished ticket."""
_SLOTS_PER_HELPER = 32
_PATIENCE = 2**19
"""Looks at an empty board before a helper sleeps: some tenths of a millisecond."""
_LONGEST_SLEEP_US = 100_000
"""Then a helper ends, so there is nothing to close, and a program's exit waits no longer than this."""
_STATE, _LOCK = range(2)
_GONE, _AWAKE, _ASLEEP = range(3)
_NOT_A_HELPER = np.empty(0, np.int64)


class Running(Generic[Result]):
    """A plan that has been started."""

    result: Result

    def __init__(self, plan: Plan[Result], board: "_Board") -> None:
        self.plan, self.board, self.is_done = plan, board, False
        self.job: Job | None = None
        self.error: Exception | None = None


class Crew:
    """The caller's thread, and `threads - 1` helpers, which start when there is work and end when there is none."""

    def __init__(self, size: int, threads: int) -> None:
        self._size, self.helpers = size, threads - 1
        self._board: _Board | None = None
        self.on_canvas: Job | None = None
        """The last job, if there are no helpers: the one canvas still holds its mask pass."""

    def start(self, plan: Plan[Result]) -> Running[Result]:
        """Helpers go on with its job even after the caller has turned to other things."""
        # Until it is put back, an interruption leaves no board. Helpers finish with the old one, which keeps alive
        # all that they touch.
        board, self._board = self._board, None
        if board is None or board.process != os.getpid():
            board, self.on_canvas = _Board(self._size, self.helpers), None
        if self.helpers and not board.pending:
            board.rouse()
        self._go_on(running := Running(plan, board))
        while len(board.pending) == board.slots:
            self._go_on(board.finish_oldest())
        self._board = board
        return running

    def can_finish(self, running: Running) -> bool:
        """False if an interruption or a fork has come since it was started."""
        return running.board is self._board and running.board.process == os.getpid()

    def finish(self, running: Running[Result]) -> Result:
        """What its plan returns or raises."""
        self._board = None
        while not running.is_done:
            self._go_on(running.board.finish_oldest())
        self._board = running.board
        if running.error:
            raise running.error
        return running.result

    def _go_on(self, running: Running) -> None:
        if running.job and not self.helpers:
            self.on_canvas = running.job
        try:
            running.job = next(running.plan)
        except StopIteration as stop:
            running.result, running.is_done = stop.value, True
        except Exception as error:
            running.error, running.is_done = error, True
        else:
            self.on_canvas = None
            running.board.post(running.job, running)


class _Board:
    """A ring of jobs. They have tickets from 0 up, and are taken in that order."""

    def __init__(self, size: int, helpers: int) -> None:
        self.process, self.slots = os.getpid(), _SLOTS_PER_HELPER * helpers or 1
        self.pending: deque[tuple[int, Any]] = deque()
        self._jobs: Any = None
        self._counters = np.zeros(_DONE + self.slots, np.int64)
        self._counters[_DONE:] = -1
        self._helpers = np.full((helpers, 2), _GONE, np.int64)
        self._helpers[:, _LOCK] = [held_lock(self) for _ in range(helpers)]
        self._canvases = [new_canvas(size) for _ in range(helpers + 1)]
        self._errors: list[BaseException] = []

    def rouse(self) -> None:
        """A helper takes about as long to wake as the first job takes to plan, so one is woken beforehand."""
        _wake(self._helpers)

    def post(self, job: Job, owner: Any) -> None:
        """The `owner` must keep the job alive."""
        if self._jobs is None:
            self._jobs = _filled(job.arguments, self.slots)
        ticket, absent = _post(self._jobs, self._counters, self._helpers, job.arguments)
        self.pending.append((ticket, owner))
        if absent >= 0:
            self._helpers[absent, _STATE] = _AWAKE
            Thread(target=self._help, args=(absent,), name="lsme-raster").start()

    def finish_oldest(self) -> Any:
        """Work until the oldest job is done, and return its owner."""
        ticket = self.pending[0][0]
        while not _work(self._jobs, self._counters, self._canvases[-1], ticket, _NOT_A_HELPER):
            if self._errors:
                raise self._errors[0]
            time.sleep(0)
        return self.pending.popleft()[1]

    def _help(self, number: int) -> None:
        try:
            _work(self._jobs, self._counters, self._canvases[number], -1, self._helpers[number])
        except BaseException as error:
            self._errors.append(error)


@brief
def _filled(arguments: tuple, slots: int) -> Any:
    jobs = List()
    for _ in range(slots):
        jobs.append(arguments)
    return jobs


@brief
def _post(jobs: Any, counters: np.ndarray, helpers: np.ndarray, arguments: tuple) -> tuple[int, int]:
    """Add a job, and return its ticket and what `_wake` does."""
    ticket = counters[_POSTED]
    jobs[ticket % len(jobs)] = arguments
    publish(counters, _POSTED, ticket + 1)
    return ticket, _wake(helpers)


@brief
def _wake(helpers: np.ndarray) -> int:
    """Wake a helper if one sleeps. Else return one that must be started, or -1."""
    absent = -1
    for number, helper in enumerate(helpers):
        if swap(helper, _STATE, _ASLEEP, _AWAKE):
            release(helper[_LOCK])
            return -1
        if read(helper, _STATE) == _GONE:
            absent = number
    return absent


@kernel
def _work(jobs: Any, counters: np.ndarray, canvas: tuple, awaited: int, helper: np.ndarray) -> bool:
    """Do jobs until the `awaited` ticket is done, or as a `helper` for ever. False if none came for too long."""
    idle = 0
    while len(helper) or read(counters, _DONE + awaited % len(jobs)) != awaited:
        ticket = read(counters, _TAKEN)
        if ticket < read(counters, _POSTED) and swap(counters, _TAKEN, ticket, ticket + 1):
            run_passes(jobs[ticket % len(jobs)], canvas)
            publish(counters, _DONE + ticket % len(jobs), ticket)
            idle = 0
        elif (idle := idle + 1) > _PATIENCE:
            if not (len(helper) and _sleep(helper)):
                return False
            idle = 0
    return True


@inline
def _sleep(helper: np.ndarray) -> bool:
    """False if nobody woke it in time, and then it is gone."""
    lock = helper[_LOCK]
    publish(helper, _STATE, _ASLEEP)
    woken = acquire(lock, _LONGEST_SLEEP_US, 0) == 1
    if not woken and not swap(helper, _STATE, _ASLEEP, _GONE):
        woken = acquire(lock, -1, 0) == 1
    return woken
