"""Bottles, mugs and teapots."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    box,
    cylinder,
    lathe,
    limb,
    one_of,
    ring,
    rounded,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.vessels import (
    decorated,
    emblem,
    glaze,
    handle,
    patterned,
    radius_at,
    side_handle,
    silhouette,
)
from lsme_env.scenes.toys.moulds import lobed, mould, puck
from lsme_env.scenes.toys.toy import toy

# Profiles are (radius, z), in units of the widest radius and of the height.
_BOTTLES = {
    "wine": [(0.85, 0), (1, 0.04), (1, 0.1), (1, 0.5), (0.93, 0.6), (0.45, 0.7), (0.34, 0.78), (0.33, 1)],
    "soda": [(0.8, 0), (1, 0.07), (0.8, 0.24), (0.98, 0.4), (0.98, 0.6), (0.62, 0.76), (0.4, 0.9), (0.37, 1)],
    "baby": [(0.8, 0), (1, 0.07), (0.98, 0.25), (0.88, 0.55), (0.98, 0.8), (0.9, 0.92), (0.66, 1)],
    "sport": [(0.85, 0), (1, 0.05), (1, 0.12), (1, 0.55), (0.84, 0.68), (1, 0.8), (0.92, 0.92), (0.6, 1)],
    "flask": [(0.6, 0), (0.88, 0.1), (1, 0.3), (0.85, 0.52), (0.36, 0.68), (0.24, 0.8), (0.24, 1)],
}
_MUGS = {
    "straight": [(0.9, 0), (0.99, 0.04), (1, 0.1), (1, 0.5), (1, 1)],
    "tapered": [(0.58, 0), (0.66, 0.04), (0.7, 0.14), (0.85, 0.6), (1, 1)],
    "barrel": [(0.6, 0), (0.86, 0.12), (1, 0.42), (0.92, 0.8), (0.83, 1)],
    "footed": [(0.68, 0), (0.66, 0.04), (0.3, 0.11), (0.36, 0.19), (0.84, 0.33), (0.95, 0.6), (1, 1)],
    "tankard": [(1, 0), (1, 0.06), (0.94, 0.12), (0.86, 0.55), (0.8, 1)],
}
_TEAPOTS = {
    "round": [(0.55, 0), (0.85, 0.17), (1, 0.5), (0.85, 0.83), (0.52, 1)],
    "tall": [(0.85, 0), (1, 0.06), (0.95, 0.25), (0.76, 0.65), (0.6, 1)],
    "kettle": [(0.62, 0), (0.92, 0.15), (1, 0.42), (0.84, 0.8), (0.48, 1)],
    "pear": [(0.6, 0), (0.92, 0.13), (1, 0.33), (0.78, 0.62), (0.54, 0.84), (0.52, 1)],
    "urn": [(0.58, 0), (0.52, 0.05), (0.34, 0.12), (0.72, 0.3), (1, 0.66), (0.88, 0.88), (0.52, 1)],
}


@toy(*_BOTTLES)
def bottle(rng: np.random.Generator, plan: str) -> Shape:
    """A labelled bottle, closed with a cork, a cap, a teat or a spout."""
    slim, stout = {"wine": (0.14, 0.21), "soda": (0.15, 0.21), "flask": (0.28, 0.38)}.get(plan, (0.18, 0.26))
    radius = rng.uniform(slim, stout)
    height = rng.uniform(0.62, 0.8) if plan in ("baby", "sport") else rng.uniform(0.88, 1.05)
    paint = glaze(rng)
    accent = any_colour(rng, paint)
    profile = silhouette(rng, _BOTTLES[plan], radius, height)
    neck = profile[-1, 0]
    body = lathe(np.concatenate([[(0, 0.04), (0.55 * radius, 0.015)], profile]), 22).paint(paint)

    if plan == "flask":
        body = decorated(rng, body, accent, 0.12 * height, 0.5 * height)
        body |= ring(neck + 0.006, 0.018).move(z=0.82 * height).paint(accent)
    elif plan == "baby":
        marks = union(
            box(0.03, 0.07 + 0.05 * (i % 2), 0.018).move(x=radius_at(profile, z) - 0.01, z=z)
            for i, z in enumerate(height * np.linspace(0.2, 0.78, 6))
        )
        body |= emblem(rng, body, accent, 0.45 * height, 0.5 * radius) | marks.mirror("x").paint(accent)
    else:
        middle = height * (0.5 if plan == "soda" else rng.uniform(0.27, 0.34))
        body = _labelled(rng, body, accent, middle, height * rng.uniform(0.2, 0.34), radius)
        if plan == "wine":
            body = body.paint(accent.metallic(), above(rng.uniform(0.78, 0.88) * height))
    return body | _closure(rng, plan, neck, paint).move(z=height)


def _labelled(
    rng: np.random.Generator, body: Shape, paper: Paint, middle: float, span: float, radius: float
) -> Shape:
    ink = any_colour(rng, paper)
    badge = emblem(rng, body, ink, middle, min(0.36 * span, 0.62 * radius))
    body = body.paint(paper.matte(), stripes((0, 0, 1), middle, span))
    if rng.random() < 0.7:
        body = body.paint(ink, stripes((0, 0, 1), [middle - 0.47 * span, middle + 0.47 * span], 0.024))
    return body | badge


def _closure(rng: np.random.Generator, plan: str, neck: float, glass: Paint) -> Shape:
    """What closes a bottle whose neck ends at z = 0."""
    paint = any_colour(rng, glass)
    height = rng.uniform(0.07, 0.11)
    cap = (
        mould(puck(neck + 0.024, height, 0.012), lobed(14, 0.07), 28, crease_deg=40)
        .move(z=-0.03)
        .paint(paint)
    )
    if plan == "baby":
        knots = [(0.85, 0), (0.75, 0.05), (0.33, 0.11), (0.25, 0.15), (0.31, 0.19), (0.2, 0.225), (0, 0.235)]
        teat = lathe(spline(np.array(knots) * (neck, rng.uniform(0.8, 1.1))))
        return cap | teat.move(z=height - 0.04).paint(one_of(rng, "#f0c27a", "#f6e3c5"))
    if plan == "sport":
        spout = cylinder(0.04, 0.11) | cylinder(0.058, 0.05, 0.048, round=0.015).move(z=0.07)
        loop = ring(0.075, 0.018).turn(y=-25).move(x=neck + 0.07, z=0.05).paint(paint)
        spout = spout.move(z=height - 0.04).paint(any_colour(rng, paint))
        return cap | spout | (loop if rng.random() < 0.6 else Shape())

    lip = ring(neck, 0.016).move(z=-0.045 if plan == "soda" else -0.012).paint(glass)
    style = rng.random()
    if style < 0.3:
        return cap
    if plan == "soda" and style < 0.55:
        straw = handle(rounded([(0, -0.03), (0.02, 0.17), (0.15, 0.23)], 0.04, closed=False), 0.02)
        return lip | cylinder(0.7 * neck, 0.02).move(z=-0.016).paint("#2a1a14") | straw.paint(paint)
    if plan == "soda":
        crown = [(neck + 0.028, -0.022), (neck + 0.01, 0.012), (0.8 * neck, 0.022)]
        return lip | mould(crown, lobed(12, 0.14), 24, crease_deg=40).paint(paint.metallic())
    cork = cylinder(0.7 * neck, 0.12, 0.92 * neck, round=0.012).move(z=-0.03)
    if style < 0.55:
        return lip | (cork | ball(1.15 * neck).move(z=0.07 + 0.5 * neck)).paint(paint.glossy())
    return lip | cork.paint(one_of(rng, "#c99a62").matte("crumb"))


@toy(*_MUGS)
def mug(rng: np.random.Generator, plan: str) -> Shape:
    """A patterned mug with one handle, empty or with a drink in it."""
    height = rng.uniform(0.62, 0.86) if plan in ("straight", "barrel") else rng.uniform(0.8, 1.0)
    radius = rng.uniform(0.35, 0.44) if plan in ("barrel", "tapered") else rng.uniform(0.3, 0.39)
    wall, floor = rng.uniform(0.042, 0.06), 0.36 if plan == "footed" else 0.1
    paint = glaze(rng)
    accent = any_colour(rng, paint).glossy()
    lining = (paint, accent, one_of(rng, "#f8f4ea").glossy())[rng.integers(3)]
    trim = paint if rng.random() < 0.55 else accent
    profile = silhouette(rng, _MUGS[plan], radius, height)

    body = patterned(rng, profile, paint, accent, floor + 0.08)
    grip = side_handle(rng, profile, (floor + 0.1) * height, 0.82 * height).paint(trim)
    full = rng.random() < 0.4
    level = height * (rng.uniform(0.78, 0.88) if full else floor)
    inside = [(radius_at(profile, z) - wall, z) for z in np.linspace(level, height + 0.02, 2 if full else 6)]
    rim = ring(profile[-1, 0] - wall / 2, 0.76 * wall).move(z=height).paint(trim)
    foot = ring(0.82 * profile[0, 0], 0.022).move(z=0.004).paint(trim)
    # Hollowed after the handle is on, so that it never pokes into the cup.
    cup = ((body | grip) - lathe(inside).paint(lining)) | rim | foot
    if full:
        cup |= _drink(rng, inside[0][0] + 0.008).move(z=level)
    return cup


def _drink(rng: np.random.Generator, radius: float) -> Shape:
    """Its surface, with marshmallows, a spoon or nothing in it."""
    drink = cylinder(radius, 0.025).move(z=-0.01).paint(one_of(rng, "#4a2812", "#a9703c", "#f3e6cf").glossy())
    extra = rng.integers(3)
    if extra == 0:
        mallow = cylinder(0.055, 0.09, round=0.015).turn(x=35).move(0.45 * radius, 0, -0.01)
        return drink | mallow.paint(one_of(rng, "#fff4f0", "#f9c4d2").matte()).around(int(rng.integers(3, 5)))
    if extra == 1:
        tip = (-1.05 * radius, 0, 0.36)
        return drink | limb((-0.35 * radius, 0, 0), tip, 0.018, 0.036).paint(one_of(rng, "silver").metallic())
    return drink


@toy(*_TEAPOTS)
def teapot(rng: np.random.Generator, plan: str) -> Shape:
    """A patterned pot with a spout, a knobbed lid, and a handle behind or overhead."""
    radius = rng.uniform(0.25, 0.3) if plan == "tall" else rng.uniform(0.31, 0.38)
    height = rng.uniform(*{"round": (0.48, 0.6), "kettle": (0.33, 0.46)}.get(plan, (0.56, 0.74)))
    paint = glaze(rng)
    accent = any_colour(rng, paint).glossy()
    trim = paint if rng.random() < 0.55 else accent
    profile = silhouette(rng, _TEAPOTS[plan], radius, height)
    low = 0.36 if plan == "urn" else 0.22

    body = patterned(rng, profile, paint, accent, low)
    foot = ring(profile[0, 0] - 0.01, 0.022).move(z=0.004).paint(accent)
    lid = _lid(rng, profile[-1, 0], paint, accent).move(z=height)
    spout = _spout(rng, profile, (low + 0.14) * height, paint if rng.random() < 0.75 else trim)
    if plan == "kettle":
        grip = _bail(rng, radius_at(profile, 0.85 * height), trim).move(z=0.85 * height)
    else:
        grip = side_handle(rng, profile, (low + 0.04) * height, 0.82 * height).scale(-1, 0.85, 1).paint(trim)
    return body | foot | lid | spout | grip


def _lid(rng: np.random.Generator, radius: float, paint: Paint, accent: Paint) -> Shape:
    rise, size = rng.uniform(0.05, 0.13), rng.uniform(0.04, 0.06)
    dome = lathe(spline([(radius, 0), (0.72 * radius, 0.62 * rise), (0.3 * radius, 0.93 * rise), (0, rise)]))
    knobs = (
        ball(size).move(z=0.7 * size),
        lathe(size * np.array([(0.5, -0.3), (0.4, 0.4), (1, 0.9), (0.9, 1.4), (0.3, 2), (0, 2.4)])),
        lathe(size * np.array([(0.6, -0.3), (0.5, 0.5), (1.3, 0.9), (1.2, 1.25), (0, 1.45)])),
        ring(size, 0.017).turn(x=90).move(z=0.7 * size),
    )
    lid, knob = (paint, accent) if rng.random() < 0.5 else (accent, paint)
    collar = ring(radius, 0.021).move(z=0.003).paint(accent)
    return dome.paint(lid) | collar | knobs[rng.integers(4)].move(z=rise).paint(knob)


def _spout(rng: np.random.Generator, profile: np.ndarray, root: float, paint: Paint) -> Shape:
    """A swan-necked or straight spout that leaves the pot at the height `root`, open at its tip."""
    start, top = radius_at(profile, root), profile[-1, 1] * rng.uniform(0.9, 1.05)
    end, girth = profile[:, 0].max() + rng.uniform(0.2, 0.3), rng.uniform(0.07, 0.095)
    swan = [(-0.3, 0), (0.35, 0.14), (0.62, 0.58), (0.8, 0.88), (1, 1)]
    straight = [(-0.3, -0.05), (0.2, 0.2), (0.5, 0.48), (0.78, 0.77), (1, 1)]
    x, z = (np.array(swan if rng.random() < 0.65 else straight) * (end - start, top - root) + (start, root)).T
    path = np.column_stack([x, 0 * x, z])
    tube = sweep(path, [girth, 0.88 * girth, 0.64 * girth, 0.047, 0.042], blunt=True).paint(paint)
    bore = cylinder(0.012, 0.07, 0.04).move(z=-0.045).place(path[-1], path[-1] - path[-2])
    return tube - bore.paint(paint.mix("black", 0.75))


def _bail(rng: np.random.Generator, reach: float, paint: Paint) -> Shape:
    """A handle that arches over the lid, with a sleeve to hold."""
    rise = rng.uniform(0.38, 0.5)
    half = np.array(
        [(0.9 * reach, -0.02), (1.05 * reach, 0.5 * rise), (0.7 * reach, 0.9 * rise), (0.3 * reach, rise)]
    )
    arch = handle(np.concatenate([half, half[::-1] * (-1, 1)]), 0.022, 1.3).paint(paint)
    held = [(-0.5 * reach, 0.965 * rise), (0, 1.01 * rise), (0.5 * reach, 0.965 * rise)]
    sleeve = handle(held, 0.042).paint(any_colour(rng, paint).grained("wood"))
    return arch | sleeve | ball(0.042).move(0.92 * reach, 0, 0.015).mirror("x").paint(paint)
