"""The electric fan. Its blades turn about x, at the origin, except on the ceiling."""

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
    limb,
    ring,
    rod,
    rounded,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.appliances import RUBBER, bar, casing, dial, flex
from lsme_env.scenes.toys.home.joinery import block
from lsme_env.scenes.toys.home.lamps import weighted_foot
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, facing, hardware, pick, stud

_BLADES = (
    [(0.1, -0.06), (0.6, -0.3), (0.92, -0.2), (0.97, 0.18), (0.68, 0.42), (0.3, 0.2)],
    [(0.1, -0.08), (0.55, -0.12), (0.95, -0.22), (0.92, 0.2), (0.62, 0.42), (0.25, 0.24)],
    [(0.1, -0.08), (0.65, -0.25), (0.98, -0.1), (0.98, 0.1), (0.65, 0.25), (0.1, 0.08)],
)


@toy("desk", "pedestal", "box", "drum", "ceiling")
def fan(rng: np.random.Generator, plan: str) -> Shape:
    """Pitched blades on a motor, usually in a cage on a stand."""
    case = casing(rng)
    blades, wire = enamel(rng, case), pick(rng, case, case, hardware(rng))
    if plan == "ceiling":
        return _ceiling(rng, case, blades)
    stands = {"desk": _desk, "pedestal": _pedestal, "box": _box, "drum": _drum}
    radius = rng.uniform(0.28, 0.33) if plan == "pedestal" else rng.uniform(0.34, 0.4)
    # The stand turns partway toward the viewer, so that the blades do not hide each other.
    return (stands[plan](rng, radius, case, wire) | _rotor(rng, radius - 0.02, case, blades).turn(y=90)).turn(
        z=15
    )


def _rotor(rng: np.random.Generator, radius: float, case: Paint, paint: Paint) -> Shape:
    """Blades on a hub, with the motor under them, around z."""
    count = int(rng.integers(3, 6))
    edge = spline(np.array(pick(rng, *_BLADES)) * (radius, radius * min(1.3, 4.6 / count)), closed=True)
    blades = extrude(edge, 0.02).turn(x=15).paint(paint).around(count).turn(z=rng.uniform(0, 90))
    hub = lathe([(0.07, -0.08), (0.07, 0.04), (0.04, 0.08), (0.04, 0.11)]).paint(paint)
    return blades | hub | lathe([(0, -0.27), (0.07, -0.25), (0.11, -0.18), (0.11, -0.07)]).paint(case)


def _cage(rng: np.random.Generator, radius: float, wire: Paint, case: Paint) -> Shape:
    """A guard around x: a rim, bowed wires on both sides and a badge."""
    count = pick(rng, 6, 7, 8)
    path = np.array(
        [(0.04, 0.115), (0.75 * radius, 0.095), (radius, 0), (0.75 * radius, -0.095), (0.05, -0.11)]
    )
    inner = path * (1 - 0.018 / radius, 0.84)
    wires = extrude([*path, *inner[::-1]], 0.015).turn(x=90).around(count)
    hoop = _band(0.72 * radius, 0.008, 0.008).move(z=0.09)
    guard = (wires | hoop).paint(wire) | _band(radius, 0.018, rng.uniform(0.018, 0.035)).paint(case)
    return (guard | cylinder(0.075, 0.035).move(z=0.095).paint(case)).turn(y=90)


def _band(radius: float, wall: float, half: float) -> Shape:
    """A hoop of square section around z, which takes fewer triangles than a ring."""
    return lathe([(radius + wall, -half), (radius + wall, half)], 22) - lathe(
        [(radius - wall, -0.2), (radius - wall, 0.2)], 22
    )


def _desk(rng: np.random.Generator, radius: float, case: Paint, wire: Paint) -> Shape:
    """A short neck on a base with keys."""
    floor = -radius - rng.uniform(0.17, 0.26)
    neck = sweep(
        [(-0.16, 0, -0.05), (-0.18, 0, 0.55 * floor), (-0.12, 0, floor + 0.04)],
        [0.048, 0.055, 0.08],
        blunt=True,
    )
    base = pick(
        rng, block(0.23, 0.2, (0, 0.08), case, 0.04), cylinder(0.25, 0.08, 0.22, round=0.025).paint(case)
    )
    base |= union(
        block(0.035, 0.027, (0.05, 0.105), any_colour(rng, case), 0).move(0.13, y) for y in (-0.075, 0, 0.075)
    )
    pin = stud(0.025, 0.06, wire).move(-0.17, 0, 0.1)
    return (
        _cage(rng, radius, wire, case)
        | neck.paint(case)
        | pin
        | (base | flex(rng).move(-0.2, 0, 0.03)).move(-0.03, 0, floor)
    )


def _pedestal(rng: np.random.Generator, radius: float, case: Paint, wire: Paint) -> Shape:
    """A telescopic pole on a weighted or a spidery foot."""
    floor = -rng.uniform(0.68, 0.85)
    pole = rod((0, 0, 0), (0, 0, floor + 0.03), 0.028).paint(hardware(rng)) | rod(
        (0, 0, 0.65 * floor), (0, 0, floor + 0.03), 0.042
    ).paint(case)
    pole |= block(0.048, 0.055, (-radius - 0.14, -0.08), case, 0.03) | dial(
        0.032, any_colour(rng, case)
    ).move(0.048, 0, -radius - 0.08)
    spider = limb((0, 0, 0.08), (0.28, 0, 0), 0.036, 0.028).paint(case).around(pick(rng, 3, 4))
    foot = pick(rng, spider, weighted_foot(rng, rng.uniform(0.22, 0.27), case))
    return _cage(rng, radius, wire, case) | (pole | foot.move(z=floor)).move(x=-0.16)


def _box(rng: np.random.Generator, radius: float, case: Paint, wire: Paint) -> Shape:
    """A square frame with a grille on each face, a handle and two skids."""
    half = radius + 0.05
    square = rounded(half * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]), rng.uniform(0.06, 0.18))
    frame = facing(square, 0.22, 0.02).paint(case) - facing(circle(radius), 0.4).paint(case.mix("black", 0.3))
    spokes = block(0.008, radius + 0.02, 0.008, wire, 0)
    grille = union(spokes.turn(x=angle) for angle in (0, 45, 90, 135))
    grille |= _band(0.68 * radius, 0.008, 0.009).turn(y=90).paint(wire)
    skids = block(0.2, 0.04, (-half - 0.04, 0.02 - half), RUBBER, 0.02).move(y=0.55 * half).mirror()
    handle = bar((-0.13, 0), (0.13, 0), case, 0.024).turn(y=-90).move(z=half)
    switch = dial(0.04, any_colour(rng, case)).move(0.11, 0.76 * half, 0.76 * half)
    return (
        frame
        | grille.move(x=0.095).mirror("x")
        | skids
        | handle
        | switch
        | flex(rng).move(-0.1, 0.1, 0.03 - half)
    )


def _drum(rng: np.random.Generator, radius: float, case: Paint, wire: Paint) -> Shape:
    """A deep barrel that pivots in a cradle of bent tube."""
    side, floor = radius + 0.06, -radius - rng.uniform(0.08, 0.15)
    tube = rounded(
        [(0, side, 0), (0.24, side, floor), (-0.26, side, floor), (-0.26, 0, floor)], 0.08, closed=False
    )
    cradle = sweep(tube, 0.026).paint(enamel(rng, case)) | stud(0.055, 0.09, RUBBER).place(
        (0, radius + 0.01, 0), (0, 1, 0)
    )
    barrel = _band(radius + 0.005, 0.018, rng.uniform(0.06, 0.09)).turn(y=90).paint(case)
    handle = bar((-0.1, 0), (0.1, 0), wire).turn(y=-90).move(z=radius + 0.005)
    return _cage(rng, radius, wire, case) | barrel | cradle.mirror() | handle


def _ceiling(rng: np.random.Generator, case: Paint, paint: Paint) -> Shape:
    """Long paddles around a motor that hangs from a rose, with a globe and a pull cord beneath."""
    steel, width, rise = hardware(rng), rng.uniform(0.11, 0.14), rng.uniform(0.24, 0.34)
    edge = rounded(
        [(0.19, -0.6 * width), (0.55, -width), (0.55, width), (0.19, 0.6 * width)], rng.uniform(0.04, 0.1)
    )
    paddle = extrude(edge, 0.024).paint(paint) | block((0.08, 0.27), 0.028, 0.02, steel, 0)
    motor = lathe(spline([(0.07, -0.08), (0.14, -0.03), (0.14, 0.05), (0.04, 0.11)])).paint(case)
    hanger = rod((0, 0, 0.05), (0, 0, rise), 0.024).paint(steel) | cylinder(0.04, 0.08, 0.11).move(
        z=rise - 0.02
    ).paint(case)
    globe = ball(0.115, 0.115, 0.1).move(z=-0.14).paint(any_colour(rng).mix("#fff3b8", 0.7))
    cord = (rod((0.115, 0, 0), (0.13, 0, -0.3), 0.009) | ball(0.024).move(0.13, 0, -0.3)).paint(steel)
    blades = paddle.turn(x=10).around(pick(rng, 4, 5, 5)).turn(z=rng.uniform(0, 90))
    return blades | motor | ring(0.135, 0.016).move(z=0.05).paint(steel) | hanger | globe | cord.turn(z=110)
