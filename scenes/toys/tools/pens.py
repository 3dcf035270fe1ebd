"""Pens, which have a clip and a fine metal point, and markers, which are fat and end in felt."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    box,
    colour,
    cylinder,
    hull,
    lathe,
    limb,
    region,
    rounded,
    spline,
    stripes,
    union,
)
from lsme_env.scenes.toys.faces import INK
from lsme_env.scenes.toys.home.vessels import handle
from lsme_env.scenes.toys.tools.tool_parts import band, knurled, pin, plate, propped, turned
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, symmetric


@toy("click", "fountain", "stick", "multi", "executive")
def pen(rng: np.random.Generator, plan: str) -> Shape:
    """A slim barrel with a pocket clip, writing at z = 0."""
    radius = rng.uniform(0.078, 0.092) if plan in ("multi", "fountain") else rng.uniform(0.064, 0.078)
    length, paint = rng.uniform(0.88, 1.02), enamel(rng)
    accent, metal = any_colour(rng, paint), hardware(rng)
    if plan == "fountain":
        section = lathe([(0.72 * radius, 0.22), (0.6 * radius, 0.26), (0.85 * radius, 0.38)], 16).paint(
            accent
        )
        barrel = turned([(0.9, 0), (1, 0.25), (0.9, 1)], radius, length - 0.5).move(z=0.37).paint(paint)
        body = _nib(radius, metal) | section | barrel | band(radius, 0.36, 0.39, metal)
        body |= _posted_cap(rng, radius + 0.01, pick(rng, paint, accent), metal).move(z=length - 0.28)
    elif plan == "stick":
        barrel = lathe([(radius, 0.18), (radius, length - 0.1)], 6, crease_deg=30).paint(paint)
        refill = box(0.026, 1.82 * radius, 0.5).move(z=0.47).paint(accent)
        cap = turned([(1.2, 0), (1.18, 0.4), (0.85, 0.8), (0.5, 1)], radius, 0.32).move(z=length - 0.24)
        clip = _clip(1.1 * radius, 0.3, accent).move(z=length - 0.08)
        body = _point(0.9 * radius, accent, metal) | barrel | refill | cap.paint(accent) | clip
    elif plan == "executive":
        knots = [(0.75, 0), (1.05, 0.25), (1.12, 0.5), (1, 0.85), (0.75, 1)]
        barrel = turned(knots, radius, length - 0.17).move(z=0.18).paint(paint)
        barrel = barrel.paint(pick(rng, paint, accent.glossy()), above(0.56 * length))
        rings = union(band(1.2 * radius, z, z + 0.028, metal) for z in (0.54 * length, 0.54 * length + 0.045))
        finial = ball(0.8 * radius).move(z=length + 0.01).paint(metal)
        clip = _clip(0.9 * radius, 0.3, metal).move(z=length - 0.04)
        body = _point(0.78 * radius, metal, metal) | barrel | rings | finial | clip
    else:
        body = _retractable(rng, radius, length, paint, accent, metal, sliders=plan == "multi")
    return propped(body, -rng.uniform(40, 50))


def _point(radius: float, paint: Paint, metal: Paint) -> Shape:
    """A ballpoint's nose, which is `radius` wide at z = 0.19."""
    nose = lathe([(0.026, 0.055), (0.75 * radius, 0.13), (radius, 0.19)], 22).paint(paint)
    return nose | lathe([(0.008, -0.01), (0.018, 0.02), (0.018, 0.07)], 8).paint(metal.mix("black", 0.3))


def _nib(radius: float, metal: Paint) -> Shape:
    """A fountain pen's nib, with its slit and breather hole."""
    side = spline([(0.008, -0.02), (0.4 * radius, 0.06), (0.92 * radius, 0.14)])
    nib = plate(symmetric([(0, -0.022), *side, (0.5 * radius, 0.24), (0, 0.24)]), 0.034, 0.006).paint(metal)
    slit = box(0.01, 0.04, 0.13).move(z=0.065) | pin(0.017, 0.042, z=0.14)
    return nib | slit.paint(INK)


def _clip(radius: float, length: float, paint: Paint) -> Shape:
    """It hangs from z = 0 on the +x side of a barrel, and stands clear enough to show in outline."""
    out = radius + 0.058
    path = rounded([(radius - 0.03, 0), (out, 0), (out - 0.008, -length)], 0.04, closed=False)
    return (handle(path, 0.018, 1.6) | ball(0.029).move(out - 0.016, 0, -length)).paint(paint)


def _posted_cap(rng: np.random.Generator, radius: float, paint: Paint, metal: Paint) -> Shape:
    """A domed or flat-topped cap on z = 0."""
    top = pick(rng, [(0.85, 0.85), (0.5, 0.97), (0, 1)], [(0.95, 0.95), (0.8, 1)])
    cap = turned([(1, 0), (1.03, 0.45), *top], radius, 0.38).paint(paint)
    cap = cap.paint(metal, above(0.335)) | band(radius + 0.008, 0.015, 0.06, metal)
    return cap | _clip(radius, 0.23, metal).move(z=0.31)


def _retractable(
    rng: np.random.Generator,
    radius: float,
    length: float,
    paint: Paint,
    accent: Paint,
    metal: Paint,
    sliders: bool,
) -> Shape:
    """A ballpoint with a rubber grip, and a push button or a slider for each ink."""
    top = length - 0.04
    barrel = turned([(0.9, 0), (1, 0.2), (1, 0.9), (0.8, 1)], radius, top - 0.18).move(z=0.18).paint(paint)
    ribs = [(radius + 0.012 - 0.012 * (i % 2), z) for i, z in enumerate(np.linspace(0.2, 0.42, 9))]
    body = _point(0.92 * radius, pick(rng, metal, paint), metal) | lathe(ribs, 20).paint(accent.matte())
    if rng.random() < 0.5:
        barrel = barrel.paint(accent, stripes((0.5, 0, 1), [0.52, 0.6, 0.68], 0.03))
    body |= barrel | _clip(radius, 0.29, pick(rng, metal, accent)).move(z=top - 0.06)
    if sliders:
        slider = limb((radius, 0, top - 0.15), (0.9 * radius, 0, top - 0.03), 0.026)
        body |= union(
            slider.turn(z=bearing).paint(any_colour(rng, paint)) for bearing in (65, 125, 180, 235, 295)
        )
        return body | ball(0.55 * radius).move(z=top + 0.02).paint(accent)
    plunger = cylinder(0.42 * radius, 0.1).paint(metal) | band(0.6 * radius, 0.06, 0.115, accent)
    return body | plunger.move(z=top - 0.01)


@toy("whiteboard", "highlighter", "felt_tip", "twin", "jumbo")
def marker(rng: np.random.Generator, plan: str) -> Shape:
    """A fat, labelled barrel that steps down to a block of felt, with a cap in the colour of its ink."""
    ink = any_colour(rng, colour("white"))
    paint = ink if rng.random() < 0.25 else any_colour(rng, ink)
    label = any_colour(rng, ink).mix("white", rng.uniform(0, 0.6))
    radius = rng.uniform(*{"jumbo": (0.13, 0.15), "highlighter": (0.135, 0.155)}.get(plan, (0.095, 0.115)))
    length = rng.uniform(0.5, 0.58) if plan in ("jumbo", "highlighter") else rng.uniform(0.56, 0.68)

    belly = 1.08 if plan == "highlighter" else 1
    barrel = turned([(0.85, 0), (1, 0.05), (belly, 0.5), (1, 0.95), (0.85, 1)], radius, length, 18).paint(
        paint
    )
    body = _labelled(rng, barrel, belly * radius, length, label, ink)
    felt = "bullet" if plan == "felt_tip" else "chisel"
    body |= _felt_end(radius, felt, pick(rng, label, paint), ink).turn(x=180).move(z=0.01)
    cap = _marker_cap(rng, radius, ink)
    if plan == "twin":
        body |= knurled(radius + 0.024, length - 0.1, length + 0.02, ink)
        body |= _felt_end(0.8 * radius, "bullet", label, ink).move(z=length)
    else:
        body |= cap.move(z=length - 0.05)
    return propped(body.scale(1, 0.62 if plan == "highlighter" else 1, 1), -rng.uniform(40, 50))


def _labelled(
    rng: np.random.Generator, barrel: Shape, radius: float, length: float, label: Paint, ink: Paint
) -> Shape:
    """A barrel with a scribble of its ink on both sides of its label."""
    if rng.random() < 0.35:
        wave = region(lambda p: np.abs(p[:, 2] - length / 2 - 0.35 * p[:, 0]) - 0.33 * length, 0.1)
        barrel = barrel.paint(label, wave)
    else:
        barrel = barrel.paint(ink, stripes((0, 0, 1), length / 2, 0.8 * length))
        barrel = barrel.paint(label, stripes((0, 0, 1), length / 2, 0.68 * length))
    heights = length * np.linspace(0.26, 0.74, int(rng.integers(4, 7)))
    swing = 0.4 * radius * (-1) ** np.arange(len(heights))
    scribble = handle(np.column_stack([swing, heights]), 0.017, 1.3).move(y=0.91 * radius)
    return barrel | scribble.mirror().paint(ink)


def _felt_end(radius: float, felt: str, paint: Paint, ink: Paint) -> Shape:
    """A stepped neck on z = 0, holding a rounded or slanted nib."""
    steps = [(0.82, 0), (0.8, 0.07), (0.62, 0.085), (0.56, 0.15), (0.46, 0.16)]
    neck = lathe(np.multiply(steps, (radius, 1)), 16, crease_deg=35).paint(paint)
    if felt == "bullet":
        nib = turned([(0.44, 0), (0.42, 0.4), (0.25, 0.85), (0, 1)], radius, 0.14, 12).move(z=0.14)
    else:
        half = 0.38 * radius
        side = [(-half, 0.14), (half, 0.14), (half, 0.23), (-half, 0.3)]
        nib = hull(plate(rounded(side, 0.012), 0.58 * radius, 0.008))
    return neck | nib.paint(ink.mix("black", 0.12).matte())


def _marker_cap(rng: np.random.Generator, radius: float, ink: Paint) -> Shape:
    """A ribbed or smooth cap that stands on its mouth, with a sunken top."""
    height, wide = rng.uniform(0.22, 0.28), radius + 0.014
    if rng.random() < 0.6:
        cap = knurled(wide + 0.004, 0.03, height, ink)
    else:
        cap = cylinder(wide, height, 0.88 * wide, round=0.02).paint(ink)
    dark = ink.mix("black", 0.5)
    hollows = cylinder(0.6 * radius, 0.1).move(z=height - 0.03) | cylinder(0.75 * radius, 0.1).move(z=-0.07)
    return (cap | band(wide + 0.01, -0.005, 0.05, ink)) - hollows.paint(dark)
