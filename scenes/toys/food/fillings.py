"""What goes into hamburgers and sandwiches."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    circle,
    cylinder,
    extrude,
    lathe,
    one_of,
    skin,
)
from lsme_env.scenes.toys.moulds import Section, outline, square_section

Layer = tuple[Shape, float]
"""A filling that lies on z = 0, and how much it raises the next."""

RADIUS = 0.44
"""Of the bread that the fillings are cut to fit."""


def cheese(rng: np.random.Generator, paint: Paint) -> Layer:
    """A square whose corners melt down over the patty."""
    edge = rng.uniform(0.45, 0.49) * outline(lambda a: square_section(a, 14), 24)
    reach, sag = np.linalg.norm(edge, axis=1, keepdims=True), rng.uniform(0.6, 1.0)
    fold, tips = np.minimum(reach - 0.02, RADIUS + 0.015), np.maximum(reach - RADIUS, 0)
    levels = [(fold, 0 * tips), (reach - 0.2 * tips, -sag * tips)]
    under = [np.column_stack([edge / reach * r, z]) for r, z in levels]
    over = [points * (1.02, 1.02, 1) + (0, 0, 0.026) for points in under[::-1]]
    return skin(under + over).paint(paint), 0.026


def lettuce(rng: np.random.Generator, section: Section, paint: Paint) -> Layer:
    """A frilly leaf, which reaches a little past 0.5 times a section."""
    frills = int(rng.integers(8, 11))
    angles = np.linspace(0, 2 * np.pi, 5 * frills, endpoint=False)
    wave = np.sin(frills * angles + 0.9 * np.sin(3 * angles))
    edge = outline(section, len(angles))
    rim = rng.uniform(0.48, 0.52) + 0.018 * np.cos(frills * angles) + 0.012 * np.sin(2 * angles)
    frill = np.column_stack([edge * rim[:, None], rng.uniform(0.022, 0.036) * wave - 0.008])
    heart = np.pad(0.35 * edge, ((0, 0), (0, 1)))
    up = np.array([0, 0, 1])
    leaf = skin([heart, frill, frill + 0.02 * up, heart + 0.045 * up], crease_deg=80)
    return leaf.paint(paint), 0.045


def slices(radius: float, count: int, height: float, paint: Paint) -> Layer:
    """Rounds of tomato or gherkin, which peep out of the bun."""
    rind = lathe([(radius, 0), (radius, height)], int(7 + 35 * radius)).paint(paint)
    pulp = extrude(circle(0.72 * radius, 8), 0.012).move(z=height - 0.002).paint(paint.mix("#ffe9a0", 0.35))
    return (rind | pulp).turn(x=2).move(x=RADIUS + 0.035 - radius).around(count), height


def skewer(rng: np.random.Generator) -> Shape:
    """A cocktail stick with a flag or an olive."""
    length = rng.uniform(0.24, 0.34)
    stick = cylinder(0.014, length + 0.05).move(z=-0.05).paint("#e8cf9e")
    if rng.random() < 0.5:
        shapes = (
            [(0, 0), (0.26, -0.075), (0, -0.15)],
            [(0, 0), (0.23, 0), (0.17, -0.07), (0.23, -0.14), (0, -0.14)],
        )
        flag = extrude(shapes[rng.integers(2)], 0.02).turn(x=90, z=rng.uniform(0, 360))
        return stick | flag.move(z=length - 0.01).paint(any_colour(rng))
    olive = ball(0.085, 0.065, 0.065).paint(one_of(rng, "#7d9430", "#33302c").glossy())
    return stick | (olive | ball(0.032).move(x=0.068).paint("#e3322a")).move(z=0.45 * length)
