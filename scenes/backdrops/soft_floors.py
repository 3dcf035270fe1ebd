"""Carpet and woven cloth. Each returns linear albedo, (SIZE, SIZE, 3); colours are sRGB hex codes."""

import numpy as np

from lsme_env.scenes.backdrops.colour import mix, palette, shaded
from lsme_env.scenes.backdrops.layouts import courses, diamonds
from lsme_env.scenes.backdrops.noise import SIZE, noise, pixel_grid


def _pile(rng: np.random.Generator, dye: np.ndarray) -> np.ndarray:
    """Tufts, and the broad marks left where the pile has been brushed."""
    return shaded(dye, 0.2 * noise(rng, 3.5, falloff=2) + 0.06 * noise(rng, 45, falloff=1.6))


def carpet(rng: np.random.Generator, colours: str) -> np.ndarray:
    """Cut pile, heathered from two yarns."""
    first, second = palette(colours)
    return _pile(rng, mix(first, second, 0.4 + 0.25 * noise(rng, 7, falloff=1.2)))


def trellis_carpet(rng: np.random.Generator, colours: str, count: int) -> np.ndarray:
    """Pile in a ground colour, with a diamond lattice and a lozenge in each opening."""
    ground, lattice, lozenge = palette(colours)
    inset = diamonds(count).inset
    deepest = inset.max()
    ragged = inset + 0.8 * noise(rng, 4)
    dye = mix(ground, lattice, (3.5 - ragged) / 2)
    return _pile(rng, mix(dye, lozenge, (4 - np.abs(ragged - 0.72 * deepest)) / 2))


def weave(rng: np.random.Generator, colours: str, warp: str, weft: str) -> np.ndarray:
    """Twill cloth. `warp` and `weft` give one repeat of equal stripes, as digits that index `colours`."""
    yarns = palette(colours)
    x, y = (axis.astype(int) for axis in pixel_grid())
    down = yarns[np.array([int(digit) for digit in warp])[x * len(warp) // SIZE]]
    across = yarns[np.array([int(digit) for digit in weft])[y * len(weft) // SIZE]]
    twill = np.sin((x + y) * (np.pi / 4))
    slubs = noise(rng, 2.5, stretch=14, falloff=2) + noise(rng, 2.5, stretch=14, falloff=2).T
    return shaded(mix(down, across, 0.5 + 0.3 * twill), 0.08 * slubs + 0.1 * twill + 0.06 * noise(rng, 2))


def sisal(rng: np.random.Generator, colours: str, count: int) -> np.ndarray:
    """Matting of plant fibre, plaited in an even `count` of bundles each way."""
    pale, dark = palette(colours)
    layout = courses(count, count)
    side = SIZE / count
    along = np.where(layout.kind, layout.along, layout.across) / side
    across = np.where(layout.kind, layout.across, layout.along) / side
    fibre = noise(rng, 3, stretch=16)
    straw = mix(pale, dark, 0.4 + 0.2 * np.where(layout.kind, fibre, fibre.T) + 0.2 * layout.per_piece(rng))
    relief = 0.6 * np.sin(np.pi * along) + 0.45 * np.abs(np.sin(3 * np.pi * across))
    return shaded(straw, relief - 0.75)
