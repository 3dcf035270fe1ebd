"""Frogs."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Shape,
    ball,
    below,
    beyond,
    circle,
    extrude,
    natural,
    sweep,
)
from lsme_env.scenes.toys.animals.hides import TONGUE, Hide, any_hide
from lsme_env.scenes.toys.animals.reptile_parts import bent_limb, splayed_foot
from lsme_env.scenes.toys.faces import INK, eyes, line, rosy
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_POSES = {
    "squatting": ((-0.15, 0, 0.15), (0.05, 0, 0.27), (0.16, 0.2)),
    "leaping": ((-0.2, 0, 0.24), (0.06, 0, 0.37), (0.125, 0.15)),
    "bullfrog": ((-0.1, 0, 0.19), (0.03, 0, 0.23), (0.22, 0.25)),
    "upright": ((-0.02, 0, 0.17), (0, 0, 0.36), (0.15, 0.19)),
    "lily": ((-0.14, 0, 0.13), (0.04, 0, 0.26), (0.135, 0.17)),
}
"""The hips, the chest, and the range of the body's radius."""


@toy(*_POSES)
def frog(rng: np.random.Generator, plan: str) -> Shape:
    """Bulging eyes over a wide mouth, long hind legs, and spread toes."""
    u = rng.uniform
    hide = any_hide(rng, "#58b038", "#8bc53f", "#a07845", "#e8a030", grain="crumb")
    hips, chest, girth = np.array(_POSES[plan][0]), np.array(_POSES[plan][1]), u(*_POSES[plan][2])
    body = sweep(0.6 * np.array([hips, chest]), 0.6 * girth * np.array([0.92, 1]), flat=1.12).scale(1 / 0.6)
    front = np.cross((0, 1, 0), chest - hips) / np.linalg.norm(chest - hips)
    body = body.paint(hide.main).paint(hide.belly, beyond(front, front @ chest + 0.5 * girth))
    if u() < 0.7:
        back = ~beyond(front, front @ chest - 0.1 * girth)
        body |= freckles(rng, body, 11, u(0.028, 0.042), back).paint(hide.trim)

    head = _head(rng, hide, girth * u(1.15, 1.3) if plan == "bullfrog" else u(0.21, 0.26), plan)
    head = head.turn(x=u(-6, 6), y=-u(4, 16)).move(
        *chest + girth * np.array([0.15 if plan == "upright" else 0.42, 0, 0.62])
    )
    whole = body | head | _legs(rng, plan, hide, hips, chest, girth).mirror()
    if plan == "lily":
        outline = np.concatenate([circle(u(0.38, 0.44), 22)[1:], [(0.22, 0)]])
        whole |= (
            extrude(outline, 0.04, 0.01)
            .paint(natural(rng, "seagreen", "darkgreen"))
            .turn(z=u(0, 60))
            .move(z=-0.005)
        )
    return whole.turn(z=-25 if plan == "leaping" else u(0, 15))


def _head(rng: np.random.Generator, hide: Hide, width: float, plan: str) -> Shape:
    """A broad, flat head centred on the origin."""
    u = rng.uniform
    head = ball(0.12).scale(7.2 * width, width / 0.12, 4.8 * width).paint(hide.main)
    head = rosy(head.paint(hide.belly, below(-0.13 * width)), ORIGIN, (0.8, 1, 0.12), 0.12 * width)
    size = u(0.075, 0.1)
    socket = np.array([0.2 * width, u(0.48, 0.58) * width, 0.42 * width + 0.3 * size])
    bump = ball(size / 2).scale(2).paint(hide.main).move(*socket)
    face = bump.mirror() | eyes(
        rng, bump.move(x=-0.22 * size), socket, (1, u(0.25, 0.6), 0.2), 0.78 * size, hide.main
    )
    lips = [(np.cos(a), np.sin(a), -0.15 + 0.1 * a * a * a * np.sign(a)) for a in np.linspace(-1.25, 1.25, 7)]
    face |= line(head, ORIGIN, lips, 0.01).paint(INK)
    nostril = head.hit(ORIGIN, (1, 0.17, 0.25))[0]
    face |= ball(0.011).paint(INK).move(*nostril).mirror()
    if plan == "bullfrog" and u() < 0.6:
        face |= (
            ball(0.08)
            .scale(6 * width, 7.5 * width, 5 * width)
            .paint(hide.belly.glossy())
            .move(0.5 * width, 0, -0.55 * width)
        )
    elif u() < 0.3:
        tongue = np.array([(0.7 * width, 0, -0.04), (width + 0.06, 0, -0.05), (width + 0.15, 0, -0.01)])
        face |= sweep(tongue, [0.014, 0.014, 0.022], flat=1.8).paint(TONGUE)
    return head | face


def _legs(
    rng: np.random.Generator, plan: str, hide: Hide, hips: np.ndarray, chest: np.ndarray, girth: float
) -> Shape:
    """The left arm and leg."""
    u = rng.uniform
    foot = splayed_foot(0.095, 3, hide.main, hide.trim if u() < 0.6 else hide.main).scale(1.3)
    hip, shoulder = (
        hips + np.array([-0.04, 0.55 * girth, -0.04]),
        chest + np.array([0.03, 0.75 * girth, -0.04]),
    )
    knee, heel = (hips[0] + 0.14, girth + u(0.15, 0.21), u(0.24, 0.32)), (hips[0] - 0.06, girth + 0.08, 0.04)
    elbow, wrist = (0.12, girth + 0.05, 0.14), (0.2, 0.85 * girth, 0.03)
    sole, palm = foot.turn(z=55), foot.turn(z=5)
    if plan == "leaping":
        knee, heel, sole = (-0.25, u(0.27, 0.33), 0.17), (-u(0.46, 0.54), 0.2, 0.08), foot.turn(y=15, z=140)
        elbow, wrist, palm = (0.14, 0.24, 0.26), (0.27, 0.24, u(0.18, 0.28)), foot.turn(y=15, z=15)
    elif plan == "upright":
        knee, heel = (0.12, girth + u(0.14, 0.2), u(0.18, 0.26)), (0.17, girth, 0.035)
        elbow, wrist = (0.04, girth + 0.1, 0.33), (0.1, girth + 0.19, u(0.38, 0.46))
        sole, palm = foot.turn(z=40), foot.turn(x=90, y=-50, z=80)
    thigh = bent_limb(np.linspace(hip, knee, 3), [0.075, 0.085, 0.052], hide.main)
    shin = bent_limb(np.linspace(knee, heel, 3), [0.05, 0.054, 0.034], hide.main)
    arm = bent_limb([shoulder, elbow, wrist], [0.05, 0.038, 0.031], hide.main)
    return thigh | shin | arm | sole.scale(1.4, 1.4, 1.1).move(*heel).move(z=-0.008) | palm.move(*wrist)
