"""The rooms behind the toys: four furnished walls each, lit and out of focus."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from lsme_env.scenes.backdrops import architecture, furniture
from lsme_env.scenes.backdrops.canvas import ROOM_SIDE, WALL_HEIGHT, Canvas
from lsme_env.scenes.backdrops.colour import to_srgb
from lsme_env.scenes.backdrops.decor import N_DECORS, Decor, decor

__all__ = ["N_ROOMS", "ROOM_SIDE", "WALL_HEIGHT", "Room", "room"]

N_ROOMS = N_DECORS

_Item = tuple[furniture.Piece, float]
"""What to paint, and its width."""

_MAIN_WINDOW: _Item = (architecture.window, 2.3)
_SIDE_WINDOW: _Item = (architecture.window, 1.55)
_DOOR: _Item = (architecture.door, 1.05)
_SOFA: _Item = (furniture.sofa, 1.75)
_ARMCHAIR: _Item = (furniture.sofa, 0.78)
_SHELVES: _Item = (furniture.bookcase, 1.15)
_SIDEBOARD: _Item = (furniture.cabinet, 1.3)
_CHEST: _Item = (furniture.cabinet, 0.85)
_TABLE: _Item = (furniture.table, 1.3)
_PLANT: _Item = (furniture.floor_plant, 0.6)
_FIREPLACE: _Item = (architecture.fireplace, 1.25)
_COUNTER: _Item = (furniture.counter, 2.3)
_WARDROBE: _Item = (furniture.wardrobe, 0.95)

# For each use: the centrepieces of the three walls without the main window, then what stands beside them.
_FURNISHINGS: dict[str, tuple[list[_Item], list[_Item]]] = {
    "lounge": ([_SOFA, _FIREPLACE, _SIDEBOARD], [_ARMCHAIR, _SHELVES, _CHEST, _SOFA, _SHELVES, _ARMCHAIR]),
    "study": (
        [_TABLE, (furniture.bookcase, 1.9), _SOFA],
        [_SHELVES, _ARMCHAIR, _CHEST, _SHELVES, _FIREPLACE],
    ),
    "playroom": ([(furniture.tent, 1.0), _SOFA, _TABLE], [_SHELVES, _CHEST, _ARMCHAIR, _WARDROBE, _SHELVES]),
    "kitchen": ([_COUNTER, _COUNTER, _TABLE], [_SIDEBOARD, _SHELVES, _WARDROBE, _TABLE, _CHEST]),
    "bedroom": (
        [(furniture.bed, 1.6), _SIDEBOARD, _TABLE],
        [_WARDROBE, _ARMCHAIR, _CHEST, _SHELVES, _ARMCHAIR],
    ),
}
_FILLERS: list[_Item] = [_PLANT, (furniture.floor_lamp, 0.36), _PLANT, (furniture.side_table, 0.42)]


@dataclass(frozen=True)
class Room:
    """A square room centred on the origin, with z up."""

    walls: np.ndarray
    """uint8 sRGB (128, 1024, 3), already lit. Row 0 is at WALL_HEIGHT and the last row meets the floor.

    Columns run counter-clockwise from the corner at (+x, -y), 256 to a wall, and wrap round.
    """
    window_deg: float
    """Azimuth of the main window from the room's centre, counter-clockwise from +x, in [0, 360)."""
    light_rgb: tuple[float, float, float]
    """Linear tint of the light from that window. The largest channel is 1."""


def _dealt(rng: np.random.Generator, items: list[_Item]) -> Iterator[_Item]:
    return cycle([items[place] for place in rng.permutation(len(items))])


def _furnish(canvas: Canvas, rng: np.random.Generator, scheme: Decor) -> float:
    """Line every wall with furniture, and return the main window's position along the strip."""
    centrepieces, others = _FURNISHINGS[scheme.use]
    leaders, large, small = _dealt(rng, centrepieces), _dealt(rng, others), _dealt(rng, _FILLERS)
    window_wall = int(rng.integers(4))
    door_wall, side_window_wall = (window_wall + rng.permutation(3)[:2] + 1) % 4
    window_x = 0.0
    for wall in range(4):
        leader = _MAIN_WINDOW if wall == window_wall else next(leaders)
        second = _DOOR if wall == door_wall else _SIDE_WINDOW if wall == side_window_wall else next(large)
        # The row grows outwards from its centrepiece, to keep that in the camera's view.
        row = [leader]
        for place, item in enumerate((next(small), second, next(large), next(small), next(small))):
            fits = sum(width + 0.13 for _, width in (*row, item)) < ROOM_SIDE - 0.1
            if fits and (item not in row or item in (_PLANT, _SHELVES)):
                row.insert(len(row) if place in (1, 3) else 0, item)
        if rng.random() < 0.5:
            row.reverse()
        gaps = rng.uniform(0.6, 1.4, len(row) + 1)
        gaps *= (ROOM_SIDE - sum(width for _, width in row)) / gaps.sum()
        edge = wall * ROOM_SIDE
        for item, gap in zip(row, gaps.tolist(), strict=False):
            paint, width = item
            x = edge + gap + width / 2
            paint(canvas, rng, scheme, x, width)
            edge += gap + width
            if item is _MAIN_WINDOW:
                window_x = x
    return window_x


def _light(canvas: Canvas, rng: np.random.Generator, scheme: Decor, window_x: float) -> None:
    """Add daylight, and dim the corners and the foot of the walls, which see less of the room."""
    daylight = np.array(scheme.daylight, np.float32)
    wall, along = np.divmod(canvas.x, ROOM_SIDE)
    # The window's own wall is lit only by what bounces back, and the wall opposite is lit squarely.
    facing = np.array([0.8, 1.0, 1.1, 0.92], np.float32)[(wall - window_x // ROOM_SIDE).astype(int) % 4]
    canvas.light += scheme.ambient * facing[..., None] * (0.5 + 0.5 * daylight)
    for turn in (1, 2, 3):
        x = (window_x // ROOM_SIDE + turn + rng.uniform(0.25, 0.75)) * ROOM_SIDE
        canvas.shine(x, rng.uniform(0.6, 1.1), rng.uniform(1.0, 1.7), 1.0, 0.55 * scheme.ambient * daylight)
    from_corner = np.minimum(along, ROOM_SIDE - along)
    corners = 1 - 0.28 * np.exp(-from_corner / 0.7) - 0.14 * np.exp(-from_corner / 0.1)
    foot = 1 - 0.18 * np.exp(-canvas.z / 0.4) - 0.4 * np.exp(-canvas.z / 0.035)
    ceiling = 1 - 0.3 * np.exp((canvas.z - WALL_HEIGHT) / 0.6)
    canvas.light *= (corners * foot * ceiling)[..., None]


def room(index: int) -> Room:
    """Paint one of the N_ROOMS rooms. The same index always gives the same room."""
    if not 0 <= index < N_ROOMS:
        raise ValueError(f"room index must be in [0, {N_ROOMS}), got {index!r}")
    rng, scheme, canvas = np.random.default_rng(index), decor(index), Canvas()
    architecture.finish_walls(canvas, rng, scheme)
    window_x = _furnish(canvas, rng, scheme)
    _light(canvas, rng, scheme, window_x)
    wall, along = divmod(window_x, ROOM_SIDE)
    window_deg = 90 * wall + np.degrees(np.arctan(2 * along / ROOM_SIDE - 1))
    return Room(to_srgb(canvas.photograph()), float(window_deg % 360), scheme.daylight)
