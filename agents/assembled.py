"""An agent made of a segmenter, a view, an encoder and a rule, as in the LSME paper's §3.3."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from lsme_env.agents.bank import Bank, Encoder, encoded, feature_bank
from lsme_env.agents.learner import Learner, RuleMaker, Seen
from lsme_env.agents.rules import Sightings
from lsme_env.agents.views import View
from lsme_env.boxes import boxes_of, ious
from lsme_env.familiar import FamiliarScenes
from lsme_env.pointing import nearest, point_at
from lsme_env.segments import Segmenter, found_masks
from lsme_env.trials import AnswerKey, Observation, Phase

_LEAST_FIT = 0.5
"""The IoU that a found object's box needs with the speaker's, to be taken for the object meant."""
_SPECK = 0.1
"""Of the largest piece of a mask."""


class Assembled(Learner):
    """It uses true masks where they are given, and else finds its own."""

    def __init__(
        self, segmenter: Segmenter, encoder: Encoder, view: View, rule: RuleMaker, bank_scenes: int
    ) -> None:
        super().__init__(rule)
        self._segmenter, self._encoder, self._view, self._bank_scenes = segmenter, encoder, view, bank_scenes
        self._segmented: list[tuple[np.ndarray, np.ndarray | None]] = []

    def bank(self, familiar_scenes: FamiliarScenes) -> Bank:
        return feature_bank(familiar_scenes, self._bank_scenes, self._view, self._encoder)

    def look(self, observations: Sequence[Observation]) -> list[Seen]:
        images = [observation["image"] for observation in observations]
        if "masks" in observations[0]:
            maps = [observation["masks"][..., 0] for observation in observations]
            self._segmented = [(image.copy(), None) for image in images]
        else:
            maps = list(found_masks(self._segmenter, np.stack(images)))
            self._segmented = [(image.copy(), masks) for image, masks in zip(images, maps, strict=True)]

        candidates = [_candidates(*pair) for pair in zip(maps, observations, strict=True)]
        views = [self._view(images[i], inside) for i, some in enumerate(candidates) for inside in some]
        features = np.split(encoded(self._encoder, views), np.cumsum([len(some) for some in candidates]))
        return list(map(_seen, candidates, features))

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


def _seen(insides: list[np.ndarray], features: np.ndarray) -> Seen:
    areas = np.array([np.count_nonzero(inside) / inside.size for inside in insides])
    return Seen(Sightings(features, areas), _boxes(insides), lambda i: point_at(insides[i].view(np.uint8), 1))


def _candidates(masks: np.ndarray, observation: Observation) -> list[np.ndarray]:
    """Boolean masks of the object that the speaker shows, or of all. If none was found, the backdrop stands in."""
    if "cue" in observation and observation["cue"][0] >= 0:
        return [masks == nearest(masks, *observation["cue"].tolist())]
    numbers = np.unique(masks[masks > 0]).tolist() or [0]
    if "box" not in observation:
        return [masks == number for number in numbers]
    insides = [_without_specks(masks == number) for number in numbers]
    if observation["phase"] == Phase.QUERY:
        return insides
    fits = ious(_boxes(insides), observation["box"][None])[:, 0]
    left, top, right, bottom = np.rint(observation["box"] * len(masks)).astype(int)
    boxed = np.zeros(masks.shape, bool)
    boxed[top:bottom, left:right] = True
    found = boxed & (insides[fits.argmax()] if fits.max() >= _LEAST_FIT else masks > 0)
    return [found if found.any() else boxed]


def _without_specks(inside: np.ndarray) -> np.ndarray:
    """A few stray pixels hardly change a mask, but they can double its box."""
    pieces, _ = ndimage.label(inside)
    sizes = np.bincount(pieces[inside])
    return (sizes >= _SPECK * sizes.max())[pieces]


def _boxes(insides: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([boxes_of(inside.view(np.uint8), [1]) for inside in insides])
