"""A finished object, laid out for drawing."""

from dataclasses import dataclass

import numpy as np

from lsme_env.scenes.occlusion import bake_occlusion
from lsme_env.scenes.raster.lanes import WIDTH
from lsme_env.scenes.texture import Texture

SURFACE = np.dtype(
    [
        ("normal", "u1", 3),  # 127.5 is zero
        ("openness", "u1"),  # baked ambient occlusion: 255 sees the whole sky
        ("colour", "u1", 3),  # sRGB; it multiplies the texture
        ("finish", "u1"),  # gloss from 0 to 127, plus 128 for metal
        ("uv", "<u2", 2),  # fractions of 65,536, from the texture's top left
    ]
)
"""What a vertex looks like."""

_GRID = 2**13
"""Vertices snap to this many steps a unit, which hides the last-bit noise of different maths libraries."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles with z up, their bounding box centred on the origin, and its longest side 1.

    Arrays are padded to whole `Lanes` with repeats and zero-area triangles.
    """

    vertices: np.ndarray
    """(3, V) float32."""
    faces: np.ndarray
    """(3, F) int32, counter-clockwise from outside."""
    surface: np.ndarray
    """(V, 3) int32, the bytes of a `SURFACE` for each vertex."""
    dots: np.ndarray
    """(D,) int32: evenly spread points of the surface, which cast its shadow. x, y and z have 10 bits each."""
    texture: Texture | None = None
    texel_density: float | None = None
    """Texels along the longest side, if the texture is the mesh's own. The shared grains span it once."""

    @classmethod
    def from_corners(
        cls,
        positions: np.ndarray,
        normals: np.ndarray,
        colours: np.ndarray,
        gloss: np.ndarray,
        metal: np.ndarray,
        uv: np.ndarray,
        texture: Texture | None = None,
    ) -> "Mesh":
        """Normalise, weld and bake triangles given corner by corner, as (F, 3, ...) arrays of floats.

        Normals have unit length, and the rest but `positions` run from 0 to 1.
        """
        points = np.rint(normalise(positions.reshape(-1, 3)) * _GRID)
        corners = np.zeros(len(points), [("point", "<i2", 3), ("surface", SURFACE)])
        corners["point"] = points
        surface = corners["surface"]
        surface["normal"] = np.rint(127.5 + 127.5 * normals.reshape(-1, 3))
        surface["colour"] = np.rint(255 * colours.reshape(-1, 3))
        surface["finish"] = np.rint(127 * gloss.ravel()) + 128 * (metal.ravel() > 0.5)
        surface["uv"] = np.rint(65535 * uv.reshape(-1, 2))

        _, first, inverse = np.unique(corners.view(f"V{corners.itemsize}"), True, True)
        # Numbering vertices in order of first use keeps neighbouring triangles' vertices close in memory.
        order = np.argsort(first)
        faces = np.argsort(order)[inverse].reshape(-1, 3).astype(np.int32)
        welded = corners[_padded(first[order])]
        vertices, surface = welded["point"] / _GRID, welded["surface"].copy()

        openness, dots = bake_occlusion(vertices, faces, surface["normal"] / 127.5 - 1)
        surface["openness"] = np.rint(255 * openness)
        x, y, z = np.rint((dots.T + 0.5) * 1023).astype(np.int32)
        return cls(
            vertices=np.ascontiguousarray(vertices.T, np.float32),
            faces=np.pad(faces.T, ((0, 0), (0, -len(faces) % WIDTH))).copy(),
            surface=surface.view(np.int32).reshape(-1, 3),
            dots=_padded(x | y << 10 | z << 20),
            texture=texture,
        )

    @property
    def looks(self) -> np.ndarray:
        """`surface` as (V,) records of `SURFACE`."""
        return self.surface.view(SURFACE)[:, 0]

    def arrays(self) -> dict[str, np.ndarray]:
        """Every field but those of the texture, by name."""
        return {"vertices": self.vertices, "faces": self.faces, "surface": self.surface, "dots": self.dots}

    def nbytes(self) -> int:
        """The memory that it does not share with other meshes."""
        own_texture = self.texture.texels.nbytes if self.texture and self.texel_density else 0
        return own_texture + sum(array.nbytes for array in self.arrays().values())


def normalise(points: np.ndarray) -> np.ndarray:
    """Centre (N, 3) points' bounding box on the origin, and scale its longest side to 1."""
    low, high = points.min(axis=0), points.max(axis=0)
    return (points - (low + high) / 2) / (high - low).max()


def _padded(values: np.ndarray) -> np.ndarray:
    return np.pad(values, (0, -len(values) % WIDTH), mode="edge")
