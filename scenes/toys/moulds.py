"""Spun shapes whose section need not be a circle: fluted cases, heart-shaped cakes, piped cream."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import Shape, circle, skin

Section = Callable[[np.ndarray], np.ndarray]
"""Maps angles from +x, in radians, to radii of about 1."""


def round_section(angles: np.ndarray) -> np.ndarray:
    """A circle."""
    return np.ones_like(angles)


def square_section(angles: np.ndarray, squareness: float = 6) -> np.ndarray:
    """A square with soft corners, which are sharper as `squareness` grows."""
    return 0.9 * (np.abs(np.cos(angles)) ** squareness + np.abs(np.sin(angles)) ** squareness) ** (
        -1 / squareness
    )


def heart_section(angles: np.ndarray) -> np.ndarray:
    """A heart that points along +x."""
    degrees = np.degrees(np.arccos(np.cos(angles)))
    knots = (0, 10, 25, 45, 70, 90, 110, 125, 140, 152, 165, 180)
    return np.interp(degrees, knots, (1.2, 1.08, 0.94, 0.86, 0.89, 0.99, 1.11, 1.16, 1.14, 1.04, 0.86, 0.62))


def lobed(count: int, depth: float) -> Section:
    """A circle with waves round it, whose troughs are `depth` below their crests."""
    return lambda angles: 1 - depth * (1 - np.cos(count * angles)) / 2


def outline(section: Section, sides: int) -> np.ndarray:
    """(sides, 2) points round a section, counter-clockwise from +x."""
    return circle(1, sides) * section(np.linspace(0, 2 * np.pi, sides, endpoint=False))[:, None]


def mould(
    profile: ArrayLike, section: Section, sides: int, twist_deg: float = 0.0, crease_deg: float = 65
) -> Shape:
    """Like `lathe`, with any section, which turns by `twist_deg` for each unit of height."""
    path = np.asarray(profile, float)
    radii, heights = path[path[:, 0] > 1e-4].T[..., None]
    points = radii * (outline(section, sides) @ (1, 1j)) * np.exp(1j * np.radians(twist_deg) * heights)
    rings = np.stack(np.broadcast_arrays(points.real, points.imag, heights), axis=2)
    return skin(rings, [(0, 0, path[0, 1]), (0, 0, path[-1, 1])], crease_deg)


def puck(radius: float, height: float, edge: float) -> np.ndarray:
    """The profile of a disc that stands on z = 0, with soft edges."""
    edge = min(edge, 0.45 * height)
    corner = np.array([(radius - edge, 0), (radius - 0.3 * edge, 0.3 * edge), (radius, edge)])
    return np.concatenate([corner, corner[::-1] * (1, -1) + (0, height)])
