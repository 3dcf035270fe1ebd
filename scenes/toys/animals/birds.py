"""Penguins."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    any_colour,
    ball,
    extrude,
    lathe,
    limb,
    natural,
    one_of,
    ring,
    rounded,
    spline,
    spots,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.markings import finished
from lsme_env.scenes.toys.faces import eyes, rosy
from lsme_env.scenes.toys.toy import toy

_BUILDS = {
    "emperor": ((0.2, 0.26), (0.72, 0.82), (0.13, 0.16)),
    "chick": ((0.3, 0.37), (0.5, 0.58), (0.24, 0.29)),
    "rockhopper": ((0.23, 0.3), (0.58, 0.68), (0.18, 0.21)),
    "sliding": ((0.19, 0.25), (0.64, 0.76), (0.17, 0.21)),
}
"""The ranges of the body's radius, the body's height and the head's radius."""


@toy(*_BUILDS)
def penguin(rng: np.random.Generator, plan: str) -> Shape:
    """A pale-fronted bird with flippers and webbed feet, often dressed for the cold."""
    girth, height, skull = (rng.uniform(*limits) for limits in _BUILDS[plan])
    coat = finished(rng, natural(rng, "#23252e", "#2b3550", "#5c626e"), "fur", "cloth")
    if min(coat.rgb) > 0.6:
        coat = coat.mix("black", 0.3)
    front = coat.mix("white" if rng.random() < 0.45 else any_colour(rng, coat).mix("white", 0.6), 1)
    horn = one_of(rng, "darkorange", "gold", "tomato", "#f2a03c")

    body = _body(rng, girth, height, skull, coat, front)
    if plan == "emperor":
        body = body.blush(horn, spots((skull, 0, 0.92 * height), 0.6 * skull), 0.18)
    shoulder = body.hit((0, 0, 0.7 * height), (0, 1, 0))[0] - (0, 0.035, 0)
    flipper, lift = _flipper(rng.uniform(0.48, 0.6) * height, coat), rng.uniform(28, 75)
    wave = rng.uniform(100, 130) if plan != "sliding" and rng.random() < 0.3 else lift
    body |= flipper.turn(x=lift).move(*shoulder) | flipper.turn(x=wave).move(*shoulder).scale(1, -1, 1)
    tip = (-0.75 * girth, 0, -0.05) if plan == "sliding" else (-girth - 0.08, 0, 0.05)
    body |= sweep([(-0.5 * girth, 0, 0.16), tip], [0.075, 0.018], flat=1.5).paint(coat)

    foot = _foot(rng.uniform(0.62, 0.8) * girth + 0.06).paint(horn).turn(z=rng.uniform(10, 30))
    head = _head(rng, plan, skull, coat, front, horn)
    if plan != "rockhopper" and rng.random() < 0.4:
        head |= _headwear(rng, skull, coat)
    if rng.random() < 0.5:
        body |= _neckwear(rng, body, height - (0.42 if plan == "chick" else 0.72) * skull, coat)

    if plan == "sliding":
        body |= foot.turn(y=80).move(0.03, 0.42 * girth, 0.05).mirror()
        return (body | head.turn(y=-82, x=rng.uniform(-8, 8)).move(x=-0.4 * skull, z=height)).turn(y=80)
    body |= foot.move(0.1 * girth, 0.36 * girth, 0.008).mirror()
    return body | head.turn(rng.uniform(-8, 8), rng.uniform(-12, 5), rng.uniform(-25, 25)).move(
        0.01, 0, height
    )


def _body(
    rng: np.random.Generator, girth: float, height: float, skull: float, coat: Paint, front: Paint
) -> Shape:
    """A pear standing on z = 0, with a pale bib."""
    chest = rng.uniform(0.82, 0.95) * girth
    profile = [(0, 0), (0.66 * girth, 0.05 * height), (girth, 0.32 * height), (chest, 0.65 * height)]
    body = lathe(spline([*profile, (0.72 * skull, 0.97 * height)])).paint(coat)
    return body.paint(
        front, spots((girth, 0, 0.47 * height), girth, (1.15, 1, rng.uniform(0.5, 0.62) * height / girth))
    )


def _flipper(length: float, coat: Paint) -> Shape:
    """A paddle that hangs from the origin."""
    paddle = sweep([(0, 0, 0), (0, 0, -0.45 * length), (-0.04, 0, -length)], [0.06, 0.085, 0.028], flat=0.42)
    return paddle.warp(lambda x, y, z: (x, y + 0.25 * z * z, z)).paint(coat)


def _foot(length: float) -> Shape:
    """Three webbed toes that point along +x from the heel."""
    toes = [(0.92, -0.36), (0.86, -0.13), (1.08, 0), (0.86, 0.13), (0.92, 0.36)]
    outline = length * np.array([(0, -0.12), (0.68, -0.36), *toes, (0.68, 0.36), (0, 0.12)])
    return extrude(rounded(outline, 0.02), 0.05, 0.012)


def _head(
    rng: np.random.Generator, plan: str, radius: float, coat: Paint, front: Paint, horn: Paint
) -> Shape:
    """A head centred on the origin."""
    head = ball(radius).paint(coat)
    gaze = (1, rng.uniform(0.4, 0.5), 0.26)
    if plan == "emperor":
        ear = radius * np.array([-0.1, 0.9, -0.35])
        head, gaze = (
            head.paint(horn.mix("gold", 0.5), spots([ear, ear * (1, -1, 1)], 0.45 * radius)),
            (1, 0.75, 0.35),
        )
    elif plan != "rockhopper" or rng.random() < 0.7:
        mask = radius * np.array([(0.88, 0.42, 0.15), (0.88, -0.42, 0.15), (0.9, 0, -0.4)])
        head = head.paint(front, spots(mask, radius * np.array([0.5, 0.5, 0.66])))
        head = rosy(head, ORIGIN, (1, 0.62, -0.2), 0.16 * radius)

    reach = radius * {"emperor": 0.95, "chick": 0.33}.get(plan, 0.55) * rng.uniform(0.85, 1.2)
    path = np.array([(0.8 * radius, 0, 0), (radius + 0.45 * reach, 0, 0), (radius + reach, 0, -0.16 * reach)])
    bill = sweep(path, [0.022 + 0.14 * radius, 0.012 + 0.12 * radius, 0.01], flat=1.3).paint(horn.glossy())
    jaw = bill.scale(0.92, 0.85, 0.7).turn(y=rng.uniform(12, 20))
    face = bill.turn(y=5) | jaw | eyes(rng, head, ORIGIN, gaze, 0.012 + 0.14 * radius, coat)

    if plan == "rockhopper":
        plume = sweep(
            radius * np.array([(0, 0, 0), (-0.3, 0.55, 0.16), (-0.7, 1.05, 0.15)]), [0.014, 0.028, 0.01]
        )
        crest = union(plume.turn(x=tilt) for tilt in (-22, 0, 22)).move(*radius * np.array([0.72, 0.3, 0.6]))
        face |= crest.paint(natural(rng, "gold").mix("yellow", 0.3)).mirror()
    if plan in ("chick", "rockhopper"):
        quill = limb((0, 0, 0.85 * radius), (0.035, 0, radius + 0.06), 0.026, 0.011)
        face |= quill.paint(coat).around(3)
    return head | face


def _headwear(rng: np.random.Generator, radius: float, coat: Paint) -> Shape:
    """A bobble hat or earmuffs, for a head centred on the origin."""
    wool = any_colour(rng, coat).matte("cloth")
    trim = any_colour(rng, wool).matte("fur")
    if rng.random() < 0.35:
        arch = np.radians(np.linspace(0, 180, 5))
        band = sweep(
            1.04 * radius * np.column_stack([0 * arch, np.cos(arch), np.sin(arch)]), 0.018, blunt=True
        )
        return (
            band.paint(wool)
            | ball(0.36 * radius, 0.27 * radius, 0.36 * radius).paint(trim).move(y=radius).mirror()
        )
    top = rng.uniform(1.25, 1.6)
    hat = lathe(radius * np.array([(0.86, 0.55), (0.78, 0.85), (0.45, 0.9 * top), (0, top)])).paint(wool)
    cuff = lathe(radius * np.array([(0.85, 0.48), (0.96, 0.54), (0.93, 0.72), (0.75, 0.78)]), crease_deg=80)
    return (hat | (cuff | ball(0.24 * radius).move(z=(top + 0.12) * radius)).paint(trim)).turn(y=-18)


def _neckwear(rng: np.random.Generator, body: Shape, level: float, coat: Paint) -> Shape:
    """A striped scarf or a bow tie, at a height on the body."""
    cloth = any_colour(rng, coat).matte("cloth")
    throat, normal = body.hit((0, 0, level - 0.03), (1, 0, 0))
    if rng.random() < 0.4:
        wing = limb((0, 0, 0.012), (0, 0.075, 0.005), 0.014, 0.046).scale(1, 1, 0.6)
        return (wing.mirror() | ball(0.027).move(z=0.012)).paint(cloth).place(throat, normal)
    path = [body.hit((0, 0, level - drop), (1, 0.55, 0))[0] for drop in (0, 0.1, 0.21)]
    end = sweep(np.array(path), 0.026, flat=1.9, blunt=True).paint(cloth)
    end = end.paint(
        any_colour(rng, cloth).matte("cloth"), stripes((0, 0, 1), [level - 0.1, level - 0.17], 0.035)
    )
    return end | ring(0.5 * throat[0], 0.02).scale(1.9, 1.9, 2.1).paint(cloth).move(z=level)
