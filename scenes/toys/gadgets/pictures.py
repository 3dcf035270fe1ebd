"""What screens show. Each picture is a drawing in the manner of `panels`, centred on the origin."""

import colorsys

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, any_colour, circle, natural, one_of, union
from lsme_env.scenes.toys.gadgets.panels import DARK, PALE, decal, dot, legible, oblong, tile
from lsme_env.scenes.toys.workshop import pick

_POINTER = np.array([(0, 0), (0, -1), (0.24, -0.78), (0.42, -1.15), (0.6, -1.06), (0.42, -0.7), (0.74, -0.7)])


def hue(fraction: float) -> Paint:
    """A bright colour, some way round the rainbow."""
    return Paint(colorsys.hsv_to_rgb(fraction % 1, 0.75, 0.98))


def programme(rng: np.random.Generator, width: float, height: float, case: Paint, corner: float) -> Shape:
    """A television picture in a dark surround."""
    ground = any_colour(rng, case).mix("white", 0.25).matte()
    scene = pick(rng, _landscape, _landscape, _test_card, _presenter, _presenter, _rainbow, _match)
    glass = decal(oblong(width + 0.04, height + 0.04, corner + 0.015), DARK)
    glass |= decal(oblong(width, height, corner), ground, 2)
    window = decal(oblong(width - 0.006, height - 0.006, corner), ground, 12)
    return glass | (scene(rng, width, height, ground) & window)


def desktop(rng: np.random.Generator, width: float, height: float, case: Paint) -> Shape:
    """A computer's screen: windows, icons, a task bar and the pointer."""
    ground = any_colour(rng, case).matte()
    bar, side = any_colour(rng, ground), pick(rng, -1, 1)
    size = 0.12 * min(width, height)
    parts = tile(0, 0, width + 0.024, height + 0.024, DARK) | tile(0, 0, width, height, ground, 2)
    parts |= tile(0, -0.45 * height, width - 0.004, 0.095 * height, DARK.mix(bar, 0.4), 3)
    for i in range(3):
        parts |= tile(
            (1.3 * i + 1) * size - width / 2, -0.45 * height, 0.8 * size, 0.06 * height, hue(i / 3), 4
        )
        parts |= tile(side * 0.41 * width, (0.35 - 0.22 * i) * height, size, size, any_colour(rng, ground), 3)
    if width > 1.9 * height:
        windows = [(-0.28, 0.08, 0.36, 0.68), (0.13, 0.02, 0.38, 0.68)]
    else:
        windows = pick(rng, [(-0.08, 0.05, 0.7, 0.7)], [(-0.18, 0.17, 0.55, 0.52), (0.02, -0.06, 0.55, 0.56)])
    for i, (x, y, wide, tall) in enumerate(windows):
        window = _window(rng, wide * width, tall * height, any_colour(rng, ground), 3 + 3 * i)
        parts |= window.move(side * x * width, y * height)
    pointer = decal(_POINTER * 1.6 * size, DARK, 3 + 3 * len(windows))
    return parts | pointer.move(rng.uniform(0.05, 0.25) * width, rng.uniform(-0.12, 0.05) * height)


def home_screen(rng: np.random.Generator, width: float, height: float, case: Paint) -> Shape:
    """A telephone's screen: a grid of icons, or a call coming in."""
    ground = pick(rng, any_colour(rng, case), any_colour(rng, case).mix("black", 0.5)).matte()
    parts = decal(oblong(width + 0.024, height + 0.024, 0.04), DARK)
    parts |= decal(oblong(width, height, 0.03), ground, 2)
    if rng.random() < 0.3:
        parts |= dot(0, 0.2 * height, 0.3 * width, legible(ground), 3)
        parts |= _receiver(0.22 * width, any_colour(rng, legible(ground)), 4).turn(z=130).move(y=0.2 * height)
        parts |= tile(0, -0.08 * height, 0.6 * width, 0.035 * height, legible(ground), 3)
        for x, paint, angle in ((-0.24, "limegreen", 130), (0.24, "red", 0)):
            key = dot(0, 0, 0.17 * width, paint, 3) | _receiver(0.12 * width, PALE, 4).turn(z=angle)
            parts |= key.move(x * width, -0.3 * height)
        return parts
    columns = int(rng.integers(3, 5))
    pitch = 0.92 * width / columns
    rows = int(0.92 * height / pitch)
    icon = decal(pick(rng, oblong(0.72 * pitch, 0.72 * pitch), circle(0.39 * pitch, 8)), PALE, 3)
    return parts | union(
        icon.paint(any_colour(rng, ground)).move(
            (i - (columns - 1) / 2) * pitch, (j - (rows - 1) / 2) * pitch
        )
        for i in range(columns)
        for j in range(rows)
    )


def _receiver(size: float, paint: Paint, layer: int) -> Shape:
    """The sign for a call."""
    half = np.array([(0.35, 0.1), (0.4, -0.25), (0.95, -0.35), (1, 0.1), (0.5, 0.45)]) * size
    return decal(np.concatenate([half, half[::-1] * (-1, 1)]), paint, layer)


def _window(rng: np.random.Generator, width: float, height: float, bar: Paint, layer: int) -> Shape:
    """A title bar over a chart or some text."""
    parts = tile(0, 0, width, height, PALE.mix(bar, 0.1), layer)
    parts |= tile(0, 0.42 * height, width + 0.006, 0.17 * height, bar.mix("black", 0.2), layer + 1)
    parts |= tile(0.42 * width, 0.42 * height, 0.08 * width, 0.1 * height, "tomato", layer + 2)
    style, start = pick(rng, "bars", "text", "pie"), rng.random()
    if style == "bars":
        return parts | union(
            tile(
                x * width, (tall / 2 - 0.42) * height, 0.14 * width, tall * height, hue(start + x), layer + 1
            )
            for x, tall in zip((-0.3, -0.1, 0.1, 0.3), rng.uniform(0.2, 0.68, 4), strict=True)
        )
    left = -0.4
    if style == "pie":
        left, radius = 0.08, min(0.22 * width, 0.33 * height)
        sector = np.concatenate([[(0, 0)], circle(1.05 * radius, 12)[: rng.integers(4, 7)]])
        pie = dot(0, 0, radius, hue(start), layer + 1) | decal(sector, hue(start + 0.4), layer + 2)
        parts |= pie.move(-0.22 * width, -0.08 * height)
    for y in np.linspace(0.18, -0.35, 4):
        long = rng.uniform(0.5, 1) * (0.42 - left)
        parts |= tile(
            (left + long / 2) * width, y * height, long * width, 0.07 * height, "slategrey", layer + 1
        )
    return parts


def _landscape(rng: np.random.Generator, width: float, height: float, ground: Paint) -> Shape:
    """Snowy peaks under the sun."""
    side, rock = pick(rng, -1, 1), any_colour(rng, ground)
    parts = dot(0.28 * side * width, 0.26 * height, 0.15 * height, one_of(rng, "gold", "orange"), 3)
    peak = np.array([(0, 0), (-0.4 * width, -0.8 * height), (0.4 * width, -0.8 * height)])
    for i, (x, y) in enumerate(((-0.2, rng.uniform(0.2, 0.4)), (0.14, rng.uniform(0, 0.12)))):
        mountain = decal(peak, rock.mix("black", 0.3 * i), 4 + 2 * i) | decal(0.3 * peak, PALE, 5 + 2 * i)
        parts |= mountain.move(side * x * width, y * height)
    meadow = decal(circle(1, 16) * (0.8 * width, 0.25 * height), natural(rng, "limegreen"), 8)
    return parts | meadow.move(0.15 * side * width, -0.5 * height)


def _test_card(rng: np.random.Generator, width: float, height: float, ground: Paint) -> Shape:
    """Colour bars."""
    bars = ("white", "yellow", "cyan", "lime", "magenta", "red", "blue")
    parts = union(
        tile((i - 3) * width / 7, 0, width / 7 + 0.004, 1.1 * height, ground.mix(bar, 0.8), 3 + i % 2)
        for i, bar in enumerate(bars)
    )
    parts |= tile(0, -0.42 * height, 1.1 * width, 0.26 * height, DARK.mix(ground, 0.2), 5)
    return parts | tile(rng.uniform(-0.3, 0.3) * width, -0.42 * height, 0.2 * width, 0.26 * height, PALE, 6)


def _presenter(rng: np.random.Generator, width: float, height: float, ground: Paint) -> Shape:
    """A smiling newsreader above a caption."""
    skin = one_of(rng, "#f6c9a0", "#d99a68", "#a56a42").matte()
    figure = decal(circle(1, 12) * (0.34, 0.3), any_colour(rng, ground), 3).move(y=-0.4)
    figure |= decal(circle(0.27, 12), one_of(rng, "#3b2416", "goldenrod", "firebrick"), 4).move(y=0.16)
    figure |= decal(circle(0.23, 12), skin, 5).move(y=0.08)
    figure |= decal(circle(0.035, 6), DARK, 6).move(0.09, 0.13).mirror("x")
    figure |= decal(circle(1, 8)[:5] * (0.11, -0.09), "darkred", 6).move(y=0.01)
    side = pick(rng, -1, 1)
    inset = tile(0, 0, 0.3 * width, 0.4 * height, any_colour(rng, ground), 3) | dot(
        0, 0, 0.12 * height, "gold", 4
    )
    return (
        figure.scale(height, height, 1).move(x=-0.18 * side * width)
        | inset.move(0.27 * side * width, 0.15 * height)
        | tile(0, -0.43 * height, 1.1 * width, 0.16 * height, any_colour(rng, ground), 5)
    )


def _rainbow(rng: np.random.Generator, width: float, height: float, ground: Paint) -> Shape:
    """A rainbow between clouds."""
    arch = circle(1, 20)[:11] * (0.46 * width, 0.8 * height)
    bands = [hue(0), hue(0.14), hue(0.33), hue(0.62), ground]
    parts = union(decal(arch * (1 - 0.14 * i), band, 3 + i) for i, band in enumerate(bands))
    cloud = decal(circle(1, 10) * (0.18 * width, rng.uniform(0.1, 0.16) * height), PALE, 8)
    return (parts | cloud.move(x=0.33 * width).mirror("x")).move(y=-0.38 * height)


def _match(rng: np.random.Generator, width: float, height: float, ground: Paint) -> Shape:
    """A football pitch and its players."""
    turf = natural(rng, "forestgreen", "limegreen").mix("black", 0.15).matte()
    parts = tile(0, 0, 1.1 * width, 1.1 * height, turf, 3) | dot(0, 0, 0.22 * height, PALE, 4)
    parts |= dot(0, 0, 0.17 * height, turf, 5) | tile(0, 0, 0.05 * height, 1.1 * height, PALE, 6)
    goal = tile(0, 0, 0.3 * width, 0.55 * height, PALE, 4) | tile(0, 0, 0.24 * width, 0.45 * height, turf, 5)
    parts |= goal.move(x=width / 2).mirror("x")
    for x in (-0.27, -0.13, 0.13, 0.27):
        parts |= dot(
            x * width, rng.uniform(-0.36, 0.36) * height, 0.06 * height, "red" if x < 0 else "gold", 7
        )
    return parts
