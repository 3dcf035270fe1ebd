"""What is built into a room: wall finishes, windows, doors and fireplaces. x is an item's centre."""

import numpy as np

from lsme_env.scenes.backdrops.canvas import COLUMNS, PIXEL, ROOM_SIDE, ROWS, Canvas
from lsme_env.scenes.backdrops.colour import linear, mix, shaded
from lsme_env.scenes.backdrops.decor import IRON, LINEN, Decor
from lsme_env.scenes.backdrops.noise import noise
from lsme_env.scenes.backdrops.ornaments import LAMPLIGHT, clutter, picture

_DADO = 0.66


def _lines(position: np.ndarray, spacing: float, width: float) -> np.ndarray:
    return np.clip(0.5 + (width / 2 - np.abs((position + spacing / 2) % spacing - spacing / 2)) / PIXEL, 0, 1)


def finish_walls(canvas: Canvas, rng: np.random.Generator, decor: Decor) -> None:
    """Paint, paper, panel or tile all four walls, and add the skirting."""
    x, z, wall = canvas.x, canvas.z, decor.wall
    match decor.finish:
        case "stripes":
            wall = mix(wall, decor.second, _lines(x, 0.3, 0.13))
        case "paper":
            wall = mix(wall, decor.second, 1.2 * (np.cos(x * 6 * np.pi) * np.cos(z * 5 * np.pi) - 0.25))
        case "boards":
            board = rng.uniform(-0.16, 0.1, 120)[(x / 0.2).astype(int)]
            wall = shaded(wall, board - 0.7 * _lines(x, 0.2, 0.025))
        case "brick":
            row = (z / 0.125).astype(int)
            along = (x + row % 2 * 0.15) % (4 * ROOM_SIDE)
            bricks = shaded(wall, rng.normal(-0.05, 0.18, (24, 81))[row, (along / 0.3).astype(int)])
            wall = mix(bricks, decor.second, np.maximum(_lines(z, 0.125, 0.022), _lines(along, 0.3, 0.022)))
        case "tiles":
            tiled = shaded(decor.second, -0.5 * np.maximum(_lines(x, 0.2, 0.02), _lines(z, 0.2, 0.02)))
            wall = mix(wall, tiled, z < 1.0)
        case "dado" | "panels":
            wall = mix(wall, decor.second, z < _DADO)
    canvas.albedo[:] = shaded(wall, 0.035 * noise(rng, 40, shape=(ROWS, COLUMNS)))

    if decor.finish == "panels":
        for centre in np.arange(0.375, 4 * ROOM_SIDE, 0.75).tolist():
            _panel(canvas, centre, 0.2, 0.56, 0.36, decor.second)
            _panel(canvas, centre, 0.8, 0.56, 1.6, decor.wall)
    rails = [(0.0, 0.12, decor.trim), (2.86, 0.14, decor.trim)]
    if decor.finish in ("dado", "panels"):
        rails.append((_DADO, 0.05, decor.trim if decor.finish == "dado" else 1.25 * decor.wall))
    for base, height, colour in rails:
        canvas.shadow(2 * ROOM_SIDE, base - 0.03, 5 * ROOM_SIDE, height, 0.3, 0.02)
        canvas.box(2 * ROOM_SIDE, base, 5 * ROOM_SIDE, height, colour, fade=0.1)


def _panel(canvas: Canvas, x: float, base: float, width: float, height: float, colour: np.ndarray) -> None:
    canvas.box(x, base, width, height, 0.55 * colour, fade=-0.5)
    canvas.box(x, base + 0.025, width - 0.06, height - 0.06, colour, fade=0.08)


def _view(
    canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, sill: float, width: float, top: float
) -> None:
    """Overexposed sky above sunlit foliage."""
    where, dx, dz = canvas.near(x, (sill + top) / 2, width / 2, (top - sill) / 2)
    shape = (len(dz), dx.size)
    z = dz + (sill + top) / 2
    sky = mix(
        np.array(decor.daylight) * 1.4,
        np.array([0.7, 0.98, 1.4]),
        (z - 0.8) * (0.1 if decor.mood == "dusk" else 0.6),
    )
    garden = linear("c4c088" if decor.mood in ("sun", "dusk") else "b4cca0")
    foliage = shaded(garden, 0.1 + 0.5 * noise(rng, 9, falloff=2, shape=shape))
    view = mix(sky, foliage, 0.5 + 1.5 * (sill + 0.3 - z) + 0.35 * noise(rng, 18, falloff=2, shape=shape))
    canvas.paint(where, view, (np.abs(dx) < width / 2) & (np.abs(dz) < (top - sill) / 2), glows=True)


def _curtain(
    canvas: Canvas, rng: np.random.Generator, x: float, top: float, width: float, colour: np.ndarray
) -> None:
    canvas.shadow(x, 0, width + 0.08, top, 0.45, 0.06)
    where, dx, dz = canvas.near(x, top / 2 + 0.02, width, top / 2)
    gathered = dx * (1 + 0.1 * dz)
    folds = np.sin(gathered * rng.uniform(34, 42) + 1.2 * np.sin(gathered * 13 + rng.uniform(0, 6)))
    cover = np.minimum(width / 2 - np.abs(gathered), top / 2 - np.abs(dz)) / PIXEL + 0.5
    canvas.paint(where, shaded(colour, 0.5 * folds - 0.25 + 0.12 * dz), cover)


def window(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A curtained window, either down to the floor or over a radiator."""
    french = rng.random() < 0.5
    sill, top, glass = 0.14 if french else 0.52, 2.1, width - 0.7
    canvas.shadow(x, sill - 0.14, glass + 0.2, top - sill + 0.2, 0.35, 0.05)
    canvas.box(x, 0 if french else sill - 0.07, glass + 0.16, top - sill + 0.2, decor.trim, fade=0.1)
    _view(canvas, rng, decor, x, sill, glass, top)
    # Glazing bars are seen against the light, so they are darker than the rest of the trim.
    bars = 0.34 * decor.trim
    panes = max(2, round(glass / 0.52))
    for pane in range(1, panes):
        canvas.box(x + glass * (pane / panes - 0.5), sill, 0.075, top - sill, bars, fade=0)
    for z in np.arange(sill, top - 0.2, rng.choice([0.42, 0.55, 1.3])).tolist()[1:]:
        canvas.box(x, z, glass, 0.05, bars, fade=0)
    if not french:
        _radiator(canvas, x, min(0.8 * glass, 1.0))
        canvas.box(x, sill - 0.05, glass + 0.26, 0.05, 1.1 * decor.trim)
        clutter(canvas, rng, decor, x + rng.uniform(-0.3, 0.3) * glass, sill, 0.3)
    cloth = (decor.fabric, decor.accent, LINEN)[rng.integers(3)]
    for side in (-1, 1):
        _curtain(canvas, rng, x + side * (width / 2 - 0.21), top + 0.15, 0.38, cloth)
    canvas.box(x, top + 0.15, width, 0.04, IRON)
    canvas.shine(x, 0.9, 0.9 * width, 1.3, 0.3 * np.array(decor.daylight, np.float32))


def _radiator(canvas: Canvas, x: float, width: float) -> None:
    canvas.shadow(x, 0, width + 0.06, 0.38, 0.7, 0.05)
    for offset in np.arange(0.05 - width / 2, width / 2, 0.115).tolist():
        canvas.box(x + offset, 0.09, 0.085, 0.31, LINEN, radius=0.03)


def door(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A panelled door, sometimes ajar on a lit hall."""
    leaf = width - 0.26
    colour = decor.wood if rng.random() < 0.5 else 0.9 * decor.trim
    canvas.shadow(x, 0, leaf + 0.24, 2.0, 0.4, 0.04)
    canvas.box(x, 0, leaf + 0.2, 2.0, decor.trim, fade=0.1)
    canvas.box(x, 0, leaf + 0.04, 1.92, 0.25 * colour)
    if rng.random() < 0.4:
        canvas.box(x, 0, leaf, 1.9, 0.75 * LAMPLIGHT + 0.3 * decor.wall, fade=0.5, glows=True)
        canvas.box(x, 0, leaf, 0.16, decor.wood)
        x, leaf, colour = x - 0.18 * leaf, 0.64 * leaf, 0.7 * colour
    canvas.box(x, 0.02, leaf, 1.88, colour, fade=0.15)
    for side in (-1, 1):
        _panel(canvas, x + side * 0.21 * leaf, 0.17, 0.3 * leaf, 0.52, 0.92 * colour)
        _panel(canvas, x + side * 0.21 * leaf, 0.88, 0.3 * leaf, 0.86, 0.95 * colour)
    canvas.oval(x + 0.4 * leaf, 0.8, 0.07, 0.09, IRON)


def fireplace(canvas: Canvas, rng: np.random.Generator, decor: Decor, x: float, width: float) -> None:
    """A mantelpiece round a low fire."""
    canvas.shadow(x, 0, width, 0.8, 0.55)
    canvas.box(x, 0, width - 0.16, 0.8, 0.85 * decor.trim)
    canvas.shadow(x, 0.7, width - 0.2, 0.1, 0.4, 0.03)
    canvas.box(x, 0.79, width, 0.06, decor.trim)
    canvas.box(x, -0.1, 0.54 * width, 0.68, 0.6 * IRON, radius=0.1, fade=-1.5)
    for offset in (-0.13, 0.11, -0.02):
        flame = np.array([1.5, rng.uniform(0.45, 0.75), 0.12])
        canvas.box(x + offset, 0.1, 0.08, rng.uniform(0.1, 0.24), flame, taper=0.8, fade=-0.5, glows=True)
    canvas.oval(x, 0.09, 0.08, 0.46, 0.4 * decor.wood)
    canvas.box(x, 0, width - 0.06, 0.05, 0.5 * decor.trim)
    canvas.shine(x, 0.2, 0.55, 0.35, 0.4 * LAMPLIGHT)
    picture(canvas, rng, decor, x, 0.98, 0.6, 0.6)
    clutter(canvas, rng, decor, x, 0.85, width - 0.1)
