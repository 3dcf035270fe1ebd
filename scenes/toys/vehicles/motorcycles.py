"""Motorcycles: a tank, an engine and exhausts between two fat wheels. Their axles are at z = 0."""

import numpy as np

from lsme_env.scenes.modelling import Shape, ball, below, box, loft, rod, stripes, sweep, union
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.chassis import mudguard
from lsme_env.scenes.toys.vehicles.fittings import Livery, lens, livery, slab
from lsme_env.scenes.toys.vehicles.wheels import roller, spoked_wheel
from lsme_env.scenes.toys.workshop import pick

_REAR = -0.33
"""The x of the rear axle."""
_BEAM = "#fff3b0"


@toy("roadster", "sport", "chopper", "dirt", "scooter", "sidecar")
def motorcycle(rng: np.random.Generator, plan: str) -> Shape:
    """A motorbike, from a faired racer to a long-forked chopper."""
    paints = livery(rng, "red", "#26262b", "royalblue")
    bodies = {"sport": _sport, "chopper": _chopper, "dirt": _dirt, "scooter": _scooter}
    model = bodies.get(plan, _roadster)(rng, paints)
    if plan == "sidecar":
        model |= _sidecar(rng, paints)
    return model.scale(1, rng.uniform(1, 1.2), 1).turn(z=-18)


def _roadster(rng: np.random.Generator, paints: Livery) -> Shape:
    """An upright bike with mudguards, and perhaps panniers and a windscreen."""
    radius, front = rng.uniform(0.15, 0.175), rng.uniform(0.35, 0.4)
    head = np.array([front - 0.15, 0, rng.uniform(0.29, 0.33)])
    guard = mudguard(radius + 0.008, 0.11).turn(y=-12).paint(paints.main)
    parts = _wheels(rng, paints, radius, front) | guard.move(front) | guard.move(_REAR)
    parts |= _steering(rng, paints, front, head, 0.05) | _headlamp(rng, paints).move(*head).move(
        0.09, z=-0.04
    )
    parts |= _tank(rng, paints).move(0.06, z=0.24) | _seat(paints, -0.4, -0.04).move(z=0.21)
    parts |= _frame(paints, head) | _engine(paints, 12) | _exhaust(paints, rng.uniform(-0.05, 0.05))
    if rng.random() < 0.3:
        parts |= box(0.17, 0.07, 0.13, 0.025).move(-0.35, 0.105, 0.14).mirror().paint(paints.accent)
    if rng.random() < 0.4:
        parts |= _screen(paints).move(*head).move(0.025, z=0.05)
    return parts | box(0.06, 0.06, 0.04).move(-0.42, z=0.2).paint("#e0201c")


def _sport(rng: np.random.Generator, paints: Livery) -> Shape:
    """A racer in a fairing, with a raised tail."""
    radius, kick = rng.uniform(0.155, 0.175), rng.uniform(0.27, 0.34)
    head = np.array([0.21, 0, 0.29])
    nose = [
        (0.14, 0.1, 0.17, 0.3),
        (0.27, 0.11, 0.17, 0.35),
        (0.39, 0.07, 0.19, 0.29),
        (0.45, 0.02, 0.2, 0.23),
    ]
    flanks = slab(
        [(-0.12, -0.1), (0.16, -0.1), (0.17, 0.08), (0.3, 0.22), (0.06, 0.22), (0.04, 0.02)],
        0.21,
        0.04,
        0.025,
    )
    tail = [
        (-0.5, 0.02, kick - 0.01, kick + 0.02),
        (-0.33, 0.075, 0.19, kick + 0.01),
        (-0.2, 0.07, 0.14, 0.23),
    ]
    shell = (loft(nose) | flanks | loft([*tail, (0, 0.07, 0.1, 0.21)], 3)).paint(paints.main)
    shell = shell.paint(paints.second, stripes((-0.5, 0, 1), rng.uniform(0, 0.08), 0.06))
    lamp = lens(0.034, paints.dark, _BEAM).place(*shell.hit((0.3, 0, 0.24), (1, 0.55, 0.15))).mirror()
    screen = ball(0.11, 0.07, 0.06).turn(y=35).move(0.28, z=0.335).paint(paints.glass)
    parts = (
        shell | lamp | screen | _wheels(rng, paints, radius, 0.36) | _steering(rng, paints, 0.36, head, 0.03)
    )
    parts |= _tank(rng, paints).move(0.04, z=0.25) | _seat(paints, -0.28, -0.05).move(z=0.22)
    return parts | _frame(paints, head) | _engine(paints, 20).move(-0.04) | _exhaust(paints, 0.1)


def _chopper(rng: np.random.Generator, paints: Livery) -> Shape:
    """Long forks, high bars, a low seat with a backrest, and a V-twin."""
    radius, front = rng.uniform(0.15, 0.17), rng.uniform(0.48, 0.58)
    head = np.array([0.22, 0, 0.32])
    guard = mudguard(radius + 0.01, 0.13).turn(y=-10).move(_REAR).paint(paints.main)
    rest = rod((-0.38, 0, 0.16), (-0.45, 0, 0.36), 0.016).paint(paints.trim)
    rest |= box(0.04, 0.1, 0.11).turn(y=-18).move(-0.425, z=0.33).paint(paints.second)
    parts = _wheels(rng, paints, radius, front) | guard | pick(rng, rest, rest, Shape())
    parts |= _steering(rng, paints, front, head, rng.uniform(0.1, 0.17))
    parts |= _headlamp(rng, paints).move(*head).move(0.11, z=-0.02)
    parts |= _tank(rng, paints).turn(y=-17).move(0.06, z=0.245) | _seat(paints, -0.3, -0.04).turn(y=8).move(
        z=0.155
    )
    parts |= _frame(paints, head) | _engine(paints, 26, -26)
    return parts | _exhaust(paints, rng.uniform(-0.06, 0.08))


def _dirt(rng: np.random.Generator, paints: Livery) -> Shape:
    """A tall scrambler with beaks for mudguards, and a number board."""
    radius, head = rng.uniform(0.165, 0.19), np.array([0.22, 0, rng.uniform(0.37, 0.41)])
    beak = sweep([(0.19, 0, 0.2), (0.31, 0, 0.28), (0.5, 0, 0.27)], [0.016, 0.02, 0.012], flat=3.2)
    tail = sweep([(-0.15, 0, 0.24), (-0.35, 0, 0.28), (-0.52, 0, 0.34)], [0.025, 0.024, 0.012], flat=3)
    panel = slab([(-0.33, 0.27), (-0.16, 0.12), (0.02, 0.21), (0.13, 0.15), (0.2, 0.3)], 0.17, 0.025, 0.015)
    panel = panel.paint(paints.main).paint(paints.accent, stripes((1, 0, -0.8), (-0.28, -0.04), 0.06))
    board = box(0.04, 0.14, 0.13).paint(paints.second) | lens(0.04, paints.trim, _BEAM).turn(y=90).move(0.02)
    parts = (beak | tail).paint(paints.main) | panel | board.turn(y=-20).move(*head).move(0.05, z=-0.03)
    parts |= _wheels(rng, paints, radius, 0.38) | _steering(rng, paints, 0.38, head, 0.05)
    parts |= _tank(rng, paints).scale(0.8).move(0.09, z=0.3) | _seat(paints, -0.34, 0.04).move(z=0.285)
    return parts | _frame(paints, head) | _engine(paints, 10) | _exhaust(paints, 0.2)


def _scooter(rng: np.random.Generator, paints: Livery) -> Shape:
    """Small wheels under a bulbous tail, a footboard and a leg shield."""
    radius, wide = rng.uniform(0.11, 0.13), rng.uniform(0.12, 0.15)
    head = np.array([0.22, 0, rng.uniform(0.42, 0.47)])
    sections = [
        (-0.5, 0.03, 0.04, 0.09),
        (-0.42, 0.8 * wide, 0.03, 0.2),
        (-0.24, wide, 0.02, 0.25),
        (-0.06, 0.08, 0, 0.23),
    ]
    tail = loft(sections, 2.6).paint(paints.main).paint(paints.accent, stripes((0, 0, 1), 0.1, 0.03))
    bend = [(-0.12, 0, 0), (0.1, 0, 0), (0.19, 0, 0.1), (0.21, 0, 0.35)]
    shield = sweep(bend, [0.026, 0.026, 0.03, 0.024], flat=4.5)
    nose = loft([(0.2, 0.04, 0.04, 0.12), (0.33, 0.08, 0.05, 0.19), (0.46, 0.03, 0.07, 0.12)])
    column = rod((0.27, 0, 0.15), head, 0.045, 0.034)
    parts = tail | (shield | nose).paint(paints.main) | column.paint(paints.second)
    parts |= _wheels(rng, paints, radius, 0.34) | _seat(paints, -0.4, -0.06).move(z=0.26)
    parts |= _handlebar(rng, paints, 0.015).move(*head) | _headlamp(rng, paints).move(*head).move(0.06)
    if rng.random() < 0.5:
        parts |= box(0.14, 0.17, 0.12, 0.03).move(-0.46, z=0.29).paint(paints.accent)
    return parts | rod((-0.18, 0.06, 0.04), (-0.48, 0.11, 0), 0.028).paint(paints.trim)


def _sidecar(rng: np.random.Generator, paints: Livery) -> Shape:
    """A passenger's pod, on the left."""
    sections = [
        (-0.4, 0.05, 0, 0.12),
        (-0.3, 0.11, -0.07, 0.17),
        (0, 0.115, -0.08, 0.16),
        (0.22, 0.02, -0.01, 0.04),
    ]
    pod = loft(sections, 2.5).paint(pick(rng, paints.main, paints.accent))
    pod -= box(0.22, 0.15, 0.2).move(-0.18, z=0.15).paint(paints.dark)
    pod |= box(0.05, 0.14, 0.2).move(-0.27, z=0.13).paint(paints.second)
    wheel = spoked_wheel(0.11, 0.036, 4, 0.024, paints.dark, paints.trim).move(-0.2, -0.135, -0.035)
    strut = box(0.04, 0.3, 0.03).move(0, 0.16, 0).paint(paints.trim)
    return (pod | wheel | strut).scale(1, -1, 1).move(-0.05, 0.3, -0.02)


def _wheels(rng: np.random.Generator, paints: Livery, radius: float, front: float) -> Shape:
    tube, rim = rng.uniform(0.04, 0.05), pick(rng, paints.trim, paints.trim, paints.accent)
    wheel = spoked_wheel(radius, tube, pick(rng, 4, 4, 6), 0.026, paints.dark, rim)
    return wheel.move(front) | wheel.scale(1, 1.25, 1).move(_REAR)


def _steering(rng: np.random.Generator, paints: Livery, front: float, head: np.ndarray, rise: float) -> Shape:
    """Telescopic forks from the front axle to `head`, under a handlebar."""
    axle = np.array([front, 0, 0])
    leg = rod(axle, head, 0.016).paint(paints.trim) | rod(
        1.04 * axle - 0.04 * head, 0.6 * axle + 0.4 * head, 0.023
    ).paint(paints.accent)
    yoke = box(0.06, 0.15, 0.035).paint(paints.dark)
    return leg.move(y=0.058).mirror() | (yoke | _handlebar(rng, paints, rise)).move(*head)


def _handlebar(rng: np.random.Generator, paints: Livery, rise: float) -> Shape:
    elbow, end = (-0.03, 0.1, rise), (-0.07, 0.185, rise)
    half = rod((0, 0.02, 0), elbow, 0.015).paint(paints.trim) | rod((-0.022, 0.083, rise), end, 0.022).paint(
        paints.dark
    )
    if rng.random() < 0.35:
        glass = (-0.02, 0.14, rise + 0.08)
        half |= (rod(elbow, glass, 0.008) | roller(0.028, 0.014).turn(z=90).move(*glass)).paint(paints.trim)
    return half.mirror()


def _headlamp(rng: np.random.Generator, paints: Livery) -> Shape:
    return lens(rng.uniform(0.048, 0.06), paints.trim, _BEAM, 0.11).turn(y=90)


def _screen(paints: Livery) -> Shape:
    return roller(0.085, 0.016).turn(z=90).move(z=0.035).turn(y=-20).paint(paints.glass)


def _tank(rng: np.random.Generator, paints: Livery) -> Shape:
    """A teardrop with a flash."""
    wide, high = rng.uniform(0.085, 0.105), rng.uniform(0.075, 0.1)
    sections = [
        (-0.15, 0.03, -0.04, 0.01),
        (-0.05, 0.85 * wide, -0.06, 0.75 * high),
        (0.07, wide, -0.06, high),
    ]
    tank = loft([*sections, (0.15, 0.035, -0.02, 0.05)]).paint(paints.main)
    return tank.blush(paints.accent, pick(rng, stripes((0, 1, 0), 0, 0.04), below(0)), fade=0.02)


def _seat(paints: Livery, back: float, front: float) -> Shape:
    return box(front - back, 0.15, 0.065, 0.03).move((back + front) / 2).paint(paints.second.matte())


def _frame(paints: Livery, head: np.ndarray) -> Shape:
    """The tubes round the engine, the side covers, and the sprung rear fork."""
    tubes = rod(head, (0.12, 0, -0.05), 0.02) | rod(head, (-0.16, 0, 0.15), 0.024)
    arm = rod((-0.08, 0.06, -0.01), (_REAR - 0.02, 0.055, 0), 0.022)
    spring = rod((_REAR, 0.07, 0), (-0.23, 0.06, 0.2), 0.019).paint(paints.accent)
    cover = slab([(-0.24, 0.21), (-0.14, 0.03), (-0.07, 0.03), (-0.05, 0.21)], 0.125).paint(paints.main)
    return (tubes | arm.mirror()).paint(paints.dark) | spring.mirror() | cover


def _engine(paints: Livery, *leans: float) -> Shape:
    """A crankcase, and a finned cylinder at each angle from upright."""
    case = box(0.24, 0.14, 0.11).paint(paints.dark) | roller(0.052, 0.19, 8).paint(paints.trim)
    fins = union(box(0.1, 0.14, 0.024).move(z=z) for z in (0.095, 0.14)).paint(paints.trim)
    barrel = fins | box(0.07, 0.1, 0.17).move(z=0.09).paint(paints.dark)
    return (case | union(barrel.turn(y=lean) for lean in leans)).move(0.01, z=-0.01)


def _exhaust(paints: Livery, height: float) -> Shape:
    """A pipe down the left side, whose silencer ends at `height`."""
    elbow, end = (-0.16, 0.105, -0.06 + 0.5 * max(height, 0)), (-0.46, 0.12, height)
    path = [(0.03, 0.03, 0.08), (0.12, 0.085, 0.01), (0.05, 0.1, -0.06), elbow, end]
    return sweep(path, [0.017, 0.017, 0.017, 0.024, 0.034], blunt=True).paint(paints.trim)
