"""What vehicles of every kind share: paint schemes, windows and lamps."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    extrude,
    facets,
    lathe,
    natural,
    one_of,
    rounded,
    union,
)

_RECESS = 0.01
"""How far glass lies behind its frame."""


class Livery(NamedTuple):
    """The paints of one vehicle."""

    main: Paint
    second: Paint
    accent: Paint
    trim: Paint
    """For bumpers, struts and rims."""
    glass: Paint
    dark: Paint
    """For tyres, grilles and openings."""


def livery(rng: np.random.Generator, *usual: str) -> Livery:
    """Contrasting paints in one finish: lacquer, plastic, tin or stained wood."""
    main = natural(rng, *usual)
    second = (
        one_of(rng, "ivory", "white") if min(main.rgb) < 0.6 and rng.random() < 0.3 else any_colour(rng, main)
    )
    accent = any_colour(rng, main)
    if math.dist(accent.rgb, second.rgb) < 0.35:
        accent = any_colour(rng, second)
    finish = rng.choice(["lacquer", "plastic", "tin", "wood"], p=(0.45, 0.27, 0.13, 0.15))
    if finish == "lacquer":
        main, second, accent = main.glossy(), second.glossy(), accent.glossy()
    elif finish == "tin":
        main, second = main.metallic(), second.glossy()
    elif finish == "wood":
        main, second = main.matte("wood"), second.matte("wood")
    trim = one_of(rng, "#dde1e6", "#dde1e6", "#e6c068", "#f5f2e8")
    glass = one_of(rng, "#9fdcf7", "#5db4e8", "#21405e", "#1c2733")
    if math.dist(glass.rgb, main.rgb) < 0.35:
        glass = one_of(rng, "#1c2733" if max(main.rgb) > 0.6 else "#b5e4f7")
    trim = trim.metallic() if rng.random() < 0.6 else trim
    return Livery(main, second, accent, trim, glass.glossy(), one_of(rng, "#2a2a2e").matte())


def slab(outline: ArrayLike, width: float, corner: float = 0.0, round: float = 0.0) -> Shape:
    """A side view of (x, z) points with rounded corners, given a width along y and bevelled rims."""
    return extrude(rounded(outline, corner) if corner else outline, width, round).turn(x=90)


def lens(radius: float, rim: Paint, glass: Paint | str, depth: float = 0.03) -> Shape:
    """A lamp or porthole that faces +z: domed glass in a rim, with a root to sink into a surface."""
    sides = 8 if radius < 0.036 else 10 if radius < 0.06 else 14
    profile = [
        (0.8 * radius, -depth),
        (radius, 0.2 * radius),
        (0.74 * radius, 0.3 * radius),
        (0, 0.55 * radius),
    ]
    return lathe(profile, sides).paint(rim).paint(glass, facets(lambda x, y, z: z > 0.3 * radius))


def pane(radius: float, glass: Paint | str) -> Shape:
    """A small round window that faces +z, cheap enough for long rows."""
    return lathe([(radius, -0.012), (radius, 0.005)], 8).paint(glass)


def glazed(shell: Shape, openings: Shape, paint: Paint, glass: Paint) -> Shape:
    """A convex shell with recessed windows wherever the openings cross it."""
    low, high = shell.points.min(axis=0), shell.points.max(axis=0)
    centre = (low + high) / 2
    core = shell.move(*-centre).scale(*(1 - 2 * _RECESS / (high - low))).move(*centre)
    return (shell.paint(paint) - openings.paint(paint)) | core.paint(glass)


def cabin(
    span: tuple[float, float],
    levels: tuple[float, float, float],
    width: float,
    paint: Paint,
    glass: Paint,
    rake: tuple[float, float] = (0.0, 0.0),
    panes: int = 1,
    corner: float = 0.05,
    pane_corner: float = 0.018,
) -> Shape:
    """A room with windows all round.

    `span` is its back and front x at the sill, `levels` the z of its floor, sill and roof, and `rake` how far
    its back and front lean in per unit of height.
    """
    floor, sill, roof = levels
    lintel, post = roof - 0.025 - 0.15 * corner, 0.028 + 0.1 * corner

    def ends(z: float, inset: float = 0.0) -> tuple[float, float]:
        back = span[0] + rake[0] * (z - sill) + inset * np.hypot(1, rake[0])
        return back, span[1] - rake[1] * (z - sill) - inset * np.hypot(1, rake[1])

    (x0, x1), (x3, x2) = ends(floor), ends(roof)
    shell = slab([(x0, floor), (x1, floor), (x2, roof), (x3, roof)], width, corner, 0.024)
    low, high = (
        np.linspace(*ends(sill, post - 0.011), panes + 1),
        np.linspace(*ends(lintel, post - 0.011), panes + 1),
    )
    low[1:-1] = high[1:-1]
    sides = union(
        slab(
            [(a + 0.011, sill), (b - 0.011, sill), (d - 0.011, lintel), (c + 0.011, lintel)],
            width + 0.008,
            pane_corner,
        )
        for (a, b), (c, d) in zip(pairwise(low), pairwise(high), strict=True)
    )
    (x0, x1), (x3, x2) = ends(sill + 0.002, -0.003), ends(lintel, -0.003)
    screens = slab([(x0, sill + 0.002), (x1, sill + 0.002), (x2, lintel), (x3, lintel)], width - 0.07)
    return shell.paint(paint) | (sides | screens).paint(glass)


def pilot(rng: np.random.Generator, radius: float) -> Shape:
    """A helmeted head with goggles, centred on the origin, above its shoulders."""
    suit = any_colour(rng).glossy()
    face = ball(0.8 * radius).move(0.32 * radius, z=-0.12 * radius)
    goggle = pane(0.3 * radius, "#20242c").place((radius, 0.33 * radius, 0.1 * radius), (1, 0.35, 0.1))
    shoulders = ball(0.9 * radius, 1.25 * radius, radius).move(z=-1.4 * radius)
    skin = one_of(rng, "#f5c9a0", "#c98d5c", "#8a5636")
    return (ball(radius) | shoulders).paint(suit) | face.paint(skin) | goggle.mirror()
