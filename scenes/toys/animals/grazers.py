"""Cows, elephants and giraffes."""

import numpy as np

from lsme_env.scenes.modelling import (
    ORIGIN,
    Shape,
    above,
    any_colour,
    ball,
    beyond,
    cylinder,
    limb,
    one_of,
    patches,
    region,
    spots,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.animals.animal_parts import (
    FAN,
    LEAF,
    ear,
    hoof,
    neckwear,
    on_drum,
    on_rockers,
    on_wheels,
    soft_muzzle,
    stump,
    tufted_tail,
)
from lsme_env.scenes.toys.animals.quadruped import (
    Body,
    Build,
    Coat,
    any_coat,
    cocked,
    posed,
    standing,
)
from lsme_env.scenes.toys.faces import button, eyes, rosy
from lsme_env.scenes.toys.toy import toy


@toy("dairy", "lying", "plush", "highland", "roly-poly")
def cow(rng: np.random.Generator, plan: str) -> Shape:
    """A cow with horns, a broad muzzle, and patches or a shaggy fringe."""
    shaggy = plan == "highland"
    coat = any_coat(rng, *(("#b5652e", "#d39a55") if shaggy else ("#f6f3ec", "#f6f3ec", "#a9703f")))
    low, high = {
        "roly-poly": ((0.1, 0.24, 0.12, 0.055), (0.18, 0.28, 0.16, 0.068)),
        "plush": ((0.2, 0.155, 0.14, 0.052), (0.3, 0.19, 0.24, 0.064)),
        "highland": ((0.26, 0.19, 0.12, 0.055), (0.36, 0.22, 0.18, 0.066)),
    }.get(plan, ((0.32, 0.17, 0.2, 0.042), (0.44, 0.205, 0.29, 0.056)))
    length, girth, leg, ankle = rng.uniform(low, high)
    build = Build(length, girth, leg, ankle, hoof(ankle, coat.marks.mix("#30241e", 0.5).grained("plain")))
    body = posed(rng, plan, build)

    neck = min(0.7 * body.girth, 0.125)
    trunk = (body.trunk | body.neck(neck)).fuse().paint(coat.main)
    if not shaggy:
        trunk = trunk.paint(coat.marks, patches(rng, rng.uniform(0.15, 0.23), rng.uniform(0.3, 0.45)))
    if plan == "plush":
        trunk = trunk.paint(coat.skin, body.bib)
    elif plan in ("dairy", "roly-poly"):
        teats = limb((0.03, 0.03, -0.04), (0.04, 0.04, -0.095), 0.015).around(4)
        trunk |= (
            (ball(0.09, 0.08, 0.07) | teats)
            .paint(coat.skin)
            .move(-0.12 * length, 0, body.hips[2] - 0.88 * girth)
        )
    bell = neckwear(rng, body, max(1.08 * neck, 0.58 * body.girth), "bell", "bell", "none")

    size = rng.uniform(0.92, 1.18)
    head = body.wear(rng, _cow_head(rng, coat, shaggy).scale(size), 0.13 * size)
    animal = trunk | bell | head | body.with_tail(tufted_tail(rng, 0.22, coat.main, coat.marks))
    pulled = plan == "dairy" and rng.random() < 0.3
    return on_wheels(rng, animal, body.feet) if pulled else animal


@toy("walking", "plush", "circus", "lying", "pull-along")
def elephant(rng: np.random.Generator, plan: str) -> Shape:
    """An elephant with a raised or hanging trunk, fan ears and sometimes tusks."""
    coat = any_coat(rng, "#9a9da5", "#9dbce0", "#a98b72")
    length, girth, leg, ankle = rng.uniform((0.16, 0.19, 0.14, 0.066), (0.3, 0.24, 0.25, 0.084))
    if plan in ("plush", "circus"):
        girth, ankle = 0.82 * girth, 0.85 * ankle
    build = Build(length, girth, leg, ankle, stump(ankle, coat.main, coat.skin, coat.pale))
    body = posed(rng, plan, build)

    torso = body.trunk.fuse().paint(coat.main)
    if plan in ("plush", "circus"):
        torso = torso.paint(coat.pale, body.bib) | neckwear(rng, body, 0.72 * body.girth, "bow", "none")
    else:
        torso = _caparisoned(rng, torso, body, coat)

    size = rng.uniform(0.88, 1.12)
    head = _elephant_head(rng, coat, raised=plan == "lying" or rng.random() < 0.5)
    if rng.random() < (0.8 if plan == "circus" else 0.1):
        head |= _party_hat(rng).move(z=0.175)
    ahead = (0, 0, 0.04) if plan in ("plush", "circus") else (0.07, 0, -0.05)
    animal = torso | cocked(rng, head.scale(size), body.nape(0.07) + ahead)
    animal |= body.with_tail(tufted_tail(rng, 0.17, coat.main, coat.marks))
    stand = {"circus": on_drum, "pull-along": on_wheels}.get(plan)
    return stand(rng, animal, body.feet) if stand else animal


@toy("tall", "lying", "plush", "rocking", "browsing")
def giraffe(rng: np.random.Generator, plan: str) -> Shape:
    """A spotted giraffe with a mane and knobbed horns."""
    coat = any_coat(rng, "#f2c14e", "#eeb45c", "#f3dca4")
    coat = coat._replace(marks=coat.marks.mix("#a3541e", 0.35))
    length, girth, leg, ankle = rng.uniform((0.17, 0.11, 0.17, 0.034), (0.27, 0.14, 0.24, 0.046))
    if plan in ("tall", "browsing"):
        leg, ankle = leg + 0.15, 0.85 * ankle
    build = Build(length, girth, leg, ankle, hoof(ankle, coat.marks.mix("#30241e", 0.5)))
    splay = {"browsing": 0.08, "rocking": 0.04}.get(plan)
    body = standing(rng, build, splay) if splay else posed(rng, plan, build)

    reach = rng.uniform(0.36, 0.46) if plan in ("plush", "rocking") else rng.uniform(0.45, 0.6)
    lean = np.radians(rng.uniform(*{"browsing": (45, 65), "plush": (-2, 6)}.get(plan, (5, 22))))
    along, behind = np.array([np.sin(lean), 0, np.cos(lean)]), np.array([-np.cos(lean), 0, np.sin(lean)])
    path = (
        body.chest
        + np.outer([0, 0.45 * reach, reach], along)
        + np.outer([0, rng.uniform(-0.02, 0.03), 0], behind)
    )
    radii = np.array([0.8 * body.girth, 0.062, 0.05])
    hide = (body.trunk | sweep(path, radii)).fuse().paint(coat.main)
    gap = rng.uniform(0.115, 0.14)
    centres = [point for point, _ in hide.scatter(rng, 36, gap, above(0.3 * leg * (plan != "lying") - 0.03))]
    blotches = spots(centres, gap * rng.uniform(0.39, 0.46, len(centres)))
    # Cut more coarsely than round spots, they come out angular, as a giraffe's are.
    hide = hide.paint(coat.marks, region(blotches.distance, 0.48 * gap))

    mane = sweep(path + np.outer(radii, behind), 0.03, flat=0.45).paint(coat.marks)
    head = cocked(rng, _giraffe_head(rng, coat).scale(rng.uniform(0.9, 1.2)), path[-1] + (0.01, 0, 0.03))
    animal = hide | mane | head | body.with_tail(tufted_tail(rng, 0.16, coat.main, coat.marks))
    return on_rockers(rng, animal, body.feet) if plan == "rocking" else animal


def _cow_head(rng: np.random.Generator, coat: Coat, shaggy: bool) -> Shape:
    skull = ball(0.15, 0.155, 0.17).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (1, 0.52, 0.4), rng.uniform(0.031, 0.04), coat.main)
    if not shaggy and rng.random() < 0.7:
        skull = skull.paint(coat.marks, spots((0.07, 0.11, 0.09), 0.11))
    muzzle = soft_muzzle(rng.uniform((0.11, 0.14, 0.09), (0.135, 0.17, 0.11)), coat.skin).move(
        x=0.115, z=-0.085
    )
    flap = ear(LEAF, rng.uniform(0.13, 0.17), 0.052, coat.main if shaggy else coat.marks, coat.skin)
    ears = flap.turn(x=-rng.uniform(70, 110)).move(-0.02, 0.135, 0.06)

    span, rise = (
        rng.uniform((0.26, 0.08), (0.36, 0.16)) if shaggy else rng.uniform((0.12, 0.08), (0.19, 0.14))
    )
    path = [(0, 0.07, 0.12), (0, 0.85 * span, 0.13 + 0.3 * rise), (0.02, span, 0.14 + rise)]
    horn = sweep(path, [0.034, 0.028, 0.012]).paint(one_of(rng, "ivory", "wheat", "#e9c46a"))
    if shaggy:
        locks = [
            sweep(
                [(0, 0.3 * y, 0.17), (0.095, 0.8 * y, 0.15), (0.145 - 0.25 * abs(y), y, 0.095)],
                [0.03, 0.036, 0.012],
            )
            for y in np.linspace(-0.1, 0.1, 5)
        ]
        hair = union(locks).paint(coat.main.mix(coat.marks, 0.4))
    else:
        hair = limb((0.02, 0, 0.16), (0.06, 0, 0.165), 0.04, 0.025).around(3).paint(coat.marks)
    return skull | face | muzzle | (ears | horn).mirror() | hair


def _giraffe_head(rng: np.random.Generator, coat: Coat) -> Shape:
    snout = rng.uniform(0.1, 0.14)
    skull = limb(ORIGIN, (snout, 0, -0.035), 0.092, 0.06).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (0.75, 0.75, 0.5), rng.uniform(0.025, 0.031), coat.main)
    muzzle = soft_muzzle(np.array([0.075, 0.078, 0.066]), coat.pale if rng.random() < 0.6 else coat.skin)
    flap = (
        ear(LEAF, 0.115, 0.036, coat.main, coat.skin).turn(x=-rng.uniform(55, 85)).move(-0.025, 0.07, 0.035)
    )
    knob = (-0.03, 0.048, rng.uniform(0.15, 0.19))
    horn = limb((-0.01, 0.03, 0.06), knob, 0.015).paint(coat.main) | ball(0.028).paint(coat.marks).move(*knob)
    return skull | face | muzzle.move(x=snout + 0.02, z=-0.04) | (flap | horn).mirror()


def _elephant_head(rng: np.random.Generator, coat: Coat, raised: bool) -> Shape:
    skull = ball(0.185, 0.185, 0.195).paint(coat.main)
    face = eyes(rng, skull, ORIGIN, (1, 0.58, 0.32), rng.uniform(0.031, 0.041), coat.main)
    reach, curl = rng.uniform(0.9, 1.15), rng.uniform(-0.05, 0.05)
    if raised:
        bends = [(0.24, -0.08), (0.35, -0.05), (0.4 + curl / 2, 0.07), (0.42 + 1.5 * curl, 0.18)]
    else:
        bends = [(0.23, -0.1), (0.27, -0.22), (0.31 + curl / 2, -0.31), (0.4 + curl / 2, -0.31 + curl)]
    path = np.array([(0.1, 0, -0.02), *((reach * x, 0, reach * z) for x, z in bends)])
    trunk = sweep(path, [0.095, 0.066, 0.052, 0.043, 0.043], blunt=True).paint(coat.main)
    face |= button(0.032, 0.012).paint(coat.skin).place(path[-1], path[-1] - path[-2])
    if rng.random() < 0.6:
        long = rng.uniform(0.2, 0.29)
        tusk = sweep(
            [(0.1, 0.08, -0.09), (0.8 * long, 0.115, -0.155), (long, 0.135, -0.135)], [0.028, 0.023, 0.01]
        )
        face |= tusk.paint(one_of(rng, "ivory").glossy()).mirror()
    face |= ball(0.04, 0.05, 0.03).paint("#b8485a").move(x=0.1, z=-0.145)

    span, height = rng.uniform((0.23, 0.15), (0.35, 0.21))
    flap = ear(FAN, span, height, coat.main, coat.skin).turn(x=-rng.uniform(72, 95), z=rng.uniform(8, 35))
    head = (rosy(skull, ORIGIN, (1, 0.95, -0.2), 0.04) | trunk).fuse()
    return head | face | flap.move(-0.02, 0.13, 0.02).mirror()


def _caparisoned(rng: np.random.Generator, torso: Shape, body: Body, coat: Coat) -> Shape:
    """An elephant's torso, plain, dotted, or under a bordered blanket."""
    choice = rng.random()
    if choice < 0.25:
        centres = [point for point, _ in torso.scatter(rng, 14, 0.17)]
        return torso.paint(coat.skin, spots(centres, 0.048))
    if choice < 0.5:
        return torso.blush(coat.pale, ~above(body.hips[2] - 0.6 * body.girth), 0.25)
    cloth, middle = any_colour(rng, unlike=coat.main).matte("cloth"), (body.hips + body.chest) / 2
    for paint, inset in ((any_colour(rng, unlike=cloth), 0), (cloth, 0.03)):
        panel = stripes((1, 0, 0), middle[0] - 0.02, 0.3 - 2 * inset) & beyond((0, 0, 1), middle[2] + inset)
        torso = torso.paint(paint, panel)
    return torso


def _party_hat(rng: np.random.Generator) -> Shape:
    paint = any_colour(rng)
    trim = any_colour(rng, unlike=paint)
    cone = cylinder(0.085, 0.18, top=0.01).paint(paint).paint(trim, stripes((0, 0, 1), [0.04, 0.1], 0.028))
    return cone | ball(0.03).paint(trim).move(z=0.18)
