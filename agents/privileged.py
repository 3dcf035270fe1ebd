"""The floor and the ceiling. Both are shown the answer key, so neither is ever ranked."""

import numpy as np

from lsme_env.boxes import box_action, boxes_of
from lsme_env.familiar import FamiliarScenes
from lsme_env.pointing import point_at
from lsme_env.trials import Action, AnswerKey, Observation, Phase


class Oracle:
    """Always right."""

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        """There is nothing to learn."""

    def reset(self, *, seed: int) -> None:
        """There is nothing to forget."""

    def see_answer(self, key: AnswerKey) -> None:
        self._key = key

    def act(self, observation: Observation) -> Action:
        if "box" in observation:
            return box_action(self._key.boxes, np.ones(len(self._key.boxes)), len(self._key.categories))
        return (*point_at(self._key.masks, self._key.target), self._key.word)


class RandomAgent(Oracle):
    """Points at a random object and says a random word, or gives each object's box a random confidence.

    It reads the key only to know where the objects are.
    """

    def reset(self, *, seed: int) -> None:
        self._rng = np.random.default_rng(seed)

    def act(self, observation: Observation) -> Action:
        count = len(self._key.categories)
        if "box" in observation:
            return box_action(boxes_of(self._key.masks, range(1, count + 1)), self._rng.random(count), count)
        number = 1 + self._rng.integers(count)
        # Silence, which every query has, is numbered n_way.
        word = self._rng.integers(observation["word"]) if observation["phase"] == Phase.QUERY else 0
        return (*point_at(self._key.masks, int(number)), int(word))
