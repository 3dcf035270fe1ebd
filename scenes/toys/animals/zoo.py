"""Lions and pandas."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Paint,
    Shape,
    above,
    any_colour,
    ball,
    hull,
    lathe,
    natural,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    lock,
    mitt,
    on_drum,
    puff,
    round_ear,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Build,
    Coat,
    any_coat,
    cocked,
    leaping,
    lying,
    posed,
    sitting,
    standing,
    upright,
)
from lsme_env.scenes.toys.faces import INK, button, eyes, smile
from lsme_env.scenes.toys.moulds import lobed, mould
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import pick


@toy("prowling", "sitting", "lying", "plush", "circus", "pouncing")
def lion(rng: np.random.Generator, plan: str) -> Shape:
    """A lion with a great mane, a broad nose and a tasselled tail."""
    coat = any_coat(rng, "#e8b04e", "#dfa24a", "#efc777")
    tawny = rng.random() < 0.55 and np.mean(coat.main.rgb) > 0.45
    hair = coat.main.mix("#7a2f10", 0.7) if tawny else coat.main.mix(any_colour(rng, coat.main), 1)
    coat = coat._replace(marks=hair)
    length, girth, leg, ankle = rng.uniform((0.3, 0.135, 0.18, 0.046), (0.42, 0.17, 0.26, 0.058))
    foot = mitt(1.1 * ankle, pick(rng, coat.main, coat.pale))
    build = Build(length, girth, leg, ankle, foot)
    if plan == "plush":
        body = upright(rng, build, pick(rng, "down", "hailing"))
    elif plan == "pouncing":
        body = leaping(rng, build)
    else:
        body = sitting(rng, build) if plan in ("sitting", "circus") else posed(rng, plan, build)

    trunk = body.trunk.fuse().paint(coat.main)
    if plan == "plush":
        trunk = trunk.paint(coat.pale, body.bib)
    end = np.array([-0.2, rng.uniform(0.05, 0.2), rng.uniform(0.16, 0.3)])
    tail = sweep([(0.04, 0, 0), (-0.14, 0.4 * end[1], 0.02), tuple(end)], 0.022).paint(coat.main)
    tail |= lock(0.13, 0.05).paint(hair).place(end, (-0.2, 0.2, 1))

    size = rng.uniform(0.9, 1.1)
    head = (_lion_face(rng, coat) | _mane(rng, hair)).scale(size).turn(z=18)
    animal = trunk | body.with_tail(tail) | cocked(rng, head, body.nape(0.1 * size) + np.array([0.06, 0, 0]))
    return on_drum(rng, animal, body.feet) if plan == "circus" else animal


@toy("munching", "ambling", "waving", "sprawling", "tumbling")
def panda(rng: np.random.Generator, plan: str) -> Shape:
    """A round bear with dark ears, eye patches, legs and shoulders."""
    coat = _panda_coat(rng)
    length, girth, leg, ankle = rng.uniform((0.2, 0.17, 0.15, 0.058), (0.3, 0.21, 0.22, 0.07))
    pad = button(0.6 * ankle, 0.012, 8).paint(coat.skin).place((0.3 * ankle, 0, -1.02 * ankle), (0, 0, -1))
    build = Build(length, girth, leg, ankle, mitt(ankle, coat.marks) | pad)
    if plan in ("ambling", "sprawling"):
        body = standing(rng, build) if plan == "ambling" else lying(rng, build)
        band = stripes((1, 0, 0.15), body.chest @ (0.99, 0, 0.148), 0.75 * girth)
    else:
        arms = {"munching": "holding", "waving": "hailing"}.get(plan, "down")
        body = upright(
            rng, build._replace(leg=(2 if plan == "waving" else 1) * leg), arms, seated=plan != "waving"
        )
        band = above(body.chest[2] - 0.1 * girth)

    trunk = (body.torso.paint(coat.main).paint(coat.marks, band) | body.limbs.paint(coat.marks)).fuse()
    if plan == "munching":
        trunk |= (
            _bamboo(rng)
            .scale(1.15)
            .turn(x=-rng.uniform(35, 50), y=8)
            .move(1.3 * girth, 0.3 * girth, body.chest[2] - 0.3 * girth)
        )
    size = rng.uniform(0.95, 1.2)
    head = _panda_head(rng, coat).scale(size).turn(y=22 * (plan == "tumbling"), z=14)
    ahead = np.array([0.06, 0, -0.04]) * (plan in ("ambling", "sprawling"))
    animal = trunk | cocked(rng, head, body.nape(0.11 * size) + ahead)
    animal |= body.with_tail(ball(0.055).paint(coat.main).move(x=-0.04, z=-0.03))
    return animal.turn(y=-rng.uniform(35, 48)) if plan == "tumbling" else animal


def _lion_face(rng: np.random.Generator, coat: Coat) -> Shape:
    skull = ball(0.145, 0.16, 0.16).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (1, 0.5, 0.38), rng.uniform(0.028, 0.035), coat.main)
    bridge = puff(0.04).scale(1.7, 1, 1).turn(y=32).move(0.14, 0, 0.002).paint(coat.main)
    jowl = puff(0.055).scale(1, 1.05, 0.85).paint(coat.pale).move(0.145, 0.043, -0.06)
    chin = puff(0.045).paint(coat.pale).move(0.125, 0, -0.11)
    nose = hull(
        puff(0.015).move(0.192, 0.032, -0.006).mirror(), puff(0.014).move(0.2, 0, -0.04), [(0.15, 0, -0.02)]
    )
    ears = round_ear(0.056, coat.main, coat.skin).move(0.07, 0.125, 0.135)
    return skull | face | bridge | chin | nose.paint(coat.marks.mix(INK, 0.7)) | (jowl | ears).mirror()


def _mane(rng: np.random.Generator, hair: Paint) -> Shape:
    """A ruff about the x axis, of pointed locks, round curls or soft waves."""
    style, reach = pick(rng, "shaggy", "curly", "wavy"), rng.uniform(0.27, 0.33)
    count, shade = int(rng.integers(8, 11)), hair.mix("black", 0.18)
    if style == "wavy":
        profile = [(0, -0.22), (0.5, -0.19), (0.88, -0.1), (1, -0.02), (0.85, 0.05), (0.45, 0.07)]
        ruff = mould(np.multiply(profile, (reach, 1)), lobed(count, 0.2), 4 * count, rng.uniform(-60, 60), 85)
        return ruff.paint(hair).turn(y=90)
    if style == "curly":
        front = puff(0.092).move(reach - 0.085, 0, -0.005)
        back = puff(0.11).move(reach - 0.14, 0, -0.12)
    else:
        front = lock(reach - 0.11, 0.072, curl=0.2).place((0.13, 0, 0.01), (1, 0, 0.1))
        back = lock(reach - 0.09, 0.1, curl=0.25).place((0.11, 0, -0.08), (1, 0, -0.3))
    ruff = front.paint(hair).around(count) | back.paint(shade).around(5).turn(z=15)
    return (ruff | puff(0.17).paint(shade).scale(1, 1, 0.8).move(z=-0.09)).turn(y=90)


def _panda_coat(rng: np.random.Generator) -> Coat:
    """Any pair of colours, as long as the patches are much the darker."""
    coat = any_coat(rng, "#f6f3ec")
    light = coat.main.mix("white", max(0, 1 - 0.26 / (1.001 - float(np.dot(coat.main.rgb, (0.3, 0.6, 0.1))))))
    dark = light.mix(natural(rng, "#26242a"), 1)
    dark = dark.mix("black", max(0, 1 - 0.21 / (0.001 + float(np.dot(dark.rgb, (0.3, 0.6, 0.1))))))
    return Coat(light, light.mix("white", 0.6), dark, coat.skin)


def _panda_head(rng: np.random.Generator, coat: Coat) -> Shape:
    skull = ball(0.17, rng.uniform(0.195, 0.215), 0.175).warp(lambda x, y, z: (x, y * (1 - 0.5 * z), z))
    gaze = (1, 0.52, 0.16)
    patch = (
        button(0.05, 0.016, 12)
        .scale(rng.uniform(1.25, 1.45), 1, 1)
        .turn(z=rng.uniform(20, 40))
        .move(0.008, 0.004, 0.002)
    )
    patch = patch.paint(coat.marks).place(*skull.hit(ORIGIN, gaze)).mirror()
    face = eyes(rng, patch, ORIGIN, gaze, rng.uniform(0.021, 0.026), style="cartoon")
    muzzle = ball(0.07, 0.078, 0.058).paint(coat.pale)
    nose = puff(0.024).scale(0.9, 1.45, 0.9).paint(INK).move(0.06, 0, 0.024)
    snout = (muzzle | nose | smile(muzzle, ORIGIN, 0.65, 0.4, 0.006)).move(x=0.135, z=-0.062)
    ears = ball(0.042, 0.07, 0.07).scale(rng.uniform(0.9, 1.15)).paint(coat.marks).move(-0.01, 0.135, 0.15)
    return skull.paint(coat.main) | patch | face | snout | ears.mirror()


def _bamboo(rng: np.random.Generator) -> Shape:
    green = natural(rng, "#69b53f", "#8cc63f")
    joints = [(r, z + dz) for z in np.arange(-0.2, 0.3, 0.12) for r, dz in ((0.023, -0.02), (0.032, 0))]
    leaf = lock(0.15, 0.035, 0.2).scale(0.4, 1, 1)
    leaves = union(leaf.turn(x=angle).move(z=z) for angle, z in ((-55, 0.16), (-25, 0.27), (30, 0.27)))
    return lathe(joints, 7).paint(green) | leaves.paint(green.mix("darkgreen", 0.4))
