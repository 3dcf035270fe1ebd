"""The handles, plates and finishes that tools share. A tool is modelled flat in the plane y = 0."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    circle,
    cylinder,
    extrude,
    lathe,
    natural,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.moulds import lobed, mould, puck
from lsme_env.scenes.toys.workshop import heart, pick, star


def propped(tool: Shape, lean_deg: float) -> Shape:
    """A tool with its flat side to the viewer and its top leaning left.

    Toys are sized by their bounding boxes, so a long one comes out larger on a slant.
    """
    return tool.turn(y=lean_deg, z=-30)


def steel(rng: np.random.Generator) -> Paint:
    """For a blade or a head: metal, or the plastic that stands in for it."""
    paint = natural(rng, "silver", "gainsboro", "#9aa7b4", "#6f7a86")
    return pick(rng, paint.metallic(), paint.metallic(), paint.glossy(), paint)


def plate(outline: ArrayLike, depth: float, round: float = 0.0) -> Shape:
    """A slab that faces +y, with an outline of (x, z) points."""
    return extrude(outline, depth, round).turn(x=90)


def pin(radius: float, length: float, x: float = 0.0, z: float = 0.0) -> Shape:
    """A cylinder along y: a rivet that shows on both sides, or a hole to carve."""
    return plate(circle(radius, max(16, len(circle(radius)))), length).move(x=x, z=z)


def badge(rng: np.random.Generator, size: float, depth: float) -> Shape:
    """A star, heart, diamond or dot, which shows on both sides of anything thinner than `depth`."""
    return plate(pick(rng, star(size), heart(0.85 * size), circle(size, 4), circle(0.7 * size, 12)), depth)


def band(radius: float, low: float, high: float, paint: Paint) -> Shape:
    """A soft-edged collar round z."""
    return lathe(puck(radius, high - low, 0.012), 20).move(z=low).paint(paint)


def knurled(radius: float, low: float, high: float, paint: Paint, ribs: int = 10) -> Shape:
    """A collar round z, ribbed along its length."""
    profile = [(0.9 * radius, low), (radius, low + 0.012), (radius, high - 0.012), (0.9 * radius, high)]
    return mould(profile, lobed(ribs, 0.13), 2 * ribs, crease_deg=35).paint(paint)


def turned(knots: ArrayLike, radius: float, length: float, sides: int = 22) -> Shape:
    """A smooth spindle on z = 0, from a profile in units of its radius and length."""
    return lathe(spline(np.multiply(knots, (radius, length))), sides)


def grip(rng: np.random.Generator, radius: float, length: float, paint: Paint) -> Shape:
    """A ribbed, banded, dimpled or padded sleeve that stands on z = 0."""
    accent, style = any_colour(rng, paint), rng.integers(4)
    if style == 0:
        waves = np.linspace(0.06, 0.94, 2 * int(rng.integers(4, 7)) + 1)
        ribs = [(radius * (1.06 - 0.17 * (i % 2)), length * z) for i, z in enumerate(waves)]
        sleeve = lathe([(0.7 * radius, 0), *ribs, (0.7 * radius, length)], 18).paint(paint)
        return sleeve | band(1.15 * radius, -0.01, 0.045, accent)
    knots = [(0.6, 0), (1.1, 0.05), (1.08, 0.13), (0.96, 0.24), (1.06, 0.52), (0.9, 0.84), (1.12, 0.95)]
    sleeve = turned([*knots, (0.7, 1)], radius, length).paint(paint)
    if style == 1:
        centres = length * np.linspace(0.25, 0.75, int(rng.integers(2, 5)))
        return sleeve.paint(accent, stripes((0, 0, 1), centres, 0.08 * length))
    if style == 2:
        dimples = union(pin(0.33 * radius, 2.14 * radius, z=length * z) for z in (0.3, 0.5, 0.7))
        return sleeve | dimples.paint(accent)
    pad = turned([(0, 0.15), (0.8, 0.26), (1, 0.5), (0.8, 0.72), (0, 0.84)], radius, length, 12)
    butt = cylinder(0.7 * radius, 0.04).move(z=-0.012)
    return sleeve | (pad.scale(0.75, 1.25, 1) | butt).paint(accent.matte())
