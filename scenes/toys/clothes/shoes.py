"""Shoes. Each is modelled flat, from heel at x = -0.5 to toe at 0.5 with its insole on z = 0, and then bent."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    below,
    beyond,
    box,
    lathe,
    natural,
    one_of,
    region,
    ring,
    rod,
    spline,
    spots,
    stripes,
    sweep,
)
from lsme_env.scenes.toys.clothes.shoe_parts import (
    badge,
    half_width,
    lacing,
    lasted,
    layer,
    level,
    opening,
    ornament,
    piping,
    strap,
    treaded_sole,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import hardware, pick


@toy("trainer", "pump", "boot", "sandal", "high_top", "strapped")
def shoe(rng: np.random.Generator, plan: str) -> Shape:
    """One left or right shoe."""
    half = rng.uniform(0.15, 0.18) if plan == "pump" else rng.uniform(0.18, 0.225)
    leather = natural(rng, "saddlebrown", "#2b2a2e", "whitesmoke", "tan")
    leather = pick(rng, leather, leather.glossy(), leather.matte("cloth"), leather.matte())
    trim = any_colour(rng, leather)

    if plan in ("trainer", "high_top"):
        model = _laced(
            rng,
            half,
            rng.uniform(0.48, 0.62) if plan == "high_top" else rng.uniform(0.3, 0.36),
            leather,
            trim,
        )
    elif plan in ("pump", "strapped"):
        model = _court(rng, half, plan == "pump", leather, trim)
    else:
        model = (_boot if plan == "boot" else _sandal)(rng, half, leather, trim)
    inward, spring = pick(rng, -0.16, 0.16), rng.uniform(0.1, 0.6)
    return model.warp(
        lambda x, y, z: (x, y + inward * np.maximum(x, 0) ** 2, z + spring * np.maximum(x - 0.15, 0) ** 2)
    )


def _foot(rng: np.random.Generator, half: float) -> list[tuple[float, float, float, float]]:
    """The levels of a closed upper, as far as the instep."""
    toe = rng.uniform(0.13, 0.18)
    return [
        (0, -0.49, 0.5, half),
        (0.5 * toe, -0.505, 0.485, half),
        (toe, -0.505, 0.37, 0.92 * half),
        (toe + 0.06, -0.495, 0.16, 0.8 * half),
    ]


def _laced(rng: np.random.Generator, half: float, tall: float, leather: Paint, trim: Paint) -> Shape:
    """A sports shoe, cut below or above the ankle."""
    ankle = [(0.36, -0.47, 0.0, 0.72 * half)] if tall > 0.4 else []
    solid, top = lasted([*_foot(rng, half), *ankle, (tall, -0.48, -0.04, 0.7 * half)])
    rubber = pick(rng, one_of(rng, "white"), any_colour(rng, leather))
    accent = any_colour(rng, leather)

    upper = solid.paint(leather).paint(pick(rng, rubber, trim), beyond((1, 0, 0.2), rng.uniform(0.33, 0.4)))
    upper = upper.paint(trim, beyond((-1, 0, -0.6), rng.uniform(0.22, 0.32)))
    if tall > 0.4 and rng.random() < 0.7:
        decoration = badge(rng, solid, -0.25, tall - 0.17, accent)
    else:
        decoration = Shape()
        bars = stripes(
            (1, 0, rng.uniform(-0.7, -0.2)), -0.2 + 0.08 * np.arange(rng.integers(1, 4)), 0.042
        ) & below(0.22)
        upper = upper.paint(accent, pick(rng, bars, bars, stripes((0.25, 0, 1), (0.06, 0.12), 0.032)))
    upper = upper.paint(
        leather.mix(trim, 0.6),
        stripes((0, 1, 0), 0, 0.1) & beyond((1, 0, 0), -0.1) & beyond((-1, 0, 0), -0.3),
    )
    upper = upper - opening(top, trim.mix("black", 0.35).matte(), 0.04) | piping(
        top, rng.uniform(0.022, 0.034), trim
    )
    tongue = ball(0.024, 0.085, 0.1).turn(y=-20).move(-0.06, 0, tall + 0.01).paint(leather.mix(trim, 0.6))
    loop = ring(0.035, 0.013).scale(0.7, 1.3, 2).turn(x=90).move(-0.495, 0, tall + 0.01).paint(accent)
    laces = lacing(rng, solid, tall, pick(rng, one_of(rng, "white"), accent).matte())
    dip = rng.uniform(0.1, 0.25) * (tall < 0.4)
    upper = upper.warp(lambda x, y, z: (x, y, z * (1 - dip * np.exp(-(((x + 0.27) / 0.13) ** 2)))))
    return (
        upper | decoration | tongue | loop | laces | treaded_sole(rng, half, rng.uniform(0.05, 0.12), rubber)
    )


def _boot(rng: np.random.Generator, half: float, leather: Paint, trim: Paint) -> Shape:
    """A rain boot, a cowboy boot or a fur-cuffed snow boot."""
    style, tall, flare = pick(rng, "rain", "cowboy", "snow"), rng.uniform(0.58, 0.9), rng.uniform(0, 0.04)
    point = 0.55 * (style == "cowboy")
    shaft = [(0.38, -0.48, -0.01, 0.78 * half), (tall, -0.5 - flare, flare - 0.01, 0.8 * half + flare)]
    solid, top = lasted(_foot(rng, half) + shaft, point)
    upper, extras = solid.paint(leather), badge(rng, solid, -0.25, 0.72 * tall, trim)
    if style == "rain":
        dots = spots([p for p, _ in solid.scatter(rng, 14, 0.2, above(0.08) & below(tall - 0.06))], 0.06)
        upper = upper.paint(trim, pick(rng, dots, stripes((0, 0, 1), np.arange(0.3, tall, 0.14), 0.06)))
        extras = piping(top, 0.024, trim)
    elif style == "cowboy":
        upper = upper.paint(trim, region(lambda p: 0.3 + 0.5 * np.abs(p[:, 0] + 0.25) - p[:, 2], 0.12))
        extras |= piping(top, 0.02, leather)
    else:
        extras = piping(top, 0.065, any_colour(rng).mix("white", 0.65).matte("fur")) | lacing(
            rng, solid, tall - 0.08, trim
        )
        upper = upper.paint(trim, below(0.1))
    boot = (
        upper - opening(level(tall, -0.46, -0.03, 0.74 * half), leather.mix("black", 0.5).matte(), 0.1)
        | extras
    )
    heel = rng.uniform(0.08, 0.13) if point else 0.04
    boot |= treaded_sole(
        rng, half, rng.uniform(0.04, 0.08), pick(rng, trim, one_of(rng, "#4a3426", "tan")), heel, point
    )
    notch = 0.12 * (style == "cowboy")
    return boot.warp(
        lambda x, y, z: (x, y, z + notch * np.clip(z / tall, 0, 2) ** 4 * np.cos(7 * (x + 0.25)))
    ).turn(y=55 * (heel - 0.02))


def _court(rng: np.random.Generator, half: float, heeled: bool, leather: Paint, trim: Paint) -> Shape:
    """A low-cut shoe: on a high heel, or flat with a strap."""
    point, throat = rng.uniform(0.2, 0.65) * heeled, rng.uniform(0.12, 0.22)
    tall = rng.uniform(0.11, 0.16) if heeled else rng.uniform(0.15, 0.19)
    levels = [
        (0, -0.49, 0.5, half),
        (0.45 * tall, -0.505, 0.48, half),
        (0.82 * tall, -0.5, 0.37, 0.94 * half),
        (tall, -0.485, throat, 0.8 * half),
    ]
    solid, top = lasted(levels, point)
    # Painting bands cuts the long faces underneath, so that they follow the bend.
    upper = solid.paint(leather).paint(leather, stripes((1, 0, 0), np.arange(-0.35, 0.3, 0.2), 0.1))
    if rng.random() < 0.4:
        upper = upper.paint(trim, beyond((1, 0, 0), 0.36))
    upper = upper - opening(top, any_colour(rng, leather).mix("white", 0.4), 0.025) | piping(
        top, 0.022, pick(rng, leather, trim)
    )
    if rng.random() < 0.8:
        upper |= ornament(rng, trim).place(*solid.hit((throat + 0.07, 0, 0), (0, 0, 1)))
    if not heeled:
        band = pick(rng, leather, trim)
        for x in pick(rng, (-0.08,), (-0.17, -0.02)):
            side = half_width(top, x)
            upper |= strap(x, side, tall - 0.03, 0.14, 0.035).paint(band)
            upper |= ball(0.032).move(x, side + 0.012, tall).paint(hardware(rng))
    elif rng.random() < 0.55:
        x = rng.uniform(-0.25, -0.05)
        upper |= strap(x, half_width(top, x), tall - 0.03, 0.19, rng.uniform(0.025, 0.06)).paint(trim)
    counter = rng.uniform(0.5, 0.9) if heeled else 0.3
    upper = upper.warp(lambda x, y, z: (x, y, z * (1 + counter * np.clip(-2.5 * x - 0.25, 0, None) ** 2)))
    if not heeled:
        return upper | treaded_sole(rng, half, rng.uniform(0.03, 0.08), any_colour(rng, leather), 0.035)
    sole = layer(level(0, -0.5, 0.51, half + 0.006, point), -0.03, 0.008).paint(trim)
    return _on_heel(rng, upper | sole, rng.uniform(0.18, 0.44), pick(rng, leather, trim))


def _on_heel(rng: np.random.Generator, flat: Shape, lift: float, paint: Paint) -> Shape:
    """A flat shoe arched up onto a stiletto or a block."""

    def rise(x: np.ndarray) -> np.ndarray:
        return lift * (0.5 - 0.5 * np.cos(np.pi * np.clip((0.24 - x) / 0.8, 0, 1)))

    tip = pick(rng, 0.024, 0.035, 0.07)
    heel = lathe(spline([(tip, -0.03), (tip + 0.006, 0.45 * lift), (0.105, lift - 0.012)])).move(x=-0.385)
    heel = heel.paint(paint).paint("#2a2626", below(0.005))
    heel = heel.warp(lambda x, y, z: (x, y, z + (rise(x) - lift) * np.clip(z / lift, 0, 1)))
    return flat.warp(lambda x, y, z: (x, y, z + rise(x))) | heel


def _sandal(rng: np.random.Generator, half: float, leather: Paint, trim: Paint) -> Shape:
    """An open footbed under bands or a thong."""
    outline = level(0, -0.49, 0.49, half - 0.004)
    sandal = treaded_sole(rng, half, rng.uniform(0.04, 0.12), pick(rng, leather, any_colour(rng)))
    bed = layer(outline, 0, 0.03).paint(trim)
    if rng.random() < 0.5:
        bed = bed.paint(
            trim.mix("white", 0.6), stripes((1, rng.uniform(-0.6, 0.6), 0), np.arange(-0.4, 0.5, 0.16), 0.07)
        )
    if rng.random() < 0.3:
        thong = sweep([(-0.2, 0.68 * half, 0.01), (-0.05, 0.62 * half, 0.15), (0.24, 0, 0.13)], 0.03).mirror()
        straps = (thong | rod((0.28, 0, 0), (0.24, 0, 0.13), 0.018)).paint(leather)
        return (
            sandal
            | bed
            | straps
            | ornament(rng, any_colour(rng, leather)).place((0.23, 0, 0.155), (0.4, 0, 1))
        )

    steel, width = hardware(rng), rng.uniform(0.035, 0.06)
    for x in (0.27, *pick(rng, (0.06,), (0.1, -0.06))):
        side, rise = half_width(outline, x) - 0.012, 0.23 - 0.3 * x
        band = strap(x, side, 0, rise, width).paint(leather)
        sandal |= band | ring(0.034, 0.012).paint(steel).place(*band.hit((x, 0, 0), (0, 1, 1)))
    if rng.random() < 0.7:
        height = rng.uniform(0.22, 0.32)
        cuff = piping(level(0, -0.49, -0.1, 0.74 * half), 0.017, leather).scale(1, 1, 2.4).move(z=height)
        stays = box(0.075, 0.024, height).move(-0.3, 0.74 * half - 0.012, height / 2).mirror() | box(
            0.024, 0.08, height
        ).move(-0.478, 0, height / 2)
        sandal |= cuff | stays.paint(leather)
    else:
        sandal |= ornament(rng, any_colour(rng, leather)).move(0.27, 0, 0.165)
    return sandal | bed
