"""Buses: one long room with rows of windows, a folding door and a destination board."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    any_colour,
    ball,
    box,
    circle,
    natural,
    one_of,
    stripes,
    union,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.chassis import arches, axles, bumper, grille, lights, wheel
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, livery, slab
from lsme_env.scenes.toys.workshop import pick

_FLOOR = 0.055


class _Body(NamedTuple):
    """The measures of a bus, whose room runs from x = -0.5 to `front`."""

    front: float
    width: float
    sill: float
    roof: float
    panes: int


@toy("school", "double_decker", "city", "vintage", "open_top", "coach")
def bus(rng: np.random.Generator, plan: str) -> Shape:
    """A bus with one deck or two, and often with passengers."""
    paints = livery(rng, "gold") if plan == "school" else livery(rng, "red", "seagreen", "royalblue")
    if rng.random() < 0.4:
        paints = paints._replace(glass=any_colour(rng, paints.main).mix("white", 0.4).glossy())
    front = rng.uniform(0.28, 0.33) if plan in ("school", "vintage") else rng.uniform(0.42, 0.6)
    sill = rng.uniform(0.27, 0.3) if plan == "coach" else rng.uniform(0.2, 0.24)
    body = _Body(front, rng.uniform(0.3, 0.36), sill, sill + rng.uniform(0.17, 0.21), int(rng.integers(4, 7)))
    tops = {
        "school": _school,
        "double_decker": _double_decker,
        "city": _city,
        "vintage": _vintage,
        "open_top": _open_top,
        "coach": _coach,
    }
    return (_skirt(rng, paints, body, plan) | _door(paints, body) | tops[plan](rng, paints, body)).turn(z=-12)


def _skirt(rng: np.random.Generator, paints: Livery, body: _Body, plan: str) -> Shape:
    """Everything below the windows."""
    front, width, sill = body[:3]
    radius, nose = rng.uniform(0.075, 0.092), max(front, 0.5 if front < 0.4 else 0)
    shell = box(front + 0.5, width, sill - _FLOOR, 0.022).move((front - 0.5) / 2, z=(sill + _FLOOR) / 2)
    xs = [front - 0.27, -0.29, *([-0.29 + 2.15 * radius] if plan == "coach" else [])]
    if nose > front:
        bonnet = box(0.3, width - 0.1, sill - 0.07, 0.04).move(0.35, z=sill / 2 + 0.04)
        shell |= bonnet | box(0.26, width - 0.004, 0.135, 0.03).move(0.365, z=0.125)
        xs[0] = 0.385
    band = stripes((0, 0, 1), sill - 0.04, 0.022)
    if plan in ("coach", "city") and rng.random() < 0.6:
        band = stripes((1, 0, 1.2), (-0.05, 0.04, 0.13), 0.05)
    shell = shell.paint(paints.main).paint(paints.dark if plan == "school" else paints.accent, band)
    parts = lights(shell, paints, width / 2 - 0.055, 0.135, 0.03)
    parts |= shell - arches(paints, xs, radius + 0.012, width / 2 - 0.06, radius - 0.01)
    parts |= grille(rng, paints, width - 0.19, 0.08).move(nose - 0.018, z=0.145)
    parts |= bumper(paints, nose, width / 2 - 0.03, 0.075, 0.02) | bumper(
        paints, -0.5, width / 2 - 0.03, 0.075, 0.02
    )
    return parts | axles(
        wheel(rng, paints, 0.08, 0.06).scale(radius / 0.08), paints, xs, width / 2 - 0.022, radius - 0.01
    )


def _deck(
    rng: np.random.Generator, paints: Livery, body: _Body, rake: float = 0.04, corner: float = 0.04
) -> Shape:
    """A storey of windows, with faces in some of them."""
    front, width, sill, roof, panes = body
    levels = (sill - 0.05, sill + 0.012, roof)
    room = cabin(
        (-0.495, front - 0.005),
        levels,
        width - 0.008,
        paints.main,
        paints.glass,
        (0.02, rake),
        panes,
        corner,
        0,
    )
    if rng.random() < 0.6:
        pitch = (front + 0.45) / panes
        for seat in rng.choice(panes - 1, 2, replace=False):
            head = slab(circle(0.029, 7) + np.array([0, 0.066]), width + 0.008)
            coat = slab([(-0.04, 0), (0.04, 0), (0.025, 0.038), (-0.025, 0.038)], width + 0.006)
            rider = head.paint(one_of(rng, "#f5c9a0", "#c98d5c", "#8a5636")) | coat.paint(any_colour(rng))
            room |= rider.move(-0.475 + (seat + 0.5) * pitch, z=sill + 0.012)
    return room


def _door(paints: Livery, body: _Body) -> Shape:
    """Glazed leaves behind the windscreen on each side, and wing mirrors."""
    top = body.sill + 0.125
    frame = box(0.125, body.width + 0.014, top - 0.07).move(z=(top + 0.07) / 2).paint(paints.second)
    leaf = box(0.04, body.width + 0.022, top - 0.12).move(0.028, z=(top + 0.09) / 2).paint(paints.glass)
    mirror = box(0.03, 0.055, 0.065).move(0.075, body.width / 2 + 0.015, body.sill + 0.07).paint(paints.dark)
    return (frame | leaf.mirror("x") | mirror.mirror()).move(body.front - 0.1)


def _board(paints: Livery, body: _Body, z: float, back: float = 0.0) -> Shape:
    """A lit route number and destination."""
    board = box(0.07, 0.62 * body.width, 0.055).paint(paints.dark)
    glow = box(0.01, 0.03, 0.028).move(y=-0.06) | box(0.01, 0.1, 0.018).move(y=0.025)
    return (board | glow.move(0.034).paint("#ffd24a")).move(body.front - 0.033 - back, z=z)


def _lid(rng: np.random.Generator, paints: Livery, body: _Body) -> Shape:
    """A rounded roof."""
    lid = box(body.front + 0.47, body.width - 0.014, 0.06, 0.03)
    return lid.move((body.front - 0.505) / 2, z=body.roof).paint(pick(rng, paints.main, paints.second))


def _school(rng: np.random.Generator, paints: Livery, body: _Body) -> Shape:
    """Warning lamps, and a stop sign on the side."""
    lamp = ball(0.024).move(body.front - 0.035, body.width / 2 - 0.04, body.roof).paint("#f0401c").mirror()
    sign = slab(circle(0.048, 8), 0.03).paint("#d8221c") | box(0.055, 0.036, 0.016).paint("white")
    top = _lid(rng, paints, body) | _board(paints, body, body.roof, 0.008) | lamp
    return _deck(rng, paints, body) | top | sign.move(body.front - 0.26, body.width / 2, body.sill - 0.03)


def _double_decker(rng: np.random.Generator, paints: Livery, body: _Body) -> Shape:
    """Two storeys, with a poster between them."""
    upper = body._replace(sill=body.roof + 0.05, roof=2 * body.roof - body.sill + 0.04)
    belt = box(body.front + 0.504, body.width + 0.004, 0.085, 0.02).move(
        (body.front - 0.5) / 2, z=body.roof + 0.012
    )
    poster = box(0.5, body.width + 0.014, 0.05).move(-0.08, z=body.roof + 0.012).paint(paints.accent)
    decks = _deck(rng, paints, body, 0) | _deck(
        rng, paints, upper, rng.uniform(0, 0.2), rng.uniform(0.04, 0.08)
    )
    return (
        decks
        | belt.paint(pick(rng, paints.main, paints.second))
        | poster
        | _board(paints, body, body.roof + 0.012, -0.008)
    )


def _city(rng: np.random.Generator, paints: Livery, body: _Body) -> Shape:
    """A flat roof with an air conditioner and a hatch."""
    cooler = (
        box(rng.uniform(0.2, 0.4), body.width - 0.1, 0.08, 0.02).move(-0.15, z=body.roof).paint(paints.second)
    )
    hatch = box(0.1, 0.12, 0.03).move(0.25, z=body.roof).paint(paints.accent)
    return _deck(rng, paints, body) | cooler | hatch | _board(paints, body, body.roof - 0.01)


def _vintage(rng: np.random.Generator, paints: Livery, body: _Body) -> Shape:
    """A round back, and luggage on the roof."""
    rack = box(0.52, body.width - 0.07, 0.04).move(-0.12, z=body.roof + 0.01).paint(paints.trim)
    for x in (-0.28, -0.12, 0.04):
        case = box(rng.uniform(0.11, 0.14), rng.uniform(0.14, 0.22), rng.uniform(0.08, 0.16), 0.014)
        rack |= case.move(x, z=body.roof + 0.05).paint(natural(rng, "peru", "sienna"))
    room = _deck(rng, paints._replace(main=paints.second), body, 0.15, 0.09)
    return room | rack | _board(paints, body, body.roof, 0.04)


def _open_top(rng: np.random.Generator, paints: Livery, body: _Body) -> Shape:
    """Rows of seats and sightseers, in the open air."""
    middle, length, roof = (body.front - 0.5) / 2, body.front + 0.5, body.roof
    tub = (
        box(length + 0.004, body.width + 0.004, 0.12, 0.02).move(middle, z=roof + 0.035).paint(paints.second)
    )
    tub -= box(length - 0.05, body.width - 0.045, 0.2).move(middle, z=roof + 0.12).paint(paints.dark)
    screen = box(0.02, body.width - 0.04, 0.1).move(body.front - 0.018, z=roof + 0.12).paint(paints.glass)
    for x in np.linspace(-0.42, body.front - 0.2, 4):
        tub |= box(0.03, body.width - 0.06, 0.13).move(x, z=roof + 0.07).paint(paints.accent)
        coat = box(0.05, 0.085, 0.1).paint(any_colour(rng))
        head = ball(0.036).move(z=0.08).paint(one_of(rng, "#f5c9a0", "#c98d5c", "#8a5636"))
        tub |= (coat | head).move(x + 0.04, pick(rng, -0.07, 0.07), roof + 0.08)
    return _deck(rng, paints, body, 0) | tub | screen | _board(paints, body, roof + 0.02, -0.008)


def _coach(rng: np.random.Generator, paints: Livery, body: _Body) -> Shape:
    """A raked windscreen, and skylights."""
    skylights = union(box(0.12, 0.16, 0.03).move(x, z=body.roof) for x in (-0.3, -0.05, 0.2))
    room = _deck(rng, paints, body, rng.uniform(0.25, 0.45), 0.07)
    return room | skylights.paint(paints.glass) | _board(paints, body, body.roof - 0.012, 0.06)
