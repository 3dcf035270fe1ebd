"""Dinosaurs."""

import numpy as np

from lsme_env.scenes.modelling import Paint, Shape, above, ball, extrude, lathe, rounded, spots, sweep, union
from lsme_env.scenes.toys.animals.fins import pleated_fin
from lsme_env.scenes.toys.animals.hides import TOOTH, Hide, any_hide, spike
from lsme_env.scenes.toys.animals.reptile_parts import bent_limb, hind_leg, jawed_head, small_arm, stumpy_leg
from lsme_env.scenes.toys.animals.spine import Spine
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import freckles, pick


@toy("tyrannosaur", "longneck", "triceratops", "stegosaur", "spinosaur")
def dinosaur(rng: np.random.Generator, plan: str) -> Shape:
    """A heavy body and a thick tail, on two legs or four."""
    hide = any_hide(rng, "#5f9e45", "#8a9a4a", "#b5763c", "#4f8f7a", grain="scales")
    build = _hunter if plan in ("tyrannosaur", "spinosaur") else _grazer
    return build(rng, plan, hide).turn(z=-rng.uniform(12, 28))


def _hunter(rng: np.random.Generator, plan: str, hide: Hide) -> Shape:
    """On two legs, with small arms and a mouthful of teeth."""
    u = rng.uniform
    girth, hip, swish = u(0.135, 0.175), u(0.26, 0.33), u(-0.15, 0.15)
    lean = np.radians(u(35, 68) if plan == "tyrannosaur" else u(15, 28))
    hips, ahead = np.array([0, 0, hip + 0.03]), np.array([np.cos(lean), 0, np.sin(lean)])
    chest = hips + 0.18 * ahead
    neck = chest + 0.1 * ahead + (0.03, 0, 0.11)
    tail = [(-u(0.52, 0.64), swish, u(0.12, 0.3), 0.014), (-0.28, 0.25 * swish, hip - 0.13 * ahead[2], 0.075)]
    spine = Spine([*tail, (*hips, girth), (*chest, 0.84 * girth), (*neck, 0.08)])
    stride = u(-0.09, 0.09)
    left, right = (hind_leg((-0.01, 0.7 * girth, hip), 0.7 * girth, hide.main, s) for s in (stride, -stride))
    arms = small_arm(chest + girth * np.array([0.35, 0.55, -0.15]), u(0.12, 0.16), hide.main).mirror()
    if plan == "tyrannosaur":
        head = jawed_head(rng, hide, u(1.7, 2), u(0.75, 0.9), u(18, 36), 4).scale(u(1.2, 1.55))
        back = (
            spine.crest(spike(0.04, 0.05, hide.trim).scale(1, 0.6, 1), 0.15, 0.9, 9) if u() < 0.6 else Shape()
        )
    else:
        head = jawed_head(rng, hide, u(2.3, 2.7), u(0.55, 0.65), u(14, 28), 4).scale(u(0.95, 1.15))
        rise = girth + u(0.16, 0.24)
        edge = [(0.2, 0.13), (0.12, 0.9 * rise), (-0.06, rise), (-0.22, 0.7 * rise), (-0.3, 0.05)]
        sail = pleated_fin([(0.15, 0), (-0.22, -0.01)], edge, 7, hide.trim, hide.trim.mix(hide.belly, 0.4))
        back = sail.turn(y=-0.7 * np.degrees(lean)).move(*hips)
    head = head.turn(y=-u(0, 20), z=u(-10, 15)).move(*neck + np.array([0.01, 0, 0.04]))
    return _marked(rng, spine, hide) | left | right.scale(1, -1, 1) | arms | back | head


def _grazer(rng: np.random.Generator, plan: str, hide: Hide) -> Shape:
    """On four legs, with a long neck, a frill and horns, or plates."""
    u = rng.uniform
    girth, swish = u(0.155, 0.2), u(-0.18, 0.18)
    z = girth + u(0.08, 0.14)
    reach = u(0.5, 0.58) if plan == "triceratops" else u(0.62, 0.74)
    tail = [(-reach, swish, z + u(-0.14, 0.1), 0.016), (-0.36, 0.25 * swish, z - 0.05, 0.07)]
    front = {
        "longneck": [
            (0.29, 0, z + 0.14, 0.085),
            (0.36, 0, z + 0.34, 0.06),
            (u(0.38, 0.48), 0, z + u(0.46, 0.6), 0.05),
        ],
        "triceratops": [(0.33, 0, z + 0.03, 0.09)],
        "stegosaur": [(0.29, 0, z - 0.06, 0.075), (0.41, 0, z - u(0, 0.06), 0.055)],
    }[plan]
    hump = 0.04 if plan == "stegosaur" else 0
    spine = Spine(
        [*tail, (-0.1, 0, z + hump, 0.95 * girth), (0.1, 0, z + 0.5 * hump, 0.95 * girth), *front], 24
    )
    leg = stumpy_leg(u(0.06, 0.075), z - 0.04, hide.main) | ball(0.03).scale(2.8, 2.2, 3.3).paint(hide.main)
    legs = union(leg.turn(y=u(-10, 10)).move(x, 0.6 * girth, z - 0.04) for x in (-0.14, 0.13)).mirror()

    head = jawed_head(rng, hide, u(1.5, 1.8), u(0.55, 0.75), u(4, 16))
    back = Shape()
    if plan == "triceratops":
        head = (head | _frill_and_horns(rng, hide)).scale(u(1.15, 1.4)).turn(y=8).move(x=0.04)
    else:
        head = head.scale(u(0.72, 0.95))
    if plan == "stegosaur":
        plate = _plate(rng, hide.trim).turn(x=-14).move(y=0.025).mirror()
        barb = spike(0.022, 0.13, TOOTH).place((0, 0.01, 0), (-0.4, 0.7, 0.8)).mirror()
        back = spine.crest(plate, 0.26, 0.8, 6) | spine.mount(barb, 0.04, 0) | spine.mount(barb, 0.12, 0.4)
    elif u() < 0.5:
        back = spine.crest(spike(0.036, 0.035, hide.trim).scale(1, 0.6, 1), 0.12, 0.8, 10)
    return _marked(rng, spine, hide) | legs | back | head.turn(z=u(0, 25)).move(*spine.neck)


def _marked(rng: np.random.Generator, spine: Spine, hide: Hide) -> Shape:
    """A striped or spotted body."""
    pattern = pick(rng, "tiger", "tiger", "diamonds", "plain", "plain")
    body = spine.body(hide, pattern)
    if pattern != "plain":
        return body
    flanks = spots((-0.1, 0, 0.48), 0.25, (1.2, 2, 1)) & above(0.28)
    return body | freckles(rng, body, 11, 0.03, flanks).paint(hide.trim)


def _plate(rng: np.random.Generator, paint: Paint) -> Shape:
    """A bony kite that stands on the origin."""
    outline = np.array(
        [(0.035, -0.04), (0.075, 0.07), (0, rng.uniform(0.15, 0.2)), (-0.075, 0.07), (-0.035, -0.04)]
    )
    return extrude(outline if rng.random() < 0.5 else rounded(outline, 0.02), 0.026).turn(x=90).paint(paint)


def _frill_and_horns(rng: np.random.Generator, hide: Hide) -> Shape:
    """What makes a plain head a triceratops's."""
    radius, length = rng.uniform(0.14, 0.17), rng.uniform(0.16, 0.22)
    shield = lathe(
        [(0, -0.025), (radius, -0.012), (radius, 0.014), (0.8 * radius, 0.022), (0, 0.025)], 14
    ).paint(hide.main)
    shield = shield.paint(hide.trim, above(0.022)).turn(y=90)
    knob = spike(0.022, 0.03, hide.belly).move(z=0.96 * radius)
    frill = shield | union(knob.turn(x=angle) for angle in np.linspace(-105, 105, 9))
    path = [
        (0.02, 0.04, 0.07),
        (0.02 + 0.35 * length, 0.055, 0.15),
        (0.02 + 0.8 * length, 0.06, length + 0.02),
    ]
    horns = bent_limb(path, [0.027, 0.021, 0.006], TOOTH).mirror()
    nasal = sweep([(0.115, 0, 0.01), (0.15, 0, 0.105)], [0.027, 0.006]).paint(TOOTH)
    return frill.turn(y=-22).move(-0.06, 0, 0.075) | horns | nasal
