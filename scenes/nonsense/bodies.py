"""The families of main bodies. Each is unpainted, and about 0.8 long."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    ball,
    box,
    circle,
    cylinder,
    extrude,
    hull,
    lathe,
    limb,
    loft,
    ring,
    rounded,
    skin,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.nonsense.dice import Dice


class Body(NamedTuple):
    """A shape, and where parts may go on it."""

    shape: Shape
    spine: np.ndarray
    """(N, 3): a path inside the shape, from which parts are aimed."""
    fold: int = 0
    """How many times the spine repeats around z, if it is off that axis."""
    soft: bool = False
    """Whether it suits smooth joints."""


def _line(x: float = 0, z: float = 0, centre_z: float = 0) -> np.ndarray:
    return np.array([(-x, 0, centre_z - z), (x, 0, centre_z + z)])


def _flat(points: np.ndarray) -> np.ndarray:
    return np.pad(points, ((0, 0), (0, 1)))


def _radii(dice: Dice, count: int, least: float, most: float) -> np.ndarray:
    """Radii that span the whole range, so that every profile has a waist and a bulge."""
    radii = np.array([dice.size(0, 1, 0) for _ in range(count)])
    radii = least + (most - least) * (radii - radii.min()) / np.ptp(radii)
    return radii * dice.rng.uniform(0.88, 1.12, count)


def _plate(dice: Dice, outline: np.ndarray) -> Shape:
    return extrude(rounded(outline, dice.pick(0.025, 0.05, 0.12)), dice.size(0.1, 0.3), dice.pick(0.01, 0.02))


def _posed(dice: Dice, shape: Shape, spine: np.ndarray, soft: bool = False) -> Body:
    """A body drawn in (x, y), either lying down or standing up."""
    if dice.chance(0.35):
        return Body(shape, _flat(spine), soft=soft)
    return Body(shape.turn(x=90), _flat(spine)[:, [0, 2, 1]], soft=soft)


def _turned(dice: Dice) -> Body:
    height, count = dice.size(0.45, 0.9), dice.count(3, 6)
    radii = _radii(dice, count, dice.size(0.07, 0.16), dice.size(0.22, 0.36))
    profile = [(0, -0.02), *zip(radii, np.linspace(0, height, count), strict=True), (0, height + 0.04)]
    return Body(lathe(spline(profile)), _line(z=0.4 * height, centre_z=height / 2), soft=True)


def _stepped(dice: Dice) -> Body:
    height, count, sides = dice.size(0.4, 0.85), dice.count(2, 5), dice.pick(None, None, None, 4, 6, 8)
    levels = np.cumsum([0, *(dice.size(0.4, 1.6) for _ in range(count))])
    levels *= height / levels[-1]
    profile = []
    for i, radius in enumerate(_radii(dice, count, dice.size(0.08, 0.17), dice.size(0.24, 0.38))):
        profile += [(radius, levels[i]), (radius * dice.pick(1, 1, 0.65), levels[i + 1] - 0.004)]
    shape = lathe(profile, sides, 30)
    if dice.chance(0.35):
        return Body(shape.move(z=-height / 2).turn(y=90), _line(x=0.4 * height))
    return Body(shape, _line(z=0.4 * height, centre_z=height / 2))


def _vessel(dice: Dice) -> Body:
    height, count = dice.size(0.25, 0.7), dice.count(3, 4)
    outside = np.column_stack(
        [_radii(dice, count, 0.17, dice.size(0.27, 0.4)), np.linspace(0, height, count)]
    )
    inside = np.maximum(outside[::-1] - (dice.size(0.04, 0.07), 0), 0.06)
    shape = lathe(np.concatenate([spline(outside), spline(inside)]), dice.pick(None, None, None, 4, 5, 6), 50)
    return Body(shape.scale(dice.pick(1, 1, 1.35), 1, 1), _line(z=0.3 * height, centre_z=height / 2))


def _block(dice: Dice) -> Body:
    x, y, z = dice.size(0.45, 0.8), dice.size(0.25, 0.55), dice.size(0.18, 0.55)
    shape, taper = box(x, y, z, dice.pick(0.015, 0.04, 0.1)), dice.pick(0, 0, 0.6, -0.6)
    return Body(shape.warp(lambda a, b, c: (a, b * (1 + taper * a), c * (1 + taper * a))), _line(x=0.35 * x))


def _bricks(dice: Dice) -> Body:
    """Boxes, each set off from the last along one axis."""
    centres, bricks, edge = [np.zeros(3)], [], dice.pick(0.01, 0.03)
    for i in range(dice.count(2, 4)):
        sides = np.array([dice.size(0.17, 0.3) for _ in range(3)])
        sides[(2 * i + dice.pick(0, 0, 1)) % 3] = dice.size(0.45, 0.65)
        bricks.append(box(sides[0], sides[1], sides[2], edge).move(*centres[-1]))
        centres.append(centres[-1] + sides * (dice.pick(-0.4, 0.4, 0.4), 0, 0.45))
    return Body(union(bricks), np.array(centres[:-1]))


def _lofted(dice: Dice) -> Body:
    count, length, arch = dice.count(3, 5), dice.size(0.65, 0.95), dice.offset(-0.2, 0.2, 0.05)
    x = np.linspace(-length / 2, length / 2, count)
    z = arch * (2 * x / length) ** 2
    width, height = (_radii(dice, count, 0.09, dice.size(0.16, 0.32)) for _ in range(2))
    sections = np.column_stack([x, width, z - height, z + height])
    tips = [(1.12 * x[end], 0.02, z[end] - 0.02, z[end] + 0.02) for end in (0, -1)]
    shape = loft([tips[0], *sections, tips[1]], dice.pick(2, 2, 3, 4))
    return Body(shape, np.column_stack([0.85 * x, 0 * x, z]), soft=True)


def _egg(dice: Dice) -> Body:
    x, y, z = dice.size(0.22, 0.4), dice.size(0.18, 0.32), dice.size(0.15, 0.38)
    taper, lean = dice.offset(-1, 1, 0.2), dice.offset(-1.2, 1.2, 0.3)
    shape = ball(x, y, z).warp(lambda a, b, c: (a * (1 + taper * c) + lean * c * c, b * (1 + taper * c), c))
    return Body(shape, dice.pick(_line(x=0.55 * x), _line(z=0.6 * z)), soft=True)


def _dome(dice: Dice) -> Body:
    radius, height, power = dice.size(0.28, 0.4), dice.size(0.25, 0.6), dice.pick(1, 1.5, 2.5)
    t = np.linspace(0, 1, 6)
    profile = np.column_stack([radius * (1 - t**power) ** (1 / power), height * t])
    brim = [(radius * dice.pick(1, 1.25), z) for z in (-0.07, -0.01)]
    flip = dice.pick(1, 1, -1)
    spine = _line(z=0.3 * height * flip, centre_z=0.35 * height * flip)
    return Body(lathe([*brim, *profile], crease_deg=45).scale(1, 1, flip), spine)


def _crystal(dice: Dice) -> Body:
    sides, height, count = dice.count(3, 7), dice.size(0.4, 0.8), dice.count(2, 4)
    radii, twist = _radii(dice, count, dice.size(0.05, 0.2), 0.38), dice.count(0, 1)
    rings = [
        np.roll(_flat(circle(radius, 2 * sides)), i * twist, axis=0)[::2] + np.array([0, 0, z])
        for i, (radius, z) in enumerate(zip(radii, np.linspace(0, height, count), strict=True))
    ]
    return Body(hull(*rings, crease_deg=10), _line(z=0.35 * height, centre_z=height / 2))


def _wedge(dice: Dice) -> Body:
    corners = [(-0.3, 0), (0.3, 0), (dice.offset(-0.35, 0.2, 0.06), dice.size(0.25, 0.55))]
    radius = dice.pick(0.03, 0.07, 0.1)
    widths = [dice.size(0.14, 0.26), *(dice.pick(0.2, 1, 1) * dice.size(0.12, 0.26) for _ in range(2))]
    corner = ball(0.03).scale(radius / 0.03)
    balls = union(corner.move(x, y, z) for (x, z), y in zip(corners, widths, strict=True))
    return Body(hull(balls.mirror(), crease_deg=60), _line(x=0.2, centre_z=0.08))


def _lobed(dice: Dice) -> Body:
    """A fluted column or gourd, which may twist."""
    lobes, height, depth = dice.count(3, 7), dice.size(0.35, 0.8), dice.size(0.12, 0.3)
    twist, bulge = dice.pick(0, 0, 1) * dice.size(1, 2), dice.size(0.22, 0.33)
    t = np.linspace(0, 1, 9)[:, None]
    radius = bulge * np.sin(dice.size(0.25, 1.3) * (1 - t) + dice.size(2, 2.8, 0.04) * t)
    angles = np.linspace(0, 2 * np.pi, 6 * lobes, endpoint=False)
    radius, angles = radius * (1 + depth * np.cos(lobes * angles)), angles + twist * t
    rings = np.stack(
        np.broadcast_arrays(radius * np.cos(angles), radius * np.sin(angles), height * t), axis=2
    )
    return Body(skin(rings, crease_deg=75), _line(z=0.38 * height, centre_z=height / 2), soft=True)


def _hoop(dice: Dice) -> Body:
    radius, tube, fold = dice.size(0.24, 0.32), dice.size(0.06, 0.13), dice.count(3, 6)
    section = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.6 * tube, dice.size(0.06, 0.2))
    sides = dice.pick(0, 0, 24, fold)
    if sides:
        around = _flat(circle(1, sides))[:, None]
        rings = (radius + section[:, :1]) * around * (1 + 1 / sides) + section[:, 1:] * (0, 0, 1)
        shape, radius = skin(rings, crease_deg=35, loop=True), radius * (1 + 1 / sides)
    else:
        shape = ring(radius, tube)
    if sides != fold and dice.chance(0.5):
        return _posed(dice, shape, circle(radius, 12)[:8], soft=not sides)
    return Body(shape, np.array([(radius - 0.01, 0, 0), (radius + 0.01, 0, 0)]), fold)


def _frame(dice: Dice) -> Body:
    x, y, bar, panes = dice.size(0.65, 0.85), dice.size(0.4, 0.65), dice.size(0.07, 0.12), dice.count(1, 3)
    pitch, rows = (x - bar) / panes, dice.pick(1, 1, 2)
    pane = box(pitch - bar, (y - bar) / rows - bar, 1, dice.pick(0, 0.04))
    holes = union(
        pane.move((i - (panes - 1) / 2) * pitch, (j - (rows - 1) / 2) * (y - bar) / rows)
        for i in range(panes)
        for j in range(rows)
    )
    spine = np.array([(-1, 1), (1, 1)]) * (x - bar, y - bar) / 2
    return _posed(dice, box(x, y, dice.size(0.1, 0.35), 0.02) - holes, spine)


def _tube(dice: Dice) -> Body:
    """An arch, hook, wave or curl."""
    turn, flip = dice.size(0.5, 1.3), dice.pick(1, -1)
    headings = turn * np.array(
        dice.pick((1.5, 0.5, -0.5, -1.5), (1, -1, 1), (0, 0, 1.2, 2.4), (1, -0.4, -0.4, 1))
    )
    steps = np.column_stack([np.cos(headings), 0 * headings, flip * np.sin(headings)])
    path = np.cumsum([np.zeros(3), *steps], axis=0)
    path = (path - path.mean(axis=0)) * 0.68 / np.ptp(path, axis=0).max()
    radii = _radii(dice, len(path), dice.size(0.06, 0.1), dice.size(0.1, 0.15))
    return Body(sweep(path, radii, dice.pick(1, 1, 1.8), dice.chance(0.3)), path, soft=True)


def _helix(dice: Dice) -> Body:
    t = np.linspace(0, 1, 10)
    angles, radius = t * dice.size(6, 11, 0.06), 0.24 * (1 - dice.pick(0, 0.6) * t)
    path = np.column_stack([radius * np.cos(angles), radius * np.sin(angles), dice.size(0.35, 0.65) * t])
    return Body(sweep(path, np.linspace(dice.size(0.07, 0.12), 0.06, len(t))), path, soft=True)


def _star(dice: Dice) -> Body:
    """A star or a gear."""
    fold, inner = dice.count(3, 8), dice.size(0.16, 0.29)
    tooth = dice.pick([(0, 0.44), (0.5, inner)], [(-0.17, 0.4), (0.17, 0.4), (0.28, inner), (0.72, inner)])
    angles, radii = np.array([(2 * np.pi * (i + a) / fold, r) for i in range(fold) for a, r in tooth]).T
    shape = _plate(dice, radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]))
    if dice.chance(0.35):
        return _posed(dice, shape, np.array([(-0.1, 0), (0.2, 0)]))
    return Body(shape, np.array([(0.1, 0, 0), (0.28, 0, 0)]), fold)


def _bracket(dice: Dice) -> Body:
    """A bar with up to three arms: an L, T, U, F, Z or cross."""
    bar, stations = dice.size(0.06, 0.1), (-0.32, 0, 0.32)
    sides: list[list[tuple[float, float]]] = [[], []]
    first = dice.count(0, 2)
    for i, x in enumerate(stations):
        for side, sign in zip(sides, (-1, 1), strict=True):
            reach = dice.size(0.28, 0.48) if dice.chance(0.3) or (i, sign) == (first, 1) else 0
            tip = bar * dice.pick(1, 1, 0.5)
            arm = [(x - bar, bar), (x - tip, reach), (x + tip, reach), (x + bar, bar)]
            stub = [(x + np.sign(x) * bar, bar)] if x else []
            side += [(a, sign * b) for a, b in (arm if reach else stub)]
    return _posed(dice, _plate(dice, np.array(sides[0] + sides[1][::-1])), np.array([(-0.32, 0), (0.32, 0)]))


def _cutout(dice: Dice) -> Body:
    """A slab with a free-form outline."""
    count = dice.count(5, 9)
    outline = circle(1, count) * _radii(dice, count, dice.size(0.13, 0.24), 0.45)[:, None]
    if dice.chance(0.5):
        shape = extrude(spline(outline, closed=True), dice.size(0.1, 0.26), 0.03)
    else:
        shape = _plate(dice, outline)
    return _posed(dice, shape, 0.55 * outline[[count // 2, 0]])


def _beads(dice: Dice) -> Body:
    count = dice.count(2, 4)
    radii = _radii(dice, count, 0.25 / count + 0.02, 0.36 / count + 0.1)
    headings = dice.pick(0, np.pi / 2) + dice.pick(0, 1, 1) * dice.size(0.3, 0.9) * np.arange(count - 1)
    steps = np.column_stack([np.cos(headings), 0 * headings, np.sin(headings)])
    centres = np.cumsum([np.zeros(3), *(0.75 * steps * (radii[1:] + radii[:-1])[:, None])], axis=0)
    beads = (ball(radius).move(*centre) for radius, centre in zip(radii, centres, strict=True))
    return Body(union(beads), centres, soft=True)


def _cluster(dice: Dice) -> Body:
    """Lobes or arms around a hub."""
    fold, reach, rise = dice.count(3, 6), dice.size(0.22, 0.34), dice.offset(-0.3, 0.3, 0.05)
    path = np.array([(0, 0, 0), (0.6 * reach, 0, dice.pick(0.1, 0.5) * rise), (reach, 0, rise)])
    arm = sweep(path, [dice.size(0.05, 0.11), dice.size(0.05, 0.09), dice.size(0.04, 0.13)])
    return Body(ball(dice.size(0.12, 0.22)) | arm.around(fold), path, fold, soft=True)


def _branches(dice: Dice) -> Body:
    height, radius = dice.size(0.55, 0.75), dice.size(0.07, 0.13)
    shape = limb((0, 0, 0), (0, 0, height), radius, dice.size(0.05, 0.11))
    for i in range(dice.count(2, 4)):
        reach, rise = dice.size(0.22, 0.36), dice.offset(-0.1, 0.3, 0.05)
        branch = sweep([(0, 0, 0), (0.7 * reach, 0, 0.2 * rise), (reach, 0, rise)], 0.7 * radius)
        shape |= branch.turn(z=i * dice.pick(180, 180, 120)).move(z=height * dice.size(0.15, 0.75))
    return Body(shape, _line(z=height / 2, centre_z=height / 2), soft=True)


def _decks(dice: Dice) -> Body:
    """One or two slabs, and posts."""
    height, radius, sides = dice.size(0.25, 0.55), dice.size(0.3, 0.42), dice.pick(3, 4, 4, 6, 20)
    slab = extrude(rounded(circle(radius, sides), 0.05), dice.size(0.06, 0.14), 0.015)
    posts, splay = min(sides, dice.pick(4, 6)) if sides != 6 else 3, dice.size(0.9, 1.5)
    lower = dice.chance(0.5)
    foot = (0.6 * radius * (0.9 if lower else splay), 0, -height)
    post = sweep([(0.6 * radius, 0, 0), foot], dice.size(0.028, 0.055), blunt=True)
    shape = slab | post.around(posts) | (slab.move(z=-height * dice.pick(1, 0.6)) if lower else Shape())
    return Body(shape, np.array([(0.05, 0, 0), (0.55 * radius, 0, 0)]), posts)


def _cage(dice: Dice) -> Body:
    height, bulge, ribs = dice.size(0.5, 0.75), dice.size(0.2, 0.34), dice.count(3, 6)
    ends = dice.size(0.08, 0.22), dice.size(0.08, 0.16)
    path = [(ends[0] - 0.04, 0, 0), (bulge, 0, height * dice.size(0.35, 0.65)), (ends[1] - 0.04, 0, height)]
    caps = (
        cylinder(r + 0.03, 0.11, round=0.02).move(z=z - 0.055) for r, z in zip(ends, (0, height), strict=True)
    )
    shape = union(caps) | sweep(path, dice.size(0.025, 0.045), blunt=True).around(ribs)
    return Body(shape, np.array(path), ribs)


def _rod(dice: Dice) -> Body:
    """A shaft with a different head on each end."""
    length = dice.size(0.5, 0.75)
    shape = limb((-length / 2, 0, 0), (length / 2, 0, 0), dice.size(0.04, 0.09))
    for x, radius in ((-length / 2, dice.size(0.08, 0.18)), (length / 2, dice.size(0.16, 0.26))):
        head = dice.pick(
            lambda r: ball(0.8 * r, r, r),
            lambda r: box(r, 1.3 * r, 2.2 * r, 0.02),
            lambda r: cylinder(r, 0.12, round=0.02).move(z=-0.06).turn(y=90),
            lambda r: cylinder(r, 1.6 * r, 0.03).move(z=-0.4 * r).turn(y=90),
            lambda r: cylinder(r, 0.2, round=0.02).move(z=-0.1).turn(x=90),
        )
        shape |= head(radius).move(x=x)
    return Body(shape, _line(x=length / 2))


def _trough(dice: Dice) -> Body:
    """A sheet that is curled, folded or corrugated."""
    t = np.linspace(-1, 1, dice.pick(3, 4, 5, 13, 13))
    path = np.column_stack(
        [0.36 * t, dice.size(0.1, 0.2) * np.cos(dice.pick(2.4, 3.1, 4.7) * t + dice.pick(0, 0.8))]
    )
    lift = np.array([0, dice.size(0.04, 0.06)])
    shape = extrude(np.concatenate([path - lift, (path + lift)[::-1]]), dice.size(0.3, 0.6), 0.012)
    return Body(shape.turn(x=90), _flat(path * (0.92, 1))[:, [0, 2, 1]])


Family = Callable[[Dice], Body]

COMPACT: dict[Family, float] = {
    _turned: 3, _stepped: 2.5, _vessel: 2, _block: 2, _egg: 2.5, _dome: 1.2, _crystal: 1.3, _wedge: 1.2,
    _lofted: 2.5, _lobed: 1.2, _hoop: 2, _star: 1.5,
}  # fmt: skip
"""The families that also serve as a second body, and how common each is."""

BODIES: dict[Family, float] = COMPACT | {
    _bricks: 1.5, _frame: 1.2, _tube: 2.5, _helix: 0.5, _bracket: 1.5, _cutout: 1.3, _beads: 1.8,
    _cluster: 1.3, _branches: 0.8, _decks: 1.3, _cage: 0.7, _rod: 1.2, _trough: 1,
}  # fmt: skip
