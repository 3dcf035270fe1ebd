"""The finished image: floor and walls, with the objects' samples blended over them."""

import math

import numpy as np

from lsme_env.scenes.backdrops import FLOOR_SIDE, ROOM_SIDE, WALL_HEIGHT
from lsme_env.scenes.geometry import CORNER, DOWN, EYE, RIGHT
from lsme_env.scenes.jit import inline, kernel
from lsme_env.scenes.raster.lanes import (
    WIDTH,
    Lanes,
    absolute,
    bits,
    floats,
    load,
    maximum,
    minimum,
    ramp,
    select,
    store,
)
from lsme_env.scenes.raster.sampler import bilinear, level_for, sample
from lsme_env.scenes.raster.shadows import FLOOR_LIGHT, LIGHT_WHITE, under, within
from lsme_env.scenes.raster.vectors import Triple, add, clamp, mix, multiply, pack, row, scaled, unpack

_SEAM = 0.03
"""The height over which the floor fades into the wall, which is out of focus."""
_EVEN_BYTES = 0x00FF00FF


@kernel
def compose(
    floor_texels: np.ndarray,
    floor_levels: np.ndarray,
    wall_texels: np.ndarray,
    wall_levels: np.ndarray,
    floor_cos: float,
    floor_sin: float,
    room_scale: float,
    wall_gain: float,
    view: np.ndarray,
    grid: np.ndarray,
    onto: np.ndarray,
    colours: np.ndarray,
    image: np.ndarray,
    depth: np.ndarray,
) -> None:
    """Fill the (S, S, 3) `image`, and empty `colours`. Unless `depth` is empty, it gets the backdrop's depth."""
    size, stride = len(image), colours.shape[2]
    eye, right, half = row(view, EYE), row(view, RIGHT), room_scale * ROOM_SIDE / 2
    pixel = math.hypot(right[0], right[1])
    wall_level = level_for(wall_levels, pixel * wall_levels[0, 1] / 8)
    light_start = FLOOR_LIGHT * grid.shape[1] * grid.shape[2]
    open_light = unpack(ramp() * 0 + grid[FLOOR_LIGHT, 0, 0])
    pixels, depths = np.empty(stride, np.int32), np.empty(stride, np.float32)

    for y in range(size):
        # The horizon is level, so a row of the image meets the floor at one depth.
        start = add(row(view, CORNER), add(scaled(row(view, DOWN), y + 0.5), scaled(right, 0.5)))
        to_floor = -eye[2] / min(start[2], -1e-4)
        # A pixel covers a strip of floor. Filtering for its whole length would blur, and for its width sparkle.
        stretch = max(1.0, 0.55 * view[DOWN, 2] / pixel / min(start[2], -1e-4))
        floor_level = level_for(floor_levels, to_floor * pixel * stretch * floor_levels[0, 1] / FLOOR_SIDE)

        for x in range(0, size, WIDTH):
            objects, cover = _resolve(colours, y * stride + x)
            ray = add(start, scaled(right, floats(ramp() + x)))
            px, py = eye[0] + ray[0] * to_floor, eye[1] + ray[1] * to_floor
            inset = maximum(absolute(px), absolute(py)) * (1 / half)
            distance, rgb = floats(to_floor), objects

            if bits(inset < 1.0 + 20 * _SEAM):
                u = (px * floor_cos + py * floor_sin) * (1 / FLOOR_SIDE)
                v = (py * floor_cos - px * floor_sin) * (1 / FLOOR_SIDE)
                column, line = under(onto, px, py)
                light = open_light
                if bits((column > 0.0) & (column < grid.shape[2]) & (line > 0.0) & (line < grid.shape[1])):
                    column, line = within(grid, (column, line))
                    light = bilinear(grid, light_start, grid.shape[2], column, line)
                # The floor darkens toward the walls, which hide part of its sky.
                dimming = (1.0 - 0.2 * minimum(inset * inset, 1.0)) * (1 / LIGHT_WHITE)
                rgb = multiply(sample(floor_texels, floor_level, u, v), scaled(light, dimming))

            if bits(inset > 1.0 - 10 * _SEAM):
                to_wall, along = _meet_wall(eye, ray, half)
                height = (eye[2] + to_wall * ray[2]) * (1 / room_scale)
                margin = 0.5 / wall_level[2]
                down = clamp(1.0 - height * (1 / WALL_HEIGHT), margin, 1 - margin)
                wall = scaled(sample(wall_texels, wall_level, along, down), wall_gain)
                is_wall = select(inset < 1.0 + 20 * _SEAM, clamp(0.5 + height * (1 / _SEAM), 0.0, 1.0), 1.0)
                rgb = mix(rgb, wall, select(inset > 1.0 - 10 * _SEAM, is_wall, 0.0))
                distance = minimum(to_wall, distance)

            store(pixels, x, pack(add(scaled(rgb, 1.0 - cover), objects)))
            store(depths, x, distance)

        for x in range(0, stride, WIDTH):
            store(colours, y * stride + x, 0)
            store(colours, (colours.shape[1] + y) * stride + x, 0)
        _write_row(pixels, image[y].reshape(-1), size)
        for x in range(size if depth.size else 0):
            depth[y, x] = depths[x]
    colours[:, size:] = 0


@inline
def _resolve(colours: np.ndarray, at: int) -> tuple[Triple, Lanes]:
    """The objects' share of sixteen pixels' colour, and of their area: half the centre, an eighth each corner."""
    corners, stride = at + colours.shape[1] * colours.shape[2], colours.shape[2]
    centre = load(colours, at)
    red_blue, green_cover = (centre & _EVEN_BYTES) << 2, (centre >> 8 & _EVEN_BYTES) << 2
    for corner in (corners, corners + 1, corners + stride, corners + stride + 1):
        red_blue += load(colours, corner) & _EVEN_BYTES
        green_cover += load(colours, corner) >> 8 & _EVEN_BYTES
    sums = floats(red_blue & 0xFFFF), floats(green_cover & 0xFFFF), floats(red_blue >> 16)
    return scaled(sums, 1 / 8), floats(green_cover >> 16) * (1 / 8)


@inline
def _meet_wall(eye: Triple, ray: Triple, half: float) -> tuple[Lanes, Lanes]:
    """The depth at which rays meet a wall, and how far around the room, from 0 to 1."""
    east, north = ray[0] > 0.0, ray[1] > 0.0
    to_x = select(east, half - eye[0], half + eye[0]) / absolute(ray[0])
    to_y = select(north, half - eye[1], half + eye[1]) / absolute(ray[1])
    x, y = (eye[0] + to_y * ray[0]) * (1 / (8 * half)), (eye[1] + to_x * ray[1]) * (1 / (8 * half))
    along = select(to_x < to_y, select(east, 1 / 8 + y, 5 / 8 - y), select(north, 3 / 8 - x, 7 / 8 + x))
    return minimum(to_x, to_y), along


@inline
def _write_row(pixels: np.ndarray, channels: np.ndarray, size: int) -> None:
    for x in range(size):
        channels[3 * x] = pixels[x] & 255
        channels[3 * x + 1] = pixels[x] >> 8 & 255
        channels[3 * x + 2] = pixels[x] >> 16 & 255
