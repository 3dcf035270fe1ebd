"""The body plans of airplanes. Each fuselage lies along the x axis."""

import numpy as np

from lsme_env.scenes.modelling import Shape, ball, beyond, box, cylinder, loft, rod, stripes, union
from lsme_env.scenes.toys.vehicles.airframe import (
    fin,
    floats,
    jet,
    painted,
    portholes,
    propeller,
    tailplane,
    undercarriage,
    wing,
)
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, lens, pilot


def _cabin_fuselage(rng: np.random.Generator, paints: Livery, radius: float) -> Shape:
    """A round-nosed tube with a windscreen and a row of windows, its tail swept up."""
    sections = [
        (-0.5, 0.15, 0.35, 0.7),
        (-0.3, 0.65, -0.4, 0.9),
        (-0.05, 1, -1, 1),
        (0.26, 1, -1, 1),
        (0.4, 0.78, -0.86, 0.62),
        (0.48, 0.42, -0.6, 0.14),
        (0.505, 0.08, -0.3, -0.16),
    ]
    body = loft(np.multiply(sections, (1, radius, radius, radius)))
    windows = portholes(
        body, paints, np.linspace(-0.18, 0.23, rng.integers(4, 7)), 0.32 * radius, 0.008 + 0.16 * radius
    )
    screen = stripes((0, 0, 1), 0.49 * radius, 0.46 * radius) & beyond((1, 0, 0), 0.32)
    return painted(rng, body, paints, -0.25 * radius).paint(paints.glass, screen) | windows


def _engine_fuselage(rng: np.random.Generator, paints: Livery, radius: float) -> Shape:
    """A tapering body behind a cowling and a propeller."""
    sections = [
        (-0.5, 0.15, 0.0, 0.45),
        (-0.15, 0.75, -0.68, 0.85),
        (0.15, 1, -1, 1),
        (0.28, 0.92, -0.92, 0.92),
    ]
    body = painted(rng, loft(np.multiply(sections, (1, radius, radius, radius))), paints, -0.2 * radius)
    cowl = cylinder(1.1 * radius, 0.13, radius * rng.uniform(0.8, 1.05), 0.025).turn(y=90).move(0.265)
    return (
        body | cowl.paint(paints.accent) | propeller(rng, paints, radius + rng.uniform(0.07, 0.11)).move(0.41)
    )


def _tail(rng: np.random.Generator, paints: Livery, z: float) -> Shape:
    height, chord = rng.uniform(0.18, 0.25), rng.uniform(0.19, 0.25)
    return (
        fin(paints, height, chord, rng.uniform(0.02, 0.07)) | tailplane(paints, rng.uniform(0.17, 0.23), 0.14)
    ).move(-0.42, z=z)


def airliner(rng: np.random.Generator, paints: Livery) -> Shape:
    """A passenger jet, slim or plump, with engines under its swept wings or beside its tail."""
    radius, span, sweep = rng.uniform(0.09, 0.16), rng.uniform(0.44, 0.55), rng.uniform(0.14, 0.25)
    side = wing((paints.second, paints.accent), span, rng.uniform(0.27, 0.34), 0.38, sweep)
    height, pod = radius + rng.uniform(0.13, 0.18), jet(paints, 0.055, 0.17)
    tail = fin(paints, height, 0.24, 0.13).move(-0.35, z=0.45 * radius)
    if rng.random() < 0.3:
        tail |= pod.move(-0.28, 0.7 * radius + 0.035, 0.35 * radius).mirror()
        tail |= tailplane(paints, 0.17, 0.12, 0.06).move(-0.465, z=0.45 * radius + 0.9 * height)
    else:
        tail |= tailplane(paints, 0.22, 0.15, 0.09).move(-0.39, z=0.45 * radius)
        for along in (0.48,) if radius > 0.115 else (0.38, 0.64):
            side |= pod.move(0.095 - sweep * along, span * along, -0.05)
    wings = side.turn(x=rng.uniform(3, 9)).move(0.07, z=-0.5 * radius).mirror()
    gear = undercarriage(rng, paints, (-0.04, 0.1, -radius - 0.03), (0.32, -radius - 0.04), 0.045)
    return _cabin_fuselage(rng, paints, radius) | wings | tail | gear


def biplane(rng: np.random.Generator, paints: Livery) -> Shape:
    """Two or three strutted wings and an open cockpit."""
    radius, span, chord = rng.uniform(0.105, 0.14), rng.uniform(0.42, 0.54), rng.uniform(0.2, 0.26)
    low, high = -0.7 * radius, radius + rng.uniform(0.07, 0.11)
    side = wing((paints.second, paints.accent), span, chord, rng.uniform(0.85, 1))
    wings = side.scale(0.92).move(0.13, z=low) | side.move(0.17, z=high)
    if rng.random() < 0.25:
        wings |= side.scale(0.96).move(0.15, z=(low + high) / 2)
    struts = union(rod((0.13 + x, 0.62 * span, low), (0.17 + x, 0.62 * span, high)) for x in (-0.05, 0.05))
    struts |= rod((0.17, 0.04, 0), (0.17, 0.08, high))
    seat = lens(0.08, paints.dark, paints.dark, 0.06).move(-0.06, z=0.8 * radius)
    crew = seat | pilot(rng, 0.06).move(-0.06, z=radius + 0.05)
    gear = undercarriage(rng, paints, (0.2, 0.15, -radius - 0.09), (-0.4, -0.06), rng.uniform(0.06, 0.078))
    body = _engine_fuselage(rng, paints, radius)
    return (
        body | (wings | struts.paint(paints.trim)).mirror() | crew | _tail(rng, paints, 0.25 * radius) | gear
    )


def monoplane(rng: np.random.Generator, paints: Livery) -> Shape:
    """One propeller, with a wing over a cabin or under a bubble canopy, on wheels or floats."""
    radius, span = rng.uniform(0.105, 0.145), rng.uniform(0.48, 0.58)
    colours = (paints.second, paints.accent) if rng.random() < 0.6 else (paints.main, paints.second)
    if rng.random() < 0.5:
        roof = radius + 0.095
        top = cabin(
            (-0.14, 0.24), (0.02, 0.8 * radius, roof), 1.45 * radius, paints.main, paints.glass, (0.9, 0.6), 2
        )
        strut = rod((0.08, 0.05, -0.05), (0.08, 0.55 * span, roof), 0.013).paint(paints.trim)
        side = wing(colours, span, 0.22, 0.85).move(0.06, z=roof) | strut
    else:
        top = (
            ball(0.17, 0.62 * radius, 0.105)
            .paint(paints.glass)
            .paint(paints.trim, stripes((1, 0, 0), 0.05, 0.02))
        )
        top = top.move(0.02, z=0.75 * radius)
        side = (
            wing(colours, span, rng.uniform(0.28, 0.34), 0.55, 0.02, 0.045)
            .turn(x=7)
            .move(0.1, z=-0.55 * radius)
        )
    if rng.random() < 0.4:
        gear = floats(paints, 0.3, 0.16, -radius - 0.1).move(0.1)
    else:
        gear = undercarriage(rng, paints, (0.2, 0.16, -radius - 0.08), (-0.4, -0.06), 0.065)
    return (
        _engine_fuselage(rng, paints, radius) | top | side.mirror() | _tail(rng, paints, 0.25 * radius) | gear
    )


def fighter(rng: np.random.Generator, paints: Livery) -> Shape:
    """A needle-nosed jet with delta or swept wings and one or two fins."""
    radius = rng.uniform(0.085, 0.125)
    sections = [
        (-0.45, 0.8, -0.7, 0.7),
        (-0.15, 1.1, -1, 1),
        (0.2, 0.9, -0.9, 0.9),
        (0.42, 0.5, -0.6, 0.35),
        (0.56, 0.1, -0.35, -0.15),
    ]
    body = painted(rng, loft(np.multiply(sections, (1, radius, radius, radius))), paints, -0.3 * radius)
    body = body.paint(paints.accent, beyond((1, 0, 0), 0.43))
    colours = (paints.second, paints.accent)
    if rng.random() < 0.5:
        side = wing(colours, rng.uniform(0.34, 0.42), 0.62, 0.16, 0.26).move(-0.1, z=-0.02)
        side |= wing(colours, 0.17, 0.15, 0.4, 0.08, 0.026).move(0.29, z=0.004)
    else:
        side = wing(colours, rng.uniform(0.4, 0.47), 0.34, 0.4, rng.uniform(0.14, 0.24)).move(0.0, z=-0.02)
        side |= wing(colours, 0.23, 0.18, 0.45, 0.12, 0.028).move(-0.35, z=0.004)
    side |= jet(paints, 0.052, 0.32).move(0.0, radius + 0.012, -0.025)
    rudder = fin(paints, rng.uniform(0.23, 0.29), 0.26, 0.15).move(-0.3, z=0.02)
    fins = rudder.turn(x=-18).move(y=0.04).mirror() if rng.random() < 0.5 else rudder
    canopy = ball(0.15, 0.62 * radius, 0.075).turn(y=6).move(0.2, z=0.7 * radius).paint(paints.glass)
    nozzle = lens(0.8 * radius, paints.trim, "darkorange", 0.08).place((-0.49, 0, 0), (-1, 0, 0))
    gear = undercarriage(rng, paints, (-0.14, 0.12, -radius - 0.04), (0.28, -radius - 0.05), 0.045)
    return body | side.mirror() | fins | canopy | nozzle | gear


def twin_prop(rng: np.random.Generator, paints: Livery) -> Shape:
    """A stout transport with a propeller on each straight wing."""
    radius, span = rng.uniform(0.11, 0.155), rng.uniform(0.52, 0.6)
    nacelle = ball(0.15, 0.058, 0.058).paint(paints.main) | propeller(rng, paints, 0.125).move(0.15)
    side = wing((paints.second, paints.accent), span, 0.26, 0.6, 0.02, 0.042) | nacelle.move(
        0.06, radius + 0.135, -0.015
    )
    wings = side.turn(x=3).move(0.07, z=radius * rng.choice([0.85, -0.55])).mirror()
    if rng.random() < 0.5:
        rudder = box(0.13, 0.026, 0.19, 0.012).turn(y=-10).move(-0.005, 0.21, 0.035).paint(paints.accent)
        tail = (tailplane(paints, 0.22, 0.14, 0) | rudder.mirror()).move(-0.42, z=0.6 * radius)
    else:
        tail = _tail(rng, paints, 0.6 * radius)
    gear = undercarriage(rng, paints, (-0.02, 0.13, -radius - 0.03), (0.33, -radius - 0.045), 0.055)
    return _cabin_fuselage(rng, paints, radius) | wings | tail | gear
