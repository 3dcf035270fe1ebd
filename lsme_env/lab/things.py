"""The objects that a study shows, and how toys are related."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from lsme_env.lab.roles import FAMILIAR, name_of
from lsme_env.scenes.toys.index import SPLITS, family_of, toy_named

TOYS = tuple(toy for split in SPLITS.values() for toy in split)
N_TOY_INSTANCES, N_NOVEL_INSTANCES = 40, 20
N_AT_HOME = 8
"""A child knows each familiar toy from its first instances, and a study begins from one of the others."""


class Thing(NamedTuple):
    """One object: a toy, or a nonsense object, perhaps with another surface or size."""

    category: str
    instance: int
    texture: str = ""
    small: bool = False

    @property
    def is_toy(self) -> bool:
        return not self.category[-1].isdigit()

    def __str__(self) -> str:
        return ":".join(
            filter(None, [f"{self.category}_{self.instance:03}", self.texture, "small" * self.small])
        )


@cache
def n_plans(category: str) -> int:
    """A toy's body plans, such as a poodle's and a dachshund's, are its subordinate kinds."""
    return len(toy_named(category).plans)


@cache
def kin(category: str) -> tuple[str, ...]:
    """The toys of one family, such as animals, with the familiar ones first."""
    return tuple(toy for toy in TOYS if family_of(toy) == family_of(category))


def relative(thing: Thing, way: str, number: int, in_use: Collection[str] = ()) -> Thing:
    """Another instance, of any, the same or another body plan, or a toy of the family, if possible not one in use."""
    category, instance = thing[:2]
    if way == "super":
        others = [toy for toy in kin(category) if toy != category]
        others = [toy for toy in others if toy not in in_use] or others
        others = [toy for toy in others if toy in FAMILIAR] or others
        turn, which = divmod(number - 1, len(others))
        return Thing(others[(instance + which) % len(others)], (instance + 1 + turn) % N_TOY_INSTANCES)
    count = N_TOY_INSTANCES if thing.is_toy else N_NOVEL_INSTANCES
    later = [(instance + step) % count for step in range(1, count)]
    if way != "other":
        later = [one for one in later if ((one - instance) % n_plans(category) == 0) == (way == "sub")]
    return Thing(category, later[number - 1])


def word_for(category: str, language: int = 1) -> str:
    """A toy's name. Studies are held in the first language, and the others' words are only told apart."""
    return name_of(category) if language == 1 else f"{name_of(category)} (language {language})"
