"""Generated floors and rooms, and the light that they give."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lsme_env.scenes.backdrops.floors import FLOOR_SIDE, N_FLOORS, floor_image
from lsme_env.scenes.backdrops.rooms import N_ROOMS, ROOM_SIDE, WALL_HEIGHT, room
from lsme_env.scenes.cache import Arrays, cached_arrays, source_digest, versions
from lsme_env.scenes.geometry import cos_sin
from lsme_env.scenes.scene import Backdrop
from lsme_env.scenes.texture import Texture

__all__ = ["FLOOR_SIDE", "N_FLOORS", "N_ROOMS", "ROOM_SIDE", "WALL_HEIGHT", "Stage", "stage"]

TOWARD_SUN, SUN, SKY, GROUND = range(4)
"""Rows of `Stage.light`: a unit vector, then the linear colours of the key light and of light from above and below."""

_PLAIN_FLOOR, _PLAIN_WALLS = 205, 161
"""Greys. In the usual light the floor's edge matches the walls, so that no horizon shows."""


class Stage(NamedTuple):
    """A backdrop, ready to draw."""

    floor: Texture
    walls: Texture
    light: np.ndarray
    """(4, 3) float32."""


def stage(backdrop: Backdrop) -> Stage:
    """Load a backdrop's pictures and work out its light."""
    walls, window_deg, _ = _room(backdrop.room)
    light = _light_colours(backdrop.floor, backdrop.room) * np.float32(backdrop.brightness)
    x, y = cos_sin(window_deg + backdrop.light_turn_deg)
    level, z = cos_sin(backdrop.light_elevation_deg)
    light[TOWARD_SUN] = level * x, level * y, z
    return Stage(_floor(backdrop.floor), walls, light)


@cache
def _light_colours(floor: int | None, room: int | None) -> np.ndarray:
    walls, _, tint = _room(room)
    sun = 0.92 * tint
    sky = 0.56 + 0.12 * walls.mean_rgb / walls.mean_rgb.max()
    return np.array([np.zeros(3), sun, sky, 0.22 + 0.55 * _floor(floor).mean_rgb], np.float32)


@cache
def _floor(index: int | None) -> Texture:
    if index is None:
        return _grey(_PLAIN_FLOOR)
    arrays = cached_arrays(_key(f"floor/{index}"), lambda: vars(Texture.from_image(floor_image(index))))
    return Texture(**arrays)


@cache
def _room(index: int | None) -> tuple[Texture, float, np.ndarray]:
    if index is None:
        return _grey(_PLAIN_WALLS), 0.0, np.ones(3)

    def make() -> Arrays:
        made = room(index)
        return vars(Texture.from_image(made.walls)) | {"window": np.array([made.window_deg, *made.light_rgb])}

    arrays = cached_arrays(_key(f"room/{index}"), make)
    window = arrays.pop("window")
    return Texture(**arrays), float(window[0]), window[1:]


def _grey(level: int) -> Texture:
    return Texture.from_image(np.full((4, 4, 3), level, np.uint8))


def _key(name: str) -> str:
    return f"{source_digest('backdrops/*.py', 'texture.py')}/{versions('numpy', 'pillow', 'scipy')}/{name}"
