"""Things that float."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    cylinder,
    natural,
    rod,
    stripes,
    union,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.boat_parts import Hull, funnel, lifebelt, mast, sail, scuttles
from lsme_env.scenes.toys.vehicles.chassis import cockpit
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, livery, pane, slab


def _canvas(rng: np.random.Generator) -> tuple[Paint, Paint]:
    cloth = natural(rng, "white", "ivory").mix("white", rng.uniform(0, 0.5))
    return cloth, any_colour(rng, cloth)


def _sailboat(rng: np.random.Generator, paints: Livery) -> Shape:
    lines = Hull(rng.uniform(0.17, 0.23), rng.uniform(0.15, 0.2), rng.uniform(0.45, 0.7), 2.2, 0.04)
    x, height, boom = rng.uniform(0.02, 0.12), rng.uniform(0.55, 0.75), lines.depth + 0.1
    canvas, bands = _canvas(rng), int(rng.choice([0b101010, 0b000110, 0b110000, 0b010100]))
    foot, head = x + rng.uniform(0.36, 0.46), rng.choice([0.02, 0.02, 0.2])
    main = sail(canvas, foot, head, height, 0, bands) | rod((0, 0, 0), (-foot - 0.02, 0, 0), 0.018).paint(
        paints.trim
    )
    jib = sail(canvas[::-1], 0.42 - x, 0.02, height, x - 0.455, 0).move(0.47, z=lines.top(0.47) - 0.005)
    rig = main.turn(z=rng.uniform(-22, 0)).move(x, z=boom) | jib
    rig |= mast(paints.trim, paints.accent, height + 0.26, 0.018).move(x, z=lines.depth - 0.05)
    house = box(0.3, lines.half_beam, 0.12, 0.03).move(-0.03, z=lines.depth - 0.005).paint(paints.accent)
    house |= union(
        pane(0.019, paints.glass).place((at, lines.half_beam / 2, lines.depth + 0.015), (0, 1, 0))
        for at in (-0.1, -0.03, 0.04)
    ).mirror()
    keel = slab([(-0.2, 0.03), (0.16, 0.03), (0.02, -0.08), (-0.17, -0.08)], 0.035, 0.03, 0.01)
    rudder = slab([(-0.44, 0.02), (-0.48, lines.depth), (-0.52, lines.depth), (-0.56, 0)], 0.026)
    return lines.build(rng, paints) | rig | house | (keel | rudder).paint(paints.accent)


def _tug(rng: np.random.Generator, paints: Livery) -> Shape:
    lines = Hull(
        rng.uniform(0.23, 0.29), rng.uniform(0.2, 0.25), 0.45, rng.uniform(2.6, 3.6), rng.uniform(0.06, 0.11)
    )
    hull, deck, width = lines.build(rng, paints), lines.depth, 1.15 * lines.half_beam
    house = box(0.5, width, 0.22, 0.04).move(-0.04, z=deck + 0.02).paint(paints.second)
    roof = deck + rng.uniform(0.28, 0.35)
    bridge = cabin(
        (-0.02, 0.2),
        (deck, deck + 0.16, roof),
        width - 0.03,
        paints.second,
        paints.glass,
        (0, rng.uniform(-0.1, 0.15)),
        1,
        0.04,
    )
    bridge |= box(0.29, width + 0.03, 0.04, 0.018).move(0.09, z=roof).paint(paints.accent)
    stack = (
        funnel(paints, rng.uniform(0.06, 0.085), rng.uniform(0.2, 0.3))
        .turn(y=-rng.uniform(0, 10))
        .move(-0.16, z=deck + 0.12)
    )
    if rng.random() < 0.5:
        sides = scuttles(hull, paints, np.array([-0.2, 0, 0.2]), 0.68 * deck, 0.034)
    else:
        sides = lifebelt(0.05).move(*hull.hit((-0.05, 0, 0.72 * deck), (0, 1, 0))[0]).move(y=0.012).mirror()
    bollard = cylinder(0.022, 0.12, 0.032).move(0.34, z=deck).paint(paints.trim)
    flag = mast(paints.trim, paints.main, 0.17, 0.012).move(0.1, z=roof)
    windows = scuttles(house, paints, np.array([-0.18, -0.06, 0.08]), deck + 0.065, 0.03)
    return hull | house | bridge | stack | sides | bollard | flag | windows


def _liner(rng: np.random.Generator, paints: Livery) -> Shape:
    lines = Hull(rng.uniform(0.14, 0.19), rng.uniform(0.17, 0.21), 0.5, 2.4, 0.04, 0.02)
    parts, z = [lines.build(rng, paints)], lines.depth - 0.01
    parts.append(scuttles(parts[0], paints, np.linspace(-0.3, 0.24, 5), 0.68 * lines.depth, 0.021))
    for tier in range(rng.integers(2, 4)):
        length, width = 0.62 - 0.09 * tier, 1.4 * lines.half_beam - 0.035 * tier
        house = box(length, width, 0.12, 0.024).move(z=0.018).paint(paints.second)
        glass = union(
            box(0.04, width + 0.008, 0.028).move(x) for x in np.linspace(-0.38, 0.38, 6 - tier) * length
        )
        glass |= box(length + 0.008, width - 0.07, 0.026)
        parts.append((house | glass.move(z=0.04).paint(paints.glass)).move(-0.07, z=z))
        z += 0.075
    count = rng.integers(1, 4)
    stack = funnel(paints, 0.07 - 0.009 * count, rng.uniform(0.12, 0.18)).scale(1.2, 1, 1).turn(y=-10)
    parts += [stack.move(-0.08 + 0.135 * (i - (count - 1) / 2), z=z) for i in range(count)]
    return union(parts) | mast(paints.trim, paints.accent, 0.28, 0.012).move(0.37, z=lines.depth - 0.03)


def _speedboat(rng: np.random.Generator, paints: Livery) -> Shape:
    lines = Hull(rng.uniform(0.19, 0.24), rng.uniform(0.16, 0.2), 0.88, rng.uniform(1.8, 2.4), 0.03)
    deck, side = lines.depth, 0.72 * lines.half_beam
    foredeck = (
        ball(0.27, side, 0.065)
        .move(0.13, z=deck - 0.01)
        .paint(paints.main)
        .paint(paints.accent, stripes((0, 1, 0), 0, 0.07))
    )
    if rng.random() < 0.4:
        top = cabin(
            (-0.24, 0.14),
            (deck - 0.05, deck + 0.06, deck + 0.19),
            1.75 * side,
            paints.second,
            paints.glass,
            (0.15, 0.8),
            2,
        )
        top |= lifebelt(0.045).turn(x=90).move(-0.03, z=deck + 0.198) | mast(
            paints.trim, paints.accent, 0.16, 0.012
        ).move(-0.15, z=deck + 0.17)
    else:
        screen = box(0.022, 2 * side, 0.17, 0.01).paint(paints.trim) | box(
            0.028, 2 * side - 0.04, 0.13
        ).paint(paints.glass)
        top = screen.turn(y=-32).move(0.0, z=deck + 0.065) | cockpit(
            paints._replace(second=paints.accent), -0.3, deck + 0.04, side
        )
    motor = box(0.14, 0.1, 0.1, 0.035).move(-0.51, z=deck + 0.05).paint(paints.accent)
    motor |= box(0.05, 0.035, deck + 0.03).move(-0.52, z=deck / 2).paint(paints.dark)
    screw = box(0.02, 0.035, 0.06).move(z=0.028).around(3, "x").move(-0.552, z=0.02).paint(paints.trim)
    return lines.build(rng, paints) | foredeck | top | motor | screw


def _rowboat(rng: np.random.Generator, paints: Livery) -> Shape:
    depth = rng.uniform(0.18, 0.23)
    lines = Hull(
        rng.uniform(0.2, 0.27),
        depth,
        rng.uniform(0.3, 0.75),
        rng.uniform(2.1, 3),
        rng.uniform(0.04, 0.1),
        0.62 * depth,
    )
    hull = lines.build(rng, paints)
    timber = paints.accent.matte("wood")
    benches = Shape()
    for x in (-0.27, 0.0, 0.24)[: rng.integers(2, 4)]:
        edge, _ = hull.hit((x + 0.03 * np.sign(x), 0, 0.8 * depth), (0, 1, 0))
        benches |= box(0.1, 2 * edge[1] - 0.03, 0.028).move(x, z=0.82 * depth).paint(timber)
    oar = rod((0, -0.16, 0), (0, 0.2, 0), 0.016).paint("burlywood") | ball(0.05, 0.11, 0.016).turn(y=50).move(
        y=0.25
    ).paint(timber)
    oar = oar.turn(x=-18, z=rng.uniform(15, 55)) | ball(0.03).paint(paints.trim)
    oars = oar.move(-0.03, lines.half_beam - 0.005, depth + 0.016).mirror()
    belt = lifebelt(0.05).turn(z=90).move(-0.505, z=0.7 * depth) if lines.stern > 0.45 else Shape()
    return hull | benches | oars | belt


def _galleon(rng: np.random.Generator, paints: Livery) -> Shape:
    lines = Hull(rng.uniform(0.19, 0.23), rng.uniform(0.21, 0.25), 0.7, 2.8, rng.uniform(0.07, 0.11))
    hull, deck = lines.build(rng, paints), lines.depth
    castle = cabin(
        (-0.49, -0.27),
        (deck - 0.05, deck + 0.06, deck + 0.15),
        1.3 * lines.half_beam,
        paints.main,
        paints.glass,
        (0, 0),
        2,
        0.035,
    )
    canvas, bands, spar = (
        _canvas(rng),
        int(rng.choice([0, 0b101010, 0b001100])),
        natural(rng, "sienna").matte("wood"),
    )
    rig = rod((0.36, 0, lines.top(0.36) - 0.04), (0.63, 0, lines.top(0.5) + 0.07), 0.016).paint(spar)
    for x, height in ((-0.08, 0.68), (0.22, 0.52)) if rng.random() < 0.65 else ((0.03, 0.7),):
        rig |= mast(spar, paints.accent, height + 0.05, 0.019).move(x, z=deck - 0.05)
        tiers = 2 if height > 0.6 and rng.random() < 0.6 else 1
        drop = (height - 0.21) / tiers
        for tier in range(tiers):
            width = height * (0.68 - 0.18 * tier)
            sheet = sail(canvas, width, 0.85 * width, drop - 0.02, -0.075 * width, bands).move(width / 2)
            yard = rod((-0.48 * width, 0.008, drop - 0.02), (0.48 * width, 0.008, drop - 0.02), 0.016).paint(
                spar
            )
            rig |= (sheet | yard).turn(z=-90).move(x + 0.012, z=deck + 0.11 + tier * drop)
    return (
        hull
        | castle
        | rig
        | scuttles(hull, paints._replace(glass=paints.dark), np.linspace(-0.24, 0.2, 3), 0.7 * deck, 0.03)
    )


_BOATS = {
    "sailboat": _sailboat,
    "tug": _tug,
    "liner": _liner,
    "speedboat": _speedboat,
    "galleon": _galleon,
    "rowboat": _rowboat,
}


@toy(*_BOATS)
def boat(rng: np.random.Generator, plan: str) -> Shape:
    """A hull driven by sails, steam, a motor or oars."""
    return _BOATS[plan](rng, livery(rng, "white", "navy", "firebrick", "peru"))
