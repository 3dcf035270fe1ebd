"""Colours, finishes and patterns. They belong to the instance, and say nothing of its category."""

from dataclasses import dataclass

import numpy as np

from lsme_env.scenes.grains import GRAINS
from lsme_env.scenes.modelling import Paint, Shape, any_colour, beyond, one_of, patches, spots, stripes

_PLAIN = ("#f4f2ec", "#f4f2ec", "#26262a", "#3a3c42", "#8c8f94", "#c4c6ca", "#7a4e2d", "#b98a55", "#e3cfa6")


@dataclass(frozen=True)
class Palette:
    """The paints of one object."""

    rng: np.random.Generator
    body: Paint
    accents: tuple[Paint, ...]

    @classmethod
    def draw(cls, rng: np.random.Generator) -> "Palette":
        """Mostly two to four contrasting paints; sometimes shades of one, or one alone."""
        body = _finished(rng, _colour(rng))
        scheme = rng.random()
        if scheme < 0.09:
            return cls(rng, body, (body,))
        if scheme < 0.15:
            return cls(rng, body, (body.mix("white", 0.55), body.mix("black", 0.45)))
        return cls(
            rng, body, tuple(_finished(rng, _colour(rng, body)) for _ in range(rng.choice((1, 2, 2, 3, 3))))
        )

    def accent(self) -> Paint:
        """A paint other than the body's, if there is one."""
        return self.accents[self.rng.integers(len(self.accents))]

    def for_part(self) -> tuple[Paint, Paint]:
        """A part's main paint and its trim."""
        return self.body if self.rng.random() < 0.2 else self.accent(), self.accent()

    def decorate(self, shape: Shape) -> Shape:
        """Paint a body, with a pattern about half of the time."""
        rng, shape = self.rng, shape.paint(self.body)
        paint = self.accent()
        if paint == self.body:
            return shape
        direction = np.eye(3)[rng.integers(3)] + (rng.random() < 0.2) * rng.normal(0, 0.5, 3)
        direction /= np.linalg.norm(direction)
        heights = shape.points @ direction
        low, span = heights.min(), np.ptp(heights)
        half = beyond(direction, low + span * rng.uniform(0.3, 0.7))
        match rng.choice(
            ("plain", "stripes", "half", "blush", "spots", "patches"), p=(0.44, 0.17, 0.1, 0.13, 0.09, 0.07)
        ):
            case "stripes":
                count = rng.integers(1, 2 + int(5 * span))
                centres = low + span * (np.arange(count) + rng.uniform(0.4, 0.6)) / count
                return shape.paint(
                    paint, stripes(direction, centres, span / max(count, 2) * rng.uniform(0.25, 0.5))
                )
            case "half":
                return shape.paint(paint, half)
            case "blush":
                return shape.blush(paint, half, span * rng.uniform(0.3, 0.8))
            case "spots":
                radius = rng.uniform(0.06, 0.11)
                points = [point for point, _ in shape.scatter(rng, int(0.7 / radius), 2.6 * radius)]
                return shape.paint(paint, spots(points, radius))
            case "patches":
                return shape.paint(paint, patches(rng, rng.uniform(0.2, 0.32), rng.uniform(0.3, 0.5)))
        return shape


def _colour(rng: np.random.Generator, unlike: Paint | None = None) -> Paint:
    plain = one_of(rng, *_PLAIN)
    stands_out = unlike is None or np.linalg.norm(np.subtract(plain.rgb, unlike.rgb)) > 0.45
    return plain if rng.random() < 0.2 and stands_out else any_colour(rng, unlike)


def _finished(rng: np.random.Generator, paint: Paint) -> Paint:
    grained = paint.matte(GRAINS[rng.integers(1, len(GRAINS))])
    finishes = paint, paint.glossy(), paint.matte(), grained, paint.metallic()
    return finishes[rng.choice(5, p=(0.3, 0.27, 0.12, 0.2, 0.11))]
