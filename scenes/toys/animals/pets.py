"""Bunnies, cats and dogs."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Region,
    Shape,
    above,
    ball,
    beyond,
    box,
    limb,
    one_of,
    patches,
    spots,
    stripes,
    sweep,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    LEAF,
    POINTED,
    ear,
    fluff,
    lips,
    neckwear,
    on_wheels,
    paw,
    whiskered_muzzle,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Body,
    Build,
    Coat,
    any_coat,
    leaping,
    lying,
    sitting,
    standing,
    upright,
)
from lsme_env.scenes.toys.faces import INK, eyes, rosy
from lsme_env.scenes.toys.toy import toy


@toy("standing", "sitting", "dachshund", "lying", "poodle")
def dog(rng: np.random.Generator, plan: str) -> Shape:
    """A dog with a long muzzle, a wet nose and a wagging tail."""
    coat = any_coat(rng, "#c98f4e", "#8a5a33", "#f3ede2", "#e2bb7c", "#4a403b")
    low, high = {
        "dachshund": ((0.48, 0.115, 0.09, 0.04), (0.64, 0.14, 0.12, 0.05)),
        "poodle": ((0.26, 0.105, 0.25, 0.03), (0.32, 0.125, 0.32, 0.036)),
    }.get(plan, ((0.26, 0.13, 0.15, 0.045), (0.4, 0.175, 0.26, 0.06)))
    length, girth, leg, ankle = rng.uniform(low, high)
    foot = paw(ankle, coat.pale if rng.random() < 0.6 else coat.main, coat.marks)
    if plan == "poodle":
        foot |= ball(0.062).paint(coat.pale.matte("fur")).move(z=0.07)
    pose = {"sitting": sitting, "lying": lying}.get(plan)
    build = Build(length, girth, leg, ankle, foot)
    playful = plan == "standing" and rng.random() < 0.3
    body = pose(rng, build) if pose else standing(rng, build, bow=0.8 * playful)

    trunk = (body.trunk | body.neck(0.7 * body.girth)).fuse().paint(coat.main)
    wag = (-rng.uniform(0.03, 0.16), rng.uniform(-0.08, 0.08), rng.uniform(0.14, 0.24))
    tail = sweep([(0.03, 0, 0), (-0.09, wag[1] / 3, 0.07), wag], [0.032, rng.uniform(0.025, 0.05), 0.018])
    tail = tail.paint(coat.main).paint(coat.pale, above(0.75 * wag[2]))
    if plan == "poodle":
        mane = fluff(rng, 1.25 * girth).move(*body.chest)
        tail |= (fluff(rng, 0.07).move(*wag)).paint(coat.pale.matte("fur"))
        trunk |= mane.paint(coat.pale.matte("fur"))
    else:
        trunk = _dog_markings(rng, trunk, body, coat)
        trunk |= neckwear(rng, body, 0.76 * body.girth, "tag", "tag", "scarf", "none")

    size = rng.uniform(0.8, 0.92) if plan in ("dachshund", "poodle") else rng.uniform(0.9, 1.15)
    animal = (
        trunk | body.with_tail(tail) | body.wear(rng, _dog_head(rng, plan, coat).scale(size), 0.14 * size)
    )
    pulled = plan == "dachshund" and rng.random() < 0.35
    return on_wheels(rng, animal, body.feet) if pulled else animal


@toy("sitting", "prowling", "loaf", "stretching", "lucky")
def cat(rng: np.random.Generator, plan: str) -> Shape:
    """A cat with pointed ears, whiskers and a long, curling tail."""
    coat = any_coat(rng, "#e8964a", "#8f9096", "#f4efe6", "#3d3a3d", "#c9a880")
    length, girth, leg, ankle = rng.uniform((0.26, 0.115, 0.16, 0.038), (0.38, 0.155, 0.25, 0.05))
    girth *= 1.2 if plan in ("loaf", "lucky") else 1
    foot = paw(ankle, coat.pale if rng.random() < 0.6 else coat.main, coat.skin)
    build = Build(length, girth, leg, ankle, foot)
    if plan == "sitting":
        body = sitting(rng, build)
    elif plan == "loaf":
        body = lying(rng, build._replace(length=0.75 * length, leg=0.3 * leg), rump=1.15)
    elif plan == "lucky":
        body = upright(rng, build._replace(leg=0.6 * leg), "waving", seated=rng.random() < 0.6)
    else:
        body = standing(rng, build, bow=0.9 * (plan == "stretching"))

    trunk = (body.trunk | body.neck(0.7 * body.girth)).fuse().paint(coat.main)
    pattern = rng.choice(["tabby", "calico", "plain"], p=(0.5, 0.25, 0.25))
    if pattern == "tabby":
        trunk = trunk.paint(coat.marks, _tabby(body))
    elif pattern == "calico":
        trunk = trunk.paint(coat.marks, patches(rng, 0.2, 0.35))
    trunk = trunk.paint(coat.pale, body.bib)
    collar = neckwear(rng, body, 0.76 * body.girth, "bell", "bow", "tag", "none", "none")

    size = rng.uniform(0.88, 1.15)
    head = body.wear(rng, _cat_head(rng, coat, pattern).scale(size), 0.12 * size)
    tail = _cat_tail(rng, coat, ringed=pattern == "tabby", resting=plan == "loaf")
    return trunk | collar | head | body.with_tail(tail)


@toy("crouching", "standing", "plush", "leaping")
def bunny(rng: np.random.Generator, plan: str) -> Shape:
    """A rabbit with long ears, buck teeth and a cotton tail."""
    coat = any_coat(rng, "#f5f1ea", "#b08c68", "#a9a6a6", "#dcc19b")
    length, girth, leg, ankle = rng.uniform((0.14, 0.13, 0.13, 0.04), (0.22, 0.175, 0.22, 0.052))
    build = Build(length, girth, leg, ankle, paw(ankle, coat.pale, coat.skin, rng.uniform(1.1, 1.4)))
    snack = Shape()
    if plan == "crouching":
        body = lying(rng, build._replace(leg=0.1 * leg), rump=rng.uniform(1.25, 1.45))
    elif plan == "leaping":
        body = leaping(rng, build._replace(length=length + 0.1, girth=0.88 * girth))
    else:
        arms = (
            "holding"
            if rng.random() < (0.7 if plan == "standing" else 0.2)
            else rng.choice(["down", "waving"])
        )
        body = upright(rng, build, arms, seated=plan == "plush")
        if arms == "holding":
            snack = _carrot(rng).turn(x=rng.uniform(45, 65)).move(1.3 * girth, 0, body.chest[2] - 0.3 * girth)

    trunk = (body.trunk | body.neck(0.65 * body.girth)).fuse().paint(coat.main)
    if rng.random() < 0.3:
        trunk = trunk.paint(coat.marks, patches(rng, 0.2, 0.3))
    trunk = trunk.paint(coat.pale, body.bib) | neckwear(
        rng, body, 0.74 * body.girth, "bow", "scarf", "none", "none"
    )
    tail = fluff(rng, rng.uniform(0.06, 0.085)).paint(coat.pale.matte("fur")).move(x=-0.05, z=-0.03)

    size = rng.uniform(0.88, 1.12)
    head = _bunny_head(rng, coat, lop=rng.random() < (0.5 if plan == "plush" else 0.15)).scale(size)
    return trunk | snack | body.with_tail(tail) | body.wear(rng, head, 0.11 * size)


def _dog_markings(rng: np.random.Generator, trunk: Shape, body: Body, coat: Coat) -> Shape:
    pattern = rng.choice(["spots", "patches", "saddle", "plain"])
    if pattern == "spots":
        centres = [point for point, _ in trunk.scatter(rng, 13, 0.12)]
        return trunk.paint(coat.marks, spots(centres, rng.uniform(0.032, 0.048, len(centres))))
    if pattern == "patches":
        trunk = trunk.paint(coat.marks, patches(rng, 0.22, 0.35))
    elif pattern == "saddle":
        back = body.trunk.hit(0.6 * body.hips + 0.4 * body.chest, (-0.3, 0, 1))[0]
        trunk = trunk.paint(coat.marks, spots(back, 1.15 * body.girth))
    return trunk.paint(coat.pale, body.bib)


def _dog_head(rng: np.random.Generator, plan: str, coat: Coat) -> Shape:
    slim = plan in ("dachshund", "poodle")
    snout, jaw = (
        rng.uniform((0.22, 0.06), (0.29, 0.072)) if slim else rng.uniform((0.15, 0.075), (0.23, 0.095))
    )
    skull = ball(0.17, rng.uniform(0.165, 0.19), 0.17).paint(coat.main)
    marking = rng.random()
    if marking < 0.3:
        skull = skull.paint(coat.marks, spots((0.13, 0.09, 0.06), 0.085))
    elif marking < 0.65:
        skull = skull.paint(coat.pale, stripes((0, 1, 0), 0, 0.05) & beyond((1, 0, 0), 0.01))
    tip = (snout, 0, -0.055)
    muzzle = sweep([(0.07, 0, -0.05), tip], [0.095, jaw], flat=1.12).paint(
        coat.pale if marking < 0.85 else coat.marks
    )
    nose = ball(0.032, 0.046, 0.033).paint(INK).move(*muzzle.hit(tip, (1, 0, 0.55))[0])
    face = nose | lips(
        muzzle, tip, [(1, 0, 0.3), (1, 0.04, -0.25), (1, 0.7, -0.55), (0.2, 1, -0.3), (-0.3, 1, 0)]
    )
    if rng.random() < 0.55:
        tongue = sweep([(0, 0, 0.01), (0.03, 0, -0.01), (0.038, 0, -0.04)], 0.014, flat=2.4).paint("#ee6f82")
        face |= tongue.move(snout + 0.35 * jaw, 0, -0.055 - 0.7 * jaw)
    face |= eyes(rng, skull, ORIGIN, (1, 0.52, 0.48), rng.uniform(0.033, 0.043), coat.main)

    fur = coat.marks if rng.random() < 0.65 else coat.main
    style = "floppy" if slim else rng.choice(["floppy", "floppy", "pricked", "folded"])
    if plan == "poodle":
        curls = fluff(rng, 0.085).scale(1, 0.8, 1.5).move(-0.01, 0.2, -0.04).mirror()
        ears = (curls | fluff(rng, 0.11).move(x=-0.02, z=0.18)).paint(coat.pale.matte("fur"))
    elif style == "floppy":
        drop, flare = rng.uniform(0.03, 0.16), rng.uniform(0.2, 0.25)
        path = [(0, 0.11, 0.125), (0, 0.185, 0.08), (0, flare, -drop)]
        # The flap is swept in the xz plane, where it can be flattened, and then turned to the side.
        flap = sweep([(y, 0, z) for _, y, z in path], [0.02, 0.027, 0.033], flat=rng.uniform(2, 2.6))
        ears = flap.turn(z=95).paint(fur).mirror()
    else:
        pricked = style == "pricked"
        flap = ear(POINTED, 0.17, 0.072, fur, coat.skin if pricked else None, curl=0 if pricked else 0.7)
        ears = (
            flap.turn(x=-25 if pricked else -50, y=0 if pricked else 25, z=15)
            .move(-0.02, 0.1, 0.115)
            .mirror()
        )
    return (skull | muzzle).fuse(0.04) | face | ears


def _tabby(body: Body) -> Region:
    """Stripes across the back, which taper to points on the flanks."""
    spine = body.chest - body.hips
    length = np.linalg.norm(spine)
    along = spine / length
    up = np.array([-along[2], 0, along[0]])
    middles = np.arange(-0.4 * body.girth, length + 0.02, 0.09) + body.hips @ along
    bands = stripes(along, middles, 0.038)
    return bands & beyond(up, body.hips @ up - 0.15 * body.girth)


def _cat_tail(rng: np.random.Generator, coat: Coat, ringed: bool, resting: bool) -> Shape:
    height, hook, side = rng.uniform(0.28, 0.42), rng.choice([-0.09, 0.05]), rng.uniform(-0.1, 0.1)
    path = [
        (0.03, 0, 0),
        (-0.11, 0, 0.07),
        (-0.13, side / 2, 0.65 * height),
        (-0.14 + hook / 4, side, height),
    ]
    path.append((-0.14 + 1.3 * hook, side, height + 0.02))
    radius = rng.uniform(0.026, 0.04)
    tail = sweep(path, radius * np.array([0.9, 1, 1.15, 1.2, 1])).paint(coat.main)
    if ringed:
        tail = tail.paint(coat.marks, stripes((0, 0, 1), np.array([0.3, 0.55, 0.8]) * height, 0.04))
    else:
        tail = tail.paint(coat.pale, above(0.8 * height))
    return tail.turn(x=rng.choice([-75, 75])) if resting else tail


def _cat_head(rng: np.random.Generator, coat: Coat, pattern: str) -> Shape:
    width = rng.uniform(0.185, 0.215)
    skull = ball(0.16, width, 0.16).warp(lambda x, y, z: (x, y * (1 - 0.6 * z), z)).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (1, 0.56, 0.2), rng.uniform(0.035, 0.043), coat.main)
    if pattern == "tabby":
        skull = skull.paint(coat.marks, stripes((0, 1, 0), [-0.048, 0, 0.048], 0.022) & above(0.1))
    elif pattern == "calico":
        skull = skull.paint(coat.marks, spots((0.07, 0.13, 0.1), 0.13))
    flap = ear(
        POINTED, rng.uniform(0.13, 0.18), 0.08, coat.main if pattern == "tabby" else coat.marks, coat.skin
    )
    ears = flap.turn(x=-rng.uniform(15, 30), z=12).move(0.01, 0.52 * width, 0.105).mirror()
    return skull | face | ears | whiskered_muzzle(coat, 3).move(x=0.14, z=-0.05)


def _bunny_head(rng: np.random.Generator, coat: Coat, lop: bool) -> Shape:
    depth = rng.uniform(0.16, 0.19)
    skull = ball(depth, 0.165, 0.155).warp(lambda x, y, z: (x, y * (1 - 0.9 * z), z)).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (1, 0.6, 0.28), rng.uniform(0.032, 0.042), coat.main)
    teeth = box(0.02, 0.022, 0.05).paint("white").move(0.02, 0.0125, -0.04).mirror()
    muzzle = (whiskered_muzzle(coat, rng.choice([0, 2])) | teeth).move(x=depth - 0.02, z=-0.04)

    length, width = rng.uniform((0.3, 0.055), (0.44, 0.075))
    fur = coat.marks if rng.random() < 0.2 else coat.main
    if lop:
        flap = (
            ear(LEAF, 0.9 * length, width, fur, coat.skin, curl=0.15)
            .turn(z=-25)
            .turn(x=-rng.uniform(115, 138))
        )
        ears = flap.move(0, 0.105, 0.09).mirror()
    else:
        splay, rake = rng.uniform((6, -30), (24, 0))
        left, right = (
            ear(LEAF, length, width, fur, coat.skin, curl)
            .turn(z=25)
            .turn(x=-splay, y=rake)
            .move(-0.02, 0.06, 0.12)
            for curl in (0, rng.choice([0, 0.1, 0.55]))
        )
        ears = left | right.scale(1, -1, 1)
    return rosy(skull, ORIGIN, (1, 0.95, -0.3), 0.04) | face | muzzle | ears


def _carrot(rng: np.random.Generator) -> Shape:
    root = limb((0, 0, 0.09), (0, 0, -0.15), 0.046, 0.016).paint(one_of(rng, "darkorange"))
    leaf = limb((0, 0, 0.12), (0.035, 0, 0.21), 0.012, 0.022).paint(one_of(rng, "forestgreen", "yellowgreen"))
    return root | leaf.around(3)
