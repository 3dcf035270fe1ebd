"""Bells."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    cylinder,
    extrude,
    lathe,
    natural,
    ring,
    rod,
    spline,
    stripes,
    sweep,
)
from lsme_env.scenes.toys.clothes.trimmings import bow
from lsme_env.scenes.toys.food.toppings import leaf
from lsme_env.scenes.toys.home.vessels import radius_at
from lsme_env.scenes.toys.moulds import mould, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import fabric, facing, hardware, heart, pick, star, symmetric, timber

_WAISTED = [(1, 0), (0.96, 0.07), (0.76, 0.24), (0.61, 0.55), (0.55, 0.8), (0.36, 0.96), (0, 1)]
_TULIP = [(1, 0), (0.95, 0.07), (0.8, 0.2), (0.73, 0.5), (0.62, 0.8), (0.34, 0.96), (0, 1)]


@toy("hand", "church", "festive", "ship", "pair", "cow")
def bell(rng: np.random.Generator, plan: str) -> Shape:
    """A flared bell with its clapper showing, under a handle, a yoke, a bow or a loop."""
    metal = natural(rng, "#f0c040", "#d9a441", "silver")
    metal = pick(rng, metal.metallic(), metal.metallic(), metal.glossy())
    accent = any_colour(rng, metal)
    radius, height = rng.uniform(0.32, 0.41), rng.uniform(0.5, 0.64)
    body = _casting(rng, radius, height, metal, pick(rng, metal.mix("black", 0.25), accent), plan)
    match plan:
        case "hand":
            whole = body | _handle(rng, metal)
        case "church":
            return (body.turn(y=-rng.uniform(8, 22)) | _belfry(rng, radius, height)).turn(z=20)
        case "festive":
            whole = body | _loop(0.08, metal) | _ribbon(rng, accent)
        case "pair":
            swung = body.move(z=-0.2).turn(x=rng.uniform(30, 36)) | rod(
                (0, 0, 0), (0, 0.13, -0.21), 0.03
            ).paint(metal)
            whole = (
                swung.mirror()
                | _ribbon(rng, accent).scale(1.3).move(x=-0.06, z=-0.08)
                | ball(0.07).paint(accent)
            )
        case "cow":
            strap = sweep(
                [
                    (0, y, z)
                    for y, z in ((-0.13, -0.06), (-0.13, 0.13), (0, 0.19), (0.13, 0.13), (0.13, -0.06))
                ],
                0.03,
            )
            collar = ring(0.15, 0.022).scale(1, 1, 3).turn(x=90).move(z=0.3).paint(fabric(rng, metal))
            whole = body | strap.paint(metal) | collar
        case _:
            whole = body | _loop(rng.uniform(0.08, 0.12), metal)
    return whole.turn(x=rng.uniform(-14, 14), y=-22, z=35)


def _casting(
    rng: np.random.Generator, radius: float, height: float, metal: Paint, trim: Paint, plan: str
) -> Shape:
    """A hollow bell and its clapper, which hang from z = 0."""
    knots = (
        [(1, 0), (0.97, 0.07), (0.85, 0.5), (0.7, 0.88), (0.45, 0.99), (0, 1)]
        if plan == "cow"
        else pick(rng, _WAISTED, _TULIP)
    )
    profile = spline(np.array(knots) * (radius, height))
    inside = [(radius_at(profile, z) - 0.04, z) for z in height * np.array([0.8, 0.5, 0.22, 0])]
    path = np.concatenate([inside, profile])
    shell = mould(path, lambda a: square_section(a, 4), 28) if plan == "cow" else lathe(path)
    shell = shell.paint(metal).paint(
        trim, stripes((0, 0, 1), height * np.array([0.2, rng.uniform(0.66, 0.78)]), 0.035)
    )
    if plan == "cow":
        shell = shell.scale(0.75, 1, 1)
    else:
        shell |= ring(radius - 0.015, 0.028).paint(metal)
    if plan != "pair" and rng.random() < 0.5:
        badge = extrude(pick(rng, star(0.09), heart(0.075)), 0.05).turn(z=90).paint(trim)
        shell |= badge.place(*shell.hit((0, 0, 0.45 * height), (1, 0, 0))).around(2)
    end = (0.03, rng.uniform(-0.1, 0.1), -0.055)
    clapper = rod((0, 0, 0.85 * height), end, 0.022) | ball(rng.uniform(0.075, 0.095)).move(*end)
    return (shell | clapper.paint(trim.mix("black", 0.2))).move(z=-height)


def _handle(rng: np.random.Generator, metal: Paint) -> Shape:
    knots = [(0.06, 0), (0.038, 0.25), (0.055, 0.55), (0.085, 0.8), (0.06, 0.95), (0, 1)]
    grip = lathe(spline(np.array(knots) * (rng.uniform(0.9, 1.2), rng.uniform(0.38, 0.55)))).paint(
        timber(rng)
    )
    return grip | cylinder(0.085, 0.08, 0.06, round=0.015).move(z=-0.025).paint(metal)


def _loop(radius: float, metal: Paint) -> Shape:
    return (ring(radius, 0.03).turn(y=90).move(z=radius + 0.02) | ball(0.075, 0.075, 0.05)).paint(metal)


def _ribbon(rng: np.random.Generator, paint: Paint) -> Shape:
    """A bow, and sometimes holly, in front of a bell's crown."""
    tied = bow(rng.uniform(0.24, 0.32), paint.glossy()).turn(y=-35).move(x=0.1, z=0.02)
    if rng.random() < 0.5:
        return tied
    return (
        tied
        | leaf(0.32, 0.16, natural(rng, "forestgreen")).turn(x=60, y=-40, z=90).move(0.06, 0, 0.02).mirror()
    )


def _belfry(rng: np.random.Generator, radius: float, height: float) -> Shape:
    """A yoke on two posts."""
    wood, span, floor = timber(rng), radius + 0.1, -height - 0.22
    half = [(0, -0.03), (span + 0.06, -0.03), (span + 0.06, 0.06), (0.24, 0.07), (0.14, 0.17), (0, 0.18)]
    yoke = facing(symmetric(half), 0.12, 0.015)
    post = box(0.08, 0.07, -floor, 0.012).move(0, span, floor / 2) | box(0.42, 0.09, 0.07, 0.015).move(
        0, span, floor
    )
    straps = box(0.14, 0.035, 0.22, 0.008).move(0, 0.07, 0.08).mirror().paint(hardware(rng))
    return (yoke | post.mirror()).paint(wood) | straps
