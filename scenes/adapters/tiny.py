"""The `pybullet` renderer: PyBullet's own TinyRenderer, with shadows. It referees `raster` and is its peer."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from PIL import Image

from lsme_env.scenes.adapters.props import Prop
from lsme_env.scenes.adapters.staging import staged
from lsme_env.scenes.bullet import World
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.objects import ObjectSet
from lsme_env.scenes.raster.visibility import NEAR
from lsme_env.scenes.scene import Scene

_FAR = 50.0


class TinyRenderer:
    """A `Renderer`. It has no vertex colours, so a triangle takes one colour or an imported texture, and no grain."""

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
        camera, stage = scene.camera, staged(self.objects, scene)
        for prop in stage.objects:
            self._add(_with_palette(prop, keeps_texture=self.objects.is_imported and len(prop.image) > 4))
        self._add(stage.floor)
        self._add(stage.walls)

        projection = list(world.computeProjectionMatrixFOV(camera.fov_deg, 1, NEAR, _FAR))
        # TinyRenderer samples each pixel at its lower left corner; this moves the samples to the centres.
        projection[8] = projection[9] = 1 / self.size
        return {
            "viewMatrix": world.computeViewMatrix(camera.position, camera.target, (0, 0, 1)),
            "projectionMatrix": projection,
            "lightDirection": stage.toward_sun.tolist(),
            "lightDistance": 2.0 * scene.backdrop.room_scale,
            "lightColor": np.sqrt(stage.sun / stage.sun.max()).tolist(),
            "lightAmbientCoeff": 0.75 * math.sqrt(stage.sky.mean()),
            "lightDiffuseCoeff": 0.85 * float(stage.sun.max()),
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

    def _add(self, prop: Prop) -> None:
        world, faces, pose = self._world, prop.faces, prop.pose
        shape = world.mesh_shape(
            world.createVisualShape,
            vertices=(prop.vertices @ pose[:3, :3].T + pose[:3, 3])[faces.ravel()],
            indices=np.arange(faces.size),
            normals=(prop.normals @ pose[:3, :3].T / np.linalg.norm(pose[:3, 0]))[faces.ravel()],
            uvs=prop.uv[faces.ravel()],
        )
        body = world.createMultiBody(baseVisualShapeIndex=shape)
        with TemporaryDirectory() as folder:
            path = Path(folder, "texture.bmp")
            Image.fromarray(prop.image).save(path)
            world.changeVisualShape(body, -1, textureUniqueId=world.loadTexture(str(path)))


def _with_palette(prop: Prop, keeps_texture: bool) -> Prop:
    """Its colours as rows above its picture: one texel for each triangle that the picture does not paint."""
    faces, (height, width, _) = prop.faces, prop.image.shape
    if not keeps_texture:
        height, width = 0, math.isqrt(len(faces)) + 1
    colours = 255 * (prop.colours * (0.55 + 0.45 * prop.finish[:, 2:]))[faces].mean(axis=1)
    rows, columns = np.divmod(np.arange(len(faces)), width)
    palette = np.resize(colours.astype(np.uint8), (rows[-1] + 1, width, 3))
    image = np.concatenate([palette, prop.image]) if keeps_texture else palette

    uv = prop.uv[faces] * (1, height / len(image))
    plain = np.ptp(uv, axis=1).max(axis=1) == 0 if keeps_texture else slice(None)
    uv[plain] = np.stack([(columns + 0.5) / width, 1 - (rows + 0.5) / len(image)], axis=1)[plain, None]
    corners = faces.ravel()
    return prop._replace(
        vertices=prop.vertices[corners],
        faces=np.arange(faces.size).reshape(-1, 3),
        normals=prop.normals[corners],
        uv=uv.reshape(-1, 2),
        image=image,
    )
