"""Mushrooms and trees."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    below,
    lathe,
    natural,
    one_of,
    skin,
    spline,
    spots,
    stripes,
    union,
)
from lsme_env.scenes.toys.garden.greenery import (
    LEAF_GREENS,
    bonsai,
    fir,
    footing,
    lawn,
    oak,
    palm,
    poplar,
    ruffled,
)
from lsme_env.scenes.toys.toy import toy

_CAPS = {
    "dome": ((1, 0.0), (0.96, 0.3), (0.64, 0.8), (0, 1)),
    "bun": ((0.92, 0.0), (1, 0.3), (0.72, 0.82), (0, 1)),
    "bell": ((1, 0.0), (0.84, 0.2), (0.62, 0.62), (0.3, 0.92), (0, 1)),
    "parasol": ((1, 0.0), (0.92, 0.22), (0.5, 0.58), (0.2, 0.9), (0, 1)),
}
"""Profiles from rim to crown, for a cap of radius 1 and height 1."""


@toy("toadstool", "porcini", "bell", "cluster", "parasol")
def mushroom(rng: np.random.Generator, plan: str) -> Shape:
    """A gilled cap on a stalk, or a family of them, sometimes in a patch of grass."""
    u = rng.uniform
    cap = natural(rng, "#d8281e", "#9a5a2e", "#e08a2c", "#c9a072")
    cap = (cap.glossy(), cap, cap.matte("crumb"))[rng.integers(3)]
    flesh = (
        one_of(rng, "#f3e7cd", "#e6d0a8") if rng.random() < 0.4 else any_colour(rng, cap).mix("white", 0.25)
    )
    flesh = flesh.matte(str(rng.choice(["plain", "fur", "crumb"])))
    pale = one_of(rng, "ivory") if min(cap.rgb) < 0.55 and rng.random() < 0.65 else any_colour(rng, cap)
    pattern = str(rng.choice(["warts", "spots", "rings", "plain"], p=(0.42, 0.3, 0.12, 0.16)))

    def grow(style: str, radius: float, dome: float, height: float, girth: float, lean: float) -> Shape:
        head = _cap(rng, style, radius, dome, cap, pale, pattern) | _gills(radius, girth, flesh.mix(cap, 0.2))
        stalk = _stalk(rng, height, girth, flesh, skirt=plan != "porcini" and height > 0.5 and u() < 0.6)
        bent = stalk.warp(lambda x, y, z: (x + lean * z * z / height, y, z))
        return bent | head.place((lean * height, 0, height), (1.6 * lean, 0, 1))

    match plan:
        case "toadstool":
            plant = grow("dome", u(0.36, 0.52), u(0.26, 0.42), u(0.48, 0.66), u(0.09, 0.14), u(0, 0.18))
        case "porcini":
            plant = grow("bun", u(0.36, 0.48), u(0.26, 0.4), u(0.42, 0.6), u(0.15, 0.19), u(0, 0.1))
        case "bell":
            plant = grow("bell", u(0.26, 0.38), u(0.38, 0.55), u(0.45, 0.62), u(0.06, 0.09), u(0, 0.22))
        case "parasol":
            plant = grow("parasol", u(0.4, 0.54), u(0.18, 0.28), u(0.6, 0.8), u(0.055, 0.085), u(0, 0.15))
        case _:
            style, count = str(rng.choice(["dome", "bun", "bell"])), int(rng.integers(2, 4))
            radius, dome = u(0.23, 0.3), u(0.19, 0.28)
            plant = union(
                grow(style, radius * size, dome * size, height, 0.07 * size, lean)
                .move(x=0.08 / size**2)
                .turn(z=360 * i / count + u(-15, 15))
                for i, (size, height, lean) in enumerate(
                    [(1, u(0.6, 0.72), 0.1), (0.78, u(0.33, 0.42), 0.35), (0.62, u(0.2, 0.26), 0.5)][:count]
                )
            )
    if plan == "cluster" or rng.random() < 0.35:
        plant |= lawn(rng, u(0.31, 0.36))
    return plant.turn(z=u(0, 360))


def _cap(
    rng: np.random.Generator,
    style: str,
    radius: float,
    height: float,
    paint: Paint,
    pale: Paint,
    pattern: str,
) -> Shape:
    """The top of a mushroom, with its rim on z = 0."""
    outside = np.array(_CAPS[style]) * (radius, height)
    lip = [(0, 0.03), (0.8 * radius, 0.01), (0.88 * radius, -0.022)]
    cap = lathe(spline([*lip, *outside]), crease_deg=100).paint(paint)
    cap = cap.blush(paint.mix(pale, 0.45), below(0.08 * height), 0.7 * height)
    if pattern == "rings":
        return cap.paint(pale, stripes((0, 0, 1), height * np.array([0.25, 0.58, 0.85]), 0.11 * height))
    if pattern == "plain":
        return cap.blush(paint.mix("black", 0.4), above(0.9 * height), 0.6 * height)

    size = max(0.035, radius * rng.uniform(0.11, 0.17)) * (1.35 if pattern == "spots" else 1)
    sites = cap.scatter(rng, int(36 * radius), 2.9 * size, above(0.24 * height))
    if pattern == "spots" and radius > 0.3:
        return cap.paint(pale, spots([point for point, _ in sites], size * rng.uniform(0.8, 1.2, len(sites))))
    wart = lathe(
        size * np.array([(0.9, -0.4), (1, 0), (0.65, 0.3), (0, 0.4)]), 9 if radius > 0.3 else 7
    ).paint(pale.matte())
    return cap | union(wart.scale(rng.uniform(0.7, 1.15)).place(*site) for site in sites)


def _gills(radius: float, girth: float, paint: Paint) -> Shape:
    """The pleated underside of a cap."""
    count = int(4 + 36 * radius)
    angles = np.linspace(0, 2 * np.pi, 2 * count, endpoint=False)
    pleats = np.arange(2 * count) % 2
    rings = [
        np.column_stack([reach * np.cos(angles), reach * np.sin(angles), z - depth * pleats])
        for reach, z, depth in ((0.6 * girth, -0.2 * radius, 0.01), (0.55 * radius, -0.07 * radius, 0.03))
    ]
    rim = np.column_stack(
        [0.87 * radius * np.cos(angles), 0.87 * radius * np.sin(angles), 0.004 - 0.02 * pleats]
    )
    return skin([*rings, rim], [(0, 0, -0.2 * radius), (0, 0, 0.05)], crease_deg=25).paint(paint)


def _stalk(rng: np.random.Generator, height: float, girth: float, paint: Paint, skirt: bool) -> Shape:
    """A stem that swells toward its foot."""
    foot = girth * rng.uniform(1.2, 1.65)
    profile = [(0, 0), (0.75 * foot, 0.012), (foot, 0.17 * height), (1.05 * girth, 0.55 * height)]
    stalk = lathe(spline([*profile, (0.9 * girth, height)])).paint(paint)
    stalk = stalk.blush(paint.mix("saddlebrown", 0.4), below(0.04), 0.3)
    if not skirt:
        return stalk
    frill = [(0.5 * girth, -0.04), (girth + 0.06, -0.09), (girth + 0.065, -0.07), (0.85 * girth, 0.02)]
    return stalk | ruffled(frill, 7, 0.07).paint(paint.mix("white", 0.4)).move(z=0.7 * height)


@toy("oak", "fir", "palm", "poplar", "bonsai")
def tree(rng: np.random.Generator, plan: str) -> Shape:
    """A trunk and its foliage, on roots, a lawn, a stand or a pot."""
    leaves = natural(rng, *LEAF_GREENS)
    leaves = (leaves, leaves.matte("crumb"), leaves.matte("scales"), leaves.matte("fur"))[rng.integers(4)]
    bark = one_of(rng, "#7a4a28", "#a06c3c", "#5d4030") if rng.random() < 0.45 else any_colour(rng, leaves)
    bark = bark.matte(str(rng.choice(["wood", "fur"])))
    girth = rng.uniform(0.075, 0.11) if plan in ("oak", "bonsai") else rng.uniform(0.05, 0.075)
    grow = {"oak": oak, "fir": fir, "palm": palm, "poplar": poplar, "bonsai": bonsai}[plan]
    return (grow(rng, girth, bark, leaves) | footing(rng, girth, bark)).turn(z=rng.uniform(0, 360))
