"""Computer mice."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, above, below, beyond, box, cylinder, loft, stripes, union
from lsme_env.scenes.toys.gadgets.panels import DARK, behind, decal, dot, lead, legible, oblong, plastic, tile
from lsme_env.scenes.toys.gadgets.pictures import hue
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, pick, stud

_STATIONS = (-0.45, -0.4, -0.22, 0.03, 0.26, 0.41, 0.45)
_SHELLS = {
    "office": ((0.06, 0.15, 0.25, 0.25, 0.24, 0.17, 0.09), (0.07, 0.17, 0.29, 0.3, 0.22, 0.13, 0.08), 2.5),
    "gaming": ((0.08, 0.18, 0.28, 0.22, 0.26, 0.25, 0.22), (0.06, 0.15, 0.29, 0.3, 0.21, 0.11, 0.07), 3.0),
    "boxy": ((0.2, 0.26, 0.27, 0.27, 0.26, 0.25, 0.2), (0.16, 0.23, 0.27, 0.26, 0.21, 0.17, 0.12), 5.0),
    "travel": ((0.07, 0.18, 0.3, 0.34, 0.29, 0.17, 0.08), (0.07, 0.17, 0.3, 0.34, 0.27, 0.15, 0.08), 2.1),
    "sculpted": ((0.06, 0.16, 0.27, 0.25, 0.22, 0.17, 0.1), (0.08, 0.22, 0.38, 0.38, 0.26, 0.14, 0.08), 2.4),
}
"""Half-widths and heights at each station, and the squareness of the sections."""


@toy(*_SHELLS)
def pc_mouse(rng: np.random.Generator, plan: str) -> Shape:
    """A shell for the palm, with two buttons, a wheel between them and usually a cable."""
    case = pick(rng, plastic(rng), enamel(rng))
    trim = plastic(rng, case)
    widths, heights, squareness = _SHELLS[plan]
    half, tall = np.array(widths) * rng.uniform(0.92, 1.12), np.array(heights) * rng.uniform(0.88, 1.12)
    shell = loft(np.column_stack([_STATIONS, half, -0.45 * tall, tall]), squareness).paint(case)
    shell &= box(1.2, 1, 1).move(z=0.5).paint(trim)

    seam, waist, groove = rng.uniform(-0.08, 0.04), rng.uniform(0.05, 0.08), DARK.mix(legible(case), 0.15)
    buttons = beyond((1, 0, 0), seam) & above(waist)
    shell = shell.paint(pick(rng, trim, trim, case.mix("white", 0.45)), buttons)
    if rng.random() < 0.3:
        shell = shell.paint(plastic(rng, trim), buttons & beyond((0, 1, 0), 0))
    shell = shell.paint(
        groove, (stripes((0, 1, 0), 0, 0.026) & buttons) | (stripes((1, 0, 0), seam, 0.024) & above(waist))
    )
    shell = shell.paint(hue(rng.random()) if plan == "gaming" else trim.mix("black", 0.35), below(waist))

    parts = _wheel(rng, trim).place(*shell.hit((0.21, 0, 0), (0, 0, 1)))
    parts |= behind(_sole(rng, trim), 0)
    if plan in ("gaming", "sculpted"):
        thumb = box(0.045, 0.11, 0.05, 0.015).paint(legible(case))
        parts |= union(thumb.turn(z=90).place(*shell.hit((x, 0, 0.15), (0, 1, 0))) for x in (-0.13, 0.01))
        rest = loft(
            [(-0.36, 0.03, 0, 0.04), (-0.15, 0.16, 0, 0.1), (0.1, 0.14, 0, 0.08), (0.26, 0.03, 0, 0.04)]
        )
        rest = rest.move(y=0.2).paint(trim.matte())
        parts |= rest.mirror() if plan == "gaming" else rest
    if rng.random() < 0.6:
        parts |= stud(0.045, 0.006, trim).place(*shell.hit((-0.24, 0, 0), (0, 0, 1)))
    if plan not in ("travel", "sculpted") or rng.random() < 0.6:
        out, back = rng.uniform(0.64, 0.72), rng.uniform(0.15, 0.35)
        path = [
            (0.42, 0, 0.04),
            (0.56, 0, 0.04),
            (out, -0.15, 0.03),
            (out - 0.1, -0.38, 0.03),
            (back + 0.1, -0.46, 0.03),
            (back, -0.47, 0.03),
        ]
        parts |= lead(rng, np.array(path) * (1, pick(rng, -1, 1, 1), 1), 0.021)
    return (shell | parts).turn(y=12, z=rng.uniform(0, 15))


def _wheel(rng: np.random.Generator, buttons: Paint) -> Shape:
    """A ribbed wheel, half sunk in its slot."""
    radius = rng.uniform(0.075, 0.095)
    wheel = mould([(radius, -0.028), (radius, 0.028)], lobed(12, 0.1), 24).turn(x=90).move(z=-0.015)
    slot = box(2.6 * radius, 0.1, 0.06, 0.025).move(z=-0.022).paint(DARK)
    return slot | wheel.paint(pick(rng, plastic(rng, DARK), plastic(rng, buttons)))


def _sole(rng: np.random.Generator, trim: Paint) -> Shape:
    """Gliding pads, a label and the sensor."""
    pads = decal(oblong(0.06, 0.2, 0.02), legible(trim), 2).move(x=0.33).mirror("x")
    sensor = dot(0, 0, 0.09, DARK, 2) | cylinder(0.04, 0.016).paint("red")
    return pads | sensor | tile(0.19, 0, 0.1, 0.24, plastic(rng, trim))
