"""Feet, ears, muzzles, hair and accessories for four-legged toys."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    beyond,
    box,
    circle,
    cylinder,
    facets,
    hull,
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
from lsme_env.scenes.toys.animals.quadruped import Body, Coat
from lsme_env.scenes.toys.faces import INK, button, line, smile

_PAW = [(1.62, 0.2), (1.25, 0.36), (1.42, 0.62), (1.1, 1.0), (0.3, 1.18), (-0.6, 0.98), (-1.08, 0.4)]
"""The left half of a paw with three toes, from above, in ankle radii."""
_HAND = [(2.9, 0.25), (2.0, 0.4), (2.65, 0.65), (2.4, 1.15), (1.2, 1.3), (-0.3, 1.15), (-0.9, 0.4)]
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


def hand(wrist: float, paint: Paint) -> Shape:
    """A monkey's long-fingered hand or foot."""
    return _foot(_HAND, [(0.85, -1.05), (1.05, -0.4), (0.8, 0.4)]).paint(paint).scale(wrist)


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


def puff(radius: float) -> Shape:
    """A ball of few triangles, for where many crowd together."""
    return ball(0.04).scale(radius / 0.04)


def lock(length: float, radius: float, curl: float = 0.0) -> Shape:
    """A pointed tuft of hair that rises from the origin. `curl` bends its tip toward +x."""
    profile = np.array([(0, -0.2), (0.85, 0), (1, 0.35), (0.6, 0.72), (0, 1)]) * (radius, length)
    return lathe(profile, sides=7, crease_deg=80).warp(lambda x, y, z: (x + curl * z * z / length, y, z))


def round_ear(radius: float, outer: Paint, inner: Paint) -> Shape:
    """A dish centred on the origin, which opens toward +x."""
    rim, deep = min(0.018, 0.28 * radius), min(0.045, 0.6 * radius)
    back = [(0, -deep), (0.75 * radius, -0.7 * deep), (radius, 0)]
    dish = lathe(
        [*back, (radius - 0.6 * rim, rim), (radius - 1.8 * rim, 0.3 * rim), (0, -0.2 * deep)], None, 85
    )
    lining = facets(lambda x, y, z: (np.hypot(x, y) < radius - 1.8 * rim) & (z > -0.4 * deep))
    return dish.paint(outer).paint(inner, lining).turn(y=90)


def mitt(ankle: float, paint: Paint, length: float = 1.0) -> Shape:
    """A plain, rounded foot."""
    return (
        puff(ankle).scale(1.4 * length, 1.15, 0.85).move(x=0.4 * ankle * length, z=-0.25 * ankle).paint(paint)
    )


def fluff(rng: np.random.Generator, radius: float) -> Shape:
    """A lumpy pompom."""
    a, b, c = rng.uniform(0, 6, 3)
    wave = 4.5 / radius

    def lumpy(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        swell = 1 + 0.05 * (np.sin(wave * x + a) + np.sin(wave * y + b) + np.sin(wave * z + c))
        return x * swell, y * swell, z * swell

    return ball(1.5 * radius).scale(1 / 1.5).warp(lumpy)


def soft_muzzle(radii: np.ndarray, paint: Paint) -> Shape:
    """A soft nose with nostrils and a smile, around the origin."""
    muzzle = ball(*radii).paint(paint)
    nostril = button(0.15 * radii[1], 0.004, sides=8).paint(paint.mix(INK, 0.75))
    nostrils = nostril.move(z=0.003).place(*muzzle.hit(ORIGIN, (1, 0.48, 0.42))).mirror()
    return muzzle | nostrils | smile(muzzle, ORIGIN, 0.75, 0.42, 0.007)


def whiskered_muzzle(coat: Coat, whiskers: int) -> Shape:
    """Two puffs and a chin under a pink nose, around the origin."""
    puff = ball(0.04, 0.048, 0.037).paint(coat.pale).move(0.005, 0.034, 0)
    chin = ball(0.03).paint(coat.pale.mix(coat.skin, 0.4)).move(x=-0.008, z=-0.03)
    nose = hull(
        ball(0.012).move(0.036, 0.018, 0.036).mirror(), ball(0.011).move(0.044, 0, 0.014), [(0, 0, 0.035)]
    )
    hair = coat.main.mix(INK, 0.75) if np.mean(coat.main.rgb) > 0.55 else coat.pale
    hairs = union(
        limb((0.015, 0.06, 0.2 * z), (-0.005, 0.2, z), 0.006).paint(hair)
        for z in np.linspace(-0.04, 0.035, whiskers)
    )
    return (puff | hairs).mirror() | chin | nose.paint("#e8677f")


def lips(muzzle: Shape, centre: tuple[float, ...], directions: list) -> Shape:
    """A dark mouth, from the directions of its left half."""
    return line(muzzle, centre, directions, 0.007).paint(INK.matte()).move(y=0.001).mirror()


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
