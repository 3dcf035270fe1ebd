"""The colour of each sample that sees an object."""

import math

import numpy as np

from lsme_env.scenes.backdrops import GROUND, SKY, SUN, TOWARD_SUN
from lsme_env.scenes.geometry import CORNER, DOWN, EYE, FORWARD, RIGHT
from lsme_env.scenes.jit import inline, kernel
from lsme_env.scenes.raster.lanes import (
    Lanes,
    bits,
    floats,
    gather,
    gather_pairs,
    load,
    maximum,
    merge_block,
    ramp,
    select,
)
from lsme_env.scenes.raster.sampler import level_for, sample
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
    owners, across, n_faces = tiles.view(np.int32), size // 4 + 1, faces.shape[1]
    textured = len(texels) > 0
    level = level_for(levels, _footprint(levels, pose, view))
    stride = colours.shape[2]

    for tile in range(len(touched)):
        if not touched[tile] >> number & 1:
            continue
        top, left = 4 * (tile // across), 4 * (tile % across)
        for corner in range(2):
            at = tile * TILE + corner * SAMPLE
            owner = load(owners, at + OWNER)
            mine = owner >> FACE_BITS == number
            if not bits(mine):
                continue
            depth = 1.0 / select(mine, load(tiles, at + NEARNESS), 1.0)
            wb, wc = load(tiles, at + WEIGHT_B) * depth, load(tiles, at + WEIGHT_C) * depth
            face = select(mine, owner & (1 << FACE_BITS) - 1, 0)
            a, b, c = (
                gather(faces, face) * 3,
                gather(faces, face + n_faces) * 3,
                gather(faces, face + 2 * n_faces) * 3,
            )
            (normal_a, colour_a), (normal_b, colour_b) = gather_pairs(surface, a), gather_pairs(surface, b)
            normal_c, colour_c = gather_pairs(surface, c)

            normal = unit(rotate(pose, add(_blend_bytes(normal_a, normal_b, normal_c, wb, wc), _NORMAL_ZERO)))
            openness = _blend(normal_a >> 24, normal_b >> 24, normal_c >> 24, wb, wc) * (1 / 255)
            paint = scaled(_blend_bytes(colour_a, colour_b, colour_c, wb, wc), 1 / 255)
            if textured:
                uv_a, uv_b, uv_c = gather(surface, a + 2), gather(surface, b + 2), gather(surface, c + 2)
                u = _blend(uv_a & 0xFFFF, uv_b & 0xFFFF, uv_c & 0xFFFF, wb, wc) * 2.0**-16
                v = _blend(uv_a >> 16, uv_b >> 16, uv_c >> 16, wb, wc) * 2.0**-16
                paint = multiply(paint, scaled(sample(texels, level, u, v), 1 / 255))

            x, y = (ramp() & 3) + (left + 0.5 - 0.5 * corner), (ramp() >> 2) + (top + 0.5 - 0.5 * corner)
            ray = add(row(view, CORNER), add(scaled(row(view, RIGHT), x), scaled(row(view, DOWN), y)))
            lit = sunlit(grid, onto, add(row(view, EYE), scaled(ray, depth)), normal)
            albedo, to_eye = multiply(paint, paint), scaled(unit(ray), -1.0)
            linear = _reflected(albedo, colour_a >> 24, normal, to_eye, openness, lit, light)
            colour = select(mine, pack(gamma(linear, 255.0)) | COVERED, 0)
            merge_block(colours, (corner * colours.shape[1] + top) * stride + left, stride, colour)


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
    linear = add(mix(body, room, fresnel), highlight)
    return _roll_off(linear[0]), _roll_off(linear[1]), _roll_off(linear[2])


@inline
def _roll_off(linear: Lanes) -> Lanes:
    """Approach white gently, so that pale objects keep their shape."""
    excess = clamp(linear - 0.65, 0.0, 0.7)
    return clamp(linear, 0.0, 0.65) + excess - excess * excess * (1 / 1.4)
