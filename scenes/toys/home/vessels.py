"""The profiles, glazes, patterns and handles that vessels share."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    below,
    beyond,
    circle,
    extrude,
    lathe,
    region,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.moulds import heart_section, lobed, mould, outline


def glaze(rng: np.random.Generator) -> Paint:
    """Any colour, as china, plastic, stoneware, metal or clay."""
    paint = any_colour(rng)
    finishes = (paint.glossy(), paint, paint.matte("crumb"), paint.metallic(), paint.matte())
    return finishes[rng.choice(5, p=(0.52, 0.18, 0.1, 0.12, 0.08))]


def silhouette(rng: np.random.Generator, knots: list, radius: float, height: float) -> np.ndarray:
    """A smooth profile at its real size, with its bulges moved up or down a little."""
    radii, heights = np.array(knots, float).T
    return spline(np.column_stack([radius * radii, height * heights ** rng.uniform(0.88, 1.14)]))


def patterned(
    rng: np.random.Generator, profile: np.ndarray, paint: Paint, accent: Paint, low: float
) -> Shape:
    """A solid pot that is fluted, faceted, or patterned from the fraction `low` of its height up."""
    height, style = profile[-1, 1], rng.random()
    if style < 0.14:
        flutes = int(rng.integers(9, 14))
        body = mould(profile, lobed(flutes, 0.07), 4 * flutes, crease_deg=60).paint(paint)
        return body.paint(accent, above(0.86 * height))
    body = lathe(profile, 10, crease_deg=30).scale(1.02, 1.02, 1) if style < 0.26 else lathe(profile)
    return decorated(rng, body.paint(paint), accent, low * height, 0.83 * height)


def side_handle(rng: np.random.Generator, profile: np.ndarray, low: float, high: float) -> Shape:
    """A round, ear-shaped or square handle on the +x side of a profile."""
    span = high - low
    reach = rng.uniform(0.17, 0.23) + 0.12 * span
    top, bottom = radius_at(profile, high) - 0.02, radius_at(profile, low) - 0.02
    side = max(top, bottom)
    bows = (
        [(side + 0.65 * reach, 0.95), (side + reach, 0.55), (side + 0.6 * reach, 0.1)],
        [(top + 0.6 * reach, 1.08), (top + reach, 0.75), (bottom + 0.65 * reach, 0.25)],
        [
            (side + 0.6 * reach, 1),
            (side + 0.9 * reach, 0.85),
            (side + 0.9 * reach, 0.2),
            (side + 0.55 * reach, 0.02),
        ],
    )
    path = np.array([(top, 0.96), *bows[rng.integers(3)], (bottom, 0)]) * (1, span) + (0, low)
    return handle(path, rng.uniform(0.034, 0.05), rng.uniform(1, 1.6))


def decorated(rng: np.random.Generator, body: Shape, accent: Paint, low: float, high: float) -> Shape:
    """A solid body around z, with a pattern between two heights."""
    middle, span = (low + high) / 2, high - low
    pattern = rng.choice(["bands", "dots", "emblem", "frieze", "dipped", "waves"])
    if pattern == "bands":
        count = int(rng.integers(2, 5))
        centres = low + span * (np.arange(count) + 0.5) / count
        return body.paint(accent, stripes((0, 0, 1), centres, span / count * rng.uniform(0.3, 0.55)))
    if pattern == "dots":
        count, dot = int(rng.integers(3, 5)), circle(min(rng.uniform(0.045, 0.07), 0.17 * span), 10)
        rows = [(middle + 0.33 * span * row, 90 * row / count) for row in (-1, 0, 1)]
        return body | transfer(body, dot, rows, count).paint(accent)
    if pattern == "emblem":
        return body | emblem(rng, body, accent, middle, min(0.46 * span, 0.22))
    if pattern == "frieze":
        motifs = transfer(body, min(0.27 * span, 0.1) * motif(rng), [(middle, 0)], 3).paint(accent)
        return body.paint(accent, stripes((0, 0, 1), [low, high], 0.03)) | motifs
    if pattern == "dipped":
        return body.paint(
            accent, below(middle) if rng.random() < 0.4 else beyond((0.35, 0.1, -1), -0.94 * middle)
        )
    count, swing = int(rng.integers(5, 9)), rng.uniform(0.025, 0.045)
    sea = region(lambda p: p[:, 2] - middle - swing * np.sin(count * np.arctan2(p[:, 1], p[:, 0])), 0.07)
    return body.paint(accent, sea)


def emblem(rng: np.random.Generator, body: Shape, paint: Paint, height: float, size: float) -> Shape:
    """A raised heart, star, flower or diamond with a dot in it, for both sides of a solid body."""
    badge = transfer(body, size * motif(rng), [(height, 0)], 1).paint(paint)
    eye = transfer(body, circle(0.27 * size, 10), [(height, 0)], 1, relief=1.045)
    return badge | eye.paint(any_colour(rng, paint))


def handle(path: ArrayLike, radius: ArrayLike, flat: float = 1.0) -> Shape:
    """A loop or spout through (x, z) points."""
    return sweep(np.insert(np.asarray(path, float), 1, 0, axis=1), radius, flat)


def radius_at(profile: np.ndarray, z: float) -> float:
    """The radius of a rising (radius, z) profile at a height."""
    return float(np.interp(z, profile[:, 1], profile[:, 0]))


def motif(rng: np.random.Generator) -> np.ndarray:
    """An outline of radius about 1, whose top is toward +x."""
    flower = outline(lambda a: 0.55 + 0.45 * np.abs(np.cos(2.5 * a)) ** 0.6, 30)
    return (-0.9 * outline(heart_section, 24), outline(lobed(5, 0.52), 10), flower, circle(1, 4))[
        rng.integers(4)
    ]


def transfer(
    body: Shape, shape: np.ndarray, rows: list[tuple[float, float]], count: int, relief: float = 1.025
) -> Shape:
    """An outline in relief, `2 * count` times round each row of (height, bearing in degrees).

    Punching it from a slightly wider body gives a cleaner edge than painting, with fewer triangles.
    """
    start = 0.45 * float(body.points[:, 1].max())
    punch = extrude(shape, 0.5).move(z=start + 0.25).turn(y=-90, z=90)
    punches = union(punch.turn(z=bearing).move(z=z) for z, bearing in rows).around(2 * count)
    return body.scale(relief, relief, 1) & punches
