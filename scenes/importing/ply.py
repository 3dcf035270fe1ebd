"""PLY files: their texture, and what trimesh does not read in them."""

import re
import struct

from lsme_env.scenes.importing.parts import Material
from lsme_env.scenes.importing.references import References

_CODES = {
    **dict(zip("char uchar short ushort int uint float double".split(), "bBhHiIfd", strict=True)),  # noqa: SIM905
    **dict(zip("int8 uint8 int16 uint16 int32 uint32 float32 float64".split(), "bBhHiIfd", strict=True)),  # noqa: SIM905
}


def tidy_ply(data: bytes, references: References) -> tuple[bytes, Material]:
    """A file that trimesh reads rightly, and its material."""
    end = data.index(b"\n", data.index(b"end_header")) + 1
    header = data[:end].decode(errors="surrogateescape").replace("\r", "")
    header = re.sub(r"(?m) diffuse_(red|green|blue)$", r" \1", header)
    textures = re.findall(r"(?i)\ncomment TextureFile +(.*\S)", header)
    if len(textures) > 1:
        references.warn("it has several textures, which are not read from a PLY: export it as OBJ or GLB")
    material = Material(texture=references.picture(textures[0]) if len(textures) == 1 else None)

    body = data[end:]
    if "\nformat binary" in header:
        header, body = _with_even_faces(header, body)
    return header.encode(errors="surrogateescape") + body, material


def _with_even_faces(header: str, body: bytes) -> tuple[str, bytes]:
    """trimesh takes all binary faces to be as long as the first. Blender mixes triangles and quads."""
    order = "<" if "little_endian" in header else ">"
    vertices = re.search(r"element vertex (\d+)\n((?:property \w+ \w+\n)+)element face (\d+)\n", header)
    faces = re.search(
        r"element face \d+\nproperty list (\w+) (\w+) \w+\n((?:property \w+ \w+\n)*)end_header", header
    )
    if not (vertices and faces):
        return header, body

    def size(properties: str) -> int:
        return struct.calcsize(order + "".join(_CODES[kind] for kind in properties.split()[1::3]))

    counter, index, extra = (
        struct.Struct(order + _CODES[faces[1]]),
        struct.calcsize(order + _CODES[faces[2]]),
        size(faces[3]),
    )
    at, count = int(vertices[1]) * size(vertices[2]), int(vertices[3])
    if not count or len(body) - at == count * (
        counter.size + counter.unpack_from(body, at)[0] * index + extra
    ):
        return header, body
    pieces, three = [body[:at]], counter.pack(3)
    for _ in range(count):
        first = at + counter.size
        last = first + counter.unpack_from(body, at)[0] * index
        at = last + extra
        for second in range(first + index, last - index, index):
            pieces.append(
                three + body[first : first + index] + body[second : second + 2 * index] + body[last:at]
            )
    return header.replace(f"element face {count}", f"element face {len(pieces) - 1}"), b"".join(pieces)
