"""The running gear and the faces of road vehicles."""

from collections.abc import Iterable

import numpy as np

from lsme_env.scenes.modelling import (
    Region,
    Shape,
    box,
    colour,
    facets,
    lathe,
    one_of,
    ring,
    rod,
    skin,
    union,
)
from lsme_env.scenes.toys.vehicles.fittings import Livery, lens


def wheel(rng: np.random.Generator, paints: Livery, radius: float, width: float) -> Shape:
    """A tyre on a domed, dished or spoked hub, centred on the origin with its outer face toward +y."""
    rim, sides = rng.uniform(0.55, 0.7), 15 if radius > 0.08 else 10
    rubber = paints.dark if rng.random() < 0.88 else one_of(rng, "burlywood", "peru").matte()
    metal = (paints.trim, paints.trim, paints.accent, paints.second)[rng.integers(4)]
    style = rng.choice(["domed", "dished", "spoked"])
    hub = [(0, 0.75)] if style == "domed" else [(0.28, 0.3), (0, 0.65)]
    profile = [(0.97, -0.5), (1, 0.22), (0.87, 0.5), (rim, 0.45), *hub]
    disc = lathe(np.multiply(profile, (radius, width)), sides).paint(rubber)

    def band(inner: float, outer: float) -> Region:
        return facets(
            lambda x, y, z: (z > 0) & (inner * radius < np.hypot(x, y)) & (np.hypot(x, y) < outer * radius)
        )

    disc = disc.paint(metal, band(0, rim))
    if style == "spoked":
        gaps = facets(lambda x, y, z: np.floor(np.arctan2(y, x) * sides / (2 * np.pi)) % (sides // 5) == 0)
        disc = disc.paint(paints.dark, gaps & band(0.28, rim))
    elif style == "dished":
        disc = disc.paint(paints.main, band(0, 0.28))
    return disc.turn(x=-90)


def axles(one_wheel: Shape, paints: Livery, xs: Iterable[float], half_track: float, z: float) -> Shape:
    """A pair of wheels on a shaft at each x."""
    shaft = rod((0, -half_track, 0), (0, half_track, 0), 0.017).paint(paints.trim)
    pair = one_wheel.move(y=half_track).mirror() | shaft
    return union(pair.move(x, z=z) for x in xs)


def arches(paints: Livery, xs: Iterable[float], radius: float, inner_y: float, z: float) -> Shape:
    """The hollows to carve from a body for its wheels."""
    well = lathe([(radius, inner_y), (radius, inner_y + 0.22)], 12).turn(x=-90).paint(paints.dark).mirror()
    return union(well.move(x, z=z) for x in xs)


def mudguard(radius: float, width: float) -> Shape:
    """An unpainted band over the top half of a wheel at the origin."""
    angles = np.linspace(0, np.pi, 8)
    section = np.array([(-0.5, -0.012), (-0.4, 0.014), (0.4, 0.014), (0.5, -0.012)])
    reach, y = radius + section[:, 1], width * section[:, 0]
    return skin([np.column_stack([reach * np.cos(a), y, reach * np.sin(a)]) for a in angles])


def grille(rng: np.random.Generator, paints: Livery, width: float, height: float) -> Shape:
    """A barred radiator that faces +x, centred on the origin."""
    frame = box(0.05, width, height).paint(paints.trim)
    if rng.random() < 0.5:
        count = 2 if height < 0.12 else 3
        slots = (box(0.02, width - 0.035, 0.016).move(z=z) for z in _spread(count, height - 0.02))
    else:
        count = min(4, int(width / 0.04))
        slots = (box(0.02, 0.018, height - 0.03).move(y=y) for y in _spread(count, width - 0.02))
    return frame | union(slots).move(0.018).paint(paints.dark)


def _spread(count: int, length: float) -> np.ndarray:
    return (np.arange(count) - (count - 1) / 2) * length / count


def lights(body: Shape, paints: Livery, y: float, z: float, radius: float) -> Shape:
    """Headlamps and tail lamps, set on the ends of a body."""
    front, _ = body.hit((0, y, z), (1, 0, 0))
    back, _ = body.hit((0, y, z), (-1, 0, 0))
    head = lens(radius, paints.trim, colour("#fff3b0").glossy(), 0.06).place(
        front + np.array([0.008, 0, 0]), (1, 0, 0)
    )
    tail = box(0.05, 0.055, 0.04).move(*back).move(0.012).paint(colour("#e0201c").glossy())
    return (head | tail).mirror()


def bumper(paints: Livery, x: float, half_width: float, z: float, radius: float = 0.027) -> Shape:
    """A bar across one end, with a number plate."""
    bar = (
        box(2 * radius, 2 * (half_width + radius), 1.8 * radius, 0.6 * radius).move(x, z=z).paint(paints.trim)
    )
    return bar | box(0.02, 0.11, 0.034).move(x + np.sign(x) * (radius - 0.004), z=z).paint("#f7f3e0")


def cockpit(paints: Livery, x: float, z: float, half_width: float) -> Shape:
    """Two seats at `x` whose backs rise above `z`, behind a steering wheel."""
    seat = box(0.055, 0.9 * half_width, 0.19, 0.025).turn(y=-14).move(x, half_width / 2, z - 0.015)
    steering = ring(0.045, 0.011) | rod((0, -0.045, 0), (0, 0.045, 0), 0.01) | rod((0, 0, 0), (0, 0, -0.18))
    steering = steering.place((x + 0.19, half_width / 2, z + 0.025), (-1, 0, 0.6))
    return seat.mirror().paint(paints.second.matte()) | steering.paint(paints.dark)
