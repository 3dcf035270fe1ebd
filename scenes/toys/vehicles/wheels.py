"""Wheels with spokes or treads. Each is centred on the origin, and turns around y."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Region, Shape, box, circle, extrude, facets, lathe, skin, union


def roller(radius: float, width: float, sides: int | None = None) -> Shape:
    """An unpainted cylinder: a hub, a sprocket or a crankcase."""
    return lathe([(radius, -width / 2), (radius, width / 2)], sides).turn(x=90)


def spokes(count: int, radius: float, thickness: float, width: float) -> Shape:
    """An unpainted star, with an even `count` of rays."""
    bar = box(2 * radius, width, thickness)
    return union(bar.turn(y=360 * i / count) for i in range(count // 2))


def spoked_wheel(radius: float, tube: float, count: int, spoke: float, tyre: Paint, rim: Paint) -> Shape:
    """An open wheel, whose tyre has a section of radius `tube`."""
    half = np.array([(1, 0), (0.4, 0.95), (-0.6, 0.8), (-1.4, 0)]) * tube + (radius - tube, 0)
    section = np.concatenate([half, half[2:0:-1] * (1, -1)])
    around = np.pad(circle(1, 20 if radius > 0.19 else 16 if radius > 0.13 else 12), ((0, 0), (0, 1)))
    hoop = skin(section[:, :1] * around[:, None] + section[:, 1:] * (0, 0, 1), crease_deg=100, loop=True)
    hoop = hoop.paint(tyre).paint(rim, facets(lambda x, y, z: np.hypot(x, y) < 0.975 * half[2, 0]))
    centre = spokes(count, radius - 1.3 * tube, spoke, spoke) | roller(0.16 * radius, 0.085, 6)
    return hoop.turn(x=90) | centre.paint(rim)


def farm_wheel(radius: float, width: float, lugs: int, tyre: Paint, rim: Paint, hub: Paint) -> Shape:
    """A tyre on a rim that is dished toward +y. With no `lugs`, it is smooth."""
    profile = [(0.83, 0.2), (0.76, 0.54), (0.6, 0.54), (0.52, 0.33), (0.22, 0.33)]
    if not lugs:
        profile = [(0.95, -0.5), (1, 0.25), (0.85, 0.54), (0.6, 0.5), (0.22, 0.35)]
    disc = lathe(np.multiply([*profile, (0, 0.65)], (radius, width)), 14 if radius > 0.2 else 12).paint(tyre)
    for paint, reach in ((rim, 0.6), (hub, 0.22)):
        disc = disc.paint(paint, _within(reach * radius))
    if not lugs:
        return disc.turn(x=-90)
    cog = circle(radius, 4 * lugs) * np.tile([1, 1, 0.85, 0.85], lugs)[:, None]
    tread = extrude(cog, 0.8 * width).move(z=-0.1 * width).paint(tyre)
    return (disc | tread).turn(x=-90)


def flanged_wheel(radius: float, count: int, paint: Paint, rim: Paint) -> Shape:
    """A railway wheel that faces +y, with `count` spokes painted on it."""
    tyre = [(1.08 * radius, -0.025), (radius, 0.022), (0.78 * radius, 0.022)]
    hub = [(0.25 * radius, 0.016)] if count else []
    disc = lathe([*tyre, *hub, (0, 0.036)], max(2 * count, 10), crease_deg=40).paint(rim)
    face = _within(0.76 * radius) & ~_within(0.25 * radius) & facets(lambda x, y, z: z > 0)
    disc = disc.paint(paint, face)
    if count:
        gaps = facets(lambda x, y, z: np.sin(count * np.arctan2(y, x)) > 0)
        disc = disc.paint(paint.mix("black", 0.75), face & gaps)
    return disc.turn(x=-90)


def _within(radius: float) -> Region:
    return facets(lambda x, y, z: np.hypot(x, y) < radius)
