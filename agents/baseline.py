"""The LSME paper's agent (§3.3): a segmenter, a frozen encoder and a rule."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from lsme_env.agents.bank import feature_bank
from lsme_env.agents.encoders import Dinov2, Encoder
from lsme_env.agents.rules import LeastFamiliar
from lsme_env.agents.segmenter import BoxSegmenter, Segmenter
from lsme_env.familiar import FamiliarScenes
from lsme_env.pointing import nearest, point_at
from lsme_env.scenes.errors import checked_integer
from lsme_env.trials import Action, Observation, Phase


def blacked_out(image: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """The whole frame, black but for one object."""
    return np.where(inside[..., None], image, np.uint8(0))


class Baseline:
    """Encodes each object alone in its frame. It uses true masks where they are given, and else finds its own."""

    def __init__(
        self,
        encoder: Encoder | str | Path = "dinov2-small",
        segmenter: Segmenter | str | Path = "nonsense",
        bank_scenes: int = 500,
        device: str | None = None,
    ) -> None:
        """`encoder` and `segmenter` are objects, or the names that `Dinov2` and `BoxSegmenter` take."""
        self._bank_scenes = checked_integer("bank_scenes", bank_scenes, 1, 100_000)
        self._segmenter = segmenter if callable(segmenter) else BoxSegmenter.load(str(segmenter), device)
        self._encoder = encoder if callable(encoder) else Dinov2(str(encoder), device)
        self._segmented: list[tuple[np.ndarray, np.ndarray | None]] = []

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        # Where the speaker always points, the bank is never consulted, and so never built.
        self._bank = cache(
            lambda: feature_bank(familiar_scenes, self._bank_scenes, blacked_out, self._encoder)
        )

    def reset(self, *, seed: int) -> None:
        self.reset_batch(seeds=[seed])

    def act(self, observation: Observation) -> Action:
        return self.act_batch([observation])[0]

    def reset_batch(self, *, seeds: Sequence[int]) -> None:
        self._rules = [LeastFamiliar(self._bank) for _ in seeds]

    def act_batch(self, observations: Sequence[Observation]) -> list[Action]:
        images = [observation["image"] for observation in observations]
        if "masks" in observations[0]:
            maps = [observation["masks"][..., 0] for observation in observations]
            self._segmented = [(image.copy(), None) for image in images]
        else:
            maps = list(self._segmenter(np.stack(images)))
            self._segmented = [(image.copy(), masks) for image, masks in zip(images, maps, strict=True)]

        candidates = [_candidates(masks, o["cue"]) for masks, o in zip(maps, observations, strict=True)]
        pictures = [
            blacked_out(images[i], maps[i] == number) for i, some in enumerate(candidates) for number in some
        ]
        features = np.split(self._encoder(np.stack(pictures)), np.cumsum([len(some) for some in candidates]))

        actions: list[Action] = []
        for i, (rule, observation) in enumerate(zip(self._rules, observations, strict=True)):
            if observation["phase"] == Phase.QUERY:
                actions.append((0, 0, rule.name(features[i][0])))
            else:
                chosen = rule.hear(int(observation["word"]), features[i])
                actions.append((*point_at(maps[i], candidates[i][chosen]), 0))
        return actions

    def segment(self, image: np.ndarray) -> np.ndarray | None:
        """The objects that it finds. For an image of the last step: those it acted on, or None if it was given them."""
        for seen, masks in self._segmented:
            if np.array_equal(seen, image):
                return masks
        return self._segmenter(image[None])[0]


def _candidates(masks: np.ndarray, cue: np.ndarray) -> list[int]:
    """The object pointed at, or all of them. If none was found, the backdrop's 0 stands in."""
    if cue[0] >= 0:
        return [nearest(masks, int(cue[0]), int(cue[1]))]
    return np.unique(masks[masks > 0]).tolist() or [0]
