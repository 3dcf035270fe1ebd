"""Heads, legs and feet for reptiles and frogs."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import Paint, Shape, ball, below, lathe, loft, rod, sweep, union
from lsme_env.scenes.toys.animals.hides import GULLET, TONGUE, TOOTH, Hide, spike
from lsme_env.scenes.toys.faces import INK, button, eyes

SKULL = 0.1
"""The radius at which heads are modelled. They are then scaled to suit."""


def jawed_head(
    rng: np.random.Generator,
    hide: Hide,
    snout: float,
    nose: float,
    gape_deg: float,
    teeth: int = 0,
    eyed: bool = True,
) -> Shape:
    """A head with a hinged jaw. Its `snout` length and `nose` thickness are in skull radii."""
    sections = [
        (-1, 0.25, -0.2, 0.25),
        (-0.65, 0.8, -0.5, 0.75),
        (0.1, 1, -0.45, 1),
        (0.55 * snout, 0.4 + 0.5 * nose, -0.4, 0.1 + 0.6 * nose),
        (snout - 0.28, nose, -0.38, 0.95 * nose - 0.22),
        (snout, 0.4 * nose, -0.28, 0.45 * nose - 0.2),
    ]
    # Made small and enlarged, these take far fewer triangles.
    skull = loft(0.5 * SKULL * np.array(sections), 2.5).scale(2).paint(hide.main)
    chin = [(-0.3, 0.4, -0.2, 0.1), (0.3, 0.85, -0.5, 0.1), (snout, 0.85 * nose, -0.3, 0.05)]
    jaw = (
        loft(SKULL / 3 * np.array([*chin, (snout + 0.25, 0.35 * nose, -0.15, 0)]), 2.5)
        .scale(3)
        .paint(hide.belly)
    )
    if gape_deg > 12:
        jaw |= (
            ball(0.02).scale(2.4 * snout, 1.5 + 1.8 * nose, 0.75).paint(TONGUE).move(0.055 * snout, 0, 0.004)
        )
    throat = ball(0.02).scale(2.2 * snout, 3.8, 1.2 + gape_deg / 25).paint(GULLET).move(0.02, 0, -0.052)
    face = (
        eyes(rng, skull, (0.025, 0, 0.03), (0.5, 1, 0.55), rng.uniform(0.032, 0.04), hide.main)
        if eyed
        else Shape()
    )
    nostril = skull.hit((SKULL * (snout - 0.4), 0, -0.01), (0.8, 0.55, 0.8))
    face |= button(0.011, 0.004, 5).paint(INK).place(*nostril).mirror()
    for x in np.linspace(snout - 0.25, 0.65, teeth):
        edge = skull.hit((SKULL * x, 0, -0.027), (0, 1, 0))[0] * (1, 0.82, 1)
        face |= spike(0.017, 0.042, TOOTH, 4).place(edge, (0, 0.1, -1)).mirror()
    return skull | face | throat | jaw.turn(y=gape_deg).move(-0.04, 0, -0.04)


def forked_tongue(length: float) -> Shape:
    """A tongue that flicks out of the origin along +x."""
    fork = np.array([0.62 * length, 0, -0.012])
    prong = rod(fork - (0.012, 0, 0), (length, 0.04, 0.006), 0.013, 0.006)
    return (rod((0, 0, 0), fork, 0.014) | prong.mirror()).paint(TONGUE)


def bent_limb(joints: ArrayLike, radii: ArrayLike, paint: Paint) -> Shape:
    """A `sweep` with few triangles, for animals that have many other parts."""
    return sweep(np.divide(joints, 3), np.divide(radii, 3)).scale(3).paint(paint)


def clawed_foot(size: float, paint: Paint) -> Shape:
    """A foot with three claws toward +x, and its ankle at the origin."""
    foot = ball(0.02).scale(2.1, 1.65, 1).paint(paint)
    claw = spike(0.011, 0.026, TOOTH, 4).place((0.031, 0, -0.004), (1, 0, -0.25))
    return (foot | union(claw.turn(z=angle) for angle in (-36, 0, 36))).move(x=0.014).scale(size / 0.03)


def splayed_foot(length: float, toes: int, paint: Paint, pads: Paint | None = None) -> Shape:
    """Long toes that fan out toward +x from the origin, ending in points or round pads."""
    tip = [(0.014, 0.65 * length), (0.026, 0.92 * length), (0, length + 0.018)] if pads else [(0.01, length)]
    toe = lathe([(0.02, -0.012), *tip], 5, crease_deg=110).paint(paint)
    toe = toe.paint(pads, ~below(0.65 * length)) if pads else toe
    return union(toe.turn(y=94, z=angle) for angle in 21 * (toes - 1) * np.linspace(-1, 1, toes))


def hind_leg(hip: ArrayLike, thigh: float, paint: Paint, stride: float = 0.0) -> Shape:
    """A drumstick that reaches from a hip to a clawed foot on z = 0, a `stride` ahead."""
    x, y, z = np.asarray(hip, float)
    ankle = (x + stride, y + 0.03, 0.35 * thigh)
    joints = [(x, y, z), (x + 0.03 + 0.6 * stride, y + 0.025, 0.5 * z + 0.01), ankle]
    leg = bent_limb(joints, thigh * np.array([1, 0.62, 0.42]), paint)
    return leg | clawed_foot(0.6 * thigh, paint).turn(z=12).move(*ankle)


def small_arm(shoulder: ArrayLike, length: float, paint: Paint) -> Shape:
    """A bent arm with two claws, on the left side."""
    joints = np.asarray(shoulder, float) + length * np.array([(0, 0, 0), (0.5, 0.35, -0.3), (1, 0.35, -0.1)])
    claws = union(spike(0.013, 0.045, TOOTH, 4).place(joints[-1], (1, y, -0.6)) for y in (-0.5, 0.5))
    return bent_limb(joints, [0.04, 0.029, 0.026], paint) | claws.move(x=0.012)


def stumpy_leg(radius: float, length: float, hide: Paint) -> Shape:
    """A stump that hangs from the origin, with toenails toward +x."""
    profile = [
        (0.85 * radius, -length),
        (1.1 * radius, 0.025 - length),
        (0.9 * radius, -0.5 * length),
        (0.8 * radius, 0),
    ]
    nail = (
        lathe(radius * np.array([(0, -0.4), (0.3, 0.06), (0, 0.25)]), 5, 100)
        .paint("ivory")
        .place((1.03 * radius, 0, 0.028 - length), (1, 0, 0))
    )
    return lathe(profile, 9).paint(hide) | union(nail.turn(z=angle) for angle in (-36, 0, 36))
