"""Paths and outlines, with no more points than show."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicHermiteSpline

from lsme_env.scenes.modelling.solid import snapped, unit

TOLERANCE = 0.0035
"""How far facets may stray from a true curve. On a model 1 long, that is half a pixel at 448×448."""


def segments(radius: float) -> int:
    """How many sides a circle needs."""
    return max(6, int(np.ceil(np.pi * np.sqrt(radius / (2 * TOLERANCE)))))


def circle(radius: float, sides: int | None = None) -> np.ndarray:
    """(N, 2) points, counter-clockwise from +x."""
    angles = np.linspace(0, 2 * np.pi, sides or segments(radius), endpoint=False)
    return radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)


def spline(points: ArrayLike, closed: bool = False) -> np.ndarray:
    """A smooth curve through (N, D) points. A point given twice in a row is a sharp corner."""
    knots = np.asarray(points, float)
    if closed:
        knots = np.concatenate([knots[-1:], knots, knots[:2]])
    chords = np.diff(knots, axis=0)
    lengths = np.linalg.norm(chords, axis=1)
    times = np.concatenate([[0], np.cumsum(np.maximum(lengths, 1e-9))])
    ahead = np.pad(unit(chords), ((1, 1), (0, 0)), mode="edge")
    curve = CubicHermiteSpline(times, knots, (ahead[:-1] + ahead[1:]) / 2)
    times = times[1:-1] if closed else times
    dense = curve(np.append(np.linspace(times[:-1], times[1:], 8, endpoint=False).T, times[-1]))
    thinned = _thin(snapped(dense))
    return thinned[:-1] if closed else thinned


def rounded(outline: ArrayLike, radius: float, closed: bool = True) -> np.ndarray:
    """A polygon or path of (N, D) points with its corners rounded, by less where the sides are short."""
    corners = np.asarray(outline, float)
    before, after = np.roll(corners, 1, axis=0) - corners, np.roll(corners, -1, axis=0) - corners
    reach = np.minimum(radius, 0.48 * np.linalg.norm([before, after], axis=2).min(axis=0))[:, None, None]
    t = np.linspace(0, 1, segments(radius) // 4 + 2)[:, None]
    arcs = corners[:, None] + reach * ((1 - t) ** 2 * unit(before)[:, None] + t**2 * unit(after)[:, None])
    return np.concatenate(list(arcs) if closed else [corners[:1], *arcs[1:-1], corners[-1:]])


def _thin(points: np.ndarray) -> np.ndarray:
    """Drop the points that a path can do without (Ramer–Douglas–Peucker)."""
    offsets, along = points - points[0], unit(points[-1] - points[0])
    errors = np.linalg.norm(offsets - np.outer(offsets @ along, along), axis=1)
    worst = snapped(errors).argmax()
    if errors[worst] <= TOLERANCE:
        return points[[0, -1]]
    return np.concatenate([_thin(points[: worst + 1])[:-1], _thin(points[worst:])])
