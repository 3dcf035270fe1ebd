"""A small vocabulary for modelling objects, in which a category reads as one short function.

Models are about 1 long, face +x, and have z up.
"""

from lsme_env.scenes.modelling.curves import circle, rounded, spline
from lsme_env.scenes.modelling.paints import Paint, any_colour, colour, natural, one_of
from lsme_env.scenes.modelling.primitives import (
    ball,
    box,
    cylinder,
    extrude,
    hull,
    lathe,
    limb,
    loft,
    ring,
    rod,
    skin,
    sweep,
)
from lsme_env.scenes.modelling.regions import (
    Region,
    above,
    below,
    beyond,
    facets,
    patches,
    region,
    spots,
    stripes,
)
from lsme_env.scenes.modelling.shape import Shape, union

ORIGIN = (0, 0, 0)

__all__ = [
    "ORIGIN", "Paint", "Region", "Shape", "above", "any_colour", "ball", "below", "beyond", "box", "circle", "colour",
    "cylinder", "extrude", "facets", "hull", "lathe", "limb", "loft", "natural", "one_of", "patches", "region", "ring",
    "rod", "rounded", "skin", "spline", "spots", "stripes", "sweep", "union",
]  # fmt: skip
