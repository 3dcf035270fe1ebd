"""Snowmen."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    colour,
    cylinder,
    natural,
    one_of,
    ring,
    rod,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.clothes.hats import bobble_hat, top_hat
from lsme_env.scenes.toys.faces import INK, button, eyes, rosy
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick, timber


@toy("classic", "round", "skier", "sitting", "sweeper")
def snowman(rng: np.random.Generator, plan: str) -> Shape:
    """A pile of snowballs with a carrot nose, coal buttons, stick arms, a scarf and a hat."""
    snow = natural(rng, "snow").mix("white", rng.uniform(0, 0.35)).matte(pick(rng, "plain", "crumb"))
    wool = any_colour(rng, snow)
    sizes = {"round": (0.33, 0.22), "sitting": (0.29, 0.21), "skier": (0.26, 0.185)}.get(
        plan, (0.27, 0.21, 0.17)
    )
    radii = np.array(sizes) * rng.uniform(0.93, 1.07, len(sizes))
    heights = np.concatenate([[0], np.cumsum(0.74 * (radii[:-1] + radii[1:]))])
    balls = [
        ball(0.5 * r).scale(2, 2, 1.9).move(z=z).paint(snow) for r, z in zip(radii, heights, strict=True)
    ]
    body, size, level = union(balls[:-1]), radii[-1], heights[-1]
    chest, girth = heights[-2], radii[-2]

    coal = button(0.027, 0.022, 7).paint(pick(rng, INK, any_colour(rng, snow)))
    buttons = union(
        coal.place(*body.hit((0, 0, z), (1, 0, 0)))
        for z in np.linspace(-0.05, chest + 0.45 * girth, len(sizes) + 1)
    )
    scarf = _scarf(rng, body, size, level - 0.7 * size, wool)
    lifts = (-0.05, -0.05) if plan == "skier" else (rng.uniform(0.05, 0.22), rng.uniform(-0.05, 0.25))
    hands = [
        np.array([0.06, side * (girth + 0.18), chest + 0.06 + lift])
        for side, lift in zip((-1, 1), lifts, strict=True)
    ]
    mitten = wool if plan == "skier" or rng.random() < 0.3 else None
    arms = union(_arm(np.array([0, 0, chest + 0.04]), hand, mitten) for hand in hands)
    headwear = (
        _headwear(rng, plan, wool).scale(size / 0.34).move(z=0.62 * size).turn(x=rng.uniform(-14, 14), y=-8)
    )
    whole = body | buttons | scarf | arms | _face(rng, balls[-1], level, size) | headwear.move(z=level)

    floor = -0.93 * radii[0]
    if plan == "skier":
        ski = sweep([(-0.3, 0.1, floor), (0.25, 0.1, floor), (0.42, 0.1, floor + 0.08)], 0.02, flat=2.4)
        boot = ball(0.1, 0.06, 0.06).move(0.06, 0.1, floor + 0.04).paint(wool)
        pole = rod(hands[1] + (0, 0, 0.08), (-0.05, hands[1][1] + 0.04, floor), 0.014)
        whole |= ((ski | pole).paint(any_colour(rng, snow)) | boot).mirror()
    elif plan == "sitting":
        whole |= (
            ball(0.09, 0.085, 0.115)
            .turn(y=-20)
            .move(0.8 * girth, 0.55 * girth, floor + 0.1)
            .paint(snow)
            .mirror()
        )
    elif plan == "sweeper":
        whole |= _broom(rng, hands[0][2] - floor).move(*hands[0])
    return whole.turn(z=rng.uniform(5, 25))


def _face(rng: np.random.Generator, head: Shape, level: float, size: float) -> Shape:
    """The head with its eyes, nose and a smile of coals."""
    centre = (0, 0, level)
    carrot = (
        cylinder(0.2 * size, size * rng.uniform(0.9, 1.3), 0.008)
        .move(0, 0, -0.02)
        .paint(one_of(rng, "#f47a1c"))
    )
    coal = button(0.085 * size, 0.014, 6).paint(INK)
    grin = union(
        coal.place(*head.hit(centre, (1, 0.5 * t, 0.2 * t * t - 0.42))) for t in np.linspace(-1, 1, 5)
    )
    looks = eyes(rng, head, centre, (1, 0.4, 0.3), 0.15 * size, style=pick(rng, "bead", "bead", "cartoon"))
    return (
        rosy(head, centre, (1, 0.9, -0.1), 0.2 * size)
        | looks
        | grin
        | carrot.place(*head.hit(centre, (1, 0, 0)))
    )


def _scarf(rng: np.random.Generator, body: Shape, size: float, neck: float, wool: Paint) -> Shape:
    aim = (1, pick(rng, -0.9, 0.9), 0)
    path = [body.hit((0, 0, neck - drop), aim)[0] for drop in (0.01, 0.08, 0.16, 0.24)]
    tail = sweep(path, [0.03, 0.034, 0.04, 0.044], flat=1.3, blunt=True).paint(wool.matte("cloth"))
    tail = tail.paint(any_colour(rng, wool), stripes((0, 0, 1), [neck - 0.12, neck - 0.19], 0.03))
    return tail | ring(0.38 * size, 0.021).scale(2).move(z=neck).paint(wool.matte("cloth"))


def _arm(shoulder: np.ndarray, hand: np.ndarray, mitten: Paint | None) -> Shape:
    twig = colour("#6b4424").matte("wood")
    if mitten:
        end = (ball(0.035, 0.05, 0.06) | ball(0.026).move(0, 0.045, -0.015)).paint(mitten)
    else:
        end = (
            union(rod((0, 0, -0.04), (0, y, 0.07 - 0.5 * abs(y)), 0.016, 0.011) for y in (-0.065, 0, 0.065))
            .paint(twig)
            .turn(z=90)
        )
    return rod(shoulder, hand, 0.024, 0.018).paint(twig) | end.place(hand, hand - shoulder)


def _headwear(rng: np.random.Generator, plan: str, wool: Paint) -> Shape:
    """A top hat, a woolly hat or a bucket, for a head of radius 0.34."""
    paint = any_colour(rng, wool)
    if plan in ("round", "skier") and rng.random() < 0.8:
        return bobble_hat(rng, paint, wool).scale(1, 1, 0.8)
    if plan == "sitting":
        return (cylinder(0.28, 0.38, 0.2) | ring(0.28, 0.025)).paint(paint.metallic())
    return top_hat(rng, pick(rng, INK.matte(), paint), wool).scale(0.95, 0.95, 0.85)


def _broom(rng: np.random.Generator, drop: float) -> Shape:
    """An upturned broom, held at the origin."""
    bristles = mould([(0.03, 0.12), (0.06, 0.2), (0.105, 0.36)], lobed(7, 0.25), 14, crease_deg=30)
    stick = rod((0, 0, -drop), (0, 0, 0.15), 0.018) | cylinder(0.045, 0.03).move(z=0.13)
    return stick.paint(timber(rng)) | bristles.paint(natural(rng, "#e2b852").matte("fur"))
