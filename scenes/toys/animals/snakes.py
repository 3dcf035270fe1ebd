"""Snakes."""

import numpy as np

from lsme_env.scenes.modelling import Shape, ball, beyond, lathe, spots, stripes
from lsme_env.scenes.toys.animals.hides import Hide, any_hide
from lsme_env.scenes.toys.animals.reptile_parts import forked_tongue, jawed_head
from lsme_env.scenes.toys.animals.spine import Spine
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick


@toy("coiled", "slithering", "cobra", "rattler", "looped")
def snake(rng: np.random.Generator, plan: str) -> Shape:
    """A long, patterned body in coils or waves, and a flicking tongue."""
    u = rng.uniform
    hide = any_hide(rng, "#4fa33f", "#b89a4e", "#d9b92f", "#b8452f", grain="scales")
    girth = u(0.052, 0.068) * (1.15 if plan == "slithering" else 1)
    if plan == "slithering":
        path = _waves(rng, girth)
    else:
        path = _loop(rng, girth) if plan == "looped" else _coils(rng, plan, girth)
    travelled = np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())
    radii = girth * np.interp(travelled / travelled[-1], (0, 0.1, 0.3, 0.8, 1), (0.28, 0.65, 1, 1, 0.85))
    spine = Spine(np.column_stack([path, radii]), int(np.clip(travelled[-1] / 0.048, 44, 72)), 10)
    body = spine.body(hide, pick(rng, "bands", "bands", "diamonds", "diamonds", "tiger", "lines"))

    snout, fangs = u(1.45, 1.75), plan in ("cobra", "rattler") and u() < 0.6
    head = jawed_head(rng, hide, snout, u(0.5, 0.7), u(28, 42) if fangs else u(2, 8), int(fangs))
    head |= forked_tongue(0.1 * snout + u(0.08, 0.12)).turn(y=10 * fangs).move(0.02, 0, -0.045)
    head = head.scale(1, 1.05, 0.8).scale(u(0.88, 1.12)).turn(y=u(-10, 5), z=u(-20, 15))
    if plan == "cobra":
        body |= _hood(rng, hide).move(*path[-3] + (-0.005, 0, 0.04))
    if plan == "rattler":
        beads = [
            (r * (1 - 0.09 * i), 0.036 * i + z) for i in range(4) for r, z in ((0.022, 0), (0.042, 0.018))
        ]
        rattle = lathe([*beads, (0, 0.16)], 8, crease_deg=90).paint(hide.belly)
        body |= spine.mount(rattle.turn(y=-90), 0.004, 0)
    whole = body | head.move(*spine.neck + np.array([0.02, 0, 0.015]))
    return whole.turn(z=-35) if plan in ("slithering", "looped") else whole


def _coils(rng: np.random.Generator, plan: str, girth: float) -> np.ndarray:
    """A path that winds up a cone, and rears from the middle."""
    u = rng.uniform
    turns = {"coiled": u(2.1, 2.7), "cobra": u(1.2, 1.6)}.get(plan, u(1.5, 1.9))
    left = np.linspace(turns, 0, int(8 * turns) + 1)
    spread, climb = (0.7 * girth, 1.65 * girth) if plan == "coiled" else (1.55 * girth, 0.9 * girth)
    radii, angles = u(0.125, 0.15) + spread * left, np.radians(145) + 2 * np.pi * left
    coils = np.column_stack([radii * np.cos(angles), radii * np.sin(angles), climb * (turns - left)])
    heading = coils[0] - coils[1]
    tip = coils[0] + 0.6 * heading + coils[0] * 0.2 + (0, 0, 0.08 if plan == "rattler" else 0)
    tail = [tip + 0.1 * heading + (0, 0, 0.14), tip] if plan == "rattler" else [tip]
    top, rise = coils[-1, 2], u(0.46, 0.56) if plan == "cobra" else u(0.27, 0.4)
    neck = [
        (-0.02, 0.05, top + 0.07),
        (0.03, 0.01, top + 0.42 * rise),
        (0.01, 0, top + 0.65 * rise),
        (0.01, 0, top + 0.86 * rise),
        (0.06, 0, top + rise),
    ]
    return np.concatenate([tail, coils, neck]) * (1, pick(rng, -1, 1), 1)


def _waves(rng: np.random.Generator, girth: float) -> np.ndarray:
    """A path that winds from side to side over the floor."""
    u = rng.uniform
    along = np.linspace(1, 0, 33)
    angles = np.radians(u(92, 108)) * np.sin(2 * np.pi * u(1.4, 1.8) * along) * pick(rng, -1, 1)
    path = 0.064 * np.column_stack([np.cos(angles), np.sin(angles), 0 * along]).cumsum(axis=0)[::2]
    rise = girth + u(0.26, 0.42)
    return np.concatenate(
        [path, path[-1] + np.array([(0.09, 0, 0.25 * rise), (0.12, 0, 0.7 * rise), (0.18, 0, rise)])]
    )


def _loop(rng: np.random.Generator, girth: float) -> np.ndarray:
    """A path that crosses over itself, and rears up."""
    u = rng.uniform
    flat = [
        (-0.5, 0.3), (-0.42, 0.12), (-0.22, 0.1), (-0.02, 0.02), (0.08, -0.16), (-0.03, -0.33),
        (-0.22, -0.3), (-0.26, -0.1), (-0.18, 0.1), (-0.08, 0.27), (0.1, 0.29), (0.2, 0.16),
    ]  # fmt: skip
    heights = girth * np.array([0, 0, 0, 0, 0, 0, 0, 0.7, 1.6, 0.6, 0, 0.3])
    rise = u(0.3, 0.46)
    neck = [(0.27, 0.08, 0.4 * rise), (0.28, 0.06, 0.8 * rise), (0.34, 0.06, rise)]
    return np.concatenate([np.column_stack([flat, heights]), neck]) * (
        u(0.9, 1.1),
        pick(rng, -1, 1) * u(0.9, 1.1),
        1,
    )


def _hood(rng: np.random.Generator, hide: Hide) -> Shape:
    """A cobra's spread neck, barred in front and with eye spots behind."""
    width = rng.uniform(0.14, 0.18)
    front = spots((0.06, 0, 0), 0.8 * width, (0.5, 1, 0.19 / width))
    hood = ball(0.04, width, 0.19).paint(hide.main).paint(hide.belly, front)
    hood = hood.paint(hide.trim, front & stripes((0, 0, 1), [-0.07, 0, 0.07], 0.025))
    hood = hood.paint(
        hide.trim, spots([(-0.03, y, 0.03) for y in (-0.09, 0.09)], 0.04) & ~beyond((1, 0, 0), 0)
    )
    return hood.warp(lambda x, y, z: (x + 1.5 * y * y, y * (1 + 1.3 * z), z))
