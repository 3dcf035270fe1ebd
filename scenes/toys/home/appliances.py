"""Cases, controls and cables, which electrical things share. Controls sit on the plane x = 0."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    lathe,
    limb,
    natural,
    one_of,
    rod,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.joinery import block
from lsme_env.scenes.toys.workshop import facing, pick, stud

RUBBER = "#2b2c32"
_TWO = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 2), (3, 2), (3, 5), (0, 5), (0, 4), (2, 4), (2, 3), (0, 3)]
_SEVEN = [(2, 0), (3, 0), (3, 5), (0, 5), (0, 4), (2, 4)]


def casing(rng: np.random.Generator) -> Paint:
    """White goods' enamel, or any other colour."""
    paint = natural(rng, "whitesmoke", "ivory", "silver", "#bfe3dc")
    return pick(rng, paint, paint.glossy(), paint.glossy())


def lining(rng: np.random.Generator) -> Paint:
    """A pale interior, against which contents show."""
    return any_colour(rng).mix("white", rng.uniform(0.6, 0.9))


def dial(radius: float, paint: Paint) -> Shape:
    """A control knob with a grip across it."""
    disc = lathe([(1.1 * radius, -0.015), (0.9 * radius, 0.024)]).turn(y=90).paint(paint)
    grip = block(
        (0, 0.045),
        0.22 * radius,
        0.8 * radius,
        paint.mix(RUBBER if sum(paint.rgb) > 1.3 else "white", 0.7),
        0,
    )
    return disc | grip.turn(x=25)


def bar(start: ArrayLike, end: ArrayLike, paint: Paint, radius: float = 0.018) -> Shape:
    """A handle on two posts, between two (y, z) points."""
    path = np.column_stack([(-0.025, 0.06, 0.06, -0.025), np.array([start, start, end, end])])
    posts = rod(path[0], path[1], 0.85 * radius) | rod(path[3], path[2], 0.85 * radius)
    return (limb(path[1], path[2], radius) | posts).paint(paint)


def timer(rng: np.random.Generator, half: float) -> Shape:
    """A dark window with three glowing digits."""
    step, glow = half / 7.5, one_of(rng, "lime", "cyan", "orange", "tomato").matte()
    two, seven = np.array(_TWO) - (1.5, 2.5), np.array(_SEVEN) - (1.5, 2.5)
    digits = union(
        facing(step * pick(rng, two, two * (-1, 1), seven), 0.014).move(0.012, y * step)
        for y in (-4.6, 0.6, 4.6)
    )
    return block((-0.01, 0.012), half, 3.8 * step, RUBBER, 0) | digits.paint(glow)


def vents(half: float, count: int, paint: Paint) -> Shape:
    """A column of dark louvres, centred on the origin."""
    louvre = block((-0.01, 0.006), half, 0.011, paint.mix("black", 0.6).matte(), 0)
    return union(louvre.move(z=0.045 * (i - (count - 1) / 2)) for i in range(count))


def rubber_feet(x: float, y: float, height: float = 0.035) -> Shape:
    """Four pads under z = 0, at (±x, ±y)."""
    pad = lathe([(0.03, 0), (0.045, height + 0.03)], 6).move(x, y, -height)
    return pad.paint(RUBBER).mirror("x").mirror()


def flex(rng: np.random.Generator) -> Shape:
    """A cable that curls from the origin toward -x and +y, and ends in a plug."""
    paint, reach = one_of(rng, RUBBER, "white", "gray"), rng.uniform(0.12, 0.22)
    cable = sweep([(0.03, 0, 0), (-0.07, 0.01, 0), (-0.1, 0.09, 0), (-0.08, reach, 0)], 0.015, blunt=True)
    prongs = rod((0.015, 0, 0), (0.015, 0, 0.1), 0.008).mirror("x").paint("silver")
    return cable.paint(paint) | (stud(0.034, 0.055, paint) | prongs).place((-0.08, reach, 0), (0.2, 1, 0))
