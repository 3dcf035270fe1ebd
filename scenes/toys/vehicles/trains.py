"""Trains: steam engines with boilers and funnels, and strings of wagons on rails."""

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    any_colour,
    ball,
    beyond,
    box,
    cylinder,
    facets,
    hull,
    lathe,
    loft,
    natural,
    rod,
    stripes,
    union,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, lens, livery, slab
from lsme_env.scenes.toys.vehicles.wheels import flanged_wheel, roller
from lsme_env.scenes.toys.workshop import pick

_GAUGE = 0.15
"""From the middle of the track to a wheel."""
_DECK = 0.2
_FUNNELS = {
    "straight": [(0.05, 0), (0.042, 0.14), (0.06, 0.17), (0.06, 0.2), (0.04, 0.2), (0.035, 0.16)],
    "flared": [(0.042, 0), (0.042, 0.08), (0.088, 0.22), (0.088, 0.25), (0.065, 0.25), (0.05, 0.2)],
    "diamond": [(0.04, 0), (0.04, 0.13), (0.105, 0.23), (0.065, 0.29), (0.05, 0.29), (0.045, 0.24)],
}


@toy("western", "nursery", "tank", "express", "bullet")
def train(rng: np.random.Generator, plan: str) -> Shape:
    """An engine, alone or at the head of its wagons."""
    paints = livery(rng, "#26262b", "red", "forestgreen", "royalblue")
    if plan == "bullet":
        return _bullet(rng, paints).scale(1, 1.3, 1.3).turn(z=-18)
    parts = _engine(rng, paints, plan)
    if plan == "nursery":
        bend = rng.uniform(-22, 22)
        last = _wagon(rng, paints, pick(rng, "carriage", "blocks", "tanker")).turn(z=bend).move(-0.46)
        first = _wagon(rng, paints, pick(rng, "carriage", "blocks", "coal"))
        parts |= (first | pick(rng, last, last, Shape())).turn(z=bend).move(-0.38)
    elif plan == "express":
        parts |= _wagon(rng, paints, "coal").move(-0.38)
    if plan in ("western", "tank") and rng.random() < 0.45:
        parts |= _track(rng, paints, parts.points[:, 0].min() - 0.03, parts.points[:, 0].max() + 0.05)
    return parts.turn(z=-15)


def _engine(rng: np.random.Generator, paints: Livery, plan: str) -> Shape:
    """A steam engine, from the back of its cab at x = -0.36."""
    nose = {"nursery": 0.26, "tank": 0.33, "western": 0.42, "express": 0.56}[plan] + rng.uniform(0, 0.06)
    radius = rng.uniform(0.115, 0.14)
    axis = _DECK + radius + 0.02
    deck = box(nose + 0.4, 0.3, 0.04).move((nose - 0.34) / 2, z=_DECK).paint(paints.accent)
    deck |= box(nose + 0.34, 2 * _GAUGE - 0.03, 0.13).move((nose - 0.34) / 2, z=0.125).paint(paints.dark)
    deck |= box(nose + 0.2, 0.08, 0.03).move((nose - 0.34) / 2, z=0.06).paint(paints.trim)
    parts = deck | _boiler(rng, paints, nose, radius).move(z=axis) | _cab(rng, paints, axis + radius)

    style = {"western": "diamond", "express": "straight"}.get(plan, pick(rng, "straight", "flared", "flared"))
    stack = _funnel(rng, paints, style).scale(1, 1, 0.7 if plan == "express" else 1)
    dome = lathe([(0.052, -0.03), (0.05, 0.05), (0.032, 0.08), (0, 0.09)], 8).paint(paints.trim)
    domes = union(dome.move(x) for x in ((0.03, 0.22) if nose > 0.45 else (0.04,)))
    parts |= (stack.move(nose - 0.09, z=-0.01) | domes).move(z=axis + radius - 0.015)
    if plan == "tank":
        parts |= box(0.3, 0.32, 0.15, 0.02).move(0.03, z=_DECK + 0.085).paint(paints.second)
    if plan == "western" or (plan != "tank" and rng.random() < 0.5):
        parts |= _cowcatcher(paints).move(nose)
    else:
        buffer = lathe([(0.018, 0), (0.018, 0.04), (0.036, 0.045), (0.03, 0.06)], 8).paint(paints.trim)
        parts |= box(0.04, 0.32, 0.085).move(nose + 0.02, z=0.17).paint(paints.accent)
        parts |= buffer.place((nose + 0.03, 0.1, 0.17), (1, 0, 0)).mirror()
    return parts | _motion(rng, paints, nose, {"nursery": 1, "tank": 2, "western": 2, "express": 3}[plan])


def _boiler(rng: np.random.Generator, paints: Livery, nose: float, radius: float) -> Shape:
    """A banded barrel along x, with a smokebox and a lamp."""
    profile = [(radius, -0.12), (radius, nose - 0.16), (radius, nose), (0.8 * radius, nose + 0.012)]
    barrel = lathe([*profile, (0.5 * radius, nose + 0.04), (0, nose + 0.05)], 14).paint(paints.main)
    barrel = barrel.paint(paints.trim, stripes((0, 0, 1), np.linspace(-0.03, nose - 0.2, 2), 0.022))
    barrel = barrel.paint(pick(rng, paints.dark, paints.second), facets(lambda x, y, z: z > nose - 0.16))
    return (barrel | lens(0.05, paints.trim, "#fff3b0").move(z=nose + 0.05)).turn(y=90)


def _cab(rng: np.random.Generator, paints: Livery, shoulder: float) -> Shape:
    roof = shoulder + rng.uniform(0.11, 0.17)
    wall = pick(rng, paints.main, paints.second)
    room = cabin(
        (-0.36, -0.09), (_DECK, roof - 0.17, roof), 0.29, wall, paints.glass, panes=pick(rng, 1, 2), corner=0
    )
    return room | _roof(0.35, 0.35).move(-0.23, z=roof - 0.015).paint(pick(rng, paints.accent, paints.dark))


def _roof(length: float, width: float) -> Shape:
    """An unpainted, cambered lid on z = 0."""
    arch = [(-0.5, 0), (0.5, 0), (0.5, 0.02), (0.28, 0.048), (0, 0.058), (-0.28, 0.048), (-0.5, 0.02)]
    return slab(np.multiply(arch, (width, 1)), length).turn(z=90)


def _funnel(rng: np.random.Generator, paints: Livery, style: str) -> Shape:
    """A chimney, sometimes with a puff of smoke."""
    profile = _FUNNELS[style]
    stack = lathe(profile, 10, crease_deg=40).paint(pick(rng, paints.dark, paints.second, paints.accent))
    stack = stack.paint(paints.trim, facets(lambda x, y, z: z > profile[2][1]))
    bore, floor = profile[4][0], profile[5][1]
    stack = stack.paint(paints.dark, facets(lambda x, y, z: (np.hypot(x, y) < bore) & (z > floor - 0.001)))
    if rng.random() < 0.25:
        puffs = ball(0.05, 0.05, 0.08) | ball(0.07).move(-0.05, z=0.09)
        stack |= puffs.move(z=floor + 0.05).paint(natural(rng, "white").mix("white", 0.7).matte())
    return stack


def _cowcatcher(paints: Livery) -> Shape:
    wedge = hull(
        [(0, y, z) for y in (-0.16, 0.16) for z in (0.03, 0.2)],
        [(0.2, 0, 0.03), (0.06, 0, 0.2)],
        crease_deg=20,
    )
    slots = stripes((0, 1, 0), (-0.1, -0.04, 0.04, 0.1), 0.026) & stripes((0, 0, 1), 0.115, 0.12)
    return wedge.paint(paints.accent).paint(paints.dark, slots)


def _motion(rng: np.random.Generator, paints: Livery, nose: float, drivers: int) -> Shape:
    """Driving wheels, leading wheels, and the rods and pistons that link them."""
    radius = rng.uniform(0.135, 0.15) if drivers == 1 else rng.uniform(0.105, 0.125)
    paint = pick(rng, paints.accent, paints.second)
    xs = -0.23 + (2 * radius + 0.02) * np.arange(drivers)
    big, small = flanged_wheel(radius, 6, paint, paints.trim), flanged_wheel(0.07, 0, paint, paints.trim)
    leading = np.arange(nose - 0.07, xs[-1] + radius + 0.07, -0.16)
    side = union(big.move(x, z=radius) for x in xs) | union(small.move(x, z=0.07) for x in leading)
    link = box(nose + 0.12, 0.024, 0.026).move((nose - 0.4) / 2, 0.034, radius + 0.03).paint(paints.trim)
    piston = rod((nose - 0.17, 0.015, 0.175), (nose - 0.02, 0.015, 0.175), 0.042).paint(paints.second)
    return (side | link | piston).move(y=_GAUGE).mirror()


def _wagon(rng: np.random.Generator, paints: Livery, load: str) -> Shape:
    """A four-wheeled wagon, behind its coupling at the origin."""
    paint = paints.main if load == "coal" else any_colour(rng, paints.main).glossy()
    wheel = flanged_wheel(0.072, 0, paints.accent, paints.trim).move(0.11, _GAUGE, 0.075)
    parts = wheel.mirror().mirror("x") | box(0.36, 0.28, 0.08).move(z=0.12).paint(paints.dark)
    parts |= box(0.54, 0.05, 0.035).move(0.015, z=0.12).paint(paints.dark)
    if load == "carriage":
        parts |= cabin((-0.19, 0.19), (0.15, 0.28, 0.43), 0.28, paint, paints.glass, panes=2, corner=0)
        parts |= _roof(0.42, 0.32).move(z=0.415).paint(paints.second)
    elif load == "tanker":
        parts |= roller(0.13, 0.37).turn(z=90).move(z=0.27).paint(paint)
        parts |= cylinder(0.05, 0.07).move(z=0.37).paint(paints.trim)
    else:
        parts |= box(0.38, 0.29, 0.17, 0.014).move(z=0.24).paint(paint) | box(0.4, 0.31, 0.03).move(
            z=0.32
        ).paint(paints.second)
        parts |= (_coal(rng, paints) if load == "coal" else _blocks(rng)).move(z=0.345)
    return parts.move(-0.23)


def _coal(rng: np.random.Generator, paints: Livery) -> Shape:
    lump = box(0.09, 0.09, 0.09).paint(paints.dark)
    return union(lump.turn(*rng.uniform(0, 90, 3)).move(x, y) for x in (-0.1, 0, 0.1) for y in (-0.06, 0.06))


def _blocks(rng: np.random.Generator) -> Shape:
    block = box(0.14, 0.14, 0.2)
    return union(block.turn(z=rng.uniform(0, 30)).move(x).paint(any_colour(rng)) for x in (-0.08, 0.08))


def _track(
    rng: np.random.Generator, paints: Livery, back: float, front: float, gauge: float = _GAUGE
) -> Shape:
    """Rails on sleepers, whose tops just take the wheels on z = 0."""
    rail = box(front - back, 0.03, 0.035).move((back + front) / 2, gauge, -0.008).paint(paints.trim)
    sleeper = box(0.06, 2 * gauge + 0.17, 0.025).paint(natural(rng, "sienna", "peru").matte("wood"))
    xs = np.linspace(back + 0.04, front - 0.04, round((front - back) / 0.15))
    return rail.mirror() | union(sleeper.move(x, z=-0.032) for x in xs)


def _bullet(rng: np.random.Generator, paints: Livery) -> Shape:
    """A long-nosed electric unit and its carriages, on rails."""
    nose, cars = rng.uniform(0.42, 0.55), pick(rng, 1, 1, 2)
    sections = [(-0.2, 0.1, 0.05, 0.28), (0.1, 0.1, 0.05, 0.28), (0.24, 0.094, 0.05, 0.24)]
    tip = [(nose - 0.08, 0.07, 0.05, 0.15), (nose, 0.02, 0.07, 0.1)]
    head = loft([*sections, *tip], 3.5).paint(paints.main)
    head = head.paint(paints.glass, stripes((1, 0, 0), 0.23, 0.13) & beyond((0.1, 0, 1), 0.215))
    car = loft([(-0.19, 0.1, 0.05, 0.28), (0.19, 0.1, 0.05, 0.28)], 3.5).paint(paints.main)
    middles = -0.42 * np.arange(cars + 1)
    body = (head | union(car.move(x) for x in middles[1:])).paint(
        paints.second, stripes((0, 0, 1), 0.125, 0.04)
    )
    windows = union(box(0.07, 0.206, 0.055).move(x, z=0.195) for x in (-0.12, -0.02, 0.08)).paint(
        paints.glass
    )
    wheel = roller(0.045, 0.04, 8).paint(paints.dark).move(0.11, 0.085, 0.045)
    body |= union((windows | wheel.mirror().mirror("x")).move(x) for x in middles)
    body |= union(box(0.07, 0.15, 0.18).move(x + 0.21, z=0.165) for x in middles[1:]).paint(paints.dark)
    arms = (
        rod((0, 0, 0.27), (-0.08, 0, 0.34))
        | rod((-0.08, 0, 0.335), (0, 0, 0.4))
        | box(0.025, 0.15, 0.02).move(z=0.4)
    )
    lamp = ball(0.02).move(*head.hit((0, 0.04, 0.11), (1, 0, 0))[0]).mirror().paint("#fff3b0")
    return (
        body
        | arms.move(-0.38).paint(paints.dark)
        | lamp
        | _track(rng, paints, middles[-1] - 0.25, nose + 0.14, 0.085)
    )
