"""Cacti."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    lathe,
    natural,
    one_of,
    skin,
    spline,
    spots,
    union,
)
from lsme_env.scenes.toys.garden.flowers import corolla
from lsme_env.scenes.toys.garden.greenery import LEAF_GREENS, berry, flowerpot, ruffled
from lsme_env.scenes.toys.moulds import lobed, outline
from lsme_env.scenes.toys.toy import toy


@toy("saguaro", "barrel", "prickly_pear", "columns", "branching")
def cactus(rng: np.random.Generator, plan: str) -> Shape:
    """A ribbed or padded cactus with spines, often in bloom, in a pot or on sand."""
    green = natural(rng, *LEAF_GREENS)
    spine = one_of(rng, "ivory", "#f5e08a") if sum(green.rgb) < 1.9 else one_of(rng, "#4a3020")
    u = rng.uniform
    pot = u(0.19, 0.24)
    match plan:
        case "barrel":
            radius, height = u(0.28, 0.35), u(0.45, 0.62)
            plant, pot = _column(radius, height, int(rng.integers(10, 14)), green, 0.65), 0.95 * radius
            if rng.random() < 0.6:
                plant |= _column(0.11, 0.24, 6, green).turn(x=-42).move(0, 0.7 * radius, 0.6 * height)
        case "prickly_pear":
            plant = _pads(rng, green)
        case "columns":
            heights, pot = (u(0.65, 0.8), u(0.42, 0.55), u(0.26, 0.36)), u(0.27, 0.3)
            plant = union(
                _column(u(0.1, 0.125), height, 7, green).turn(y=5 + 5 * i).move(x=0.11).turn(z=180 + 120 * i)
                for i, height in enumerate(heights)
            )
        case _:
            girth, height = u(0.11, 0.145), u(0.75, 0.92)
            plant = _column(girth, height, 8, green)
            bearings = (90, -90) if plan == "saguaro" else (80, -100, -30, 160)[: rng.integers(3, 5)]
            for bearing, root in zip(
                bearings, rng.permutation(np.linspace(0.27, 0.5, len(bearings))), strict=True
            ):
                plant |= (
                    _arm(0.68 * girth, girth + u(0.14, 0.19), u(0.2, 0.32), green)
                    .move(z=root * height)
                    .turn(z=bearing)
                )

    tuft = lathe([(0.016, -0.02), (0, 0.085)], 3).paint(spine).turn(y=24).around(2)
    prickles = union(
        tuft.turn(z=u(0, 180)).place(*site) for site in plant.scatter(rng, 36, 0.115, above(0.08))
    )
    if plan == "barrel" or rng.random() < 0.55:
        bloom = corolla(7, 0.13, 0.07, any_colour(rng, green), 38, 1) | berry(0.03).move(z=0.015).paint(
            "gold"
        )
        plant |= bloom.move(*(plant.points[plant.points[:, 2].argmax()] - (0, 0, 0.012)))
    ground = flowerpot(rng, pot, u(0.18, 0.28)) if rng.random() < 0.72 else _sand(rng, pot + 0.08)
    return (plant | prickles | ground).turn(z=u(25, 55))


def _ribbed(rings: np.ndarray, ends: ArrayLike, paint: Paint) -> Shape:
    """A skin whose every other line of points is a pale ridge."""
    ridges = rings[:, ::2].reshape(-1, 3)
    return (
        skin(rings, ends, crease_deg=100)
        .paint(paint.mix("black", 0.3))
        .blush(paint.mix("white", 0.1), spots(ridges, 0.008), 0.012)
    )


def _column(radius: float, height: float, ribs: int, paint: Paint, foot: float = 0.85) -> Shape:
    """A fluted stem with a domed top."""
    shoulder = height - 0.9 * radius
    dome = [(radius * np.cos(a), shoulder + 0.9 * radius * np.sin(a)) for a in (0, 0.45, 0.85, 1.25)]
    levels = np.linspace(-0.03, shoulder, 5)[:-1]
    profile = [
        *zip(radius * (foot + (1 - foot) * np.array([0, 0.55, 0.85, 0.97])), levels, strict=True),
        *dome,
    ]
    around = outline(lobed(ribs, 0.2), 2 * ribs)
    rings = np.array([np.pad(r * around, ((0, 0), (0, 1)), constant_values=z) for r, z in profile])
    return _ribbed(rings, [(0, 0, -0.03), (0, 0, height)], paint)


def _arm(radius: float, reach: float, rise: float, paint: Paint) -> Shape:
    """A fluted limb that goes out along +x, then up."""
    bend = 1.4 * radius
    elbow = [
        (reach - bend + bend * np.sin(a), bend - bend * np.cos(a), a, 1.0)
        for a in np.linspace(0, np.pi / 2, 4)
    ]
    tip = [(reach, rise + radius * np.sin(a), np.pi / 2, np.cos(a)) for a in (0, 0.6, 1.1)]
    across, up = outline(lobed(6, 0.2), 12).T * radius
    rings = np.array(
        [
            np.column_stack([x - size * up * np.sin(a), size * across, z + size * up * np.cos(a)])
            for x, z, a, size in [(0, 0, 0, 0.9), *elbow, *tip]
        ]
    )
    return _ribbed(rings, [(0, 0, 0), (reach, 0, rise + radius)], paint)


def _pads(rng: np.random.Generator, paint: Paint) -> Shape:
    """Flat, oval pads that sprout from each other's edges."""

    def pad(size: float) -> Shape:
        knots = [(0.04, -0.04), (0.13, 0.08), (0.175, 0.22), (0.125, 0.36), (0, 0.41)]
        return (
            lathe(spline(knots), 12)
            .scale(0.42, 1, 1)
            .scale(size)
            .paint(paint.mix("yellow", 0.3 * (1.1 - size)))
        )

    plant = pad(1.1)
    for side in (-1, 1):
        size = rng.uniform(0.62, 0.85)
        branch = pad(size)
        if side < 0 or rng.random() < 0.5:
            branch |= pad(0.5).turn(x=rng.uniform(-35, 35)).move(z=0.37 * size)
        plant |= (
            branch.turn(z=rng.uniform(-25, 25)).turn(x=-side * rng.uniform(25, 48)).move(0, side * 0.09, 0.36)
        )
    return plant


def _sand(rng: np.random.Generator, radius: float) -> Shape:
    """A patch of desert with pebbles."""
    mound = ruffled([(0.95 * radius, -0.06), (radius, -0.03), (0.7 * radius, 0.01)], 5, 0.05)
    pebbles = union(berry(rng.uniform(0.03, 0.05)).move(x=0.8 * radius).turn(z=a) for a in (-30, 0, 70, 200))
    return mound.paint(natural(rng, "#e3c283").matte("crumb")) | pebbles.paint(
        one_of(rng, "gray", "tan").matte()
    )
