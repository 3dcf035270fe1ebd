"""What aircraft share: wings, tails, blades, engines and undercarriages."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, ball, beyond, facets, lathe, rod, skin, stripes, union
from lsme_env.scenes.toys.vehicles.chassis import wheel
from lsme_env.scenes.toys.vehicles.fittings import Livery, pane

_AEROFOIL = np.array(
    [(0.5, 0), (0.4, 0.38), (0.1, 0.5), (-0.5, 0.14), (-0.5, -0.14), (0.1, -0.5), (0.4, -0.38)]
)
_STATIONS = ((0, 1), (0.4, 1), (0.7, 1), (0.82, 1), (0.92, 0.85), (0.98, 0.58), (1, 0.3))
"""Fractions of the span, and how much of its chord a wing keeps there as its tip rounds off."""


def wing(
    paints: tuple[Paint, Paint],
    span: float,
    chord: float,
    taper: float = 0.7,
    sweep: float = 0.0,
    thickness: float = 0.035,
) -> Shape:
    """A wing from the origin along +y, with a band near its tip, which lies `sweep` behind its root."""
    rings = []
    for along, fullness in _STATIONS:
        x = _AEROFOIL[:, 0] * chord * (1 + (taper - 1) * along) * fullness - sweep * along
        z = _AEROFOIL[:, 1] * thickness * (0.4 + 0.6 * fullness)
        # The root crosses y = 0, so that a mirrored pair overlaps.
        rings.append(np.column_stack([x, np.full_like(x, along * (span + 0.004) - 0.004), z]))
    return (
        skin(rings).paint(paints[0]).paint(paints[1], facets(lambda x, y, z: np.abs(y / span - 0.76) < 0.06))
    )


def fin(paints: Livery, height: float, chord: float, sweep: float) -> Shape:
    """An upright fin, rooted at the origin."""
    return wing((paints.second, paints.accent), height, chord, 0.55, sweep, 0.032).turn(x=90)


def tailplane(paints: Livery, span: float, chord: float, sweep: float = 0.03) -> Shape:
    """A small pair of level wings."""
    return wing((paints.second, paints.accent), span, chord, 0.7, sweep, 0.028).mirror()


def rotor(paint: Paint, tips: Paint, blades: int, radius: float, chord: float) -> Shape:
    """Paddles around z on a domed hub."""
    section = np.array([(0.5, 0), (0.2, 0.011), (-0.5, 0.004), (-0.5, -0.004), (0.2, -0.011)])
    stations = ((0.02, 0.4), (0.3, 0.9), (0.8, 1), (0.95, 0.85), (1, 0.45))
    blade = skin([[(x * chord * width, along * radius, z) for x, z in section] for along, width in stations])
    blade = blade.paint(paint).paint(tips, facets(lambda x, y, z: y > 0.8 * radius))
    hub = 0.014 + 0.33 * chord
    cap = lathe([(hub, -0.025), (hub, 0.018), (0.65 * hub, 0.9 * hub), (0, 1.2 * hub)], 8)
    return blade.turn(y=10).around(blades) | cap.paint(tips)


def propeller(rng: np.random.Generator, paints: Livery, radius: float) -> Shape:
    """An airscrew at the origin that faces +x."""
    paint = (paints.dark, paints.trim, paints.second)[rng.integers(3)]
    return (
        rotor(paint, paints.accent, int(rng.integers(2, 5)), radius, 0.33 * radius)
        .turn(z=rng.uniform(0, 180))
        .turn(y=90)
    )


def jet(paints: Livery, radius: float, length: float) -> Shape:
    """An engine pod along x, centred on the origin, with a dark intake."""
    profile = [(0.55, -0.5), (1, 0), (1, 0.36), (0.8, 0.5), (0, 0.42)]
    pod = lathe(np.multiply(profile, (radius, length)), 10).paint(paints.accent)
    pod = pod.paint(paints.trim, facets(lambda x, y, z: z > 0.37 * length))
    return pod.paint(
        paints.dark, facets(lambda x, y, z: (np.hypot(x, y) < 0.7 * radius) & (np.abs(z) > 0.4 * length))
    ).turn(y=90)


def undercarriage(
    rng: np.random.Generator,
    paints: Livery,
    main: tuple[float, float, float],
    third: tuple[float, float],
    radius: float,
) -> Shape:
    """A pair of wheels at (x, ±y, z) and a smaller one at (x, z), on legs that rise to z = 0."""
    x, y, z = main
    tyre = wheel(rng, paints, radius, 0.7 * radius)
    leg = rod((x, 0.3 * y, 0), (x, y - 0.012, z), 0.016).paint(paints.trim)
    lone = rod((0, 0, -third[1]), (0, 0, 0), 0.014).paint(paints.trim) | ball(
        0.7 * radius, 0.026, 0.7 * radius
    ).paint(paints.dark)
    return (tyre.move(*main) | leg).mirror() | lone.move(third[0], z=third[1])


def floats(paints: Livery, half_length: float, y: float, z: float) -> Shape:
    """A pair of pontoons on struts that rise to z = 0."""
    profile = [(0, -1), (0.035, -0.85), (0.052, -0.2), (0.052, 0.6), (0.032, 0.9), (0, 1)]
    pontoon = lathe(np.multiply(profile, (1, half_length)), 8).turn(y=90).move(0, y, z).paint(paints.accent)
    strut = rod((0.3 * half_length, 0.2 * y, 0), (0.38 * half_length, y, z), 0.014).paint(paints.trim)
    return (pontoon | strut.mirror("x")).mirror()


def portholes(body: Shape, paints: Livery, xs: np.ndarray, z: float, radius: float) -> Shape:
    """A row of windows down each side of a body."""
    return union(pane(radius, paints.glass).place(*body.hit((x, 0, z), (0, 1, 0))) for x in xs).mirror()


def painted(rng: np.random.Generator, body: Shape, paints: Livery, waist: float) -> Shape:
    """A fuselage with a contrasting belly, a line along it, or bands around its rear."""
    schemes = (
        beyond((0, 0, -1), -waist),
        stripes((0, 0, 1), waist, 0.035),
        stripes((1, 0, -0.4), (-0.2, -0.29), 0.045),
    )
    return body.paint(paints.main).paint(paints.second, schemes[rng.integers(len(schemes))])
