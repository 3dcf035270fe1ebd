"""Hats: soft things with brims, peaks or bobbles."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    circle,
    extrude,
    lathe,
    ring,
    skin,
    spline,
    stripes,
)
from lsme_env.scenes.toys.clothes.trimmings import bow, plume
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.home.vessels import handle
from lsme_env.scenes.toys.moulds import lobed, outline
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import fabric, facing, hardware, heart, pick, star

_HEAD = 0.26
"""The radius of a hat's opening."""


@toy("top", "cowboy", "sun", "witch", "bobble", "cap", "bowler", "sombrero")
def hat(rng: np.random.Generator, plan: str) -> Shape:
    """A hollow hat with a band and some trimming."""
    felt = fabric(rng)
    ribbon = any_colour(rng, felt)
    u = rng.uniform
    match plan:
        case "top":
            whole = top_hat(rng, felt, ribbon) | _trimming(rng, ribbon)
        case "bobble":
            whole = bobble_hat(rng, felt, ribbon)
        case "cap":
            return _cap(rng, felt, ribbon).turn(z=u(-25, 0))
        case "cowboy":
            crown = [(1, 0), (0.95, 0.5), (0.82, 0.95), (0.55, 1), (0, 0.82)]
            whole = _curled(_brimmed(crown, u(0.33, 0.43), u(0.48, 0.56), 0, felt, ribbon), u(0.45, 0.8))
            whole |= facing(star(0.075), 0.05).move(_HEAD, 0, 0.11).paint(hardware(rng))
            whole = whole.scale(1.1, 0.9, 1).turn(z=15)
        case "sun":
            crown, waves = [(1, 0), (0.95, 0.5), (0.66, 0.9), (0, 1)], int(rng.integers(4, 7))
            whole = _brimmed(crown, u(0.22, 0.3), u(0.52, 0.64), -u(0.02, 0.09), felt.matte("cloth"), ribbon)
            whole = whole.warp(
                lambda x, y, z: (x, y, z + 0.07 * (x * x + y * y) * np.cos(waves * np.arctan2(y, x)))
            )
            whole |= bow(u(0.17, 0.22), ribbon).turn(y=-50).move(_HEAD + 0.03, 0, 0.1).turn(z=80)
        case "witch":
            crown, bend = [(1, 0), (0.78, 0.22), (0.5, 0.5), (0.3, 0.7), (0.18, 0.86), (0.04, 1)], u(0.2, 1)
            whole = _brimmed(crown, u(0.65, 0.85), u(0.46, 0.56), -0.02, felt, ribbon)
            whole |= _buckle(rng).turn(y=-17).move(_HEAD - 0.01, 0, 0.075).turn(z=30)
            whole = whole.warp(lambda x, y, z: (x, y - bend * np.maximum(z - 0.3, 0) ** 2, z))
        case "bowler":
            crown = [(1, 0), (1, 0.45), (0.72, 0.87), (0, 1)]
            whole = _curled(_brimmed(crown, u(0.3, 0.38), u(0.37, 0.43), 0.03, felt, ribbon), 0.4)
            whole |= _trimming(rng, ribbon)
        case _:
            crown, brim = [(1, 0), (0.8, 0.4), (0.55, 0.85), (0, 1)], u(0.6, 0.7)
            whole = _brimmed(crown, u(0.42, 0.55), brim, 0.12, felt.matte("cloth"), ribbon)
            whole = whole.paint(ribbon, stripes((0, 0, 1), [0.27], 0.04))
            whole |= ring(brim, 0.025).move(z=0.12).paint(ribbon)
            whole |= ball(0.03).move(brim, 0, 0.075).around(14).paint(any_colour(rng, felt))
    return whole


def top_hat(rng: np.random.Generator, felt: Paint, ribbon: Paint) -> Shape:
    """A top hat on z = 0, about 0.8 across."""
    flare = rng.uniform(1, 1.2)
    crown = [(1, 0), (0.97, 0.4), (flare, 0.97), (flare, 0.97), (flare - 0.06, 1), (flare - 0.06, 1), (0, 1)]
    return _curled(_brimmed(crown, rng.uniform(0.42, 0.62), rng.uniform(0.4, 0.47), 0.01, felt, ribbon), 0.3)


def bobble_hat(rng: np.random.Generator, wool: Paint, accent: Paint) -> Shape:
    """A striped woolly hat with a ribbed cuff, on z = 0, about 0.6 across."""
    height, wool, accent = rng.uniform(0.42, 0.56), wool.matte("cloth"), accent.matte("cloth")
    crown = spline([(_HEAD + 0.01, 0.1), (_HEAD, 0.5 * height), (0.6 * _HEAD, 0.86 * height), (0, height)])
    body = lathe(np.concatenate([[(0, 0.7 * height), (0.7 * _HEAD, 0.5 * height)], crown])).paint(wool)
    body = body.paint(accent, stripes((0, 0, 1), height * np.linspace(0.48, 0.8, rng.integers(2, 4)), 0.04))
    fold = np.add([(-0.05, 0.14), (-0.03, 0), (0.03, 0), (0.042, 0.07), (0.03, 0.14)], (_HEAD, 0))
    around = outline(lobed(18, 0.06), 36)
    cuff = skin(
        [np.pad(r * around, ((0, 0), (0, 1)), constant_values=z) for r, z in fold], loop=True, crease_deg=35
    )
    bobble = ball(rng.uniform(0.09, 0.125)).move(z=height + 0.06).paint(accent.matte("fur"))
    return body | cuff.paint(pick(rng, wool, accent)) | bobble


def _brimmed(crown: ArrayLike, height: float, brim: float, lift: float, felt: Paint, ribbon: Paint) -> Shape:
    """A hollow crown, given at radius and height 1, with a band and a brim whose edge is raised by `lift`."""
    outside = spline(np.asarray(crown, float) * (_HEAD, height - 0.02) + (0, 0.02))
    along = np.array([0.08, 0.45, 0.78, 1])
    middle = np.column_stack([_HEAD + (brim - _HEAD) * along, lift * along**2.5])
    path = [middle - (0, 0.016), [(brim + 0.014, lift)], np.add(middle[::-1], (0, 0.016)), outside]
    body = lathe(np.concatenate(path), 32).paint(felt)
    low, high = _HEAD, lathe(outside, 32).hit((0, 0, 0.12), (1, 0, 0))[0][0]
    hollow = lathe([(_HEAD - 0.03, -0.03), (0.8 * high, 0.12), (0.35 * _HEAD, 0.45 * height)], 16)
    body -= hollow.paint(ribbon.mix("black", 0.3))
    band = [(low - 0.01, 0.01), (low + 0.016, 0.01), (high + 0.014, 0.12), (high - 0.01, 0.125)]
    rings = [np.pad(circle(r, 32), ((0, 0), (0, 1)), constant_values=z) for r, z in band]
    return body | skin(rings, loop=True).paint(ribbon)


def _curled(shape: Shape, amount: float) -> Shape:
    """A hat with its brim turned up at the sides."""
    return shape.warp(
        lambda x, y, z: (x, y, z + amount * (3 * np.maximum(np.abs(y) - _HEAD, 0) ** 2 - 0.15 * x * x))
    )


def _buckle(rng: np.random.Generator) -> Shape:
    return (box(0.05, 0.16, 0.14, 0.012) - box(0.1, 0.09, 0.07)).paint(hardware(rng))


def _trimming(rng: np.random.Generator, ribbon: Paint) -> Shape:
    """A feather, a buckle or a bow for the band."""
    feather = plume(0.34, any_colour(rng)).turn(x=-12, y=15).move(0.05, _HEAD + 0.015, 0.08)
    tied = bow(0.12, ribbon).move(_HEAD + 0.025, 0, 0.1).turn(z=70)
    return pick(rng, feather, tied, _buckle(rng).move(_HEAD + 0.01, 0, 0.075).turn(z=20))


def _cap(rng: np.random.Generator, cloth: Paint, accent: Paint) -> Shape:
    """A panelled baseball cap with a long peak."""
    height, reach = rng.uniform(0.29, 0.36), rng.uniform(0.28, 0.36)
    outside = spline([(0.3, 0), (0.285, 0.45 * height), (0.18, 0.88 * height), (0, height)])
    dome = lathe(np.concatenate([outside[::-1] * 0.9, outside]), 24).paint(cloth)
    seams = handle(np.add(outside, (0, 0.008)), 0.007).turn(z=30).around(6).paint(cloth.mix("black", 0.3))
    badge = extrude(pick(rng, star(0.09), heart(0.07), circle(0.07)), 0.04).turn(z=90).paint(accent)
    badge = badge.place(*dome.hit((0, 0, 0.48 * height), (1, 0, 0)))
    dome -= ball(0.1, 0.1, 0.07).move(-0.29, 0, 0.1).paint(accent)
    angles = np.linspace(-1.35, 1.35, 15)
    inner = 0.283 * np.column_stack([np.cos(angles), np.sin(angles)])
    outer = 1.04 * inner + np.outer(reach * np.cos(angles * 1.14) ** 0.6, (1, 0))
    sections = [[(*a, 0), (*b, 0), (*b, 0.03), (*a, 0.04)] for a, b in zip(inner, outer, strict=True)]
    peak = skin(sections).warp(lambda x, y, z: (x, y, z + np.maximum(x - 0.2, 0) * (0.05 - 5 * y * y)))
    return dome | seams | badge | (peak | button(0.035, 0.025).move(z=height)).paint(accent)
