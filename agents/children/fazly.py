"""The model of Fazly, Alishahi and Stevenson (2010): words compete for each object, and their shares add up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from lsme_env.agents.children.model import Guesser, fade, within
from lsme_env.lab.percepts import Event, Percept

_KNOWN = 10.0
"""The evidence for a name in the vocabulary, in trials."""


class Fazly(Guesser):
    """To choose, the word competes for each object with every word that is known."""

    def __init__(self, prior: float = 1e-5, beta: float = 8500) -> None:
        """`prior` is the paper's λ, which smooths, and `beta` is how many meanings there could be."""
        self._prior, self._beta = within("prior", prior, 1e-12, 1000), within("beta", beta, 1, 1e9)

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self._shares: dict[str, dict[str, float]] = defaultdict(dict)
        """By kind and word."""
        self._totals: dict[str, float] = {}
        self._names: dict[str, list[str]] = defaultdict(list)
        for word, kind in self.vocabulary.items():
            self._names[kind].append(word)

    def meaning(self, word: str, kind: str) -> float:
        """The probability of a kind, given a word."""
        share = self._shares[kind].get(word, 0) + _KNOWN * (self.vocabulary.get(word) == kind)
        total = self._totals.get(word, 0) + _KNOWN * (word in self.vocabulary)
        return (share + self._prior) / (total + self._beta * self._prior)

    def choose(self, word: str, objects: Sequence[Percept]) -> Sequence[float]:
        def claim(kind: str) -> float:
            rivals = dict.fromkeys([word, *self._names[kind], *self._shares[kind]])
            return self.meaning(word, kind) / (
                1 / self._beta + sum(self.meaning(one, kind) for one in rivals)
            )

        return [claim(one.kind) for one in objects]

    def judge(self, word: str, shown: Percept) -> float:
        return min(1.0, self.meaning(word, shown.kind))

    def learn(self, event: Event) -> None:
        meanings = [
            (one.kind, [self.meaning(word, one.kind) for word in event.words]) for one in event.candidates
        ]
        for kind, claims in meanings:
            for word, claim in zip(event.words, claims, strict=True):
                share = claim / sum(claims)
                self._shares[kind][word] = self._shares[kind].get(word, 0) + share
                self._totals[word] = self._totals.get(word, 0) + share

    def forget(self, share: float) -> None:
        fade([self._totals, *self._shares.values()], share)
