"""The table. Its top is the plane z = 0."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    circle,
    cylinder,
    extrude,
    lathe,
    natural,
    rod,
    rounded,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.joinery import block, drawer, four_legs
from lsme_env.scenes.toys.moulds import lobed, mould, outline
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, timber


@toy("dining", "pedestal", "trestle", "draped", "coffee")
def table(rng: np.random.Generator, plan: str) -> Shape:
    """A broad flat top on legs, laid with a few small things."""
    wood = timber(rng)
    frame = pick(rng, wood, wood.mix("black", 0.25), timber(rng), enamel(rng, wood))
    plans = {
        "dining": _dining,
        "pedestal": _pedestal,
        "trestle": _trestle,
        "draped": _draped,
        "coffee": _coffee,
    }
    return plans[plan](rng, wood, frame) | _laid(rng, wood)


def _laid(rng: np.random.Generator, top: Paint) -> Shape:
    """A posy, fruit or a candle, perhaps between two plates. They are small, so that the table is the subject."""
    china, style = any_colour(rng, top).glossy(), pick(rng, "posy", "fruit", "candle")
    if style == "posy":
        things = lathe([(0.025, -0.01), (0.048, 0.04), (0.02, 0.085), (0.028, 0.11)]).paint(china)
        stem = rod((0, 0, 0.08), (0.035, 0, 0.16), 0.009).paint("forestgreen")
        things |= (stem | ball(0.028).move(0.035, 0, 0.16).paint(any_colour(rng, china))).around(3)
    elif style == "fruit":
        things = lathe([(0.045, -0.01), (0.08, 0.02), (0.095, 0.055), (0.07, 0.04)]).paint(china)
        things |= union(
            ball(0.036).move(x, y, 0.065).paint(any_colour(rng, china)) for x, y in circle(0.038, 3)
        )
    else:
        things = lathe([(0.055, -0.01), (0.05, 0.02), (0.015, 0.035), (0.032, 0.06)]).paint(hardware(rng))
        things |= cylinder(0.018, 0.12).paint(china) | ball(0.015, 0.015, 0.028).move(z=0.135).paint("gold")
    if rng.random() < 0.65:
        plate = lathe([(0.06, -0.01), (0.09, 0.022), (0.06, 0.014)]).paint(china.mix("white", 0.7))
        fork = block(0.013, 0.07, (-0.01, 0.014), hardware(rng), 0).move(x=0.125)
        things |= (plate | fork).move(y=0.27).around(2)
    return things


def _dining(rng: np.random.Generator, wood: Paint, frame: Paint) -> Shape:
    """An oblong on four legs, with an apron, drawers and perhaps a runner."""
    x, y, height = rng.uniform(0.27, 0.38), rng.uniform(0.42, 0.56), rng.uniform(0.42, 0.56)
    top = block(x, y, (-0.055, 0), wood, 0.02)
    apron = block(x - 0.06, y - 0.06, (-0.15, -0.03), frame, 0) - block(
        x - 0.1, y - 0.1, (-0.2, -0.06), frame, 0
    )
    if rng.random() < 0.5:
        apron |= (
            drawer((0.02, y - 0.16), (-0.145, -0.06), wood, wood, hardware(rng)).move(x=x - 0.07).mirror()
        )
    if rng.random() < 0.6:
        cloth = any_colour(rng, wood).matte("cloth")
        runner = block(0.11, y + 0.008, (-0.13, 0.006), cloth) - block(
            0.2, y - 0.012, (-0.2, -0.02), cloth, 0
        )
        top |= runner.paint(cloth.mix("white", 0.7), stripes((1, 0, 0), (-0.07, 0.07), 0.025))
    return (
        top
        | apron
        | four_legs(rng, x - 0.075, y - 0.075, height, frame, rng.uniform(0.036, 0.048)).move(z=-0.04)
    )


def _pedestal(rng: np.random.Generator, wood: Paint, frame: Paint) -> Shape:
    """A round, octagonal or scalloped top on a turned column with curved feet."""
    radius, height = rng.uniform(0.4, 0.48), rng.uniform(0.55, 0.7)
    edge = pick(rng, circle(1, 28), circle(1, 28), circle(1.04, 8), outline(lobed(8, 0.07), 40))
    top = extrude(radius * edge, 0.055, 0.015).move(z=-0.0275).paint(wood)
    top |= (
        extrude(0.8 * radius * edge, 0.02).move(z=-0.006).paint(wood.mix(pick(rng, "white", "black"), 0.25))
    )
    turned = [
        (0.05, -0.78),
        (0.08, -0.68),
        (0.04, -0.56),
        (0.085, -0.42),
        (0.04, -0.22),
        (0.1, -0.12),
        (0.24, -0.06),
    ]
    column = lathe(spline(np.array(turned) * (1, height)), 10)
    toe = rng.uniform(0.28, 0.35)
    path = np.array([(0, 0, -0.7), (0.45, 0, -0.74), (0.8, 0, -0.95), (1, 0, -1)]) * (toe, 1, height)
    return top | (column | sweep(path, [0.045, 0.042, 0.03, 0.034]).around(pick(rng, 3, 4))).paint(frame)


def _trestle(rng: np.random.Generator, wood: Paint, frame: Paint) -> Shape:
    """Planks on crossed legs, or on leaning legs that carry picnic benches."""
    benches, y, height = rng.random() < 0.5, rng.uniform(0.45, 0.56), rng.uniform(0.42, 0.52)
    x, count = rng.uniform(0.24, 0.32), pick(rng, 3, 4, 5)
    planks = union(
        block(x / count + 0.002, y, (-0.05, 0), wood.mix("black", 0.14 * (i % 2))).move(
            x=x * ((2 * i + 1) / count - 1)
        )
        for i in range(count)
    )
    head = 0.1 if benches else 0.05 - x
    leg = extrude(
        [(head - 0.05, -0.04), (head + 0.05, -0.04), (x + 0.04, -height), (x - 0.06, -height)], 0.055, 0.008
    )
    end = leg.turn(x=90).paint(frame).mirror("x") | block(x - 0.02, 0.035, (-0.1, -0.03), frame)
    middle = -0.6 * height if benches else -0.47 * height
    if benches:
        end |= block(x + 0.2, 0.034, 0.03, frame).move(z=middle)
        planks |= block((x + 0.07, x + 0.23), y, (0.02, 0.065), wood).move(z=middle).mirror("x")
    return planks | end.move(y=y - 0.13).mirror() | block(0.025, y - 0.06, 0.025, frame).move(z=middle)


def _draped(rng: np.random.Generator, wood: Paint, frame: Paint) -> Shape:
    """Four legs under a round or oval cloth, which is chequered or hemmed."""
    radius, drop, stretch = rng.uniform(0.37, 0.43), rng.uniform(0.13, 0.22), rng.uniform(1, 1.3)
    linen = natural(rng, "white", "crimson").matte("cloth")
    accent = any_colour(rng, linen).matte("cloth")
    skirt = mould([(0.8 * radius, -0.06), (radius + 0.06, -drop), (radius, -0.02)], lobed(12, 0.09), 48)
    cloth = (skirt | cylinder(radius, 0.04, round=0.015).move(z=-0.04)).paint(linen)
    if rng.random() < 0.5:
        rows, columns = (stripes(axis, (-0.24, 0, 0.24), 0.11) for axis in ((1, 0, 0), (0, 1, 0)))
        cloth = cloth.paint(linen.mix(accent, 0.7), rows | columns)
    else:
        cloth = cloth.paint(accent, below(0.05 - drop)) | cylinder(0.16, 0.02).move(z=-0.015).paint(accent)
    legs = four_legs(rng, 0.55 * radius, 0.55 * radius * stretch, rng.uniform(0.48, 0.6), frame, 0.038, 0.1)
    return cloth.scale(1, stretch, 1) | legs.move(z=-0.05)


def _coffee(rng: np.random.Generator, wood: Paint, frame: Paint) -> Shape:
    """A low rounded top on splayed legs, with books on a shelf beneath."""
    x, y, height = rng.uniform(0.27, 0.34), rng.uniform(0.46, 0.56), rng.uniform(0.3, 0.4)
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    edge = pick(rng, circle(1, 28) * (x + 0.03, y), rounded(corners * (x, y), rng.uniform(0.08, 0.25)))
    top = extrude(edge, 0.055, 0.018).move(z=-0.0275).paint(wood)
    top |= (
        extrude(edge * 0.85, 0.02)
        .move(z=-0.006)
        .paint(pick(rng, wood.mix("white", 0.35), any_colour(rng, wood).glossy()))
    )
    level = -0.6 * height
    shelf = block(0.6 * x + 0.03, 0.62 * y + 0.03, (level - 0.03, level), wood)
    for i in range(2):
        book = block(0.09, 0.12, (-0.005, 0.035), any_colour(rng, wood), 0).paint(
            "ivory", stripes((0, 0, 1), 0.017, 0.018)
        )
        shelf |= book.turn(z=rng.uniform(-25, 25)).move(0.06, 0.05, level + 0.034 * i)
    return top | shelf | four_legs(rng, 0.6 * x, 0.62 * y, height, frame, 0.034, 0.2).move(z=-0.04)
