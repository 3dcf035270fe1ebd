"""Balls for games."""

from itertools import combinations

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    below,
    beyond,
    circle,
    colour,
    extrude,
    hull,
    lathe,
    natural,
    one_of,
    skin,
    stripes,
    union,
)
from lsme_env.scenes.toys.animals.markings import wedges
from lsme_env.scenes.toys.faces import INK, line
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick, star, stud

_RADIUS = 0.5


@toy("soccer", "beach", "basketball", "tennis", "star", "baseball", "rugby")
def ball(rng: np.random.Generator, plan: str) -> Shape:
    """A ball with the panels, seams or laces of its game."""
    paint = any_colour(rng)
    accent = any_colour(rng, paint)
    if plan == "rugby":
        return _rugby(rng, paint.grained("crumb"), accent).turn(x=-30, y=-18, z=-48)
    if plan == "star":
        return _starred(rng, paint.glossy(), accent).turn(y=rng.uniform(20, 40), z=rng.uniform(10, 70))
    match plan:
        case "soccer":
            whole = _soccer(paint.mix("white", pick(rng, 0.0, 0.9)), pick(rng, accent.mix("black", 0.3), INK))
        case "beach":
            whole = _beach(rng)
        case "basketball":
            whole = _basketball(natural(rng, "#e2701f").matte("crumb"), pick(rng, None, accent))
        case "tennis":
            felt = natural(rng, "#cfe23a").matte("fur")
            seam = one_of(rng, "white") if min(felt.rgb) < 0.55 else any_colour(rng, felt)
            whole = _sphere(felt) | _cord(_seam(rng.uniform(0.28, 0.34)), 0.03).paint(seam.matte())
        case _:
            whole = _baseball(paint.mix("white", pick(rng, 0.1, 0.8)), accent.mix("black", 0.35))
    return whole.turn(rng.uniform(-35, 35), rng.uniform(15, 50), rng.uniform(0, 80))


def _sphere(paint: Paint, sides: int = 32) -> Shape:
    angles = np.linspace(0, np.pi, 17)
    return lathe(_RADIUS * np.column_stack([np.sin(angles), -np.cos(angles)]), sides).paint(paint)


def _onto(points: np.ndarray, radius: float = _RADIUS) -> np.ndarray:
    """Points moved toward or away from the centre, on to a sphere."""
    return radius * points / np.linalg.norm(points, axis=-1, keepdims=True)


def _seam(pinch: float, count: int = 40) -> np.ndarray:
    """The loop that parts a tennis ball's two flaps."""
    t, a = np.linspace(0, 2 * np.pi, count, endpoint=False), 1 - pinch
    x, y = a * np.cos(t) + pinch * np.cos(3 * t), a * np.sin(t) - pinch * np.sin(3 * t)
    return _RADIUS * np.column_stack([x, y, 2 * np.sqrt(a * pinch) * np.sin(2 * t)])


def _cord(loop: np.ndarray, width: float) -> Shape:
    """A low ridge along a closed path on the sphere."""
    across = _onto(np.cross(loop, np.roll(loop, -1, axis=0) - np.roll(loop, 1, axis=0)), width)
    return skin(
        np.stack(
            [
                0.98 * loop - across,
                1.014 * loop - 0.7 * across,
                1.014 * loop + 0.7 * across,
                0.98 * loop + across,
            ],
            axis=1,
        ),
        loop=True,
    )


def _soccer(hexagons: Paint, pentagons: Paint) -> Shape:
    """The padded faces of a truncated icosahedron."""
    golden = (1 + np.sqrt(5)) / 2
    poles = np.array([np.roll((0, a, b * golden), k) for a in (-1, 1) for b in (-1, 1) for k in range(3)])
    corners = np.array([2 * p + q for p in poles for q in poles if 1 < p @ q < 2])
    triples = [np.sum(three, axis=0) for three in combinations(poles, 3)]
    middles = [triple for triple in triples if np.linalg.norm(triple) > 4.5]
    panels = union(_panel(pole, corners, 5).paint(pentagons) for pole in poles)
    panels |= union(_panel(middle, corners, 6).paint(hexagons) for middle in middles)
    return panels | _sphere(hexagons.mix("black", 0.6), 16).scale(0.955)


def _panel(direction: np.ndarray, corners: np.ndarray, sides: int) -> Shape:
    centre = _onto(direction)
    near = _onto(corners[np.argsort(-corners @ centre, kind="stable")[:sides]])
    across = np.cross(centre, near[0])
    near = near[
        np.argsort(
            np.arctan2(near @ _onto(across), near @ _onto(np.cross(across, centre))).round(6) % (2 * np.pi)
        )
    ]
    edge = np.stack([near, (near + np.roll(near, -1, axis=0)) / 2], axis=1).reshape(-1, 3)
    rings = [
        _onto(centre + share * (edge - centre), r) for share, r in ((0.98, 0.45), (0.96, 0.488), (0.72, 0.5))
    ]
    return skin(rings, [0.8 * centre, centre], crease_deg=50)


def _beach(rng: np.random.Generator) -> Shape:
    """Bright gores between two caps, with a valve."""
    count, pale = pick(rng, 3, 3, 4), pick(rng, colour("white"), any_colour(rng)).glossy()
    whole = _sphere(pale, 24 if count == 4 else 30)
    for angle in 2 * np.pi * np.arange(count) / count:
        end = angle + np.pi / count
        gore = beyond((-np.sin(angle), np.cos(angle), 0), 0) & beyond((np.sin(end), -np.cos(end), 0), 0)
        whole = whole.paint(any_colour(rng, pale).glossy(), gore)
    cap = any_colour(rng).glossy()
    return whole.paint(cap, above(0.475) | below(-0.475)) | stud(0.035, 0.02, pale).move(z=_RADIUS)


def _basketball(paint: Paint, second: Paint | None) -> Shape:
    whole = _sphere(paint)
    if second:
        whole = whole.paint(second.matte("crumb"), wedges(2))
    hoop = np.pad(circle(_RADIUS, 32), ((0, 0), (0, 1)))
    bowed = _onto(hoop * (1, 0.72, 1) + (0, 0, 0.34))[:, [2, 1, 0]]
    ribs = _cord(hoop[:, [0, 2, 1]], 0.02) | _cord(hoop[:, [2, 0, 1]], 0.02) | _cord(hoop, 0.02)
    return whole | (ribs | _cord(bowed, 0.02).mirror("x")).paint(INK.matte())


def _baseball(paint: Paint, thread: Paint) -> Shape:
    seam = _seam(0.3, 44)
    along = _onto(np.roll(seam, -1, axis=0) - np.roll(seam, 1, axis=0), 0.026)
    across = _onto(np.cross(seam, along), 0.065)
    stitches = union(
        hull([0.97 * p, 1.025 * p, p + a, p - 0.8 * a, 1.005 * p + side * c - a, 0.99 * p + side * c - 2 * a])
        for p, a, c in zip(seam, along, across, strict=True)
        for side in (-1, 1)
    )
    return _sphere(paint) | stitches.paint(thread)


def _starred(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A rubber ball with a band round it and a star on each side."""
    width = rng.uniform(0.18, 0.32)
    whole = _sphere(paint).paint(accent, stripes((0, 0, 1), 0, width))
    whole = whole.paint("white", stripes((0, 0, 1), [-width / 2, width / 2], 0.035))
    stars = _sphere(paint).scale(1.015) & extrude(star(rng.uniform(0.3, 0.38)), 0.3).move(z=0.4).mirror("z")
    return whole | stars.paint(any_colour(rng, paint).glossy())


def _rugby(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A pointed ball with laces and two bands."""
    girth, z = rng.uniform(0.33, 0.39), 0.58 * np.sin(np.linspace(-np.pi / 2, np.pi / 2, 19))
    radii = girth * np.maximum(1 - (z / 0.58) ** 2, 0) ** rng.uniform(0.62, 0.8)
    body = lathe(np.column_stack([radii, z]), 28).paint(paint).turn(y=90)
    body = body.paint(paint.mix("black", 0.5), stripes((0, 1, 0), 0, 0.014) | stripes((0, 0, 1), 0, 0.014))
    body = body.paint(accent, stripes((1, 0, 0), [-0.35, 0.35], rng.uniform(0.06, 0.1)))
    laces = line(body, (0, 0, 0), [(x, 0, 1) for x in (-0.7, 0, 0.7)], 0.018)
    for x in np.linspace(-0.17, 0.17, 5):
        laces |= line(body, (x, 0, 0), [(0, y, 1) for y in (-0.22, 0, 0.22)], 0.016)
    return body | laces.paint("white" if min(paint.rgb) < 0.6 else accent)
