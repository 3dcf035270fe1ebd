"""Learners that test one guess at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from lsme_env.agents.children.model import Guesser, fade, within
from lsme_env.lab.percepts import Event, Percept


class ProposeVerify(Guesser):
    """Trueswell et al. (2013). It has one guess for a word. If that is not recalled or not there, it guesses again."""

    def __init__(self, recall: float = 0.7, rise: float = 0.5) -> None:
        """A new guess is recalled with the probability `recall`. A confirmation closes `rise` of its gap to 1."""
        self._recall, self._rise = within("recall", recall), within("rise", rise)

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self._guesses: dict[str, tuple[str, float]] = {}

    def choose(self, word: str, objects: Sequence[Percept]) -> Sequence[float]:
        recalls = [self.judge(word, one) for one in objects]
        hits = sum(map(bool, recalls)) or 1
        return [recall / hits + (1 - max(recalls)) / len(objects) for recall in recalls]

    def judge(self, word: str, shown: Percept) -> float:
        kind, recall = self._guesses.get(word, ("", 0.0))
        return 1.0 if self.vocabulary.get(word) == shown.kind else recall * (kind == shown.kind)

    def learn(self, event: Event) -> None:
        for word in event.words:
            kind, recall = self._guesses.get(word, ("", 0.0))
            kinds = [
                one.kind
                for one in (event.candidates if event.chosen is None else [event.objects[event.chosen]])
            ]
            # A choice has shown already whether the guess was recalled.
            if kind in kinds and (event.chosen is not None or self.rng.random() < recall):
                self._guesses[word] = kind, recall + self._rise * (1 - recall)
            else:
                self._guesses[word] = self.rng.choice(kinds), self._recall

    def forget(self, share: float) -> None:
        self._guesses = {word: (kind, (1 - share) * recall) for word, (kind, recall) in self._guesses.items()}


class Pursuit(Guesser):
    """Stevens et al. (2017). It keeps old guesses, but tests only the strongest."""

    def __init__(self, gamma: float = 0.02, smoothing: float = 0.001) -> None:
        """`gamma` is the rate of reward and of penalty."""
        self._gamma, self._smoothing = within("gamma", gamma), within("smoothing", smoothing, 1e-12)

    def begin(self, vocabulary: Mapping[str, Percept], familiar: Sequence[Percept], rng: Random) -> None:
        super().begin(vocabulary, familiar, rng)
        self._named, self._kinds = set(self.vocabulary.values()), set[str]()
        self._guesses: dict[str, dict[str, float]] = defaultdict(dict)
        """By word and kind."""

    def choose(self, word: str, objects: Sequence[Percept]) -> Sequence[float]:
        if strengths := self._strengths(word):
            return [strengths.get(one.kind, 0) + self._smoothing for one in objects]
        claims = [
            1
            if one.kind in self._named
            else max([guesses.get(one.kind, 0) for guesses in self._guesses.values()])
            for one in objects
        ]
        return [float(claim == min(claims)) for claim in claims]

    def judge(self, word: str, shown: Percept) -> float:
        strengths, n_kinds = self._strengths(word), len(self._kinds | {shown.kind})
        return (strengths.get(shown.kind, 0) + self._smoothing) / (
            sum(strengths.values()) + n_kinds * self._smoothing
        )

    def learn(self, event: Event) -> None:
        kinds = [one.kind for one in event.candidates]
        self._kinds.update(one.kind for one in event.objects)
        for word in event.words:
            guesses, strengths = self._guesses[word], self._strengths(word)
            if not strengths:
                [new] = self.rng.choices(kinds, self.choose(word, event.candidates))
                rewarded = new if event.chosen is None else kinds[event.chosen]
            elif (rewarded := max(strengths, key=strengths.__getitem__)) not in kinds:
                guesses[rewarded] = (1 - self._gamma) * guesses.get(rewarded, 0)
                rewarded = self.rng.choice(kinds)
            guesses[rewarded] = 1 - (1 - self._gamma) * (1 - guesses.get(rewarded, 0))

    def forget(self, share: float) -> None:
        fade(self._guesses.values(), share)

    def _strengths(self, word: str) -> dict[str, float]:
        return self._guesses[word] | ({self.vocabulary[word]: 1.0} if word in self.vocabulary else {})
