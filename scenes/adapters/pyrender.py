"""OpenGL through EGL, on a GPU where there is one. pyribbit is a fork of pyrender that works with NumPy 2."""

import math
from typing import Any

import numpy as np

from lsme_env.scenes.adapters.props import Prop, Staged, facing
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.frame import Frame

_MASK_STEP = 8


class Studio:
    """One GL context."""

    def __init__(self, size: int) -> None:
        try:
            import pyribbit

            self._renderer = pyribbit.OffscreenRenderer(size, size)
        except Exception as error:
            raise UserError(
                f"pyrender cannot start EGL ({error!r:.200}). On Debian or Ubuntu, run "
                "`apt install libegl1 libgl1 libgl1-mesa-dri`; or use renderer='raster'."
            ) from None
        self._gl = gl = pyribbit
        self._camera = gl.Node(camera=gl.PerspectiveCamera(1.0, znear=0.02, zfar=50))
        self._sun = gl.Node(light=gl.DirectionalLight())

    def load(self, staged: Staged) -> None:
        """Replace what it draws."""
        gl = self._gl
        self._scene = scene = gl.Scene(bg_color=(0, 0, 0, 1), ambient_light=1.1 * staged.sky)
        nodes = [scene.add(self._mesh(prop), pose=prop.pose) for prop in (*staged.objects, staged.floor)]
        scene.add(self._mesh(staged.walls, glow=staged.wall_gain))
        self._numbers = {node: (_MASK_STEP * number,) * 3 for number, node in enumerate(nodes[:-1], start=1)}
        self._numbers |= {node: (0, 0, 0) for node in scene.mesh_nodes if node not in self._numbers}

        self._sun.light.color, self._sun.light.intensity = (
            staged.sun / staged.sun.max(),
            math.pi * staged.sun.max(),
        )
        self._sun.matrix = facing(np.zeros(3), staged.toward_sun)
        scene.add_node(self._sun)
        scene.add_node(self._camera)

    def draw(self, camera_pose: np.ndarray, fov_deg: float) -> Frame:
        """One pass for the image, with shadows, and one for masks and depth, which must not be smoothed."""
        self._camera.camera.yfov = math.radians(fov_deg)
        self._scene.set_pose(self._camera, camera_pose)
        flags = self._gl.RenderFlags
        image, _ = self._renderer.render(self._scene, flags.SHADOWS_DIRECTIONAL)
        numbers, depth = self._renderer.render(self._scene, flags.SEG, self._numbers)
        if (numbers % _MASK_STEP).any():
            raise UserError("this GL driver blends mask numbers at edges: use renderer='raster'")
        return Frame(image.copy(), numbers[..., 0] // _MASK_STEP, np.where(depth > 0, depth, np.inf))

    def _mesh(self, prop: Prop, glow: float = 0) -> Any:
        gl, (gloss, _, openness) = self._gl, prop.finish.T
        picture = np.ascontiguousarray(np.pad(prop.image, ((0, 0), (0, 0), (0, 1)), constant_values=255))
        if glow:
            material = gl.MetallicRoughnessMaterial(
                baseColorFactor=(0.0, 0, 0, 1),
                metallicFactor=1.0,
                emissiveFactor=(glow,) * 3,
                emissiveTexture=picture,
            )
        else:
            material = gl.MetallicRoughnessMaterial(
                baseColorTexture=picture, metallicFactor=0.0, roughnessFactor=0.9 - 0.6 * float(gloss.mean())
            )
        colours = prop.colours**2.2 * (0.4 + 0.6 * openness[:, None])
        return gl.Mesh(
            [
                gl.Primitive(
                    prop.vertices,
                    prop.normals,
                    texcoord_0=prop.uv,
                    color_0=colours,
                    indices=prop.faces,
                    material=material,
                )
            ]
        )
