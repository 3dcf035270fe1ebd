"""The toaster. It stands on z = 0, with its slots along y and its levers toward +y."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    circle,
    natural,
    rounded,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.home.appliances import RUBBER, casing, dial, flex, rubber_feet, vents
from lsme_env.scenes.toys.home.joinery import block
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, facing, hardware, heart, pick, star, stud, symmetric


@toy("classic", "domed", "four_slice", "long_slot", "tapered")
def toaster(rng: np.random.Generator, plan: str) -> Shape:
    """Slices of toast that stand up out of slots, with a lever, a dial and a cable."""
    half = rng.uniform(0.52, 0.6) if plan == "long_slot" else rng.uniform(0.35, 0.42)
    deep = {"four_slice": rng.uniform(0.36, 0.4), "long_slot": rng.uniform(0.14, 0.17)}.get(
        plan, rng.uniform(0.2, 0.25)
    )
    tall, case = rng.uniform(0.42, 0.52), pick(rng, casing(rng), casing(rng), casing(rng).metallic())
    trim = enamel(rng, case)

    shell = _shell(rng, plan, deep, half, tall, case, trim)
    rows = {"four_slice": (-0.24, -0.085, 0.085, 0.24), "long_slot": (0.0,)}.get(plan, (-0.08, 0.08))
    reach = half - 0.13 if plan == "long_slot" else 0.22
    body = shell | block(rows[-1] + 0.075, reach + 0.035, (tall - 0.1, tall + 0.012), hardware(rng), 0.02)
    body -= union(block(0.048, reach, (tall - 0.14, 1), RUBBER, 0).move(x=x) for x in rows)
    bread = _toast(rng)
    for i, x in enumerate(rows):
        for y in (-reach / 2, reach / 2) if plan == "long_slot" else (0.0,):
            if plan != "four_slice" or i % 2 == 0 or rng.random() < 0.5:
                body |= bread.turn(x=rng.uniform(-6, 6)).move(
                    x, y, tall - 0.16 - rng.uniform(0, 0.05) - 0.03 * i
                )

    for x in (-0.17, 0.17) if plan == "four_slice" else (0.0,):
        point, normal = shell.hit((x, 0, 0.55 * tall), (0, 1, 0))
        body |= _lever(tall, trim).turn(y=-90).place(point, normal)
    front = pick(rng, "dial", "dial", "motif")
    ornament = (
        _controls(rng, trim)
        if front == "dial"
        else facing(pick(rng, heart(0.09), star(0.11)), 0.04).paint(trim)
    )
    body |= ornament.turn(y=-90).place(*shell.hit((0, 0, 0.42 * tall), (1, 0, 0)))
    body |= vents(0.14, 3, case).turn(y=-90).place(*shell.hit((0, 0, 0.42 * tall), (-1, 0, 0)))
    base = block(deep + 0.012, half + 0.012, (0, 0.06), pick(rng, trim, case.mix("black", 0.6)), 0.03)
    return (
        body
        | base
        | rubber_feet(deep - 0.06, half - 0.08)
        | flex(rng).turn(z=90).scale(-1, 1, 1).move(-0.03, -half, 0.03)
    )


def _shell(
    rng: np.random.Generator, plan: str, deep: float, half: float, tall: float, case: Paint, trim: Paint
) -> Shape:
    """The case, plain or banded."""
    if plan == "domed":
        side = spline([(half, 0.02), (half - 0.01, 0.55 * tall), (0.68 * half, 0.94 * tall), (0, tall)])
        shell = facing(symmetric([(0, 0.02), *side]), 2 * deep, 0.06)
    elif plan == "tapered":
        shell = facing(
            rounded([(-half, 0.02), (half, 0.02), (0.28, tall), (-0.28, tall)], 0.04), 2 * deep, 0.02
        )
    else:
        soft = rng.uniform(0.06, 0.14)
        shell = block(deep, half, (-soft, tall), case, soft) & block(1, 1, (0.02, 1), case, 0)
    style = pick(rng, "plain", "ends", "lines")
    if style == "ends":
        return shell.paint(trim).paint(case, stripes((0, 1, 0), 0, 1.45 * half))
    if style == "lines":
        return shell.paint(case).paint(case.mix(trim, 0.7), stripes((0, 0, 1), (0.11, 0.16), 0.022))
    return shell.paint(case)


def _toast(rng: np.random.Generator) -> Shape:
    """A slice that stands on z = 0, with a crust and a scorched middle."""
    crumb, top = natural(rng, "wheat", "#f0c987").mix("wheat", 0.2).matte(), rng.uniform(0.42, 0.48)
    crown = spline(
        [(0.16, top - 0.17), (0.195, top - 0.1), (0.14, top - 0.02), (0, top - pick(rng, 0, 0.025))]
    )
    edge = symmetric([(0, 0), (0.16, 0), *crown])
    crust = facing(edge, 0.062, 0.008).paint(crumb.mix("saddlebrown", 0.6))
    face = facing(edge * (0.85, 0.9) + (0, 0.018), 0.07).paint(crumb)
    return (
        crust | face | facing(circle(0.085, 10), 0.075).move(z=top - 0.19).paint(crumb.mix("chocolate", 0.35))
    )


def _lever(tall: float, paint: Paint) -> Shape:
    """A paddle in a dark track, above a dial, on the plane x = 0."""
    track = block((-0.06, 0.012), 0.018, (-0.14 * tall, 0.22 * tall), RUBBER, 0)
    paddle = block((-0.01, 0.11), 0.07, 0.024, paint, 0.022).move(z=0.12 * tall)
    return track | paddle | dial(0.04, paint).move(z=-0.28 * tall)


def _controls(rng: np.random.Generator, paint: Paint) -> Shape:
    """A browning dial between a lamp and a key, on the plane x = 0."""
    lamp = ball(0.026).move(y=-0.14).paint(any_colour(rng).glossy())
    return dial(0.07, paint) | lamp | stud(0.028, 0.018, paint).turn(y=90).move(y=0.14)
