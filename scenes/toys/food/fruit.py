"""Apples and bananas."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    above,
    any_colour,
    ball,
    beyond,
    box,
    circle,
    colour,
    cylinder,
    lathe,
    natural,
    one_of,
    patches,
    skin,
    spline,
    spots,
    sweep,
    union,
)
from lsme_env.scenes.toys.food.produce import (
    bent,
    calyx,
    crater,
    flesh_paint,
    peel_finish,
    pip,
    stalk_and_leaves,
)
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy

_APPLE_SKINS = ("#d0202a", "#b01828", "#8cc63a", "#e9c93c")
_BANANA_SKINS = ("#f8d530", "#f2c52c", "#c3d445")


@toy("whole", "bitten", "halved", "wormy", "core")
def apple(rng: np.random.Generator, plan: str) -> Shape:
    """A dimpled apple with a stalk and leaves, at some stage of being eaten."""
    height = rng.uniform(0.76, 1.08)
    peel = peel_finish(rng, natural(rng, *_APPLE_SKINS))
    flesh = flesh_paint(rng, peel)
    body = _apple_body(rng, height, peel)
    crown = stalk_and_leaves(rng).move(z=0.3 * height)

    if plan == "bitten":
        for bearing in rng.uniform(-20, 60) + np.array([0, 110, 215])[: rng.integers(1, 4)]:
            body -= crater(rng.uniform(0.25, 0.33), flesh).turn(y=90 - rng.uniform(0, 20), z=bearing)
    elif plan == "halved":
        body = _cut_open(rng, body, flesh, height)
    elif plan == "wormy":
        body |= _worm(rng).place(*body.hit((0, 0, 0), (1, rng.uniform(-0.5, 0.8), rng.uniform(0.1, 0.5))))
    elif plan == "core":
        body = _gnawed(rng, body, flesh, height)
    return body | crown | calyx().move(z=-0.38 * height)


def _apple_body(rng: np.random.Generator, height: float, peel: Paint) -> Shape:
    taper, lobes, lean = rng.uniform(0.72, 1), rng.uniform(0.02, 0.09), rng.uniform(-0.12, 0.12)
    foot = [(0, -0.38), (0.09, -0.43), (0.22 * taper, -0.5), (0.42 * taper, -0.34)]
    profile = spline([*foot, (0.5, 0.1), (0.43, 0.37), (0.25, 0.49), (0.1, 0.43), (0, 0.32)]) * (1, height)

    def knobbly(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        knobs = lobes * np.cos(5 * np.arctan2(y, x)) * np.hypot(x, y) * (1.4 - 1.6 * z)
        return x, y, z * (1 + knobs + lean * y)

    body = lathe(profile, 30).warp(knobbly).paint(peel)
    cheek = natural(rng, "#f0c93a", "#e8602c")
    marking = rng.integers(4)
    if marking == 0:
        streaks = rng.uniform(-0.2, 0.5, 30)
        bearings = np.linspace(-np.pi, np.pi, 30, endpoint=False)
        streaked = Region(
            lambda p: np.interp(np.arctan2(p[:, 1], p[:, 0]), bearings, streaks) - 0.4 * p[:, 2], ()
        )
        return body.blush(cheek, streaked, 0.7)
    if marking == 1:
        return body.blush(peel.mix(cheek, 0.8), above(0.36 * height), 0.4)
    return body.blush(peel.mix(cheek, 0.85), beyond(rng.normal(size=3), 0.22), 0.6)


def _cut_open(rng: np.random.Generator, body: Shape, flesh: Paint, height: float) -> Shape:
    """Half of the apple, or three quarters, with the pips showing."""
    heart = spots((0, 0, -0.02), 0.19, (1, 1, 1.2 * height))
    quarter = rng.random() < 0.4
    knife = box(0.8, 0.8 if quarter else 1.4, 1.4).move(0.435, 0.435 if quarter else 0)
    body -= knife.paint(flesh).paint(flesh.mix("#c9973a", 0.3), heart)
    if quarter:
        return (body | pip().move(0.03, 0.12) | pip().move(0.12, 0.03)).turn(z=-20)
    pips = pip().scale(0.6, 1, 1).turn(x=14).move(0.037, 0.075, -0.02).mirror()
    return body | pips


def _gnawed(rng: np.random.Generator, body: Shape, flesh: Paint, height: float) -> Shape:
    waist, reach = rng.uniform(0.14, 0.24), rng.uniform(0.24, 0.3) * height
    half = [(0.8, 1.1 * reach), (0.43, reach), (waist + 0.11, 0.8 * reach), (waist + 0.025, 0.4 * reach)]
    profile = [(0.8, -1), *((r, -z) for r, z in half), (waist, 0), *half[::-1], (0.8, 1)]
    marks = int(rng.integers(6, 9))

    def toothed(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        return x, y, z * (1 - 0.11 * np.cos(marks * np.arctan2(y, x)))

    left = mould(profile, lobed(marks, 0.14), 4 * marks).warp(toothed).paint(flesh)
    return (body & left) | pip().move(x=0.9 * waist).around(int(rng.integers(3, 6)))


def _worm(rng: np.random.Generator) -> Shape:
    """A worm that comes out of a hole along +z, and rears toward -x."""
    paint, reach = any_colour(rng), rng.uniform(0.85, 1.25)
    centres = reach * np.array([(0, 0, 0.01), (0, 0, 0.08), (-0.04, 0.01, 0.145), (-0.11, 0.02, 0.18)])
    body = union(
        ball(0.066).move(*c).paint(paint.mix("white", 0.35 * (i % 2))) for i, c in enumerate(centres)
    )
    head = ball(0.098).paint(paint)
    eye = ball(0.033).paint("white") | ball(0.019).move(z=0.022).paint(colour("#151515").glossy())
    head |= eye.place((-0.035, 0.038, 0.07), (-0.2, 0.2, 1)).mirror()
    head |= sweep([(0.018, -0.04, 0.084), (0.04, 0, 0.087), (0.018, 0.04, 0.084)], 0.01).paint("#5a1a1a")
    hole = cylinder(0.105, 0.05).move(z=-0.044).paint("#3a2212")
    return hole | body | head.move(*(centres[-1] + (-0.1, 0, 0.03)))


@toy("single", "peeled", "bunch", "sliced")
def banana(rng: np.random.Generator, plan: str) -> Shape:
    """A ridged, curved banana with a stalk and a dark tip: alone, half peeled, in a bunch, or in chunks."""
    peel = peel_finish(rng, natural(rng, *_BANANA_SKINS))
    flesh = flesh_paint(rng, peel)
    girth, bend = rng.uniform(0.1, 0.145), rng.uniform(1.3, 2.3)
    fruit = _straight_banana(rng, girth, peel)

    if plan == "bunch":
        return _bunch(rng, bent(fruit.move(z=-1.1), bend * 0.9), peel)
    if plan == "peeled":
        return bent(_peeled(rng, fruit, girth, peel, flesh).move(z=-0.55), 0.75 * bend).turn(y=-10)
    if plan == "sliced":
        fruit = _sliced(rng, fruit, girth, flesh)
    elif rng.random() < 0.6:
        sticker = ball(0.052, 0.016, 0.075).paint(any_colour(rng, peel)) | ball(0.027, 0.021, 0.04).paint(
            "white"
        )
        fruit |= sticker.move(y=0.88 * girth, z=rng.uniform(0.35, 0.6))
    return bent(fruit.move(z=-0.55), bend).turn(y=-90 + rng.uniform(-15, 15))


def _ridged(angles: np.ndarray) -> np.ndarray:
    return 1 - 0.11 * np.abs(np.sin(2.5 * angles))


def _straight_banana(rng: np.random.Generator, girth: float, peel: Paint) -> Shape:
    """With its tip on z = 0 and its stalk at z = 1.1."""
    heights = np.concatenate([[0, 0.03], np.linspace(0.07, 0.97, 19), [1.02, 1.08, 1.13]])
    swell = np.clip(1 - np.abs((heights - 0.5) / 0.48) ** rng.uniform(2.6, 4), 0, 1)
    radii = 0.033 + (girth - 0.033) * swell
    dark = one_of(rng, "#4a3018", "#33241a").matte()
    fruit = mould(np.column_stack([radii, heights]), _ridged, 20, crease_deg=32).paint(peel)
    ridges = Region(lambda p: np.abs(np.sin(2.5 * np.arctan2(p[:, 1], p[:, 0]))) - 0.3, ())
    fruit = fruit.blush(peel.mix(dark, rng.uniform(0.1, 0.45)), ridges)
    unripe = peel.mix(one_of(rng, "#7fae2e", "#8a6a22"), rng.uniform(0.4, 0.9))
    fruit = fruit.blush(unripe, above(0.93) | ~above(0.05), 0.25)
    if rng.random() < 0.3:
        fruit = fruit.blush(peel.mix(dark, 0.7), patches(rng, 0.05, 0.15), 0.02)
    nub = cylinder(0.028, 0.05, 0.037).move(z=-0.03).paint(dark)
    return fruit | nub | cylinder(0.036, 0.035, 0.042).move(z=1.115).paint(dark)


def _bunch(rng: np.random.Generator, hanging: Shape, peel: Paint) -> Shape:
    count, spread = int(rng.integers(2, 6)), rng.uniform(19, 24)
    fingers = union(
        hanging.scale(rng.uniform(0.92, 1.05))
        .turn(y=rng.uniform(-5, 5))
        .turn(x=0.75 * spread * i, z=0.6 * spread * i)
        for i in np.arange(count) - (count - 1) / 2
    )
    knot = box(0.11, 0.08 + 0.02 * count, 0.12, 0.035).paint(peel.mix("#4a3018", 0.75).matte())
    return (fingers | knot).turn(y=-rng.uniform(25, 55))


def _peeled(rng: np.random.Generator, fruit: Shape, girth: float, peel: Paint, flesh: Paint) -> Shape:
    """Held by its stalk, with the peel folded back in strips."""
    level, count = rng.uniform(0.55, 0.7), int(rng.integers(3, 5))
    lower = fruit.turn(x=180).move(z=1.02) & box(1, 1, 1).move(z=level - 0.5).paint(flesh)
    heights = np.linspace(level - 0.1, 1.02, 6)
    profile = [*zip(girth * np.array([0.78, 0.8, 0.8, 0.78, 0.73, 0.62]), heights, strict=True)]
    pulp = mould([*profile, (0.45 * girth, 1.07), (0.22 * girth, 1.1), (0, 1.11)], lobed(8, 0.06), 16)
    strips = union(
        _strip(rng, girth, 3.1 * girth / count, peel, flesh).turn(z=360 * (i + 0.5) / count)
        for i in range(count)
    )
    return lower | pulp.paint(flesh) | strips.move(z=level)


def _strip(rng: np.random.Generator, girth: float, half_width: float, peel: Paint, flesh: Paint) -> Shape:
    """One strip of peel, pale side up."""
    reach, drop = rng.uniform(0.13, 0.22), rng.uniform(0.14, 0.32)
    knots = [
        (-0.045, -0.07, 0.6),
        (-0.015, 0.02, 0.8),
        (0.45 * reach, 0.06, 0.95),
        (reach, -0.3 * drop, 0.85),
    ]
    x, z, width = spline([*knots, (1.2 * reach, -0.75 * drop, 0.5), (1.45 * reach, -drop, 0.12)]).T[..., None]
    dx, dz = np.gradient(x, axis=0), np.gradient(z, axis=0)
    across, through = circle(1, 8).T

    def layer(lift: float, narrow: float) -> Shape:
        offset = (lift + 0.013 * through) / np.hypot(dx, dz)
        return skin(
            np.stack([girth + x - offset * dz, narrow * half_width * width * across, z + offset * dx], 2),
            crease_deg=85,
        )

    return layer(0, 1).paint(peel) | layer(0.009, 0.8).paint(flesh)


def _sliced(rng: np.random.Generator, fruit: Shape, girth: float, flesh: Paint) -> Shape:
    """Pulled apart into chunks on a peg, like the fruit that comes with a toy knife."""
    gap, cuts = rng.uniform(0.05, 0.075), np.linspace(0.05, 0.97, rng.integers(4, 7))[1:-1]
    for level in cuts:
        knife = cylinder(0.3, gap).move(z=level - gap / 2).paint(flesh)
        peg = cylinder(0.42 * girth, gap + 0.02).move(z=level - gap / 2 - 0.01).paint(flesh)
        fruit = (fruit - knife) | peg
    return fruit
