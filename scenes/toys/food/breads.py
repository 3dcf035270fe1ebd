"""Bread, and the slices and rolls that sandwiches are made of."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    below,
    box,
    extrude,
    lathe,
    loft,
    rounded,
    skin,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.toys.food.toppings import Recipe, bite
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick, symmetric, timber, upright


class Dough(NamedTuple):
    """The paints of the outside and the inside of a loaf."""

    crust: Paint
    crumb: Paint


def dough(rng: np.random.Generator, recipe: Recipe) -> Dough:
    """A crust, and a paler crumb to go with it."""
    crust = recipe("#c9822f", "#b56a26", "#dda04c", "#8a5226")
    if min(crust.rgb) > 0.5:
        crust = crust.mix("#4a2410", 0.28)
    crumb = crust.mix("#fff6dc", rng.uniform(0.62, 0.82)).matte("crumb")
    return Dough(pick(rng, crust, crust.matte("crumb"), crust.grained("crumb")), crumb)


def tin_outline(rng: np.random.Generator) -> np.ndarray:
    """The section of a tin loaf, about 0.9 across, with its risen top toward +y."""
    ear, waist = rng.uniform(0.46, 0.5), rng.uniform(0.08, 0.16)
    peak = pick(rng, 0.42, 0.48, 0.52)
    top = spline([(0.39, waist), (ear, waist + 0.13), (ear - 0.07, 0.4), (0.2, 0.47), (0, peak)])
    return symmetric([(0, -0.43), (0.33, -0.43), (0.38, -0.41), (0.4, -0.36), *top])


def bread_slice(
    rng: np.random.Generator, outline: np.ndarray, thickness: float, paints: Dough, holes: int = 0
) -> Shape:
    """A slice centred on z = 0, with a rim of crust round both faces."""
    crumb = extrude(0.88 * outline, thickness + 0.012).paint(paints.crumb)
    if holes:
        crumb -= _holes(rng, outline, holes, paints).move(z=thickness / 2 + 0.006).mirror("z")
    return extrude(outline, thickness, 0.015).paint(paints.crust) | crumb


def roll(length: float, width: float, height: float, paints: Dough, blunt: float = 0.7) -> Shape:
    """A long loaf along x that lies on z = 0, browner on top."""
    half = [(0.5, 0.08), (0.475, 0.62 * blunt), (0.39, 0.35 + 0.65 * blunt), (0.2, 0.98)]
    stations = [*((-x, size) for x, size in half), *half[::-1]]
    sections = [
        (x * length, size * width / 2, 0.35 * height * (1 - size), height * (0.35 + 0.65 * size))
        for x, size in stations
    ]
    return (
        loft(sections, 2.3)
        .paint(paints.crust)
        .blush(paints.crust.mix(paints.crumb, 0.55), below(0.2 * height), 0.5 * height)
    )


def slashed(
    loaf: Shape, places: np.ndarray, reach: float, slant_deg: float, width: float, paints: Dough
) -> Shape:
    """A loaf with cuts across its top, at some places along x, which have opened to show the crumb."""
    along = np.array([np.sin(np.radians(slant_deg)), np.cos(np.radians(slant_deg)), 0])
    cuts = Shape()
    for x in places:
        # Lines that start inside the loaf cannot miss it, however narrow it is here.
        up = np.array([0, 0, 0.75 * loaf.points[:, 2].max()])
        hits = [loaf.hit(np.array([x, 0, 0]) + up / 3, up + t * reach * along) for t in np.linspace(-1, 1, 5)]
        radii = width * np.array([0.25, 0.8, 1, 0.8, 0.25])
        cuts |= sweep(
            [point + 0.35 * r * normal for (point, normal), r in zip(hits, radii, strict=True)],
            radii,
            blunt=True,
        )
    return loaf - cuts.paint(paints.crumb)


@toy("tin", "baguette", "sliced", "bloomer", "toast", "cob")
def bread(rng: np.random.Generator, plan: str) -> Shape:
    """A crusty loaf, whole or sliced, or one or two slices of it."""
    recipe = Recipe(rng)
    paints = dough(rng, recipe)
    if plan == "toast":
        return _toast(rng, paints, recipe("#ffe27a", unlike=paints.crumb)).turn(z=42 + rng.uniform(-25, 25))
    if plan == "baguette":
        return _baguettes(rng, paints)
    if plan in ("tin", "sliced"):
        loaf = _tin_loaf(rng, paints, 0 if plan == "tin" else int(rng.integers(2, 4)))
    else:
        loaf = _hearth_loaf(rng, paints, plan == "cob")
    if rng.random() < 0.3:
        loaf |= _board(rng, loaf)
    return loaf.turn(z=rng.uniform(-12, 6))


def _holes(rng: np.random.Generator, outline: np.ndarray, count: int, paints: Dough) -> Shape:
    """Cutters for the air holes in a face on z = 0."""
    hole = lathe([(0, -0.005), (0.8, -0.004), (1, 0.01)], 6).paint(paints.crumb.mix(paints.crust, 0.55))
    places = outline[rng.choice(len(outline), count, replace=False)] * rng.uniform(0.15, 0.7, (count, 1))
    return union(
        hole.scale(rng.uniform(0.018, 0.04), rng.uniform(0.018, 0.04), 1).move(x, y) for x, y in places
    )


def _tin_loaf(rng: np.random.Generator, paints: Dough, count: int) -> Shape:
    """With its cut end on x = 0, and `count` slices before it."""
    outline = tin_outline(rng) * (rng.uniform(0.6, 0.72), rng.uniform(0.6, 0.72))
    length, foot = rng.uniform(0.8, 1.1) - 0.07 * count, outline[:, 1].min()
    ends = [
        (0, 1),
        (-length / 3, 1),
        (-2 * length / 3, 1),
        (0.12 - length, 1),
        (0.04 - length, 0.93),
        (-length, 0.75),
    ]
    rings = [np.column_stack([np.full(len(outline), x), outline * size - (0, foot)]) for x, size in ends]
    loaf = (
        skin(rings, crease_deg=50)
        .paint(paints.crust)
        .blush(paints.crust.mix(paints.crumb, 0.45), below(0.33), 0.12)
    )
    places = np.linspace(-length, 0, rng.integers(5, 7) - (count > 0))[1:-1] + 0.02
    loaf = slashed(loaf, places, 0.21, rng.uniform(-25, 25), 0.046, paints)
    return loaf | _cut_end(rng, outline, count, paints)


def _cut_end(rng: np.random.Generator, outline: np.ndarray, count: int, paints: Dough) -> Shape:
    """The crumb of a loaf that is cut at x = 0, and `count` slices that lean back on it."""
    thickness, lean = rng.uniform(0.075, 0.1), rng.uniform(0.3, 0.55)
    plain, holed = (
        upright(bread_slice(rng, outline, thickness, paints, holes)).move(
            -thickness / 2, 0, -outline[:, 1].min()
        )
        for holes in (0, 7)
    )
    end, drift = (plain if count else holed).move(x=0.02), rng.choice([-1, 1]) * rng.uniform(0.02, 0.06)
    for i in range(1, count + 1):
        x = 0.85 * np.ptp(outline[:, 1]) * np.sin(lean) + 0.95 * thickness * i / np.cos(lean)
        end |= (holed if i == count else plain).turn(y=-np.degrees(lean)).move(x, drift * i, 0.02)
    return end


def _hearth_loaf(rng: np.random.Generator, paints: Dough, is_round: bool) -> Shape:
    """A round or oval loaf with one end cut off, and up to two slices."""
    length, width = (
        (0.9, rng.uniform(0.76, 0.88)) if is_round else (rng.uniform(1.05, 1.25), rng.uniform(0.5, 0.6))
    )
    height = rng.uniform(0.44, 0.54) if is_round else rng.uniform(0.36, 0.44)
    whole = roll(length, width, 1.25 * height, paints, 0.5).move(z=-0.25 * height) & box(2, 2, 2).move(
        z=1
    ).paint(paints.crust)
    cut = 0.24 * length
    if is_round:
        loaf = slashed(whole, np.array([-0.2, 0.04]), 0.34, 28, 0.04, paints)
        loaf = slashed(loaf, np.array([-0.2, 0.04]), 0.34, -28, 0.04, paints)
    else:
        loaf = slashed(whole, np.linspace(-0.32, 0.12, rng.integers(3, 5)) * length, 0.24, 25, 0.045, paints)
    loaf -= box(1, 2, 2).move(x=cut + 0.5).paint(paints.crust)
    centre = np.array([cut, 0, 0.4 * height])
    angles = np.linspace(0, 2 * np.pi, 22, endpoint=False)
    outline = np.array([(whole.hit(centre, (0, np.cos(a), np.sin(a)))[0] - centre)[1:] for a in angles])
    return loaf | _cut_end(rng, outline, int(rng.integers(3)), paints).move(x=cut)


def _baguettes(rng: np.random.Generator, paints: Dough) -> Shape:
    """One stick, or one across another."""
    width = rng.uniform(0.25, 0.32)
    stick = roll(1.2, width, 0.85 * width, paints)
    stick = slashed(stick, np.linspace(-0.37, 0.37, rng.integers(4, 6)), 0.62 * width, 48, 0.048, paints)
    if rng.random() < 0.4:
        stick |= stick.turn(y=-9, z=rng.uniform(25, 40)).move(z=0.5 * width)
    return stick.turn(x=35, y=rng.uniform(-35, -10), z=132)


def _toast(rng: np.random.Generator, paints: Dough, butter: Paint) -> Shape:
    """A thick slice that leans back, often on another."""
    outline, thickness = tin_outline(rng) * (1, rng.uniform(0.95, 1.1)), rng.uniform(0.11, 0.16)
    piece = bread_slice(rng, outline, thickness, paints, 12)
    front = piece
    if rng.random() < 0.4:
        front |= box(0.24, 0.2, 0.09, 0.025).turn(z=20).move(z=thickness / 2 + 0.02).paint(butter.glossy())
    if rng.random() < 0.4:
        front -= bite(0.17, paints.crumb).move(0.42, 0.36)
    if rng.random() < 0.65:
        front |= piece.turn(z=rng.uniform(10, 22)).move(-0.24, 0.08, -0.95 * thickness)
    return upright(front).turn(y=-25)


def _board(rng: np.random.Generator, loaf: Shape) -> Shape:
    (back, right, _), (front, left, _) = loaf.points.min(axis=0) - 0.05, loaf.points.max(axis=0) + 0.05
    corners = rounded([(back, right), (front, right), (front, left), (back, left)], 0.1)
    return extrude(corners, 0.06, 0.015).move(z=-0.02).paint(timber(rng))
