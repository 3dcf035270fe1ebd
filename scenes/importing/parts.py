"""What every format is read into."""

from dataclasses import dataclass

import numpy as np
from PIL import Image


@dataclass(frozen=True, eq=False)
class Material:
    """How a part looks. Its colour, its texture and its corners' colours multiply."""

    rgb: tuple[float, ...] | None = None
    """sRGB from 0 to 1, or None if the file gives no colour."""
    texture: Image.Image | None = None
    """RGBA. The surface is cut away where it is clear."""
    gloss: float = 0.35
    metal: bool = False
    uv_matrix: tuple[tuple[float, ...], ...] = ((1, 0, 0), (0, 1, 0))
    """Takes a part's (u, v, 1) to the texture."""


@dataclass(frozen=True, eq=False)
class Part:
    """Triangles of one material, in the file's own axes and units."""

    vertices: np.ndarray
    """(V, 3)."""
    faces: np.ndarray
    """(F, 3)."""
    material: Material
    uv: np.ndarray | None = None
    """(F, 3, 2), from the texture's top left."""
    colours: np.ndarray | None = None
    """(F, 3, 3) sRGB from 0 to 1."""


def opaque(texture: Image.Image | None) -> Image.Image | None:
    """A texture whose alpha channel means something other than holes."""
    return texture and texture.convert("RGB").convert("RGBA")


def flipped(uv: np.ndarray) -> np.ndarray:
    """Coordinates that were counted from a texture's bottom left."""
    return uv * (1, -1) + (0, 1)
