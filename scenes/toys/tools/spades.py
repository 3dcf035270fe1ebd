"""Spades, shovels and trowels."""

from itertools import pairwise

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    below,
    cylinder,
    limb,
    ring,
    rod,
    skin,
    spline,
    union,
)
from lsme_env.scenes.toys.home.vessels import handle
from lsme_env.scenes.toys.tools.tool_parts import badge, band, grip, pin, propped, steel
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, timber

# A blade's side from tip to shoulder, in units of its half-width and length.
_BLADES = {
    "garden": [(0.78, 0), (0.9, 0.05), (0.95, 0.4), (1, 0.94), (0.92, 1)],
    "pointed": [(0.06, 0), (0.55, 0.16), (0.92, 0.48), (1, 0.94), (0.92, 1)],
    "beach": [(0.75, 0), (0.98, 0.1), (1, 0.4), (0.88, 0.85), (0.55, 1)],
    "trowel": [(0.07, 0), (0.55, 0.2), (0.92, 0.55), (0.98, 0.85), (0.5, 1)],
    "snow": [(0.96, 0), (1, 0.05), (0.98, 0.5), (0.9, 0.9), (0.7, 1)],
}
# The blade's half-width, length and dish, and the shaft's length.
_SIZES = {
    "garden": (0.16, 0.4, 0.035, 0.46),
    "pointed": (0.185, 0.44, 0.06, 0.48),
    "beach": (0.2, 0.42, 0.09, 0.33),
    "trowel": (0.165, 0.52, 0.085, 0.48),
    "snow": (0.26, 0.38, 0.07, 0.48),
}


@toy(*_BLADES)
def spade(rng: np.random.Generator, plan: str) -> Shape:
    """A dished blade below a shaft, which ends in a stirrup, a crossbar or a fat grip."""
    width, depth, dish, length = np.multiply(_SIZES[plan], rng.uniform(0.87, 1.15, 4))
    metal = enamel(rng) if plan in ("beach", "snow") else steel(rng)
    accent, girth = enamel(rng, metal), rng.uniform(0.037, 0.046)
    wood = pick(rng, metal, accent) if plan == "beach" else pick(rng, timber(rng), enamel(rng, metal))

    blade = _scoop(spline(np.multiply(_BLADES[plan], (width, depth))), dish).move(z=-depth).paint(metal)
    if plan != "beach" and rng.random() < 0.6:
        edge = accent if plan == "snow" else metal.mix("white", 0.55)
        blade = blade.paint(edge, below(-depth * rng.uniform(0.76, 0.86)))
    socket = handle([(0, -0.45 * depth), (0, -0.03), (0, 0.1)], [0.018, girth + 0.01, girth + 0.008])
    blade |= socket.paint(metal) | _fittings(rng, plan, width, depth, dish, metal, accent)

    if plan == "trowel":
        neck = cylinder(0.8 * girth, 0.2).paint(metal)
        shaft = neck | grip(rng, 0.068, length - 0.1, wood).turn(x=180).move(z=length + 0.02)
        shaft |= ring(0.045, 0.014).turn(x=90).move(z=length + 0.045).paint(accent)
    else:
        shaft = cylinder(girth, length).paint(wood) | band(girth + 0.016, 0.085, 0.13, accent)
        shaft |= _hold(rng, plan, girth, pick(rng, metal, accent), wood).move(z=length)
    return propped(blade | shaft, -rng.uniform(32, 42))


def _scoop(side: np.ndarray, dish: float) -> Shape:
    """A sheet with a side of (half-width, z) points, whose edges curl toward +y by `dish`."""
    across = np.linspace(-1, 1, 13)
    x = side[:, :1] * np.concatenate([across, across[::-1]])
    y = dish * np.abs(x / side[:, 0].max()) ** 2.5 + np.repeat([-0.016, 0.016], 13)
    return skin(np.stack(np.broadcast_arrays(x, y, side[:, 1:]), axis=2), crease_deg=50)


def _fittings(
    rng: np.random.Generator, plan: str, width: float, depth: float, dish: float, metal: Paint, accent: Paint
) -> Shape:
    """Treads for the foot, stiffening ribs, or an embossed mark."""
    if plan in ("garden", "pointed"):
        path = [(t * width, dish * t**2.5, 0) for t in (0.1, 0.55, 0.92)]
        treads = union(limb(a, b, 0.026) for a, b in pairwise(path)).mirror("x")
        return treads.paint(pick(rng, metal, accent)) | pin(0.016, 0.125, z=0.04).paint(hardware(rng))
    if plan == "snow":
        ribs = (
            limb((t * width, dish * t**2.5, -0.72 * depth), (t * width, dish * t**2.5, -0.2 * depth), 0.027)
            for t in (0.3, 0.6)
        )
        return union(ribs).mirror("x").paint(metal.mix("black", 0.2))
    return badge(rng, 0.36 * width, 0.056).move(y=0.003, z=-0.66 * depth).paint(accent)


def _hold(rng: np.random.Generator, plan: str, girth: float, paint: Paint, unlike: Paint) -> Shape:
    """The top of a shaft that ends at z = 0."""
    half, rise = rng.uniform(0.095, 0.125), rng.uniform(0.16, 0.2)
    collar, style = band(girth + 0.012, -0.08, 0.015, paint), rng.random()
    if style < 0.25 and plan != "snow":
        return collar | limb((-half, 0, 0.02), (half, 0, 0.02), girth + 0.004).paint(paint)
    if style < 0.55 and plan == "beach":
        return collar | ring(0.9 * half, 0.034).turn(x=90).move(z=0.9 * half).paint(paint)
    arm = handle([(0, -0.02), (0.75 * half, 0.35 * rise), (half, rise)], 0.029, 1.25).mirror("x")
    bar = rod((-half, 0, rise - 0.01), (half, 0, rise - 0.01), 0.039).paint(any_colour(rng, unlike))
    return collar | arm.paint(paint) | bar
