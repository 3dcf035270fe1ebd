"""The shape of an episode, wherever its scenes come from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lsme_env.scenes.streams import Stream
from lsme_env.trials import Phase
from lsme_env.words import spellings


class Turn(NamedTuple):
    """A trial, before its scene is chosen."""

    stream: Stream
    phase: Phase
    word: int
    shot: int | None
    """None in a query."""


@dataclass(frozen=True, slots=True)
class Episode:
    """What an episode's trials share. A task makes each when it is needed."""

    stream: Stream
    categories: tuple[str, ...]
    """By word, as `spellings` and `shots` are."""
    spellings: tuple[str, ...]
    shots: tuple[tuple[int, ...], ...]
    """The instances shown in support, or for a dataset its scenes."""
    support_order: tuple[int, ...]
    """Each is word × n_shot + shot."""

    @classmethod
    def draw(
        cls, stream: Stream, categories: tuple[str, ...], shots: tuple[tuple[int, ...], ...]
    ) -> "Episode":
        """Choose the words, and the order of support."""
        n_support = len(shots) * len(shots[0])
        order = (stream / "order").distinct(n_support, n_support)
        return cls(stream, categories, spellings(len(categories), stream / "words"), shots, tuple(order))

    def turn(self, index: int) -> Turn:
        """Support first, then queries, each with a word drawn afresh."""
        if index < len(self.support_order):
            word, shot = divmod(self.support_order[index], len(self.shots[0]))
            return Turn(self.stream / f"support/{index}", Phase.SUPPORT, word, shot)
        stream = self.stream / f"query/{index - len(self.support_order)}"
        return Turn(stream, Phase.QUERY, int((stream / "objects").floats(1)[0] * len(self.categories)), None)


Request = tuple[Episode, int, np.ndarray]
"""An episode, the index of one of its trials, and the (S, S, 3) uint8 array to draw that into."""
