"""Hamburgers."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    below,
    circle,
    lathe,
    one_of,
    skin,
    spline,
    union,
)
from lsme_env.scenes.toys.food.fillings import RADIUS, Layer, cheese, lettuce, skewer, slices
from lsme_env.scenes.toys.food.toppings import Recipe, bite
from lsme_env.scenes.toys.moulds import Section, mould, puck, round_section, square_section
from lsme_env.scenes.toys.toy import toy

_HOOP = ((0.15, -0.002), (0.2, -0.002), (0.195, 0.04), (0.15, 0.04))


@toy("classic", "tower", "slider", "open", "square")
def hamburger(rng: np.random.Generator, plan: str) -> Shape:
    """A patty with cheese and salad in a seeded bun: single, piled high, skewered, gaping or square."""
    finish, recipe = rng.integers(4), Recipe(rng)
    bread = recipe("#dd9a45", "#c97f32", "#e6b062")
    bread = (bread.matte("crumb"), bread, bread.glossy(), bread.matte())[finish]
    section: Section = (lambda a: square_section(a, 4.5)) if plan == "square" else round_section
    meat = recipe("#5a3220", "#6e3b22", unlike=bread).matte("crumb")
    fillings = {
        "heel": _heel(rng.uniform(0.11, 0.17), section, bread),
        "patty": _patty(rng, rng.uniform(0.09, 0.14) + 0.05 * (plan == "slider"), section, meat),
        "cheese": cheese(rng, recipe("#ffc52e", "#ffab24", unlike=meat)),
        "lettuce": lettuce(rng, section, recipe("#62b834", "#86cc3e", unlike=bread)),
        "tomato": slices(0.21, 3, 0.055, recipe("#e3322a").glossy()),
        "pickle": slices(0.12, 5, 0.035, recipe("#5f8a2a").glossy()),
        "onion": _onion(recipe("#b0579c", "#f3e6ee")),
    }
    extras = list(rng.permutation(["tomato", "pickle", "onion"]))
    order = ["heel", "patty", *["cheese"] * int(rng.random() < 0.85), *extras[: rng.integers(1, 3)]]
    order.insert(1 if plan == "open" or rng.random() < 0.4 else len(order), "lettuce")
    if plan == "tower":
        middle = ["cheese", "heel"] if rng.random() < 0.6 else ["tomato", "patty"]
        order = ["heel", "patty", *middle, "patty", "cheese", "lettuce"]

    stack, level = Shape(), 0.0
    for name in order:
        layer, thickness = fillings[name]
        spin = rng.uniform(-8, 8) if plan == "square" else rng.uniform(0, 360)
        x, y = rng.uniform(-0.015, 0.015, 2)
        stack |= layer.turn(z=spin).move(x, y, level)
        level += thickness - 0.006

    # A solid core buries the hidden faces between the fillings, which saves their triangles.
    stack |= mould([(0.385, 0.05), (0.385, level - (0.05 if plan == "open" else -0.004))], section, 14).paint(
        meat
    )

    rise = rng.uniform(*{"slider": (0.36, 0.46), "square": (0.17, 0.24)}.get(plan, (0.22, 0.34)))
    top = _crown(rng, rise, section, bread)
    if plan == "slider" or (plan == "tower" and rng.random() < 0.4):
        top |= skewer(rng).move(z=rise)
    if plan == "open":
        top = top.move(x=0.36).turn(y=-rng.uniform(22, 38)).move(x=-0.33, z=-0.025)
    burger = stack | top.move(z=level)
    if plan in ("classic", "square") and rng.random() < 0.3:
        crumb = bread.mix("#fff0c8", 0.6).matte("crumb")
        burger = _bitten(burger, [fillings["heel"][1], level], crumb, meat)
    return burger.scale(0.85, 0.85, 1) if plan == "slider" else burger


def _heel(height: float, section: Section, bread: Paint) -> Layer:
    bun = mould(puck(RADIUS, height, 0.055), section, 24).paint(bread)
    return bun.blush(bread.mix("#fff0c8", 0.55), above(0.85 * height), 0.1), height


def _crown(rng: np.random.Generator, rise: float, section: Section, bread: Paint) -> Shape:
    shoulder = rng.uniform(0.7, 0.82)
    knots = [(0.92, 0), (1.03, 0.16), (0.98, 0.45), (shoulder, 0.79), (0.38, 0.96), (0, 1)]
    bun = mould(spline(np.array(knots) * (RADIUS, rise)), section, 24).paint(bread)
    bun = bun.blush(bread.mix("#fff0c8", 0.55), below(0.12 * rise), 0.14)
    seed = lathe([(0, -0.032), (0.021, -0.01), (0, 0.036)], 4, crease_deg=120).turn(y=90)
    seed = seed.paint(one_of(rng, "#fff3d6", "#fff3d6", "#fff3d6", "#2a211c"))
    sown = bun.scatter(rng, int(rng.integers(12, 22)), 0.09, above(0.5 * rise))
    return bun | union(seed.turn(z=rng.uniform(0, 360)).place(*spot) for spot in sown)


def _patty(rng: np.random.Generator, height: float, section: Section, meat: Paint) -> Layer:
    lumps = rng.uniform(0.97, 1.04, 20)
    return mould(puck(RADIUS + 0.015, height, 0.04), lambda a: section(a) * lumps, 20).paint(meat), height


def _onion(paint: Paint) -> Layer:
    hoop = skin([np.pad(circle(r, 14), ((0, 0), (0, 1)), constant_values=z) for r, z in _HOOP], loop=True)
    return hoop.move(x=0.28).around(3).paint(paint), 0.04


def _bitten(burger: Shape, filled: list[float], crumb: Paint, meat: Paint) -> Shape:
    """Less a mouthful, which shows meat between the two heights of `filled`."""
    mouthful = bite(0.2, crumb).move(x=0.5, z=sum(filled) / 2)
    return burger - mouthful.paint(meat, above(filled[0]) & below(filled[1]))
