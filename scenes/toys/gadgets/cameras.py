"""Cameras."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    colour,
    cylinder,
    hull,
    lathe,
    limb,
    natural,
    skin,
    sweep,
    union,
)
from lsme_env.scenes.toys.gadgets.panels import (
    DARK,
    PALE,
    behind,
    dot,
    knob,
    legible,
    oblong,
    plastic,
    service_panel,
    slab,
    tile,
)
from lsme_env.scenes.toys.gadgets.pictures import hue, programme
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, fabric, hardware, pick, upright


@toy("reflex", "compact", "instant", "rangefinder", "bellows")
def camera(rng: np.random.Generator, plan: str) -> Shape:
    """A lens on a body, with a shutter button, a viewfinder and a flash."""
    case = pick(rng, plastic(rng), enamel(rng))
    trim = plastic(rng, case)
    if plan in ("instant", "bellows"):
        return upright((_instant if plan == "instant" else _bellows)(rng, case, trim)).turn(z=8)

    width, height = rng.uniform(0.82, 0.95), rng.uniform(0.48, 0.58)
    depth, top = rng.uniform(0.19, 0.27), height / 2
    body = box(width, height, depth, rng.uniform(0.04, 0.09)).move(z=-depth / 2).paint(case)
    body |= _shutter(rng, trim).move(-0.33 * width, top, -depth / 2)
    body |= behind(_back(rng, width, height, case), depth)
    if plan == "reflex":
        prism = hull(box(0.36, 0.04, depth + 0.03, 0.015), box(0.17, 0.04, depth - 0.02, 0.015).move(y=0.14))
        body |= prism.move(0.04, top - 0.02, 0.015 - depth / 2).paint(case)
        body |= (
            box(0.2, height - 0.04, 0.24, 0.08).move(0.11 - width / 2, 0, -0.02).paint(trim.matte("cloth"))
        )
        body |= _lens(rng, 0.43 * height, rng.uniform(0.22, 0.45), case, trim).move(x=0.05)
        body |= dot(0.38 * width, 0.28 * height, 0.03, "red", 3) | _dial(rng, trim).move(
            0.35 * width, top, -depth / 2
        )
        flash = _flash(0.14, 0.06).move(y=0.07, z=0.025)
        if rng.random() < 0.45:
            flash = box(0.12, 0.2, 0.1).move(0, 0.2, -0.11).paint(DARK)
            flash |= (slab(0.28, 0.17, 0.22).paint(trim) | _flash(0.2, 0.1)).move(y=0.32)
        body |= flash.move(0.04, top)
    elif plan == "rangefinder":
        wrap = box(width + 0.016, 0.58 * height, depth + 0.016, 0.04).paint(fabric(rng, case))
        body |= wrap.move(0, -0.09 * height, -depth / 2)
        body |= _lens(rng, 0.38 * height, rng.uniform(0.14, 0.22), case, trim).move(y=-0.06 * height)
        body |= (slab(0.42, 0.15, depth - 0.02).paint(case) | _flash(0.17, 0.07).move(x=0.08)).move(
            0.03, top + 0.03
        )
        body |= _viewfinder(0.09).move(-0.09, top + 0.04) | _dial(rng, trim).move(
            0.37 * width, top, -depth / 2
        )
    else:
        body |= _lens(rng, 0.38 * height, rng.uniform(0.1, 0.22), case, trim).move(
            rng.uniform(-0.05, 0.04), -0.02
        )
        body |= _flash(0.14, 0.085).move(0.33 * width, 0.27 * height) | _viewfinder(0.08).move(
            -0.34 * width, 0.27 * height
        )
        body |= limb((-0.36 * width, 0, 0), (-0.36 * width, -0.3 * height, 0), 0.035).paint(trim)
    if plan != "reflex" and rng.random() < 0.5:
        rise = rng.uniform(0.3, 0.42)
        arch = [
            (-0.48, -0.1),
            (-0.55, 0.05),
            (-0.38, 0.75 * rise),
            (0, rise),
            (0.38, 0.75 * rise),
            (0.55, 0.05),
            (0.48, -0.1),
        ]
        strap = sweep(
            [(x * width, top + y, -depth / 2 - 0.4 * max(y, 0)) for x, y in arch], 0.022, blunt=True
        )
        body |= strap.paint(fabric(rng, case))
    return upright(body).turn(z=10)


def _lens(rng: np.random.Generator, radius: float, long: float, case: Paint, trim: Paint) -> Shape:
    """A barrel with a ribbed ring, and glass that catches the light."""
    mouth = radius * rng.uniform(0.8, 1)
    barrel = lathe([(0.86 * radius, 0), (0.86 * radius, 0.6 * long), (mouth, 0.75 * long), (mouth, long)])
    mount = cylinder(1.04 * radius, 0.06).move(z=-0.03).paint(pick(rng, hardware(rng), trim))
    ribs = mould([(0.98 * radius, 0.35 * long), (0.98 * radius, 0.65 * long)], lobed(16, 0.07), 32)
    tint = natural(rng, "royalblue", "steelblue", "slateblue").mix("black", 0.35).glossy()
    glass = dot(0, 0, 0.84 * mouth, DARK) | ball(0.64 * mouth, 0.64 * mouth, 0.035).paint(tint)
    glass |= dot(0, 0, 0.28 * mouth, DARK.glossy(), 9.5) | dot(
        -0.27 * mouth, 0.27 * mouth, 0.14 * mouth, PALE, 11
    ).move(z=-0.002)
    return (
        barrel.paint(pick(rng, trim, legible(case)))
        | mount
        | ribs.paint(DARK.mix(case, 0.25))
        | glass.move(z=long)
    )


def _shutter(rng: np.random.Generator, trim: Paint) -> Shape:
    """A button in a collar, pointing up."""
    button = cylinder(0.048, 0.075, round=0.012).paint(pick(rng, colour("red"), any_colour(rng, trim)))
    return (cylinder(0.068, 0.06).move(z=-0.035).paint(trim) | button).turn(x=-90)


def _dial(rng: np.random.Generator, trim: Paint) -> Shape:
    """A winding knob, pointing up."""
    return knob(rng, 0.068, trim).turn(x=-90)


def _flash(width: float, height: float) -> Shape:
    """A bright window in a dark frame."""
    return tile(0, 0, width + 0.03, height + 0.03, DARK, 3) | tile(0, 0, width, height, "#fffbd8", 4)


def _viewfinder(size: float) -> Shape:
    """A small pane to look through."""
    return tile(0, 0, size + 0.02, size, DARK, 3) | tile(0, 0, size - 0.015, size - 0.035, "lightblue", 4)


def _back(rng: np.random.Generator, width: float, height: float, case: Paint) -> Shape:
    """The last photograph, beside some buttons."""
    buttons = union(dot(0.32 * width, y * height, 0.032, legible(case), 5) for y in (-0.2, 0, 0.2))
    return programme(rng, 0.52 * width, 0.56 * height, case, 0.01).move(-0.08 * width, 0, 0.004) | buttons


def _instant(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A wedge on a tray, with a print coming out."""
    width, height = rng.uniform(0.7, 0.82), rng.uniform(0.42, 0.52)
    body = hull(
        slab(width, height, 0.16, 0.06, 0.02), slab(width, 0.1, 0.45).move(y=0.05 - height / 2)
    ).paint(case)
    body |= box(width + 0.02, 0.16, 0.62, 0.035).move(0, -height / 2 - 0.05, -0.17).paint(trim)
    body |= _lens(rng, 0.37 * height, 0.11, case, trim).move(y=0.02) | _viewfinder(0.1).move(
        0.35 * width, 0.25 * height
    )
    body |= knob(rng, 0.05, hue(0)).move(-0.35 * width, -0.15 * height)
    body |= union(
        tile(0.35 * width + 0.028 * (i - 1.5), -0.22 * height, 0.029, 0.2, hue(0.17 * i)) for i in range(4)
    )
    body |= service_panel(rng, 0.55, 0.45, trim).turn(x=90).move(0, -height / 2 - 0.13, -0.17)
    wide = rng.uniform(0.26, 0.5)
    flash = slab(wide, 0.18, 0.14).paint(trim) | _flash(wide - 0.1, 0.08).move(y=0.01)
    body |= flash.move(pick(rng, 0, 0.04 + (wide - width) / 2), height / 2 + 0.06, -0.01)
    photo = slab(0.48, 0.36, 0.025, 0, 0).paint(PALE) | programme(rng, 0.36, 0.22, PALE, 0.005).scale(
        1, 1, 0.7
    ).move(y=0.01)
    slot = tile(0, 0, 0.56, 0.05, DARK) | photo.move(y=-0.15).turn(x=-55)
    return body | slot.move(0, -height / 2 - 0.04, 0.14)


def _bellows(rng: np.random.Generator, case: Paint, trim: Paint) -> Shape:
    """A folding camera with a flash dish, often on a tripod."""
    width, height, long = rng.uniform(0.55, 0.75), rng.uniform(0.44, 0.52), rng.uniform(0.2, 0.3)
    body = box(width, height, 0.2, 0.04).move(z=-0.1).paint(case) | behind(
        _back(rng, width, height, case), 0.2
    )
    pleats = [
        np.pad(oblong(0.44, 0.4) * (1 - 0.03 * i - 0.13 * (i % 2)), ((0, 0), (0, 1)), constant_values=z)
        for i, z in enumerate(np.linspace(-0.01, long, 9))
    ]
    body |= skin(pleats, crease_deg=20).paint(any_colour(rng, case).mix("black", 0.3))
    body |= (slab(0.37, 0.36, 0.04).paint(case) | _lens(rng, 0.16, 0.1, case, trim)).move(z=long + 0.03)
    body |= _shutter(rng, trim).move(0.1 - width / 2, height / 2, -0.1)
    dish = lathe([(0.04, -0.1), (0.12, -0.05), (0.16, 0.03), (0.14, 0.03), (0, -0.03)]).paint(hardware(rng))
    dish |= ball(0.055).paint(PALE) | limb((0, -0.24, -0.07), (0, 0, -0.07), 0.03).paint(trim)
    body |= dish.move(width / 2 - 0.1, height / 2 + 0.2, -0.03)
    if rng.random() < 0.5:
        leg = limb((0.03, 0, 0), (0.27, 0, -rng.uniform(0.3, 0.42)), 0.034, 0.025).around(3) | ball(0.08)
        body |= leg.turn(z=90).turn(x=-90).move(0, -height / 2 - 0.03, -0.06).paint(trim)
    return body
