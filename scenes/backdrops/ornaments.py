"""Small things that stand on furniture or hang on walls. x is an item's centre and `base` its foot."""

import math

import numpy as np

from lsme_env.scenes.backdrops.canvas import Canvas
from lsme_env.scenes.backdrops.colour import linear
from lsme_env.scenes.backdrops.decor import IRON, LINEN, Decor

LAMPLIGHT = linear("ffd9a4")
_LEAF = linear("5c8848")


def books(
    canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, base: float, width: float
) -> None:
    """A row of spines, thick enough to survive the blur."""
    left = x - width / 2
    while left < x + width / 2 - 0.06:
        thickness = rng.uniform(0.04, 0.09)
        canvas.box(left + thickness / 2, base, thickness, rng.uniform(0.14, 0.22), 0.85 * decor.ornament(rng))
        left += thickness + 0.008


def plant(
    canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, base: float, height: float
) -> None:
    """A potted plant: a fan of blades, or a bush of broad leaves. It is about 0.65 times as wide as tall."""
    pot = 0.24 * height
    canvas.shadow(x, base, 0.3 * height, 0.75 * height, 0.35, 0.14 * height)
    blades, count = rng.random() < 0.4, int(6 + 24 * height)
    if not blades:
        canvas.box(x, base + pot, 0.03, 0.45 * height, 0.3 * decor.wood)
    for leaf in range(count):
        # Leaves at the back are painted first and lie in the shade of the rest.
        green = _LEAF * (0.3 + leaf / count) * np.array([rng.uniform(0.8, 1.4), 1, 1], np.float32)
        if blades:
            angle = rng.uniform(-0.65, 0.65)
            length = height * rng.uniform(0.5, 0.85) * math.cos(angle) ** 2
            dx, dz = length / 2 * math.sin(angle), length / 2 * math.cos(angle)
            canvas.oval(x + dx, base + 0.8 * pot + dz, length, 0.06 * height, green, angle)
        else:
            angle, reach = rng.uniform(-math.pi, math.pi), height * math.sqrt(rng.uniform(0.05, 1))
            dx, dz = 0.24 * reach * math.sin(angle), 0.3 * reach * math.cos(angle)
            canvas.oval(x + dx, base + 0.64 * height + dz, 0.2 * height, 0.1 * height, green, 0.7 * angle)
    glaze = (LINEN, linear("b87050"), decor.accent)[rng.integers(3)]
    canvas.box(x, base, pot, pot, glaze, taper=-0.16, bulge=0.6, radius=0.02, fade=0.4)


def lamp(canvas: Canvas, decor: Decor, x: float, base: float, height: float) -> None:
    """A lit lamp: on a thin stem if it is tall, or else on a china foot."""
    shade = 0.14 + 0.1 * height
    if height > 0.6:
        canvas.box(x, base, 0.03, height - shade, IRON)
        canvas.box(x, base, 0.22, 0.04, IRON, radius=0.02)
    else:
        canvas.box(x, base, 0.1, height - shade, 0.7 * decor.accent, radius=0.05, taper=0.35, bulge=0.5)
    glow = LAMPLIGHT * (1.2 + 0.7 * decor.lamps)
    canvas.box(
        x, base + height - shade, 1.3 * shade, shade, glow, taper=0.22, bulge=0.4, fade=-0.3, glows=True
    )
    canvas.shine(x, base + height - 0.1, 0.3, 0.45, 0.7 * decor.lamps * LAMPLIGHT)
    canvas.shine(x, base + height - 0.1, 0.95, 0.85, 0.4 * decor.lamps * LAMPLIGHT)


def picture(
    canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, base: float, width: float, height: float
) -> None:
    """A framed and mounted landscape or abstract."""
    canvas.shadow(x, base - 0.03, width + 0.02, height, 0.45, 0.035)
    canvas.box(x, base, width, height, (IRON, 0.7 * decor.wood)[rng.integers(2)])
    canvas.box(x, base + 0.03, width - 0.06, height - 0.06, LINEN, fade=0.05)
    base, width, height = base + 0.08, width - 0.16, height - 0.16
    if rng.random() < 0.5:
        canvas.box(x, base, width, height, linear("90b0c4"), fade=-0.8)
        canvas.box(x, base, width, rng.uniform(0.3, 0.5) * height, 0.5 * (_LEAF + decor.accent), fade=0.6)
    else:
        canvas.box(x, base, width, height, 0.5 * (decor.ornament(rng) + decor.second), fade=0.6)
    for _ in range(3):
        dx, dz = rng.uniform(-0.22, 0.22, 2).tolist()
        canvas.oval(
            x + dx * width, base + (0.45 + dz) * height, 0.45 * height, 0.3 * width, decor.ornament(rng)
        )


def pictures(
    canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, base: float, width: float
) -> None:
    """One to three pictures in a row."""
    count = int(rng.integers(1, min(3, max(1, int(width / 0.42))) + 1))
    step, height = min(width / count, 0.9), rng.uniform(0.38, 0.55)
    for place in range(count):
        picture(canvas, rng, decor, x + (place - (count - 1) / 2) * step, base, step - 0.08, height)


def clutter(
    canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, base: float, width: float
) -> None:
    """Vases, books, bowls and small plants along a surface, with gaps."""
    count = max(1, int(width / 0.26))
    for place in range(count):
        centre = x + (place + rng.uniform(0.35, 0.65) - count / 2) * width / count
        match rng.integers(6):
            case 0:
                plant(canvas, rng, decor, centre, base, rng.uniform(0.26, 0.36))
            case 1:
                books(canvas, rng, decor, centre, base, 0.2)
            case 2 | 3:
                height = rng.uniform(0.12, 0.22)
                canvas.shadow(centre, base, 0.14, height, 0.35, 0.04)
                canvas.box(
                    centre, base, 0.11, height, decor.ornament(rng), radius=0.04, taper=0.25, bulge=0.6
                )
            case 4:
                canvas.box(centre, base, 0.16, 0.07, decor.ornament(rng), taper=-0.35, bulge=0.5)
