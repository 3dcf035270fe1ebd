"""Reading a mesh file into parts, through trimesh."""

import re
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

from lsme_env.scenes.backdrops.colour import to_srgb
from lsme_env.scenes.importing.blend import read_blend
from lsme_env.scenes.importing.gltf import tidy_gltf
from lsme_env.scenes.importing.limits import BadFile, check_bytes, check_triangles
from lsme_env.scenes.importing.parts import Material, Part, flipped
from lsme_env.scenes.importing.ply import tidy_ply
from lsme_env.scenes.importing.references import References
from lsme_env.scenes.importing.wavefront import read_obj


def read_parts(path: Path, references: References) -> list[Part]:
    """Every piece of a file's surface, placed as a viewer would place it."""
    check_bytes(size := path.stat().st_size)
    if size == 0:
        raise BadFile("it is empty")
    kind = path.suffix.lower()[1:]
    with path.open("rb") as file:
        head = file.read(2**14)
    if head.startswith(b"version https://git-lfs"):
        raise BadFile("it is a Git LFS pointer: run `git lfs pull`")
    if kind == "blend":
        return read_blend(path, references)
    if kind == "obj":
        return read_obj(path, references)
    check_triangles(promised := _promised_faces(kind, head, size))

    data, fallback = path.read_bytes(), Material()
    materials: dict[str, Material] = {}
    if kind in ("glb", "gltf"):
        data, materials = tidy_gltf(data, references)
        kind = "glb" if data[:4] == b"glTF" else "gltf"
    elif kind == "ply":
        data, fallback = tidy_ply(data, references)
    elif kind == "stl" and promised:
        data = data[: 84 + 50 * promised]
    elif kind == "stl" and b"endsolid" not in data[-512:].lower():
        raise BadFile("it is cut short, or not an STL file")
    options: dict[str, Any] = {"skip_materials": True} if kind == "ply" else {}
    scene = trimesh.load_scene(BytesIO(data), kind, _Resolver(references), process=False, **options)

    parts = []
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        mesh = scene.geometry[name]
        if isinstance(mesh, trimesh.Trimesh) and len(mesh.faces):
            named_material = getattr(getattr(mesh.visual, "material", None), "name", "")
            parts.append(
                _part(mesh, matrix, materials.get(named_material, fallback), linear=kind[:2] == "gl")
            )
    check_triangles(count := sum(len(part.faces) for part in parts))
    if count < promised:
        raise BadFile(f"it is cut short: it has {count:,} of the {promised:,} faces that its header promises")
    return parts


class _Resolver(trimesh.resolvers.FilePathResolver):
    """Keeps trimesh from opening any file itself."""

    def __init__(self, references: References) -> None:
        self._references = references

    def get(self, name: str) -> bytes:
        return self._references.read(name)


def _promised_faces(kind: str, head: bytes, size: int) -> int:
    if kind == "stl":
        count = int.from_bytes(head[80:84], "little")
        return count if 0 <= size - 84 - 50 * count < 512 else 0
    pattern = {"ply": rb"\nelement face (\d+)", "off": rb"OFF(?:\s|#.*)*+\d+\s+(\d+)"}.get(kind)
    return int(found[1]) if pattern and (found := re.search(pattern, head)) else 0


def _part(mesh: trimesh.Trimesh, matrix: np.ndarray, material: Material, linear: bool) -> Part:
    visual: Any = mesh.visual
    faces = np.asarray(mesh.faces)[:, :: -1 if np.linalg.det(matrix) < 0 else 1]
    uv = colours = None
    if getattr(visual, "uv", None) is not None:
        uv = flipped(np.asarray(visual.uv)[faces])
    if visual.kind == "face":
        colours = np.repeat(visual.face_colors[:, None], 3, axis=1)
    elif visual.kind == "vertex":
        colours = visual.vertex_colors[faces]
    elif "color" in getattr(visual, "vertex_attributes", ()):
        colours = visual.vertex_attributes["color"][faces]
    if colours is not None:
        colours = colours[..., :3] / np.float32(
            np.iinfo(colours.dtype).max if colours.dtype.kind == "u" else 1
        )
        colours = to_srgb(colours) / np.float32(255) if linear else colours
    return Part(trimesh.transform_points(mesh.vertices, matrix), faces, material, uv, colours)
