"""Where an environment's trials come from."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

import numpy as np

from lsme_env.config import Config
from lsme_env.episodes import Episode, Request
from lsme_env.live_task import LiveTask
from lsme_env.stored_task import StoredTask
from lsme_env.trials import SceneT, Shown, Trial


class Task(Protocol[SceneT]):
    """Makes one config's trials. One thread at a time may use it."""

    def episode(self, seed: int) -> Episode:
        """Choose an episode's categories, words and support objects."""

    def trial(self, episode: Episode, index: int) -> Trial[SceneT]:
        """One of an episode's `Config.n_trials`: support first, then queries."""

    def truth(self, episode: Episode, index: int) -> Shown:
        """A trial and its true masks, with no picture."""

    def show(self, requests: Iterable[Request]) -> list[Shown]:
        """Make some trials, and draw their pictures."""

    def familiar_scenes(self, n: int, seed: int) -> Iterator[SceneT]:
        """Scenes of base objects alone."""

    def picture(self, scene: SceneT) -> tuple[np.ndarray, np.ndarray]:
        """A scene's image and true masks, which are the caller's to keep."""

    def instances(self, scene: SceneT) -> tuple[str, ...]:
        """The names of a scene's objects, by mask number less one."""

    def close(self) -> None:
        """Release the renderer."""


def open_task(config: Config, threads: int = 1) -> Task[Any]:
    """From the config's dataset if it has one, and else from its objects. `threads` share the work of `show`."""
    if threads > 1 and (config.dataset or config.renderer != "raster"):
        return _Several([open_task(config) for _ in range(threads)])
    return StoredTask(config) if config.dataset else LiveTask(config, threads)


class _Several:
    """A task for each thread, where pictures come from files or from other renderers."""

    def __init__(self, tasks: list[Task]) -> None:
        self._tasks, first = tasks, tasks[0]
        self.episode, self.trial, self.picture = first.episode, first.trial, first.picture
        self.familiar_scenes, self.instances, self.truth = first.familiar_scenes, first.instances, first.truth

    def show(self, requests: Iterable[Request]) -> list[Shown]:
        requests, count = list(requests), len(self._tasks)
        with ThreadPoolExecutor(count) as threads:
            shares = [
                threads.submit(task.show, requests[first::count]) for first, task in enumerate(self._tasks)
            ]
        return [shares[index % count].result()[index // count] for index in range(len(requests))]

    def close(self) -> None:
        for task in self._tasks:
            task.close()
