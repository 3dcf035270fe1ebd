"""Lizards."""

import numpy as np

from lsme_env.scenes.modelling import Shape, above, ball, natural, sweep
from lsme_env.scenes.toys.animals.fins import fleshy_fin, pleated_fin
from lsme_env.scenes.toys.animals.hides import Hide, any_hide, spike
from lsme_env.scenes.toys.animals.reptile_parts import bent_limb, forked_tongue, jawed_head, splayed_foot
from lsme_env.scenes.toys.animals.spine import Spine
from lsme_env.scenes.toys.faces import eyes
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles, pick, timber


@toy("gecko", "iguana", "chameleon", "frilled", "curly")
def lizard(rng: np.random.Generator, plan: str) -> Shape:
    """A low, slender body with a long tail, on sprawling legs with long toes."""
    hide = any_hide(rng, "#62b043", "#a8b545", "#c29a55", "#3fa58a", grain="scales")
    if plan == "chameleon":
        return _chameleon(rng, hide).turn(z=-rng.uniform(15, 35))
    u = rng.uniform
    girth, wiggle = u(0.078, 0.1), u(0.015, 0.04)
    z, rear = girth + 0.025, 0.0 if plan == "gecko" else u(0.04, 0.08)
    hips, chest = np.array([-0.12, -wiggle, z]), np.array([0.15, wiggle, z + 0.6 * rear])
    neck = (0.3, 0, z + 0.02 + 1.8 * rear, 0.052)
    trunk = [(*hips, 0.8 * girth), (*(hips + chest) / 2, girth), (*chest, 0.82 * girth), neck]
    spine = Spine([*_tail(rng, hips, raised=plan == "curly"), *trunk], 26, 10)
    pattern = pick(rng, "bands", "tiger", "diamonds", "lines", "plain")
    body = spine.body(hide, pattern)
    if pattern == "plain":
        body |= freckles(rng, body, 14, 0.022, above(z + 0.02)).paint(hide.trim)

    snout = u(1.6, 1.95)
    head = jawed_head(rng, hide, snout, u(0.42, 0.55), u(18, 28) if plan == "frilled" else u(1, 5))
    if plan == "frilled":
        head |= _frill(rng, hide)
    elif plan == "iguana":
        head |= fleshy_fin(0.15, 0.1, 0.03, hide.trim, paddle=True).turn(x=180).move(0.02, 0, -0.07)
        body |= spine.crest(spike(0.02, u(0.045, 0.065), hide.trim, 4), 0.3, 0.96, 14)
    elif u() < 0.7:
        head |= forked_tongue(0.17).move(0.1 * snout - 0.06, 0, -0.038)
    head = (
        head.scale(1, 1, 0.8)
        .scale(u(0.85, 1.05))
        .turn(y=-u(0, 15), z=u(-15, 25))
        .move(*spine.neck + np.array([0.02, 0, 0.01]))
    )

    foot = splayed_foot(u(0.085, 0.105), 4, hide.main, hide.trim if plan in ("gecko", "curly") else None)
    step = u(0.02, 0.06)
    for side in (-1, 1):
        for root, elbow, ahead, turn in (
            (chest, -0.05, 0.05 + side * step, 25),
            (hips, 0.06, -0.04 - side * step, 85),
        ):
            wrist = root * (1, 1, 0) + (ahead, side * 0.2, 0.025)
            joints = [root, root + np.array([elbow + 0.5 * ahead, side * 0.145, 0.012]), wrist]
            body |= bent_limb(joints, [0.042, 0.032, 0.024], hide.main) | foot.turn(z=side * turn).move(
                *wrist
            )
    return (body | head).turn(z=-u(15, 35))


def _tail(rng: np.random.Generator, hips: np.ndarray, raised: bool) -> np.ndarray:
    """The knots of a tail that whips to one side or curls over the back, from its tip."""
    along = np.linspace(0, 1, 6)
    angles = np.radians(-25 + rng.uniform(130, 230) * along**1.4)
    steps = rng.uniform(0.1, 0.125) * np.column_stack([-np.cos(angles), np.sin(angles), 0 * angles])
    if raised:
        points = hips + steps.cumsum(axis=0)[:, [0, 2, 1]]
    else:
        points = hips + steps.cumsum(axis=0) * (1, pick(rng, -1, 1, 1), 1)
        points[:, 2] -= along**0.7 * (hips[2] - 0.03)
    return np.column_stack([points, 0.048 - 0.036 * along])[::-1]


def _frill(rng: np.random.Generator, hide: Hide) -> Shape:
    """A pleated ruff behind a head."""
    angles = np.radians(np.linspace(-70, 80, 5))
    edge = rng.uniform(0.22, 0.28) * np.column_stack([np.cos(angles), 1.1 * np.sin(angles)])
    half = pleated_fin([(0.01, -0.04), (0.01, 0.04)], edge, 6, hide.trim, hide.trim.mix(hide.belly, 0.5))
    return half.turn(z=80).move(x=-0.06).mirror()


def _chameleon(rng: np.random.Generator, hide: Hide) -> Shape:
    """Humped, with turret eyes and a rolled tail, often on a branch."""
    u = rng.uniform
    along = np.linspace(0, 1, 11)
    angles, coil = np.radians(100 + 470 * along), u(0.13, 0.16) * (1 - 0.8 * along)
    z, girth = u(0.23, 0.27), u(0.115, 0.145)
    tail = np.column_stack(
        [coil * np.cos(angles) - 0.27, 0 * along, coil * np.sin(angles) + z - 0.15, 0.046 - 0.03 * along]
    )
    spine = Spine(
        [
            *tail[::-1],
            (-0.13, 0, z + 0.02, 0.8 * girth),
            (0.02, 0, z + 0.03, girth),
            (0.24, 0, z + 0.02, 0.07),
        ],
        38,
        10,
    )
    body = spine.body(hide, pick(rng, "bands", "tiger", "diamonds"))
    body |= spine.crest(spike(0.02, 0.03, hide.belly, 4), 0.6, 0.93, 9)
    turret = ball(0.052).paint(hide.trim).move(0.025, 0.075, 0.04)
    head = jawed_head(rng, hide, 1.55, 0.45, u(2, 14), eyed=False) | turret.mirror()
    head |= eyes(rng, turret, (0.025, 0.075, 0.04), (0.5, 1, 0.1), 0.033)
    head |= fleshy_fin(0.17, u(0.08, 0.13), 0.07, hide.main).scale(1, 1.8, 1).move(-0.01, 0, 0.07)
    perched = u() < 0.6
    y = 0.045 if perched else 0.15
    foot = splayed_foot(0.075, 3, hide.main)
    for x, elbow in ((0.13, -0.06), (-0.12, 0.07)):
        leg = bent_limb(
            [(x, 0.05, z), (x + elbow, 0.145, 0.58 * z), (x + 0.03, y, 0.02)], [0.04, 0.03, 0.025], hide.main
        )
        body |= (leg | foot.turn(y=20 * perched, z=30).move(x + 0.03, y, 0.02)).mirror()
    if perched:
        branch = sweep(
            [(-0.2, 0, -0.025), (0.15, 0, -0.025), (0.45, 0, 0)], [0.055, 0.052, 0.035], blunt=True
        )
        leaf = fleshy_fin(0.1, 0.19, 0.02, natural(rng, "forestgreen"), paddle=True)
        body |= branch.paint(timber(rng)) | leaf.turn(y=65, z=25).move(x=0.42)
    return body | head.scale(u(1, 1.2)).move(*spine.neck + np.array([0.03, 0, 0.01]))
