"""Sharks."""

import numpy as np

from lsme_env.scenes.modelling import Shape, above, below, box, limb, rod, union
from lsme_env.scenes.toys.animals.fins import arched, fleshy_fin, supple_body
from lsme_env.scenes.toys.animals.hides import GULLET, TOOTH, Hide, any_hide, spike
from lsme_env.scenes.toys.faces import eyes
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_BUILDS = {
    "white": ((0.16, 0.19), (34, 46), (0.27, 0.33)),
    "hammerhead": ((0.115, 0.14), (22, 30), (0.28, 0.36)),
    "pup": ((0.22, 0.27), (24, 38), (0.27, 0.34)),
    "thresher": ((0.125, 0.15), (22, 32), (0.46, 0.56)),
    "lunging": ((0.16, 0.2), (48, 60), (0.26, 0.32)),
}
"""The ranges of the body's radius, the jaws' gape in degrees, and the height of the tail."""


@toy(*_BUILDS)
def shark(rng: np.random.Generator, plan: str) -> Shape:
    """A pointed snout over rows of teeth, gill slits, a tall fin and an upright tail."""
    u = rng.uniform
    girth, gape, sickle = (u(*limits) for limits in _BUILDS[plan])
    hide = any_hide(rng, "slategray", "steelblue", "#55657a")
    profile = np.array(
        [
            (0, 0.18, -0.18, 0.2),
            (0.18, 0.42, -0.42, 0.48),
            (0.52, 0.92, -0.98, 1),
            (0.76, 0.9, -0.92, 0.88),
            (0.92, 0.55, -0.4, 0.58),
            (1.03, 0.08, 0.16, 0.3),
        ]
    )
    body = supple_body(profile * (1, girth, girth, girth)).paint(hide.main)
    body = body.paint(hide.belly, below(-0.08 * girth))

    details = (
        union(_gill(body, x, girth) for x in (0.58, 0.62, 0.66)).paint(hide.main.mix("black", 0.65)).mirror()
    )
    if plan == "hammerhead":
        bar = limb((0.98, 0, 0), (0.95, u(0.19, 0.24), 0), 0.07, 0.058).scale(1, 1, 0.75).paint(hide.main)
        bar = bar.blush(hide.belly, below(-0.025), 0.03).move(z=0.35 * girth)
        details |= bar.mirror() | eyes(rng, bar, (0.96, 0.17, 0.35 * girth), (0.6, 1, 0.2), 0.038)
    else:
        details |= eyes(rng, body, (0.84, 0, 0.3 * girth), (0.35, 1, 0.25), 0.014 + 0.14 * girth, hide.main)
    if u() < 0.3:
        details |= freckles(rng, body, 14, 0.02, above(0.55 * girth)).paint(hide.belly)
    whole = _bitten(body, girth, gape) | details | _fins(rng, hide, girth, sickle)

    slopes = (-15, 25, 38) if plan == "lunging" else (u(-18, 5), 8, u(10, 18))
    stroke = u(-0.5, 0.5)
    whole = whole.warp(lambda x, y, z: (x, y + stroke * np.minimum(x - 0.6, 0) ** 2, z))
    return arched(whole, (0, 0.5, 0.9), slopes).turn(z=-u(10, 28))


def _gill(body: Shape, x: float, girth: float) -> Shape:
    """An unpainted slit on the left flank."""
    top, middle, bottom = (
        body.hit((x - dx, 0, z * girth), (0, 1, 0))[0] for dx, z in ((0, 0.42), (0.012, 0.12), (0, -0.18))
    )
    return rod(middle, top, 0.008) | rod(middle + 0.1 * (middle - bottom), bottom, 0.008)


def _bitten(body: Shape, girth: float, gape_deg: float) -> Shape:
    """The body with a mouth cut into it, and teeth round both jaws."""
    hinge = np.array([0.74, 0, -0.25 * girth])
    block = box(0.8, 0.8, 0.5).paint(GULLET)
    roof = 3.0
    mouth = block.move(0.3, 0, -0.25).turn(y=-roof) & block.move(0.3, 0, 0.25).turn(y=gape_deg - roof)
    teeth = Shape()
    for pitch, sign, headings in ((roof, -1, (0, 15, 32, 52, 74)), (roof - gape_deg, 1, (10, 32, 56))):
        sin, cos = np.sin(np.radians(pitch)), np.cos(np.radians(pitch))
        for heading in np.radians(headings):
            outward = np.array([cos * np.cos(heading), np.sin(heading), sin * np.cos(heading)])
            size = (0.012 + 0.07 * girth) * (1 - 0.2 * heading)
            root = body.hit(hinge, outward)[0] - (1.1 * size) * outward
            tooth = spike(size, 1.9 * size, TOOTH, 4).place(
                root, sign * np.array([-sin, 0, cos]) + 0.2 * outward
            )
            teeth |= tooth.mirror() if heading else tooth
    return (body - mouth.move(*hinge)) | teeth


def _fins(rng: np.random.Generator, hide: Hide, girth: float, sickle: float) -> Shape:
    """Every fin, sometimes with dipped tips."""
    u = rng.uniform
    tips = hide.trim if u() < 0.4 else hide.main

    def fin(chord: float, span: float, rake: float) -> Shape:
        return fleshy_fin(chord, span, rake, hide.main).blush(tips, above(0.62 * span), 0.3 * span)

    dorsal = fin(u(0.26, 0.31), u(0.24, 0.31), u(0.1, 0.15)).move(0.5, 0, 0.85 * girth)
    tail = fin(0.17, sickle, 0.7 * sickle) | fin(0.15, u(0.17, 0.23), 0.13).turn(x=180)
    pectoral = fin(0.19, u(0.25, 0.33), 0.17).turn(x=-u(108, 125)).move(0.55, 0.7 * girth, -0.4 * girth)
    pelvic = fin(0.09, 0.09, 0.06).turn(x=-135).move(0.27, 0.3 * girth, -0.4 * girth)
    return (
        dorsal
        | tail.move(x=0.02)
        | fin(0.08, 0.075, 0.05).move(0.2, 0, 0.42 * girth)
        | (pectoral | pelvic).mirror()
    )
