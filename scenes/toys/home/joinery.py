"""Boards, legs, doors and upholstery, which furniture shares. A cabinet's front is the plane x = 0."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, any_colour, box, lathe, rod, spots, stripes
from lsme_env.scenes.toys.moulds import mould, square_section
from lsme_env.scenes.toys.workshop import pick

Span = tuple[float, float]


def block(
    x: Span | float, y: Span | float, z: Span | float, paint: Paint | str, round: float = 0.012
) -> Shape:
    """A painted box between limits on each axis. A lone number reaches that far either side of 0."""
    limits = np.array([span if isinstance(span, tuple) else (-span, span) for span in (x, y, z)])
    length, width, height = np.ptp(limits, axis=1)
    return box(length, width, height, round).move(*limits.mean(axis=1)).paint(paint)


def wooden_leg(rng: np.random.Generator, thick: float, length: float) -> Shape:
    """A leg along +z: square, tapered or turned."""
    style = pick(rng, "square", "tapered", "turned")
    if style == "square":
        return box(2 * thick, 2 * thick, length, 0.008).move(z=length / 2)
    turned = [(1, 0), (0.8, 0.15), (1.45, 0.27), (0.8, 0.38), (1.2, 0.6), (0.7, 0.88), (1, 1)]
    return lathe(np.array(turned if style == "turned" else [(1.2, 0), (0.75, 1)]) * (thick, length))


def four_legs(
    rng: np.random.Generator,
    x: float,
    y: float,
    height: float,
    paint: Paint,
    thick: float = 0.032,
    splay: float = 0.0,
) -> Shape:
    """Legs that hang from z = 0 at (±x, ±y), rooted a little above it."""
    leg = wooden_leg(rng, thick, height + 0.02).place((x, y, 0.02), (splay, splay, -1))
    return leg.paint(paint).mirror("x").mirror()


def knob(radius: float, paint: Paint) -> Shape:
    """A round pull on the plane x = 0."""
    profile = radius * np.array([(0.4, -0.6), (1.1, 1.2), (0, 1.9)])
    return lathe(profile, 7, 120).turn(y=90).paint(paint)


def panel(y: Span, z: Span, paint: Paint, inlay: Paint) -> Shape:
    """A door or drawer front, 0.025 proud, with a raised field."""
    edge = min(0.045, 0.22 * (z[1] - z[0]))
    field = block((0.01, 0.034), (y[0] + edge, y[1] - edge), (z[0] + edge, z[1] - edge), inlay, 0)
    return block((-0.008, 0.025), y, z, paint) | field


def drawer(y: Span, z: Span, paint: Paint, inlay: Paint, steel: Paint) -> Shape:
    """A drawer front with a knob."""
    return panel(y, z, paint, inlay) | knob(0.022, steel).move(0.03, sum(y) / 2, sum(z) / 2)


def swung(door: Shape, y: float, z: Span, degrees: float, steel: Paint) -> Shape:
    """A door that was modelled shut, opened on a pin at its outer edge `y`."""
    pin = rod((0, y, z[0] + 0.03), (0, y, z[1] - 0.03), 0.018).paint(steel)
    return pin | door.move(y=-y).turn(z=np.sign(y) * degrees).move(y=y)


def pillow(size: float, thick: float) -> Shape:
    """A plump square that lies on the origin, `size` from its middle to each side."""
    profile = np.array([(0, -1), (0.7, -0.8), (1.1, 0), (0.7, 0.8), (0, 1)]) * (size, thick)
    return mould(profile, lambda angles: square_section(angles, 14), 16, crease_deg=120)


def patterned(rng: np.random.Generator, cushion: Shape, cloth: Paint) -> Shape:
    """Upholstery that is plain, striped or spotted."""
    plain, accent = cushion.paint(cloth), cloth.mix(any_colour(rng, cloth), 0.9)
    style = pick(rng, "plain", "plain", "stripes", "spots")
    if style == "stripes":
        return plain.paint(accent, stripes((0, 1, 0), np.arange(-2, 3) * 0.11, rng.uniform(0.025, 0.055)))
    if style == "spots":
        return plain.paint(accent, spots([point for point, _ in cushion.scatter(rng, 10, 0.17)], 0.05))
    return plain
