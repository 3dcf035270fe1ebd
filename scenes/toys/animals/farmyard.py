"""Pigs and sheep."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    below,
    beyond,
    box,
    cylinder,
    lathe,
    limb,
    natural,
    rod,
    spots,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    LEAF,
    POINTED,
    ear,
    hoof,
    neckwear,
    on_wheels,
    puff,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Body,
    Build,
    Coat,
    any_coat,
    cocked,
    galloping,
    lying,
    posed,
    sitting,
    standing,
    upright,
)
from lsme_env.scenes.toys.faces import INK, button, eyes, rosy, smile
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles, hardware, pick, stud


@toy("porker", "piggy-bank", "plush", "wallowing", "piglet")
def pig(rng: np.random.Generator, plan: str) -> Shape:
    """A stout pig with a flat snout and a corkscrew tail."""
    coat = any_coat(rng, "#f5a9b4", "#f7c1b5", "#ee93a8")
    if plan == "piggy-bank":
        return _piggy_bank(rng, coat)
    low, high = {
        "plush": ((0.2, 0.16, 0.1, 0.05), (0.3, 0.2, 0.2, 0.06)),
        "piglet": ((0.2, 0.14, 0.12, 0.042), (0.3, 0.17, 0.17, 0.05)),
    }.get(plan, ((0.22, 0.19, 0.15, 0.045), (0.4, 0.24, 0.2, 0.058)))
    length, girth, leg, ankle = rng.uniform(low, high)
    build = Build(length, girth, leg, ankle, hoof(ankle, coat.main.mix("#40241e", 0.55)))
    if plan == "piglet":
        body = sitting(rng, build)
    elif plan == "plush":
        body = upright(rng, build, pick(rng, "down", "hailing"), seated=rng.random() < 0.6)
    else:
        body = lying(rng, build._replace(leg=0.6 * leg)) if plan == "wallowing" else standing(rng, build)

    trunk, pattern = body.trunk.fuse().paint(coat.main), rng.random()
    erect = plan in ("plush", "piglet")
    if erect:
        trunk = trunk.paint(coat.pale, body.bib) | neckwear(
            rng, body, 0.7 * body.girth, "bow", "scarf", "none"
        )
    elif pattern < 0.35:
        trunk = trunk.paint(
            coat.marks, spots([point for point, _ in body.torso.scatter(rng, 6, 0.24)], 0.065)
        )
    elif pattern < 0.55:
        trunk = trunk.paint(coat.pale, stripes((1, 0, 0), 0.3 * length, 0.17))
    size = rng.uniform(0.92, 1.12) * (1 if erect else 1.12)
    neck = body.nape(0.1 * size) if erect else body.chest + girth * np.array([0.95, 0, 0.45])
    head = cocked(rng, _pig_head(rng, coat, ball(0.17, 0.19, 0.17)).scale(size).turn(z=14), neck)
    return trunk | head | body.with_tail(_corkscrew(rng).paint(coat.main))


@toy("ewe", "ram", "plush", "lying", "lamb", "pull-along")
def sheep(rng: np.random.Generator, plan: str) -> Shape:
    """A cloud of wool on thin legs, with a narrow face and drooping ears."""
    wool = natural(rng, "#f6f2e8", "#efe4cb", "#f6f2e8")
    wool = pick(rng, wool.matte("fur"), wool.matte(), wool)
    hide = pick(rng, wool.mix("#241c1c", 0.78), wool.mix("#241c1c", 0.7), any_colour(rng, wool)).grained(
        "plain"
    )
    coat = Coat(hide, wool, hide.mix("black", 0.5), hide.mix("#f7a1ae", 0.8))
    low, high = {
        "lamb": ((0.18, 0.125, 0.28, 0.03), (0.26, 0.145, 0.33, 0.036)),
        "plush": ((0.2, 0.14, 0.24, 0.04), (0.3, 0.165, 0.3, 0.048)),
        "pull-along": ((0.06, 0.19, 0.22, 0.03), (0.14, 0.22, 0.26, 0.038)),
    }.get(plan, ((0.18, 0.17, 0.22, 0.032), (0.32, 0.2, 0.29, 0.042)))
    length, girth, leg, ankle = rng.uniform(low, high)
    build = Build(length, girth, leg, ankle, hoof(ankle, coat.marks))
    body = upright(rng, build, "hailing") if plan == "plush" else posed(rng, plan, build)
    if plan == "lamb" and rng.random() < 0.5:
        body = galloping(rng, build)

    fleece = _fleece(rng, body, wool)
    tail = puff(0.06).scale(1.7, 0.9, 1).move(x=-0.06, z=0.02).paint(wool)
    size = rng.uniform(1, 1.2)
    neck = body.nape(0.1) if plan == "plush" else body.nape(0.08) + np.array([0.06, 0, -0.02])
    head = cocked(rng, _sheep_head(rng, coat, horned=plan == "ram").scale(size).turn(z=14), neck)
    animal = fleece | body.limbs.paint(hide) | head | body.with_tail(tail)
    return on_wheels(rng, animal, body.feet) if plan == "pull-along" else animal


def _piggy_bank(rng: np.random.Generator, coat: Coat) -> Shape:
    """All head: a glazed barrel with a slot, a coin and a stopper."""
    coat = coat._replace(main=coat.main.grained("plain").glossy())
    length, girth = rng.uniform((0.2, 0.17), (0.26, 0.195))
    barrel = ball(2 * length, 2 * girth, 2 * girth).scale(0.5)
    bank = _pig_head(rng, coat, barrel, forward=0.4 * length)
    bank -= box(0.13, 0.032, 0.06).paint(INK.matte()).move(x=-0.04, z=girth)
    if rng.random() < 0.7:
        bank |= cylinder(0.056, 0.018).paint(hardware(rng)).turn(x=90).move(-0.04, 0.009, girth + 0.015)
    if rng.random() < 0.6:
        bank |= freckles(rng, barrel, 12, 0.032, beyond((-1, 0, 0), -0.06)).paint(coat.marks)
    leg = rod((0.45 * length, 0.08, -0.1), (0.52 * length, 0.1, -girth - 0.035), 0.058, 0.042).paint(
        coat.main
    )
    leg = leg.paint(coat.marks, below(-girth - 0.01))
    stopper = stud(0.045, 0.008, coat.marks).place((0, 0, -girth), (0, 0, -1))
    tail = _corkscrew(rng).scale(0.7).paint(coat.main).move(x=0.02 - length, z=0.04)
    return bank | leg.mirror().mirror("x") | stopper | tail


def _pig_head(rng: np.random.Generator, coat: Coat, skull: Shape, forward: float = 0.0) -> Shape:
    """A face on a skull, whose features are set out from `forward` of its centre."""
    centre, radius, reach = (forward, 0, 0), rng.uniform(0.062, 0.078), rng.uniform(0.05, 0.08)
    tint = coat.main.mix("#f2788f", 0.55).grained("plain")
    snout = lathe([(1.1 * radius, -0.06), (radius, reach - 0.012), (0.85 * radius, reach)], 14).paint(
        coat.main
    )
    snout = snout.paint(tint, above(reach - 0.0125))
    nostril = (
        button(0.015, 0.005, 8)
        .scale(1.7, 0.9, 1)
        .paint(tint.mix(INK, 0.8))
        .move(0, 0.38 * radius, reach + 0.003)
    )
    nose = (
        (snout | nostril.mirror()).scale(1, 1.22, 1).place(skull.hit(centre, (1, 0, -0.1))[0], (1, 0, 0.08))
    )
    face = eyes(rng, skull, centre, (1, 0.58, 0.55), rng.uniform(0.027, 0.035), coat.main)
    face |= smile(skull, centre, 0.55, 0.85, 0.007)
    droop = pick(rng, 0.15, 0.45, 0.8)
    flap = ear(POINTED, rng.uniform(0.12, 0.16), 0.072, coat.main, tint, droop).turn(
        x=-30 - 20 * droop, y=15, z=10
    )
    ears = flap.move(*(0.92 * skull.hit(centre, (0.1, 0.7, 1))[0])).mirror()
    return rosy(skull.paint(coat.main), centre, (1, 1, -0.15), 0.045) | nose | face | ears


def _corkscrew(rng: np.random.Generator) -> Shape:
    t, radius = np.linspace(0, 1, 8), rng.uniform(0.048, 0.06)
    angle = 2.8 * np.pi * t
    coil = np.column_stack(
        [-0.07 - 0.12 * t, radius * np.sin(angle), 0.03 * t + radius * (1 - np.cos(angle))]
    )
    return sweep([(0.04, 0, -0.01), *coil], 0.018)


def _fleece(rng: np.random.Generator, body: Body, wool: Paint) -> Shape:
    """Curls spread evenly over the torso, along a golden spiral."""
    count, points = int(rng.integers(17, 23)), body.torso.points
    middle, extent = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0) / 2
    z, angle = np.linspace(0.97, -0.9, count), 2.4 * np.arange(count) + rng.uniform(0, 6)
    directions = np.column_stack([np.sqrt(1 - z * z) * np.cos(angle), np.sqrt(1 - z * z) * np.sin(angle), z])
    radius = 2.35 * extent.mean() / np.sqrt(count)
    curls = []
    for direction in directions * extent:
        point, normal = body.torso.hit(middle, direction)
        curls.append(puff(radius * rng.uniform(0.9, 1.12)).place(point - 0.45 * radius * normal, normal))
    return (body.torso | union(curls)).paint(wool)


def _sheep_head(rng: np.random.Generator, coat: Coat, horned: bool) -> Shape:
    tip = (rng.uniform(0.08, 0.11), 0, -0.06)
    skull = limb(ORIGIN, tip, 0.105, 0.068).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (1, 0.62, 0.25), rng.uniform(0.026, 0.032), coat.main, "cartoon")
    nose = puff(0.02).scale(0.8, 1.4, 0.85).paint(coat.skin).move(*skull.hit(tip, (1, 0, 0.15))[0])
    mouth = smile(skull, tip, 0.7, 0.55, 0.006).paint(coat.skin)
    flap = ear(LEAF, rng.uniform(0.12, 0.16), 0.042, coat.main, coat.skin).turn(
        x=-rng.uniform(92, 125), z=-10
    )
    topknot = puff(0.062).move(0.04, 0, 0.09).around(3).move(x=-0.005)
    side = flap.move(-0.01, 0.085, 0.03)
    if horned:
        t = np.linspace(0, 1, 7)
        angle, coil = 0.9 + 1.95 * np.pi * t, rng.uniform(0.095, 0.115) * (1 - 0.5 * t)
        path = np.column_stack([coil * np.cos(angle) - 0.04, 0.07 + 0.14 * t**0.6, coil * np.sin(angle)])
        side = sweep(path, 0.048 - 0.03 * t).paint(natural(rng, "tan", "#c99b55"))
    return skull | face | nose | mouth | side.mirror() | topknot.paint(coat.pale)
