"""Cakes, cupcakes and donuts."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    above,
    any_colour,
    ball,
    beyond,
    circle,
    lathe,
    limb,
    skin,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.food.toppings import (
    CREAMS,
    SPONGES,
    Recipe,
    bite,
    candle,
    cherry,
    dollop,
    garnish,
    hem,
    poured,
    sector,
    sprinkles,
    strawberry,
    swirl,
)
from lsme_env.scenes.toys.moulds import (
    Section,
    heart_section,
    lobed,
    mould,
    outline,
    puck,
    round_section,
    square_section,
)
from lsme_env.scenes.toys.toy import toy


@toy("birthday", "tiered", "slice", "shaped", "cut")
def cake(rng: np.random.Generator, plan: str) -> Shape:
    """An iced layer cake with piping, fruit or candles: whole, in tiers, cut into, or one slice."""
    recipe = Recipe(rng)
    side = recipe(*SPONGES, *CREAMS).matte("crumb" if rng.random() < 0.5 else "plain")
    icing = recipe(*CREAMS, unlike=side).glossy()
    cream = recipe(*CREAMS, unlike=icing)
    if plan == "slice":
        return _slice(rng, recipe, icing, cream)
    if plan == "tiered":
        return _tiers(rng, side, icing, cream) | _plate(rng, 0.52, round_section)

    section = (heart_section, square_section)[rng.integers(2)] if plan == "shaped" else round_section
    radius, height = rng.uniform(0.4, 0.47), rng.uniform(0.26, 0.48)
    body = _tier(rng, radius, height, section, side, icing)
    count = int(rng.integers(7, 11))
    border = 0.78 * radius * outline(section, count)
    if plan == "cut":
        gap_deg = rng.uniform(55, 95)
        body -= _layered(rng, sector(gap_deg, 0.8).move(x=0.02), recipe, icing, height)
        border = border[np.degrees(np.abs(np.arctan2(*border.T[::-1]))) > gap_deg / 2 + 10]
    piece = (dollop(0.062, cream), dollop(0.07, cream), strawberry(rng, 0.055), cherry(rng, 0.048))[
        rng.integers(4)
    ]
    top = union(piece.move(x, y) for x, y in border)
    if plan == "cut":
        top |= garnish(rng, 0.075).move(x=-0.1)
    elif plan == "birthday" or rng.random() < 0.5:
        top |= candle(rng, 0.09).move(x=0.4 * radius).around(int(rng.integers(3, 7)))
    else:
        top |= dollop(0.12, cream) | garnish(rng, 0.075).move(z=0.13)
    return body | top.move(z=height + 0.02) | _plate(rng, radius + rng.uniform(0.07, 0.12), section)


def _tier(
    rng: np.random.Generator, radius: float, height: float, section: Section, side: Paint, icing: Paint
) -> Shape:
    sides = 24 if section is round_section else 40
    body = mould([(radius, -0.01), (radius, height - 0.01)], section, sides).paint(side)
    if rng.random() < 0.65:
        fillings = height * (np.array([0.22, 0.52]) if height > 0.3 else 0.3)
        body = body.paint(icing.mix("white", 0.6), stripes((0, 0, 1), fillings, 0.04))
    return body | poured(rng, radius, section, height * rng.uniform(0.15, 0.45)).move(z=height).paint(icing)


def _tiers(rng: np.random.Generator, side: Paint, icing: Paint, cream: Paint) -> Shape:
    count = int(rng.integers(2, 4))
    section = square_section if rng.random() < 0.25 else round_section
    stack, level = Shape(), 0.0
    for radius in np.linspace(0.43, rng.uniform(0.16, 0.2) + 0.08 * (count == 2), count):
        height = rng.uniform(0.5, 0.72) / count
        pearl = lathe([(0, -0.01), (0.03, 0.012), (0.03, 0.042), (0, 0.062)], 5, crease_deg=89).paint(cream)
        pearls = union(pearl.move(x, y) for x, y in (radius + 0.012) * outline(section, int(30 * radius)))
        stack |= (_tier(rng, radius, height, section, side, icing) | pearls).move(z=level)
        level += height + 0.015
    return stack | garnish(rng, 0.085).move(z=level)


def _layered(rng: np.random.Generator, knife: Shape, recipe: Recipe, icing: Paint, height: float) -> Shape:
    """A cutter painted with the sponge and filling that its cut will show."""
    sponge, count = recipe(*SPONGES, unlike=icing).matte("crumb"), int(rng.integers(2, 5))
    fillings = stripes((0, 0, 1), height * np.arange(1, count) / count * 0.95, 0.13 / count)
    return (
        knife.paint(sponge).paint(recipe(*CREAMS, unlike=sponge), fillings).paint(icing, above(height - 0.03))
    )


def _slice(rng: np.random.Generator, recipe: Recipe, icing: Paint, cream: Paint) -> Shape:
    length, height, angle_deg = rng.uniform(0.75, 0.9), rng.uniform(0.34, 0.52), rng.uniform(38, 55)
    whole = lathe(puck(length, height + 0.02, 0.04), 48).move(z=-0.02).paint(icing)
    piece = whole & _layered(rng, sector(angle_deg, 1.0).move(0.01, 0, -0.012), recipe, icing, height)
    piping = dollop(0.075, cream).move(x=length - 0.1, z=height)
    piece |= union(piping.turn(z=angle_deg * share) for share in (-0.32, -0.11, 0.11, 0.32))
    piece |= (dollop(0.1, cream) | garnish(rng, 0.085).move(z=0.09)).move(x=0.55 * length, z=height)
    piece = piece.move(x=-0.58 * length).turn(z=140)
    return piece | _plate(rng, 0.64 * length, round_section, stands=False) if rng.random() < 0.6 else piece


def _plate(rng: np.random.Generator, radius: float, section: Section, stands: bool = True) -> Shape:
    """A plate whose top is at z = 0, sometimes scalloped, and sometimes on a pedestal."""
    paint = any_colour(rng).glossy()
    profile = [(0.8 * radius, -0.04), (radius, -0.005), (radius, 0.02), (radius - 0.06, 0)]
    scalloped = section is round_section and rng.random() < 0.4
    plate = mould(profile, lobed(12, 0.07), 48) if scalloped else mould(profile, section, 32)
    if stands and rng.random() < 0.35:
        drop = rng.uniform(0.16, 0.26)
        plate |= lathe(
            [(0.25, -drop - 0.03), (0.24, -drop), (0.09, 0.04 - drop), (0.06, -0.1), (0.14, -0.03)]
        )
    return plate.paint(paint)


@toy("swirl", "iced", "tulip", "piped")
def cupcake(rng: np.random.Generator, plan: str) -> Shape:
    """A little cake in a pleated case, under a swirl, poured icing or rosettes, with a garnish."""
    recipe = Recipe(rng)
    radius, height = rng.uniform(0.34, 0.43), rng.uniform(0.3, 0.44)
    sponge = recipe(*SPONGES).matte("crumb")
    cream = recipe(*CREAMS, unlike=sponge)
    paper = any_colour(rng, cream)
    rise = rng.uniform(0.24, 0.34) if plan in ("iced", "tulip") else rng.uniform(0.12, 0.16)
    bulge = radius * {"iced": rng.uniform(1.05, 1.2), "tulip": 0.92}.get(plan, 1.0)
    crown = spline(
        [
            (0.6 * radius, -0.12),
            (0.85 * radius, -0.03),
            (bulge, 0.22 * rise),
            (0.72 * bulge, 0.76 * rise),
            (0, rise),
        ]
    )
    top = lathe(crown).paint(sponge)

    if plan == "swirl":
        frosting = swirl(rng, 0.93 * radius, cream).move(z=0.55 * rise)
    elif plan == "iced":
        frosting = _icing_cap(rng, crown).paint(cream.glossy())
    elif plan == "tulip":
        frosting = dollop(radius * rng.uniform(0.5, 0.62), cream).move(z=0.8 * rise)
    else:
        count = int(rng.integers(6, 9))
        frosting = dollop(0.36 * radius, cream).turn(y=18).move(x=0.62 * radius, z=0.7 * rise).around(count)
        frosting |= dollop(0.55 * radius, cream.mix("white", rng.uniform(0, 0.7))).move(z=rise + 0.04)
    summit = frosting.points[:, 2].max() - (0.01 if plan == "iced" else 0.08)
    top |= frosting | garnish(rng, rng.uniform(0.075, 0.1)).move(z=summit)
    if plan != "piped" and rng.random() < 0.7:
        top |= sprinkles(rng, frosting, 26, above(0.75 * rise))
    if rng.random() < 0.25:
        wafer = limb((0, 0, 0), (0, 0, summit + 0.12), 0.035).paint(sponge)
        wafer = wafer.paint("#5a3220", stripes((0.6, 0, 1), np.arange(0.15, 0.7, 0.09), 0.035))
        top |= wafer.turn(x=28, z=rng.uniform(0, 360))
    return _case(rng, radius, height, paper, plan == "tulip") | top.move(z=height)


def _case(rng: np.random.Generator, radius: float, height: float, paper: Paint, petals: bool) -> Shape:
    base, pleats = radius * rng.uniform(0.62, 0.8), int(rng.integers(14, 22))
    paper = paper.metallic() if rng.random() < 0.2 else paper
    if petals:
        count, flare = int(rng.integers(4, 8)), rng.uniform(0.14, 0.26)
        points = np.tile([1, 0.62, 0, 0.62], count)[:, None]
        around, up = np.pad(circle(1, 4 * count), ((0, 0), (0, 1))), np.array([0, 0, 1])
        tips = (radius + 0.03 + 0.45 * flare * points) * around + (height + 0.03 + flare * points) * up
        waist = radius * (0.93 + 0.07 * points) * around + 0.85 * height * up
        rings = [
            base * (0.9 + 0.1 * points) * around,
            waist,
            tips,
            tips - 0.025 * around,
            waist - 0.03 * around,
        ]
        return (
            skin(rings, crease_deg=35).paint(paper).blush(paper.mix("white", 0.6), above(height + 0.1), 0.3)
        )
    case = mould([(base, 0), (radius + 0.02, height)], lobed(pleats, 0.085), 2 * pleats, crease_deg=30).paint(
        paper
    )
    if rng.random() < 0.5:
        bands = height * np.array([[0.5], [0.3, 0.7], [0.2, 0.5, 0.8]][rng.integers(3)])
        case = case.paint(any_colour(rng, paper), stripes((0, 0, 1), bands, 0.3 * height / len(bands)))
    return case


def _icing_cap(rng: np.random.Generator, crown: np.ndarray) -> Shape:
    """A coat over the top of a dome with this profile, with drips at its edge."""
    upper = crown[crown[:, 0].argmax() :]
    along = np.linspace(0, 1, len(upper))
    edge = 0.36 - 0.34 * hem(rng, 9)
    around = circle(1, len(edge))

    def loop(at: np.ndarray, lift: float) -> np.ndarray:
        radii, heights = (np.interp(at, along, column) for column in upper.T)
        return np.column_stack([around * (radii + lift * (1 - at))[:, None], heights + lift * (0.3 + at)])

    rings = [loop(edge, -0.02), *(loop(edge + (0.85 - edge) * t, 0.032) for t in (0, 0.3, 0.65, 1))]
    return skin(rings, [(0, 0, 0), (0, 0, upper[-1, 1] + 0.04)], crease_deg=80)


@toy("ring", "cruller", "bitten", "beaded", "stack")
def donut(rng: np.random.Generator, plan: str) -> Shape:
    """A ring of dough with icing and sprinkles: smooth, twisted, bitten, made of balls, or one on another."""
    recipe = Recipe(rng)
    dough = recipe("#e0a558", "#d38f42", "#e9bd78", "#6b3f26").matte("crumb")
    icing = recipe(*CREAMS, unlike=dough).glossy()
    tube = rng.uniform(0.13, 0.175)
    radius = 0.5 - tube

    if plan == "cruller":
        shape = _cruller(rng, radius, tube).paint(dough)
        dipped = above(0.3 * tube) if rng.random() < 0.6 else beyond((1, 0, 0.4), 0)
        shape = shape.paint(icing, dipped)
        shape |= sprinkles(rng, shape, 22, dipped & above(0.4 * tube))
    elif plan == "beaded":
        count = int(rng.integers(8, 11))
        bead = ball(1.3 * 0.35 * np.sin(np.pi / count)).paint(dough).paint(icing, beyond((-0.2, 0, 1), 0.025))
        shape = bead.move(x=0.35).around(count)
        shape |= sprinkles(rng, shape, 18, above(0.07))
    elif plan == "stack":
        upper = _iced_ring(rng, radius, tube, dough, recipe(*CREAMS, unlike=icing).glossy(), 16).turn(z=25)
        upper = upper.turn(x=-rng.uniform(8, 20)).move(y=rng.uniform(0.15, 0.3), z=1.6 * tube)
        shape = (_iced_ring(rng, radius, tube, dough, icing, 0) | upper).scale(0.8)
    else:
        shape = _iced_ring(rng, radius, tube, dough, icing, 38)
    if plan == "bitten":
        shape -= bite(1.35 * tube, dough.mix("#fff0c8", 0.55)).move(x=0.52).turn(z=rng.uniform(-20, 90))
    elif plan == "ring":
        section = (round_section, heart_section, square_section, lobed(5, 0.2))[rng.integers(4)]
        shape = shape.warp(lambda x, y, z: (x * section(np.arctan2(y, x)), y * section(np.arctan2(y, x)), z))
    return shape.scale(1, 1, rng.uniform(0.82, 1.02))


def _torus(radius: float, tube: np.ndarray, angles: np.ndarray) -> Shape:
    """A ring through (around, across) grids of tube radii, and of angles up from the outer equator."""
    tube, angles = np.broadcast_arrays(tube, angles)
    x, y = circle(1, len(angles)).T[..., None] * (radius + tube * np.cos(angles))
    return skin(np.stack([x, y, tube * np.sin(angles)], axis=2), loop=True, crease_deg=80)


def _cruller(rng: np.random.Generator, radius: float, tube: float) -> Shape:
    ridges = int(rng.integers(6, 9))
    # The grid twists with the ridges, so that their crests follow its edges.
    across = np.linspace(0, 2 * np.pi, 3 * ridges, endpoint=False)
    turns = np.linspace(0, 2 * np.pi, 40, endpoint=False)[:, None] * rng.choice([-1, 1])
    return _torus(radius, tube * np.tile([1.04, 1.04, 0.76], ridges), across + turns)


def _iced_ring(
    rng: np.random.Generator, radius: float, tube: float, dough: Paint, icing: Paint, strands: int
) -> Shape:
    body = _torus(radius, np.full((24, 1), tube), np.linspace(0, 2 * np.pi, 12, endpoint=False)).paint(dough)
    body = body.blush(dough.mix("#fff0c8", 0.5), Region(lambda p: np.abs(p[:, 2] + 0.02) - 0.04, ()), 0.08)
    outer = rng.uniform(0.35, 0.6) - rng.uniform(0.3, 0.65) * hem(rng, 7)[:, None]
    inner = 2.75 + 0.08 * np.sin(np.linspace(0, 10 * np.pi, len(outer), endpoint=False))[:, None]
    shares = np.array([-0.03, 0.02, 0.2, 0.39, 0.58, 0.78, 0.98, 1.03, 0.5])
    lifts = np.array([-0.015, *[0.023] * 6, -0.015, -tube])
    coat = _torus(radius, tube + lifts, outer + shares * (inner - outer)).paint(icing)
    if not strands:
        return body | coat
    if rng.random() < 0.3:
        drizzle = stripes((1, rng.uniform(-1, 1), 0), np.linspace(-0.4, 0.4, rng.integers(4, 7)), 0.045)
        return body | coat.paint(any_colour(rng, icing).glossy(), drizzle)
    on_top = Region(lambda p: tube - np.hypot(np.hypot(p[:, 0], p[:, 1]) - radius, p[:, 2]), ())
    return body | coat | sprinkles(rng, coat, strands, on_top & above(0.6 * tube))
