"""Pencils: straight sticks, sharpened to a cone of bare wood."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    below,
    box,
    circle,
    cylinder,
    facets,
    hull,
    lathe,
    natural,
    one_of,
    rounded,
    skin,
    stripes,
    union,
)
from lsme_env.scenes.toys.moulds import puck
from lsme_env.scenes.toys.tools.tool_parts import badge, band, grip, plate, propped
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, heart, pick, star


@toy("school", "colouring", "stub", "topper", "double", "carpenter")
def pencil(rng: np.random.Generator, plan: str) -> Shape:
    """A painted stick with its lead at z = 0, and an eraser, a dipped end or a second point on top."""
    radius = rng.uniform(*{"stub": (0.115, 0.135), "carpenter": (0.105, 0.12)}.get(plan, (0.078, 0.098)))
    length = rng.uniform(0.7, 0.8) if plan == "stub" else rng.uniform(0.82, 0.95)
    length += 0.15 if plan in ("double", "colouring", "carpenter") else 0
    paint = natural(rng, "gold", "#f5b81e", "orange").glossy()
    accent = any_colour(rng, paint).glossy()
    wood = natural(rng, "#f0cf9c", "burlywood").mix("#fbe8c8", 0.7).matte()
    graphite = one_of(rng, "#2d2d33")
    sides = {"colouring": pick(rng, 6, 22), "carpenter": 8}.get(plan, 6)

    section = rounded(circle(radius, sides), 0.012) if sides < 10 else circle(radius, sides)
    stick = skin(
        [np.pad(section, ((0, 0), (0, 1)), constant_values=z) for z in (0, length)],
        crease_deg=15 if sides < 10 else 30,
    )
    stick = stick.paint(paint)
    taper = radius * rng.uniform(2.7, 3.2)
    if plan == "double":
        stick = stick.paint(accent, above(length / 2))
        stick = _sharpened(stick, radius, taper, wood, paint).turn(x=180).move(z=length)
        stick = _sharpened(stick, radius, taper, wood, accent)
        stick |= band(radius + 0.004, length / 2 - 0.025, length / 2 + 0.025, hardware(rng))
        motif = badge(rng, 0.5 * radius, 1.74 * radius + 0.012).paint(wood)
        stick |= union(motif.move(z=length / 2 + z) for z in (-0.11, 0.11)).around(3)
    else:
        stick = _patterned(rng, stick, radius, sides, (taper + 0.05, length - 0.1), accent)
        lead = paint.mix("black", 0.15) if plan == "colouring" else graphite
        stick = _sharpened(stick, radius, taper, wood, lead)
        if plan in ("school", "colouring", "topper") and rng.random() < 0.35:
            stick |= grip(rng, radius + 0.022, 0.2, any_colour(rng, paint)).move(z=taper + 0.04)
        stick |= _top(rng, plan, radius, accent, wood, lead).move(z=length)
    return propped(stick.scale(1, 0.62 if plan == "carpenter" else 1, 1), -rng.uniform(40, 50))


def _sharpened(stick: Shape, radius: float, taper: float, wood: Paint, lead: Paint) -> Shape:
    """The stick cut to a point at z = 0. The cone scallops the paint on its flats, as a sharpener does."""
    cone = lathe([(0.008, 0.002), (1.1 * radius, 1.1 * taper), (1.1 * radius, 1.4)], 24, crease_deg=15)
    return stick & cone.paint(wood).paint(lead, below(0.38 * taper))


def _patterned(
    rng: np.random.Generator, stick: Shape, radius: float, sides: int, span: tuple[float, float], paint: Paint
) -> Shape:
    """The stick with striped flats, slanted bands, a row of motifs or a maker's stamp."""
    style = rng.integers(4)
    if style == 0 and sides < 10:
        return stick.paint(paint, facets(lambda x, y, z: np.sin(sides / 2 * np.arctan2(y, x)) > 0))
    if style <= 1:
        return stick.paint(paint, stripes((0.6, 0, 1), 0.86 * np.arange(*span, 0.11), 0.04))
    depth = 2 * radius * (0.87 if sides == 6 else 1) + 0.012
    if style == 2:
        motif = badge(rng, 0.45 * radius, depth).paint(paint).around(1 if sides == 8 else 3)
        return stick | union(motif.move(z=z) for z in np.linspace(*span, 3 if radius > 0.12 else 4))
    stamp = box(0.4 * radius, depth, 0.5 * (span[1] - span[0])).move(z=(span[0] + span[1]) / 2)
    return stick | (stamp | badge(rng, 0.42 * radius, depth).move(z=span[1])).paint(paint)


def _top(
    rng: np.random.Generator, plan: str, radius: float, accent: Paint, wood: Paint, lead: Paint
) -> Shape:
    """The blunt end of a stick that stops at z = 0."""
    if plan == "carpenter":
        end = lathe([(0.96 * radius, -0.01), (0.9 * radius, 0.015)], 8, crease_deg=30).paint(wood)
        end |= band(radius + 0.008, -0.09, -0.05, accent)
        return end | box(0.8 * radius, 0.5 * radius, 0.04).paint(lead)
    if plan == "colouring":
        dip = lathe(puck(radius + 0.008, 0.12, 0.04), 24).move(z=-0.07).paint(accent)
        return dip | band(radius + 0.014, -0.085, -0.05, wood)
    rubber = natural(rng, "#f58fa0", "#f07f86").matte()
    crimps = [(radius + 0.012 - 0.01 * (i % 2), z) for i, z in enumerate(np.linspace(-0.05, 0.07, 7))]
    ferrule = lathe(crimps, 24, crease_deg=40).paint(hardware(rng))
    if plan != "topper":
        return ferrule | lathe(puck(0.97 * radius, rng.uniform(0.15, 0.19), 0.035), 24).move(z=0.01).paint(
            rubber
        )
    if rng.random() < 0.4:
        wedge = hull(
            cylinder(1.4 * radius, 0.04).move(z=0.07), box(0.04, 2.2 * radius, 0.03, 0.012).move(z=0.25)
        )
        return (
            wedge
            | cylinder(1.12 * radius, 0.16, 1.25 * radius).move(z=-0.08)
            | band(1.3 * radius, -0.09, -0.04, rubber)
        ).paint(rubber)
    figure = plate(pick(rng, star(0.18, 0.55), heart(0.15)), 0.13, 0.018)
    return ferrule | figure.move(z=0.15).paint(rubber)
