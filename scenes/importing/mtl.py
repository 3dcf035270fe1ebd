"""The materials of an OBJ file."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np
from PIL import Image

from lsme_env.scenes.importing.parts import Material
from lsme_env.scenes.importing.references import References

_NUMBER = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
_OPTION = re.compile(
    rf"-(?:(?P<name>[sot]|mm|bm|boost|texres)(?P<numbers>(?: +{_NUMBER}(?= )){{1,3}})|\w+ +\w+) +"
)


def read_materials(
    obj: Path, lines: list[str], used: set[str], references: References
) -> dict[str, Material]:
    """Those that are used, by name, from the files on an OBJ's `mtllib` lines."""
    materials: dict[str, Material] = {}
    for line in dict.fromkeys(lines):
        for name in [line] if references.find(line) else re.split(r"(?i)(?<=\.mtl) +", line):
            # An OBJ that was renamed along with its MTL still names the old one.
            own = f"{obj.stem}.mtl"
            named, beside = references.note(name), references.note(own)
            with suppress(FileNotFoundError):
                materials |= _read_mtl(own if beside and not named else name, used, references)
    undefined = sorted(used - materials.keys() - {"", "None", "(null)", "default"})
    if undefined and not references.warnings:
        references.warn(f"no MTL file defines its material {undefined[0]}")
    return materials


def plain_lines(data: bytes) -> str:
    """An OBJ or MTL file with one kind of newline and space, and no indents or trailing comments."""
    text = data.decode("utf-8-sig", "surrogateescape")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ").replace("\\\n", " ")
    text = re.sub(r"\n +", "\n", text)
    # A name may hold a hash, as in "Material #25".
    return re.sub(r"(?m)^((?:v[tn]?|f) [^#\n]*)#.*| # .*", r"\1", text) if " #" in text else text


def _read_mtl(name: str, used: set[str], references: References) -> dict[str, Material]:
    folder = PurePosixPath(name.replace("\\", "/")).parent
    _, *rest = re.split(r"(?im)^ *newmtl\b(.*)", plain_lines(references.read(name)))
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
