"""Ice creams."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    circle,
    lathe,
    region,
    rod,
    rounded,
    skin,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.food.toppings import CREAMS, Recipe, bite, cherry, dollop, hem, sprinkles
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import facing, symmetric, timber

_FLAVOURS = (*CREAMS, "#a8e6c0")


@toy("scoop", "soft", "tower", "bar", "trio", "sundae")
def ice_cream(rng: np.random.Generator, plan: str) -> Shape:
    """Scoops or a soft swirl on a waffle cone, a dipped bar on a stick, or a sundae."""
    recipe = Recipe(rng)
    wafer = recipe("#e0a95c", "#d4964a", "#e8bf7a").matte()
    flavours = [recipe(*_FLAVOURS, unlike=wafer).mix("white", 0.15)]
    for _ in range(2):
        flavours.append(recipe(*_FLAVOURS, unlike=flavours[-1]).mix("white", 0.15))
    sauce = recipe("#4a2616", "#d0203c", unlike=flavours[0]).glossy()
    if plan == "bar":
        return _bar(rng, flavours, sauce).turn(x=rng.uniform(-22, 22), z=42 + rng.uniform(-25, 15))

    mouth = rng.uniform(0.23, 0.27) if plan in ("trio", "sundae") else rng.uniform(0.19, 0.23)
    if plan == "soft":
        top = _soft(rng, 1.2 * mouth, flavours[: rng.integers(1, 3)])
    elif plan in ("trio", "sundae"):
        size = 0.72 * mouth
        top = union(
            _scoop(rng, size, flavours[i], 18).turn(y=18).move(x=0.56 * mouth).turn(z=132 + 180 * i)
            for i in (1, 0)
        )
        top |= _scoop(rng, size, flavours[2], 18, sauce if rng.random() < 0.5 else None).move(z=1.15 * size)
    else:
        count = 1 if plan == "scoop" else int(rng.integers(2, 4))
        size, top = mouth * (rng.uniform(1.15, 1.3) if count == 1 else 1.08), Shape()
        for i in range(count):
            poured = sauce if i == count - 1 and rng.random() < 0.55 else None
            scoop = _scoop(rng, size * (1 - 0.06 * i), flavours[i], 24 if count == 1 else 18, poured)
            top |= scoop.turn(*rng.uniform(-7, 7, 2)).move(z=1.15 * size * i)

    summit = top.hit((0, 0, 0), (0, 0, 1))[0][2]
    if plan == "scoop" or rng.random() < 0.35:
        top |= sprinkles(rng, top.scale(1.4), 16, above(0.7 * summit)).scale(1 / 1.4)
    if plan != "soft" and rng.random() < 0.6:
        top |= cherry(rng, 0.055).move(z=summit - 0.01)
    if plan == "sundae" or rng.random() < 0.35:
        straw = (
            rod((0, 0, 0), (0, 0, 0.42), 0.032)
            .paint(wafer)
            .paint(sauce, stripes((0.6, 0, 1), np.arange(0.18, 0.42, 0.08), 0.03))
        )
        top |= straw.turn(y=38, z=rng.choice([-48, 132])).move(z=max(0.03, summit - 0.36))
    if plan == "sundae":
        return top | _dish(rng, mouth, flavours[0])
    holder = (
        _wafer_cup(rng, mouth, wafer) if plan == "soft" and rng.random() < 0.4 else _cone(rng, mouth, wafer)
    )
    return (top | holder).turn(x=rng.uniform(-18, 18))


def _scoop(
    rng: np.random.Generator, size: float, paint: Paint, sides: int, sauce: Paint | None = None
) -> Shape:
    """A ball with a ragged skirt on z = 0."""
    latitudes = np.linspace(-0.5, np.pi / 2, 7)
    dome = lathe(size * np.column_stack([np.cos(latitudes), 0.45 + np.sin(latitudes)]), sides)
    frills = np.repeat(rng.uniform(0.92, 1.08, sides // 2), 3) * np.tile([1, 1, 0.87], sides // 2)
    skirt = mould(
        size * np.array([(0.85, -0.16), (1.13, -0.06), (1.14, 0.1), (0.85, 0.27)]),
        lambda a: frills,
        len(frills),
        crease_deg=100,
    )
    scoop = (dome | skirt).paint(paint.matte("crumb") if rng.random() < 0.5 else paint)
    if sauce is None:
        return scoop
    edge = 0.75 - 0.65 * hem(rng, 6)[:, None]
    around = circle(1, len(edge))
    layers = [(0.94, edge - 0.04), *((1.05, edge + (1.35 - edge) * t) for t in (0, 0.33, 0.66, 1))]
    rings = [size * np.hstack([around * r * np.cos(a), 0.45 + r * np.sin(a)]) for r, a in layers]
    return scoop | skin(rings, [(0, 0, 0.5 * size), (0, 0, 1.5 * size)], crease_deg=80).paint(sauce)


def _soft(rng: np.random.Generator, radius: float, flavours: list[Paint]) -> Shape:
    """Ropes of cream that wind up to a point."""
    height, turns = rng.uniform(0.42, 0.56), rng.uniform(1.5, 1.9)
    t = np.linspace(0, 1, 26)[:, None]
    out, up = circle(1, 8).T
    thickness = radius * (0.46 - 0.14 * t) * np.minimum(1, 0.15 + 7 * (1 - t))
    points = (0.66 * radius * (1 - t**1.4) + thickness * out) * np.exp(2j * np.pi * turns * t)
    rope = skin(
        np.stack([points.real, points.imag, 0.8 * height * t + thickness * up], axis=2), crease_deg=100
    )
    core = lathe(
        [(0.9 * radius, -0.02), (0.8 * radius, 0.3 * height), (0.2 * radius, 0.8 * height)], 10
    ).paint(flavours[0])
    tip = dollop(0.36 * radius, flavours[0]).move(z=0.8 * height)
    return rope.paint(flavours[0]) | rope.turn(z=180).paint(flavours[-1]) | core | tip


def _cone(rng: np.random.Generator, mouth: float, wafer: Paint) -> Shape:
    """A waffle cone that hangs from z = 0."""
    depth, ribs = rng.uniform(0.52, 0.66), int(rng.integers(5, 7))
    cone = lathe([(0, -depth - 0.02), (0.025, -depth), (mouth, 0)], 14).paint(wafer.mix("black", 0.2))
    t = np.linspace(0.04, 1, 8)[:, None]
    radii = 0.025 + (mouth - 0.025) * t + np.array([-0.012, 0.012, -0.012])
    points = radii * np.exp(1j * (2.6 * t + np.array([-1, 0, 1]) * 0.03 / (radii + 0.04)))
    rib = skin(
        np.stack(np.broadcast_arrays(points.real, points.imag, depth * (t - 1)), axis=2), crease_deg=50
    )
    lip = lathe([(mouth - 0.01, -0.07), (mouth + 0.012, -0.06), (mouth + 0.025, 0.005)], 14)
    cone |= (rib.mirror().around(ribs) | lip).paint(wafer.mix("white", 0.12))
    if rng.random() < 0.2:
        sleeve = [(0, -depth - 0.04), (0.045, -depth - 0.01), (0.045 + 0.45 * (mouth - 0.025), -0.55 * depth)]
        cone |= lathe(sleeve, 14).paint(any_colour(rng, wafer))
    return cone


def _wafer_cup(rng: np.random.Generator, mouth: float, wafer: Paint) -> Shape:
    """A flat-bottomed cone with a grid on its stem, which hangs from z = 0."""
    depth = rng.uniform(0.44, 0.52)
    stem = mould([(0.52 * mouth, -depth), (0.78 * mouth, -0.15)], lobed(10, 0.14), 30, crease_deg=40)
    hoops = union(
        lathe([(r, z - 0.012), (r, z + 0.012)], 14)
        for r, z in np.linspace((0.55 * mouth, -depth), (0.75 * mouth, -0.23), 4)
    )
    bowl = lathe([(0.75 * mouth, -0.18), (1.05 * mouth, -0.13), (1.1 * mouth, 0)], 16)
    return stem.paint(wafer.mix("black", 0.15)) | (hoops | bowl).paint(wafer)


def _dish(rng: np.random.Generator, mouth: float, filling: Paint) -> Shape:
    """A fluted goblet with its rim at z = 0."""
    depth = rng.uniform(0.18, 0.34)
    bowl = spline([(0.05, -depth), (0.7 * mouth, -0.7 * depth), (mouth, -0.25 * depth), (1.3 * mouth, 0)])
    foot = [
        (0.7 * mouth, -depth - 0.16),
        (0.68 * mouth, -depth - 0.135),
        (0.05, -depth - 0.09),
        (0.04, 0.02 - depth),
    ]
    dish = mould([*bowl, (1.2 * mouth, 0.005)], lobed(10, 0.12), 30) | lathe(foot, 14)
    return dish.paint(any_colour(rng, filling).glossy())


def _bar(rng: np.random.Generator, flavours: list[Paint], sauce: Paint) -> Shape:
    """A bitten slab on a stick, which faces +x."""
    width, height, thickness = rng.uniform(0.2, 0.25), rng.uniform(0.66, 0.78), rng.uniform(0.15, 0.19)
    shoulder = [
        (width, 0.5 * height),
        (0.9 * width, 0.8 * height),
        (0.55 * width, 0.96 * height),
        (0, height),
    ]
    edge = symmetric([(0, 0), (width - 0.05, 0), (width - 0.012, 0.015), (width, 0.06), *spline(shoulder)])
    slab = facing(edge, thickness, 0.05).paint(flavours[0])
    if rng.random() < 0.5:
        slab = slab.paint(flavours[1], ~above(0.27 * height))
    level = height * rng.uniform(0.4, 0.6)
    dipped = region(lambda p: level + 0.045 * np.sin(34 * p[:, 1] + 20 * p[:, 0]) - p[:, 2], 0.045)
    slab = slab.paint(sauce, dipped)
    mouthful = bite(0.14, flavours[0]).turn(y=90).move(y=rng.choice([-1, 1]) * 0.8 * width, z=0.93 * height)
    slab -= mouthful
    slab |= sprinkles(rng, slab.scale(1.3), 26, above(1.3 * level + 0.08)).scale(1 / 1.3)
    stick = facing(
        rounded([(-0.055, 0.1), (-0.055, -0.32), (0.055, -0.32), (0.055, 0.1)], 0.055), 0.04, 0.008
    )
    return slab | stick.paint(timber(rng))
