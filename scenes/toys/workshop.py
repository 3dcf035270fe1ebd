"""Materials and small parts that toys of every family share."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    any_colour,
    cylinder,
    extrude,
    lathe,
    natural,
    one_of,
    spline,
    union,
)

T = TypeVar("T")


def pick(rng: np.random.Generator, *options: T) -> T:
    """One of the options, with its type kept."""
    return options[rng.integers(len(options))]


def timber(rng: np.random.Generator) -> Paint:
    """Wood: bare, stained or lacquered."""
    paint = natural(rng, "burlywood", "peru", "sienna", "#e2b56f", "#7a4526")
    return pick(rng, paint.grained("wood"), paint.glossy().grained("wood"), paint.glossy())


def fabric(rng: np.random.Generator, unlike: Paint | None = None) -> Paint:
    """Cloth, plush or leather."""
    paint = any_colour(rng, unlike)
    return pick(rng, paint.matte("cloth"), paint.matte("fur"), paint, paint.glossy())


def enamel(rng: np.random.Generator, unlike: Paint | None = None) -> Paint:
    """A hard finish in any colour."""
    paint = any_colour(rng, unlike)
    return pick(rng, paint, paint.glossy(), paint.glossy(), paint.metallic())


def hardware(rng: np.random.Generator) -> Paint:
    """Steel, brass or copper, for fittings."""
    return one_of(rng, "silver", "gainsboro", "#e8bd50", "#d98f5c").metallic()


def stud(radius: float, height: float, paint: Paint | str) -> Shape:
    """A button to `place` on a surface. Its root is sunk, so that it also holds on a curved one."""
    root = 0.01 + 0.3 * radius
    return cylinder(radius, height + root).move(z=-root).paint(paint)


def freckles(
    rng: np.random.Generator, surface: Shape, count: int, radius: float, where: Region | None = None
) -> Shape:
    """Unpainted raised dots over a surface. They take far fewer triangles than painted spots so small."""
    dot = lathe([(0, -radius), (radius, 0.08 * radius), (0, 0.3 * radius)], 8, crease_deg=50)
    sites = surface.scatter(rng, count, 2.8 * radius, where)
    return union(dot.scale(rng.uniform(0.75, 1.2)).place(*site) for site in sites)


def upright(drawn: Shape) -> Shape:
    """Stand a drawing in (x, y) up, to face +x."""
    return drawn.turn(x=90, z=90)


def facing(outline: ArrayLike, depth: float, round: float = 0.0) -> Shape:
    """A slab that faces +x, with an outline of (y, z) points."""
    return upright(extrude(outline, depth, round))


def symmetric(half: ArrayLike) -> np.ndarray:
    """A whole outline from its right half, which starts and ends on the axis x = 0."""
    points = np.asarray(half, float)
    return np.concatenate([points, points[-2:0:-1] * (-1, 1)])


def heart(size: float) -> np.ndarray:
    """An outline about `2 * size` wide, centred on the origin."""
    return symmetric(spline(size * np.array([(0, -1), (0.9, 0.05), (0.85, 0.7), (0.35, 0.85), (0, 0.45)])))


def star(size: float, waist: float = 0.45) -> np.ndarray:
    """A five-pointed outline of radius `size`, pointing along +y."""
    angles = np.pi / 5 * np.arange(10)
    return size * np.tile([1, waist], 5)[:, None] * np.column_stack([np.sin(angles), np.cos(angles)])
