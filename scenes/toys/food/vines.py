"""Grapes."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    circle,
    lathe,
    natural,
    one_of,
    rod,
    skin,
    sweep,
    union,
)
from lsme_env.scenes.toys.food.produce import leaf_paint
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick, symmetric

_ROWS = {
    "tapered": ((4, 8, 6, 4, 1), (5, 8, 6, 4, 1), (4, 7, 5, 3, 1)),
    "long": ((4, 6, 5, 3, 1), (5, 5, 4, 3, 1)),
    "twin": ((4, 5, 3, 1), (5, 4, 2, 1)),
    "sprig": ((6, 4, 2, 1), (4, 6, 3, 1), (6, 5, 3, 1)),
    "winged": ((5, 6, 4, 1), (6, 5, 4, 2, 1)),
}
"""How many grapes are in each ring of a bunch, from the top."""
_SIZE = 0.095


@toy(*_ROWS)
def grapes(rng: np.random.Generator, plan: str) -> Shape:
    """A bunch on a woody stalk with vine leaves: tapered, long and curved, one of two, small, or winged."""
    paint = natural(rng, "#6a2c91", "#4a2a78", "#a6cc4a", "#9b2c58")
    paint = pick(rng, paint, paint.glossy(), paint.glossy())
    oval = rng.uniform(1.15, 1.3) if plan == "long" else rng.uniform(1, 1.1)
    wood = one_of(rng, "#6b4423", "#7d6a2e", "#5d7a2a").matte()
    height, side = rng.uniform(0.2, 0.28), rng.choice([-1, 1])
    hanging = _bunch(rng, pick(rng, *_ROWS[plan]), oval, paint)
    hanging |= sweep([(0, 0, -0.1), (0, 0.02, 0.6 * height), (0, 0, height)], 0.024, blunt=True).paint(wood)

    if plan == "twin":
        other = hanging.move(z=-height).turn(z=70).scale(rng.uniform(0.8, 0.95))
        hanging = hanging.move(z=-height).turn(x=12).move(y=0.14) | other.turn(x=-16).move(y=-0.16)
        hanging = hanging.move(z=height)
    elif plan == "winged":
        wing = _bunch(rng, (4, 2), oval, paint) | rod((0, 0, -0.05), (0, 0, 0.26), 0.018).paint(wood)
        hanging |= wing.move(z=-0.26).turn(x=-55 * side).move(y=-0.02 * side, z=0.1)
    elif plan == "long":
        curve = side * rng.uniform(0.1, 0.25)
        hanging = hanging.warp(lambda x, y, z: (x, y + curve * np.minimum(z, 0) ** 2, z))

    reach = 0.3 if plan == "twin" else rng.uniform(0.09, 0.17)
    top = sweep([(0, -reach, -0.005), (0, 0, 0.005), (0, reach, 0)], 0.032, blunt=True).paint(wood)
    green = leaf_paint(rng)
    for way in (side, -side)[: rng.integers(1, 3)]:
        blade = _vine_leaf(rng.uniform(0.25, 0.34), green).turn(y=68).turn(x=way * rng.uniform(60, 100))
        top |= blade.move(0.02, 0.05 * way, -0.01)
    if rng.random() < 0.6:
        top |= _tendril().turn(x=side * rng.uniform(30, 60)).paint(green.mix(wood, 0.4))
    return (hanging | top.move(z=height)).turn(x=rng.uniform(-28, 28), z=42)


def _bunch(rng: np.random.Generator, rows: tuple[int, ...], oval: float, paint: Paint) -> Shape:
    """Rings of grapes that hang from z = 0, round a dark core that holds them together."""
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, 6)
    grape = lathe(_SIZE * np.column_stack([np.cos(latitudes), oval * np.sin(latitudes)]), 8, crease_deg=89)
    unripe = paint.mix(natural(rng, "#c04a7a", "#d9d96a"), rng.uniform(0.1, 0.4))
    shades = [
        grape.paint(paint.mix(unripe, t)).blush(paint.mix("white", 0.25), above(_SIZE), 0.12)
        for t in (0, 0.4, 1)
    ]
    berries, core = [], []
    for row, count in enumerate(rows):
        radius = 0.98 * _SIZE / np.sin(np.pi / count) if count > 1 else 0.0
        z = -1.5 * _SIZE * oval * row
        core.append((max(radius - 0.45 * _SIZE, 0.02), z))
        turn = rng.uniform(0, 2 * np.pi)
        for angle in turn + 2 * np.pi * np.arange(count) / count:
            outward = np.array([np.cos(angle), np.sin(angle), 0]) * radius
            centre = outward + rng.uniform(-0.012, 0.012, 3) + (0, 0, z)
            berries.append(
                pick(rng, *shades).scale(rng.uniform(0.92, 1.08)).place(centre, (0, 0, 0.25) - outward)
            )
    return union(berries) | lathe(core, 8).paint(paint.mix("black", 0.5))


def _vine_leaf(length: float, paint: Paint) -> Shape:
    """Five toothed lobes with pale veins, which grow along +x from the origin."""
    half = [(0, -0.08), (0.22, -0.3), (0.4, -0.22), (0.62, -0.2), (0.52, 0.08), (0.7, 0.22), (0.68, 0.36)]
    half += [(0.8, 0.6), (0.52, 0.62), (0.32, 0.56), (0.34, 0.82), (0.18, 0.9), (0, 1.15)]
    flat = length * symmetric(half)[:, ::-1]
    edge = np.column_stack([flat, -0.15 * np.linalg.norm(flat, axis=1)])
    lift = np.array([0, 0, 0.008])
    blade = skin([edge - lift, edge + lift], [-1.8 * lift, 1.8 * lift], 50).paint(paint)
    veins = union(rod(lift, 0.85 * edge[tip] + lift, 0.012, 0.006) for tip in (3, 7, 12, -7, -3))
    return (blade | veins.paint(paint.mix("#ffffb0", 0.5))).move(x=0.04 * length)


def _tendril() -> Shape:
    """A corkscrew that rises from the origin."""
    t = np.linspace(0, 1, 17)[:, None]
    coil = 0.04 * np.minimum(5 * t, 1) * np.exp(5j * np.pi * t)
    out, up = circle(0.012, 4).T
    points = coil + out * np.exp(5j * np.pi * t)
    return skin(np.stack([points.real, points.imag, 0.26 * t + up], axis=2), crease_deg=100)
