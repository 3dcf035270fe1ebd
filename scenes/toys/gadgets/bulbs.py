"""Light bulbs."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    below,
    circle,
    cylinder,
    lathe,
    natural,
    rod,
    skin,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.gadgets.panels import DARK, plastic
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick

_NECK = 0.135
_GLASSES = {
    "pear": [(0.17, 0.13), (0.28, 0.32), (0.32, 0.48), (0.277, 0.64), (0.16, 0.757), (0, 0.8)],
    "candle": [(0.2, 0.1), (0.235, 0.27), (0.17, 0.54), (0.06, 0.78), (0, 0.87)],
    "globe": [(0.16, 0.08), (0.33, 0.24), (0.38, 0.43), (0.33, 0.62), (0.19, 0.76), (0, 0.81)],
    "teardrop": [(0.16, 0.12), (0.23, 0.4), (0.265, 0.6), (0.19, 0.77), (0.05, 0.85), (0, 0.9)],
    "reflector": [(0.15, 0.12), (0.22, 0.28), (0.32, 0.44), (0.3, 0.57), (0.17, 0.68), (0, 0.71)],
}
"""Profiles of (radius, z), from just above the neck."""


@toy("pear", "spiral", "globe", "candle", "teardrop", "reflector")
def light_bulb(rng: np.random.Generator, plan: str) -> Shape:
    """Glowing glass on a screw cap."""
    glass = natural(rng, "#ffe94d", "#fff3a8", "#fffdf0").mix("white", rng.uniform(0.05, 0.35)).glossy()
    cap = _screw_cap(rng, pick(rng, hardware(rng), hardware(rng), enamel(rng, glass)))
    bulb = _spiral(rng, glass) if plan == "spiral" else _envelope(rng, plan, glass)
    return (bulb | cap).turn(x=pick(rng, 0, 0, -18, 18), z=42)


def _screw_cap(rng: np.random.Generator, metal: Paint) -> Shape:
    """A threaded shell that hangs from z = 0, with its insulator and contact."""
    turns, pitch = int(rng.integers(3, 5)), rng.uniform(0.056, 0.066)
    long = (turns + 0.5) * pitch
    crests = [(_NECK + (0.008 if i % 2 else -0.022), -0.02 - pitch * i / 2) for i in range(2 * turns + 1)]
    thread = lathe(crests, sides=16, crease_deg=40).paint(metal)
    thread = thread.blush(
        metal.mix("black", 0.55), stripes((0, 0, 1), -0.02 - pitch * np.arange(turns + 1), 0.02), 0.02
    )
    thread = thread.warp(lambda x, y, z: (x, y, z + 0.12 * y))
    collar = cylinder(_NECK + 0.014, 0.06).move(z=-0.04).paint(metal)
    insulator = cylinder(0.055, 0.09, 0.115).move(z=-long - 0.05).paint(DARK)
    return thread | collar | insulator | cylinder(0.03, 0.04, 0.045).move(z=-long - 0.08).paint(metal)


def _envelope(rng: np.random.Generator, plan: str, glass: Paint) -> Shape:
    """Blown glass, with its filament drawn on both sides, because nothing can be seen through it."""
    profile = spline([(_NECK, 0), *np.array(_GLASSES[plan]) * rng.uniform(0.92, 1.1, 2)])
    tall, girth = profile[-1, 1], profile[:, 0].max()
    shell = lathe(profile, sides=22).paint(glass).blush(glass.mix("white", 0.6), above(0.7 * tall), 0.5)
    if plan == "reflector":
        shell = shell.paint(enamel(rng, glass), below(0.55 * tall))
        fin = sweep(
            [(radius - 0.004, 0, z) for radius, z in profile if 0 < z < 0.55 * tall], 0.016, blunt=True
        )
        return shell | fin.around(int(rng.integers(8, 13))).paint(hardware(rng))
    if rng.random() < 0.25:
        shell = shell.paint(plastic(rng, glass), below(0.18 * tall))

    def drawn(points: list[tuple[float, float]], radius: float) -> Shape:
        return sweep(
            [shell.hit((0, y * girth, z * tall), (1, 0, 0))[0] for y, z in points], radius, blunt=True
        )

    high, reach = (0.44, 0.42) if plan == "candle" else (rng.uniform(0.56, 0.64), rng.uniform(0.38, 0.48))
    wire = [(0.12 + (reach - 0.12) * t**1.5, 0.03 + (high - 0.03) * t) for t in np.linspace(0, 1, 6)]
    zigzag = [(y, high + 0.09 * (i % 2)) for i, y in enumerate(np.linspace(-reach, reach, pick(rng, 5, 7)))]
    glow = any_colour(rng, glass).mix("orangered", 0.5)
    filament = drawn(wire, 0.013).mirror().paint(DARK.mix(glass, 0.3)) | drawn(zigzag, 0.018).paint(glow)
    return shell | filament.around(2)


def _spiral(rng: np.random.Generator, glass: Paint) -> Shape:
    """A fluorescent tube that coils up from its housing."""
    turns, radius, tube = pick(rng, 3, 4), rng.uniform(0.16, 0.2), rng.uniform(0.054, 0.064)
    t = np.linspace(0, 1, 12 * turns + 1)
    angles, z = 2 * np.pi * turns * t, 0.2 + 2.35 * tube * turns * t
    reach = (
        radius * (1 - rng.uniform(0, 0.25) * t) * np.minimum(1, np.minimum(0.7 + 4 * t, 0.3 + 7 * (1 - t)))
    )
    across, up = circle(tube, 8).T
    wide = reach[:, None] + across
    coil = skin(
        np.stack([wide * np.cos(angles)[:, None], wide * np.sin(angles)[:, None], z[:, None] + up], axis=2)
    )
    stem = rod((0, 0, 0.2), (0, 0, z[-1] + 0.3 * tube), tube)
    paint = plastic(rng, glass)
    housing = lathe(spline([(_NECK, 0), (0.2, 0.08), (0.22, 0.22)])).paint(paint)
    housing = housing.paint(any_colour(rng, paint), stripes((0, 0, 1), 0.16, 0.035))
    return union([housing, (coil | stem).paint(glass)])
