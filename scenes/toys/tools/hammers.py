"""Hammers and mallets."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    cylinder,
    hull,
    lathe,
    rounded,
    spline,
    stripes,
)
from lsme_env.scenes.toys.tools.tool_parts import badge, band, grip, plate, propped, steel, turned
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, pick, timber


@toy("claw", "mallet", "ball_peen", "ripping", "sledge", "cross_peen")
def hammer(rng: np.random.Generator, plan: str) -> Shape:
    """A heavy head across a handle, with a claw, a peen or a second face behind."""
    paint, size = steel(rng), rng.uniform(0.9, 1.15)
    accent = enamel(rng, paint)
    length = rng.uniform(0.8, 0.95) if plan == "sledge" else rng.uniform(0.68, 0.86)
    if plan == "mallet":
        head = _barrel(rng, pick(rng, paint, timber(rng)), accent)
    elif plan == "sledge":
        head = _block(rng, paint, accent)
    else:
        eye = box(0.18, 0.155, 0.2, round=0.03) | box(0.145, 0.135, 0.12, round=0.025).move(z=-0.11)
        head = (eye | _peen(rng, plan)).paint(paint) | _face(rng, paint, pick(rng, paint, accent))
        if rng.random() < 0.5:
            head |= badge(rng, 0.06, 0.17).paint(accent)
    wedge = cylinder(0.045, 0.1).move(z=head.hit((0, 0, 0), (0, 0, 1))[0][2] - 0.085).paint(accent)
    tool = (head | wedge).scale(size) | _haft(rng, length, paint).move(z=-length)
    return propped(tool, rng.uniform(30, 42))


def _haft(rng: np.random.Generator, length: float, unlike: Paint) -> Shape:
    """A handle on z = 0: shaped wood with a dipped end, or a shaft in a rubber sleeve."""
    radius = rng.uniform(0.068, 0.085)
    paint = pick(rng, timber(rng), enamel(rng, unlike))
    if rng.random() < 0.3:
        knots = [(0.5, 0), (1.05, 0.03), (0.92, 0.18), (1, 0.42), (0.68, 0.7), (0.66, 1)]
        dipped = stripes((0, 0, 1), length * np.array([0.05, 0.17, 0.36]), 0.13 * length)
        return turned(knots, radius, length).paint(paint).paint(any_colour(rng, paint), dipped)
    shaft = cylinder(0.72 * radius, length - 0.05, 0.62 * radius).move(z=0.05).paint(paint)
    return shaft | grip(rng, radius, length * rng.uniform(0.45, 0.6), any_colour(rng, paint))


def _face(rng: np.random.Generator, paint: Paint, tip: Paint) -> Shape:
    """The striking end, on a neck along +x."""
    radius, reach = rng.uniform(0.095, 0.118), rng.uniform(0.25, 0.3)
    neck = lathe([(0.078, 0.05), (0.062, 0.11), (0.066, reach - 0.12), (0.9 * radius, reach - 0.09)], 14)
    profile = [(0, reach - 0.1), (radius, reach - 0.1), (radius, reach), (0, reach + 0.004)]
    face = lathe(rounded(profile, 0.02, closed=False), pick(rng, 18, 18, 8), crease_deg=40)
    return (neck.paint(paint) | face.paint(tip)).turn(y=90)


def _peen(rng: np.random.Generator, plan: str) -> Shape:
    """What balances the face, along -x."""
    if plan == "ball_peen":
        radius = rng.uniform(0.088, 0.105)
        neck = lathe([(0.078, 0.05), (0.055, 0.12), (0.06, 0.17)], 14)
        return (neck | ball(radius).move(z=0.12 + radius)).turn(y=-90)
    reach = rng.uniform(0.33, 0.39)
    if plan == "cross_peen":
        edge = box(0.04, 0.15, 0.035, round=0.015).move(x=0.03 - reach)
        return hull(box(0.04, 0.145, 0.18, round=0.015).move(x=-0.08), edge)
    droop = rng.uniform(0.15, 0.21) if plan == "claw" else rng.uniform(0.04, 0.09)
    back = spline([(-0.03, 0.098), (-0.45 * reach, 0.09 - 0.08 * droop), (-0.8 * reach, 0.06 - 0.5 * droop),
                   (-reach, -droop)])  # fmt: skip
    belly = spline([(0.025 - reach, -droop - 0.012), (-0.55 * reach, -0.03 - 0.17 * droop), (-0.03, -0.06)])
    cleft = hull([(x, y, z) for x, y in ((-0.14, 0), (-0.45, 0.05), (-0.45, -0.05)) for z in (-0.3, 0.2)])
    claw = plate(np.concatenate([back, belly]), 0.14, 0.008) - cleft
    return claw.warp(lambda x, y, z: (x, y * (1 - 0.7 * x), z))


def _barrel(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A mallet's head: a hooped barrel, with capped or pleated ends."""
    radius, half = rng.uniform(0.125, 0.155), rng.uniform(0.22, 0.27)
    body = turned([(1, 0), (0.97, 0.5), (0.86, 1)], radius, half, 18).paint(paint)
    if rng.random() < 0.35:
        folds = [
            (radius * (0.86 + 0.22 * (i % 2)), z) for i, z in enumerate(np.linspace(0.1, half + 0.03, 7))
        ]
        end = lathe(folds, 18, crease_deg=40).paint(accent)
    else:
        end = cylinder(radius, 0.08, round=0.025).move(z=half - 0.06).paint(accent)
        end |= band(radius + 0.004, half - 0.115, half - 0.085, accent)
    socket = band(0.078, -radius - 0.05, -0.05, accent)
    return (body.move(z=-0.002) | end).turn(y=90).mirror("x") | socket


def _block(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A sledge's head, chamfered toward both faces."""
    side, half = rng.uniform(0.2, 0.25), rng.uniform(0.22, 0.27)
    face = lathe([(0.44 * side, -half), (0.44 * side, half)], 8).turn(z=22.5).turn(y=90)
    block = hull(box(2 * half - 0.12, side, side, round=0.02), face, crease_deg=20).paint(paint)
    block = block.paint(accent, stripes((1, 0, 0), [-half, half], rng.uniform(0.12, 0.2)))
    socket = band(0.078, -side / 2 - 0.08, -0.05, accent)
    return block | socket | badge(rng, 0.07, side + 0.016).paint(accent)
