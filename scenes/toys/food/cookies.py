"""Cookies."""

from itertools import pairwise

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    above,
    any_colour,
    below,
    extrude,
    hull,
    lathe,
    one_of,
    rod,
    rounded,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.food.toppings import CREAMS, Recipe, bite, sprinkles
from lsme_env.scenes.toys.moulds import lobed, mould, outline, puck
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import heart, pick, star, symmetric

_DOUGHS = ("#dba55c", "#cf9447", "#e6bd78", "#7a4828")


@toy("chip", "cream", "stack", "gingerbread", "bitten", "jam", "iced")
def cookie(rng: np.random.Generator, plan: str) -> Shape:
    """Lumpy with chocolate chips, alone, bitten or piled; filled with cream or jam; or cut out and iced."""
    recipe = Recipe(rng)
    dough = recipe(*_DOUGHS).matte("crumb")
    filling = recipe(*CREAMS, unlike=dough)
    crumb = dough.mix("#fff0c8", 0.35)
    if plan == "stack":
        return _stack(rng, dough).turn(y=12, z=42)
    if plan == "gingerbread":
        return _gingerbread(rng, dough, filling).turn(z=90 + rng.uniform(-15, 15)).turn(y=60, z=42)

    if plan == "cream":
        shape = _cream(rng, dough, filling)
    elif plan == "jam":
        shape = _jam(rng, dough, filling, recipe("#c4142c", "#e8801c", unlike=dough).glossy())
    elif plan == "iced":
        shape = _iced(rng, dough, filling)
    else:
        plain = _drop(rng, dough)
        chips = _chips(rng, dough)
        shape = _studded(rng, plain, chips, int(rng.integers(14, 20)), above(0.08))
        shape = _studded(rng, plain, [chip.scale(1, 1, 0.4) for chip in chips], 6, below(0.005)) | shape
    if plan == "bitten" or (plan != "chip" and rng.random() < 0.6):
        shape = _bitten(rng, shape, crumb, rng.uniform(0.24, 0.3) if plan == "bitten" else 0.19)
    return shape.turn(
        y=rng.uniform(18, 28) if plan == "cream" else rng.uniform(30, 45), z=42 + rng.uniform(-20, 20)
    )


def _bitten(rng: np.random.Generator, shape: Shape, crumb: Paint, size: float) -> Shape:
    return shape - bite(size, crumb).move(x=0.48, z=0.1).turn(z=rng.choice([-1, 1]) * rng.uniform(50, 140))


def _drop(rng: np.random.Generator, dough: Paint, sides: int = 34) -> Shape:
    """A spoonful of dough that has spread unevenly, and browned at its edge."""
    height, phases = rng.uniform(0.15, 0.21), rng.uniform(0, 2 * np.pi, 5)
    profile = np.array(
        [(0.25, 0), (0.45, 0), (0.5, 0.22), (0.485, 0.52), (0.41, 0.78), (0.28, 0.93), (0.14, 1), (0, 1)]
    )

    def section(angles: np.ndarray) -> np.ndarray:
        return 1 + 0.018 * np.sin(np.outer(angles, (3, 5, 8)) + phases[:3]).sum(axis=1)

    def lumpy(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        return x, y, z * (1 + 0.1 * np.sin(15 * x + phases[3]) * np.sin(13 * y + phases[4]))

    baked = mould(profile * (1, height), section, sides, crease_deg=80).warp(lumpy).paint(dough)
    return baked.blush(dough.mix("#5a3010", 0.35), below(0.3 * height), 0.14)


def _chips(rng: np.random.Generator, dough: Paint) -> list[Shape]:
    """Chocolate drops, broken chunks or sugar shells, which stand out against the dough."""
    paint = one_of(rng, "#3f2214") if np.dot(dough.rgb, (0.3, 0.6, 0.1)) > 0.36 else one_of(rng, "#fff2d8")
    style = rng.choice(3, p=(0.48, 0.42, 0.1))
    if style == 0:
        return [button(size, 0.04, 7).scale(1, 0.82, 1).paint(paint) for size in (0.055, 0.068, 0.08)]
    if style == 1:
        corners = np.array(
            [(x, y, z) for x in (-0.058, 0.058) for y in (-0.048, 0.048) for z in (-0.03, 0.028)]
        )
        return [hull(corners * rng.uniform(0.6, 1.3, (8, 3))).paint(paint) for _ in range(3)]
    return [button(0.062, 0.035, 8).paint(any_colour(rng, dough).glossy()) for _ in range(5)]


def _studded(rng: np.random.Generator, baked: Shape, chips: list[Shape], count: int, where: Region) -> Shape:
    places = baked.scatter(rng, count, 0.17, where)
    return baked | union(pick(rng, *chips).turn(z=rng.uniform(0, 360)).place(*spot) for spot in places)


def _stack(rng: np.random.Generator, dough: Paint) -> Shape:
    """An untidy pile, with one leaning on it."""
    chips, count = _chips(rng, dough), int(rng.integers(3, 5))
    pile = Shape()
    for i in range(count):
        one = _studded(rng, _drop(rng, dough, 18), chips, 14 if i == count - 1 else 8, above(0.05))
        pile |= one.turn(*rng.uniform(-4, 4, 2)).move(*rng.uniform(-0.07, 0.07, 2)).move(z=0.135 * i)
    leaning = _studded(rng, _drop(rng, dough, 20), chips, 14, above(0.08)).move(x=-0.5).turn(y=38)
    return pile | leaning.move(x=0.9, z=-0.02).turn(z=rng.choice([-1, 1]) * rng.uniform(42, 58))


def _pricks(count: int, radius: float, paint: Paint) -> Shape:
    """Cutters for a ring of docking holes in a face on z = 0."""
    return lathe([(0, -0.03), (0.03, 0.01)], 6).move(x=radius).around(count).paint(paint.mix("black", 0.4))


def _cream(rng: np.random.Generator, dough: Paint, filling: Paint) -> Shape:
    """Two fluted, embossed biscuits round a thick filling, the upper one twisted aside."""
    flutes, thickness, gap = int(rng.integers(14, 19)), rng.uniform(0.085, 0.11), rng.uniform(0.08, 0.13)
    biscuit = mould(
        [(0.5, 0), (0.5, thickness - 0.02), (0.47, thickness)], lobed(flutes, 0.07), 3 * flutes
    ).paint(dough)
    flower = (
        extrude(0.2 * outline(lobed(6, 0.45), 24), 0.036).move(z=thickness).paint(dough.mix("white", 0.15))
    )
    biscuit = (biscuit - _pricks(10, 0.33, dough).move(z=thickness)) | flower
    cream = lathe(puck(0.445, gap + 0.02, 0.04), 22).move(z=-0.01).paint(filling)
    return biscuit.turn(x=180) | cream | biscuit.move(x=-rng.choice([0.02, 0.02, 0.2]), z=gap)


def _jam(rng: np.random.Generator, dough: Paint, filling: Paint, jam: Paint) -> Shape:
    """Two scalloped biscuits, with jam showing through a window."""
    petals = int(rng.integers(8, 13))
    edge = 0.5 * outline(lambda a: 0.87 + 0.13 * np.abs(np.cos(petals * a / 2)), 5 * petals)
    biscuit = extrude(edge, 0.085, 0.018).paint(dough)
    window = extrude(pick(rng, heart(0.2), heart(0.2), star(0.23, 0.55)), 0.3).turn(z=90).paint(dough)
    top = (biscuit - window - _pricks(petals, 0.35, dough).move(z=0.0425)).blush("white", above(0.03), 0.25)
    middle = lathe([(0.42, 0.03), (0.42, 0.09)], 18).paint(filling) | lathe(
        [(0.27, 0.05), (0.27, 0.14)], 10
    ).paint(jam)
    return (biscuit - _pricks(6, 0.25, dough).turn(x=180).move(z=-0.0425)) | middle | top.move(z=0.12)


def _iced(rng: np.random.Generator, dough: Paint, icing: Paint) -> Shape:
    """A heart or a plump star under icing and sprinkles."""
    edge = pick(rng, rounded(star(0.6, 0.6), 0.09), heart(0.52))
    biscuit = extrude(edge, 0.13, 0.025).paint(dough) - _pricks(6, 0.18, dough).turn(x=180).move(z=-0.065)
    coat = extrude(0.8 * edge, 0.06, 0.018).move(z=0.065).paint(icing.glossy())
    return (biscuit | coat | sprinkles(rng, coat, 24, above(0.09))).turn(z=90)


def _gingerbread(rng: np.random.Generator, dough: Paint, icing: Paint) -> Shape:
    """A flat little man with his head toward +y, and piped cuffs, buttons and a smile on both sides."""
    lift, stride = rng.uniform(-0.04, 0.1), rng.uniform(0, 0.06)
    head = [(0, 0.56), (0.13, 0.51), (0.185, 0.38), (0.12, 0.23), (0.12, 0.23)]
    arm = [(0.34, 0.2 + lift), (0.43, 0.11 + lift), (0.36, 0.01 + lift), (0.19, 0), (0.19, 0)]
    leg = [(0.21, -0.17), (0.3 + stride, -0.39), (0.23 + stride, -0.5), (0.11 + stride, -0.45), (0, -0.26)]
    man = extrude(symmetric(spline([*head, *arm, *leg])), 0.11, 0.022).paint(dough)
    zigzag = np.column_stack([np.linspace(-0.07, 0.07, 5), 0.014 * (-1.0) ** np.arange(5), np.zeros(5)])
    cuff = union(rod(a, b, 0.02) for a, b in pairwise(zigzag))
    piping = cuff.turn(z=90).move(0.32, 0.1 + 0.85 * lift) | cuff.turn(z=25).move(0.18 + 0.8 * stride, -0.36)
    piping = (piping | button(0.032, 0.025, 8).move(0.065, 0.42)).mirror("x")
    piping |= sweep([(-0.085, 0.34, 0), (0, 0.295, 0), (0.085, 0.34, 0)], 0.02)
    buttons = union(
        button(0.045, 0.035, 8).move(y=y).paint(any_colour(rng, dough).glossy()) for y in (0.13, 0.01, -0.11)
    )
    piping = piping.paint(icing.mix("white", 0.5) if np.mean(dough.rgb) < 0.62 else icing)
    return man | (piping | buttons).move(z=0.055).mirror("z")
