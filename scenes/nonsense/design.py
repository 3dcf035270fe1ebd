"""How a nonsense object is put together: a body, perhaps carved, perhaps with a second, and sets of parts."""

import numpy as np
from manifold3d import OpType
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from lsme_env.scenes.modelling import Shape, ball, box, cylinder
from lsme_env.scenes.modelling.solid import Solid, combine
from lsme_env.scenes.nonsense import sites
from lsme_env.scenes.nonsense.bodies import BODIES, COMPACT, Body
from lsme_env.scenes.nonsense.dice import Dice
from lsme_env.scenes.nonsense.looks import Palette
from lsme_env.scenes.nonsense.parts import LEGS, PARTS, SIMPLE, STUDS, WHEELS, Part

_LAYOUTS: dict[sites.Layout, float] = {
    sites.single: 1.5, sites.top: 2, sites.ends: 2.5, sites.pair: 3, sites.radial: 2.2, sites.row: 2,
    sites.beneath: 2, sites.axles: 0.7, sites.all_over: 0.6,
}  # fmt: skip
_PARTS_FOR: dict[sites.Layout, dict[Part, float]] = {
    sites.beneath: LEGS,
    sites.axles: WHEELS,
    sites.all_over: STUDS,
}
_FOLLOW: dict[sites.Layout, float] = {sites.beneath: 0, sites.axles: 0.9}
"""Legs ignore the slope of the body, and wheels lie flat against it."""
_ENOUGH_PARTS = 6
"""No further set is begun after this many parts, which bounds both clutter and triangles."""
_ENLARGE = 1.4
"""Parts are modelled small and enlarged by this, since primitives give small shapes fewer sides."""


def nonsense(kind: np.random.Generator, rng: np.random.Generator) -> Shape:
    """One connected object.

    `kind` fixes the design, so each instance of a category takes a fresh one with the same seed. `rng` varies
    proportions, bends, one minor part, colours and finishes.
    """
    dice, palette = Dice(kind, rng), Palette.draw(rng)
    body = dice.weighted(BODIES)(dice)
    shape, layouts, count = palette.decorate(body.shape), dict(_LAYOUTS), 0
    bare = body.shape
    if dice.chance(0.25):
        shape = bare = _carved(dice, body._replace(shape=shape), palette)
        count += 2

    if dice.chance(0.27):
        layout: sites.Layout = dice.pick(sites.top, sites.top, sites.single)
        shape |= sites.attach(_second_body(dice, palette), bare, layout(dice, body), follow=0)
        del layouts[layout]
        count += 2
    for rank in range(dice.pick(1, 2, 2, 2, 3, 3, 4)):
        if count >= _ENOUGH_PARTS:
            break
        layout = dice.weighted(layouts)
        del layouts[layout]
        rays = layout(dice, body)
        # The first set is the boldest, and parts are smaller where there are more of them.
        size = (
            dice.size(0.3, 0.48, 0.2) * 0.88**rank * len(rays) ** -(0.4 if layout is sites.all_over else 0.2)
        )
        part = _part(dice, _PARTS_FOR.get(layout, PARTS if len(rays) < 5 else SIMPLE), size, palette)
        follow = _FOLLOW.get(layout, dice.pick(0.3, 0.7))
        shape |= sites.attach(part.turn(z=dice.pick(0, 0, 90, 180)), bare, rays, follow)
        count += len(rays)

    smooth = body.soft and dice.chance(0.6)
    if rng.random() < 0.35:
        own = Dice(rng, rng)
        part = _part(own, STUDS, own.size(0.05, 0.1), palette)
        shape |= sites.attach(part, bare, own.pick(sites.single, sites.pair)(own, body), follow=1)
    shape = _largest_piece(shape)
    return _filled_out(shape.fuse() if smooth else shape, rng)


def _filled_out(shape: Shape, rng: np.random.Generator) -> Shape:
    """Stretch a little at random, and widen a slender shape, so that none looks tiny beside the others."""
    extents = np.ptp(shape.points, axis=0)
    widening = np.clip(0.62 * extents.max() / np.median(extents), 1, 1.4)
    return shape.scale(*np.where(extents < extents.max(), widening, 1) * rng.uniform(0.92, 1.08, 3))


def _part(dice: Dice, options: dict[Part, float], size: float, palette: Palette) -> Shape:
    return dice.weighted(options)(dice, size / _ENLARGE, *palette.for_part()).scale(_ENLARGE)


def _carved(dice: Dice, body: Body, palette: Palette) -> Shape:
    """The body with holes, windows or dimples, unless they would cut it apart."""
    rays = dice.pick(sites.top, sites.pair, sites.row, sites.radial, sites.axles)(dice, body)
    radius = dice.size(0.09, 0.15) * len(rays) ** -0.3
    cutter = dice.pick(
        lambda: cylinder(radius, 2).move(z=-1.9),
        lambda: cylinder(radius, 0.2).move(z=-0.1),
        lambda: box(2.4 * radius, 1.4 * radius, 0.2, 0.015),
        lambda: box(2 * radius, 1.2 * radius, 2).move(z=-0.9),
        lambda: ball(1.3 * radius),
    )()
    carved = body.shape - sites.attach(cutter.paint(palette.accent()), body.shape, rays, follow=0.5)
    return body.shape if not len(carved.points) or _pieces(carved.solids[0]).any() else carved


def _second_body(dice: Dice, palette: Palette) -> Shape:
    """A smaller body that stands on the origin, perhaps on a neck, perhaps with parts of its own."""
    body, scale = dice.weighted(COMPACT)(dice), dice.size(0.42, 0.65)
    base = sites.surface(body.shape, sites.Ray(body.spine[0] * (not body.fold), np.array([0, 0, -1.0])))[0]
    body = body._replace(
        shape=body.shape.move(*-base).scale(scale), spine=(body.spine - base) * scale, fold=0
    )
    shape = body.shape.paint(palette.for_part()[0])
    if dice.chance(0.5):
        part = _part(dice, SIMPLE, dice.size(0.12, 0.22), palette)
        shape |= sites.attach(part, body.shape, dice.pick(sites.pair, sites.top)(dice, body), follow=0.5)
    neck = dice.pick(0, 0, 1) * dice.size(0.1, 0.22)
    if not neck:
        return shape.move(z=-0.03)
    return shape.move(z=neck) | cylinder(dice.size(0.035, 0.07), neck + 0.06).move(z=-0.035).paint(
        palette.accent()
    )


def _pieces(solid: Solid) -> np.ndarray:
    """For each vertex, the number of its connected surface, from 0."""
    edges = solid.faces.ravel(), np.roll(solid.faces, 1, axis=1).ravel()
    graph = coo_array((np.ones(solid.faces.size), edges), shape=(len(solid.vertices),) * 2)
    return connected_components(graph, directed=False)[1]


def _largest_piece(shape: Shape) -> Shape:
    """Unite a shape, and drop what is not joined to it: sealed cavities, and any part that missed."""
    vertices, faces, corners = solid = combine(shape.solids, OpType.Add)
    pieces = _pieces(solid)
    kept = pieces == np.bincount(pieces).argmax()
    whole = kept[faces[:, 0]]
    return Shape((Solid(vertices[kept], (np.cumsum(kept) - 1)[faces[whole]], corners[whole]),))
