"""French fries."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    above,
    any_colour,
    below,
    circle,
    extrude,
    facets,
    lathe,
    one_of,
    skin,
    stripes,
    union,
)
from lsme_env.scenes.toys.food.toppings import Recipe, dollop
from lsme_env.scenes.toys.moulds import outline, square_section
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import heart, pick, star

_SIDES = 32
_ANGLES = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)


@toy("carton", "cone", "tray", "bag", "tub")
def fries(rng: np.random.Generator, plan: str) -> Shape:
    """Straight or crinkled fries, in a scooped carton, a paper cone, a tray with a dip, a bag or a tub."""
    recipe = Recipe(rng)
    potato = recipe("#f9cc3c", "#f5bd30", "#f7d662").mix("#ffe9a0", 0.25)
    paper = recipe("#d9241e", "#d9241e", "#2f6fc0", "#b07a48", unlike=potato)
    ink = any_colour(rng, paper) if rng.random() < 0.5 else paper.mix("white", 0.9)
    width, crinkled = rng.uniform(0.065, 0.085), rng.random() < 0.2
    kinds = [_fry(rng, width, crinkled, potato) for _ in range(4)]
    if plan == "tray":
        return _tray(rng, kinds, paper, ink, potato).turn(y=12, z=42 + rng.uniform(-25, 25))

    height = rng.uniform(0.46, 0.58)
    if plan == "carton":
        edge = outline(lambda a: square_section(a, 3.5), _SIDES) * (
            rng.uniform(0.17, 0.21),
            rng.uniform(0.34, 0.42),
        )
        across = 1 - (edge[:, 1] / edge[:, 1].max()) ** 2
        foot, hem = rng.uniform(0.66, 0.78), height + across * np.where(edge[:, 0] > 0, -0.15, 0.12)
    elif plan == "bag":
        edge = outline(square_section, _SIDES) * (rng.uniform(0.15, 0.2), rng.uniform(0.33, 0.4))
        foot, hem = 0.92, height - 0.06 + 0.04 * (np.arange(_SIDES) % 2)
    elif plan == "cone":
        edge, height = circle(rng.uniform(0.26, 0.3), _SIDES), height + 0.14
        foot, hem = (
            0.1,
            height + 0.1 - 0.26 * np.abs(np.cos(_ANGLES / 2)) ** 1.5 + 0.1 * (np.abs(_ANGLES - np.pi) < 0.01),
        )
    else:
        edge = outline(lambda a: square_section(a, 8), _SIDES) * rng.uniform(0.28, 0.33)
        foot, hem = 0.72, height - 0.1 + 0.07 * np.abs(np.cos(2 * _ANGLES))
    floor = hem.min() - 0.06
    holder = _holder(edge, foot, hem, floor, paper, potato)
    holder = _printed(rng, holder, edge, floor, ink, emblem=plan != "cone")
    reach = np.abs(edge).max(axis=0) * (foot + (1 - foot) * floor / height) - 0.75 * width
    return (holder | _upright(rng, kinds, reach, floor, plan == "cone")).turn(z=42 + rng.uniform(-28, 10))


def _fry(rng: np.random.Generator, width: float, crinkled: bool, potato: Paint) -> Shape:
    """A square stick from z = 0 to 0.5, a little bent, and browned at its slanted ends."""
    heights = np.linspace(0, 0.5, 12)[:, None] if crinkled else np.array([0, 0.22, 0.4, 0.485, 0.5])[:, None]
    wobble = 0.008 * (-1.0) ** np.arange(12)[:, None] if crinkled else 0 * heights
    sizes = np.where(heights == 0.5, 0.75, 1)
    y, x = width / 2 * np.array([(1, -1, -1, 1), (1, 1, -1, -1)])
    z = heights + rng.uniform(-0.4, 0.4) * y * heights / 0.5
    rings = np.stack([sizes * x, sizes * y + wobble + rng.uniform(-0.18, 0.18) * heights**2, z], axis=2)
    paint = potato.mix(one_of(rng, "#fff0b0", "#c98428"), rng.uniform(0, 0.25))
    return (
        skin(rings, crease_deg=50)
        .paint(paint)
        .blush(paint.mix("#9a5518", 0.4), above(0.49) | below(0.01), 0.12)
    )


def _holder(
    edge: np.ndarray, foot: float, hem: np.ndarray, floor: float, paper: Paint, potato: Paint
) -> Shape:
    """A packet that tapers from `edge`, at the heights of `hem`, to `foot` of that size. It is full up to `floor`."""

    def loop(z: np.ndarray | float, inset: float) -> np.ndarray:
        heights = np.broadcast_to(z, len(edge))[:, None]
        points = edge * (foot + (1 - foot) * heights / hem.mean())
        return np.hstack([points * (1 - inset / np.linalg.norm(points, axis=1, keepdims=True)), heights])

    packet = skin([loop(0, 0), loop(hem, 0), loop(hem, 0.018), loop(floor, 0.018)], crease_deg=50).paint(
        paper
    )
    return packet.paint(potato.mix("black", 0.3), facets(lambda x, y, z: np.abs(z - floor) < 1e-6))


def _printed(
    rng: np.random.Generator, holder: Shape, edge: np.ndarray, floor: float, ink: Paint, emblem: bool
) -> Shape:
    """With upright stripes or a band, and a badge on the front and back."""
    pattern = rng.integers(3) if emblem else rng.integers(2)
    if pattern == 0:
        holder = holder.paint(ink, _panels(edge, floor))
    elif pattern == 1:
        holder = holder.paint(
            ink, stripes((0, 0, 1), floor * np.array([0.15, 0.85] if emblem else [0.3, 0.55, 0.8]), 0.045)
        )
    if not emblem:
        return holder
    motif = pick(rng, star(0.085), heart(0.07), circle(0.055))
    badge = extrude(circle(0.115, 14), 0.05).paint(ink) | extrude(motif, 0.066).turn(z=90).paint(
        any_colour(rng, ink)
    )
    point, normal = holder.hit((0, 0, 0.52 * floor), (1, 0, 0))
    return holder | badge.move(z=-0.015).place(point, normal).mirror("x")


def _panels(edge: np.ndarray, floor: float) -> Region:
    """Every other pair of a holder's sides."""
    depth, breadth = edge.max(axis=0)
    return facets(
        lambda x, y, z: (
            (np.sin(_SIDES / 4 * np.arctan2(y / breadth, x / depth)) > 0) & (np.abs(z - floor) > 1e-6)
        )
    )


def _upright(
    rng: np.random.Generator, kinds: list[Shape], reach: np.ndarray, floor: float, is_round: bool
) -> Shape:
    """Rows of fries that fan out of a packet, taller at the back."""
    rows, columns = (3, 6) if reach[1] > 1.3 * reach[0] else (4, 4)
    tall, sticks = rng.uniform(0.9, 1.15), []
    for u in np.linspace(-1, 1, rows):
        for v in np.linspace(-1, 1, columns):
            x, y = np.array([u, v]) * np.sqrt(1 - (0.5 if is_round else 0.2) * np.array([v, u]) ** 2)
            length = tall * (1 - 0.17 * x - 0.12 * y * y) * rng.uniform(0.78, 1.12)
            lean = 0.24 if is_round else 0.12
            fry = pick(rng, *kinds).scale(1, 1, length).turn(z=rng.uniform(-30, 30) + rng.choice([0, 180]))
            fry = fry.turn(
                x=-np.degrees(1.4 * lean * y) + rng.uniform(-5, 5),
                y=np.degrees(lean * x) + rng.uniform(-3, 3),
            )
            sticks.append(fry.move(0.88 * x * reach[0], 0.88 * y * reach[1], floor - 0.03))
    return union(sticks)


def _tray(rng: np.random.Generator, kinds: list[Shape], paper: Paint, ink: Paint, potato: Paint) -> Shape:
    """A heap in a paper boat, with a pot of ketchup."""
    edge = outline(square_section, _SIDES) * (rng.uniform(0.32, 0.38), 0.52)
    tray = _holder(edge, 0.75, 0.2 + 0.04 * np.sin(_ANGLES) ** 2, 0.12, paper, potato)
    heap = Shape()
    for x in (-0.17, -0.06, 0.06, 0.18):
        for y in np.linspace(-0.3, 0.12, 5):
            fry = pick(rng, *kinds).scale(1, 1, rng.uniform(0.7, 1)).turn(z=rng.uniform(0, 360))
            rise = rng.uniform(0.45, 0.8) + 0.5 * (0.2 - x)
            heap |= fry.place(
                (x, y + rng.uniform(-0.03, 0.03), 0.1),
                (rng.uniform(-0.6, 0.2), y + rng.uniform(-0.7, 0.5), rise),
            )
    pot = lathe([(0.09, 0.08), (0.125, 0.29), (0.14, 0.3), (0.11, 0.3), (0.105, 0.27)], 14).paint(ink)
    dip = dollop(0.095, one_of(rng, "#d0201a", "#d0201a", "#fff4d6").glossy()).scale(1, 1, 0.6).move(z=0.275)
    return (tray.paint(ink, _panels(edge, 0.12)) | heap | (pot | dip).move(0.1, 0.3)).scale(
        1, rng.choice([-1, 1]), 1
    )
