"""The LSME paper's six variants of the task, from easiest to hardest, and the STM paper's task."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Variant:
    """What one environment ID fixes."""

    n_objects: int = 3
    """In a scene, unless the user asks for another number."""
    pose: Literal["fixed", "upright", "dropped"] = "dropped"
    same_instance: bool = False
    """Whether queries show the very object that support did."""
    points_at_support: bool = True
    gives_masks: bool = True
    localizes: bool = False
    """Whether support gives a box, and a query asks for boxes."""


LADDER = {
    "LSME-InstSObj-v0": Variant(n_objects=1, pose="fixed", same_instance=True),
    "LSME-CategSObj-v0": Variant(n_objects=1, pose="upright"),
    "LSME-CategSObjPoseVar-v0": Variant(n_objects=1),
    "LSME-CategMObj-v0": Variant(),
    "LSME-SuppAssign-v0": Variant(points_at_support=False),
    "LSME-v0": Variant(points_at_support=False, gives_masks=False),
}
VARIANTS = LADDER | {"LSME-Localize-v0": Variant(gives_masks=False, localizes=True)}


def short_name(env: str) -> str:
    """Such as "CategMObj"."""
    return env.removesuffix("-v0").removeprefix("LSME-")
