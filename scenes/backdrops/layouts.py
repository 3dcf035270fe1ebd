"""Ways to lay boards and tiles so that they repeat every SIZE pixels."""

from dataclasses import dataclass

import numpy as np

from lsme_env.scenes.backdrops.noise import SIZE, noise, pixel_grid


@dataclass(frozen=True)
class Layout:
    """Where each pixel lies on its board or tile. Every array is (SIZE, SIZE); lengths are in pixels."""

    piece: np.ndarray
    """A small integer naming the piece, the same on both sides of the image's seam."""
    along: np.ndarray
    across: np.ndarray
    inset: np.ndarray
    """Distance to the nearest joint."""
    kind: np.ndarray
    """Which colour a two-colour floor gives the piece: 0 or 1."""

    def per_piece(self, rng: np.random.Generator) -> np.ndarray:
        """One uniform draw in [-1, 1) for each piece, spread over its pixels."""
        return (2 * rng.random(self.piece.max() + 1, np.float32) - 1)[self.piece]

    def cut(self, rng: np.random.Generator, sheet: np.ndarray) -> np.ndarray:
        """Cut each piece from its own place on a wrapping sheet, so that grain breaks at the joints."""
        row = np.floor(self.across + SIZE * self.per_piece(rng)).astype(int) % SIZE
        column = np.floor(self.along + SIZE * self.per_piece(rng)).astype(int) % SIZE
        return sheet[row, column]


def _layout(
    piece: np.ndarray, along: np.ndarray, across: np.ndarray, inset: np.ndarray, kind: np.ndarray
) -> Layout:
    return Layout(piece.astype(int), along, across, inset, kind.astype(int) & 1)


def _split(position: np.ndarray, step: float) -> tuple[np.ndarray, np.ndarray]:
    """Like divmod, which is several times slower on floats."""
    cell = np.floor(position / step)
    return cell.astype(np.int32), position - cell * step


def _inset(position: np.ndarray, extent: float) -> np.ndarray:
    return np.minimum(position, extent - position)


def courses(rows: int, columns: int, shifts: np.ndarray | None = None) -> Layout:
    """Rows of rectangles, each row slid along by its entry in `shifts`, in piece lengths."""
    x, y = pixel_grid()
    width, length = SIZE / rows, SIZE / columns
    row, across = _split(y, width)
    if shifts is not None:
        x = x + np.round(shifts * length).astype(np.float32)[row]
    column, along = _split(x, length)
    inset = np.minimum(_inset(along, length), _inset(across, width))
    return _layout(row * columns + column % columns, along, across, inset, row + column)


def planks(rng: np.random.Generator, rows: int, columns: int) -> Layout:
    """Boards whose end joints are staggered, as a fitter would lay them."""
    return courses(rows, columns, 0.382 * np.arange(rows) + rng.uniform(-0.1, 0.1, rows))


def bricks(rows: int, columns: int) -> Layout:
    """Running bond. `rows` must be even."""
    return courses(rows, columns, np.arange(rows) % 2 / 2)


def diamonds(count: int) -> Layout:
    """Squares turned by 45 degrees, `count` from tip to tip across the image."""
    x, y = pixel_grid()
    step = SIZE / count
    (i, along), (j, across) = _split(x + y, step), _split(x - y, step)
    piece = (i + j) % (2 * count) * 2 * count + (i - j) % (2 * count)
    inset = np.minimum(_inset(along, step), _inset(across, step)) / 2**0.5
    return _layout(piece, along, across, inset, i + j)


def herringbone(count: int, ratio: int) -> Layout:
    """Diagonal blocks `ratio` times as long as wide. `count` must be a multiple of `ratio`."""
    x, y = pixel_grid()
    step = SIZE / count
    (i, u), (j, v) = _split(x + y, step), _split(x - y, step)
    phase = (i - j) % (2 * ratio)
    turned = phase >= ratio
    from_end = np.where(turned, 2 * ratio - 1 - phase, phase)
    i, j = i - from_end * ~turned, j - from_end * turned
    along = np.where(turned, v, u) + from_end.astype(np.float32) * step
    across = np.where(turned, u, v)
    piece = (i + j) % (2 * count) * 2 * count + (i - j) % (2 * count)
    inset = np.minimum(_inset(along, ratio * step), _inset(across, step)) / 2**0.5
    return _layout(piece, along, across, inset, turned)


def chevrons(rows: int, columns: int) -> Layout:
    """Mitred blocks that meet in straight seams. `columns` must be even."""
    x, y = pixel_grid()
    length, width = SIZE / columns, SIZE / rows
    column, along = _split(x, length)
    row, across = _split(y + np.where(column % 2, along, length - along), width)
    inset = np.minimum(_inset(along, length), _inset(across, width) / 2**0.5)
    return _layout(row % rows * columns + column, 2 * along, across, inset, column)


def basket(count: int, fingers: int) -> Layout:
    """An even `count` of squares a side, each of `fingers` strips laid across those of its neighbours."""
    squares = courses(count, count)
    side = SIZE / count
    along = np.where(squares.kind, squares.across, squares.along)
    finger, across = _split(np.where(squares.kind, squares.along, squares.across), side / fingers)
    inset = np.minimum(squares.inset, _inset(across, side / fingers))
    return _layout(squares.piece * fingers + finger, along, across, inset, squares.kind)


def hexagons(scale: int) -> Layout:
    """A honeycomb of 7 by 8 cells times `scale`: the ratio at which hexagons fit a square to within 1%."""
    x, y = pixel_grid()
    columns, rows = 7 * scale, 8 * scale
    width, height = SIZE / columns, 2 * SIZE / rows
    lattices = []
    for odd in (0, 1):
        (i, u), (j, v) = _split(x + odd * width / 2, width), _split(y + odd * height / 2, height)
        dx, dy = np.abs(u / width - 0.5), np.abs(v / height - 0.5)
        inset = width * (0.5 - np.maximum(dx, dx / 2 + 1.5 * dy))
        lattices.append(((2 * j + odd) % rows * columns + i % columns, u, v, inset))
    first = lattices[0][3] > lattices[1][3]
    piece, along, across, inset = (np.where(first, a, b) for a, b in zip(*lattices, strict=True))
    return _layout(piece, along, across, inset, first)


def octagons(count: int) -> Layout:
    """Octagons (kind 0) with a small diamond (kind 1) wherever four meet."""
    squares = courses(count, count)
    side = SIZE / count
    from_corner = _inset(squares.along, side) + _inset(squares.across, side)
    outside = (from_corner - 0.24 * side) / 2**0.5
    dot = outside < 0
    inset = np.where(dot, -outside, np.minimum(outside, squares.inset))
    return _layout(np.where(dot, count**2, squares.piece), squares.along, squares.across, inset, dot)


def flagstones(rng: np.random.Generator, count: int) -> Layout:
    """Crazy paving: the Voronoi cells of a jittered grid, with roughened edges."""
    x, y = pixel_grid()
    step = SIZE / count
    i, u = _split(x + 1.6 * noise(rng, 30, falloff=2.2), step)
    j, v = _split(y + 1.6 * noise(rng, 30, falloff=2.2), step)
    cell = j % count * count + i % count
    centres = rng.uniform(0.1 * step, 0.9 * step, (2, count, count)).astype(np.float32)
    names = np.arange(count**2).reshape(count, count)
    nearest = second = np.full_like(x, np.inf)
    piece, along, across = cell, u, v
    for di, dj in np.ndindex(3, 3):
        name = np.roll(names, (1 - dj, 1 - di), (0, 1)).take(cell)
        dx = u - (di - 1) * step - centres[0].take(name)
        dy = v - (dj - 1) * step - centres[1].take(name)
        distance = dx * dx + dy * dy
        closer = distance < nearest
        piece, along, across = (
            np.where(closer, name, piece),
            np.where(closer, dx, along),
            np.where(closer, dy, across),
        )
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
    return _layout(piece, along, across, (np.sqrt(second) - np.sqrt(nearest)) / 1.7, piece)
