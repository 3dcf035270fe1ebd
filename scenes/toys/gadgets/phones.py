"""Telephones, from the rotary kind to the touch screen."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    ball,
    box,
    cylinder,
    hull,
    lathe,
    limb,
    rod,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.toys.gadgets.keys import DIALLING, key_bank, keycaps
from lsme_env.scenes.toys.gadgets.panels import (
    DARK,
    behind,
    decal,
    digits,
    dot,
    legible,
    oblong,
    plastic,
    reclined,
    rubber_feet,
    service_panel,
    slab,
    slats,
    tile,
)
from lsme_env.scenes.toys.gadgets.pictures import home_screen, hue
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick


@toy("rotary", "smart", "flip", "push_button", "brick")
def phone(rng: np.random.Generator, plan: str) -> Shape:
    """A desk telephone with its receiver and curly cord, or a mobile."""
    case = pick(rng, plastic(rng), enamel(rng))
    trim = plastic(rng, case)
    if plan in ("rotary", "push_button"):
        return _desk_phone(rng, case, trim, plan == "rotary").turn(z=14)
    mobile = {"smart": _smart, "flip": _flip, "brick": _brick}[plan](rng, case, trim)
    return reclined(mobile, 25 if plan == "flip" else 72, 16)


def _desk_phone(rng: np.random.Generator, case: Paint, trim: Paint, rotary: bool) -> Shape:
    """A sloping base with a dial or keys, and the receiver across its cradle."""
    width, tall = rng.uniform(0.56, 0.72), rng.uniform(0.34, 0.44)
    corner = rng.uniform(0.06, 0.1) if rotary else 0.03
    crown = box(0.24, width * (rng.uniform(0.6, 0.72) if rotary else 0.78), 0.2, corner).move(
        -0.17, 0, tall - 0.1
    )
    body = hull(slab(0.64, width, 0.09, 1.5 * corner, 0.02).move(z=0.09), crown).paint(case)
    body |= slab(0.66, width + 0.02, 0.04, 1.5 * corner).move(z=0.015).paint(trim)
    body |= behind(service_panel(rng, 0.4, 0.35, trim) | rubber_feet(0.48, width - 0.16), 0.025)
    point, normal = body.hit((0.125, 0, 0), (0, 0, 1))
    face = _dial(rng, case, trim) if rotary else _push_buttons(rng, trim)
    body |= face.turn(z=90).place(point, normal)

    reach, lift = width / 2 + rng.uniform(0, 0.05), tall + 0.12
    cradle = limb((-0.17, 0.12, tall - 0.05), (-0.17, 0.13, lift - 0.03), 0.04).mirror().paint(trim)
    receiver = _receiver(rng, reach, pick(rng, case, trim), rotary).move(-0.17, 0, lift)
    t = np.linspace(0, 1, 25)
    turn, bow = 2 * np.pi * 6 * t, np.sin(np.pi * t)
    coil = 0.045 * np.minimum(1, 4 * bow)
    cord = np.column_stack(
        [
            -0.15 + 0.3 * t + coil * np.cos(turn),
            reach + 0.04 - (reach - width / 2 + 0.08) * t**3 + 0.12 * bow + coil * np.sin(turn),
            0.05 + (lift - 0.17) * (1 - t) ** 1.4,
        ]
    )
    return body | cradle | receiver | sweep(cord, 0.017, blunt=True).paint(pick(rng, trim, DARK))


def _receiver(rng: np.random.Generator, reach: float, paint: Paint, cupped: bool) -> Shape:
    """A bowed grip along y, with an earpiece and a mouthpiece."""
    grip = sweep(
        [(0, -reach, -0.05), (0, -0.55 * reach, 0.015), (0, 0.55 * reach, 0.015), (0, reach, -0.05)], 0.055
    )
    radius = rng.uniform(0.11, 0.135)
    cup = lathe(spline([(0.85 * radius, -0.13), (radius, -0.09), (0.75 * radius, -0.02), (0, 0.03)]))
    if not cupped:
        cup = box(1.6 * radius, 1.6 * radius, 0.15, 0.04).move(z=-0.055)
    cup = cup.paint(paint) | behind(dot(0, 0, 0.6 * radius, DARK), 0.13)
    return grip.paint(paint) | cup.turn(x=-14).move(0, reach, -0.035).mirror()


def _dial(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A wheel of finger holes."""
    radius, wheel = rng.uniform(0.18, 0.21), pick(rng, legible(case), trim)
    hole = dot(0.7 * radius, 0, 0.17 * radius, legible(wheel))
    marks = union(hole.turn(z=20 + 34 * i) for i in range(9)) | dot(0, 0, 0.33 * radius, case, 2)
    marks |= tile(0.8 * radius, 0, 0.4 * radius, 0.02, hardware(rng), 4).turn(z=-25)
    return cylinder(radius, 0.09, round=0.01).move(z=-0.055).paint(wheel) | marks.move(z=0.035)


def _push_buttons(rng: np.random.Generator, trim: Paint) -> Shape:
    """Twelve keys on a plate."""
    keys = key_bank(DIALLING, 0.085, 0.028, keycaps(rng, trim), rng.random() < 0.4, lettered=True)
    return (slab(0.38, 0.38, 0.06).paint(trim) | keys.scale(1.25, 1, 1)).move(z=0.015)


def _keypad(rng: np.random.Generator, width: float, height: float, case: Paint) -> Shape:
    """A mobile's number keys, under those that answer and hang up."""
    pitch = height / 5.2
    keys = key_bank(DIALLING, pitch, 0.022, keycaps(rng, case), rng.random() < 0.4, lettered=True)
    calls = dot(0, 0, 0.5 * pitch, legible(case), 5)
    for x, paint in ((-0.33, "limegreen"), (0.33, "red")):
        calls |= decal(oblong(0.27 * width, 0.7 * pitch, 0.015), paint, 5).move(x=x * width)
    return keys.scale(width / (3 * pitch), 1, 1).move(y=-0.6 * pitch) | calls.move(y=2.1 * pitch)


def _display(rng: np.random.Generator, width: float, height: float) -> Shape:
    """A small screen with the signal's strength and a number."""
    glass = decal(oblong(width + 0.04, height + 0.04, 0.03), DARK)
    glass |= tile(0, 0, width, height, hue(rng.random()).mix("white", 0.4), 2)
    for i in range(4):
        tall = 0.08 * (i + 1) * height
        glass |= tile((0.11 * i - 0.38) * width, 0.1 * height + tall / 2, 0.07 * width, tall, DARK, 3)
    number = digits(str(rng.integers(100, 1000)), min(0.36 * width, 0.42 * height), DARK, 3)
    return glass | number.move(y=-0.2 * height)


def _lenses(rng: np.random.Generator, trim: Paint) -> Shape:
    """The cameras on a mobile's back."""
    count = int(rng.integers(1, 4))
    lens = dot(0, 0, 0.04, "silver", 5) | dot(0, 0, 0.027, DARK.glossy(), 6)
    bump = decal(oblong(0.12, 0.03 + 0.09 * count, 0.04), trim, 3)
    return bump | union(lens.move(y=0.09 * (i - (count - 1) / 2)) for i in range(count))


def _smart(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A slab of screen, perhaps in a bumper with ears."""
    width, depth, corner = rng.uniform(0.48, 0.6), rng.uniform(0.06, 0.09), rng.uniform(0.06, 0.12)
    chin = pick(rng, 0.06, 0.12)
    body = slab(width, 1, depth, corner, 0.018).paint(case) | home_screen(
        rng, width - 0.09, 1 - 2 * chin, case
    )
    body |= tile(0, 0.5 - 0.55 * chin, 0.15, 0.025, DARK, 3)
    if chin > 0.1:
        body |= dot(0, -0.44, 0.036, legible(case), 2)
    if rng.random() < 0.5:
        body |= slab(width + 0.05, 1.05, 0.6 * depth, corner + 0.02).move(z=-0.2 * depth).paint(trim)
        if rng.random() < 0.4:
            body |= ball(0.075, 0.09, 0.03).move(0.3 * width, 0.54, -depth / 2).mirror("x").paint(trim)
    body |= union(
        box(0.07, 0.1, 0.026, 0.008).move(width / 2 - 0.006, y, -depth / 2) for y in (0.14, 0.28)
    ).paint(trim)
    return body | behind(_lenses(rng, trim).move(0.12 - width / 2, 0.28) | dot(0, -0.05, 0.07, trim), depth)


def _flip(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """Two halves on a hinge."""
    width, long, corner = rng.uniform(0.33, 0.42), rng.uniform(0.54, 0.62), rng.uniform(0.05, 0.13)
    half = slab(width, long, 0.07, corner, 0.02).paint(case)
    lower = half | _keypad(rng, width - 0.09, long - 0.14, case) | behind(slats(0.2, 0.2, 3, trim), 0.07)
    upper = half | _display(rng, width - 0.12, 0.55 * long).move(y=-0.02)
    upper |= tile(0, long / 2 - 0.06, 0.12, 0.025, DARK) | behind(_lenses(rng, trim), 0.07)
    hinge = rod((-0.45 * width, 0, -0.015), (0.45 * width, 0, -0.015), 0.048).paint(trim)
    stub = limb((0.3 * width, -0.05, -0.06), (0.3 * width, rng.uniform(0.15, 0.3), -0.09), 0.026).paint(DARK)
    return lower.move(y=-long / 2) | hinge | stub | upper.move(y=long / 2).turn(x=rng.uniform(30, 55))


def _brick(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A thick bar with a stubby aerial."""
    width, depth, corner = rng.uniform(0.36, 0.46), rng.uniform(0.1, 0.2), rng.uniform(0.04, 0.15)
    body = slab(width, 0.9, depth, corner, 0.025).paint(case)
    body |= slab(width + 0.03, 0.93, 0.4 * depth, corner).move(z=-0.3 * depth).paint(trim)
    body |= _keypad(rng, width - 0.1, 0.45, case).move(y=-0.15) | _display(rng, width - 0.14, 0.2).move(
        y=0.215
    )
    body |= slats(0.13, 0.06, 2, legible(case)).move(y=0.39) | behind(
        service_panel(rng, width - 0.05, 0.5, case), depth
    )
    x = pick(rng, -0.26, 0.26) * width
    return body | limb((x, 0.38, -depth / 2), (x, rng.uniform(0.58, 0.76), -depth / 2), 0.038, 0.026).paint(
        DARK
    )
