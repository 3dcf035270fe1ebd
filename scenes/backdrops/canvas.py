"""A strip of four unrolled walls to paint on. Positions are in scene units: x along the strip, z up."""

import math

import numpy as np
from scipy.ndimage import gaussian_filter

from lsme_env.scenes.backdrops.colour import mix

ROOM_SIDE = 6.0
WALL_HEIGHT = 3.0
ROWS, COLUMNS = 128, 1024
PIXEL = WALL_HEIGHT / ROWS
"""Scene units per pixel, the same in both directions."""

_FOCUS_PX = 1.6
_BLOOM_PX = 6.0

Window = tuple[slice, slice]


def _blur(image: np.ndarray, sigma_px: float) -> np.ndarray:
    return gaussian_filter(image, sigma_px, mode=("nearest", "wrap"), axes=(0, 1), truncate=3)


class Canvas:
    """Linear albedo, the light that falls on it, and the light given off by windows and lampshades."""

    def __init__(self) -> None:
        self.x = (np.arange(COLUMNS, dtype=np.float32)[None, :] + 0.5) * PIXEL
        self.z = WALL_HEIGHT - (np.arange(ROWS, dtype=np.float32)[:, None] + 0.5) * PIXEL
        self.albedo = np.zeros((ROWS, COLUMNS, 3), np.float32)
        self.light = np.zeros_like(self.albedo)
        self.glow = np.zeros_like(self.albedo)

    def near(
        self, x: float, z: float, reach_x: float, reach_z: float
    ) -> tuple[Window, np.ndarray, np.ndarray]:
        """The pixels within reach of a point, and their offsets from it as a row and as a column."""
        top, bottom = (max(0, int((WALL_HEIGHT - z + dz) / PIXEL)) for dz in (-reach_z, reach_z))
        left, right = (max(0, int((x + dx) / PIXEL)) for dx in (-reach_x, reach_x))
        rows, columns = slice(top, bottom + 2), slice(left, right + 2)
        return (rows, columns), self.x[:, columns] - x, self.z[rows] - z

    def paint(self, where: Window, colour: np.ndarray, cover: np.ndarray, *, glows: bool = False) -> None:
        """Cover what is there with a surface, or with a source of light if it `glows`."""
        hidden, shown = (self.albedo, self.glow) if glows else (self.glow, self.albedo)
        shown[where] = mix(shown[where], colour, cover)
        hidden[where] *= 1 - np.clip(cover, 0, 1)[..., None]

    def box(
        self,
        x: float,
        base: float,
        width: float,
        height: float,
        colour: np.ndarray,
        *,
        radius: float = 0.0,
        taper: float = 0.0,
        bulge: float = 0.0,
        fade: float = 0.25,
        glows: bool = False,
    ) -> None:
        """A rounded rectangle centred on x.

        `taper` is the fraction by which its top is narrower than its middle, `bulge` how much its sides
        darken as they curve away, and `fade` how much darker its foot is than its top.
        """
        where, dx, dz = self.near(x, base + height / 2, width / 2 * (1 + abs(taper)), height / 2)
        up = np.clip(2 * dz / height, -1, 1)
        half = width / 2 * (1 - taper * up)
        qx, qz = np.abs(dx) - half + radius, np.abs(dz) - height / 2 + radius
        outside = np.hypot(np.maximum(qx, 0), np.maximum(qz, 0)) + np.minimum(np.maximum(qx, qz), 0) - radius
        tone = (1 + fade * (up - 1) / 2) * (1 - bulge * (np.minimum((dx / half) ** 2, 1) - 0.3))
        self.paint(where, colour * tone[..., None], 0.5 - outside / PIXEL, glows=glows)

    def oval(
        self, x: float, z: float, length: float, width: float, colour: np.ndarray, angle_rad: float = 0
    ) -> None:
        """An ellipsoid lit from above, its length turned by `angle_rad` from upright towards +x."""
        reach = max(length, width) / 2
        where, dx, dz = self.near(x, z, reach, reach)
        sin, cos = math.sin(angle_rad), math.cos(angle_rad)
        radius = 2 * np.hypot((dx * sin + dz * cos) / length, (dx * cos - dz * sin) / width)
        tone = 0.85 + 0.35 * np.clip(dz / reach, -1, 1) - 0.15 * radius**2
        self.paint(where, colour * tone[..., None], 0.5 + (1 - radius) * min(length, width) / (2 * PIXEL))

    def shadow(
        self, x: float, base: float, width: float, height: float, depth: float, soft: float = 0.1
    ) -> None:
        """Darken a soft-edged rectangle by up to the fraction `depth`."""
        where, dx, dz = self.near(x, base + height / 2, width / 2 + 3 * soft, height / 2 + 3 * soft)
        across = 1 + np.tanh((width / 2 - np.abs(dx)) / soft)
        down = 1 + np.tanh((height / 2 - np.abs(dz)) / soft)
        self.albedo[where] *= (1 - depth / 4 * across * down)[..., None]

    def shine(self, x: float, z: float, spread_x: float, spread_z: float, colour: np.ndarray) -> None:
        """Add a pool of light, which carries on round corners and the ends of the strip."""
        dx = (self.x - x + 2 * ROOM_SIDE) % (4 * ROOM_SIDE) - 2 * ROOM_SIDE
        across = np.exp(-np.minimum((dx / spread_x) ** 2, 20))
        down = np.exp(-np.minimum(((self.z - z) / spread_z) ** 2, 20))
        self.light += down[..., None] * (across[..., None] * colour)

    def photograph(self) -> np.ndarray:
        """The lit walls as an unfocused lens sees them: linear (ROWS, COLUMNS, 3), in [0, 1]."""
        bloom = _blur(self.glow, _BLOOM_PX)
        image = _blur(self.albedo * self.light + 0.85 * self.glow + 0.2 * bloom, _FOCUS_PX)
        # A soft shoulder keeps the colour of highlights that clipping would flatten.
        knee = 0.6
        return np.minimum(image, knee) + (1 - knee) * np.tanh(np.maximum(image - knee, 0) / (1 - knee))
