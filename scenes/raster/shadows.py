"""Soft shadows, on a small grid that lies on the floor under the objects.

Each object's surface dots are dropped onto the grid along the light, and straight down. Blurred, they darken
the floor. Their heights tell whether a point of an object is in shadow.
"""

import math

import numpy as np

from lsme_env.scenes.backdrops import SKY, SUN, TOWARD_SUN
from lsme_env.scenes.jit import inline, routine
from lsme_env.scenes.raster.lanes import WIDTH, Lanes, floats, gather_pairs, ints, load, maximum, store
from lsme_env.scenes.raster.vectors import Triple, add, clamp, gamma, pack, row, scaled, transform

HEIGHTS, CONTACT, SCRATCH, FLOOR_LIGHT = range(4)
"""Layers of the grid."""
LIGHT_WHITE = 170.0
"""The value in FLOOR_LIGHT that leaves the floor's colour as it is."""

_CELL = 0.016
"""Wider than the gaps between dots, even slanted, or light would leak through."""
_MARGIN = 6
"""Cells that stay clear on each side: the reach of the blur, and one more."""
_MOST_CELLS = 512
_HEIGHT_STEPS = 4096
_CONTACT_HEIGHT = 0.22
"""Anything higher takes no sky from the floor."""


@routine
def lay_grid(poses: np.ndarray, light: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An empty (4, rows, columns) grid that holds all shadows, and the (2, 4) matrix from the scene onto it."""
    onto = np.zeros((2, 4), np.float32)
    rows = columns = 0
    for axis in range(2):
        slope = -light[TOWARD_SUN, axis] / max(light[TOWARD_SUN, 2], 0.1)
        low, high = math.inf, -math.inf
        for pose in poses:
            for lean in (0.0, slope):
                middle, reach = pose[axis, 3] + lean * pose[2, 3], 0.0
                for side in range(3):
                    reach += abs(pose[axis, side] + lean * pose[2, side]) / 2
                low, high = min(low, middle - reach), max(high, middle + reach)
        extent = high - low if high > low else 0.0
        cell = max(_CELL, extent / _MOST_CELLS)
        onto[axis, axis], onto[axis, 2], onto[axis, 3] = (
            1 / cell,
            slope / cell,
            _MARGIN - min(low, 1e6) / cell,
        )
        columns, rows = rows, (int(min(extent / cell, _MOST_CELLS)) + 2 * _MARGIN + WIDTH) // WIDTH * WIDTH
    return np.zeros((4, rows, columns), np.int32), onto


@inline
def under(onto: np.ndarray, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """The column and row of a point on the floor. Cells' centres are whole numbers."""
    return x * onto[0, 0] + onto[0, 3], y * onto[1, 1] + onto[1, 3]


@inline
def _along_light(onto: np.ndarray, point: Triple) -> tuple[Lanes, Lanes]:
    column, line = under(onto, point[0], point[1])
    return column + point[2] * onto[0, 2], line + point[2] * onto[1, 2]


@inline
def within(grid: np.ndarray, place: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    """The nearest place that has a cell on every side."""
    return clamp(place[0], 0.0, grid.shape[2] - 1.01), clamp(place[1], 0.0, grid.shape[1] - 1.01)


@inline
def _nearest_cell(grid: np.ndarray, place: tuple[Lanes, Lanes]) -> Lanes:
    column, line = within(grid, place)
    return ints(line + 0.5) * grid.shape[2] + ints(column + 0.5)


@routine
def cast(dots: np.ndarray, pose: np.ndarray, grid: np.ndarray, onto: np.ndarray) -> None:
    """Add an object to the HEIGHTS and CONTACT layers."""
    drops = np.empty((4, len(dots)), np.int32)
    cells, layer = grid.reshape(-1), grid.shape[1] * grid.shape[2]
    for first in range(0, len(dots), WIDTH):
        packed = load(dots, first)
        local = floats(packed & 1023), floats(packed >> 10 & 1023), floats(packed >> 20)
        point = transform(pose, add(scaled(local, 1 / 1023), (-0.5, -0.5, -0.5)))
        closeness = maximum(1.0 - point[2] * (1 / _CONTACT_HEIGHT), 0.0)
        store(drops[0], first, HEIGHTS * layer + _nearest_cell(grid, _along_light(onto, point)))
        store(drops[1], first, point[2] * _HEIGHT_STEPS + 1.0)
        store(drops[2], first, CONTACT * layer + _nearest_cell(grid, under(onto, point[0], point[1])))
        store(drops[3], first, closeness * closeness * 255.0)
    for dot in range(len(dots)):
        for kind in (0, 2):
            cell = np.uint32(drops[kind, dot])
            cells[cell] = max(cells[cell], drops[kind + 1, dot])


@routine
def light_floor(grid: np.ndarray, light: np.ndarray) -> None:
    """Fill the FLOOR_LIGHT layer with packed colours, which multiply the floor's."""
    layer = grid.shape[1] * grid.shape[2]
    heights, contact, scratch, result = grid[HEIGHTS], grid[CONTACT], grid[SCRATCH], grid[FLOOR_LIGHT]
    _blur(contact, scratch, 2)
    # Both kinds of shade are blurred at once, as the halves of one integer.
    for at in range(0, layer, WIDTH):
        store(contact, at, load(contact, at) >> 4 | ints(load(heights, at) > 0) << 16)
    _blur(contact, scratch, 1)

    sun = scaled(row(light, SUN), light[TOWARD_SUN, 2])
    for at in range(0, layer, WIDTH):
        shade = load(contact, at)
        sky = 1.0 - floats(shade & 0xFFFF) * (0.8 / (16 * 255))
        lit = add(scaled(row(light, SKY), sky), scaled(sun, 1.0 - floats(shade >> 16) * (1 / 16)))
        store(result, at, pack(gamma(lit, LIGHT_WHITE)))


@inline
def _blur(values: np.ndarray, scratch: np.ndarray, step: int) -> None:
    """Weights 1, 2, 1 across and down, which multiply the values by 16."""
    columns = values.shape[1]
    inner = range(step * columns, values.size - step * columns, WIDTH)
    for source, target, apart in ((values, scratch, step), (scratch, values, step * columns)):
        for at in inner:
            store(target, at, load(source, at - apart) + (load(source, at) << 1) + load(source, at + apart))


@inline
def sunlit(grid: np.ndarray, onto: np.ndarray, point: Triple, normal: Triple) -> Lanes:
    """From 0 in shadow to 1 in the light, for points on objects."""
    # Stepping off the surface keeps it from shadowing itself.
    lifted = add(point, scaled(normal, 1.3 * _CELL))
    column, line = within(grid, _along_light(onto, lifted))
    left, top = ints(column), ints(line)
    a, b = gather_pairs(grid, top * grid.shape[2] + left)
    c, d = gather_pairs(grid, (top + 1) * grid.shape[2] + left)
    across, height = column - left, lifted[2]
    upper = _clears(height, a) * (1.0 - across) + _clears(height, b) * across
    lower = _clears(height, c) * (1.0 - across) + _clears(height, d) * across
    return upper + (lower - upper) * (line - top)


@inline
def _clears(height: Lanes, blocker: Lanes) -> Lanes:
    return clamp((height - floats(blocker) * (1 / _HEIGHT_STEPS)) * (0.5 / _CELL) + 1.3, 0.0, 1.0)
