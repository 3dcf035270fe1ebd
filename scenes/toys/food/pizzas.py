"""Pizzas."""

from collections.abc import Callable

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    box,
    circle,
    extrude,
    lathe,
    limb,
    one_of,
    patches,
    rounded,
    skin,
    sweep,
    union,
)
from lsme_env.scenes.toys.food.toppings import Recipe, bite, sector
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import symmetric, timber

_TOP = 0.06
"""The height of the cheese."""


@toy("slice", "whole", "pulled", "boxed", "peel", "slices")
def pizza(rng: np.random.Generator, plan: str) -> Shape:
    """Toppings on cheese and sauce inside a raised crust: in slices, whole, part eaten, boxed or on a paddle."""
    recipe = Recipe(rng)
    crust = recipe("#dda04c", "#cf8a3a", "#e6b566").matte("crumb")
    sauce = recipe("#d42a1c", "#b8241a", unlike=crust).glossy()
    cheese = recipe("#ffd54a", "#ffe38a", unlike=sauce).mix("#fff0b0", 0.3)
    meat = recipe("#c22a22", "#a8302a", unlike=cheese)
    pieces = [
        _pepperoni(meat),
        *(_EXTRAS[i](rng) for i in rng.permutation(len(_EXTRAS))[: rng.integers(1, 4)]),
    ]

    if plan in ("slice", "slices"):
        shape = _slice(rng, crust, sauce, cheese, pieces)
        if plan == "slices":
            other = _slice(rng, crust, sauce, cheese, pieces).turn(x=-5, z=rng.uniform(22, 34))
            shape |= other.move(0.12, -0.1, -0.04)
        return shape.turn(z=rng.uniform(-35, 25)).turn(y=rng.uniform(30, 42), z=42)

    count = int(rng.choice([6, 8]))
    base = _base(rng, crust, sauce, cheese)
    cut = box(0.84, 0.016, _TOP + 0.008).move(z=_TOP / 2).paint(sauce.mix("black", 0.2))
    cuts = union(cut.turn(z=360 * (i + 0.5) / count) for i in range(count // 2))
    toppings = [_strewn(rng, pieces, count).turn(z=360 * i / count) for i in range(count)]
    if plan == "whole" or (plan != "pulled" and rng.random() < 0.5):
        pie = base | cuts | union(toppings)
    else:
        cutter = sector(360 / count, 0.7).move(-0.03, 0, -0.2).paint(crust.mix("#fff0c8", 0.4))
        pie = ((base | cuts) - cutter) | union(toppings[1:])
        if plan == "pulled":
            pull = rng.uniform(0.22, 0.34)
            pie |= ((base & cutter) | toppings[0]).move(x=pull) | _strings(count, pull).paint(cheese)
        pie = pie.turn(z=rng.uniform(-60, 60))
    if plan == "boxed":
        return (pie | _carton(rng, crust)).turn(z=rng.uniform(-20, 20)).turn(y=28, z=42)
    if plan == "peel":
        pie |= _paddle(rng).turn(z=rng.choice([-1, 1]) * rng.uniform(110, 140))
    return pie.turn(y=rng.uniform(26, 38), z=42)


def _base(rng: np.random.Generator, crust: Paint, sauce: Paint, cheese: Paint) -> Shape:
    """A bare pizza of radius 0.5 on z = 0."""
    rim, rise = rng.uniform(0.075, 0.1), rng.uniform(0.085, 0.12)
    profile = [
        (0.25, 0),
        (0.47, 0),
        (0.5, 0.4 * rise),
        (0.485, 0.85 * rise),
        (0.5 - rim / 2, rise),
        (0.5 - rim, 0.04),
    ]
    puffs = rng.uniform(0.985, 1.015, 28)
    dough = mould(profile, lambda a: puffs, 28, crease_deg=80).paint(crust)
    dough = dough.blush(crust.mix("#4a2410", 0.45), patches(rng, 0.12, 0.25), 0.06)
    spread = lathe([(0.51 - rim, 0.02), (0.51 - rim, _TOP - 0.01)], 20).paint(sauce)
    melt = lobed(int(rng.integers(7, 10)), 0.08)
    top = mould([(0.48 - rim, 0.03), (0.475 - rim, _TOP), (0.2, _TOP)], melt, 36).paint(cheese)
    return dough | spread | top.blush(cheese.mix(crust, 0.6), patches(rng, 0.15, 0.25), 0.08)


def _strings(count: int, pull: float) -> Shape:
    """The cheese that stretches to one slice in `count`, which has been pulled along +x."""
    strings = Shape()
    for reach in (0.1, 0.22, 0.34):
        x, y = reach * np.cos(np.pi / count), reach * np.sin(np.pi / count)
        path = [(x, y + 0.025, 0.045), (x + pull / 2, y + 0.01, 0.03), (x + pull, y - 0.012, 0.045)]
        strings |= sweep(path, [0.024, 0.012, 0.024], blunt=True)
    return strings.mirror()


def _strewn(rng: np.random.Generator, pieces: list[Shape], count: int) -> Shape:
    """The toppings of the one slice in `count` that lies along +x."""
    near, far = (pieces[rng.integers(1, len(pieces))].turn(z=rng.uniform(0, 360)) for _ in range(2))
    side = rng.choice([-1, 1]) * 0.42 * 180 / count
    if rng.random() < 0.3:
        layout = pieces[0].scale(0.85, 0.85, 1).move(x=0.2) | far.move(x=0.33).turn(z=side)
    else:
        layout = pieces[0].move(x=rng.uniform(0.27, 0.31)).turn(z=0.3 * side) | near.move(x=0.15)
    return layout.move(z=_TOP)


def _slice(rng: np.random.Generator, crust: Paint, sauce: Paint, cheese: Paint, pieces: list[Shape]) -> Shape:
    """One large slice that points along +x, with cheese running over its sides."""
    half = np.radians(rng.uniform(22, 29))

    def fan(near: float, far: float, margin: float) -> np.ndarray:
        angles = np.linspace(-half, half, 7)
        return np.array([(-near, 0), *((-far * np.cos(a), (far - margin) * np.sin(a)) for a in angles)])

    dough = extrude(fan(0, 0.95, 0), 0.07, 0.012).move(z=0.035).paint(crust)
    arc = np.pad(fan(0, 0.93, 0.06)[1:], ((0, 0), (0, 1)), constant_values=0.075)
    rim = sweep(arc, rng.uniform(0.07, 0.09) * rng.uniform(0.92, 1.08, 7)).paint(crust)
    rim = rim.blush(crust.mix("#4a2410", 0.4), patches(rng, 0.15, 0.35) & above(0.1), 0.08)
    spread = extrude(fan(0.01, 0.9, 0.02), 0.02).move(z=0.075).paint(sauce)
    melt = fan(-0.02, 0.8, -0.04) * np.array([1, 1, 0.96, 1.01, 0.95, 1.01, 0.96, 1])[:, None]
    top = extrude(melt, 0.035, 0.012).move(z=0.092)
    for reach, side in zip(rng.uniform(0.15, 0.7, 4), (-1, 1, -1, 1), strict=True):
        x, y = -reach * np.cos(half), side * (reach * np.sin(half) - 0.004)
        top |= limb((x, y, 0.08), (x, y, rng.uniform(-0.04, 0.03)), 0.028, 0.03)
    piece = dough | rim | spread | top.paint(cheese)
    places = [
        (0.27, 0, 0),
        (0.5, 0.4, 0),
        (0.67, -0.45, 0),
        (0.44, -0.58, 1),
        (0.69, 0.62, 2),
        (0.7, 0.13, 3),
    ]
    flip = rng.choice([-1, 1])
    for reach, across, kind in places:
        topping = pieces[1 + kind % (len(pieces) - 1) if kind else 0].scale(rng.uniform(1.15, 1.35))
        piece |= topping.turn(z=rng.uniform(0, 360)).move(-reach, flip * across * reach * half, 0.108)
    if rng.random() < 0.25:
        piece -= bite(0.15, crust.mix("#fff0c8", 0.5)).move(x=0.01, z=0.05)
    return piece.move(x=0.5)


def _pepperoni(paint: Paint) -> Shape:
    slab = lathe([(0.072, -0.01), (0.068, 0.018)], 11).paint(paint)
    fleck = extrude(circle(0.014, 4), 0.008).move(x=0.034, z=0.018).paint(paint.mix("white", 0.5))
    return slab | fleck.around(3)


def _olive(rng: np.random.Generator) -> Shape:
    hoop = [
        np.pad(circle(r, 7), ((0, 0), (0, 1)), constant_values=z)
        for r, z in ((0.014, -0.01), (0.046, -0.01), (0.033, 0.025))
    ]
    return skin(hoop, loop=True, crease_deg=100).paint(one_of(rng, "#2a2624", "#2a2624", "#6d8428").glossy())


def _mushroom(rng: np.random.Generator) -> Shape:
    half = [
        (0, -0.05),
        (0.02, -0.05),
        (0.016, -0.005),
        (0.055, -0.008),
        (0.048, 0.028),
        (0.022, 0.048),
        (0, 0.05),
    ]
    return extrude(symmetric(half), 0.036).paint(one_of(rng, "#b8977a", "#8f6c52"))


def _pepper(rng: np.random.Generator) -> Shape:
    arc = circle(1, 8)[:5]
    strip = extrude(np.concatenate([0.058 * arc, 0.034 * arc[::-1]]), 0.04).move(y=-0.025)
    return strip.paint(one_of(rng, "#2f9a34", "#2f9a34", "#f2801c").glossy())


def _basil(rng: np.random.Generator) -> Shape:
    blade = extrude(symmetric([(0, -0.06), (0.028, -0.035), (0.034, 0), (0.02, 0.035), (0, 0.065)]), 0.03)
    return blade.paint(one_of(rng, "#2c7a3f", "#3f9b3a"))


_EXTRAS: tuple[Callable[[np.random.Generator], Shape], ...] = (_olive, _mushroom, _pepper, _basil)


def _carton(rng: np.random.Generator, crust: Paint) -> Shape:
    """A box whose floor is at z = 0. It has no lid, which would make it a laptop."""
    card = any_colour(rng, crust).matte()
    lining = card.mix("white", 0.55)
    tray = box(1.1, 1.1, 0.12).move(z=0.03).paint(card) - box(1.05, 1.05, 0.2).move(z=0.104).paint(lining)
    flap = extrude([(0, -0.54), (0.11, -0.46), (0.11, 0.46), (0, 0.54)], 0.022).turn(y=-rng.uniform(10, 45))
    picture = extrude([(-0.3, 0), (0.2, -0.24), (0.26, 0), (0.2, 0.24)], 0.02).move(z=-0.028).paint(lining)
    return tray | flap.move(x=0.535, z=0.075).around(2).turn(z=90).paint(card) | picture


def _paddle(rng: np.random.Generator) -> Shape:
    """A round board whose top is at z = 0, with a handle along +x."""
    length = rng.uniform(0.85, 1)
    handle = rounded([(0.52, -0.08), (length, -0.085), (length, 0.085), (0.52, 0.08)], 0.07)
    board = extrude(circle(0.56, 26), 0.05) | extrude(handle, 0.049).move(x=-0.04)
    return (board - extrude(circle(0.035), 0.2).move(x=length - 0.12)).move(z=-0.02).paint(timber(rng))
