"""The arguments of an environment, checked."""

from dataclasses import dataclass, fields
from typing import Any

from lsme_env.scenes.errors import UserError, check_choice, checked_integer
from lsme_env.scenes.objects import NOVEL_SPLITS, ObjectSet
from lsme_env.scenes.registry import RENDERERS, load_objects
from lsme_env.scenes.sampling import BACKDROPS, MAX_OBJECTS
from lsme_env.variants import VARIANTS

_LIMITS = {
    "n_way": (2, 1000),
    "n_shot": (1, 1000),
    "n_query": (1, 100_000),
    "n_objects": (1, MAX_OBJECTS),
    "image_size": (32, 2048),
    "catalogue_seed": (0, 2**128),
}


@dataclass(frozen=True, kw_only=True)
class Config:
    """With a seed, this fixes an episode. Build it with `from_arguments`."""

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
    split: str
    """Where novel categories come from. The default is the first of train, val and test that the set has."""
    familiar_instances: str = "seen"
    backdrop: str = "rooms"
    """With "plain", every scene has the same grey and the same light."""
    renderer: str = "raster"
    catalogue_seed: int = 0

    @classmethod
    def from_arguments(cls, variant: str, **arguments: Any) -> "Config":
        """Fill in the defaults, also for None, and refuse what cannot be played."""
        if not isinstance(variant, str):
            raise UserError(f"pass an environment's ID, such as 'LSME-v0', and its arguments; got {variant}")
        variant = variant.removeprefix("lsme_env:")
        arguments.pop("render_mode", None)
        check_choice("the environment", variant, *VARIANTS)
        for name in arguments:
            check_choice("an argument", name, *(field.name for field in fields(cls)[1:]))
        given: dict[str, Any] = {name: value for name, value in arguments.items() if value is not None}
        given |= {
            name: checked_integer(name, given[name], *_LIMITS[name]) for name in given if name in _LIMITS
        }

        objects = load_objects(given.get("objects", cls.objects))
        splits = [split for split in NOVEL_SPLITS if split in objects.splits]
        given = {"n_objects": VARIANTS[variant].n_objects, "split": splits[0], **given}
        config = cls(variant=variant, **given)
        check_choice("split", config.split, *splits)
        check_choice("familiar_instances", config.familiar_instances, "seen", "unseen")
        check_choice("backdrop", config.backdrop, *BACKDROPS)
        check_choice("renderer", config.renderer, *RENDERERS)
        config._check_supply(objects)
        return config

    def _check_supply(self, objects: ObjectSet) -> None:
        novel = objects.splits[self.split]
        if self.n_way > len(novel):
            raise UserError(
                f"n_way={self.n_way} needs more categories than the {len(novel)} in the {self.split} split of "
                f"{objects.name}: lower n_way, or choose a larger split or object set"
            )
        if not VARIANTS[self.variant].same_instance and self.n_shot >= (
            fewest := min(map(objects.count, novel))
        ):
            raise UserError(
                f"n_shot={self.n_shot} leaves no instance for queries, as {objects.name} has only {fewest} in a "
                f"category: lower n_shot to {fewest - 1} or less"
            )
