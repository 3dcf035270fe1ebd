"""Copy this to begin an entry. It points at the most colourful spot, and names a query by its colour."""

import numpy as np
from scipy.ndimage import uniform_filter


class MyAgent:
    def study(self, familiar_scenes):
        """Called once. `familiar_scenes(n)` yields (image, masks, categories) of the kinds that you know."""

    def reset(self, *, seed):
        self.colours = {}

    def act(self, observation):
        image = uniform_filter(observation["image"], (7, 7, 1)).astype(int)
        if observation["phase"] == 0:
            row, column = np.unravel_index(np.ptp(image, axis=2).argmax(), image.shape[:2])
            self.colours[int(observation["word"])] = image[row, column]
            return row, column, 0
        seen = image[tuple(observation["cue"])]
        return 0, 0, min(self.colours, key=lambda word: np.abs(self.colours[word] - seen).sum())
