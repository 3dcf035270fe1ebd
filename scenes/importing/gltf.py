"""glTF and GLB files: their materials, and what trimesh would get silently wrong."""

import base64
import json
import math
import struct
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
from PIL import Image

from lsme_env.scenes.backdrops.colour import to_srgb
from lsme_env.scenes.importing.limits import MAX_TRIANGLES, BadFile, check_triangles
from lsme_env.scenes.importing.parts import Material, opaque
from lsme_env.scenes.importing.references import References

_UNREADABLE = ("EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization")


def tidy_gltf(data: bytes, references: References) -> tuple[bytes, dict[str, Material]]:
    """A file of the same kind with its materials numbered and bare, and the materials by those names."""
    binary = data[:4] == b"glTF"
    end = 20 + int.from_bytes(data[12:16], "little") if binary else len(data)
    if binary and len(data) < int.from_bytes(data[8:12], "little"):
        raise BadFile("it is cut short: its header promises more bytes")
    tree = json.loads(data[20:end] if binary else data)
    _check(tree)

    @cache
    def buffer(index: int) -> bytes:
        uri = tree["buffers"][index].get("uri")
        return data[end + 8 :] if uri is None else _inline(uri) or references.read(uri)

    def picture(texture: dict[str, Any]) -> Image.Image | None:
        index = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
        if index is None:
            references.warn("a texture is in a format that Pillow does not read, such as KTX2")
            return None
        image = tree["images"][index]
        if "bufferView" in image:
            view = tree["bufferViews"][image["bufferView"]]
            start = view.get("byteOffset", 0)
            return references.picture(f"#{index}", buffer(view["buffer"])[start : start + view["byteLength"]])
        inline = _inline(image["uri"])
        return references.picture(f"#{index}", inline) if inline else references.picture(image["uri"])

    materials, uv_sets = {}, []
    for number, record in enumerate(tree.get("materials", [])):
        older = record.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
        pbr = record.get("pbrMetallicRoughness", {})
        use = older.get("diffuseTexture") or pbr.get("baseColorTexture") or {}
        texture = picture(tree["textures"][use["index"]]) if use else None
        factor = older.get("diffuseFactor") or pbr.get("baseColorFactor")
        even = "metallicRoughnessTexture" not in pbr
        materials[f"m{number}"] = Material(
            factor and tuple(to_srgb(np.array(factor[:3])) / 255),
            opaque(texture) if record.get("alphaMode", "OPAQUE") == "OPAQUE" else texture,
            gloss=1 - pbr.get("roughnessFactor", 0.7) if even else Material.gloss,
            # By the letter a material is metal unless it says otherwise, but few authors mean that.
            metal=even and pbr.get("metallicFactor", 0) > 0.5,
            uv_matrix=_uv_matrix(**use.get("extensions", {}).get("KHR_texture_transform", {})),
        )
        uv_sets.append(f"TEXCOORD_{use.get('texCoord', 0)}")
    for mesh in tree.get("meshes", []):
        for primitive in mesh["primitives"]:
            attributes = primitive["attributes"]
            if "material" in primitive and uv_sets[primitive["material"]] in attributes:
                attributes["TEXCOORD_0"] = attributes[uv_sets[primitive["material"]]]

    text = json.dumps(tree | {"materials": [{"name": name} for name in materials], "images": []}).encode()
    if not binary:
        return text, materials
    text += b" " * (-len(text) % 4)
    sizes = 20 + len(text) + len(data) - end, len(text)
    return struct.pack("<4s3I4s", b"glTF", 2, *sizes, b"JSON") + text + data[end:], materials


def _check(tree: dict[str, Any]) -> None:
    used = {*tree.get("extensionsRequired", ()), *tree.get("extensionsUsed", ())}
    if "KHR_draco_mesh_compression" in used and not find_spec("DracoPy"):
        raise BadFile("it is compressed with Draco: run `pip install DracoPy`, or export it uncompressed")
    for extension in used.intersection(_UNREADABLE):
        raise BadFile(f"it is compressed with {extension}: export it uncompressed")
    counts = [accessor["count"] for accessor in tree.get("accessors", [])]
    in_mesh = [
        sum(counts[p.get("indices", p["attributes"]["POSITION"])] // 3 for p in mesh["primitives"])
        for mesh in tree.get("meshes", [])
    ]
    check_triangles(sum(in_mesh[node["mesh"]] for node in tree.get("nodes", []) if "mesh" in node))
    if sum(counts) > 30 * MAX_TRIANGLES:
        raise BadFile(f"it has {sum(counts):,} values, past the limit for {MAX_TRIANGLES:,} faces")


def _inline(uri: str) -> bytes:
    return base64.b64decode(uri.partition(",")[2]) if uri.startswith("data:") else b""


def _uv_matrix(offset: Any = (0, 0), rotation: float = 0, scale: Any = (1, 1), **_: Any) -> tuple:
    c, s = math.cos(rotation), math.sin(rotation)
    return (c * scale[0], s * scale[1], offset[0]), (-s * scale[0], c * scale[1], offset[1])
