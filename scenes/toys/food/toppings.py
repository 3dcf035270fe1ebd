"""What toy food is flavoured and garnished with. Each garnish stands on z = 0, sunk a little into it."""

from collections.abc import Callable

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    any_colour,
    ball,
    colour,
    extrude,
    lathe,
    one_of,
    skin,
    sweep,
    union,
)
from lsme_env.scenes.toys.moulds import Section, lobed, mould, outline

CREAMS = ("#fff4e0", "#f7a8c0", "#5a3220", "#fbe6a2", "#f2789f")
SPONGES = ("#e6b566", "#d99a4e", "#6b3f26", "#f0cf8a")


class Recipe:
    """The colours of one toy's large parts, which are either all lifelike or all from the toy box."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._lifelike = rng.random() < 0.36

    def __call__(self, *names: str, unlike: Paint | None = None) -> Paint:
        """The paint of a part whose real colour is one of `names`."""
        if not self._lifelike:
            return any_colour(self._rng, unlike)
        if unlike is not None and len(names) > 1:
            by_contrast = sorted(names, key=lambda n: np.linalg.norm(np.subtract(colour(n).rgb, unlike.rgb)))
            names = tuple(by_contrast[len(names) // 2 :])
        return one_of(self._rng, *names)


def leaf(length: float, width: float, paint: Paint, droop: float = 0.3) -> Shape:
    """A folded, pointed leaf that grows along +x from the origin, with a paler midrib."""
    along = np.linspace(0, 1, 9)[1:-1, None]
    across = np.array([1, 0.5, 0.08, -0.08, -0.5, -1, 0])
    y = width / 2 * np.sin(np.pi * along**0.8) * across
    z = 0.35 * np.abs(y) + np.array([0, 0.01, 0.012, 0.012, 0.01, 0, -0.014]) - droop * length * along**2
    rings = np.stack(np.broadcast_arrays(length * along, y, z), axis=2)
    blade = skin(rings, [(-0.02, 0, 0), (length, 0, -droop * length)]).paint(paint)
    midrib = Region(lambda p: np.abs(p[:, 1]) - 0.02, ())
    return blade.blush(paint.mix("#ffffb0", 0.45), midrib, 0.03)


def cherry(rng: np.random.Generator, size: float) -> Shape:
    """A cherry on its stalk."""
    fruit = ball(size, size, 0.92 * size).move(z=0.6 * size).paint(one_of(rng, "#d0142c", "#a50f2d").glossy())
    stalk = sweep(size * np.array([(0, 0, 1.2), (0.15, 0, 2.1), (0.7, 0, 2.9)]), 0.011, blunt=True)
    return (fruit | stalk.paint("#5d7a2a")).turn(z=rng.uniform(0, 360))


def strawberry(rng: np.random.Generator, size: float) -> Shape:
    """A strawberry, with its leaves on top."""
    profile = size * np.array([(0, -0.35), (0.45, 0), (0.95, 0.85), (0.98, 1.25), (0.65, 1.58), (0, 1.6)])
    leaves = mould(size * np.array([(0.7, 1.4), (0.85, 1.58), (0.2, 1.8), (0, 2.2)]), lobed(5, 0.55), 10)
    return lathe(profile).paint(one_of(rng, "#e8283c").glossy().grained("crumb")) | leaves.paint("#3f9b3a")


def star(rng: np.random.Generator, size: float) -> Shape:
    """A sugar star on its edge."""
    flat = extrude(1.6 * size * outline(lobed(5, 0.5), 10), 0.04, 0.008).paint(any_colour(rng).glossy())
    return flat.turn(y=-90, z=rng.uniform(0, 180)).move(z=0.55 * size)


def candle(rng: np.random.Generator, size: float) -> Shape:
    """A lit, banded candle."""
    wax, heights = any_colour(rng), np.linspace(-0.03, size * rng.uniform(2.4, 3.4), 6)
    bands = Region(lambda p: np.cos(np.pi * (p[:, 2] - heights[0]) / (heights[1] - heights[0])), ())
    stick = lathe([(0.024, z) for z in heights], 6).paint(wax).blush("white", bands)
    flame = lathe([(0, -0.015), (0.028, 0.02), (0.026, 0.05), (0, 0.115)], 6).paint("#ffd12e")
    flame = flame.blush("#ff6a1a", Region(lambda p: 0.06 - p[:, 2], ()), 0.08)
    return stick | flame.move(z=heights[-1])


GARNISHES: tuple[Callable[[np.random.Generator, float], Shape], ...] = (cherry, strawberry, star, candle)


def garnish(rng: np.random.Generator, size: float) -> Shape:
    """Any one of the garnishes."""
    return GARNISHES[rng.integers(len(GARNISHES))](rng, size)


def dollop(size: float, paint: Paint) -> Shape:
    """A piped kiss of cream."""
    if size > 0.11:
        knots = [(0.7, -0.3), (1, 0), (1.05, 0.35), (0.85, 0.72), (0.5, 1.02), (0.2, 1.3), (0, 1.6)]
        return mould(size * np.array(knots), lobed(7, 0.17), 21, 55 / size, crease_deg=100).paint(paint)
    profile = size * np.array([(0.8, -0.3), (1.1, 0.3), (0.75, 0.85), (0.25, 1.25), (0, 1.7)])
    return mould(profile, lobed(6, 0.27), 12, 45 / size, crease_deg=100).paint(paint)


def swirl(rng: np.random.Generator, radius: float, cream: Paint) -> Shape:
    """Coils of piped cream that narrow to a peak."""
    count, step = int(rng.integers(2, 4)), rng.uniform(0.11, 0.14)
    tip = any_colour(rng) if rng.random() < 0.4 else cream
    section, coils = lobed(9, rng.choice([0.03, 0.14, 0.14])), Shape()
    for i, size in enumerate(np.linspace(radius, (0.9 - 0.1 * count) * radius, count)):
        profile = np.array([(0.75, -0.2), (0.96, 0.15), (1, 0.5), (0.9, 0.9), (0.6, 1.25)]) * (size, step)
        coil = mould(profile, section, 27, 240, crease_deg=100).paint(cream.mix(tip, i / count))
        coils |= coil.turn(x=6).move(z=i * step)
    return coils | dollop(0.42 * radius, tip).move(z=count * step)


def sprinkles(rng: np.random.Generator, surface: Shape, count: int, where: Region | None = None) -> Shape:
    """Sugar strands, pearls or chips, strewn over a surface."""
    profile, sides, gap = (
        ([(0, -0.046), (0.017, -0.036), (0.017, 0.036), (0, 0.046)], 4, 0.085),
        ([(0, -0.024), (0.022, -0.012), (0.022, 0.012), (0, 0.024)], 5, 0.07),
        ([(0.02, -0.025), (0.03, 0.022)], 5, 0.09),
    )[rng.choice(3, p=(0.6, 0.25, 0.15))]
    piece = lathe(profile, sides, crease_deg=100).turn(y=90).move(z=0.004)
    paints = [any_colour(rng).glossy() for _ in range(rng.choice([1, 3, 6, 6]))]
    pieces = [piece.paint(paint).turn(z=rng.uniform(0, 180)) for paint in paints * (6 // len(paints))]
    spots = surface.scatter(rng, count, gap, where)
    return union(pieces[i % 6].place(*spot) for i, spot in enumerate(spots))


def hem(rng: np.random.Generator, count: int) -> np.ndarray:
    """How far, from 0 to 1, icing has run at evenly spaced points round its edge: seven for each drip."""
    return (rng.uniform(0.3, 1, (count, 1)) * (0, 0.08, 0.72, 1, 1, 0.72, 0.08)).ravel()


def poured(rng: np.random.Generator, radius: float, section: Section, run: float) -> Shape:
    """Icing over a flat top at z = 0, which drips up to `run` down its sides."""
    drips = -0.045 - run * hem(rng, int(5 + 12 * radius))
    edge = outline(section, len(drips))
    levels = [
        (radius - 0.03, drips - 0.01),
        (radius + 0.02, drips),
        (radius + 0.02, -0.012),
        (radius - 0.015, 0.02),
    ]
    rings = [np.column_stack([r * edge, np.broadcast_to(z, len(edge))]) for r, z in levels]
    return skin(rings, [(0, 0, -0.05), (0, 0, 0.02)], crease_deg=80)


def bite(size: float, paint: Paint) -> Shape:
    """What a mouthful takes away: tooth marks that run along z."""
    profile = [(1.5 * size, -0.6), (1.12 * size, -0.2), (size, 0), (1.12 * size, 0.2), (1.5 * size, 0.6)]
    return mould(profile, lambda a: 0.86 + 0.14 * np.abs(np.cos(4 * a)), 32).paint(paint)


def sector(angle_deg: float, length: float) -> Shape:
    """A tall sector that opens along +x, from z = 0."""
    reach = length * np.tan(np.radians(angle_deg / 2))
    return extrude([(0, 0), (length, -reach), (length, reach)], 0.8).move(z=0.404)
