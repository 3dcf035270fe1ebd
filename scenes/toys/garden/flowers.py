"""Flowers."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    beyond,
    circle,
    lathe,
    natural,
    one_of,
    skin,
    sweep,
    union,
)
from lsme_env.scenes.toys.food.toppings import leaf
from lsme_env.scenes.toys.garden.greenery import LEAF_GREENS, flowerpot, lawn, ruffled
from lsme_env.scenes.toys.toy import toy


@toy("daisy", "tulip", "sunflower", "rose", "daffodil", "posy")
def flower(rng: np.random.Generator, plan: str) -> Shape:
    """A big bloom on a leafy stem, or three small ones: cut, potted or in the grass."""
    green = natural(rng, *LEAF_GREENS)
    petals = any_colour(rng, green)
    eye = one_of(rng, "gold", "#5a3418") if rng.random() < 0.4 else any_colour(rng, petals)
    bloom = _bloom(rng, plan, petals, eye, green)
    height, nod = rng.uniform(0.48, 0.66), {"tulip": 0.15, "rose": 0.7}.get(plan, rng.uniform(1.3, 2.2))
    if plan == "posy":
        heads = ((0.0, height + 0.12), (-0.27, height - 0.1), (0.27, height - 0.16))
        plant = union(_stalked(bloom.scale(0.58), (0.04, y, z), (nod, 2 * y, 1), green) for y, z in heads)
    else:
        plant = _stalked(bloom, (0.06, rng.uniform(-0.06, 0.06), height), (nod, 0, 1), green)

    strap = plan in ("tulip", "daffodil")
    for i in range(2 if plan == "posy" else rng.integers(2, 4)):
        blade = (
            leaf(rng.uniform(0.45, 0.55), 0.14, green, 0.15)
            if strap
            else leaf(rng.uniform(0.3, 0.38), 0.2, green)
        )
        blade = blade.scale(1, 1, 1.5).turn(x=35 * (-1) ** i, y=-62 if strap else -42, z=(90, -90, 170)[i])
        plant |= blade.move(z=0.04 + (0 if strap or plan == "posy" else 0.05 * (i + 1)))
    setting = rng.random()
    if setting < 0.35:
        plant |= flowerpot(rng, rng.uniform(0.14, 0.18), rng.uniform(0.16, 0.22))
    elif setting < 0.55:
        plant |= lawn(rng, 0.2).move(z=-0.04)
    return plant.turn(z=rng.uniform(20, 40))


def corolla(
    count: int, length: float, width: float, paint: Paint, lift: float = 10, blunt: float = 1.4
) -> Shape:
    """A ring of petals round z, raised by `lift` degrees. Above 1, `blunt` widens them toward their tips."""
    along = np.array([0.1, 0.4, 0.65, 0.85, 0.96])[:, None]
    y = width / 2 * np.sin(np.pi * along**blunt) ** 0.6 * np.array([1, 0, -1, 0])
    z = 0.3 * np.abs(y) + np.array([0, 0.012, 0, -0.016]) - 0.15 * length * along**2
    rings = np.stack(np.broadcast_arrays(length * along, y, z), axis=2)
    petal = skin(rings, [(-0.01, 0, 0), (length, 0, -0.14 * length)], crease_deg=80).paint(paint)
    petal = petal.blush(paint.mix("white", 0.4), beyond((1, 0, 0), 0.9 * length), length)
    return petal.turn(x=6, y=-lift).around(count)


def _stalked(
    bloom: Shape, top: tuple[float, float, float], aim: tuple[float, float, float], green: Paint
) -> Shape:
    """A bloom that looks along `aim`, on a stem from the origin."""
    neck = np.array(top) - 0.09 * np.array(aim) / np.linalg.norm(aim)
    stem = sweep(
        [(0, 0, -0.03), (0, 0.15 * top[1], 0.4 * top[2]), neck - (0, 0, 0.03), top], 0.027, blunt=True
    )
    return stem.paint(green) | bloom.place(top, aim)


def _bloom(rng: np.random.Generator, plan: str, paint: Paint, eye: Paint, green: Paint) -> Shape:
    """A flower head that looks along +z, with its calyx on the origin."""
    u = rng.uniform
    calyx = lathe([(0.025, -0.07), (0.07, -0.03), (0.08, 0)], 8).paint(green)
    match plan:
        case "daisy":
            count = int(rng.integers(7, 14))
            head = corolla(count, u(0.32, 0.38), 1.5 / count, paint) | _disc(u(0.08, 0.11), eye)
        case "sunflower":
            rays = corolla(12, u(0.36, 0.41), 0.14, paint, 12, 1.1)
            head = (
                rays
                | rays.turn(z=15).scale(0.98).move(z=-0.018).paint(paint.mix("black", 0.15))
                | _disc(u(0.16, 0.2), eye)
            )
        case "tulip":
            head = _cupped(3, u(0.17, 0.21), u(0.38, 0.46), u(0.7, 1), 0.38, paint)
            head |= head.scale(0.9, 0.9, 1.02).turn(z=60).paint(paint.mix(eye, 0.3))
        case "rose":
            whorls = ((0.27, 0.17, 1.15), (0.2, 0.25, 1.05), (0.135, 0.3, 0.95), (0.075, 0.33, 0.8))
            head = union(
                _cupped(5 - (i + 1) // 2, *whorl, 0.25, paint.mix("black", 0.07 * i)).turn(z=50 * i)
                for i, whorl in enumerate(whorls)
            )
            head |= corolla(5, 0.18, 0.08, green, -12, 0.8).move(z=-0.02)
        case "daffodil":
            trumpet = ruffled([(0.06, 0), (0.085, 0.12), (0.125, 0.19), (0.1, 0.19), (0.04, 0.05)], 7, 0.1)
            head = corolla(6, u(0.32, 0.38), 0.22, paint, 8, 1) | trumpet.paint(eye)
        case _:
            head = corolla(int(rng.integers(5, 7)), 0.33, 0.28, paint, 14, 1.7) | _disc(0.1, eye)
    return head | calyx


def _disc(radius: float, paint: Paint) -> Shape:
    """The seedy middle of a flower."""
    disc = ball(radius, radius, 0.06).move(z=0.03).paint(paint.matte("crumb"))
    return disc.blush(paint.mix("black", 0.35), above(0.085), 0.03)


def _cupped(count: int, radius: float, height: float, mouth: float, notch: float, paint: Paint) -> Shape:
    """A goblet of `count` petals, parted for the fraction `notch` of its height."""
    angles = np.linspace(0, 2 * np.pi, 6 * count, endpoint=False)
    lobe = np.abs(np.cos(count * angles / 2))
    wall = [
        (0.3, -0.03),
        (0.8, 0.16),
        (1, 0.5),
        (mouth, 1),
        (mouth - 0.025 / radius, 0.98),
        (0.95 - 0.025 / radius, 0.5),
        (0.3, 0.2),
    ]
    around = circle(radius, len(angles)) * (0.88 + 0.12 * lobe)[:, None]
    rings = [np.column_stack([r * around, height * z * (1 - notch * z * (1 - lobe))]) for r, z in wall]
    return (
        skin(rings, crease_deg=70)
        .paint(paint)
        .blush(paint.mix("white", 0.35), above(0.95 * height), 0.5 * height)
    )
