"""Agents for workers, some of which die."""

import os
import signal
from pathlib import Path

import numpy as np


class Batchy:
    """Its answers depend on its seed and on what else is in its batch, as a network's last bits can."""

    def __init__(self, dying=None):
        """The first copy to begin a second batch is killed midway, and leaves the file `dying`."""
        self._dying, self._steps = dying, 0

    def study(self, familiar_scenes):
        print("studying")

    def reset(self, *, seed):
        self.reset_batch(seeds=[seed])

    def act(self, observation):
        return self.act_batch([observation])[0]

    def reset_batch(self, *, seeds):
        self._rng = np.random.default_rng(seeds)

    def act_batch(self, observations):
        self._steps += 1
        if self._steps == 7 and self._dying:
            die_once(self._dying)
        return self._rng.integers((64, 64, 2), size=(len(observations), 3))

    def segment(self, image):
        return image[..., 0] // 100


def die_once(marker):
    try:
        Path(marker).touch(exist_ok=False)
    except FileExistsError:
        return
    os.kill(os.getpid(), signal.SIGKILL)
