"""The body plans of the guitar. Each lies with its face on z = 0, and its neck leaves the origin along +y."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    box,
    circle,
    extrude,
    one_of,
    rounded,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.workshop import enamel, hardware, heart, pick, star, stud, symmetric, timber

_DARK = "#231812"
_LOWER_BOUT = [
    (-0.15, -0.19),
    (-0.22, -0.35),
    (-0.16, -0.47),
    (0, -0.5),
    (0.16, -0.47),
    (0.22, -0.35),
    (0.15, -0.19),
]
_CUTAWAYS = (
    [
        (0.175, -0.07),
        (0.15, 0.02),
        (0.115, 0.01),
        (0.085, -0.05),
        (0, -0.02),
        (-0.08, 0),
        (-0.115, 0.1),
        (-0.155, 0.1),
        (-0.185, -0.03),
    ],
    [
        (0.18, -0.05),
        (0.165, 0.06),
        (0.13, 0.06),
        (0.09, -0.02),
        (0, 0),
        (-0.09, -0.02),
        (-0.13, 0.06),
        (-0.165, 0.06),
        (-0.18, -0.05),
    ],
    [
        (0.175, -0.09),
        (0.16, -0.01),
        (0.125, -0.015),
        (0.085, -0.07),
        (0.03, -0.01),
        (-0.06, 0.02),
        (-0.15, -0.01),
        (-0.175, -0.09),
    ],
)
_POINTED = (
    symmetric([(0, -0.36), (0.22, -0.6), (0.3, -0.54), (0.08, 0.02), (0, 0.03)]),
    [(0.22, 0.1), (0.04, -0.02), (-0.17, -0.02), (-0.12, -0.22), (-0.32, -0.6), (0.22, -0.42), (0.13, -0.21)],
    [
        (0.24, 0.1),
        (0, -0.02),
        (-0.24, 0.1),
        (-0.14, -0.2),
        (-0.29, -0.55),
        (0, -0.42),
        (0.29, -0.55),
        (0.14, -0.2),
    ],
    star(0.34, 0.52) * (1, -1) - (0, 0.2),
)
_HEADS = (
    symmetric([(0, -0.02), (0.045, -0.02), (0.07, 0.03), (0.075, 0.17), (0, 0.19)]),
    symmetric([(0, -0.02), (0.045, -0.02), (0.08, 0.03), (0.05, 0.17), (0, 0.23)]),
    [(-0.045, -0.02), (0.045, -0.02), (0.085, 0.05), (0.05, 0.12), (0.09, 0.2), (-0.01, 0.22), (-0.07, 0.03)],
)


def _neck(rng: np.random.Generator, length: float, bridge: float, count: int, steel: Paint) -> Shape:
    """A fretted neck with its head, and `count` strings down to a bridge at y = `bridge`."""
    half, wood = rng.uniform(0.044, 0.056), timber(rng)
    board = pick(rng, one_of(rng, "#3a2418", "#22201f"), any_colour(rng).mix("black", 0.45))

    neck = sweep([(0, -0.04, -0.027), (0, length, -0.024)], 0.66 * half, flat=1.4).paint(wood)
    neck |= box(2 * half, length + 0.06, 0.04).move(0, length / 2 - 0.03, -0.005).paint(board)
    fret = box(2 * half - 0.004, 0.008, 0.01).paint(steel)
    neck |= union(fret.move(0, length * (1 - t**0.85), 0.013) for t in np.arange(1, 6) / 5.5)
    neck |= box(2 * half + 0.004, 0.018, 0.03).move(0, length, 0.012).paint("ivory")

    style = rng.integers(len(_HEADS))
    head = extrude(rounded(_HEADS[style], 0.025), 0.042, 0.01).paint(pick(rng, wood, board, enamel(rng)))
    knob = extrude(circle(0.021), 0.022).move(x=-0.04).paint(pick(rng, steel, one_of(rng, "ivory")))
    tuner = knob | (
        box(0.06, 0.016, 0.016).move(x=-0.01) | box(0.018, 0.018, 0.03).move(0.025, 0, 0.018)
    ).paint(steel)
    in_line = style == 2
    rows = np.linspace(0.045, 0.15 + 0.03 * in_line, 4 if in_line else count // 2)
    tuners = union(tuner.move(head.hit((0, y, 0), (-1, 0, 0))[0][0], y) for y in rows)
    head |= tuners if in_line else tuners.mirror("x")

    # The strings are ridges that reach down into the wood, since free wires would be too thin.
    string = box(0.028 / count, length - bridge, 0.026).move(0, (length + bridge) / 2, 0.007).paint("#f2ecdc")
    strings = union(string.move(x=x) for x in np.linspace(-0.7, 0.7, count) * half)
    saddle = box(2.3 * half, 0.026, 0.06).move(0, bridge, 0.002).paint(steel)
    return neck | head.turn(x=-8).move(0, length, -0.012) | strings | saddle


def _knobs(rng: np.random.Generator, x: float, y: float) -> Shape:
    """A short row of controls."""
    knob = stud(0.021, 0.028, one_of(rng, "ivory", "gold", "#222222").glossy())
    return union(knob.move(x + 0.012 * i, y + 0.052 * i) for i in range(rng.integers(2, 4)))


def _pickups(rng: np.random.Generator, bridge: float, steel: Paint) -> Shape:
    """Two or three bars under the strings."""
    count = rng.integers(2, 4)
    bar = box(0.135, 0.1 / count, 0.028).paint(pick(rng, steel, one_of(rng, "#222222", "ivory")))
    return union(bar.move(y=y) for y in np.linspace(bridge + 0.07, -0.1, count))


def hollow(rng: np.random.Generator, arched: bool) -> Shape:
    """A deep, waisted box with a round sound hole, or with f-holes and pickups."""
    hips, long, depth = rng.uniform(0.24, 0.32), rng.uniform(0.52, 0.66), rng.uniform(0.1, 0.17)
    chest, waist = hips * rng.uniform(0.68, 0.85), hips * rng.uniform(0.55, 0.66)
    face, steel = timber(rng), hardware(rng)
    sides, trim = pick(rng, face.mix("black", 0.4), timber(rng)), any_colour(rng, face)

    half = [
        (0, -1),
        (0.7 * hips, -0.94),
        (hips, -0.72),
        (0.85 * hips, -0.52),
        (waist, -0.37),
        (chest, -0.17),
        (0.7 * chest, -0.02),
        (0, 0.02),
    ]
    knots = symmetric(half) * (1, long)
    if rng.random() < (0.75 if arched else 0.25):
        knots = np.concatenate(
            [knots[:6], [(0.92 * chest, -0.03), (0.7 * chest, -0.04), (0.075, -0.09)], knots[7:]]
        )
    outline = spline(knots, closed=True)
    body = extrude(outline, depth, 0.014).move(z=-depth / 2).paint(sides)
    # The face stays flat: only its bevel takes the binding.
    body = body.paint(pick(rng, trim, one_of(rng, "ivory")), above(-0.014)).paint(face, above(-0.0002))
    bridge = -0.72 * long
    if arched:
        slot = sweep(
            [(0.02, 0.085, 0), (-0.004, 0.06, 0), (0.014, -0.05, 0), (-0.012, -0.08, 0)],
            [0.017, 0.01, 0.012, 0.018],
        )
        body -= slot.turn(z=12).move(0.58 * hips, bridge + 0.04).paint(_DARK).mirror("x")
        tail = extrude(
            [(-0.05, bridge), (-0.02, 0.01 - long), (0.02, 0.01 - long), (0.05, bridge)], 0.04, 0.006
        )
        body |= tail.paint(steel) | _pickups(rng, bridge, steel) | _knobs(rng, 0.075, -0.88 * long)
    else:
        radius, centre = rng.uniform(0.078, 0.095), -0.36 * long
        hole = pick(rng, circle(radius, 18), circle(radius, 18), heart(1.1 * radius))
        if rng.random() < 0.6:
            guard = spline([(0.02, 0), (0.1, 0.01), (0.14, -0.12), (0.06, -0.14)], closed=True)
            body |= extrude(guard, 0.008).move(y=centre).paint(sides.mix("black", 0.4).glossy())
        body |= (
            extrude(hole * 1.27, 0.018).paint(trim) | extrude(hole, 0.026).paint(one_of(rng, _DARK).matte())
        ).move(y=centre)
        body |= box(rng.uniform(0.17, 0.24), 0.06, 0.04, 0.012).move(y=bridge).paint(sides.mix("black", 0.5))
    heel = ball(0.038, 0.055, 0.45 * depth).move(0, 0.01, -0.45 * depth).paint(sides)
    return body | heel | _neck(rng, rng.uniform(0.26, 0.46), bridge, pick(rng, 4, 6), steel)


def solid(rng: np.random.Generator, plan: str) -> Shape:
    """An electric guitar, cut from a slab."""
    twin = plan == "double_neck"
    depth, length, bridge = rng.uniform(0.065, 0.095), rng.uniform(0.32, 0.48), rng.uniform(-0.33, -0.28)
    paint, steel = pick(rng, enamel(rng), enamel(rng), timber(rng)), hardware(rng)
    accent = pick(rng, one_of(rng, "ivory", "#222222"), any_colour(rng, paint)).glossy()
    stretch = np.array([rng.uniform(1.05, 1.3), rng.uniform(0.98, 1.15)]) * (1.25 if twin else 1, 1)

    if plan == "pointed":
        outline = rounded(np.array(pick(rng, *_POINTED)) * stretch, 0.04)
    else:
        outline = spline(np.array(_LOWER_BOUT + pick(rng, *_CUTAWAYS)) * stretch, closed=True)
    body = extrude(outline, depth, 0.018).move(z=-depth / 2).paint(paint)
    if rng.random() < 0.3:
        body = body.paint(accent, stripes((rng.uniform(-1.5, 1.5), 1, 0), (-0.36, -0.27, -0.18), 0.04))
    else:
        middle = np.array([0.01, -0.21])
        body |= extrude(middle + (outline - middle) * rng.uniform(0.55, 0.72), 0.014).paint(accent)
    body |= box(0.1, 0.13, 0.014, 0.006).move(0, -0.24, -depth).paint(accent)

    def strung(length: float) -> Shape:
        heel = box(0.085, 0.17, 0.8 * depth, 0.02).move(0, -0.05, -0.45 * depth).paint(paint)
        return (
            heel
            | _neck(rng, length, bridge, 4 if twin else pick(rng, 4, 6), steel)
            | _pickups(rng, bridge, steel)
        )

    if twin:
        return (
            body
            | strung(length).turn(z=3).move(x=-0.115)
            | strung(length - rng.uniform(0, 0.12)).turn(z=-3).move(x=0.115)
            | _knobs(rng, 0.2, -0.42)
        )
    lever = sweep(
        [(0.04, bridge, 0.01), (0.07, bridge + 0.02, 0.05), (0.1, bridge + 0.15, 0.055)], 0.01
    ).paint(steel)
    return body | strung(length) | _knobs(rng, 0.1, -0.39) | pick(rng, lever, Shape())
