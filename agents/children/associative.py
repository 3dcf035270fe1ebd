"""The model of Kachergis, Yu and Shiffrin (2012): associations, with attention to what is familiar or uncertain."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from lsme_env.agents.children.model import Guesser, within
from lsme_env.lab.percepts import Event, Percept

_NEW = 0.01
_TINY = 1e-100


class Associative(Guesser):
    """A matrix of words by kinds. Each is added when the study first has it, with `_NEW` in its cells."""

    def __init__(self, chi: float = 0.227, lam: float = 1.176, alpha: float = 0.963) -> None:
        """Each trial shares out the weight `chi`. `lam` favours uncertain pairs, and `alpha` is what a trial leaves."""
        self._chi, self._lam, self._alpha = (
            within("chi", chi, 0, 1000),
            within("lam", lam, 0, 20),
            within("alpha", alpha),
        )

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self._rows: dict[str, int] = {}
        self._columns: dict[str, int] = {}
        # What the study has taught fades. The vocabulary, with a strength of 1 for each name, does not.
        self._taught, self._known = np.zeros((2, 32, 32))

    def choose(self, word: str, objects: Sequence[Percept]) -> Sequence[float]:
        """In proportion to the strengths as this very trial leaves them."""
        attention, [row], columns = self._attention([word], objects)
        strengths = self._alpha * self._taught[row, columns] + self._known[row, columns]
        return (strengths + self._chi * attention[0] / attention.sum()).tolist()

    def judge(self, word: str, shown: Percept) -> float:
        [row], [column] = self._placed([word], [shown])
        strengths = self._taught[row] + self._known[row] + _TINY
        return float(strengths[column] / strengths.sum())

    def learn(self, event: Event) -> None:
        if event.words:
            attention, rows, columns = self._attention(event.words, event.candidates)
            self._taught *= self._alpha
            cells: Any = np.ix_(rows, columns)
            np.add.at(self._taught, cells, self._chi * attention / attention.sum())

    def forget(self, share: float) -> None:
        self._taught *= 1 - share

    def _attention(
        self, words: Sequence[str], objects: Sequence[Percept]
    ) -> tuple[np.ndarray, list[int], list[int]]:
        rows, columns = self._placed(words, objects)
        of_words = self._taught[rows] + self._known[rows] + _TINY
        of_objects = (self._taught[:, columns] + self._known[:, columns]).T + _TINY
        uncertainty = _bits(of_words)[:, None] + _bits(of_objects)
        return of_words[:, columns] * np.exp(self._lam * uncertainty), rows, columns

    def _placed(self, words: Sequence[str], objects: Sequence[Percept]) -> tuple[list[int], list[int]]:
        return [self._row(word) for word in words], [self._column(one.kind) for one in objects]

    def _row(self, word: str) -> int:
        if word not in self._rows:
            row = self._rows[word] = self._next(self._rows)
            self._taught[row, : len(self._columns)] = _NEW
            if word in self.vocabulary:
                column = self._column(self.vocabulary[word])
                self._known[row, column] = 1
        return self._rows[word]

    def _column(self, kind: str) -> int:
        if kind not in self._columns:
            column = self._columns[kind] = self._next(self._columns)
            self._taught[: len(self._rows), column] = _NEW
            for word in [word for word, named in self.vocabulary.items() if named == kind]:
                self._row(word)
        return self._columns[kind]

    def _next(self, places: dict[str, int]) -> int:
        if len(places) == len(self._taught):
            self._taught, self._known = (
                np.pad(one, (0, len(one) // 2)) for one in (self._taught, self._known)
            )
        return len(places)


def _bits(strengths: np.ndarray) -> np.ndarray:
    """Each row's entropy."""
    shares = strengths / strengths.sum(axis=1, keepdims=True)
    return -(shares * np.log2(shares)).sum(axis=1)
