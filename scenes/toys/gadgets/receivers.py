"""Televisions and radios."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    circle,
    extrude,
    lathe,
    limb,
    rounded,
    spline,
    union,
)
from lsme_env.scenes.toys.gadgets.panels import (
    DARK,
    PALE,
    aerial,
    behind,
    carrying_handle,
    decal,
    dot,
    knob,
    legible,
    oblong,
    plastic,
    service_panel,
    slab,
    slats,
    speaker,
    taper,
    tile,
)
from lsme_env.scenes.toys.gadgets.pictures import hue, programme
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, symmetric, timber, upright


@toy("console", "portable", "widescreen", "pod", "cabinet")
def tv(rng: np.random.Generator, plan: str) -> Shape:
    """A picture in a case, with aerials, knobs, speakers or legs."""
    case = timber(rng) if plan in ("console", "cabinet") else plastic(rng)
    build = {"widescreen": _widescreen, "pod": _pod, "cabinet": _cabinet}.get(plan)
    trim = plastic(rng, case)
    return upright(build(rng, case, trim) if build else _tube_set(rng, case, trim, plan == "console")).turn(
        z=14
    )


def _rabbit_ears(rng: np.random.Generator, paint: Paint) -> Shape:
    """Two aerials in a V, on a dome."""
    steel, length = pick(rng, hardware(rng), DARK), rng.uniform(0.3, 0.42)
    ears = union(aerial(length, side * rng.uniform(22, 48), steel) for side in (-1, 1))
    return ball(0.085, 0.06, 0.075).paint(paint) | ears.move(y=0.02)


def _legs(width: float, depth: float, long: float, paint: Paint) -> Shape:
    """Four splayed legs under a case whose bottom is y = 0."""
    leg = limb(
        (0.36 * width, 0.01, 0.28 * depth), (0.36 * width + 0.3 * long, -long, 0.42 * depth), 0.04, 0.024
    )
    return leg.mirror("x").mirror("z").move(z=-depth / 2).paint(paint)


def _tube_set(rng: np.random.Generator, case: Paint, trim: Paint, legged: bool) -> Shape:
    """A deep set with its controls beside the screen."""
    width, height = rng.uniform(0.78, 0.95), rng.uniform(0.54, 0.66)
    depth, corner = (rng.uniform(0.32, 0.42), 0.05) if legged else (0.24, rng.uniform(0.08, 0.15))
    body = slab(width, height, depth, corner, 0.025).paint(case)
    bulge = 0.12 if legged else rng.uniform(0.22, 0.3)
    back = taper(0.85 * width, 0.85 * height, bulge, 0.65).paint(pick(rng, case, trim))
    back |= behind(service_panel(rng, 0.5 * width, 0.5 * height, case), bulge)
    body |= back.move(z=0.03 - depth)
    body |= programme(rng, width - 0.3, height - 0.16, case, rng.uniform(0.08, 0.14)).move(x=-0.07)
    controls = union(knob(rng, 0.052, trim).move(y=y * height) for y in (0.28, 0.07))
    controls |= slats(0.11, 0.28 * height, 4, legible(case)).move(y=-0.22 * height)
    body |= controls.move(x=width / 2 - 0.11) | _rabbit_ears(rng, trim).move(0, height / 2, -depth / 2)
    return body | _legs(width, depth, rng.uniform(0.16, 0.28) if legged else 0.04, trim).move(y=-height / 2)


def _widescreen(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A flat set between speakers, on a low cupboard or two feet."""
    width, height = rng.uniform(0.95, 1.1), rng.uniform(0.5, 0.6)
    body = slab(width, height, 0.08).paint(case) | programme(rng, width - 0.3, height - 0.1, case, 0.01)
    cones = dot(0, 0, 0.048, DARK) | dot(0, 0, 0.02, trim, 3)
    body |= union(cones.move(width / 2 - 0.068, y * height) for y in (-0.3, 0, 0.3)).mirror("x")
    body |= behind(service_panel(rng, 0.7 * width, 0.7 * height, case), 0.08)
    foot = limb((0.34 * width, 0.02, 0), (0.38 * width, -0.08, 0.11), 0.026).mirror("x").mirror("z")
    body |= foot.move(0, -height / 2, -0.04).paint(trim) | _rabbit_ears(rng, trim).scale(0.8).move(
        0, height / 2, -0.045
    )
    if rng.random() < 0.6:
        wood = timber(rng)
        cupboard = slab(width + 0.06, 0.18, 0.34, 0.02).paint(wood) | tile(0, 0, 0.3, 0.11, DARK)
        drawer = tile(0, 0, 0.27, 0.12, wood.mix("white", 0.3), 2) | dot(0, 0, 0.02, DARK, 6)
        cupboard |= drawer.move(x=0.33 * width).mirror("x") | _legs(width, 0.34, 0.05, wood).move(y=-0.09)
        body |= cupboard.move(0, -height / 2 - 0.18, 0.13)
    return body


def _pod(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A rounded set on a tulip foot or a tripod."""
    wide, tall = rng.uniform(0.4, 0.46), rng.uniform(0.33, 0.37)
    shell = lathe(spline([(0, -0.5), (0.26, -0.42), (0.4, -0.2), (0.4, -0.04), (0.37, 0)]))
    body = shell.scale(wide / 0.4, tall / 0.4, 1).paint(case)
    body |= programme(rng, 1.38 * wide, 1.04 * tall, case, 0.15).move(y=0.04)
    body |= union(knob(rng, 0.038, trim).move(x, -0.7 * tall) for x in (-0.1, 0, 0.1))
    body |= _rabbit_ears(rng, trim).move(0, tall - 0.01, -0.16)
    body |= behind(dot(0, 0, 0.15, trim, 4) | slats(0.2, 0.18, 3, DARK, 5), 0.485)
    long = rng.uniform(0.15, 0.26)
    tulip = lathe(spline([(0.25, -long), (0.22, 0.03 - long), (0.06, -0.45 * long), (0.1, 0.06)]))
    tripod = limb((0.08, 0, 0.06), (0.28, 0, -long), 0.04, 0.025).around(3).turn(z=90)
    return body | pick(rng, tulip, tripod).turn(x=-90).move(0, -tall, -0.19).paint(trim)


def _cabinet(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A tall set with its knobs and speaker under the screen."""
    width, screen, apron = rng.uniform(0.66, 0.8), rng.uniform(0.42, 0.5), rng.uniform(0.14, 0.28)
    height, depth = screen + apron + 0.14, rng.uniform(0.32, 0.42)
    body = slab(width, height, depth, rng.uniform(0.02, 0.1), 0.02).paint(case)
    body |= programme(rng, width - 0.15, screen, case, 0.1).move(y=apron / 2)
    grille = tile(0, 0, width - 0.36, 0.7 * apron, DARK) | slats(width - 0.36, 0.7 * apron, 3, trim, 3)
    grille |= knob(rng, 0.052, trim).move(x=width / 2 - 0.1).mirror("x")
    body |= grille.move(y=(apron - height) / 2 + 0.03) | behind(
        service_panel(rng, width - 0.1, screen, case), depth
    )
    body |= _rabbit_ears(rng, trim).move(0, height / 2, -depth / 2)
    return body | _legs(width, depth, rng.uniform(0.05, 0.13), trim).move(y=-height / 2)


@toy("portable", "boombox", "cathedral", "pocket", "tabletop")
def radio(rng: np.random.Generator, plan: str) -> Shape:
    """A loudspeaker, a tuning scale and knobs, under a slanting aerial."""
    case = timber(rng) if plan == "cathedral" else pick(rng, plastic(rng), enamel(rng))
    trim = plastic(rng, case)
    width, height, depth = np.array(
        {
            "portable": (0.88, 0.52, 0.23),
            "boombox": (1.05, 0.46, 0.24),
            "cathedral": (0.68, 0.8, 0.32),
            "pocket": (0.48, 0.72, 0.17),
            "tabletop": (0.92, 0.54, 0.3),
        }[plan]
    ) * rng.uniform(0.9, 1.1, 3)
    top, half = height / 2, width / 2
    outline = oblong(width, height, rng.uniform(0.04, 0.11))
    if plan == "cathedral":
        outline = symmetric(
            [(0, -top), (half, -top), *spline([(half, 0), (0.72 * half, 0.68 * top), (0, top)])]
        )
    elif plan == "tabletop":
        outline = rounded([(half, -top), (half, top), (-half, top), (-half, -top)], 0.24, closed=False)
    body = extrude(outline, depth, 0.025).move(z=-depth / 2).paint(case)
    body |= behind(service_panel(rng, 0.75 * width, 0.7 * height, case), depth)
    body |= (
        slats(0.45 * depth, 0.3 * height, 4, trim).turn(y=90).move(half, -0.45 * top, -depth / 2).mirror("x")
    )
    front = {"boombox": _boombox, "cathedral": _cathedral, "pocket": _pocket, "tabletop": _tabletop}
    body |= front.get(plan, _portable)(rng, width, height, trim)

    if plan in ("portable", "boombox"):
        body |= carrying_handle(rng.uniform(0.55, 0.78) * width, rng.uniform(0.14, 0.2), trim).move(
            0, top, -0.07
        )
        key = box(0.06, 0.06, 0.06, 0.008)
        body |= union(key.paint(PALE if i else "red").move(0.075 * i - 0.11, top, -0.07) for i in range(4))
    if plan in ("cathedral", "tabletop"):
        body |= box(width + 0.05, 0.06, depth + 0.05, 0.02).move(0, -top, -depth / 2).paint(trim)
    if plan != "cathedral" or rng.random() < 0.7:
        root, _ = body.hit((-0.3 * width, 0, 0.05 - depth), (0, 1, 0))
        lean = rng.uniform(-15, 10) if plan in ("pocket", "cathedral") else rng.uniform(20, 50)
        mast = aerial(rng.uniform(0.4, 0.55), lean, pick(rng, hardware(rng), DARK)) | ball(0.036).paint(DARK)
        body |= mast.move(*root)
    return upright(body).turn(z=14)


def _tuning_scale(rng: np.random.Generator, width: float, height: float) -> Shape:
    """A lit strip of graduations with a red needle."""
    parts = tile(0, 0, width + 0.026, height + 0.026, DARK) | tile(
        0, 0, width, height, PALE.mix(hue(rng.random()), 0.2), 2
    )
    marks = np.linspace(-0.43, 0.43, int(width / 0.05)) * width
    parts |= union(
        tile(x, 0, 0.013, (0.35 if i % 2 else 0.65) * height, DARK, 3) for i, x in enumerate(marks)
    )
    return parts | tile(rng.uniform(-0.3, 0.3) * width, 0, 0.022, height + 0.01, "red", 5)


def _portable(rng: np.random.Generator, width: float, height: float, trim: Paint) -> Shape:
    """A speaker on one side, and the controls on the other."""
    radius, side = min(0.4 * height, 0.23 * width), pick(rng, -1, 1)
    room = width - 2 * radius - 0.17
    controls = _tuning_scale(rng, room, 0.22 * height).move(y=0.22 * height)
    controls |= union(
        knob(rng, rng.uniform(0.05, 0.07), trim).move(x * room, -0.18 * height) for x in (-0.27, 0.27)
    )
    return speaker(rng, radius, trim).move(x=side * (radius + 0.05 - width / 2)) | controls.move(
        x=side * (width / 2 - room / 2 - 0.07)
    )


def _boombox(rng: np.random.Generator, width: float, height: float, trim: Paint) -> Shape:
    """Two speakers either side of a cassette."""
    radius = min(0.33 * height, 0.16 * width)
    speakers = speaker(rng, radius, trim).move(width / 2 - radius - 0.04, -0.12 * height).mirror("x")
    tape = tile(0, 0, 0.22 * width, 0.17, DARK, 2) | tile(0, 0, 0.18 * width, 0.1, any_colour(rng), 3)
    tape |= dot(0.045, 0, 0.024, PALE, 4).mirror("x")
    tuner = _tuning_scale(rng, 0.52 * width, 0.13 * height) | knob(rng, 0.036, trim).move(
        x=0.36 * width
    ).mirror("x")
    return speakers | tape.move(y=-0.12 * height) | tuner.move(y=0.33 * height)


def _cathedral(rng: np.random.Generator, width: float, height: float, trim: Paint) -> Shape:
    """An arch of fretted cloth above the controls."""
    arch = circle(1, 16)[:9] * (0.36 * width, 0.4 * height)
    cloth = any_colour(rng, trim).matte("cloth")
    grille = decal(1.1 * arch - (0, 0.015), trim, 2) | decal(arch, cloth, 3)
    grille |= union(
        tile(0, 0.5 * long, 0.028, long, trim, 5).turn(z=np.degrees(np.arctan2(-x, y)))
        for (x, y), long in zip(arch[1:-1], np.hypot(*arch[1:-1].T), strict=True)
    )
    grille |= dot(0, 0.02, 0.06, trim, 7)
    knobs = union(knob(rng, 0.05, trim).move(x * width, -0.33 * height) for x in (-0.3, 0, 0.3))
    return (
        grille.move(y=-0.02 * height) | _tuning_scale(rng, 0.66 * width, 0.08).move(y=-0.16 * height) | knobs
    )


def _pocket(rng: np.random.Generator, width: float, height: float, trim: Paint) -> Shape:
    """The controls above a speaker."""
    radius = min(0.41 * width, 0.27 * height)
    tuner = _tuning_scale(rng, 0.72 * width, 0.08).move(y=0.35 * height)
    knobs = union(knob(rng, 0.045, trim).move(x * width, 0.18 * height) for x in (-0.27, 0.27))
    volume = knob(rng, 0.05, trim).turn(x=-90).move(0.2 * width, height / 2, -0.08)
    return speaker(rng, radius, trim).move(y=radius + 0.04 - height / 2) | tuner | knobs | volume


def _tabletop(rng: np.random.Generator, width: float, height: float, trim: Paint) -> Shape:
    """A wide grille above a scale between two knobs."""
    grille = decal(oblong(0.78 * width, 0.46 * height, 0.1), DARK.mix(trim, 0.15).matte("cloth"))
    if rng.random() < 0.5:
        grille |= slats(0.72 * width, 0.38 * height, 4, trim, 4)
    else:
        grille |= slats(0.42 * height, 0.66 * width, 9, trim, 4).turn(z=90)
    tuner = _tuning_scale(rng, 0.46 * width, 0.17 * height)
    tuner |= union(knob(rng, 0.068, trim).move(x=x * width) for x in (-0.36, 0.36))
    return grille.move(y=0.15 * height) | tuner.move(y=-0.26 * height)
