"""Deer and moose, which all have antlers."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Shape,
    above,
    ball,
    beyond,
    colour,
    limb,
    natural,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    LEAF,
    ear,
    hoof,
    lock,
    neckwear,
    puff,
    soft_muzzle,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Build,
    Coat,
    any_coat,
    cocked,
    galloping,
    posed,
)
from lsme_env.scenes.toys.faces import INK, eyes
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import facing, freckles


@toy("stag", "moose", "reindeer", "resting", "leaping", "plush-moose")
def deer_moose(rng: np.random.Generator, plan: str) -> Shape:
    """A slender deer with branching antlers, or a humped moose with broad ones."""
    coat = any_coat(rng, "#b5763c", "#8a5a33", "#c9955c", "#6b4a32")
    moose, plush = "moose" in plan, plan in ("reindeer", "plush-moose")
    if plush:
        length, girth, leg, ankle = rng.uniform((0.2, 0.13, 0.15, 0.04), (0.3, 0.165, 0.24, 0.052))
    elif moose:
        length, girth, leg, ankle = rng.uniform((0.26, 0.155, 0.28, 0.038), (0.36, 0.185, 0.36, 0.046))
    else:
        length, girth, leg, ankle = rng.uniform((0.26, 0.11, 0.26, 0.026), (0.34, 0.135, 0.35, 0.032))
    build = Build(length, girth, leg, ankle, hoof(ankle, coat.main.mix("#30241e", 0.8)))
    pose = "plush" if plush else "lying" if plan == "resting" else plan
    body = galloping(rng, build) if plan == "leaping" else posed(rng, pose, build)

    reach, lean = (body.girth + 0.09, 6) if plush else (0.27, 55) if moose else (rng.uniform(0.25, 0.31), 20)
    neck = body.long_neck(reach, lean)
    hide = body.trunk | sweep(neck, body.girth * np.array([0.8, 0.6, 0.5]))
    if plan == "moose":
        hide |= ball(girth, 0.75 * girth, 0.8 * girth).move(*(body.chest + girth * np.array([-0.3, 0, 0.5])))
    hide = hide.fuse().paint(coat.main)
    if plan != "moose":
        hide = hide.paint(coat.pale, body.bib)
    if plush:
        hide |= neckwear(rng, body, 0.68 * body.girth, "scarf", "bell", "none")
    elif not moose and rng.random() < 0.7:
        back = above(body.hips[2] + 0.2 * girth) & ~beyond((1, 0, 0), body.chest[0] - 0.06)
        hide |= freckles(rng, body.torso, 11, 0.021, back).paint(coat.pale)

    head = _moose_head(rng, coat) if moose else _deer_head(rng, coat, red_nose=plan == "reindeer")
    horn = natural(rng, "wheat", "#e6cf9f", "#7a5230")
    antler = _palm(rng) if moose else _beam(rng, 0.8 if plan in ("resting", "reindeer") else 1)
    head |= antler.paint(horn).move(-0.015, 0.04, 0.07).mirror()
    head = cocked(rng, head.scale(rng.uniform(1, 1.15) * (1.2 if plush else 1)).turn(z=10), neck[-1])
    scut = lock(0.12, 0.04).paint(coat.main if moose else coat.pale).place(ORIGIN, (-1, 0, 0.9))
    return hide | head | body.with_tail(scut)


def _deer_head(rng: np.random.Generator, coat: Coat, red_nose: bool) -> Shape:
    tip = (rng.uniform(0.13, 0.16), 0, -0.04)
    skull = sweep([ORIGIN, (0.085, 0, -0.028), tip], [0.1, 0.064, 0.04]).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (0.9, 0.8, 0.4), rng.uniform(0.026, 0.032), coat.main)
    skull = skull.paint(coat.pale, beyond((0.2, 0, -1), 0.062))
    nose = ball(0.036).paint(colour("#e0282a").glossy()) if red_nose else puff(0.025).paint(INK)
    flap = ear(LEAF, rng.uniform(0.13, 0.16), 0.042, coat.main, coat.pale).turn(x=-rng.uniform(62, 82))
    return skull | face | nose.move(*skull.hit(tip, (1, 0, 0.4))[0]) | flap.move(-0.025, 0.07, 0.03).mirror()


def _moose_head(rng: np.random.Generator, coat: Coat) -> Shape:
    length = rng.uniform(0.15, 0.19)
    skull = limb(ORIGIN, (length, 0, -0.04), 0.1, 0.072).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (0.7, 0.65, 0.7), rng.uniform(0.025, 0.03), coat.main)
    muzzle = soft_muzzle(np.array([0.105, 0.095, 0.09]), coat.main.mix(coat.pale, rng.uniform(0.1, 0.6)))
    beard = lock(0.13, 0.04).paint(coat.marks).place((0.05, 0, -0.08), (0, 0, -1))
    flap = ear(LEAF, 0.12, 0.036, coat.main, coat.skin).turn(x=-95).move(-0.025, 0.08, 0.015)
    return skull | face | muzzle.turn(y=15).move(x=length + 0.01, z=-0.055) | beard | flap.mirror()


def _beam(rng: np.random.Generator, size: float) -> Shape:
    """A deer's left antler, rooted at the origin."""
    span, height = size * rng.uniform((0.15, 0.27), (0.23, 0.36))
    path = np.array([(0, 0, 0), (-0.02, 0.4, 0.3), (-0.05, 0.85, 0.6), (-0.04, 1, 1)]) * (1, span, height)
    tines = [(path[1], (0.09, -0.02, 0.08)), (path[2], (0.03, -0.08, 0.11)), (path[2], (0, 0.11, 0.04))]
    if rng.random() < 0.5:
        tines.append((path[1], (-0.03, 0.11, 0.01)))
    branches = union(limb(root, root + np.multiply(reach, size), 0.019, 0.013) for root, reach in tines)
    return sweep(path, [0.024, 0.022, 0.021, 0.013]) | branches


def _palm(rng: np.random.Generator) -> Shape:
    """A moose's left antler: a scoop with fingers along its upper edge."""
    count, span = int(rng.integers(3, 5)), rng.uniform(0.27, 0.35)
    edge = [(0, -0.02), (0.45 * span, -0.015), (0.85 * span, 0.04)]
    for t in np.linspace(1, 0.36, count):
        y, z = t * span, 0.11 + 0.1 * t
        edge += [
            (y + 0.045 * t, z - 0.01),
            (y + 0.045 * t - 0.035, z),
            (y - 0.32 * span / (count - 1) - 0.005, z - 0.085),
        ]
    scoop = facing([*edge, (0, 0.03)], 0.04, round=0.009)
    return scoop.turn(y=-rng.uniform(5, 25), x=rng.uniform(0, 12))
