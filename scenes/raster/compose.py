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
    # A scene's floor is seldom in the cache, and rows cross it at any angle. So each row's texels are found a row
    # early, and fetched while the row before is painted.
    floor_places = np.zeros((2, 2 * stride), np.int32)
    following = _sweep(view, 0, half, floor_levels, floor_turn, size, floor_places[0])

    for y in range(size):
        ray, to_floor, first, step, has_floor, level = following
        last, here, ahead = add(first, scaled(step, size)), floor_places[y & 1], floor_places[~y & 1]
        following = _sweep(view, y + 1, half, floor_levels, floor_turn, size, ahead)
        if has_floor:
            _light_floor(first, step, half, grid, onto, size, pixels, floor_texels, ahead, 0)
            _paint_floor(floor_texels, level, here, size, pixels, ahead, following[-1][1] + 1)
        if max(abs(first[0]), abs(first[1]), abs(last[0]), abs(last[1])) > (1 - _SEAM_REACH) * half:
            _locate_walls(wall_level, eye, ray, right, half, room_scale, size, places, scratch)
            _paint_walls(wall_texels, wall_level, places, scratch, has_floor, wall_gain, size, pixels)
            for x in range(size if depth.size else 0):
                depth[y, x] = min(to_floor, scratch[stride + x])
        elif depth.size:
            depth[y] = to_floor

        # A pixel's corners reach into the next row of tiles, and into the next column.
        upper, lower = spans[y // 4], spans[(y + 1) // 4]
        _overlay_objects(colours, y, min(upper[0], lower[0]), min(max(upper[1], lower[1]), size + 1), pixels)
        _write_row(pixels, channels[3 * size * y :], size)
    colours[:, size:] = 0


@inline
def _along_row(first: Triple, step: Triple, x: int) -> Triple:
    return add(first, scaled(step, floats(ramp() + x)))


@inline
def _sweep(
    view: np.ndarray,
    y: int,
    half: float,
    levels: np.ndarray,
    turn: tuple[float, float],
    size: int,
    places: np.ndarray,
) -> tuple[Triple, float, Triple, Triple, bool, Level]:
    """How a row meets the floor: its first ray, depth, first point and step, whether it does, and its texels' level.

    If it does, `places` gets its texels.
    """
    # The horizon is level, so a row of the image meets the floor along a line at one depth.
    eye, right = row(view, EYE), row(view, RIGHT)
    ray = add(row(view, CORNER), add(scaled(row(view, DOWN), y + 0.5), scaled(right, 0.5)))
    sink, pixel = max(-ray[2], 1e-4), math.hypot(right[0], right[1])
    to_floor = eye[2] / sink
    first, step = add(eye, scaled(ray, to_floor)), scaled(right, to_floor)
    from_centre = abs(first[0] * right[1] - first[1] * right[0])
    has_floor = from_centre < (1 + _SEAM_REACH) * half * (abs(right[0]) + abs(right[1]))

    # A pixel covers a strip of floor. Filtering for its length would blur, and for its width sparkle.
    stretch = max(1.0, -0.5 * view[DOWN, 2] / pixel / sink)
    level = level_for(levels, to_floor * pixel * stretch * levels[0, 1] / FLOOR_SIDE if has_floor else 0.0)
    c, s = turn[0] / FLOOR_SIDE, turn[1] / FLOOR_SIDE
    for x in range(0, size if has_floor else 0, WIDTH):
        px, py, _ = _along_row(first, step, x)
        _store_place(places, x, locate(level, px * c + py * s, py * c - px * s))
    return ray, to_floor, first, step, has_floor, level


@inline
def _fetch(texels: np.ndarray, places: np.ndarray, x: int, offset: int) -> None:
    for lane in range(0, WIDTH, 2):
        prefetch(texels, min(places[np.uint32(x + lane)] + offset, len(texels) - 1))


@inline
def _light_floor(
    first: Triple,
    step: Triple,
    half: float,
    grid: np.ndarray,
    onto: np.ndarray,
    size: int,
    pixels: np.ndarray,
    texels: np.ndarray,
    ahead: np.ndarray,
    offset: int,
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
        _fetch(texels, ahead, x, offset)


@inline
def _paint_floor(
    texels: np.ndarray,
    level: Level,
    places: np.ndarray,
    size: int,
    pixels: np.ndarray,
    ahead: np.ndarray,
    offset: int,
) -> None:
    for x in range(0, size, WIDTH):
        _fetch(texels, ahead, x, offset)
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
