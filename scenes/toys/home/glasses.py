"""Drinking glasses. They are opaque, so the drink and the glints are painted on."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    below,
    box,
    colour,
    cylinder,
    extrude,
    lathe,
    limb,
    natural,
    one_of,
    ring,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.home.cutlery import straw
from lsme_env.scenes.toys.home.vessels import handle, radius_at, silhouette
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, pick

# The bowl's profile, and the ranges of its radius, its height and the stem's height.
_GLASSES = {
    "wine": ([(0.2, 0), (0.72, 0.13), (1, 0.42), (0.93, 0.75), (0.78, 1)], (0.21, 0.29), (0.44, 0.56), (0.34, 0.46)),
    "tumbler": ([(0.8, 0), (0.84, 0.03), (0.92, 0.5), (1, 1)], (0.29, 0.38), (0.66, 0.88), (0, 0)),
    "cocktail": ([(0.1, 0), (0.55, 0.5), (1, 1)], (0.32, 0.42), (0.32, 0.42), (0.4, 0.52)),
    "flute": ([(0.3, 0), (0.8, 0.14), (1, 0.5), (0.92, 1)], (0.13, 0.17), (0.54, 0.66), (0.3, 0.4)),
    "hurricane": ([(0.25, 0), (0.85, 0.12), (1, 0.3), (0.74, 0.7), (0.9, 1)], (0.2, 0.26), (0.6, 0.72), (0.14, 0.22)),
    "coupe": ([(0.12, 0), (0.62, 0.22), (0.92, 0.6), (1, 1)], (0.29, 0.37), (0.24, 0.34), (0.36, 0.5)),
}  # fmt: skip
_WALL = 0.026


@toy(*_GLASSES)
def glass(rng: np.random.Generator, plan: str) -> Shape:
    """A stemmed glass or a tumbler, with a drink in it and something on its rim."""
    knots, *ranges = _GLASSES[plan]
    radius, height, stem = (rng.uniform(*limits) for limits in ranges)
    crystal = natural(rng, "#cfe8f2").mix("white", rng.uniform(0.15, 0.6)).glossy()
    drink = any_colour(rng, crystal).glossy()
    profile = silhouette(rng, knots, radius, height)
    level, rim = height * rng.uniform(0.55, 0.76), profile[-1, 0]

    inside = [(radius_at(profile, z) - _WALL, z) for z in np.linspace(height, level, 3)]
    path = np.concatenate([profile, inside])
    cut = plan == "tumbler" and rng.random() < 0.5
    bowl = (lathe(path, 12, crease_deg=25) if cut else lathe(path, 24)).paint(crystal)
    bowl = bowl.paint(drink, above(0.12 * height) & below(level + 0.004))
    lip = ring(rim - _WALL / 2, 0.02).move(z=height).paint(pick(rng, crystal, crystal, hardware(rng)))
    shine = [(radius_at(profile, z) - 0.006, z) for z in height * np.linspace(0.3, 0.88, 4)]
    glints = handle(shine, [0.008, 0.014, 0.015, 0.01], 1.5).paint(colour("white").glossy()).around(3)
    whole = bowl | lip | glints.turn(z=10) | _garnish(rng, plan, rim, height, level, drink)
    if plan in ("flute", "tumbler"):
        whole |= _bubbles(rng, profile, level).paint(drink.mix("white", 0.7))
    return whole | _stem(rng, stem, min(radius + 0.03, 0.23)).paint(crystal) if stem else whole


def _stem(rng: np.random.Generator, height: float, foot: float) -> Shape:
    """A stem and foot that hang from z = 0, sometimes with a knop."""
    girth = rng.uniform(0.024, 0.034)
    base = [(0, 0.015), (foot, 0), (foot, 0.02), (0.45 * foot, 0.04), (1.4 * girth, 0.075)]
    stem = lathe([*base, (girth, 0.6 * height), (1.3 * girth, height - 0.02), (0.05, height + 0.02)], 18)
    if rng.random() < 0.35:
        stem |= ball(0.055, 0.055, 0.04).move(z=height * rng.uniform(0.5, 0.8))
    return stem.move(z=-height)


def _bubbles(rng: np.random.Generator, profile: np.ndarray, level: float) -> Shape:
    return union(
        button(rng.uniform(0.016, 0.026), 0.012, 6)
        .place((radius_at(profile, z) - 0.004, 0, z), (1, 0, 0))
        .turn(z=137 * i)
        for i, z in enumerate(level * np.linspace(0.3, 0.9, 12))
    )


def _garnish(
    rng: np.random.Generator, plan: str, rim: float, height: float, level: float, drink: Paint
) -> Shape:
    """Ice, a straw, a slice of fruit or an olive, as suits the glass."""
    extras = Shape()
    if plan in ("tumbler", "hurricane"):
        extras |= straw(rng, height - level + 0.16, drink).turn(x=14, z=30).move(0.04, -0.07, level)
        cube = box(0.5 * rim, 0.5 * rim, 0.2, 0.022).turn(18, 12, 20).move(0.36 * rim, 0, level + 0.05)
        extras |= cube.paint(one_of(rng, "#e4f4fb").glossy()).around(3)
    if plan == "cocktail":
        start, end = np.array([0, 0, level - 0.02]), np.array([0, -1.05 * rim, height + 0.15])
        olive = ball(0.055, 0.055, 0.07).paint(one_of(rng, "olivedrab", "crimson").glossy())
        extras |= limb(start, end, 0.014).paint(any_colour(rng)) | olive.place((start + end) / 2, end - start)
    if plan != "wine" and rng.random() < (0.3 if plan == "flute" else 0.7):
        extras |= (
            _slice(rng, rng.uniform(0.11, 0.15)).turn(x=90).move(rim + 0.02, 0, height + 0.02).turn(z=125)
        )
    return extras


def _slice(rng: np.random.Generator, radius: float) -> Shape:
    """A wheel of citrus fruit."""
    peel = one_of(rng, "gold", "orange", "yellowgreen", "tomato")
    wheel = cylinder(radius, 0.036).move(z=-0.018).paint(peel)
    pith = cylinder(0.86 * radius, 0.042).move(z=-0.021).paint("ivory")
    segment = extrude(radius * np.array([(0.12, 0), (0.68, -0.3), (0.78, 0), (0.68, 0.3)]), 0.05)
    return wheel | pith | segment.paint(peel.glossy()).around(6)
