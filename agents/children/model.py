"""What the word learners share."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from lsme_env.lab.percepts import Event, Percept
from lsme_env.scenes.errors import UserError


def within(name: str, value: float, least: float = 0, most: float = 1) -> float:
    """A parameter, if it is a number in range."""
    if isinstance(value, str) or not least <= value <= most:
        raise UserError(f"{name} must be from {least:g} to {most:g}, got {value!r}")
    return value


def fade(memories: Iterable[dict[Any, float]], share: float) -> None:
    """Take a share from every strength."""
    for strengths in memories:
        for key in strengths:
            strengths[key] *= 1 - share


class Guesser:
    """It learns nothing, and answers at random. The other learners begin as it does."""

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        self.rng, self.vocabulary = rng, {word: percept.kind for word, percept in vocabulary.items()}

    def choose(self, word: str, objects: Sequence[Percept]) -> Sequence[float]:
        return [1.0] * len(objects)

    def judge(self, word: str, shown: Percept) -> float:
        return 0.5

    def learn(self, event: Event) -> None:
        """Nothing stays."""
