"""An agent made of a segmenter, a view, an encoder and a rule, as in the LSME paper's §3.3."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from lsme_env.agents.bank import Bank, Encoder, encoded, feature_bank
from lsme_env.agents.rules import Heard, Rule, Sightings
from lsme_env.agents.views import View
from lsme_env.familiar import FamiliarScenes
from lsme_env.pointing import nearest, point_at
from lsme_env.segments import Segmenter, found_masks
from lsme_env.trials import Action, AnswerKey, Observation, Phase

RuleMaker = Callable[[Callable[[], Bank]], Rule]


class Assembled:
    """It uses true masks where they are given, and else finds its own. No query is evidence for another."""

    def __init__(
        self, segmenter: Segmenter, encoder: Encoder, view: View, rule: RuleMaker, bank_scenes: int
    ) -> None:
        self._segmenter, self._encoder, self._view = segmenter, encoder, view
        self._make_rule, self._bank_scenes = rule, bank_scenes
        self._segmented: list[tuple[np.ndarray, np.ndarray | None]] = []

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        # A rule that never consults the bank does not wait for it.
        self._rule = self._make_rule(
            cache(lambda: feature_bank(familiar_scenes, self._bank_scenes, self._view, self._encoder))
        )

    def reset(self, *, seed: int) -> None:
        self.reset_batch(seeds=[seed])

    def act(self, observation: Observation) -> Action:
        return self.act_batch([observation])[0]

    def reset_batch(self, *, seeds: Sequence[int]) -> None:
        self._heard: list[list[Heard]] = [[] for _ in seeds]

    def act_batch(self, observations: Sequence[Observation]) -> list[Action]:
        images = [observation["image"] for observation in observations]
        if "masks" in observations[0]:
            maps = [observation["masks"][..., 0] for observation in observations]
            self._segmented = [(image.copy(), None) for image in images]
        else:
            maps = list(found_masks(self._segmenter, np.stack(images)))
            self._segmented = [(image.copy(), masks) for image, masks in zip(images, maps, strict=True)]

        candidates = [_candidates(masks, o["cue"]) for masks, o in zip(maps, observations, strict=True)]
        insides = [(i, maps[i] == number) for i, some in enumerate(candidates) for number in some]
        features = encoded(self._encoder, [self._view(images[i], inside) for i, inside in insides])
        areas = np.array([np.count_nonzero(inside) / inside.size for _, inside in insides])
        ends = np.cumsum([len(some) for some in candidates])
        sightings = list(map(Sightings, np.split(features, ends), np.split(areas, ends)))

        actions: list[Action] = []
        for i, (heard, observation) in enumerate(zip(self._heard, observations, strict=True)):
            if observation["phase"] == Phase.QUERY:
                actions.append((0, 0, self._rule.name(heard, sightings[i])))
            else:
                heard.append(self._rule.hear(int(observation["word"]), sightings[i]))
                actions.append((*point_at(maps[i], candidates[i][heard[-1].chosen]), 0))
        return actions

    def segment(self, image: np.ndarray) -> np.ndarray | None:
        """The objects that it finds. For an image of the last step: those it acted on, or None if it was given them."""
        for seen, masks in self._segmented:
            # One row tells most images apart.
            if np.array_equal(seen[-1], image[-1]) and np.array_equal(seen, image):
                return masks
        return found_masks(self._segmenter, image[None])[0]


class Told(Assembled):
    """Its segmenter is the answer key, so its results are marked as privileged."""

    def __init__(self, encoder: Encoder, view: View, rule: RuleMaker, bank_scenes: int) -> None:
        super().__init__(lambda _: self._masks[None], encoder, view, rule, bank_scenes)

    def see_answer(self, key: AnswerKey) -> None:
        self._masks: np.ndarray = key.masks


def _candidates(masks: np.ndarray, cue: np.ndarray) -> list[int]:
    """The object pointed at, or all of them. If none was found, the backdrop's 0 stands in."""
    if cue[0] >= 0:
        return [nearest(masks, int(cue[0]), int(cue[1]))]
    return np.unique(masks[masks > 0]).tolist() or [0]
