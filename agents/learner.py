"""What agents made of parts share: the turns of an episode, whatever finds and encodes the objects."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lsme_env.agents.bank import Bank
from lsme_env.agents.rules import Heard, Rule, Sightings
from lsme_env.boxes import USUAL_OVERLAP, box_action, ious, unsuppressed
from lsme_env.familiar import FamiliarScenes
from lsme_env.trials import Action, Observation, Phase

RuleMaker = Callable[[Callable[[], Bank]], Rule]


class Seen(NamedTuple):
    """The object that the speaker shows, or else all that were found. There is at least one."""

    sightings: Sightings
    boxes: np.ndarray
    point: Callable[[int], tuple[int, int]]
    """The row and column at which to point for one of them."""


class Learner(ABC):
    """A subclass perceives, and a rule reasons. No query is evidence for another."""

    def __init__(self, rule: RuleMaker) -> None:
        self._make_rule = rule

    @abstractmethod
    def bank(self, familiar_scenes: FamiliarScenes) -> Bank:
        """The familiar objects' features."""

    @abstractmethod
    def look(self, observations: Sequence[Observation]) -> list[Seen]:
        """One step of several episodes."""

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        self.sizes = familiar_scenes.sizes
        # A rule that never consults the bank does not wait for it.
        self._rule = self._make_rule(cache(lambda: self.bank(familiar_scenes)))

    def reset(self, *, seed: int) -> None:
        self.reset_batch(seeds=[seed])

    def act(self, observation: Observation) -> Action:
        return self.act_batch([observation])[0]

    def reset_batch(self, *, seeds: Sequence[int]) -> None:
        self._heard: list[list[Heard]] = [[] for _ in seeds]

    def act_batch(self, observations: Sequence[Observation]) -> list[Action]:
        turns = zip(self._heard, observations, self.look(observations), strict=True)
        return [self._answer(*turn) for turn in turns]

    def _answer(self, heard: list[Heard], observation: Observation, seen: Seen) -> Action:
        word, n_objects, localizes = int(observation["word"]), self.sizes.n_objects, "box" in observation
        if observation["phase"] == Phase.SUPPORT:
            heard.append(self._rule.hear(word, seen.sightings))
            return np.zeros(5 * n_objects, np.float32) if localizes else (*seen.point(heard[-1].chosen), 0)
        if not localizes:
            return 0, 0, self._rule.name(heard, seen.sightings)
        confidences = self._rule.find(heard, word, seen.sightings)
        kept = unsuppressed(ious(seen.boxes, seen.boxes) > USUAL_OVERLAP, confidences, n_objects)
        return box_action(seen.boxes[kept], confidences[kept], n_objects)
