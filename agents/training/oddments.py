"""Nonsense of another sort. The catalogue's is plump and curved, and many real things are flat, square or spindly."""

import hashlib
from itertools import product
from pathlib import Path

import numpy as np

from lsme_env.scenes.mesh import Mesh
from lsme_env.scenes.modelling import ORIGIN, Shape, ball, box, cylinder, rod, union
from lsme_env.scenes.nonsense.catalogue import N_INSTANCES
from lsme_env.scenes.nonsense.dice import Dice
from lsme_env.scenes.nonsense.looks import Palette
from lsme_env.scenes.objects import ObjectSet, modelled_fingerprint
from lsme_env.scenes.streams import Stream

_SPLITS = {"train": tuple(f"oddment{number:04}" for number in range(1200))}


class Oddments(ObjectSet):
    """Frames, blocks, folds and sprays, for training only."""

    name = "oddments"
    splits = _SPLITS

    def __init__(self) -> None:
        own = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:16]
        self.fingerprint = f"{modelled_fingerprint('nonsense/*.py')}/{own}"

    def count(self, category: str) -> int:
        return N_INSTANCES

    def build(self, category: str, instance: int) -> Mesh:
        kind = Stream("oddments") / category
        dice = Dice(kind.generator(), (kind / instance).generator())
        design = dice.weighted({_frame: 5, _block: 2.5, _fold: 1, _spray: 2})
        return design(dice, Palette.draw(dice.rng)).to_mesh()


def _between(low: np.ndarray, high: np.ndarray) -> Shape:
    return box(*(high - low)).move(*(low + high) / 2)


def _frame(dice: Dice, palette: Palette) -> Shape:
    """Posts around a cuboid, crossed by slabs and rails, and partly walled in."""
    sides = np.array([dice.size(0.3, 1, 0.25) for _ in range(3)])
    bar, slab = dice.size(0.012, 0.06, 0.3), dice.size(0.02, 0.14, 0.3)
    post_paint, slab_paint = palette.for_part()[0], palette.body
    levels = [dice.size(0.3, 0.7), 1, 0.05, 0.8, 0.25][dice.count(0, 1) :][: dice.pick(1, 1, 1, 2, 2, 3, 4)]
    tall = dice.pick((1, 1), (0, 1), (0, 0))
    parts = [
        _between(np.array([0, 0, z * sides[2] - slab]), sides * (1, 1, z)).paint(slab_paint) for z in levels
    ]
    for x, y in product((0, 1), repeat=2):
        foot = sides * (x, y, 0)
        top = foot + sides * (0, 0, 1 if tall[x] else max(levels))
        parts.append(_between(foot - bar / 2, top + bar / 2).paint(post_paint))
    for axis, far in product((0, 1), repeat=2):
        low, high = np.zeros(3), sides.copy()
        low[axis] = high[axis] = far * sides[axis]
        wall, start = dice.pick("", "", "", "slab", "slab", "rails"), dice.pick(0, levels[0] * 0.8)
        rails = np.linspace(0.95, start + 0.1, dice.count(1, 5)) if wall == "rails" else ()
        for bottom, top in [(start, 1)] if wall == "slab" else zip(rails, rails, strict=True):
            low[2], high[2] = bottom * sides[2], top * sides[2]
            parts.append(_between(low - 0.4 * bar, high + 0.4 * bar).paint(slab_paint))
    return union(parts)


def _block(dice: Dice, palette: Palette) -> Shape:
    """A cuboid with a grid of panels or dials on one face, and perhaps a stalk."""
    x, y, z = (
        dice.pick(0.12, 0.5, 1, 1) * dice.size(0.4, 1, 0.3),
        dice.size(0.4, 1, 0.25),
        dice.size(0.4, 1, 0.25),
    )
    parts = [box(x, y, z, dice.pick(0, 0, 0.2) * min(x, y, z)).paint(palette.body)]
    across, up, fill = dice.count(1, 4), dice.count(1, 4), dice.size(0.6, 0.88, 0.05)
    panel = dice.pick(
        box(0.03, fill * y / across, fill * z / up),
        cylinder(0.4 * fill * min(y / across, z / up), 0.04).turn(y=90),
    ).paint(palette.for_part()[0])
    for column, row in product(range(across), range(up)):
        parts.append(
            panel.move(x / 2 - 0.005, y * ((column + 0.5) / across - 0.5), z * ((row + 0.5) / up - 0.5))
        )
    if dice.chance(0.35):
        foot = -z / 2 - dice.size(0.1, 0.5)
        stalk = rod(ORIGIN, (0, 0, foot), dice.size(0.015, 0.05)) | cylinder(0.3 * y, 0.03).move(
            z=foot - 0.02
        )
        parts.append(stalk.paint(palette.accent()))
    return union(parts)


def _fold(dice: Dice, palette: Palette) -> Shape:
    """Slabs or bars, joined end to end at angles."""
    width, thickness = dice.pick(0.1, 1) * dice.size(0.4, 0.9), dice.size(0.03, 0.07)
    parts, end, angle = [], np.zeros(3), 0.0
    for _ in range(dice.count(2, 3)):
        length = dice.size(0.3, 0.7)
        slab = box(length + thickness, width, thickness).paint(palette.for_part()[0])
        slab |= box(0.8 * length, 0.8 * width, 1.2 * thickness).paint(palette.accent())
        parts.append(slab.move(x=length / 2).turn(y=-angle).move(*end))
        end = end + length * np.array([np.cos(np.radians(angle)), 0, np.sin(np.radians(angle))])
        angle += dice.offset(40, 120, 12)
    return union(parts)


def _spray(dice: Dice, palette: Palette) -> Shape:
    """Thin rods that fan out from a stem, each with a blade or bead at its tip."""
    stem, reach, fan = dice.size(0.1, 0.9), dice.size(0.15, 0.5), dice.size(0.3, 1.5)
    count, radius = dice.pick(1, 2, 4, 8, 16, 30, 45), dice.size(0.006, 0.02)
    size = dice.size(0.1, 0.25) * count**-0.35
    tip = dice.pick(box(0.01, size, 2 * size), box(2 * size, 2 * size, 0.01), ball(0.6 * size))
    foot = cylinder(dice.size(0.04, 0.2), dice.size(0.03, 0.25), dice.size(0.04, 0.2))
    parts = [(foot | rod(ORIGIN, (0, 0, stem), 2 * radius)).paint(palette.accent())]
    for _ in range(count):
        direction = dice.rng.normal((0, 0, 1), fan)
        direction /= np.linalg.norm(direction)
        start = np.array([0, 0, stem * dice.rng.uniform(0.75, 1)])
        end = start + reach * dice.rng.uniform(0.5, 1) * direction
        parts.append((rod(start, end, radius) | tip.place(end, direction)).paint(palette.body))
    return union(parts)
