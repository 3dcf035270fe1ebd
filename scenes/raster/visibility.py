"""The mask pass: which triangle each sample sees.

Every pixel has two samples. The one at its centre makes the masks and depth. The one at its top left corner
only smooths colour. Samples are stored in tiles of 4×4 pixels, one `Lanes` each.

Vertices snap to a subpixel grid and coverage is decided in integers. The rest is single IEEE operations, so
masks are the same on every processor.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from lsme_env.scenes.geometry import DOWN, EYE, FORWARD, RIGHT
from lsme_env.scenes.jit import inline, routine
from lsme_env.scenes.raster.lanes import (
    WIDTH,
    Lanes,
    absolute,
    bits,
    count,
    floats,
    gather,
    ints,
    load,
    maximum,
    merge_block,
    minimum,
    ramp,
    select,
    store,
)
from lsme_env.scenes.raster.vectors import add, dot, load_triple, row, scaled, transform

NEARNESS, OWNER, WEIGHT_B, WEIGHT_C = (field * WIDTH for field in range(4))
"""Offsets within a tile's samples: 1 / depth (0 for nothing); the mask number and triangle; and the weights of
the triangle's second and third vertices, times 1 / depth."""
SAMPLE, TILE = 4 * WIDTH, 8 * WIDTH
"""Elements for one sample of each pixel in a tile, and for both."""
FACE_BITS = 24

NEAR = 0.02
"""Triangles are not clipped: one with a vertex nearer than this, or far outside the frame, is left out."""
_ORIGIN = 3 * 2**12
_REACH = 2**14 - 2**12 - 1
"""Snapped coordinates keep within 15 bits, so that edge functions fit in 32."""


@inline
def _subpixel_bits(size: int) -> int:
    """The frame spans at most 2**13 steps."""
    shift = 1
    while size << (shift + 1) <= 2**13:
        shift += 1
    return shift


@routine
def draw(
    vertices: np.ndarray,
    faces: np.ndarray,
    pose: np.ndarray,
    view: np.ndarray,
    number: int,
    size: int,
    tiles: np.ndarray,
    touched: np.ndarray,
) -> bool:
    """Add a mesh to the samples, and set its bit in the tiles that it touches. False if any of it was left out."""
    shift = _subpixel_bits(size)
    snapped, nearness = np.empty(vertices.shape[1], np.int32), np.empty(vertices.shape[1], np.float32)
    whole = _project(vertices, pose, view, size, shift, snapped, nearness)
    owners = tiles.view(np.int32)

    for first in range(0, faces.shape[1], WIDTH):
        a, b, c = load_triple(faces, first)
        pending = bits(_may_show(gather(snapped, a), gather(snapped, b), gather(snapped, c), size, shift))
        while pending:
            face = first + trailing_zeros(pending)
            pending &= pending - 1
            _fill(faces, face, number, snapped, nearness, size, shift, tiles, owners, touched)
    return whole


@inline
def _project(
    vertices: np.ndarray,
    pose: np.ndarray,
    view: np.ndarray,
    size: int,
    shift: int,
    snapped: np.ndarray,
    nearness: np.ndarray,
) -> bool:
    """Snap vertices to x | y << 16, counted from `_ORIGIN` at the frame's corner, or to -1 if out of reach."""
    right, down, forward = row(view, RIGHT), row(view, DOWN), row(view, FORWARD)
    back = scaled(row(view, EYE), -1.0)
    steps, middle = (1 << shift) / dot(right, right), _ORIGIN + (size << shift) / 2 + 0.5
    lost = 0
    for first in range(0, vertices.shape[1], WIDTH):
        point = add(transform(pose, load_triple(vertices, first)), back)
        depth = dot(point, forward)
        near = 1.0 / maximum(depth, NEAR)
        x, y = dot(point, right) * near * steps, dot(point, down) * near * steps
        fits = (depth > NEAR) & (absolute(x) < _REACH) & (absolute(y) < _REACH)
        store(snapped, first, select(fits, ints(x + middle) | ints(y + middle) << 16, -1))
        store(nearness, first, near)
        lost |= bits(fits) ^ 0xFFFF
    return lost == 0


@inline
def _may_show(a: Lanes, b: Lanes, c: Lanes, size: int, shift: int) -> Lanes:
    """Whether triangles face the camera and have a sample within their bounds."""
    ax, ay, bx, by, cx, cy = a & 0xFFFF, a >> 16, b & 0xFFFF, b >> 16, c & 0xFFFF, c >> 16
    facing = (cx - ax) * (by - ay) > (bx - ax) * (cy - ay)
    centre_x, corner_x = _spans_samples(ax, bx, cx, size, shift)
    centre_y, corner_y = _spans_samples(ay, by, cy, size, shift)
    return ((a | b | c) >= 0) & facing & ((centre_x & centre_y) | (corner_x & corner_y))


@inline
def _spans_samples(a: Lanes, b: Lanes, c: Lanes, size: int, shift: int) -> tuple[Lanes, Lanes]:
    low = maximum(minimum(minimum(a, b), c), _ORIGIN) - 1
    high = minimum(maximum(maximum(a, b), c), _ORIGIN + (size << shift))
    half = 1 << (shift - 1)
    return (low + half) >> shift < (high + half) >> shift, low >> shift < high >> shift


@inline
def _fill(
    faces: np.ndarray,
    face: int,
    number: int,
    snapped: np.ndarray,
    nearness: np.ndarray,
    size: int,
    shift: int,
    tiles: np.ndarray,
    owners: np.ndarray,
    touched: np.ndarray,
) -> None:
    a, b, c = np.uint32(faces[0, face]), np.uint32(faces[1, face]), np.uint32(faces[2, face])
    ax, ay = (snapped[a] & 0xFFFF) - _ORIGIN, (snapped[a] >> 16) - _ORIGIN
    bx, by = (snapped[b] & 0xFFFF) - _ORIGIN, (snapped[b] >> 16) - _ORIGIN
    cx, cy = (snapped[c] & 0xFFFF) - _ORIGIN, (snapped[c] >> 16) - _ORIGIN
    area = (cx - ax) * (by - ay) - (bx - ax) * (cy - ay)
    share = np.float32(1) / np.float32(area)
    near_a, near_b, near_c = nearness[a] * share, nearness[b] * share, nearness[c] * share

    half, span, limit = 1 << (shift - 1), shift + 2, size << shift
    left, right = (max(min(ax, bx, cx), 0) + half - 1) >> span, min(max(ax, bx, cx), limit) >> span
    top, bottom = (max(min(ay, by, cy), 0) + half - 1) >> span, min(max(ay, by, cy), limit) >> span
    lane_x, lane_y = (ramp() & 3) << shift, (ramp() >> 2) << shift
    owner = number << FACE_BITS | face

    # One loop, not two nested: most triangles lie in one tile, and each loop's end is a mispredicted branch.
    column, line = left, top
    for _ in range((right - left + 1) * (bottom - top + 1)):
        tile = line * (size // 4 + 1) + column
        touched[np.uint32(tile)] |= 1 << number
        x, y = lane_x + ((column << span) - ax), lane_y + ((line << span) - ay)
        edge_b, edge_c = y * (cx - ax) - x * (cy - ay), x * (by - ay) - y * (bx - ax)
        for corner in (1, 0):
            at = tile * TILE + corner * SAMPLE
            edge_a = area - edge_b - edge_c
            weight_b, weight_c = floats(edge_b) * near_b, floats(edge_c) * near_c
            near, before = floats(edge_a) * near_a + weight_b + weight_c, load(tiles, at + NEARNESS)
            wins = ((edge_a | edge_b | edge_c) >= 0) & (near > before)
            store(tiles, at + NEARNESS, select(wins, near, before))
            store(owners, at + OWNER, select(wins, owner, load(owners, at + OWNER)))
            store(tiles, at + WEIGHT_B, select(wins, weight_b, load(tiles, at + WEIGHT_B)))
            store(tiles, at + WEIGHT_C, select(wins, weight_c, load(tiles, at + WEIGHT_C)))
            edge_b += half * (cx - ax - cy + ay)
            edge_c += half * (by - ay - bx + ax)
        wraps = column == right
        column, line = left if wraps else column + 1, line + wraps


@routine
def clear(tiles: np.ndarray, touched: np.ndarray) -> None:
    """Empty the touched tiles. Their weights are never read until they are written again."""
    for tile in range(len(touched)):
        if touched[tile]:
            touched[tile] = 0
            for at in (tile * TILE, tile * TILE + SAMPLE):
                store(tiles, at + NEARNESS, 0.0)
                store(tiles, at + OWNER, 0.0)


@routine
def read_masks(
    tiles: np.ndarray, touched: np.ndarray, size: int, masks: np.ndarray, areas: np.ndarray
) -> None:
    """Write mask numbers into the (S, S) `masks`, and each object's count of pixels into `areas`."""
    owners, across = tiles.view(np.int32), size // 4 + 1
    whole_tiles = np.zeros((4 * across, 4 * across), np.uint8)
    for index in range(len(areas)):
        areas[index] = 0
    for tile in range(len(touched)):
        present = np.int64(touched[tile])
        if present:
            top, left = 4 * (tile // across), 4 * (tile % across)
            numbers = load(owners, tile * TILE + OWNER) >> FACE_BITS
            merge_block(whole_tiles, top * 4 * across + left, 4 * across, numbers)
            in_frame = ((ramp() & 3) < size - left) & ((ramp() >> 2) < size - top)
            while present:
                number = trailing_zeros(present)
                present &= present - 1
                areas[number - 1] += count(in_frame & (numbers == number))
    for y in range(size):
        source, target = whole_tiles[y], masks[y]
        for x in range(size):
            target[x] = source[x]


@routine
def read_depth(tiles: np.ndarray, size: int, depth: np.ndarray) -> None:
    """Overwrite `depth` where there is an object."""
    for y in range(size):
        for x in range(size):
            near = tiles[(y // 4 * (size // 4 + 1) + x // 4) * TILE + NEARNESS + y % 4 * 4 + x % 4]
            if near > 0:
                depth[y, x] = 1 / near
