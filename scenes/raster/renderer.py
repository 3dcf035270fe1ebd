"""The `raster` renderer: it owns the buffers and calls the passes in order."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.backdrops import stage
from lsme_env.scenes.errors import checked_integer
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.geometry import cos_sin, pose_matrix, view_matrix
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster import shadows, visibility
from lsme_env.scenes.raster.compose import compose
from lsme_env.scenes.raster.lanes import WIDTH
from lsme_env.scenes.raster.shading import shade
from lsme_env.scenes.scene import Scene

MAX_SIZE = 4096
MAX_PLACEMENTS = 30
"""Each has a bit in a tile's int32."""

_NO_TEXTURE = np.empty(0, np.int32), np.zeros((1, 3), np.int32)
_NO_DEPTH = np.empty((0, 0), np.float32)


class Sight(NamedTuple):
    """The result of the mask pass. Its arrays are overwritten by the next."""

    masks: np.ndarray
    """(S, S) uint8."""
    areas: np.ndarray
    """Each object's visible pixels."""
    whole: bool
    """False if something was too close to the camera to draw."""


class _Drawn(NamedTuple):
    scene: Scene
    meshes: list[Mesh]
    poses: np.ndarray
    view: np.ndarray
    sight: Sight


class Raster:
    """A `Renderer` that needs no GL. `render` reuses the work of `look` on the same scene."""

    def __init__(self, objects: ObjectSet, size: int) -> None:
        self.objects = objects
        self.size = checked_integer("size", size, 1, MAX_SIZE)
        across = size // 4 + 1
        self._tiles = _aligned_zeros(across * across * visibility.TILE, np.float32)
        self._touched = np.zeros(across * across, np.int32)
        self._masks = np.zeros((4 * across, 4 * across), np.uint8)
        stride = (size // WIDTH + 2) * WIDTH
        self._colours = _aligned_zeros(2 * 4 * across * stride, np.int32).reshape(2, 4 * across, stride)
        self._drawn: _Drawn | None = None
        self._unfinished = False

    def look(self, scene: Scene) -> Sight:
        """Run the mask pass alone."""
        return self._draw(scene).sight

    def render(self, scene: Scene, *, depth: bool = False) -> Frame:
        """Draw a scene."""
        _, meshes, poses, view, sight = self._draw(scene)
        size, backdrop, tiles = self.size, scene.backdrop, self._tiles
        floor, walls, light = stage(backdrop)

        grid, onto = shadows.lay_grid(poses, light)
        for mesh, pose in zip(meshes, poses, strict=True):
            shadows.cast(mesh.dots, pose, grid, onto)
        shadows.light_floor(grid, light)

        # `compose` leaves the colours empty, unless an interruption kept it from running.
        if self._unfinished:
            self._colours.fill(0)
        self._unfinished = True
        for index, mesh in enumerate(meshes):
            texels, levels = (mesh.texture.texels, mesh.texture.levels) if mesh.texture else _NO_TEXTURE
            density = float(mesh.texel_density or levels[0, 1])
            shade(
                *(mesh.faces, mesh.surface, texels, levels, density, poses[index], view, light, grid, onto),
                *(index + 1, size, tiles, self._touched, self._colours),
            )

        image = np.empty((size, size, 3), np.uint8)
        depths = np.empty((size, size), np.float32) if depth else _NO_DEPTH
        compose(
            *(floor.texels, floor.levels, walls.texels, walls.levels, cos_sin(backdrop.floor_turn_deg)),
            *(backdrop.room_scale, backdrop.wall_gain, view, grid, onto, self._colours, image, depths),
        )
        self._unfinished = False
        if depth:
            visibility.read_depth(tiles, size, depths)
        return Frame(image, sight.masks.copy(), depths if depth else None)

    def close(self) -> None:
        """There is nothing to release."""

    def _draw(self, scene: Scene) -> _Drawn:
        if self._drawn is not None and self._drawn.scene is scene:
            return self._drawn
        self._drawn = None
        count = checked_integer("the number of placements", len(scene.placements), 0, MAX_PLACEMENTS)
        size, tiles, touched = self.size, self._tiles, self._touched
        meshes = [self.objects.mesh(p.category, p.instance) for p in scene.placements]
        poses, view = np.empty((count, 3, 4), np.float32), view_matrix(scene.camera, size)

        visibility.clear(tiles, touched)
        whole = True
        for index, mesh in enumerate(meshes):
            poses[index] = pose = pose_matrix(scene.placements[index])
            whole &= visibility.draw(mesh.vertices, mesh.faces, pose, view, index + 1, size, tiles, touched)
        areas = np.zeros(count, np.int64)
        self._masks.fill(0)
        visibility.read_masks(tiles, touched, size, self._masks, areas)
        self._drawn = _Drawn(scene, meshes, poses, view, Sight(self._masks[:size, :size], areas, whole))
        return self._drawn


def _aligned_zeros(count: int, dtype: type) -> np.ndarray:
    """4-byte elements that start on a cache line, so that no `Lanes` straddles two."""
    spare: np.ndarray = np.zeros(count + WIDTH, dtype)
    return spare[-spare.ctypes.data % 64 // 4 :][:count]
