"""Furniture seen from the front. Each piece fills `width` around x and stands on the floor."""

from collections.abc import Callable

import numpy as np

from lsme_env.scenes.backdrops.canvas import Canvas
from lsme_env.scenes.backdrops.decor import IRON, LINEN, Decor
from lsme_env.scenes.backdrops.ornaments import LAMPLIGHT, books, clutter, lamp, pictures, plant

Piece = Callable[[Canvas, np.random.Generator, Decor, float, float], None]


def _centres(x: float, width: float, count: int) -> list[float]:
    return [x + width * ((place + 0.5) / count - 0.5) for place in range(count)]


def _stand(canvas: Canvas, decor: Decor, x: float, width: float, height: float, legs: float) -> None:
    """The shadows behind and beneath a piece, and its legs."""
    canvas.shadow(x, -0.3, width + 0.1, height + 0.3, 0.5, 0.13)
    canvas.shadow(x, -0.2, width - 0.04, legs + 0.22, 0.75 if legs < 0.2 else 0.3, 0.06)
    for side in (-1, 1):
        canvas.box(x + side * (width / 2 - 0.07), 0, 0.05, legs + 0.02, 0.75 * decor.wood)


def _fronts(
    canvas: Canvas, x: float, base: float, width: float, height: float, colour: np.ndarray, rows: int
) -> None:
    """A carcass faced with one row of doors, or with several of drawers."""
    canvas.box(x, base, width, height, 0.4 * colour)
    columns = max(1, round(width / (0.42 if rows == 1 else 0.6)))
    wide, tall = (width - 0.02) / columns, height / rows
    for column, centre in enumerate(_centres(x, width - 0.02, columns)):
        for row in range(rows):
            canvas.box(centre, base + row * tall + 0.012, wide - 0.028, tall - 0.028, colour, bulge=0.1)
            if rows == 1:
                canvas.box(centre + (-1) ** column * 0.3 * wide, base + 0.55 * tall, 0.025, 0.11, IRON)
            else:
                canvas.box(centre, base + (row + 0.5) * tall, 0.11, 0.025, IRON)


def sofa(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A sofa, or an armchair if there is room for only one seat."""
    seats = max(1, round((width - 0.3) / 0.52))
    cloth = decor.fabric if seats > 1 or rng.random() < 0.4 else decor.accent
    inner, back = width - 0.26, rng.uniform(0.66, 0.76)
    pictures(canvas, rng, decor, x, back + 0.16, inner)
    _stand(canvas, decor, x, width, back, 0.09)
    canvas.box(x, 0.09, width - 0.12, back - 0.16, 0.45 * cloth, radius=0.05)
    canvas.box(x, 0.09, width - 0.12, 0.13, 0.7 * cloth)
    for centre in _centres(x, inner, seats):
        canvas.box(centre, 0.33, inner / seats - 0.01, back - 0.33, cloth, radius=0.08, bulge=0.35, fade=0.55)
    for side in (-1, 1) if seats > 1 else (0,):
        centre = x + side * (inner / 2 - 0.17)
        canvas.shadow(centre, 0.33, 0.32, 0.24, 0.45, 0.04)
        canvas.box(centre, 0.34, 0.26, 0.24, decor.ornament(rng), radius=0.07, bulge=0.4, fade=0.4)
    for centre in _centres(x, inner, seats):
        canvas.box(centre, 0.23, inner / seats - 0.01, 0.13, 1.35 * cloth, radius=0.04, bulge=0.15, fade=0.45)
    for side in (-1, 1):
        canvas.box(
            x + side * (width / 2 - 0.08), 0.08, 0.16, 0.42, 1.2 * cloth, radius=0.06, bulge=0.5, fade=0.5
        )


def bed(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A double bed seen from its foot."""
    pictures(canvas, rng, decor, x, 0.95, width - 0.3)
    _stand(canvas, decor, x, width, 0.8, 0.08)
    canvas.box(x, 0.1, width - 0.16, 0.72, decor.wood, radius=0.08, fade=0.7)
    for centre in _centres(x, width - 0.3, 2):
        canvas.box(centre, 0.4, width / 2 - 0.2, 0.24, LINEN, radius=0.09, bulge=0.3, fade=0.45)
    canvas.box(x, 0.4, 0.3, 0.18, decor.accent, radius=0.06, bulge=0.4)
    canvas.box(x, 0.08, width - 0.04, 0.36, LINEN, radius=0.08, taper=0.03, bulge=0.3, fade=0.55)
    canvas.box(x, 0.17, width - 0.06, 0.22, decor.fabric, radius=0.05, taper=0.02, bulge=0.3, fade=0.4)


def bookcase(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """Open shelves of books and boxes, waist high or tall."""
    shelves, pitch = int(rng.choice([2, 3, 5, 5])), 0.29
    height = shelves * pitch + 0.08
    frame = decor.wood if rng.random() < 0.65 else decor.trim
    _stand(canvas, decor, x, width, height, 0)
    canvas.box(x, 0, width, height, frame)
    bays = max(1, round(width / 0.6))
    bay = (width - 0.05) / bays - 0.05
    for centre in _centres(x, width - 0.05, bays):
        for shelf in range(shelves):
            base = 0.08 + shelf * pitch
            canvas.box(centre, base, bay, pitch - 0.045, 0.16 * frame, fade=-1.2)
            filled, side = rng.uniform(0.5, 1) * bay, rng.uniform(-0.5, 0.5)
            if rng.random() < (0.6 if decor.use == "playroom" else 0.2):
                canvas.box(centre, base, 0.7 * bay, 0.17, decor.ornament(rng), radius=0.02, taper=-0.05)
            else:
                books(canvas, rng, decor, centre + side * (bay - filled), base, filled)
    clutter(canvas, rng, decor, x, height, width)


def cabinet(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A sideboard or chest of drawers, under pictures and often with a lamp."""
    height, legs = rng.uniform(0.5, 0.68), rng.uniform(0.06, 0.16)
    colour = (decor.wood, decor.wood, decor.trim, decor.fabric)[rng.integers(4)]
    pictures(canvas, rng, decor, x, height + 0.3, 0.7 * width)
    _stand(canvas, decor, x, width, height, legs)
    _fronts(canvas, x, legs, width - 0.04, height - legs, colour, int(rng.choice([1, 3])))
    canvas.box(x, height - 0.02, width, 0.04, 1.3 * decor.wood)
    side = int(rng.choice([-1, 1]))
    clutter(canvas, rng, decor, x - side * 0.16, height + 0.02, width - 0.36)
    if rng.random() < 0.6:
        lamp(canvas, decor, x + side * (width / 2 - 0.17), height + 0.02, 0.4)


def wardrobe(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """Tall doors over drawers."""
    colour = decor.wood if rng.random() < 0.6 else 0.9 * decor.trim
    _stand(canvas, decor, x, width, 1.6, 0.06)
    _fronts(canvas, x, 0.06, width - 0.04, 0.34, colour, 2)
    _fronts(canvas, x, 0.4, width - 0.04, 1.16, colour, 1)
    canvas.box(x, 1.56, width, 0.06, colour)


def counter(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """Kitchen units round an oven, lit from under the wall cupboards."""
    _stand(canvas, decor, x, width, 0.64, 0.07)
    run = (width - 0.54) / 2
    for side, rows in ((-1, 1), (1, 3)):
        centre = x + side * (0.26 + run / 2)
        _fronts(canvas, centre, 0.07, run, 0.54, decor.fabric, rows)
        _fronts(canvas, centre, 1.1, run, 0.55, decor.fabric, 1)
        clutter(canvas, rng, decor, centre, 0.66, run)
        canvas.shine(centre, 0.92, 0.6 * run, 0.22, 0.5 * LAMPLIGHT)
    canvas.box(x, 0.07, 0.5, 0.54, 0.6 * LINEN, bulge=0.3)
    canvas.box(x, 0.17, 0.38, 0.27, IRON, radius=0.03, fade=0.6)
    canvas.box(x, 0.61, width, 0.05, 1.3 * decor.wood)
    canvas.box(x - 0.08, 0.66, 0.2, 0.12, decor.accent, radius=0.03, bulge=0.6)


def _chair(canvas: Canvas, decor: Decor, x: float) -> None:
    canvas.shadow(x, -0.1, 0.36, 0.42, 0.35, 0.06)
    for side in (-1, 1):
        canvas.box(x + side * 0.14, 0, 0.04, 0.66, 0.55 * decor.wood)
    canvas.box(x, 0.29, 0.36, 0.06, decor.accent, radius=0.025)
    canvas.box(x, 0.52, 0.34, 0.18, decor.accent, radius=0.04, bulge=0.4)


def table(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A dining table with two chairs, or a desk with drawers and a lamp."""
    dining = decor.use == "kitchen"
    pictures(canvas, rng, decor, x, 0.9, 0.7 * width)
    _stand(canvas, decor, x, width, 0.45, 0.48)
    canvas.box(x, 0.44, width - 0.08, 0.06, 0.5 * decor.wood)
    canvas.box(x, 0.49, width, 0.05, 1.25 * decor.wood)
    clutter(canvas, rng, decor, x, 0.54, width - 0.3)
    if not dining:
        _fronts(canvas, x + width / 2 - 0.22, 0.05, 0.38, 0.44, decor.wood, 3)
        lamp(canvas, decor, x + width / 2 - 0.2, 0.54, 0.38)
    for centre in _centres(x, width - 0.2, 2)[: 1 + dining]:
        _chair(canvas, decor, centre)


def tent(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A child's cloth wigwam."""
    canvas.shadow(x, -0.2, 0.8 * width, 0.8, 0.55, 0.2)
    canvas.box(x, 1.0, 0.09, 0.2, decor.wood, taper=-0.7)
    canvas.box(x, 0, width / 1.9, 1.05, 1.05 * LINEN, taper=0.9, bulge=0.55)
    canvas.box(x, 0, 0.89 * width, 0.12, decor.fabric, taper=0.06, bulge=0.55)
    canvas.box(x, 0, 0.22 * width, 0.68, 0.12 * LINEN, taper=0.95, fade=-0.8)
    canvas.box(x, 0, 0.24, 0.13, 0.6 * decor.ornament(rng), radius=0.06, bulge=0.5)


def side_table(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A small table with a drawer and a lamp."""
    height = rng.uniform(0.36, 0.44)
    _stand(canvas, decor, x, width, height, height - 0.15)
    canvas.box(x, height - 0.15, width - 0.04, 0.15, decor.wood, fade=0.4)
    lamp(canvas, decor, x, height, 0.42)


def floor_lamp(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A standard lamp."""
    canvas.shadow(x, -0.1, 0.7 * width, 0.17, 0.5, 0.06)
    lamp(canvas, decor, x, 0, rng.uniform(1.0, 1.2))


def floor_plant(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A large pot plant."""
    canvas.shadow(x, -0.1, 0.55 * width, 0.25, 0.55, 0.07)
    plant(canvas, rng, decor, x, 0, width * rng.uniform(1.5, 1.9))
