"""Chess pieces."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    cylinder,
    lathe,
    natural,
    ring,
    rod,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import INK, button, eyes
from lsme_env.scenes.toys.moulds import puck
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, facing, hardware, pick, symmetric, timber


@toy("king", "knight", "rook", "pawn", "queen", "bishop")
def chess_piece(rng: np.random.Generator, plan: str) -> Shape:
    """A turned chessman on a moulded, felted base."""
    paint = pick(rng, timber(rng), enamel(rng), natural(rng, "#2b2626", "ivory").glossy())
    trim = pick(rng, paint, hardware(rng), any_colour(rng, paint).glossy())
    foot = rng.uniform(0.23, 0.29)
    base = _base(rng, foot, paint, trim)
    if plan == "knight":
        return base | _horse(rng, paint, trim).move(z=0.15).turn(z=rng.uniform(-40, -15))
    height = rng.uniform(
        *{"pawn": (0.42, 0.52), "rook": (0.52, 0.64), "bishop": (0.5, 0.6)}.get(plan, (0.58, 0.7))
    )
    neck = rng.uniform(0.13, 0.16) if plan == "rook" else rng.uniform(0.065, 0.09)
    waist = [
        (0.74 * foot, 0.14),
        (neck + 0.04, 0.14 + 0.3 * (height - 0.14)),
        (neck, height - 0.08),
        (neck, height + 0.03),
    ]
    stem = lathe(spline(waist), 20).paint(paint)
    collar = lathe(puck(neck + (0.04 if plan == "rook" else 0.085), 0.042, 0.018), 20).move(z=height - 0.03)
    if plan in ("king", "queen", "bishop"):
        collar |= lathe(puck(neck + 0.045, 0.03, 0.012), 16).move(z=height + 0.025)
    head = _head(rng, plan, neck, paint, trim).scale(rng.uniform(0.95, 1.12))
    return base | stem | collar.paint(trim) | head.move(z=height)


def _base(rng: np.random.Generator, radius: float, paint: Paint, trim: Paint) -> Shape:
    mouldings = (
        [(0.97, 0), (1, 0.015), (1, 0.045), (0.92, 0.06), (0.96, 0.085), (0.88, 0.12), (0.7, 0.15)],
        [(1, 0), (1, 0.05), (0.88, 0.055), (0.88, 0.1), (0.76, 0.11), (0.72, 0.15)],
        [(0.9, 0), (1, 0.03), (1, 0.07), (0.88, 0.11), (0.7, 0.15)],
    )
    base = lathe(np.array(pick(rng, *mouldings)) * (radius, 1), crease_deg=50).paint(paint)
    felt = cylinder(0.86 * radius, 0.02).move(z=-0.012).paint(natural(rng, "darkgreen").matte("cloth"))
    return base | felt | ring(0.7 * radius, 0.022).move(z=0.148).paint(trim)


def _head(rng: np.random.Generator, plan: str, neck: float, paint: Paint, trim: Paint) -> Shape:
    """What tells one piece from another, from its collar at z = 0."""
    if plan == "pawn":
        return ball(0.145).move(z=0.13).paint(paint)
    if plan == "rook":
        wide = neck + 0.065
        tower = lathe(
            [(neck, 0), (wide, 0.04), (wide + 0.01, 0.22), (wide - 0.055, 0.22), (wide - 0.06, 0.11)],
            crease_deg=40,
        )
        return (tower - box(0.2, 0.075, 0.2).move(wide, 0, 0.235).around(int(rng.integers(4, 7)))).paint(
            paint
        )
    if plan == "bishop":
        mitre = lathe(spline([(0.06, 0.04), (0.13, 0.13), (0.11, 0.24), (0.02, 0.36)])).paint(paint)
        slit = box(0.4, 0.036, 0.3).move(z=0.15).turn(x=-35).move(z=0.15).turn(z=40)
        return (mitre - slit.paint(paint.mix("black", 0.4))) | ball(0.04).move(z=0.375).paint(trim)
    flare = [(neck, 0.02), (neck + 0.01, 0.1), (0.15, 0.21), (0.13, 0.225), (0.07, 0.255), (0, 0.265)]
    head = lathe(flare, 20).paint(paint)
    if plan == "queen":
        point = rod((0.11, 0, 0.17), (0.165, 0, 0.28), 0.04, 0.014).paint(paint)
        point |= ball(0.025).move(0.167, 0, 0.285).paint(trim)
        return head | point.around(int(rng.integers(6, 9))) | ball(0.048).move(z=0.295).paint(trim)
    cross = [
        (0, 0),
        (0.04, 0),
        (0.026, 0.085),
        (0.095, 0.07),
        (0.095, 0.15),
        (0.026, 0.135),
        (0.042, 0.21),
        (0, 0.21),
    ]
    return head | facing(symmetric(cross), 0.055, 0.01).move(z=0.245).turn(z=25).paint(trim)


def _horse(rng: np.random.Generator, paint: Paint, trim: Paint) -> Shape:
    """A knight's arched neck and head, from z = 0."""
    top, droop = rng.uniform(0.48, 0.58), rng.uniform(0.07, 0.15)
    spine = np.array([(0, 0, 0), (0.01, 0, 0.14), (-0.05, 0, 0.65 * top), (-0.01, 0, top)])
    neck = sweep(spine, [0.15, 0.17, 0.135, 0.1], flat=0.72, blunt=True)
    skull = sweep(
        [(0, 0, top), (0.12, 0, top - 0.4 * droop), (0.25, 0, top - droop)], [0.118, 0.092, 0.068], flat=0.82
    )
    ears = rod((-0.02, 0.045, top + 0.06), (-0.03, 0.065, top + 0.2), 0.04, 0.008).mirror()
    horse = (neck | skull | ears).paint(paint).fuse()
    crest = spline([(-0.14, 0.04), (-0.185, 0.62 * top), (-0.11, top + 0.04), (-0.02, top + 0.1)])
    levels = np.linspace(0.07, top + 0.07, 9)
    mane = union(
        box(0.14, 0.055, 0.062, 0.016)
        .turn(y=70 * (z / top) ** 3)
        .move(np.interp(z, crest[:, 1], crest[:, 0]), 0, z)
        for z in levels
    )
    nostrils = button(0.017, 0.008, 6).place(*skull.hit((0.25, 0, top - droop), (1, 0.6, 0.3))).mirror()
    face = eyes(rng, skull, (0.06, 0, top), (0.2, 1, 0.3), 0.027, style="bead") | nostrils.paint(INK)
    return horse | mane.paint(trim) | face
