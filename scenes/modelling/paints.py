"""Colours and finishes."""

import colorsys
from dataclasses import dataclass, replace

import numpy as np
from PIL import ImageColor

from lsme_env.scenes.grains import GRAINS


@dataclass(frozen=True)
class Paint:
    """How a surface looks. The default finish is satin plastic."""

    rgb: tuple[float, ...]
    """sRGB, from 0 to 1."""
    gloss: float = 0.45
    """0 is chalk, 1 is lacquer."""
    metal: bool = False
    grain: str = "plain"
    """A fine texture: one of `GRAINS`."""

    def matte(self, grain: str = "plain") -> "Paint":
        """The same colour with almost no shine."""
        return replace(self, gloss=0.08, metal=False, grain=grain)

    def glossy(self) -> "Paint":
        """The same colour, lacquered."""
        return replace(self, gloss=0.95)

    def metallic(self) -> "Paint":
        """The same colour as polished metal."""
        return replace(self, gloss=0.8, metal=True)

    def grained(self, grain: str) -> "Paint":
        """The same colour and gloss, with a fine texture."""
        return replace(self, grain=grain)

    def mix(self, other: "Paint | str", amount: float) -> "Paint":
        """The same finish, with the colour moved toward another: `mix("white", 0.5)` is paler."""
        pairs = zip(self.rgb, colour(other).rgb, strict=True)
        return replace(self, rgb=tuple(a + amount * (b - a) for a, b in pairs))

    def columns(self) -> tuple[float, ...]:
        """This paint as `Solid.corners` holds it."""
        return (*self.rgb, self.gloss, self.metal, GRAINS.index(self.grain))


def colour(name: "Paint | str") -> Paint:
    """A paint from a CSS colour such as "tomato" or "#ffd27f"."""
    return name if isinstance(name, Paint) else Paint(tuple(c / 255 for c in ImageColor.getrgb(name)))


def any_colour(rng: np.random.Generator, unlike: Paint | None = None) -> Paint:
    """A toy-box colour: mostly bright, sometimes pastel, deep or neutral. It stands out against `unlike`."""
    moods = [((0.55, 0.9), (0.75, 0.97)), ((0.22, 0.45), (0.85, 0.98)), ((0.5, 0.85), (0.4, 0.65))]
    moods.append(((0.0, 0.1), (0.25, 0.97)))
    while True:
        saturation, value = moods[rng.choice(4, p=(0.52, 0.22, 0.15, 0.11))]
        # Hues are squeezed toward red and yellow, where the eye tells more of them apart.
        hue = rng.random() ** 1.35 - 0.03
        paint = Paint(colorsys.hsv_to_rgb(hue % 1, rng.uniform(*saturation), rng.uniform(*value)))
        if unlike is None or np.linalg.norm(np.subtract(paint.rgb, unlike.rgb)) > 0.45:
            return paint


def one_of(rng: np.random.Generator, *names: str) -> Paint:
    """One of some colours, varied a little. For small parts: eyes, tyres, teeth."""
    rgb = np.array(colour(names[rng.integers(len(names))]).rgb) * rng.uniform(0.9, 1.06)
    return Paint(tuple(np.clip(rgb + rng.normal(0, 0.015, 3), 0, 1)))


def natural(rng: np.random.Generator, *names: str) -> Paint:
    """One of a thing's natural colours 40% of the time, else any: colour must not name the category."""
    return one_of(rng, *names) if rng.random() < 0.4 else any_colour(rng)
