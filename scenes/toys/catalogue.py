"""The toy box: which categories there are, and where each is modelled."""

from importlib import import_module

from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet, modelled_fingerprint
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
    "aircraft": ("airplane", "helicopter", "rocket"),
    "bakery": ("cake", "cupcake", "donut"),
    "birds": ("penguin",),
    "boats": ("boat",),
    "clothing": ("shoe",),
    "crawlers": ("snail", "turtle"),
    "fruit": ("apple", "banana"),
    "furniture": ("chair", "lamp"),
    "grazers": ("cow", "elephant", "giraffe"),
    "instruments": ("guitar", "piano"),
    "meals": ("hamburger",),
    "pets": ("bunny", "cat", "dog"),
    "plants": ("mushroom", "tree"),
    "road": ("car", "truck"),
    "robots": ("robot",),
    "sea_life": ("fish", "octopus"),
    "tableware": ("bottle", "mug", "teapot"),
}
_FAMILY_OF = {category: family for family, categories in _FAMILIES.items() for category in categories}


class Toys(ObjectSet):
    """The built-in toys."""

    name = "toys"
    splits = SPLITS

    def __init__(self) -> None:
        self.fingerprint = modelled_fingerprint("toys/*.py")

    def count(self, category: str) -> int:
        return N_INSTANCES

    def build(self, category: str, instance: int) -> Mesh:
        toy = getattr(import_module(f"{__package__}.{_FAMILY_OF[category]}"), category)
        rng = (Stream("toys") / category / instance).generator()
        return toy.model(rng, toy.plans[instance % len(toy.plans)]).to_mesh()
