"""Skateboards: a shaped, decorated deck on two trucks."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    any_colour,
    box,
    extrude,
    facets,
    lathe,
    natural,
    rod,
    skin,
    spots,
    stripes,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, heart, pick, star, timber

_THICKNESS = 0.032
_STATIONS = np.array([0, 0.012, 0.04, 0.08, 0.13, 0.19, 0.26, 0.38, 0.5])
"""From either end of a deck to its middle."""
_BOLT = np.array([(-1, 0.25), (0.15, -0.45), (0.05, -0.05), (1, -0.25), (-0.15, 0.45), (-0.05, 0.05)])


class _Deck(NamedTuple):
    """A deck from x = -0.5 to 0.5. Pairs are for its tail and its nose."""

    half_widths: tuple[float, ...]
    """Evenly spaced from tail to nose."""
    rounding: tuple[float, float]
    """The lengths over which the ends round off."""
    kicks: tuple[float, float]
    """How far the ends turn up."""
    axle: float
    wheel: float
    drop: float = 0.0
    """How far the middle sinks between the trucks."""


_DECKS = {
    "street": _Deck((0.14, 0.14), (0.13, 0.13), (0.085, 0.085), 0.27, 0.056),
    "cruiser": _Deck((0.09, 0.14, 0.17, 0.15, 0.09), (0.06, 0.18), (0.1, 0.015), 0.27, 0.074),
    "pintail": _Deck((0.025, 0.095, 0.13, 0.125, 0.06), (0.04, 0.12), (0.015, 0.025), 0.29, 0.054),
    "pool": _Deck((0.15, 0.125, 0.165, 0.19, 0.14), (0.03, 0.2), (0.11, 0.04), 0.25, 0.064),
    "drop_deck": _Deck(
        (0.07, 0.06, 0.13, 0.135, 0.135, 0.135, 0.13, 0.06, 0.07), (0.05, 0.05), (0, 0), 0.39, 0.064, 0.04
    ),
}


@toy(*_DECKS)
def skateboard(rng: np.random.Generator, plan: str) -> Shape:
    """A board with turned-up ends, on four wheels."""
    deck = _DECKS[plan]
    wide, kick, steel = rng.uniform(0.9, 1.15), rng.uniform(0.8, 1.25), hardware(rng)
    grip = natural(rng, "#2c2c30", "burlywood")
    board = _board(rng, deck, wide, grip)

    def bent(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        ends = np.where(x < 0, *deck.kicks) * kick * (np.maximum(np.abs(x) - 0.3, 0) / 0.2) ** 1.5
        return x, y, z + ends - deck.drop * np.clip((0.31 - np.abs(x)) / 0.08, 0, 1)

    track = wide * float(
        np.interp(0.5 + deck.axle, np.linspace(0, 1, len(deck.half_widths)), deck.half_widths)
    )
    truck = _truck(rng, deck.wheel * rng.uniform(0.95, 1.15), max(track, 0.125), steel, any_colour(rng, grip))
    return (board.warp(bent) | truck.move(deck.axle).mirror("x")).turn(z=-15)


def _board(rng: np.random.Generator, deck: _Deck, wide: float, grip: Paint) -> Shape:
    """The deck while it is still flat, with a pattern on each face."""
    along = np.concatenate([_STATIONS, 1 - _STATIONS[-2::-1]])
    tips = np.minimum(np.minimum(along / deck.rounding[0], (1 - along) / deck.rounding[1]), 1)
    widths = wide * np.interp(along, np.linspace(0, 1, len(deck.half_widths)), deck.half_widths)
    widths *= np.sqrt(1 - 0.97 * (1 - tips) ** 2)
    half = np.array([(0.4, -0.5), (0.92, -0.5), (1, 0), (0.92, 0.5), (0.4, 0.5)])
    section = np.concatenate([half, half[::-1] * (-1, 1)]) * (1, _THICKNESS)
    rings = [[(t - 0.5, y * width, z) for y, z in section] for t, width in zip(along, widths, strict=True)]

    belly, ink = any_colour(rng).glossy(), any_colour(rng, grip)
    top, bottom = (
        facets(lambda x, y, z: z > 0.49 * _THICKNESS),
        facets(lambda x, y, z: z < -0.49 * _THICKNESS),
    )
    board = skin(rings, crease_deg=40).paint(timber(rng)).paint(grip.matte(), top).paint(belly, bottom)
    board = _inked(board, any_colour(rng, belly), _pattern(rng), bottom)
    if rng.random() < 0.55:
        return _inked(board, ink, _pattern(rng), top)
    emblem = extrude(pick(rng, star(0.095), heart(0.08), 0.17 * _BOLT), _THICKNESS + 0.008).paint(ink)
    return _inked(board, ink, stripes((1, 0, 0), (-0.2, 0.2), 0.035), top) | emblem


def _inked(board: Shape, paint: Paint, pattern: Region, face: Region) -> Shape:
    """A pattern on one face only."""
    return board.paint(paint, Region((pattern & face).distance, pattern.borders))


def _pattern(rng: np.random.Generator) -> Region:
    """Racing stripes, slashes, checks or dots."""
    files, ranks = stripes((0, 1, 0), (-0.105, 0.035), 0.07), stripes((1, 0, 0), (-0.14, 0, 0.14), 0.07)
    checks = ((files & ~ranks) | (ranks & ~files)) & stripes((1, 0, 0), 0, 0.49)
    return pick(
        rng,
        stripes((0, 1, 0), (-0.035, 0.035), 0.035),
        stripes((1, rng.uniform(0.5, 1), 0), (-0.14, 0, 0.14), 0.065),
        checks,
        spots([(x, 0, 0) for x in (-0.17, 0, 0.17)], 0.062),
    )


def _truck(rng: np.random.Generator, radius: float, track: float, steel: Paint, rubber: Paint) -> Shape:
    """A hanger and two wheels, bolted under the origin."""
    z = -radius - 0.035
    profile = [(0.4, -0.03), (0.85, -0.036), (1, -0.02), (1, 0.02), (0.85, 0.036), (0.5, 0.036), (0.4, 0.022)]
    wheel = lathe(np.multiply(profile, (radius, 1)), 14).paint(rubber.glossy())
    wheel = wheel.paint(
        pick(rng, steel, any_colour(rng, rubber)), facets(lambda x, y, z: np.hypot(x, y) < 0.5 * radius)
    )
    hanger = rod((0, 0, z), (0, track + 0.034, z), 0.022, 0.012) | rod(
        (-0.02, 0, -0.01), (0, 0, z), 0.026, 0.032
    )
    bolt = rod((0.022, 0.026, -0.02), (0.022, 0.026, _THICKNESS / 2 + 0.007), 0.009).mirror("x")
    metal = (hanger | bolt).mirror() | box(0.09, 0.085, 0.024).move(z=-0.022)
    return metal.paint(steel) | wheel.turn(x=-90).move(0, track, z).mirror()
