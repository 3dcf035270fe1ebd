"""What a word learner is given, and what it must do. None of these needs to be inherited from."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from random import Random
from typing import NamedTuple, Protocol

from lsme_env.lab.roles import TEXTURES
from lsme_env.lab.things import N_TOY_INSTANCES, TOYS, Thing, kin, n_plans
from lsme_env.scenes.streams import Stream
from lsme_env.scenes.toys.index import family_of

USUAL_PLANS = 5


class Class(NamedTuple):
    """Some things that a word could name."""

    level: str
    """"subordinate", "basic" or "superordinate", or with true identities also "texture" and "size"."""
    name: str
    share: float
    """Of all things."""


class Percept(Protocol):
    """An object as a child sees it."""

    @property
    def kind(self) -> str:
        """The same for objects that it takes to be of one kind."""

    @property
    def classes(self) -> Sequence[Class]:
        """All that it belongs to, at every level."""


class Event(NamedTuple):
    """A trial that is over."""

    words: tuple[str, ...]
    """In an order that tells nothing of the objects'."""
    objects: Sequence[Percept]
    pointed: int | None = None
    """The object that the speaker pointed at."""
    chosen: int | None = None
    """The one that the child picked."""

    @property
    def candidates(self) -> Sequence[Percept]:
        """The objects that the words may name."""
        return self.objects if self.pointed is None else [self.objects[self.pointed]]


class WordLearner(Protocol):
    """One is made for each child. Its class's keyword arguments are its parameters."""

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        """The words that it knows, the kinds that it has seen before, named or not, and its own random numbers."""

    def choose(self, word: str, objects: Sequence[Percept]) -> Sequence[float]:
        """How likely it is to pick each, in any units."""

    def learn(self, event: Event) -> None:
        """Called after every trial."""

    def judge(self, word: str, shown: Percept) -> float:
        """How likely it is to say that the word names this. Only studies with judge trials need it."""

    def forget(self, share: float) -> None:
        """Lose a share of what the study has taught it. It is optional."""


Eyes = Callable[[Thing, int], Percept]
"""One child's, from a thing and the view of it."""


class Perception(Protocol):
    def familiar(self, category: str) -> Percept:
        """A kind of toy, as a child knows it from home."""

    def eyes(self, familiar: tuple[str, ...]) -> Eyes:
        """For a new child, who has seen these kinds before."""


@cache
def opaque(name: str) -> str:
    """A class's name for learners. Its true one would give away the word for it."""
    return f"#{Stream(name).words(1)[0]:08x}"


class _Identity:
    def __init__(self, thing: Thing) -> None:
        self._thing, self.kind = thing, opaque(thing.category)

    @cached_property
    def classes(self) -> list[Class]:
        """A nonsense object has no family, and no other shares its subordinate kind."""
        thing, kind, one_kind = self._thing, self._thing.category, 1 / len(TOYS)
        plans = n_plans(kind) if thing.is_toy else USUAL_PLANS
        plan = thing.instance % (plans if thing.is_toy else N_TOY_INSTANCES)
        classes = [
            Class("subordinate", opaque(f"{kind}/{plan}"), one_kind / plans),
            Class("basic", self.kind, one_kind),
            Class("size", "small" if thing.small else "usual", 1 / 2),
        ]
        if thing.is_toy:
            classes.append(Class("superordinate", opaque(family_of(kind)), one_kind * len(kin(kind))))
        return classes + [Class("texture", thing.texture, 1 / (1 + len(TEXTURES)))] * bool(thing.texture)


class TrueIdentities:
    """The perception that makes no mistake."""

    def __init__(self) -> None:
        self._of = cache(_Identity)

    def familiar(self, category: str) -> Percept:
        return self._of(Thing(category, 0))

    def eyes(self, familiar: tuple[str, ...] = ()) -> Eyes:
        return lambda thing, _: self._of(thing)
