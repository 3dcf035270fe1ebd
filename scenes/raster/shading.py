"""The colour of each sample that sees an object."""

import math

import numpy as np

from lsme_env.scenes.geometry import CORNER, DOWN, EYE, FORWARD, RIGHT
from lsme_env.scenes.jit import inline, routine
from lsme_env.scenes.raster.handles import faces_of, surface_of, texture_of
from lsme_env.scenes.raster.lanes import (
    WIDTH,
    Lanes,
    bits,
    floats,
    gather,
    gather_pairs,
    ints,
    load,
    merge_block,
    prefetch,
    ramp,
    select,
    store,
)
from lsme_env.scenes.raster.lighting import displayed, reflected
from lsme_env.scenes.raster.sampler import Level, blend_texels, level_for, locate
from lsme_env.scenes.raster.shadows import sunlit
from lsme_env.scenes.raster.vectors import (
    Triple,
    add,
    dot,
    multiply,
    rotate,
    row,
    scaled,
    unit,
    unpack,
)
from lsme_env.scenes.raster.visibility import FACE_BITS, NEARNESS, OWNER, SAMPLE, TILE, WEIGHT_B, WEIGHT_C

COVERED = 1 << 24
"""Set, above its colour, in a sample that sees an object."""
_NORMAL_ZERO = (-127.5, -127.5, -127.5)

# What is known of a tile's samples between the loops of `shade`: single values, then triples.
_DEPTH, _OPENNESS, _FINISH, _U, _V, _LIT = range(6)
_NORMAL, _PAINT, _TO_EYE, _POINT, _FIELDS = range(6, 19, 3)


@routine
def shade(
    handle: np.void,
    pose: np.ndarray,
    view: np.ndarray,
    light: np.ndarray,
    grid: np.ndarray,
    onto: np.ndarray,
    number: int,
    size: int,
    tiles: np.ndarray,
    touched: np.ndarray,
    colours: np.ndarray,
) -> None:
    """Write one object's packed colours into `colours`: an image of centre samples and one of corner samples."""
    faces, surface, (texels, levels, texel_density) = faces_of(handle), surface_of(handle), texture_of(handle)
    for at in range(0, surface.size, WIDTH):
        prefetch(surface, at)
    owners, across, textured = tiles.view(np.int32), size // 4 + 1, len(texels) > 0
    level = level_for(levels, _footprint(texel_density, pose, view))
    starts, found = np.empty(2 * across, np.int64), np.empty((2 * across, _FIELDS, WIDTH), np.float32)

    # A row of tiles goes through several short loops, which the processor overlaps better than one long one.
    for line in range(across):
        count = 0
        for tile in range(line * across, (line + 1) * across):
            if touched[tile] >> number & 1:
                for at in (tile * TILE, tile * TILE + SAMPLE):
                    starts[count] = at
                    count += bits(load(owners, at + OWNER) >> FACE_BITS == number) != 0
        for i in range(count):
            _interpolate(faces, surface, textured, number, tiles, owners, starts[i], found, i)
        for i in range(count if textured else 0):
            _apply_texture(texels, level, found, i)
        for i in range(count):
            _place(pose, view, _first_pixel(starts[i], line, across), found, i)
        for i in range(count):
            point, normal = _get_triple(found, i, _POINT), _get_triple(found, i, _NORMAL)
            _put(found, i, _LIT, sunlit(grid, onto, point, normal))
        for i in range(count):
            _light(light, found, i)
        for i in range(count):
            corner, top, left = _first_pixel(starts[i], line, across)
            mine = load(owners, starts[i] + OWNER) >> FACE_BITS == number
            colour = select(mine, displayed(_get_triple(found, i, _PAINT)) | COVERED, 0)
            merge_block(
                colours, (corner * colours.shape[1] + top) * colours.shape[2] + left, colours.shape[2], colour
            )


@inline
def _first_pixel(start: int, line: int, across: int) -> tuple[int, int, int]:
    """For the samples from `start` on: 1 if they are corners, and their tile's top row and left column."""
    return start // SAMPLE % 2, 4 * line, 4 * (start // TILE - line * across)


@inline
def _interpolate(
    faces: np.ndarray,
    surface: np.ndarray,
    textured: bool,
    number: int,
    tiles: np.ndarray,
    owners: np.ndarray,
    at: int,
    found: np.ndarray,
    i: int,
) -> None:
    """Blend the looks of the vertices around a tile's samples. Lanes of other objects get harmless values."""
    owner, n_faces = load(owners, at + OWNER), faces.shape[1]
    mine = owner >> FACE_BITS == number
    depth = 1.0 / select(mine, load(tiles, at + NEARNESS), 1.0)
    wb, wc = load(tiles, at + WEIGHT_B) * depth, load(tiles, at + WEIGHT_C) * depth
    face = select(mine, owner & (1 << FACE_BITS) - 1, 0)
    a, b, c = (
        gather(faces, face) * 3,
        gather(faces, face + n_faces) * 3,
        gather(faces, face + 2 * n_faces) * 3,
    )
    normal_a, colour_a = gather_pairs(surface, a)
    normal_b, colour_b = gather_pairs(surface, b)
    normal_c, colour_c = gather_pairs(surface, c)

    _put(found, i, _DEPTH, depth)
    _put(found, i, _OPENNESS, _blend(normal_a >> 24, normal_b >> 24, normal_c >> 24, wb, wc) * (1 / 255))
    _put_triple(found, i, _NORMAL, add(_blend_bytes(normal_a, normal_b, normal_c, wb, wc), _NORMAL_ZERO))
    _put_triple(found, i, _PAINT, scaled(_blend_bytes(colour_a, colour_b, colour_c, wb, wc), 1 / 255))
    _put(found, i, _FINISH, colour_a >> 24)
    if textured:
        a, b, c = gather(surface, a + 2), gather(surface, b + 2), gather(surface, c + 2)
        _put(found, i, _U, _blend(a & 0xFFFF, b & 0xFFFF, c & 0xFFFF, wb, wc) * 2.0**-16)
        _put(found, i, _V, _blend(a >> 16, b >> 16, c >> 16, wb, wc) * 2.0**-16)


@inline
def _apply_texture(texels: np.ndarray, level: Level, found: np.ndarray, i: int) -> None:
    texel = blend_texels(texels, level, locate(level, _get(found, i, _U), _get(found, i, _V)))
    _put_triple(found, i, _PAINT, multiply(_get_triple(found, i, _PAINT), scaled(texel, 1 / 255)))


@inline
def _place(
    pose: np.ndarray, view: np.ndarray, first: tuple[int, int, int], found: np.ndarray, i: int
) -> None:
    """Work out where the samples are in the scene, and which way they face."""
    corner, top, left = first
    x, y = (ramp() & 3) + (left + 0.5 - 0.5 * corner), (ramp() >> 2) + (top + 0.5 - 0.5 * corner)
    ray = add(row(view, CORNER), add(scaled(row(view, RIGHT), x), scaled(row(view, DOWN), y)))
    _put_triple(found, i, _NORMAL, unit(rotate(pose, _get_triple(found, i, _NORMAL))))
    _put_triple(found, i, _TO_EYE, scaled(unit(ray), -1.0))
    _put_triple(found, i, _POINT, add(row(view, EYE), scaled(ray, _get(found, i, _DEPTH))))


@inline
def _light(light: np.ndarray, found: np.ndarray, i: int) -> None:
    """Replace the paint with the linear light that it sends to the eye."""
    paint, finish = _get_triple(found, i, _PAINT), ints(_get(found, i, _FINISH))
    normal, to_eye = _get_triple(found, i, _NORMAL), _get_triple(found, i, _TO_EYE)
    openness, lit = _get(found, i, _OPENNESS), _get(found, i, _LIT)
    linear = reflected(multiply(paint, paint), finish, normal, to_eye, openness, lit, light)
    _put_triple(found, i, _PAINT, linear)


@inline
def _get(found: np.ndarray, i: int, field: int) -> Lanes:
    return load(found, (i * _FIELDS + field) * WIDTH)


@inline
def _put(found: np.ndarray, i: int, field: int, values: Lanes) -> None:
    store(found, (i * _FIELDS + field) * WIDTH, values)


@inline
def _get_triple(found: np.ndarray, i: int, field: int) -> Triple:
    return _get(found, i, field), _get(found, i, field + 1), _get(found, i, field + 2)


@inline
def _put_triple(found: np.ndarray, i: int, field: int, values: Triple) -> None:
    for offset in range(3):
        _put(found, i, field + offset, values[offset])


@inline
def _footprint(texel_density: float, pose: np.ndarray, view: np.ndarray) -> float:
    """Texels to a pixel."""
    distance = dot(
        add((pose[0, 3], pose[1, 3], pose[2, 3]), scaled(row(view, EYE), -1.0)), row(view, FORWARD)
    )
    pixel = math.sqrt(dot(row(view, RIGHT), row(view, RIGHT)) / dot(row(pose, 0), row(pose, 0)))
    return 0.7 * texel_density * distance * pixel


@inline
def _blend(a: Lanes, b: Lanes, c: Lanes, weight_b: Lanes, weight_c: Lanes) -> Lanes:
    return floats(a) + floats(b - a) * weight_b + floats(c - a) * weight_c


@inline
def _blend_bytes(a: Lanes, b: Lanes, c: Lanes, weight_b: Lanes, weight_c: Lanes) -> Triple:
    rest = 1.0 - weight_b - weight_c
    return add(scaled(unpack(a), rest), add(scaled(unpack(b), weight_b), scaled(unpack(c), weight_c)))
