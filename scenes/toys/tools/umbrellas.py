"""Umbrellas and parasols."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    any_colour,
    ball,
    below,
    cylinder,
    facets,
    limb,
    rod,
    skin,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.home.vessels import handle
from lsme_env.scenes.toys.tools.tool_parts import band, propped
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, timber

# A rib from the crown to its tip, in units of the canopy's radius and depth.
_RIBS = {
    "classic": [(0, 0), (0.35, -0.09), (0.72, -0.42), (1, -1)],
    "bubble": [(0, 0), (0.45, -0.09), (0.85, -0.42), (1, -1)],
    "pagoda": [(0, 0), (0.13, -0.3), (0.45, -0.54), (0.8, -0.73), (1, -1)],
    "golf": [(0, 0), (0.35, -0.17), (0.7, -0.5), (1, -1)],
    "half_open": [(0, 0), (0.32, -0.2), (0.7, -0.58), (1, -1)],
}
# The canopy's radius and depth, and the shaft's length.
_SIZES = {
    "classic": (0.5, 0.29, 0.76),
    "bubble": (0.41, 0.4, 0.8),
    "pagoda": (0.47, 0.38, 0.82),
    "golf": (0.54, 0.21, 0.7),
    "half_open": (0.3, 0.53, 0.84),
}
_CLOTH = 0.022
_COLUMNS = 4
"""How many strips make one panel."""


@toy(*_RIBS)
def umbrella(rng: np.random.Generator, plan: str) -> Shape:
    """A scalloped canopy of panels, with its crown at the origin, on a shaft with a crook."""
    radius, depth, length = np.multiply(_SIZES[plan], rng.uniform(0.92, 1.08, 3))
    panels = pick(rng, 8, 10) if plan == "golf" else pick(rng, 6, 8, 8)
    rib = spline(np.multiply(_RIBS[plan], (radius, depth)))
    paint, metal = any_colour(rng), hardware(rng)
    accent = any_colour(rng, paint)
    wood = pick(rng, timber(rng), enamel(rng, paint))

    canopy = _canopy(rib, panels, rng.uniform(0.1, 0.17), 0.2 if plan == "half_open" else 0.07)
    canopy = _dyed(rng, canopy, rib, panels, pick(rng, paint, paint.glossy()), accent)
    tip = ball(0.034 if plan == "pagoda" else 0.024).move(radius - 0.006, 0, -depth - 0.004).paint(wood)
    x, z = _along(rib, np.array([0.6]))[0]
    runner = z - 0.17
    stay = rod((0, 0, runner), (x - 0.008, 0, z - 0.012), 0.011).paint(metal)
    frame = (tip | stay).around(panels) | band(0.044, runner - 0.04, runner + 0.025, wood)
    finial = limb((0, 0, -0.02), (0, 0, rng.uniform(0.06, 0.1)), 0.03, 0.018) | cylinder(
        0.06, 0.05, 0.03
    ).move(z=-0.035)
    shaft = rod((0, 0, -0.01), (0, 0, -length), 0.025).paint(pick(rng, metal, wood))
    tool = canopy | frame | finial.paint(wood) | shaft | _crook(rng, wood, accent).move(z=-length)
    return propped(tool.turn(x=rng.uniform(4, 12)), -rng.uniform(18, 32))


def _along(rib: np.ndarray, fractions: np.ndarray) -> np.ndarray:
    """The (radius, z) points at fractions of a rib's length."""
    run = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(rib, axis=0), axis=1))])
    return np.stack([np.interp(fractions * run[-1], run, values) for values in rib.T], axis=-1)


def _canopy(rib: np.ndarray, panels: int, scallop: float, sag: float) -> Shape:
    """Cloth with a rib along +x. Between ribs it sags inward, and its hem is drawn up."""
    angles = np.linspace(0, 2 * np.pi, _COLUMNS * panels, endpoint=False)
    slack = np.abs(np.sin(panels * angles / 2))
    fractions = np.linspace(0.1, 1, 7)[:, None] * (1 - scallop * slack)
    outside = _along(rib, fractions)
    outside[..., 0] *= 1 - sag * slack
    inside = outside[::2] * (1 - 0.6 * _CLOTH / rib[-1, 0], 1) - (0, _CLOTH)
    # The lining has fewer rings, so it needs more room to stay under the cloth.
    inside[:-1, :, 1] -= 0.012
    radii, heights = np.moveaxis(np.concatenate([inside, outside[::-1]]), 2, 0)
    rings = np.stack([radii * np.cos(angles), radii * np.sin(angles), heights], axis=2)
    return skin(rings, [(0, 0, heights[0].min()), (0, 0, 0)], crease_deg=28)


def _dyed(
    rng: np.random.Generator, canopy: Shape, rib: np.ndarray, panels: int, paint: Paint, accent: Paint
) -> Shape:
    """The canopy in alternate or rainbow panels, hoops or polka dots."""
    canopy, style, depth = canopy.paint(paint), rng.random(), -rib[-1, 1]
    if style < 0.6:
        count = 2 if style < 0.38 else panels // 2
        for i in range(1, count):
            canopy = canopy.paint(accent if i == 1 else any_colour(rng, paint), _gores(panels, count, i))
        return canopy
    if style < 0.78:
        return canopy.paint(accent, below(-0.7 * depth) | stripes((0, 0, 1), -0.4 * depth, 0.12 * depth))
    dots = Shape()
    for fraction, size in ((0.38, 0.036), (0.68, 0.052)):
        x, z = _along(rib, np.array([fraction]))[0]
        aim = (x * np.cos(np.pi / panels), x * np.sin(np.pi / panels), z + depth)
        dots |= button(size, 0.012).scale(1, 1, 0.6).move(z=0.003).place(*canopy.hit((0, 0, -depth), aim))
    return canopy | dots.paint(accent).around(panels)


def _crook(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A J-shaped handle, for a shaft that ends at z = 0."""
    bend, girth = rng.uniform(0.08, 0.105), rng.uniform(0.036, 0.045)
    arc = [(bend * (1 - np.cos(a)), -bend * np.sin(a)) for a in np.linspace(0, np.pi, 5)]
    crook = handle([(0, 0.11), *arc, (2 * bend, 0.035)], girth).paint(paint)
    trims = [band(girth + 0.008, 0.1, 0.14, accent), ball(girth + 0.01).move(2 * bend, 0, 0.04).paint(accent)]
    return crook | union(trims[: rng.integers(1, 3)])


def _gores(panels: int, every: int, first: int) -> Region:
    """Every so many of the panels around z."""
    return facets(lambda x, y, z: np.floor(np.arctan2(y, x) * panels / (2 * np.pi)) % every == first)
