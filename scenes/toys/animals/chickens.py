"""Chickens."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    lathe,
    limb,
    natural,
    one_of,
    rod,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.fins import fleshy_fin
from lsme_env.scenes.toys.animals.hides import Hide, any_hide, spike
from lsme_env.scenes.toys.animals.reptile_parts import bent_limb, splayed_foot
from lsme_env.scenes.toys.faces import eyes
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_BUILDS = {
    "hen": ((0.2, 0.25), (0.1, 0.15), (0.11, 0.135), (0.18, 0.31)),
    "rooster": ((0.17, 0.2), (0.18, 0.25), (0.095, 0.115), (0.19, 0.39)),
    "nesting": ((0.22, 0.26), (0, 0), (0.115, 0.145), (0.17, 0.31)),
    "pecking": ((0.18, 0.22), (0.13, 0.18), (0.105, 0.125), (0.37, 0.03)),
    "flapping": ((0.2, 0.24), (0.12, 0.18), (0.145, 0.175), (0.1, 0.32)),
}
"""The ranges of the body's radius, the legs' length and the head's radius, then the head's (x, z)."""


@toy(*_BUILDS)
def chicken(rng: np.random.Generator, plan: str) -> Shape:
    """A plump bird with a comb, wattles, a cocked tail and scaly feet."""
    u = rng.uniform
    girth, shank, skull = (u(*limits) for limits in _BUILDS[plan][:3])
    plumage = any_hide(rng, "#b5622d", "#d99a45", "white", grain="fur")
    horn = one_of(rng, "gold", "orange", "#f2b53c")
    nape = np.array([_BUILDS[plan][3][0], 0, _BUILDS[plan][3][1] * u(0.95, 1.1)])
    rump = np.array([-1.2 * girth, 0, 0.6 * girth])
    body = sweep(
        0.6 * np.array([(0.04, 0, 0), (-0.55 * girth, 0, 0.12 * girth), rump]),
        0.6 * girth * np.array([1, 0.8, 0.3]),
        flat=0.92,
    )
    body = body.scale(1 / 0.6).paint(plumage.main)
    if u() < 0.4:
        body |= freckles(rng, body, 16, 0.022).paint(plumage.belly)
    hackle = plumage.main if u() < 0.4 else plumage.belly if u() < 0.5 else plumage.trim
    root = 0.22 * nape
    length = float(np.linalg.norm(nape - root))
    cape = [
        (0, 0),
        (0.8 * girth, 0.22 * length),
        (0.72 * girth, 0.45 * length),
        (0.92 * skull, 0.85 * length),
        (0.85 * skull, length),
    ]
    body |= mould(cape, lobed(8, 0.1), 16).paint(hackle).place(root, nape)
    head = _head(rng, skull, hackle, horn, u(1.25, 1.6) if plan == "rooster" else u(0.9, 1.2))
    body |= head.turn(y=28 if plan == "pecking" else u(-12, 5), z=u(-15, 10)).move(*nape)

    wing = _wing(
        girth * u(1.3, 1.55), plumage.main.mix(plumage.trim if u() < 0.5 else "black", 0.25), plumage.belly
    )
    wing = wing.scale(1.45).turn(y=u(35, 60), z=-70) if plan == "flapping" else wing.turn(y=u(-5, 12), z=-6)
    body |= wing.move(0.4 * girth, 0.86 * girth, 0.15 * girth).mirror() | _tail(rng, plan, plumage).move(
        *0.85 * rump
    )
    if plan == "nesting":
        return (body | _nest(rng, girth)).turn(z=-u(5, 25))
    floor = -girth - shank
    for side in (-1, 1):
        hip, ankle = (0, side * 0.42 * girth, -0.85 * girth), (u(-0.04, 0.06), side * 0.48 * girth, floor)
        toes = splayed_foot(0.11, 3, horn).scale(1.25) | rod(
            (0.01, 0, 0), (-0.07, 0, -0.005), 0.02, 0.012
        ).paint(horn)
        body |= (
            ball(0.03).scale(2.3, 2, 3).paint(plumage.main).move(*hip)
            | rod(hip, ankle, 0.023).paint(horn)
            | toes.move(*ankle)
        )
    return body.turn(z=u(5, 20) if plan == "flapping" else -u(5, 25))


def _head(rng: np.random.Generator, radius: float, paint: Paint, horn: Paint, comb: float) -> Shape:
    """A head centred on the origin, with a comb of a relative size."""
    flesh = one_of(rng, "#e02828", "crimson") if rng.random() < 0.75 else any_colour(rng, paint)
    head = ball(0.1).paint(paint)
    face = eyes(rng, head, ORIGIN, (0.8, 0.8, 0.3), 0.026, paint)
    beak = spike(0.036, 0.075, horn, 6).scale(0.75, 1, 1)
    face |= beak.place((0.088, 0, 0.002), (1, 0, -0.05)) | beak.scale(0.75).place(
        (0.085, 0, -0.018), (1, 0, -0.45)
    )
    wattle = bent_limb([(0.085, 0.012, -0.04), (0.1, 0.022, -0.05 - 0.05 * comb)], [0.014, 0.027], flesh)
    lobes = union(
        limb((0, 0, 0.07), (0, 0, 0.1 + comb * height), 0.026, 0.024 * comb**0.5).turn(y=angle)
        for angle, height in ((36, 0.03), (12, 0.055), (-13, 0.06), (-38, 0.04))
    )
    return (head | face | wattle.mirror() | lobes.scale(1, 0.7, 1).paint(flesh)).scale(radius / 0.1)


def _wing(length: float, paint: Paint, tips: Paint) -> Shape:
    """Three feathers that trail from the origin along -x."""
    feather = fleshy_fin(0.42 * length, length, 0, paint, paddle=True).blush(
        tips, above(0.85 * length), 0.3 * length
    )
    return union(feather.scale(1, 1.3, 1 - 0.14 * i).turn(y=-86 - 17 * i) for i in range(3))


def _tail(rng: np.random.Generator, plan: str, plumage: Hide) -> Shape:
    """A rooster's sickles or a hen's fan, rising from the origin."""
    u = rng.uniform
    dyes = [plumage.trim, any_colour(rng) if plan == "rooster" else plumage.main]
    if plan == "rooster":
        path = u(0.9, 1.15) * np.array([(0, 0, 0), (-0.03, 0, 0.22), (-0.16, 0, 0.33), (-0.3, 0, 0.24)])
        sickle = sweep(path / 2, [0.016, 0.025, 0.022, 0.007], flat=0.7).scale(2)
        return union(
            sickle.scale(1 - 0.1 * i).turn(x=7 * (-1) ** i, y=10 - 27 * i).paint(dyes[i % 2])
            for i in range(4)
        )
    feather = fleshy_fin(0.135, u(0.24, 0.32), 0.03, plumage.main, paddle=True).scale(1, 1.6, 1)
    return union(feather.turn(x=9 * (-1) ** i, y=-2 - 19 * i).paint(dyes[i % 2]) for i in range(4))


def _nest(rng: np.random.Generator, girth: float) -> Shape:
    """A bowl of straw with eggs at its rim."""
    straw = natural(rng, "goldenrod", "burlywood").matte("wood")
    profile = girth * np.array(
        [(0, -1.15), (1.1, -1.1), (1.5, -0.8), (1.52, -0.5), (1.3, -0.42), (1.1, -0.65), (0, -0.7)]
    )
    bowl = mould(profile, lobed(10, 0.07), 20, twist_deg=420, crease_deg=40).paint(straw)
    egg = lathe([(0, -0.06), (0.04, -0.045), (0.055, 0), (0.038, 0.05), (0, 0.072)], 9).paint("oldlace")
    eggs = union(
        egg.turn(y=15).move(1.25 * girth, 0, -0.36 * girth).turn(z=angle)
        for angle in (15, 45, 200)[: rng.integers(1, 4)]
    )
    return bowl | eggs
