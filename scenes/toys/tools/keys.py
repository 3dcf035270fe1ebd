"""Keys, old and new."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    circle,
    lathe,
    limb,
    natural,
    ring,
    rounded,
    union,
)
from lsme_env.scenes.toys.moulds import lobed, outline
from lsme_env.scenes.toys.tools.tool_parts import badge, pin, plate, propped
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, heart, pick

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@toy("house", "skeleton", "car", "ornate", "nursery")
def key(rng: np.random.Generator, plan: str) -> Shape:
    """A pierced bow above z = 0, and below it a notched blade, or a stem with a toothed bit."""
    tint = natural(rng, "#e8bd50", "silver", "#d98f5c", "gold")
    metal = tint.glossy() if plan == "nursery" else pick(rng, tint.metallic(), tint.metallic(), tint.glossy())
    accent = enamel(rng, metal)
    size, length = rng.uniform(0.18, 0.23), rng.uniform(0.52, 0.66)
    if plan in ("skeleton", "ornate"):
        bow = _loop(rng, size, metal) if plan == "skeleton" else _clover(rng, size, metal, accent)
        tool = bow | _stem(rng, length + 0.08, metal, pick(rng, metal, accent))
    elif plan == "nursery":
        tool = _teether(rng, size + 0.03, length, metal, accent)
    else:
        bow = _fob(rng, size, accent) if plan == "car" else _head(rng, size, metal, accent)
        tool = bow | _cut_blade(rng, length, metal, both_edges=plan == "car")
        if rng.random() < 0.6:
            hoop = _hoop(0.115, 0.02).turn(x=90, z=55).move(z=1.65 * size + 0.115)
            tool |= hoop.paint(hardware(rng))
    return propped(tool, rng.uniform(42, 54))


def _hoop(radius: float, tube: float) -> Shape:
    """A ring, made large and shrunk, because facets show on polished metal."""
    return ring(2 * radius, 2 * tube).scale(0.5)


def _head(rng: np.random.Generator, size: float, metal: Paint, accent: Paint) -> Shape:
    """A round, square or six-sided bow, bare or in a rubber cover."""
    shape = pick(rng, circle(1.05, 32), rounded(circle(1.15, 6), 0.15), rounded(0.93 * _SQUARE, 0.4))
    covered = rng.random() < 0.4
    bow = plate(size * shape, 0.085 if covered else 0.06, 0.016).paint(accent if covered else metal)
    boss = pin(0.44 * size, 0.096 if covered else 0.074, z=-0.28 * size).paint(metal if covered else accent)
    mark = badge(rng, 0.33 * size, 0.108 if covered else 0.086).move(z=-0.28 * size)
    hole = pin(0.26 * size, 0.2, z=0.52 * size).scale(pick(rng, 1.0, 1.5), 1, 1).paint(metal)
    return ((bow - hole) | boss | mark.paint(accent if covered else metal)).move(z=0.9 * size)


def _fob(rng: np.random.Generator, size: float, paint: Paint) -> Shape:
    """A car key's plastic head, with buttons and a slot for the ring."""
    corners = [(-0.6, -0.1), (0.6, -0.1), (0.98, 0.7), (0.8, 1.85), (-0.8, 1.85), (-0.98, 0.7)]
    body = plate(rounded(size * np.array(corners), 0.07), 0.11, 0.028).paint(paint)
    slot = pin(0.2 * size, 0.2, z=1.42 * size).scale(2, 1, 1).paint(paint)
    buttons = (
        pin(0.24 * size, 0.132, x * size, z * size).paint(any_colour(rng, paint))
        for x, z in ((-0.36, 0.82), (0.36, 0.82), (0, 0.32))[: rng.integers(2, 4)]
    )
    return (body - slot) | union(buttons)


def _cut_blade(rng: np.random.Generator, length: float, metal: Paint, both_edges: bool) -> Shape:
    """A grooved blade, with a different row of notches every time."""
    half = rng.uniform(0.075, 0.09)
    heights = np.linspace(
        -0.16, 0.09 - length, 2 * int(rng.integers(2, 4) if both_edges else rng.integers(3, 5)) + 1
    )
    cuts = [
        (
            half
            - (rng.uniform(0.05, 0.08) if i % 2 else rng.uniform(-0.01, 0.01)) * (0.5 if both_edges else 1),
            z,
        )
        for i, z in enumerate(heights)
    ]
    edge = [(half + 0.025, 0.08), (half + 0.025, -0.09), (half, -0.09), *cuts]
    back = [(-x, z) for x, z in edge[::-1]]
    if not both_edges:
        back = [(0.015 - half, 0.05 - length), (0.015 - half, -0.09), *back[-2:]]
    blade = plate([*edge, (-0.01, -length), *back], 0.05, 0.006).paint(metal)
    groove = box(0.028, 0.03, length).move(0 if both_edges else -0.032, 0.027, -0.06 - length / 2)
    return blade - groove.mirror().paint(metal.mix("black", 0.4))


def _loop(rng: np.random.Generator, size: float, metal: Paint) -> Shape:
    """An open bow: a ring, an oval or a heart."""
    if rng.random() < 0.35:
        bow = plate(heart(1.2 * size), 0.08, 0.018) - plate(heart(0.68 * size), 0.2).move(z=0.08 * size)
        return bow.move(z=0.85 * size).paint(metal)
    bow = _hoop(0.8 * size, rng.uniform(0.042, 0.054)).turn(x=90).scale(rng.uniform(1, 1.3), 1, 1)
    return bow.move(z=0.8 * size).paint(metal)


def _clover(rng: np.random.Generator, size: float, metal: Paint, accent: Paint) -> Shape:
    """A bow of three or four rings round a jewel."""
    count = pick(rng, 3, 3, 4)
    leaves = _hoop(0.45 * size, 0.032).turn(x=90).move(z=0.66 * size).around(count, "y")
    root = limb((0, 0, -0.9 * size), (0, 0, 0), 0.04) if count == 3 else Shape()
    jewel = ball(0.3 * size, 0.062, 0.3 * size).paint(accent.glossy())
    return ((leaves | root).paint(metal) | jewel).move(z=(0.8 if count == 3 else 1.1) * size)


def _stem(rng: np.random.Generator, length: float, metal: Paint, trim: Paint) -> Shape:
    """A round, beaded stem, with a warded bit on its +x side."""
    girth, reach, span = rng.uniform(0.04, 0.05), rng.uniform(0.18, 0.23), rng.uniform(0.2, 0.26)
    stem = limb((0, 0, 0), (0, 0, -2 * length), 2 * girth).scale(0.5)
    bead = lathe([(girth, -0.026), (girth + 0.026, -0.012), (girth + 0.026, 0.012), (girth, 0.026)], 20)
    beads = union(bead.move(z=z) for z in (-0.05, -0.11, span + 0.08 - length)[: rng.integers(1, 4)])
    teeth = int(rng.integers(2, 4))
    steps = np.linspace(0, span, 2 * teeth)
    depths = [
        reach * (rng.uniform(0.45, 0.62) if i % 2 else rng.uniform(0.85, 1)) for i in range(2 * teeth - 1)
    ]
    wards = [(x, z) for i, x in enumerate(depths) for z in steps[i : i + 2]]
    bit = plate([(0, 0), *wards, (0, span)], 0.056, 0.008).move(z=0.02 - length)
    return (stem | bit).paint(metal) | beads.paint(trim)


def _teether(rng: np.random.Generator, size: float, length: float, paint: Paint, accent: Paint) -> Shape:
    """A baby's fat plastic key, with a flower or a disc for a bow."""
    petals = int(rng.integers(5, 8))
    shape = pick(rng, outline(lobed(petals, 0.2), 6 * petals), circle(0.95, 24))
    bow = plate(1.08 * size * shape, 0.1, 0.025).paint(paint) - pin(0.42 * size, 0.2).paint(accent)
    bow |= _hoop(0.47 * size, 0.024).turn(x=90).move(y=0.042).mirror().paint(accent)
    blade = box(0.135, 0.09, length + 0.05, round=0.035).move(z=0.025 - length / 2)
    teeth = (
        box(2 * reach, 0.08, 0.08, round=0.025).move(x=reach, z=0.06 - length + 0.13 * i)
        for i, reach in enumerate(rng.uniform(0.075, 0.11, rng.integers(2, 4)))
    )
    dots = union(pin(0.024, 0.106, z=-z * length) for z in (0.2, 0.45, 0.7)).paint(accent)
    return bow.move(z=0.82 * size) | (blade | union(teeth)).paint(paint) | dots
