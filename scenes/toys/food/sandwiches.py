"""Sandwiches."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    box,
    circle,
    extrude,
    lathe,
    rounded,
    stripes,
    union,
)
from lsme_env.scenes.toys.food.breads import Dough, bread_slice, dough, roll, slashed, tin_outline
from lsme_env.scenes.toys.food.fillings import Layer, cheese, lettuce, skewer, slices
from lsme_env.scenes.toys.food.toppings import Recipe, bite
from lsme_env.scenes.toys.moulds import Section, lobed, mould, square_section
from lsme_env.scenes.toys.toy import toy

_TRIANGLE = np.array([(0.24, -0.6), (0.24, 0.6), (-0.38, 0)])
"""Half of a slice, with its cut toward +x."""


@toy("whole", "triangle", "sub", "halves", "club")
def sandwich(rng: np.random.Generator, plan: str) -> Shape:
    """Salad, cheese and ham between flat slices of bread, whole or cut corner to corner, or in a long roll."""
    recipe = Recipe(rng)
    paints = dough(rng, recipe)
    fillings = {
        "lettuce": recipe("#62b834", "#86cc3e", unlike=paints.crumb),
        "tomato": recipe("#e3322a", unlike=paints.crumb).glossy(),
        "cheese": recipe("#ffc52e", "#ffab24", unlike=paints.crumb),
        "ham": recipe("#f09a9a", "#d9626a", unlike=paints.crumb),
    }
    if plan == "sub":
        return _sub(rng, paints, fillings).turn(x=5, z=132 + rng.uniform(-25, 25))
    if plan == "whole":
        return _whole(rng, paints, fillings).turn(z=90 + rng.uniform(-40, 40)).turn(y=8, z=42)

    half, height = _half(rng, paints, fillings, 2 if plan == "club" else 1)
    if plan == "halves":
        if rng.random() < 0.5:
            half |= half.turn(z=rng.choice([-1, 1]) * rng.uniform(25, 50)).move(x=-0.16, z=height - 0.01)
        else:
            standing = half.move(z=-height / 2).turn(y=90)
            half = standing | standing.move(0.02 - height, rng.uniform(0.25, 0.4), 0.01)
            return half.turn(y=-8, z=rng.uniform(-5, 10))
    elif plan == "club" or rng.random() < 0.4:
        half |= skewer(rng).move(z=height)
    return half.turn(z=rng.uniform(-25, 25)).turn(y=14, z=42)


def _whole(rng: np.random.Generator, paints: Dough, fillings: dict[str, Paint]) -> Shape:
    thickness = rng.uniform(0.1, 0.13)
    piece = bread_slice(rng, tin_outline(rng), thickness, paints).move(z=thickness / 2)
    layers = [
        (piece, thickness),
        lettuce(rng, lambda a: 1.08 * square_section(a, 4), fillings["lettuce"]),
        _ham(lambda a: square_section(a, 3.5), 0.07, fillings["ham"]),
        cheese(rng, fillings["cheese"]),
        slices(0.19, 5, 0.07, fillings["tomato"]),
        (piece.turn(z=rng.uniform(-8, 8)), thickness),
    ]
    stack, height = _stacked(layers)
    stack |= box(0.68, 0.68, height - 1.6 * thickness).move(z=height / 2).paint(fillings["ham"])
    if rng.random() < 0.4:
        mouthful = bite(0.2, paints.crumb).paint(
            fillings["ham"], stripes((0, 0, 1), 0, height - 2 * thickness)
        )
        return stack - mouthful.move(0.42, -0.4, height / 2)
    return stack | skewer(rng).move(z=height) if rng.random() < 0.5 else stack


def _ham(section: Section, height: float, paint: Paint) -> Layer:
    """A slab with a wavy edge, which reaches about 0.5 times a section."""
    profile = [(0.47, 0), (0.5, height / 2), (0.47, height)]
    return mould(profile, lambda a: section(a) * lobed(8, 0.06)(a), 24, crease_deg=80).paint(paint), height


def _tomato(radius: float, paint: Paint) -> Shape:
    return lathe([(radius, 0), (radius, 0.065)], 10).paint(paint)


def _stacked(layers: list[Layer]) -> Layer:
    stack, level = Shape(), 0.0
    for layer, thickness in layers:
        stack |= layer.move(z=level)
        level += thickness - 0.006
    return stack, level


def _triangular(angles: np.ndarray) -> np.ndarray:
    """The section of `_TRIANGLE`."""
    sides = np.roll(_TRIANGLE, -1, axis=0) - _TRIANGLE
    normals = sides[:, ::-1] * (1, -1)
    facing = np.column_stack([np.cos(angles), np.sin(angles)]) @ normals.T
    return 1 / (facing / (normals * _TRIANGLE).sum(axis=1)).max(axis=1)


def _half(rng: np.random.Generator, paints: Dough, fillings: dict[str, Paint], decks: int) -> Layer:
    """A triangle with crust on its two short sides."""
    thickness = rng.uniform(0.11, 0.14)
    whole = bread_slice(rng, rounded(circle(0.64, 4), 0.08), thickness, paints)
    piece = (whole - box(1, 2, 1).move(x=0.5).paint(paints.crumb)).move(x=0.24, z=thickness / 2), thickness

    def section(angles: np.ndarray) -> np.ndarray:
        return 2 * np.minimum(_triangular(angles) + 0.04, 0.56)

    tomato = _tomato(0.15, fillings["tomato"])
    tomatoes = union(tomato.move(x, y) for x, y in ((0.14, -0.3), (0.15, 0), (0.14, 0.3), (-0.2, 0))), 0.065
    slab = extrude(1.05 * _TRIANGLE, 0.04).move(z=0.02).turn(z=4).paint(fillings["cheese"]), 0.04
    ham, salad = _ham(section, 0.06, fillings["ham"]), lettuce(rng, section, fillings["lettuce"])
    layers = [ham, slab, *[piece] * (decks - 1), tomatoes, salad]
    stack, height = _stacked([piece, *layers[:: rng.choice([-1, 1])], piece])
    # A solid core buries the hidden faces between the fillings, which saves their triangles.
    core = extrude(0.86 * _TRIANGLE, height - thickness).move(z=height / 2)
    return stack | core.paint(fillings["tomato"].mix("black", 0.3)), height


def _sub(rng: np.random.Generator, paints: Dough, fillings: dict[str, Paint]) -> Shape:
    """A long roll along x, split and filled."""
    length, width = rng.uniform(1.15, 1.4), rng.uniform(0.38, 0.46)
    whole = roll(length, width, 0.3, paints, 0.85)
    knife = box(2, 1, 1).paint(paints.crumb)
    lid = slashed(whole, np.linspace(-0.28, 0.28, rng.integers(3, 5)) * length, 0.17, 35, 0.036, paints)
    leaves, _ = lettuce(rng, lambda a: square_section(a, 3), fillings["lettuce"])
    ham, _ = _ham(lambda a: square_section(a, 3), 0.06, fillings["ham"])
    places = np.linspace(-0.3, 0.3, 3) * length
    tomatoes = _tomato(0.13, fillings["tomato"]).move(y=width / 2 - 0.09).mirror()
    corners = extrude(circle(1, 4) * (0.24, 0.7 * width), 0.03).move(z=0.015).paint(fillings["cheese"])
    layers = [
        (whole - knife.move(z=0.62), 0.12),
        (leaves.scale(1.1 * length, 1.3 * width, 1), 0.045),
        (ham.scale(1.08 * length, 1.16 * width, 1), 0.06),
        (union(corners.move(x=x) for x in places), 0.03),
        (union(tomatoes.move(x=x) for x in places), 0.06),
        ((lid - knife.move(z=-0.38)).move(z=-0.12), 0.18),
    ]
    stack, height = _stacked(layers)
    stack |= box(0.8 * length, 0.66 * width, 0.22).move(z=0.2).paint(fillings["ham"])
    return stack | skewer(rng).move(z=height - 0.02) if rng.random() < 0.3 else stack
