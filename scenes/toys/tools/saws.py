"""Saws: big teeth, and a handle or a frame with a hole through it."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, any_colour, box, rounded, spline, union
from lsme_env.scenes.toys.home.vessels import handle
from lsme_env.scenes.toys.tools.tool_parts import badge, grip, pin, plate, propped, steel
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, timber

_THICKNESS = 0.032


@toy("panel", "hacksaw", "tenon", "bow", "pruning")
def saw(rng: np.random.Generator, plan: str) -> Shape:
    """A toothed blade along +x, with its teeth on z = 0 and its handle behind x = 0."""
    metal, reach = steel(rng), rng.uniform(0.66, 0.82)
    paint = pick(rng, timber(rng), enamel(rng, metal), any_colour(rng, metal))
    accent = enamel(rng, paint)
    if plan == "hacksaw":
        tool = _hacksaw(rng, reach, metal, accent) | _tote(rng, paint, accent).scale(0.92).move(
            -0.05, 0, 0.15
        )
    elif plan == "bow":
        tool = _bow(rng, reach + 0.2, metal, paint, accent)
    else:
        heel = rng.uniform(0.2, 0.24) if plan == "pruning" else rng.uniform(0.26, 0.33)
        toe = heel * {"panel": rng.uniform(0.35, 0.55), "tenon": 0.92, "pruning": 0.35}[plan]
        blade = _blade(rng, reach, heel, toe, metal)
        if plan == "tenon":
            spine = box(reach + 0.04, 0.07, 0.065, round=0.02).turn(y=np.degrees((heel - toe) / reach))
            blade |= spine.move(reach / 2 - 0.005, 0, (heel + toe) / 2).paint(accent)
        else:
            blade -= pin(0.022, 0.1, reach - 0.07, 0.55 * toe).paint(metal)
        blade |= badge(rng, 0.26 * heel, _THICKNESS + 0.014).move(x=0.38 * reach, z=0.45 * heel).paint(accent)
        if plan == "pruning":
            bend = rng.uniform(0.2, 0.32)
            blade = blade.warp(lambda x, y, z: (x, y, z - bend * x * (x - 0.3)))
        tool = blade | _tote(rng, paint, accent).move(z=0.58 * heel)
    return propped(tool, rng.uniform(-32, -18))


def _blade(rng: np.random.Generator, reach: float, heel: float, toe: float, metal: Paint) -> Shape:
    """A strip that is `heel` deep at the handle and `toe` deep at its end, with teeth below z = 0."""
    count = round(reach / rng.uniform(0.075, 0.105))
    pitch, rake = (reach + 0.03) / count, rng.uniform(0.2, 0.5)
    teeth = [
        point
        for x in np.linspace(-0.03, reach, count, endpoint=False)
        for point in ((x, 0), (x + rake * pitch, -0.75 * pitch))
    ]
    back = np.linspace((reach - 0.02, toe), (-0.03, heel), 7)
    blade = plate([*teeth, (reach, 0), (reach + 0.005, 0.7 * toe), *back], _THICKNESS).paint(metal)
    strip = [*teeth, (reach, 0), *np.linspace((reach, 0.02), (-0.03, 0.02), 7)]
    hardened = metal.mix(pick(rng, "white", "black"), 0.45)
    return blade | plate(strip, _THICKNESS + 0.008).move(z=-0.002).paint(hardened)


def _tote(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A closed handle, horned or smooth, whose cheek is screwed on at the origin."""
    if rng.random() < 0.5:
        corners = [(0.11, 0.02), (0.03, 0.17), (-0.14, 0.19), (-0.29, 0.23), (-0.25, 0.11), (-0.3, -0.07),
                   (-0.37, -0.16), (-0.2, -0.19), (0.03, -0.14)]  # fmt: skip
        outline = rounded(corners, 0.05)
    else:
        outline = rounded([(0.1, -0.12), (0.05, 0.19), (-0.25, 0.2), (-0.33, -0.19), (-0.06, -0.18)], 0.09)
    depth = rng.uniform(0.085, 0.11)
    hole = rounded([(-0.04, -0.09), (-0.04, 0.11), (-0.165, 0.12), (-0.215, -0.105)], 0.05)
    tote = (plate(outline, depth, 0.024) - plate(hole, 0.2)).paint(paint)
    tote |= plate(hole * 1.25 + (0.029, -0.002), depth + 0.012, 0.006).paint(accent) - plate(
        hole * 0.96 - (0.005, 0), 0.2
    ).paint(accent)
    screws = union(pin(0.021, depth + 0.016, x, z) for x, z in ((0.01, 0.09), (0.045, 0.01), (0.015, -0.07)))
    if rng.random() < 0.55:
        tote |= handle([(-0.215, 0.09), (-0.26, -0.08)], 0.047, depth / 0.075).paint(accent.matte())
    return tote | screws.paint(hardware(rng))


def _hacksaw(rng: np.random.Generator, reach: float, metal: Paint, paint: Paint) -> Shape:
    """A narrow blade held in a square frame by a wing nut."""
    rise = rng.uniform(0.27, 0.33)
    path = rounded([(-0.04, rise - 0.02), (reach, rise), (reach + 0.02, 0)], rng.uniform(0.08, 0.2), False)
    frame = handle(path, 0.04).paint(paint)
    wings = [(0, 0.015), (0.06, 0.07), (0.09, 0.05), (0.06, 0), (0.09, -0.05), (0.06, -0.07), (0, -0.015)]
    nut = plate(wings, 0.035, 0.006).move(x=reach + 0.045, z=0.04) | pin(0.022, 0.096, reach + 0.015, 0.04)
    return frame | _blade(rng, reach, 0.09, 0.09, metal) | nut.paint(hardware(rng))


def _bow(rng: np.random.Generator, reach: float, metal: Paint, paint: Paint, accent: Paint) -> Shape:
    """A narrow blade strung across a bent tube."""
    rise, nose = rng.uniform(0.34, 0.44), rng.uniform(0.45, 0.95)
    knots = [(-0.02, 0), (-0.02, 0.5 * rise), (0.12, 0.96 * rise), (0.45 * reach, (0.75 + 0.27 * nose) * rise),
             (0.86 * reach, 0.85 * nose * rise), (reach + 0.02, 0.02)]  # fmt: skip
    frame = handle(spline(knots), 0.04).paint(paint)
    sleeve = grip(rng, 0.062, 0.62 * rise, accent).move(-0.025, 0, -0.02)
    bolt = pin(0.022, 0.096, reach + 0.01, 0.035).paint(hardware(rng))
    return frame | sleeve | bolt | _blade(rng, reach, 0.09, 0.09, metal)
