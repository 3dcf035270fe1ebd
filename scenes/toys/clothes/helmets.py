"""Helmets: hard shells with visors, guards, vents and straps."""

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    below,
    beyond,
    box,
    colour,
    cylinder,
    extrude,
    hull,
    lathe,
    natural,
    ring,
    rod,
    rounded,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.clothes.trimmings import plume
from lsme_env.scenes.toys.faces import INK, button, line
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, facing, hardware, pick, star, stud, symmetric

_PADDING = colour("#2d2a2e").matte("cloth")


@toy("motorbike", "football", "knight", "bicycle", "viking", "spartan")
def helmet(rng: np.random.Generator, plan: str) -> Shape:
    """A padded shell for sport or for battle."""
    paint = enamel(rng)
    accent = any_colour(rng, paint).glossy()
    build = {
        "motorbike": _motorbike,
        "football": _football,
        "knight": _knight,
        "bicycle": _bicycle,
        "viking": _viking,
        "spartan": _spartan,
    }[plan]
    return (
        build(rng, paint, accent)
        .scale(rng.uniform(0.98, 1.1), 1, rng.uniform(0.94, 1.06))
        .turn(z=rng.uniform(0, 12))
    )


def _skull(depth: float, taper: float, peak: float = 0.4) -> Shape:
    """A solid dome of radius 0.4 over z = 0, which carries on down for `depth` to the radius `taper`."""
    knots = [(taper, -depth), (0.4, 0), (0.35, 0.2), (0.2, 0.87 * peak), (0, peak)]
    return lathe(spline(knots), 24)


def _hollowed(shell: Shape, depth: float) -> Shape:
    cavity = lathe([(0.26, -depth - 0.2), (0.28, -depth), (0.34, -0.02), (0.27, 0.2), (0, 0.31)], 16)
    return shell - cavity.paint(_PADDING)


def _cutter(side_view: ArrayLike, paint: Paint) -> Shape:
    """A prism right across the helmet, with a rounded outline of (x, z) points."""
    return extrude(rounded(side_view, 0.07), 1.2).turn(x=90).paint(paint)


def _striped(rng: np.random.Generator, shell: Shape, accent: Paint) -> Shape:
    centres, width = pick(rng, ([0.0], 0.15), ([-0.075, 0.075], 0.07), ([-0.13, 0.0, 0.13], 0.05))
    return shell.paint(accent, stripes((0, 1, 0), centres, width))


def _motorbike(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A full-face helmet, with its visor down or up."""

    def jut(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, ...]:
        return x + 0.9 * np.maximum(x, 0) * np.maximum(-z, 0), y, z

    solid = _skull(0.36, 0.33)
    window = [(0, 0.12), (0.6, 0.2), (0.6, -0.17), (0.08, -0.1)]
    visor = (solid.scale(1.06) & _cutter(window, accent)) - solid.scale(0.97)
    visor = visor.paint(any_colour(rng, paint).mix("black", 0.55).glossy())
    visor = visor.paint("#dfeaf2", stripes((0, 1, -0.5), [0.14], 0.035) & beyond((1, 0, 0), 0.25))
    shell = _hollowed(_striped(rng, solid.paint(paint), accent), 0.36) - _cutter(
        [(x + 0.04, 0.85 * z) for x, z in window], _PADDING
    )
    hinges = stud(0.06, 0.04, accent).place((0.03, 0.395, 0.02), (0, 1, 0)).mirror()
    vents = union(box(0.05, 0.03, 0.09, 0.01).move(0.355, 0, -0.25).turn(z=angle) for angle in (-11, 0, 11))
    shell |= vents.paint(INK) | ring(0.305, 0.044).move(z=-0.36).paint(_PADDING)
    return shell.warp(jut) | hinges | visor.turn(y=pick(rng, 0, 0, -30))


def _football(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """An open-faced shell with ear holes and a cage."""
    solid = _skull(0.34, 0.34).paint(paint)
    badge = extrude(star(0.11), 0.05).paint(accent).place(*solid.hit((-0.05, 0, 0), (0, 1, 0.35)))
    shell = _hollowed(_striped(rng, solid, accent), 0.34)
    shell -= _cutter([(0.1, 0.1), (0.6, 0.14), (0.6, -0.5), (0.2, -0.5)], _PADDING) | _cutter(
        [(-0.6, -0.2), (-0.15, -0.24), (0, -0.5), (-0.6, -0.5)], _PADDING
    )
    ear = stud(0.045, 0.012, INK).place(*solid.hit((0, 0, -0.16), (0, 1, 0)))
    cage = Shape()
    for root, z, reach in ((-0.1, -0.1, 0.52), (-0.2, -0.23, 0.53), (-0.28, -0.37, 0.47)):
        half = np.array([(0.1, 0.36 + 0.1 * root, root), (0.38, 0.26, z), (reach, 0, z)])
        cage |= sweep(np.concatenate([half, half[1::-1] * (1, -1, 1)]), 0.022, blunt=True)
    cage |= sweep([(0.49, 0.12, -0.1), (0.5, 0.12, -0.23), (0.445, 0.12, -0.37)], 0.02).mirror()
    return shell | (badge | ear).mirror() | cage.paint(any_colour(rng, paint))


def _knight(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A closed helm with a slotted beak and a plume."""
    shell = _skull(0.38, 0.3, 0.46) | lathe([(0.42, -0.5), (0.41, -0.46), (0.29, -0.35)], 24)
    shell = _hollowed(shell.paint(paint), 0.38).paint(
        INK, stripes((0, 0, 1), 0.075, 0.09) & beyond((1, 0, 0), 0.14)
    )
    beak = rng.uniform(0.5, 0.6)
    half = [
        (0, 0.43, 0.05),
        (0, 0.41, -0.1),
        (0.28, 0.33, 0.02),
        (0.22, 0.28, -0.28),
        (0.46, 0, 0.02),
        (beak, 0, -0.1),
        (0.38, 0, -0.33),
    ]
    visor = hull(half, np.multiply(half, (1, -1, 1)), crease_deg=25).paint(
        pick(rng, paint.mix("white", 0.25), accent)
    )
    slots = union(box(0.5, 0.035, 0.15).move(0.5, y, -0.14) for y in (0.05, 0.13, 0.21)).mirror()
    visor = _hollowed(visor, 0.38) - (slots - _skull(0.38, 0.3).scale(1.01)).paint(INK)
    brow = line(shell, (0, 0, 0.14), [(np.cos(a), np.sin(a), 0) for a in np.linspace(-1.5, 1.5, 7)], 0.025)
    hinges = stud(0.06, 0.05, hardware(rng)).place((0.02, 0.4, 0.02), (0, 1, 0)).mirror()
    feather = plume(rng.uniform(0.4, 0.55), accent).move(z=0.47) | cylinder(0.06, 0.1).move(z=0.42).paint(
        paint
    )
    return shell | visor | brow.paint(accent) | hinges | feather


def _bicycle(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A vented half shell with a chin strap."""
    solid = _skull(0.06, 0.39, 0.36).paint(paint).paint(accent, below(0.03))
    vent = ball(0.11, 0.036, 0.05).paint(INK.matte())
    aims = [(x, y, 1) for x in (-1.1, 0, 1.1) for y in (-0.75, 0, 0.75)] + [(1, y, 0.4) for y in (-0.3, 0.3)]
    vents = Shape()
    for aim in aims:
        point, normal = solid.hit((0, 0, 0), aim)
        vents |= vent.turn(
            x=-np.degrees(np.arcsin(normal[1])), y=np.degrees(np.arctan2(normal[0], normal[2]))
        ).move(*point)
    shell = _hollowed(solid, 0.06) - vents
    tail = rng.uniform(0.3, 0.9)
    shell = shell.warp(lambda x, y, z: (1.12 * x - tail * np.minimum(x, 0) ** 2, y, z))
    webbing = any_colour(rng, paint).mix("black", 0.4).matte("cloth")
    straps = union(rod((x, 0.31, -0.03), (0.05, 0.27, -0.3), 0.024) for x in (-0.2, 0.24))
    straps |= sweep([(0.05, 0.27, -0.28), (0.08, 0.19, -0.43), (0.1, 0, -0.5)], 0.026)
    return (
        shell | straps.mirror().paint(webbing) | box(0.08, 0.13, 0.07, 0.015).move(0.1, 0, -0.5).paint(accent)
    )


def _viking(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A riveted cap with horns and a nose guard."""
    solid = _skull(0.08, 0.4, rng.uniform(0.42, 0.52)).paint(paint)
    ribs = solid.scale(1.04) & (box(1, 0.1, 0.7) | box(0.1, 1, 0.7)).move(z=0.33)
    bands = (
        ribs
        | cylinder(0.425, 0.13).move(z=-0.1)
        | facing(symmetric([(0, -0.36), (0.06, -0.3), (0.04, -0.14), (0.13, -0.06), (0, -0.06)]), 0.04).move(
            x=0.4
        )
    )
    rivets = button(0.026, 0.022, 6).place((0.422, 0, -0.035), (1, 0, 0)).around(12).paint(hardware(rng))
    rise = rng.uniform(0.45, 0.62)
    horn = sweep(
        [(0, 0.33, 0.14), (0, 0.54, 0.2), (0.02, 0.65, 0.7 * rise), (0.04, 0.6, rise + 0.05)],
        [0.105, 0.09, 0.055, 0.012],
        blunt=True,
    )
    socket = ring(0.1, 0.024).place((0, 0.39, 0.15), (0, 1, 0.25)).paint(accent)
    horns = (horn.paint(natural(rng, "ivory").mix("white", 0.3)) | socket).mirror()
    return (_hollowed(solid | bands.paint(accent), 0.08) | rivets | horns).turn(z=15)


def _spartan(rng: np.random.Generator, paint: Paint, accent: Paint) -> Shape:
    """A helm with cheek plates, eye holes and a brush of a crest."""
    half = [
        (0, -0.18),
        (0.035, -0.15),
        (0.04, 0.04),
        (0.18, 0.09),
        (0.28, 0.02),
        (0.2, -0.07),
        (0.1, -0.1),
        (0.08, -0.6),
        (0, -0.6),
    ]
    shell = _hollowed(
        _skull(0.48, 0.37).paint(paint).paint(paint.mix("black", 0.3), stripes((0, 0, 1), 0.17, 0.04)), 0.48
    )
    shell -= facing(symmetric(half), 0.5).move(x=0.4).paint(_PADDING) | _cutter(
        [(-0.6, -0.34), (-0.05, -0.26), (0.12, -0.6), (-0.6, -0.6)], paint
    )
    angles = np.radians(np.linspace(50, 185, 21))
    arc = np.column_stack([np.cos(angles), np.sin(angles)])
    bristles = np.resize([1, 0.96], 21)[:, None] * rng.uniform(0.64, 0.76) * arc
    crest = extrude(np.concatenate([bristles, 0.42 * arc[::-2]]), 0.11).paint(accent.matte("fur"))
    mount = extrude(np.concatenate([0.47 * arc[::2], 0.36 * arc[::-2]]), 0.14).paint(hardware(rng))
    return shell | (crest | mount).turn(x=90)
