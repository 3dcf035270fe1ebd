"""Points, directions and colours as triples of `Lanes` or of plain numbers."""

from typing import TypeAlias

import numpy as np

from lsme_env.scenes.jit import inline
from lsme_env.scenes.raster.lanes import Lanes, floats, ints, load, maximum, minimum, sqrt

Triple: TypeAlias = tuple[Lanes, Lanes, Lanes]

EVEN_BYTES = 0x00FF00FF
"""Masks two channels of a packed colour, so that one integer can do sums on both."""


@inline
def row(matrix: np.ndarray, index: int) -> Triple:
    return matrix[index, 0], matrix[index, 1], matrix[index, 2]


@inline
def load_triple(array: np.ndarray, start: int) -> Triple:
    """Sixteen columns of a (3, N) array."""
    count = array.shape[1]
    return load(array, start), load(array, count + start), load(array, 2 * count + start)


@inline
def add(a: Triple, b: Triple) -> Triple:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@inline
def multiply(a: Triple, b: Triple) -> Triple:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@inline
def scaled(a: Triple, factor: Lanes) -> Triple:
    return a[0] * factor, a[1] * factor, a[2] * factor


@inline
def mix(a: Triple, b: Triple, amount: Lanes) -> Triple:
    return a[0] + (b[0] - a[0]) * amount, a[1] + (b[1] - a[1]) * amount, a[2] + (b[2] - a[2]) * amount


@inline
def dot(a: Triple, b: Triple) -> Lanes:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inline
def unit(a: Triple) -> Triple:
    return scaled(a, 1.0 / sqrt(dot(a, a) + 1e-12))


@inline
def rotate(pose: np.ndarray, a: Triple) -> Triple:
    return dot(row(pose, 0), a), dot(row(pose, 1), a), dot(row(pose, 2), a)


@inline
def transform(pose: np.ndarray, a: Triple) -> Triple:
    return add(rotate(pose, a), (pose[0, 3], pose[1, 3], pose[2, 3]))


@inline
def clamp(values: Lanes, low: float, high: float) -> Lanes:
    """NaN becomes `low`, so the result is always safe in an index."""
    return minimum(maximum(values, low), high)


@inline
def unpack(packed: Lanes) -> Triple:
    """The three low bytes, as floats."""
    return floats(packed & 255), floats(packed >> 8 & 255), floats(packed >> 16 & 255)


@inline
def pack(rgb: Triple) -> Lanes:
    """The reverse of `unpack`, for values that are not negative."""
    r, g, b = minimum(rgb[0] + 0.5, 255.0), minimum(rgb[1] + 0.5, 255.0), minimum(rgb[2] + 0.5, 255.0)
    return ints(r) | ints(g) << 8 | ints(b) << 16


@inline
def gamma(linear: Triple, white: float) -> Triple:
    """Linear light as display values from 0 to `white`. A square root stands in for sRGB's curve."""
    return scaled((sqrt(linear[0]), sqrt(linear[1]), sqrt(linear[2])), white)
