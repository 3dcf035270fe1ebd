"""Bows, feathers and jewels."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, ball, beyond, hull, lathe, sweep
from lsme_env.scenes.toys.workshop import facing


def bow(size: float, paint: Paint) -> Shape:
    """A tied ribbon that faces +x, about `2 * size` wide, with its knot on the origin."""
    loop = hull(
        ball(0.02),
        ball(0.2 * size, 0.25 * size, 0.42 * size).move(0, 0.78 * size, 0.12 * size),
        crease_deg=80,
    )
    tail = facing(
        size * np.array([(0, 0.05), (0.2, -1), (0.42, -0.78), (0.7, -0.85), (0.15, 0.05)]), 0.18 * size
    )
    return (loop | tail).paint(paint).mirror() | ball(0.25 * size).paint(paint.mix("black", 0.15))


def plume(length: float, paint: Paint) -> Shape:
    """A feather that rises from the origin and curls toward -x."""
    path = length * np.array(
        [(0, 0, -0.1), (-0.08, 0, 0.4), (-0.35, 0, 0.75), (-0.75, 0, 0.75), (-1, 0, 0.45)]
    )
    feather = sweep(path, length * np.array([0.06, 0.15, 0.21, 0.16, 0.04]), flat=0.5).paint(
        paint.matte("fur")
    )
    return feather.blush(paint.mix("white", 0.5), beyond((-1, 0, 0), 0.7 * length), 0.6 * length)


def gem(radius: float, paint: Paint, sides: int = 6) -> Shape:
    """A cut stone to `place` on a surface."""
    cut = radius * np.array([(0.8, -0.5), (1, 0.15), (0.55, 0.6)])
    return lathe(cut, sides, crease_deg=20).paint(paint.glossy())
