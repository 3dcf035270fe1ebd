"""Bowls and plates."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    box,
    circle,
    cylinder,
    extrude,
    facets,
    lathe,
    natural,
    one_of,
    ring,
    rod,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.home.cutlery import fork, spoon
from lsme_env.scenes.toys.home.vessels import glaze, motif, patterned, radius_at, silhouette
from lsme_env.scenes.toys.moulds import Section, lobed, mould, outline, puck, round_section, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, timber

_BOWLS = {
    "cereal": [(0.45, 0), (0.74, 0.2), (0.93, 0.6), (1, 1)],
    "noodle": [(0.36, 0), (0.6, 0.22), (0.83, 0.62), (1, 1)],
    "mixing": [(0.42, 0), (0.76, 0.2), (0.95, 0.58), (1, 1)],
    "petal": [(0.36, 0), (0.66, 0.22), (0.84, 0.65), (1, 1)],
    "soup": [(0.55, 0), (0.88, 0.25), (1, 0.65), (0.95, 1)],
}
_WALL = 0.04
_Path = list[tuple[float, float]]


@toy(*_BOWLS)
def bowl(rng: np.random.Generator, plan: str) -> Shape:
    """A deep, patterned dish on a foot ring: empty, or with a meal and something to eat it with."""
    height = rng.uniform(0.42, 0.54) if plan == "mixing" else rng.uniform(0.31, 0.42)
    paint = glaze(rng)
    accent = any_colour(rng, paint).glossy()
    lining = pick(rng, paint, accent, accent.mix("white", 0.7))
    profile = silhouette(rng, _BOWLS[plan], 0.5, height)
    full = plan in ("cereal", "noodle", "soup") and rng.random() < 0.75
    level, rim = height * (0.72 if full else 0.12), profile[-1, 0]
    levels = level + (height + 0.01 - level) * np.linspace(0, 1, 2 if full else 6) ** 1.4
    inside = [(radius_at(profile, z) - _WALL, z) for z in levels]

    stand = rng.uniform(0.06, 0.1) if plan in ("noodle", "petal") else 0.03
    foot = lathe(np.add([(-0.04, 0), (-0.03, -stand), (0.02, -stand), (0, 0.02)], (profile[0, 0], 0)))
    foot = foot.paint(pick(rng, paint, accent))
    if plan == "petal":
        lobes = int(rng.integers(7, 12))
        body = mould(
            np.concatenate([profile, inside[::-1]]), lobed(lobes, rng.uniform(0.07, 0.13)), 6 * lobes
        )
        return body.paint(paint).blush(accent, above(0.85 * height), 0.5 * height) | foot
    body = patterned(rng, profile, paint, accent, 0.3) - lathe(inside).paint(lining)
    body |= foot | ring(rim - _WALL / 2, 0.03).move(z=height).paint(pick(rng, paint, accent))
    if plan == "soup":
        lug = ring(0.075, 0.027).scale(1, 1.3, 1).move(rim + 0.045, 0, 0.84 * height)
        body |= lug.paint(accent).mirror("x").turn(z=-48)
    if full:
        body |= _meal(rng, plan, inside[0][0] + 0.008, lining).move(z=level)
    if plan == "noodle":
        stick = rod((-0.42, -0.3, 0), (0.62, -0.26, 0), 0.014, 0.024).paint(timber(rng))
        body |= (stick | stick.turn(z=5).move(y=0.06)).move(z=height + 0.034).turn(z=125)
    elif full:
        tool = spoon(0.56, enamel(rng, paint)).turn(y=-32).move(0.2, 0, level + 0.01)
        body |= tool.turn(z=rng.uniform(130, 190))
    return body


def _meal(rng: np.random.Generator, plan: str, radius: float, lining: Paint) -> Shape:
    """Milk or broth, with hoops, noodles or vegetables afloat."""
    liquid = any_colour(rng, lining).mix("white", 0.75 if plan == "cereal" else 0.1).glossy()
    meal = cylinder(radius, 0.025).move(z=-0.01).paint(liquid)
    if plan == "noodle":
        coils = ring(0.1, 0.02).turn(x=14).move(0.13, 0, 0.03).around(5)
        return meal | coils.paint(natural(rng, "#f2d98a"))
    piece = ring(0.04, 0.022) if plan == "cereal" else box(0.07, 0.07, 0.05, 0.012)
    paints = [any_colour(rng, liquid) for _ in range(3)]
    return meal | union(
        piece.paint(paints[i % 3])
        .turn(x=15)
        .move((radius - 0.08) * np.sqrt((i + 0.5) / 11), 0, 0.022)
        .turn(z=137.5 * i)
        for i in range(11)
    )


@toy("dinner", "scalloped", "octagonal", "square", "platter")
def plate(rng: np.random.Generator, plan: str) -> Shape:
    """A shallow dish with a wide, patterned rim, often laid with cutlery or a breakfast."""
    paint = any_colour(rng).mix("white", pick(rng, 0.0, 0.2, 0.6)).glossy()
    accent = any_colour(rng, paint).glossy()
    well, rise = rng.uniform(0.29, 0.35), rng.uniform(0.065, 0.09)
    lobes = int(rng.integers(10, 15))
    sections: dict[str, tuple[Section, int]] = {
        "scalloped": (lobed(lobes, 0.07), 4 * lobes),
        "octagonal": (round_section, 8),
        "square": (square_section, 40),
    }
    section, sides = sections.get(plan, (round_section, 36))
    under: _Path = [
        (0.2, -0.025),
        (0.21, -0.045),
        (0.25, -0.045),
        (0.26, -0.025),
        (well + 0.06, rise - 0.055),
    ]
    edge: _Path = [(0.49, rise - 0.03), (0.505, rise - 0.012), (0.495, rise), (0.465, rise - 0.004)]
    top: _Path = [(well + 0.035, rise - 0.02), (well, 0.008), (well - 0.04, 0)]
    dish = mould(under + edge + top, section, sides, crease_deg=35).paint(paint)
    dish = dish.paint(
        pick(rng, paint, paint, accent.mix("white", 0.7)),
        facets(lambda x, y, z: (np.abs(z - 0.004) < 0.005) & (np.hypot(x, y) < 1.2 * well)),
    )
    dish = dish.paint(pick(rng, accent, accent, hardware(rng)), above(rise - 0.004))

    count = 8 if plan == "octagonal" else pick(rng, 8, 16, 16)
    dish |= _border(rng, section, count, (well + 0.5) / 2).move(z=rise - 0.014).paint(accent)
    setting = rng.random()
    if setting < 0.55:
        metal = pick(rng, hardware(rng), any_colour(rng, paint))
        laid = fork(0.5, metal).move(y=-0.12) | spoon(0.52, metal).move(-0.03, 0.12, 0.008)
        dish |= laid.turn(y=-8).move(x=-0.08, z=0.014).turn(z=rng.uniform(-25, 25))
    elif setting < 0.82:
        dish |= _breakfast(rng).turn(z=rng.uniform(0, 360))
    else:
        dish |= extrude(0.5 * well * motif(rng), 0.012).turn(z=180).paint(accent)
    if plan == "platter":
        dish = dish.scale(0.84, rng.uniform(1.12, 1.3), 1)
    # Propped up as on a dresser, because a level plate shows little but its edge.
    return dish.turn(y=24, z=40)


def _breakfast(rng: np.random.Generator) -> Shape:
    """A fried egg, a sausage and some peas."""
    egg = mould(puck(0.15, 0.03, 0.012), lobed(4, 0.12), 20).move(z=-0.005).paint("ivory")
    egg |= button(0.06, 0.04).move(z=0.028).paint(one_of(rng, "#ffb81c").glossy())
    sausage = sweep([(-0.14, 0.13, 0.03), (-0.02, 0.19, 0.03), (0.12, 0.18, 0.03)], 0.042)
    peas = (
        button(0.028, 0.035, 7).move(0.05, 0, 0.005).around(5).move(0.17, -0.03).paint(one_of(rng, "#5cab3c"))
    )
    return egg.move(-0.07, -0.08) | sausage.paint(natural(rng, "#a5522c").glossy()) | peas


def _border(rng: np.random.Generator, section: Section, count: int, radius: float) -> Shape:
    """A ring of small motifs or dots on a plate's rim."""
    figure = extrude(pick(rng, 0.045 * motif(rng), circle(0.03, 8), circle(0.042, 4)), 0.022).turn(y=-7)
    reaches = radius * np.linalg.norm(outline(section, count), axis=1)
    return union(figure.move(reach).turn(z=360 * i / count) for i, reach in enumerate(reaches))
