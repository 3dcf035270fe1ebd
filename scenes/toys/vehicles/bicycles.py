"""Bicycles: open frames on big, thin wheels, with pedals. Their axles are at z = 0."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    above,
    ball,
    box,
    cylinder,
    limb,
    loft,
    natural,
    rod,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.moulds import mould, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.chassis import mudguard
from lsme_env.scenes.toys.vehicles.fittings import Livery, lens, livery, slab
from lsme_env.scenes.toys.vehicles.wheels import roller, spoked_wheel
from lsme_env.scenes.toys.workshop import pick

_BARS = {
    "drop": [(0, 0, 0), (0.005, 0.1, 0), (0.07, 0.125, -0.02), (0.06, 0.125, -0.09), (-0.01, 0.125, -0.1)],
    "swept": [(0, 0, 0), (0.015, 0.07, 0.02), (-0.02, 0.14, 0.035), (-0.09, 0.17, 0.03)],
    "high": [(0, 0, 0), (0, 0.05, 0.015), (-0.02, 0.08, 0.1), (-0.03, 0.12, 0.115), (-0.045, 0.19, 0.11)],
    "flat": [(0, 0, 0), (0, 0.06, 0.005), (-0.01, 0.11, 0.025), (-0.02, 0.19, 0.025)],
}
"""The left half of each handlebar. Its last stretch is the grip."""


class _Frame(NamedTuple):
    """The measures that a bicycle is built to."""

    radius: float
    """Of the wheels."""
    tyre: float
    tube: float
    rise: float
    """How far the seat tube reaches above the wheels."""
    bars: str


_FRAMES = {
    "racer": _Frame(0.22, 0.019, 0.018, 0.11, "drop"),
    "town": _Frame(0.205, 0.022, 0.02, 0.07, "swept"),
    "child": _Frame(0.165, 0.028, 0.023, 0.04, "high"),
    "mountain": _Frame(0.21, 0.031, 0.024, 0.01, "flat"),
    "tandem": _Frame(0.2, 0.024, 0.021, 0.07, "swept"),
}


@toy(*_FRAMES, "penny_farthing")
def bicycle(rng: np.random.Generator, plan: str) -> Shape:
    """Two spoked wheels, a frame, a saddle, handlebars and pedals."""
    paints = livery(rng, "red", "royalblue", "seagreen")
    paints = paints._replace(dark=pick(rng, paints.dark, natural(rng, "#2a2a2e", "ivory").matte()))
    model = _penny_farthing(rng, paints) if plan == "penny_farthing" else _safety(rng, paints, plan)
    return model.turn(z=-22)


def _safety(rng: np.random.Generator, paints: Livery, plan: str) -> Shape:
    """A chain-driven bicycle, whose rearmost cranks are at x = 0."""
    radius, tyre, tube, rise, bars = _FRAMES[plan]
    radius, tyre, tube = np.array([radius, tyre, tube]) * rng.uniform(0.92, 1.1, 3)
    xs = [0, 0.3] if plan == "tandem" else [0]
    rear = np.array([-radius - 0.055, 0, 0])
    front = np.array([xs[-1] + radius + rng.uniform(0.14, 0.2), 0, 0])
    slope, post = np.array([-rng.uniform(0.26, 0.36), 0, 1]), rng.uniform(0.06, 0.11)
    crown, head = front + slope * (radius + 0.03), front + slope * (radius + 0.13)
    cranks = [np.array([x, 0, -0.025]) for x in xs]
    seats = [crank + slope * (radius + rise) for crank in cranks]

    frame = rod(crown, head + 0.02 * slope, 1.2 * tube) | rod(cranks[-1], crown + 0.02 * slope, 1.1 * tube)
    frame |= union(rod(crank, seat + 0.025 * slope, tube) for crank, seat in zip(cranks, seats, strict=True))
    if plan == "town" or (plan == "child" and rng.random() < 0.5):
        frame |= sweep([head - 0.01 * slope, (0.09, 0, 0.14), cranks[0] + 0.13 * slope], tube, blunt=True)
    else:
        frame |= rod(seats[0], head - 0.01 * slope, tube)
    if plan == "tandem":
        frame |= rod(cranks[0], cranks[1], tube) | rod(cranks[0], seats[1], 0.8 * tube)
    out = np.array([0, 0.045, 0])
    frame |= (rod(rear + out, seats[0] + 0.2 * out, 0.014) | rod(rear + out, cranks[0], 0.014)).mirror()

    wheel = spoked_wheel(
        radius, tyre, pick(rng, 6, 8, 8), 0.011, paints.dark, pick(rng, paints.trim, paints.accent)
    )
    stem = head + slope * rng.uniform(0.05, 0.09)
    parts = (
        frame.paint(paints.main) | wheel.move(*rear) | wheel.move(*front) | _chain(paints, rear, cranks[0])
    )
    parts |= _fork(paints, front, crown, tube) | rod(head, stem, 0.015).paint(paints.trim)
    parts |= _handlebar(rng, paints, bars).move(*stem)
    pedals = _pedals(rng, paints)
    for crank, seat in zip(cranks, seats, strict=True):
        parts |= pedals.move(*crank) | rod(seat, seat + post * slope, 0.013).paint(paints.trim)
        parts |= _saddle(rng, paints).move(*(seat + post * slope))

    if plan == "town" or (plan == "child" and rng.random() < 0.4):
        parts |= _basket(rng).move(*head).move(0.075, z=-0.04)
    elif rng.random() < 0.5:
        parts |= lens(0.034, paints.trim, "#fff3b0", 0.06).place(head + np.array([0.055, 0, 0]), (1, 0, 0))
    if plan == "town":
        guard = mudguard(radius + 0.006, 0.066).turn(y=-18).paint(paints.second)
        parts |= guard.move(*rear) | guard.move(*front) | _rack(paints, radius).move(*rear)
    elif plan == "child":
        parts |= _stabilisers(rng, paints, radius).move(*rear)
    elif plan == "tandem":
        parts |= _handlebar(rng, paints, "flat").scale(0.85).move(*(seats[1] + 0.03 * slope))
    elif rng.random() < 0.7:
        bottle = cylinder(0.026, 0.11).paint(paints.accent) | cylinder(0.014, 0.135).paint("white")
        parts |= bottle.move(-0.03 - 0.2 * tube, z=0.09).place(cranks[0], crown - cranks[0])
    return parts


def _penny_farthing(rng: np.random.Generator, paints: Livery) -> Shape:
    """A huge front wheel with pedals on its hub, and a small one behind."""
    big, small = rng.uniform(0.29, 0.35), rng.uniform(0.11, 0.15)
    rear, crown = np.array([-big - small - 0.03, 0, small - big]), np.array([-0.02, 0, big + 0.03])
    arc = [(big + 0.06) * np.array([-np.sin(a), 0, np.cos(a)]) for a in (0.06, 0.5, 1)]
    tail = rear + np.array([0.02, 0, small + 0.025])
    spine = sweep([*arc, tail], 0.022) | rod(crown, crown + np.array([0, 0, 0.13]), 0.02)
    wheels = spoked_wheel(big, 0.024, pick(rng, 10, 12, 14), 0.012, paints.dark, paints.trim)
    wheels |= spoked_wheel(small, 0.022, 6, 0.012, paints.dark, paints.trim).move(*rear)
    forks = _fork(paints, np.zeros(3), crown, 0.02) | _fork(paints, rear, tail, 0.018)
    seat = arc[1] + np.array([0, 0, 0.07])
    saddle = _saddle(rng, paints).move(*seat) | rod(arc[1], seat, 0.014).paint(paints.trim)
    bars = _handlebar(rng, paints, pick(rng, "swept", "flat")).move(*crown).move(z=0.13)
    return spine.paint(paints.main) | wheels | forks | saddle | bars | _pedals(rng, paints).scale(1.15)


def _fork(paints: Livery, axle: np.ndarray, crown: np.ndarray, tube: float) -> Shape:
    out = np.array([0, 0.045, 0])
    blade = rod(axle + out, crown + 0.9 * out, 0.65 * tube, 0.85 * tube)
    return (blade.mirror() | box(0.04, 0.11, 0.026).move(*crown)).paint(paints.second)


def _handlebar(rng: np.random.Generator, paints: Livery, style: str) -> Shape:
    path = np.array(_BARS[style])
    bar = sweep(path, 0.014, blunt=True).paint(paints.trim) | limb(path[-2], path[-1], 0.021).paint(
        paints.accent
    )
    bell = ball(0.027).move(*path[1]).move(z=0.022).paint(paints.accent.metallic())
    return bar.mirror() | roller(0.021, 0.04).paint(paints.trim) | pick(rng, bell, Shape())


def _saddle(rng: np.random.Generator, paints: Livery) -> Shape:
    wide = rng.uniform(0.048, 0.064)
    sections = [(-0.07, 0.5 * wide, 0.005, 0.03), (-0.04, wide, -0.012, 0.038), (0.03, 0.026, -0.008, 0.026)]
    return loft([*sections, (0.1, 0.013, 0, 0.022)]).paint(
        pick(rng, paints.second, paints.accent, paints.dark)
    )


def _pedals(rng: np.random.Generator, paints: Livery) -> Shape:
    """Two opposed cranks on a spindle."""
    angle = rng.uniform(0, 2 * np.pi)
    end = np.array([0.085 * np.cos(angle), 0.075, 0.085 * np.sin(angle)])
    crank = rod((0, 0.07, 0), end, 0.012).paint(paints.trim)
    crank |= box(0.055, 0.065, 0.022).move(*end).move(y=0.025).paint(paints.accent)
    return crank | crank.scale(-1) | roller(0.02, 0.16).paint(paints.trim)


def _chain(paints: Livery, rear: np.ndarray, crank: np.ndarray) -> Shape:
    wheels = roller(0.058, 0.022).move(*crank).paint(paints.trim) | roller(0.032, 0.022).move(*rear).paint(
        paints.trim
    )
    runs = union(rod(rear + 0.025 * up, crank + 0.05 * up, 0.008) for up in np.array([(0, 0, 1), (0, 0, -1)]))
    return (wheels | runs.paint("#3a3a3e")).move(y=0.04)


def _basket(rng: np.random.Generator) -> Shape:
    wicker = natural(rng, "burlywood", "peru").matte()
    basket = mould([(0.06, 0), (0.08, 0.115), (0.068, 0.115), (0.055, 0.03)], square_section, 12).paint(
        wicker
    )
    weave = stripes((0, 0, 1), 0.05, 0.022) | above(0.09)
    return basket.paint(wicker.mix("black", 0.3), weave).scale(1.1, 1.35, 1)


def _rack(paints: Livery, radius: float) -> Shape:
    """A carrier over a wheel at the origin."""
    shelf = box(0.2, 0.1, 0.018).move(-0.02, z=radius + 0.035)
    return (shelf | rod((0, 0.045, 0), (-0.08, 0.04, radius + 0.035), 0.009).mirror()).paint(paints.trim)


def _stabilisers(rng: np.random.Generator, paints: Livery, radius: float) -> Shape:
    """Training wheels, and sometimes a pennant, for a wheel at the origin."""
    hub = np.array([-0.02, 0.16, 0.065 - radius])
    caster = roller(0.065, 0.03).paint(paints.dark) | roller(0.042, 0.038).paint(paints.accent)
    pair = (caster.move(*hub) | rod((0, 0.035, 0), hub, 0.013).paint(paints.trim)).mirror()
    pole = rod((0, 0, 0), (-0.07, 0, 0.44), 0.01).paint(paints.trim)
    pennant = slab([(-0.055, 0.34), (-0.2, 0.37), (-0.068, 0.435)], 0.014).paint(paints.accent)
    return pair | pick(rng, (pole | pennant).move(y=-0.045), Shape())
