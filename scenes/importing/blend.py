"""`.blend` files, read by Blender in a process of its own. Scripts in them are never run."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lsme_env.scenes.backdrops.colour import to_srgb
from lsme_env.scenes.blender import import_bpy
from lsme_env.scenes.extras import require_extra
from lsme_env.scenes.importing.limits import BadFile, check_triangles
from lsme_env.scenes.importing.parts import Material, Part, flipped, opaque
from lsme_env.scenes.importing.references import References
from lsme_env.scenes.workers import Worker

_BLENDER = Worker()


class _Look(NamedTuple):
    """What a node tree comes to. Colours are linear."""

    rgb: tuple[float, ...] | None = None
    image: str | None = None
    packed: bytes | None = None
    has_holes: bool = False
    painted: bool = False
    roughness: float = 0.65
    metal: bool = False


def read_blend(path: Path, references: References) -> list[Part]:
    """What the file would render, with its modifiers applied."""
    require_extra("blender", "a .blend file")
    pieces, libraries = _BLENDER(_extract, str(path))
    for library in libraries:
        if (found := references.note(library)) is None or found.resolve() != (
            path.parent / library
        ).resolve():
            raise BadFile(f"it links to {library}, which is missing or outside the dataset's folder")

    materials = {}
    for look in {piece[0] for piece in pieces}:
        texture = references.picture(look.image, look.packed) if look.image else None
        rgb = None if texture or look.painted or not look.rgb else tuple(to_srgb(np.array(look.rgb)) / 255)
        materials[look] = Material(
            rgb, texture if look.has_holes else opaque(texture), 1 - look.roughness, look.metal
        )
    return [
        Part(vertices, faces, materials[look], uv, colours) for look, vertices, faces, uv, colours in pieces
    ]


def _extract(path: str) -> tuple[list[tuple], list[str]]:
    bpy = import_bpy()
    try:
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False)
    except RuntimeError:
        raise BadFile(
            f"Blender {bpy.app.version_string} cannot open it: it is damaged, or from a later Blender"
        ) from None
    _show_as_rendered(bpy)
    pieces: list[tuple] = []
    count, looks = 0, {None: _Look()}
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        thing = instance.object
        # A curve's evaluated mesh also comes by as an instance.
        if thing.type != "MESH":
            continue
        mesh = thing.to_mesh()
        check_triangles(count := count + len(mesh.loop_triangles))
        materials = [slot.material for slot in thing.material_slots] or [None]
        looks |= {material: _look(material) for material in materials if material not in looks}
        pieces += _pieces(mesh, np.array(instance.matrix_world), [looks[material] for material in materials])
        thing.to_mesh_clear()
    return pieces, [library.filepath.removeprefix("//") for library in bpy.data.libraries]


def _show_as_rendered(bpy: Any) -> None:
    """Python can evaluate a scene only as the viewport has it."""
    for thing in (*bpy.data.objects, *bpy.data.collections):
        if not thing.library:
            thing.hide_viewport = thing.hide_render
            for modifier in getattr(thing, "modifiers", ()):
                modifier.show_viewport = modifier.show_render
    layers = [bpy.context.view_layer.layer_collection]
    for layer in layers:
        layer.hide_viewport = False
        layers += layer.children
    bpy.context.view_layer.update()
    for thing in bpy.context.view_layer.objects:
        thing.hide_set(False)


def _pieces(mesh: Any, matrix: np.ndarray, looks: list[_Look]) -> Iterator[tuple]:
    def table(items: Any, field: str, width: int, dtype: type = np.float32) -> np.ndarray:
        values: np.ndarray = np.empty(len(items) * width, dtype)
        items.foreach_get(field, values)
        return values.reshape(-1, width)

    vertices = table(mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3]
    winding = -1 if np.linalg.det(matrix) < 0 else 1
    faces, loops = (
        table(mesh.loop_triangles, field, 3, np.int32)[:, ::winding] for field in ("vertices", "loops")
    )
    slots = table(mesh.loop_triangles, "material_index", 1, np.int32)[:, 0].clip(0, len(looks) - 1)
    uv = colours = None
    if layer := next((layer for layer in mesh.uv_layers if layer.active_render), None):
        uv = flipped(table(layer.data, "uv", 2)[loops])
    if paint := mesh.color_attributes.active_color or next(iter(mesh.color_attributes), None):
        colours = table(paint.data, "color_srgb", 4)[loops if paint.domain == "CORNER" else faces, :3]
    for slot in np.unique(slots):
        look, mine = looks[slot], slots == slot
        paints = colours[mine] if colours is not None and (look.painted or look == _Look()) else None
        yield look, vertices, faces[mine], None if uv is None else uv[mine], paints


def _look(material: Any) -> _Look:
    look = _Look(tuple(material.diffuse_color[:3]))
    outputs = (
        [node for node in material.node_tree.nodes if node.type == "OUTPUT_MATERIAL"]
        if material.use_nodes
        else []
    )
    shaders = [
        node for output in outputs for node in _upstream(output.inputs["Surface"]) if _colour_input(node)
    ]
    # Where a colour comes from a group's inputs, the group's own node has it.
    shaders = [
        node for node in shaders if all(one.type != "GROUP_INPUT" for one in _upstream(_colour_input(node)))
    ]
    if not shaders:
        return look
    # Among mixed shaders, the matte one has the object's colour.
    shader = min(shaders, key=lambda node: node.type not in ("BSDF_PRINCIPLED", "BSDF_DIFFUSE"))
    inputs, colour = shader.inputs, _colour_input(shader)
    look = look._replace(
        rgb=tuple(colour.default_value[:3]),
        roughness=inputs["Roughness"].default_value if shader.type == "BSDF_PRINCIPLED" else look.roughness,
        metal="Metallic" in inputs and inputs["Metallic"].default_value > 0.5,
        has_holes=("Alpha" in inputs and inputs["Alpha"].is_linked)
        or any(node.type == "BSDF_TRANSPARENT" for node in shaders),
    )
    sources = _upstream(colour)
    for node in sources:
        if node.type == "TEX_IMAGE" and node.image:
            packed = node.image.packed_file
            name = node.image.name if packed else node.image.filepath.removeprefix("//")
            return look._replace(image=name, packed=packed and bytes(packed.data))
    if any(node.type in ("VERTEX_COLOR", "ATTRIBUTE") for node in sources):
        return look._replace(painted=True)
    # A procedural pattern comes to the mean of the colours that go into it.
    colours = [colour for node in sources for colour in _constant_colours(node)]
    return look._replace(rgb=tuple(np.mean(colours, axis=0).tolist())) if colours else look


def _colour_input(node: Any) -> Any:
    is_shader = any(socket.type == "SHADER" for socket in node.outputs)
    return next((socket for socket in node.inputs if socket.type == "RGBA"), None) if is_shader else None


def _constant_colours(node: Any) -> list[tuple[float, ...]]:
    if node.type == "VALTORGB":
        return [stop.color[:3] for stop in node.color_ramp.elements]
    sockets = (
        node.outputs if node.type == "RGB" else [s for s in node.inputs if s.enabled and not s.is_linked]
    )
    return [socket.default_value[:3] for socket in sockets if socket.type == "RGBA"]


def _upstream(socket: Any) -> list[Any]:
    """The nodes that feed a socket, nearest first."""
    nodes = [link.from_node for link in socket.links]
    for node in nodes:
        feeding = [link.from_node for one in node.inputs for link in one.links]
        if node.type == "GROUP" and node.node_tree:
            feeding += [inner for inner in node.node_tree.nodes if inner.type == "GROUP_OUTPUT"]
        nodes += [other for other in dict.fromkeys(feeding) if other not in nodes]
    return nodes
