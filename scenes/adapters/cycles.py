"""Blender's path tracer, with the LSME paper's settings: 50 samples a pixel, denoised."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from lsme_env.scenes.adapters.props import Prop, Staged, facing
from lsme_env.scenes.backdrops.colour import developed, to_linear
from lsme_env.scenes.blender import import_bpy
from lsme_env.scenes.frame import Frame
from lsme_env.scenes.workers import Worker

SAMPLES = 50
_SUN_WIDTH_DEG = 14


class Studio:
    """Blender's one scene."""

    def __init__(self, size: int) -> None:
        self._bpy, self._size = import_bpy(), size
        # Blender brings an OpenImageIO of its own, which cannot share a process with ours.
        self._reader = Worker()

    def load(self, staged: Staged) -> None:
        """Replace what it draws."""
        bpy = self._bpy
        bpy.ops.wm.read_factory_settings(use_empty=True)
        self._set_up(scene := bpy.context.scene)
        for number, prop in enumerate(staged.objects, start=1):
            self._add_prop(prop).pass_index = number
        self._add_prop(staged.floor)

        scene.world = bpy.data.worlds.new("world")
        scene.world.use_nodes = True
        tree = scene.world.node_tree
        colour = tree.nodes["Background"].inputs["Color"]
        if staged.panorama is not None:
            self._light_by_panorama(tree, staged)
            return
        colour.default_value = (*1.2 * staged.sky, 1)
        walls = self._add_prop(staged.walls, glow=staged.wall_gain**2)
        walls.visible_shadow = walls.visible_diffuse = False
        sun = bpy.data.lights.new("sun", "SUN")
        sun.color, sun.energy = staged.sun / staged.sun.max(), math.pi * staged.sun.max()
        sun.angle = math.radians(_SUN_WIDTH_DEG)
        self._add(sun, facing(np.zeros(3), staged.toward_sun))

    def draw(self, camera_pose: np.ndarray, fov_deg: float) -> Frame:
        """Masks and depth come from the first sample, which is at each pixel's centre."""
        scene = self._bpy.context.scene
        scene.camera.matrix_world = camera_pose.T.tolist()
        scene.camera.data.angle = math.radians(fov_deg)
        with TemporaryDirectory() as folder:
            scene.render.filepath = str(path := Path(folder, "passes.exr"))
            self._bpy.ops.render.render(write_still=True)
            passes = self._reader(_read_passes, str(path))
        light = np.stack([passes[f"Combined.{channel}"] for channel in "RGB"], axis=-1)
        numbers = next(values for name, values in passes.items() if name in ("IndexOB.X", "Object Index.X"))
        depth = np.where(passes["Depth.Z"] < 1e9, passes["Depth.Z"], np.float32(np.inf))
        return Frame(developed(light), np.rint(numbers).astype(np.uint8), depth)

    def _set_up(self, scene: Any) -> None:
        render, cycles = scene.render, scene.cycles
        render.engine, render.use_persistent_data = "CYCLES", True
        render.resolution_x = render.resolution_y = self._size
        cycles.samples, cycles.use_adaptive_sampling, cycles.use_denoising = SAMPLES, False, True
        cycles.transparent_max_bounces = 64
        layer = scene.view_layers[0]
        layer.use_pass_z = layer.use_pass_object_index = True
        if hasattr(render.image_settings, "media_type"):
            render.image_settings.media_type = "MULTI_LAYER_IMAGE"
        render.image_settings.file_format = "OPEN_EXR_MULTILAYER"
        scene.camera = self._add(self._bpy.data.cameras.new("camera"), np.eye(4))
        scene.camera.data.clip_start = 0.02

    def _add(self, data: Any, pose: np.ndarray) -> Any:
        thing = self._bpy.data.objects.new("thing", data)
        thing.matrix_world = pose.T.tolist()
        self._bpy.context.scene.collection.objects.link(thing)
        return thing

    def _add_prop(self, prop: Prop, glow: float = 0) -> Any:
        mesh = self._bpy.data.meshes.new("mesh")
        mesh.from_pydata(prop.vertices.tolist(), [], prop.faces.tolist(), shade_flat=False)
        mesh.normals_split_custom_set_from_vertices(prop.normals.tolist())
        tables = {
            "place": np.pad(prop.uv, ((0, 0), (0, 1))),
            "paint": to_linear(prop.colours),
            "finish": prop.finish,
        }
        for name, values in tables.items():
            attribute = mesh.attributes.new(name, "FLOAT_VECTOR", "POINT")
            attribute.data.foreach_set("vector", values.astype(np.float32).ravel())
        mesh.materials.append(self._material(prop, glow))
        return self._add(mesh, prop.pose)

    def _material(self, prop: Prop, glow: float) -> Any:
        material = self._bpy.data.materials.new("material")
        material.use_nodes = True
        tree = material.node_tree
        place, paint, finish = (
            _node(tree, "Attribute", attribute_name=name)[1] for name in ("place", "paint", "finish")
        )
        texel = _node(tree, "TexImage", place, image=self._image(to_linear(prop.image / 255)))[0]
        colour = _node(tree, "VectorMath", texel, paint, operation="MULTIPLY")[0]
        if glow:
            shader = _node(tree, "Emission", colour, glow)[0]
            material.cycles.emission_sampling = "NONE"
        else:
            gloss, metal, _ = _node(tree, "SeparateXYZ", finish)
            roughness = _node(tree, "Math", gloss, -0.7, 0.85, operation="MULTIPLY_ADD")[0]
            shader = _node(tree, "BsdfPrincipled", colour, metal, roughness)[0]
        # Meshes are made for renderers that draw only the front of a face. A sheet's two sides lie a hair
        # apart, and must not shade each other.
        touching = _node(tree, "Math", _node(tree, "LightPath")["Ray Length"], 0.003, operation="LESS_THAN")[
            0
        ]
        clear = _node(tree, "Math", _node(tree, "NewGeometry")["Backfacing"], touching, operation="MAXIMUM")[
            0
        ]
        front = _node(tree, "MixShader", clear, shader, _node(tree, "BsdfTransparent")[0])[0]
        tree.links.new(front, tree.nodes["Material Output"].inputs["Surface"])
        return material

    def _light_by_panorama(self, tree: Any, staged: Staged) -> None:
        """The camera sees it as `raster`'s walls show it, and it lights the floor as brightly as they do."""
        assert staged.panorama is not None
        above = staged.panorama[: len(staged.panorama) // 2].mean(axis=(1, 2))
        from_zenith = np.pi / 2 * (np.arange(len(above)) + 0.5) / len(above)
        on_floor = np.average(above, weights=np.sin(2 * from_zenith)) + 1e-9
        lighting = float((staged.sky + staged.toward_sun[2] * staged.sun).mean() / on_floor)
        seen = _node(tree, "LightPath")["Is Camera Ray"]
        strength = _node(
            tree, "Math", seen, staged.wall_gain**2 - lighting, lighting, operation="MULTIPLY_ADD"
        )[0]
        colour = _node(tree, "TexEnvironment", image=self._image(staged.panorama))[0]
        tree.links.new(
            _node(tree, "Background", colour, strength)[0], tree.nodes["World Output"].inputs["Surface"]
        )

    def _image(self, light: np.ndarray) -> Any:
        image = self._bpy.data.images.new("image", light.shape[1], len(light), float_buffer=True)
        rgba = np.pad(light[::-1].astype(np.float32), ((0, 0), (0, 0), (0, 1)), constant_values=1)
        image.pixels.foreach_set(rgba.ravel())
        return image


def _node(tree: Any, kind: str, *inputs: Any, **settings: Any) -> Any:
    """Add a shader node, with its first inputs linked to sockets or set to numbers, and return its outputs."""
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in settings.items():
        setattr(node, name, value)
    for socket, value in zip(node.inputs, inputs, strict=False):
        if isinstance(value, float):
            socket.default_value = value
        else:
            tree.links.new(value, socket)
    return node.outputs


def _read_passes(path: str) -> dict[str, np.ndarray]:
    """Each channel of each layer of an EXR file."""
    import OpenImageIO

    source, part = OpenImageIO.ImageInput.open(path), 0
    passes: dict[str, np.ndarray] = {}
    while source.seek_subimage(part, 0):
        names = [name.partition(".")[2] for name in source.spec().channelnames]
        passes |= dict(zip(names, np.moveaxis(source.read_image("float"), -1, 0), strict=True))
        part += 1
    source.close()
    return passes
