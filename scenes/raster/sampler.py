"""Filtered look-ups in textures."""

import math

import numpy as np

from lsme_env.scenes.jit import inline
from lsme_env.scenes.raster.lanes import Lanes, floats, floor, gather_pairs, ints
from lsme_env.scenes.raster.vectors import Triple, clamp
from lsme_env.scenes.texture import LEVELS_PER_OCTAVE

_EVEN_BYTES = 0x00FF00FF


@inline
def level_for(levels: np.ndarray, footprint: float) -> tuple[int, int, int]:
    """The start, width and height of the level whose texels are `footprint` full-size texels wide."""
    wanted = LEVELS_PER_OCTAVE * math.log2(footprint) if footprint > 1 else 0.0
    level = int(min(wanted, len(levels) - 1))
    return levels[level, 0], levels[level, 1], levels[level, 2]


@inline
def sample(texels: np.ndarray, level: tuple[int, int, int], u: Lanes, v: Lanes) -> Triple:
    """A tiling texture's colour from 0 to 255, where u and v count repeats across and down."""
    start, width, height = level
    u, v = u - 0.5 / width, v - 0.5 / height
    x, y = clamp(u - floor(u), 0.0, 0.99999) * width, clamp(v - floor(v), 0.0, 0.99999) * height
    return bilinear(texels, start, width + 1, x, y)


@inline
def bilinear(texels: np.ndarray, start: int, stride: int, x: Lanes, y: Lanes) -> Triple:
    """Blend the four texels around (x, y). Two channels share each multiplication."""
    fixed_x, fixed_y = ints(x * 256.0), ints(y * 256.0)
    index = start + (fixed_y >> 8) * stride + (fixed_x >> 8)
    a, b = gather_pairs(texels, index)
    c, d = gather_pairs(texels, index + stride)
    across, down = fixed_x & 255, fixed_y & 255
    red_blue = _blend(_blend(a, b, across) >> 8, _blend(c, d, across) >> 8, down)
    greens = _blend(_greens(a, c), _greens(b, d), across) >> 8
    green = _blend(greens, greens >> 16, down)
    return (
        floats(red_blue & 0xFFFF) * (1 / 256),
        floats(green & 0xFFFF) * (1 / 256),
        floats(red_blue >> 16) * (1 / 256),
    )


@inline
def _greens(upper: Lanes, lower: Lanes) -> Lanes:
    return (upper >> 8 & 255) | (lower << 8 & 0xFF0000)


@inline
def _blend(a: Lanes, b: Lanes, amount: Lanes) -> Lanes:
    """Bytes 0 and 2, blended by amount / 256, as two 16-bit numbers."""
    return (a & _EVEN_BYTES) * (256 - amount) + (b & _EVEN_BYTES) * amount
