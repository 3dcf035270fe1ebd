"""Dolphins and whales."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    below,
    beyond,
    lathe,
    natural,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.fins import arched, fleshy_fin, supple_body
from lsme_env.scenes.toys.animals.hides import GULLET, any_hide
from lsme_env.scenes.toys.animals.markings import wedges
from lsme_env.scenes.toys.faces import INK, button, eyes, line, rosy
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_ARCHES = {
    "leaping": (-10, 58, 8, -28),
    "swimming": (-45, -22, 12, 4),
    "dancing": (-10, 60, 88, 22),
    "surfing": (70, 75, 28, -8),
    "juggling": (-60, -35, 12, 50),
}
"""A dolphin's slope in degrees at its flukes, its tail, its middle and its head."""


@toy(*_ARCHES)
def dolphin(rng: np.random.Generator, plan: str) -> Shape:
    """A slim, arched body with a domed forehead, a smiling beak, a hooked fin and level flukes."""
    u = rng.uniform
    hide = any_hide(rng, "lightslategray", "#5d9fd6", "#7f95ad")
    girth, beak = u(0.125, 0.16), u(0.09, 0.13)
    profile = np.array(
        [
            (0, 0.16, -0.16, 0.16),
            (0.18, 0.38, -0.45, 0.45),
            (0.52, 0.95, -1, 1),
            (0.76, 0.88, -0.86, 0.92),
            (0.88, 0.62, -0.66, 0.62),
            (0.935, 0.15, -0.4, 0.02),
        ]
    )
    body = supple_body(profile * (1, girth, girth, girth)).paint(hide.main)
    body = body.paint(hide.belly, below(-0.36 * girth))
    bill = sweep([(0, 0, 0), (0.09, 0, 0), (0.09 + beak, 0, 0.004)], [0.05, 0.032, 0.021], flat=1.35)
    face = bill.paint(hide.main) | bill.scale(0.97, 0.95, 0.8).turn(y=u(5, 18)).move(z=-0.016).paint(
        hide.belly
    )
    face = face.move(0.83, 0, -0.27 * girth) | eyes(
        rng, body, (0.82, 0, 0.08 * girth), (0.3, 1, 0.1), u(0.026, 0.034), hide.main
    )
    grin = line(body, (0.82, 0, -0.36 * girth), [(1, 0.55, -0.05), (0.4, 1, -0.05), (-0.2, 1, 0.08)], 0.006)
    face |= grin.paint(INK).mirror() | button(0.016, 0.004, 6).paint(INK).place(
        *body.hit((0.74, 0, 0), (0, 0, 1))
    )
    if u() < 0.25:
        face |= freckles(rng, body, 14, 0.017, above(0.3 * girth) & ~beyond((1, 0, 0), 0.7)).paint(hide.belly)

    dorsal = fleshy_fin(0.19, u(0.14, 0.18), u(0.13, 0.17), hide.main).move(0.5, 0, 0.88 * girth)
    flipper = fleshy_fin(0.1, u(0.18, 0.23), 0.12, hide.main, paddle=True).turn(x=-u(112, 135))
    fins = (
        dorsal | flipper.move(0.68, 0.65 * girth, -0.42 * girth).mirror() | _flukes(u(0.18, 0.23), hide.main)
    )
    if plan == "juggling" or (plan == "dancing" and u() < 0.3):
        paint = any_colour(rng, hide.main).glossy()
        face |= ball(0.095).paint(paint).paint("white", wedges(3)).turn(x=40).move(0.98 + beak, 0, 0.035)
    whole = arched(body | face | fins, (-0.02, 0.16, 0.48, 0.85), _ARCHES[plan] + u(-8, 8, 4))
    if plan == "surfing":
        whole |= _splash(rng).move(0.03, 0, -0.07)
    return whole.turn(z=-u(14, 30))


_WHALES = {
    "bathtub": ((0.27, 0.33), 2.3, (75, 100)),
    "sperm": ((0.2, 0.24), 3.2, (25, 60)),
    "humpback": ((0.2, 0.23), 2.2, (50, 70)),
    "blue": ((0.21, 0.25), 2.4, (45, 75)),
}
"""The range of the body's radius, its squareness, and the range of the tail's lift in degrees."""


@toy(*_WHALES)
def whale(rng: np.random.Generator, plan: str) -> Shape:
    """A huge, blunt head with a pleated throat, broad flukes, and usually a spout."""
    u = rng.uniform
    girths, squareness, lifts = _WHALES[plan]
    girth, hide = u(*girths), any_hide(rng, "#3f6fb5", "slategray", "#34486b")
    head = {
        "bathtub": [(0.72, 1, -0.85, 1.05), (0.95, 0.8, -0.7, 0.78), (1.05, 0.2, -0.35, 0.1)],
        "sperm": [(0.72, 0.88, -0.85, 1.1), (1.02, 0.78, -0.6, 1.1), (1.1, 0.35, -0.2, 0.75)],
    }.get(plan, [(0.72, 1.05, -1, 0.82), (0.98, 0.8, -0.7, 0.52), (1.1, 0.2, -0.22, 0.1)])
    profile = np.array(
        [(-0.1, 0.16, -0.14, 0.14), (0.14, 0.33, -0.34, 0.34), (0.42, 0.82, -0.8, 0.82), *head]
    )
    body = supple_body(0.6 * profile * (1, girth, girth, girth), squareness).scale(1 / 0.6).paint(hide.main)
    lip = -0.22 * girth
    body = body.paint(hide.belly, below(lip))
    pleats = stripes((0, 0, 1), girth * np.array([-0.42, -0.6, -0.76]), 0.012) & beyond((1, 0, 0), 0.45)
    body = body.paint(hide.belly.mix(hide.main, 0.5).mix("black", 0.2), pleats)

    corner = [(0.1, 1, 0.04), (-0.1, 1, 0.16)]
    mouth = line(body, (0.8, 0, lip), [(1, 0, 0), (1, 0.3, 0), (1, 0.7, 0), (0.6, 1, 0), *corner], 0.01)
    face = mouth.paint(GULLET.mix(INK, 0.6)).mirror()
    face |= eyes(rng, body, (0.8, 0, 0.15 * girth), (0.1, 1, 0.05), 0.012 + u(0.1, 0.13) * girth, hide.main)
    body = rosy(body, (0.7, 0, 0), (0, 1, 0), 0.04) if plan == "bathtub" else body
    blowhole = body.hit((0.9 if plan == "sperm" else 0.74, 0, 0), (0, 0, 1))[0]
    spouting = plan != "humpback" or u() < 0.6
    face |= (_spout(rng) if spouting else button(0.025, 0.005).paint(INK)).move(*blowhole)
    if plan == "humpback":
        face |= freckles(rng, body, 9, 0.018, above(0.3 * girth) & beyond((1, 0, 0), 0.82)).paint(hide.belly)

    span = u(0.38, 0.46) if plan == "humpback" else u(0.2, 0.26)
    flipper = fleshy_fin(0.15, span, 0.5 * span, hide.main, paddle=True).turn(x=-u(100, 122))
    fins = flipper.move(0.6, 0.78 * girth, -0.3 * girth).mirror() | _flukes(u(0.27, 0.34), hide.main).move(
        x=-0.1
    )
    pitch = 22 if plan == "humpback" else 0
    return arched(body | face | fins, (0, 0.45), (pitch - u(*lifts), pitch)).turn(z=-u(10, 28))


def _flukes(span: float, paint: Paint) -> Shape:
    """A level tail with two lobes, behind the origin."""
    return fleshy_fin(0.62 * span, span, 0.55 * span, paint, paddle=True).turn(x=-84).move(x=-0.01).mirror()


def _water(rng: np.random.Generator) -> Paint:
    return natural(rng, "deepskyblue", "lightskyblue").mix("white", 0.3).glossy()


def _spout(rng: np.random.Generator) -> Shape:
    """A fountain that rises from the origin and falls in drops."""
    height, spread, water = rng.uniform(0.2, 0.3), rng.uniform(0.13, 0.19), _water(rng)
    path = np.array(
        [
            (0, 0, -0.02),
            (0.15 * spread, 0, 0.65 * height),
            (0.6 * spread, 0, height),
            (spread, 0, 0.82 * height),
        ]
    )
    jet = sweep(path / 2, [0.01, 0.011, 0.015, 0.02]).scale(2).paint(water)
    return jet.blush(water.mix("white", 0.7), above(0.8 * height), 0.15).around(int(rng.integers(3, 6)))


def _splash(rng: np.random.Generator) -> Shape:
    """A mound of water with curling crests."""
    water = _water(rng)
    crest = sweep([(0.05, 0, 0.005), (0.075, 0, 0.055), (0.115, 0, 0.06)], [0.028, 0.016, 0.008]).scale(2)
    crests = union(crest.scale(1, 1, rng.uniform(0.8, 1.3)).turn(z=60 * i) for i in range(6))
    pool = lathe([(0.24, -0.06), (0.23, -0.02), (0.1, 0.06), (0, 0.09)], 14)
    return (pool | crests).paint(water).blush("white", above(0.09), 0.08)
