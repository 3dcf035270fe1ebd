"""Cases, controls and markings, drawn as on paper: x is to the right, y is up, and the face is z = 0."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    circle,
    colour,
    extrude,
    hull,
    lathe,
    natural,
    rod,
    rounded,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import INK
from lsme_env.scenes.toys.workshop import hardware, pick

DARK = colour("#232329").matte()
PALE = colour("#faf8f0").matte()
LAYER = 0.004
"""How far each layer of markings stands above the last: any less, and finishing would thin it away."""

_ROOT = 0.014
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_STROKES = {
    "a": (0, 1, 1, 0), "b": (0.5, 0.5, 0, 1), "c": (0.5, -0.5, 0, 1), "d": (0, -1, 1, 0),
    "e": (-0.5, -0.5, 0, 1), "f": (-0.5, 0.5, 0, 1), "g": (0, 0, 1, 0), "i": (0, 0, 0, 2),
}  # fmt: skip
"""The centres and sizes of a display's segments, in units of one segment."""
_DIGITS = ("abcdef", "i", "abged", "abgcd", "fgbc", "afgcd", "afgecd", "abc", "abcdefg", "abcdfg")


def reclined(drawn: Shape, tilt_deg: float = 0.0, turn_deg: float = 0.0) -> Shape:
    """Lay a drawing down with its foot toward +x, raise its head, and turn it toward +y."""
    return drawn.turn(x=tilt_deg, z=90 + turn_deg)


def behind(drawn: Shape, depth: float) -> Shape:
    """Move a drawing to the back of a case."""
    return drawn.turn(y=180).move(z=-depth)


def plastic(rng: np.random.Generator, unlike: Paint | None = None) -> Paint:
    """The finish of a case, or of trim that stands out against it."""
    paint = any_colour(rng, unlike) if unlike else natural(rng, "#33343b", "#e4dcc5", "silver", "whitesmoke")
    return pick(rng, paint, paint, paint.glossy())


def legible(ground: Paint) -> Paint:
    """Black or white, whichever shows better."""
    return DARK if np.dot(ground.rgb, (0.3, 0.59, 0.11)) > 0.5 else PALE


def oblong(width: float, height: float, corner: float = 0.0) -> np.ndarray:
    """The outline of a rectangle centred on the origin, with rounded corners."""
    outline = _CORNERS * (width, height)
    return rounded(outline, corner) if corner else outline


def slab(width: float, height: float, depth: float, corner: float = 0.03, edge: float = 0.012) -> Shape:
    """An unpainted case behind the face."""
    return extrude(oblong(width, height, corner), depth, edge).move(z=-depth / 2)


def taper(width: float, height: float, depth: float, shrink: float, corner: float = 0.05) -> Shape:
    """An unpainted case that narrows toward its back."""
    back = slab(shrink * width, shrink * height, 0.04, corner).move(z=0.04 - depth)
    return hull(slab(width, height, 0.04, corner), back)


def decal(outline: ArrayLike, paint: Paint | str, layer: float = 1) -> Shape:
    """A flat marking, which covers those of lower layers."""
    return extrude(outline, _ROOT + layer * LAYER).move(z=(layer * LAYER - _ROOT) / 2).paint(paint)


def tile(x: float, y: float, width: float, height: float, paint: Paint | str, layer: float = 1) -> Shape:
    """A rectangular `decal`."""
    return box(width, height, _ROOT + layer * LAYER).move(x, y, (layer * LAYER - _ROOT) / 2).paint(paint)


def dot(x: float, y: float, radius: float, paint: Paint | str, layer: float = 1) -> Shape:
    """A round `decal`."""
    return decal(circle(radius), paint, layer).move(x, y)


def slats(width: float, height: float, count: int, paint: Paint | str, layer: float = 1) -> Shape:
    """Level bars that fill a rectangle: a vent or a grille."""
    bar = tile(0, 0, width, 0.5 * height / count, paint, layer)
    return union(bar.move(y=height * ((i + 0.5) / count - 0.5)) for i in range(count))


def digits(text: str, height: float, paint: Paint | str, layer: float = 1) -> Shape:
    """Numerals and colons as a segment display shows them, centred on the origin."""
    step, stroke = np.array([0.4, 0.42]) * height, 0.17 * height
    parts, x = [], 0.0
    for character in text:
        advance = (0.36 if character in ":1" else 0.72) * height
        x += advance
        if character == ":":
            parts.append(tile(x - advance / 2, 0.2 * height, stroke, stroke, paint, layer).mirror())
            continue
        for segment in _DIGITS[int(character)]:
            (left, up), (wide, tall) = np.reshape(_STROKES[segment], (2, 2)) * step
            parts.append(tile(x - advance / 2 + left, up, wide + stroke, tall + stroke, paint, layer))
    return union(parts).move(x=-x / 2)


def knob(rng: np.random.Generator, radius: float, paint: Paint) -> Shape:
    """A rotary control with a pointer, at any setting."""
    top = 0.025 + 0.35 * radius
    body = lathe([(radius, -0.02), (0.85 * radius, top)], sides=12).paint(paint)
    pointer = tile(0, 0.3 * radius, 0.3 * radius, radius, legible(paint)).move(z=top)
    return (body | pointer).turn(z=rng.uniform(-120, 120))


def speaker(rng: np.random.Generator, radius: float, trim: Paint) -> Shape:
    """A round loudspeaker: a bare cone, or one behind bars or perforations."""
    rim = lathe([(radius, -0.02), (0.96 * radius, 0.026), (0.86 * radius, 0.026), (0.82 * radius, 0.006)])
    rim = rim.paint(trim)
    style = pick(rng, "cone", "bars", "holes")
    if style == "holes":
        hole = decal(circle(0.1 * radius, 5), legible(trim), 2.5)
        return rim | hole | hole.move(x=0.32 * radius).around(6) | hole.move(y=0.63 * radius).around(11)
    rim |= dot(0, 0, 0.85 * radius, DARK.mix(trim, 0.12), 3)
    if style == "cone":
        return rim | ball(0.33 * radius, 0.33 * radius, 0.03).move(z=0.01).paint(trim)
    heights = np.linspace(-0.6, 0.6, 5)
    return rim | union(
        tile(0, y * radius, 2 * radius * np.sqrt(0.8 - y * y), 0.14 * radius, trim, 5) for y in heights
    )


def aerial(length: float, lean_deg: float, steel: Paint) -> Shape:
    """A telescopic mast that rises from the origin, and leans to the right."""
    mast = rod((0, -0.02, 0), (0, 0.45 * length, 0), 0.019) | rod((0, 0.4 * length, 0), (0, length, 0), 0.013)
    return (mast | ball(0.028).move(y=length)).paint(steel).turn(z=-lean_deg)


def carrying_handle(width: float, height: float, paint: Paint) -> Shape:
    """An arch that stands on y = 0."""
    outer, inner = (
        rounded([(-x, -0.03), (-x, y), (x, y), (x, -0.03)], radius, closed=False)
        for x, y, radius in ((width / 2, height, 0.08), (width / 2 - 0.04, height - 0.04, 0.05))
    )
    return extrude(np.concatenate([outer, inner[::-1]]), 0.06).paint(paint)


def rubber_feet(width: float, height: float) -> Shape:
    """Four pads at the corners of a rectangle."""
    return tile(width / 2, height / 2, 0.055, 0.055, DARK, 4).mirror().mirror("x")


def service_panel(rng: np.random.Generator, width: float, height: float, case: Paint) -> Shape:
    """Vents, a label and sockets, for a back or an underside."""
    vent = slats(0.8 * width, 0.4 * height, int(rng.integers(3, 6)), legible(case).mix(case, 0.25))
    label = tile(-0.2 * width, -0.22 * height, 0.36 * width, 0.22 * height, any_colour(rng, case))
    sockets = union(
        dot(x * width, -0.22 * height, 0.045 * width, paint, 2)
        for x, paint in ((0.1, "gold"), (0.22, "white"), (0.34, "crimson"))
    )
    return vent.move(y=0.2 * height) | label | sockets


def lead(rng: np.random.Generator, path: ArrayLike, radius: float = 0.017) -> Shape:
    """A cable through (N, 3) points, which ends in a flat plug."""
    points = np.asarray(path, float)
    sheath = pick(rng, INK, any_colour(rng))
    plug = box(0.05, 0.08, 0.11, 0.012).move(z=0.035).paint(sheath)
    plug |= box(0.028, 0.056, 0.07).move(z=0.11).paint(hardware(rng))
    return sweep(points, radius, blunt=True).paint(sheath) | plug.place(points[-1], points[-1] - points[-2])
