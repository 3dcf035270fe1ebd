"""Robots: a head, a trunk and arms, on one of several undercarriages."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    box,
    cylinder,
    extrude,
    hull,
    lathe,
    natural,
    one_of,
    ring,
    rod,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, heart, pick, star, stud

_DARK = "#22242b"


class _Livery(NamedTuple):
    """The paints of one robot."""

    shell: Paint
    trim: Paint
    joint: Paint
    light: Paint


@toy("tin", "tracked", "unicycle", "walker", "giant")
def robot(rng: np.random.Generator, plan: str) -> Shape:
    """A friendly machine with a face, a control panel and grippers."""
    shell = natural(rng, "silver", "lightsteelblue", "whitesmoke")
    shell = pick(rng, shell.metallic(), shell.glossy(), shell)
    joint = pick(rng, hardware(rng), one_of(rng, "#4a4e58"))
    livery = _Livery(shell, enamel(rng, shell), joint, one_of(rng, "cyan", "yellow", "springgreen", "orange"))
    giant = plan == "giant"
    half = rng.uniform(0.15, 0.2) + 0.05 * giant
    tall = rng.uniform(0.22, 0.28) if plan == "walker" else rng.uniform(0.28, 0.38)

    forms = {
        "tin": ("box", "box", "barrel"),
        "unicycle": ("egg", "barrel"),
        "walker": ("egg", "barrel"),
        "giant": ("wedge",),
    }
    trunk = _trunk(rng, pick(rng, *forms.get(plan, ("box", "barrel", "wedge"))), half, tall, livery)
    shoulder, _ = trunk.hit((0, 0, 0.72 * tall), (0, 1, 0))
    arms = _arms(rng, shoulder, rng.uniform(0.045, 0.058) if giant else rng.uniform(0.026, 0.038), livery)

    stretch = rng.uniform(0.02, 0.13 if plan == "tracked" else 0.05)
    neck = rod((0, 0, tall - 0.03), (0, 0, tall + stretch + 0.04), 0.045).paint(joint)
    head = _head(rng, rng.uniform(0.11, 0.14) if giant else rng.uniform(0.14, 0.21), livery)
    head = head.turn(x=rng.uniform(-7, 7), z=rng.uniform(-20, 20)).move(z=tall + stretch)

    undercarriage = {"tracked": _tracks, "unicycle": _wheel, "walker": _spider_legs}.get(plan, _legs)
    trunk |= _panel(rng, trunk, half, tall, livery)
    return trunk | arms | neck | head | undercarriage(rng, half, livery)


def _trunk(rng: np.random.Generator, form: str, half: float, tall: float, livery: _Livery) -> Shape:
    """A belted body standing on z = 0."""
    if form == "box":
        trunk = box(1.5 * half, 2 * half, tall, rng.uniform(0.015, 0.06)).move(z=tall / 2)
    elif form == "barrel":
        trunk = cylinder(half * rng.uniform(0.9, 1.15), tall, half * rng.uniform(0.8, 1), round=0.04)
    elif form == "egg":
        trunk = ball(1.1 * half, 1.15 * half, 0.58 * tall).move(z=tall / 2)
    else:
        chest = box(1.3 * half, 2 * half, 0.5 * tall, 0.04).move(z=0.75 * tall)
        trunk = hull(chest, box(half, 1.25 * half, 0.06, 0.02).move(z=0.03), crease_deg=30)
    return trunk.paint(livery.shell).paint(livery.trim, below(rng.uniform(0.12, 0.22) * tall))


def _panel(rng: np.random.Generator, trunk: Shape, half: float, tall: float, livery: _Livery) -> Shape:
    """Controls on the chest, and a wind-up key, jets or a battery on the back."""
    # Once placed on the chest, a part's x runs down and its y runs across.
    plate = (
        box(0.5 * tall, 1.15 * half, 0.09, 0.018).move(z=-0.028).paint(pick(rng, livery.trim, livery.joint))
    )
    buttons = union(stud(0.021, 0.03, any_colour(rng)).move(0.14 * tall, y * half) for y in (-0.36, 0, 0.36))
    dial = stud(0.042, 0.024, "ivory") | box(0.045, 0.012, 0.01).move(-0.012, 0, 0.024).turn(
        z=rng.uniform(-60, 60)
    ).paint("crimson")
    emblem = extrude(pick(rng, heart(0.048), star(0.058)), 0.056).turn(z=90).paint(livery.light)
    bars = union(box(0.07, 0.024, 0.05).move(y=0.04 * i).paint(livery.light) for i in range(-1, 2))
    front = (
        plate
        | buttons
        | pick(rng, dial.move(y=-0.035) | bars.scale(1, 0.45, 1).move(y=0.05), emblem, bars).move(
            x=-0.09 * tall
        )
    )

    key = rod((0, 0, -0.02), (0, 0, 0.11), 0.018) | ring(0.04, 0.016).turn(y=90).move(0, 0.048, 0.11).mirror()
    jet = (
        lathe([(0, -0.14), (0.05, -0.08), (0.05, 0.07), (0.03, 0.09), (0.048, 0.13)])
        .turn(y=90)
        .move(0, 0.05, 0.02)
    )
    jets = jet.paint(livery.trim).paint(livery.joint, stripes((1, 0, 0), 0.11, 0.08)).mirror()
    battery = (
        box(0.55 * tall, 1.1 * half, 0.12, 0.02)
        .paint(livery.trim)
        .paint(_DARK, stripes((1, 0, 0), (-0.04, 0, 0.04), 0.016))
    )
    back = pick(rng, key.turn(z=rng.uniform(0, 180)).paint(hardware(rng)), jets, battery)
    middle = (0, 0, 0.56 * tall)
    return front.place(trunk.hit(middle, (1, 0, 0))[0], (1, 0, 0)) | back.place(
        trunk.hit(middle, (-1, 0, 0))[0], (-1, 0, 0)
    )


def _head(rng: np.random.Generator, half: float, livery: _Livery) -> Shape:
    """A head standing on z = 0, with a face, ears and aerials."""
    tall, form = half * rng.uniform(1.25, 1.6), pick(rng, "box", "screen", "dome", "can", "orb")
    if form in ("box", "screen"):
        skull = box(1.5 * half, 2 * half, tall, 0.06 if form == "screen" else 0.025).move(z=tall / 2)
    elif form == "orb":
        skull = ball(0.9 * half, half, 0.56 * tall).move(z=tall / 2)
    elif form == "dome":
        skull = hull(cylinder(0.92 * half, 0.03), ball(0.9 * half, 0.9 * half, 0.6 * tall).move(z=0.6 * tall))
    else:
        skull = cylinder(0.9 * half, 1.1 * tall, round=0.025)
    skull = skull.paint(pick(rng, livery.shell, livery.shell, livery.trim))
    if form == "screen":
        skull |= (
            box(0.05, 1.6 * half, 0.72 * tall, 0.024)
            .move(0.75 * half - 0.012, 0, tall / 2)
            .paint(one_of(rng, _DARK).glossy())
        )

    def on_face(part: Shape, y: float, z: float) -> Shape:
        return part.place(*skull.hit((0, y * half, z * tall), (1, 0, 0)))

    size = half * rng.uniform(0.23, 0.31)
    if form == "screen":
        eyes = on_face(ball(size, 0.7 * size, 0.016).paint(livery.light), 0.38, 0.6).mirror()
    else:
        lens = stud(size, 0.02, livery.joint) | stud(
            0.78 * size, 0.026, pick(rng, livery.light, one_of(rng, "white"))
        )
        lens |= ball(0.42 * size, 0.42 * size, 0.012).move(z=0.026).paint(_DARK)
        eyes = (
            on_face(lens.scale(1.45), 0, 0.66) if rng.random() < 0.15 else on_face(lens, 0.4, 0.63).mirror()
        )
    if form == "screen" or rng.random() < 0.4:
        curve = [
            skull.hit((0, y * half, z * tall), (1, 0, 0))[0]
            for y, z in ((-0.34, 0.32), (-0.14, 0.24), (0.14, 0.24), (0.34, 0.32))
        ]
        mouth = sweep(curve, 0.012, blunt=True).paint(livery.light if form == "screen" else _DARK)
    else:
        teeth = union(box(0.13 * tall, 0.15 * half, 0.03).move(y=y * half) for y in (-0.3, -0.1, 0.1, 0.3))
        mouth = on_face(
            box(0.19 * tall, 0.88 * half, 0.06).move(z=-0.02).paint(_DARK) | teeth.paint("ivory"), 0, 0.24
        )

    temple, _ = skull.hit((0, 0, tall / 2), (0, 1, 0))
    crown, _ = skull.hit((0, 0, 0), (0, 0, 1))
    ear = stud(0.3 * half, 0.03, livery.trim) | cylinder(
        0.17 * half, 0.07, pick(rng, 0.008, 0.17 * half)
    ).paint(livery.joint)
    length = rng.uniform(0.08, 0.15)
    aerial = rod((0, 0, -0.02), (0, 0, length), 0.012).paint(livery.joint) | ball(0.03).move(z=length).paint(
        any_colour(rng).glossy()
    )
    beacon = stud(0.06, 0.02, livery.joint) | ball(0.045, 0.045, 0.07).move(z=0.02).paint(
        livery.light.glossy()
    )
    feelers = aerial.scale(1, 1, 1.3).place(temple + np.array([0, 0.015, 0.02]), (0, 0.35, 1)).mirror()
    top = pick(
        rng, aerial.place(crown), beacon.place(crown), feelers, aerial.place(crown, (0, 0.6, 1)).mirror()
    )
    return skull | eyes | mouth | ear.place(temple, (0, 1, 0)).mirror() | top


def _arms(rng: np.random.Generator, shoulder: np.ndarray, thick: float, livery: _Livery) -> Shape:
    """Two jointed or hose-like arms, each in a pose of its own."""
    length, hose = rng.uniform(0.12, 0.16), thick < 0.04 and rng.random() < 0.45
    gape = rng.uniform(0.02, 0.045)
    finger = (
        extrude(
            [
                (0, -0.01),
                (0.05, 0.01),
                (0.07, 0.055),
                (gape, 0.11),
                (gape - 0.012, 0.095),
                (0.04, 0.05),
                (0, 0.025),
            ],
            0.04,
        )
        .turn(x=90)
        .paint(livery.trim)
    )
    hand = finger.around(pick(rng, 2, 2, 3)).turn(z=90) | cylinder(thick + 0.012, 0.04).move(z=-0.025).paint(
        livery.trim
    )
    poses = [
        ((0, 0.5, -1), (0.4, 0.1, -1)),
        ((0, 0.6, -1), (1, 0.1, 0.1)),
        ((0.1, 1, 0), (0.2, 0.3, 1)),
        ((1, 0.7, -0.3), (1, 0, 0.4)),
    ]

    arms = Shape()
    for side in (1, -1):
        upper, lower = (length * np.array(d) / np.linalg.norm(d) for d in pick(rng, *poses))
        start = shoulder + np.array([0, 0.6 * thick, 0])
        elbow, wrist = start + upper, start + upper + lower
        if hose:
            arm = sweep([start, elbow, wrist], thick, blunt=True).paint(livery.joint)
            rib = cylinder(thick + 0.009, 0.022).paint(livery.shell)
            arm |= (
                rib.place(start + 0.55 * upper, upper)
                | rib.place(elbow, upper + lower)
                | rib.place(elbow + 0.45 * lower, lower)
            )
        else:
            arm = (rod(start, elbow, 0.75 * thick) | ball(1.15 * thick).move(*elbow)).paint(livery.joint)
            arm |= rod(elbow + 0.15 * lower, wrist - 0.05 * lower, 1.1 * thick, 1.35 * thick).paint(
                livery.shell
            )
        arm |= ball(1.7 * thick).move(*start).paint(livery.trim) | hand.scale(0.55 + 14 * thick).place(
            wrist, lower
        )
        arms |= arm.scale(1, side, 1)
    return arms


def _legs(rng: np.random.Generator, half: float, livery: _Livery) -> Shape:
    """Two legs in big boots, standing or in mid-stride."""
    length, thick, stride = (
        rng.uniform(0.2, 0.34),
        half * rng.uniform(0.26, 0.36),
        pick(rng, 0, rng.uniform(8, 20)),
    )
    shin = pick(
        rng,
        box(2 * thick, 2 * thick, 0.5 * length, 0.015).move(z=0.25 * length),
        cylinder(1.25 * thick, 0.5 * length, thick),
    )
    boot = box(0.12 + 1.6 * thick, 2.6 * thick, 0.085, 0.03).paint(livery.trim).paint(_DARK, below(-0.022))
    leg = (rod((0, 0, 0.04), (0, 0, -length), 0.65 * thick) | ball(thick).move(z=-0.42 * length)).paint(
        livery.joint
    )
    leg |= shin.move(z=-length).paint(livery.shell) | boot.move(0.035, 0, -length - 0.02)
    splay = rng.uniform(3, 10)
    return union(leg.turn(x=side * splay, y=side * stride).move(y=side * 0.48 * half) for side in (1, -1))


def _tracks(rng: np.random.Generator, half: float, livery: _Livery) -> Shape:
    """A pair of caterpillar tracks, flat or triangular."""
    reach, radius = rng.uniform(0.14, 0.21), rng.uniform(0.06, 0.08)
    axles = [(-reach, -0.13), (reach, -0.13), (0, -0.13) if rng.random() < 0.5 else (-0.04, -0.02)]
    drum = cylinder(radius, 0.11).move(z=-0.055).turn(x=90)
    belt = hull(*(drum.move(x, 0, z) for x, z in axles))
    angles = np.linspace(0, 2 * np.pi, 11, endpoint=False)
    grips = (belt.hit((0, 0, -0.12), (2 * np.cos(a), 0, np.sin(a))) for a in angles)
    belt |= union(box(0.028, 0.118, 0.026).place(point, normal * (1, 0, 1)) for point, normal in grips)
    wheel = (stud(0.72 * radius, 0.012, livery.trim) | stud(0.02, 0.022, livery.joint)).turn(x=-90)
    track = belt.paint(one_of(rng, "#303138").matte()) | union(wheel.move(x, 0.055, z) for x, z in axles)
    chassis = box(1.5 * reach, 2 * half, 0.09, 0.02).move(z=-0.1) | cylinder(0.5 * half, 0.1).move(z=-0.08)
    return track.move(y=half + 0.03).mirror() | chassis.paint(livery.joint)


def _wheel(rng: np.random.Generator, half: float, livery: _Livery) -> Shape:
    """One fat wheel in a fork."""
    radius, width = rng.uniform(0.12, 0.18), half * rng.uniform(0.25, 0.4)
    tyre = cylinder(radius, 2 * width, round=0.04).move(z=-width).paint(one_of(rng, "#303138").matte())
    hub = (
        (stud(0.62 * radius, 0.008, livery.trim) | stud(0.032, 0.05, livery.joint)).move(z=width).mirror("z")
    )
    drop = radius + 0.06
    fork = sweep([(0, 0, 0.02), (0, width + 0.03, -0.07), (0, width + 0.035, -drop)], 0.024).mirror()
    return (tyre | hub).turn(x=90).move(z=-drop) | fork.paint(livery.shell)


def _spider_legs(rng: np.random.Generator, half: float, livery: _Livery) -> Shape:
    """Three to six bent legs around a turntable."""
    count = pick(rng, 3, 4, 4, 6)
    knee = np.array([half + rng.uniform(0.08, 0.14), 0, rng.uniform(-0.1, -0.03)])
    toe = knee + np.array([rng.uniform(0.03, 0.12), 0, -rng.uniform(0.18, 0.28)])
    leg = (rod((0, 0, -0.05), knee, 0.024) | cylinder(0.055, 0.04, 0.025).move(*toe - (0, 0, 0.02))).paint(
        livery.joint
    )
    leg |= ball(0.044).move(*knee).paint(livery.trim) | rod(knee, toe, 0.042, 0.02).paint(livery.shell)
    return leg.around(count).turn(z=180 / count) | cylinder(0.6 * half, 0.12, 0.8 * half).move(z=-0.09).paint(
        livery.joint
    )
