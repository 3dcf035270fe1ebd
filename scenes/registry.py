"""Object sets and renderers by name."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lsme_env.scenes.adapters.remote import Remote
from lsme_env.scenes.adapters.tiny import TinyRenderer
from lsme_env.scenes.errors import UserError, check_choice
from lsme_env.scenes.folders.catalogue import MeshFolder
from lsme_env.scenes.frame import Renderer
from lsme_env.scenes.nonsense.catalogue import Nonsense
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.toys.catalogue import Toys

_OBJECT_SETS = {"toys": Toys, "nonsense": Nonsense}
RENDERERS: dict[str, Callable[[ObjectSet, int], Renderer]] = {
    "raster": Raster,
    "pybullet": TinyRenderer,
    "pyrender": partial(Remote, "pyrender"),
    "cycles": partial(Remote, "cycles"),
}


def objects_name(name: object) -> str:
    """A built-in set's name, or the absolute path of a mesh folder or of its manifest."""
    if isinstance(name, str) and name in _OBJECT_SETS:
        return name
    if isinstance(name, str | os.PathLike) and str(name):
        path = Path(name).expanduser().absolute()
        if path.is_dir() or (path.is_file() and path.suffix.lower() == ".toml"):
            return str(path.resolve() if path.is_dir() else path)
    raise UserError(
        f"objects must be one of 'toys', 'nonsense', a folder of meshes or its .toml manifest; "
        f"there is no such folder as {name!s}"
    )


def load_objects(name: str | Path = "toys", catalogue_seed: int = 0) -> ObjectSet:
    """An object set. Meshes are built or imported as they are needed."""
    name = objects_name(name)
    return (
        _OBJECT_SETS[name](catalogue_seed) if name in _OBJECT_SETS else MeshFolder(Path(name), catalogue_seed)
    )


def make_renderer(name: str, objects: ObjectSet, size: int) -> Renderer:
    """A renderer of square images, `size` pixels wide."""
    check_choice("renderer", name, *RENDERERS)
    return RENDERERS[name](objects, size)
