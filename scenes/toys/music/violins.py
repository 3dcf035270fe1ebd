"""Violins. Each is modelled with its belly toward +z, and its neck leaving the origin along +y."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    extrude,
    lathe,
    natural,
    one_of,
    rod,
    rounded,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, facing, pick, symmetric


class _Pattern(NamedTuple):
    """The proportions of a body."""

    hips: float
    """Half the width of the lower bout."""
    length: float
    shoulders: float
    """How far the shoulders slope down from the neck."""
    depth: float
    neck: float


_PATTERNS = {
    "concert": _Pattern(0.205, 0.62, 0.0, 0.075, 0.25),
    "nursery": _Pattern(0.25, 0.56, 0.0, 0.12, 0.18),
    "viol": _Pattern(0.2, 0.68, 0.1, 0.1, 0.22),
    "electric": _Pattern(0.2, 0.62, 0.0, 0.06, 0.26),
    "fiddle": _Pattern(0.165, 0.56, 0.02, 0.07, 0.3),
}


@toy(*_PATTERNS)
def violin(rng: np.random.Generator, plan: str) -> Shape:
    """A cornered body with f-holes, a chin rest and a scroll, and its bow."""
    pattern = _Pattern(*np.multiply(_PATTERNS[plan], rng.uniform(0.93, 1.08, 5)))
    varnish = natural(rng, "#b5541c", "sienna", "#d9862f").glossy()
    wood = enamel(rng) if plan in ("nursery", "electric") else varnish.grained("wood")
    ebony = pick(rng, one_of(rng, "#221d1c"), any_colour(rng, wood).mix("black", 0.5)).glossy()
    if max(wood.rgb) < 0.45:
        ebony = ebony.mix("white", 0.7)

    body = _skeleton(pattern, wood) if plan == "electric" else _soundbox(rng, pattern, wood, ebony)
    parts = body | _neck(pattern, wood, ebony) | _strings(pattern, ebony)
    bow = _bow(rng, pick(rng, wood.mix("black", 0.3), any_colour(rng, wood)), ebony)
    if plan == "fiddle" or rng.random() < 0.25:
        parts |= bow.turn(z=-rng.uniform(6, 14)).move(0.97 * pattern.hips + 0.03, -0.17, 0.005)
    else:
        angle = pick(rng, -1, 1) * rng.uniform(48, 68)
        parts |= bow.turn(z=angle).move(0, -0.3 * pattern.length, 0.066)
    return parts.turn(x=75).turn(z=110)


def _outline(pattern: _Pattern) -> np.ndarray:
    """The right half of the body, from its foot to its neck. Repeated points are the corners."""
    lower = [(0, -1), (0.62, -0.96), (1, -0.8), (0.9, -0.65), (0.93, -0.585), (0.93, -0.585)]
    waist = [(0.64, -0.56), (0.53, -0.46), (0.6, -0.37), (0.81, -0.345), (0.81, -0.345)]
    upper = [
        (0.75, -0.29),
        (0.81, -0.17 - 0.5 * pattern.shoulders),
        (0.5, -0.03 - pattern.shoulders),
        (0, 0.01),
    ]
    return spline(np.multiply([*lower, *waist, *upper], (pattern.hips, pattern.length)))


def _soundbox(rng: np.random.Generator, pattern: _Pattern, wood: Paint, ebony: Paint) -> Shape:
    """Two overhanging plates on ribs, and the f-holes."""
    outline, middle = symmetric(_outline(pattern)), np.array([0, -pattern.length / 2])
    plate = extrude(outline, 0.022, 0.005).paint(wood)
    ribs = extrude(middle + (outline - middle) * (0.93, 0.97), pattern.depth).move(z=-pattern.depth / 2)
    curl = [
        (-0.022, 0.07, 0),
        (-0.004, 0.075, 0),
        (0, 0.03, 0),
        (0.008, -0.04, 0),
        (0.018, -0.075, 0),
        (0.038, -0.065, 0),
    ]
    hole = sweep(curl, [0.014, 0.008, 0.012, 0.012, 0.008, 0.016]).scale(1, 1, 0.5)
    holes = hole.move(0.36 * pattern.hips, -0.56 * pattern.length).mirror("x").paint(ebony.matte())
    seam = box(0.014, 0.95 * pattern.length, 0.006).move(*middle).move(z=-pattern.depth - 0.011).paint(ebony)
    sides = pick(rng, wood.mix("black", 0.35), wood.mix("black", 0.35), any_colour(rng, wood))
    return (
        plate.move(z=-0.011) | plate.move(z=-pattern.depth) | ribs.move(z=-0.004).paint(sides) | holes | seam
    )


def _skeleton(pattern: _Pattern, paint: Paint) -> Shape:
    """The outline of a body, round a solid spine."""
    outline, middle = symmetric(_outline(pattern)), np.array([0, -pattern.length / 2])
    hollow = extrude(middle + (outline - middle) * (0.74, 0.86), 0.2).paint(paint.mix("black", 0.3))
    frame = extrude(outline, pattern.depth, 0.006).paint(paint) - hollow
    spine = box(0.11, 0.96 * pattern.length, pattern.depth + 0.004, 0.015).move(*middle).paint(paint)
    return (frame | spine).move(z=-pattern.depth / 2)


def _neck(pattern: _Pattern, wood: Paint, ebony: Paint) -> Shape:
    """A fretless neck, a pegbox and a scroll."""
    top, end = pattern.neck, -0.38 * pattern.length
    neck = rod((0, -0.03, -0.015), (0, top + 0.01, -0.005), 0.028, 0.024) | ball(
        0.03, 0.04, 0.55 * pattern.depth
    ).move(0, 0.005, -0.5 * pattern.depth)
    board = extrude([(-0.042, end), (0.042, end), (0.028, top), (-0.028, top)], 0.04, 0.006).move(z=0.016)
    pegbox = facing([(0, -0.03), (0.13, -0.05), (0.13, 0), (0, 0.025)], 0.056, 0.008)
    half = [(0.014, 0.056), (0.016, 0.042), (0.032, 0.042), (0.034, 0.027), (0.052, 0.027)]
    scroll = lathe([*half, *np.multiply(half[::-1], (1, -1))], 12, crease_deg=40).turn(y=90).move(0, 0.155, 0)
    peg = rod((0, 0, 0), (0.065, 0, 0), 0.009) | ball(0.022, 0.019, 0.011).move(0.075)
    pegs = union(peg.turn(z=180 * i).move(0, 0.02 + 0.024 * i, -0.01 - 0.003 * i) for i in range(4))
    return (neck | (pegbox | scroll).move(y=top)).paint(wood) | (board | pegs.move(y=top)).paint(ebony)


def _strings(pattern: _Pattern, ebony: Paint) -> Shape:
    """Four strings over a bridge to a tailpiece, beside a chin rest."""
    foot, bridge = -pattern.length, -0.56 * pattern.length
    saddle = box(0.1, 0.018, 0.08).move(0, bridge, 0.028).paint("#ecd3a0")
    tail = [(-0.042, bridge - 0.07), (-0.014, foot + 0.01), (0.014, foot + 0.01), (0.042, bridge - 0.07)]
    rest = ball(0.07, 0.048, 0.028).turn(z=-25).move(-0.45 * pattern.hips, foot + 0.065, 0.012)
    # Free wires would be too thin, so each string is a ridge that reaches down into the fingerboard.
    side = [
        (pattern.neck, 0.028),
        (bridge, 0.052),
        (bridge - 0.09, 0.025),
        (bridge - 0.09, 0.04),
        (bridge, 0.072),
    ]
    string = facing([*side, (pattern.neck, 0.042)], 0.006)
    strings = union(string.turn(z=75 * x).move(x) for x in (-0.021, -0.007, 0.007, 0.021))
    fittings = extrude(rounded(tail, 0.015), 0.045, 0.008).move(z=0.014) | rest
    return saddle | fittings.paint(ebony) | strings.paint("#f2ecdc")


def _bow(rng: np.random.Generator, stick: Paint, frog: Paint) -> Shape:
    """A bow along y, with the middle of its hair on the origin."""
    half = rng.uniform(0.42, 0.48)
    rod_path = [(0.055, -half - 0.05, 0), (0.042, 0, 0), (0.055, half, 0)]
    hair = box(0.017, 2 * half, 0.034).paint("#f5eedb")
    heel = box(0.062, 0.07, 0.04).move(0.02, 0.03 - half).paint(frog)
    tip = extrude(
        [(-0.012, half - 0.02), (0.062, half - 0.035), (0.062, half + 0.005), (-0.012, half + 0.03)], 0.038
    )
    return hair | heel | (sweep(rod_path, 0.014) | tip).paint(stick)
