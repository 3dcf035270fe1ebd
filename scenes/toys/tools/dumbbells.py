"""Dumbbells."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    extrude,
    lathe,
    ring,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.moulds import lobed, mould, puck
from lsme_env.scenes.toys.tools.tool_parts import band, knurled, propped, steel
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, pick, star


@toy("plates", "hex", "globe", "studio", "stack")
def dumbbell(rng: np.random.Generator, plan: str) -> Shape:
    """Two equal weights on a short bar. One half is modelled along +z."""
    gap, girth = rng.uniform(0.16, 0.22), rng.uniform(0.046, 0.06)
    radius = rng.uniform(0.21, 0.28) if plan in ("plates", "stack") else rng.uniform(0.175, 0.22)
    paint, metal = enamel(rng), steel(rng)
    accent = any_colour(rng, paint)
    if plan == "plates":
        weight = _plates(rng, radius, girth, paint, accent, metal)
    elif plan == "hex":
        weight = _hexagon(rng, radius, paint, accent)
    elif plan == "globe":
        weight = _globe(rng, radius, paint, accent)
    elif plan == "studio":
        weight, metal = _coated(rng, 0.92 * radius, girth, paint, accent), paint
    else:
        weight = _stack(rng, radius, paint, accent, metal)
    collar = Shape() if plan == "studio" else band(girth + 0.035, -0.035, 0.03, metal)
    bar = lathe([(girth, -gap - 0.02), (girth, gap + 0.02)], 14).paint(metal)
    tool = (weight | collar).move(z=gap).mirror("z") | bar | _sleeve(rng, girth, gap - 0.055, accent)
    return propped(tool, 90).turn(z=rng.uniform(0, 12))


def _sleeve(rng: np.random.Generator, girth: float, half: float, paint: Paint) -> Shape:
    """A fluted, ringed or bulging grip for the middle of the bar."""
    rings = union(band(girth + 0.01, z - 0.014, z + 0.014, paint) for z in half * np.linspace(-0.8, 0.8, 4))
    bulge = lathe(spline([(girth + 0.004, -half), (girth + 0.02, 0), (girth + 0.004, half)]), 14)
    return pick(rng, knurled(girth + 0.018, -half, half, paint, 8), rings, bulge.paint(paint.matte("cloth")))


def _plates(
    rng: np.random.Generator, radius: float, girth: float, paint: Paint, accent: Paint, metal: Paint
) -> Shape:
    """Discs that shrink outward, locked on the bar's end by a star nut."""
    count, shrink = int(rng.integers(2, 4)), rng.uniform(0.12, 0.22)
    thick, mixed = rng.uniform(0.17, 0.22) / count, rng.random() < 0.6
    discs = union(
        lathe(puck(radius * (1 - shrink * i), thick + 0.002, 0.02), 22)
        .move(z=thick * i)
        .paint(any_colour(rng, paint) if mixed and i else paint)
        for i in range(count)
    )
    top = count * thick
    nut = mould([(0.1, top - 0.01), (0.1, top + 0.04)], lobed(6, 0.3), 12, crease_deg=40).paint(accent)
    return discs | nut | band(0.9 * girth, top, top + rng.uniform(0.08, 0.13), metal)


def _hexagon(rng: np.random.Generator, radius: float, paint: Paint, accent: Paint) -> Shape:
    """A chamfered block that cannot roll, with a plaque on its end and bars on its flats."""
    length = rng.uniform(0.21, 0.28)
    profile = [
        (0.78 * radius, 0),
        (1.08 * radius, 0.045),
        (1.08 * radius, length - 0.045),
        (0.78 * radius, length),
    ]
    block = lathe(profile, 6, crease_deg=20).paint(paint)
    plaques = box(0.45 * radius, 1.87 * radius + 0.016, 0.35 * length, round=0.008).move(z=length / 2)
    return block | plaques.around(3).paint(accent) | _boss(0.55 * radius, accent, paint).move(z=length)


def _globe(rng: np.random.Generator, radius: float, paint: Paint, accent: Paint) -> Shape:
    """A strongman's ball, belted or striped."""
    globe = ball(radius).paint(paint)
    if rng.random() < 0.5:
        globe |= ring(radius, 0.018).paint(accent)
    else:
        globe = globe.paint(accent, stripes((0, 0, 1), [-0.3 * radius, 0.3 * radius], 0.22 * radius))
    return (globe | _boss(0.36 * radius, accent, paint).move(z=0.97 * radius)).move(z=0.93 * radius)


def _coated(rng: np.random.Generator, radius: float, girth: float, paint: Paint, accent: Paint) -> Shape:
    """A soft weight that flares out of its handle."""
    length = rng.uniform(0.24, 0.3)
    knots = [(girth, -0.06), (1.5 * girth, 0), (0.88 * radius, 0.05), (radius, 0.11), (radius, length - 0.06),
             (0.9 * radius, length - 0.015), (0.7 * radius, length)]  # fmt: skip
    weight = lathe(spline(knots), pick(rng, 8, 20)).paint(paint)
    weight = weight.paint(accent, stripes((0, 0, 1), 0.55 * length, rng.uniform(0.03, 0.08)))
    return weight | _boss(0.55 * radius, accent, paint).move(z=length)


def _stack(rng: np.random.Generator, radius: float, paint: Paint, accent: Paint, metal: Paint) -> Shape:
    """Equal discs, bolted together under an end cap."""
    count, thick = int(rng.integers(2, 5)), rng.uniform(0.06, 0.075)
    disc = lathe(
        [(0.9 * radius, 0), (radius, 0.016), (radius, thick - 0.014), (0.9 * radius, thick + 0.002)], 22
    )
    other = pick(rng, paint, accent)
    discs = union(disc.move(z=thick * i).paint(other if i % 2 else paint) for i in range(count))
    return discs | _boss(0.6 * radius, metal, accent).move(z=count * thick)


def _boss(radius: float, paint: Paint, mark: Paint) -> Shape:
    """A starred end cap on z = 0."""
    return band(radius, -0.025, 0.016, paint) | extrude(star(0.75 * radius), 0.05).paint(mark)
