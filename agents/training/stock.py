"""The objects that training may use, and endless variations of them. No val or test category is among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle, islice

import numpy as np

from lsme_env.agents.training.oddments import Oddments
from lsme_env.scenes.backdrops import N_FLOORS, stage
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.mesh import SURFACE, Mesh, normalise
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.registry import load_objects
from lsme_env.scenes.scene import Backdrop, Vector
from lsme_env.scenes.streams import Stream

_VARIATIONS = 2**20
_NONSENSE_DROPS = 2
"""Thousands of categories, each in few poses, teach more than a few in many, for the same wait."""
_DULL = np.array(
    [(240, 240, 236), (200, 200, 204), (130, 132, 136), (40, 40, 44), (120, 80, 46), (190, 148, 96)]
)


@dataclass(frozen=True)
class Shelf:
    """Some categories of one object set."""

    objects: ObjectSet
    categories: Sequence[str]
    share: float
    """Of the draws, relative to other shelves."""
    nonsense_instances: int = 0
    """How many a category lends, if it is nonsense. Each must be built and dropped, so few are used."""

    def instances(self, category: str) -> int:
        """Of a base category, only those that `familiar_instances="unseen"` keeps out of episodes."""
        if self.nonsense_instances:
            return self.nonsense_instances
        count = self.objects.count(category)
        return max(1, count // 2) if category in self.objects.splits.get("base", ()) else count


def shelves(*names: str, nonsense_instances: int = 1) -> list[Shelf]:
    """What some values of `--objects` stand for. The shares of each add up to 1."""
    return [shelf for name in names for shelf in _shelves_of(name, nonsense_instances)]


def _shelves_of(name: str, nonsense_instances: int) -> list[Shelf]:
    objects = load_objects(name)
    if name == "nonsense":
        # With more instances there are fewer categories, and so as many meshes to build.
        return [
            Shelf(one, one.splits["train"][::nonsense_instances], share, nonsense_instances)
            for one, share in ((objects, 0.65), (Oddments(), 0.35))
        ]
    objects.check_not_empty()
    categories = [category for split in ("base", "train") for category in objects.splits.get(split, ())]
    if not categories:
        raise UserError(f"{name} has no base or train categories: see `lsme objects`")
    return [Shelf(objects, categories, 1)]


class Stock(ObjectSet):
    """Several shelves as one set. An instance's number stands for an original and a variation of it."""

    name = fingerprint = "stock"

    def __init__(self, shelves: Sequence[Shelf], *, stretch: float, repaint: float) -> None:
        """`stretch` is the deviation of the logs of the variations' proportions. A share `repaint` change colour."""
        self._shelves, self._stretch, self._repaint = shelves, stretch, repaint
        self._totals = np.cumsum([shelf.share for shelf in shelves])
        self._meshes = lru_cache(64)(self.build)

    def category(self, stream: Stream) -> str:
        """A random category that has a usable instance."""
        [shelf] = (stream / "shelf").uniforms(1) * self._totals[-1]
        number = int(np.searchsorted(self._totals, shelf, "right"))
        categories = self._shelves[number].categories
        for index in (stream / "category").shuffled(len(categories)):
            name = f"{number}/{categories[index]}"
            if next(self._usable(name, stream), None) is not None:
                return name
        raise UserError(f"{self._shelves[number].objects.name} has no meshes to train on: see `lsme objects`")

    def instances(self, category: str, count: int, stream: Stream) -> list[tuple[str, int]]:
        """Random variations of instances of a category that `category` gave, different ones while they last."""
        originals = enumerate(islice(cycle(self._usable(category, stream)), count))
        return [self.varied(category, one * _VARIATIONS, stream / i if i else stream) for i, one in originals]

    def varied(self, category: str, instance: int, stream: Stream) -> tuple[str, int]:
        """A random variation of the same original."""
        return category, self.original(category, instance)[1] + int(stream.uniforms(1)[0] * _VARIATIONS)

    def is_base(self, category: str) -> bool:
        """Whether a category is a familiar one."""
        shelf, name = self._find(category)
        return name in shelf.objects.splits.get("base", ())

    def draw(self, count: int, stream: Stream) -> list[tuple[str, int]]:
        """Random objects."""
        return [self.instances(self.category(stream / index), 1, stream / index)[0] for index in range(count)]

    def original(self, category: str, instance: int) -> tuple[str, int]:
        """An object in its own proportions."""
        return category, instance - instance % _VARIATIONS

    def count(self, category: str) -> int:
        shelf, name = self._find(category)
        return shelf.instances(name) * _VARIATIONS

    def mesh(self, category: str, instance: int) -> Mesh:
        return self._meshes(category, instance)

    def build(self, category: str, instance: int) -> Mesh:
        shelf, name = self._find(category)
        mesh = _stretched(shelf.objects.mesh(name, instance // _VARIATIONS), self._proportions(instance))
        rng = (Stream("repaint") / instance).generator()
        return _repainted(mesh, rng) if rng.random() < self._repaint else mesh

    def resting_up(self, category: str, instance: int, number: int) -> Vector:
        shelf, name = self._find(category)
        if shelf.nonsense_instances and number % 4 == 3:
            return 0, 0, 1
        drop = number % _NONSENSE_DROPS if shelf.nonsense_instances else number
        up = shelf.objects.resting_up(name, instance // _VARIATIONS, drop) / self._proportions(instance)
        x, y, z = (up / np.linalg.norm(up)).tolist()
        return x, y, z

    def _find(self, category: str) -> tuple[Shelf, str]:
        number, _, name = category.partition("/")
        return self._shelves[int(number)], name

    def _usable(self, category: str, stream: Stream) -> Iterator[int]:
        shelf, name = self._find(category)
        pool = (stream / "instance").shuffled(shelf.instances(name))
        return (instance for instance in pool if shelf.objects.is_usable(name, instance))

    def _proportions(self, instance: int) -> np.ndarray:
        # The cube makes most variations mild, and a few of them rods or plates.
        logs = 7**0.5 * (2 * (Stream("stretch") / instance).uniforms(3) - 1) ** 3
        return np.exp(self._stretch * logs * bool(instance % _VARIATIONS))


def _stretched(mesh: Mesh, factors: np.ndarray) -> Mesh:
    points = normalise(mesh.vertices.T * factors)
    # `normalise` shrinks all sides alike, and the other points of the mesh must follow.
    factors = factors / (np.ptp(mesh.vertices, axis=1) * factors).max()
    dots = np.stack([mesh.dots >> shift & 1023 for shift in (0, 10, 20)], axis=1)
    x, y, z = ((dots - 511.5) * factors + 512).clip(0, 1023).astype(np.int32).T
    surface = mesh.surface.copy()
    normals = (mesh.looks["normal"] - 127.5) / factors
    surface.view(SURFACE)["normal"][:, 0] = 128 + 127 * normals / np.linalg.norm(
        normals, axis=1, keepdims=True
    )
    vertices = np.ascontiguousarray(points.T, np.float32)
    return replace(mesh, vertices=vertices, surface=surface, dots=x | y << 10 | z << 20)


def _repainted(mesh: Mesh, rng: np.random.Generator) -> Mesh:
    """In shuffled colours, in shades of one dull colour, or wrapped in a floor's picture."""
    looks, choice = mesh.looks, rng.random()
    if choice < 0.3:
        looks["colour"] = looks["colour"][:, rng.permutation(3)]
    elif choice < 0.88:
        contrast = rng.random() ** 2
        shades = 1 - contrast + contrast * looks["colour"].max(axis=1, keepdims=True) / 255
        looks["colour"] = (shades * _DULL[rng.integers(len(_DULL))] * rng.normal(1, 0.04, 3)).clip(0, 255)
        looks["finish"] //= rng.integers(1, 5, dtype=np.uint8)
    else:
        looks["colour"], looks["finish"] = 255, 10
        looks["uv"] = 65535 * (0.5 + mesh.vertices.T @ [[0.25, 0], [0, 0.25], [0.17, 0.17]])
        floor = stage(Backdrop(floor=int(rng.integers(N_FLOORS)))).floor
        return replace(mesh, texture=floor, texel_density=0.25 * floor.levels[0, 1])
    return mesh
