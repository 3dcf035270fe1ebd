"""The `pybullet` renderer: PyBullet's own TinyRenderer, with shadows. It referees `raster` and is its peer."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from PIL import Image

from lsme_env.scenes.backdrops import FLOOR_SIDE, ROOM_SIDE, SKY, SUN, TOWARD_SUN, WALL_HEIGHT, stage
from lsme_env.scenes.bullet import World
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.geometry import cos_sin
from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.visibility import NEAR
from lsme_env.scenes.scene import Backdrop, Scene
from lsme_env.scenes.texture import Texture

_FAR = 50.0
_CORNERS = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
"""Of the room, in the order in which the walls' picture passes them."""


class TinyRenderer:
    """A `Renderer`. It has no vertex colours, so each triangle takes one colour, without grain."""

    def __init__(self, objects: ObjectSet, size: int) -> None:
        self.objects, self.size = objects, size
        self._world = World()

    def render(self, scene: Scene, *, depth: bool = False) -> Frame:
        """Draw a scene."""
        *_, rgba, depths, bodies = self.camera_image(self.load(scene))
        shape = self.size, self.size
        bodies = np.reshape(bodies, shape)
        masks = np.where(bodies < len(scene.placements), bodies + 1, 0).astype(np.uint8)
        distances = NEAR * _FAR / (_FAR - (_FAR - NEAR) * np.reshape(depths, shape).astype(np.float32))
        return Frame(
            np.reshape(rgba, (*shape, 4))[..., :3].astype(np.uint8), masks, distances if depth else None
        )

    def load(self, scene: Scene) -> dict[str, Any]:
        """Replace PyBullet's world with a scene, and return the arguments for `camera_image`."""
        # PyBullet keeps textures even through a reset: only a new client frees them.
        self._world.close()
        self._world = world = World()
        camera = scene.camera
        floor, walls, light = stage(scene.backdrop)
        for p in scene.placements:
            mesh = self.objects.mesh(p.category, p.instance)
            self._add(*_flat_painted(mesh, p.scale), basePosition=p.position, baseOrientation=p.quat_xyzw)
        self._add(*_floor(scene.backdrop, floor))
        self._add(*_walls(scene.backdrop, walls))

        projection = list(world.computeProjectionMatrixFOV(camera.fov_deg, 1, NEAR, _FAR))
        # TinyRenderer samples each pixel at its lower left corner; this moves the samples to the centres.
        projection[8] = projection[9] = 1 / self.size
        return {
            "viewMatrix": world.computeViewMatrix(camera.position, camera.target, (0, 0, 1)),
            "projectionMatrix": projection,
            "lightDirection": light[TOWARD_SUN].tolist(),
            "lightDistance": 2.0 * scene.backdrop.room_scale,
            "lightColor": np.sqrt(light[SUN] / light[SUN].max()).tolist(),
            "lightAmbientCoeff": 0.75 * math.sqrt(light[SKY].mean()),
            "lightDiffuseCoeff": 0.85 * float(light[SUN].max()),
        }

    def camera_image(self, arguments: dict[str, Any]) -> tuple:
        """`getCameraImage` and nothing else."""
        world = self._world
        return world.getCameraImage(
            self.size, self.size, shadow=1, renderer=world.ER_TINY_RENDERER, **arguments
        )

    def close(self) -> None:
        """Disconnect from PyBullet."""
        self._world.close()

    def _add(
        self, corners: np.ndarray, normals: np.ndarray, uv: np.ndarray, image: np.ndarray, **pose: Any
    ) -> None:
        world = self._world
        shape = world.mesh_shape(
            world.createVisualShape,
            vertices=corners.reshape(-1, 3),
            indices=np.arange(corners.size // 3),
            normals=normals.reshape(-1, 3),
            uvs=uv.reshape(-1, 2),
        )
        body = world.createMultiBody(baseVisualShapeIndex=shape, **pose)
        with TemporaryDirectory() as folder:
            path = Path(folder, "texture.bmp")
            Image.fromarray(image[::-1]).save(path)
            world.changeVisualShape(body, -1, textureUniqueId=world.loadTexture(str(path)))


def _flat_painted(mesh: Mesh, scale: float) -> tuple[np.ndarray, ...]:
    """Corners, normals, uv and a picture with one texel for each triangle."""
    faces = mesh.faces.T
    looks = mesh.looks[faces]
    colours = (looks["colour"] * (0.55 + 0.45 / 255 * looks["openness"][..., None])).mean(axis=1)
    side = math.isqrt(len(faces)) + 1
    rows, columns = np.divmod(np.arange(len(faces)), side)
    uv = np.repeat((np.stack([columns, rows], axis=1)[:, None] + 0.5) / side, 3, axis=1)
    image = np.resize(colours.astype(np.uint8), (side, side, 3))
    return scale * mesh.vertices.T[faces], looks["normal"] / 127.5 - 1, uv, image


def _floor(backdrop: Backdrop, texture: Texture) -> tuple[np.ndarray, ...]:
    flat = _CORNERS[[0, 1, 2, 0, 2, 3]] * backdrop.room_scale * ROOM_SIDE / 2
    c, s = cos_sin(backdrop.floor_turn_deg)
    uv = flat @ np.array([(c, -s), (s, c)]) / FLOOR_SIDE
    return np.pad(flat, ((0, 0), (0, 1))), np.tile((0.0, 0, 1), (6, 1)), uv, texture.image()


def _walls(backdrop: Backdrop, texture: Texture) -> tuple[np.ndarray, ...]:
    corner = (np.arange(4)[:, None] + (0, 0, 1, 0, 1, 1)).ravel()
    top = np.tile((0, 1, 1, 0, 1, 0), 4)
    corners = backdrop.room_scale * np.column_stack([_CORNERS[corner] * ROOM_SIDE / 2, top * WALL_HEIGHT])
    # The picture is already lit, so the walls take the floor's even light.
    return corners, np.tile((0.0, 0, 1), (24, 1)), np.column_stack([corner / 4, 1.0 - top]), texture.image()
