"""All of a mesh's textures as one small picture, with their repeats written out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from lsme_env.scenes.importing.columns import COLOUR, MATERIAL, UV, areas, only
from lsme_env.scenes.importing.parts import Material
from lsme_env.scenes.modelling.solid import Solid

_DENSITY = 256
"""Texels along the mesh's longest side. That is more than an image of 448 pixels shows of it."""
_SIDE = 512
"""The picture has about this many texels, squared, at most."""
_GUTTER = 8
_WHITE = 32
"""The side of the tile that untextured faces read."""


class Atlas(NamedTuple):
    image: np.ndarray
    """(H, W, 3) uint8."""
    density: float


class _Patch(NamedTuple):
    """The faces that use one texture."""

    texture: Image.Image
    faces: np.ndarray
    uv: np.ndarray
    """From 0 to a few repeats."""
    texels_per_repeat: np.ndarray


def texels_at(texture: Image.Image, uv: np.ndarray) -> np.ndarray:
    """(..., 4) uint8: the nearest texels of a tiling texture."""
    column, row = np.moveaxis(np.floor(uv % 1 * texture.size).astype(int) % texture.size, -1, 0)
    return np.asarray(texture)[row, column]


def mean_colour(texture: Image.Image) -> np.ndarray:
    """sRGB from 0 to 1."""
    return np.asarray(texture.resize((1, 1), Image.Resampling.BOX))[0, 0, :3] / 255


def paint_atlas(solid: Solid, materials: Sequence[Material]) -> Atlas | None:
    """Rewrite the corners' uv to point into a new atlas. None if no face needs a texture."""
    used = solid.corners[:, 0, MATERIAL].astype(int)
    sharing: dict[int, tuple[Image.Image, list[int]]] = {}
    for number in np.unique(used):
        if texture := materials[number].texture:
            sharing.setdefault(id(texture), (texture, []))[1].append(number)
    found = (
        _patch(solid, texture, np.flatnonzero(np.isin(used, some))) for texture, some in sharing.values()
    )
    patches = [patch for patch in found if patch]
    solid.corners[..., UV] = 0
    if not patches:
        return None

    wanted = [patch.uv.max(axis=(0, 1)) * patch.texels_per_repeat for patch in patches]
    shrink = min(1, _SIDE / math.sqrt(sum(np.prod(size) for size in wanted) + 1))
    tiles = [np.full((_WHITE, _WHITE, 3), 255, np.uint8)]
    repeats = [np.maximum(np.rint(shrink * patch.texels_per_repeat), 1).astype(int) for patch in patches]
    tiles += map(_tile, patches, repeats)
    places, size = _shelved([tile.shape[:2] for tile in tiles])

    image = np.full((size[1], size[0], 3), 255, np.uint8)
    for tile, (left, top) in zip(tiles, places, strict=True):
        image[top : top + tile.shape[0], left : left + tile.shape[1]] = tile
    solid.corners[..., UV] = (places[0] + _WHITE / 2) / size
    for patch, repeat, place in zip(patches, repeats, places[1:], strict=True):
        solid.corners[patch.faces, :, UV] = (place + _GUTTER + patch.uv * repeat) / size
    return Atlas(image, shrink * _DENSITY)


def _patch(solid: Solid, texture: Image.Image, faces: np.ndarray) -> _Patch | None:
    """Faces that show one texel, or too many repeats to see, are painted a plain colour and left out."""
    uv = solid.corners[faces, :, UV].astype(float)
    spans = np.ptp(uv, axis=1)
    in_a_texel = (spans * texture.size < 1).all(axis=1)
    solid.corners[faces[in_a_texel], :, COLOUR] *= (
        texels_at(texture, uv[in_a_texel].mean(axis=1))[:, None, :3] / 255
    )
    faces, uv, spans = faces[~in_a_texel], uv[~in_a_texel], spans[~in_a_texel]
    if not len(faces):
        return None

    # How far one goes on the surface for one repeat in u, and in v.
    triangles, weights = solid.vertices[solid.faces[faces]], areas(only(solid, faces))
    (u1, u2), (v1, v2) = (uv[:, 1:] - uv[:, :1]).T
    a, b = triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    lengths = np.linalg.norm([a * v2[:, None] - b * v1[:, None], b * u1[:, None] - a * u2[:, None]], axis=2)
    lengths = (lengths + 1e-9) / (np.abs(u1 * v2 - u2 * v1) + 1e-12)
    length = np.quantile(
        lengths, 0.5, axis=1, weights=np.tile(weights + 1e-15, (2, 1)), method="inverted_cdf"
    )

    too_fine = (spans > np.maximum(2, 2 / length)).any(axis=1) | (length.max() * _DENSITY < 1)
    solid.corners[faces[too_fine], :, COLOUR] *= mean_colour(texture)
    faces, uv = faces[~too_fine], uv[~too_fine]
    if not len(faces):
        return None
    uv -= np.floor(uv.min(axis=1, keepdims=True) + 1e-4)
    return _Patch(
        texture, faces, uv, np.minimum(length * _DENSITY, _SIDE / np.maximum(uv.max(axis=(0, 1)), 1))
    )


def _tile(patch: _Patch, repeat: np.ndarray) -> np.ndarray:
    """The texture at `repeat` texels a repeat, over all of the patch's uv and a gutter."""
    small = np.asarray(patch.texture.resize(tuple(repeat), Image.Resampling.BILINEAR))
    # What is cut away has an arbitrary colour, which would fringe what is left.
    rgb = np.where(
        small[..., 3:] > 32, small[..., :3], np.rint(255 * mean_colour(patch.texture)).astype(np.uint8)
    )
    reach = patch.uv.max(axis=(0, 1))
    columns, rows = (
        # A picture that is not repeated must not pick up its own far edge.
        places.clip(0, side - 1) if repeats < 1.001 else places % side
        for side, repeats in zip(repeat, reach, strict=True)
        for places in [np.arange(-_GUTTER, math.ceil(side * repeats) + _GUTTER)]
    )
    return rgb[rows[:, None], columns]


def _shelved(shapes: Sequence[tuple[int, ...]]) -> tuple[np.ndarray, np.ndarray]:
    """Pack (height, width) rectangles in rows, tallest first. Returns their (left, top) and the whole's size."""
    heights, widths = -(-np.array(shapes).T // 8) * 8
    width = max(widths.max(), math.isqrt(int(1.2 * heights @ widths)))
    places, left, top, bottom = np.zeros((len(shapes), 2), int), 0, 0, 0
    for index in np.argsort(-heights, kind="stable"):
        if left + widths[index] > width:
            left, top = 0, bottom
        places[index] = left, top
        left, bottom = left + widths[index], max(bottom, top + heights[index])
    return places, np.array([(places[:, 0] + widths).max(), bottom])
