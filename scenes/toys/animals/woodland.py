"""Foxes and mice."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Shape,
    above,
    ball,
    below,
    beyond,
    box,
    colour,
    extrude,
    lathe,
    natural,
    region,
    ring,
    rod,
    spots,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    POINTED,
    ear,
    lock,
    mitt,
    neckwear,
    puff,
    round_ear,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Build,
    Coat,
    any_coat,
    cocked,
    leaping,
    lying,
    sitting,
    standing,
    upright,
)
from lsme_env.scenes.toys.faces import INK, button, eyes
from lsme_env.scenes.toys.moulds import puck
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, pick


@toy("sitting", "trotting", "curled", "plush", "pouncing")
def fox(rng: np.random.Generator, plan: str) -> Shape:
    """A fox with a sharp snout, tufted cheeks, dark stockings and a great pale-tipped brush."""
    coat = any_coat(rng, "#e8742a", "#d9602a", "#ee9440")
    fur = coat.main.mix("#9c7b66", 0.5) if min(coat.main.rgb) > 0.68 else coat.main
    coat = coat._replace(main=fur, pale=fur.mix("#fffaf0", 0.93), marks=fur.mix("#24140c", 0.8))
    length, girth, leg, ankle = rng.uniform((0.24, 0.105, 0.16, 0.028), (0.34, 0.135, 0.24, 0.036))
    build = Build(length, girth, leg, ankle, mitt(ankle, coat.marks))
    if plan == "curled":
        body = lying(rng, build._replace(length=0.8 * length, girth=1.1 * girth, leg=0.4 * leg), rump=1.15)
    elif plan == "plush":
        body = upright(
            rng, build._replace(ankle=1.2 * ankle, foot=build.foot.scale(1.25)), pick(rng, "down", "hailing")
        )
    else:
        pose = {"pouncing": leaping, "sitting": sitting}.get(plan)
        body = pose(rng, build) if pose else standing(rng, build)

    paws = [solid.vertices.mean(axis=0) for solid in body.feet.solids]
    legs = body.limbs.paint(coat.main).paint(coat.marks, region(spots(paws, 0.1).distance, np.inf))
    torso = (body.torso | body.neck(0.72 * body.girth)).paint(coat.main).paint(coat.pale, body.bib)
    ruff = lock(0.17, 0.07).paint(coat.pale).place(body.nape() + np.array([0.05, 0, -0.01]), (0.45, 0, -1))
    aim, curl = {
        "trotting": ((-1, 0.35, 0.25), -0.45),
        "pouncing": ((-1, 0.3, 0.5), -0.4),
        "curled": ((-0.6, 1, 0.05), 0.0),
    }.get(plan, ((-0.7, 1, 0.35), -0.6))
    brush = _brush(rng, coat, curl, wrap=0.75 * (plan == "curled")).place((0.02, 0, 0), aim)

    size = rng.uniform(0.95, 1.15)
    head = body.wear(rng, _fox_head(rng, coat).scale(size).turn(z=12), 0.1 * size)
    return (torso | legs).fuse() | ruff | head | body.with_tail(brush)


@toy("scurrying", "nibbling", "clockwork", "plush", "on-cheese")
def mouse(rng: np.random.Generator, plan: str) -> Shape:
    """A mouse with saucer ears, a pointed, whiskered snout and a long, bare tail."""
    coat = any_coat(rng, "#a3a1a6", "#b89c80", "#f1ede6", "#807d82")
    if plan == "clockwork":
        return _clockwork_mouse(rng, coat)
    length, girth, leg, ankle = rng.uniform((0.14, 0.125, 0.1, 0.024), (0.24, 0.16, 0.18, 0.03))
    build = Build(length, girth, leg, ankle, mitt(1.2 * ankle, coat.skin, 1.25))
    extra = Shape()
    if plan in ("nibbling", "plush"):
        arms = "holding" if plan == "nibbling" else pick(rng, "down", "hailing")
        body = upright(rng, build, arms, seated=plan == "plush")
        if plan == "nibbling":
            extra = (
                _cheese(rng).scale(0.42).turn(y=-20, z=90).move(1.45 * girth, 0, body.chest[2] - 0.35 * girth)
            )
        else:
            extra = neckwear(rng, body, 0.7 * body.girth, "bow", "scarf", "none")
    else:
        body = lying(rng, build._replace(girth=0.85 * girth, leg=0.4 * leg), rump=rng.uniform(1.3, 1.5))
        if plan == "on-cheese":
            extra = _cheese(rng).scale(1.15, 1.15, 0.8).move(x=0.03, z=-0.105)

    trunk = (body.trunk | body.neck(0.65 * body.girth)).fuse().paint(coat.main).paint(coat.pale, body.bib)
    size = rng.uniform(0.95, 1.15)
    neck = (
        body.nape(0.08 * size) if plan in ("nibbling", "plush") else body.nape(0.01) + np.array([0.06, 0, 0])
    )
    head = cocked(rng, _mouse_head(rng, coat).scale(size).turn(z=16), neck)
    return trunk | extra | head | body.with_tail(_whip(rng).paint(coat.skin))


def _fox_head(rng: np.random.Generator, coat: Coat) -> Shape:
    snout, cheek = rng.uniform((0.22, 0.22), (0.27, 0.26))
    skull = ball(0.135, 0.155, 0.13)
    face = eyes(rng, skull, ORIGIN, (1, 0.58, 0.3), rng.uniform(0.027, 0.034), coat.main)
    muzzle = sweep([(0.05, 0, -0.035), (0.15, 0, -0.048), (snout, 0, -0.045)], [0.088, 0.052, 0.022])
    tufts = lock(cheek - 0.08, 0.068).place((0.02, 0.08, -0.035), (-0.1, 1, -0.05))
    tufts |= lock(cheek - 0.11, 0.045).place((0.025, 0.08, -0.06), (-0.1, 1, -0.45))
    mask = (beyond((0, 0.36, -1), 0.05) | beyond((0, -0.36, -1), 0.05)) & beyond((1, 0, 0), -0.05)
    head = (skull | muzzle | tufts.mirror()).fuse(0.04).paint(coat.main).paint(coat.pale, mask)
    length = rng.uniform(0.18, 0.24)
    flap = ear(POINTED, length, 0.08, coat.main, coat.pale).paint(coat.marks, above(0.62 * length))
    ears = flap.turn(x=-rng.uniform(16, 30), z=12).move(-0.01, 0.08, 0.085).mirror()
    return head | face | ears | puff(0.026).paint(INK).move(snout + 0.014, 0, -0.036)


def _brush(rng: np.random.Generator, coat: Coat, curl: float, wrap: float) -> Shape:
    """A tail along +z, whose tip has a jagged border. `curl` bends it toward +x, and `wrap` toward -y."""
    length, radius = rng.uniform((0.44, 0.1), (0.54, 0.13))
    profile = [(0.3, -0.05), (0.55, 0.12), (0.9, 0.3), (1, 0.48), (0.9, 0.66), (0.5, 0.86), (0, 1)]
    tail = (
        lathe(np.multiply(profile, (radius, length)), 12)
        .paint(coat.main)
        .paint(coat.pale, above(0.66 * length))
    )

    def bent(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        z = z + 0.028 * np.cos(6 * np.arctan2(y, x)) * np.exp(-(((z / length - 0.66) / 0.1) ** 2))
        bend = np.hypot(curl, wrap)
        u, v, arc = curl / bend, -wrap / bend, length / (2.2 * bend)
        inward = u * x + v * y
        shift = arc - (arc - inward) * np.cos(z / arc) - inward
        return x + u * shift, y + v * shift, (arc - inward) * np.sin(z / arc)

    return tail.warp(bent)


def _mouse_head(rng: np.random.Generator, coat: Coat) -> Shape:
    snout = rng.uniform(0.17, 0.22)
    skull = sweep([ORIGIN, (0.1, 0, -0.022), (snout, 0, -0.03)], [0.12, 0.075, 0.028]).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (1, 0.6, 0.5), rng.uniform(0.026, 0.033), coat.main)
    skull = skull.blush(coat.pale, beyond((1, 0, -1), 0.14), 0.08)
    nose = puff(0.03).paint(pick(rng, INK, colour("#ee6f8a"))).move(snout + 0.022, 0, -0.02)
    hair = coat.main.mix(INK, 0.8) if np.mean(coat.main.rgb) > 0.45 else coat.pale
    whiskers = union(
        rod((snout - 0.04, 0.01, -0.03), (snout - 0.04, 0.17, z), 0.007, 0.005)
        for z in (-0.075, -0.03, 0.015)
    )
    tooth = box(0.016, 0.018, 0.05).paint("white").move(snout - 0.02, 0.0105, -0.065)
    radius = rng.uniform(0.095, 0.13)
    dish = (
        round_ear(radius, coat.main, coat.skin)
        .turn(z=4)
        .move(-0.02, 0.06 + 0.6 * radius, 0.06 + 0.65 * radius)
    )
    return skull | face | nose | (whiskers.paint(hair) | tooth | dish).mirror()


def _whip(rng: np.random.Generator) -> Shape:
    """A mouse's tail."""
    side, height = rng.uniform((0.12, 0.18), (0.24, 0.36))
    path = [
        (0.05, 0, -0.03),
        (-0.12, 0.2, -0.04),
        (-0.2, 0.7, 0.3 * height),
        (-0.15, 0.9, 0.75 * height),
        (-0.21, 1.2, height),
    ]
    return sweep(np.multiply(path, (1, side, 1)), np.linspace(0.024, 0.012, 5))


def _clockwork_mouse(rng: np.random.Generator, coat: Coat) -> Shape:
    """A teardrop on wheels, with a key in its back."""
    length, girth = rng.uniform((0.24, 0.15), (0.3, 0.18))
    shell = ball(length, girth, girth).paint(coat.main).paint(coat.pale, below(-0.4 * girth))
    head = _mouse_head(rng, coat).turn(y=6).move(x=0.8 * length, z=0.01)
    wheel = lathe(puck(0.06, 0.05, 0.015), 12).paint(coat.marks) | button(0.025, 0.012, 6).paint(
        coat.pale
    ).move(z=0.052)
    wheels = wheel.place((0.42 * length, 0.62 * girth, -0.72 * girth), (0, 1, 0)).mirror().mirror("x")
    key = rod(ORIGIN, (0, 0, girth + 0.09), 0.018) | ring(0.042, 0.017).turn(x=90).move(
        0.052, 0, girth + 0.1
    ).mirror("x")
    key = key.paint(hardware(rng)).turn(z=rng.uniform(-70, 10)).turn(y=-15).move(x=-0.05)
    return shell | head | wheels | key | _whip(rng).paint(coat.skin).move(x=0.02 - length)


def _cheese(rng: np.random.Generator) -> Shape:
    """A wedge with holes, centred on the origin, which points along +x."""
    paint = natural(rng, "#f7cf45", "#f5bd3a")
    wedge = extrude([(0.34, 0), (-0.2, 0.22), (-0.26, 0), (-0.2, -0.22)], 0.22, round=0.012).paint(paint)
    sites = [
        (0.17, 0.08, 0.02),
        (0, 0.15, -0.04),
        (-0.12, 0.2, 0.06),
        (0.1, -0.11, -0.02),
        (-0.1, -0.19, 0.03),
        (0.02, 0, -0.12),
    ]
    return wedge - union(puff(rng.uniform(0.04, 0.055)).move(*site) for site in sites).paint(
        paint.mix("black", 0.25)
    )
