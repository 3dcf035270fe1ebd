"""The colours and horny growths of animals without fur."""

from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, any_colour, colour, lathe, natural
from lsme_env.scenes.toys.animals.markings import finished

TOOTH = colour("#fffdf2").glossy()
GULLET = colour("#7d1c2b")
TONGUE = colour("#e8485f")


class Hide(NamedTuple):
    """An animal's paints."""

    main: Paint
    belly: Paint
    trim: Paint
    """For markings, crests and webs."""


def any_hide(rng: np.random.Generator, *naturals: str, grain: str = "plain") -> Hide:
    """Paints that stand out against each other, the main one sometimes a natural colour."""
    main = finished(rng, natural(rng, *naturals), grain)
    if min(main.rgb) > 0.7:
        main = main.mix("black", 0.25)
    tint = main.mix(any_colour(rng, main), 1) if rng.random() < 0.5 else main
    return Hide(main, tint.mix("#fffbe8", rng.uniform(0.6, 0.9)), main.mix(any_colour(rng, main), 1))


def spike(radius: float, length: float, paint: Paint, sides: int = 5) -> Shape:
    """A cone to `place` on a surface, with its root sunk: a tooth, claw or spine."""
    profile = [(0, -1.3 * radius), (radius, -0.1 * radius), (0, 1.1 * length)]
    return lathe(profile, sides, crease_deg=100).paint(paint)
