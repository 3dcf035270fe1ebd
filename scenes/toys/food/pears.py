"""Pears."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, above, beyond, box, lathe, natural, spline, spots, stripes
from lsme_env.scenes.toys.food.produce import calyx, crater, flesh_paint, peel_finish, pip, stalk_and_leaves
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles

_SKINS = ("#b5cc3e", "#d9d04a", "#93bd3c", "#c9964a")


@toy("plump", "halved", "slender", "bitten", "pair")
def pear(rng: np.random.Generator, plan: str) -> Shape:
    """A freckled pear with a stalk and leaves: plump, long-necked, cut open, bitten, or beside its half."""
    peel = peel_finish(rng, natural(rng, *_SKINS))
    flesh = flesh_paint(rng, peel)
    rise = rng.uniform(*{"plump": (0.34, 0.44), "slender": (0.52, 0.66)}.get(plan, (0.42, 0.58)))
    neck = rng.uniform(*{"plump": (0.18, 0.21), "slender": (0.135, 0.165)}.get(plan, (0.15, 0.19)))
    lean = rng.choice([-1, 1]) * rng.uniform(*((0.18, 0.36) if plan == "slender" else (0, 0.22)))
    body = _body(rng, neck, rise, peel)
    if plan != "halved":
        body |= freckles(rng, body, 22 if plan == "pair" else 44, 0.012).paint(peel.mix("#4a3018", 0.5))
    ends = stalk_and_leaves(rng).scale(rng.uniform(0.7, 0.9)).move(z=0.45 + rise) | calyx().move(z=0.04)

    if plan == "halved":
        body = _half(body, flesh, rise)
    elif plan == "bitten":
        for bearing in rng.uniform(-55, 55) + np.array([0, 150])[: rng.integers(1, 3)]:
            body -= crater(rng.uniform(0.26, 0.32), flesh).scale(0.78).turn(y=82, z=bearing).move(z=0.28)
    fruit = (body | ends).warp(lambda x, y, z: (x, y + lean * np.maximum(z - 0.35, 0) ** 2, z))
    if plan == "pair":
        half = _half(_body(rng, neck, rise, peel), flesh, rise) | ends
        side = rng.choice([-1, 1])
        fruit |= half.scale(0.85).turn(x=12 * side, y=-18).move(0.47, 0.3 * side)
    return fruit.turn(z=rng.uniform(15, 50))


def _body(rng: np.random.Generator, neck: float, rise: float, peel: Paint) -> Shape:
    """A round belly on z = 0, under a neck that is `rise` long."""
    belly = [(0, 0.04), (0.1, 0.005), (0.24, 0.04), (0.365, 0.16), (0.385, 0.32), (0.305, 0.48)]
    upper = [(neck + 0.03, 0.3), (neck, 0.6), (0.82 * neck, 0.86), (0.38 * neck, 1), (0, 0.98)]
    body = lathe(spline([*belly, *((r, 0.48 + rise * t) for r, t in upper)]), 26).paint(peel)
    cheek = peel.mix(natural(rng, "#e8702c", "#d9482c", "#f0c93a"), rng.uniform(0.4, 0.8))
    body = body.blush(cheek, beyond((*rng.normal(size=2), 0), 0.22), 0.45)
    return body.blush(peel.mix("#6b4423", 0.4), above(0.46 + rise), 0.25)


def _half(body: Shape, flesh: Paint, rise: float) -> Shape:
    """Cut down the middle, so that the core and pips face +x."""
    core = spots((0, 0, 0.29), 0.13, (1, 1, 1.25)) | (stripes((0, 1, 0), 0, 0.03) & above(0.3))
    knife = box(0.6, 1, rise + 1).move(x=0.33, z=0.5).paint(flesh).paint(flesh.mix("#c9973a", 0.35), core)
    return (body - knife) | pip().scale(0.6, 0.9, 0.9).turn(x=14).move(0.032, 0.055, 0.28).mirror()
