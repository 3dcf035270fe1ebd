"""Edge collapses, cheapest first by Garland and Heckbert's quadrics, for any soup of painted triangles.

A corner is an index into the flat faces, and `fans[bounds[v] : bounds[v + 1]]` are the corners at vertex v.
A collapse moves a vertex onto a neighbour, so no new position or texture coordinate is ever made up.
"""

import math

import numpy as np

from lsme_env.scenes.importing.columns import COLOUR, MATERIAL, N_COLUMNS
from lsme_env.scenes.jit import inline, kernel
from lsme_env.scenes.modelling.corners import after, before, between, cross
from lsme_env.scenes.raster.vectors import dot

_RED = COLOUR.start
_SURFACE, _OUTLINE = 0, 1
"""A vertex has a quadric for its faces' planes, and one for the borders and seams through it."""
_MOST_NEIGHBOURS = 64
"""A hub stays where it is, so that the time for a collapse is bounded."""


@kernel
def add_planes(
    points: np.ndarray,
    vertex: np.ndarray,
    looks: np.ndarray,
    fans: np.ndarray,
    bounds: np.ndarray,
    quadrics: np.ndarray,
) -> None:
    """Fill the zeroed (V, 2, 11) quadrics: ten coefficients and a weight."""
    for corner in range(len(vertex)):
        start, end = vertex[corner], vertex[after(corner)]
        edge = between(points, start, end)
        normal = cross(edge, between(points, start, vertex[before(corner)]))
        _add_plane(quadrics, start, _SURFACE, points, normal)

        twins = seams = 0
        near = start if bounds[start + 1] - bounds[start] < bounds[end + 1] - bounds[end] else end
        for index in range(bounds[near], bounds[near + 1]):
            twin = before(fans[index]) if near == start else fans[index]
            if vertex[twin] == end and vertex[after(twin)] == start:
                twins += 1
                seams += not (_alike(looks, corner, after(twin)) and _alike(looks, after(corner), twin))
        if twins != 1 or seams:
            scale = 1 / math.sqrt(dot(normal, normal) + 1e-40)
            across = cross(edge, (normal[0] * scale, normal[1] * scale, normal[2] * scale))
            for one in (start, end):
                _add_plane(quadrics, one, _OUTLINE, points, across)


@inline
def _add_plane(quadrics: np.ndarray, at: int, kind: int, points: np.ndarray, normal: tuple) -> None:
    """The plane through a vertex, weighted by its normal's length."""
    weight = math.sqrt(dot(normal, normal)) + 1e-20
    plane = normal[0], normal[1], normal[2], -dot(normal, (points[at, 0], points[at, 1], points[at, 2]))
    index = 0
    for i in range(4):
        for j in range(i + 1):
            quadrics[at, kind, index] += plane[i] * plane[j] * (1 if i == j else 2) / weight
            index += 1
    quadrics[at, kind, 10] += weight


@inline
def _error(quadrics: np.ndarray, points: np.ndarray, start: int, end: int) -> float:
    """The mean squared distance from `end` to the planes of `start`."""
    point, total = (points[end, 0], points[end, 1], points[end, 2], 1.0), 0.0
    for kind in range(2):
        index, error = 0, 0.0
        for i in range(4):
            for j in range(i + 1):
                error += quadrics[start, kind, index] * point[i] * point[j]
                index += 1
        total += error / (quadrics[start, kind, 10] + 1e-30)
    return total


@kernel
def price(points: np.ndarray, vertex: np.ndarray, quadrics: np.ndarray, costs: np.ndarray) -> None:
    """Fill `costs`: at 2c, of moving corner c's vertex to the next corner's, and at 2c + 1 to the one before."""
    for move in range(len(costs)):
        start, end = vertex[move // 2], vertex[before(move // 2) if move % 2 else after(move // 2)]
        edge = between(points, start, end)
        # On a plane all moves are free, and the short ones should go first.
        costs[move] = _error(quadrics, points, start, end) + 1e-8 * dot(edge, edge)


@kernel
def collapse(
    points: np.ndarray,
    vertex: np.ndarray,
    looks: np.ndarray,
    fans: np.ndarray,
    bounds: np.ndarray,
    quadrics: np.ndarray,
    moves: np.ndarray,
    tolerance: float,
    most: int,
) -> None:
    """Make up to `most` of the moves that `price` numbered, at most one in a neighbourhood."""
    touched, marks = np.zeros(len(points), np.bool_), np.full(len(points), -1)
    moved = np.empty((_MOST_NEIGHBOURS, N_COLUMNS), np.float32)
    for move in moves:
        start, end = vertex[move // 2], vertex[before(move // 2) if move % 2 else after(move // 2)]
        fan, far_fan = fans[bounds[start] : bounds[start + 1]], fans[bounds[end] : bounds[end + 1]]
        if (
            touched[start]
            or touched[end]
            or len(fan) > _MOST_NEIGHBOURS
            or len(far_fan) > 64 * _MOST_NEIGHBOURS
        ):
            continue
        if _pinches(vertex, fan, far_fan, end, marks, move):
            continue
        _move_looks(vertex, looks, fan, end, moved)
        if not _is_harmless(points, vertex, looks, moved, fan, start, end, tolerance):
            continue
        for index, corner in enumerate(fan):
            touched[vertex[after(corner)]] = touched[vertex[before(corner)]] = True
            vertex[corner] = end
            for column in range(N_COLUMNS):
                looks[corner, column] = moved[index, column]
        touched[start] = True
        for kind in range(2):
            for index in range(11):
                quadrics[end, kind, index] += quadrics[start, kind, index]
        most -= 1
        if most <= 0:
            break


@inline
def _pinches(
    vertex: np.ndarray, fan: np.ndarray, far_fan: np.ndarray, end: int, marks: np.ndarray, mark: int
) -> bool:
    """Whether the ends share a neighbour off the faces between them. Such a move would flatten a thin rod."""
    for corner in fan:
        marks[vertex[after(corner)]] = marks[vertex[before(corner)]] = mark
    for corner in fan:
        if vertex[after(corner)] == end or vertex[before(corner)] == end:
            marks[vertex[after(corner)]] = marks[vertex[before(corner)]] = -1
    shared = False
    for corner in far_fan:
        shared |= marks[vertex[after(corner)]] == mark or marks[vertex[before(corner)]] == mark
    return shared


@inline
def _move_looks(vertex: np.ndarray, looks: np.ndarray, fan: np.ndarray, end: int, moved: np.ndarray) -> None:
    """A moved corner takes its look from the far end of the edge, on its own side of any seam."""
    for index, corner in enumerate(fan):
        source = corner
        for other in fan:
            for far in (after(other), before(other)):
                if vertex[far] == end and _alike(looks, corner, other):
                    source = far
        for column in range(N_COLUMNS):
            moved[index, column] = looks[source, column]


@inline
def _is_harmless(
    points: np.ndarray,
    vertex: np.ndarray,
    looks: np.ndarray,
    moved: np.ndarray,
    fan: np.ndarray,
    start: int,
    end: int,
    tolerance: float,
) -> bool:
    """Whether a face is left, none turns over, and the paint where `start` was stays nearly in place."""
    step, most_inside, slip = between(points, end, start), -math.inf, math.inf
    for index, corner in enumerate(fan):
        a, b = after(corner), before(corner)
        if vertex[a] == end or vertex[b] == end:
            continue
        to_a, to_b = between(points, end, vertex[a]), between(points, end, vertex[b])
        old = cross(between(points, start, vertex[a]), between(points, start, vertex[b]))
        new = cross(to_a, to_b)
        squared = dot(new, new)
        if dot(old, old) > 0 and dot(old, new) <= 0.3 * math.sqrt(dot(old, old) * squared):
            return False

        weight_a, weight_b = (
            dot(cross(step, to_b), new) / (squared + 1e-40),
            dot(cross(to_a, step), new) / (squared + 1e-40),
        )
        inside = min(weight_a, weight_b, 1 - weight_a - weight_b)
        if inside > most_inside:
            most_inside, uv_error, uv_span, colour_error = inside, 0.0, 1e-12, 0.0
            for column in range(MATERIAL):
                here = moved[index, column]
                along_a, along_b = looks[a, column] - here, looks[b, column] - here
                error = (here + weight_a * along_a + weight_b * along_b - looks[corner, column]) ** 2
                if column < _RED:
                    uv_error, uv_span = uv_error + error, uv_span + along_a**2 + along_b**2
                else:
                    colour_error += error
            # Both become distances on the surface.
            slip = min(uv_error / uv_span * (dot(to_a, to_a) + dot(to_b, to_b)), dot(step, step))
            slip += min(colour_error, 1.0) * dot(step, step)
    return slip < (2 * tolerance) ** 2


@inline
def _alike(looks: np.ndarray, a: int, b: int) -> bool:
    difference = 0.0
    for column in range(N_COLUMNS):
        difference += abs(looks[a, column] - looks[b, column]) * (200 if column < _RED else 1)
    return difference < 0.2
