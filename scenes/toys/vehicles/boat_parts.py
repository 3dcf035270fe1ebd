"""Hulls, sails and deck fittings."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import Paint, Region, Shape, facets, lathe, one_of, ring, rod, skin, union
from lsme_env.scenes.toys.vehicles.fittings import Livery, lens, slab

_STATIONS = np.array([0, 0.04, 0.14, 0.3, 0.48, 0.65, 0.8, 0.91, 0.975, 1])
"""Along the hull, from stern to bow."""


class Hull(NamedTuple):
    """The lines of a hull from x = -0.5 to 0.5, with its keel on z = 0."""

    half_beam: float
    depth: float
    """The height of its sides amidships."""
    stern: float
    """The width of the transom, as a fraction of the beam."""
    bow: float
    """2 is a sharp bow, and 4 a bluff one."""
    sheer: float
    """How far the sides rise toward the bow."""
    well: float = 0.03
    """How far the deck lies below the rail."""

    def build(self, rng: np.random.Generator, paints: Livery) -> Shape:
        """The painted hull, with a rail and a deck."""
        floor = 1 - self.well / self.depth
        rail = 1 - 0.028 / self.depth
        outside = [(0, 0), (0.12, 0), (0.35, 0), (0.52, 0), (rail - 0.02, 0), (rail, -0.012), (1, -0.01)]
        rings = [self._waterline(*ring) for ring in (*outside, (1, 0.022), (floor, 0.03))]
        deck = one_of(rng, "burlywood", "#c89455").matte("wood") if rng.random() < 0.5 else paints.second
        bottom = paints.accent if rng.random() < 0.6 else paints.main
        line = paints.second if rng.random() < 0.6 else paints.main

        # Paint goes on while the planks are still level, and then follows the sheer.
        shell = skin(rings, crease_deg=50).paint(paints.main)
        for paint, low, high in ((bottom, -1, 0.35), (line, 0.35, 0.52), (paints.second, rail - 0.02, 2)):
            shell = shell.paint(paint, self._between(low, high))
        shell = shell.paint(deck, facets(lambda x, y, z: np.abs(z - floor * self.depth) < 1e-6))
        return shell.warp(lambda x, y, z: (x, y, z + self._rise(x) * z / self.depth))

    def top(self, x: float) -> float:
        """The height of the rail."""
        return self.depth + float(self._rise(np.asarray(x)))

    def _rise(self, x: np.ndarray) -> np.ndarray:
        return self.sheer * ((x + 0.1) / 0.6) ** 2

    def _between(self, low: float, high: float) -> Region:
        return facets(lambda x, y, z: (low < z / self.depth) & (z / self.depth < high))

    def _waterline(self, level: float, inset: float) -> np.ndarray:
        """A ring of points around the hull, at a fraction of its depth."""
        aft, fore = np.maximum(1 - _STATIONS / 0.42, 0), np.maximum((_STATIONS - 0.42) / 0.58, 0)
        plan = (1 - (1 - self.stern) * aft**2.5) * (1 - fore**self.bow)
        fullness = 0.45 + 0.55 * np.sqrt(1 - (1 - level) ** 2)
        y = np.maximum(plan * (self.half_beam * fullness - inset), 0.006)
        stern, bow = (
            -0.5 + 0.07 * (1 - level) ** 2 + inset,
            0.5 - 0.1 * (1 - level) * (2 - level) - 1.8 * inset,
        )
        side = np.column_stack([stern + (bow - stern) * _STATIONS, y, np.full_like(y, level * self.depth)])
        return np.concatenate([side, side[::-1] * (1, -1, 1)])


def sail(
    paints: tuple[Paint, Paint], foot: float, head: float, height: float, lean: float, bands: int
) -> Shape:
    """A sail that stands on the x axis, from the origin back to -`foot`, and bellies toward +y.

    Its top edge is `head` long and starts at x = `lean`. Bit i of `bands` gives panel i the second paint.
    """
    across = np.array([0, 0.25, 0.5, 0.75, 1, 1, 0.75, 0.5, 0.25, 0])
    face = np.repeat([0.01, -0.01], 5)
    rings = []
    for up in np.linspace(0, 1, 7):
        swell = np.sin(np.pi * up)
        chord = foot + (head - foot) * up + 0.03 * swell
        belly = 0.13 * chord * np.sin(np.pi * across) + 0.03 * swell * (across if head < foot / 2 else 1.6)
        rings.append(np.column_stack([lean * up - chord * across, belly + face, np.full(10, up * height)]))
    banded = facets(lambda x, y, z: (bands >> (6 * z / height).clip(0, 5).astype(int)) % 2 == 1)
    return skin(rings).paint(paints[0].matte()).paint(paints[1].matte(), banded)


def mast(paint: Paint, flag: Paint, height: float, radius: float = 0.016) -> Shape:
    """A pole on the origin that flies a pennant."""
    pennant = slab([(0, height - 0.085), (-0.13, height - 0.05), (0, height - 0.01)], 0.02)
    return rod((0, 0, 0), (0, 0, height), radius).paint(paint) | pennant.paint(flag)


def funnel(paints: Livery, radius: float, height: float) -> Shape:
    """A banded smokestack on the origin."""
    profile = [(1, -0.3), (1, 0.5), (1, 0.72), (1, 0.86), (1.04, 1), (0.75, 1), (0.7, 0.87)]
    stack = lathe(np.multiply(profile, (radius, height)), 12).paint(paints.accent)
    stack = stack.paint(paints.second, facets(lambda x, y, z: np.abs(z / height - 0.61) < 0.11))
    return stack.paint(paints.dark, facets(lambda x, y, z: z > 0.86 * height))


def lifebelt(radius: float) -> Shape:
    """A red and white ring around y."""
    red = facets(lambda x, y, z: x * y > 0)
    return ring(radius, 0.36 * radius).paint("white").paint("#ec3b24", red).turn(x=90)


def scuttles(hull: Shape, paints: Livery, xs: np.ndarray, z: float, radius: float) -> Shape:
    """Rimmed portholes down both sides."""
    porthole = lens(radius, paints.trim, paints.glass, 0.012)
    return union(porthole.place(*hull.hit((x, 0, z), (0, 1, 0))) for x in xs).mirror()
