"""The body that four-legged toys share, in several poses. Heads, tails and markings are each animal's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsme_env.scenes.modelling import (
    Paint,
    Region,
    Shape,
    any_colour,
    limb,
    natural,
    spots,
    sweep,
    union,
)

Point = tuple[float, float, float]


class Coat(NamedTuple):
    """An animal's paints, all in one finish."""

    main: Paint
    pale: Paint
    """For bellies and muzzles."""
    marks: Paint
    """For spots and stripes."""
    skin: Paint
    """For soles and the insides of ears."""


def any_coat(rng: np.random.Generator, *naturals: str) -> Coat:
    """A coat of plush, cloth, wood or plastic, sometimes in one of the animal's natural colours."""
    main = natural(rng, *naturals)
    finishes = [main.matte("fur"), main.matte("cloth"), main.grained("wood"), main.glossy(), main]
    main = finishes[rng.choice(5, p=(0.3, 0.08, 0.08, 0.22, 0.32))]
    shade = main.mix("#24140c", rng.uniform(0.55, 0.8)) if np.mean(main.rgb) > 0.4 else main.mix("ivory", 0.8)
    marks = shade if rng.random() < 0.6 else main.mix(any_colour(rng, unlike=main), 1)
    skin = main.mix("#f7a1ae" if rng.random() < 0.5 else any_colour(rng, unlike=main).mix("white", 0.4), 0.9)
    return Coat(main, main.mix("#fffaf0", rng.uniform(0.6, 0.95)), marks, skin)


class Build(NamedTuple):
    """An animal's proportions, whatever its pose."""

    length: float
    """From hips to shoulders."""
    girth: float
    """The torso's radius."""
    leg: float
    """A leg's length."""
    ankle: float
    """A leg's radius at the foot."""
    foot: Shape
    """Painted, with the ankle at the origin."""


class Leg(NamedTuple):
    """A path from hip or shoulder to ankle."""

    joints: Sequence[Point]
    thigh: float
    """The radius at its first joint."""
    pitch_deg: float = 0.0
    """Of the foot: -90 shows its sole to the front."""


@dataclass(frozen=True)
class Body:
    """A posed body, whose feet stand at about z = 0."""

    torso: Shape
    limbs: Shape
    feet: Shape
    girth: float
    hips: np.ndarray
    chest: np.ndarray
    lean: np.ndarray
    """The unit direction in which the neck leaves the chest."""
    bib: Region
    """The front of the chest or belly."""

    @property
    def trunk(self) -> Shape:
        """Torso and legs, unpainted."""
        return self.torso | self.limbs

    def nape(self, distance: float = 0.0) -> np.ndarray:
        """The point a distance up the neck from the chest's surface."""
        return self.chest + (0.85 * self.girth + distance) * self.lean

    def neck(self, radius: float) -> Shape:
        """A short, unpainted neck."""
        return limb(self.chest, self.nape(0.04), radius)

    def long_neck(self, reach: float, lean_deg: float) -> np.ndarray:
        """Three points along an arched neck, from the chest to the head."""
        leans = np.radians([0, lean_deg - 6, lean_deg])
        steps = np.array([0, 0.55, 1]) * reach
        return self.chest + steps[:, None] * np.column_stack([np.sin(leans), np.zeros(3), np.cos(leans)])

    def with_tail(self, tail: Shape) -> Shape:
        """The feet, and a tail that was modelled from the origin, moved to the rump."""
        return self.feet | tail.move(*(self.hips + self.girth * np.array([-0.8, 0, 0.25])))

    def wear(self, rng: np.random.Generator, head: Shape, reach: float) -> Shape:
        """A head centred `reach` up the neck, and cocked at random."""
        return cocked(rng, head, self.nape(reach))


def cocked(rng: np.random.Generator, head: Shape, point: ArrayLike) -> Shape:
    """A head moved to a point, and tilted as if listening."""
    roll, pitch, yaw = rng.uniform((-12, -12, -28), (12, 6, 28))
    return head.turn(roll, pitch, yaw).move(*np.asarray(point, float))


def standing(rng: np.random.Generator, build: Build, splay: float = 0.0, bow: float = 0.0) -> Body:
    """On all fours, often in mid-stride. `splay` spreads the legs, and `bow` (0 to 1) lowers the chest."""
    length, girth, leg, ankle, _ = build
    back = leg + 0.55 * girth
    front = back - bow * (back - 1.1 * girth)
    stride = 0 if bow else rng.choice([0, -1, 1]) * rng.uniform(0.15, 0.3) * leg
    thigh, y = min(1.6 * ankle, 0.6 * girth), max(0.5 * girth, 1.15 * ankle)

    def legs(side: int) -> list[Leg]:
        x, step, top, wide = length / 2, side * stride, side * 0.9 * y, side * (y + splay)
        reach, middle = 1.1 * bow * leg + 0.6 * splay - step, (top + wide) / 2
        knee = (x + 0.45 * reach, middle, 0.5 * (1 - 0.75 * bow) * leg)
        hock = (-x - 0.03 + 0.5 * step - 0.3 * splay, middle, 0.5 * leg)
        return [
            Leg([(x, top, front - 0.2 * girth), knee, (x + reach + 0.01, wide, 0)], thigh),
            Leg(
                [(-x, top, back - 0.15 * girth), hock, (-x - 0.02 + step - 0.6 * splay, wide, 0)],
                1.08 * thigh,
            ),
        ]

    hips, chest = (-length / 2, 0, back - 0.1 * girth), (length / 2, 0, front)
    return jointed(rng, build, hips, chest, rng.uniform(0.9, 1.05), legs(1) + legs(-1), lean_deg=38)


def sitting(rng: np.random.Generator, build: Build) -> Body:
    """On its haunches with straight forelegs, and sometimes offering a paw."""
    _, girth, leg, ankle, _ = build
    x, z, y = 0.85 * girth, leg + 0.9 * girth, max(0.48 * girth, 1.15 * ankle)
    hips, chest = (-0.35 * girth, 0, 1.1 * girth - ankle), (0.6 * x, 0, z)
    shoulder = (x, y, z - 0.25 * girth)
    fore = Leg([shoulder, (x + 0.05, y, 0.45 * z), (x + 0.07, y, 0)], 1.35 * ankle)
    offered = Leg([shoulder, (x + 0.12, y, 0.68 * z), (x + 0.21, y, 0.75 * z)], 1.35 * ankle, -75)
    hind = Leg(
        [(-0.25 * girth, 0.72 * girth, 0.8 * girth - ankle), (0.5 * girth, 1.15 * girth, 0)], 0.72 * girth
    )
    legs = [offered if rng.random() < 0.3 else fore, opposite(fore), hind, opposite(hind)]
    return jointed(rng, build, hips, chest, 1.18, legs, lean_deg=14)


def lying(rng: np.random.Generator, build: Build, rump: float = 1.05) -> Body:
    """On its belly like a sphinx, with hips `rump` times as thick as its chest."""
    length, girth, leg, ankle, _ = build
    x, z, y = length / 2, girth - 0.8 * ankle, max(0.6 * girth, 1.2 * ankle)
    reach = x + 0.8 * girth + leg * rng.uniform(0.2, 0.5)
    fore = Leg([(x, y, 0.7 * z), (x + 0.6 * girth, y, 0.2 * ankle), (reach, y, 0)], 1.35 * ankle)
    wide = rump * girth
    hind = Leg([(-x, 0.6 * wide, 0.72 * wide - ankle), (-x + 0.9 * wide, 1.05 * wide, 0)], 0.66 * wide)
    hips, chest = (-x, 0, wide - 0.8 * ankle), (x, 0, z + 0.02)
    return jointed(rng, build, hips, chest, rump, [fore, opposite(fore), hind, opposite(hind)], lean_deg=30)


def leaping(rng: np.random.Generator, build: Build) -> Body:
    """Springing from its hind legs, with its forepaws stretched ahead."""
    length, girth, leg, ankle, _ = build
    x, y, z = length / 2, 0.55 * girth, leg + girth * rng.uniform(0.6, 1.1)
    fore = Leg([(x, y, z - 0.4 * girth), (x + 0.7 * girth + 0.6 * leg, y, z - 0.8 * girth)], 1.4 * ankle, -20)
    hind = Leg(
        [(-x, 1.1 * y, leg - 0.02), (-x - 0.1, 1.3 * y, 0.3 * leg), (-x - leg, 1.3 * y, 0)], 0.68 * girth, 70
    )
    legs = [fore, opposite(fore), hind, opposite(hind)]
    return jointed(rng, build, (-x, 0, leg), (x, 0, z), 1.1, legs, lean_deg=45)


def upright(rng: np.random.Generator, build: Build, arms: str = "down", seated: bool = True) -> Body:
    """Like a teddy bear, seated or on two feet, with its `arms` "down" or "holding".

    Or one is raised: the left if it is "waving", and the right if it is "hailing".
    """
    _, girth, leg, ankle, _ = build
    low = 1.15 * girth - ankle + (0 if seated else 0.25 * leg)
    high = low + girth * rng.uniform(0.85, 1.2)
    shoulder, spread = (0.02, 0.7 * girth, high + 0.1 * girth), rng.uniform(0.9, 1.3) * girth
    elbow = (0.4 * girth, 1.2 * girth, high - 0.3 * girth)
    poses = {
        "down": Leg([shoulder, elbow, (0.85 * girth, 1.3 * girth, high - 0.7 * girth)], 1.15 * ankle, -45),
        "waving": Leg(
            [shoulder, (0.1, 1.4 * girth, high + 0.02), (0.16, 1.6 * girth, high + 0.14)], ankle, -110
        ),
        "holding": Leg([shoulder, elbow, (1.2 * girth, 0.5 * girth, high - 0.3 * girth)], 1.15 * ankle, -20),
    }
    if seated:
        hind = Leg(
            [(0.1 * girth, 0.6 * girth, 0.4 * ankle), (girth + 0.6 * leg, spread, 0.3 * ankle)],
            1.35 * ankle,
            -80,
        )
    else:
        hind = Leg([(0.02, 0.6 * girth, 0.65 * low), (0.6 * girth, 0.75 * girth, 0)], 0.65 * girth)
    left, right = {"waving": ("waving", "down"), "hailing": ("down", "waving")}.get(arms, (arms, arms))
    legs = [poses[left], opposite(poses[right]), hind, opposite(hind)]
    return jointed(rng, build, (0, 0, low), (0, 0, high), 1.22, legs, lean_deg=6)


def galloping(rng: np.random.Generator, build: Build, rear_deg: float = 0.0) -> Body:
    """With its forelegs folded, and its hind legs flung back or, if it rears by an angle, planted."""
    length, girth, leg, ankle, _ = build
    y, thigh, rise = max(0.5 * girth, 1.15 * ankle), min(1.7 * ankle, 0.6 * girth), np.radians(rear_deg or 8)
    hips = (-length / 2, 0, 0.9 * leg + 0.3 * girth)
    x, z = hips[0] + length * np.cos(rise), hips[2] + length * np.sin(rise)
    legs = []
    for side, lift in zip((1, -1), rng.permutation([0.0, 0.3]), strict=True):
        knee = (x + 0.4 * girth + 0.5 * leg, side * y, z - 0.5 * girth + (lift + rise - 0.5) * 0.5 * leg)
        hoof = (knee[0] + lift * leg, side * y, knee[2] - 0.45 * leg)
        legs.append(Leg([(x, side * y, z - 0.3 * girth), knee, hoof], thigh, 10 - 130 * lift))
        kick = (0.6 * lift - 0.2 if rear_deg else -0.5 - lift) * leg
        hock = (hips[0] - 0.05 + 0.4 * kick, side * 1.15 * y, 0.42 * leg)
        joints = [(hips[0], side * y, hips[2] - 0.1 * girth), hock, (hips[0] + kick, side * 1.3 * y, 0)]
        legs.append(Leg(joints, 1.2 * thigh, 0 if rear_deg else 35))
    return jointed(rng, build, hips, (x, 0, z), 1.0, legs, lean_deg=30)


def posed(rng: np.random.Generator, plan: str, build: Build) -> Body:
    """The pose of a "plush", "circus" or "lying" body plan. Any other stands."""
    if plan == "plush":
        arms = "waving" if rng.random() < 0.3 else "down"
        return upright(rng, build, arms) if rng.random() < 0.7 else sitting(rng, build)
    if plan == "circus":
        return upright(rng, build, "waving", seated=False)
    return lying(rng, build) if plan == "lying" else standing(rng, build)


def opposite(leg: Leg) -> Leg:
    """The same leg on the other side."""
    return leg._replace(joints=[(x, -y, z) for x, y, z in leg.joints])


def jointed(
    rng: np.random.Generator,
    build: Build,
    hips: Point,
    chest: Point,
    rump: float,
    legs: list[Leg],
    lean_deg: float,
) -> Body:
    """A torso from hips to chest, on legs. The neck leans forward from the vertical by `lean_deg`."""
    girth, ankle = build.girth, build.ankle
    start, end, lean = np.array(hips), np.array(chest), np.radians(lean_deg)
    erect = lean_deg < 20
    shoulders = girth * (0.88 if erect else 1)
    waist = (rump * girth + shoulders) / 2 * rng.uniform(1, 1.08)
    torso = sweep([start, (start + end) / 2, end], [rump * girth, waist, shoulders])
    limbs = union(
        sweep(leg.joints, ankle + (leg.thigh - ankle) * np.linspace(1, 0, len(leg.joints)) ** 1.7)
        for leg in legs
    )
    feet = union(build.foot.turn(y=leg.pitch_deg).move(*leg.joints[-1]) for leg in legs)
    breast = torso.hit((start + end) / 2 if erect else end, (1, 0, 0 if erect else -0.2))[0]
    bib = spots(breast, 0.72 * girth, (1, 1, 1.3))
    # Tails are rooted by the shoulders' girth, so the hips of a thicker rump are given as farther back.
    rear = start - np.array([rump * girth - shoulders, 0, 0])
    return Body(torso, limbs, feet, shoulders, rear, end, np.array([np.sin(lean), 0, np.cos(lean)]), bib)
