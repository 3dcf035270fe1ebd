"""Tiling pictures, prefiltered for every distance."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

LEVELS_PER_OCTAVE = 2
"""Steps this small cannot be seen, so a renderer need not blend two levels."""


@dataclass(frozen=True, eq=False)
class Texture:
    """A picture and its ever smaller copies."""

    texels: np.ndarray
    """Flat int32, red in the low byte. Each level repeats its first column and row after its last."""
    levels: np.ndarray
    """(levels, 3) int32: each level's start in `texels`, width and height."""
    mean_rgb: np.ndarray
    """The mean colour, in linear light from 0 to 1."""

    @classmethod
    def from_image(cls, rgb: np.ndarray) -> "Texture":
        """Prefilter an (H, W, 3) uint8 picture."""
        height, width, _ = rgb.shape
        texels: list[np.ndarray] = []
        levels, start = [], 0
        for level in range(1 + int(LEVELS_PER_OCTAVE * np.log2(max(width, height)))):
            w, h = (max(1, round(side / 2 ** (level / LEVELS_PER_OCTAVE))) for side in (width, height))
            # An octave up is enough to filter from, and far cheaper than the full picture.
            source = rgb if level <= LEVELS_PER_OCTAVE else texels[-LEVELS_PER_OCTAVE][:-1, :-1, :3]
            small = Image.fromarray(source).resize((w, h), Image.Resampling.BILINEAR).convert("RGBA")
            texels.append(np.pad(np.asarray(small), ((0, 1), (0, 1), (0, 0)), mode="wrap"))
            levels.append((start, w, h))
            start += (w + 1) * (h + 1)
        flat = np.concatenate([level.ravel() for level in texels]).view(np.int32)
        return cls(flat, np.array(levels, np.int32), (texels[-1][0, 0, :3] / 255) ** 2)

    def image(self) -> np.ndarray:
        """The full-size (H, W, 3) uint8 picture."""
        _, width, height = self.levels[0]
        padded = self.texels[: (width + 1) * (height + 1)].view(np.uint8).reshape(height + 1, width + 1, 4)
        return padded[:-1, :-1, :3]
