"""The one texture that all modelled objects share: a column of pale tiles, each a fine grain."""

from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter

from lsme_env.scenes.texture import Texture

GRAINS = ("plain", "wood", "fur", "crumb", "cloth", "scales")
_TILE = 160
_BORDER = 0.1
"""The fraction of a tile left unused on each side, so that filtering does not reach its neighbour."""


@cache
def grain_texture() -> Texture:
    """The tiles of `GRAINS`, top to bottom."""
    rng = np.random.default_rng(0)
    row, column = np.mgrid[:_TILE, :_TILE]

    def noise(*blur: float) -> np.ndarray:
        values = gaussian_filter(rng.normal(size=(_TILE, _TILE)), blur)
        return values / values.std()

    scale_row = row // 6
    darkness = {
        "plain": np.zeros((_TILE, _TILE)),
        "wood": 0.22 * (0.5 + 0.5 * np.sin(0.75 * row + 2.2 * noise(7, 28))) ** 3
        + 0.03 * noise(0.6, 9)
        + 0.03,
        "fur": 0.08 + 0.04 * noise(2.2, 0.7) + 0.015 * noise(5, 4),
        "crumb": 0.05 + 0.1 * np.maximum(noise(1, 1) - 0.4, 0) + 0.025 * noise(4, 4),
        "cloth": 0.09 + 0.045 * (np.sin(1.5 * row) + np.sin(1.5 * column)) + 0.02 * noise(0.7, 0.7),
        "scales": 0.28 * np.clip(np.hypot((column + 4 * scale_row) % 8 - 3.5, row % 6) / 6, 0, 1) ** 2.5,
    }
    grey = np.rint(255 * (1 - np.clip(np.concatenate([darkness[name] for name in GRAINS]), 0, 1)))
    return Texture.from_image(np.repeat(grey.astype(np.uint8)[..., None], 3, axis=2))


def grain_uv(triangles: np.ndarray, grains: np.ndarray) -> np.ndarray:
    """(F, 3, 2) texture coordinates for triangles within ±0.5, each seen along the axis that it faces most."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    axes = np.array([(1, 2), (0, 2), (0, 1)])[np.abs(normals).argmax(axis=1)]
    flat = np.take_along_axis(triangles, axes[:, None], axis=2)
    # Plain paint reads a single texel, so that its vertices are never split by the choice of axis.
    uv = 0.5 + (1 - 2 * _BORDER) * flat * (grains > 0)[:, None, None]
    uv[..., 1] = (uv[..., 1] + grains[:, None]) / len(GRAINS)
    return uv
