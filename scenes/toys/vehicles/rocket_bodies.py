"""The body plans of rockets. Each stands on the z axis with its engine at z = 0."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    ball,
    below,
    cylinder,
    facets,
    lathe,
    rod,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.vehicles.fittings import Livery, lens, slab

_SIDES = 24
_FINS = (
    ((-0.3, 1), (0.55, 0.62), (1, -0.1), (0.92, -0.62), (0.5, -0.05), (-0.3, 0.12)),
    ((-0.3, 1.15), (1, 0.15), (1, -0.4), (-0.3, 0.1)),
    ((-0.3, 1.25), (1.05, -0.12), (-0.3, 0.05)),
    ((-0.3, 0.9), (0.9, 0.55), (0.9, -0.45), (0.55, -0.45), (0.35, 0.1), (-0.3, 0.1)),
)
"""Outlines of (reach, height) from the foot of the body: curved, swept, triangular and stepped."""


def _fins(
    rng: np.random.Generator, paint: Paint, radius: float, reach: float, height: float, count: int
) -> Shape:
    outline = np.multiply(_FINS[rng.integers(len(_FINS))], (reach, height))
    outline[:, 0] = np.where(outline[:, 0] < 0, 0.4 * radius, outline[:, 0] + radius)
    return slab(outline, rng.uniform(0.03, 0.045), 0.05, 0.01).paint(paint).around(count).turn(z=180 / count)


def _engine(paints: Livery, radius: float, flame: float) -> Shape:
    """A bell that hangs from the origin, over a flame of some length."""
    profile = [(0.6, 0.3), (0.65, -0.2), (1, -0.85), (0.8, -0.85), (0, -0.4)]
    bell = lathe(np.multiply(profile, radius), 12).paint(paints.trim)
    bell = bell.paint(paints.dark, facets(lambda x, y, z: np.hypot(x, y) < 0.56 * radius))
    if not flame:
        return bell
    tongue = [(0.4, 0), (0.8, -0.3), (0.6, -0.6), (0, -1.1)]
    fire = (
        lathe(np.multiply(tongue, (radius, flame)), 10)
        .paint("#ffd92e")
        .blush("#f5451b", below(-0.55 * flame), 0.7 * flame)
    )
    return bell | fire.move(z=-0.5 * radius)


def _flame(rng: np.random.Generator) -> float:
    return rng.uniform(0.16, 0.26) if rng.random() < 0.5 else 0.0


def _windows(body: Shape, paints: Livery, heights: list[float], radius: float) -> Shape:
    """Portholes on the front and the back."""
    porthole = lens(radius, paints.trim, paints.glass)
    return union(porthole.place(*body.hit((0, 0, z), (1, 0, 0))) for z in heights).mirror("x")


def _chequered(paints: Livery, radius: float, bottom: float, top: float) -> Shape:
    """A collar of two rows of squares."""
    middle = (bottom + top) / 2
    collar = lathe([(radius, z) for z in (bottom, middle, top)], _SIDES).paint(paints.second)
    odd = facets(lambda x, y, z: (np.sin(4 * np.arctan2(y, x)) > 0) == (z > middle))
    return collar.paint(paints.main, odd)


def retro(rng: np.random.Generator, paints: Livery) -> Shape:
    """A storybook spindle on big fins, with a coloured nose."""
    radius, belly = rng.uniform(0.13, 0.22), rng.uniform(0.3, 0.48)
    body = lathe(spline([(0.55 * radius, 0), (radius, belly), (0.68 * radius, 0.72), (0.008, 0.95)]), 20)
    windows = _windows(body, paints, [0.54] if radius > 0.17 else [0.58, 0.41], 0.48 * radius)
    body = body.paint(paints.main).paint(paints.second, above(rng.uniform(0.68, 0.77)))
    body = body.paint(paints.accent, stripes((0, 0, 1), (0.1, 0.18, 0.26)[: rng.integers(1, 4)], 0.04))
    fins = _fins(
        rng,
        paints.second,
        0.7 * radius,
        rng.uniform(0.17, 0.24),
        rng.uniform(0.26, 0.36),
        int(rng.integers(3, 5)),
    )
    return body | windows | fins | _engine(paints, 0.58 * radius, _flame(rng))


def staged(rng: np.random.Generator, paints: Livery) -> Shape:
    """A moon rocket that narrows stage by stage to a capsule and a spike."""
    radius, first, second = rng.uniform(0.11, 0.15), rng.uniform(0.32, 0.45), rng.uniform(0.68, 0.76)
    upper = radius * rng.uniform(0.62, 0.8)
    profile = [(radius, 0), (radius, first), (upper, first + 0.08), (upper, second), (0.02, second + 0.17)]
    body = lathe(profile, 32, 14).paint(paints.main)
    body = body.paint(paints.accent, above(second) | stripes((0, 0, 1), first + 0.04, 0.08))
    spike = cylinder(0.018, 0.12, 0.01).move(z=second + 0.15).paint(paints.trim)
    collar = _chequered(paints, radius + 0.006, first - 0.15, first - 0.02)
    fins = _fins(rng, paints.second, radius, rng.uniform(0.1, 0.18), rng.uniform(0.17, 0.26), 4)
    engines = _engine(paints, 0.5 * radius, 0.8 * _flame(rng)).move(0.55 * radius).around(3)
    return body | spike | collar | fins | engines | _windows(body, paints, [second - 0.08], 0.55 * upper)


def boosted(rng: np.random.Generator, paints: Livery) -> Shape:
    """A launcher with a bulging nose and two to four strap-on boosters."""
    radius, count, flame = rng.uniform(0.09, 0.125), int(rng.integers(2, 5)), _flame(rng)
    head = radius * rng.uniform(1, 1.35)
    nose = spline([(head, 0.76), (0.75 * head, 0.88), (0.008, 1)])
    body = lathe([(radius, 0), (radius, 0.56), (head, 0.62), *nose], _SIDES).paint(paints.main)
    body = body.paint(paints.second, above(0.82) | stripes((0, 0, 1), 0.52, 0.05))
    small, height = rng.uniform(0.055, 0.075), rng.uniform(0.28, 0.48)
    booster = lathe([(small, 0.01), (small, height), (0.7 * small, height + 0.07), (0, height + 0.14)], 12)
    booster = booster.paint(paints.second).paint(paints.accent, above(height) | stripes((0, 0, 1), 0.2, 0.04))
    booster |= slab([(0, 0.22), (small + 0.09, 0.04), (small + 0.09, -0.04), (0, 0.03)], 0.028).paint(
        paints.accent
    )
    booster |= _engine(paints, 0.9 * small, 0.7 * flame).move(z=0.01)
    boosters = booster.move(radius + small - 0.02).around(count).turn(z=180 / count)
    return (
        body | boosters | _engine(paints, 0.8 * radius, flame) | _windows(body, paints, [0.71], 0.52 * head)
    )


def lander(rng: np.random.Generator, paints: Livery) -> Shape:
    """A squat bullet on sprung legs, ringed with portholes."""
    radius, height, count = rng.uniform(0.2, 0.26), rng.uniform(0.66, 0.8), int(rng.integers(3, 5))
    profile = [(0.6, 0), (0.97, 0.18), (0.95, 0.48), (0.55, 0.82), (0.03, 1)]
    body = lathe(spline(np.multiply(profile, (radius, height))), 20)
    porthole = lens(0.36 * radius, paints.trim, paints.glass).place(
        *body.hit((0, 0, 0.48 * height), (1, 0, 0))
    )
    body = body.paint(paints.main).paint(paints.second, above(0.7 * height) | below(0.2 * height))
    aerial = rod((0, 0, -0.03), (0, 0, 0.08)).paint(paints.trim) | ball(0.032).move(z=0.09).paint(
        paints.accent
    )
    out = radius + rng.uniform(0.07, 0.13)
    leg = slab(
        [(0.5 * radius, 0.3), (radius + 0.03, 0.24), (out + 0.02, 0.0), (0.5 * radius, 0.09)],
        0.04,
        0.04,
        0.01,
    ).paint(paints.accent)
    pod = lathe(
        [
            (0, 0.17),
            (0.042, 0.08),
            (0.045, -0.06),
            (0.018, -0.08),
            (0.018, -0.14),
            (0.06, -0.155),
            (0.06, -0.175),
        ],
        10,
    )
    leg |= pod.move(out).paint(paints.second).paint(paints.trim, facets(lambda x, y, z: z < -0.06))
    around = (porthole | leg.turn(z=180 / count)).around(count)
    return body | around | aerial.move(z=height) | _engine(paints, 0.5 * radius, 0.8 * _flame(rng))


def dart(rng: np.random.Generator, paints: Livery) -> Shape:
    """A straight tube with a cone, bold markings and big fins."""
    radius, height, count = rng.uniform(0.09, 0.15), rng.uniform(0.58, 0.7), int(rng.integers(3, 5))
    tube = lathe([(0.85 * radius, 0), (radius, 0.05), (radius, height)], _SIDES).paint(paints.main)
    cone = (
        cylinder(radius * rng.uniform(1.05, 1.25), 1 - height, 0.012, 0.015)
        .move(z=height - 0.01)
        .paint(paints.accent)
    )
    windows = _windows(tube, paints, [height - 0.1], 0.58 * radius)
    if rng.random() < 0.5:
        tube |= _chequered(paints, radius + 0.005, 0.22, height - 0.22)
    else:
        tube = tube.paint(paints.second, stripes((0, rng.choice([0, 0.5]), 1), (0.13, 0.25, 0.37), 0.055))
    fins = _fins(rng, paints.accent, radius, rng.uniform(0.14, 0.22), rng.uniform(0.22, 0.3), count)
    return tube | cone | windows | fins | _engine(paints, 0.75 * radius, _flame(rng))
