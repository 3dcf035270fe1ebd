"""Fish and octopuses."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    below,
    beyond,
    circle,
    lathe,
    loft,
    natural,
    ring,
    skin,
    spots,
    stripes,
    union,
)
from lsme_env.scenes.toys.animals.fins import pleated_fin
from lsme_env.scenes.toys.animals.markings import finished
from lsme_env.scenes.toys.faces import INK, button, eyes, rosy, smile
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_FISH_BUILDS = {
    "reef": ((0.66, 0.76), (0.18, 0.24), (0.1, 0.14)),
    "angel": ((0.52, 0.6), (0.24, 0.3), (0.07, 0.095)),
    "goldfish": ((0.5, 0.58), (0.18, 0.23), (0.15, 0.19)),
    "trout": ((0.82, 0.92), (0.12, 0.16), (0.08, 0.105)),
    "puffer": ((0.64, 0.72), (0.26, 0.31), (0.24, 0.29)),
}
"""The ranges of the body's length, half-height and half-width."""

_TAILS = {
    "round": ((-0.65, 0.7), (-0.95, 0.4), (-1.05, 0)),
    "fan": ((-0.85, 0.9), (-0.95, 0.45), (-0.85, 0)),
    "forked": ((-1.1, 0.95), (-0.85, 0.42), (-0.5, 0)),
    "veil": ((-0.7, 0.85), (-1.1, 0.62), (-0.95, 0.25), (-0.65, 0)),
}
"""The upper half of each trailing edge, as (x, z) from the root of a tail about 1 long."""


@toy(*_FISH_BUILDS)
def fish(rng: np.random.Generator, plan: str) -> Shape:
    """A patterned body with ribbed fins, big eyes and pouting lips, caught in mid-stroke."""
    u = rng.uniform
    length, depth, width = (u(*limits) for limits in _FISH_BUILDS[plan])
    scales = natural(rng, "darkorange", "#7fa3b8", "gold", "#2f7fd0")
    scales = (
        scales.metallic().grained("scales")
        if u() < 0.12
        else finished(rng, scales, "scales").grained(str(rng.choice(["plain", "scales"])))
    )
    trim = any_colour(rng, scales)
    web = (trim, scales, any_colour(rng))[rng.integers(3)]
    edging = web.mix(("white", "black", trim)[rng.integers(3)], 0.6)

    waist = u(0.55, 0.72)
    sections = [
        (0, 0.1, 0.2),
        (0.1, 0.28, 0.3),
        (0.3, waist + 0.08, waist + 0.1),
        (0.58, 1, 1),
        (0.85, 0.76, 0.72),
        (0.97, 0.34, 0.3),
        (1, 0.06, 0.06),
    ]
    body = loft([(t * length, w * width, -h * depth, h * depth) for t, w, h in sections]).paint(scales)
    body = body.blush(scales.mix("white", 0.7), below(-0.55 * depth), 0.7 * depth)
    size = min(0.068, 0.32 * depth) * u(0.85, 1.15)
    face = eyes(rng, body, (0.79 * length, 0, 0.2 * depth), (0.45, 1, 0.15), size, scales)
    lip = ball(0.035, 0.025 + 0.16 * width, 0.021).paint(trim.mix("tomato", 0.5).glossy())
    face |= union(lip.move(x=0.02).turn(y=tilt).move(x=length - 0.02, z=-tilt / 2500) for tilt in (-28, 28))

    def fin(root: ArrayLike, edge: ArrayLike, ribs: int) -> Shape:
        return pleated_fin(root, edge, ribs, web, edging)

    kind = {"goldfish": "veil", "trout": "forked"}.get(plan) or str(rng.choice(["round", "fan", "forked"]))
    half = np.array(_TAILS[kind]) * (u(0.32, 0.42) if plan == "goldfish" else u(0.19, 0.27))
    tail = fin([(0.05, 0.2 * depth), (0.05, -0.2 * depth)], [*half, *half[-2::-1] * (1, -1)], 8)
    tail = tail.move(x=-0.04).turn(z=u(12, 24)).move(x=0.04).mirror() if plan == "goldfish" else tail

    sail = {"angel": u(0.22, 0.32), "puffer": 0.07}.get(plan, u(0.09, 0.17))
    start, end = (0.42, 0.2) if plan == "puffer" else (u(0.62, 0.72), u(0.2, 0.36))
    peak = (0.15 if plan == "angel" else start - 0.2) * length
    edge = [
        (start * length, 0.95 * depth),
        (peak, depth + sail),
        ((end - 0.14) * length, 0.62 * depth + 0.3 * sail),
    ]
    dorsal = fin([(start * length, 0.7 * depth), (end * length, 0.25 * depth)], edge, 6)
    ventral = dorsal.scale(1, 1, -1) if plan == "angel" else dorsal.scale(0.8, 0.9, -0.85)

    paddle = fin(
        [(0, 0.025), (0, -0.025)], u(0.13, 0.19) * np.array([(-0.85, 0.35), (-1.05, -0.1), (-0.7, -0.55)]), 4
    )
    flank = body.hit((0.62 * length, 0, -0.25 * depth), (0, 1, 0))[0] - (0, 0.015, 0)
    fins = tail | dorsal | ventral | paddle.turn(z=-u(30, 55)).move(*flank).mirror()

    stroke = u(-0.45, 0.45)
    whole = _marked(rng, body, plan, length, trim) | fins | face
    return whole.warp(lambda x, y, z: (x, y + stroke * np.minimum(x - 0.6 * length, 0) ** 2, z))


def _marked(rng: np.random.Generator, body: Shape, plan: str, length: float, trim: Paint) -> Shape:
    """A fish's body with spines, bands, dots, a line down its side, or a head of another colour."""
    trunk = ~beyond((1, 0, 0), 0.68 * length) & beyond((1, 0, 0), 0.18 * length)
    if plan == "puffer":
        spine = lathe([(0.028, -0.015), (0.008, rng.uniform(0.04, 0.07))], 5, crease_deg=80).paint(trim)
        return body | union(spine.place(*site) for site in body.scatter(rng, 30, 0.11, trunk))
    match rng.integers(5):
        case 0 | 1:
            count = int(rng.integers(2, 5))
            centres, band = length * np.linspace(0.64, 0.18, count), length * rng.uniform(0.2, 0.3) / count
            if count < 4 and rng.random() < 0.6:
                body, trim = body.paint(INK, stripes((1, 0, 0), centres, band + 0.03)), trim.mix("white", 0.8)
            return body.paint(trim, stripes((1, 0, 0), centres, band))
        case 2:
            return body | freckles(rng, body, 18, 0.03, trunk).paint(trim)
        case 3:
            return body.paint(
                trim, stripes((0, 0, 1), [-0.08, 0.005, 0.09], 0.035) & ~beyond((1, 0, 0), 0.68 * length)
            )
    return body.paint(trim, spots((length, 0, 0), 0.4 * length, (1, 2, 1.3)))


_ARM_POSES = {
    "sprawling": (0.56, -48, 75, 190),
    "tiptoe": (0.66, 12, -190, 370),
    "waving": (0.54, -50, 230, -190),
    "baby": (0.33, -45, 60, 70),
    "swimming": (0.66, -55, -75, 240),
}
"""An arm's length, its slope at the root, and how far it bends along its length and at its tip, in degrees."""


@toy(*_ARM_POSES)
def octopus(rng: np.random.Generator, plan: str) -> Shape:
    """A bulbous head on eight curling arms with suckers."""
    u = rng.uniform
    flesh = finished(rng, natural(rng, "#d9583b", "#8a5fb8", "#5d9fb0", "#c9b08a"), "crumb", "cloth")
    pale = any_colour(rng, flesh).mix("white", 0.5)
    radius = u(0.27, 0.32) if plan == "baby" else u(0.21, 0.27)
    tall, lean = u(1.6, 1.85) if plan == "baby" else u(1.8, 2.3), u(0, 0.4)

    arc = np.radians(np.linspace(-48, 90, 9))
    bulb = np.column_stack([np.cos(arc), tall * (0.52 + 0.5 * np.sin(arc))])
    head = lathe(radius * np.array([(0, -0.2), (0.6, -0.08), *bulb]), 18).paint(flesh)
    head = head.warp(lambda x, y, z: (x - lean * z * z, y, z))
    head = head.blush(flesh.mix(pale, u(0, 0.8)), above(0.9 * tall * radius), 1.5 * radius)
    centre = (0, 0, 0.42 * tall * radius)
    head = rosy(head, centre, (1, 0.85, -0.2), 0.17 * radius)
    face = eyes(rng, head, centre, (1, u(0.4, 0.55), 0.2), u(0.2, 0.27) * radius, flesh)
    if u() < 0.3:
        spout = ring(0.028, 0.016).paint(pale) | button(0.026, 0.008).paint(INK)
        face |= spout.move(z=0.006).place(*head.hit(centre, (1, 0, -0.28)))
    else:
        face |= smile(head, centre, u(0.22, 0.38), 0.3, 0.01)
    if u() < 0.45:
        face |= freckles(rng, head, 7, 0.17 * radius, above(0.65 * tall * radius)).paint(pale)
    elif u() < 0.4:
        face |= _sailor_hat(rng, 0.55 * radius).place(*head.hit(centre, (-0.3 * lean, 0.25, 1)))

    length, slope, bend, curl = _ARM_POSES[plan]
    length, girth, swirl = length * u(0.88, 1.12), radius * u(0.27, 0.33), u(-0.9, 0.9)
    dyes = [[flesh], [any_colour(rng, flesh)], [any_colour(rng, flesh) for _ in range(4)]][rng.integers(3)]
    arms = Shape()
    for i in range(8):
        # The two front arms stay low, to leave the face in view.
        own = 75 if plan == "waving" and i in (0, 2, 5, 7) else bend
        turns = (slope, own + u(-14, 14), (curl if own == bend else 90) * u(0.8, 1.1))
        arm = _arm(length * u(0.92, 1.08), girth, turns, flesh, dyes[i % len(dyes)], pale)
        twist = swirl + u(-0.3, 0.3)
        arms |= _swirled(arm, twist).move(x=0.45 * radius, z=0.02).turn(z=22.5 + 45 * i)
    whole = head | face | arms
    return whole.turn(y=-u(0, 25)) if plan == "swimming" else whole


def _arm(
    length: float, girth: float, turns: tuple[float, float, float], flesh: Paint, dye: Paint, pale: Paint
) -> Shape:
    """A tapering arm that sets out from the origin along +x, with a dyed tip and suckers underneath."""
    slope, bend, curl = turns
    along = np.linspace(0, 1, 12 if length > 0.4 else 8) ** 0.8
    angles = np.radians(slope + bend * along + curl * along**3)
    headings = np.column_stack([np.cos(angles), 0 * angles, np.sin(angles)])
    steps = (headings[1:] + headings[:-1]) / 2 * np.diff(along)[:, None]
    centres = length * np.concatenate([np.zeros((1, 3)), steps.cumsum(axis=0)])
    radii = girth * (1 - (0.72 if length > 0.4 else 0.55) * along)
    under = np.cross((0, 1, 0), headings)
    section = circle(1, 6)
    rings = centres[:, None] + radii[:, None, None] * (
        section[:, :1] * under[:, None] + section[:, 1:] * (0, -1, 0)
    )
    arm = skin(rings, [centres[0], centres[-1] + 0.8 * radii[-1] * headings[-1]], crease_deg=85).paint(flesh)
    arm = arm.blush(dye, ~spots(centres[0], 0.5 * length), 0.4 * length)
    soles = centres + radii[:, None] * under
    arm = arm.blush(flesh.mix(pale, 0.55), spots(soles, 0.6 * radii), 0.03)
    sucker = lathe([(0, -1.6), (1, 0.25), (0, 0.35)], 5, crease_deg=70).paint(pale)
    rows = (3, 5, 6, 7, 8) if length > 0.4 else (2, 4, 6)
    return arm | union(sucker.scale(0.008 + 0.36 * radii[i]).place(soles[i], under[i]) for i in rows)


def _swirled(arm: Shape, amount: float) -> Shape:
    """An arm along +x, bent sideways."""
    return arm.warp(lambda x, y, z: (x, y + amount * x * x, z))


def _sailor_hat(rng: np.random.Generator, radius: float) -> Shape:
    """A round cap with a band and a pompom, rooted below z = 0."""
    cloth = any_colour(rng).mix("white", 0.5)
    cap = lathe(
        radius * np.array([(0.75, -0.3), (0.78, 0.2), (1.1, 0.42), (0.95, 0.6), (0, 0.68)]), 12, 90
    ).paint(cloth)
    band = any_colour(rng, cloth)
    return cap.paint(band, below(0.19 * radius)) | ball(0.22 * radius).paint(band).move(z=0.8 * radius)
