"""Monkeys."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Shape,
    any_colour,
    ball,
    below,
    cylinder,
    lathe,
    sweep,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    hand,
    lock,
    round_ear,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Body,
    Build,
    Coat,
    Leg,
    any_coat,
    jointed,
    opposite,
    standing,
)
from lsme_env.scenes.toys.faces import INK, button, eyes, smile
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, pick


@toy("sitting", "knuckling", "cheering", "scratching", "cymbals")
def monkey(rng: np.random.Generator, plan: str) -> Shape:
    """A long-armed monkey with a bare, heart-shaped face, jug ears and a curling tail."""
    coat = any_coat(rng, "#8a5a33", "#6b4430", "#b07a45")
    bare = coat.main.mix("#fbdcb4", 0.88) if np.mean(coat.main.rgb) < 0.72 else coat.main.mix("#b9784e", 0.75)
    coat = coat._replace(pale=bare.grained("plain"))
    length, girth, leg, ankle = rng.uniform((0.2, 0.11, 0.22, 0.03), (0.28, 0.145, 0.3, 0.038))
    build = Build(length, girth, leg, ankle, hand(ankle, coat.pale))
    body = (
        standing(rng, build._replace(ankle=0.9 * ankle), splay=0.07)
        if plan == "knuckling"
        else _gesturing(rng, plan, build)
    )

    trunk = (body.trunk | body.neck(0.55 * girth)).fuse().paint(coat.main).paint(coat.pale, body.bib)
    size = rng.uniform(0.92, 1.12)
    head = _head(rng, coat)
    if plan == "cymbals":
        cymbal = lathe([(0, -0.01), (0.095, -0.014), (0.095, 0), (0.035, 0.014), (0, 0.04)], 12).paint(
            hardware(rng)
        )
        trunk |= cymbal.place((girth + 0.15, 0.085, body.chest[2] - 0.04), (-0.3, 1, 0)).mirror()
        head |= _fez(rng).move(z=0.135)
    head = body.wear(rng, head.scale(size).turn(z=14), 0.12 * size)
    return trunk | head | body.with_tail(_tail(rng, 10 if plan == "knuckling" else 55).paint(coat.main))


def _gesturing(rng: np.random.Generator, plan: str, build: Build) -> Body:
    """Upright, on bandy legs or on the floor, with its arms busy."""
    length, girth, leg, ankle, _ = build
    seated = plan in ("sitting", "cymbals")
    low = girth - ankle if seated else 0.8 * leg
    high = low + 0.7 * length
    wide = girth + rng.uniform(0.12, 0.17)

    def arm(elbow: tuple[float, float, float], wrist: tuple[float, float, float], pitch_deg: float) -> Leg:
        joints = [(0, 0.65 * girth, 0.03), elbow, wrist]
        return Leg([(x, y, high + z) for x, y, z in joints], 1.25 * ankle, pitch_deg)

    raised = arm((0.02, wide + 0.03, 0.08), (0.03, wide + 0.12, 0.27), -90)
    hanging = arm((0.02, wide - 0.03, -0.07), (0.12, wide, -0.21), 30)
    scratching = arm((0.02, wide + 0.07, 0.16), (0.02, 0.17, 0.37), -90)
    akimbo = arm((-0.01, wide, -0.06), (0.05, girth + 0.02, -0.17), 60)
    clashing = arm((0.08, wide - 0.05, -0.06), (girth + 0.11, 0.125, -0.04), -10)
    left, right = {
        "cheering": (raised, raised),
        "scratching": (akimbo, scratching),
        "cymbals": (clashing, clashing),
    }.get(plan, (hanging, pick(rng, hanging, raised)))
    if seated:
        hind = Leg(
            [(0.02, 0.55 * girth, 0.04), (0.15, girth + 0.04, 0.09), (0.06 + leg, girth + 0.02, 0.01)],
            1.6 * ankle,
            -65,
        )
    else:
        hind = Leg(
            [(0, 0.5 * girth, low - 0.03), (0.06, girth + 0.02, 0.5 * low), (0, girth, 0)], 1.6 * ankle
        )
    legs = [left, opposite(right), hind, opposite(hind)]
    return jointed(rng, build, (0, 0, low), (0, 0, high), 1.1, legs, lean_deg=8)


def _head(rng: np.random.Generator, coat: Coat) -> Shape:
    skull = ball(0.15, 0.165, 0.16).paint(coat.main)
    brows = ball(0.06, 0.07, 0.085).paint(coat.pale).move(0.093, 0.048, 0.028).mirror()
    face = eyes(rng, brows, (0.08, 0.045, 0.035), (1, 0.15, 0.1), rng.uniform(0.026, 0.033), coat.pale)
    muzzle = ball(*rng.uniform((0.085, 0.115, 0.07), (0.1, 0.135, 0.082))).paint(coat.pale)
    nostrils = (
        button(0.01, 0.005, 6).paint(INK).move(z=0.002).place(*muzzle.hit(ORIGIN, (1, 0.24, 0.62))).mirror()
    )
    mouth = (muzzle | nostrils | smile(muzzle, ORIGIN, 1.1, 0.35, 0.008)).move(x=0.1, z=-0.065)
    radius = rng.uniform(0.062, 0.085)
    ears = round_ear(radius, coat.main, coat.pale).turn(z=15).move(0.01, 0.145 + 0.7 * radius, 0.01).mirror()
    quiff = lock(0.07, 0.026, curl=0.6).paint(coat.main).turn(x=-25).move(0.02, 0.012, 0.145).mirror()
    return skull | brows | face | mouth | ears | (quiff if rng.random() < 0.4 else Shape())


def _tail(rng: np.random.Generator, swing_deg: float) -> Shape:
    """It rises in a question mark, swung to the left."""
    height, coil = rng.uniform((0.22, 0.06), (0.34, 0.085))
    path = [(0.04, 0, 0), (-0.13, 0, 0.01), (-0.2, 0, 0.5 * height), (-0.21, 0, height)]
    path += [
        (-0.21 - coil * x, 0, height + coil * z) for x, z in ((1, 1), (2, 0.1), (1.4, -0.75), (0.9, -0.2))
    ]
    return sweep(path, 0.024).turn(z=-swing_deg)


def _fez(rng: np.random.Generator) -> Shape:
    felt = any_colour(rng)
    return cylinder(0.075, 0.11, top=0.056).paint(felt).paint(any_colour(rng, unlike=felt), below(0.04))
