"""Soles, uppers and trimmings, for a flat shoe that runs from x = -0.5 to 0.5 with its insole on z = 0."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    extrude,
    ring,
    skin,
    spline,
    stripes,
    sweep,
)
from lsme_env.scenes.toys.workshop import hardware, heart, pick, star, stud

_ANGLES = np.linspace(0, 2 * np.pi, 28, endpoint=False)


def level(z: float, back: float, front: float, half: float, point: float = 0.0) -> np.ndarray:
    """(N, 3): a level outline round the foot, widest at the ball. `point` narrows the toe."""
    along, across = np.cos(_ANGLES), np.sin(_ANGLES)
    footlike = np.clip((front - back - 0.45) / 0.5, 0, 1)
    girth = np.interp(along, (-1, -0.65, -0.25, 0.4, 1), (0.86, 0.84, 0.76, 1.03, 1.05 - point))
    y = half * np.sign(across) * np.abs(across) ** 0.8 * (1 + footlike * (girth - 1))
    return np.column_stack([(front + back + (front - back) * along) / 2, y, np.full(len(y), z)])


def half_width(outline: np.ndarray, x: float) -> float:
    """Of a `level`, at a distance along it."""
    side = outline[len(outline) // 2 :: -1]
    return float(np.interp(x, side[:, 0], side[:, 1]))


def layer(outline: np.ndarray, bottom: float, top: float) -> Shape:
    """A layer under a `level`. It is skinned from toe to heel, so that it bends smoothly."""
    edge = outline[: len(outline) // 2 + 1]
    bevel = min(0.012, (top - bottom) / 3)
    rings = []
    for x, y, _ in edge:
        wide = max(y, 0.02)
        side = [(wide - bevel, bottom), (wide, bottom + bevel), (wide, top - bevel), (wide - bevel, top)]
        rings.append([(x, w, z) for w, z in side] + [(x, -w, z) for w, z in side[::-1]])
    return skin(rings, crease_deg=40)


def treaded_sole(
    rng: np.random.Generator, half: float, thick: float, paint: Paint, heel: float = 0.0, point: float = 0.0
) -> Shape:
    """A sole with a tread, and perhaps a block heel."""
    outline, rubber = level(0, -0.52, 0.52, half + 0.018, point), any_colour(rng, paint).matte()
    sole = layer(outline, -thick, 0.012).paint(paint)
    if thick > 0.06:
        sole = sole.paint(rubber, stripes((0, 0, 1), -thick * rng.uniform(0.3, 0.6), 0.02))
    for x in np.linspace(0.02 if heel else -0.42, 0.4, 4 if heel else 8):
        width = half_width(outline, x)
        sole |= box(0.06, 1.65 * width, 0.03).move(x, 0, 0.003 - thick).paint(rubber)
    if heel:
        sole |= layer(level(0, -0.51, -0.2, 0.75 * half), -thick - heel, -thick / 2).paint(
            paint.mix("black", 0.3)
        )
    return sole


def lasted(levels: ArrayLike, point: float = 0.0) -> tuple[Shape, np.ndarray]:
    """A solid upper through levels of (z, back, front, half-width), and the outline of its top."""
    rings = [level(z, back, front, half, point) for z, back, front, half in spline(levels)]
    return skin(rings), rings[-1]


def opening(top: np.ndarray, lining: Paint, floor: float) -> Shape:
    """What to carve from an upper, to leave a wall inside its top outline."""
    middle = top.mean(axis=0)
    inner = middle + (top - middle) * (1 - 0.05 / np.maximum(np.ptp(top, axis=0), 0.1))
    return layer(inner, floor, middle[2] + 0.05).paint(lining)


def piping(top: np.ndarray, radius: float, paint: Paint) -> Shape:
    """A padded rim along the top outline."""
    outward = (np.roll(top, -1, axis=0) - np.roll(top, 1, axis=0))[:, [1, 0, 2]] * (1, -1, 0)
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    turns = np.linspace(0, 2 * np.pi, 5, endpoint=False)[:, None]
    rings = (top - 0.013 * outward)[:, None] + radius * (
        np.cos(turns) * outward[:, None] + np.sin(turns) * (0, 0, 1)
    )
    return skin(rings, crease_deg=85, loop=True).paint(paint)


def _bow(size: float) -> Shape:
    """A bow lying on z = 0, with its loops along y."""
    loop = sweep(
        size * np.array([(0, 0, 0), (0.35, 0.7, 0.2), (0, 1.1, 0.25), (-0.35, 0.7, 0.2), (0, 0.05, 0.05)]),
        0.014,
    )
    return loop.mirror() | ball(0.026)


def ornament(rng: np.random.Generator, paint: Paint) -> Shape:
    """A ribbon, flower or buckle lying on z = 0."""
    ribbon = sweep([(0, 0, 0.01), (0, 0.07, 0.012)], [0.018, 0.045]).scale(1.2, 1, 0.6).mirror() | ball(
        0.028
    ).move(z=0.01)
    flower = ball(0.04, 0.03, 0.018).move(0.048, 0, 0.008).around(5).paint(paint) | ball(0.028).move(
        z=0.015
    ).paint("gold")
    buckle = ring(0.05, 0.016).paint(hardware(rng)) | ball(0.04, 0.04, 0.028).paint(paint.glossy())
    return pick(rng, ribbon.paint(paint), flower, buckle)


def badge(rng: np.random.Generator, upper: Shape, x: float, z: float, paint: Paint) -> Shape:
    """A round patch with an emblem, on both sides of the upper."""
    emblem = extrude(pick(rng, star(0.058), heart(0.045)), 0.032).turn(z=90).paint(paint)
    return (stud(0.072, 0.008, "ivory") | emblem).place(*upper.hit((x, 0, z), (0, 1, 0))).mirror()


def lacing(rng: np.random.Generator, upper: Shape, tall: float, paint: Paint) -> Shape:
    """Laces with a bow up the instep. A low shoe may have hook-and-loop straps instead."""
    count = 4 if tall < 0.4 else 6
    origin = np.array([-0.12, 0, 0.03])
    aims = np.linspace((0.36, 0, 0.15), (0.07, 0, tall - 0.08), count)
    if tall >= 0.4:
        aims[:, 0] -= 0.07 * np.sin(np.linspace(0, np.pi, count))

    def at(aim: np.ndarray, y: float) -> np.ndarray:
        point, normal = upper.hit(origin, aim + np.array([0, y, 0]))
        return point + 0.004 * normal

    if tall < 0.4 and rng.random() < 0.35:
        step = 0.5 * (aims[1] - aims[0])
        straps = Shape()
        for aim in aims[::2] + step:
            edges = np.array(
                [[at(aim + step * side, y) for side in (-1, 1)] for y in np.linspace(-0.15, 0.15, 7)]
            )
            lift = 0.018 * (edges - origin) / np.linalg.norm(edges - origin, axis=2, keepdims=True)
            straps |= skin(np.concatenate([edges - lift, (edges + lift)[:, ::-1]], axis=1))
        return straps.paint(paint)
    crossed = rng.random() < 0.6
    laces = Shape()
    for aim, following in zip(aims, [*aims[1:], aims[-1]], strict=True):
        end = following if crossed else aim
        lace = sweep(
            [at(aim, 0.075), at((aim + end) / 2, 0) + np.array([0.004, 0, 0.006]), at(end, -0.075)],
            0.013,
            blunt=True,
        ).paint(paint)
        laces |= lace.mirror() if (end != aim).any() else lace
        laces |= stud(0.02, 0.012, "silver").place(*upper.hit(origin, aim + np.array([0, 0.08, 0]))).mirror()
    return laces | _bow(rng.uniform(0.11, 0.15)).paint(paint).place(
        at(aims[-1], 0) + np.array([0.01, 0, 0.012]), (0.7, 0, 1)
    )


def strap(x: float, side: float, foot: float, rise: float, width: float) -> Shape:
    """A band that arches across the foot, from the height `foot` on each side."""
    turns = np.linspace(0, np.pi, 11)
    section = [(-width, -0.011), (width, -0.011), (width, 0.011), (-width, 0.011)]
    return skin(
        [
            [(x + dx, (side + dr) * np.cos(a), foot + (rise + dr) * np.sin(a) ** 0.8) for dx, dr in section]
            for a in turns
        ]
    )
