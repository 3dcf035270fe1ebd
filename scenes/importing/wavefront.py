"""OBJ files, whose text is first put into the one dialect that trimesh reads rightly."""

import re
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import Any

import manifold3d
import numpy as np
from trimesh.exchange.obj import load_obj
from trimesh.geometry import triangulate_quads

from lsme_env.scenes.importing.limits import BadFile, check_triangles
from lsme_env.scenes.importing.mtl import plain_lines, read_materials
from lsme_env.scenes.importing.parts import Material, Part, flipped
from lsme_env.scenes.importing.references import References

_IRREGULAR = re.compile(r"\nf(?:[^\n]*-|(?: +[^ \n]+){5})")
_WITH_UV, _WITHOUT_UV = re.compile(r"\nf +\d+/\d"), re.compile(r"\nf +\d+(?: |//)")


def read_obj(path: Path, references: References) -> list[Part]:
    """A part for each material."""
    data = path.read_bytes()
    check_triangles(data.count(b"\nf "))
    text = "\n" + plain_lines(data)
    del data
    if not text.endswith("\n") and _is_cut_short(text):
        raise BadFile("it is cut short")
    text, materials = _tidied(text, path, references)

    # Scenes drop an OBJ's vertex colours if it also has materials, so this takes the loader's own output.
    names: Any = {"materials": "".join(f"newmtl {name}\n" for name in materials)}
    parts = []
    for mesh in load_obj(StringIO(text), names).get("geometry", {}).values():
        faces, visual, colours = triangulate_quads(mesh["faces"]), mesh["visual"], mesh.get("vertex_colors")
        uv = None if visual.uv is None else flipped(visual.uv[faces])
        colours = None if colours is None else colours[faces] / (255 if colours.max() > 1.001 else 1)
        parts.append(Part(mesh["vertices"], faces, materials[visual.material.name], uv, colours))
    return parts


def _is_cut_short(text: str) -> bool:
    """For a file with no last newline. It has no count to check, but a cut leaves vertices that no face uses."""
    if re.fullmatch(r"[vf]( +\S+){0,2} *|f .*/", text[text.rfind("\n") + 1 :]):
        return True
    used = {corner.partition("/")[0] for line in re.findall(r"\n[flp] (.*)", text) for corner in line.split()}
    return "-1" not in used and len(used) < 0.8 * text.count("\nv ")


def _tidied(text: str, path: Path, references: References) -> tuple[str, dict[str, Material]]:
    """The text with its materials numbered, and the materials by those names."""
    first, *rest = re.split(r"\nusemtl\b(.*)", text)
    chunks = [("", first), *zip(map(str.strip, rest[::2]), rest[1::2], strict=True)]
    used = {name for name, chunk in chunks if "\nf " in chunk}
    defined = read_materials(path, re.findall(r"\nmtllib +(.*\S)", text), used, references)

    numbers: dict[tuple[str, bool], str] = {}
    seen: dict[str, list[str]] = {"v": [], "vt": []}
    irregular = _IRREGULAR.search(text) is not None
    pieces = ["mtllib materials"]
    for name, chunk in chunks:
        with_uv = _WITH_UV.search(chunk) is not None
        mixed = with_uv and _WITHOUT_UV.search(chunk)
        for has_uv, piece in _triangulated(chunk, seen) if irregular or mixed else [(with_uv, chunk)]:
            # trimesh drops the texture of a material if any of its faces has no uv.
            pieces += [f"\nusemtl {numbers.setdefault((name, has_uv), f'm{len(numbers)}')}", piece]
    materials = {number: defined.get(name, Material()) for (name, _), number in numbers.items()}
    return "".join(pieces) + "\n", materials


def _triangulated(chunk: str, seen: dict[str, list[str]]) -> Iterator[tuple[bool, str]]:
    """The lines with faces that have uv, then the faces that have none, as triangles with absolute indices.

    trimesh counts negative indices from the file's end, and fans out concave polygons over their own notches.
    """
    lines: dict[bool, list[str]] = {True: [""], False: [""]}
    for line in chunk.split("\n"):
        kind, _, rest = line.partition(" ")
        if kind in seen:
            seen[kind].append(rest)
            lines[True].append(line)
        elif kind == "f" and len(corners := [corner.split("/") for corner in rest.split()]) >= 3:
            points = [_absolute(corner[0], seen["v"]) for corner in corners]
            has_uv = all(len(corner) > 1 and corner[1] for corner in corners)
            names = [
                f"{point}/{_absolute(corner[1], seen['vt'])}" if has_uv else str(point)
                for point, corner in zip(points, corners, strict=True)
            ]
            lines[has_uv] += [
                f"f {names[a]} {names[b]} {names[c]}" for a, b, c in _triangles(points, seen["v"])
            ]
    return ((has_uv, "\n".join(some)) for has_uv, some in lines.items())


def _absolute(index: str, earlier: list[str]) -> int:
    return len(earlier) + 1 + int(index) if index[0] == "-" else int(index)


def _triangles(points: list[int], vertices: list[str]) -> list:
    if len(points) < 5 or max(points) > len(vertices):
        return [(0, corner, corner + 1) for corner in range(1, len(points) - 1)]
    polygon = np.array([vertices[point - 1].split()[:3] for point in points], float)
    polygon -= polygon[0]
    ahead = np.roll(polygon, -1, axis=0)
    normal = (polygon[:, [1, 2, 0]] * ahead[:, [2, 0, 1]] - polygon[:, [2, 0, 1]] * ahead[:, [1, 2, 0]]).sum(
        0
    )
    axis = np.abs(normal).argmax()
    flat = polygon[:, [(axis + 1) % 3, (axis + 2) % 3]] * (np.sign(normal[axis]), 1)
    return manifold3d.triangulate([np.nan_to_num(flat)]).tolist()
