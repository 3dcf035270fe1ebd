"""The learner's prior vocabulary, as pictures."""

from collections.abc import Iterator
from contextlib import closing

import numpy as np

from lsme_env.config import Config
from lsme_env.scenes.errors import checked_integer
from lsme_env.sizes import Sizes
from lsme_env.tasks import open_task

FamiliarScene = tuple[np.ndarray, np.ndarray, tuple[str, ...]]
"""An (S, S, 3) image, (S, S) masks, and category names by mask number less one."""


class FamiliarScenes:
    """Call it for labelled scenes of the base categories. It holds nothing of any episode."""

    def __init__(self, config: Config, sizes: Sizes | None = None) -> None:
        """`sizes` are those of the task to come, if it is not the config's."""
        self._config, self.sizes = config, sizes or config.sizes

    def __call__(self, n: int = 500, seed: int = 0) -> Iterator[FamiliarScene]:
        """Yield `n` scenes. The first ones are the same for any `n`."""
        return self._render(checked_integer("n", n, 0, 2**63), checked_integer("seed", seed, 0, 2**128))

    def _render(self, n: int, seed: int) -> Iterator[FamiliarScene]:
        with closing(open_task(self._config)) as task:
            for scene in task.familiar_scenes(n, seed):
                yield *task.picture(scene), scene.categories
