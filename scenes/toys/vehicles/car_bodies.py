"""The body plans of cars, each on its wheels."""

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    ball,
    beyond,
    box,
    colour,
    cylinder,
    lathe,
    loft,
    rod,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.vehicles.chassis import (
    arches,
    axles,
    bumper,
    cockpit,
    grille,
    lights,
    mudguard,
    wheel,
)
from lsme_env.scenes.toys.vehicles.fittings import Livery, cabin, glazed, lens, pilot, slab


def saloon(rng: np.random.Generator, paints: Livery) -> Shape:
    """A family car with a boot or a hatch: perhaps a taxi, a police car, or packed for a holiday."""
    half, width, radius = rng.uniform(0.4, 0.52), rng.uniform(0.42, 0.5), rng.uniform(0.1, 0.135)
    floor = radius * rng.uniform(0.55, 0.9)
    waist = 2 * radius + rng.uniform(0.05, 0.08)
    roof, nose = waist + rng.uniform(0.17, 0.24), waist - rng.uniform(0.01, 0.04)
    xs = np.array([-1, 1]) * (half - radius - 0.075)
    side = [(-half, floor), (half, floor), (half, nose), (0.15, waist), (-half, waist)]
    body = slab(side, width, rng.uniform(0.07, 0.12), 0.045).paint(paints.main)
    if rng.random() < 0.5:
        body = body.paint(paints.second, stripes((0, 0, 1), waist - 0.075, 0.035))

    hatch = rng.random() < 0.45
    back, front = -half + (0.06 if hatch else 0.2), half - rng.uniform(0.25, 0.31)
    rake = (rng.uniform(0.1, 0.3) if hatch else rng.uniform(0.3, 0.5), rng.uniform(0.3, 0.6))
    upper = paints.second if rng.random() < 0.4 else paints.main
    levels = (waist - 0.07, waist + 0.015, roof)
    top = cabin((back, front), levels, width - 0.06, upper, paints.glass, rake, 2, rng.uniform(0.05, 0.075))
    middle = (back + front + (rake[0] - rake[1]) * (roof - waist)) / 2
    mirror = ball(0.018, 0.04, 0.025).move(front - 0.03, width / 2 - 0.01, waist + 0.02).paint(upper)
    handle = box(0.05, 0.03, 0.018).move(middle + 0.05, width / 2 - 0.005, waist - 0.045).paint(paints.trim)
    return union(
        [
            body - arches(paints, xs, radius + 0.018, width / 2 - 0.08, radius),
            top,
            _roof_load(rng, paints).move(middle, z=roof),
            (mirror | handle).mirror(),
            lights(body, paints, width / 2 - 0.085, nose - 0.07, rng.uniform(0.04, 0.05)),
            grille(rng, paints, width - 0.27, 0.075).move(half - 0.017, z=nose - 0.085),
            *(bumper(paints, x, width / 2 - 0.05, floor + 0.03) for x in (0.012 - half, half - 0.012)),
            axles(wheel(rng, paints, radius, 0.09), paints, xs, width / 2 - 0.02, radius),
        ]
    )


def _roof_load(rng: np.random.Generator, paints: Livery) -> Shape:
    load = rng.integers(5)
    if load == 0:
        return box(0.06, 0.17, 0.09, 0.02).move(z=0.02).paint("#ffd21f")
    if load == 1:
        bar = box(0.07, 0.24, 0.07, 0.025).move(z=0.015).paint(colour("#e5261f").glossy())
        return bar.paint(colour("#1f6bf0").glossy(), beyond((0, 1, 0), 0))
    if load == 2:
        case = box(0.2, 0.24, 0.09, 0.025).move(z=0.035).paint(paints.accent.matte("cloth"))
        return case.paint(paints.dark, stripes((1, 0, 0), (-0.05, 0.05), 0.02))
    return Shape()


def _dome(x: float, y: float, z: float, sides: int) -> Shape:
    """The top half of an ellipsoid."""
    angles = np.linspace(0, np.pi / 2, sides // 4 + 2)
    return lathe(np.column_stack([np.cos(angles), np.sin(angles)]) * 0.2, sides).scale(5 * x, 5 * y, 5 * z)


def beetle(rng: np.random.Generator, paints: Livery) -> Shape:
    """A round little car with a domed roof and bulging wings."""
    half, side, radius = rng.uniform(0.37, 0.52), rng.uniform(0.2, 0.235), rng.uniform(0.1, 0.135)
    waist, dome = rng.uniform(0.26, 0.33), rng.uniform(0.21, 0.32)
    sections = [
        (-half, 0.5 * side, 0.1, 0.18),
        (-0.7 * half, 0.92 * side, 0.08, waist),
        (0.7 * half, 0.92 * side, 0.08, waist),
        (half, 0.4 * side, 0.11, 0.19),
    ]
    body = loft(sections, rng.uniform(2.8, 4.5)).paint(paints.main)
    if rng.random() < 0.35:
        body = body.paint(paints.accent, stripes((0, 1, 0), 0, 0.09))
    wing = _dome(1.55 * radius, 0.095, 1.45 * radius + 0.02, 10).move(z=-0.02)
    xs = np.array([-1, 1]) * (half - 1.6 * radius)
    wings = union(wing.move(x, side - 0.035, radius) for x in xs).mirror()
    body |= wings.paint(paints.second if rng.random() < 0.55 else paints.main)

    reach, lintel = half * rng.uniform(0.6, 0.68), 0.74 * dome
    door = slab([(0.013, 0.07), (0.64 * reach, 0.07), (0.36 * reach, lintel), (0.013, lintel)], 1, 0.024)
    screens = slab(
        [(-0.52 * side, 0.085), (0.52 * side, 0.085), (0.36 * side, lintel), (-0.36 * side, lintel)], 1
    )
    upper = paints.second if rng.random() < 0.4 else paints.main
    top = glazed(
        _dome(reach, 0.94 * side, dome, 16), door.mirror("x") | screens.turn(z=90), upper, paints.glass
    )
    step = box(xs[1] - xs[0] - 2 * radius - 0.02, 2 * side + 0.06, 0.025).move(z=0.1).paint(paints.dark)
    return union(
        [
            body,
            (top | _roof_load(rng, paints).scale(0.8).move(z=dome - 0.012)).move(-0.05, z=waist - 0.06),
            step,
            lights(body, paints, side - 0.045, 1.85 * radius, rng.uniform(0.042, 0.055)),
            *(bumper(paints, x, side - 0.01, 0.115, 0.023) for x in (-half, half)),
            axles(wheel(rng, paints, radius, 0.08), paints, xs, side + 0.025, radius - 0.015),
        ]
    )


def roadster(rng: np.random.Generator, paints: Livery) -> Shape:
    """A low sports car, open or under a fastback roof."""
    side, radius, waist = rng.uniform(0.21, 0.25), rng.uniform(0.1, 0.12), rng.uniform(0.27, 0.3)
    sections = [
        (-0.5, 0.75 * side, 0.1, waist - 0.05),
        (-0.33, side, 0.06, waist),
        (0.05, 0.96 * side, 0.06, waist),
        (0.32, side, 0.06, waist - 0.02),
        (0.47, 0.85 * side, 0.07, waist - 0.065),
        (0.52, 0.6 * side, 0.09, 0.17),
    ]
    body = loft(sections, rng.uniform(3.2, 4.5)).paint(paints.main)
    lamps = lights(body, paints, 0.62 * side, 0.185, 0.038)
    if rng.random() < 0.65:
        body = body.paint(paints.second, stripes((0, 1, 0), (-0.035, 0.035), 0.04))
    xs, hollows = (-0.3, 0.3), Shape()
    if rng.random() < 0.65:
        hollows = box(0.34, 1.5 * side, 0.3, 0.04).move(-0.07, z=waist + 0.05).paint(paints.dark)
        frame = box(0.022, 1.6 * side, 0.2, 0.01).paint(paints.trim)
        screen = frame | box(0.028, 1.6 * side - 0.04, 0.16).paint(paints.glass)
        top = screen.turn(y=-30).move(0.115, z=waist + 0.035) | cockpit(paints, -0.2, waist, 0.72 * side)
    else:
        levels = (waist - 0.06, waist + 0.005, waist + 0.14)
        top = cabin((-0.36, 0.19), levels, 1.55 * side, paints.main, paints.glass, (1.3, 0.9), 1, 0.08)
    if rng.random() < 0.5:
        top |= _spoiler(paints, side, 0.09).move(-0.43, z=waist + 0.05)
    return union(
        [
            body - (hollows | arches(paints, xs, radius + 0.015, side - 0.08, radius)),
            top,
            lamps,
            grille(rng, paints, 0.95 * side, 0.06).move(0.505, z=0.125),
            rod((-0.4, 0.07, 0.1), (-0.53, 0.07, 0.1), 0.02).mirror().paint(paints.trim),
            axles(wheel(rng, paints, radius, 0.1), paints, xs, side - 0.025, radius),
        ]
    )


def _spoiler(paints: Livery, half_width: float, height: float) -> Shape:
    blade = box(0.11, 2 * half_width, 0.024, 0.01).turn(y=10).paint(paints.second)
    plate = box(0.13, 0.022, 0.065, 0.01).move(y=half_width).paint(paints.accent)
    post = box(0.04, 0.022, height).move(0.01, 0.05, -height / 2).paint(paints.dark)
    return blade | (plate | post).mirror()


def vintage(rng: np.random.Generator, paints: Livery) -> Shape:
    """An upright old motor car with a narrow bonnet, running boards and a spare wheel."""
    side, radius = rng.uniform(0.17, 0.2), rng.uniform(0.115, 0.14)
    waist, dash, roof = rng.uniform(0.35, 0.39), rng.uniform(0.0, 0.14), rng.uniform(0.56, 0.65)
    tub = box(dash + 0.43, 2 * side, waist - 0.12, 0.045).move((dash - 0.43) / 2, z=waist / 2 + 0.06)
    bonnet = loft([(dash - 0.05, side - 0.025, 0.12, waist), (0.43, 0.105, 0.12, waist - 0.015)], 3.5)
    body = (tub | bonnet).paint(paints.main)
    if rng.random() < 0.7:
        levels = (waist - 0.06, waist + 0.02, roof)
        top = cabin(
            (-0.405, dash - 0.02), levels, 2 * side - 0.025, paints.main, paints.glass, (0, 0.08), 2, 0.03
        )
        top |= (
            box(dash + 0.46, 2 * side + 0.02, 0.045, 0.022)
            .move(dash / 2 - 0.205, z=roof)
            .paint(paints.second)
        )
    else:
        body -= (
            box(dash + 0.33, 2 * side - 0.06, 0.24, 0.02)
            .move(dash / 2 - 0.215, z=waist + 0.02)
            .paint(paints.dark)
        )
        top = box(0.022, 2 * side - 0.06, 0.2).move(dash - 0.03, z=waist + 0.06).paint(paints.trim)
        top |= box(0.028, 2 * side - 0.1, 0.12).move(dash - 0.03, z=waist + 0.08).paint(paints.glass)
        top |= cockpit(paints, dash - 0.3, waist, side - 0.03)
        hood = [(-0.3, side - 0.01, waist), (-0.41, 0.7 * side, waist + 0.02)]
        top |= sweep([*hood, *np.multiply(hood[::-1], (1, -1, 1))], 0.035).paint(paints.accent.matte("cloth"))

    track, guard = side + 0.04, mudguard(radius + 0.03, 0.12)
    board = box(0.56 - 2 * radius, 0.12, 0.026).move(0.02)
    wings = (guard.move(0.33) | guard.move(-0.29) | board).move(y=track - 0.012, z=radius + 0.01)
    lamp = lens(0.052, paints.trim, colour("#fff3b0").glossy(), 0.07).place(
        (0.47, 0.135, waist - 0.07), (1, 0, 0)
    )
    one_wheel = wheel(rng, paints, radius, 0.06)
    return union(
        [
            body,
            top,
            (wings.paint(paints.second if rng.random() < 0.6 else paints.dark.glossy()) | lamp).mirror(),
            grille(rng, paints, 0.2, waist - 0.13).move(0.435, z=waist / 2 + 0.055),
            one_wheel.scale(0.85).turn(z=90).move(-0.445, z=0.26),
            bumper(paints, 0.47, track, 0.13, 0.02),
            axles(one_wheel, paints, (-0.29, 0.33), track, radius + 0.005),
        ]
    )


def racer(rng: np.random.Generator, paints: Livery) -> Shape:
    """A single-seater with bare wheels: a winged wedge or an old cigar."""
    side, top, winged = rng.uniform(0.115, 0.15), rng.uniform(0.25, 0.3), rng.random() < 0.55
    nose = 0.045 if winged else 0.075
    sections = [
        (-0.5, 0.03, 0.13, 0.19),
        (-0.33, 0.85 * side, 0.06, top - 0.01),
        (-0.05, side, 0.05, top),
        (0.3, 0.8 * side, 0.06, top - (0.07 if winged else 0.02)),
        (0.5, nose, 0.075, 0.06 + 2 * nose),
    ]
    body = loft(sections, 2.5).paint(paints.main).paint(paints.second, stripes((0, 1, 0), 0, 0.06))
    badge = cylinder(0.05, 0.03).move(z=-0.024).paint("white") | box(0.055, 0.018, 0.02).paint(paints.dark)
    parts = [badge.place(*body.hit((0.22, 0, 0.15), (0, 0, 1))), pilot(rng, 0.07).move(-0.08, z=top + 0.055)]
    parts.append(ball(0.16, 0.055, 0.085).move(-0.27, z=top - 0.015).paint(paints.main))
    parts.append(ball(0.06, 0.075, 0.055).move(0.05, z=top - 0.01).paint(paints.glass))
    if winged:
        pod = box(0.3, 0.13, 0.11, 0.045).move(-0.01, side, 0.115).paint(paints.second)
        parts += [pod.mirror(), _spoiler(paints, 0.2, 0.19).move(-0.45, z=0.36)]
        parts.append(_spoiler(paints, 0.23, 0.02).move(0.48, z=0.085))
    else:
        pipe = sweep([(0.2, 0.6 * side, 0.2), (0.1, side + 0.01, 0.19), (-0.42, 0.9 * side, 0.21)], 0.02)
        parts += [
            pipe.mirror().paint(paints.trim),
            lens(0.068, paints.trim, paints.dark).place((0.5, 0, 0.14), (1, 0, 0)),
        ]
    radius = rng.uniform(0.115, 0.145)
    one_wheel = wheel(rng, paints, radius, 0.13 if winged else 0.075)
    parts.append(axles(one_wheel, paints, [-0.3], side + 0.09, radius))
    parts.append(axles(one_wheel.scale(0.85), paints, [0.3], side + 0.08, 0.85 * radius))
    return body | union(parts)
