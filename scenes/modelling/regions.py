"""Regions of space, which say where paint goes. Combine them with `|`, `&` and `~`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling.solid import Solid, refine, snapped, split_edges, unit

Field = Callable[[np.ndarray], np.ndarray]
"""Maps (N, 3) points to roughly their distances from a border, negative inside."""


@dataclass(frozen=True)
class Region:
    """Paint gets a crisp outline, because triangles are cut along the region's borders."""

    distance: Field
    borders: tuple[tuple[Field, float], ...]
    """Each with the longest edge that follows it well: infinite for a plane."""

    def __or__(self, other: "Region") -> "Region":
        return Region(lambda p: np.minimum(self.distance(p), other.distance(p)), self.borders + other.borders)

    def __and__(self, other: "Region") -> "Region":
        return ~(~self | ~other)

    def __invert__(self) -> "Region":
        return Region(lambda p: -self.distance(p), self.borders)

    def cut(self, solid: Solid) -> Solid:
        """The same surface, with no triangle partly inside."""
        for border, detail in self.borders:
            solid = self._cut_along(solid, border, detail)
        return solid

    def _cut_along(self, solid: Solid, border: Field, detail: float) -> Solid:
        def coarse(points: np.ndarray, lengths: np.ndarray) -> np.ndarray:
            gap = np.maximum(np.abs(border(points)), np.abs(self.distance(points)))
            return (lengths > detail) & (gap < 0.5 * lengths)

        def crossings(a: np.ndarray, b: np.ndarray) -> np.ndarray:
            at_a, at_b = snapped(border(a)), snapped(border(b))
            # An edge that only grazes the border would leave a sliver.
            crosses = (at_a * at_b < 0) & (np.minimum(np.abs(at_a), np.abs(at_b)) > 5e-4)
            fractions = at_a / np.where(crosses, at_a - at_b, 1)
            gap = np.abs(self.distance(a + fractions[:, None] * (b - a)))
            return np.where(crosses & (gap < np.linalg.norm(b - a, axis=1)), fractions, np.nan)

        return split_edges(refine(solid, coarse) if np.isfinite(detail) else solid, crossings)


def region(distance: Field, detail: float = 0.06) -> Region:
    """Any region, from its field. Its outline is drawn with edges of at most `detail`."""
    return Region(distance, ((distance, detail),))


def beyond(direction: ArrayLike, offset: float) -> Region:
    """Everything farther than `offset` from the origin along a direction."""
    normal = unit(np.asarray(direction, float))
    return region(lambda p: offset - p @ normal, np.inf)


def above(z: float) -> Region:
    """Everything higher than `z`."""
    return beyond((0, 0, 1), z)


def below(z: float) -> Region:
    """Everything lower than `z`."""
    return ~above(z)


def stripes(direction: ArrayLike, centres: ArrayLike, width: float) -> Region:
    """Slabs across a direction, at the given distances from the origin."""
    normal, middles = unit(np.asarray(direction, float)), np.atleast_1d(np.asarray(centres, float))
    planes = [beyond(normal, middle + side * width / 2) for middle in middles for side in (-1, 1)]
    return Region(
        lambda p: np.abs((p @ normal)[:, None] - middles).min(axis=1) - width / 2,
        tuple(plane.borders[0] for plane in planes),
    )


def spots(centres: ArrayLike, radius: ArrayLike, stretch: ArrayLike = (1, 1, 1)) -> Region:
    """Balls around one or many points, with one radius or one each, stretched along x, y and z."""
    middles, radii = np.atleast_2d(np.asarray(centres, float)), np.asarray(radius, float)
    factors = np.asarray(stretch, float)

    def distance(points: np.ndarray) -> np.ndarray:
        offsets = (points[:, None] - middles) / factors
        return (np.sqrt(np.einsum("psi,psi->ps", offsets, offsets)) - radii).min(axis=1) * factors.min()

    return region(distance, max(0.025, 0.95 * radii.min() * factors.min()))


def patches(rng: np.random.Generator, size: float, cover: float = 0.4) -> Region:
    """Irregular blotches about `size` across, over roughly the fraction `cover` of a surface."""
    waves = unit(rng.normal(size=(6, 3))) * rng.uniform(0.7, 1.3, (6, 1)) * np.pi / size
    phases = rng.uniform(0, 2 * np.pi, 6)
    level = 4.6 * (0.5 - cover)
    return region(lambda p: (level - np.sin(p @ waves.T + phases).sum(axis=1)) * size / 6, 0.45 * size)


def facets(inside: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]) -> Region:
    """The whole triangles whose centres pass a test on x, y and z. Painting them adds no triangles."""
    return Region(lambda p: np.where(inside(*p.T), -1.0, 1.0), ())
