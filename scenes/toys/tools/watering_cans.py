"""Watering cans. An open top, and a long spout with a wide rose, set them apart from teapots."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    circle,
    cylinder,
    lathe,
    natural,
    ring,
    rod,
    rounded,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.faces import INK
from lsme_env.scenes.toys.home.vessels import emblem, handle, radius_at
from lsme_env.scenes.toys.moulds import mould, round_section, square_section
from lsme_env.scenes.toys.tools.tool_parts import propped
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, pick

# Profiles are (radius, z), in units of the widest radius and of the height.
_BODIES = {
    "galvanised": [(0.96, 0), (1, 0.04), (1, 0.5), (1, 1)],
    "oval": [(0.95, 0), (1, 0.05), (1, 0.8), (0.9, 0.95), (0.7, 1)],
    "conical": [(0.96, 0), (1, 0.05), (0.82, 0.55), (0.64, 1)],
    "plastic": [(0.88, 0), (1, 0.08), (1, 0.7), (0.88, 0.92), (0.62, 1)],
    "bucket": [(0.72, 0), (0.77, 0.05), (0.88, 0.5), (1, 1)],
}
# The radius, the height, and how much narrower the can is from side to side.
_SIZES = {
    "galvanised": (0.21, 0.48, 1.0),
    "oval": (0.28, 0.38, 0.68),
    "conical": (0.25, 0.54, 1.0),
    "plastic": (0.27, 0.45, 0.66),
    "bucket": (0.25, 0.38, 1.0),
}


@toy(*_BODIES)
def watering_can(rng: np.random.Generator, plan: str) -> Shape:
    """An open can with big handles, whose spout rises from its foot to a sprinkler."""
    radius, height = np.multiply(_SIZES[plan][:2], rng.uniform(0.88, 1.12, 2))
    slim = _SIZES[plan][2]
    tint = natural(rng, "silver", "#3d9a50", "#9aa7b4")
    paint = pick(rng, tint, tint.glossy(), tint.metallic())
    accent = enamel(rng, paint)
    trim = pick(rng, paint, accent)
    profile = spline(np.multiply(_BODIES[plan], (radius, height)))
    mouth = profile[-1, 0]

    can = mould(profile, square_section if plan == "plastic" else round_section, 24).paint(paint)
    if rng.random() < 0.65:
        can |= emblem(rng, can, accent, 0.48 * height, 0.27 * height)
    else:
        can = can.paint(accent, stripes((0, 0, 1), height * np.array([0.25, 0.5, 0.75]), 0.07 * height))
    depth = (0.8 if plan == "bucket" else 0.6) * height
    well = lathe([(0.8 * mouth - 0.03, depth), (mouth - 0.03, height + 0.01)], 20).paint(
        paint.mix("black", 0.55)
    )
    hoops = ring(mouth - 0.008, 0.022).move(z=height) | ring(profile[0, 0], 0.02).move(z=0.012)
    can = (can - well) | hoops.paint(trim)
    if plan == "galvanised":
        hood = lathe([(mouth - 0.01, 0), (0.7 * mouth, 0.05), (0, 0.07)], 20)
        can |= (hood - cylinder(2, 0.2).move(-1.97, 0, -0.05)).move(z=height).paint(paint)

    spout = _spout(rng, profile, paint, accent, braced=plan != "plastic" and rng.random() < 0.7)
    grips = _handles(rng, plan, profile, slim).paint(trim)
    return propped(can.scale(1, slim, 1) | spout | grips, 0).turn(z=rng.uniform(8, 16))


def _spout(rng: np.random.Generator, profile: np.ndarray, paint: Paint, accent: Paint, braced: bool) -> Shape:
    """A straight pipe toward +x, perhaps tied back to the can by a stay."""
    height = profile[-1, 1]
    root = np.array([0.8 * radius_at(profile, 0.1) - 0.03, 0, 0.085])
    tip = np.array([profile[:, 0].max() + rng.uniform(0.28, 0.38), 0, height * rng.uniform(0.9, 1.12)])
    pipe = rod(root, tip, 0.062, 0.036).paint(paint)
    if braced:
        top = (radius_at(profile, 0.85 * height) - 0.015, 0, 0.85 * height)
        pipe |= rod(top, root + 0.78 * (tip - root), 0.016).paint(paint)
    aim = (tip - root) * (1, 1, rng.uniform(0.35, 0.8))
    return pipe | _rose(rng, accent).place(tip, aim)


def _rose(rng: np.random.Generator, paint: Paint) -> Shape:
    """A funnel along +z, closed by a domed face that is full of holes."""
    radius = rng.uniform(0.125, 0.16)
    funnel = lathe([(0.046, -0.05), (0.05, 0), (radius, 0.09), (radius, 0.115)], 18, crease_deg=40).paint(
        paint
    )
    face = lathe([(0.92 * radius, 0.11), (0.6 * radius, 0.135), (0, 0.148)], 18).paint(
        paint.mix("white", 0.55)
    )
    centres = [(0, 0), *circle(0.36 * radius, 5), *circle(0.7 * radius, 10)]
    hole = cylinder(0.016, 0.03).paint(INK.matte())
    return funnel | face | union(hole.move(x, y, 0.122 - 0.02 * np.hypot(x, y) / radius) for x, y in centres)


def _handles(rng: np.random.Generator, plan: str, profile: np.ndarray, slim: float) -> Shape:
    """One great loop from the top to the heel, or a bail to carry it by and a handle to tip it."""
    mouth, height = profile[-1]
    heel, girth = 0.88 * radius_at(profile, 0.2 * height), rng.uniform(0.026, 0.034)
    back, rise = profile[:, 0].max() + rng.uniform(0.13, 0.18), rng.uniform(0.19, 0.26)
    if plan == "plastic":
        corners = [(mouth, height - 0.03), (0.6 * mouth, height + rise), (-back, height + 0.8 * rise),
                   (-back, 0.35 * height), (0.03 - heel, 0.2 * height)]  # fmt: skip
        return handle(rounded(corners, 0.12, closed=False), girth + 0.008)
    if plan in ("oval", "conical"):
        top = height + 0.85 * rise
        loop = [(mouth - 0.01, height - 0.02), (0.45 * mouth, top), (-0.5 * back, top),
                (-back, 0.8 * height), (-0.9 * back, 0.4 * height), (-heel, 0.2 * height)]  # fmt: skip
        return handle(loop, girth, 1.3)
    half = np.array([(mouth, -0.04), (0.92 * mouth, 0.55 * rise), (0.45 * mouth, 0.95 * rise)]) * (slim, 1)
    bail = handle(np.concatenate([half, half[::-1] * (-1, 1)]), 0.85 * girth, 1.3).turn(z=90).move(z=height)
    ear = [
        (0.015 - mouth, 0.9 * height),
        (0.03 - back, 0.9 * height),
        (-back, 0.55 * height),
        (-heel, 0.2 * height),
    ]
    return bail | handle(ear, girth, 1.3)
