"""Animals that carry a shell: snails and turtles."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    circle,
    lathe,
    limb,
    natural,
    one_of,
    skin,
    spots,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.modelling.solid import snapped
from lsme_env.scenes.toys.animals.markings import finished, wedges
from lsme_env.scenes.toys.animals.reptile_parts import stumpy_leg
from lsme_env.scenes.toys.faces import eyes, rosy, smile
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles


@toy("garden", "turret", "tall", "creeping")
def snail(rng: np.random.Generator, plan: str) -> Shape:
    """A soft foot and a head with two stalks, under a coiled shell."""
    u = rng.uniform
    flesh = finished(rng, natural(rng, "#d9c08c", "#b9b08a", "#e2c9a6"), "crumb")
    lacquer = one_of(rng, "#9a5a2c", "#c98a3e", "#7b4a30") if u() < 0.4 else any_colour(rng, flesh)
    lacquer = finished(rng, lacquer, "wood")
    rise = {"tall": u(0.42, 0.54), "creeping": u(0.11, 0.16)}.get(plan, u(0.24, 0.34))
    skull = u(0.125, 0.16) if plan == "tall" else u(0.095, 0.13)
    reach, tail = (u(0.46, 0.54), u(0.5, 0.62)) if plan == "creeping" else (u(0.34, 0.4), u(0.38, 0.52))

    spine = [
        (0.03 - tail, 0, 0.025),
        (-0.15, 0, 0.06),
        (reach - 0.16, 0, 0.075 + 0.06 * rise),
        (reach - 0.03, 0, 0.04 + 0.5 * rise),
        (reach, 0, rise),
    ]
    # Swept small and enlarged, which leaves more triangles for the shell.
    body = sweep(
        0.6 * np.array(spine), 0.6 * np.array([0.018, 0.065, 0.085, 0.08, 0.66 * skull]), flat=1.3, blunt=True
    )
    body = body.scale(1 / 0.6) | _sole(rng, -tail, reach - 0.06)
    body = body.paint(flesh).blush(flesh.mix("white", 0.5), below(0.03), 0.08).fuse()
    head = _snail_head(rng, skull, flesh, lacquer).turn(z=u(-20, 20)).move(x=reach + 0.01, z=rise + 0.02)

    if plan == "turret":
        shell = _spire(rng, lacquer).turn(z=170).turn(y=-u(25, 55)).move(x=0.03, z=0.16)
    else:
        radius = u(0.29, 0.36) if plan == "garden" else u(0.23, 0.29)
        shell = _coil(rng, radius, lacquer).turn(z=-75).turn(x=90)
        setback = 0.9 * radius + (0.25 if plan == "creeping" else 0.15)
        shell = shell.move(x=reach - setback, z=0.004 - shell.points[:, 2].min())
    return body | head | shell


def _sole(rng: np.random.Generator, back: float, front: float) -> Shape:
    """The rippling skirt that a snail glides on."""
    along = np.linspace(0, 1, 13)
    widths = rng.uniform(0.12, 0.16) * np.sin(np.pi * (0.03 + 0.955 * along**1.3)) ** 0.55
    widths *= 1 + rng.uniform(0.02, 0.07) * np.cos(12 * np.pi * along)
    section = np.array([(-1, -0.008), (1, -0.008), (0.92, 0.025), (0, 0.085), (-0.92, 0.025)])
    xs = back + (front - back) * along
    return skin([[(x, w * y, z) for y, z in section] for x, w in zip(xs, widths, strict=True)], crease_deg=80)


def _snail_head(rng: np.random.Generator, radius: float, flesh: Paint, trim: Paint) -> Shape:
    """A smiling head centred on the origin. Its eyes are on the stalks, or under them."""
    head = rosy(ball(radius).paint(flesh), ORIGIN, (1, 0.9, -0.15), 0.25 * radius)
    tip = np.array([rng.uniform(0, 0.07), rng.uniform(0.06, 0.11), radius + rng.uniform(0.09, 0.17)])
    stalk = sweep(
        np.array([(0, 0.25 * radius, 0.7 * radius), tip * (0.3, 0.65, 0.72), tip]),
        [0.026, 0.018, 0.017],
        blunt=True,
    )
    face = stalk.paint(flesh).mirror() | smile(head, ORIGIN, rng.uniform(0.4, 0.6), 0.35)
    if rng.random() < 0.55:
        size = rng.uniform(0.043, 0.056)
        bulb = ball(0.6 * size).scale(1 / 0.6).paint(flesh).move(*tip)
        return (
            head
            | face
            | bulb.mirror()
            | eyes(rng, bulb.move(x=-0.25 * size), tip, (1, 0.15, 0), 0.85 * size, flesh)
        )
    knobs = ball(0.02).scale(1.6).paint(trim).move(*tip).mirror()
    return head | face | knobs | eyes(rng, head, ORIGIN, (1, 0.5, 0.35), 0.27 * radius, flesh)


def _whorls(
    angles: np.ndarray, reach: np.ndarray, z: np.ndarray, across: np.ndarray, along: np.ndarray
) -> Shape:
    """A tube wound around z, with half-sizes `across` and `along` the axis. Its turns must not overlap."""
    section = circle(1, 9)
    radii = reach[:, None] + across[:, None] * section[:, 0]
    heights = z[:, None] + along[:, None] * section[:, 1]
    x, y = radii * np.cos(angles)[:, None], radii * np.sin(angles)[:, None]
    return skin(np.stack([x, y, heights], axis=2)[:, ::-1])


def _patterned(
    rng: np.random.Generator, shell: Shape, paint: Paint, centre: tuple[float, float, float], size: float
) -> Shape:
    """A shell around z in bands, dots, or a colour that changes toward the middle of its spiral."""
    shell, trim = shell.paint(paint), paint.mix(any_colour(rng, paint), 0.9)
    match rng.integers(4):
        case 0:
            return shell.paint(trim, wedges(int(rng.integers(4, 7))))
        case 1:
            rim = ~spots(centre, 0.75 * size, (1, 1, 9) if centre == ORIGIN else (1, 1, 1))
            return shell | freckles(rng, shell, 10, 0.038, rim).paint(trim)
    return shell.blush(trim, spots(centre, 0.7 * size), 0.7 * size)


def _coil(rng: np.random.Generator, radius: float, paint: Paint) -> Shape:
    """A flat spiral around z, seen alike from both sides, whose mouth is on +x."""
    shrink, width = rng.uniform(0.46, 0.58), radius * rng.uniform(0.4, 0.52)
    turns = 2.4 * np.linspace(0, 1, 46) ** 1.15
    share = 0.995 * (1 - shrink) / (1 + shrink)
    reach = 1.12 * radius / (1 + share) * shrink**turns
    tube = _whorls(
        2 * np.pi * turns,
        reach,
        0 * turns,
        share * reach,
        width * np.minimum(0.55 + 4 * turns, 1 + 0.04 * turns),
    )
    hub = lathe(np.array([(0, -1.1), (1, -0.9), (1, 0.9), (0, 1.1)]) * (reach[-7], width), 8, crease_deg=90)
    return _patterned(rng, tube, paint, ORIGIN, radius) | hub.paint(paint.mix("black", 0.2))


def _spire(rng: np.random.Generator, paint: Paint) -> Shape:
    """A shell that winds up z to a point."""
    height, radius, shrink = rng.uniform(0.42, 0.6), rng.uniform(0.145, 0.17), rng.uniform(0.62, 0.66)
    turns = np.linspace(0, 3.6, 54)
    size = shrink**turns
    tube = np.hypot(radius, height) * (1 - shrink) / (1 + shrink) * size
    mouth = np.minimum(0.45 + 3.5 * turns, 1)
    whorls = _whorls(
        2 * np.pi * turns, radius * size, height * (1 - size), 0.9 * radius * size * mouth, tube * mouth
    )
    core = lathe(
        [
            (0, -0.08),
            (radius, -0.03),
            (1.3 * radius, 0.1 * height),
            (0.035, 0.84 * height),
            (0, 0.9 * height),
        ],
        7,
        90,
    )
    return _patterned(rng, whorls, paint, (0, 0, height), 0.6 * height) | core.paint(paint.mix("black", 0.25))


@toy("tortoise", "sea", "pond", "upright")
def turtle(rng: np.random.Generator, plan: str) -> Shape:
    """A plated shell with a head, a tail and four legs or flippers."""
    u = rng.uniform
    hide = finished(rng, natural(rng, "#7fb24a", "#9bb56a", "#5fa878"), "scales", "crumb")
    horn = one_of(rng, "#3f7a34", "#7a5230", "#5f6b2c") if u() < 0.4 else any_colour(rng, hide)
    length = u(0.3, 0.37)
    width = length * u(0.76, 0.95)
    dome = length * {"tortoise": u(0.8, 1.05), "sea": u(0.45, 0.6)}.get(plan, u(0.58, 0.8))
    shell = _carapace(rng, finished(rng, horn, "wood")).scale(length / 0.33, width / 0.33, dome / 0.33)
    shell |= _plastron(
        length, width, natural(rng, "#ead9a0").mix("white", 0.2), 0.17 if plan == "upright" else 0.1
    )
    skull = u(0.15, 0.19) if plan == "upright" else u(0.105, 0.15)
    head = _turtle_head(rng, skull, hide)
    tail = limb((0.08 - length, 0, -0.03), (-length - u(0.07, 0.14), 0, -0.04), 0.045, 0.013).paint(hide)

    if plan == "upright":
        arm = sweep(
            [(0.07, 0.7 * width, 0.15), (0.12, width + 0.05, 0.12), (0.16, width + 0.11, u(0, 0.26))],
            [0.06, 0.056, 0.05],
        )
        legs = stumpy_leg(0.085, 0.24, hide).move(0.06, 0.5 * width, 0.12 - length)
        neck = limb((0.05, 0, 0.7 * length), (0.07, 0, length + 0.06), 0.085)
        head = head.turn(z=u(-20, 20)).move(x=0.08, z=length + 0.8 * skull)
        return (
            shell.turn(y=-90)
            | tail.turn(y=-55).move(x=0.04, z=-0.03)
            | (arm.paint(hide) | legs).mirror()
            | neck.paint(hide)
            | head
        )

    chin = np.array(
        [length + u(0.1, 0.17), 0, {"sea": u(0, 0.06), "pond": u(0.1, 0.24)}.get(plan, u(0.04, 0.16))]
    )
    neck = sweep(
        np.array([(0.6 * length, 0, -0.02), (length + 0.04, 0, 0.25 * chin[2] - 0.02), chin]),
        [0.07, 0.066, 0.068],
        blunt=True,
    )
    if plan == "sea":
        fore = (
            _flipper(u(0.36, 0.48)).turn(x=u(-18, 14), z=u(-25, 10)).move(0.55 * length, 0.6 * width, -0.04)
        )
        limbs = (fore | _flipper(0.26).turn(x=-8, z=35).move(-0.6 * length, 0.45 * width, -0.04)).paint(hide)
    else:
        leg = (
            stumpy_leg(u(0.07, 0.088), u(0.18, 0.25), hide)
            if plan == "tortoise"
            else stumpy_leg(u(0.055, 0.07), 0.2, hide).turn(y=-48)
        )
        limbs = union(
            leg.turn(z=angle).move(x * length, 0.58 * width, -0.01) for x, angle in ((0.52, 45), (-0.52, 115))
        )
    return shell | limbs.mirror() | tail | neck.paint(hide) | head.turn(y=u(-12, 5), z=u(-25, 25)).move(*chin)


def _carapace(rng: np.random.Generator, paint: Paint) -> Shape:
    """A hemisphere of radius 0.33, covered in raised plates and edged with a rim."""
    seam = paint.mix(("black", "lightyellow", any_colour(rng, paint))[rng.integers(3)], 0.6)
    heart = paint.mix(any_colour(rng, paint), rng.uniform(0.2, 0.9))
    rows = [[(0, 1), (62, 6)], [(0, 1), (60, 7)], [(24, 2), (68, 8)], [(30, 3), (72, 9)]][rng.integers(4)]
    polar, azimuth = np.radians([(tilt, 360 * i / count) for tilt, count in rows for i in range(count)]).T
    seeds = np.column_stack([np.sin(polar) * np.cos(azimuth), np.sin(polar) * np.sin(azimuth), np.cos(polar)])
    relief = rng.uniform(1.03, 1.1)
    plates = union(
        _plate(seed, np.concatenate([np.delete(seeds, i, axis=0), [seed * (1, 1, -1)]]), relief)
        .paint(paint)
        .blush(heart, spots(relief * seed, 0.22), 0.25)
        for i, seed in enumerate(seeds)
    )
    arc = np.radians(np.linspace(0, 90, 5))
    dome = lathe(0.955 * np.column_stack([np.cos(arc), np.sin(arc)]), 12).paint(seam)
    flare = rng.uniform(1.08, 1.18)
    rim = lathe([(flare, -0.07), (flare, 0.03), (0.85, 0.15)], 20, crease_deg=100).paint(seam)
    return (dome | plates | (rim.paint(paint, wedges(10)) if rng.random() < 0.5 else rim)).scale(0.33)


def _plate(seed: np.ndarray, others: np.ndarray, relief: float) -> Shape:
    """A cushion over the part of the unit sphere that is nearer to `seed` than to the `others`."""
    side = np.cross((0.0, 0, 1), seed) if seed[2] < 0.999 else np.array([0.0, 1, 0])
    side /= np.linalg.norm(side)
    headings = circle(1, 120) @ [side, np.cross(seed, side)]
    limits = np.arctan2(1 - others @ seed, headings @ others.T)
    neighbours = snapped(limits).argmin(axis=1)
    corners = np.flatnonzero(neighbours != np.roll(neighbours, 1))
    sides = np.diff(corners, append=corners[0] + len(headings))
    kept = np.sort(np.append(corners, (corners + sides // 2)[sides > 23]) % len(headings))
    headings, border = headings[kept], limits[kept].min(axis=1, keepdims=True)
    layers = ((0.9, 1.0), (0.55, relief))
    rings = [
        lift * (np.cos(part * border) * seed + np.sin(part * border) * headings) for part, lift in layers
    ]
    return skin(rings, [0.3 * seed, (relief + 0.01) * seed], crease_deg=55)


def _plastron(length: float, width: float, paint: Paint, depth: float) -> Shape:
    """The ribbed plate under a shell."""
    belly = (
        lathe([(0, -1), (0.45, -0.93), (0.8, -0.62), (0.97, 0)], 12).scale(length, width, depth).paint(paint)
    )
    seams = stripes((1, 0, 0), length * np.array([-0.28, 0.28]), 0.018) | stripes((0, 1, 0), 0, 0.018)
    return belly.paint(paint.mix("black", 0.35), seams)


def _turtle_head(rng: np.random.Generator, radius: float, hide: Paint) -> Shape:
    """A blunt, smiling head centred on the origin."""
    head = ball(rng.uniform(1.05, 1.25) * radius, radius, 0.92 * radius).paint(hide)
    head = rosy(head, ORIGIN, (1, 1, -0.2), 0.22 * radius)
    gaze = (1, rng.uniform(0.55, 0.9), 0.45)
    return head | eyes(rng, head, ORIGIN, gaze, 0.26 * radius, hide) | smile(head, ORIGIN, 0.6, 0.28)


def _flipper(length: float) -> Shape:
    """A flat paddle that reaches along +y and sweeps back."""
    path = length * np.array([(0, 0, 0), (0.1, 0, 0.42), (-0.05, 0, 0.78), (-0.3, 0, 1)])
    return sweep(path, [0.05, 0.035 + 0.11 * length, 0.06, 0.025], flat=0.42).turn(x=-90)
