"""Eyes, mouths and cheeks, for any head that is symmetric about y = 0."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import Paint, Shape, above, beyond, colour, lathe, one_of, spots, sweep

EYE_STYLES = ("bead", "cartoon", "iris", "sleepy")
INK = colour("#1d1718").glossy()
_WHITE = colour("#fbfaf5").glossy()


def eyes(
    rng: np.random.Generator,
    head: Shape,
    centre: ArrayLike,
    direction: ArrayLike,
    radius: float,
    lid: Paint | None = None,
    style: str | None = None,
) -> Shape:
    """A mirrored pair of eyes, without the head, in one of `EYE_STYLES` (by default, any).

    The left one sits where the line from `centre` along `direction` leaves the head: (1, 0.5, 0.3) looks
    ahead, (0.3, 1, 0.2) sideways. A fifth of the head's radius is a good `radius`. Sleepy eyes need the
    paint of their `lid`.
    """
    styles = EYE_STYLES if lid else EYE_STYLES[:-1]
    style = style or styles[rng.integers(len(styles))]
    return _eye(rng, style, lid or INK).scale(radius).place(*head.hit(centre, direction)).mirror()


def button(radius: float, height: float, sides: int = 10) -> Shape:
    """A low dome on z = 0, rooted below it, and rounder than a ball so small: a nostril, pad or spot."""
    profile = [(0, -0.6 * radius), (radius, -0.15 * radius), (0.7 * radius, 0.7 * height), (0, height)]
    return _spun(profile, sides)


def line(head: Shape, centre: ArrayLike, directions: ArrayLike, radius: float = 0.008) -> Shape:
    """An unpainted cord on a head, through the points that lie along (N, 3) directions from `centre`."""
    return sweep([head.hit(centre, direction)[0] for direction in np.asarray(directions, float)], radius)


def smile(
    head: Shape, centre: ArrayLike, width: float = 0.5, drop: float = 0.3, radius: float = 0.008
) -> Shape:
    """A dark, upturned mouth on the +x side. `width` and `drop` are slopes, as seen from `centre`."""
    directions = [(1, width * t, -drop + 0.4 * width * t * t) for t in np.linspace(-1, 1, 5)]
    return line(head, centre, directions, radius).paint(INK.matte())


def rosy(head: Shape, centre: ArrayLike, direction: ArrayLike, radius: float) -> Shape:
    """The head with both cheeks blushed, the left one along `direction` from `centre`."""
    cheek = head.hit(centre, direction)[0]
    return head.blush("#f58a94", spots([cheek, cheek * (1, -1, 1)], radius), fade=1.5 * radius)


def _spun(profile: ArrayLike, sides: int) -> Shape:
    """A lathed part that will be shrunk. It is spun small, where `lathe` adds no rings to long faces."""
    return lathe(np.multiply(profile, 0.1), sides, crease_deg=80).scale(10)


def _eye(rng: np.random.Generator, style: str, lid: Paint) -> Shape:
    """An eye of radius about 1 that looks along +z. Once it is placed, -x is up and -y is toward the nose."""
    profile = [(0, -0.8), (1, -0.15), (0.82, 0.28), (0.5, 0.52), (0, 0.64)]
    dome = _spun(profile, 12)
    if style == "bead":
        eye = dome.paint(_WHITE).paint(INK, above(0.05))
    elif style == "iris":
        iris = one_of(rng, "#8a5426", "#3f8fd0", "#58a546", "#e0a52c").glossy()
        eye = dome.paint(INK).paint(iris, above(0.1)).paint(INK, above(0.43))
    else:
        gaze = np.array([rng.uniform(0, 0.12), rng.uniform(-0.14, 0), 1])
        eye = dome.paint(_WHITE).paint(INK, beyond(gaze, rng.uniform(0.36, 0.46)))
    if style == "sleepy":
        eye = eye.paint(lid.mix("black", 0.15), beyond((-1, 0, 0), rng.uniform(0.2, 0.4)))
    glint = button(0.19, 0.09, sides=6).paint(_WHITE)
    eye |= glint.place((-0.05 if style == "sleepy" else -0.24, 0.16, 0.6), (-0.25, 0.15, 1))
    size = 0.9 if style == "bead" else 1.1
    return eye.scale(size * rng.uniform(1, 1.25), size, size)
