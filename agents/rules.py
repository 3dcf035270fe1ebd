"""How an agent reasons about objects' features, whatever finds and encodes them."""

from collections.abc import Callable

import numpy as np


class LeastFamiliar:
    """The paper's rule, for one episode. Features are unit vectors.

    A new word names the object least like anything known, and a query takes the word of the most similar
    support object.
    """

    def __init__(self, bank: Callable[[], np.ndarray]) -> None:
        """`bank` returns the (N, D) features of familiar objects."""
        self._bank = bank
        self._words: list[int] = []
        self._referents: list[np.ndarray] = []

    def hear(self, word: int, candidates: np.ndarray) -> int:
        """Give a word to one of the (K, D) candidates, and return its index."""
        chosen = int((candidates @ self._bank().T).max(axis=1).argmin()) if len(candidates) > 1 else 0
        self._words.append(word)
        self._referents.append(candidates[chosen])
        return chosen

    def name(self, feature: np.ndarray) -> int:
        """The word for an object."""
        return self._words[int((np.stack(self._referents) @ feature).argmax())]
