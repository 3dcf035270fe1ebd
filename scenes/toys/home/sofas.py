"""The sofa. Its seat is near z = 0 and its back is toward -x."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    cylinder,
    extrude,
    limb,
    rod,
    rounded,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.home.joinery import block, four_legs, pillow
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import fabric, facing, hardware, heart, pick, stud, symmetric, timber


@toy("rolled", "modern", "corner", "camelback", "crescent")
def sofa(rng: np.random.Generator, plan: str) -> Shape:
    """A long stuffed seat for two or three, with arms and pillows."""
    half, tall, cloth = rng.uniform(0.42, 0.55), rng.uniform(0.28, 0.38), fabric(rng)
    cushions = pick(rng, cloth.mix("white", 0.2), cloth.mix("white", 0.4), fabric(rng, cloth))
    frames = {
        "rolled": _rolled,
        "modern": _modern,
        "corner": _corner,
        "camelback": _camelback,
        "crescent": _crescent,
    }
    frame = frames[plan](rng, half, tall, cloth, cushions)
    for side in pick(rng, (-1, 1), (-1, 1), (-1,)):
        x, y = (0.06, 0.68 * half) if plan == "crescent" else (0.02, half - 0.12)
        frame |= _throw_pillow(rng, cushions).place((x, side * y, 0.16), (1, -0.35 * side, 0.55))
    return frame


def _throw_pillow(rng: np.random.Generator, unlike: Paint) -> Shape:
    """A square, round or heart-shaped pillow that lies flat."""
    cloth = fabric(rng, unlike)
    square = pillow(rng.uniform(0.095, 0.115), 0.05).turn(z=rng.uniform(-20, 20))
    shape = pick(
        rng, square, square, square, ball(0.11, 0.11, 0.05), extrude(heart(0.12), 0.07, 0.025).turn(z=90)
    )
    if rng.random() < 0.5:
        return shape.paint(cloth).paint(
            any_colour(rng, cloth).matte(), stripes((0, 1, 0), (-0.045, 0.045), 0.035)
        )
    return shape.paint(cloth)


def _cushions(count: int, half: float, tall: float, paint: Paint, soft: float = 0.045) -> Shape:
    """A row of seat cushions, with back cushions behind them if `tall` is not 0."""
    width = 2 * half / count
    place = box(0.37, width + 0.004, 0.11, soft).move(0.05, 0, 0.04)
    if tall:
        place |= box(0.13, width + 0.004, tall - 0.02, soft).turn(y=-12).move(-0.105, 0, tall / 2 + 0.05)
    return union(place.move(y=y) for y in (np.arange(count) + 0.5) * width - half).paint(paint)


def _scroll(rise: float, radius: float, cloth: Paint, accent: Paint) -> Shape:
    """A rolled arm whose inner face is y = 0."""
    roll = cylinder(radius, 0.44, round=0.02).paint(cloth) | stud(0.55 * radius, 0.008, accent).move(z=0.44)
    return block(0.21, (0, 0.11), (-0.13, rise), cloth, 0.03) | roll.turn(y=90).move(-0.215, 0.075, rise)


def _rolled(rng: np.random.Generator, half: float, tall: float, cloth: Paint, cushions: Paint) -> Shape:
    """Fat rolled arms on bun feet, with loose or buttoned upholstery behind."""
    buttoned = rng.random() < 0.5
    arms = _scroll(rng.uniform(0.14, 0.21), rng.uniform(0.07, 0.09), cloth, cushions).move(y=half - 0.01)
    body = block(0.2, half, (-0.125, 0), cloth, 0.03) | block(
        (-0.24, -0.11), half + 0.05, (-0.12, tall), cloth, 0.05
    )
    if buttoned:
        body |= limb((-0.19, -half, tall), (-0.19, half, tall), 0.075).paint(cloth)
        tuft = button(0.02, 0.014, 6).turn(y=90).paint(cloth.mix("black", 0.55))
        body |= union(
            tuft.move(-0.11, y, z) for y in np.linspace(-0.8, 0.8, 7) * half for z in (0.14, tall - 0.085)
        )
    feet = ball(0.05, 0.05, 0.04).move(0.15, half + 0.04, -0.15).paint(timber(rng)).mirror("x")
    return (
        body | (arms | feet).mirror() | _cushions(pick(rng, 2, 3, 3), half, 0 if buttoned else tall, cushions)
    )


def _modern(rng: np.random.Generator, half: float, tall: float, cloth: Paint, cushions: Paint) -> Shape:
    """Slim flared or wooden arms, high on splayed legs."""
    wood, rise = pick(rng, timber(rng), hardware(rng)), rng.uniform(0.18, 0.26)
    if rng.random() < 0.6:
        arm = block(0.21, 0.035, (-0.06, rise), cloth, 0.03).turn(x=-rng.uniform(0, 20)).move(y=half + 0.02)
    else:
        posts = union(rod((x, half, -0.04), (x, half + 0.03, rise), 0.02) for x in (-0.17, 0, 0.17))
        arm = posts.paint(wood) | block(0.23, 0.045, 0.02, wood).move(0, half + 0.03, rise)
    body = block(0.2, half + 0.02, (-0.07, 0), cloth, 0.025)
    body |= block(0.035, half + 0.01, (-0.04, tall), cloth, 0.03).turn(y=-10).move(x=-0.17)
    legs = four_legs(rng, 0.14, half - 0.06, rng.uniform(0.11, 0.17), wood, 0.026, 0.25).move(z=-0.06)
    return body | arm.mirror() | legs | _cushions(pick(rng, 2, 3), half, tall, cushions, 0.035)


def _corner(rng: np.random.Generator, half: float, tall: float, cloth: Paint, cushions: Paint) -> Shape:
    """An L, whose short leg is a chaise or has a back of its own."""
    reach, inner, arm = rng.uniform(0.48, 0.6), -half / 3, rng.uniform(0.09, 0.14)
    body = block(0.21, half, (-0.12, 0), cloth, 0.025) | block(
        (0, reach), (-half, inner), (-0.118, -0.002), cloth, 0.025
    )
    body |= block((-0.24, -0.14), half + 0.03, (-0.115, tall - 0.04), cloth, 0.03)
    body |= block(0.22, (half - 0.01, half + arm), (-0.125, 0.19), cloth, 0.04)
    seats = _cushions(3, half, tall, cushions) | block(
        (0.22, reach + 0.02), (-half, inner), (-0.015, 0.095), cushions, 0.045
    )
    if rng.random() < 0.5:
        body |= block((-0.22, reach), (-half - arm, 0.01 - half), (-0.125, tall - 0.04), cloth, 0.04)
        seats |= block((0.2, reach), (-half - 0.02, 0.1 - half), (0.06, tall + 0.03), cushions, 0.045)
    else:
        body |= block(0.22, (-half - arm, 0.01 - half), (-0.125, 0.19), cloth, 0.04)
    foot = block(0.035, 0.035, (-0.17, -0.1), timber(rng), 0)
    corners = (
        (-0.16, half),
        (0.16, half),
        (-0.16, -half),
        (reach - 0.06, 0.06 - half),
        (reach - 0.06, inner - 0.06),
    )
    return body | seats | union(foot.move(x, y) for x, y in corners)


def _camelback(rng: np.random.Generator, half: float, tall: float, cloth: Paint, cushions: Paint) -> Shape:
    """A humped back in a carved frame, with scrolled arms and a striped seat."""
    wood, side = pick(rng, timber(rng), hardware(rng)), half + 0.04
    humps = pick(rng, (-0.08, 0, 0, 0.09, 0.14), (-0.08, 0.04, 0.1, 0.08, 0), (-0.1, 0, 0.06, 0.1, 0.11))
    crest = np.column_stack([side * np.array([1, 0.85, 0.55, 0.25, 0]), tall + np.array(humps)])
    back = facing(symmetric([(0, -0.08), (side, -0.08), *spline(crest)]), 0.11, 0.025).paint(cloth)
    rail = np.pad(np.concatenate([crest, crest[-2::-1] * (-1, 1)]), ((0, 0), (1, 0)))
    back |= sweep(rail + np.array([0.035, 0, 0]), 0.028).paint(wood)
    tuft = button(0.02, 0.014, 6).turn(y=90).paint(cloth.mix("black", 0.55))
    back |= union(tuft.move(0.055, y, tall - 0.09) for y in np.linspace(-0.7, 0.7, 5) * half)
    seat = _cushions(pick(rng, 1, 2), half, 0, cushions)
    seat = seat.paint(
        cushions.mix(any_colour(rng, cushions), 0.6),
        stripes((0, 1, 0), np.linspace(-0.8, 0.8, 6) * half, 0.05),
    )
    arms = _scroll(0.23, 0.062, cloth, wood).scale(0.95, 0.9, 0.8).move(0, half - 0.02, 0.02).mirror()
    legs = four_legs(rng, 0.15, half, rng.uniform(0.1, 0.16), wood, 0.03, 0.15).move(z=-0.07)
    return block(0.21, side, (-0.08, 0), wood) | seat | back.move(x=-0.15) | arms | legs


def _crescent(rng: np.random.Generator, half: float, tall: float, cloth: Paint, cushions: Paint) -> Shape:
    """A curved seat, whose back is a fan of fat flutes."""
    radius = rng.uniform(0.8, 1.1)
    reach, count = np.degrees(half / radius), pick(rng, 6, 7, 8)

    def along(part: Shape, degrees: float) -> Shape:
        return part.move(x=-radius).turn(z=degrees).move(x=radius)

    def sector(start: float, end: float, front: float) -> np.ndarray:
        angles = np.radians(np.linspace(start, end, 5))
        arc = np.column_stack([-np.cos(angles), np.sin(angles)])
        return rounded(
            np.concatenate([arc * (radius + 0.17), arc[::-1] * (radius - front)]) + np.array([radius, 0]),
            0.02,
        )

    base = extrude(sector(-reach, reach, 0.2), 0.11, 0.015).move(z=-0.055).paint(cloth)
    seat = block((-0.13, 0.23), 0.33 * half, (-0.015, 0.1), cushions, 0.045)
    width = 1.25 * half * (radius + 0.15) / radius / count
    flutes = union(
        along(block((-0.23, -0.1), width, (-0.1, tall + 0.07 - 0.12 * t * t), cloth, 0.06), 0.88 * reach * t)
        for t in np.linspace(-1, 1, count)
    )
    arm = along(block((-0.2, 0.22), 0.06, (-0.11, 0.2), cloth, 0.055), 1.04 * reach)
    leg = rod((0.14, 0, -0.05), (0.16, 0, -0.2), 0.032, 0.02).mirror("x").paint(hardware(rng))
    seats = union(along(seat, t * reach) for t in (-0.64, 0, 0.64))
    return base | seats | flutes | (arm | along(leg, 0.9 * reach)).mirror()
