"""Crowns."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    circle,
    colour,
    lathe,
    natural,
    ring,
    skin,
    spline,
)
from lsme_env.scenes.toys.clothes.trimmings import gem
from lsme_env.scenes.toys.faces import INK, button
from lsme_env.scenes.toys.home.vessels import handle
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import facing, pick, symmetric

_RADIUS = 0.4


@toy("pointed", "royal", "fleur", "tiara", "spiked")
def crown(rng: np.random.Generator, plan: str) -> Shape:
    """A jewelled circlet with points, lilies or arches."""
    gold = natural(rng, "#f5c63c", "#f0b429", "silver")
    gold = pick(rng, gold.metallic(), gold.metallic(), gold.glossy())
    stones = [any_colour(rng, gold) for _ in range(2)]
    pearl = pick(rng, gold, stones[0].glossy(), colour("ivory").glossy())
    count = {"royal": 8, "tiara": 10, "spiked": int(rng.integers(8, 12))}.get(plan, int(rng.integers(5, 8)))
    band, flare = 0.12 if plan == "tiara" else rng.uniform(0.18, 0.25), rng.uniform(0.1, 0.38)
    rise = rng.uniform(
        *{"royal": (0.08, 0.12), "fleur": (0.08, 0.14), "spiked": (0.3, 0.45)}.get(plan, (0.22, 0.34))
    )
    bearings = 2 * np.pi * np.arange(count) / count
    peaks = np.full(count, rise)
    if plan == "tiara":
        peaks = 0.03 + 1.9 * rise * ((1 + np.cos(bearings)) / 2) ** 4

    whole = _circlet(band, peaks, flare, 1 if plan == "spiked" else rng.uniform(1, 1.9)).paint(gold)
    if plan == "royal" or (plan != "tiara" and rng.random() < 0.25):
        whole |= _ermine(rng)
    else:
        whole |= ring(_RADIUS, 0.032).move(z=0.01).paint(gold)
    cut = pick(rng, 4, 6, 8)
    for i, (bearing, peak) in enumerate(zip(np.degrees(bearings), peaks, strict=True)):
        top, low = band + peak, 0.5 * band + 0.05 + 0.1 * peak
        jewel = gem(min(0.065, 0.03 + 0.3 * peak), stones[i % 2], cut).scale(1.25, 1, 1)
        parts = jewel.place((_RADIUS + flare * low, 0, low), (1, 0, -flare))
        tip = (_RADIUS + flare * top - 0.018, 0, top)
        if plan == "tiara" and peak > 0.2:
            parts |= jewel.scale(0.7).place((_RADIUS + flare * (low + 0.14), 0, low + 0.14), (1, 0, -flare))
        if plan == "fleur":
            parts |= _lily().turn(y=np.degrees(flare)).move(*tip).paint(gold)
        elif plan != "spiked":
            parts |= ball(0.03 if plan != "pointed" else 0.04).scale(1.25).move(*tip).paint(pearl)
        whole |= parts.turn(z=bearing)
    if plan == "royal":
        whole |= _arches(rng, band, _RADIUS + flare * band, gold)
    if plan == "royal" or (plan in ("pointed", "fleur") and rng.random() < 0.35):
        cap = spline([(0.4, 0.06), (0.385, band), (0.27, band + 0.17), (0, band + 0.22)])
        whole |= lathe(cap, 20).paint(stones[1].matte("fur"))
    return whole.turn(z=35)


def _circlet(band: float, peaks: np.ndarray, flare: float, hollow: float) -> Shape:
    """A flaring wall with a point for each of `peaks`, whose sides sag more as `hollow` grows."""
    steps = np.arange(6 * len(peaks))
    nearest = (steps + 3) // 6
    top = band + peaks[nearest % len(peaks)] * (1 - np.abs(steps - 6 * nearest) / 3) ** hollow
    around, floor = circle(1, len(steps)), np.zeros(len(steps))
    levels = [
        (0, floor),
        (0, floor + 0.9 * band),
        (0, top),
        (-0.04, top),
        (-0.04, floor + 0.9 * band),
        (-0.04, floor),
    ]
    rings = [np.column_stack([(_RADIUS + inset + flare * z)[:, None] * around, z]) for inset, z in levels]
    return skin(rings, loop=True, crease_deg=45)


def _ermine(rng: np.random.Generator) -> Shape:
    fur = ring(_RADIUS, 0.062).paint(natural(rng, "white").mix("white", 0.7).matte("fur"))
    return fur | button(0.018, 0.01, 6).scale(1.6, 1, 1).place(
        (_RADIUS + 0.058, 0, 0.01), (1, 0, 0.2)
    ).around(11).paint(INK)


def _lily() -> Shape:
    """A fleur-de-lis that faces +x."""
    half = [
        (0, -0.06),
        (0.025, -0.05),
        (0.03, 0),
        (0.085, -0.02),
        (0.115, 0.03),
        (0.085, 0.08),
        (0.03, 0.055),
        (0.052, 0.13),
        (0, 0.21),
    ]
    return facing(symmetric(half), 0.045)


def _arches(rng: np.random.Generator, band: float, radius: float, gold: Paint) -> Shape:
    """Hoops that meet under an orb and cross."""
    top = band + rng.uniform(0.3, 0.4)
    path = [
        (radius - 0.03, band),
        (radius + 0.03, 0.4 * band + 0.6 * top),
        (0.26, top + 0.02),
        (0, top - 0.04),
    ]
    hoops = handle(path, 0.025, 1.9).around(4)
    cross = box(0.045, 0.05, 0.2) | box(0.04, 0.17, 0.05).move(z=0.02)
    return (hoops | ball(0.07).move(z=top + 0.03) | cross.move(z=top + 0.18)).paint(gold)
