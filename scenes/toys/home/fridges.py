"""The fridge. Its front is x = 0 and its floor is z = 0."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    circle,
    cylinder,
    extrude,
    hull,
    lathe,
    natural,
    one_of,
    rod,
    stripes,
    union,
)
from lsme_env.scenes.toys.home.appliances import RUBBER, bar, casing, lining, rubber_feet, timer, vents
from lsme_env.scenes.toys.home.joinery import Span, block, swung
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import facing, hardware, heart, pick, star

_DEPTH = 0.4


class _Finish(NamedTuple):
    case: Paint
    door: Paint
    inside: Paint
    steel: Paint


@toy("top_freezer", "retro", "side_by_side", "bottom_freezer", "mini")
def fridge(rng: np.random.Generator, plan: str) -> Shape:
    """A deep cabinet with thick doors, magnets outside and food inside."""
    case = casing(rng)
    steel = pick(rng, hardware(rng), any_colour(rng, case).glossy())
    finish = _Finish(case, pick(rng, case, case, casing(rng)), lining(rng), steel)
    half, tall = rng.uniform(0.23, 0.28), rng.uniform(0.95, 1.1)
    if plan == "side_by_side":
        half += 0.1
        shut = _door((-half, -0.06), (0.06, tall), finish) | _dispenser(rng).move(
            0.07, -half / 2 - 0.06, 0.6 * tall
        )
        return _stocked(rng, _cabinet(half, tall, 0.03, finish), (-0.055, half), (0.06, tall), finish) | shut
    if plan == "mini":
        half, tall = half + 0.02, 0.62 * tall
        worktop = block(
            (-_DEPTH - 0.01, 0.03), half + 0.012, (tall - 0.005, tall + 0.04), any_colour(rng, case)
        )
        return (
            _stocked(rng, _cabinet(half, tall, 0.03, finish), (half, -half), (0.06, tall), finish) | worktop
        )

    soft = 0.1 if plan == "retro" else 0.03
    split = tall * (rng.uniform(0.32, 0.38) if plan == "bottom_freezer" else rng.uniform(0.62, 0.7))
    upper, lower = (split + 0.008, tall), (0.06, split - 0.008)
    cold, frozen = (upper, lower) if plan == "bottom_freezer" else (lower, upper)
    side = pick(rng, -1, -1, 1) * half
    cabinet = _cabinet(half, tall, soft, finish)
    if plan == "retro":
        leg = rod((0.12, half - 0.09, 0.03), (0.15, half - 0.04, -0.11), 0.04, 0.02).paint(steel)
        cabinet |= leg.mirror("x").mirror().move(x=-_DEPTH / 2)
        if rng.random() < 0.5:
            return _stocked(rng, cabinet, (half, -half), (0.06, tall - 0.03), finish, soft)
    freezer = _door((side, -side), frozen, finish, soft, upright=plan == "top_freezer")
    freezer |= _magnets(rng, finish.door).move(0.07, 0.15 * side, 0.56 * frozen[0] + 0.44 * frozen[1])
    if plan == "top_freezer" and rng.random() < 0.4:
        return (
            cabinet
            | freezer
            | _door((side, -side), cold, finish)
            | _magnets(rng, finish.door).move(0.07, 0.2 * side, 0.55 * split)
        )
    return _stocked(rng, cabinet, (-side, side), cold, finish) | freezer


def _cabinet(half: float, tall: float, soft: float, finish: _Finish) -> Shape:
    """A solid case with a grille at its toe, and a cooling coil and a pump behind."""
    case = block((-_DEPTH, soft), half, (0, tall), finish.case, soft) & block((-1, 0), 1, 2, finish.case, 0)
    pipes = union(
        block(0.014, half - 0.08, 0.012, RUBBER, 0).move(z=z) for z in np.linspace(0.3, 0.85, 6) * tall
    )
    pipes |= block(0.02, 0.012, (0.1, 0.86 * tall), RUBBER, 0).move(y=half - 0.09).mirror()
    pipes |= block(0.04, half - 0.07, (0.06, 0.16), RUBBER, 0.03)
    feet = rubber_feet(_DEPTH / 2 - 0.08, half - 0.08).move(-_DEPTH / 2, 0, 0.005)
    return case | pipes.move(x=-_DEPTH) | feet | vents(half - 0.08, 1, finish.case).move(z=0.03)


def _door(y: Span, z: Span, finish: _Finish, soft: float = 0.03, upright: bool = True) -> Shape:
    """A thick slab with a handle, which is by the edge y[1] if `upright`."""
    edge, middle = y[1] - 0.055 * np.sign(y[1] - y[0]), sum(z) / 2
    reach = min(0.2, 0.34 * (z[1] - z[0]))
    level = z[1] - 0.06 if z[0] < 0.1 else z[0] + 0.05
    start, end = (
        ((edge, middle - reach), (edge, middle + reach))
        if upright
        else ((0.6 * y[0], level), (0.6 * y[1], level))
    )
    slab = block((-0.2, 0.07), y, z, finish.door, 0.7 * soft) & block((-0.004, 1), 1, 2, finish.inside, 0)
    return slab | bar(start, end, finish.steel, 0.02).move(x=0.065)


def _stocked(
    rng: np.random.Generator, cabinet: Shape, y: Span, z: Span, finish: _Finish, soft: float = 0.03
) -> Shape:
    """The cabinet with one compartment open and full. Its door hangs at y[1]."""
    left, right = min(y) + 0.035, max(y) - 0.035
    low, high = z[0] + 0.025, z[1] - 0.04
    cabinet -= block((-0.26, 0.1), (left, right), (low, high), finish.inside, 0)
    glass = natural(rng, "lightblue").mix("white", 0.3).glossy()
    levels = np.linspace(low, high, max(2, int((high - low) / 0.19)), endpoint=False)
    for level in levels:
        cabinet |= block(
            (-0.27, -0.003), (left - 0.01, right + 0.01), (level - 0.014, level + 0.006), glass, 0
        )
        if level == low and len(levels) > 2:
            cabinet |= block((-0.2, -0.006), (left + 0.012, right - 0.012), (low, low + 0.11), glass)
            cabinet |= (
                ball(0.06)
                .move(-0.075, (left + right) / 2, low + 0.11)
                .paint(one_of(rng, "limegreen", "tomato"))
            )
            continue
        for middle in np.linspace(left + 0.07, right - 0.08, 3 if right - left > 0.4 else 2):
            cabinet |= _grocery(rng).move(-0.06, middle, level)

    door = _door((y[1], y[0]), z, finish, soft)
    for level in levels[-2:] if len(levels) < 4 else levels[1::2]:
        door |= block((-0.085, 0), (left + 0.03, right - 0.03), (level, level + 0.05), glass, 0)
        door |= union(
            _bottle(rng).scale(0.85).move(-0.042, middle, level + 0.03)
            for middle in np.linspace(left + 0.09, right - 0.09, 2)
        )
    return cabinet | swung(
        door, y[1], z, rng.uniform(95, 125) if y[1] < 0 else rng.uniform(155, 175), finish.steel
    )


def _bottle(rng: np.random.Generator) -> Shape:
    """Milk, juice or sauce."""
    bottle = lathe([(0.04, 0), (0.04, 0.09), (0.018, 0.13), (0.02, 0.165)], 6, 80)
    return bottle.paint(natural(rng, "white", "orange", "red").glossy()).paint(any_colour(rng), above(0.13))


def _grocery(rng: np.random.Generator) -> Shape:
    """A bottle, carton, cheese, jar or fruit that stands on z = 0."""
    kind, paint = pick(rng, "bottle", "carton", "cheese", "jar", "fruit"), any_colour(rng)
    if kind == "carton":
        carton = hull(
            block(0.04, 0.04, (0, 0.115), paint, 0), [(-0.04, 0, 0.16), (0.04, 0, 0.16)], crease_deg=20
        )
        return carton.paint("white").paint(paint, stripes((0, 0, 1), 0.06, 0.06))
    if kind == "cheese":
        return (
            extrude([(0.05, -0.06), (0.05, 0.06), (-0.06, 0.05)], 0.08)
            .move(z=0.04)
            .paint(one_of(rng, "gold"))
        )
    if kind == "jar":
        return cylinder(0.046, 0.11).paint(paint.glossy()).paint("white", above(0.08))
    if kind == "fruit":
        return ball(0.052).move(z=0.045).paint(one_of(rng, "red", "orange", "limegreen").glossy())
    return _bottle(rng)


def _magnets(rng: np.random.Generator, door: Paint) -> Shape:
    """A note and some magnets on the plane x = 0."""
    note = (
        block(0.005, 0.05, 0.06, one_of(rng, "white", "khaki"), 0).turn(x=rng.uniform(-15, 15)).move(y=-0.05)
    )
    return note | union(
        facing(pick(rng, star(0.042), heart(0.034), circle(0.028)), 0.03)
        .move(0, y, z)
        .paint(any_colour(rng, door))
        for y, z in ((-0.05, 0.05), (0.06, 0.035), (0.08, -0.045))
    )


def _dispenser(rng: np.random.Generator) -> Shape:
    """A niche for ice and water, with a beaker in it, on the plane x = 0."""
    niche = block(0.008, 0.07, 0.11, RUBBER, 0) | block((0, 0.05), 0.07, (-0.125, -0.1), "silver", 0)
    return (
        niche
        | cylinder(0.024, 0.09, 0.032).move(0.018, 0, -0.105).paint(lining(rng))
        | timer(rng, 0.07).move(z=0.145)
    )
