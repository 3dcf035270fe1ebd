"""Fins, and the streamlined bodies that carry them."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import Paint, Shape, loft, skin, spline, spots


def pleated_fin(root: ArrayLike, edge: ArrayLike, ribs: int, web: Paint, edging: Paint) -> Shape:
    """A pleated web in the plane y = 0, between a root line and an edge of (x, z) points."""
    along = np.linspace(0, 1, 2 * ribs + 1)
    curve = spline(edge)
    travelled = np.append(0, np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum())
    tips = np.column_stack([np.interp(along, travelled / travelled[-1], values) for values in curve.T])
    first, last = np.asarray(root, float)
    bases = first + along[:, None] * (last - first)
    section = np.array([(0, 1), (0.6, 1), (1, 0.4), (1, -0.4), (0.6, -1), (0, -1)])
    ridge = (np.arange(len(along)) % 2)[:, None]
    xz = bases[:, None] + ((0.96 + 0.04 * ridge) * section[:, 0])[..., None] * (tips - bases)[:, None]
    rings = np.stack([xz[..., 0], (0.012 + 0.008 * ridge) * section[:, 1], xz[..., 1]], axis=2)
    # The ribs may fan out either way round, and a skin's rings must run counter-clockwise.
    (ax, az), (bx, bz) = tips[ribs] - bases[ribs], tips[ribs + 1] - tips[ribs - 1]
    fin = skin(rings if ax * bz < az * bx else rings[:, ::-1], crease_deg=75).paint(web)
    return fin.blush(edging, spots(rings[:, 2], 0.03), 0.04)


def fleshy_fin(chord: float, span: float, rake: float, paint: Paint, paddle: bool = False) -> Shape:
    """A pointed fin, or a paddle, that rises from the origin. Its tip trails by `rake` toward -x."""
    along = np.array([-0.2, 0.1, 0.4, 0.65, 0.85, 0.96])
    widths = np.array([0.5, 0.8, 1, 0.85, 0.52, 0.24] if paddle else [1.25, 0.92, 0.64, 0.43, 0.23, 0.1])
    section = np.array([(1, 0), (0.55, 1), (-0.3, 0.8), (-1, 0), (-0.3, -0.8), (0.55, -1)])
    x = chord / 2 * np.outer(widths, section[:, 0]) - (rake * np.maximum(along, 0) ** 1.7)[:, None]
    y = np.outer(0.007 + 0.08 * chord * widths, section[:, 1])
    rings = np.stack(np.broadcast_arrays(x, y, span * along[:, None]), axis=2)
    return skin(rings, [(0, 0, -0.2 * span), (-rake, 0, span)], crease_deg=130).paint(paint)


def supple_body(sections: ArrayLike, squareness: float = 2.0) -> Shape:
    """A `loft` with rings close enough together to be `arched`."""
    return loft(np.multiply(sections, (2.5, 1, 1, 1)), squareness).scale(0.4, 1, 1)


def arched(shape: Shape, stations: ArrayLike, slopes_deg: ArrayLike) -> Shape:
    """A shape along x, bent so that it climbs toward +x at given slopes at some stations."""
    along = np.linspace(-1, 2, 601)
    slopes = np.radians(np.interp(along, np.asarray(stations, float), np.asarray(slopes_deg, float)))
    path = np.exp(1j * slopes).cumsum() * (along[1] - along[0])
    path -= path[200]

    def bend(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        points = np.interp(x, along, path) + 1j * z * np.exp(1j * np.interp(x, along, slopes))
        return points.real, y, points.imag

    return shape.warp(bend)
