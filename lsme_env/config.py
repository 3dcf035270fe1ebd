"""The arguments of an environment, checked."""

import hashlib
import socket
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from lsme_env.scenes.backdrops import PLAIN, ROOMS, Scenery
from lsme_env.scenes.backdrops.assets import find_floors, find_hdris
from lsme_env.scenes.datasets.index import Dataset
from lsme_env.scenes.errors import UserError, check_choice, checked_integer
from lsme_env.scenes.files import existing_folder
from lsme_env.scenes.objects import NOVEL_SPLITS, ObjectSet
from lsme_env.scenes.registry import RENDERERS, load_objects, objects_name
from lsme_env.scenes.sampling import MAX_OBJECTS
from lsme_env.sizes import Sizes
from lsme_env.variants import VARIANTS

_LIMITS = {
    "n_way": (2, 1000),
    "n_shot": (1, 1000),
    "n_query": (1, 100_000),
    "n_objects": (1, MAX_OBJECTS),
    "image_size": (32, 2048),
    "catalogue_seed": (0, 2**128),
}
_FOR_RENDERING = (
    "objects",
    "familiar_instances",
    "backdrop",
    "hdris",
    "floors",
    "renderer",
    "catalogue_seed",
)
"""A dataset's scenes were rendered with these already."""


@dataclass(frozen=True, kw_only=True)
class Config:
    """With a seed, this fixes an episode. Build it with `from_arguments`. It lists each of its folders once."""

    variant: str
    """The environment's ID."""
    n_way: int = 5
    """Novel words to learn."""
    n_shot: int = 1
    """Support scenes for each word."""
    n_query: int = 15
    """Query scenes in an episode."""
    n_objects: int
    """In a scene. The default is the variant's."""
    image_size: int = 224
    """In pixels, a side."""
    objects: str = "toys"
    """Or "nonsense", or the path of a mesh folder or of its manifest."""
    split: str
    """Where novel categories come from. The default is the first of train, val and test that the set has."""
    familiar_instances: str = "seen"
    backdrop: str = "rooms"
    """With "plain", every scene has the same grey and the same light."""
    hdris: str | None = None
    """A folder of panoramas, in place of the generated rooms."""
    floors: str | None = None
    """A folder of pictures, in place of the generated floors."""
    renderer: str = "raster"
    catalogue_seed: int = 0
    dataset: str | None = None
    """A folder of rendered scenes to draw trials from. It sets the split, and the default size and `n_objects`."""
    predicted_masks: bool = False
    """Whether observations hold the masks that a segmenter left in the dataset."""

    @classmethod
    def from_arguments(cls, variant: str, /, **arguments: Any) -> "Config":
        """Fill in the defaults, also for None, and refuse what cannot be played."""
        if not isinstance(variant, str):
            raise UserError(f"pass an environment's ID, such as 'LSME-v0', and its arguments; got {variant}")
        variant = variant.removeprefix("lsme_env:")
        arguments.pop("render_mode", None)
        check_choice("the environment", variant, *VARIANTS)
        given = _checked({name: value for name, value in arguments.items() if value is not None}, arguments)
        config = cls._for_dataset(variant, given) if "dataset" in given else cls._for_objects(variant, given)
        # Objects with no categories, and base scenes alone, still give familiar scenes to pretrain on.
        if config.stored.support if config.dataset else config.object_set.has_categories:
            config.check_playable()
        return config

    @classmethod
    def _for_objects(cls, variant: str, given: dict[str, Any]) -> "Config":
        if given.get("predicted_masks"):
            raise UserError("predicted_masks are those in a dataset: pass dataset too")
        if given.get("backdrop") == "plain" and given.keys() & {"hdris", "floors"}:
            raise UserError("backdrop='plain' shows no hdris or floors: leave out one or the other")
        objects = load_objects(given.get("objects", cls.objects), given.get("catalogue_seed", 0))
        objects.check_not_empty()
        splits = [split for split in NOVEL_SPLITS if split in objects.splits] or ["test"]
        config = cls(
            variant=variant, **{"n_objects": VARIANTS[variant].n_objects, "split": splits[0], **given}
        )
        check_choice("split", config.split, *splits)
        if config.familiar_instances == "unseen" and not objects.has_categories:
            raise UserError(f"familiar_instances='unseen' needs categories, and {objects.name} has none")
        vars(config)["object_set"] = objects
        _ = config.scenery
        return config

    @classmethod
    def _for_dataset(cls, variant: str, given: dict[str, Any]) -> "Config":
        check_storable(variant)
        for name in _FOR_RENDERING:
            if given.get(name, getattr(cls, name)) != getattr(cls, name):
                raise UserError(f"a dataset's scenes are already rendered: leave out {name}, or dataset")
        dataset = Dataset(Path(given["dataset"]))
        made = dataset.description or {"arguments": {"split": "test"}, "pose": VARIANTS[variant].pose}
        fixed = {"n_objects": dataset.n_objects, "split": made["arguments"]["split"]}
        config = cls(variant=variant, **{"image_size": dataset.image_size, **fixed, **given})
        for name, value in fixed.items():
            if getattr(config, name) != value:
                raise UserError(f"{dataset.name} was rendered with {name}={value!r}: leave out {name}")
        one_object = given.get("n_objects", VARIANTS[variant].n_objects) == 1
        fits = made["pose"] == VARIANTS[variant].pose and one_object == (dataset.n_objects == 1)
        if not fits and made.get("env") != variant:
            cure = f"it was made for {made['env']}" if "env" in made else "choose another environment"
            raise UserError(f"{variant} cannot be played on the scenes in {dataset.name}: {cure}")
        if config.predicted_masks and not dataset.has_predictions:
            raise UserError(
                f"predicted_masks: {dataset.name} has no FreeSolo_masks for its support and query scenes"
            )
        vars(config)["stored"] = dataset
        return config

    def check_playable(self) -> None:
        """Refuse episodes that need more categories or instances than there are."""
        if self.dataset:
            name, novel = self.dataset, self.stored.novel
        else:
            objects = self.object_set
            name, novel = objects.name, objects.splits.get(self.split, ())
            if not objects.has_categories and not VARIANTS[self.variant].same_instance:
                raise UserError(
                    f"{name} has no categories, so it serves only for pretraining: `familiar_scenes`, `lsme generate` "
                    "and `lsme train`. To play, put two or more meshes in a folder for each category"
                )
            if (self.n_objects > 1 or self.sizes.localizes) and "base" not in objects.splits:
                raise UserError(f"{name} has no base categories to be familiar: name some in its lsme.toml")
        if len(novel) < 2:
            where = "support and query scenes" if self.dataset else f"{self.split} split (see `lsme objects`)"
            raise UserError(
                f"{name} has {len(novel)} novel categories in its {where}, and an episode needs two or more"
            )
        if self.n_way > len(novel):
            raise UserError(
                f"n_way={self.n_way} needs more categories than the {len(novel)} in the {self.split} split of "
                f"{name}: lower n_way, or choose a larger split or object set"
            )
        if VARIANTS[self.variant].same_instance:
            return
        counts = (len(self.stored.support[c]) if self.dataset else objects.count(c) - 1 for c in novel)
        if self.n_shot > (most := sorted(counts)[-self.n_way]):
            lack = "needs more support scenes" if self.dataset else "leaves no instance for queries"
            raise UserError(f"n_shot={self.n_shot} {lack} in {name}: lower n_shot to {most} or less")

    @property
    def n_trials(self) -> int:
        """In an episode."""
        return self.n_way * self.n_shot + self.n_query

    @cached_property
    def sizes(self) -> Sizes:
        variant = VARIANTS[self.variant]
        counts = self.n_way, self.n_shot, self.n_query, self.n_objects, self.image_size
        return Sizes(*counts, variant.gives_masks or self.predicted_masks, variant.localizes)

    def arguments(self) -> dict[str, Any]:
        """Those that apply, for `from_arguments` to give this config again."""
        unused = _FOR_RENDERING if self.dataset else ("dataset", "predicted_masks")
        return {name: value for name, value in asdict(self).items() if name not in ("variant", *unused)}

    def sources(self) -> dict[str, Any]:
        """What its folders hold, in plain values that are the same for a copy of them."""
        if self.dataset:
            stored = self.stored
            entries = (
                entry.name
                for some in (stored.support, stored.query)
                for one in some.values()
                for entry in one
            )
            return {"scenes": hashlib.sha256(ascii((stored.description, *entries)).encode()).hexdigest()[:32]}
        backdrops = [[Path(str(one)).name for one in some] for some in self.scenery]
        return {"meshes": self.object_set.contents, "backdrops": backdrops}

    def check_sources(self, expected: dict[str, Any]) -> None:
        """In a worker, refuse to go on with other objects or backdrops than those of the program that sent the job."""
        for name, value in self.sources().items():
            if value != expected[name]:
                raise UserError(
                    f"the {name} on {socket.gethostname()} are not those that the work began with: give every node "
                    "the same folders, at the same paths, and the same versions of NumPy, SciPy and manifold3d"
                )

    @cached_property
    def object_set(self) -> ObjectSet:
        return load_objects(self.objects, self.catalogue_seed)

    @cached_property
    def scenery(self) -> Scenery:
        if self.backdrop == "plain":
            return PLAIN
        return Scenery(
            find_floors(Path(self.floors)) if self.floors else ROOMS.floors,
            find_hdris(Path(self.hdris)) if self.hdris else ROOMS.rooms,
        )

    @cached_property
    def stored(self) -> Dataset:
        assert self.dataset
        return Dataset(Path(self.dataset))

    def __getstate__(self) -> dict[str, Any]:
        """A copy lists the folders again."""
        return asdict(self)


def check_storable(variant: str) -> None:
    """Refuse to make or play a dataset for a task whose scenes depend on the episode."""
    if VARIANTS[variant].localizes:
        raise UserError(
            f"{variant} has no datasets, since each query mixes the words of its own episode: "
            "play it live, or choose another environment"
        )


def _checked(given: dict[str, Any], names: Any) -> dict[str, Any]:
    """Each argument on its own, before any folder is opened."""
    for name in names:
        check_choice("an argument", name, *(field.name for field in fields(Config)[1:]))
    choices: dict[str, tuple] = {
        "familiar_instances": ("seen", "unseen"),
        "backdrop": ("rooms", "plain"),
        "renderer": tuple(RENDERERS),
        "predicted_masks": (False, True),
    }
    for name, value in given.items():
        if name in choices:
            check_choice(name, value, *choices[name])
        elif name in _LIMITS:
            given[name] = checked_integer(name, value, *_LIMITS[name])
        elif name in ("hdris", "floors", "dataset"):
            given[name] = str(existing_folder(name, value))
        elif name == "objects":
            given[name] = objects_name(value)
    return given
