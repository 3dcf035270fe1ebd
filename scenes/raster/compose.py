"""The finished image: floor and walls, with the objects' samples blended over them.

Each row is made in several short loops. One long loop would leave the processor waiting on each texel in turn.
"""

import math

import numpy as np

from lsme_env.scenes.backdrops import FLOOR_SIDE, ROOM_SIDE, WALL_HEIGHT
from lsme_env.scenes.geometry import CORNER, DOWN, EYE, RIGHT
from lsme_env.scenes.jit import inline, routine
from lsme_env.scenes.raster.lanes import (
    WIDTH,
    Lanes,
    absolute,
    bits,
    floats,
    ints,
    load,
    maximum,
    minimum,
    prefetch,
    ramp,
    select,
    store,
    store_three_bytes,
)
from lsme_env.scenes.raster.sampler import Level, blend_texels, level_for, locate, locate_texel
from lsme_env.scenes.raster.shadows import FLOOR_LIGHT, LIGHT_WHITE, under, within
from lsme_env.scenes.raster.vectors import (
    EVEN_BYTES,
    Triple,
    add,
    clamp,
    mix,
    multiply,
    pack,
    row,
    scaled,
    unpack,
)

_SEAM = 0.03
"""The height over which the floor fades into the wall, which is out of focus."""
_SEAM_REACH = 0.06
"""How far to either side of a wall, as a fraction of its distance from the room's centre, the seam shows."""


@routine
def compose(
    pictures: tuple[np.ndarray, ...],
    floor_turn: tuple[float, float],
    room_scale: float,
    wall_gain: float,
    view: np.ndarray,
    grid: np.ndarray,
    onto: np.ndarray,
    touched: np.ndarray,
    colours: np.ndarray,
    image: np.ndarray,
    depth: np.ndarray,
) -> None:
    """Fill the (S, S, 3) `image`, and empty `colours`. Unless `depth` is empty, it gets the backdrop's depth."""
    floor_texels, floor_levels, wall_texels, wall_levels = pictures
    size, stride, channels = len(image), colours.shape[2], image.reshape(-1)
    eye, right, half = row(view, EYE), row(view, RIGHT), room_scale * ROOM_SIDE / 2
    pixel = math.hypot(right[0], right[1])
    wall_level = level_for(wall_levels, pixel * wall_levels[0, 1] / 8)
    pixels, places = np.zeros(stride, np.int32), np.zeros(2 * stride, np.int32)
    scratch = np.zeros(2 * stride, np.float32)
    spans = _spans(touched, size)

    for y in range(size):
        # The horizon is level, so a row of the image meets the floor along a line at one depth.
        ray = add(row(view, CORNER), add(scaled(row(view, DOWN), y + 0.5), scaled(right, 0.5)))
        sink = max(-ray[2], 1e-4)
        to_floor = eye[2] / sink
        first, step = add(eye, scaled(ray, to_floor)), scaled(right, to_floor)
        last = add(first, scaled(step, size))

        from_centre = abs(first[0] * right[1] - first[1] * right[0])
        has_floor = from_centre < (1 + _SEAM_REACH) * half * (abs(right[0]) + abs(right[1]))
        if has_floor:
            # A pixel covers a strip of floor. Filtering for its length would blur, and for its width sparkle.
            stretch = max(1.0, -0.5 * view[DOWN, 2] / pixel / sink)
            level = level_for(floor_levels, to_floor * pixel * stretch * floor_levels[0, 1] / FLOOR_SIDE)
            _locate_floor(floor_texels, level, floor_turn, first, step, size, places)
            _paint_floor(floor_texels, level, places, first, step, half, grid, onto, size, pixels)
        if max(abs(first[0]), abs(first[1]), abs(last[0]), abs(last[1])) > (1 - _SEAM_REACH) * half:
            _locate_walls(wall_level, eye, ray, right, half, room_scale, size, places, scratch)
            _paint_walls(wall_texels, wall_level, places, scratch, has_floor, wall_gain, size, pixels)
            for x in range(size if depth.size else 0):
                depth[y, x] = min(to_floor, scratch[stride + x])
        elif depth.size:
            depth[y] = to_floor

        # A pixel's corners reach into the next row of tiles, and into the next column.
        here, below = spans[y // 4], spans[(y + 1) // 4]
        _overlay_objects(colours, y, min(here[0], below[0]), min(max(here[1], below[1]), size + 1), pixels)
        _write_row(pixels, channels[3 * size * y :], size)
    colours[:, size:] = 0


@inline
def _along_row(first: Triple, step: Triple, x: int) -> Triple:
    return add(first, scaled(step, floats(ramp() + x)))


@inline
def _locate_floor(
    texels: np.ndarray,
    level: Level,
    turn: tuple[float, float],
    first: Triple,
    step: Triple,
    size: int,
    places: np.ndarray,
) -> None:
    c, s = turn[0] / FLOOR_SIDE, turn[1] / FLOOR_SIDE
    for x in range(0, size, WIDTH):
        px, py, _ = _along_row(first, step, x)
        _store_place(places, x, locate(level, px * c + py * s, py * c - px * s))
    # A scene's floor is seldom in the cache, and rows cross it at any angle.
    for x in range(0, size, 2):
        prefetch(texels, places[x])
        prefetch(texels, places[x] + level[1] + 1)


@inline
def _paint_floor(
    texels: np.ndarray,
    level: Level,
    places: np.ndarray,
    first: Triple,
    step: Triple,
    half: float,
    grid: np.ndarray,
    onto: np.ndarray,
    size: int,
    pixels: np.ndarray,
) -> None:
    _, rows, columns = grid.shape
    layer = FLOOR_LIGHT * rows * columns, columns - 1, rows - 1
    for x in range(0, size, WIDTH):
        px, py, _ = _along_row(first, step, x)
        column, line = under(onto, px, py)
        light = unpack(ints(grid[FLOOR_LIGHT, 0, 0]))
        if bits((column > 0.0) & (column < columns) & (line > 0.0) & (line < rows)):
            column, line = within(grid, (column, line))
            light = blend_texels(grid, layer, locate_texel(layer, column, line))
        # The floor darkens toward the walls, which hide part of its sky.
        inset = minimum(maximum(absolute(px), absolute(py)) * (1 / half), 1.0)
        store(pixels, x, pack(scaled(light, 1.0 - 0.2 * inset * inset)))
    for x in range(0, size, WIDTH):
        light = scaled(unpack(load(pixels, x)), 1 / LIGHT_WHITE)
        store(pixels, x, pack(multiply(blend_texels(texels, level, _load_place(places, x)), light)))


@inline
def _locate_walls(
    level: Level,
    eye: Triple,
    first: Triple,
    right: Triple,
    half: float,
    room_scale: float,
    size: int,
    places: np.ndarray,
    heights_and_depths: np.ndarray,
) -> None:
    margin = 0.5 / level[2]
    for x in range(0, size, WIDTH):
        dx, dy, dz = _along_row(first, right, x)
        east, north = dx > 0.0, dy > 0.0
        to_x = select(east, half - eye[0], half + eye[0]) / absolute(dx)
        to_y = select(north, half - eye[1], half + eye[1]) / absolute(dy)
        u, v = (eye[0] + to_y * dx) * (1 / (8 * half)), (eye[1] + to_x * dy) * (1 / (8 * half))
        around = select(to_x < to_y, select(east, 1 / 8 + v, 5 / 8 - v), select(north, 3 / 8 - u, 7 / 8 + u))
        to_wall = minimum(to_x, to_y)
        height = (eye[2] + to_wall * dz) * (1 / room_scale)
        _store_place(
            places, x, locate(level, around, clamp(1.0 - height * (1 / WALL_HEIGHT), margin, 1 - margin))
        )
        store(heights_and_depths, x, height)
        store(heights_and_depths, len(heights_and_depths) // 2 + x, to_wall)


@inline
def _paint_walls(
    texels: np.ndarray,
    level: Level,
    places: np.ndarray,
    heights: np.ndarray,
    over_floor: bool,
    gain: float,
    size: int,
    pixels: np.ndarray,
) -> None:
    for x in range(0, size, WIDTH):
        if over_floor and not bits(load(heights, x) > -_SEAM / 2):
            continue
        rgb = scaled(blend_texels(texels, level, _load_place(places, x)), gain)
        if over_floor:
            rgb = mix(unpack(load(pixels, x)), rgb, clamp(0.5 + load(heights, x) * (1 / _SEAM), 0.0, 1.0))
        store(pixels, x, pack(rgb))


@inline
def _store_place(places: np.ndarray, x: int, place: tuple[Lanes, Lanes]) -> None:
    store(places, x, place[0])
    store(places, len(places) // 2 + x, place[1])


@inline
def _load_place(places: np.ndarray, x: int) -> tuple[Lanes, Lanes]:
    return load(places, x), load(places, len(places) // 2 + x)


@inline
def _spans(touched: np.ndarray, size: int) -> np.ndarray:
    """For each row of tiles, the start and end of the pixels that objects may tint."""
    across = size // 4 + 1
    spans = np.empty((across, 2), np.int64)
    for line in range(across):
        start, end = 4 * across, 0
        for column in range(across):
            if touched[line * across + column]:
                start, end = min(start, max(4 * column - 1, 0)), 4 * column + 4
        spans[line, 0], spans[line, 1] = start // WIDTH * WIDTH, end
    return spans


@inline
def _overlay_objects(colours: np.ndarray, y: int, start: int, end: int, pixels: np.ndarray) -> None:
    """A pixel is half its centre sample and an eighth each corner's. The backdrop fills in for empty ones."""
    _, rows, stride = colours.shape
    for x in range(start, end, WIDTH):
        at, corners = y * stride + x, (rows + y) * stride + x
        centre = load(colours, at)
        red_blue, green_cover = (centre & EVEN_BYTES) << 2, (centre >> 8 & EVEN_BYTES) << 2
        for corner in (corners, corners + 1, corners + stride, corners + stride + 1):
            red_blue += load(colours, corner) & EVEN_BYTES
            green_cover += load(colours, corner) >> 8 & EVEN_BYTES
        behind, rest = load(pixels, x), 8 - (green_cover >> 16)
        red_blue += (behind & EVEN_BYTES) * rest + 0x00040004
        green = green_cover + (behind >> 8 & 255) * rest + 4
        store(pixels, x, (red_blue >> 3 & EVEN_BYTES) | (green << 5 & 0xFF00))
        store(colours, at, 0)
        store(colours, corners, 0)


@inline
def _write_row(pixels: np.ndarray, channels: np.ndarray, size: int) -> None:
    whole = size // WIDTH * WIDTH
    for x in range(0, whole, WIDTH):
        store_three_bytes(channels, 3 * x, load(pixels, x))
    for x in range(whole, size):
        channels[3 * x] = pixels[x] & 255
        channels[3 * x + 1] = pixels[x] >> 8 & 255
        channels[3 * x + 2] = pixels[x] >> 16 & 255
