"""Helpers for kernels that walk a mesh by its corners, which are indices into its flat faces."""

import numpy as np

from lsme_env.scenes.jit import inline, kernel


@kernel
def fan_out(vertex: np.ndarray, n_vertices: int) -> tuple[np.ndarray, np.ndarray]:
    """`fans` and `bounds`, such that `fans[bounds[v] : bounds[v + 1]]` are the corners at vertex v, in order."""
    bounds, fans = np.zeros(n_vertices + 2, np.int64), np.empty(len(vertex), np.int64)
    for corner in range(len(vertex)):
        bounds[vertex[corner] + 2] += 1
    for index in range(1, len(bounds)):
        bounds[index] += bounds[index - 1]
    for corner in range(len(vertex)):
        fans[bounds[vertex[corner] + 1]] = corner
        bounds[vertex[corner] + 1] += 1
    return fans, bounds


@inline
def after(corner: int) -> int:
    return corner - corner % 3 + (corner + 1) % 3


@inline
def before(corner: int) -> int:
    return corner - corner % 3 + (corner + 2) % 3


@inline
def between(points: np.ndarray, a: int, b: int) -> tuple:
    return points[b, 0] - points[a, 0], points[b, 1] - points[a, 1], points[b, 2] - points[a, 2]


@inline
def cross(a: tuple, b: tuple) -> tuple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
