"""`stm`: Support Token Matching as a word learner."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from lsme_env.agents.bank import Bank, cached_bank
from lsme_env.agents.learner import Learner, Seen
from lsme_env.agents.localizing.matching import MEANS, support_token
from lsme_env.agents.localizing.owl import USUAL_MODEL, Detector, Tokens
from lsme_env.agents.rules import LeastFamiliar, Sightings
from lsme_env.boxes import areas, boxes_of, ious, unsuppressed
from lsme_env.familiar import FamiliarScenes
from lsme_env.pointing import nearest, point_at
from lsme_env.scenes.errors import check_choice, checked_integer
from lsme_env.trials import Observation, Phase

_WITHIN = 0.7
"""Two boxes are taken for one object if this share of either is in the other."""
_LARGEST = 0.3
"""Of the image. A larger box is the floor or a wall. Both were chosen on val categories."""


class TokenAgent(Learner):
    """An object is a box and that box's support token. Boxes come from masks if they are given, and else from OWL."""

    def __init__(
        self,
        *,
        model: str | Path = USUAL_MODEL,
        mean: str = MEANS[0],
        bank_scenes: int = 500,
        device: str | None = None,
    ) -> None:
        super().__init__(LeastFamiliar)
        check_choice("mean", mean, *MEANS)
        self._mean, self._bank_scenes = mean, checked_integer("bank_scenes", bank_scenes, 1, 100_000)
        self._detector = Detector(str(model), device)

    def bank(self, familiar_scenes: FamiliarScenes) -> Bank:
        def encode(scenes: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
            for scene in scenes:
                masks = scene[..., 3].copy()
                boxes = boxes_of(masks, range(1, int(masks.max()) + 1))
                yield self._sightings(self._tokens(scene[..., :3]), boxes).features

        fingerprint = f"{self._detector.fingerprint}/{self._mean}"
        return cached_bank(familiar_scenes, self._bank_scenes, _with_masks, encode, fingerprint)

    def look(self, observations: Sequence[Observation]) -> list[Seen]:
        return [self._seen(self._tokens(one["image"]), one) for one in observations]

    def _seen(self, tokens: Tokens, observation: Observation) -> Seen:
        size = len(observation["image"])

        def point(index: int) -> tuple[int, int]:
            if "masks" in observation:
                return point_at(masks, numbers[index])
            column, row = (
                (size * boxes[index].reshape(2, 2).mean(axis=0)).astype(int).clip(0, size - 1).tolist()
            )
            return row, column

        if "box" in observation and observation["phase"] == Phase.QUERY:
            boxes = tokens.boxes
            return Seen(Sightings(tokens.features, areas(boxes)), boxes, point)
        if "box" in observation:
            boxes = observation["box"][None]
        elif "masks" in observation:
            masks, (row, column) = observation["masks"][..., 0], observation["cue"].tolist()
            numbers = (
                [nearest(masks, row, column)] if row >= 0 else np.unique(masks[masks > 0]).tolist() or [0]
            )
            boxes = boxes_of(masks, numbers)
        else:
            boxes = self._objects(tokens, (observation["cue"][::-1] + 0.5) / size)
        return Seen(self._sightings(tokens, boxes), boxes, point)

    def _objects(self, tokens: Tokens, cue_xy: np.ndarray) -> np.ndarray:
        """The boxes most like objects: one that holds the cue, or with no cue, one for each object of a scene."""
        boxes, objectness = tokens.boxes, tokens.objectness - 1e3 * (areas(tokens.boxes) > _LARGEST)
        if cue_xy[0] < 0:
            is_within = ious(boxes, boxes, of_first=True) > _WITHIN
            return boxes[unsuppressed(is_within | is_within.T, objectness, self.sizes.n_objects)]
        holds = ((boxes[:, :2] <= cue_xy) & (cue_xy <= boxes[:, 2:])).all(axis=1)
        return boxes[[np.where(holds, objectness, -np.inf).argmax()]]

    def _tokens(self, image: np.ndarray) -> Tokens:
        return self._detector(Image.fromarray(image))

    def _sightings(self, tokens: Tokens, boxes: np.ndarray) -> Sightings:
        return Sightings(np.stack([support_token(tokens, box, self._mean) for box in boxes]), areas(boxes))


def _with_masks(image: np.ndarray, masks: np.ndarray, count: int) -> list[np.ndarray]:
    return [np.dstack([image, masks])]
