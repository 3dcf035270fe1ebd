"""OBJ files: their materials, and putting their text into the one dialect that trimesh reads rightly."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

import manifold3d
import numpy as np
from PIL import Image

from lsme_env.scenes.importing.limits import BadFile, check_triangles
from lsme_env.scenes.importing.parts import Material
from lsme_env.scenes.importing.references import References

_NUMBER = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
_OPTION = re.compile(
    rf"-(?:(?P<name>[sot]|mm|bm|boost|texres)(?P<numbers>(?: +{_NUMBER}(?= )){{1,3}})|\w+ +\w+) +"
)
_IRREGULAR = re.compile(r"\nf(?:[^\n]*-|(?: +[^ \n]+){5})")
_WITH_UV, _WITHOUT_UV = re.compile(r"\nf +\d+/\d"), re.compile(r"\nf +\d+(?: |//)")


def tidy_obj(path: Path, data: bytes, references: References) -> tuple[str, dict[str, Material]]:
    """An OBJ's text with its materials numbered, and the materials by those names."""
    check_triangles(data.count(b"\nf "))
    text = "\n" + _decoded(data)
    if not text.endswith("\n") and re.fullmatch(
        r"v[tn]?( .*)?|f( +\S+){0,2} *|f .*/", text[text.rfind("\n") + 1 :]
    ):
        raise BadFile("it is cut short: its last line is unfinished")

    first, *rest = re.split(r"\nusemtl\b(.*)", text)
    chunks = [("", first), *zip(map(str.strip, rest[::2]), rest[1::2], strict=True)]
    used = {name for name, chunk in chunks if "\nf " in chunk}
    defined: dict[str, Material] = {}
    for line in dict.fromkeys(re.findall(r"\nmtllib +(.*\S)", text)):
        names = [line] if references.find(line) else re.split(r"(?i)(?<=\.mtl) +", line)
        for name in names:
            # An OBJ that was renamed along with its MTL still names the old one.
            references.asked[name] = references.state(name)
            renamed = references.asked[name] is None and references.find(f"{path.stem}.mtl")
            with suppress(FileNotFoundError):
                defined |= _read_mtl(f"{path.stem}.mtl" if renamed else name, used, references)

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


def _decoded(data: bytes) -> str:
    text = data.decode("utf-8-sig", "surrogateescape")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ").replace("\\\n", " ")
    return re.sub(r"\n +", "\n", re.sub(r"(?m)(?:^| )#.*", "", text) if " #" in text else text)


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


def _read_mtl(name: str, used: set[str], references: References) -> dict[str, Material]:
    folder = PurePosixPath(name.replace("\\", "/")).parent
    _, *rest = re.split(r"(?im)^ *newmtl\b(.*)", _decoded(references.read(name)))
    materials = {}
    for title, body in zip(map(str.strip, rest[::2]), rest[1::2], strict=True):
        if title in used:
            fields = {key.lower(): value for key, value in re.findall(r"(?m)^(\w+) +(.*\S)", body)}
            materials[title] = _material(fields, folder, references)
    return materials


def _material(fields: dict[str, str], folder: PurePosixPath, references: References) -> Material:
    def numbers(key: str) -> list[float]:
        return [float(number) for number in re.findall(_NUMBER, fields.get(key, "").replace(",", "."))]

    shine = min(1, 2 * max(numbers("ks"), default=0.2)) * min(1, max([0, *numbers("ns")[:1]]) / 200) ** 0.5
    material = Material(tuple((numbers("kd") * 3)[:3]) or None, gloss=0.15 + 0.55 * max(shine, 0))
    if "map_kd" not in fields:
        return material
    file, scale, offset = _texture_line(fields["map_kd"])
    if (texture := references.picture(str(folder / file))) is None:
        return material
    if "map_d" in fields and (cut := _texture_line(fields["map_d"])[0]) != file:
        holes = references.picture(str(folder / cut))
        texture = _cut(texture, holes) if holes else texture
    # Exporters write any Kd beside a texture, even black, and viewers ignore it.
    matrix = (scale[0], 0, offset[0]), (0, scale[1], 1 - scale[1] - offset[1])
    return replace(material, rgb=None, texture=texture, uv_matrix=matrix)


def _texture_line(line: str) -> tuple[str, list[float], list[float]]:
    """The file, scale and offset in the likes of `-s 2 2 1 -clamp off old oak.png`."""
    options = {}
    while option := _OPTION.match(line):
        options[option["name"]] = [float(number) for number in (option["numbers"] or "").split()]
        line = line[option.end() :]
    return line.strip('"'), [*options.get("s", ()), 1, 1], [*options.get("o", ()), 0, 0]


def _cut(texture: Image.Image, holes: Image.Image) -> Image.Image:
    alpha = holes.getchannel("A")
    texture = texture.copy()
    texture.putalpha((alpha if np.asarray(alpha).min() < 255 else holes.convert("L")).resize(texture.size))
    return texture
