"""The ladder. It stands on z = 0 and is climbed from +x."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    box,
    colour,
    cylinder,
    lathe,
    limb,
    natural,
    rod,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.appliances import RUBBER
from lsme_env.scenes.toys.home.joinery import block
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, stud, timber


@toy("straight", "step", "extension", "lashed", "platform", "orchard")
def ladder(rng: np.random.Generator, plan: str) -> Shape:
    """Rungs between two rails."""
    rails = pick(rng, timber(rng), timber(rng), enamel(rng), natural(rng, "silver").metallic())
    rungs = pick(rng, rails, rails.mix("white", 0.4), enamel(rng, rails))
    plans = {
        "straight": _straight,
        "step": _step,
        "extension": _extension,
        "lashed": _lashed,
        "platform": _platform,
        "orchard": _orchard,
    }
    return plans[plan](rng, rng.uniform(0.15, 0.21), rails, rungs)


def _flight(
    rng: np.random.Generator,
    halves: tuple[float, float],
    length: float,
    count: int,
    rails: Paint,
    rungs: Paint,
    tread: float = 0.0,
) -> Shape:
    """An upright ladder, narrowing between two half-widths. Its rungs are round, or `tread` deep."""
    foot, head = halves
    rail = block(rng.uniform(0.03, 0.04), 0.022, (0, length), rails, 0.014)
    cap = pick(rng, colour(RUBBER), any_colour(rng, rails))
    rail |= block(0.048, 0.032, (-0.01, 0.06), cap, 0.018) | block(
        0.043, 0.027, (length - 0.035, length + 0.008), cap
    )
    parts = rail.turn(x=np.degrees(np.arcsin((foot - head) / length))).move(y=foot).mirror()
    steel = hardware(rng)
    for t in (np.arange(count) + 0.85) / (count + 0.55):
        half = foot + t * (head - foot)
        rung = (
            block(tread / 2, half, 0.017, rungs).turn(y=15)
            if tread
            else rod((0, -half, 0), (0, half, 0), 0.024).paint(rungs)
        )
        parts |= (rung | stud(0.015, 0.012, steel).place((0, half + 0.02, 0), (0, 1, 0)).mirror()).move(
            z=t * length
        )
    return parts


def _straight(rng: np.random.Generator, half: float, rails: Paint, rungs: Paint) -> Shape:
    """One leaning flight, perhaps with hooks at its head."""
    head = half * rng.uniform(0.75, 1)
    flight = _flight(rng, (half, head), 1.1, int(rng.integers(5, 8)), rails, rungs, pick(rng, 0, 0, 0.07))
    if rng.random() < 0.5:
        hook = sweep([(0, head, 1.06), (-0.02, head, 1.16), (-0.1, head, 1.18), (-0.15, head, 1.08)], 0.02)
        flight |= hook.paint(hardware(rng)).mirror()
    return flight.turn(y=-rng.uniform(8, 18))


def _step(rng: np.random.Generator, half: float, rails: Paint, rungs: Paint) -> Shape:
    """An A, with a cap, stays and perhaps a pot of paint."""
    lean, count, foot = rng.uniform(15, 21), int(rng.integers(4, 6)), half + rng.uniform(0.03, 0.07)
    spread, top = 0.95 * np.sin(np.radians(lean)), 0.95 * np.cos(np.radians(lean))
    front = _flight(rng, (foot, half - 0.02), 0.95, count, rails, rungs, 0.09)
    back = _flight(rng, (foot, half - 0.02), 0.95, 2, rails, rungs)
    sides = front.turn(y=-lean).move(x=spread + 0.03) | back.turn(y=lean).move(x=-spread - 0.03)
    middle = (foot + half - 0.02) / 2 + 0.02
    stays = block(spread / 2 + 0.04, 0.01, 0.016, hardware(rng), 0).move(0, middle, top / 2).mirror()
    cap = block(0.1, half + 0.025, (top - 0.03, top + 0.03), any_colour(rng, rails), 0.02)
    if rng.random() < 0.4:
        pot = (
            cylinder(0.06, 0.11)
            .paint("silver")
            .paint(any_colour(rng), stripes((0, 0, 1), (0.06, 0.11), 0.04))
        )
        cap |= pot.move(0, 0.05, top + 0.02)
    return sides | stays | cap


def _extension(rng: np.random.Generator, half: float, rails: Paint, rungs: Paint) -> Shape:
    """A narrower flight that slides up a wider one, on a steadying bar."""
    half, lift, count = half + 0.02, rng.uniform(0.42, 0.55), int(rng.integers(4, 6))
    lower = _flight(rng, (half, half), 0.78, count, rails, rungs)
    upper = _flight(rng, (half - 0.03, half - 0.03), 0.75, count, pick(rng, rails, enamel(rng, rails)), rungs)
    clamps = union(box(0.14, 0.08, 0.04, 0.01).move(0.02, half - 0.012, z) for z in (lift + 0.1, 0.72)).paint(
        hardware(rng)
    )
    steady = (
        block(0.03, half + 0.11, (-0.02, 0.03), rails)
        | block(0.04, 0.03, (-0.03, 0.04), RUBBER).move(y=half + 0.11).mirror()
    )
    return (lower | upper.move(0.045, 0, lift) | clamps.mirror() | steady).turn(y=-rng.uniform(8, 16))


def _lashed(rng: np.random.Generator, half: float, rails: Paint, rungs: Paint) -> Shape:
    """Crooked sticks, tied to bamboo poles."""
    count, twine, taper = int(rng.integers(4, 7)), any_colour(rng, rails).matte("cloth"), rng.uniform(0, 0.06)
    joints = [
        (radius, z + rise)
        for z in np.linspace(0, 1.05, 5)
        for radius, rise in ((0.03, 0), (0.04, 0.02), (0.03, 0.04))
    ]
    parts = lathe(joints, 7).paint(rails).place((0, half + taper, 0), (0, -taper, 1.1)).mirror()
    for z in np.linspace(0.16, 0.93, count):
        side, tilt = half + taper * (1 - z / 1.1), rng.uniform(-0.025, 0.025)
        parts |= limb((0.035, -side - 0.06, z - tilt), (0.035, side + 0.06, z + tilt), 0.025).paint(rungs)
        parts |= union(
            ball(0.052, 0.038, 0.034).move(0.018, s * side, z + 0.75 * s * tilt) for s in (-1, 1)
        ).paint(twine)
    return parts.turn(y=-rng.uniform(8, 18))


def _platform(rng: np.random.Generator, half: float, rails: Paint, rungs: Paint) -> Shape:
    """Broad treads up to a standing place, with a hoop to hold."""
    high, count, half = rng.uniform(0.62, 0.74), int(rng.integers(4, 6)), half + 0.02
    toe, rise = rng.uniform(0.25, 0.33), rng.uniform(0.22, 0.32)
    back = -toe * rise / high
    rail = rod((toe, half, 0), (back, half, high + rise), 0.028) | rod(
        (-toe - 0.06, half, 0), (-0.01, half, high + 0.02), 0.025
    )
    hoop = sweep(
        [
            (back + 0.01, half, high + rise - 0.03),
            (back - 0.02, 0.75 * half, high + rise + 0.07),
            (back - 0.025, 0, high + rise + 0.08),
        ],
        0.034,
    )
    brace = rod((-0.7 * toe - 0.05, -half, 0.3 * high), (-0.7 * toe - 0.05, half, 0.3 * high), 0.02).paint(
        rails
    )
    feet = union(ball(0.042).move(x, half) for x in (toe, -toe - 0.06)).paint(RUBBER)
    treads = Shape()
    for t in np.linspace(0, 1, count + 1)[1:]:
        tread = block((-0.15 if t == 1 else -0.05, 0.05), half, 0.018, rungs)
        treads |= (tread | block(0.025, half - 0.05, (0, 0.024), RUBBER, 0)).move(toe * (1 - t), 0, t * high)
    return (rail.paint(rails) | hoop.paint(enamel(rng, rails)) | feet).mirror() | brace | treads


def _orchard(rng: np.random.Generator, half: float, rails: Paint, rungs: Paint) -> Shape:
    """A sharply tapered flight, propped on one pole."""
    lean = rng.uniform(12, 18)
    flight = _flight(rng, (half + 0.1, 0.08), 1.1, int(rng.integers(5, 8)), rails, rungs).turn(y=-lean)
    head = 1.04 * np.array([-np.sin(np.radians(lean)), 0, np.cos(np.radians(lean))])
    pole = (
        limb(head, (head[0] - rng.uniform(0.25, 0.38), 0, 0.01), 0.028)
        .paint(rails)
        .paint(RUBBER, below(0.06))
    )
    return flight | pole | rod(head - (0, 0.13, 0), head + np.array([0, 0.13, 0]), 0.02).paint(hardware(rng))
