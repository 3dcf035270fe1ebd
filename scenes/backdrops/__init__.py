"""Floors and rooms, generated or the user's, and the light that they give."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lsme_env.scenes.backdrops.assets import floor_from_file, panorama, room_from_file
from lsme_env.scenes.backdrops.floors import FLOOR_SIDE, N_FLOORS, floor_image
from lsme_env.scenes.backdrops.rooms import N_ROOMS, ROOM_SIDE, WALL_HEIGHT, room
from lsme_env.scenes.cache import Arrays, cached_arrays
from lsme_env.scenes.digests import source_digest, versions
from lsme_env.scenes.files import stamp
from lsme_env.scenes.geometry import cos_sin
from lsme_env.scenes.jit import shared
from lsme_env.scenes.scene import Backdrop
from lsme_env.scenes.texture import Texture

__all__ = [
    "FLOOR_SIDE",
    "N_FLOORS",
    "N_ROOMS",
    "PLAIN",
    "ROOMS",
    "ROOM_SIDE",
    "WALL_HEIGHT",
    "Scenery",
    "Stage",
    "hdri",
    "light_of",
    "stage",
    "unlit_stage",
]

TOWARD_SUN, SUN, SKY, GROUND = range(4)
"""Rows of `Stage.light`: a unit vector, then the linear colours of the key light and of light from above and below."""

_PLAIN_FLOOR, _PLAIN_WALLS = 205, 161
"""Greys. In the usual light the floor's edge matches the walls, so that no horizon shows."""
_IN_MEMORY = 64
"""Floors, of 2 MB each, and as many rooms, of up to 4 MB."""

_Which = int | str | None
Lamp = tuple[np.ndarray, float, float, float]


class Stage(NamedTuple):
    """A backdrop, ready to draw."""

    floor: Texture
    walls: Texture
    light: np.ndarray
    """(4, 3) float32."""


class Scenery(NamedTuple):
    """What scenes draw their `Backdrop.floor` and `Backdrop.room` from. With nothing to draw from, they are plain."""

    floors: Sequence[int | str] = range(N_FLOORS)
    rooms: Sequence[int | str] = range(N_ROOMS)


ROOMS, PLAIN = Scenery(), Scenery((), ())


def stage(backdrop: Backdrop) -> Stage:
    """Load a backdrop's pictures and work out its light."""
    floor, walls, lamp = unlit_stage(backdrop)
    return Stage(floor, walls, light_of(*lamp))


def unlit_stage(backdrop: Backdrop) -> tuple[Texture, Texture, Lamp]:
    """`stage`, with the light left for a kernel to work out."""
    floor, room = _versioned(backdrop.floor), _versioned(backdrop.room)
    walls, window_deg, _ = _room(*room)
    angles = window_deg + backdrop.light_turn_deg, float(backdrop.light_elevation_deg)
    return _floor(*floor), walls, (_light_colours(floor, room), float(backdrop.brightness), *angles)


@shared
def light_of(colours: np.ndarray, brightness: float, turn_deg: float, elevation_deg: float) -> np.ndarray:
    """A `Lamp`'s `Stage.light`."""
    light = colours * np.float32(brightness)
    (x, y), (level, z) = cos_sin(turn_deg), cos_sin(elevation_deg)
    light[TOWARD_SUN, 0], light[TOWARD_SUN, 1], light[TOWARD_SUN, 2] = level * x, level * y, z
    return light


def hdri(path: str) -> np.ndarray:
    """A user's `panorama`."""
    return cached_arrays(_key(f"hdri/{_versioned(path)}"), lambda: {"light": panorama(path)})["light"]


def _versioned(which: _Which) -> tuple[_Which, str]:
    return which, stamp(Path(which)) if isinstance(which, str) else ""


@lru_cache(_IN_MEMORY**2)
def _light_colours(floor: tuple[_Which, str], room: tuple[_Which, str]) -> np.ndarray:
    walls, _, tint = _room(*room)
    sun = 0.92 * tint
    sky = 0.56 + 0.12 * walls.mean_rgb / max(walls.mean_rgb.max(), 1e-9)
    return np.array([np.zeros(3), sun, sky, 0.22 + 0.55 * _floor(*floor).mean_rgb], np.float32)


@lru_cache(_IN_MEMORY)
def _floor(which: _Which, version: str) -> Texture:
    if which is None:
        return _grey(_PLAIN_FLOOR)

    def make() -> Arrays:
        return vars(
            Texture.from_image(floor_from_file(which) if isinstance(which, str) else floor_image(which))
        )

    return Texture(**cached_arrays(_key(f"floor/{which}/{version}"), make))


@lru_cache(_IN_MEMORY)
def _room(which: _Which, version: str) -> tuple[Texture, float, np.ndarray]:
    if which is None:
        return _grey(_PLAIN_WALLS), 0.0, np.ones(3)

    def make() -> Arrays:
        made = room_from_file(which) if isinstance(which, str) else room(which)
        return vars(Texture.from_image(made.walls)) | {"window": np.array([made.window_deg, *made.light_rgb])}

    arrays = cached_arrays(_key(f"room/{which}/{version}"), make)
    window = arrays.pop("window")
    return Texture(**arrays), float(window[0]), window[1:]


def _grey(level: int) -> Texture:
    return Texture.from_image(np.full((4, 4, 3), level, np.uint8))


def _key(name: str) -> str:
    code = source_digest("backdrops/*.py", "importing/pictures.py", "texture.py")
    return f"{code}/{versions('numpy', 'pillow', 'scipy')}/{name}"
