"""Drums: skins stretched over shells by rods or cords, with their sticks."""

import numpy as np

from lsme_env.scenes.modelling import (
    Shape,
    any_colour,
    ball,
    box,
    extrude,
    facets,
    lathe,
    natural,
    ring,
    rod,
    spline,
    stripes,
)
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import enamel, hardware, pick, star, timber


class _Maker:
    """The paints of one drum, and the parts that are made in them."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.shell = pick(rng, enamel(rng), enamel(rng), timber(rng))
        self.hide = natural(rng, "ivory", "wheat").mix("white", 0.6).matte()
        self.steel = hardware(rng)
        self.hoop = pick(rng, self.steel, any_colour(rng, self.shell).glossy())
        self.cord = any_colour(rng, self.shell).mix("white", 0.3).matte()
        self.wood = timber(rng)

    def barrel(self, radius: float, height: float, foot: float = 1.0) -> Shape:
        """A shell on z = 0 with a hoop and a skin at each end. The lower is `foot` times as wide."""
        lip = min(0.055, 0.2 * height)
        end = np.array([(-0.015, 0.018), (-0.01, 0), (0.018, 0), (0.018, lip), (0, lip + 0.002)])
        profile = np.concatenate([end + np.array([foot * radius, 0]), end[::-1] * (1, -1) + (radius, height)])
        barrel = lathe(profile, 24 if radius > 0.27 else 16, crease_deg=40).paint(self.hoop)
        barrel = barrel.paint(
            self.shell, facets(lambda x, y, z: np.abs(z - height / 2) < height / 2 - lip - 0.003)
        )
        return barrel.paint(self.hide, facets(lambda x, y, z: np.hypot(x, y) < 0.7 * foot * radius))

    def rods(self, radius: float, height: float, count: int, foot: float = 1.0) -> Shape:
        """Tension rods round a barrel."""
        low, high = np.array([foot * radius + 0.018, 0, 0.02]), np.array([radius + 0.018, 0, height - 0.02])
        lug = box(0.05, 0.04, 0.25 * height).move(*(low + high) / 2).move(-0.006)
        return (rod(low, high, 0.011) | lug).around(count).paint(self.steel)

    def lacing(self, low: tuple[float, float], high: tuple[float, float], count: int) -> Shape:
        """A zigzag of cord between two circles of (radius, z)."""
        angle = np.pi / count
        strand = rod((low[0], 0, low[1]), (high[0] * np.cos(angle), high[0] * np.sin(angle), high[1]), 0.013)
        return strand.mirror().around(count).paint(self.cord)

    def stick(self, tip: np.ndarray, butt: np.ndarray, bead: float) -> Shape:
        """A drumstick, or with a large `bead` a mallet."""
        head = ball(bead).move(*tip).paint(self.cord if bead > 0.04 else self.wood)
        return rod(tip, butt, 0.015, 0.023).paint(self.wood) | head

    def sticks(self, rng: np.random.Generator, radius: float, z: float) -> Shape:
        """A pair that strikes a skin at height `z`, or lies crossed over it."""
        bead = pick(rng, 0.03, 0.05)
        if rng.random() < 0.5:
            tip, butt = (
                (0.05, 0.25 * radius, z + 0.4 * bead),
                (-0.2, 1.2 * radius, z + rng.uniform(0.2, 0.35)),
            )
        else:
            tip, butt = (0.45 * radius, -0.45 * radius, z + 0.4 * bead), (-0.7 * radius, radius, z + 0.14)
        return self.stick(np.array(tip), np.array(butt), bead).mirror().turn(z=42 + rng.uniform(-25, 25))


@toy("marching", "snare", "bass", "djembe", "bongos", "kit")
def drum(rng: np.random.Generator, plan: str) -> Shape:
    """One drum, a pair or a whole maker."""
    plans = {
        "marching": _marching,
        "snare": _snare,
        "bass": _bass,
        "djembe": _djembe,
        "bongos": _bongos,
        "kit": _drum_kit,
    }
    return plans[plan](rng, _Maker(rng))


def _marching(rng: np.random.Generator, maker: _Maker) -> Shape:
    radius, height = rng.uniform(0.33, 0.4), rng.uniform(0.38, 0.62)
    cords = maker.lacing((radius + 0.014, 0.04), (radius + 0.014, height - 0.04), int(rng.integers(7, 11)))
    return maker.barrel(radius, height) | cords | maker.sticks(rng, radius, height - 0.018)


def _snare(rng: np.random.Generator, maker: _Maker) -> Shape:
    """A shallow drum, sometimes on a tripod."""
    radius, height = rng.uniform(0.36, 0.42), rng.uniform(0.22, 0.32)
    body = maker.barrel(radius, height) | maker.rods(radius, height, pick(rng, 8, 10))
    body |= maker.sticks(rng, radius, height - 0.018)
    if rng.random() < 0.5:
        hub = (0, 0, -rng.uniform(0.15, 0.25))
        legs = rod(hub, (0.3, 0, hub[2] - 0.22), 0.02) | rod(hub, (0.9 * radius, 0, 0.03), 0.018)
        return body | (legs.around(3) | ball(0.045).move(*hub)).paint(maker.steel)
    return body | box(1.9 * radius, 0.09, 0.02).move(z=0.012).paint(maker.steel)


def _bass(rng: np.random.Generator, maker: _Maker) -> Shape:
    """A big drum on its side, with a mallet."""
    radius, depth = rng.uniform(0.38, 0.44), rng.uniform(0.34, 0.5)
    laced = maker.lacing((radius + 0.014, 0.04), (radius + 0.014, depth - 0.04), 9)
    badge = extrude(star(0.45 * radius), depth - 0.026).turn(z=90).move(z=depth / 2).paint(maker.shell)
    body = (
        maker.barrel(radius, depth)
        | pick(rng, laced, maker.rods(radius, depth, 10))
        | pick(rng, badge, Shape())
    )
    body = body.move(z=-depth / 2).turn(y=90)
    foot = rod((0.3 * depth, 0.5 * radius, -0.7 * radius), (0.4 * depth, 0.9 * radius, -radius - 0.04), 0.022)
    tip = np.array([depth / 2 + 0.03, 0.08, 0.05])
    mallet = maker.stick(tip, tip + np.array([0.14, 0.42, 0.25]), 0.075)
    return (body | foot.mirror().mirror("x").paint(maker.steel) | mallet).turn(z=rng.uniform(-10, 5))


def _djembe(rng: np.random.Generator, maker: _Maker) -> Shape:
    """A roped goblet."""
    radius, waist, top = rng.uniform(0.28, 0.34), rng.uniform(0.13, 0.18), rng.uniform(0.72, 0.85)
    neck = top - 0.42
    side = spline(
        [
            (waist + 0.08, 0),
            (waist + 0.01, 0.55 * neck),
            (waist, neck),
            (0.85 * radius, neck + 0.2),
            (radius, top - 0.06),
        ]
    )
    body = lathe(
        [(0.1, 0.1), (waist + 0.04, 0), *side, (radius, top - 0.015), (radius - 0.025, top)], 20
    ).paint(maker.shell)
    body = body.paint(maker.hide, facets(lambda x, y, z: z > top - 0.06))
    body = body.paint(maker.hoop, stripes((0, 0, 1), (0.06, 0.15), 0.04))
    hoops = ring(radius + 0.005, 0.022).move(z=top - 0.075) | ring(waist + 0.045, 0.025).move(z=neck + 0.05)
    cords = maker.lacing((waist + 0.06, neck + 0.05), (radius + 0.025, top - 0.075), int(rng.integers(8, 12)))
    return body | hoops.paint(maker.cord) | cords | pick(rng, maker.sticks(rng, radius, top), Shape())


def _bongos(rng: np.random.Generator, maker: _Maker) -> Shape:
    """Two tapered drums on a bridge."""
    height, foot = rng.uniform(0.3, 0.55), rng.uniform(0.72, 0.82)
    pair = box(0.1, 0.24, 0.1).move(z=0.55 * height).paint(maker.wood)
    for radius, side in ((rng.uniform(0.23, 0.26), 1), (rng.uniform(0.18, 0.21), -1)):
        one = maker.barrel(radius, height, foot) | maker.rods(radius, height, 6, foot)
        tip = np.array([0, 0, height - 0.005])
        one |= maker.stick(tip, tip + np.array([-0.2, 0.2 * side, 0.24]), 0.035)
        pair |= one.move(y=side * (radius + 0.03))
    return pair.turn(z=30)


def _drum_kit(rng: np.random.Generator, maker: _Maker) -> Shape:
    """A bass drum that carries two toms, between a floor tom and a cymbal."""
    radius = rng.uniform(0.23, 0.26)
    bass = (maker.barrel(radius, 0.3) | maker.rods(radius, 0.3, 6)).move(z=-0.15).turn(y=90).move(z=radius)
    tom = maker.barrel(0.135, 0.17).turn(x=-8, y=14).move(-0.02, 0.155, 2 * radius + 0.02)
    mount = rod((0, 0, 2 * radius - 0.03), (0, 0.13, 2 * radius + 0.06), 0.02).paint(maker.steel)
    leg = rod((0.15, 0, 0.25), (0.18, 0, -0.02), 0.014).around(3).paint(maker.steel)
    floor = (maker.barrel(0.155, 0.25).move(z=0.17) | leg).move(-0.06, radius + 0.15)
    high = rng.uniform(0.72, 0.85)
    cymbal = lathe([(0.18, 0), (0.18, 0.012), (0.05, 0.028), (0, 0.055)]).paint(
        natural(rng, "gold").metallic()
    )
    stand = rod((0, 0, 0.12), (0, 0, high + 0.02), 0.014) | rod((0, 0, 0.15), (0.13, 0, -0.02), 0.013).around(
        3
    )
    stand |= rod((0, 0, radius), (0, 0.2, radius), 0.014)
    crash = (stand.paint(maker.steel) | cymbal.turn(y=12).move(z=high)).move(-0.05, -radius - 0.16)
    return (bass | (tom | mount).mirror() | floor | crash).turn(z=22)
