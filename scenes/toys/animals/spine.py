"""Long bodies that run from tail to neck along a curve, with markings and crests that follow it."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicSpline, PchipInterpolator

from lsme_env.scenes.modelling import Region, Shape, above, circle, facets, region, skin, stripes, union
from lsme_env.scenes.modelling.solid import unit
from lsme_env.scenes.toys.animals.hides import Hide

_RADIUS = 0.1
"""Of the straight tube that is painted, before it is bent into shape."""


class Spine:
    """A curve through knots of (x, y, z, radius), from the tail's tip to the neck."""

    def __init__(self, knots: ArrayLike, rings: int = 22, sides: int = 12) -> None:
        given = np.asarray(knots, float)
        travelled = np.append(0, np.linalg.norm(np.diff(given[:, :3], axis=0), axis=1).cumsum())
        self.neck: np.ndarray = given[-1, :3]
        self._sides = sides
        self._stations = np.linspace(0, travelled[-1], rings)
        self._centre = CubicSpline(travelled, given[:, :3], bc_type="natural")
        self._radius = PchipInterpolator(travelled, given[:, 3])
        lefts = [np.array([0.0, 1, 0])]
        for ahead in unit(self._centre(self._stations[::-1], 1)):
            # Levelling it at each step keeps the belly underneath, even round a coil.
            left = lefts[-1] * (1, 1, 0.3)
            lefts.append(unit(left - (left @ ahead) * ahead))
        self._left = CubicSpline(self._stations, lefts[:0:-1])

    def body(self, hide: Hide, pattern: str = "plain", plated: bool = False) -> Shape:
        """The body, "plain" or with "bands", "tiger" stripes, "diamonds" or "lines". Its belly may be plated."""
        step = self._stations[1]
        section = circle(_RADIUS, self._sides) @ np.array([(0, 0, 1), (0, -1, 0)])
        tube = skin(self._stations[:, None, None] * (1, 0, 0) + section, crease_deg=100).paint(hide.main)
        belly = facets(lambda x, y, z: z < -0.4 * _RADIUS)
        tube = tube.paint(hide.belly, belly)
        if pattern != "plain":
            tube = tube.paint(hide.trim, _markings(pattern, step) & ~belly)
        if plated:
            plates = belly & facets(lambda x, y, z: x // step % 2 == 0)
            tube = tube.paint(hide.belly.mix(hide.trim, 0.3).mix("black", 0.1), plates)

        def bend(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
            _, left, up = self._axes(x)
            offsets = (y[:, None] * left + z[:, None] * up) * self._radius(x)[:, None] / _RADIUS
            return tuple((self._centre(x) + offsets).T)

        return tube.warp(bend)

    def mount(self, part: Shape, along: float, lift: float = 0.9) -> Shape:
        """A part set on the back, a fraction of the way from the tail, `lift` radii from the middle."""
        x = along * self._stations[-1]
        axes = np.array(self._axes(np.array(x)))
        origin = self._centre(x) + lift * self._radius(x) * axes[2]
        return part.warp(lambda *xyz: tuple((origin + np.column_stack(xyz) @ axes).T))

    def crest(self, part: Shape, start: float, end: float, count: int) -> Shape:
        """A row of a part down the back, largest in the middle."""
        sizes = 0.55 + 0.45 * np.sin(np.linspace(0, np.pi, count))
        sites = np.linspace(start, end, count)
        return union(self.mount(part.scale(size), along) for size, along in zip(sizes, sites, strict=True))

    def _axes(self, x: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The directions ahead, left and up, at distances from the tail."""
        ahead = unit(self._centre(x, 1))
        up = unit(np.cross(ahead, self._left(x)))
        return ahead, np.cross(up, ahead), up


def _markings(pattern: str, step: float) -> Region:
    """A pattern on the straight tube. It repeats in step with the rings, so that it adds few triangles."""
    if pattern == "bands":
        return facets(lambda x, y, z: x // step % 3 == 0)
    if pattern == "lines":
        return stripes((0, 1, 0), [-0.6 * _RADIUS, 0.6 * _RADIUS], 0.45 * _RADIUS) & above(0)
    period, reach, slope = (2 * step, 1.7, 3.2) if pattern == "tiger" else (4 * step, 1.4, 1.5)

    def distance(points: np.ndarray) -> np.ndarray:
        x, y, z = points.T
        return _RADIUS * (np.abs(np.arctan2(y, z)) + slope * np.abs(2 * (x / period % 1) - 1) - reach)

    return region(distance, np.inf)
