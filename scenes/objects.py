"""Object sets: categories of meshes, made on first use and remembered."""

import hashlib
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import FIFOCache

from lsme_env.scenes.bullet import pybullet
from lsme_env.scenes.cache import Arrays, cached_arrays, is_kept, keep, recall
from lsme_env.scenes.digests import source_digest, versions
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.grains import grain_texture
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.physics import N_DROPS, collision_hull, drop
from lsme_env.scenes.scene import Vector

NOVEL_SPLITS = ("train", "val", "test")
MAX_MESH_BYTES = 768 * 2**20
"""For all the meshes that a process holds. The oldest go first."""

_MESHES: FIFOCache[tuple[str, str, int], Mesh] = FIFOCache(MAX_MESH_BYTES, Mesh.nbytes)
_DROPS: FIFOCache[tuple[str, str, int], tuple[str, np.ndarray]] = FIFOCache(2**14)
"""For a mesh, the cache's key for its drops, and their `resting_up`s, with NaN for those not yet made."""
_LOCK = Lock()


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

    def mesh(self, category: str, instance: int) -> Mesh:
        """An instance's mesh, from memory or disk if it is there."""
        key = self.fingerprint, category, instance
        # Every step comes here, so a mesh in memory is found without the lock.
        try:
            return _MESHES[key]
        except KeyError:
            pass
        if category not in self.categories:
            raise UserError(f"{self.name} has no category {category!r}: `lsme gallery` shows their names")
        checked_integer(f"an instance of {category}", instance, 0, self.count(category) - 1)
        mesh = self.load(category, instance)
        with _LOCK:
            return _MESHES.setdefault(key, mesh)

    def is_cached(self, category: str, instance: int) -> bool:
        """Whether a modelled mesh is on disk."""
        return is_kept(self._key(category, instance))

    def _key(self, category: str, instance: int) -> str:
        return f"mesh/{self.fingerprint}/{category}/{instance}"

    def load(self, category: str, instance: int) -> Mesh:
        """`mesh`, but not from memory, and not kept there."""

        def make() -> Arrays:
            mesh = self.build(category, instance)
            return mesh.arrays() | {"grained": np.array([mesh.texture is not None])}

        arrays = cached_arrays(self._key(category, instance), make)
        texture = grain_texture() if arrays.pop("grained")[0] else None
        return Mesh(**arrays, texture=texture, texel_density=None)

    def resting_up(self, category: str, instance: int, number: int) -> Vector:
        """The mesh's unit vector that points up after drop `number`, which is below `physics.N_DROPS`."""
        x, y, z = self._drops(category, instance)[1][number].tolist()
        if math.isnan(x):
            self.make_drops(category, instance, [number])
            return self.resting_up(category, instance, number)
        return x, y, z

    def make_drops(self, category: str, instance: int, numbers: Iterable[int] = range(N_DROPS)) -> None:
        """Simulate those that are not yet known. One cache entry holds all of a mesh's, as each is tiny."""
        name, ups = self._drops(category, instance)
        if missing := [number for number in numbers if np.isnan(ups[number, 0])]:
            hull = collision_hull(self.mesh(category, instance))
            ups[missing] = [drop(hull, number) for number in missing]
            # Another process may have made others meanwhile.
            if stored := recall(name):
                np.copyto(ups, stored["ups"], where=np.isnan(ups))
            keep(name, {"ups": ups})

    def _drops(self, category: str, instance: int) -> tuple[str, np.ndarray]:
        key = self.fingerprint, category, instance
        try:
            return _DROPS[key]
        except KeyError:
            pybullet()  # If it is missing, this says where to get it.
        physics = f"{source_digest('physics.py', 'bullet.py')}/{versions('pybullet')}"
        name = f"drops/{physics}/{hashlib.sha256(self.mesh(category, instance).vertices.data).hexdigest()}"
        stored = recall(name)
        with _LOCK:
            return _DROPS.setdefault(
                key, (name, stored["ups"].copy() if stored else np.full((N_DROPS, 3), np.nan))
            )


def modelled_fingerprint(*sources: str) -> str:
    """The fingerprint of a set that is modelled by the code in some files of this package."""
    shared = "modelling/*.py", "mesh.py", "occlusion.py", "raster/vectors.py", "grains.py", "streams.py"
    return f"{source_digest(*shared, *sources)}/{versions('manifold3d', 'numpy', 'scipy')}"
