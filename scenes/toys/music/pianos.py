"""The body plans of the piano. Each has its keys on z = 0, running forward from x = 0."""

import colorsys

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
    one_of,
    rod,
    rounded,
    spline,
    union,
)
from lsme_env.scenes.toys.workshop import enamel, facing, hardware, heart, pick, star, stud, symmetric, timber

_INK = "#19191d"
_KEY = 0.2
"""The length of a white key."""


def _lacquer(rng: np.random.Generator) -> Paint:
    """The finish of a case."""
    return pick(rng, natural(rng, "#202026", "ivory", "#5c2c1c").glossy(), timber(rng))


def _keyboard(half: float, count: int, case: Paint, rainbow: bool = False) -> Shape:
    """White and black keys on a bed, between two cheeks."""
    pitch = 2 * half / count
    white, black = box(_KEY + 0.02, pitch - 0.007, 0.04), box(0.62 * _KEY, 0.56 * pitch, 0.04).paint(_INK)
    parts = [box(_KEY, 2 * half, 0.02).move(_KEY / 2 - 0.006, 0, -0.022).paint(_INK)]
    for i in range(count):
        paint: Paint | str = Paint(colorsys.hsv_to_rgb(i / count, 0.65, 0.98)) if rainbow else "#fbf8ee"
        parts.append(white.paint(paint).move(_KEY / 2 - 0.01, (i + 0.5) * pitch - half, -0.015))
        if i % 7 not in (0, 3):
            parts.append(black.move(0.3 * _KEY, i * pitch - half, 0.012))
    bed = box(_KEY + 0.08, 2 * half + 0.06, 0.06, 0.012).move(_KEY / 2 - 0.02, 0, -0.058)
    cheek = extrude(rounded([(-0.04, -0.09), (0.225, -0.09), (0.225, 0.03), (-0.04, 0.09)], 0.04), 0.05, 0.01)
    return union(parts) | (bed | cheek.turn(x=90).move(y=half + 0.022).mirror()).paint(case)


def _music(rng: np.random.Generator, desk: Paint) -> Shape:
    """An open score that leans on a desk, standing at the origin."""
    note = facing(circle(1, 6) * (0.017, 0.013), 0.008) | box(0.007, 0.007, 0.05).move(0, 0.012, 0.025)
    notes = union(note.move(0.021, y, rng.uniform(0.05, 0.12)) for y in (-0.11, -0.05, 0.04, 0.1)).paint(_INK)
    pages = (
        box(0.02, 0.14, 0.18)
        .move(0.01, 0.073, 0.105)
        .mirror()
        .paint(one_of(rng, "white", "cornsilk").matte())
    )
    rest = box(0.026, 0.35, 0.2, 0.008).move(-0.003, 0, 0.08) | box(0.06, 0.36, 0.03, 0.008).move(x=0.015)
    return (rest.paint(desk) | pages | notes).turn(y=-14)


def _leg(rng: np.random.Generator, height: float, case: Paint, steel: Paint) -> Shape:
    """A leg that hangs from the origin."""
    turned = [(0.055, 0), (0.035, 0.22), (0.058, 0.36), (0.026, 0.85), (0.036, 0.95)]
    profile = np.array(pick(rng, turned, [(0.055, 0), (0.028, 0.95)])) * (1, -height)
    return lathe(profile, sides=pick(rng, 4, 10, 10)).paint(case) | ball(0.034).move(z=-height + 0.01).paint(
        steel
    )


def _pedals(rng: np.random.Generator, steel: Paint) -> Shape:
    """Two or three pedals that point forward from the origin."""
    pedal = ball(0.07, 0.023, 0.014).paint(steel)
    return union(pedal.move(0.04, y) for y in pick(rng, (-0.04, 0.04), (-0.06, 0, 0.06)))


def _wing(rng: np.random.Generator, half: float, long: float) -> np.ndarray:
    """The outline of a grand, straight on the bass side and curved on the treble."""
    tail = rng.uniform(-0.15, 0.25)
    curve = [
        (-0.1, 1),
        (-0.28, 0.93),
        (-0.52, tail + 0.2),
        (-0.85, tail - 0.05),
        (-1, -0.5),
        (-0.92, -0.9),
        (-0.7, -1),
    ]
    return np.array([(0, -half), (0, half), *spline(np.array(curve) * (long, half))])


def _tail(wing: np.ndarray, front: float, inset: float) -> np.ndarray:
    """The part of a `_wing` behind x = `front`, shrunk by `inset`."""
    along = np.roll(wing, -1, axis=0) - np.roll(wing, 1, axis=0)
    inner = wing + inset * along[:, ::-1] * (-1, 1) / np.linalg.norm(along, axis=1, keepdims=True)
    behind = inner[inner[:, 0] < front - 0.03]
    return np.array([(front, behind[-1, 1]), (front, wing[1, 1] - inset - 0.008), *behind])


def grand(rng: np.random.Generator) -> Shape:
    """A wing-shaped case on three legs, its lid usually propped over the strings."""
    half, long, height = rng.uniform(0.3, 0.4), rng.uniform(0.55, 0.9), rng.uniform(0.26, 0.42)
    case, steel, rim = _lacquer(rng), hardware(rng), rng.uniform(0.09, 0.13)
    side = half + 0.04
    outline = _wing(rng, side, long)

    body = extrude(outline, rim + 0.08, 0.01).move(z=rim / 2 - 0.04).paint(case)
    lid = extrude(_tail(outline, -0.12, -0.008), 0.028, 0.008).paint(case)
    opening = pick(rng, 0, *rng.uniform(22, 48, 5))
    if opening:
        well = extrude(_tail(outline, -0.135, 0.035), 0.1).move(z=rim)
        body -= well.paint(pick(rng, one_of(rng, "goldenrod"), any_colour(rng, case)))
        for y in np.linspace(-0.7, 0.5, 8) * side:
            end = well.hit((-0.15, y, rim), (-1, 0, 0))[0][0] + 0.01
            body |= box(-0.13 - end, 0.012, 0.02).move(end / 2 - 0.065, y, rim - 0.048).paint("ivory")
        body |= box(0.04, 1.5 * side, 0.04).move(-0.16, -0.02, rim - 0.045).paint("firebrick")
        angle = np.radians(opening)
        top = (-0.15, 1.7 * side * np.cos(angle) - side, rim + 1.7 * side * np.sin(angle))
        body |= rod((-0.1, side - 0.03, rim - 0.02), top, 0.014).paint(steel)
    lid = lid.move(y=side - 0.01).turn(x=opening).move(0, 0.01 - side, rim + 0.006)

    leg = _leg(rng, height, case, steel).move(z=-0.06)
    legs = leg.move(0.02, half - 0.03).mirror() | leg.move(-0.8 * long, -0.45 * side)
    lyre = rod((0, 0.04, -0.06), (0, 0.04, -height), 0.016).mirror() | box(0.07, 0.2, 0.055, 0.012).move(
        z=-height
    )
    pedals = lyre.paint(case) | _pedals(rng, steel).move(0.02, 0, -height)
    music = _music(rng, case).move(-0.04, 0, rim) if not opening or rng.random() < 0.6 else Shape()
    return body | lid | legs | pedals | music | _keyboard(half, int(rng.integers(11, 18)), case)


def upright(rng: np.random.Generator) -> Shape:
    """A tall panelled cabinet, perhaps with candles."""
    half, tall, drop, depth = (
        rng.uniform(0.33, 0.48),
        rng.uniform(0.2, 0.48),
        rng.uniform(0.34, 0.46),
        rng.uniform(0.17, 0.26),
    )
    case, steel = _lacquer(rng), hardware(rng)
    inlay = pick(rng, case.mix("white", 0.25), any_colour(rng, case))
    width = 2 * half + 0.08

    body = box(depth, width, tall + drop, 0.012).move(-depth / 2, 0, (tall - drop) / 2)
    body |= box(depth + 0.05, width + 0.05, 0.04, 0.014).move(-depth / 2, 0, tall)
    body |= box(depth + 0.25, 0.075, 0.055, 0.015).move(0.11 - depth / 2, half + 0.015, 0.015 - drop).mirror()
    body |= union(
        box(0.04, 0.05, tall + drop - 0.04).move(-depth, y * half, (tall - drop) / 2)
        for y in (-0.9, -0.3, 0.3, 0.9)
    )
    if rng.random() < 0.35:
        crest = symmetric([(0, 0), *spline([(half, 0), (0.5 * half, 0.05), (0.2 * half, 0.12), (0, 0.13)])])
        body |= facing(crest, 0.04, 0.008).move(0.04 - depth, 0, tall + 0.01)
    count = rng.integers(1, 4)
    panel = box(0.026, 2 * half / count - 0.06, tall - 0.13, 0.01)
    panels = union(panel.move(0, half * ((2 * i + 1) / count - 1), tall / 2 + 0.025) for i in range(count))
    panels |= box(0.026, 1.6 * half, drop - 0.22, 0.01).move(z=-drop / 2 - 0.02)
    panels |= box(0.012, 1.8 * half, tall + drop - 0.1).move(-depth, 0, (tall - drop) / 2)
    legs = _leg(rng, drop - 0.1, case, steel).scale(0.8, 0.8, 1).move(0.17, half, -0.07).mirror()

    extras = _music(rng, case).move(0.045, 0, 0.075) if rng.random() < 0.7 else Shape()
    if rng.random() < 0.4:
        candle = cylinder(0.025, 0.03, 0.045).paint(steel) | cylinder(0.018, 0.13).move(z=0.01).paint("ivory")
        candle |= ball(0.017, 0.017, 0.032).move(z=0.16).paint("orange")
        extras |= candle.move(-0.4 * depth, 0.8 * half, tall + 0.015).mirror()
    pedals = _pedals(rng, steel).move(z=0.04 - drop)
    return (
        body.paint(case)
        | panels.paint(inlay)
        | legs
        | extras
        | pedals
        | _keyboard(half, int(rng.integers(12, 20)), case)
    )


def nursery(rng: np.random.Generator) -> Shape:
    """A squat child's piano, with a few fat keys and an emblem."""
    half, depth, height = rng.uniform(0.24, 0.33), rng.uniform(0.2, 0.4), rng.uniform(0.12, 0.24)
    case = enamel(rng)
    accent, tall = enamel(rng, case), rng.uniform(0.14, 0.3)
    side = half + 0.04

    if rng.random() < 0.5:
        outline = _wing(rng, side, depth + 0.15)
        tall = 0.13
        body = extrude(outline, tall + 0.08, 0.02).move(z=tall / 2 - 0.04).paint(case)
        body |= extrude(outline * 1.03 + (0.008, 0), 0.04, 0.015).move(z=tall).paint(accent)
        feet = [(0.12, half - 0.03), (0.12, 0.03 - half), (-0.75 * (depth + 0.15), -0.4 * side)]
        body |= _music(rng, accent).move(-0.07, 0, tall + 0.02)
    else:
        body = box(depth, 2 * side, tall + 0.18, 0.015).move(-depth / 2, 0, tall / 2 + 0.01).paint(case)
        body |= (
            box(depth + 0.05, 2 * side + 0.05, 0.045, 0.018).move(-depth / 2, 0, tall + 0.11).paint(accent)
        )
        if rng.random() < 0.5:
            body |= _music(rng, accent).move(-0.4 * depth, 0, tall + 0.13)
        emblem = facing(pick(rng, heart(0.075), star(0.09)), depth + 0.024, 0.005).move(
            -depth / 2, 0, tall / 2 + 0.055
        )
        body |= (
            emblem.paint(accent)
            | stud(0.035, 0.018, any_colour(rng, case))
            .turn(y=90)
            .move(0, 0.68 * half, tall / 2 + 0.04)
            .mirror()
        )
        feet = [(x, y) for x in (0.13, 0.07 - depth) for y in (half - 0.03, 0.03 - half)]
    legs = union(limb((x, y, -0.07), (1.15 * x, 1.15 * y, -0.07 - height), 0.042, 0.028) for x, y in feet)
    return (
        body
        | legs.paint(accent)
        | _keyboard(half, int(rng.integers(7, 11)), case, rainbow=rng.random() < 0.55)
    )


def stage(rng: np.random.Generator) -> Shape:
    """An electric piano with speakers and controls, on a stand."""
    half, depth, height = rng.uniform(0.38, 0.5), rng.uniform(0.15, 0.24), rng.uniform(0.35, 0.55)
    case = enamel(rng)
    frame = pick(rng, hardware(rng), enamel(rng, case))

    body = box(depth + 0.02, 2 * half + 0.08, 0.16, 0.03).move(-depth / 2, 0, -0.002).paint(case)
    speaker = (
        stud(0.36 * depth, 0.008, frame)
        | stud(0.28 * depth, 0.012, _INK)
        | ball(0.022).move(z=0.008).paint(frame)
    )
    controls = speaker.move(y=half - 0.06).mirror() | box(0.08, 0.15, 0.02, 0.006).move(x=0.01).paint(
        one_of(rng, "aquamarine", "skyblue")
    )
    controls |= union(
        stud(0.02, 0.02, any_colour(rng, case)).move(0.02, y * half) for y in (-0.5, -0.33, 0.33, 0.5)
    )
    body |= controls.move(-depth / 2, 0, 0.078)
    if rng.random() < 0.55:
        body |= _music(rng, frame).move(0.02 - depth, 0, 0.08)

    reach = 0.7 * half
    if rng.random() < 0.55:
        stand = rod((0.012, reach, -0.1), (0.012, -reach, -height), 0.024)
        stand |= union(limb((-0.15, reach, z), (0.18, reach, z), 0.027) for z in (-0.1, -height))
    else:
        stand = union(
            limb((x, reach, -0.07), (1.8 * x, half + 0.03, -height), 0.028, 0.022) for x in (-0.1, 0.12)
        )
        stand |= rod(
            (-0.14, 0, -height / 2 - 0.035), (-0.14, (reach + half + 0.03) / 2, -height / 2 - 0.035), 0.016
        )
    return body | stand.mirror().paint(frame) | _keyboard(half, int(rng.integers(14, 22)), case)
