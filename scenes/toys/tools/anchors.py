"""Ships' anchors."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    hull,
    lathe,
    limb,
    natural,
    ring,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.vessels import handle
from lsme_env.scenes.toys.tools.tool_parts import badge, band, pin, plate, propped, steel
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, symmetric, timber


@toy("admiralty", "emblem", "fouled", "stockless", "grapnel")
def anchor(rng: np.random.Generator, plan: str) -> Shape:
    """A shank with a ring on top, a stock across it, and barbed arms that curve up from z = 0."""
    height, reach, rise = rng.uniform(0.72, 0.86), rng.uniform(0.32, 0.41), rng.uniform(0.24, 0.33)
    paint, girth = steel(rng), rng.uniform(0.046, 0.06)
    accent = enamel(rng, paint)
    barbs = pick(rng, paint, paint, accent)
    if plan == "emblem":
        body = _cut_out(rng, height, reach, rise, paint, accent)
    elif plan == "stockless":
        body = _stockless(rng, height, reach, paint, accent)
    else:
        arm = _arm(rng, reach, rise, girth, paint, barbs)
        arms = arm.around(4).turn(z=12) if plan == "grapnel" else arm.mirror("x")
        shank = lathe([(0, -0.11), (1.45 * girth, -0.01), (1.1 * girth, 0.1), (0.9 * girth, height)], 14)
        body = arms | shank.paint(paint) | band(girth + 0.014, height - 0.04, height + 0.01, accent)
        span = reach * (0.45 if plan == "grapnel" else rng.uniform(0.58, 0.78))
        body |= _stock(rng, span, paint, accent).move(z=height - 0.13)
    eye = rng.uniform(0.075, 0.1)
    body |= ring(eye, 0.034).turn(x=90).move(z=height + eye - 0.01).paint(pick(rng, paint, accent))
    if plan == "fouled":
        body |= _rope(rng, height, girth, reach)
    elif plan != "emblem" and rng.random() < 0.35:
        body |= _chain(rng).turn(y=-rng.uniform(95, 115)).move(x=0.03 - eye, z=height + eye + 0.02)
    return propped(body, rng.uniform(-16, 16))


def _arm(
    rng: np.random.Generator, reach: float, rise: float, girth: float, paint: Paint, barb: Paint
) -> Shape:
    """One arm toward +x, ending in an arrowhead."""
    path = np.array([(0, 0), (0.45 * reach, 0.13 * rise), (0.82 * reach, 0.52 * rise), (reach, rise)])
    arm = handle(path, girth * np.array([1.15, 1.1, 0.95, 0.7])).paint(paint)
    size = rng.uniform(0.1, 0.125)
    tips = size * np.array([(0, 0, 1.35), (1, 0, -0.5), (-1, 0, -0.5)])
    fluke = hull(*(ball(0.014).move(*tip) for tip in tips), box(0.03, 2.1 * girth, 0.02).move(z=-0.03))
    return arm | fluke.turn(y=18).move(x=reach, z=rise).paint(barb)


def _stock(rng: np.random.Generator, span: float, paint: Paint, accent: Paint) -> Shape:
    """An iron bar with ball ends, or a hooped beam."""
    if rng.random() < 0.6:
        ends = ball(rng.uniform(0.055, 0.07)).move(x=span).mirror("x") | ball(0.078)
        return limb((-span, 0, 0), (span, 0, 0), 0.039).paint(paint) | ends.paint(accent)
    beam = hull(box(0.12, 0.14, 0.12, round=0.015), box(2 * span + 0.1, 0.085, 0.08, round=0.015))
    hoops = stripes((1, 0, 0), span * np.array([-0.85, -0.42, 0.42, 0.85]), 0.035)
    return beam.paint(timber(rng)).paint(accent, hoops)


def _cut_out(
    rng: np.random.Generator, height: float, reach: float, rise: float, paint: Paint, accent: Paint
) -> Shape:
    """The flat anchor of a sailor's badge, with a pointed crown and a medallion."""
    outer = spline(
        [(0, -0.12), (0.3 * reach, -0.04), (0.75 * reach, 0.25 * rise), (reach + 0.03, rise - 0.04)]
    )
    barb = [(reach + 0.09, rise - 0.07), (reach + 0.04, rise + 0.16), (reach - 0.15, rise + 0.01)]
    inner = spline([(reach - 0.07, rise - 0.01), (0.55 * reach, 0.52 * rise), (0.11, 0.11), (0.062, 0.2)])
    body = plate(symmetric([*outer, *barb, *inner, (0.05, height), (0, height)]), 0.1, 0.016).paint(paint)
    span = reach * rng.uniform(0.55, 0.7)
    stock = box(2 * span, 0.092, 0.09, round=0.02).paint(paint)
    stock |= pin(0.062, 0.11, x=span).mirror("x").paint(accent)
    if rng.random() < 0.5:
        buoy = ring(0.105, 0.04).turn(x=90).scale(1, 1.9, 1).paint(accent)
        medal = buoy.paint("white", stripes((1, 0, 0), 0, 0.07) | stripes((0, 0, 1), 0, 0.07))
    else:
        medal = pin(0.1, 0.12).paint(accent) | badge(rng, 0.075, 0.14).paint(any_colour(rng, accent))
    return body | stock.move(z=height - 0.11) | medal.move(z=0.48 * height)


def _stockless(rng: np.random.Generator, height: float, reach: float, paint: Paint, accent: Paint) -> Shape:
    """A steamer's anchor: two broad flukes on a hinged crown."""
    tall = rng.uniform(0.4, 0.48)
    corners = [(0, -0.08), (0.7 * reach, -0.05), (reach, 0.12), (reach + 0.02, tall),
               (reach - 0.19, 0.55 * tall), (reach - 0.11, 0.5 * tall), (0.5 * reach, 0.1), (0, 0.08)]  # fmt: skip
    flukes = plate(symmetric(corners), 0.11, 0.014).paint(paint)
    shank = hull(box(0.13, 0.125, 0.05, round=0.02), box(0.09, 0.09, 0.05, round=0.02).move(z=height - 0.01))
    crown = box(0.3, 0.18, 0.17, round=0.04).move(z=-0.01).paint(accent)
    bar = limb((-0.15, 0, height - 0.1), (0.15, 0, height - 0.1), 0.04).paint(accent)
    return flukes | shank.paint(paint) | crown | bar | pin(0.04, 0.205).paint(hardware(rng))


def _rope(rng: np.random.Generator, height: float, girth: float, reach: float) -> Shape:
    """A cable that winds down the shank from the ring, and trails over an arm."""
    t = np.linspace(0, 1, 11)
    angles, radius = 2 * np.pi * (0.25 + 2 * t), girth + 0.022 + 0.035 * np.sin(np.pi * t)
    coil = np.column_stack(
        [radius * np.cos(angles), radius * np.sin(angles), height + 0.02 - (height - 0.18) * t]
    )
    path = np.concatenate([coil, [(-0.4 * reach, girth + 0.02, 0.08), (-0.62 * reach, girth, -0.06)]])
    paint = natural(rng, "burlywood", "wheat").matte("cloth")
    lay = stripes((0.4, 0, 1), np.arange(-0.1, height, 0.1), 0.035)
    return sweep(path, 0.03).paint(paint).paint(paint.mix("black", 0.25), lay)


def _chain(rng: np.random.Generator) -> Shape:
    """A few links along +z."""
    link = ring(0.042, 0.017).turn(x=90).scale(1, 1, 1.4)
    links = (link.turn(z=70 * (1 - i % 2)).move(z=0.05 + 0.088 * i) for i in range(3))
    return union(links).paint(hardware(rng))
