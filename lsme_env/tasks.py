"""Where an environment's trials come from."""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np

from lsme_env.config import Config
from lsme_env.episodes import Episode
from lsme_env.live_task import LiveTask
from lsme_env.stored_task import StoredTask
from lsme_env.trials import SceneT, Trial


class Task(Protocol[SceneT]):
    """Makes one config's trials. One thread at a time may use it."""

    def episode(self, seed: int) -> Episode:
        """Choose an episode's categories, words and support objects."""

    def trial(self, episode: Episode, index: int) -> Trial[SceneT]:
        """One of an episode's `Config.n_trials`: support first, then queries."""

    def familiar_scenes(self, n: int, seed: int) -> Iterator[SceneT]:
        """Scenes of base objects alone."""

    def picture(self, scene: SceneT) -> tuple[np.ndarray, np.ndarray]:
        """A scene's image and true masks, which are the caller's to keep."""

    def instances(self, scene: SceneT) -> tuple[str, ...]:
        """The names of a scene's objects, by mask number less one."""

    def close(self) -> None:
        """Release the renderer."""


def open_task(config: Config) -> Task[Any]:
    """From the config's dataset if it has one, and else from its objects."""
    return StoredTask(config) if config.dataset else LiveTask(config)
