"""The body plans of the lamp. Each stands on z = 0."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    box,
    circle,
    colour,
    cylinder,
    lathe,
    limb,
    natural,
    ring,
    rod,
    skin,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, stud, timber

_GLOW = colour("#fff3b8").matte()
_WALL = 0.022
_SHADES = {
    "cone": [(1, 0), (0.5, 1)],
    "drum": [(0.9, 0), (0.82, 1)],
    "bell": [(1.05, 0), (0.68, 0.4), (0.45, 1)],
    "dome": [(1, 0), (0.85, 0.5), (0.3, 1)],
    "spot": [(1, 0), (0.82, 0.35), (0.45, 0.62), (0.4, 0.9), (0.25, 1)],
    "tulip": [(1, 0), (0.76, 0.25), (0.74, 0.65), (0.28, 1)],
}
"""Profiles of (radius, z), from the rim up."""

_VASES = (
    [(0.55, 0), (1, 0.3), (0.85, 0.62), (0.3, 0.88), (0.35, 1)],
    [(0.6, 0), (0.5, 0.12), (0.95, 0.6), (0.75, 0.85), (0.3, 1)],
    [(0.6, 0), (1, 0.22), (0.45, 0.52), (0.68, 0.74), (0.2, 1)],
    [(1, 0), (0.85, 0.08), (0.25, 0.2), (0.5, 0.45), (0.2, 0.7), (0.35, 0.85), (0.2, 1)],
    [(1, 0), (0.8, 0.4), (0.25, 1)],
)


def _bulb(size: float, steel: Paint) -> Shape:
    """A bulb of radius `size` in a socket that stands on z = 0."""
    return cylinder(0.55 * size, size).paint(steel) | ball(size).move(z=1.7 * size).paint(_GLOW.glossy())


def _shade(rng: np.random.Generator, radius: float, tall: float, steel: Paint) -> Shape:
    """An open fabric shade with its rim on z = 0, and the bulb and spokes that hold it on a pole."""
    profile = spline(np.array(_SHADES[pick(rng, "cone", "cone", "drum", "bell", "dome")]) * (radius, tall))
    cloth = natural(rng, "cornsilk", "wheat", "#ffe58a").matte(pick(rng, "plain", "cloth"))
    trim = any_colour(rng, cloth)
    style = pick(rng, "round", "striped", "pleated", "panelled", "fringed")
    sides = {"pleated": 36, "panelled": pick(rng, 4, 6, 8)}.get(style, 22)
    around = np.pad(circle(1.15 if sides == 4 else 1, sides), ((0, 0), (0, 1)))
    if style == "pleated":
        around[::2] *= 1.09

    def solid(path: np.ndarray) -> Shape:
        return skin(path[:, :1, None] * around + path[:, 1:, None] * (0, 0, 1), crease_deg=35)

    outside = solid(profile).paint(cloth)
    if style == "striped":
        outside = outside.paint(
            trim, stripes((0, 0, 1), tall * np.linspace(0, 1, rng.integers(4, 6))[1:-1], 0.11 * tall)
        )
    elif style != "pleated":
        outside = outside.paint(trim, stripes((0, 0, 1), (0, tall), 0.06))
    hollow = profile - (1.3 * _WALL, 0)
    hollow = np.array([hollow[0] - (0, 0.01), *hollow, hollow[-1] + (0, 0.01)])
    shade = outside - solid(hollow).paint(_GLOW.mix(cloth, 0.25))
    if style == "fringed":
        shade |= ball(0.024, 0.024, 0.034).move(profile[0, 0] - 0.012, 0, -0.018).paint(trim).around(14)
    top = np.array([0, 0, tall - 0.02])
    spokes = rod(
        top, top + np.array([around[0, 0] * (np.interp(top[2], *profile.T[::-1]) - 0.018), 0, 0]), 0.011
    ).around(2)
    size = min(0.075, 0.3 * tall)
    return (
        shade
        | _bulb(size, steel).move(z=-0.02)
        | (spokes | rod((0, 0, size), top + np.array([0, 0, 0.03]), 0.014)).paint(steel)
    )


def _reflector(style: str, radius: float, tall: float, paint: Paint) -> Shape:
    """A hard shade that hangs from the origin and shines along +z."""
    profile = spline(np.array(_SHADES[style]) * (radius, -tall) + (0, tall))
    hollow = lathe([(radius - _WALL + 0.003, tall + 0.004), *(profile[1:-1] - (_WALL, 0)), (0.02, 0.04)])
    cup = lathe(profile).paint(paint) - hollow.paint(_GLOW.mix(paint, 0.15))
    bulb = ball(0.42 * radius).move(z=tall - 0.2 * radius) | rod(
        (0, 0, 0.02), (0, 0, tall - 0.3 * radius), 0.18 * radius
    )
    return (cup | bulb.paint(_GLOW.glossy())).move(z=-0.02)


def weighted_foot(rng: np.random.Generator, radius: float, paint: Paint) -> Shape:
    """A weighted base about 0.07 high, with a switch and a felt pad."""
    foot = pick(
        rng,
        cylinder(radius, 0.07, round=0.025),
        box(1.8 * radius, 1.7 * radius, 0.07, 0.025).move(z=0.035),
        lathe(spline([(radius, 0), (0.85 * radius, 0.05), (0.3 * radius, 0.09), (0.03, 0.13)])),
    )
    switch = stud(0.026, 0.022, any_colour(rng, paint)).place(*foot.hit((0.6 * radius, 0, 0), (0, 0, 1)))
    return (
        foot.paint(paint)
        | switch
        | cylinder(0.75 * radius, 0.02).move(z=-0.008).paint(paint.mix("black", 0.6).matte())
    )


def _pull(length: float, steel: Paint) -> Shape:
    """A pull cord that hangs from the origin."""
    return (rod((0, 0, 0), (0, 0, -length), 0.01) | ball(0.024).move(z=-length)).paint(steel)


def table(rng: np.random.Generator) -> Shape:
    """A wide shade over a vase or a stack of beads."""
    girth, height, steel = rng.uniform(0.13, 0.22), rng.uniform(0.34, 0.55), hardware(rng)
    glaze = pick(rng, enamel(rng), enamel(rng), timber(rng))
    accent = enamel(rng, glaze)
    if rng.random() < 0.25:
        count = rng.integers(2, 5)
        step = height / count
        beads = (
            ball(girth * (0.9 - 0.14 * i), girth * (0.9 - 0.14 * i), 0.58 * step).move(z=(i + 0.6) * step)
            for i in range(count)
        )
        body = union(bead.paint((glaze, accent)[i % 2]) for i, bead in enumerate(beads))
    else:
        body = lathe(spline(np.array(pick(rng, *_VASES)) * (girth, height))).paint(glaze)
        body = body.paint(
            accent, stripes((0, 0, 1), height * rng.uniform(0.2, 0.7, 2), rng.uniform(0.03, 0.07))
        )
    plinth = cylinder(0.85 * girth, 0.045, round=0.015).move(z=-0.02).paint(pick(rng, steel, accent))
    neck = rod((0, 0, height - 0.03), (0, 0, height + 0.09), 0.024).paint(steel)
    if rng.random() < 0.6:
        neck |= _pull(0.19, steel).move(0, girth, height + 0.09)
        neck |= limb((0, 0, height + 0.08), (0, girth, height + 0.09), 0.012).paint(steel)
    return (
        body
        | plinth
        | neck
        | _shade(rng, rng.uniform(0.27, 0.4), rng.uniform(0.27, 0.42), steel).move(z=height + 0.08)
    )


def desk(rng: np.random.Generator) -> Shape:
    """A reflector on a jointed arm or a gooseneck."""
    paint, steel = enamel(rng), hardware(rng)
    accent = pick(rng, paint, steel, enamel(rng, paint))
    root = np.array([-0.03, 0, 0.09])
    elbow = np.array([rng.uniform(-0.32, -0.08), 0, rng.uniform(0.38, 0.52)])
    wrist = np.array([rng.uniform(0.03, 0.2), 0, rng.uniform(0.62, 0.85)])
    if rng.random() < 0.6:
        struts = union(rod(a, b, 0.017) for a, b in ((root, elbow), (elbow, wrist))).move(y=0.032).mirror()
        hinge = cylinder(0.046, 0.12, round=0.012).move(z=-0.06).turn(x=90).paint(paint)
        spring = limb(root + 0.35 * (elbow - root), elbow + 0.4 * (wrist - elbow), 0.018).paint(steel)
        arm = struts.paint(accent) | spring | union(hinge.move(*joint) for joint in (root, elbow, wrist))
    else:
        arm = sweep([root * (1, 1, 0.5), elbow, wrist + np.array([-0.17, 0, 0.02]), wrist], 0.028).paint(
            accent
        )
        arm = arm.paint(accent.mix("black", 0.4), stripes((0, 0, 1), np.arange(0.18, 0.55, 0.07), 0.025))
    head = _reflector(
        pick(rng, "spot", "spot", "dome", "bell"), rng.uniform(0.16, 0.23), rng.uniform(0.24, 0.32), paint
    )
    return (
        weighted_foot(rng, rng.uniform(0.17, 0.23), paint)
        | arm
        | head.place(wrist, (1, rng.uniform(-0.4, 0.4), rng.uniform(-1.4, -0.3)))
    )


def floor(rng: np.random.Generator) -> Shape:
    """A shade high on a tripod, a turned pole or a crook."""
    height, radius, tall = rng.uniform(0.7, 0.9), rng.uniform(0.19, 0.28), rng.uniform(0.22, 0.32)
    paint, steel = pick(rng, timber(rng), enamel(rng)), hardware(rng)
    shade, style = _shade(rng, radius, tall, steel), pick(rng, "tripod", "pole", "crook")
    if style == "tripod":
        spread, hub = rng.uniform(0.2, 0.3), height - rng.uniform(0.06, 0.25)
        leg = limb((0.02, 0, hub), (spread, 0, 0), 0.03, 0.022).paint(paint).paint(steel, below(0.08))
        brace = rod((0, 0, hub / 2), (spread / 2 + 0.01, 0, hub / 2), 0.013).paint(steel)
        stand = (leg | brace).around(3) | (
            ball(0.06).move(z=hub) | rod((0, 0, hub), (0, 0, height), 0.024)
        ).paint(steel)
        return stand | shade.move(z=height)
    foot = weighted_foot(rng, rng.uniform(0.16, 0.21), paint)
    if style == "crook":
        reach, top = radius + rng.uniform(0.08, 0.2), height + 0.15
        path = [
            (0, 0, 0.03),
            (-0.02, 0, 0.65 * top),
            (0.35 * reach, 0, top + 0.04),
            (0.85 * reach, 0, top + 0.02),
            (reach, 0, top - 0.1),
        ]
        return foot | sweep(path, 0.025).paint(paint) | shade.move(reach, 0, top - 0.08 - tall)
    knops = union(ball(0.055, 0.055, rng.uniform(0.035, 0.08)).move(z=z * height) for z in (0.25, 0.55, 0.85))
    if rng.random() < 0.4:
        knops |= cylinder(0.18, 0.03, round=0.01).move(z=0.42 * height)
    pole = rod((0, 0, 0.03), (0, 0, height), 0.026).paint(paint) | knops.paint(enamel(rng, paint))
    return foot | pole | shade.move(z=height)


def banker(rng: np.random.Generator) -> Shape:
    """A long glass hood, pivoted in a yoke."""
    half, radius, height = rng.uniform(0.22, 0.42), rng.uniform(0.13, 0.21), rng.uniform(0.55, 0.78)
    glass, steel = natural(rng, "seagreen", "orange", "ivory").glossy(), hardware(rng)
    stand = pick(rng, steel, enamel(rng, glass), timber(rng))

    corner = radius * rng.uniform(0.35, 0.95)
    hood = box(2 * radius, 2 * half, 2.2 * radius, corner).paint(glass)
    if rng.random() < 0.6:
        bands = pick(rng, below(0.015), stripes((0, 1, 0), half * np.array([-0.55, 0, 0.55]), 0.2 * half))
        hood = hood.paint(any_colour(rng, glass).glossy(), bands)
    hood &= box(1, 1, 0.5).move(z=0.22).paint(steel)
    hood -= box(2 * (radius - _WALL), 2 * (half - _WALL), 2 * (1.1 * radius - _WALL), corner).paint(_GLOW)
    hood |= limb((0, -0.5 * half, 0), (0, 0.5 * half, 0), 0.055).paint(_GLOW.glossy())
    hood |= (
        (rod((0, 0, 0.01), (0, half, 0.01), 0.018) | ball(0.04).move(0, half + 0.015, 0.01))
        .mirror()
        .paint(steel)
    )

    fork = np.array([-0.1, 0, height - rng.uniform(0.17, 0.26)])
    yoke = sweep(
        np.array(
            [
                fork,
                fork + np.array([0, 0.8 * half, 0.02]),
                (-0.03, half + 0.03, height - 0.1),
                (0, half + 0.025, height),
            ]
        ),
        0.02,
    ).mirror()
    stem = sweep(
        np.array([(0, 0, 0.05), (-0.02, 0, 0.35 * fork[2]), (-0.09, 0, 0.7 * fork[2]), fork]),
        [0.05, 0.028, 0.042, 0.028],
    )
    if rng.random() < 0.45:
        stem, bow = Shape(), rng.uniform(0.05, 0.2)
        yoke = sweep(
            [
                (-0.05, 0.05, 0.03),
                (-bow, 0.6 * half, 0.4 * height),
                (-bow, half + 0.04, 0.8 * height),
                (0, half + 0.025, height),
            ],
            0.024,
        ).mirror()
    pull = _pull(rng.uniform(0.17, 0.26), steel).move(0.03, 0.4 * half, height)
    foot = weighted_foot(rng, rng.uniform(0.17, 0.22), stand).scale(1, rng.uniform(1, 1.4), 1)
    return foot | (stem | yoke).paint(stand) | pull | hood.turn(y=-rng.uniform(8, 30)).move(z=height)


def branched(rng: np.random.Generator) -> Shape:
    """Two or three glass bells that droop from curled arms."""
    count, height, reach = rng.integers(2, 4), rng.uniform(0.65, 0.9), rng.uniform(0.24, 0.33)
    stand, glass = pick(rng, hardware(rng), enamel(rng)), enamel(rng)
    style, radius, stagger = pick(rng, "tulip", "bell", "dome"), rng.uniform(0.12, 0.16), pick(rng, 0, 0.13)
    matching, aim = rng.random() < 0.5, np.array([rng.uniform(0.1, 0.8), 0, -1])

    parts = weighted_foot(rng, rng.uniform(0.17, 0.22), stand)
    parts |= (
        rod((0, 0, 0.03), (0, 0, height), 0.03, 0.022)
        | ball(0.045).move(z=height)
        | ring(0.04, 0.022).move(z=0.22)
    ).paint(stand)
    for i in range(count):
        tip = np.array([reach, 0, height - stagger * i])
        arm = sweep(
            np.array(
                [(0, 0, tip[2] - 0.2), (0.3 * reach, 0, tip[2] + 0.02), (0.7 * reach, 0, tip[2] + 0.09), tip]
            ),
            0.018,
        )
        bell = _reflector(style, radius, 1.5 * radius, glass if matching else enamel(rng))
        parts |= (arm.paint(stand) | bell.place(tip, aim)).turn(z=90 + 360 * i / count)
    return parts
