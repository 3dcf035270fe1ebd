"""Oranges. Each one shows its segments, because a whole orange in another colour is only a ball."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    ball,
    box,
    extrude,
    lathe,
    one_of,
    rod,
    skin,
    union,
)
from lsme_env.scenes.toys.food.produce import leaf_paint
from lsme_env.scenes.toys.food.toppings import Recipe, leaf
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_RADIUS = 0.4


class _Variety(NamedTuple):
    peel: Paint
    pith: Paint
    pulp: Paint
    rind: float
    """The thickness of the peel and pith."""
    segments: int
    """An even number, so that half of them fit a wedge."""


@toy("whole", "halved", "peeled", "cut", "sliced")
def orange(rng: np.random.Generator, plan: str) -> Shape:
    """A dimpled orange: leafy beside a wedge, in halves, half peeled, with a quarter gone, or sliced."""
    peel = Recipe(rng)("#f7901e", "#f57c14", "#f9a825").grained("crumb")
    pulp = peel.mix(one_of(rng, "#ffb52e", "#ff8a1e", "#f0502a"), 0.2).glossy().grained("fur")
    pith = peel.mix("#fffaea", 0.86).matte()
    kind = _Variety(peel, pith, pulp, rng.uniform(0.045, 0.07), 2 * int(rng.integers(4, 7)))
    side = rng.choice([-1, 1])

    if plan == "whole":
        fruit = _globe(rng, kind, 32) | _sprig(rng).move(z=_RADIUS)
        fruit |= (
            _wedge(kind).scale(0.95).turn(x=-90, z=90).turn(x=14 * side, y=8).move(0.4, 0.26 * side, -0.04)
        )
    elif plan == "halved":
        fruit = _half(rng, kind, 16).turn(y=rng.uniform(45, 65))
        # The cuts face apart, so that one shows however the toy lands.
        other = _half(rng, kind, 14).turn(y=rng.uniform(60, 90), z=rng.uniform(85, 125) * side)
        fruit |= other.move(-0.49, 0.44 * side, -0.1)
        fruit |= _sprig(rng).turn(y=-40).move(x=-0.29, z=0.24)
    elif plan == "peeled":
        wedge = _wedge(kind).scale(0.85).turn(x=-90, z=90).turn(x=14 * side).move(0.37, 0.12 * side, -0.09)
        fruit = (_peeled(rng, kind) | wedge).turn(y=rng.uniform(0, 10))
    elif plan == "cut":
        fruit = (_quarter_gone(rng, kind) | _sprig(rng).turn(y=-14).move(x=-0.09, z=_RADIUS - 0.015)).turn(
            z=25 * side
        )
    else:
        fruit = _sliced(rng, kind).turn(z=35 * side)
    return fruit.scale(1, 1, rng.uniform(0.9, 1)).turn(z=42 + rng.uniform(-15, 15))


def _globe(rng: np.random.Generator, kind: _Variety, dimples: int) -> Shape:
    globe = ball(_RADIUS).paint(kind.peel)
    return globe | freckles(rng, globe, dimples, 0.011).paint(kind.peel.mix("black", 0.25))


def _sprig(rng: np.random.Generator) -> Shape:
    """The starry button on top, with leaves that lie close to the fruit."""
    green = leaf_paint(rng).glossy()
    sprig = mould([(0.07, -0.04), (0.085, 0.008), (0.03, 0.03)], lobed(5, 0.5), 10).paint(
        green.mix("black", 0.2)
    )
    sprig |= rod((0, 0, -0.05), (0, 0, 0.08), 0.022).paint("#5f6a2a")
    for bearing in rng.permutation([-105, 105])[: rng.integers(1, 3)]:
        size = rng.uniform(0.36, 0.5)
        sprig |= (
            leaf(size, 0.5 * size, green).turn(-0.35 * bearing, -rng.uniform(15, 40), bearing).move(z=0.05)
        )
    return sprig


def _face(kind: _Variety, radius: float = _RADIUS, half: bool = False) -> Shape:
    """The pith and segments on a cut that faces +z. A `half` lies on the side of +y."""
    step, reach = 2 * np.pi / kind.segments, radius - kind.rind
    spread = step / 2 - 0.013 / reach
    arc = [(0.9, -1), (0.98, -0.7), (1, 0), (0.98, 0.7), (0.9, 1)]
    outer = [(reach * r * np.cos(spread * t), reach * r * np.sin(spread * t)) for r, t in arc]
    segment = extrude([(0.013 / np.sin(step / 2), 0), *outer], 0.026).paint(kind.pulp)
    count = kind.segments // 2 if half else kind.segments
    angles = np.linspace(0, np.pi, 13) if half else np.linspace(0, 2 * np.pi, 24, endpoint=False)
    disc = (radius - 0.026) * np.column_stack([np.cos(angles), np.sin(angles)]) + (0, 0.002 * half)
    segments = union(segment.turn(z=np.degrees(step * (i + 0.5))) for i in range(count))
    return extrude(disc, 0.012).paint(kind.pith) | segments


def _half(rng: np.random.Generator, kind: _Variety, dimples: int) -> Shape:
    """With its cut on z = 0, facing up."""
    return (_globe(rng, kind, 2 * dimples) - box(1, 1, 1).move(z=0.5).paint(kind.peel)) | _face(kind)


def _wedge(kind: _Variety) -> Shape:
    """With its straight edge along x, and its peel toward +y."""
    lune = ball(_RADIUS) & extrude([(0, 0), (0.6, -0.16), (0.6, 0.16)], 1).turn(x=90, z=90)
    return lune.paint(kind.peel) | _face(kind, half=True).turn(x=15).mirror("z")


def _quarter_gone(rng: np.random.Generator, kind: _Variety) -> Shape:
    """Open toward +x and a little upward, like a mouth."""
    gape = rng.uniform(48, 62)
    x, y = 0.9 * np.cos(np.radians(gape)), 0.9 * np.sin(np.radians(gape))
    knife = extrude([(0, 0), (x, -y), (1, 0), (x, y)], 1).paint(kind.peel)
    faces = _face(kind, half=True).turn(y=90, z=gape - 90).mirror()
    return ((_globe(rng, kind, 36) - knife) | faces).turn(x=rng.choice([0, 0, 90]), y=-10).move(x=0.06)


def _sliced(rng: np.random.Generator, kind: _Variety) -> Shape:
    """Most of an orange, and wheels that slide off its cut."""
    fruit = (_globe(rng, kind, 26) - box(1, 1, 1).move(x=0.64).paint(kind.peel)) | _sprig(rng).move(z=_RADIUS)
    fruit |= _face(kind, 0.372).turn(y=90).move(x=0.14)
    wheel = lathe([(0.37, -0.04), (0.385, 0), (0.37, 0.04)], 24).paint(kind.peel)
    wheel |= _face(kind, 0.37).move(z=0.04).mirror("z")
    drift = rng.choice([-1, 1]) * rng.uniform(0.14, 0.24)
    for i in range(rng.integers(1, 3)):
        fruit |= wheel.move(x=-0.37).turn(y=66 - 12 * i).move(0.42 + 0.2 * i, drift * (i + 1), -0.38)
    return fruit


def _peeled(rng: np.random.Generator, kind: _Variety) -> Shape:
    """A ball of segments that fall apart a little, in a cup of peel torn into petals, except at +x."""
    latitudes = np.linspace(-1.25, 1.35, 7)[:, None]
    spread = np.pi / kind.segments * np.array([0, -0.98, -0.72, 0, 0.72, 0.98])
    reach = 0.36 * np.cos(latitudes) * np.array([0.05, 0.86, 0.97, 1, 0.97, 0.86])
    heights = 0.33 * np.sin(latitudes) * np.array([0.85, 0.95, 1, 1, 1, 0.95])
    segment = skin(np.stack([reach * np.cos(spread), reach * np.sin(spread), heights], axis=2), crease_deg=80)
    segment = segment.paint(kind.pulp).move(z=0.3).turn(y=rng.uniform(3, 9)).move(z=-0.3)
    core = ball(0.31, 0.31, 0.27).paint(kind.pith) | rod((0, 0, 0), (0, 0, 0.33), 0.035).paint(kind.pith)
    petal = _petal(rng, kind)
    petals = union(petal.turn(z=bearing) for bearing in np.linspace(80, 280, rng.integers(3, 6)))
    cup = _globe(rng, kind, 16) - box(1, 1, 1).move(z=0.34).paint(kind.pith)
    return segment.around(kind.segments) | core | cup | petals


def _petal(rng: np.random.Generator, kind: _Variety) -> Shape:
    """A strip of peel that curls up from under the fruit toward +x, with the pith inside."""
    curl = rng.uniform(0.1, 0.3)
    along, across = np.linspace(0, 1, 6)[:, None], np.array([1, 0.5, -0.5, -1, -0.55, 0.55])
    y = 0.21 * np.sin(0.9 + 2.1 * along) * across
    z = -0.25 + curl * along**2 + 1.4 * y**2 + np.array([0, 0.008, 0.008, 0, -0.035, -0.035])
    rings = np.stack(np.broadcast_arrays(0.24 + 0.38 * along, y, z), axis=2)
    lining = skin(rings * (0.965, 0.8, 1) + (0, 0, 0.012)).paint(kind.pith)
    return skin(rings).paint(kind.peel) | lining
