"""Object sets: categories of meshes, made on first use and remembered."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from lsme_env.scenes.bullet import pybullet
from lsme_env.scenes.cache import Arrays, cached_arrays, source_digest, versions
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.grains import grain_texture
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.physics import collision_hull, drop
from lsme_env.scenes.scene import Vector

NOVEL_SPLITS = ("train", "val", "test")
MAX_MESH_BYTES = 768 * 2**20
"""For all the meshes that a process holds. The least recently used go first."""


class ObjectSet(ABC):
    """Categories of instances, split into "base" (the familiar ones) and some of `NOVEL_SPLITS`."""

    name: str
    splits: Mapping[str, tuple[str, ...]]
    fingerprint: str
    """Changes whenever a mesh could."""
    has_poses = False
    """Whether `resting_up` works without PyBullet."""
    has_categories = True
    """False if each object is a category of its own."""
    is_imported = False
    """Whether meshes come from files, and so may prove unusable."""

    @property
    def stream_name(self) -> str:
        """Names its random streams. It never depends on where files lie."""
        return "folder" if self.is_imported else self.name

    @property
    def contents(self) -> str:
        """Tells this set from another, but unlike `fingerprint` is the same for a copy of a folder."""
        return self.fingerprint

    @abstractmethod
    def count(self, category: str) -> int:
        """How many instances a category has."""

    @abstractmethod
    def build(self, category: str, instance: int) -> Mesh:
        """Make a mesh."""

    @cached_property
    def categories(self) -> frozenset[str]:
        """Those of every split."""
        return frozenset(category for split in self.splits.values() for category in split)

    def instance_name(self, category: str, instance: int) -> str:
        """Such as "mug_007"."""
        return f"{category}_{instance:03}"

    def is_usable(self, category: str, instance: int) -> bool:
        """Whether `mesh` will succeed. Finding out may take as long as making it."""
        return True

    def has_usable(self, category: str, needed: int) -> bool:
        """Whether a category is large enough to be used at all, and has this many usable instances."""
        return self.count(category) >= needed

    def check_not_empty(self) -> None:  # noqa: B027
        """Refuse a set that has nothing to show, with the likeliest cause."""

    def prefetch(self, instances: Iterable[tuple[str, int]]) -> None:  # noqa: B027
        """A hint that these (category, instance) pairs will soon be needed."""

    @cached(
        LRUCache(MAX_MESH_BYTES, getsizeof=Mesh.nbytes),
        key=lambda self, category, instance: (self.fingerprint, category, instance),
        lock=Lock(),
    )
    def mesh(self, category: str, instance: int) -> Mesh:
        """An instance's mesh, from memory or disk if it is there."""
        if category not in self.categories:
            raise UserError(f"{self.name} has no category {category!r}: `lsme gallery` shows their names")
        checked_integer(f"an instance of {category}", instance, 0, self.count(category) - 1)
        return self._load(category, instance)

    def _load(self, category: str, instance: int) -> Mesh:
        def make() -> Arrays:
            mesh = self.build(category, instance)
            return mesh.arrays() | {"grained": np.array([mesh.texture is not None])}

        arrays = cached_arrays(f"mesh/{self.fingerprint}/{category}/{instance}", make)
        texture = grain_texture() if arrays.pop("grained")[0] else None
        return Mesh(**arrays, texture=texture, texel_density=None)

    def resting_up(self, category: str, instance: int, number: int) -> Vector:
        """The mesh's unit vector that points up after drop `number`, which is below `physics.N_DROPS`."""
        return self._dropped(category, instance, number)

    @cached(LRUCache(2**17), key=lambda self, *which: (self.fingerprint, *which), lock=Lock())
    def _dropped(self, category: str, instance: int, number: int) -> Vector:
        pybullet()  # If it is missing, this says where to get it.
        mesh = self.mesh(category, instance)
        physics = f"{source_digest('physics.py', 'bullet.py')}/{versions('pybullet')}"
        key = f"drop/{physics}/{hashlib.sha256(mesh.vertices.data).hexdigest()}/{number}"
        x, y, z = cached_arrays(key, lambda: {"up": drop(collision_hull(mesh), number)})["up"].tolist()
        return x, y, z


def modelled_fingerprint(*sources: str) -> str:
    """The fingerprint of a set that is modelled by the code in some files of this package."""
    shared = "modelling/*.py", "mesh.py", "occlusion.py", "raster/vectors.py", "grains.py", "streams.py"
    return f"{source_digest(*shared, *sources)}/{versions('manifold3d', 'numpy', 'scipy')}"
