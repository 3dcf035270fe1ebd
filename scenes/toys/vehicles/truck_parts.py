"""The cabs of trucks, and their loads. A load stands on z = 0, centred on the origin."""

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    any_colour,
    ball,
    box,
    colour,
    cylinder,
    facets,
    hull,
    lathe,
    one_of,
    region,
    ring,
    rod,
    rounded,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.vehicles.chassis import bumper, grille
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, lens, pane, slab


def cab(
    rng: np.random.Generator, paints: Livery, back: float, bonnet: float, width: float, deck: float
) -> Shape:
    """A cab from x = `back` to 0.5, of which the length `bonnet` is engine."""
    waist, front, side = deck + rng.uniform(0.11, 0.15), 0.5 - bonnet, width / 2
    roof, floor = waist + rng.uniform(0.17, 0.23), deck - 0.1
    lower = box(front - back, width, waist - floor, 0.03).move((front + back) / 2, z=(waist + floor) / 2)
    if bonnet:
        nose = box(bonnet + 0.1, width - 0.12, waist - floor - 0.02, 0.034)
        lower |= nose.move(0.45 - bonnet / 2, z=(waist + floor) / 2 - 0.003)
        lower |= box(bonnet + 0.04, width + 0.01, 0.14, 0.034).move(0.47 - bonnet / 2, z=deck - 0.02)
    upper = paints.accent if rng.random() < 0.25 else paints.main
    rake, levels = (0, rng.uniform(0.08, 0.3)), (waist - 0.06, waist + 0.01, roof)
    room = cabin(
        (back + 0.008, front - 0.025),
        levels,
        width - 0.02,
        upper,
        paints.glass,
        rake,
        1,
        rng.uniform(0.04, 0.07),
    )
    lamp = lens(0.04, paints.trim, colour("#fff3b0").glossy(), 0.05).place(
        (0.497, side - 0.06, deck), (1, 0, 0)
    )
    mirror = box(0.022, 0.06, 0.07).move(front - 0.06, side + 0.012, waist + 0.05).paint(paints.dark)
    extra = rng.integers(3)
    if extra == 0:
        paired = (
            cylinder(0.028, 0.055, 0.024)
            .move(back + 0.1, 0.1, roof - 0.015)
            .paint(one_of(rng, "orange", "dodgerblue").glossy())
        )
    elif extra == 1:
        pipe = np.array([(0, 0, deck - 0.02), (0, 0, roof), (-0.035, 0, roof + 0.07)]) + np.array(
            [back + 0.02, side + 0.005, 0]
        )
        paired = sweep(pipe, 0.02, blunt=True).paint(paints.trim)
    else:
        paired = Shape()
    radiator = grille(rng, paints, width - 0.22, waist - deck + 0.02).move(0.49, z=(waist + deck) / 2 - 0.04)
    face = radiator | bumper(paints, 0.495, side - 0.025, deck - 0.085, 0.032)
    return lower.paint(paints.main) | room | face | (lamp | mirror | paired).mirror()


def tipper(rng: np.random.Generator, paints: Livery, length: float, width: float) -> Shape:
    """A ribbed skip, sometimes raised and sometimes full of rocks."""
    half, height = length / 2, rng.uniform(0.2, 0.28)
    side = np.array([(0.06 - half, 0), (half - 0.02, 0), (half, height), (-half - 0.05, height)])
    skip = slab(side, width, 0.03, 0.015) | box(length + 0.07, width + 0.04, 0.035, 0.012).move(
        -0.025, z=height - 0.01
    )
    skip |= union(
        box(0.03, width + 0.025, height - 0.03).move(x, z=height / 2)
        for x in np.linspace(-0.6, 0.7, 4) * half
    )
    hollow = slab(side * (0.88, 1.1) + (-0.005, 0.03), width - 0.06)
    skip = skip.paint(paints.second) - hollow.paint(paints.second.mix("black", 0.2))
    if rng.random() < 0.55:
        stone = one_of(rng, "grey", "tan", "sienna").matte("crumb")
        for x, y in np.ndindex(3, 2):
            rock = hull(ball(0.115).points[::7] * rng.uniform(0.8, 1.15, 3), crease_deg=10).turn(
                *rng.uniform(0, 180, 3)
            )
            skip |= rock.move((x - 1) * 0.28 * length, (y - 0.5) * 0.36 * width, height - 0.02).paint(stone)
        skip |= box(0.85 * length, width - 0.04, 0.06).move(-0.01, z=height - 0.06).paint(stone)
    tilt = rng.choice([0, 0, 14, 24])
    ram = rod((0.1, 0, -0.02), (0.05, 0, 0.01 + (half + 0.01) * np.tan(np.radians(tilt))), 0.025).paint(
        paints.trim
    )
    return skip.move(half - 0.08).turn(y=-tilt).move(0.08 - half) | ram


def van(rng: np.random.Generator, paints: Livery, length: float, width: float) -> Shape:
    """A tall box with back doors, and stripes or a badge."""
    height = rng.uniform(0.36, 0.48)
    body = box(length, width + 0.02, height, rng.uniform(0.02, 0.06)).move(z=height / 2).paint(paints.second)
    mark = any_colour(rng, paints.second)
    if rng.random() < 0.5:
        slant = rng.choice([0, 0.5])
        body = body.paint(mark, stripes((slant, 0, 1), height * np.array([0.35, 0.55]), 0.055))
    else:
        points = rng.choice([5, 6, 12])
        angles, radii = np.arange(2 * points) * np.pi / points, np.tile([0.11, 0.055], points)
        star = slab(radii[:, None] * np.column_stack([np.sin(angles), np.cos(angles)]), width + 0.046)
        disc = lathe([(0.135, -width / 2 - 0.016), (0.135, width / 2 + 0.016)], 20).turn(x=90)
        body |= (disc.paint(mark) | star.paint(paints.second)).move(z=height / 2)
    door = (
        box(0.02, width / 2 - 0.06, height - 0.11)
        .move(y=width / 4 - 0.022)
        .paint(paints.second.mix("white", 0.35))
    )
    bolt = rod((-0.012, 0.04, -0.1), (-0.012, 0.04, 0.1), 0.01).paint(paints.trim)
    return body | (door | bolt).mirror().move(-length / 2, z=height / 2)


def tanker(rng: np.random.Generator, paints: Livery, length: float, width: float) -> Shape:
    """A banded tank on cradles, with hatches on top."""
    half, radius = length / 2, rng.uniform(0.16, 0.2)
    profile = rounded(
        [(0, -half), (radius, 0.02 - half), (radius, half - 0.02), (0, half)], 0.08, closed=False
    )
    shell = paints.second.metallic() if rng.random() < 0.4 else paints.second
    bands = stripes((1, 0, 0), (-0.2 * half, 0.2 * half), 0.04)
    tank = lathe(profile, 16).turn(y=90).scale(1, rng.uniform(1, 1.15), 1).paint(shell)
    tank = tank.paint(paints.accent, bands if rng.random() < 0.5 else stripes((0, 0, 1), 0, 0.09))
    hatch = cylinder(0.055, 0.06, 0.048).move(0.45 * half, z=2 * radius - 0.015).paint(paints.trim)
    cradle = box(0.06, width - 0.08, 0.11).move(0.55 * half, z=0.04).paint(paints.dark)
    return tank.move(z=radius + 0.01) | (hatch | cradle).mirror("x")


def mixer(rng: np.random.Generator, paints: Livery, length: float, width: float) -> Shape:
    """A tilted concrete drum with a spiral stripe and a chute."""
    radius, half = width * rng.uniform(0.44, 0.5), length / 2
    profile = [(0.5, -0.92), (1, -0.5), (1, 0.05), (0.45, 0.95)]
    drum = lathe(rounded(np.multiply(profile, (radius, half)), 0.05, closed=False), 18).paint(paints.second)
    pitch = rng.uniform(14, 22)
    spiral = region(lambda p: 0.05 * (np.sin(pitch * p[:, 2] + np.arctan2(p[:, 1], p[:, 0])) + 0.4), 0.12)
    drum = drum.paint(any_colour(rng, paints.second), spiral)
    drum |= lens(0.52 * radius, paints.trim, paints.dark).move(z=0.95 * half)
    stands = box(0.05, 0.16, 0.2).move(half - 0.04, z=0.09) | box(0.06, 0.18, 0.26).move(0.08 - half, z=0.12)
    chute = sweep([(0.06 - half, 0, 0.18), (-half - 0.08, 0, 0.06)], 0.025, flat=2.2, blunt=True)
    return drum.turn(y=-72).move(z=radius + 0.035) | (stands | chute).paint(paints.main)


def fire_engine(rng: np.random.Generator, paints: Livery, length: float, width: float) -> Shape:
    """Lockers and a hose under a raised ladder."""
    height, reach = rng.uniform(0.2, 0.26), length + rng.uniform(0.1, 0.25)
    body = box(length, width, height, 0.03).move(z=height / 2).paint(paints.main)
    locker = box(0.23 * length, width + 0.014, 0.55 * height).move(z=0.55 * height).paint(paints.trim)
    hose = (ring(0.052, 0.02).paint(paints.second) | pane(0.035, paints.trim)).turn(x=-90)
    rails = box(reach, 0.024, 0.04).move(reach / 2, 0.075).mirror()
    rungs = union(box(0.022, 0.15, 0.022).move(x) for x in np.linspace(0.04, reach - 0.04, 6))
    ladder = (rails | rungs).paint(paints.second).turn(y=-rng.uniform(17, 32)).move(-0.04, z=0.08)
    turret = cylinder(0.095, 0.11, 0.08).paint(paints.accent)
    top = (turret | ladder).turn(z=rng.uniform(-15, 15)).move(0.12 - length / 2, z=height - 0.01)
    return (
        body | locker.move(0.3 * length).mirror("x") | hose.move(0, width / 2, 0.55 * height).mirror() | top
    )


def wrecker(rng: np.random.Generator, paints: Livery, length: float, width: float) -> Shape:
    """An open bed with a striped jib and a hook."""
    half = length / 2
    sides = slab(
        [(-half, 0), (half, 0), (half, 0.19), (half - 0.1, 0.19), (0, 0.11), (-half, 0.11)],
        width,
        0.025,
        0.012,
    )
    bed = sides.paint(paints.main) - box(length - 0.06, width - 0.07, 0.3).move(z=0.2).paint(paints.dark)
    foot, tip = np.array([half - 0.13, 0, 0.04]), np.array([-half - 0.07, 0, rng.uniform(0.4, 0.55)])
    reach = float(np.linalg.norm(tip - foot))
    jib = box(0.07, 0.085, reach).move(z=reach / 2).paint(paints.second)
    jib = jib.paint(paints.dark, stripes((0.6, 0, 1), reach * np.array([0.54, 0.72]), 0.05)).place(
        foot, tip - foot
    )
    pulley = cylinder(0.055, 0.1).move(z=-0.05).turn(x=90).move(*tip).paint(paints.accent)
    bend = [(0, 0, -0.13), (0, 0, -0.17), (0.035, 0, -0.21), (0, 0, -0.255), (-0.04, 0, -0.215)]
    hook = rod((0, 0, 0), (0, 0, -0.14)).paint(paints.dark) | sweep(bend, 0.016).paint(paints.trim)
    prop = rod((-0.1, 0.1, 0.03), (foot + tip) / 2, 0.018).mirror().paint(paints.trim)
    return bed | jib | pulley | hook.move(*tip).move(-0.035) | prop


def timber(rng: np.random.Generator, paints: Livery, length: float, width: float) -> Shape:
    """Logs stacked between stakes."""
    radius = width / 6.4
    bark = (
        one_of(rng, "saddlebrown", "peru", "#6b4a32").matte("wood")
        if rng.random() < 0.5
        else paints.accent.matte("wood")
    )
    section = [(0.78 * radius, -length / 2), (radius, 0.008 - length / 2)]
    log = lathe([*section, *np.multiply(section[::-1], (1, -1))], 8, 50).paint(bark)
    log = log.paint("#f0d3a0", facets(lambda x, y, z: np.hypot(x, y) < 0.6 * radius))
    logs = union(
        log.turn(y=90).move(
            rng.uniform(-0.04, 0), (i - 1 + row / 2) * 1.85 * radius, 0.025 + radius * (1 + 1.55 * row)
        )
        for row in range(rng.choice([2, 2, 3]))
        for i in range(3 - row)
    )
    stake = box(0.035, 0.03, 0.23).move(0.33 * length, width / 2 - 0.01, 0.12).mirror().mirror("x")
    return logs | (box(length, width, 0.04).move(z=0.015) | stake).paint(paints.second)
