"""The stove. Its front is x = 0 and its hob is z = 0."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    circle,
    cylinder,
    extrude,
    hull,
    lathe,
    natural,
    one_of,
    rod,
    rounded,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.home.appliances import RUBBER, bar, casing, dial, rubber_feet, timer, vents
from lsme_env.scenes.toys.home.joinery import Span, block, four_legs
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, facing, hardware, pick, symmetric

_DEPTH = 0.58


class _Finish(NamedTuple):
    case: Paint
    trim: Paint
    steel: Paint


@toy("gas", "electric", "range", "antique", "hooded")
def stove(rng: np.random.Generator, plan: str) -> Shape:
    """Burners and a pan over a row of knobs and an oven."""
    case = casing(rng)
    finish = _Finish(
        case, pick(rng, case.mix("white", 0.6), case.mix("black", 0.4), enamel(rng, case)), hardware(rng)
    )
    half = {"range": rng.uniform(0.46, 0.54), "antique": rng.uniform(0.36, 0.42)}.get(
        plan, rng.uniform(0.3, 0.35)
    )
    tall = rng.uniform(0.44, 0.5) if plan == "antique" else rng.uniform(0.56, 0.72)

    body = block((-_DEPTH, 0), half, (-tall, -0.01), case, 0.025)
    floor = 0.04 - tall
    if plan in ("gas", "electric") and tall > 0.63:
        body |= block(0.02, half - 0.03, (floor - 0.01, floor + 0.08), finish.trim, 0) | block(
            0.04, 0.1, 0.012, finish.steel, 0
        ).move(z=floor + 0.045)
        floor += 0.095
    if plan in ("range", "antique"):
        split = half * pick(rng, 0, 0.3)
        body |= _oven_door(rng, (0.03 - half, split - 0.01), (floor, -0.15), finish)
        body |= _oven_door(rng, (split + 0.01, half - 0.03), (floor, -0.15), finish)
    elif rng.random() < 0.35:
        body = _opened(rng, body, half, floor, finish)
    else:
        body |= _oven_door(rng, (0.03 - half, half - 0.03), (floor, -0.15), finish)

    knob = dial(0.038, any_colour(rng, finish.trim))
    fascia = block(0.02, half - 0.01, (-0.135, -0.025), finish.trim, 0)
    fascia |= union(
        knob.move(0.02, y, -0.082) for y in np.linspace(0.08 - half, half - 0.08, 5 if plan == "range" else 4)
    )
    if plan == "antique":
        feet = four_legs(rng, _DEPTH / 2 - 0.06, half - 0.06, rng.uniform(0.16, 0.26), finish.trim, 0.04, 0.2)
    else:
        feet = rubber_feet(_DEPTH / 2 - 0.06, half - 0.06)
    rear = vents(0.6 * half, 2, case).turn(z=180).move(-_DEPTH, 0, -tall / 2)
    return (
        body
        | fascia
        | rear
        | feet.move(-_DEPTH / 2, 0, -tall)
        | _hob(rng, half, plan, finish)
        | _back(rng, half, plan, finish)
    )


def _oven_door(rng: np.random.Generator, y: Span, z: Span, finish: _Finish) -> Shape:
    """A door with a rail above a dark or glowing window, in which racks show."""
    glass = pick(rng, any_colour(rng).mix("black", 0.7), natural(rng, "orange", "#30323a")).glossy()
    left, right, low, high = y[0] + 0.055, y[1] - 0.055, z[0] + 0.05, z[1] - 0.1
    window = block((0.02, 0.038), (left, right), (low, high), glass, 0)
    racks = union(
        block((0.02, 0.042), (left + 0.015, right - 0.015), 0.006, "silver", 0).move(z=z)
        for z in np.linspace(low, high, 4)[1:-1]
    )
    rail = bar((left, z[1] - 0.045), (right, z[1] - 0.045), finish.steel, 0.02).move(x=0.025)
    return block((-0.01, 0.03), y, z, finish.trim, 0) | window | racks | rail


def _opened(rng: np.random.Generator, body: Shape, half: float, floor: float, finish: _Finish) -> Shape:
    """The body with its door let down, and a tray of buns on the rack."""
    body -= block((-0.35, 0.1), half - 0.06, (floor + 0.03, -0.17), any_colour(rng).mix("black", 0.6), 0)
    level = floor + 0.12
    body |= block((-0.3, 0.05), half - 0.05, 0.012, finish.steel, 0).move(z=level)
    body |= union(button(0.062, 0.065, 7).move(-0.02, y, level + 0.012) for y in (-0.14, 0, 0.14)).paint(
        one_of(rng, "peru")
    )
    door = _oven_door(rng, (0.03 - half, half - 0.03), (0, -0.15 - floor), finish)
    door |= block((-0.016, 0), half - 0.1, (0.06, -0.22 - floor), RUBBER, 0)
    return body | door.turn(y=rng.uniform(65, 88)).move(-0.008, 0, floor + 0.015)


def _hob(rng: np.random.Generator, half: float, plan: str, finish: _Finish) -> Shape:
    """A top with four or six burners, and a pan on one at the back."""
    top = block(
        (-_DEPTH - 0.005, 0.025),
        half + 0.012,
        (-0.035, 0),
        pick(rng, finish.case, finish.trim).mix("white", 0.3),
        0,
    )
    columns = np.linspace(0.16 - half, half - 0.16, 3 if plan == "range" else 2)
    electric = plan == "electric" or (plan != "gas" and rng.random() < 0.4)
    for y in columns:
        for x in (-0.12, -0.38):
            top |= (_element if electric else _burner)(rng.random() < 0.5).move(x, y)
    return top | _pan(rng, finish).move(-0.38, columns[pick(rng, 0, -1)], 0.018)


def _element(hot: bool) -> Shape:
    """An electric ring."""
    coil = "orangered" if hot else "gray"
    discs = ((0.112, RUBBER), (0.085, coil), (0.045, RUBBER))
    return union(
        extrude(circle(radius, 10), 0.03).move(z=0.004 * i).paint(paint)
        for i, (radius, paint) in enumerate(discs)
    )


def _burner(lit: bool) -> Shape:
    """A gas ring under a cross of iron."""
    dish = (
        extrude(circle(0.1, 8), 0.02).paint(RUBBER)
        | block(0.12, 0.011, (0, 0.038), RUBBER, 0).turn(z=45).mirror()
    )
    crown = extrude(circle(0.062, 6), 0.05).paint("deepskyblue" if lit else "silver")
    return dish | crown


def _pan(rng: np.random.Generator, finish: _Finish) -> Shape:
    """A lidded pot, a saucepan or a frying pan with an egg."""
    paint, kind = enamel(rng, finish.case), pick(rng, "pot", "saucepan", "frying")
    handle = rod((0, 0.09, 0), (0, 0.25, 0.03), 0.018).turn(z=rng.uniform(-20, 20)).paint(RUBBER)
    if kind == "frying":
        pan = lathe([(0.095, 0), (0.125, 0.065), (0.11, 0.065), (0.095, 0.04)], 12).paint(paint)
        return (
            pan
            | handle.move(z=0.04)
            | cylinder(0.065, 0.05).paint("white")
            | button(0.03, 0.02, 7).move(z=0.05).paint("gold")
        )
    if kind == "saucepan":
        return (
            cylinder(0.1, 0.12).paint(paint)
            | cylinder(0.085, 0.124).paint(any_colour(rng, paint))
            | handle.move(z=0.09)
        )
    lid = lathe([(0.112, 0.125), (0.11, 0.14), (0.02, 0.17), (0.028, 0.205)], 12).paint(finish.steel)
    return cylinder(0.1, 0.13).paint(paint) | lid | block(0.03, 0.14, (0.09, 0.11), RUBBER, 0)


def _back(rng: np.random.Generator, half: float, plan: str, finish: _Finish) -> Shape:
    """What rises behind the hob: a clock panel, a low guard, a flue or a hood."""
    wall = (-_DEPTH - 0.01, 0.06 - _DEPTH)
    if plan == "range":
        return block(wall, half, (-0.02, rng.uniform(0.06, 0.13)), finish.trim, 0.02)
    if plan == "antique":
        crest = rounded(
            symmetric([(0, -0.02), (half, -0.02), (half, 0.13), (0, rng.uniform(0.2, 0.3))]), 0.06
        )
        rise, x = rng.uniform(0.35, 0.45), -_DEPTH - 0.03
        flue = sweep(
            [(x + 0.1, 0, -0.2), (x, 0, -0.08), (x, 0, rise - 0.1), (x - 0.1, 0, rise)], 0.06, blunt=True
        )
        return facing(crest, 0.05).move(x=0.03 - _DEPTH).paint(finish.trim) | flue.paint(finish.steel)
    if plan == "hooded":
        rise = rng.uniform(0.38, 0.45)
        rim = block((-_DEPTH, -0.24), half, (rise, rise + 0.04), finish.case, 0)
        duct = block((-_DEPTH, -0.42), 0.11, (rise + 0.13, rise + 0.2), finish.case, 0)
        rail = block((wall[1] - 0.01, wall[1] + 0.012), half - 0.05, 0.01, finish.steel, 0).move(
            z=rise - 0.07
        )
        spoon = (rod((0, 0, 0), (0, 0, -0.14), 0.012) | ball(0.016, 0.034, 0.042).move(z=-0.16)).move(
            wall[1] + 0.008, 0, rise - 0.06
        )
        hood = hull(rim, duct.move(z=-0.06), crease_deg=10).paint(finish.case) | duct
        return (
            block(wall, half - 0.01, (-0.02, rise + 0.02), finish.trim)
            | hood
            | rail
            | spoon.paint(any_colour(rng, finish.trim))
        )
    rise = rng.uniform(0.15, 0.22)
    panel = block(wall, half, (-0.02, rise), finish.case, 0.03) | timer(rng, 0.085).move(
        wall[1], 0, 0.55 * rise
    )
    return (
        panel | dial(0.034, finish.steel).move(wall[1], 0.65 * half, 0.55 * rise).mirror()
        if plan == "electric"
        else panel
    )
