"""What a learner may know of a task before it begins."""

from typing import NamedTuple

import numpy as np
from gymnasium import spaces

NOTE, NOTE_FORMAT = "lsme_note", "lsme-wrappers/1"
"""An observation space has this attribute: in plain values, the sizes and wrappers that made it. Stable-Baselines3
writes it into a saved model, from which `lsme evaluate` builds the same wrappers."""


class Sizes(NamedTuple):
    """The shape of an environment's episodes. It tells nothing of their objects or answers."""

    n_way: int
    n_shot: int
    n_query: int
    n_objects: int
    image_size: int
    has_masks: bool
    """Whether observations hold masks."""
    localizes: bool
    """Whether observations hold a box in place of a cue, and actions are boxes."""

    @property
    def chances(self) -> dict[str, float]:
        """What guessing among the objects and the words scores."""
        return {"sa": 1 / self.n_objects, "lsa": 1 / self.n_way}

    @property
    def gesture(self) -> tuple[str, type]:
        """The key and type of what shows the speaker's object."""
        return ("box", np.float32) if self.localizes else ("cue", np.int64)

    def observation_space(self) -> spaces.Dict:
        size = self.image_size
        parts: dict[str, spaces.Space] = {
            "image": spaces.Box(0, 255, (size, size, 3), np.uint8),
            "phase": spaces.Discrete(2),
            "word": spaces.Discrete(self.n_way + 1),
        }
        if self.localizes:
            parts["box"] = spaces.Box(0, 1, (4,), np.float32)
        else:
            parts["cue"] = spaces.Box(-1, size - 1, (2,), np.int64)
        space = spaces.Dict(parts | ({"masks": self.masks_space()} if self.has_masks else {}))
        setattr(space, NOTE, {"format": NOTE_FORMAT, "sizes": self._asdict(), "wrappers": []})
        return space

    def masks_space(self) -> spaces.Box:
        return spaces.Box(0, self.n_objects, (self.image_size, self.image_size, 1), np.uint8)

    def action_space(self) -> spaces.Box | spaces.MultiDiscrete:
        if self.localizes:
            return spaces.Box(0, 1, (5 * self.n_objects,), np.float32)
        return spaces.MultiDiscrete([self.image_size, self.image_size, self.n_way])
