"""Helpers for kernels that walk a mesh by its corners, which are indices into its flat faces."""

import numpy as np

from lsme_env.scenes.jit import inline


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
