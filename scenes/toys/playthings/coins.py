"""Coins."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    cylinder,
    extrude,
    hull,
    lathe,
    natural,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick, star

_BUST = [
    (-0.55, -0.85), (0.3, -0.95), (0.16, -0.6), (0.22, -0.46), (0.5, -0.45), (0.56, -0.34), (0.53, -0.24),
    (0.61, -0.17), (0.57, -0.08), (0.76, -0.02), (0.57, 0.26), (0.58, 0.5), (0.4, 0.76), (0.05, 0.88),
    (-0.35, 0.8), (-0.62, 0.5), (-0.65, 0.1), (-0.45, -0.22), (-0.34, -0.5),
]  # fmt: skip
"""A head in profile, about 2 tall."""
_STROKES: dict[str, list[list[tuple[float, float]]]] = {
    "0": [[(0, 1), (-0.42, 0.6), (-0.42, -0.6), (0, -1), (0.42, -0.6), (0.42, 0.6), (0.02, 1)]],
    "1": [[(0.05, 1), (0.05, -1)], [(-0.38, 0.6), (0.04, 0.99)], [(-0.35, -0.99), (0.42, -0.99)]],
    "2": [[(-0.45, 0.6), (0, 1), (0.45, 0.55), (0.05, -0.2), (-0.45, -0.98)], [(-0.44, -1), (0.5, -1)]],
    "5": [
        [(0.45, 1), (-0.34, 1)], [(-0.35, 0.99), (-0.42, 0.2)],
        [(-0.4, 0.18), (0.2, 0.22), (0.48, -0.4), (0.1, -0.98), (-0.45, -0.8)],
    ],
    "$": [
        [(0.55, 0.55), (0, 0.78), (-0.55, 0.42), (0, 0), (0.55, -0.42), (0, -0.78), (-0.55, -0.55)],
        [(0, 1.1), (0, -1.1)],
    ],
}  # fmt: skip


@toy("portrait", "polygon", "stack", "bimetal", "scalloped", "holed")
def coin(rng: np.random.Generator, plan: str) -> Shape:
    """A struck coin with a head on one side and a value on the other, alone or on a pile."""
    metal = natural(rng, "#f0c040", "silver", "#d98a55")
    metal = pick(rng, metal.metallic(), metal.metallic(), metal.glossy())
    half = rng.uniform(0.04, 0.06)
    field = any_colour(rng, metal).metallic() if plan == "bimetal" else metal.mix("black", 0.3)
    raised = metal.mix("white", 0.35)
    blank = _blank(rng, plan, half, metal) | cylinder(
        0.33 if plan == "bimetal" else 0.43, 2 * half - 0.04
    ).move(z=0.02 - half).paint(field)
    if plan == "holed":
        sides = pick(rng, 4, 16)
        blank |= lathe([(0.15, -half), (0.15, half)], sides, 40).paint(raised)
        blank -= lathe([(0.1, -0.1), (0.1, 0.1)], sides, 40).paint(field)
        front = back = _value(rng, 0.1).move(y=0.28) | _laurel(0.3)
    else:
        heads, tails = _head(rng, 0.3), _value(rng, 0.23 if plan in ("bimetal", "stack") else 0.2)
        if plan not in ("bimetal", "stack"):
            tails |= _laurel(0.34)
            heads |= _legend(rng)
        front, back = (heads, tails) if plan == "portrait" or rng.random() < 0.3 else (tails, heads)
    struck = blank | (front.move(z=half - 0.02) | back.move(z=half - 0.02).turn(y=180)).paint(raised)
    upright = struck.turn(x=90, z=90)
    if plan != "stack":
        return upright.turn(y=-12, z=rng.uniform(15, 30))
    count, disc = int(rng.integers(3, 6)), lathe([(0.47, 0), (0.5, 0.03), (0.5, 0.1), (0.47, 0.13)], 22, 40)
    pile = union(
        disc.move(*rng.uniform(-0.07, 0.07, 2))
        .move(z=-0.125 * (i + 1))
        .paint(metal.mix("black", 0.25 * (i % 2)))
        for i in range(count)
    )
    return upright.move(z=0.47).turn(z=rng.uniform(20, 40)) | pile


def _blank(rng: np.random.Generator, plan: str, half: float, metal: Paint) -> Shape:
    """A disc with a raised rim, and a milled or shaped edge."""
    face = np.array([(0.43, 0.025 - half), (0.445, -half), (0.485, -half), (0.5, 0.015 - half)])
    profile = np.concatenate([face, face[::-1] * (1, -1)])
    if plan == "polygon":
        return lathe(profile * (1.1, 1), pick(rng, 7, 8, 12), 22).turn(z=90).paint(metal)
    if plan == "scalloped":
        lobes = pick(rng, 8, 12)
        return mould(profile * (1.08, 1), lobed(lobes, 0.08), 6 * lobes, crease_deg=40).paint(metal)
    edge = [(0.46, 0.03 - half), (0.512, 0.014 - half), (0.512, half - 0.014), (0.46, half - 0.03)]
    milling = mould(edge, lobed(28, 0.04), 56, crease_deg=25)
    return (lathe(profile, 28, 40) | milling).paint(metal)


def _head(rng: np.random.Generator, size: float) -> Shape:
    """A bust in relief, with a crown or a bun."""
    head = extrude(size * np.array(_BUST), 0.06, 0.008)
    locks = [
        (0.56, 0.56),
        (0.4, 0.82),
        (0.05, 0.94),
        (-0.4, 0.86),
        (-0.7, 0.5),
        (-0.7, 0.05),
        (-0.42, -0.25),
        (-0.1, 0.05),
        (0.1, 0.42),
    ]
    hair = extrude(size * np.array(locks), 0.085, 0.018)
    if rng.random() < 0.5:
        points = [
            (-0.5, 0.6),
            (0.45, 0.66),
            (0.58, 1.08),
            (0.22, 0.9),
            (-0.05, 1.18),
            (-0.28, 0.88),
            (-0.68, 1.02),
        ]
        hair |= extrude(size * np.array(points), 0.095)
    else:
        hair |= ball(0.25 * size, 0.25 * size, 0.04).move(-0.72 * size, 0.2 * size)
    return (head | hair | button(0.018, 0.014, 6).move(0.36 * size, 0.22 * size, 0.03)).scale(
        pick(rng, -1, 1), 1, 1
    )


def _value(rng: np.random.Generator, size: float) -> Shape:
    """A number or a currency sign, `2 * size` tall."""
    text = pick(rng, "1", "2", "5", "$", "$", "10", "25", "50")
    size *= 1 if len(text) == 1 else 0.78
    return union(
        sweep(np.pad(size * np.array(stroke), ((0, 0), (0, 1))), 0.014 + 0.12 * size).move(
            1.35 * size * (i - (len(text) - 1) / 2)
        )
        for i, sign in enumerate(text)
        for stroke in _STROKES[sign]
    )


def _laurel(radius: float) -> Shape:
    """Two sprays of leaves that meet at the bottom."""
    blade = hull([(0, -0.05, -0.01), (0.032, 0, -0.01), (0, 0.07, -0.01), (-0.032, 0, -0.01), (0, 0, 0.028)])
    pair = blade.turn(z=-30).move(radius + 0.022) | blade.turn(z=25).move(radius - 0.022, 0.01)
    return union(pair.turn(z=angle) for angle in np.linspace(-76, 36, 6)).mirror("x")


def _legend(rng: np.random.Generator) -> Shape:
    """Beads or stars round the edge."""
    if rng.random() < 0.5:
        return button(0.022, 0.022, 6).move(x=0.385).around(16)
    return extrude(star(0.045), 0.04).move(x=0.375).around(10)
