"""Trumpets. Each is modelled with its bell toward +x, and the bell's axis on z = 0."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    extrude,
    facets,
    lathe,
    natural,
    ring,
    rod,
    rounded,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, pick, star

_FLARE = np.array([(0, 0), (0.06, 0.35), (0.17, 0.62), (0.36, 0.81), (0.64, 0.93), (1, 1)])
"""How far a bell has widened, at fractions of its length."""


@toy("concert", "nursery", "pocket", "herald", "upturned", "bugle")
def trumpet(rng: np.random.Generator, plan: str) -> Shape:
    """A mouthpiece, a loop of tube, valves and a flared bell."""
    brass = natural(rng, "#e8bd50", "gold", "silver")
    brass = (
        brass.glossy() if plan == "nursery" else pick(rng, brass.metallic(), brass.metallic(), brass.glossy())
    )
    trim = pick(rng, hardware(rng), any_colour(rng, brass).glossy())
    bore = rng.uniform(0.021, 0.027)
    if plan == "nursery":
        model = _nursery(rng, brass, any_colour(rng, brass).glossy())
    elif plan == "herald":
        model = _herald(rng, brass, trim, bore)
    elif plan == "bugle":
        model = _bugle(rng, brass, trim, bore)
    else:
        model = _valved(rng, brass, trim, bore, plan)
    return model.turn(y=-rng.uniform(0, 10)).turn(z=-24)


def _valved(rng: np.random.Generator, brass: Paint, trim: Paint, bore: float, plan: str) -> Shape:
    """An orchestral trumpet: long, wound tight, or with its bell bent upward."""
    pocket = plan == "pocket"
    reach, drop = (
        (0.19, rng.uniform(0.22, 0.26)) if pocket else (rng.uniform(0.27, 0.32), rng.uniform(0.16, 0.2))
    )
    bell = _bell(brass, trim, bore, rng.uniform(0.14, 0.19), 0.25 if pocket else rng.uniform(0.33, 0.42))
    if plan == "upturned":
        bell = bell.turn(y=-rng.uniform(28, 42)) | rod(
            (-0.02, 0, -0.003), (0.02, 0, 0.008), 1.3 * bore
        ).paint(trim)
    back = _tube([(0.13, 0, 0), (-reach, 0, 0), (-reach, 0, -drop), (0, 0.02, -drop)], bore, drop / 2)
    lead = [
        (-reach - 0.06, 0.055, -0.035),
        (reach - 0.02, 0.055, -0.06),
        (reach - 0.02, 0.055, -drop),
        (0, 0.035, -drop),
    ]
    tubes = back | _tube(lead, 0.9 * bore, drop / 2)
    if pocket:
        tubes |= ring(0.36 * drop, 0.85 * bore).turn(x=90).scale(1.6, 1, 1).move(0, -0.012, -0.58 * drop)
    else:
        tubes |= _tube(
            [(0.06, 0, -0.085), (0.18, 0, -0.085), (0.18, 0, 0.02 - drop), (0.06, 0, 0.02 - drop)],
            0.016,
            0.04,
        )
    valves = _valves(brass, trim, drop).move(-0.02, 0.025)
    return tubes.paint(brass) | bell.move(0.12) | valves | _mouthpiece(trim, bore).move(*lead[0])


def _nursery(rng: np.random.Generator, paint: Paint, trim: Paint) -> Shape:
    """A fat, straight horn with big keys and a handle."""
    bore = rng.uniform(0.04, 0.052)
    pipe = rod((-0.36, 0, 0), (0.11, 0, 0), 0.7 * bore, bore).paint(paint)
    bell = _bell(pick(rng, paint, trim), any_colour(rng, paint), bore, rng.uniform(0.19, 0.24), 0.36).move(
        0.1
    )
    drop = rng.uniform(0.16, 0.21)
    handle = _tube([(-0.2, 0, 0), (-0.33, 0, -drop), (0.22, 0, -drop), (0.12, 0, 0)], 0.028, 0.1).paint(trim)
    count = pick(rng, 3, 3, 4)
    keys = union(
        _valve(paint, any_colour(rng, paint).glossy(), drop - 0.04).scale(1.2).move(0.06 - 0.09 * i, z=0.015)
        for i in range(count)
    )
    return pipe | bell | handle | keys | _mouthpiece(trim, 0.75 * bore).move(-0.35)


def _herald(rng: np.random.Generator, brass: Paint, trim: Paint, bore: float) -> Shape:
    """A long fanfare trumpet, hung with a banner."""
    pipe = rod((-0.5, 0, 0), (0.24, 0, 0), 0.85 * bore, bore)
    loop = _tube(
        [(-0.3, 0, 0), (-0.46, 0, 0), (-0.46, 0, -0.13), (-0.12, 0, -0.13), (-0.12, 0, 0), (-0.3, 0, 0)],
        0.8 * bore,
        0.065,
    )
    cloth, low = any_colour(rng, brass).matte("cloth"), -rng.uniform(0.24, 0.32)
    hem = low + pick(rng, -0.07, 0.07)
    banner = extrude([(-0.05, 0), (-0.05, low), (0.09, hem), (0.23, low), (0.23, 0)], 0.02).paint(cloth)
    gilt = any_colour(rng, cloth)
    banner = banner.paint(gilt, stripes((0, 1, 0), -0.05, 0.025)) | extrude(star(0.06), 0.03).move(
        0.09, -0.145
    ).paint(gilt)
    bell = _bell(brass, trim, bore, rng.uniform(0.13, 0.17), 0.36).move(0.22)
    valves = _valves(brass, trim, 0.13).move(-0.29)
    return (
        (pipe | loop).paint(brass) | banner.turn(x=90) | bell | valves | _mouthpiece(trim, bore).move(-0.49)
    )


def _bugle(rng: np.random.Generator, brass: Paint, trim: Paint, bore: float) -> Shape:
    """An open coil with no valves, bound with a tasselled cord."""
    reach, drop = rng.uniform(0.22, 0.27), rng.uniform(0.2, 0.27)
    corners = [
        (0.06, 0, 0),
        (-reach, 0, 0),
        (-reach, 0.015, -drop),
        (reach, 0.03, -drop),
        (reach, 0.05, -0.02),
    ]
    coil = _tube([*corners, (-reach - 0.1, 0.05, 0)], 1.1 * bore, drop / 2).paint(brass)
    cord = any_colour(rng, brass).matte("cloth")
    binding = rod((-0.09, 0.025, -0.004), (0.03, 0.025, -0.004), 0.056).paint(cord)
    tassel = lathe([(0.032, -0.2), (0.016, -0.13), (0.026, -0.11), (0.009, -0.09), (0.009, 0)], 8).paint(cord)
    tassels = union(tassel.turn(x=12, y=lean).move(-0.03, 0.06) for lean in (-14, 14))
    bell = _bell(brass, trim, 1.1 * bore, rng.uniform(0.16, 0.2), 0.44).move(0.04)
    return coil | binding | tassels | bell | _mouthpiece(trim, bore).move(-reach - 0.09, 0.05)


def _tube(corners: ArrayLike, bore: float, bend: float) -> Shape:
    return sweep(rounded(corners, bend, closed=False), bore, blunt=True)


def _bell(paint: Paint, rim: Paint, bore: float, radius: float, length: float) -> Shape:
    """A hollow flare from the origin along +x."""
    outside = _FLARE * (radius - bore, length) + (bore, 0)
    lip = [(radius + 0.012, length + 0.006), (radius + 0.004, length + 0.02)]
    inside = outside[:1:-1] + np.array([-0.014, 0.012])
    bell = lathe([*outside, *lip, *inside], 20).paint(paint)
    bell = bell.paint(rim, facets(lambda x, y, z: np.hypot(x, y) > radius - 0.012))
    throat = facets(lambda x, y, z: (z > outside[2, 1]) & (np.hypot(x, y) < 0.98 * outside[2, 0]))
    return bell.paint(paint.mix("black", 0.55), throat).turn(y=90)


def _mouthpiece(paint: Paint, bore: float) -> Shape:
    """A cup that opens toward -x, on a shank through the origin."""
    profile = [
        (1.15, -0.02),
        (1.15, 0.015),
        (0.7, 0.02),
        (0.8, 0.06),
        (1.7, 0.085),
        (1.8, 0.105),
        (1.2, 0.105),
        (0, 0.08),
    ]
    return lathe(np.multiply(profile, (bore, 1)), 10).turn(y=-90).paint(paint)


def _valves(paint: Paint, trim: Paint, drop: float) -> Shape:
    return union(_valve(paint, trim, drop).move(x) for x in (-0.075, 0, 0.075))


def _valve(paint: Paint, trim: Paint, drop: float) -> Shape:
    """A casing that reaches `drop` below the origin, under its piston and button."""
    casing = [(0.03, -drop - 0.045), (0.027, -drop - 0.02), (0.027, 0.03), (0.031, 0.05)]
    piston = [(0.011, 0.052), (0.011, 0.1), (0.03, 0.103), (0.03, 0.124)]
    valve = lathe([*casing, *piston], 8).paint(paint)
    return valve.paint(trim, facets(lambda x, y, z: (z > 0.03) | (z < -drop - 0.02)))
