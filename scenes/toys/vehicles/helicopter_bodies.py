"""The body plans of helicopters. Each cabin is centred on z = 0."""

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    above,
    ball,
    beyond,
    box,
    colour,
    cylinder,
    limb,
    loft,
    ring,
    rod,
    rounded,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.vehicles.airframe import (
    fin,
    floats,
    jet,
    painted,
    portholes,
    rotor,
    tailplane,
    undercarriage,
)
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, glazed, lens, slab


def _main_rotor(rng: np.random.Generator, paints: Livery, radius: float, blades: int) -> Shape:
    """A rotor on a mast that stands at the origin."""
    paint = (paints.dark, paints.second, paints.accent)[rng.integers(3)]
    tips = paints.second if paint is paints.accent else paints.accent
    head = rotor(paint, tips, blades, radius, rng.uniform(0.07, 0.11)).turn(z=rng.uniform(0, 180))
    return head.move(z=0.07) | rod((0, 0, -0.06), (0, 0, 0.07), 0.022).paint(paints.trim)


def _tail(rng: np.random.Generator, paints: Livery) -> Shape:
    """The end of a boom at the origin: a fan in a ring, or a fin with a rotor beside it."""
    fan = (
        rotor(paints.trim, paints.accent, int(rng.integers(2, 5)), 0.1, 0.045)
        .turn(z=rng.uniform(0, 90))
        .turn(x=-90)
    )
    level = tailplane(paints, 0.12, 0.08, 0.01).move(0.1)
    if rng.random() < 0.3:
        return level | (ring(0.1, 0.023).turn(x=90).paint(paints.second) | fan).move(-0.09, z=0.02)
    shaft = rod((0, 0, 0), (0, 0.055, 0), 0.016).paint(paints.trim)
    return (
        level
        | fin(paints, 0.19, 0.13, 0.08).move(z=-0.015)
        | (fan.move(y=0.055) | shaft).move(-0.035, z=0.08)
    )


def _gear(rng: np.random.Generator, paints: Livery, x: float, half_width: float, belly: float) -> Shape:
    """Skids, mostly; otherwise floats or wheels."""
    kind, z = rng.random(), belly - 0.07
    if kind < 0.18:
        return floats(paints, 0.25, half_width + 0.02, z).move(x)
    if kind < 0.36:
        return undercarriage(rng, paints, (-0.09, half_width + 0.01, z + 0.03), (0.13, z + 0.015), 0.06).move(
            x
        )
    runner = rounded(
        [(-0.21, half_width, z), (0.21, half_width, z), (0.27, half_width, z + 0.05)], 0.04, closed=False
    )
    leg = rod((0.08, 0.2 * half_width, 0.4 * belly), (0.1, half_width, z), 0.016).mirror("x")
    paint = paints.trim if rng.random() < 0.5 else paints.accent
    return (sweep(runner, 0.02) | leg).mirror().move(x).paint(paint)


def chubby(rng: np.random.Generator, paints: Livery) -> Shape:
    """An egg with big windows and a short, upturned tail."""
    length, side, height = rng.uniform(0.25, 0.31), rng.uniform(0.17, 0.21), rng.uniform(0.18, 0.23)
    screen = slab(
        [(0.36 * length, 0), (0.5, -0.03), (0.5, 0.74 * height), (0.25 * length, 0.74 * height)], 1, 0.03
    )
    door = slab(
        [
            (-0.5 * length, 0),
            (0.22 * length, 0),
            (0.13 * length, 0.66 * height),
            (-0.4 * length, 0.6 * height),
        ],
        1,
        0.04,
    )
    egg = glazed(ball(length, side, height), screen | door, paints.main, paints.glass)
    egg = egg.paint(paints.second, stripes((0, 0, 1), -0.4 * height, 0.05))
    end = (-rng.uniform(0.5, 0.6), 0, rng.uniform(0.05, 0.13))
    boom = sweep([(-0.15, 0, 0), (-0.33, 0, 0.3 * end[2]), end], [0.11, 0.058, 0.032]).paint(paints.main)
    cowl = ball(0.12, 0.085, 0.06).move(-0.03, z=height - 0.012).paint(paints.second)
    lamp = lens(0.035, paints.trim, colour("#fff3b0").glossy()).place(
        *egg.hit((0, 0, -0.4 * height), (1, 0, 0))
    )
    top = _main_rotor(rng, paints, rng.uniform(0.4, 0.5), int(rng.integers(3, 6))).move(
        -0.03, z=height + 0.035
    )
    return union(
        [
            egg,
            boom,
            cowl,
            lamp,
            top,
            _tail(rng, paints).move(*end),
            _gear(rng, paints, 0, 0.85 * side, -height),
        ]
    )


def bubble(rng: np.random.Generator, paints: Livery) -> Shape:
    """A glass ball ahead of a bare engine and a lattice boom."""
    radius, end = rng.uniform(0.16, 0.2), -rng.uniform(0.58, 0.68)
    canopy = beyond((1, 0, 0.25), -0.2 * radius) & above(-0.4 * radius) & ~stripes((0, 1, 0), 0, 0.024)
    pod = ball(1.1 * radius, radius, radius).paint(paints.main).paint(paints.glass, canopy)
    corners = np.array([(-0.1, 0, 0.09), (-0.1, 0.06, -0.07), (-0.1, -0.06, -0.07)])
    tip = np.array([end, 0, 0.04])
    spars = union(rod(corner, tip + 0.1 * (corner - corners[0]), 0.014) for corner in corners)
    zigzag = [corners[i % 2] + t * (tip - corners[i % 2]) for i, t in enumerate((0.15, 0.3, 0.45, 0.58, 0.7))]
    braces = union(rod(zigzag[i], zigzag[i + 1], 0.01) for i in range(4)).mirror()
    engine = box(0.13, 0.13, radius + 0.06, 0.02).move(-radius - 0.01, z=radius / 2 - 0.04).paint(paints.main)
    tank = limb((-radius - 0.07, 0.09, 0.09), (-radius + 0.03, 0.09, 0.09), 0.05).paint(paints.accent)
    top = _main_rotor(rng, paints, rng.uniform(0.46, 0.56), int(rng.integers(2, 4))).move(
        0.01 - radius, z=radius + 0.02
    )
    gear = _gear(rng, paints, -0.05, 0.9 * radius, -radius)
    return union(
        [
            pod,
            (spars | braces).paint(paints.second),
            engine,
            tank.mirror(),
            top,
            gear,
            _tail(rng, paints).move(*tip).move(z=-0.01),
        ]
    )


def rescue(rng: np.random.Generator, paints: Livery) -> Shape:
    """A streamlined cabin with a pointed nose, twin turbines and a long boom."""
    side, height, end = rng.uniform(0.115, 0.15), rng.uniform(0.12, 0.16), -rng.uniform(0.58, 0.68)
    sections = [
        (end, 0.18, 0.25, 0.65),
        (-0.3, 0.35, -0.05, 0.75),
        (-0.12, 0.95, -0.92, 1),
        (0.12, 1, -1, 1),
        (0.28, 0.8, -0.95, 0.35),
        (0.38, 0.45, -0.78, -0.15),
        (0.41, 0.1, -0.55, -0.42),
    ]
    body = loft(np.multiply(sections, (1, side, height, height)), 2.6)
    windows = portholes(body, paints, np.array([-0.08, 0.04]), 0.28 * height, 0.045)
    screen = beyond((1, 0, 0), 0.13) & above(0) & ~above(0.82 * height) & ~stripes((0, 1, 0), 0, 0.02)
    body = painted(rng, body, paints, -0.45 * height).paint(paints.glass, screen)
    cowl = ball(0.19, 0.07, 0.06).move(-0.05, z=height).paint(paints.second)
    turbines = jet(paints, 0.045, 0.2).move(-0.05, 0.075, height + 0.005).mirror()
    top = _main_rotor(rng, paints, rng.uniform(0.46, 0.55), int(rng.integers(4, 6))).move(
        -0.02, z=height + 0.05
    )
    tail = _tail(rng, paints).move(end + 0.01, z=0.45 * height)
    return union([body, windows, cowl, turbines, top, tail, _gear(rng, paints, 0.04, side + 0.015, -height)])


def tandem(rng: np.random.Generator, paints: Livery) -> Shape:
    """A long transport with a rotor at each end."""
    side, height = rng.uniform(0.11, 0.15), rng.uniform(0.115, 0.15)
    sections = [
        (-0.46, 0.5, 0.1, 0.9),
        (-0.28, 1, -1, 1),
        (0.28, 1, -1, 1),
        (0.4, 0.82, -0.92, 0.6),
        (0.47, 0.35, -0.6, -0.1),
    ]
    body = loft(np.multiply(sections, (1, side, height, height)), 3)
    windows = portholes(body, paints, np.linspace(-0.22, 0.2, rng.integers(3, 6)), 0.3 * height, 0.034)
    screen = (
        beyond((1, 0, 0), 0.3)
        & stripes((0, 0, 1), 0.38 * height, 0.66 * height)
        & ~stripes((0, 1, 0), 0, 0.02)
    )
    body = painted(rng, body, paints, -0.3 * height).paint(paints.glass, screen)
    pylon = slab(
        [(-0.46, 0.05), (-0.16, 0.05), (-0.28, height + 0.14), (-0.45, height + 0.14)], 0.09, 0.04, 0.024
    )
    pylon |= ball(0.13, 0.065, 0.065).move(0.24, z=height - 0.01)
    lift = _main_rotor(rng, paints, rng.uniform(0.32, 0.38), int(rng.integers(3, 5)))
    rotors = lift.move(0.26, z=height + 0.03) | lift.turn(z=50).move(-0.36, z=height + 0.13)
    turbines = jet(paints, 0.05, 0.18).move(-0.32, 0.085, height + 0.015).mirror()
    gear = undercarriage(rng, paints, (-0.2, side, -height - 0.025), (0.28, -height - 0.04), 0.058)
    return union([body, windows, pylon.paint(paints.second), rotors, turbines, gear])


def boxy(rng: np.random.Generator, paints: Livery) -> Shape:
    """A square-cut cabin with a snub nose and a striped pole for a tail."""
    width, height, end = rng.uniform(0.25, 0.32), rng.uniform(0.16, 0.21), -rng.uniform(0.55, 0.65)
    room = cabin(
        (-0.2, 0.22),
        (-0.08, 0, height),
        width,
        paints.main,
        paints.glass,
        (0.2, rng.uniform(0.3, 0.6)),
        2,
        0.08,
    )
    tub = box(0.54, width + 0.02, 0.15, 0.065).move(0.04, z=-0.08).paint(paints.second)
    boom = cylinder(0.06, -end - 0.15, 0.028).turn(y=-90).move(-0.15, z=0.06).paint(paints.main)
    boom = boom.paint(paints.second, stripes((1, 0, 0), (-0.3, -0.4), 0.05))
    cowl = cylinder(0.085, 0.06, 0.06, 0.015).move(-0.02, z=height - 0.01).paint(paints.accent)
    lamp = lens(0.038, paints.trim, colour("#fff3b0").glossy()).place((0.312, 0, -0.08), (1, 0, 0))
    top = _main_rotor(rng, paints, rng.uniform(0.42, 0.52), int(rng.choice([2, 4]))).move(
        -0.02, z=height + 0.04
    )
    tail = _tail(rng, paints).move(end + 0.01, z=0.06)
    return union([room, tub, boom, cowl, lamp, top, tail, _gear(rng, paints, 0.03, width / 2 + 0.02, -0.155)])
