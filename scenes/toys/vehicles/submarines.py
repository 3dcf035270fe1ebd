"""Submarines: a closed hull with portholes, a tower, a periscope and a screw."""

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    below,
    beyond,
    box,
    lathe,
    limb,
    ring,
    rod,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.airframe import rotor
from lsme_env.scenes.toys.vehicles.fittings import Livery, lens, livery, pane, slab
from lsme_env.scenes.toys.workshop import pick

_HULLS = {
    "tubby": (0.22, [(0.16, -0.42), (0.55, -0.3), (0.95, -0.06), (0.96, 0.16), (0.62, 0.34), (0, 0.41)]),
    "navy": (0.11, [(0.22, -0.58), (0.75, -0.38), (1, -0.1), (1, 0.34), (0.72, 0.48), (0, 0.55)]),
    "explorer": (0.19, [(0.2, -0.4), (0.75, -0.3), (1, -0.12), (1, 0.2), (0.7, 0.34), (0, 0.4)]),
    "riveted": (0.16, [(0.2, -0.5), (0.66, -0.32), (1, 0), (0.88, 0.24), (0.45, 0.44), (0, 0.52)]),
    "twin_screw": (0.155, [(0.25, -0.46), (0.85, -0.34), (1, -0.15), (1, 0.28), (0.7, 0.42), (0, 0.47)]),
}
"""A hull's radius, and its profile of (fraction of the radius, x)."""


@toy(*_HULLS)
def submarine(rng: np.random.Generator, plan: str) -> Shape:
    """A submarine, from a bath toy to a long naval boat."""
    paints = livery(rng, "gold", "slategrey", "orange")
    girth, profile = _HULLS[plan]
    radius, stern = girth * rng.uniform(0.9, 1.12), profile[0][1]
    shell = lathe(spline(np.multiply(profile, (radius, 1))), 16).turn(y=90)

    parts = _painted(rng, paints, shell, plan, radius) | _portholes(rng, paints, shell, radius)
    parts |= _tower(rng, paints, plan).move(rng.uniform(0, 0.1), z=radius - 0.01)
    parts |= _tail(rng, paints, 0.1 + 0.4 * radius).move(stern)
    if plan == "explorer":
        parts |= ring(radius, 0.02).turn(y=90).move(0.21).paint(paints.trim) | _gear(paints, radius)
    elif plan == "twin_screw":
        parts |= _pod(paints).move(-0.2, radius + 0.035, -0.6 * radius).mirror()
        parts |= lens(0.55 * radius, paints.trim, paints.glass, 0.05).place((0.455, 0, 0), (1, 0, 0))
    else:
        plane = slab([(0.07, 0), (0.02, 0.15), (-0.06, 0.15), (-0.07, 0)], 0.028, 0.025, 0.01).turn(x=-90)
        parts |= plane.move(0.2, 0.6 * radius, -0.4 * radius).mirror().paint(paints.accent)
    if plan == "riveted":
        parts |= _rivets(paints, shell) | rod((0.48, 0, 0), (0.62, 0, 0), 0.03, 0.006).paint(paints.trim)
    return parts.turn(z=-25)


def _painted(rng: np.random.Generator, paints: Livery, shell: Shape, plan: str, radius: float) -> Shape:
    """A hull with a contrasting keel, bands or nose."""
    schemes = below(-0.35 * radius), stripes((1, 0, 0), (-0.27, 0.29), 0.035), beyond((1, 0, 0), 0.31)
    shell = shell.paint(paints.main).paint(paints.second, pick(rng, *schemes))
    return shell.paint(paints.glass, beyond((1, 0, 0), 0.21)) if plan == "explorer" else shell


def _portholes(rng: np.random.Generator, paints: Livery, shell: Shape, radius: float) -> Shape:
    count = int(rng.integers(4, 6)) if radius < 0.13 else int(rng.integers(2, 4))
    porthole = lens(min(0.36 * radius, 0.068), pick(rng, paints.trim, paints.accent), paints.glass)
    xs = (
        np.linspace(-0.2, 0.28, count)
        if radius < 0.13
        else -0.02 + 0.145 * (np.arange(count) - (count - 1) / 2)
    )
    return union(porthole.place(*shell.hit((x, 0, 0), (0, 1, 0.25))) for x in xs).mirror()


def _tower(rng: np.random.Generator, paints: Livery, plan: str) -> Shape:
    """A conning tower on the origin, under its periscope."""
    height, radius = rng.uniform(0.11, 0.17), rng.uniform(0.07, 0.09)
    stretch, narrow = (1.6, 0.65) if plan == "navy" else (rng.uniform(1, 1.6), 1)
    profile = [
        (1.12, -0.07),
        (0.95, height - 0.03),
        (1.08, height - 0.025),
        (1.05, height),
        (0, height + 0.015),
    ]
    tower = lathe(np.multiply(profile, (radius, 1)), 12).scale(stretch, narrow, 1)
    tower = tower.paint(pick(rng, paints.main, paints.second)).paint(paints.accent, ~below(height - 0.03))
    if plan == "navy":
        tower |= box(0.08, 0.3, 0.022, 0.01).move(0.02, z=0.55 * height).paint(paints.accent)
    else:
        tower |= (
            lens(0.032, paints.trim, paints.glass)
            .place(*tower.hit((0, 0, 0.45 * height), (0, 1, 0)))
            .mirror()
        )

    top, bore = height + rng.uniform(0.12, 0.19), 0.019 if plan == "navy" else 0.025
    pipe = sweep(
        [(0, 0, height - 0.02), (0, 0, top - 0.05), (0.02, 0, top - 0.01), (0.08, 0, top)], bore, blunt=True
    )
    periscope = pipe.paint(pick(rng, paints.trim, paints.accent))
    periscope |= lens(1.6 * bore, paints.second, paints.glass).place((0.09, 0, top), (1, 0, 0))
    aerial = limb((-0.055, 0, height), (-0.055, 0, 0.4 * height + 0.6 * top), 0.012).paint(paints.trim)
    return tower | periscope.turn(z=rng.uniform(-30, 10)).move(0.015) | pick(rng, aerial, Shape())


def _tail(rng: np.random.Generator, paints: Livery, span: float) -> Shape:
    """Rudders ahead of a screw, for a hull that ends at the origin."""
    rudder = slab([(0.2, 0), (0.1, span), (0.02, span), (0.02, 0)], 0.028, 0.03, 0.01).paint(paints.accent)
    screw = rotor(paints.trim, paints.second, int(rng.integers(3, 5)), 0.8 * span, 0.085)
    shaft = rod((0.03, 0, 0), (-0.06, 0, 0), 0.02).paint(paints.trim)
    return rudder.around(4, "x") | shaft | screw.turn(z=rng.uniform(0, 90)).turn(y=-90).move(-0.06)


def _pod(paints: Livery) -> Shape:
    """An outboard motor, on a wing that reaches toward -y."""
    motor = limb((-0.08, 0, 0), (0.1, 0, 0), 0.04, 0.052) | box(0.12, 0.12, 0.025).turn(x=-25).move(
        y=-0.06, z=0.025
    )
    return motor.paint(paints.second) | rotor(paints.trim, paints.accent, 3, 0.08, 0.05).turn(y=-90).move(
        -0.13
    )


def _gear(paints: Livery, radius: float) -> Shape:
    """Skids, floodlights and a pair of grabs."""
    low = -radius - 0.04
    skid = limb((-0.22, 0.13, low), (0.2, 0.13, low), 0.03).paint(paints.accent)
    legs = union(rod((x, 0.07, -0.6 * radius), (x, 0.13, low), 0.016) for x in (-0.12, 0.1))
    wrist = np.array([0.42, 0.11, -0.75 * radius])
    arm = sweep([(0.14, 0.09, -0.6 * radius), (0.3, 0.13, -radius), tuple(wrist)], 0.017)
    claws = union(rod(wrist, wrist + np.array([0.07, 0, z]), 0.017, 0.008) for z in (-0.03, 0.045))
    lamp = lens(0.034, paints.accent, "#fff3b0", 0.08).place((0.22, 0.6 * radius, 0.9 * radius), (1, 0, 0))
    return (skid | (legs | arm | claws).paint(paints.trim) | lamp).mirror()


def _rivets(paints: Livery, shell: Shape) -> Shape:
    """Two studded hoops."""
    hoops = Shape()
    for x in (-0.25, 0.25):
        reach = shell.hit((x, 0, 0), (0, 0, 1))[0][2]
        hoop = lathe([(reach + 0.01, -0.022), (reach + 0.01, 0.022)], 16).paint(paints.accent)
        hoops |= (
            (hoop | pane(0.013, paints.trim).place((reach + 0.014, 0, 0), (1, 0, 0)).around(8))
            .turn(y=90)
            .move(x)
        )
    return hoops
