"""The toy box as an object set."""

import math
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet, modelled_fingerprint
from lsme_env.scenes.scene import Vector
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.toys.index import SPLITS, toy_named

N_INSTANCES = 40

POSES_FILE = Path(__file__).with_name("poses.safetensors")
"""For each category, (instances, drops, 3) int16: the vector that points up at rest. `lsme poses` remakes it."""


class Toys(ObjectSet):
    """The built-in toys. Another `catalogue_seed` gives the same categories new instances."""

    name = "toys"
    splits = SPLITS

    def __init__(self, catalogue_seed: int = 0) -> None:
        self._stream = Stream("toys") / catalogue_seed
        self.has_poses = catalogue_seed == 0
        self.fingerprint = f"{modelled_fingerprint('toys/**/*.py')}/{catalogue_seed}"

    def count(self, category: str) -> int:
        return N_INSTANCES

    def build(self, category: str, instance: int) -> Mesh:
        toy = toy_named(category)
        rng = (self._stream / category / instance).generator()
        return toy.model(rng, toy.plans[instance % len(toy.plans)]).to_mesh()

    def resting_up(self, category: str, instance: int, number: int) -> Vector:
        if not self.has_poses:
            return super().resting_up(category, instance, number)
        x, y, z = _shipped_poses()[category][instance, number].tolist()
        length = math.sqrt(x * x + y * y + z * z)
        return x / length, y / length, z / length


@cache
def _shipped_poses() -> dict[str, np.ndarray]:
    return load_file(POSES_FILE)
