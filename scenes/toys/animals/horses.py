"""Horses and ponies."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    below,
    beyond,
    box,
    cylinder,
    lathe,
    patches,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    POINTED,
    ear,
    lock,
    on_rockers,
    soft_muzzle,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Body,
    Build,
    Coat,
    any_coat,
    galloping,
    posed,
    standing,
)
from lsme_env.scenes.toys.faces import eyes
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, pick


@toy("saddled", "rocking", "rearing", "pony", "galloping", "lying")
def horse(rng: np.random.Generator, plan: str) -> Shape:
    """A horse with a long face, an arched neck, and a flowing mane and tail."""
    coat = any_coat(rng, "#9a5b2e", "#c58a4a", "#f1ece2", "#6b4430", "#a9a6a6")
    low, high = {
        "pony": ((0.2, 0.14, 0.17, 0.045), (0.28, 0.165, 0.22, 0.056)),
        "rocking": ((0.26, 0.12, 0.22, 0.034), (0.34, 0.145, 0.28, 0.042)),
    }.get(plan, ((0.3, 0.125, 0.3, 0.032), (0.38, 0.15, 0.38, 0.04)))
    length, girth, leg, ankle = rng.uniform(low, high)
    foot = lathe(ankle * np.array([(1.4, -1.05), (1.3, -0.3), (0.95, 0.5)]), 9).paint(
        coat.main.mix("#30241e", 0.75)
    )
    build = Build(length, girth, leg, ankle, foot)
    if plan in ("rearing", "galloping"):
        body = galloping(rng, build, rng.uniform(35, 50) * (plan == "rearing"))
    else:
        body = standing(rng, build, splay=0.06) if plan == "rocking" else posed(rng, plan, build)

    lean = {"rearing": 10, "galloping": 42, "pony": 20}.get(plan, 28) + rng.uniform(-6, 6)
    neck = body.long_neck(rng.uniform(0.3, 0.36) - 0.04 * (plan == "pony"), lean)
    hide = (body.trunk | sweep(neck, [0.92 * girth, 0.092, 0.072], flat=0.85)).fuse().paint(coat.main)
    ridden = plan in ("saddled", "rocking") or (plan != "lying" and rng.random() < 0.3)
    tack = any_colour(rng, unlike=coat.main)
    if ridden:
        hide |= _saddle(rng, body, tack)
    elif rng.random() < 0.4:
        hide = hide.paint(coat.pale, patches(rng, 0.24, 0.3))
    if plan not in ("lying", "galloping") and rng.random() < 0.5:
        hide = hide.paint(coat.pale, below(0.3 * leg))

    size = rng.uniform(1.15, 1.3) if plan == "pony" else rng.uniform(0.95, 1.1)
    head = _head(rng, coat, tack if ridden else None).scale(size).turn(z=rng.uniform(-16, 8))
    tail = _tail(rng, plan).paint(coat.marks)
    animal = hide | head.move(*neck[-1]) | _mane(rng, neck).paint(coat.marks) | body.with_tail(tail)
    return on_rockers(rng, animal, body.feet) if plan == "rocking" else animal


def _head(rng: np.random.Generator, coat: Coat, bridle: Paint | None) -> Shape:
    """Modelled level, and then lowered."""
    length = rng.uniform(0.19, 0.23)
    skull = sweep([(0.01, 0, 0), (0.55 * length, 0, 0), (length, 0, 0)], [0.095, 0.073, 0.06], 0.9).paint(
        coat.main
    )
    face = eyes(rng, skull, (0.03, 0, 0), (0.35, 1, 0.75), rng.uniform(0.025, 0.03), coat.main)
    if rng.random() < 0.6:
        skull = skull.paint(coat.pale, stripes((0, 1, 0), 0, 0.04) & above(0.02) & beyond((1, 0, 0), 0.03))
    if bridle:
        cheek = stripes((0, 0, 1), -0.02, 0.022) & ~beyond((1, 0, 0), 0.7 * length)
        skull = skull.paint(bridle, cheek) | cylinder(0.077, 0.024).paint(bridle).scale(1, 0.92, 1).turn(
            y=90
        ).move(x=0.65 * length)
    velvet = pick(rng, coat.pale, coat.main.mix("#30241e", 0.35), coat.main.mix(coat.skin, 0.5))
    face |= soft_muzzle(np.array([0.07, 0.066, 0.068]), velvet).move(x=length + 0.008, z=-0.002)
    flap = ear(POINTED, 0.115, 0.034, coat.main, coat.skin).turn(z=30).turn(x=-14).move(-0.005, 0.045, 0.065)
    forelock = lock(0.15, 0.04, curl=0.35).paint(coat.marks).place((-0.01, 0, 0.095), (1, 0, 0.1))
    return (skull | face).turn(y=rng.uniform(26, 40)) | flap.mirror() | forelock


def _mane(rng: np.random.Generator, neck: np.ndarray) -> Shape:
    """Locks along the crest of the neck, which fall to either side."""
    along = (neck[2] - neck[0]) / np.linalg.norm(neck[2] - neck[0])
    behind = np.array([-along[2], 0, along[0]])
    crest = neck + np.outer([0.125, 0.08, 0.06], behind) + np.outer([0.05, 0, 0.05], along)
    length, fall = rng.uniform((0.13, 0.25), (0.19, 0.9))
    locks = []
    for i, t in enumerate(np.linspace(0.45, 2, 6)):
        root = [np.interp(t, range(3), axis) for axis in crest.T]
        aim = behind + np.array([0, fall * (-1) ** i, -0.25])
        locks.append(lock(length * rng.uniform(0.85, 1.1), 0.054, curl=0.55).place(root, aim))
    return sweep(crest, 0.04) | union(locks)


def _tail(rng: np.random.Generator, plan: str) -> Shape:
    reach, drop = {"galloping": (0.36, 0.06), "lying": (0.28, 0.1), "pony": (0.2, 0.2)}.get(plan, (0.22, 0.3))
    side, full = rng.uniform((0, 0.055), (0.1, 0.075))
    path = [(0.02, 0, 0), (-0.1, 0, 0.05), (-0.75 * reach, side / 2, -0.35 * drop), (-reach, side, -drop)]
    return sweep(path, [0.026, 0.048, full, 0.012])


def _saddle(rng: np.random.Generator, body: Body, leather: Paint) -> Shape:
    """A seat on a blanket, with a buckled girth."""
    spine, r = body.chest - body.hips, 1.05 * body.girth
    barrel = (
        cylinder(r + 0.012, 0.19)
        .move(z=-0.095)
        .turn(y=90)
        .paint(any_colour(rng, unlike=leather).matte("cloth"))
    )
    blanket = barrel & box(0.3, 0.5, 0.3).move(z=0.13).paint(leather)
    seat = sweep([(-0.075, 0, r + 0.035), (-0.01, 0, r + 0.005), (0.06, 0, r + 0.03)], 0.03, flat=2.3)
    strap = cylinder(r + 0.02, 0.045).move(z=-0.022).turn(y=90)
    buckle = cylinder(0.028, 0.024).turn(x=-90).move(0, r + 0.004, -0.02).paint(hardware(rng))
    saddle = blanket | (seat | strap).paint(leather) | buckle.mirror()
    return saddle.turn(y=-np.degrees(np.arctan2(spine[2], spine[0]))).move(*(body.hips + 0.42 * spine))
