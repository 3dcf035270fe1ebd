"""Dragons."""

from itertools import pairwise

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, above, extrude, lathe, one_of, rod, spline
from lsme_env.scenes.toys.animals.hides import Hide, any_hide, spike
from lsme_env.scenes.toys.animals.reptile_parts import bent_limb, hind_leg, jawed_head, small_arm
from lsme_env.scenes.toys.animals.spine import Spine
from lsme_env.scenes.toys.toy import toy

_SPINES = {
    "sitting": [
        (-0.42, 0.3, 0.22), (-0.4, 0.17, 0.07), (-0.24, 0.03, 0.09),
        (-0.03, 0, 0.19), (0.06, 0, 0.36), (0.06, 0, 0.52), (0.1, 0, 0.64),
    ],
    "prowling": [
        (-0.62, 0.12, 0.42), (-0.53, 0.06, 0.25), (-0.36, 0, 0.22),
        (-0.13, 0, 0.27), (0.1, 0, 0.29), (0.25, 0, 0.41), (0.31, 0, 0.56),
    ],
    "baby": [
        (-0.36, 0.24, 0.26), (-0.33, 0.12, 0.13), (-0.21, 0.02, 0.12),
        (-0.02, 0, 0.21), (0.04, 0, 0.35), (0.04, 0, 0.43), (0.05, 0, 0.5),
    ],
    "flying": [
        (-0.66, 0.15, 0.2), (-0.5, 0.03, 0.1), (-0.32, 0, 0.15),
        (-0.12, 0, 0.24), (0.07, 0, 0.32), (0.22, 0, 0.41), (0.34, 0, 0.5),
    ],
    "twin": [
        (-0.5, 0.25, 0.25), (-0.43, 0.1, 0.11), (-0.27, 0, 0.14),
        (-0.06, 0, 0.24), (0.07, 0, 0.36), (0.12, 0.08, 0.51), (0.16, 0.16, 0.63),
    ],
}  # fmt: skip
"""Three knots of the tail, the hips, the chest, and two of the neck."""


@toy(*_SPINES)
def dragon(rng: np.random.Generator, plan: str) -> Shape:
    """Bat's wings, horns, a plated belly and a barbed tail. It often breathes fire."""
    u = rng.uniform
    hide = any_hide(rng, "#c8352c", "#3f9a4a", "#6b45a8", grain="scales")
    horn = one_of(rng, "ivory", "gold", "wheat") if u() < 0.6 else hide.trim
    girth = u(0.15, 0.18) if plan in ("baby", "twin") else u(0.115, 0.15)
    path = np.array(_SPINES[plan]) * (u(0.92, 1.1), u(0.9, 1.15), u(0.95, 1.08))
    radii = [0.018, 0.035, 0.065, girth, 0.9 * girth, 0.1 if plan == "baby" else 0.072, 0.06]
    spine, hips, chest = Spine(np.column_stack([path, radii]), 18, 10), path[3], path[4]

    barb = extrude([(0.03, 0), (0.05, 0.075), (-0.12, 0), (0.05, -0.075)], 0.03).turn(x=90)
    body = spine.body(hide, plated=True) | spine.mount(barb.paint(hide.trim), 0.01, 0)
    body |= spine.crest(
        spike(0.04, u(0.05, 0.08), hide.trim, 4).scale(1, 0.55, 1), 0.14, 0.76 if plan == "twin" else 0.9, 5
    )

    limbs = hind_leg(
        hips + np.array([0, 0.75 * girth, -0.04]), 0.66 * girth, hide.main, -0.1 if plan == "flying" else 0.05
    )
    if plan in ("sitting", "prowling"):
        limbs |= hind_leg(chest + np.array([0.03, 0.6 * girth, -0.03]), 0.5 * girth, hide.main, 0.06)
    else:
        limbs |= small_arm(chest + girth * np.array([0.35, 0.6, -0.15]), 0.14, hide.main)
    span = {"baby": u(0.38, 0.46), "flying": u(0.62, 0.72)}.get(plan, u(0.5, 0.6))
    wing = (
        _wing(rng, hide)
        .scale(span / 0.5)
        .turn(x=u(-8, 18), y=-u(30, 45) if plan == "flying" else -u(5, 20), z=u(8, 24))
    )
    limbs |= wing.move(*chest + girth * np.array([-0.45, 0.35, 0.4]))

    head = _head(rng, hide, horn, plan == "baby", fire=plan != "twin" and u() < 0.55)
    head = head.scale({"baby": u(1.45, 1.7), "twin": u(0.85, 1)}.get(plan, u(1, 1.25)))
    head = head.turn(y=-u(0, 15), z=8 if plan == "twin" else -u(0, 25)).move(
        *spine.neck + np.array([0.01, 0, 0.03])
    )
    if plan == "twin":
        neck = bent_limb(path[4:] * (1, -1, 1), [0.1, 0.072, 0.06], hide.main)
        head = head.mirror() | neck
    return body | limbs.mirror() | head


def _head(rng: np.random.Generator, hide: Hide, horn: Paint, young: bool, fire: bool) -> Shape:
    """A long, horned head."""
    u = rng.uniform
    snout, length = (u(1.45, 1.7), u(0.08, 0.11)) if young else (u(1.9, 2.3), u(0.14, 0.2))
    head = jawed_head(rng, hide, snout, u(0.62, 0.8), u(24, 32) if fire else u(6, 24), int(not young))
    path = np.array(
        [
            (-0.02, 0.045, 0.07),
            (-0.02 - 0.45 * length, 0.07, 0.07 + 0.5 * length),
            (-0.02 - u(0.4, 1) * length, 0.08, 0.07 + length),
        ]
    )
    ear = (
        Shape()
        if u() < 0.5
        else spike(0.032, 0.085, hide.trim, 4).place((-0.045, 0.07, 0.01), (-0.7, 1, 0.3))
    )
    head |= (bent_limb(path, [0.028, 0.02, 0.006], horn) | ear).mirror()
    return head | _flame(u(0.2, 0.28)).place((0.04, 0, -0.058), (1, 0, -0.16)) if fire else head


def _flame(length: float) -> Shape:
    """Tongues of fire that spread along +z."""
    profile = [(0.012, 0), (0.024, 0.5), (0.045, 0.8), (0, 1.25)]
    lick = lathe(np.multiply(profile, (1, length)), 5, crease_deg=90).paint("#ffd92e")
    lick = lick.blush("#f4431c", above(0.9 * length), 0.6 * length)
    return lick.scale(1.2) | lick.turn(y=14).around(2)


def _wing(rng: np.random.Generator, hide: Hide) -> Shape:
    """A scalloped web on long fingers, which faces +x and reaches 0.5 along +y from the origin."""
    wrist = np.array([rng.uniform(0.14, 0.2), rng.uniform(0.27, 0.33)])
    tips = np.array([(0.52, rng.uniform(0.28, 0.42)), (0.45, 0.11), (0.27, 0), (0.02, -0.06)])
    outline = [np.array([(0, 0), wrist])]
    for start, end in pairwise(tips):
        outline.append(3 * spline(np.array([start, 0.39 * (start + end) + 0.22 * wrist, end]) / 3)[:-1])
    web = extrude(np.concatenate([*outline, tips[-1:]]), 0.018).paint(hide.trim)
    bones = Shape()
    for end, radius in zip([(0, 0), *tips[:-1]], (0.03, 0.012, 0.012, 0.012), strict=True):
        # Made small and enlarged, a rod has fewer sides and no rings along it.
        bones |= rod((*wrist / 3, 0), (*np.divide(end, 3), 0), 0.007, radius / 3).scale(3)
    thumb = spike(0.024, 0.07, hide.belly, 4).place((*wrist, 0), (-0.2, 1, 0))
    return (web | bones.paint(hide.main) | thumb).turn(x=90, z=90)
