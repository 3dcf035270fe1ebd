"""Spoons, forks and straws, to go with cups and dishes."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    extrude,
    lathe,
    rod,
    rounded,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.workshop import pick


def spoon(length: float, paint: Paint) -> Shape:
    """A spoon that lies along +x, with its scoop on the origin."""
    scoop = lathe([(0, -0.025), (0.045, -0.014), (0.07, 0.014), (0.058, 0.016), (0, -0.004)], 12)
    return (scoop.scale(1.4, 1, 1) | _shank(length)).paint(paint)


def fork(length: float, paint: Paint) -> Shape:
    """A fork that lies along +x, with the roots of its prongs on the origin."""
    head = extrude([(0, -0.066), (0.05, -0.06), (0.12, 0), (0.05, 0.06), (0, 0.066)], 0.03)
    prongs = union(rod((0.02, y, 0), (-0.14, y, 0.01), 0.016, 0.01) for y in (-0.05, 0, 0.05))
    return (head | prongs | _shank(length)).paint(paint)


def straw(rng: np.random.Generator, length: float, unlike: Paint) -> Shape:
    """A banded straw that rises from z = 0, and usually bends toward -y."""
    paint, bend = any_colour(rng, unlike), pick(rng, 0.0, 0.15, 0.2)
    tip = (0, -bend, length + 0.13 - 0.4 * bend)
    path = rounded([(0, 0, -0.04), (0, 0, length), tip], 0.05, closed=False)
    tube = sweep(path, 0.027, blunt=True).paint(paint)
    return tube.paint(paint.mix("white", 0.9), stripes((0.5, 0, 1), np.arange(0.04, length, 0.1), 0.04))


def _shank(length: float) -> Shape:
    return sweep([(0.08, 0, 0.004), (length, 0, 0.012)], [0.012, 0.021], flat=1.8)
