"""The columns of `Solid.corners` for an imported surface, which unlike a modelled one need not be watertight."""

import numpy as np

from lsme_env.scenes.modelling.solid import Solid

UV, COLOUR, MATERIAL, TWO_SIDED = slice(0, 2), slice(2, 5), 5, 6
N_COLUMNS = 7


def only(solid: Solid, faces: np.ndarray) -> Solid:
    """The chosen faces. Vertices keep their numbers."""
    return Solid(solid.vertices, solid.faces[faces], solid.corners[faces])


def area_vectors(solid: Solid) -> np.ndarray:
    """(F, 3): each face's normal, times its area."""
    a, b, c = (solid.vertices[solid.faces[:, corner]] for corner in range(3))
    return np.cross(b - a, c - a) / 2


def areas(solid: Solid) -> np.ndarray:
    """(F,)."""
    return np.linalg.norm(area_vectors(solid), axis=1)
