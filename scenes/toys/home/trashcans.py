"""The trash can. It stands on z = 0."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    circle,
    cylinder,
    hull,
    lathe,
    natural,
    one_of,
    rod,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.appliances import RUBBER, bar
from lsme_env.scenes.toys.home.joinery import block
from lsme_env.scenes.toys.moulds import lobed, mould, round_section, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, facing, hardware, pick, symmetric


@toy("dustbin", "wheelie", "pedal", "swing", "basket")
def trashcan(rng: np.random.Generator, plan: str) -> Shape:
    """A bin, usually with a lid and too full."""
    paint = natural(rng, "silver", "darkgray", "seagreen", "royalblue")
    paint = pick(rng, paint, paint.glossy())
    trim = pick(rng, paint.mix("black", 0.3), enamel(rng, paint))
    plans = {"dustbin": _dustbin, "wheelie": _wheelie, "pedal": _pedal, "swing": _swing, "basket": _basket}
    return plans[plan](rng, rng.uniform(0.24, 0.3), rng.uniform(0.62, 0.8), paint, trim)


def _crumpled(rng: np.random.Generator, size: float, paint: Paint) -> Shape:
    """A ball of waste paper."""
    clouds = rng.normal(size=(2, 9, 3))
    clouds *= size / np.linalg.norm(clouds, axis=2, keepdims=True)
    return union(
        hull(cloud, 0.6 * size * np.concatenate([np.eye(3), -np.eye(3)]), crease_deg=5) for cloud in clouds
    ).paint(paint.matte())


def _rubbish(rng: np.random.Generator, radius: float) -> Shape:
    """A heap on z = 0: a sack, paper and a can, with a fish's bones or a peel sticking out."""
    sack = natural(rng, "#33353c", "darkolivegreen").mix("black", 0.45).glossy()
    heap = ball(0.92 * radius, 0.92 * radius, 0.08).move(z=-0.02).paint(sack)
    for x, y in circle(0.55 * radius, 5) + rng.uniform(-0.015, 0.015, (5, 2)):
        heap |= _crumpled(
            rng, rng.uniform(0.085, 0.11), natural(rng, "white", "wheat").mix("white", 0.4)
        ).move(x, y, 0.04)
    can = cylinder(0.048, 0.19).paint(any_colour(rng).glossy()).paint("silver", above(0.165))
    heap |= can.place((0.03, -0.3 * radius, 0.01), (0.5, -0.5, 1))
    if rng.random() < 0.6:
        bones = facing(symmetric([(0, 0), (0.012, 0), (0.012, 0.24), (0.06, 0.31), (0, 0.285)]), 0.024)
        bones |= union(block(0.01, 0.1 - 0.27 * z, 0.01, "ivory", 0).move(z=z) for z in (0.11, 0.155, 0.2))
        return heap | bones.paint("ivory").turn(x=-25, y=25, z=30).move(0.3 * radius, 0.2 * radius)
    strip = sweep([(0, 0, 0.06), (0.07, 0, 0.02), (0.13, 0, -0.07)], [0.02, 0.026, 0.012], flat=1.6)
    peel = (strip.around(3) | rod((0, 0, -0.1), (0, 0, 0.12), 0.028, 0.015)).paint(one_of(rng, "gold"))
    return heap | peel.move(0.6 * radius, 0.2 * radius, 0.1)


def _recycling(size: float, paint: Paint) -> Shape:
    """Three chasing arrows on the plane x = 0."""
    arrow = [(-0.6, 0.36), (0.15, 0.36), (0.15, 0.16), (0.7, 0.53), (0.15, 0.9), (0.15, 0.7), (-0.8, 0.7)]
    ink = "white" if sum(paint.rgb) < 2 else "seagreen"
    return facing(-size * np.array(arrow), 0.06).paint(ink).around(3, "x")


def _dustbin(rng: np.random.Generator, radius: float, tall: float, paint: Paint, trim: Paint) -> Shape:
    """A fluted can with two handles, whose lid is on or lifted by the rubbish."""
    radius, foot = radius + 0.03, radius * rng.uniform(0.85, 1)
    can = mould([(foot, 0.02), (radius, tall)], lobed(16, 0.1), 32, crease_deg=20).paint(paint)
    hoops = cylinder(foot + 0.015, 0.07) | cylinder(radius + 0.012, 0.09).move(z=tall - 0.085)
    handles = (
        bar((-0.08, 0), (0.08, 0), trim, 0.02)
        .scale(1.5, 1, 1)
        .move(radius - 0.015, 0, tall - 0.065)
        .turn(z=110)
        .around(2)
    )
    wide = radius + 0.035
    lid = lathe(
        [
            (wide, -0.02),
            (wide, 0.03),
            (0.75 * wide, 0.05),
            (0.7 * wide, 0.075),
            (0.35 * wide, 0.105),
            (0, 0.11),
        ],
        crease_deg=30,
    )
    lid = lid.paint(pick(rng, paint, trim)) | bar((-0.09, 0), (0.09, 0), trim, 0.022).turn(y=-90, z=30).move(
        z=0.11
    )
    can |= hoops.paint(paint.mix("black", 0.15)) | handles
    if rng.random() < 0.3:
        return can | lid.move(z=tall)
    lid = lid.move(x=radius).turn(y=-rng.uniform(24, 38)).move(-radius, 0, tall).turn(z=rng.uniform(70, 110))
    return can | lid | _rubbish(rng, radius).move(z=tall)


def _wheelie(rng: np.random.Generator, radius: float, tall: float, paint: Paint, trim: Paint) -> Shape:
    """A square bin on two wheels, with a hinged lid and a bar to pull."""
    tall, foot = tall + 0.06, 0.76 * radius
    tub = hull(
        block(foot, foot, (0, 0.1), paint, 0.04), block(radius, radius, (tall - 0.1, tall), paint, 0.04)
    ).paint(paint)
    tub |= block(radius + 0.025, radius + 0.025, (tall - 0.06, tall + 0.005), paint, 0.02)
    wheel = cylinder(0.12, 0.07, round=0.02).paint(RUBBER) | cylinder(0.06, foot + 0.08).move(z=-foot).paint(
        trim
    )
    tub |= wheel.place((-foot + 0.02, foot + 0.015, 0.1), (0, 1, 0)).mirror()
    tub |= (
        bar((-0.7 * radius, 0), (0.7 * radius, 0), trim, 0.022)
        .turn(z=180)
        .move(-radius - 0.025, 0, tall - 0.03)
    )
    mark = (
        _recycling(0.16, paint)
        .turn(y=np.degrees((radius - foot) / tall))
        .move((radius + foot) / 2 - 0.01, 0, tall / 2)
    )
    lid = block((0, 2 * radius + 0.05), radius + 0.035, (-0.01, 0.04), trim, 0.02)
    lid |= block((0.08, 2 * radius - 0.04), radius - 0.06, (0.02, 0.07), trim, 0.025)
    angle = pick(rng, 0, 25, 40, 70)
    mouth = block(radius - 0.015, radius - 0.015, 0.01, paint.mix("black", 0.75).matte(), 0)
    heap = (mouth | _rubbish(rng, radius)).move(z=tall) if angle else Shape()
    return tub | mark.around(4) | heap | lid.turn(y=-angle).move(-radius, 0, tall - 0.008)


def _pedal(rng: np.random.Generator, radius: float, tall: float, paint: Paint, trim: Paint) -> Shape:
    """A straight bin with a liner, whose pedal has thrown up its lid."""
    tall, section = 0.7 * tall, pick(rng, round_section, round_section, square_section)
    front = radius * float(section(np.zeros(1))[0])

    def band(out: float, low: float, high: float, colour: Paint | str) -> Shape:
        return mould([(radius + out, low), (radius + out, high)], section, 24).paint(colour)

    liner = mould(
        [(radius + 0.022, tall - 0.09), (radius + 0.02, tall + 0.004)],
        lambda a: section(a) * lobed(12, 0.04)(a),
        24,
    )
    can = (
        band(0, 0.02, tall, paint) | band(0.015, 0, 0.08, trim) | liner.paint(any_colour(rng, paint).glossy())
    )
    pedal = block((front - 0.03, front + 0.14), 0.085, 0.02, RUBBER, 0.018).move(z=0.035)
    lid = mould(
        [(0.85 * radius, 0.012), (radius + 0.02, 0), (radius + 0.02, 0.035), (0.7 * radius, 0.08), (0, 0.1)],
        section,
        24,
    )
    lid = lid.paint(pick(rng, paint, trim)).move(x=front).turn(y=-rng.uniform(40, 70)).move(-front, 0, tall)
    link = rod((-front - 0.01, 0, 0.03), (-front - 0.01, 0, tall), 0.016).paint(hardware(rng))
    link |= block(0.04, 0.08, 0.035, trim).move(-front, 0, tall)
    mark = _recycling(0.11, paint).move(front - 0.02, 0, tall / 2) if rng.random() < 0.6 else Shape()
    return can | pedal | lid | link | mark | _rubbish(rng, radius).move(z=tall)


def _swing(rng: np.random.Generator, radius: float, tall: float, paint: Paint, trim: Paint) -> Shape:
    """A street bin, whose domed or gabled hood has a mouth with litter in it."""
    domed, tall = rng.random() < 0.5, 0.85 * tall
    section, foot = (round_section if domed else square_section), radius * rng.uniform(0.8, 1)
    can = mould([(foot, 0), (radius, tall)], section, 24).paint(paint)
    can |= mould([(foot + 0.02, -0.01), (foot + 0.025, 0.06)], section, 24).paint(trim)
    arch = [(1.08, -0.03), (1.08, 0.03), (1, 0.04), (0.98, 0.17), (0.8, 0.28), (0.45, 0.35), (0, 0.37)]
    gable = [(1.1, -0.03), (1.1, 0.04), (1.02, 0.05), (0.8, 0.27), (0.55, 0.32), (0, 0.32)]
    hood = mould(np.array(arch if domed else gable) * (radius, 1), section, 24).paint(trim)
    hood -= block((0.02, 0.5), 0.6 * radius, (0.06, 0.235), RUBBER, 0.03)
    flap = block(0.012, 0.62 * radius, (-0.15, 0.03), paint, 0).turn(y=45).move(0.66 * radius, 0, 0.23)
    litter = union(
        _crumpled(rng, 0.08, natural(rng, "white").mix("white", 0.5)).move(0.78 * radius, y, 0.095)
        for y in (-0.06, 0.06)
    )
    point, normal = can.hit((0, 0, 0.52 * tall), (1, 0, 0))
    mark = _recycling(0.15, paint).turn(y=-90).place(point - 0.018 * normal, normal)
    spill = _crumpled(rng, 0.08, one_of(rng, "white")).move(0.2 * foot, 0.9 * foot + 0.03, 0.06)
    return can | mark.around(3 if domed else 4) | spill | (hood | flap | litter).move(z=tall)


def _basket(rng: np.random.Generator, radius: float, tall: float, paint: Paint, trim: Paint) -> Shape:
    """A flared wire or slatted basket, heaped with waste paper."""
    radius, foot, tall = radius + 0.05, 0.8 * radius, 0.85 * tall
    core = cylinder(foot - 0.07, tall - 0.03, radius - 0.09).paint(one_of(rng, "whitesmoke").matte())
    for turn, level in enumerate((0.28, 0.62)):
        wad = _crumpled(rng, 0.1, any_colour(rng).mix("white", 0.75)).move(
            foot + level * (radius - foot) - 0.1, 0, level * tall
        )
        core |= wad.around(2).turn(z=90 * turn)
    if rng.random() < 0.6:
        t = np.linspace(0, 1, 2)
        reach = foot + t * (radius - foot) - 0.012
        wires = sweep(
            np.column_stack([reach * np.cos(0.7 * t), reach * np.sin(0.7 * t), 0.02 + t * (tall - 0.02)]),
            0.014,
            blunt=True,
        )
        sides = wires.around(8).mirror().paint(paint)
    else:
        slat = block(0.016, 0.04, (0, tall), paint, 0).place((foot - 0.01, 0, 0.01), (radius - foot, 0, tall))
        sides = slat.around(14)
    rims = cylinder(radius + 0.02, 0.055).move(z=tall - 0.03) | cylinder(foot + 0.02, 0.07).move(z=-0.01)
    return core | sides | rims.paint(trim) | _rubbish(rng, radius).move(z=tall)
