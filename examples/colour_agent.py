"""A whole agent that knows only colours. It needs masks, so it plays every variant but `LSME-v0`.

lsme evaluate examples.colour_agent:ColourAgent --env LSME-SuppAssign-v0 --episodes 20
"""

import numpy as np

from lsme_env.pointing import point_at
from lsme_env.scenes.errors import UserError


def histogram(image: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """The colours of some pixels, as a unit vector."""
    counts = np.bincount(image[inside] // 64 @ [16, 4, 1], minlength=64)
    return np.sqrt(counts / counts.sum())


class ColourAgent:
    def study(self, familiar_scenes):
        self.bank = np.array(
            [
                histogram(image, masks == i + 1)
                for image, masks, names in familiar_scenes(100)
                for i in range(len(names))
            ]
        )

    def reset(self, *, seed):
        self.referents = []

    def act(self, observation):
        if "masks" not in observation:
            raise UserError("ColourAgent needs masks: try --env LSME-SuppAssign-v0")
        image, masks, (row, column) = observation["image"], observation["masks"][..., 0], observation["cue"]
        numbers = [masks[row, column]] if row >= 0 else range(1, masks.max() + 1)
        features = {number: histogram(image, masks == number) for number in numbers}
        novel = min(features, key=lambda number: (self.bank @ features[number]).max())

        if observation["phase"] == 0:
            self.referents.append((observation["word"], features[novel]))
        word, _ = max(self.referents, key=lambda referent: referent[1] @ features[novel])
        return *point_at(masks, novel), word
