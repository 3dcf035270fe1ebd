"""Clocks."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    circle,
    cylinder,
    extrude,
    lathe,
    limb,
    natural,
    ring,
    rod,
    spline,
    sweep,
)
from lsme_env.scenes.toys.gadgets.panels import (
    DARK,
    behind,
    decal,
    digits,
    dot,
    knob,
    legible,
    oblong,
    slab,
    tile,
)
from lsme_env.scenes.toys.moulds import lobed, outline, round_section, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, symmetric, timber, upright


@toy("alarm", "wall", "mantel", "cuckoo", "pendulum")
def clock(rng: np.random.Generator, plan: str) -> Shape:
    """A face with hours and hands, in a case."""
    case = enamel(rng) if plan in ("alarm", "wall") else timber(rng)
    trim = pick(rng, hardware(rng), enamel(rng, case), enamel(rng, case))
    build = {"alarm": _alarm, "wall": _wall, "mantel": _mantel, "cuckoo": _cuckoo, "pendulum": _pendulum}[
        plan
    ]
    return upright(build(rng, case, trim)).turn(z=16)


def _face(rng: np.random.Generator, radius: float, bezel: Paint) -> Shape:
    """A dial in a bezel, telling any time at which its hands are well apart."""
    paper = natural(rng, "white", "ivory").mix("white", rng.uniform(0.3, 0.8)).matte()
    ink = legible(paper)
    rim = [(1.14 * radius, -0.02), (1.12 * radius, 0.03), (1.02 * radius, 0.035), (radius, -0.005)]
    parts = lathe(rim, sides=24).paint(bezel) | decal(circle(1.03 * radius, 24), paper, 2)
    numbered = rng.random() < 0.65
    mark = pick(
        rng, tile(0, 0, 0.07 * radius, 0.2 * radius, ink, 3), decal(circle(0.065 * radius, 6), ink, 3)
    )
    for hour in range(1, 13):
        angle = np.radians(30 * hour)
        if numbered and hour % 3 == 0:
            parts |= digits(str(hour), 0.32 * radius, ink, 3).move(
                0.74 * radius * np.sin(angle), 0.74 * radius * np.cos(angle)
            )
        else:
            parts |= (
                mark.scale(1 if hour % 3 else 1.5, 1 if hour % 3 else 1.3, 1)
                .move(y=0.8 * radius)
                .turn(z=-30 * hour)
            )
    hand = symmetric(
        pick(
            rng,
            [(0, -0.15), (0.05, -0.15), (0.05, 0.9), (0, 1)],
            [(0, -0.2), (0.085, 0.1), (0, 1.1)],
            [(0, -0.15), (0.045, -0.15), (0.045, 0.65), (0.13, 0.65), (0, 1.05)],
        )
    )
    hour_deg = rng.uniform(0, 360)
    parts |= decal(hand * radius * (1.3, 0.5), ink, 5).turn(z=hour_deg)
    minute = decal(hand * radius * (1, 0.72), pick(rng, ink, any_colour(rng, paper).mix("black", 0.3)), 6)
    return (
        parts
        | minute.turn(z=hour_deg + pick(rng, -1, 1) * rng.uniform(70, 150))
        | dot(0, 0, 0.1 * radius, "crimson", 8)
    )


def _works(rng: np.random.Generator, trim: Paint) -> Shape:
    """A winding key and a setting knob on a plate."""
    key = rod((0, 0, -0.01), (0, 0, 0.07), 0.018) | ball(0.045, 0.016, 0.035).move(0.035, 0, 0.07).mirror("x")
    return (
        dot(0, 0, 0.16, DARK.mix(trim, 0.3))
        | key.paint(trim).move(y=0.06)
        | knob(rng, 0.04, trim).move(y=-0.07)
    )


def _alarm(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A drum on two legs, with twin bells and a hammer."""
    radius, depth, size = 0.36, rng.uniform(0.18, 0.3), rng.uniform(0.14, 0.2)
    body = cylinder(radius, depth, round=0.03).move(z=-depth).paint(case) | _face(
        rng, 0.3, pick(rng, case, trim)
    )
    bell = lathe(spline([(size, 0), (0.8 * size, 0.5 * size), (0, 0.8 * size)]))
    bell = (bell | limb((0, 0, -0.07), (0, 0, 0.8 * size + 0.02), 0.024)).turn(x=-90).move(y=radius + 0.035)
    angle = rng.uniform(31, 39)
    x, y = (radius + 0.04 + 0.8 * size) * np.array([np.sin(np.radians(angle)), np.cos(np.radians(angle))])
    fittings = bell.turn(z=angle) | limb((0.15, -0.25, 0.04), (0.29, -0.42, 0.07), 0.04, 0.03)
    fittings = fittings.mirror("x") | limb((0, -0.25, -0.04), (0, -0.42, -depth / 2 - 0.06), 0.03)
    fittings |= rod((0, 0.3, 0), (0, 0.47, 0), 0.014) | limb((-0.025, 0.47, 0), (0.025, 0.47, 0), 0.026)
    if rng.random() < 0.7:
        fittings |= sweep(
            [(-x, y, 0), (-0.55 * x, y + 0.14, 0), (0.55 * x, y + 0.14, 0), (x, y, 0)], 0.02, blunt=True
        )
    return body | fittings.move(z=-depth / 2).paint(trim) | behind(_works(rng, trim), depth)


def _wall(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A round, square, eight-sided or scalloped frame, to hang by a loop."""
    edge = pick(
        rng,
        outline(round_section, 28),
        outline(square_section, 32),
        circle(1.05, 8),
        1.08 * outline(lobed(12, 0.14), 48),
    )
    depth = rng.uniform(0.08, 0.14)
    body = extrude(0.5 * edge, depth, 0.02).move(z=-depth / 2).paint(case)
    loop = ring(0.055, 0.02).move(0, 0.5 * edge[:, 1].max() + 0.025, -depth / 2).paint(trim)
    return body | loop | _face(rng, rng.uniform(0.34, 0.385), trim) | behind(_works(rng, trim), depth)


def _mantel(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A hump with sweeping shoulders, or an arch between columns, on a plinth."""
    depth, half = rng.uniform(0.18, 0.26), rng.uniform(0.48, 0.58)
    dome = [(0.3, 0.04), (0.21, 0.23), (0, 0.31)]
    if rng.random() < 0.6:
        side, columns = spline([(half, -0.24), (0.38, -0.16), *dome]), Shape()
    else:
        half, side = 0.42, spline([(0.3, -0.3), *dome])
        column = rod((0.37, -0.33, 0), (0.37, 0.1, 0), 0.04) | ball(0.06).move(0.37, 0.13)
        columns = column.mirror("x").move(z=-depth / 2).paint(trim)
    body = (
        extrude(symmetric([(0, -0.33), (side[0, 0], -0.33), *side]), depth, 0.015)
        .move(z=-depth / 2)
        .paint(case)
    )
    plinth = box(2 * half + 0.06, 0.06, depth + 0.07, 0.02).move(y=-0.34)
    plinth |= box(0.1, 0.07, depth, 0.02).move(half - 0.06, -0.39).mirror("x") | ball(0.045).move(y=0.335)
    return (
        body
        | columns
        | plinth.move(z=-depth / 2).paint(trim)
        | _face(rng, 0.235, trim)
        | behind(_works(rng, trim), depth)
    )


def _bob(long: float, trim: Paint, swing_deg: float) -> Shape:
    """A pendulum that hangs from the origin."""
    return (tile(0, -long / 2, 0.03, long, trim, 4) | dot(0, -long, 0.07, trim, 6)).turn(z=swing_deg)


def _cuckoo(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A chalet with a bird at its hatch, and weights below."""
    half, peak, depth = rng.uniform(0.28, 0.33), rng.uniform(0.47, 0.58), rng.uniform(0.18, 0.25)
    body = (
        extrude(symmetric([(0, -0.29), (half, -0.29), (half, 0.22), (0, peak)]), depth)
        .move(z=-depth / 2)
        .paint(case)
    )
    eave = 0.22 - 0.09 * (peak - 0.22) / half
    roof = symmetric(
        [(0, peak - 0.02), (half + 0.09, eave - 0.02), (half + 0.12, eave + 0.04), (0, peak + 0.07)]
    )
    body |= extrude(roof, depth + 0.1, 0.008).move(z=-depth / 2).paint(enamel(rng, case))
    bird = ball(0.042, 0.042, 0.07).paint(any_colour(rng, DARK)) | cylinder(0.02, 0.06, 0).move(
        z=0.055
    ).paint("orange")
    body |= (decal(oblong(0.13, 0.13, 0.04), DARK) | bird.move(z=0.03)).move(y=0.35)
    for x in (-0.18, 0.18):
        drop = -rng.uniform(0.42, 0.55)
        weight = rod((x, -0.27, 0), (x, drop, 0), 0.014) | ball(0.045, 0.085, 0.045).move(x, drop)
        body |= weight.move(z=-depth / 2).paint(trim)
    body |= _bob(0.28, trim, rng.uniform(-8, 8)).move(0, -0.26, -0.05)
    return body | _face(rng, 0.225, trim).move(y=-0.01) | behind(_works(rng, trim), depth)


def _pendulum(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A grandfather clock, stout enough for its face to show."""
    depth, long, waist = rng.uniform(0.2, 0.26), rng.uniform(0.4, 0.58), rng.uniform(0.32, 0.44)
    crown = pick(rng, spline([(0.28, 0.18), (0.18, 0.31), (0, 0.36)]), np.array([(0.28, 0.24), (0, 0.39)]))
    hood = extrude(symmetric([(0, -0.27), (0.28, -0.27), *crown]), depth, 0.012).move(z=-depth / 2)
    trunk = slab(waist, long + 0.04, depth - 0.04, 0).move(0, -0.26 - long / 2, -0.02)
    trunk |= slab(0.54, 0.13, depth + 0.06, 0.02).move(0, -0.31 - long, 0.03)
    pane = decal(oblong(waist - 0.1, long - 0.09, 0.04), DARK.mix(case, 0.25))
    pane |= _bob(long - 0.2, trim, rng.uniform(-9, 9)).move(y=long / 2 - 0.06)
    mouldings = box(0.6, 0.04, depth + 0.04, 0.012).move(y=-0.28) | ball(0.045).move(y=crown[-1, 1] + 0.02)
    body = (
        (hood | trunk).paint(case)
        | pane.move(0, -0.26 - long / 2, -0.02)
        | mouldings.move(z=-depth / 2).paint(trim)
    )
    return body | _face(rng, 0.22, trim).move(y=0.01) | behind(_works(rng, trim), depth)
