"""Cups: on saucers, or with lids. Open ones with a big handle are mugs."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    box,
    facets,
    lathe,
    natural,
    one_of,
    ring,
    sweep,
)
from lsme_env.scenes.toys.faces import INK
from lsme_env.scenes.toys.home.cutlery import spoon, straw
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
from lsme_env.scenes.toys.workshop import hardware, pick

_CUPS = {
    "teacup": [(0.42, 0), (0.7, 0.14), (0.92, 0.5), (1, 1)],
    "soda": [(0.66, 0), (0.69, 0.04), (0.85, 0.5), (1, 1)],
    "sippy": [(0.7, 0), (0.9, 0.08), (1, 0.35), (0.93, 0.7), (0.92, 1)],
    "china": [(0.48, 0), (0.34, 0.1), (0.68, 0.28), (0.8, 0.6), (0.87, 0.82), (1, 1)],
    "takeaway": [(0.7, 0), (0.72, 0.04), (0.86, 0.5), (1, 1)],
}


@toy(*_CUPS)
def cup(rng: np.random.Generator, plan: str) -> Shape:
    """A teacup on its saucer, a paper cup with a lid, or a toddler's beaker."""
    paint = glaze(rng)
    accent = any_colour(rng, paint).glossy()
    if plan in ("teacup", "china"):
        return _teacup(rng, plan, paint, accent).turn(z=rng.uniform(110, 150))
    radius = rng.uniform(0.25, 0.33)
    height = rng.uniform(0.48, 0.62) if plan == "sippy" else rng.uniform(0.62, 0.86)
    profile = silhouette(rng, _CUPS[plan], radius, height)
    rim, cover = profile[-1, 0], any_colour(rng, paint)
    body = lathe(np.concatenate([[(0, 0.025), (0.85 * profile[0, 0], 0.025)], profile])).paint(paint)
    if plan == "takeaway":
        levels = height * np.array([rng.uniform(0.2, 0.32), rng.uniform(0.68, 0.78)])
        sleeve = lathe([(radius_at(profile, z) + 0.016, z) for z in levels]).paint(accent.matte("cloth"))
        badge = emblem(rng, sleeve, any_colour(rng, accent), levels.mean(), 0.16 * height)
        return (body | sleeve | badge | _sip_lid(rng, rim, cover).move(z=height)).turn(z=-30)
    body = decorated(rng, body, accent, 0.15 * height, 0.8 * height)
    if plan == "soda":
        return body | _straw_lid(rng, rim, cover).move(z=height)
    grips = side_handle(rng, profile, 0.22 * height, 0.88 * height).paint(cover).mirror("x")
    return (body | grips | _spouted_lid(rng, rim, cover).move(z=height)).turn(z=rng.uniform(-60, -30))


def _teacup(rng: np.random.Generator, plan: str, paint: Paint, accent: Paint) -> Shape:
    radius = rng.uniform(0.29, 0.35)
    height = rng.uniform(0.3, 0.4) + (0.08 if plan == "china" else 0)
    profile = silhouette(rng, _CUPS[plan], radius, height)
    trim = pick(rng, paint, accent, hardware(rng))
    lining = pick(rng, paint, one_of(rng, "#f8f4ea").glossy())
    level = height * pick(rng, 0.35, 0.75, 0.8)
    inside = lathe([(radius_at(profile, z) - 0.035, z) for z in np.linspace(level, height + 0.02, 4)])
    inside = inside.paint(lining)
    if level > 0.5 * height:
        tea = natural(rng, "#a5581c", "#4a2812").glossy()
        inside = inside.paint(tea, facets(lambda x, y, z: z < level + 1e-4))
    top, root = radius_at(profile, 0.8 * height), radius_at(profile, 0.3 * height)
    reach = top + rng.uniform(0.15, 0.2)
    loop = [(top - 0.02, 0.78), (reach - 0.06, 0.93), (reach, 0.7), (reach - 0.08, 0.4), (root - 0.02, 0.3)]
    ear = handle(np.array(loop) * (1, height), 0.026, 1.2).paint(trim)
    body = (patterned(rng, profile, paint, accent, 0.3) | ear) - inside
    body |= ring(radius - 0.016, 0.022).move(z=height).paint(trim)

    width, rise = rng.uniform(0.46, 0.56), rng.uniform(0.06, 0.1)
    under = [
        (0.18, -0.03),
        (0.2, -0.05),
        (0.24, -0.03),
        (0.75 * width, 0.3 * rise - 0.03),
        (width, rise - 0.03),
    ]
    dish = [*under, (width, rise), (0.9 * width, 0.72 * rise), (0.72 * width, 0.28 * rise), (0.2, 0.008)]
    saucer = mould(dish, lobed(8, 0.06), 32) if plan == "china" else lathe(dish)
    saucer = saucer.paint(pick(rng, paint, paint, accent)).paint(trim, above(0.72 * rise))
    if rng.random() < 0.4:
        saucer |= spoon(0.42, hardware(rng)).turn(y=-9).move(-0.1, -0.7 * width, 0.3 * rise + 0.012)
    return body | saucer


def _straw_lid(rng: np.random.Generator, radius: float, paint: Paint) -> Shape:
    """A flat or domed lid, with a straw through it."""
    edge = [(radius, -0.03), (radius + 0.028, -0.025), (radius + 0.028, 0.015), (radius - 0.01, 0.025)]
    flat = np.array([(0.9, 0.055), (0.8, 0.055), (0.75, 0.03), (0, 0.03)])
    dome = np.array([(0.88, 0.1), (0.65, 0.18), (0.3, 0.22), (0, 0.22)])
    top = pick(rng, flat, flat, dome) * (radius, 1)
    drinking = straw(rng, top[-1, 1] + rng.uniform(0.16, 0.26), paint).turn(x=8, z=rng.uniform(0, 60))
    return lathe(np.concatenate([edge, top])).paint(paint.glossy()) | drinking


def _sip_lid(rng: np.random.Generator, radius: float, paint: Paint) -> Shape:
    """A stepped lid with a slot to drink from."""
    rise = rng.uniform(0.08, 0.12)
    skirt = [(0, -0.03), (0.03, -0.028), (0.03, 0.015), (-0.015, 0.028)]
    steps = [*skirt, (-0.035, rise), (-0.1, rise), (-0.12, rise - 0.035)]
    slot = box(0.11, 0.04, 0.02, 0.008).move(0, radius - 0.068, rise - 0.004).paint("#2a1a14")
    return lathe(np.add(steps, (radius, 0))).paint(paint) | slot


def _spouted_lid(rng: np.random.Generator, radius: float, paint: Paint) -> Shape:
    """A screw top with a flat spout."""
    collar = mould(puck(radius + 0.03, 0.09, 0.015), lobed(16, 0.04), 32).move(z=-0.04)
    dome = lathe([(radius, 0.04), (0.85 * radius, 0.1), (0.5 * radius, 0.145), (0, 0.16)])
    tip = np.array([0.68 * radius, 0, rng.uniform(0.27, 0.33)])
    spout = sweep(
        [(0.35 * radius, 0, 0.07), (0.52 * radius, 0, 0.18), tuple(tip)], [0.085, 0.052, 0.036], flat=1.6
    )
    hole = ball(0.016, 0.036, 0.016).move(*tip).move(0.008, 0, 0.026).paint(INK)
    return (collar | dome).paint(paint) | (spout.paint(pick(rng, paint, any_colour(rng))) | hole).turn(z=50)
