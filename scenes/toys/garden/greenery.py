"""The parts of plants: ground to stand on, and the trunk and crown of each kind of tree."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    cylinder,
    extrude,
    lathe,
    limb,
    natural,
    one_of,
    ring,
    skin,
    spline,
    spots,
    sweep,
    union,
)

LEAF_GREENS = ("forestgreen", "#5cab3c", "#2f7d4a", "#8cc63f")


def ruffled(profile: list[tuple[float, float]], lobes: int, depth: float, droop: float = 0.0) -> Shape:
    """A lathed shape whose widest parts wave in and out, and hang lower where they reach farther."""
    angles = np.linspace(0, 2 * np.pi, 4 * lobes, endpoint=False)
    radii, heights = np.array(profile).T[..., None]
    waves = np.cos(lobes * angles) * (radii / radii.max()) ** 2
    reach = radii * (1 + depth * waves)
    rings = np.stack([reach * np.cos(angles), reach * np.sin(angles), heights - droop * waves], axis=2)
    return skin(rings, crease_deg=75)


def lawn(rng: np.random.Generator, radius: float) -> Shape:
    """A low mound with tufts of grass, around the foot of a plant."""
    turf = natural(rng, *LEAF_GREENS)
    profile = [(0.93 * radius, -0.04), (radius, -0.01), (0.85 * radius, 0.03), (0.3 * radius, 0.06)]
    mound = ruffled(profile, 6, rng.uniform(0, 0.025)).paint(turf.matte("fur"))
    blade = lathe([(0.022, 0), (0.022, 0.07), (0, rng.uniform(0.13, 0.19))], 4, crease_deg=100)
    tuft = blade.paint(turf.mix("yellow", 0.2)).turn(y=24).around(3).move(x=0.78 * radius)
    return mound | union(tuft.turn(z=angle + rng.uniform(0, 60)) for angle in (0, 120, 240))


def flowerpot(rng: np.random.Generator, radius: float, depth: float) -> Shape:
    """A glazed pot that hangs below its soil, which is at about z = 0."""
    paint = any_colour(rng).glossy()
    pot = cylinder(0.72 * radius, depth, top=radius, round=0.015).paint(paint).move(z=0.01 - depth)
    return pot.paint(one_of(rng, "#46301f").matte("crumb"), above(0.005)) | ring(radius, 0.025).paint(paint)


def footing(rng: np.random.Generator, girth: float, bark: Paint) -> Shape:
    """What a trunk that starts at the origin stands on."""
    kind, radius = rng.integers(5), rng.uniform(0.16, 0.22)
    if kind == 0:
        return flowerpot(rng, radius, rng.uniform(0.12, 0.19))
    if kind == 1:
        return cylinder(radius, 0.06, round=0.02).paint(any_colour(rng).grained("wood")).move(z=-0.04)
    flare = [(girth + 0.05, -0.02), (girth + 0.045, 0.01), (1.3 * girth, 0.05), (0.7 * girth, 0.15)]
    roots = ruffled(flare, int(rng.integers(5, 7)), 0.38).paint(bark)
    return roots | lawn(rng, radius + 0.07).move(z=-0.03) if kind == 2 else roots


def _trunk(top: tuple[float, float, float], bow: float, girth: float) -> Shape:
    """A tapering trunk from the origin, bowed along x."""
    middle = np.array(top) / 2 + (bow, 0, 0)
    return sweep(
        [(0, 0, -0.012), (0, 0, 0.07), middle, top], girth * np.array([1.2, 1.08, 0.85, 0.7]), blunt=True
    )


def _puff(rng: np.random.Generator, radius: float, leaves: Paint, squash: float = 0.9) -> Shape:
    """One clump of foliage, sunlit on top."""
    tint = leaves.mix("white" if rng.random() < 0.5 else "black", rng.uniform(0, 0.14))
    # Clumps hide much of each other's outline, so they can be coarser than a lone ball.
    clump = ball(0.5 * radius).scale(2, 2, 2 * squash).paint(tint)
    return clump.blush(tint.mix("lightyellow", 0.3), above(0.7 * squash * radius), 1.5 * radius)


def berry(radius: float) -> Shape:
    """A small ball, half sunk in whatever it is placed on."""
    return ball(0.03).scale(radius / 0.03).move(z=0.2 * radius)


def _fruit(rng: np.random.Generator, crown: Shape, leaves: Paint, lowest: float) -> Shape:
    """Fruit, baubles or blossom over a crown, or nothing."""
    kind, paint = rng.integers(4), any_colour(rng, leaves)
    if kind == 0:
        return Shape()
    item = berry(rng.uniform(0.036, 0.05)).paint(paint.glossy())
    if kind == 1:
        angles = np.linspace(0, 2 * np.pi, 15, endpoint=False)
        petals = np.resize([0.028, 0.058, 0.058], 15)[:, None] * np.column_stack(
            [np.cos(angles), np.sin(angles)]
        )
        item = skin([np.pad(petals, ((0, 0), (0, 1)), constant_values=0.02)], [(0, 0, -0.04), (0, 0, 0.02)])
        item = item.paint(paint.mix("white", 0.5)).blush("gold", spots((0, 0, 0.02), 0.016), 0.02)
    return union(item.place(*site) for site in crown.scatter(rng, 10, 0.17, above(lowest)))


def oak(rng: np.random.Generator, girth: float, bark: Paint, leaves: Paint) -> Shape:
    """Forking boughs under a broad, billowing crown."""
    fork, spread, count = rng.uniform(0.22, 0.36), rng.uniform(0.2, 0.3), int(rng.integers(5, 7))
    level, core = fork + rng.uniform(0.24, 0.3), rng.uniform(0.22, 0.27)
    wood, crown = (
        _trunk((0, 0, level), rng.uniform(0, 0.04), girth),
        _puff(rng, core, leaves).move(z=level + 0.17),
    )
    for i in range(count):
        angle, z = 360 * i / count + rng.uniform(-12, 12), level + rng.uniform(-0.04, 0.09)
        crown |= _puff(rng, rng.uniform(0.15, 0.21), leaves).move(x=spread, z=z).turn(z=angle)
        if i % 2 == 0:
            path = [(0, 0, fork - 0.05), (0.6 * spread, 0, fork + 0.09), (spread, 0, z)]
            wood |= sweep(path, [0.6 * girth, 0.45 * girth, 0.03], blunt=True).turn(z=angle)
    return wood.paint(bark).fuse() | crown | _fruit(rng, crown, leaves, level - 0.08)


def fir(rng: np.random.Generator, girth: float, bark: Paint, leaves: Paint) -> Shape:
    """Scalloped tiers, sometimes snowy or trimmed with a star."""
    count, bottom, widest = int(rng.integers(3, 6)), rng.uniform(0.2, 0.3), rng.uniform(0.27, 0.42)
    step, lobes, frill = 0.72 / (count + 0.6), int(rng.integers(7, 10)), rng.uniform(0.02, 0.1)
    frost = leaves.mix("white", rng.choice([0.25, 0.9]))
    crown = Shape()
    for i in range(count):
        radius, rise = widest * (1 - 0.75 * i / count), 1.75 * step
        profile = [(0.3 * radius, 0.04), (0.95 * radius, 0), (radius, 0.025), (0.62 * radius, 0.4 * rise)]
        tier = ruffled(
            [*profile, (0.02 if i == count - 1 else 0.2 * radius, rise)], lobes, frill, 0.22 * frill
        )
        tier = tier.paint(leaves).blush(
            frost, ~spots((0, 0, rise / 2), 0.9 * radius, (1, 1, 9)), 0.3 * radius
        )
        crown |= tier.turn(z=180 * i / lobes).move(z=bottom + i * step)
    plain = _trunk((0, 0, bottom + 0.1), 0, girth).paint(bark) | crown
    if rng.random() < 0.55:
        return plain
    angles = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    points = np.resize([0.1, 0.048], 10)[:, None] * np.column_stack([np.sin(angles), np.cos(angles)])
    star = extrude(points, 0.045, 0.012).paint(one_of(rng, "gold", "silver").metallic()).turn(x=90)
    bauble = berry(0.04)
    sites = [
        crown.hit((0, 0, bottom + z), (np.cos(2.4 * i), np.sin(2.4 * i), 0))
        for i, z in enumerate(np.linspace(0.06, 0.55, 9))
    ]
    baubles = union(bauble.paint(any_colour(rng, leaves).glossy()).place(*site) for site in sites)
    return plain | baubles | star.move(z=crown.points[:, 2].max() + 0.015)


def palm(rng: np.random.Generator, girth: float, bark: Paint, leaves: Paint) -> Shape:
    """A leaning, ringed trunk with arching fronds and coconuts."""
    height, lean, count = rng.uniform(0.6, 0.85), rng.uniform(0.02, 0.28), int(rng.integers(6, 9))
    length, width, droop = rng.uniform(0.38, 0.5), rng.uniform(0.08, 0.12), rng.uniform(0.8, 1.3)
    levels = np.linspace(-0.012, height, 7)
    rings = [
        (girth * scale * (1.15 - 0.4 * z), z + dz)
        for z in levels[1:]
        for scale, dz in ((1.2, -0.015), (0.9, 0))
    ]
    trunk = lathe([(girth, levels[0]), *rings], 10, crease_deg=45).paint(bark)
    trunk = trunk.warp(lambda x, y, z: (x + lean * (z / height) ** 2, y, z))

    along = np.linspace(0, 1, 12)
    widths = width * np.sin(np.pi * (0.08 + 0.89 * along)) ** 0.7 * np.resize([1, rng.uniform(0.6, 0.9)], 12)
    sections = [
        [
            (length * t, -w, -0.4 * w),
            (length * t, 0, -0.014),
            (length * t, w, -0.4 * w),
            (length * t, 0, 0.018),
        ]
        for t, w in zip(along, widths, strict=True)
    ]
    frond = skin(sections, crease_deg=70).paint(leaves)
    frond = frond.blush(leaves.mix("yellow", 0.35), ~spots((0, 0, 0), 0.9 * length), length)
    frond = frond.warp(lambda x, y, z: (x, y, z + 0.75 * x - droop * x * x / length))
    crown = union(frond.turn(y=rng.uniform(-8, 12), z=360 * i / count) for i in range(count))
    crown |= frond.scale(0.75).turn(y=-32, z=25).around(3) | berry(0.055).paint(leaves)
    nut = berry(rng.uniform(0.045, 0.06)).paint(natural(rng, "#5b3a1e").matte("fur"))
    crown |= nut.move(x=0.7 * girth + 0.025, z=-0.06).around(int(rng.integers(3, 5)))
    return trunk | crown.place((lean, 0, height), (lean, 0, 1))


def poplar(rng: np.random.Generator, girth: float, bark: Paint, leaves: Paint) -> Shape:
    """A tall flame of foliage, with a side branch."""
    bottom, radius = rng.uniform(0.26, 0.38), rng.uniform(0.15, 0.25)
    height, taper = 1 - bottom, rng.uniform(0.45, 0.8)
    profile = [(0, 0), (0.75, 0.07), (1, 0.3), (taper, 0.72), (0.25, 0.96), (0, 1)]
    core = lathe(spline(np.array(profile) * (0.85 * radius, height)), 12).paint(leaves).move(z=bottom)
    crown = core
    for i, t in enumerate(np.linspace(0.14, 0.8, 9)):
        point, normal = core.hit((0, 0, bottom + t * height), (np.cos(2.4 * i), np.sin(2.4 * i), 0))
        size = radius * rng.uniform(0.5, 0.62) * (1.1 - 0.45 * t)
        crown |= _puff(rng, size, leaves, 1.3).move(*(point - 0.4 * size * normal))
    tip = (radius + 0.07, 0, bottom - 0.02)
    wood = _trunk((0, 0, bottom + 0.1), rng.uniform(0, 0.03), girth) | limb(
        (0, 0, 0.45 * bottom), tip, 0.03, 0.02
    )
    twig = _puff(rng, rng.uniform(0.07, 0.1), leaves).move(*tip)
    return wood.paint(bark).fuse() | crown | twig | _fruit(rng, crown, leaves, bottom + 0.05)


def bonsai(rng: np.random.Generator, girth: float, bark: Paint, leaves: Paint) -> Shape:
    """A winding trunk whose boughs each carry a flat cloud of leaves."""
    height, sway, count = rng.uniform(0.62, 0.78), rng.uniform(0.05, 0.13), int(rng.integers(2, 4))
    squash = rng.uniform(0.55, 0.85)
    spine = np.array(
        [(0, 0, -0.012), (0, 0, 0.08), (sway, 0, 0.38 * height), (-sway, 0, 0.72 * height), (0, 0, height)]
    )
    wood = sweep(spine, girth * np.array([1.15, 1, 0.8, 0.6, 0.45]), blunt=True)

    def cloud(radius: float) -> Shape:
        rim = _puff(rng, 0.66 * radius, leaves, squash).move(x=0.5 * radius).around(3)
        return (rim | _puff(rng, 0.7 * radius, leaves, squash).move(z=0.3 * radius)).turn(
            z=rng.uniform(0, 90)
        )

    crown = cloud(rng.uniform(0.19, 0.25)).move(z=height + 0.02)
    for start, angle in [(spine[2], -25), (spine[3] - (0, 0, 0.03), 190), (spine[2], 95)][:count]:
        reach, rise = rng.uniform(0.24, 0.32), rng.uniform(0.07, 0.14)
        bough = sweep(
            [(0, 0, 0), (0.65 * reach, 0, 0.015), (reach, 0, rise)], [0.042, 0.032, 0.026], blunt=True
        )
        wood |= bough.turn(z=angle).move(*start)
        crown |= cloud(rng.uniform(0.13, 0.17)).move(x=reach, z=rise + 0.02).turn(z=angle).move(*start)
    return wood.paint(bark).fuse() | crown
