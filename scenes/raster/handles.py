"""Meshes by address, so that one kernel call can take any number of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numba import carray
from numba.core import types
from numba.extending import intrinsic

from lsme_env.scenes.jit import brief, inline
from lsme_env.scenes.mesh import Mesh

_HANDLE = np.dtype(
    [(name, np.uintp) for name in ("vertices", "faces", "surface", "dots", "texels", "levels")]
    + [(f"n_{name}", np.intp) for name in ("vertices", "faces", "dots", "texels", "levels")]
    + [("texel_density", np.float64)]
)
_NO_TEXTURE = np.empty(0, np.int32), np.zeros((1, 3), np.int32)
_KINDS = [np.dtype(kind).char for kind in (np.float32, *[np.int32] * 5)]
_KNOWN: WeakKeyDictionary[Mesh, bytes] = WeakKeyDictionary()


class Held(NamedTuple):
    """Meshes, and their handles for kernels, which are valid for as long as this is kept."""

    meshes: Sequence[Mesh]
    handles: np.ndarray


def hold(meshes: Sequence[Mesh]) -> Held:
    return Held(
        meshes, np.frombuffer(b"".join([_KNOWN.get(mesh) or _handle(mesh) for mesh in meshes]), _HANDLE)
    )


def _handle(mesh: Mesh) -> bytes:
    texels, levels = (mesh.texture.texels, mesh.texture.levels) if mesh.texture else _NO_TEXTURE
    arrays = mesh.vertices, mesh.faces, mesh.surface, mesh.dots, texels, levels
    if (
        not all(array.flags.c_contiguous for array in arrays)
        or [array.dtype.char for array in arrays] != _KINDS
    ):
        raise TypeError("a Mesh's arrays must be C-contiguous, with float32 vertices and the rest int32")
    _fill(handle := np.empty(1, _HANDLE), *arrays, float(mesh.texel_density or levels[0, 1]))
    return _KNOWN.setdefault(mesh, handle.tobytes())


@brief
def _fill(
    handles: np.ndarray,
    vertices: np.ndarray,
    faces: np.ndarray,
    surface: np.ndarray,
    dots: np.ndarray,
    texels: np.ndarray,
    levels: np.ndarray,
    texel_density: float,
) -> None:
    one = handles[0]
    one["vertices"], one["n_vertices"] = vertices.ctypes.data, vertices.shape[1]
    one["faces"], one["n_faces"] = faces.ctypes.data, faces.shape[1]
    one["dots"], one["n_dots"] = dots.ctypes.data, len(dots)
    one["texels"], one["n_texels"] = texels.ctypes.data, len(texels)
    one["levels"], one["n_levels"] = levels.ctypes.data, len(levels)
    one["surface"], one["texel_density"] = surface.ctypes.data, texel_density


@intrinsic
def _pointer(_typing: Any, address: Any) -> Any:
    return types.voidptr(address), lambda _context, builder, _signature, values: builder.inttoptr(
        values[0], _context.get_value_type(types.voidptr)
    )


@inline
def vertices_of(handle: np.void) -> np.ndarray:
    return carray(_pointer(handle["vertices"]), (3, handle["n_vertices"]), np.float32)


@inline
def faces_of(handle: np.void) -> np.ndarray:
    return carray(_pointer(handle["faces"]), (3, handle["n_faces"]), np.int32)


@inline
def surface_of(handle: np.void) -> np.ndarray:
    return carray(_pointer(handle["surface"]), (handle["n_vertices"], 3), np.int32)


@inline
def dots_of(handle: np.void) -> np.ndarray:
    return carray(_pointer(handle["dots"]), handle["n_dots"], np.int32)


@inline
def texture_of(handle: np.void) -> tuple[np.ndarray, np.ndarray, Any]:
    """Texels, which are empty if there is no texture, levels, and texels along the mesh's longest side."""
    texels = carray(_pointer(handle["texels"]), handle["n_texels"], np.int32)
    return (
        texels,
        carray(_pointer(handle["levels"]), (handle["n_levels"], 3), np.int32),
        handle["texel_density"],
    )
