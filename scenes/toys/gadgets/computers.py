"""Keyboards, laptops and monitors."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    box,
    circle,
    cylinder,
    extrude,
    hull,
    limb,
    rod,
    rounded,
    stripes,
    union,
)
from lsme_env.scenes.toys.gadgets.keys import ARROWS, NUMBERS, Layout, key_bank, keycaps, typing_layout
from lsme_env.scenes.toys.gadgets.panels import (
    DARK,
    behind,
    carrying_handle,
    decal,
    dot,
    knob,
    lead,
    legible,
    oblong,
    plastic,
    reclined,
    rubber_feet,
    service_panel,
    slab,
    slats,
    taper,
    tile,
)
from lsme_env.scenes.toys.gadgets.pictures import desktop, hue
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, fabric, hardware, heart, pick, star, upright


@toy("office", "compact", "split", "gaming", "terminal")
def keyboard(rng: np.random.Generator, plan: str) -> Shape:
    """Rows of keys and a space bar on a propped-up board."""
    case = plastic(rng)
    accent, paints = plastic(rng, case), keycaps(rng, case)
    if plan == "split":
        return reclined(_split_keyboard(rng, case, accent), 20, 22)

    columns = int(rng.integers(9, 12))
    block: Layout = NUMBERS if plan == "office" else ()
    if plan in ("gaming", "terminal") and rng.random() < 0.5:
        block = ARROWS
    rows = 5 if block else int(rng.integers(4, 6))
    pitch = 0.93 / (columns + (3.4 if block else 0))
    rise = pitch * rng.uniform(0.25, 0.5)
    round_keys = plan == "compact" and rng.random() < 0.55
    keys = key_bank(typing_layout(columns, rows), pitch, rise, paints, round_keys, lettered=not block)
    if block:
        keys = keys.move(x=-1.7 * pitch) | key_bank(block, pitch, rise, paints).move(x=0.465 - 1.5 * pitch)

    brow = {"office": 0.08, "compact": 0.0, "gaming": 0.09, "terminal": rng.uniform(0.13, 0.2)}[plan]
    height, depth = rows * pitch + 0.07 + brow, rng.uniform(0.045, 0.08)
    top, corner = height / 2, 0.08 if round_keys else rng.uniform(0.02, 0.05)
    board = slab(1.01, height, depth, corner).paint(case) | keys.move(y=-brow / 2)
    board |= slab(1.035, height + 0.025, 0.03, corner, 0.008).move(z=0.02 - depth).paint(accent)
    lights = union(dot(0.33 + 0.05 * i, top - 0.055, 0.016, hue(0.33 - 0.16 * i), 2) for i in range(3))
    if plan == "terminal":
        ridge = box(1.01, brow - 0.02, 0.12, 0.02).paint(case) | slats(0.55, 0.6 * brow, 3, DARK).move(
            -0.15, 0, 0.06
        )
        board |= ridge.move(y=top - brow / 2 + 0.01) | lights.move(z=0.06)
    elif plan != "compact":
        functions = key_bank([(1, -0.6, 1, 1, 1, 1, -0.5, 1, 1, 1, 1)], 0.065, rise, paints[-1:])
        board |= functions.move(-0.135, top - 0.06)
        board |= lights if plan == "office" else knob(rng, 0.04, accent).move(0.41, top - 0.06)
    if plan == "gaming":
        reach = rng.uniform(0.12, 0.19)
        rest = rounded([(-0.5, 0.03), (-0.4, -reach), (0.4, -reach), (0.5, 0.03)], 0.04)
        board |= extrude(rest, 0.05, 0.018).move(0, -top, 0.012 - depth).paint(fabric(rng, case))
    if plan == "office" or rng.random() < 0.6:
        board |= _keyboard_lead(rng).move(0, top, -depth / 2)
    props = box(0.08, 0.035, 0.11, 0.01).move(0.36, top - 0.06, -0.04 - depth).mirror("x").paint(DARK)
    underside = service_panel(rng, 0.45, 0.7 * height, accent) | rubber_feet(0.88, height - 0.12)
    return reclined(board | props | behind(underside, depth + 0.01), rng.uniform(18, 26), 22)


def _keyboard_lead(rng: np.random.Generator) -> Shape:
    """A cable that leaves the far edge and doubles back along it."""
    path = np.array([(-0.2, -0.03, 0), (-0.19, 0.08, 0), (-0.08, 0.15, 0), (0.06, 0.1, 0), (0.18, 0.12, 0)])
    return lead(rng, path * (pick(rng, -1, 1) * rng.uniform(0.8, 1.3), rng.uniform(0.9, 1.4), 1))


def _split_keyboard(rng: np.random.Generator, case: Paint, accent: Paint) -> Shape:
    """Two banks of keys that are angled apart, above a padded wrist rest."""
    splay, pitch, paints = rng.uniform(7, 15), rng.uniform(0.074, 0.082), keycaps(rng, case)
    layout: Layout = [(1,) * 5, (1, 1, 1, 2), (1,) * 5, (1.5, 1, 1, 1.5), (3, 1, 1)]
    layout = layout[int(rng.integers(2)) :]
    height = len(layout) * pitch + 0.07
    wing = slab(0.48, height, 0.06, 0.05).paint(case)
    rest = slab(0.46, 0.17, 0.055, 0.08, 0.02).move(0, -height / 2 - 0.05, 0.006).paint(fabric(rng, case))
    half = (
        wing | rest | key_bank(layout, pitch, 0.03, paints) | behind(rubber_feet(0.34, height - 0.12), 0.06)
    )
    bridge = slab(0.36, height - 0.04, 0.06, 0.03).move(0, -0.02, -0.008).paint(accent)
    bridge |= behind(service_panel(rng, 0.25, 0.7 * height, accent), 0.068)
    cable = _keyboard_lead(rng).move(0.0, height / 2 - 0.02, -0.035) if rng.random() < 0.6 else Shape()
    return half.turn(z=-splay).move(x=0.255).mirror("x") | bridge | cable


@toy("slim", "rugged", "clamshell", "gaming", "vintage")
def laptop(rng: np.random.Generator, plan: str) -> Shape:
    """A screen hinged open above keys and a touchpad."""
    case = pick(rng, plastic(rng), enamel(rng))
    accent = plastic(rng, case)
    width, length, thick, corner, bezel = np.array(
        {
            "slim": (1, 0.64, 0.035, 0.035, 0.035),
            "rugged": (0.9, 0.66, 0.09, 0.04, 0.075),
            "clamshell": (0.86, 0.7, 0.07, 0.2, 0.1),
            "gaming": (1.08, 0.62, 0.06, 0.015, 0.04),
            "vintage": (0.8, 0.66, 0.13, 0.025, 0.1),
        }[plan]
    ) * rng.uniform(0.9, 1.1, 5)
    lid_thick = 0.025 + 0.25 * thick

    base = slab(width, length, thick, corner).paint(case) | _deck(
        rng, width - 0.12 - 0.3 * corner, length, case
    )
    base |= behind(slats(0.5 * width, 0.35 * length, 3, legible(case)), thick)
    base |= behind(rubber_feet(0.75 * width, 0.72 * length), thick)
    ports = union(box(0.02, 0.05, 0.4 * thick).move(width / 2 - 0.007, y, -thick / 2) for y in (0.01, 0.09))
    base |= ports.mirror("x").paint(DARK)

    lid = slab(width, length, lid_thick, corner).paint(pick(rng, case, case, accent))
    lid |= desktop(rng, width - 2 * bezel, length - 2 * bezel - 0.02, case)
    lid |= dot(0, length / 2 - 0.4 * bezel - 0.005, 0.012, DARK, 2)
    emblem = pick(rng, star(0.13), heart(0.1), circle(0.09), circle(0.11, 4))
    cover = decal(oblong(width - 0.07, length - 0.07, corner), accent) | decal(emblem, legible(accent), 2)
    lid |= behind(cover, lid_thick)

    if plan == "rugged":
        base |= _bumpers(width, length, thick, accent)
        lid |= _bumpers(width, length, lid_thick, accent)
    if plan in ("rugged", "clamshell") and rng.random() < 0.7:
        base |= carrying_handle(0.42, 0.13, accent).turn(z=180).move(0, -length / 2, -thick / 2)
    if plan == "gaming":
        base |= slab(0.9 * width, 0.16, thick + 0.012).move(0, length / 2 + 0.05, 0.006).paint(accent)
        base |= box(0.8 * width, 0.02, 0.025).move(0, -length / 2, -thick / 2).paint(hue(rng.random()))
    if plan == "vintage":
        base |= box(0.3, 0.02, 0.025).move(0.15, 0.006 - length / 2, -thick / 2).paint(DARK)
    hinge = rod((-0.33 * width, 0, 0), (0.33 * width, 0, 0), 0.022 + 0.2 * thick).paint(
        pick(rng, accent, DARK)
    )
    lid = lid.move(0, length / 2 + 0.005, lid_thick / 2).turn(x=rng.uniform(58, 85))
    return reclined(base | (lid | hinge).move(y=length / 2 - 0.015), 0, 8)


def _deck(rng: np.random.Generator, width: float, length: float, case: Paint) -> Shape:
    """A laptop's keys in their well, and its touchpad."""
    columns = 9 if width < 0.85 else 10
    pitch, well = width / columns, pick(rng, case, case.mix("black", 0.6))
    keys = key_bank(typing_layout(columns, 4), pitch, 0.02, keycaps(rng, well))
    keys |= tile(0, 0, width + 0.02, 4 * pitch + 0.02, well)
    front = length / 2 - 0.075 - 4 * pitch
    room = front + length / 2
    pad = decal(oblong(rng.uniform(0.22, 0.32), 0.62 * room, 0.02), case.mix(legible(case), 0.45))
    return keys.move(y=front + 2 * pitch) | pad.move(y=front - room / 2)


def _bumpers(width: float, height: float, depth: float, paint: Paint) -> Shape:
    """Guards on the corners of a slab."""
    guard = box(0.1, 0.1, depth + 0.026, 0.018).move(width / 2 - 0.03, height / 2 - 0.03, -depth / 2)
    return guard.mirror().mirror("x").paint(paint)


@toy("office", "all_in_one", "tube", "curved", "portrait")
def monitor(rng: np.random.Generator, plan: str) -> Shape:
    """A screen of windows and charts, on a central stand."""
    case = plastic(rng)
    stand = pick(rng, case, hardware(rng), plastic(rng, case))
    width, height, bezel, chin, lift = np.array(
        {
            "office": (0.95, 0.62, 0.04, 0.02, 0.25),
            "all_in_one": (0.95, 0.68, 0.035, 0.1, 0.2),
            "tube": (0.76, 0.66, 0.075, 0.04, 0.14),
            "curved": (1.15, 0.48, 0.03, 0.01, 0.25),
            "portrait": (0.58, 0.8, 0.04, 0.02, 0.22),
        }[plan]
    ) * rng.uniform(0.9, 1.1, 5)
    depth, floor = 0.14 if plan == "tube" else 0.05, -height / 2 - lift

    panel = slab(width, height, depth, rng.uniform(0.02, 0.05)).paint(case)
    panel |= desktop(rng, width - 2 * bezel, height - 2 * bezel - chin, case).move(y=chin / 2)
    sill = (bezel + chin - height) / 2 - 0.004
    if plan == "all_in_one":
        panel |= tile(0, sill, width - 0.04, chin, plastic(rng, case))
    panel |= union(
        dot(0.38 * width - 0.05 * i, sill, 0.013, legible(case) if i else "lime", 2) for i in range(3)
    )
    hump = rng.uniform(0.4, 0.55) if plan == "tube" else 0.07
    spread = (0.94, 0.94) if plan == "tube" else (0.5, 0.75)
    back = taper(spread[0] * width, spread[1] * height, hump, 0.7).paint(case)
    back |= behind(service_panel(rng, 0.6 * spread[0] * width, 0.6 * spread[1] * height, case), hump)
    if plan == "curved":
        # Stripes of no width paint nothing, but leave edges for the panel to bend along.
        panel = (panel - Shape()).paint(case, stripes((1, 0, 0), np.linspace(-0.42, 0.42, 6), 0))
        panel = panel.warp(lambda x, y, z: (x, y, z + 0.36 * x * x))
    head = upright(panel | back.move(z=0.02 - depth)).turn(y=-rng.uniform(2, 9))

    if plan == "tube":
        swivel = cylinder(0.27, 0.05, round=0.02) | cylinder(0.13, lift + 0.12, 0.2).move(z=0.01)
        return (head | swivel.move(-0.22, 0, floor).paint(stand)).turn(z=8)
    return (head | _stand(rng, plan, -floor, stand).move(-0.11, 0, floor)).turn(z=14)


def _stand(rng: np.random.Generator, plan: str, height: float, paint: Paint) -> Shape:
    """A column on a foot that stands on z = 0."""
    if plan == "all_in_one":
        blade = hull(box(0.035, 0.2, 0.04, 0.012).move(z=height), box(0.035, 0.3, 0.035, 0.012).move(x=-0.1))
        return (blade | box(0.38, 0.32, 0.035, 0.015).move(x=0.07)).paint(paint)
    column = box(0.06, rng.uniform(0.08, 0.15), height, 0.02).move(-0.01, 0, height / 2).paint(paint)
    if plan == "curved":
        legs = limb((0, 0, 0.03), (0.24, rng.uniform(0.22, 0.34), 0), 0.038, 0.026).mirror()
        return column | (legs | limb((0, 0, 0.03), (-0.18, 0, 0), 0.036, 0.026)).paint(paint)
    half = rng.uniform(0.2, 0.27)
    outline = pick(rng, circle(1, 20) * (0.19, half), oblong(0.32, 2 * half, 0.05))
    foot = extrude(outline, 0.045, 0.015).paint(paint) | extrude(0.85 * outline, 0.02).move(z=-0.02).paint(
        DARK
    )
    collar = box(0.08, 0.17, 0.04, 0.012).move(-0.01, 0, 0.035).paint(any_colour(rng, paint))
    return column | collar | foot.move(x=0.06)
