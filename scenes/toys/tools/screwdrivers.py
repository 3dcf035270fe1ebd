"""Screwdrivers: a fat handle, a thin shaft, and a tip that widens again."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, any_colour, cylinder, hull, lathe, limb, spline
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.tools.tool_parts import band, knurled, pin, plate, propped, steel, turned
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, symmetric, timber

# The ranges of the handle's radius, of its length, and of the shaft's length.
_SIZES = {
    "fluted": ((0.088, 0.108), (0.48, 0.56), (0.48, 0.58)),
    "cushioned": ((0.095, 0.115), (0.52, 0.6), (0.44, 0.54)),
    "stubby": ((0.115, 0.135), (0.44, 0.5), (0.34, 0.4)),
    "wooden": ((0.105, 0.125), (0.52, 0.6), (0.46, 0.56)),
    "ratchet": ((0.095, 0.115), (0.44, 0.5), (0.54, 0.62)),
}


@toy(*_SIZES)
def screwdriver(rng: np.random.Generator, plan: str) -> Shape:
    """A grooved handle and a bare shaft, with a flat or a crossed tip."""
    radius, length, reach = (rng.uniform(*span) for span in _SIZES[plan])
    metal, girth = steel(rng), rng.uniform(0.029, 0.035)
    paint = enamel(rng, metal)
    accent = any_colour(rng, paint)
    if plan == "wooden":
        handle = _pear(rng, radius, length)
    elif plan in ("cushioned", "ratchet"):
        handle = _cushioned(rng, radius, length, paint, accent)
    else:
        handle = _fluted(rng, radius, length, paint, accent)

    shaft = lathe([(girth, -0.03), (girth, reach - 0.1)], 16).paint(metal)
    if plan == "ratchet":
        shaft |= knurled(0.85 * radius, -0.02, 0.09, accent)
        shaft |= band(girth + 0.02, reach - 0.3, reach - 0.2, paint)
    elif rng.random() < 0.5:
        shaft |= lathe([(girth + 0.022, -0.02), (girth + 0.022, 0.055)], 6, crease_deg=30).paint(metal)
    shaft |= band(girth + 0.012, 0.05, 0.11, pick(rng, metal, accent))
    crossed = plan != "wooden" and rng.random() < 0.4
    tip = (_cross(girth) if crossed else _flat(rng, girth)).paint(pick(rng, metal, metal.mix("black", 0.45)))
    tool = handle | (shaft | tip.move(z=reach)).move(z=length)
    return propped(tool, rng.uniform(40, 50))


def _fluted(rng: np.random.Generator, radius: float, length: float, paint: Paint, accent: Paint) -> Shape:
    """A handle with long ribs, and a waist for the thumb."""
    knots = [
        (0, 0),
        (0.6, 0.03),
        (0.92, 0.14),
        (0.92, 0.62),
        (0.66, 0.77),
        (0.66, 0.85),
        (0.86, 0.94),
        (0.5, 1),
    ]
    core = turned(knots, radius, length).paint(paint)
    rib = limb((0.88 * radius, 0, 0.19 * length), (0.88 * radius, 0, 0.58 * length), 0.28 * radius)
    return core | rib.paint(accent).around(int(rng.integers(6, 9)))


def _cushioned(rng: np.random.Generator, radius: float, length: float, paint: Paint, accent: Paint) -> Shape:
    """A swelling handle whose rubber lobes rise through its shell, with a hole to hang it by."""
    knots = [
        (0, 0),
        (0.65, 0.04),
        (0.92, 0.2),
        (0.96, 0.45),
        (0.62, 0.76),
        (0.66, 0.86),
        (0.88, 0.95),
        (0.5, 1),
    ]
    shell = turned(knots, radius, length).paint(paint)
    swell = spline(np.multiply([(0.7, 0.2), (1.08, 0.32), (1.08, 0.52), (0.55, 0.8)], (radius, length)))
    lobes = pick(rng, 4, 6)
    pads = mould(swell, lobed(lobes, 0.26), 6 * lobes, twist_deg=pick(rng, 0, 0, 160)).paint(accent.matte())
    return (shell - pin(0.026, 0.5, z=0.13 * length).paint(accent)) | pads


def _pear(rng: np.random.Generator, radius: float, length: float) -> Shape:
    """A turned wooden handle with a ferrule."""
    paint = timber(rng)
    accent = any_colour(rng, paint)
    knots = [(0, 0), (0.65, 0.05), (1, 0.26), (0.82, 0.52), (0.48, 0.72), (0.62, 0.82), (0.4, 0.9)]
    wood = turned(knots, radius, length).paint(paint)
    groove = limb((1.06 * radius, 0, 0.16 * length), (0.9 * radius, 0, 0.5 * length), 0.19 * radius)
    ferrule = cylinder(0.48 * radius, 0.15 * length, round=0.01).move(z=0.86 * length).paint(hardware(rng))
    return (wood - groove.paint(accent).around(6)) | ferrule


def _flat(rng: np.random.Generator, girth: float) -> Shape:
    """A spade-like wedge that ends square at z = 0."""
    wide = girth * rng.uniform(1.5, 1.8)
    sections = [(0.7 * girth, 0.7 * girth, -0.2), (wide, 0.9 * girth, -0.11), (0.8 * wide, 0.008, 0)]
    corners = [(i * x, j * y, z) for x, y, z in sections for i in (-1, 1) for j in (-1, 1)]
    return hull(corners, crease_deg=20)


def _cross(girth: float) -> Shape:
    """Four fins that meet in a blunt point at z = 0."""
    half = [
        (0, -0.2),
        (0.8 * girth, -0.2),
        (1.4 * girth, -0.15),
        (1.4 * girth, -0.08),
        (0.5 * girth, 0),
        (0, 0),
    ]
    fin = plate(symmetric(half), 0.75 * girth)
    return (fin | fin.turn(z=90)).turn(z=20)
