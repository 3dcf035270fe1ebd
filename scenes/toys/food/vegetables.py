"""Carrots."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    box,
    cylinder,
    extrude,
    lathe,
    natural,
    ring,
    rod,
    skin,
    sweep,
    union,
)
from lsme_env.scenes.toys.food.produce import bent, leaf_paint, peel_finish
from lsme_env.scenes.toys.food.toppings import leaf
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick, symmetric

_SKINS = ("#f57c1a", "#f06a14", "#f79428")


@toy("slender", "stubby", "bunch", "chopped", "crooked")
def carrot(rng: np.random.Generator, plan: str) -> Shape:
    """A creased, tapering root under a tuft of leaves: long, fat, tied in a bunch, chopped, or crooked."""
    peel = peel_finish(rng, natural(rng, *_SKINS))
    green = leaf_paint(rng)
    if np.linalg.norm(np.subtract(green.rgb, peel.rgb)) < 0.3:
        green = any_colour(rng, peel)
    girth = rng.uniform(*{"stubby": (0.18, 0.22), "bunch": (0.11, 0.13)}.get(plan, (0.135, 0.17)))
    length = rng.uniform(0.72, 0.84) if plan == "stubby" else rng.uniform(0.8, 0.98)
    root = _root(rng, girth, length, peel, 4 if plan == "bunch" else int(rng.integers(7, 11)))
    style = pick(rng, "feathery", "feathery", "lobed", "blades")

    if plan == "bunch":
        count = int(rng.integers(2, 4))
        one = root | rod((0, 0, -0.03), (0, 0, 0.2), 0.035).paint(green)
        carrots = union(
            one.scale(rng.uniform(0.85, 1)).move(z=-0.16).turn(x=29 * i, y=9 * (-1) ** n)
            for n, i in enumerate(np.arange(count) - (count - 1) / 2)
        )
        tie = ring(0.055, 0.026).paint(any_colour(rng, green)) | ball(0.055).paint(green)
        shape = carrots | tie | _tops(rng, style, 5, green)
    else:
        if plan == "chopped":
            root = _chopped(rng, root, girth, length, peel)
        elif plan == "crooked":
            root = bent(root, rng.uniform(0.8, 1.3)).turn(z=90)
        shape = root | _tops(rng, style, int(rng.integers(3, 7)), green).move(z=-0.03)
    return shape.turn(x=rng.choice([-1, 1]) * rng.uniform(25, 55), z=42)


def _root(rng: np.random.Generator, girth: float, length: float, peel: Paint, creases: int) -> Shape:
    """With its shoulder at z = 0 and its tip below."""
    taper = rng.uniform(0.6, 0.85)

    def radius(depth: float) -> float:
        return float(0.018 + (girth - 0.018) * (1 - depth) ** taper)

    shoulder = [(0, -0.02), (0.35 * girth, -0.005), (0.7 * girth, -0.012), (0.93 * girth, -0.05)]
    flank = [(radius(t), -0.11 - t * (length - 0.11)) for t in np.linspace(0, 1, 11)]
    root = lathe([*shoulder, *flank, (0, -length - 0.025)], 16).paint(peel)
    root = root.blush(peel.mix("#6a7a22", 0.4), above(-0.01), 0.06).blush(
        peel.mix("white", 0.3), ~above(-length), 0.5
    )
    grooves = union(
        _crease(radius(t), rng.uniform(0.8, 1.3))
        .turn(z=150 * i + rng.uniform(0, 40))
        .move(z=-0.11 - t * (length - 0.11))
        for i, t in enumerate(np.linspace(0.03, 0.8, creases))
    )
    return root - grooves.paint(peel.mix("black", 0.38))


def _crease(radius: float, reach: float) -> Shape:
    """A cutter for a groove that runs `reach` radians each way from +x."""
    t = np.linspace(-1, 1, 7)[:, None]
    size = 1 - 0.8 * t**2
    r, z = radius + size * np.array([-0.022, 0.02, 0.02]), size * np.array([0, 0.026, -0.026])
    return skin(np.stack([r * np.cos(reach * t), r * np.sin(reach * t), z], axis=2))


def _chopped(rng: np.random.Generator, root: Shape, girth: float, length: float, peel: Paint) -> Shape:
    """Pulled apart on a peg, with pale rings on the cuts."""
    flesh = peel.mix("#fff0b0", 0.45).matte()
    gap = rng.uniform(0.045, 0.065)
    for depth in np.linspace(0.08, 0.85, rng.integers(4, 6))[1:-1]:
        peg = cylinder(0.3 * girth, gap + 0.02).move(z=-gap / 2 - 0.01).paint(flesh)
        root = (root - box(0.6, 0.6, gap).move(z=-depth * length).paint(flesh)) | peg.move(z=-depth * length)
    return root


def _tops(rng: np.random.Generator, style: str, count: int, green: Paint) -> Shape:
    """A fan of leaves that rises from the origin."""
    length, spread = rng.uniform(0.42, 0.6), rng.uniform(24, 38)
    tops = cylinder(0.05, 0.07, 0.04).move(z=-0.02).paint(green)
    for i, lean in enumerate(np.linspace(-spread, spread, count)):
        paint = green.mix("#e8f080", rng.uniform(0, 0.25))
        frond = _frond(style, length * rng.uniform(0.8, 1) * (1 - 0.004 * abs(lean)), paint)
        tops |= frond.turn(z=rng.uniform(-40, 40)).turn(x=lean, y=14 * (-1) ** i)
    return tops


def _frond(style: str, length: float, paint: Paint) -> Shape:
    """One leaf, which grows along +z and faces +x."""
    if style == "blades":
        return leaf(1.1 * length, 0.3 * length, paint, 0.15).turn(y=-90, z=180).move(z=0.02)
    if style == "lobed":
        half = [(0, 0.3), (0.13, 0.38), (0.2, 0.5), (0.17, 0.57), (0.09, 0.57), (0.19, 0.69), (0.17, 0.78)]
        half += [(0.08, 0.77), (0.11, 0.89), (0.07, 0.98), (0, 1.02)]
    else:
        half = [
            (0, 0.34),
            (0.25, 0.5),
            (0.06, 0.5),
            (0.23, 0.68),
            (0.05, 0.65),
            (0.17, 0.85),
            (0.04, 0.8),
            (0, 1.05),
        ]
    blade = extrude(length * symmetric(half), 0.024).turn(x=90, z=90).paint(paint)
    stalk = sweep([(0, 0, 0), (0, 0, 0.8 * length)], [0.022, 0.015], blunt=True)
    return blade | stalk.paint(paint.mix("#e8f080", 0.25))
