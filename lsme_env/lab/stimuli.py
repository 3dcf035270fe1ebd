"""A cohort's objects and words, and which role each has for each child."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from lsme_env.lab.design import Design
from lsme_env.lab.roles import FAMILIAR, Role, Word, name_of
from lsme_env.lab.things import N_AT_HOME, N_NOVEL_INSTANCES, N_TOY_INSTANCES, TOYS, Thing, relative
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import folded
from lsme_env.scenes.streams import Stream
from lsme_env.words import spellings

_N_NOVEL = 4000
"""The nonsense set's train categories."""
_FEWEST = 3
"""Objects of each sort, so that even a single role changes from child to child."""
_LOOKALIKES = {"chess_piece", "deer_moose", "dragon", "fox", "glass", "laptop", "mug", "pencil", "sofa"}
"""Another familiar toy's name would also fit these, or children have no name for them. They are never drawn."""

Item = TypeVar("Item")


class Stimuli:
    """All children meet one set, as in a real study. Objects and words change roles in a Graeco-Latin square."""

    def __init__(self, design: Design, seed: int) -> None:
        self._stream = stream = Stream("lab") / seed
        originals = {role.original for role in design.roles}
        self._novel, self._familiar = (
            sorted(role for role in originals if role.source == source) for source in ("novel", "familiar")
        )
        self._toys = {role: self._toy(role.source) for role in originals if not role.number}
        # The first spelling of a word stands for all, and a toy's name is the one that children know.
        typed = [word for word in design.spoken() if isinstance(word, str)]
        self.spellings = {folded(word): word for word in [*reversed(typed), *map(name_of, TOYS)]}
        said = set(map(folded, typed))

        free = [toy for toy in FAMILIAR if toy not in _LOOKALIKES and Role(toy) not in originals]
        free = [toy for toy in free if name_of(toy) not in said]
        if len(self._familiar) > len(free):
            raise UserError(
                f"it has {len(self._familiar)} familiar objects, and there are {len(free)}: use some twice"
            )
        drawn = (stream / "familiar").distinct(min(max(_FEWEST, len(self._familiar)), len(free)), len(free))
        self._familiar_things = [self._toy(free[index]) for index in drawn] if self._familiar else []
        self._in_use = {thing.category for thing in (*self._toys.values(), *self._familiar_things)}

        # With an odd number, two rotations at different speeds pair every word with every object.
        count = max(_FEWEST, len(self._novel) | 1)
        picks = zip(
            (stream / "novel").distinct(count, _N_NOVEL), (stream / "instances").floats(count), strict=True
        )
        self._novel_things = [Thing(f"train{kind:04}", int(pick * N_NOVEL_INSTANCES)) for kind, pick in picks]
        offered = design.words or spellings(min(count + len(said), 1080), stream / "words")
        self._words = list(
            {folded(word): word for word in offered if word and folded(word) not in said}.values()
        )
        self._words = self._words if design.words else self._words[:count]
        if len(self._words) < len(self._novel):
            raise UserError(
                f"words: it needs {len(self._novel)} that no trial spells out, and has {len(self._words)}"
            )
        self._order = lru_cache(16)(self._shuffled)

    def cast(self, index: int) -> tuple[dict[Role, Thing], dict[Word, str]]:
        """The original objects of a group's child of this index, and their usual names."""
        things = dict(self._toys)
        things |= zip(self._familiar, self._turned("familiar", self._familiar_things, index, 1), strict=False)
        names: dict[Word, str] = {role: name_of(thing.category) for role, thing in things.items()}
        things |= zip(self._novel, self._turned("novel", self._novel_things, index, 1), strict=False)
        speed = 1 + len(self._words) % 2
        names |= zip(self._novel, self._turned("words", self._words, index, speed), strict=False)
        return things, names

    def thing_for(self, role: Role, originals: dict[Role, Thing]) -> Thing:
        """The object that has a role, variants included."""
        if role in originals:
            return originals[role]
        thing = originals[role.original]
        thing = relative(thing, *role.relative, self._in_use) if role.relative else thing
        return thing._replace(texture=role.texture, small=role.small)

    def _toy(self, category: str) -> Thing:
        [pick] = (self._stream / "instance" / category).floats(1)
        return Thing(category, N_AT_HOME + int(pick * (N_TOY_INSTANCES - N_AT_HOME)))

    def _turned(self, name: str, items: Sequence[Item], index: int, speed: int) -> list[Item]:
        """Each square has a new order, so that no two items are always neighbours."""
        if not items:
            return []
        square, turn = divmod(index, len(items))
        order, shift = self._order(name, square, len(items)), speed * turn % len(items)
        return [items[one] for one in order[shift:] + order[:shift]]

    def _shuffled(self, name: str, square: int, count: int) -> list[int]:
        return (self._stream / name / square).distinct(count, count)
