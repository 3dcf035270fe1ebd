"""A Bayesian learner of which class a word names, with the size principle of Xu and Tenenbaum (2007)."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from lsme_env.agents.children.model import Guesser, fade, within
from lsme_env.lab.percepts import Class, Event, Percept

_KNOWN = 30.0
"""The log evidence for a name in the vocabulary."""


class Bayes(Guesser):
    """A speaker picks an example at random from the word's class, so small classes gain from each one that fits.

    A class that has a name already is as likely to get another as the child's vocabulary suggests.
    """

    def __init__(self, basic_bias: float = 200, outliers: float = 0.01) -> None:
        """A basic-level class is `basic_bias` times as likely as another. The share `outliers` of examples misfit."""
        self._basic_bias = within("basic_bias", basic_bias, 1e-6, 1e6)
        self._odds = 1 / within("outliers", outliers, 1e-9, 0.99) - 1

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self._known = {
            word: next(one for one in percept.classes if one.level == "basic")
            for word, percept in vocabulary.items()
        }
        self._named = set(self._known.values())
        # Laplace's rule, on how many of its words went to a class that had one.
        self._second_name = (len(self._known) - len(self._named) + 1) / (len(self._known) + 2)
        self._evidence: dict[str, dict[Class, float]] = defaultdict(dict)
        """By word, the log of how much better each class explains its examples than chance does."""
        self._claims: dict[Class, dict[str, float]] = defaultdict(dict)

    def choose(self, word: str, objects: Sequence[Percept]) -> Sequence[float]:
        belief = self._belief(word, objects)
        return [sum(belief[one] / one.share for one in shown.classes) for shown in objects]

    def judge(self, word: str, shown: Percept) -> float:
        belief = self._belief(word, [shown])
        return min(1.0, sum(belief[one] for one in shown.classes))

    def learn(self, event: Event) -> None:
        counts = Counter(one for shown in event.candidates for one in shown.classes)
        for word in event.words:
            evidence = self._evidence[word]
            for one, count in counts.items():
                gain = math.log1p(self._odds * count / len(event.candidates) / one.share)
                evidence[one] = evidence.get(one, 0) + gain
            for one, belief in self._belief(word, event.candidates).items():
                self._claims[one][word] = belief

    def forget(self, share: float) -> None:
        fade(self._evidence.values(), share)
        fade(self._claims.values(), share)

    def _belief(self, word: str, objects: Sequence[Percept]) -> dict[Class, float]:
        """The posterior of the classes that are in view, or that have had an example. The rest keep their prior."""
        evidence = {one: 0.0 for shown in objects for one in shown.classes} | self._evidence[word]
        if known := self._known.get(word):
            evidence[known] = evidence.get(known, 0) + _KNOWN
        most = max(evidence.values())
        weights = {one: self._prior(word, one) * math.exp(value - most) for one, value in evidence.items()}
        # A level has about as many classes as its share is small.
        others = sum(self._bias(one) / one.share for one in objects[0].classes) * math.exp(-most)
        total = sum(weights.values()) + others
        return {one: weight / total for one, weight in weights.items()}

    def _prior(self, word: str, one: Class) -> float:
        if one in self._named:
            taken = float(self._known.get(word) != one)
        else:
            taken = max([claim for other, claim in self._claims[one].items() if other != word], default=0)
        return self._bias(one) * (1 - taken + taken * self._second_name)

    def _bias(self, one: Class) -> float:
        return self._basic_bias if one.level == "basic" else 1.0
