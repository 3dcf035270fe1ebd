"""How an agent reasons about objects' features, whatever finds and encodes them."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from lsme_env.agents.bank import Bank


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scaled to length 1, along the last axis."""
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


class Sightings(NamedTuple):
    """Some objects in one scene."""

    features: np.ndarray
    """(K, D) unit vectors."""
    areas: np.ndarray
    """(K,) shares of the image."""


class Heard(NamedTuple):
    """A word, and what it may name."""

    word: int
    chosen: int
    """The candidate to point at."""
    referents: np.ndarray
    """(K, D) features."""
    log_weights: np.ndarray
    """(K,): how much each counts."""


class Rule(Protocol):
    """It holds nothing of any episode."""

    def hear(self, word: int, candidates: Sightings) -> Heard:
        """Weigh which candidate a new word names."""

    def name(self, heard: list[Heard], query: Sightings) -> int:
        """The word for one object."""

    def find(self, heard: list[Heard], word: int, candidates: Sightings) -> np.ndarray:
        """(K,) confidences, from 0 to 1, that a word names each candidate."""


class LeastFamiliar:
    """The paper's rule.

    A new word names the object least like anything known, and a query takes the word of the most similar
    support object. A candidate for a word's box has its similarity to that word's nearest support object.
    """

    def __init__(self, bank: Callable[[], Bank]) -> None:
        self._bank = bank

    def hear(self, word: int, candidates: Sightings) -> Heard:
        features = candidates.features
        chosen = (features @ self._bank().features.T).max(axis=1).argmin() if len(features) > 1 else 0
        return Heard(word, int(chosen), features[[chosen]], np.zeros(1))

    def name(self, heard: list[Heard], query: Sightings) -> int:
        return max(heard, key=lambda one: one.referents[0] @ query.features[0]).word

    def find(self, heard: list[Heard], word: int, candidates: Sightings) -> np.ndarray:
        referents = np.concatenate([one.referents for one in heard if one.word == word])
        return (candidates.features @ referents.T).max(axis=1).clip(0, 1)
