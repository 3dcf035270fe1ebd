"""Butterflies."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    any_colour,
    ball,
    extrude,
    lathe,
    natural,
    rod,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import INK, eyes, smile
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick

_WINGS = {
    "monarch": (
        [(0.22, 0.15), (0.36, 0.42), (0.3, 0.55), (0.1, 0.48), (-0.03, 0.36)],
        [(0, 0.3), (-0.14, 0.39), (-0.3, 0.29), (-0.3, 0.12)],
    ),
    "swallowtail": (
        [(0.24, 0.18), (0.36, 0.55), (0.36, 0.55), (0.12, 0.46), (-0.04, 0.35)],
        [(0, 0.3), (-0.15, 0.36), (-0.29, 0.28), (-0.5, 0.32), (-0.5, 0.26), (-0.33, 0.18), (-0.24, 0.07)],
    ),
    "round": (
        [(0.24, 0.12), (0.38, 0.3), (0.3, 0.48), (0.1, 0.48), (0, 0.28)],
        [(-0.02, 0.24), (-0.14, 0.38), (-0.3, 0.33), (-0.33, 0.17), (-0.2, 0.06)],
    ),
    "scalloped": (
        [(0.26, 0.16), (0.39, 0.42), (0.31, 0.52), (0.22, 0.45), (0.13, 0.5), (0.07, 0.4), (-0.02, 0.36)],
        [
            (-0.01, 0.3),
            (-0.1, 0.42),
            (-0.18, 0.34),
            (-0.29, 0.36),
            (-0.29, 0.24),
            (-0.37, 0.16),
            (-0.24, 0.06),
        ],
    ),
    "longwing": (
        [(0.2, 0.18), (0.34, 0.5), (0.26, 0.64), (0.1, 0.5), (-0.01, 0.24)],
        [(-0.02, 0.22), (-0.14, 0.36), (-0.34, 0.35), (-0.25, 0.13)],
    ),
}
"""The outlines of the left forewing and hindwing, as (x, y), without their roots."""


@toy(*_WINGS)
def butterfly(rng: np.random.Generator, plan: str) -> Shape:
    """Four bordered, spotted wings on a slim body with two feelers."""
    u = rng.uniform
    web = natural(rng, "darkorange", "gold", "dodgerblue").glossy()
    border = pick(rng, web.mix("black", 0.8), any_colour(rng, web), any_colour(rng, web))
    lower = pick(rng, web, any_colour(rng, border))
    accent, dots = (
        any_colour(rng, web),
        border.mix("white", 0.9) if max(border.rgb) < 0.8 else web.mix("black", 0.4),
    )
    style = "veins" if plan == "monarch" else pick(rng, "veins", "eyes", "eyes", "spots")
    fore, hind = (np.array(outline) * u(0.9, 1.1, 2) for outline in _WINGS[plan])
    wings = _wing(fore, style, web, border, accent, dots) | _wing(
        hind, style, lower, border, accent, dots
    ).move(z=-0.012)
    wings = wings.turn(x=u(8, 32)).move(y=0.015).mirror()
    # Its back is shown to the front, as if it had settled on a stem.
    return (wings | _body(rng, any_colour(rng, web))).turn(y=-u(28, 65)).turn(z=180 + u(20, 40))


def _wing(edge: np.ndarray, style: str, web: Paint, border: Paint, accent: Paint, dots: Paint) -> Shape:
    """A slab with inlays that show on both faces."""
    outline = 2.6 * spline(np.array([(0.05, 0), *edge, (-0.05, 0)]) / 2.6)
    middle = 0.74 * edge.mean(axis=0)
    wing = extrude(outline, 0.026).paint(border) | extrude(middle + 0.74 * (outline - middle), 0.036).paint(
        web
    )

    def inlay(point: np.ndarray, radius: float, depth: float, paint: Paint) -> Shape:
        disc = lathe([(radius, -depth / 2), (radius, depth / 2)], 6 if radius < 0.04 else 9)
        return disc.paint(paint).move(*point)

    rim = outline[np.linalg.norm(outline, axis=1) > 0.3]
    travelled = np.append(0, np.linalg.norm(np.diff(rim, axis=0), axis=1).cumsum())
    sites = np.column_stack(
        [
            np.interp(np.linspace(0, travelled[-1], 4 if style == "veins" else 3), travelled, values)
            for values in rim.T
        ]
    )
    bead = lathe([(0, -0.026), (0.026, -0.011), (0.026, 0.011), (0, 0.026)], 6).paint(dots)
    wing |= union(bead.move(*middle + 0.87 * (site - middle)) for site in sites)
    if style == "veins":
        ends = middle + 0.8 * ((sites[1:] + sites[:-1]) / 2 - middle)
        veins = (extrude([0.3 * middle, end - (0.012, -0.006), end - (-0.012, 0.006)], 0.044) for end in ends)
        return wing | union(veins).paint(border)
    if style == "eyes":
        return wing | inlay(1.15 * middle, 0.075, 0.046, accent) | inlay(1.15 * middle, 0.038, 0.056, dots)
    return wing | inlay(1.22 * middle, 0.055, 0.046, accent) | inlay(0.7 * middle, 0.038, 0.046, accent)


def _body(rng: np.random.Generator, paint: Paint) -> Shape:
    """A banded body along x, with legs below and a face that looks up."""
    u = rng.uniform
    girth, skull = u(0.045, 0.065), u(0.07, 0.095)
    body = sweep(
        [(-u(0.24, 0.32), 0, 0), (-0.12, 0, 0.01), (0.12, 0, 0.01)], [0.022, girth, 0.9 * girth]
    ).paint(paint)
    body = body.paint(any_colour(rng, paint), stripes((1, 0, 0), [-0.17, -0.07], 0.045))
    legs = union(rod((x, 0, 0), (1.5 * x, 0.07, -0.1), 0.013) for x in (-0.02, 0.08)).paint(INK)
    head = ball(skull / 2).scale(2).paint(paint)
    head |= eyes(rng, head, ORIGIN, (1, 0.5, 0.25), 0.33 * skull) | smile(head, ORIGIN, 0.45, 0.45, 0.006)
    tip = np.array([0.02, u(0.09, 0.14), skull + u(0.15, 0.21)])
    feeler = sweep(
        np.array([(0, 0.02, 0.7 * skull), tip * (0, 0.42, 0.7), tip]) / 3, 0.0045, blunt=True
    ).scale(3) | ball(0.02).scale(1.5).move(*tip)
    head |= feeler.paint(paint.mix("black", 0.6)).mirror()
    return body | legs.mirror() | head.turn(z=180).turn(y=75).move(0.13 + 0.6 * skull, 0, 0.025)
