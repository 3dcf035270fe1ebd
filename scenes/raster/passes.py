"""One picture's passes in order, with no Python between them."""

from typing import Any, NamedTuple

import numpy as np

from lsme_env.scenes.backdrops import light_of, unlit_stage
from lsme_env.scenes.geometry import camera_numbers, cos_sin, fill_pose, fill_view
from lsme_env.scenes.jit import routine, shared
from lsme_env.scenes.raster import shadows, visibility
from lsme_env.scenes.raster.compose import compose
from lsme_env.scenes.raster.handles import Held, dots_of, faces_of, vertices_of
from lsme_env.scenes.raster.lanes import WIDTH
from lsme_env.scenes.raster.shading import shade
from lsme_env.scenes.scene import Backdrop, Scene

NO_IMAGE, NO_DEPTH = np.empty((0, 0, 3), np.uint8), np.empty((0, 0), np.float32)
_UNSEEN = Backdrop(floor=None, room=None)
"""Stands in when nothing is painted, so that no picture is loaded."""

Canvas = tuple[np.ndarray, np.ndarray, np.ndarray]
"""One thread's buffers: tiles, which objects touched them, and colours."""


class Sight(NamedTuple):
    """The result of the mask pass."""

    masks: np.ndarray
    """(S, S) uint8. It may be shared, so it is not to be changed."""
    counts: np.ndarray
    """Each object's visible pixels, and last 1, or 0 if something was too close to the camera to draw."""

    @property
    def areas(self) -> np.ndarray:
        return self.counts[:-1]

    @property
    def whole(self) -> bool:
        return bool(self.counts[-1])

    def shows_all(self, least: int) -> bool:
        """Whether the scene is whole, with at least so many pixels of each object."""
        return _shows_all(self.counts.tolist(), least)


class Job(NamedTuple):
    """A scene to draw. Its `sight` is filled in when that is done."""

    scene: Scene
    held: Held
    sight: Sight
    arguments: tuple


def job_for(
    scene: Scene,
    held: Held,
    rows: np.ndarray,
    size: int,
    image: np.ndarray = NO_IMAGE,
    depth: np.ndarray = NO_DEPTH,
    least: int = 0,
    known: Sight | None = None,
) -> Job:
    """`rows` are the scene's `placement_rows`. An `image` is painted, with `least` only if the sight `shows_all`.

    With a `known` sight, the canvas must still hold its mask pass, which is not run again.
    """
    assert image is NO_IMAGE or image.shape == (size, size, 3)
    sight = known or Sight(np.empty((size, size), np.uint8), np.empty(len(rows) + 1, np.int64))
    backdrop = _UNSEEN if image is NO_IMAGE else scene.backdrop
    floor, walls, lamp = unlit_stage(backdrop)
    looking = held.handles, rows, camera_numbers(scene.camera), known is None, *sight, least
    pictures = floor.texels, floor.levels, walls.texels, walls.levels
    numbers = float(backdrop.floor_turn_deg), float(backdrop.room_scale), backdrop.wall_gain
    return Job(scene, held, sight, (looking, pictures, lamp, numbers, image, depth))


def new_canvas(size: int) -> Canvas:
    across, stride = size // 4 + 1, (size // WIDTH + 2) * WIDTH
    return (
        _aligned_zeros(across * across * visibility.TILE, np.float32),
        np.zeros(across * across, np.int32),
        _aligned_zeros(2 * 4 * across * stride, np.int32).reshape(2, 4 * across, stride),
    )


@routine
def run_passes(arguments: tuple, canvas: Canvas) -> None:
    """Do a `Job`."""
    (handles, rows, camera, is_new, masks, counts, least), pictures, lamp, numbers, image, depth = arguments
    (tiles, touched, colours), size = canvas, len(masks)
    poses, view = np.empty((len(rows), 3, 4), np.float32), np.empty((5, 3), np.float32)
    fill_view(camera, size, view)
    for index in range(len(rows)):
        fill_pose(rows[index], poses[index])
    if is_new:
        visibility.clear(tiles, touched)
        whole = True
        for index in range(len(rows)):
            vertices, faces = vertices_of(handles[index]), faces_of(handles[index])
            whole &= visibility.draw(vertices, faces, poses[index], view, index + 1, size, tiles, touched)
        visibility.read_masks(tiles, touched, size, masks, counts)
        counts[-1] = whole
    if not len(image) or (least and not _shows_all(counts, least)):
        return

    light = light_of(*lamp)
    grid, onto = shadows.lay_grid(poses, light)
    for index in range(len(rows)):
        shadows.cast(dots_of(handles[index]), poses[index], grid, onto)
    shadows.light_floor(grid, light)
    for index in range(len(rows)):
        shade(handles[index], poses[index], view, light, grid, onto, index + 1, size, tiles, touched, colours)
    floor_turn_deg, room_scale, wall_gain = numbers
    compose(
        pictures,
        cos_sin(floor_turn_deg),
        room_scale,
        wall_gain,
        view,
        grid,
        onto,
        touched,
        colours,
        image,
        depth,
    )
    if depth.size:
        visibility.read_depth(tiles, size, depth)


@shared
def _shows_all(counts: Any, least: int) -> bool:
    return counts[-1] == 1 and min(counts[:-1]) >= least


def _aligned_zeros(count: int, dtype: type) -> np.ndarray:
    """4-byte elements that start on a cache line, so that no `Lanes` straddles two."""
    spare: np.ndarray = np.zeros(count + WIDTH, dtype)
    return spare[-spare.ctypes.data % 64 // 4 :][:count]
