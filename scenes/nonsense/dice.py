"""The choices behind one object, split between its category and its instance."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

T = TypeVar("T")


@dataclass(frozen=True)
class Dice:
    """`pick`, `count` and `chance` are the same throughout a category, so only they may steer a design.

    Branching on a `size` would let the instance change which draws are taken from `kind`.
    """

    kind: np.random.Generator
    rng: np.random.Generator

    def pick(self, *options: T) -> T:
        """One of some options."""
        return options[self.kind.integers(len(options))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        """One of some options, in proportion to its weight."""
        totals = np.cumsum(list(weights.values()))
        return list(weights)[np.searchsorted(totals, self.kind.uniform(0, totals[-1]))]

    def count(self, least: int, most: int) -> int:
        """A whole number, with both ends included."""
        return int(self.kind.integers(least, most + 1))

    def chance(self, probability: float) -> bool:
        """Whether the category has a feature."""
        return self.kind.random() < probability

    def size(self, low: float, high: float, spread: float = 0.13) -> float:
        """The category's value, which the instance changes by up to the fraction `spread`."""
        return self.kind.uniform(low, high) * self.rng.uniform(1 - spread, 1 + spread)

    def offset(self, low: float, high: float, spread: float) -> float:
        """The category's value, which the instance shifts by up to `spread`: for angles and bends."""
        return self.kind.uniform(low, high) + self.rng.uniform(-spread, spread)
