"""Workers on a Ray cluster that is already running."""

import logging
import math
import os
import socket
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ray
from ray import exceptions

from lsme_env.scenes.digests import package_digest
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.workers import Result, WorkerDied

_LOST = (
    exceptions.WorkerCrashedError,
    exceptions.NodeDiedError,
    exceptions.LocalRayletDiedError,
    exceptions.OutOfMemoryError,
    exceptions.ObjectLostError,
)


@contextmanager
def connected(address: str, echo: bool) -> Iterator[dict[str, float]]:
    """Yield the cluster's resources. A connection that the program has already made is used, and left open."""
    if ours := not ray.is_initialized():
        try:
            _check_address(address)
            ray.init(address, log_to_driver=echo, logging_level=logging.ERROR)
        except (OSError, RuntimeError, ImportError, ValueError) as error:
            raise UserError(
                f"cannot reach Ray at {address}, so start it with `ray start --head`: {error}"
            ) from error
    try:
        yield ray.cluster_resources()
    finally:
        if ours:
            ray.shutdown()


class RayWorker:
    """A `Caller` whose calls are Ray tasks of one core, on whichever node has room."""

    def __init__(self, gpu_share: float) -> None:
        self.gpu_share = gpu_share
        self._call: Any = None
        self._closed = False

    def __call__(self, function: Callable[..., Result], *arguments: Any) -> Result:
        self._call = _task.options(num_gpus=self.gpu_share).remote(
            package_digest(), str(Path.cwd()), function, arguments
        )
        # A task that waits for a node must not keep a closed pool waiting too.
        while not ray.wait([self._call], timeout=0.5)[0]:
            if self._closed:
                raise WorkerDied("the work was stopped")
        try:
            result, error = ray.get(self._call)
        except _LOST as lost:
            raise WorkerDied(f"a Ray worker was lost: {' '.join(str(lost).split()):.300}") from None
        except exceptions.RayError as failure:
            cause = str(getattr(failure, "cause", failure)).strip().splitlines()[-1]
            raise UserError(
                f"Ray could not run a job, so check that every node has lsme-env: {cause}"
            ) from failure
        finally:
            self._call = None
        if error:
            raise error
        return result

    def close(self) -> None:
        self._closed = True
        if (call := self._call) is not None:
            ray.cancel(call, force=True)


def ray_workers(resources: dict[str, float], count: int | None, use_gpus: bool) -> list[RayWorker]:
    """One for each core, or for each GPU if they are to be used and there are any. More than that share the GPUs."""
    gpus = int(resources.get("GPU", 0)) * use_gpus
    if not (count := count or gpus or int(resources.get("CPU", 0))):
        raise UserError("the Ray cluster has no cores yet: add a node, or if it grows on demand, set workers")
    # Ray counts in ten-thousandths, and rounding up would leave the last share of a GPU without room.
    share = 10_000 // math.ceil(count / gpus) / 10_000 if gpus else 0
    return [RayWorker(share) for _ in range(count)]


@ray.remote(num_cpus=1, max_retries=0, max_calls=0)
def _task(
    code: str, folder: str, function: Callable[..., Any], arguments: tuple
) -> tuple[Any, Exception | None]:
    if code != package_digest():
        return None, UserError(
            f"{socket.gethostname()} has another version of lsme-env: install this one there"
        )
    # Where the node has the user's folder, relative paths and modules are found as they are at home.
    with suppress(OSError):
        os.chdir(folder)
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(f"In a Ray worker on {socket.gethostname()}:\n{traceback.format_exc()}")
        return None, error


def _check_address(address: str) -> None:
    """Ray itself would try a wrong one for minutes, and for "local" or "" would start a cluster."""
    if address == "auto":
        return
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"//{address}")
        if parts.hostname and parts.port:
            socket.create_connection((parts.hostname, parts.port), timeout=10).close()
            return
    raise UserError(f"ray must be 'auto', HOST:PORT or ray://HOST:PORT; got {address!r}")
