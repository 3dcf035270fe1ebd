"""Banks of keys, drawn in the manner of `panels`."""

from collections.abc import Sequence

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, any_colour, circle, hull, union
from lsme_env.scenes.toys.gadgets.panels import decal, legible, oblong
from lsme_env.scenes.toys.gadgets.pictures import hue
from lsme_env.scenes.toys.workshop import pick

Layout = Sequence[Sequence[float]]
"""Rows of the widths of keys, from the top. A negative width is a gap."""

ARROWS: Layout = ((1, 1, 1), (1, 1, 1), (-3,), (-1, 1, -1), (1, 1, 1))
NUMBERS: Layout = ((1, 1, 1),) * 4 + ((2, 1),)
DIALLING: Layout = ((1, 1, 1),) * 4

_GLYPHS = (
    [(-1, -1), (1, -1), (0, 1)],
    [(-1, 1), (0, -1), (1, 1), (0, 0.3)],
    [(-0.8, -1), (0.8, -1), (-0.1, -0.3), (-0.5, 1)],
    [(-0.4, -1), (0.4, -1), (0.4, 1), (-0.4, 1)],
)


def typing_layout(columns: int, rows: int) -> Layout:
    """Staggered rows of letters above a space bar."""
    ends = ((1, 2), (1.5, 1.5), (1.75, 2.25), (2.25, 1.75))[: rows - 1]
    letters = [(left, *[1] * round(columns - left - right), right) for left, right in ends]
    return [*letters, (1.25, 1.25, columns - 5.5, 1, 1, 1)]


def keycaps(rng: np.random.Generator, ground: Paint) -> Sequence[Paint]:
    """Paints for the plain keys of each row, and last of all for the wide keys."""
    neutral = legible(ground).mix("grey", 0.2).glossy()
    plain = pick(rng, neutral, any_colour(rng, ground), any_colour(rng, ground))
    if rng.random() < 0.2:
        start = rng.random()
        return [*(hue(start + row / 6) for row in range(5)), plain]
    return [*[plain] * 5, pick(rng, plain, any_colour(rng, ground), any_colour(rng, ground))]


def key_bank(
    layout: Layout,
    pitch: float,
    rise: float,
    paints: Sequence[Paint],
    round: bool = False,
    lettered: bool = False,
) -> Shape:
    """Keys that stand `rise` high, centred on the origin."""
    caps = {width: _cap(width, pitch, rise, round) for row in layout for width in row if width > 0}
    glyphs = [decal(0.19 * pitch * np.array(glyph), "black").move(z=rise) for glyph in _GLYPHS if lettered]
    keys = []
    for j, row in enumerate(layout):
        widths = np.abs(row)
        centres = (np.cumsum(widths) - widths / 2 - widths.sum() / 2) * pitch
        y = ((len(layout) - 1) / 2 - j) * pitch
        for i, (width, x) in enumerate(zip(row, centres, strict=True)):
            if width > 0:
                keys.append(caps[width].paint(paints[j if width == 1 else -1]).move(x, y))
            if width == 1 and glyphs:
                keys.append(glyphs[(i * i // 2 + j) % len(glyphs)].paint(legible(paints[j])).move(x, y))
    return union(keys)


def _cap(width: float, pitch: float, rise: float, round: bool) -> Shape:
    """One unpainted key, narrower at its top."""
    outline = circle(0.44, 8) if round else oblong(0.84, 0.84)
    stretch = np.array([(width - 1) / 2, 0])
    rims = (
        np.pad(pitch * (scale * outline + side * stretch), ((0, 0), (0, 1)), constant_values=z)
        for scale, z in ((1, -0.008), (0.82, rise))
        for side in (-1, 1)
    )
    return hull(*rims)
