"""Batteries."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    below,
    box,
    cylinder,
    lathe,
    stripes,
    union,
)
from lsme_env.scenes.toys.gadgets.panels import DARK, carrying_handle, decal, legible, plastic, tile
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, stud, upright

_BOLT = np.array([(0.22, 0.5), (-0.3, -0.08), (-0.04, -0.08), (-0.22, -0.5), (0.3, 0.12), (0.04, 0.12)])


@toy("slim", "nine_volt", "pack", "stout", "car")
def cells_battery(rng: np.random.Generator, plan: str) -> Shape:
    """Cells or a block, with terminals, a plus, a minus and a lightning bolt."""
    jacket = enamel(rng)
    band, steel = enamel(rng, jacket), hardware(rng)
    if plan == "nine_volt":
        return _nine_volt(rng, jacket, band, steel).turn(z=16)
    if plan == "car":
        return _car_battery(rng, jacket, band, steel).turn(z=16)
    radius = rng.uniform(0.24, 0.31) if plan == "stout" else rng.uniform(0.145, 0.19)
    cell = _cell(rng, radius, jacket, band, steel)
    if plan == "slim":
        return cell.turn(x=pick(rng, 0, -25, 25), z=42)
    if plan == "stout":
        return cell.turn(z=42)
    count, stagger = int(rng.integers(2, 4)), pick(rng, 0, 0.12)
    flipped = cell.turn(x=180).move(z=1) if rng.random() < 0.4 else cell
    cells = ((flipped if i % 2 else cell).move(0, 1.94 * radius * i, stagger * i) for i in range(count))
    return union(cells).turn(z=30)


def _plus(size: float, paint: Paint) -> Shape:
    return tile(0, 0, size, 0.3 * size, paint, 2) | tile(0, 0, 0.3 * size, size, paint, 2)


def _minus(size: float, paint: Paint) -> Shape:
    return tile(0, 0, size, 0.3 * size, paint, 2)


def _bolt(rng: np.random.Generator, size: float, ground: Paint) -> Shape:
    return decal(_BOLT * size, pick(rng, legible(ground), legible(ground), any_colour(rng, ground)), 2)


def _cell(rng: np.random.Generator, radius: float, jacket: Paint, band: Paint, steel: Paint) -> Shape:
    """A cylinder 1 tall, with a nub on its positive end and signs on both sides."""
    split = rng.uniform(0.64, 0.72)
    can = lathe([(radius - 0.02, 0), (radius, 0.02), (radius, 0.98), (radius - 0.02, 1)], sides=20)
    can = can.paint(jacket).paint(band, above(split))
    can = can.paint(*pick(rng, (band, below(0.06)), (legible(jacket), stripes((0, 0, 1), split, 0.03))))
    ends = cylinder(0.8 * radius, 1.024).move(z=-0.012) | cylinder(0.38 * radius, 0.09, round=0.015).move(
        z=0.99
    )
    size = min(1.1 * radius, 0.21)
    charge = pick(rng, legible(jacket), any_colour(rng, jacket))
    gauge = union(tile(0, y, size, 0.08, charge, 2) for y in (0.29, 0.41, 0.53))
    bolt = decal(_BOLT * min(0.42, 2.3 * radius), charge, 2).move(y=0.42)
    signs = _wrapped(_plus(size, band).move(y=(1 + split) / 2), radius, legible(band))
    signs |= _wrapped(_minus(size, jacket).move(y=0.13) | pick(rng, bolt, bolt, gauge), radius, charge)
    return can | ends.paint(steel) | signs.around(2)


def _wrapped(signs: Shape, radius: float, paint: Paint) -> Shape:
    """Signs printed on a cell: they are made deep, and trimmed to follow its curve."""
    sleeve = lathe([(radius + 0.006, 0), (radius + 0.006, 1)], sides=20)
    return (upright(signs.scale(1, 1, 6)).move(x=radius) & sleeve).paint(paint)


def _nine_volt(rng: np.random.Generator, jacket: Paint, band: Paint, steel: Paint) -> Shape:
    """A block with a round stud and a six-sided socket."""
    width, depth, split = rng.uniform(0.52, 0.64), rng.uniform(0.28, 0.38), rng.uniform(0.08, 0.18)
    body = box(depth, width, 0.88, rng.uniform(0.03, 0.06)).paint(jacket).paint(band, above(split))
    body = body.paint(band, below(-0.38)) | box(depth - 0.07, width - 0.07, 0.9, 0.012).paint(DARK)
    socket = [(0.1, 0), (0.115, 0.1), (0.075, 0.1), (0.07, 0.03)]
    poles = lathe(socket, sides=6).move(y=0.24 * width) | lathe(np.multiply(socket, (0.7, 1))).move(
        y=-0.24 * width
    )
    signs = _plus(0.16, legible(band)).move(x=-0.22 * width) | _minus(0.16, legible(band)).move(
        x=0.22 * width
    )
    signs = signs.move(y=0.21 + split / 2) | _bolt(rng, 0.42, jacket).move(y=split / 2 - 0.19)
    return body | poles.move(z=0.44).paint(steel) | upright(signs).move(x=depth / 2).around(2)


def _car_battery(rng: np.random.Generator, jacket: Paint, band: Paint, steel: Paint) -> Shape:
    """A ribbed tub with a lid, filler caps and two posts."""
    width, depth, tall = rng.uniform(0.78, 0.95), rng.uniform(0.38, 0.5), rng.uniform(0.5, 0.62)
    body = box(depth, width, tall, 0.025).paint(jacket)
    body |= union(box(0.04, width + 0.03, tall - 0.06).move(x=x * depth) for x in (-0.28, 0, 0.28)).paint(
        jacket
    )
    body |= box(depth + 0.05, width + 0.05, 0.11, 0.02).move(z=tall / 2).paint(band)
    body |= box(depth + 0.04, width + 0.04, 0.05, 0.015).move(z=-tall / 2).paint(band)
    top = union(
        (stud(0.09, 0.035, paint) | cylinder(0.056, 0.14, 0.046).paint(steel)).move(0.15 * depth, y * width)
        for y, paint in ((-0.34, "red"), (0.34, "royalblue"))
    )
    cap = stud(0.036, 0.025, plastic(rng, band))
    top |= union(cap.move(-0.28 * depth, y * width) for y in np.linspace(-0.3, 0.3, rng.integers(4, 7)))
    if rng.random() < 0.4:
        top |= upright(carrying_handle(0.38 * width, 0.16, DARK))
    ink = legible(jacket)
    signs = (
        _plus(0.19, ink).move(x=-0.31 * width)
        | _minus(0.19, ink).move(x=0.31 * width)
        | _bolt(rng, 0.68 * tall, jacket)
    )
    return body | top.move(z=tall / 2 + 0.055) | upright(signs).move(depth / 2, 0, -0.02).around(2)
