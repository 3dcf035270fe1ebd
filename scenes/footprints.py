"""The room that a posed object takes up, and finding places where objects do not touch.

A footprint is how far the object reaches from its position in each of 32 level directions: a convex
outline that holds every vertex. Objects whose footprints are apart cannot intersect.
"""

import math

import numpy as np

from lsme_env.scenes.geometry import cos_sin
from lsme_env.scenes.jit import inline, kernel
from lsme_env.scenes.raster.lanes import WIDTH, Lanes, bits, floats, load, maximum, minimum, store
from lsme_env.scenes.raster.vectors import load_triple, rotate

BOTTOM, TOP = 2 * WIDTH, 2 * WIDTH + 1
FOOTPRINT = 2 * WIDTH + 2
"""Floats in a footprint: the reaches, the reaches in the opposite directions, then the lowest and highest z."""

_DIRECTIONS = np.array([cos_sin(180 * i / WIDTH) for i in range(WIDTH)], np.float32).T.copy()


@kernel
def measure(vertices: np.ndarray, pose: np.ndarray, footprint: np.ndarray) -> None:
    """Fill in the footprint of a mesh, ignoring the pose's translation."""
    posed = np.empty_like(vertices)
    low, high = floats(math.inf), floats(-math.inf)
    for first in range(0, vertices.shape[1], WIDTH):
        x, y, z = rotate(pose, load_triple(vertices, first))
        store(posed[0], first, x)
        store(posed[1], first, y)
        low, high = minimum(z, low), maximum(z, high)
    store(posed[2], 0, low)
    footprint[BOTTOM] = posed[2, :WIDTH].min()
    store(posed[2], 0, high)
    footprint[TOP] = posed[2, :WIDTH].max()

    low, high = floats(math.inf), floats(-math.inf)
    for vertex in range(vertices.shape[1]):
        along = _along(posed[0, vertex], posed[1, vertex])
        low, high = minimum(along, low), maximum(along, high)
    store(footprint, 0, high)
    store(footprint, WIDTH, 0.0 - low)


@inline
def _along(x: float, y: float) -> Lanes:
    return load(_DIRECTIONS, 0) * x + load(_DIRECTIONS, WIDTH) * y


@inline
def _apart(a: np.ndarray, b: np.ndarray, dx: float, dy: float, gap: float) -> bool:
    """Whether some direction shows a gap between footprint `a` and footprint `b`, moved by (dx, dy)."""
    along = _along(dx, dy)
    ahead, behind = along - load(a, 0) - load(b, WIDTH), 0.0 - along - load(a, WIDTH) - load(b, 0)
    return bits(maximum(ahead, behind) > gap) != 0


@kernel
def arrange(
    footprints: np.ndarray, side: float, margin: float, uniforms: np.ndarray, places: np.ndarray
) -> bool:
    """Fill (n, 2) `places` in a square, each with the next pair of `uniforms` that fits. False if they run out."""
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


@kernel
def is_clear(footprints: np.ndarray, places: np.ndarray, x: float, y: float, z: float, gap: float) -> bool:
    """Whether a point keeps a gap from every object."""
    point = np.zeros(FOOTPRINT, np.float32)
    for index in range(len(places)):
        dx, dy = places[index, 0] - x, places[index, 1] - y
        above = z > footprints[index, TOP] - footprints[index, BOTTOM] + gap
        if not (above or _apart(point, footprints[index], dx, dy, gap)):
            return False
    return True
