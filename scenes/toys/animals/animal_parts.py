"""Feet, ears and accessories for four-legged toys."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    beyond,
    box,
    circle,
    cylinder,
    lathe,
    limb,
    one_of,
    ring,
    skin,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.quadruped import Body
from lsme_env.scenes.toys.faces import button

_PAW = [(1.62, 0.2), (1.25, 0.36), (1.42, 0.62), (1.1, 1.0), (0.3, 1.18), (-0.6, 0.98), (-1.08, 0.4)]
"""The left half of a paw with three toes, from above, in ankle radii."""
_HOOF = [(1.05, 0.03), (1.38, 0.3), (1.05, 0.9), (0.2, 1.2), (-0.7, 0.98), (-1.15, 0.38)]

POINTED = [(0.85, -0.25), (1, 0.1), (0.7, 0.52), (0.25, 0.92), (0, 1)]
"""The outline of an ear, as (half-width, height) from its root."""
LEAF = [(0.4, -0.12), (0.7, 0.2), (1, 0.55), (0.82, 0.83), (0.42, 0.97), (0, 1)]
FAN = [(0.35, -0.1), (0.8, 0.2), (1, 0.55), (0.88, 0.8), (0.5, 0.96), (0, 1)]


def paw(ankle: float, fur: Paint, pad: Paint, length: float = 1.0) -> Shape:
    """A foot with three toes and a pad beneath."""
    foot = _foot(_PAW, [(0.8, -1.05), (1.05, -0.65), (1, 0), (0.6, 0.55)]).paint(fur)
    sole = button(0.62, 0.2, sides=8).paint(pad).place((0.1, 0, -1.04), (0, 0, -1))
    return (foot | sole).move(x=0.1 + 0.5 * (length - 1)).scale(ankle * length, ankle * 1.05, ankle)


def hoof(ankle: float, paint: Paint) -> Shape:
    """A cloven hoof."""
    return _foot(_HOOF, [(1, -1.08), (1.12, -0.8), (0.98, 0.45)]).paint(paint).scale(ankle)


def stump(ankle: float, hide: Paint, sole: Paint, nail: Paint) -> Shape:
    """An elephant's round foot, with three nails."""
    profile = [(0, -1.05), (0.8, -1.04), (1.12, -0.85), (1.1, -0.4), (0.85, 0.4)]
    foot = lathe(ankle * np.array(profile), sides=12).paint(hide).paint(sole, below(-1.03 * ankle))
    toe = button(0.28, 0.12, sides=7).paint(nail).place((1.08, 0, -0.62), (1, 0, 0))
    toes = union(toe.turn(z=angle) for angle in (-34, 0, 34))
    return foot | toes.scale(ankle)


def ear(
    outline: list, length: float, width: float, outer: Paint, inner: Paint | None = None, curl: float = 0.0
) -> Shape:
    """A cupped ear that rises from the origin and opens toward +x. `curl` bends its tip that way."""
    shape = lathe(spline(np.multiply(outline, (width, length))), sides=10 if width < 0.12 else 14).paint(
        outer
    )
    if inner:
        shape = shape.paint(inner, beyond((1, 0, 0), 0.55 * width))
    thin = min(0.55, 0.026 / width)
    return shape.warp(lambda x, y, z: (thin * x + 0.3 * y * y / width + curl * z * z / length, y, z))


def tufted_tail(rng: np.random.Generator, length: float, hide: Paint, hair: Paint) -> Shape:
    """A cord that droops from the origin, with a tassel."""
    end = np.array([-0.55, rng.uniform(-0.4, 0.4), -rng.uniform(0.2, 0.7)]) * length
    cord = sweep([(0.04, 0, 0), (-0.3 * length, 0.3 * end[1], -0.01), end], 0.018).paint(hide)
    tassel = lathe([(0, -0.02), (0.03, 0), (0.04, 0.04), (0.025, 0.08), (0, 0.12)], sides=8)
    return cord | tassel.paint(hair).place(end, end + np.array([0.2 * length, 0, 0]))


def neckwear(rng: np.random.Generator, body: Body, radius: float, *kinds: str) -> Shape:
    """A collar with a "tag", "bell" or "bow", or a "scarf", or "none": one of `kinds`, on a neck's radius."""
    kind, cloth = kinds[rng.integers(len(kinds))], any_colour(rng)
    brass = one_of(rng, "gold", "goldenrod", "silver").metallic()
    if kind == "none":
        return Shape()
    if kind == "tag":
        charm = cylinder(0.036, 0.022).paint(brass).place((0.012, 0, -0.035), (1, 0, 0.2))
    elif kind == "bell":
        profile = [(0, -0.1), (0.015, -0.085), (0.056, -0.085), (0.04, -0.06), (0.033, -0.01), (0, 0.01)]
        charm = lathe(profile, sides=10).paint(brass).turn(y=-15).move(x=0.02)
    elif kind == "bow":
        loop = limb((0, 0.01, 0), (0, 0.07, 0), 0.018, 0.045).scale(0.55, 1, 1)
        charm = (loop.mirror() | ball(0.026)).paint(cloth).move(x=0.025, z=-0.01)
    else:
        charm = sweep([(0, 0.02, 0), (0.045, 0.05, -0.06), (0.06, 0.06, -0.15)], [0.016, 0.018, 0.018], 2.4)
        charm = charm.paint(cloth).paint(cloth.mix("white", 0.8), stripes((0, 0, 1), [-0.07, -0.12], 0.02))
    band = ring(radius, 0.032 if kind == "scarf" else 0.021).paint(cloth)
    front = radius * np.array([body.lean[2], 0, -body.lean[0]])
    return band.place(body.nape(), body.lean) | charm.move(*(body.nape() + front))


def on_wheels(rng: np.random.Generator, animal: Shape, feet: Shape) -> Shape:
    """An animal on a pull-along trolley."""
    (back, _, floor), (front, side, _) = feet.points.min(axis=0), feet.points.max(axis=0)
    deck, radius = any_colour(rng).grained("wood"), rng.uniform(0.07, 0.1)
    rim = [(0, -0.01), (radius, -0.01), (radius, 0.035), (0.4 * radius, 0.045), (0, 0.06)]
    wheel = lathe(rim, sides=14).paint(any_colour(rng, unlike=deck)).paint(deck, ~below(0.0445))
    wheels = wheel.place(((front - back) / 2 - 0.03, side + 0.03, -0.015), (0, 1, 0)).mirror().mirror("x")
    board = box(front - back + 0.14, 2 * side + 0.06, 0.05, round=0.012).paint(deck)
    return animal | (board | wheels).move(x=(front + back) / 2, z=floor - 0.015)


def on_rockers(rng: np.random.Generator, animal: Shape, feet: Shape) -> Shape:
    """An animal on a rocking horse's runners."""
    (back, _, floor), (front, side, _) = feet.points.min(axis=0), feet.points.max(axis=0)
    half, wood = (front - back) / 2, any_colour(rng).grained("wood")
    x = np.linspace(-1, 1, 5) * (half + rng.uniform(0.14, 0.22))
    runner = sweep(np.column_stack([x, np.full(5, side), 0.8 * (x * x - (half - 0.04) ** 2) - 0.02]), 0.034)
    slat = box(0.17, 2 * side, 0.035).move(x=half - 0.075).paint(any_colour(rng, unlike=wood))
    return animal | (runner.paint(wood).mirror() | slat.mirror("x")).move(
        x=(front + back) / 2, z=floor - 0.008
    )


def on_drum(rng: np.random.Generator, animal: Shape, feet: Shape) -> Shape:
    """An animal on a circus pedestal, painted with triangles."""
    floor = feet.points[:, 2].min()
    soles = feet.points[feet.points[:, 2] < floor + 0.03]
    middle = (soles[:, 0].min() + soles[:, 0].max()) / 2
    radius = np.hypot(soles[:, 0] - middle, soles[:, 1]).max() + 0.03
    height, paint = rng.uniform(0.15, 0.22), any_colour(rng).glossy()
    trim = any_colour(rng, unlike=paint).glossy()
    drum = cylinder(1.15 * radius, height, top=radius).paint(paint)
    drum = drum.paint(trim, ~stripes((0, 0, 1), height / 2, height - 0.06))
    corners = np.column_stack([circle(0.05, 3), np.zeros(3)])
    pennant = skin([corners - (0, 0, 0.02), corners + np.array([0, 0, 0.008])], crease_deg=30).paint(trim)
    pennants = pennant.place((1.075 * radius, 0, 0.55 * height), (height, 0, 0.15 * radius)).around(10)
    return animal | (drum | pennants).move(x=middle, z=floor - height + 0.01)


def _foot(half: list[tuple[float, float]], layers: list[tuple[float, float]]) -> Shape:
    """A solid from the left half of its outline, stacked in layers of (scale, z)."""
    outline = np.concatenate([half, np.multiply(half[::-1], (1, -1))])
    rings = np.array([np.pad(s * outline, ((0, 0), (0, 1)), constant_values=z) for s, z in layers])
    # At its final size, `skin` adds no rings to it.
    return skin(0.05 * rings, crease_deg=75).scale(20)
