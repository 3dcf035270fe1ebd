"""The colour of each sample that sees an object."""

import math

import numpy as np

from lsme_env.scenes.backdrops import GROUND, SKY, SUN, TOWARD_SUN
from lsme_env.scenes.geometry import CORNER, DOWN, EYE, FORWARD, RIGHT
from lsme_env.scenes.jit import inline, kernel
from lsme_env.scenes.raster.lanes import (
    WIDTH,
    Lanes,
    bits,
    floats,
    gather,
    gather_pairs,
    load,
    maximum,
    merge_block,
    prefetch,
    ramp,
    select,
    store,
)
from lsme_env.scenes.raster.sampler import blend_texels, level_for, locate
from lsme_env.scenes.raster.shadows import sunlit
from lsme_env.scenes.raster.vectors import (
    Triple,
    add,
    clamp,
    dot,
    gamma,
    mix,
    multiply,
    pack,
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
_DEPTH, _OPENNESS, _U, _V, _LIT, _NORMAL, _PAINT, _TO_EYE, _POINT, _FIELDS = 0, 1, 2, 3, 4, 5, 8, 11, 14, 17
"""What is known of a tile's samples between the loops of `shade`. The last four fields are triples."""


@kernel
def shade(
    faces: np.ndarray,
    surface: np.ndarray,
    texels: np.ndarray,
    levels: np.ndarray,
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
    for at in range(0, surface.size, WIDTH):
        prefetch(surface, at)
    owners, across = tiles.view(np.int32), size // 4 + 1
    level = level_for(levels, _footprint(levels, pose, view))
    starts, found = np.empty(2 * across, np.int64), np.empty((2 * across, _FIELDS, WIDTH), np.float32)
    finishes = np.empty((2 * across, WIDTH), np.int32)

    # A row of tiles goes through several short loops, which the processor overlaps better than one long one.
    for line in range(across):
        count = 0
        for tile in range(line * across, (line + 1) * across):
            if touched[tile] >> number & 1:
                for at in (tile * TILE, tile * TILE + SAMPLE):
                    starts[count] = at
                    count += bits(load(owners, at + OWNER) >> FACE_BITS == number) != 0
        for i in range(count):
            _interpolate(
                faces, surface, len(texels) > 0, number, tiles, owners, starts[i], found, finishes, i
            )
        for i in range(count if len(texels) else 0):
            place = locate(level, _get(found, i, _U), _get(found, i, _V))
            grain = scaled(blend_texels(texels, level, place), 1 / 255)
            _put_triple(found, i, _PAINT, multiply(_get_triple(found, i, _PAINT), grain))
        for i in range(count):
            left, corner = 4 * (starts[i] // TILE - line * across), starts[i] // SAMPLE % 2
            x, y = (ramp() & 3) + (left + 0.5 - 0.5 * corner), (ramp() >> 2) + (4 * line + 0.5 - 0.5 * corner)
            ray = add(row(view, CORNER), add(scaled(row(view, RIGHT), x), scaled(row(view, DOWN), y)))
            _put_triple(found, i, _NORMAL, unit(rotate(pose, _get_triple(found, i, _NORMAL))))
            _put_triple(found, i, _TO_EYE, scaled(unit(ray), -1.0))
            _put_triple(found, i, _POINT, add(row(view, EYE), scaled(ray, _get(found, i, _DEPTH))))
        for i in range(count):
            _put(
                found,
                i,
                _LIT,
                sunlit(grid, onto, _get_triple(found, i, _POINT), _get_triple(found, i, _NORMAL)),
            )
        for i in range(count):
            paint, normal, to_eye = (
                _get_triple(found, i, _PAINT),
                _get_triple(found, i, _NORMAL),
                _get_triple(found, i, _TO_EYE),
            )
            finish, openness, lit = load(finishes, i * WIDTH), _get(found, i, _OPENNESS), _get(found, i, _LIT)
            _put_triple(
                found,
                i,
                _PAINT,
                _reflected(multiply(paint, paint), finish, normal, to_eye, openness, lit, light),
            )
        for i in range(count):
            left, corner = 4 * (starts[i] // TILE - line * across), starts[i] // SAMPLE % 2
            r, g, b = _get_triple(found, i, _PAINT)
            colour = pack(gamma((_roll_off(r), _roll_off(g), _roll_off(b)), 255.0)) | COVERED
            mine = load(owners, starts[i] + OWNER) >> FACE_BITS == number
            at = (corner * colours.shape[1] + 4 * line) * colours.shape[2] + left
            merge_block(colours, at, colours.shape[2], select(mine, colour, 0))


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
    finishes: np.ndarray,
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
    store(finishes, i * WIDTH, colour_a >> 24)
    if textured:
        a, b, c = gather(surface, a + 2), gather(surface, b + 2), gather(surface, c + 2)
        _put(found, i, _U, _blend(a & 0xFFFF, b & 0xFFFF, c & 0xFFFF, wb, wc) * 2.0**-16)
        _put(found, i, _V, _blend(a >> 16, b >> 16, c >> 16, wb, wc) * 2.0**-16)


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
def _footprint(levels: np.ndarray, pose: np.ndarray, view: np.ndarray) -> float:
    """Texels to a pixel, if the texture's width spans the object."""
    distance = dot(
        add((pose[0, 3], pose[1, 3], pose[2, 3]), scaled(row(view, EYE), -1.0)), row(view, FORWARD)
    )
    pixel = math.sqrt(dot(row(view, RIGHT), row(view, RIGHT)) / dot(row(pose, 0), row(pose, 0)))
    return 0.7 * levels[0, 1] * distance * pixel


@inline
def _blend(a: Lanes, b: Lanes, c: Lanes, weight_b: Lanes, weight_c: Lanes) -> Lanes:
    return floats(a) + floats(b - a) * weight_b + floats(c - a) * weight_c


@inline
def _blend_bytes(a: Lanes, b: Lanes, c: Lanes, weight_b: Lanes, weight_c: Lanes) -> Triple:
    rest = 1.0 - weight_b - weight_c
    return add(scaled(unpack(a), rest), add(scaled(unpack(b), weight_b), scaled(unpack(c), weight_c)))


@inline
def _reflected(
    albedo: Triple,
    finish: Lanes,
    normal: Triple,
    to_eye: Triple,
    openness: Lanes,
    lit: Lanes,
    light: np.ndarray,
) -> Triple:
    """Linear light toward the eye: matte, a highlight from the window, and the room mirrored."""
    toward_sun, sun, sky, ground = (
        row(light, TOWARD_SUN),
        row(light, SUN),
        row(light, SKY),
        row(light, GROUND),
    )
    gloss, metal = floats(finish & 127) * (1 / 127), finish >= 128
    facing = clamp(dot(normal, to_eye), 0.0, 1.0)
    exposed = 0.22 + 0.78 * openness

    # Some light wraps past the edge of the lit side, as it does from a wide window.
    key = maximum(dot(normal, toward_sun) * 0.85 + 0.15, 0.0) * lit
    # The wall behind the camera lights the side that it sees, so a backlit object still shows its colours.
    ambient = add(mix(ground, sky, 0.5 + 0.5 * normal[2]), scaled(sky, 0.45 * facing))
    matte = add(scaled(ambient, exposed), scaled(sun, key * (0.6 + 0.4 * openness)))

    mirrored = add(scaled(normal, 2.0 * facing), scaled(to_eye, -1.0))
    room = scaled(
        mix(scaled(ground, 0.6), scaled(sky, 2.0), clamp(0.35 + 1.6 * mirrored[2], 0.0, 1.0)), exposed
    )
    glint = maximum(1.0 - (1.0 - dot(mirrored, toward_sun)) * (1.2 + 9.0 * gloss * gloss), 0.0)
    glint *= glint
    highlight = scaled(sun, glint * glint * lit * (0.03 + 1.1 * gloss * gloss))
    grazing = (1.0 - facing) * (1.0 - facing)
    fresnel = (0.02 + 0.3 * grazing * grazing) * (0.25 + gloss)

    body = multiply(albedo, mix(matte, add(room, highlight), select(metal, 0.65, 0.0)))
    return add(mix(body, room, fresnel), highlight)


@inline
def _roll_off(linear: Lanes) -> Lanes:
    """Approach white gently, so that pale objects keep their shape."""
    excess = clamp(linear - 0.65, 0.0, 0.7)
    return clamp(linear, 0.0, 0.65) + excess - excess * excess * (1 / 1.4)
