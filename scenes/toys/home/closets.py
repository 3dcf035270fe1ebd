"""The closet: a wardrobe that stands open on its clothes. Its front is x = 0 and its floor is z = 0."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    circle,
    extrude,
    natural,
    rod,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.home.joinery import Span, block, drawer, knob, panel, swung
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import facing, hardware, heart, pick, star, symmetric, timber

_DEPTH = 0.27
_SHOULDER = [(0, -0.025), (0.03, 0), (0.075, -0.015), (0.14, -0.085), (0.105, -0.12), (0.075, -0.09)]
_GARMENTS = (
    [*_SHOULDER, (0.08, -0.29), (0, -0.29)],
    [*_SHOULDER, (0.045, -0.17), (0.135, -0.4), (0.06, -0.425), (0, -0.43)],
    [
        (0, -0.04),
        (0.03, 0),
        (0.09, -0.02),
        (0.14, -0.26),
        (0.1, -0.27),
        (0.075, -0.12),
        (0.085, -0.36),
        (0, -0.36),
    ],
    [*_SHOULDER, (0.07, -0.22), (0.09, -0.43), (0.02, -0.43), (0, -0.27)],
)
"""The right halves of a shirt, a dress, a coat and a romper."""


class _Finish(NamedTuple):
    wood: Paint
    inlay: Paint
    inside: Paint
    steel: Paint


@toy("armoire", "mirrored", "sliding", "cottage", "fitted")
def closet(rng: np.random.Generator, plan: str) -> Shape:
    """A tall cupboard with clothes on hangers."""
    wood = timber(rng)
    inlay = pick(rng, wood.mix("white", 0.3), wood.mix("black", 0.25), any_colour(rng, wood))
    finish = _Finish(wood, inlay, wood.mix("white", rng.uniform(0.35, 0.7)), hardware(rng))
    plans = {
        "armoire": _armoire,
        "mirrored": _mirrored,
        "sliding": _sliding,
        "cottage": _cottage,
        "fitted": _fitted,
    }
    return plans[plan](rng, rng.uniform(0.68, 0.85), finish)


def _carcass(half: float, z: Span, finish: _Finish, stilts: float) -> Shape:
    """The case, hollow above z = 0, with a cornice, a plinth, legs and battens behind."""
    low, high = z
    case = block((-_DEPTH, 0), half, (low - 0.04, high + 0.02), finish.wood)
    case -= block((0.07 - _DEPTH, 0.1), half - 0.03, (0, high - 0.02), finish.inside, 0)
    cornice = block((-_DEPTH - 0.02, 0.04), half + 0.035, 0.024, finish.wood, 0)
    case |= cornice.move(z=high + 0.026) | cornice.move(z=low - 0.045)
    case |= union(
        block(0.012, half - 0.02, 0.03, finish.inlay, 0).move(-_DEPTH, 0, t * high) for t in (0.15, 0.8)
    )
    foot = rod(
        (_DEPTH / 2 - 0.03, half - 0.04, 0.01), (_DEPTH / 2 - 0.02, half - 0.03, -stilts), 0.042, 0.026
    )
    return case | foot.paint(finish.wood).mirror("x").mirror().move(-_DEPTH / 2, 0, low - 0.06)


def _clothes(rng: np.random.Generator, y: Span, high: float, finish: _Finish) -> Shape:
    """A rail across a bay, hung with garments that turn their fronts outward, over a pair of shoes."""
    level, count = high - 0.09, max(2, round((y[1] - y[0]) / 0.19))
    parts = rod((-0.05, y[0] - 0.015, level), (-0.05, y[1] + 0.015, level), 0.015).paint(finish.steel)
    hanger = facing(
        [(-0.095, -0.085), (0.095, -0.085), (0.012, -0.04), (0.012, 0.03), (-0.012, 0.03), (-0.012, -0.04)],
        0.022,
    )
    stretch, cloth = min(1.25, (level - 0.14) / 0.43), finish.inside
    for middle in np.linspace(y[0] + 0.135, y[1] - 0.12, count):
        cloth = any_colour(rng, cloth.mix(finish.inside, 0.5)).matte("cloth")
        garment = facing(symmetric(pick(rng, *_GARMENTS)), 0.04).paint(cloth)
        bands = pick(rng, (-0.18,), (-0.24,), (-0.15, -0.22))
        garment = garment.paint(any_colour(rng, cloth), stripes((0, 0, 1), bands, 0.028)).scale(1, 1, stretch)
        parts |= (
            (garment.move(z=-0.075) | hanger.paint(finish.wood.mix("black", 0.5)))
            .turn(z=20)
            .move(-0.05, middle, level)
        )
    boot = [(-0.05, -0.01), (0.06, -0.01), (0.055, 0.03), (0, 0.045), (0, 0.09), (-0.05, 0.09)]
    shoe = extrude(boot, 0.045).turn(x=90).move(y=0.032)
    return parts | shoe.mirror().move(-0.05, sum(y) / 2).paint(any_colour(rng, finish.inside).glossy())


def _shelves(rng: np.random.Generator, y: Span, z: Span, finish: _Finish) -> Shape:
    """Three shelves of folded clothes."""
    parts = Shape()
    for level in np.linspace(*z, 3, endpoint=False):
        parts |= block(
            (0.03 - _DEPTH, -0.005),
            (y[0] - 0.01, y[1] + 0.01),
            (level - 0.022, level + 0.003),
            finish.wood,
            0,
        )
        for i in range(rng.integers(1, 4)):
            folded = block((-0.17, -0.01), (y[0] + 0.025, y[1] - 0.03), 0.022, any_colour(rng).matte(), 0)
            parts |= folded.move(z=level + 0.02 + 0.038 * i)
    return parts


def _mirror(rng: np.random.Generator, y: Span, z: Span, frame: Paint) -> Shape:
    """An oval looking glass with a glint, on the plane x = 0."""
    oval, glass = (
        circle(0.5, 14) * (y[1] - y[0] - 0.06, z[1] - z[0] - 0.12),
        natural(rng, "lightcyan", "lightblue").mix("white", 0.4).glossy(),
    )
    face = (
        facing(oval * (0.8, 0.92), 0.034).paint(glass).paint("white", stripes((0, -1, 1), (0, 0.06), 0.025))
    )
    return (facing(oval, 0.024).paint(frame) | face).move(0, sum(y) / 2, sum(z) / 2)


def _door(y: Span, high: float, finish: _Finish) -> Shape:
    """A door that is panelled on both faces, with a knob on the edge y[1]."""
    leaf = panel(y, (0, high), finish.wood, finish.inlay) | knob(0.026, finish.steel).move(
        0.025, y[1] - 0.035, 0.45 * high
    )
    inner = (
        block((-0.015, 0), (y[0] + 0.045, y[1] - 0.045), (a * high, b * high), finish.inlay, 0)
        for a, b in ((0.07, 0.36), (0.43, 0.93))
    )
    return leaf | union(inner)


def _open_doors(rng: np.random.Generator, half: float, width: float, high: float, finish: _Finish) -> Shape:
    """A pair thrown wide, the left one perhaps with a looking glass inside."""
    span = (-half, width - half)
    door = _door(span, high, finish)
    glass = _mirror(rng, span, (0, high), finish.steel).move(x=-0.01) if rng.random() < 0.5 else Shape()
    left = swung(door | glass, -half, (0, high), rng.uniform(95, 130), finish.steel)
    return left | swung(door.scale(1, -1, 1), half, (0, high), rng.uniform(145, 170), finish.steel)


def _armoire(rng: np.random.Generator, high: float, finish: _Finish) -> Shape:
    """Two doors under a curved pediment, on tall legs."""
    half, rise = rng.uniform(0.29, 0.36), rng.uniform(0.11, 0.17)
    crest = spline(
        [(half + 0.02, 0.02), (0.6 * half, pick(rng, 0.35, 0.7) * rise), (0.25 * half, 0.9 * rise), (0, rise)]
    )
    crown = facing(symmetric([(0, -0.01), (half + 0.02, -0.01), *crest]), 0.07).paint(finish.wood)
    crown |= facing(circle(0.04, 8), 0.09).move(z=rise / 2).paint(finish.steel)
    case = _carcass(half, (0, high), finish, rng.uniform(0.08, 0.15)) | crown.move(z=high + 0.04)
    return (
        case
        | _clothes(rng, (-half + 0.03, half - 0.03), high, finish)
        | _open_doors(rng, half, half, high, finish)
    )


def _mirrored(rng: np.random.Generator, high: float, finish: _Finish) -> Shape:
    """One door open and one shut behind a looking glass, over drawers, with a case on top."""
    half, low = rng.uniform(0.36, 0.43), -rng.uniform(0.13, 0.18)
    shut = (-half + 0.01, -0.25 * half)
    doors = _door(shut, high, finish) | _mirror(rng, (shut[0], shut[1] - 0.03), (0, high), finish.steel).move(
        x=0.03
    )
    doors |= swung(
        _door((-half, 0), high, finish).scale(1, -1, 1), half, (0, high), rng.uniform(145, 170), finish.steel
    )
    drawers = drawer((0.01, half - 0.02), (low, -0.02), finish.wood, finish.inlay, finish.steel).mirror()
    leather = any_colour(rng, finish.wood)
    luggage = block((-0.23, -0.02), 0.17, (0, 0.11), leather, 0.025).paint(
        leather.mix("black", 0.5), stripes((0, 1, 0), (-0.09, 0.09), 0.03)
    )
    case = _carcass(half, (low, high), finish, 0.05) | luggage.move(0, rng.uniform(-0.15, 0.15), high + 0.04)
    return case | doors | drawers | _clothes(rng, (shut[1] - 0.06, half - 0.03), high, finish)


def _sliding(rng: np.random.Generator, high: float, finish: _Finish) -> Shape:
    """A wide case whose slatted doors are pushed to one side."""
    half = rng.uniform(0.46, 0.56)
    edge = -0.3 * half
    door = block(0.014, (-half, edge), (-0.03, high + 0.01), finish.wood)
    door |= union(
        block((0, 0.024), (0.04 - half, edge - 0.07), 0.025, finish.inlay, 0).move(z=z)
        for z in np.linspace(0.07, high - 0.08, rng.integers(5, 9))
    )
    door |= block((0, 0.04), 0.011, 0.09, finish.steel, 0).move(0, edge - 0.032, high / 2)
    doors = door.move(0.03, 0.005) | block(0.016, (-half + 0.01, edge + 0.07), (-0.01, high), finish.inlay)
    return (
        _carcass(half, (0, high), finish, 0.03)
        | doors
        | _clothes(rng, (edge + 0.02, half - 0.03), high, finish)
    )


def _cottage(rng: np.random.Generator, high: float, finish: _Finish) -> Shape:
    """A narrow nursery cupboard under a gable, over a deep drawer."""
    half, rise, low, high = (
        rng.uniform(0.23, 0.27),
        rng.uniform(0.14, 0.22),
        -rng.uniform(0.13, 0.2),
        0.85 * high,
    )
    gable = facing([(-half, 0), (half, 0), (0, rise)], _DEPTH).paint(finish.wood)
    eaves = symmetric([(0, rise - 0.01), (half + 0.05, -0.04), (half + 0.07, 0), (0, rise + 0.04)])
    gable |= facing(eaves, _DEPTH + 0.1, 0.008).paint(finish.inlay)
    gable |= (
        facing(pick(rng, heart(0.042), star(0.052)), _DEPTH + 0.02)
        .move(z=0.4 * rise)
        .paint(any_colour(rng, finish.wood))
    )
    case = _carcass(half, (low, high), finish, rng.uniform(0.05, 0.1)) | gable.move(
        -_DEPTH / 2, 0, high + 0.04
    )
    case |= drawer((0.02 - half, half - 0.02), (low, -0.02), finish.wood, finish.inlay, finish.steel)
    return (
        case
        | _clothes(rng, (0.03 - half, half - 0.03), high, finish)
        | _open_doors(rng, half, half, high, finish)
    )


def _fitted(rng: np.random.Generator, high: float, finish: _Finish) -> Shape:
    """A hanging bay beside shelves and a drawer."""
    half = rng.uniform(0.42, 0.5)
    wall = half - 0.29
    case = _carcass(half, (0, high), finish, 0.04) | block(
        (0.03 - _DEPTH, -0.002), 0.014, (-0.01, high), finish.wood, 0
    ).move(y=wall)
    case |= drawer((wall, half - 0.02), (-0.005, 0.17), finish.wood, finish.inlay, finish.steel)
    case |= _shelves(rng, (wall + 0.01, half - 0.03), (0.18, high), finish)
    door = swung(
        _door((-half, 0.34 - half), high, finish), -half, (0, high), rng.uniform(85, 120), finish.steel
    )
    return case | door | _clothes(rng, (0.03 - half, wall - 0.01), high, finish)
