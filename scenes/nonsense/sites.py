"""Where copies of a part go on a body."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from lsme_env.scenes.modelling import Shape, union
from lsme_env.scenes.modelling.solid import snapped, unit
from lsme_env.scenes.nonsense.bodies import Body
from lsme_env.scenes.nonsense.dice import Dice

_X, _Y, _Z = np.eye(3)
_MIRROR = np.array([1, -1, 1])


class Ray(NamedTuple):
    """A part goes where this leaves the body."""

    start: np.ndarray
    direction: np.ndarray
    mirrored: bool = False


Layout = Callable[[Dice, Body], list[Ray]]


def surface(shape: Shape, ray: Ray) -> tuple[np.ndarray, np.ndarray]:
    """Where a ray leaves a shape, and the normal there. A ray through a hole gets the nearest vertex."""
    try:
        return shape.hit(ray.start, ray.direction)
    except ValueError:
        # Looking from a little aside breaks the tie among a ring's vertices in the same way every time.
        points, direction = shape.points, unit(ray.direction)
        distances = np.linalg.norm(points - (ray.start + 0.1 * direction + (0.05, 0.001, 0)), axis=1)
        return points[snapped(distances).argmin()], direction


def attach(part: Shape, shape: Shape, rays: list[Ray], follow: float) -> Shape:
    """Copies of a part on a shape. They point along their rays, or along the normal as `follow` nears 1."""
    copies = []
    for ray in rays:
        point, normal = surface(shape, ray)
        aim = follow * normal + (1 - follow) * unit(ray.direction)
        if np.hypot(*aim[:2]) < 0.1:
            # An upright aim has no heading of its own, and noise would spin the part.
            aim = np.array([*(1e-3 * ray.start[:2] + (1e-6, 0)), aim[2]])
        copies.append((part.scale(*_MIRROR) if ray.mirrored else part).place(point, aim))
    return union(copies)


def _along(body: Body, fraction: float) -> tuple[np.ndarray, np.ndarray]:
    """A point of the spine, and its direction there."""
    position = min(max(fraction, 0), 0.999) * (len(body.spine) - 1)
    a, b = body.spine[int(position) : int(position) + 2]
    return a + position % 1 * (b - a), unit(b - a)


def _across(tangent: np.ndarray) -> np.ndarray:
    """Square to the spine: up from one that runs along x, and backward from one that runs up."""
    return unit(np.cross(tangent, _Y) + 1e-6 * _Z)


def _paired(rays: list[Ray]) -> list[Ray]:
    return rays + [Ray(ray.start + 1e-4 * _Y, ray.direction * _MIRROR, True) for ray in rays]


def _spun(ray: Ray, axis: np.ndarray, count: int, about_origin: bool) -> list[Ray]:
    turns = Rotation.from_rotvec(np.outer(2 * np.pi * np.arange(count) / count, axis)).as_matrix()
    return [Ray(turn @ ray.start if about_origin else ray.start, turn @ ray.direction) for turn in turns]


def single(dice: Dice, body: Body) -> list[Ray]:
    """One, on the plane of symmetry."""
    angle = np.radians(dice.pick(0, 45, 90, 90, 135, 180) + dice.offset(0, 0, 6))
    return [Ray(_along(body, dice.offset(0, 1, 0.05))[0], np.array([np.cos(angle), 0, np.sin(angle)]))]


def top(dice: Dice, body: Body) -> list[Ray]:
    """One, pointing up from the spine or the hub."""
    if body.fold:
        return [Ray(np.zeros(3), _Z)]
    return [Ray(_along(body, dice.pick(0.15, 0.5, 1, 1))[0], _Z)]


def ends(dice: Dice, body: Body) -> list[Ray]:
    """At one end of the spine, or both."""
    first, last = _along(body, 0), _along(body, 1)
    if body.fold:
        return _spun(Ray(*last), _Z, body.fold, about_origin=True)
    rays = [Ray(*last), Ray(first[0], -first[1])]
    return dice.pick(rays, rays, rays[:1], rays[1:])


def pair(dice: Dice, body: Body) -> list[Ray]:
    """Left and right."""
    forward, up = dice.pick(0, 0, 1) * dice.offset(-1.5, 1.5, 0.12), dice.offset(-0.5, 1.6, 0.12)
    start = _along(body, dice.offset(0, 1, 0.05))[0] * (not body.fold)
    return _paired([Ray(start, np.array([forward, 1, up * (not body.fold)]))])


def radial(dice: Dice, body: Body) -> list[Ray]:
    """All around the body."""
    start, tangent = _along(body, dice.offset(0, 1, 0.05))
    if body.fold:
        direction = dice.pick(_X, _Z, _Z, -_Z, _X + _Z)
        return _spun(Ray(_along(body, 0.95)[0], direction), _Z, body.fold, about_origin=True)
    direction = _across(tangent) + tangent * dice.offset(-0.8, 0.8, 0.12)
    return _spun(Ray(start, direction), tangent, dice.count(3, 6), about_origin=False)


def row(dice: Dice, body: Body) -> list[Ray]:
    """Along the spine, in one line or two."""
    if body.fold:
        return radial(dice, body)
    double, side = dice.chance(0.4), dice.pick(1, 1, -1)
    outward, fan = double * dice.pick(0.7, 5), dice.size(0.2, 1.2)
    rays = []
    for fraction in np.linspace(0.05, 0.95, dice.count(2, 3) if double else dice.count(3, 5)):
        start, tangent = _along(body, fraction)
        rays.append(
            Ray(start, unit(side * _across(tangent) + outward * _Y) + fan * (fraction - 0.5) * tangent)
        )
    return _paired(rays) if double else rays


def beneath(dice: Dice, body: Body) -> list[Ray]:
    """Two to six, splayed below the body."""
    splay = dice.offset(0.35, 0.9, 0.1)
    if body.fold:
        return _spun(Ray(_along(body, 0.9)[0], 0.3 * splay * _X - _Z), _Z, body.fold, about_origin=True)
    if dice.chance(0.5):
        return _spun(Ray(_along(body, 0.3)[0], splay * _X - _Z), _Z, dice.count(3, 4), about_origin=False)
    stations = dice.pick((0.3,), (0.1, 0.9), (0.1, 0.9), (0.05, 0.5, 0.95))
    return _paired([Ray(_along(body, f)[0], np.array([f - 0.5, splay, -1])) for f in stations])


def axles(dice: Dice, body: Body) -> list[Ray]:
    """One to three pairs, straight out to the sides."""
    stations = dice.pick((0.1,), (0.05, 0.95), (0.05, 0.95), (0, 0.5, 1))
    if body.fold:
        return _paired([Ray(np.zeros(3), _Y)])
    return _paired([Ray(_along(body, f)[0], _Y - 0.3 * _Z) for f in stations])


def all_over(dice: Dice, body: Body) -> list[Ray]:
    """Evenly spread, over the whole body or its upper half."""
    count = dice.count(8, 14)
    heights, angles = np.linspace(0.92, dice.pick(-0.9, 0), count), 2.4 * np.arange(count)
    widths = np.sqrt(1 - heights**2)
    directions = np.column_stack([widths * np.cos(angles), widths * np.sin(angles), heights])
    _, tangent = _along(body, 0.5)
    return [Ray(_along(body, 0.5 + 0.6 * float(d @ tangent))[0], d) for d in directions]
