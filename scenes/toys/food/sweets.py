"""Candy."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    any_colour,
    box,
    circle,
    cylinder,
    facets,
    hull,
    lathe,
    ring,
    rod,
    skin,
    spots,
    stripes,
)
from lsme_env.scenes.toys.clothes.trimmings import bow
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick


@toy("bonbon", "lollipop", "peppermint", "cane", "toffee", "pair")
def candy(rng: np.random.Generator, plan: str) -> Shape:
    """Sweets in twisted wrappers, alone or in twos, a swirled lollipop, or a striped cane."""
    paints = _paints(rng)
    if plan == "lollipop":
        return _lollipop(rng, paints).turn(x=rng.uniform(-30, 30), y=-12, z=42 + rng.uniform(-20, 20))
    if plan == "cane":
        return _cane(rng, paints).turn(x=rng.uniform(-25, 25), z=42 + rng.uniform(-20, 20))
    if plan == "pair":
        kind = pick(rng, "bonbon", "toffee")
        heap = _wrapped(rng, kind, paints, 16).turn(x=80).move(y=-0.15)
        heap |= _wrapped(rng, "bonbon", _paints(rng), 16).turn(x=rng.uniform(25, 45)).move(0.04, 0.06, 0.22)
        return heap.turn(y=-20, z=42)
    sweet = _wrapped(rng, plan, paints, 24)
    return sweet.turn(x=90 + rng.uniform(-30, 30)).turn(y=-20, z=42 + rng.uniform(-20, 20))


def _paints(rng: np.random.Generator) -> list[Paint]:
    """A ground colour, and those of its stripes."""
    ground = any_colour(rng)
    second = (
        ground.mix("white", 0.92) if rng.random() < 0.5 and min(ground.rgb) < 0.5 else any_colour(rng, ground)
    )
    third = any_colour(rng, second) if rng.random() < 0.4 else ground
    return [paint.glossy() for paint in (ground, second, third, second)]


def _gores(shape: Shape, count: int, paints: list[Paint]) -> Shape:
    """Painted in `count` equal sectors round z, along the edges that a lathe has left there."""

    def sectors(index: int) -> Region:
        return facets(
            lambda x, y, z: np.floor(np.arctan2(y, x) / (2 * np.pi) % 1 * count) % len(paints) == index
        )

    for index, paint in enumerate(paints):
        shape = shape.paint(paint, sectors(index))
    return shape


def _twisted(shape: Shape, per_height: float = 0.0, per_radius: float = 0.0) -> Shape:
    """Wrung round z, by so many radians."""

    def wring(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        turned = (x + 1j * y) * np.exp(1j * (per_height * z + per_radius * np.hypot(x, y)))
        return turned.real, turned.imag, z

    return shape.warp(wring)


def _swirled_disc(
    radius: float, thickness: float, rings: int, sectors: int, turn: float, paints: list[Paint]
) -> Shape:
    """A pinwheel that faces +x."""
    face = [(t * radius, thickness / 2 * (1 - t**6) ** 0.5) for t in np.linspace(0, 0.95, rings + 1)]
    disc = lathe([*((r, -z) for r, z in face), (radius, 0), *face[::-1]], 24, crease_deg=80)
    return _twisted(_gores(disc, sectors, paints), per_radius=turn / radius).turn(y=90)


def _wrapped(rng: np.random.Generator, kind: str, paints: list[Paint], sides: int) -> Shape:
    """A sweet whose wrapper is twisted shut at both ends of the z axis."""
    girth = rng.uniform(0.17, 0.22)
    if kind == "peppermint":
        reach = rng.uniform(0.23, 0.28)
        body = _swirled_disc(reach, rng.uniform(0.17, 0.22), 5, 12, rng.uniform(0.5, 1.2), paints)
    elif kind == "toffee":
        reach = rng.uniform(0.29, 0.36)
        body = hull(
            box(1.2 * girth, 1.6 * girth, 2 * reach - 0.18, 0.045), cylinder(0.04, 2 * reach).move(z=-reach)
        )
        body = body.paint(paints[0].metallic() if rng.random() < 0.4 else paints[0])
        slant = pick(rng, 0.0, 0.6)
        body = body.paint(
            paints[1], stripes((0, slant, 1), np.linspace(-0.18, 0.18, rng.integers(2, 5)), 0.055)
        )
    else:
        reach = girth * rng.uniform(1, 1.45)
        latitudes = np.linspace(-np.pi / 2, np.pi / 2, 13)
        body = lathe(np.column_stack([girth * np.cos(latitudes), reach * np.sin(latitudes)]), sides)
        if sides > 16 and rng.random() < 0.35:
            dots = [point for point, _ in body.scatter(rng, 16, 0.15)]
            body = body.paint(paints[0]).paint(paints[1], spots(dots, 0.047))
        else:
            body = _twisted(_gores(body, 8, paints), rng.uniform(3, 6))
    end = _ruffle(rng, pick(rng, paints[0], paints[0], paints[1]), 0.55 if kind == "peppermint" else 0.75)
    end |= ring(0.042, 0.02).move(z=0.025).paint(paints[2])
    return body | end.move(z=reach - 0.015).around(2, "x")


def _ruffle(rng: np.random.Generator, paint: Paint, flat: float) -> Shape:
    """The pleated, flaring end of a wrapper, which opens along +z."""
    pleats, length, flare = int(rng.integers(7, 10)), rng.uniform(0.2, 0.28), rng.uniform(0.17, 0.23)
    fold = np.tile([1, 0.2, -1, 0.2], pleats)[:, None]
    around = circle(1, 4 * pleats) * (flat, 1)
    levels = [
        (0.05, -0.03, 0),
        (0.045, 0.035, 0.05),
        (0.62 * flare, 0.55 * length, 0.16),
        (flare, length, 0.16),
    ]
    levels.append((flare - 0.025, length + 0.008, 0.16))
    rings = [np.hstack([around * r * (1 + depth * fold), z + 0.12 * depth * fold]) for r, z, depth in levels]
    ruffle = skin(rings, [(0, 0, -0.03), (0, 0, 0.6 * length)], crease_deg=70).paint(paint)
    return _twisted(ruffle, rng.uniform(0, 2)) if flat > 0.6 else ruffle


def _lollipop(rng: np.random.Generator, paints: list[Paint]) -> Shape:
    radius, length = rng.uniform(0.29, 0.36), rng.uniform(0.4, 0.55)
    disc = _swirled_disc(radius, rng.uniform(0.12, 0.16), 13, pick(rng, 4, 8), rng.uniform(3.5, 5), paints)
    stick = rod((0, 0, 0), (0, 0, -radius - length), 0.028).paint(any_colour(rng).mix("white", 0.7))
    if rng.random() < 0.65:
        stick |= bow(0.16, any_colour(rng, paints[0])).move(x=0.025, z=-radius - 0.08)
    return disc | stick


def _cane(rng: np.random.Generator, paints: list[Paint]) -> Shape:
    """A striped rod whose top hooks over to one side."""
    girth, hook, shaft = rng.uniform(0.065, 0.088), rng.uniform(0.17, 0.22), rng.uniform(0.62, 0.8)
    length = shaft + np.pi * hook + rng.uniform(0.06, 0.14)
    sides = [(girth, z) for z in np.linspace(0.03, length - 0.03, 44)]
    stick = lathe(
        [(0, -0.02), (0.65 * girth, -0.005), *sides, (0.65 * girth, length + 0.005), (0, length + 0.02)], 12
    )
    stick = _twisted(_gores(stick, 4, paints), rng.uniform(12, 16))

    def hooked(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        angle = np.clip((z - shaft) / hook, 0, np.pi)
        straight = np.minimum(z, shaft) - np.maximum(z - shaft - np.pi * hook, 0)
        return x, hook - (hook - y) * np.cos(angle), straight + (hook - y) * np.sin(angle)

    cane = stick.warp(hooked)
    if rng.random() < 0.5:
        cane |= bow(0.2, any_colour(rng, paints[0])).move(x=girth, z=0.5 * shaft)
    return cane.scale(1, rng.choice([-1, 1]), 1)
