"""Parts and paints that fruit and vegetables share."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, any_colour, colour, lathe, one_of, sweep
from lsme_env.scenes.toys.food.toppings import leaf
from lsme_env.scenes.toys.moulds import lobed, mould


def leaf_paint(rng: np.random.Generator) -> Paint:
    """Green, more often than not."""
    return one_of(rng, "#3f9b3a", "#6dbb3c", "#2c7a3f") if rng.random() < 0.6 else any_colour(rng)


def peel_finish(rng: np.random.Generator, paint: Paint) -> Paint:
    """The same colour, waxed, dull or knitted."""
    finishes = (paint, paint.glossy(), paint.matte(), paint.matte("cloth"))
    return finishes[rng.choice(4, p=(0.3, 0.45, 0.15, 0.1))]


def flesh_paint(rng: np.random.Generator, peel: Paint) -> Paint:
    """The pale inside of a fruit."""
    return (
        one_of(rng, "#fdf2c8") if rng.random() < 0.45 else any_colour(rng, peel).mix("white", 0.6)
    ).matte()


def stalk_and_leaves(rng: np.random.Generator) -> Shape:
    """A stalk that rises from the origin, with up to three leaves."""
    length, lean, girth = rng.uniform(0.28, 0.44), rng.uniform(0.03, 0.16), rng.uniform(0.022, 0.034)
    path = [(0, 0, -0.04), (0, 0.25 * lean, 0.55 * length), (0, lean, length)]
    stalk = sweep(path, [girth, girth, 1.5 * girth], blunt=True).paint(
        one_of(rng, "#6b4423", "#4a3018").matte()
    )
    green = leaf_paint(rng)
    for bearing in (-90, 70, 180)[: rng.choice([1, 1, 1, 2, 2, 3])]:
        size = rng.uniform(0.34, 0.55)
        blade = leaf(size, size * rng.uniform(0.45, 0.62), green, rng.uniform(0.1, 0.35))
        tilt = rng.uniform(25, 55)
        stalk |= blade.turn(rng.uniform(-40, 40), -tilt, bearing + rng.uniform(-35, 35)).move(*path[1])
    return stalk


def crater(size: float, flesh: Paint) -> Shape:
    """What one bite takes from the side of a fruit of radius 0.5 that faces +z."""
    profile = [(0, 0.26), (0.5 * size, 0.28), (0.85 * size, 0.34), (size, 0.42), (1.05 * size, 0.7)]
    return mould(profile, lambda a: 0.84 + 0.16 * np.abs(np.cos(4 * a)), 40).paint(flesh)


def pip() -> Shape:
    """A seed that points along +z."""
    profile = [(0, -0.055), (0.028, -0.042), (0.037, -0.012), (0.022, 0.03), (0, 0.07)]
    return lathe(profile, 8).paint(colour("#4a2812").glossy())


def bent(shape: Shape, curvature: float) -> Shape:
    """The z axis, curled toward +x."""
    r = 1 / curvature
    return shape.warp(lambda x, y, z: (r - (r - x) * np.cos(z / r), y, (r - x) * np.sin(z / r)))


def calyx() -> Shape:
    """What is left of the blossom, under a fruit."""
    return mould([(0, -0.05), (0.07, -0.03), (0.03, 0.05)], lobed(5, 0.5), 10).paint("#4a3018")
