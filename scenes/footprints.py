"""The room that a posed object takes up, and finding places where objects do not touch.

A footprint is how far the object reaches from its position in each of 32 level directions: a convex
outline that holds every vertex. Objects whose footprints are apart cannot intersect.
"""

import math

import numpy as np

from lsme_env.scenes.geometry import cos_sin
from lsme_env.scenes.jit import inline, routine
from lsme_env.scenes.raster.lanes import WIDTH, Lanes, bits, floats, load, maximum, minimum, store
from lsme_env.scenes.raster.vectors import load_triple, rotate

BOTTOM, TOP = 2 * WIDTH, 2 * WIDTH + 1
FOOTPRINT = 2 * WIDTH + 2
"""Floats in a footprint: the reaches, the reaches in the opposite directions, then the lowest and highest z."""

_DIRECTIONS = np.array([cos_sin(180 * i / WIDTH) for i in range(WIDTH)], np.float32).T.copy()


@routine
def measure(vertices: np.ndarray, pose: np.ndarray, footprint: np.ndarray) -> None:
    """Fill in the footprint of a mesh, ignoring the pose's translation."""
    posed = np.empty((2, WIDTH), np.float32)
    bottom, top = floats(math.inf), floats(-math.inf)
    low, high, other_low, other_high = bottom, top, bottom, top
    for first in range(0, vertices.shape[1], WIDTH):
        x, y, z = rotate(pose, load_triple(vertices, first))
        store(posed, 0, x)
        store(posed, WIDTH, y)
        bottom, top = minimum(z, bottom), maximum(z, top)
        # Two chains of comparisons, which the processor runs side by side.
        for lane in range(0, WIDTH, 2):
            one, other = (
                _along(posed[0, lane], posed[1, lane]),
                _along(posed[0, lane + 1], posed[1, lane + 1]),
            )
            low, high = minimum(one, low), maximum(one, high)
            other_low, other_high = minimum(other, other_low), maximum(other, other_high)
    store(footprint, 0, maximum(high, other_high))
    store(footprint, WIDTH, 0.0 - minimum(low, other_low))
    store(posed, 0, bottom)
    store(posed, WIDTH, top)
    footprint[BOTTOM], footprint[TOP] = posed[0].min(), posed[1].max()


@inline
def _along(x: float, y: float) -> Lanes:
    return load(_DIRECTIONS, 0) * x + load(_DIRECTIONS, WIDTH) * y


@inline
def _apart(a: np.ndarray, b: np.ndarray, dx: float, dy: float, gap: float) -> bool:
    """Whether some direction shows a gap between footprint `a` and footprint `b`, moved by (dx, dy)."""
    along = _along(dx, dy)
    ahead, behind = along - load(a, 0) - load(b, WIDTH), 0.0 - along - load(a, WIDTH) - load(b, 0)
    return bits(maximum(ahead, behind) > gap) != 0


@routine
def arrange(
    footprints: np.ndarray, side: float, margin: float, uniforms: np.ndarray, places: np.ndarray
) -> bool:
    """Fill the first two columns of `places` in a square, each with the next pair of `uniforms` that fits.

    False if they run out.
    """
    placed = 0
    for draw in range(0, len(uniforms), 2):
        x, y = side * (uniforms[draw] - 0.5), side * (uniforms[draw + 1] - 0.5)
        fits = True
        for other in range(placed):
            dx, dy = x - places[other, 0], y - places[other, 1]
            fits &= dx * dx + dy * dy >= margin * margin
            fits &= _apart(footprints[other], footprints[placed], dx, dy, 0.005)
        if fits:
            places[placed, 0], places[placed, 1] = x, y
            placed += 1
            if placed == len(places):
                return True
    return False


@routine
def is_clear(footprints: np.ndarray, places: np.ndarray, x: float, y: float, z: float, gap: float) -> bool:
    """Whether a point keeps a gap from every object."""
    point = np.zeros(FOOTPRINT, np.float32)
    for index in range(len(places)):
        dx, dy = places[index, 0] - x, places[index, 1] - y
        above = z > footprints[index, TOP] - footprints[index, BOTTOM] + gap
        if not (above or _apart(point, footprints[index], dx, dy, gap)):
            return False
    return True
