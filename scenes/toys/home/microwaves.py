"""The microwave. Its front is x = 0, its floor is z = 0 and its controls are toward +y."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    circle,
    cylinder,
    hull,
    lathe,
    limb,
    natural,
    one_of,
    ring,
    rounded,
    union,
)
from lsme_env.scenes.toys.home.appliances import RUBBER, bar, casing, dial, flex, rubber_feet, timer, vents
from lsme_env.scenes.toys.home.joinery import block, swung
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import facing, hardware, pick

_PANEL = 0.25
"""The width of the controls."""


@toy("keypad", "open", "retro", "drop_door", "compact")
def microwave(rng: np.random.Generator, plan: str) -> Shape:
    """A wide box with a dish behind a windowed door, and a timer and keys beside it."""
    half = rng.uniform(0.37, 0.41) if plan == "compact" else rng.uniform(0.45, 0.54)
    tall, depth = rng.uniform(0.5, 0.6), rng.uniform(0.45, 0.6)
    case = casing(rng)
    front = pick(rng, case, one_of(rng, "#3a3c44").glossy(), any_colour(rng, case).glossy())
    steel = pick(rng, hardware(rng), any_colour(rng, front).glossy())
    soft, edge = {"retro": 0.15, "compact": 0.08}.get(plan, 0.025), half - _PANEL

    face = rounded([(-half, 0), (half, 0), (half, tall), (-half, tall)], soft)
    body = facing(face, depth, 0.02).move(x=-depth / 2).paint(case)
    body |= block((-depth - 0.04, -0.1), half - 0.12, (0.1, tall - 0.1), case.mix("black", 0.25), 0.03)
    glow = natural(rng, "#ffe58a", "#fff3b8").mix("white", 0.45).matte()
    body -= block((-0.36, 0.1), (0.06 - half, edge - 0.03), (0.07, tall - 0.06), glow, 0.03)
    fascia = facing(face, 0.05, 0.012).move(x=0.012).paint(front)
    controls = (fascia & block(1, (edge + 0.006, 1), 1, front, 0)) | _controls(
        rng, tall, plan in ("retro", "compact"), front
    ).move(0.037, half - _PANEL / 2 - 0.005)

    door = _door(rng, fascia, (-half, edge), tall, steel, plan)
    if plan == "open" or (plan != "keypad" and plan != "drop_door" and rng.random() < 0.35):
        door = swung(door, -half + 0.01, (soft / 2, tall - soft / 2), rng.uniform(50, 85), steel)
    elif plan == "drop_door":
        door = door.move(z=-0.03).turn(y=rng.uniform(65, 88)).move(z=0.04)
    grille = vents(0.11, int(rng.integers(3, 7)), case)
    grilles = grille.turn(z=90).move(-depth / 2, half, tall / 2).mirror() | grille.turn(z=180).move(
        -depth - 0.04, 0, tall / 2
    )
    feet = rubber_feet(depth / 2 - 0.08, half - 0.13, 0.07 if plan == "retro" else 0.035).move(x=-depth / 2)
    meal = (
        _meal(rng, glow).scale(0.85 if plan == "compact" else 1).move(-0.14, (edge - half) / 2 - 0.06, 0.07)
    )
    return body | controls | door | grilles | feet | meal | flex(rng).move(-depth, half - 0.2, 0.06)


def _door(
    rng: np.random.Generator, fascia: Shape, y: tuple[float, float], tall: float, steel: Paint, plan: str
) -> Shape:
    """A frame with a handle. Nothing is transparent, so its window is a hole, perhaps crossed by a screen's wires."""
    left, right, low, high = y[0] + 0.07, y[1] - 0.1, 0.085, tall - 0.075
    window = rounded(
        [(left, low), (right, low), (right, high), (left, high)], 0.12 if plan == "retro" else 0.04
    )
    door = (fascia & block(1, (-1, y[1] - 0.006), 1, RUBBER, 0)) - facing(window, 0.2).paint(RUBBER)
    if plan in ("open", "drop_door"):
        door |= (
            facing(window, 0.016)
            .scale(1, 1.02, 1.02)
            .move(0.012, 0, -0.005)
            .paint(any_colour(rng).mix("black", 0.55).glossy())
        )
    elif rng.random() < 0.4:
        door |= union(
            block((0.005, 0.02), (left - 0.02, right + 0.02), 0.005, RUBBER, 0).move(z=z)
            for z in np.linspace(low, high, 6)[1:-1]
        )
    ends = (
        ((left + 0.05, tall - 0.04), (right, tall - 0.04))
        if plan == "drop_door"
        else ((y[1] - 0.05, 0.09), (y[1] - 0.05, tall - 0.09))
    )
    return door | bar(*ends, steel, 0.023).move(x=0.035)


def _controls(rng: np.random.Generator, tall: float, dials: bool, front: Paint) -> Shape:
    """A timer over a keypad or a dial, and start and stop keys, on the plane x = 0."""
    keys = any_colour(rng, front)
    parts = timer(rng, 0.088).move(z=tall - 0.11)
    parts |= union(
        block(0.014, 0.034, 0.02, paint, 0).move(0, y, 0.08)
        for y, paint in ((-0.044, "limegreen"), (0.044, "red"))
    )
    rows = np.linspace(0.145, tall - 0.2, 4)
    if dials:
        parts |= dial(0.056, keys).move(z=0.175)
        rows = rows[-1:]
    return parts | union(
        block(0.012, 0.022, 0.018, keys, 0).move(0, y, z) for y in (-0.06, 0, 0.06) for z in rows
    )


def _meal(rng: np.random.Generator, inside: Paint) -> Shape:
    """A turntable with a roast, a mug, a bowl of popcorn or a pie on it."""
    plate = lathe([(0.12, -0.01), (0.17, 0.035), (0.13, 0.025)]).paint(
        natural(rng, "white", "lightblue").glossy()
    )
    china, kind = any_colour(rng, inside).glossy(), pick(rng, "roast", "mug", "popcorn", "pie")
    if kind == "mug":
        mug = cylinder(0.08, 0.2).paint(china) | cylinder(0.065, 0.205).paint("saddlebrown")
        return plate | mug | ring(0.05, 0.018).turn(x=90, z=130).move(-0.06, 0.07, 0.12).paint(china)
    if kind == "popcorn":
        corn = union(ball(0.042).move(x, y, 0.15) for x, y in circle(0.075, 6)) | ball(0.06).move(z=0.17)
        return plate | lathe([(0.06, 0.01), (0.11, 0.06), (0.13, 0.14)]).paint(china) | corn.paint("cornsilk")
    crust = one_of(rng, "chocolate", "peru", "#b5651d").glossy()
    if kind == "pie":
        return (
            plate
            | cylinder(0.1, 0.09, 0.13).paint(china)
            | ball(0.125, 0.125, 0.065).move(z=0.09).paint(crust)
        )
    thigh = hull(ball(0.045).move(0.075, -0.01, 0.1), [(0.07, 0.09, 0.16)]).paint(crust)
    thigh |= limb((0.07, 0.04, 0.13), (0.07, 0.12, 0.19), 0.013, 0.022).paint("ivory")
    return plate | ball(0.095, 0.125, 0.085).move(z=0.09).paint(crust) | thigh.mirror("x")
