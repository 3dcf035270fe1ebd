"""Learners that link a word to the object that they pick. They differ in which objects they think are taken."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from numpy.polynomial.legendre import leggauss

from lsme_env.agents.children.model import Guesser, fade, within
from lsme_env.lab.design import MAX_SHOWN
from lsme_env.lab.percepts import Event, Percept

_NODES = [
    ((x + 1) / 2, weight / 2)
    for x, weight in zip(*(one.tolist() for one in leggauss(MAX_SHOWN // 2)), strict=True)
]
"""On 0 to 1. They integrate a product of up to `MAX_SHOWN` - 1 straight lines exactly."""


def among_the_free(taken: Sequence[float]) -> list[float]:
    """Each object seems taken with its probability, and one of the rest is picked, or one of all if none is left."""
    # Given that an object is free, its chance is E[1 / (1 + K)] for K free others, which is the integral of E[t^K].
    shares = [math.prod(taken) / len(taken)] * len(taken)
    for t, weight in _NODES:
        factors = [p + (1 - p) * t for p in taken]
        whole = weight * math.prod(factors)
        shares = [
            share + (1 - p) * whole / factor for share, p, factor in zip(shares, taken, factors, strict=True)
        ]
    return shares


class Linker(Guesser, ABC):
    """A link's strength is the probability that it is recalled. With none recalled, a word goes to a free object."""

    def __init__(self, rate: float = 0.5, guess_rate: float = 0.25) -> None:
        """A naming closes the share `rate` of a link's gap to 1, and the child's own guess `guess_rate`."""
        self._rate, self._guess_rate = within("rate", rate), within("guess_rate", guess_rate)

    @abstractmethod
    def taken(self, word: str, kind: str) -> float:
        """The probability that a kind is ruled out for a word whose own link is not recalled."""

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self.links: dict[str, dict[str, float]] = defaultdict(dict)
        """By kind and word, those made in the study."""

    def choose(self, word: str, objects: Sequence[Percept]) -> list[float]:
        links = [self.judge(word, one) for one in objects]
        missed, total = math.prod([1 - link for link in links]), sum(links) or 1
        free = among_the_free([self.taken(word, one.kind) for one in objects])
        return [(1 - missed) * link / total + missed * share for link, share in zip(links, free, strict=True)]

    def judge(self, word: str, shown: Percept) -> float:
        return 1.0 if self.vocabulary.get(word) == shown.kind else self.links[shown.kind].get(word, 0.0)

    def learn(self, event: Event) -> None:
        left = list(event.candidates if event.chosen is None else [event.objects[event.chosen]])
        rate = self._guess_rate if event.pointed is None else self._rate
        for word in event.words:
            [index] = self.rng.choices(range(len(left)), self.choose(word, left)) if len(left) > 1 else [0]
            links = self.links[left.pop(index).kind]
            links[word] = 1 - (1 - rate) * (1 - links.get(word, 0))

    def forget(self, share: float) -> None:
        fade(self.links.values(), share)


class Novelty(Linker):
    """The LSME paper's rule: a new word goes to what has not been seen before, whether or not the rest have names."""

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self._familiar, self._seen = {one.kind for one in familiar}, dict[str, float]()

    def taken(self, word: str, kind: str) -> float:
        return 1.0 if kind in self._familiar else self._seen.get(kind, 0.0)

    def learn(self, event: Event) -> None:
        super().learn(event)
        self._seen.update((one.kind, 1.0) for one in event.objects)

    def forget(self, share: float) -> None:
        super().forget(share)
        fade([self._seen], share)


class Exclusion(Linker):
    """A new word goes to what has no name, whether or not it has been seen before."""

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self._named = set(self.vocabulary.values())

    def taken(self, word: str, kind: str) -> float:
        if kind in self._named:
            return 1.0
        return 1 - math.prod([1 - link for other, link in self.links[kind].items() if other != word])
