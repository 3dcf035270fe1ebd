"""Removes the slivers left where parts meet and paint is cut: half of a many-part toy's triangles."""

import numpy as np

from lsme_env.scenes.jit import inline, kernel
from lsme_env.scenes.modelling.corners import after, before, between, cross, fan_out
from lsme_env.scenes.modelling.solid import Solid, are_triangles, snapped
from lsme_env.scenes.raster.vectors import dot

_TOLERANCE = 0.0016
"""How far one collapse may move the surface or a paint's outline, on a model 1 long."""
_LONGEST_EDGE = 0.035
"""Longer edges stay, because blush and occlusion need their vertices."""
_PASSES = 7


def thinned(solid: Solid) -> Solid:
    """A solid without the short edges that do not show."""
    vertices, faces, corners = solid
    vertices, faces, corners = snapped(vertices), faces.copy(), corners.copy()
    for _ in range(_PASSES):
        starts, ends = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
        lengths = snapped(np.linalg.norm(vertices[starts] - vertices[ends], axis=1))
        short = np.flatnonzero(lengths < _LONGEST_EDGE)
        short = short[np.argsort(lengths[short], kind="stable")]
        fans, bounds = fan_out(starts, len(vertices))
        _collapse(vertices, faces.reshape(-1), corners.reshape(faces.size, -1), short, fans, bounds)
        kept = are_triangles(faces)
        faces, corners = faces[kept], corners[kept]
    used, renumbered = np.unique(faces, return_inverse=True)
    return Solid(vertices[used], renumbered.reshape(-1, 3), corners)


@kernel
def _collapse(
    points: np.ndarray,
    vertex: np.ndarray,
    looks: np.ndarray,
    edges: np.ndarray,
    fans: np.ndarray,
    bounds: np.ndarray,
) -> None:
    """Move the start of each edge onto its end where that is harmless, at most once in a neighbourhood.

    `vertex` and `looks` have a row for each corner, and an edge is named by the corner where it starts.
    `fans[bounds[v] : bounds[v + 1]]` are the corners at vertex v.
    """
    touched = np.zeros(len(points), np.bool_)
    for edge in edges:
        start, end = vertex[edge], vertex[after(edge)]
        if touched[start] or touched[end]:
            continue
        fan = fans[bounds[start] : bounds[start + 1]]
        shared, twin = 0, edge
        for corner in fan:
            if vertex[before(corner)] == end:
                twin = corner
            for other in fans[bounds[end] : bounds[end + 1]]:
                shared += vertex[after(corner)] == vertex[after(other)]
        # With any more neighbours in common, the surface would pinch.
        if shared != 2 or not _is_harmless(points, vertex, looks, fan, start, end):
            continue
        for corner in fan:
            touched[vertex[after(corner)]] = True
            vertex[corner] = end
            if corner != edge and corner != twin:
                for old, new in ((edge, after(edge)), (twin, before(twin))):
                    if _alike(looks, corner, old):
                        for column in range(looks.shape[1]):
                            looks[corner, column] = looks[new, column]
                        break


@inline
def _is_harmless(
    points: np.ndarray, vertex: np.ndarray, looks: np.ndarray, fan: np.ndarray, start: int, end: int
) -> bool:
    """Whether moving `start` to `end` flips no triangle, and keeps the surface and its outlines in place."""
    step = between(points, start, end)
    for corner in fan:
        a, b = vertex[after(corner)], vertex[before(corner)]
        if a != end and b != end:
            old = cross(between(points, start, a), between(points, start, b))
            new = cross(between(points, end, a), between(points, end, b))
            if dot(old, new) < 0.3 * np.sqrt(dot(old, old) * dot(new, new)):
                return False
            if dot(old, step) ** 2 > _TOLERANCE**2 * dot(old, old):
                return False
        for other in fan:
            if vertex[before(other)] == a and not _alike(looks, corner, other):
                outline = between(points, end, a)
                swept = cross(step, outline)
                if dot(swept, swept) > _TOLERANCE**2 * dot(outline, outline):
                    return False
    return True


@inline
def _alike(looks: np.ndarray, a: int, b: int) -> bool:
    difference = 0.0
    for column in range(looks.shape[1]):
        difference += abs(looks[a, column] - looks[b, column])
    return difference < 0.1
