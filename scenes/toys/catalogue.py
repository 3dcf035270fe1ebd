"""The toy box: which categories there are, and where each is modelled."""

import math
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet, modelled_fingerprint
from lsme_env.scenes.scene import Vector
from lsme_env.scenes.streams import Stream

N_INSTANCES = 40

SPLITS = {
    "base": (
        *("apple", "bottle", "cake", "cat", "chair", "dog"),
        *("elephant", "guitar", "mug", "penguin", "robot", "tree"),
    ),
    "train": ("lamp", "rocket", "snail", "teapot", "turtle"),
    "val": ("airplane", "fish", "giraffe", "shoe", "truck"),
    "test": (
        *("banana", "boat", "bunny", "car", "cow", "cupcake"),
        *("donut", "hamburger", "helicopter", "mushroom", "octopus", "piano"),
    ),
}

_FAMILIES = {
    "vehicles.aircraft": ("airplane", "helicopter", "rocket"),
    "food.bakery": ("cake", "cupcake", "donut"),
    "animals.birds": ("penguin",),
    "vehicles.boats": ("boat",),
    "clothes.shoes": ("shoe",),
    "animals.crawlers": ("snail", "turtle"),
    "food.fruit": ("apple", "banana"),
    "home.furniture": ("chair", "lamp"),
    "animals.grazers": ("cow", "elephant", "giraffe"),
    "music.instruments": ("guitar", "piano"),
    "food.meals": ("hamburger",),
    "animals.pets": ("bunny", "cat", "dog"),
    "garden.plants": ("mushroom", "tree"),
    "vehicles.road": ("car", "truck"),
    "playthings.robots": ("robot",),
    "animals.sea_life": ("fish", "octopus"),
    "home.tableware": ("bottle", "mug", "teapot"),
}
_FAMILY_OF = {category: family for family, categories in _FAMILIES.items() for category in categories}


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
        toy = getattr(import_module(f"{__package__}.{_FAMILY_OF[category]}"), category)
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
