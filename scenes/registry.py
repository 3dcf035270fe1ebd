"""Object sets and renderers by name."""

from collections.abc import Callable

from lsme_env.scenes.errors import check_choice
from lsme_env.scenes.frame import Renderer
from lsme_env.scenes.nonsense.catalogue import Nonsense
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.tiny_renderer import TinyRenderer
from lsme_env.scenes.toys.catalogue import Toys

_OBJECT_SETS = {"toys": Toys, "nonsense": Nonsense}
RENDERERS: dict[str, Callable[[ObjectSet, int], Renderer]] = {"raster": Raster, "pybullet": TinyRenderer}


def load_objects(name: str = "toys", catalogue_seed: int = 0) -> ObjectSet:
    """An object set. No mesh is built until it is needed."""
    check_choice("objects", name, *_OBJECT_SETS)
    return _OBJECT_SETS[name](catalogue_seed)


def make_renderer(name: str, objects: ObjectSet, size: int) -> Renderer:
    """A renderer of square images, `size` pixels wide."""
    check_choice("renderer", name, *RENDERERS)
    return RENDERERS[name](objects, size)
