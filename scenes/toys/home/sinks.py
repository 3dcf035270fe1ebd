"""The sink. Its rim is z = 0 and its tap is toward -x."""

from functools import partial

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    cylinder,
    lathe,
    natural,
    rod,
    rounded,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.appliances import RUBBER, casing
from lsme_env.scenes.toys.home.joinery import block, four_legs, knob, panel
from lsme_env.scenes.toys.moulds import Section, lobed, mould, round_section, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, timber

_ROUND: Section = round_section
_SQUARE: Section = partial(square_section, squareness=5)


@toy("pedestal", "kitchen", "wall", "vanity", "utility")
def sink(rng: np.random.Generator, plan: str) -> Shape:
    """A basin with a drain, under a big tap."""
    china = casing(rng).glossy()
    steel = pick(rng, hardware(rng), hardware(rng), enamel(rng, china))
    plans = {
        "pedestal": _pedestal,
        "kitchen": _kitchen,
        "wall": _wall,
        "vanity": _vanity,
        "utility": _utility,
    }
    return plans[plan](rng, china, steel)


def _tap(rng: np.random.Generator, steel: Paint, fall: float) -> Shape:
    """A spout on z = 0 between hot and cold handles. It may be running, to `fall` below its foot."""
    rise, reach = rng.uniform(0.22, 0.33), rng.uniform(0.21, 0.25)
    swan = spline(
        [(0, -0.02), (0, 0.65 * rise), (0.45 * reach, rise), (0.92 * reach, 0.8 * rise), (reach, 0.55 * rise)]
    )
    square = rounded(
        [(0, -0.02), (0, 0.85 * rise), (reach, 0.85 * rise), (reach, 0.55 * rise)], 0.05, closed=False
    )
    tap = sweep(np.insert(pick(rng, swan, swan, square), 1, 0, axis=1), 0.031, blunt=True)
    tap |= cylinder(0.052, 0.06, 0.036).move(z=-0.01) | cylinder(0.04, 0.04).move(
        reach, 0, 0.55 * rise - 0.02
    )
    cross = box(0.125, 0.03, 0.03, 0.012).turn(z=45).mirror()
    grip = pick(
        rng, cross, cross, cylinder(0.048, 0.04).move(z=-0.025), box(0.04, 0.13, 0.028, 0.012).move(y=0.035)
    )
    valve = (cylinder(0.04, 0.1, 0.02).move(z=-0.01) | grip.move(z=0.09)).move(y=0.15)
    tap = (tap | valve.mirror()).paint(steel)
    tap |= union(
        ball(0.027).move(0, y, 0.108).paint(paint) for y, paint in ((-0.15, "red"), (0.15, "dodgerblue"))
    )
    if rng.random() < 0.6:
        tap |= rod((reach, 0, 0.55 * rise), (reach, 0, -fall), 0.018, 0.028).paint(
            natural(rng, "skyblue").mix("lightskyblue", 0.7).glossy()
        )
    return tap


def _hollow(
    rng: np.random.Generator, section: Section, x: float, y: float, deep: float, china: Paint
) -> Shape:
    """The inside of a basin, to carve from a top at z = 0."""
    profile = [(0.45, -deep), (0.78, -0.8 * deep), (0.94, -0.35 * deep), (1, 0.002), (1.05, 0.03)]
    return (
        mould(profile, section, 24)
        .scale(x, y, 1)
        .paint(china.mix(pick(rng, "white", "slategray", "lightblue"), 0.5))
    )


def _drain(deep: float, steel: Paint) -> Shape:
    """A plughole in a floor `deep` below z = 0."""
    return (cylinder(0.055, 0.02).paint(steel) | cylinder(0.036, 0.024).paint(RUBBER)).move(z=-deep - 0.012)


def _soap(rng: np.random.Generator, china: Paint) -> Shape:
    """A bar or a pump bottle, on z = 0."""
    paint = any_colour(rng, china).glossy()
    pump = lathe([(0.04, -0.01), (0.043, 0.08), (0.014, 0.11), (0.014, 0.15)]).paint(paint)
    pump |= block((-0.018, 0.055), 0.015, (0.14, 0.162), "white", 0)
    return pick(rng, pump, pump, block(0.035, 0.05, (-0.01, 0.04), paint, 0.02))


def _trap(steel: Paint, top: float) -> Shape:
    """A waste pipe that drops from the height `top`, and loops back toward the wall."""
    path = [
        (0, 0, 0.03),
        (0, 0, -0.17),
        (-0.06, 0.02, -0.25),
        (-0.12, 0.04, -0.17),
        (-0.15, 0.05, -0.1),
        (-0.27, 0.05, -0.09),
    ]
    collars = cylinder(0.05, 0.035).move(z=-0.1) | cylinder(0.07, 0.025).place(
        (-0.26, 0.05, -0.09), (-1, 0, 0)
    )
    return (sweep(path, 0.036, blunt=True) | collars).paint(steel).move(z=top)


def _washbasin(rng: np.random.Generator, half: float, china: Paint, steel: Paint) -> Shape:
    """A china bowl with a ledge behind for its tap and soap."""
    section = pick(rng, _ROUND, _SQUARE)
    bowl = mould([(0.3, -0.23), (0.7, -0.18), (0.93, -0.07), (1, -0.05), (1, -0.015), (0.97, 0)], section, 24)
    bowl = (
        bowl.scale(0.31, half, 1) | block((-0.36, -0.12), 0.85 * half, (-0.08, 0.001), china, 0.025)
    ).paint(china)
    bowl -= _hollow(rng, section, 0.235, half - 0.06, 0.13, china).move(x=0.025)
    bowl |= block((-0.37, -0.33), 0.85 * half, (-0.05, rng.uniform(0.03, 0.1)), china, 0.018)
    return (
        bowl
        | _drain(0.13, steel).move(x=-0.02)
        | _tap(rng, steel, 0.14).move(x=-0.265)
        | _soap(rng, china).move(-0.26, 0.05 - 0.85 * half)
    )


def _pedestal(rng: np.random.Generator, china: Paint, steel: Paint) -> Shape:
    """A washbasin on a plain or fluted column."""
    tall = rng.uniform(0.55, 0.7)
    profile = spline(
        [(0.2, -tall), (0.13, 0.09 - tall), (rng.uniform(0.085, 0.12), -0.65 * tall), (0.13, -0.17)]
    )
    column = mould(profile, pick(rng, _ROUND, _SQUARE, lobed(8, 0.12)), 24).move(x=-0.03).paint(china)
    pipe = sweep([(-0.27, 0.12, -0.05), (-0.25, 0.1, -0.25), (-0.06, 0.02, -0.4)], 0.018, blunt=True).paint(
        steel
    )
    return _washbasin(rng, rng.uniform(0.36, 0.44), china, steel) | column | pipe.mirror()


def _wall(rng: np.random.Generator, china: Paint, steel: Paint) -> Shape:
    """A washbasin on a patch of tiles or on thin legs, with its plumbing bare."""
    half = rng.uniform(0.36, 0.44)
    basin = _washbasin(rng, half, china, steel) | _trap(steel, -0.22).move(x=-0.08)
    if rng.random() < 0.4:
        leg = rod((0.12, 0.65 * half, -0.1), (0.14, 0.75 * half, -0.62), 0.026) | rod(
            (-0.3, 0.75 * half, -0.04), (-0.3, 0.75 * half, -0.62), 0.026
        )
        return basin | (
            leg | rod((0.135, 0.73 * half, -0.5), (-0.3, 0.75 * half, -0.5), 0.018)
        ).mirror().paint(steel)
    tile, top = any_colour(rng, china).glossy(), rng.uniform(0.2, 0.36)
    grout = stripes((0, 1, 0), half * np.array([-0.5, 0, 0.5]), 0.016) | stripes(
        (0, 0, 1), np.arange(-0.32, top - 0.05, 0.18), 0.016
    )
    return basin | block((-0.4, -0.355), half + 0.02, (-0.5, top), tile, 0).paint(
        tile.mix("white", 0.7), grout
    )


def _cupboard(rng: np.random.Generator, half: float, tall: float, steel: Paint) -> Shape:
    """A base with doors, open behind on its plumbing, under a counter whose top is z = 0."""
    wood, count = timber(rng), 2 if half < 0.45 else 3
    base = block(0.26, half - 0.02, (-tall, -0.03), wood) | block(
        0.22, half - 0.05, (-tall - 0.05, 0.01 - tall), wood.mix("black", 0.5), 0
    )
    base -= block((-0.4, -0.04), half - 0.08, (0.05 - tall, -0.18), wood.mix("white", 0.5), 0)
    base |= _trap(steel, -0.18).scale(1, 1, 0.8).turn(z=-60).move(-0.19, -0.08, -0.04)
    edges = np.linspace(0.035 - half, half - 0.035, count + 1)
    for i in range(count):
        left, right = edges[i] + 0.006, edges[i + 1] - 0.006
        door = panel((left, right), (0.02 - tall, -0.08), wood, wood.mix("white", 0.25))
        base |= (door | knob(0.022, steel).move(0.025, left + 0.03 if i else right - 0.03, -0.19)).move(
            x=0.26
        )
    return base | block((-0.32, 0.3), half, (-0.05, 0), any_colour(rng, wood).glossy(), 0.018)


def _kitchen(rng: np.random.Generator, china: Paint, steel: Paint) -> Shape:
    """Two bowls, or one and a rack of plates, set in a counter."""
    half, twin = rng.uniform(0.46, 0.54), rng.random() < 0.5
    unit = _cupboard(rng, half, rng.uniform(0.42, 0.52), steel) | block(
        (-0.3, 0.27), half - 0.03, (-0.02, 0.012), china
    )
    middles = (0.02 - half / 2, half / 2 - 0.02) if twin else (0.16,)
    for y in middles:
        unit -= _hollow(rng, _SQUARE, 0.225, half / 2 - 0.03 if twin else half - 0.22, 0.15, china).move(
            0.025, y, 0.012
        )
        unit |= _drain(0.138, steel).move(-0.02, y)
    if twin:
        return (
            unit
            | _tap(rng, steel, 0.15).turn(z=-14).move(-0.235, -0.07, 0.01)
            | _soap(rng, china).move(-0.24, half - 0.12, 0.01)
        )
    plate = lathe([(0.06, -0.012), (0.11, 0.012), (0.1, 0.022), (0.06, 0.008)], 12).turn(y=75)
    plates = union(
        plate.move(x, 0.16 - half, 0.1).paint(any_colour(rng, china).glossy()) for x in (-0.1, 0.01, 0.12)
    )
    return unit | plates | _tap(rng, steel, 0.15).move(-0.235, 0.16, 0.01)


def _vanity(rng: np.random.Generator, china: Paint, steel: Paint) -> Shape:
    """A bowl that stands on a small cupboard, with a towel at its side."""
    half, section = rng.uniform(0.34, 0.42), pick(rng, _ROUND, _SQUARE)
    bowl = (
        mould([(0.55, -0.14), (0.85, -0.09), (1, -0.01), (0.98, 0)], section, 24)
        .scale(0.235, half - 0.06, 1)
        .paint(china)
    )
    bowl -= _hollow(rng, section, 0.205, half - 0.09, 0.1, china)
    cloth = any_colour(rng, china).matte("fur")
    towel = block(0.11, 0.02, (-0.36, -0.08), cloth, 0.018).paint(
        cloth.mix("white", 0.8), stripes((0, 0, 1), -0.3, 0.035)
    )
    stand = (
        _cupboard(rng, half, rng.uniform(0.36, 0.46), steel)
        | towel.move(y=half - 0.01)
        | block((-0.31, -0.18), 0.22, (-0.01, 0.1), china)
    )
    return (
        stand.move(z=-0.13)
        | (bowl | _drain(0.1, steel)).move(x=0.05)
        | _tap(rng, steel, 0.08).move(-0.245, 0, -0.03)
    )


def _utility(rng: np.random.Generator, china: Paint, steel: Paint) -> Shape:
    """A deep square tub on four legs, with a splashback."""
    half, deep = rng.uniform(0.32, 0.42), rng.uniform(0.2, 0.28)
    tub = block((-0.3, 0.27), half, (-deep, -0.01), china, 0.05) | block(
        (-0.33, 0.29), half + 0.02, (-0.04, 0), china, 0.018
    )
    tub -= _hollow(rng, partial(square_section, squareness=9), 0.23, half, 0.16, china).move(x=0.035)
    tub |= block((-0.34, -0.3), half + 0.02, (-0.03, rng.uniform(0.08, 0.18)), china, 0.018)
    legs = four_legs(rng, 0.2, half - 0.07, rng.uniform(0.33, 0.42), enamel(rng, china), 0.03, 0.08).move(
        z=0.005 - deep
    )
    fittings = _tap(rng, steel, 0.17).move(x=-0.24) | _drain(0.16, steel) | _trap(steel, -deep).move(x=0.05)
    return tub | legs | fittings | _soap(rng, china).move(-0.24, 0.04 - half)
