"""A word learner that counts how often each word and kind come together.

lsme experiment yu-smith-2007 --learner counting_learner:Counter
"""

import collections
from collections.abc import Mapping, Sequence
from random import Random

from lsme_env.lab.percepts import Event, Percept


class Counter:
    def __init__(self, sharpness: float = 2) -> None:
        self.sharpness = sharpness

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        self.counts = collections.Counter({(word, seen.kind): 10 for word, seen in vocabulary.items()})

    def choose(self, word: str, objects: Sequence[Percept]) -> list[float]:
        return [self.counts[word, seen.kind] ** self.sharpness for seen in objects]

    def learn(self, event: Event) -> None:
        self.counts.update((word, seen.kind) for word in event.words for seen in event.candidates)
