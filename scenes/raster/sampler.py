"""Filtered look-ups in textures: `locate` finds four texels, and `blend_texels` reads them."""

import math

import numpy as np

from lsme_env.scenes.jit import inline
from lsme_env.scenes.raster.lanes import Lanes, floats, floor, gather_pairs, ints
from lsme_env.scenes.raster.vectors import EVEN_BYTES, Triple, clamp
from lsme_env.scenes.texture import LEVELS_PER_OCTAVE

Level = tuple[int, int, int]
"""A row of `Texture.levels`: start, width and height."""


@inline
def level_for(levels: np.ndarray, footprint: float) -> Level:
    """The level whose texels are about `footprint` full-size texels wide."""
    wanted = LEVELS_PER_OCTAVE * math.log2(footprint) + 0.5 if footprint > 1 else 0.0
    level = int(min(wanted, len(levels) - 1))
    return levels[level, 0], levels[level, 1], levels[level, 2]


@inline
def locate(level: Level, u: Lanes, v: Lanes) -> tuple[Lanes, Lanes]:
    """`locate_texel` in a tiling texture, where u and v count repeats across and down."""
    _, width, height = level
    u, v = u - 0.5 / width, v - 0.5 / height
    x, y = clamp(u - floor(u), 0.0, 0.99999) * width, clamp(v - floor(v), 0.0, 0.99999) * height
    return locate_texel(level, x, y)


@inline
def locate_texel(level: Level, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """The index of the texel above and left of (x, y), and the way on from it, as across | down << 8."""
    fixed_x, fixed_y = ints(x * 256.0), ints(y * 256.0)
    return level[0] + (fixed_y >> 8) * (level[1] + 1) + (fixed_x >> 8), (fixed_x & 255) | (fixed_y & 255) << 8


@inline
def blend_texels(texels: np.ndarray, level: Level, place: tuple[Lanes, Lanes]) -> Triple:
    """The bilinear colour, from 0 to 255. Two channels share each multiplication."""
    index, across, down = place[0], place[1] & 255, place[1] >> 8
    a, b = gather_pairs(texels, index)
    c, d = gather_pairs(texels, index + (level[1] + 1))
    red_blue = _blend(_blend(a, b, across) >> 8, _blend(c, d, across) >> 8, down)
    greens = _blend(_greens(a, c), _greens(b, d), across) >> 8
    green = _blend(greens, greens >> 16, down)
    return floats(red_blue >> 8 & 255), floats(green >> 8 & 255), floats(red_blue >> 24)


@inline
def _greens(upper: Lanes, lower: Lanes) -> Lanes:
    return (upper >> 8 & 255) | (lower << 8 & 0xFF0000)


@inline
def _blend(a: Lanes, b: Lanes, amount: Lanes) -> Lanes:
    """Bytes 0 and 2, blended by amount / 256, as two 16-bit numbers."""
    a, b = a & EVEN_BYTES, b & EVEN_BYTES
    return (a << 8) + 0x00800080 + (b - a) * amount
