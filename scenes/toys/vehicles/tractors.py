"""Tractors: a narrow bonnet with a chimney, between huge rear wheels and small front ones."""

import numpy as np

from lsme_env.scenes.modelling import Shape, box, cylinder, natural, ring, rod, stripes, sweep, union
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.chassis import axles, grille, mudguard
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, lens, livery, pilot, slab
from lsme_env.scenes.toys.vehicles.wheels import farm_wheel, roller
from lsme_env.scenes.toys.workshop import pick

_REAR = -0.24
"""The x of the rear axle."""


@toy("cab", "open", "loader", "canopy", "trailer")
def tractor(rng: np.random.Generator, plan: str) -> Shape:
    """A farm tractor, open or with a cab, and sometimes with an implement."""
    paints = livery(rng, "red", "forestgreen", "royalblue")
    big, small = rng.uniform(0.22, 0.27), rng.uniform(0.115, 0.15)
    nose, top = rng.uniform(0.42, 0.5), big + rng.uniform(0.17, 0.22)
    enclosed = plan == "cab" or (plan in ("loader", "trailer") and rng.random() < 0.5)

    parts = _running_gear(rng, paints, big, small, nose, narrow=plan == "canopy") | _bonnet(
        rng, paints, nose, top
    )
    parts |= _cab(rng, paints, top) if enclosed else _seat(rng, paints, top)
    if plan == "canopy":
        parts |= _canopy(rng, paints, top) | _plough(paints)
    elif plan == "loader":
        parts |= _loader(rng, paints, nose, top)
    elif plan == "trailer":
        parts |= _trailer(rng, paints).move(-0.84)
    return parts.turn(z=-12)


def _running_gear(
    rng: np.random.Generator, paints: Livery, big: float, small: float, nose: float, narrow: bool
) -> Shape:
    """The wheels, their mudguards and the spine between them."""
    wide, front = rng.uniform(0.14, 0.18), nose - 0.11
    track = 0.13 + wide / 2
    driven = farm_wheel(big, wide, int(rng.integers(9, 13)), paints.dark, paints.accent, paints.trim)
    steered = farm_wheel(small, 0.09, 0, paints.dark, paints.accent, paints.trim)
    guard = mudguard(big + 0.025, 0.75 * wide).turn(y=-8).move(_REAR, 0.105 + 0.375 * wide, big)
    guard |= slab([(-0.2, 0), (0.2, 0), (0.1, big - 0.005), (-0.12, big - 0.005)], 0.03).move(
        _REAR, 0.115, big
    )
    spine = box(nose + 0.36, 0.15, 0.13).move((nose - 0.44) / 2, z=big) | box(
        0.07, 0.07, big - small + 0.04
    ).move(front, z=(big + small) / 2)
    hitch = box(0.14, 0.06, 0.035).move(-0.45, z=big - 0.06)
    wheels = axles(driven, paints, [_REAR], track, big) | axles(
        steered, paints, [front], 0.1 if narrow else 0.18, small
    )
    return wheels | guard.mirror().paint(paints.main) | (spine | hitch).paint(paints.dark)


def _bonnet(rng: np.random.Generator, paints: Livery, nose: float, top: float) -> Shape:
    """The engine under its hood, with a grille, lamps and a tall exhaust."""
    width, droop = rng.uniform(0.2, 0.24), rng.uniform(0, 0.05)
    side = [(-0.06, top - 0.22), (nose, top - 0.22), (nose, top - droop), (-0.06, top + 0.01)]
    hood = slab(side, width, rng.uniform(0.03, 0.07), 0.03).paint(paints.main)
    hood = hood.paint(paints.second, stripes((0, 0, 1), top - 0.075, 0.028))
    block = box(0.24, width + 0.012, 0.09).move(0.17, z=top - 0.16).paint(paints.dark)
    block |= box(0.17, width + 0.03, 0.035).move(0.17, z=top - 0.16).paint(paints.trim)
    face = grille(rng, paints, width - 0.07, 0.13).move(nose - 0.01, z=top - 0.13)
    lamp = lens(0.036, paints.trim, "#fff3b0", 0.06).place(
        (nose - 0.02, width / 2 + 0.012, top - 0.085), (1, 0, 0)
    )
    x, height = rng.uniform(0.18, 0.3), top + rng.uniform(0.22, 0.3)
    pipe = sweep([(x, 0, top - 0.05), (x, 0, height - 0.05), (x - 0.03, 0, height)], 0.019, blunt=True)
    pipe |= cylinder(0.034, 0.12).move(x, z=top + 0.02)
    return hood | block | face | lamp.mirror() | pipe.move(y=0.05).paint(pick(rng, paints.dark, paints.trim))


def _cab(rng: np.random.Generator, paints: Livery, top: float) -> Shape:
    roof = top + rng.uniform(0.29, 0.35)
    room = cabin(
        (-0.41, 0),
        (top - 0.16, top + 0.04, roof),
        0.3,
        paints.main,
        paints.glass,
        (0.1, 0.14),
        pick(rng, 1, 1, 2),
        pane_corner=0,
    )
    lid = box(0.42, 0.35, 0.05, 0.02).move(-0.205, z=roof).paint(paints.second)
    return room | lid | cylinder(0.026, 0.07, 0.02).move(-0.3, 0.1, roof).paint("orange")


def _seat(rng: np.random.Generator, paints: Livery, top: float) -> Shape:
    """A sprung seat and a steering wheel, and sometimes a driver."""
    seat = box(0.17, 0.19, 0.05, 0.02) | box(0.045, 0.19, 0.18, 0.02).turn(y=-10).move(-0.085, z=0.08)
    base = box(0.2, 0.22, 0.26).move(-0.28, z=top - 0.14).paint(paints.main)
    steering = ring(0.075, 0.014) | box(0.015, 0.15, 0.015) | rod((0, 0, 0), (0, 0, -0.24), 0.014)
    parts = seat.move(-0.28, z=top).paint(paints.second) | base
    parts |= steering.place((-0.09, 0, top + 0.12), (-0.7, 0, 1)).paint(paints.dark)
    driver = pilot(rng, 0.07).move(-0.27, z=top + 0.18) if rng.random() < 0.25 else Shape()
    return (parts | driver).move(z=0.05)


def _canopy(rng: np.random.Generator, paints: Livery, top: float) -> Shape:
    roof = top + rng.uniform(0.37, 0.42)
    posts = rod((-0.37, 0.1, top - 0.15), (-0.4, 0.13, roof), 0.017) | rod(
        (0, 0.08, top - 0.05), (-0.04, 0.13, roof), 0.015
    )
    return posts.mirror().paint(paints.dark) | box(0.48, 0.36, 0.045, 0.02).move(-0.22, z=roof).paint(
        paints.second
    )


def _plough(paints: Livery) -> Shape:
    beam = box(0.05, 0.46, 0.05).move(-0.56, z=0.2) | box(0.2, 0.05, 0.05).move(-0.48, z=0.2)
    tine = slab([(-0.56, 0.22), (-0.68, 0.16), (-0.6, 0.02), (-0.63, 0.14), (-0.56, 0.18)], 0.04)
    return beam.paint(paints.second) | union(tine.move(y=y) for y in (-0.2, -0.07, 0.07, 0.2)).paint(
        paints.trim
    )


def _loader(rng: np.random.Generator, paints: Livery, nose: float, top: float) -> Shape:
    """A bucket on two cranked arms."""
    reach = nose + 0.1
    arm = slab([(0, -0.02), (0.3, 0.02), (reach, -0.14), (reach, -0.09), (0.31, 0.085), (0, 0.035)], 0.035)
    side = np.array([(0, 0.09), (-0.02, -0.04), (0.04, -0.1), (0.21, -0.09), (0.08, 0.09)])
    bucket = slab(side, 0.42).paint(paints.second) - slab(side + np.array([0.025, 0.022]), 0.37).paint(
        paints.second.mix("black", 0.3)
    )
    boom = (arm.move(y=0.15).mirror() | roller(0.035, 0.35)).paint(paints.second) | bucket.move(
        reach, z=-0.12
    )
    return boom.turn(y=rng.uniform(-22, 12)).move(0.02, z=top - 0.05)


def _trailer(rng: np.random.Generator, paints: Livery) -> Shape:
    """A cart of bales, centred on x = 0."""
    cart = box(0.46, 0.36, 0.13, 0.014).move(z=0.26).paint(paints.second)
    cart |= (box(0.45, 0.05, 0.04).move(0.22, z=0.19) | box(0.08, 0.2, 0.12).move(z=0.15)).paint(paints.dark)
    hay = natural(rng, "#e6c35c").matte("fur")
    bale = roller(0.105, 0.28, 10).paint(hay)
    wheels = axles(farm_wheel(0.11, 0.07, 0, paints.dark, paints.accent, paints.trim), paints, [0], 0.2, 0.11)
    return cart | bale.move(0.11, z=0.37).mirror("x") | wheels
