"""The parts that go on bodies. Each encloses the origin, points along +z, and is about `size` long."""

from collections.abc import Callable

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    ball,
    box,
    circle,
    cylinder,
    extrude,
    lathe,
    limb,
    ring,
    rounded,
    spline,
    sweep,
    union,
)
from lsme_env.scenes.nonsense.dice import Dice

Part = Callable[[Dice, float, Paint, Paint], Shape]
"""Builds a part from its size, its main paint, and the paint of its trim."""

_ROOT = -0.03
"""How deep parts start, so that they meet a curved body all round."""


def _wire(size: float) -> float:
    return 0.009 + 0.045 * size


def _stem(height: float, radius: float) -> Shape:
    return cylinder(radius, height - _ROOT).move(z=_ROOT)


def _tip(dice: Dice, radius: float) -> Shape:
    """What ends a stalk, centred on the origin."""
    return dice.pick(
        lambda: ball(radius),
        lambda: ball(radius),
        lambda: ball(1.4 * radius, 1.4 * radius, 0.55 * radius),
        lambda: ball(0.75 * radius, 0.75 * radius, 1.5 * radius),
        lambda: box(1.6 * radius, 1.6 * radius, 1.6 * radius, 0.01),
        lambda: cylinder(1.15 * radius, 2.2 * radius, 0.008).move(z=-0.6 * radius),
        lambda: cylinder(0.7 * radius, 3.2 * radius).move(z=-1.6 * radius).turn(x=90),
    )()


def _bump(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius = 0.02 + size * dice.size(0.2, 0.35)
    height = radius * dice.size(0.6, 1.5)
    shape = ball(radius, radius, height).move(z=0.3 * height).paint(main)
    return (
        shape | ball(0.5 * radius).move(z=1.3 * height - 0.3 * radius).paint(trim)
        if dice.chance(0.4)
        else shape
    )


def _button(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius = 0.02 + size * dice.size(0.2, 0.35)
    return _stem(0.012, radius).paint(main) | _stem(0.024, radius * dice.size(0.35, 0.65)).paint(trim)


def _peg(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius, height = 0.015 + size * dice.size(0.12, 0.3), size * dice.size(0.25, 0.8)
    profile = [(radius, _ROOT), (radius * dice.pick(1, 1, 0.6), height)]
    shape = lathe(profile, dice.pick(None, None, 4, 6), 45).paint(main)
    return shape | _stem(height + 0.15 * size, 0.4 * radius).paint(trim) if dice.chance(0.35) else shape


def _spike(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius = 0.02 + size * dice.size(0.14, 0.3)
    return lathe([(radius, _ROOT), (0.01, size * dice.size(0.7, 1))], dice.pick(None, None, 4), 45).paint(
        main
    )


def _knob(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    height, radius = size * dice.size(0.4, 0.8), 0.02 + size * dice.size(0.14, 0.24)
    return _stem(height, 0.45 * radius).paint(main) | _tip(dice, radius).move(z=height).paint(trim)


def _horn(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    bend, radius = dice.offset(-0.8, 0.8, 0.2) * size, 0.015 + size * dice.size(0.1, 0.22)
    path = [(0, 0, -0.02), (0.2 * bend, 0, 0.55 * size), (bend, 0, size)]
    return sweep(path, [radius, 0.75 * radius, 0.013]).paint(main)


def _lobe(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    """A club or a paddle."""
    bend, radius = dice.offset(-0.5, 0.5, 0.2) * size, 0.015 + size * dice.size(0.14, 0.28)
    path = [(0, 0, -0.01), (0.2 * bend, 0, 0.45 * size), (bend, 0, 0.8 * size)]
    return sweep(path, [0.55 * radius, radius * dice.pick(0.6, 1), radius], dice.pick(1, 0.5)).paint(main)


def _tentacle(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    sway = dice.offset(0.15, 0.3, 0.08)
    wave, hook = [(sway, 0.4), (-sway, 0.8), (sway, 1.15)], [(0, 0.6), (sway + 0.1, 0.95), (sway + 0.4, 0.6)]
    path = [(x * size, 0, z * size) for x, z in [(0, -0.05), *dice.pick(wave, hook)]]
    return sweep(path, np.linspace(dice.size(1.2, 2), 0.8, 4) * _wire(size)).paint(main)


def _antenna(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    bend = dice.offset(-0.5, 0.5, 0.2) * size
    path = np.array([(0, 0, _ROOT), (0.2 * bend, 0, 0.55 * size), (bend, 0, 1.05 * size)])
    tip = _tip(dice, 0.02 + size * dice.size(0.08, 0.16)).place(path[2], path[2] - path[1])
    return sweep(path, 0.75 * _wire(size), blunt=True).paint(main) | tip.paint(trim)


def _leg(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius = _wire(size) * dice.size(1, 2.2)
    knee = size * dice.pick(0, 1, -1) * dice.offset(0.2, 0.35, 0.1)
    shank = sweep([(0, 0, _ROOT), (knee, 0, 0.5 * size), (0, 0, size)], radius, blunt=True)
    foot = ball(radius * dice.size(1.6, 2.6), 1.6 * radius, 1.1 * radius).move(0.2 * radius, 0, size)
    return shank.paint(main) | foot.paint(trim)


def _fin(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    base, tip, rake = dice.size(0.2, 0.45), dice.size(0.08, 0.5), dice.offset(-0.5, 0.5, 0.1)
    notch = [(rake, 0.6)] if dice.chance(0.25) else []
    outline = size * np.array([(-base, -0.3), (base, -0.3), (rake + tip, 0.9), *notch, (rake - tip, 0.9)])
    plate = extrude(rounded(outline, dice.pick(0.02, 0.08)), 0.025 + size * dice.size(0.02, 0.1))
    return plate.turn(x=90).paint(main)


def _loop(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius, tube = 0.02 + size * dice.size(0.25, 0.4), _wire(size) * dice.size(0.9, 1.5)
    lift = size * dice.pick(0, 0, 0.4)
    hoop = ring(radius, tube).turn(x=90).move(z=radius + lift).paint(trim)
    return hoop | _stem(lift, 0.8 * tube).paint(main) if lift else hoop


def _handle(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    span, height = size * dice.size(0.35, 0.55), size * dice.size(0.45, 0.8)
    corners = [
        (0, 0, _ROOT),
        (-span, 0, 0.5 * height),
        (-span, 0, height),
        (span, 0, height),
        (span, 0, -0.07),
    ]
    path = rounded(corners, dice.pick(0.03, 0.1), closed=False)
    return sweep(path, 1.1 * _wire(size), blunt=True).paint(main)


def _wheel(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius, width = 0.03 + size * dice.size(0.28, 0.42), 0.03 + size * dice.size(0.05, 0.2)
    disc = cylinder(radius, width, round=dice.pick(0, 0.02)).move(z=0.02)
    return disc.paint(main) | _stem(width + 0.035, radius * dice.size(0.25, 0.55)).paint(trim)


def _dish(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius, height, neck = 0.03 + size * dice.size(0.22, 0.45), size * dice.size(0.5, 0.9), 1.2 * _wire(size)
    middle = (neck + (radius - neck) * dice.pick(0.25, 0.75), 0.6 * height)
    outside = spline([(neck, _ROOT), (neck, 0.2 * height), middle, (radius, height)])
    shape = lathe([*outside, (radius - 0.02, height + 0.012), (0, 0.65 * height)]).paint(main)
    return (
        shape | ball(0.4 * radius).move(z=0.65 * height + 0.2 * radius).paint(trim)
        if dice.chance(0.4)
        else shape
    )


def _pipe(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius, height = 0.03 + size * dice.size(0.08, 0.2), size * dice.size(0.45, 0.9)
    bore = 0.7 * radius
    collar = [(bore, height - 0.04), (radius + 0.015, height - 0.04), (radius + 0.015, height + 0.02)]
    mouth = lathe([*collar, (bore, height + 0.02), (bore, height - 0.025)])
    return _stem(height - 0.03, radius).paint(main) | mouth.paint(trim)


def _elbow(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    radius, height, reach = _wire(size) * dice.size(1.1, 1.9), size * dice.size(0.5, 0.8), 0.55 * size
    path = rounded([(0, 0, _ROOT), (0, 0, height), (reach, 0, height)], 0.08, closed=False)
    cap = _tip(dice, 1.6 * radius).place(path[-1], (1, 0, 0))
    return sweep(path, radius, blunt=True).paint(main) | cap.paint(trim)


def _coil(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    turns = np.tile(circle(0.02 + 0.17 * size, 4), (2, 1))
    path = np.column_stack([turns, np.linspace(0.02, 1.1 * size, len(turns))])
    return sweep([(0, 0, -0.01), *path], 0.7 * _wire(size), blunt=True).paint(main)


def _prongs(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    fork, spread, wire = size * dice.size(0.25, 0.55), size * dice.size(0.25, 0.45), _wire(size)
    path = [
        (0, 0, fork),
        (0.8 * spread, 0, fork + 0.18 * size),
        (spread * dice.size(0.5, 1.3), 0, 1.1 * size),
    ]
    prongs = sweep(path, [wire, wire, 0.7 * wire]).around(dice.count(2, 3))
    return limb((0, 0, -0.01), (0, 0, fork), 1.3 * wire).paint(main) | prongs.paint(trim)


def _rotor(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    height, reach = size * dice.size(0.3, 0.6), 0.04 + size * dice.size(0.4, 0.6)
    blade = (
        ball(reach / 2, reach * dice.size(0.15, 0.3), 0.016)
        .turn(x=dice.pick(0, 30))
        .move(0.45 * reach, 0, height)
    )
    return _stem(height + 0.03, 1.3 * _wire(size)).paint(main) | blade.around(dice.count(2, 5)).paint(trim)


def _discs(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    count, radius, taper = dice.count(2, 3), 0.03 + size * dice.size(0.18, 0.32), dice.pick(1, 0.72, 1.2)
    discs = (
        cylinder(radius * taper**i, 0.012 + 0.09 * size).move(z=0.85 * size * (i + 0.7) / count)
        for i in range(count)
    )
    return _stem(size, _wire(size)).paint(main) | union(discs).paint(trim)


def _slab(dice: Dice, size: float, main: Paint, trim: Paint) -> Shape:
    x, y, z = (0.03 + size * dice.size(0.15, 0.75) for _ in range(3))
    shape = box(x, y, z - _ROOT, 0.012).move(z=(z + _ROOT) / 2).paint(main)
    return shape | box(0.6 * x, 0.6 * y, 0.03).move(z=z).paint(trim) if dice.chance(0.4) else shape


STUDS: dict[Part, float] = {_bump: 3, _button: 2, _peg: 2, _spike: 2, _knob: 1, _slab: 1}
"""The parts that are cheap enough to come by the dozen, and how common each is."""

SIMPLE: dict[Part, float] = STUDS | {
    _bump: 1.5,
    _button: 1,
    _horn: 2,
    _fin: 3,
    _lobe: 1.5,
    _pipe: 1,
    _loop: 1,
}
"""The parts that are cheap enough to come in fives and sixes."""

LEGS: dict[Part, float] = {_leg: 4, _peg: 1, _horn: 1, _knob: 1, _lobe: 1, _tentacle: 1}

WHEELS: dict[Part, float] = {_wheel: 1}

PARTS: dict[Part, float] = {
    _bump: 1.2, _peg: 1, _spike: 1, _knob: 1.5, _slab: 1, _horn: 1.5, _lobe: 1.5, _tentacle: 1, _antenna: 1.3,
    _leg: 0.5, _fin: 2.2, _loop: 1.3, _handle: 0.9, _wheel: 0.7, _dish: 1.3, _pipe: 1, _elbow: 0.8,
    _coil: 0.5, _prongs: 0.9, _rotor: 0.6, _discs: 0.7, _button: 0.4,
}  # fmt: skip
