"""Knives: one smooth edge, in line with a solid handle."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    ring,
    rounded,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.tools.tool_parts import badge, grip, pin, plate, propped, steel, turned
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, timber

# A blade's edge from heel to tip, and its spine back again, in units of its width and length.
_BLADES = {
    "chef": ([(1, 0), (0.98, 0.35), (0.66, 0.74), (0.08, 1)], [(0.02, 0.8), (0, 0.5), (0, 0)]),
    "table": (
        [(0.55, 0), (0.95, 0.16), (1, 0.55), (0.82, 0.86), (0.36, 1)],
        [(0.1, 0.97), (0, 0.85), (0.02, 0.4), (0.05, 0)],
    ),
    "cleaver": ([(1, 0), (1.03, 0.5), (0.98, 1)], [(0.12, 1), (-0.02, 0.93), (0, 0.5), (0, 0)]),
    "pocket": ([(0.9, 0), (1, 0.4), (0.8, 0.76), (0.25, 1)], [(0.06, 0.76), (0, 0.45), (0.05, 0)]),
    "camping": (
        [(0.9, 0), (1, 0.45), (0.78, 0.8), (0.12, 1)],
        [(0.17, 0.82), (0, 0.64), (0, 0.64), (0.03, 0)],
    ),
    "santoku": ([(1, 0), (0.98, 0.5), (0.8, 1)], [(0.35, 0.92), (0.06, 0.72), (0, 0.4), (0, 0)]),
}
_WIDTHS = {"chef": 0.23, "table": 0.155, "cleaver": 0.32, "pocket": 0.15, "camping": 0.18, "santoku": 0.21}


@toy(*_BLADES)
def knife(rng: np.random.Generator, plan: str) -> Shape:
    """A blade with a bright edge, on a riveted, turned or folding handle."""
    width = _WIDTHS[plan] * rng.uniform(0.9, 1.14)
    reach = rng.uniform(0.48, 0.56) if plan in ("cleaver", "pocket") else rng.uniform(0.56, 0.68)
    length, metal = rng.uniform(0.42, 0.5), steel(rng)
    paint = pick(rng, timber(rng), enamel(rng, metal), any_colour(rng, metal))
    blade = _blade(rng, plan, width, reach, metal)
    if plan == "table":
        handle = _cutlery(rng, length + 0.05, paint, metal).move(x=0.3 * width)
    elif plan == "pocket":
        handle = _case(rng, length + 0.08, paint, metal).turn(y=-rng.uniform(0, 22)).move(x=0.48 * width)
    elif plan == "camping":
        guard = box(width + 0.08, 0.11, 0.045, round=0.02) | ball(0.062).move(z=0.01 - length)
        handle = grip(rng, 0.07, length - 0.01, paint).move(z=-length) | guard.paint(hardware(rng))
        handle = handle.move(x=0.5 * width)
    else:
        handle = _riveted(rng, length, paint, metal).move(x=0.058)
    return propped(blade | handle, rng.uniform(48, 56))


def _blade(rng: np.random.Generator, plan: str, width: float, reach: float, metal: Paint) -> Shape:
    """It rises from z = 0, with its spine on x = 0 and its edge toward +x."""
    edge, spine = (np.multiply(knots, (width, reach)) for knots in _BLADES[plan])
    edge, spine = spline(edge), spline(np.concatenate([edge[-1:], spine]))[1:]
    whole = np.concatenate([edge, spine])
    ground = plate(whole, 0.02, 0.004).paint(metal.mix("white", 0.6))
    # The flat is the same outline, pulled back from the edge.
    flat = plate(whole, 0.038, 0.005) & plate(whole, 0.1).move(x=-rng.uniform(0.04, 0.055))
    blade = ground | flat.move(-0.003, 0, -0.003).paint(metal)
    dark = metal.mix("black", 0.35)
    if plan == "cleaver":
        return blade - pin(0.038, 0.1, 0.22 * width, 0.83 * reach).paint(dark)
    if plan == "santoku":
        dimple = pin(0.015, 0.044).scale(2.2, 1, 1).paint(dark)
        return blade | union(dimple.move(x=0.5 * width, z=z) for z in reach * np.linspace(0.14, 0.7, 6))
    if plan in ("pocket", "camping"):
        return blade | box(0.022, 0.046, 0.4 * reach, round=0.01).move(0.3 * width, 0, 0.34 * reach).paint(
            dark
        )
    if rng.random() < 0.5:
        return blade | badge(rng, 0.04, 0.048).move(x=0.38 * width, z=0.24 * reach).paint(dark)
    return blade


def _riveted(rng: np.random.Generator, length: float, paint: Paint, metal: Paint) -> Shape:
    """A kitchen handle below z = 0: two scales on a tang, with a bolster and a hooked or scalloped belly."""
    bellies = (
        [(0.05, 0), (0.048, -0.15), (0.072, -0.45), (0.06, -0.74), (0.1, -0.9)],
        [(0.055, 0), (0.06, -0.4), (0.075, -0.88)],
        [
            (0.07, 0),
            (0.045, -0.16),
            (0.075, -0.32),
            (0.052, -0.47),
            (0.078, -0.62),
            (0.055, -0.76),
            (0.09, -0.9),
        ],
    )
    back = [(0.04, -1), (-0.035, -0.97), (-0.064, -0.75), (-0.064, -0.35), (-0.058, 0)]
    outline = spline(np.multiply([*bellies[rng.integers(3)], *back], (1, length)))
    depth, count = rng.uniform(0.085, 0.11), int(rng.integers(2, 5))
    scales = plate(outline, depth, 0.024).paint(paint)
    tang = plate(outline * (1.07, 1.01), 0.026).paint(metal)
    bolster = box(0.14, depth + 0.008, 0.06, round=0.02).move(z=-0.015).paint(metal)
    rivets = union(pin(0.022, depth + 0.014, z=-length * z) for z in np.linspace(0.27, 0.8, count))
    if rng.random() < 0.7:
        scales = scales.paint(any_colour(rng, paint), stripes((0, 0, 1), [-0.075, -0.93 * length], 0.03))
    return scales | tang | bolster | rivets.paint(hardware(rng))


def _cutlery(rng: np.random.Generator, length: float, paint: Paint, metal: Paint) -> Shape:
    """A table knife's handle below z = 0, which swells toward its end."""
    radius, accent = rng.uniform(0.068, 0.085), any_colour(rng, paint)
    knots = [(0, 0), (0.7, 0.04), (1, 0.2), (0.85, 0.55), (0.6, 0.9), (0.55, 1)]
    body = turned(knots, radius, length).paint(paint)
    collars = (ring(0.045, 0.018).move(z=length - z) for z in (0.005, 0.05))
    handle = (body | union(collars).paint(metal)).scale(1, 0.7, 1)
    marks = badge(rng, 0.045, 1.5 * radius).move(z=0.22 * length)
    marks |= union(pin(0.016, 1.3 * radius, z=z * length) for z in (0.45, 0.6))
    return (handle | marks.paint(accent)).move(z=0.005 - length)


def _case(rng: np.random.Generator, length: float, paint: Paint, metal: Paint) -> Shape:
    """A penknife's case, hinged near z = 0, with a lanyard ring and perhaps a second blade half out."""
    outline = rounded([(-0.085, 0.05), (0.085, 0.05), (0.085, -length), (-0.085, -length)], 0.08)
    case = plate(outline, 0.045, 0.018).move(y=0.036).mirror().paint(paint)
    case |= plate(outline * (0.92, 0.99), 0.05).paint(metal)
    case |= (pin(0.022, 0.13, z=-0.02) | pin(0.022, 0.13, z=0.07 - length)).paint(hardware(rng))
    case |= badge(rng, 0.055, 0.13).move(z=-0.42 * length).paint(any_colour(rng, paint))
    if rng.random() < 0.6:
        small = spline([(0.04, 0), (0.045, 0.18), (-0.03, 0.33), (-0.03, 0.33), (-0.04, 0.15), (-0.04, 0)])
        case |= plate(small, 0.026, 0.005).turn(y=rng.uniform(35, 60)).move(z=0.07 - length).paint(metal)
    return case | ring(0.045, 0.013).turn(x=90).move(z=-length - 0.025).paint(metal)
