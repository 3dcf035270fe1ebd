"""Crabs."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    above,
    ball,
    below,
    beyond,
    rod,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.hides import Hide, any_hide, spike
from lsme_env.scenes.toys.animals.reptile_parts import bent_limb
from lsme_env.scenes.toys.faces import eyes, rosy, smile
from lsme_env.scenes.toys.moulds import Section, lobed, mould, round_section, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_BUILDS = {
    "shore": ((0.29, 0.35), (0.13, 0.16), (0.2, 0.25), (35, 50)),
    "cheering": ((0.24, 0.3), (0.16, 0.2), (0.17, 0.22), (70, 85)),
    "fiddler": ((0.22, 0.27), (0.11, 0.15), (0.2, 0.26), (45, 65)),
    "spider": ((0.19, 0.23), (0.12, 0.16), (0.33, 0.4), (40, 60)),
    "swimmer": ((0.3, 0.36), (0.11, 0.13), (0.2, 0.25), (50, 70)),
}
"""The ranges of the shell's half-width and height, the legs' reach, and the claws' lift in degrees."""


@toy(*_BUILDS)
def crab(rng: np.random.Generator, plan: str) -> Shape:
    """A wide shell on jointed legs, with two pincers and eyes on stalks."""
    u = rng.uniform
    width, dome, reach, lift = (u(*limits) for limits in _BUILDS[plan])
    hide = any_hide(rng, "#e0402a", "#c9a878", "#4f7fb0", "#f07030", "#7a8a4a", grain="crumb")
    depth = u(0.19, 0.23)
    sections: dict[str, tuple[Section, int]] = {
        "shore": (lobed(12, 0.07), 24),
        "fiddler": (square_section, 20),
    }
    section, sides = sections.get(plan, (round_section, 18))
    profile = [(0, -0.75), (0.6, -0.65), (0.92, -0.3), (1, 0.05), (0.9, 0.45), (0.55, 0.85), (0, 1)]
    shell = (
        mould(0.2 * np.array(profile), section, sides).scale(5 * depth, 5 * width, 5 * dome).paint(hide.main)
    )
    shell = shell.paint(hide.belly, below(-0.3 * dome))
    shell = shell.paint(
        hide.belly.mix("black", 0.3), stripes((1, 0, 0), [-0.07, 0, 0.07], 0.012) & below(-0.55 * dome)
    )
    shell = rosy(shell, ORIGIN, (1, 0.75, 0.15), 0.035)

    top = np.array([0.68 * depth, u(0.07, 0.1), dome + u(0.05, 0.12)])
    bulb = ball(0.03).scale(1.85).paint(hide.main).move(*top)
    face = (rod((0.55 * depth, 0.06, 0), top, 0.024).paint(hide.main) | bulb).mirror()
    face |= eyes(rng, bulb.move(x=-0.014), top, (1, 0.25, 0.1), 0.048, hide.main)
    face |= smile(shell, (0, 0, 0.4 * dome), u(0.3, 0.45), 0.2, 0.01)
    back = above(0.5 * dome) & ~beyond((1, 0, 0), 0.4 * depth)
    if plan == "spider":
        face |= union(
            spike(0.025, 0.05, hide.trim).place(*site) for site in shell.scatter(rng, 12, 0.08, back)
        )
    elif u() < 0.65:
        face |= freckles(rng, shell, 9, 0.028, back).paint(hide.trim)
    if plan == "swimmer":
        face |= union(
            spike(0.04, size, hide.main).place(*shell.hit((0, 0, 0.02), (x, 1, 0.1)))
            for x, size in ((0, 0.13), (0.3, 0.04), (0.6, 0.04))
        ).mirror()

    tips = hide.trim if u() < 0.6 else hide.belly
    leg = _leg(reach, 0.6 * dome + 0.35 * reach, hide.main, tips)
    count = 3 if plan == "cheering" else 4
    legs = union(
        leg.scale(1, 1 + 0.006 * angle, 1)
        .turn(z=angle)
        .move(-0.8 * depth * np.sin(np.radians(angle)), 0.74 * width * np.cos(np.radians(angle)), -0.3 * dome)
        for angle in np.linspace(-42, 36, count)
    )
    size = u(1.1, 1.35)
    left, right = (0.85, u(1.65, 1.9)) if plan == "fiddler" else (size, size)
    shoulder = (0.45 * depth, 0.62 * width, -0.1 * dome)
    arms = [_arm(rng, scale, lift + u(-10, 10), hide, tips).move(*shoulder) for scale in (left, right)]
    return (shell | face | legs.mirror() | arms[0] | arms[1].scale(1, -1, 1)).turn(z=u(24, 40))


def _leg(reach: float, drop: float, paint: Paint, tip: Paint) -> Shape:
    """A leg that arches out along +y to a point."""
    knee, ankle = (0, 0.65 * reach, 0.2 * reach), (0, 1.08 * reach, -0.3 * drop)
    thigh = rod(ORIGIN, knee, 0.026, 0.03)
    shin = sweep(np.array([knee, ankle, (0, 1.2 * reach, -drop)]) / 3, [0.011, 0.009, 0.003]).scale(3)
    return (thigh | shin).paint(paint).blush(tip, below(-0.6 * drop), 0.08)


def _arm(rng: np.random.Generator, size: float, lift_deg: float, hide: Hide, tips: Paint) -> Shape:
    """A left arm from the origin, with its pincer open."""
    lift = np.radians(lift_deg)
    ahead = np.array([np.cos(lift), 0, np.sin(lift)])
    elbow = 0.05 * ahead + (0, 0.15, 0)
    wrist = elbow + 0.11 * ahead + (0, 0.02, 0)
    finger = bent_limb([(0, 0.03, 0.08), (0, 0.07, 0.165), (0, 0.03, 0.26)], [0.05, 0.036, 0.01], hide.main)
    thumb = finger.scale(0.85, -0.85, 0.9).turn(x=rng.uniform(4, 16))
    palm = ball(0.045).scale(1.35, 1.75, 1.85).paint(hide.main).move(z=0.06)
    pincer = (palm | finger | thumb).blush(tips, above(0.18), 0.08).scale(size)
    pincer = pincer.turn(x=rng.uniform(-20, 12), y=0.35 * (90 - lift_deg)).move(*wrist)
    return bent_limb([ORIGIN, elbow, wrist], [0.035, 0.04, 0.034], hide.main) | pincer
