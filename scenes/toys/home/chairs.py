"""The body plans of the chair. Each has its seat near z = 0 and its back toward -x."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    box,
    circle,
    cylinder,
    extrude,
    lathe,
    limb,
    one_of,
    rod,
    rounded,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.home.joinery import patterned, wooden_leg
from lsme_env.scenes.toys.workshop import (
    enamel,
    fabric,
    facing,
    hardware,
    heart,
    pick,
    star,
    stud,
    symmetric,
    timber,
)


def wooden(rng: np.random.Generator, rocks: bool) -> Shape:
    """A joined chair on four legs, which may stand on rockers."""
    half, depth = rng.uniform(0.19, 0.27), rng.uniform(0.18, 0.24)
    height = rng.uniform(0.22, 0.32) if rocks else rng.uniform(0.3, 0.5)
    thick, splay, lean = rng.uniform(0.024, 0.038), rng.uniform(0, 0.07), rng.uniform(4, 12) + 8 * rocks
    wood = timber(rng)
    trim = pick(rng, wood, timber(rng), any_colour(rng, wood))

    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (depth + 0.05, half + 0.05)
    seat = extrude(rounded(corners, rng.uniform(0.04, 0.16)), 0.06, 0.02).paint(trim)
    if rng.random() < 0.55:
        seat |= patterned(rng, box(1.9 * depth, 1.9 * half, 0.11, 0.05), fabric(rng, trim)).move(
            0.02, 0, 0.04
        )

    top, foot = np.array([depth - 0.025, half - 0.025, 0]), np.array([depth + splay, half + splay, -height])
    low = top + rng.uniform(0.5, 0.7) * (foot - top)
    legs = wooden_leg(rng, thick, float(np.linalg.norm(foot - top))).place(top, foot - top).mirror("x")
    legs |= rod(low, low * (-1, 1, 1), 0.6 * thick)
    frame = legs.mirror() | rod(low * (0, 1, 1), low * (0, -1, 1), 0.5 * thick)
    if rocks:
        x = np.linspace(-depth - 0.3, depth + 0.2, 5)
        runner = np.column_stack([x, np.full(5, foot[1]), 0.55 * (x**2 - foot[0] ** 2) - height])
        frame |= sweep(runner, 0.036, flat=0.85).mirror()
    if rng.random() < (0.85 if rocks else 0.25):
        rise = rng.uniform(0.17, 0.23)
        rear = (0.02 - depth - rise * np.tan(np.radians(lean)), half - 0.01, rise)
        rest = sweep([rear, (0, half + 0.04, rise), (depth, half + 0.03, rise)], 0.024, flat=1.6)
        posts = union(rod((x, half, 0), (x, half + 0.035, rise), 0.02) for x in (0, depth - 0.05))
        frame |= (rest | posts).mirror()

    back = _back(rng, half - 0.01, rng.uniform(0.42, 0.62) + 0.08 * rocks, thick, wood, trim)
    return seat | frame.paint(wood) | back.turn(y=-lean).move(x=0.02 - depth)


def _back(
    rng: np.random.Generator, half: float, tall: float, thick: float, wood: Paint, trim: Paint
) -> Shape:
    """An upright wooden back in the plane x = 0."""
    style = pick(rng, "spindles", "ladder", "cross", "hoop", "pierced", "medallion")
    across = np.linspace(-1, 1, rng.integers(5, 8))[1:-1]
    if style == "hoop":
        arch = [(0, -0.95 * half, 0), (0, -1.1 * half, 0.6 * tall), (0, -0.7 * half, 0.92 * tall)]
        hoop = sweep([*arch, (0, 0, tall), *(np.array(arch[::-1]) * (1, -1, 1))], thick).paint(wood)
        fan = (
            rod((0, 0.8 * half * y, 0), (0, 1.05 * half * y, tall * (1 - 0.16 * y * y)), 0.016)
            for y in across
        )
        return hoop | union(fan).paint(trim)
    if style == "medallion":
        oval = circle(1, 20) * (half + 0.04, 0.4 * tall)
        pad = ball(0.06, half - 0.005, 0.4 * tall - 0.045).paint(fabric(rng, wood))
        posts = rod((0, half, 0), (0, half, 0.6 * tall), thick).mirror().paint(wood)
        return posts | (facing(oval, 2.2 * thick, 0.015).paint(wood) | pad).move(z=0.62 * tall)

    posts = limb((0, half, 0), (0, half, tall), thick)
    if rng.random() < 0.5:
        posts |= ball(1.5 * thick).move(0, half, tall + thick)
    crown = rng.uniform(0, 0.07)
    drop = 0.6 * tall if style == "pierced" else rng.uniform(0.09, 0.13)
    edge = spline([(half, -0.02), (0.5 * half, 0.7 * crown - 0.02), (0, crown - 0.02)])
    rail = facing(symmetric([(0, -drop), (half, -drop), *edge]), 0.038, 0.008)
    if style == "pierced":
        rail -= facing(pick(rng, heart(0.085), star(0.11), circle(0.075)), 0.2).move(z=-0.45 * drop)
        filling = Shape()
    elif style == "ladder":
        filling = union(rail.move(z=tall * z) for z in pick(rng, (0.62,), (0.42, 0.71)))
    elif style == "cross":
        filling = rod((0, -half, 0.12), (0, half, tall - 0.07), 0.02).mirror()
    else:
        filling = union(rod((0, half * y, 0), (0, half * y, tall - 0.05), 0.016) for y in across)
    return posts.mirror().paint(wood) | (rail.move(z=tall) | filling).paint(trim)


def office(rng: np.random.Generator) -> Shape:
    """A padded swivel chair on castors."""
    width, height, tall = rng.uniform(0.42, 0.55), rng.uniform(0.28, 0.42), rng.uniform(0.28, 0.6)
    cloth, reach, steel = fabric(rng), rng.uniform(0.27, 0.35), hardware(rng)
    frame = pick(rng, steel, one_of(rng, "#33353c"), enamel(rng, cloth))
    accent = pick(rng, cloth, fabric(rng, cloth))

    castor = cylinder(0.045, 0.06).move(z=-0.03).turn(x=90, z=rng.uniform(0, 90)).paint("#26262b")
    spoke = limb((0, 0, 0.04), (reach, 0, 0), 0.036, 0.026).paint(frame) | castor.move(reach, 0, -0.05)
    base = (spoke.around(5) | cylinder(0.05, 0.5 * height).paint(frame)).move(z=-height)
    column = rod((0, 0, 0.05 - height), (0, 0, 0), 0.028).paint(steel)
    column |= (
        box(0.22, 0.2, 0.06, 0.02).move(z=-0.06) | limb((0, 0, -0.07), (0.05, 0.27, -0.1), 0.015)
    ).paint(frame)
    seat = pick(rng, box(0.48, width, 0.11, 0.055), cylinder(0.55 * width, 0.11, round=0.05).move(z=-0.055))

    gap, flare = (0.14 if tall < 0.42 else 0.05), rng.uniform(0.65, 1.1)
    outline = np.array([(-1, 0), (1, 0), (flare, 1), (-flare, 1)]) * (0.47 * width, tall)
    back = facing(rounded(outline, rng.uniform(0.08, 0.18)), 0.09, 0.035).paint(cloth)
    ribs = rng.integers(1, 5)
    pad = box(0.07, 0.62 * width * min(flare + 0.1, 1), 0.74 * tall / ribs, 0.035).paint(accent)
    back |= union(pad.move(0.035, 0, tall * (0.13 + 0.73 * (i + 0.5) / ribs)) for i in range(ribs))
    if tall > 0.42 and rng.random() < 0.7:
        back |= box(0.1, 0.26, 0.13, 0.05).move(0.01, 0, tall + 0.09).paint(accent)
        back |= rod((0, 0.06, tall - 0.03), (0, 0.06, tall + 0.06), 0.014).mirror().paint(steel)
    back = back.turn(y=-rng.uniform(4, 14)).move(-0.26, 0, gap)
    fixing, _ = back.hit((0, 0, gap + 0.4 * tall), (-1, 0, 0))
    spine = sweep(np.array([(0, 0, -0.065), (-0.24, 0, -0.06), (-0.33, 0, 0.04), fixing]), 0.024, flat=2)

    side = width / 2 + 0.04
    post = sweep([(0, 0.05, -0.06), (0, side - 0.03, -0.05), (0, side, 0.05), (0, side, 0.19)], 0.02)
    tee = post.paint(frame) | box(0.28, 0.075, 0.05, 0.024).move(0, side, 0.2).paint(accent)
    bend = [
        (0.14, side - 0.1, -0.02),
        (0.18, side, 0.16),
        (0, side, 0.21),
        (-0.17, side, 0.16),
        (-0.13, side - 0.1, -0.02),
    ]
    arms = pick(rng, tee, tee, sweep(bend, 0.025).paint(frame), Shape())
    return (
        base.turn(z=rng.uniform(0, 72))
        | column
        | seat.paint(cloth)
        | back
        | spine.paint(frame)
        | arms.mirror()
    )


def armchair(rng: np.random.Generator) -> Shape:
    """A stuffed chair, with rolled or square arms and perhaps wings and a pillow."""
    half, tall, arm = rng.uniform(0.2, 0.27), rng.uniform(0.45, 0.8), rng.uniform(0.09, 0.17)
    rise, stilt = rng.uniform(0.17, 0.27), rng.uniform(0.06, 0.22)
    cloth = fabric(rng)
    accent, side = pick(rng, cloth.mix("white", 0.35), fabric(rng, cloth)), half + arm / 2

    base = box(0.58, 2 * side, 0.16, 0.04).move(z=-0.08).paint(cloth)
    cushion = patterned(rng, box(0.54, 2 * half, 0.14, 0.06), accent).move(0.06, 0, 0.05)
    arms = box(0.6, arm, rise + 0.17, pick(rng, 0.04, 0.08)).move(0.005, side, rise / 2 - 0.085).paint(cloth)
    if rng.random() < 0.6:
        roll = cylinder(0.5 * arm + 0.03, 0.62, round=0.03).paint(cloth) | stud(
            0.35 * arm, 0.63, accent
        ).scale(1, 1, 0.03).move(z=0.612)
        arms |= roll.turn(y=90).move(-0.29, side + 0.02, rise - 0.03)
    leg = lathe(
        np.array(pick(rng, [(0.022, -1), (0.045, 0.3)], [(0.03, -1), (0.06, -0.5), (0.035, 0.3)]))
        * (1, stilt)
    )
    legs = leg.turn(x=8, y=-8).move(0.22, side - 0.04, -0.15).paint(timber(rng)).mirror("x")

    crown = rng.uniform(0, 0.16)
    edge = spline([(side, -0.15), (side + 0.02, 0.6 * tall), (0.85 * side, tall - crown), (0, tall)])
    back = facing(symmetric([(0, -0.15), *edge]), 0.15, 0.04).paint(cloth)
    pad = box(0.14, 2 * half - 0.03, tall - 0.14 - crown / 2, 0.07).move(0.06, 0, tall / 2 + 0.02 - crown / 4)
    if rng.random() < 0.5:
        button = ball(0.022).paint(accent.mix("black", 0.45))
        back |= pad.paint(accent) | union(
            button.move(0.125, y * half, z * tall) for y in (-0.5, 0, 0.5) for z in (0.45, 0.68)
        )
    else:
        back |= patterned(rng, pad, accent)
    if tall > 0.6:
        back |= ball(0.17, 0.05, 0.32 * tall).turn(z=14).move(0.08, side, 0.6 * tall).paint(cloth).mirror()
    if rng.random() < 0.4:
        pillow = pick(rng, box(0.1, 0.24, 0.24, 0.05), facing(heart(0.14), 0.1, 0.03), ball(0.06, 0.14, 0.14))
        back |= pillow.turn(x=rng.uniform(-25, 25), y=-12).move(0.17, 0.04, 0.2).paint(fabric(rng, accent))
    return base | cushion | (arms | legs).mirror() | back.turn(y=-rng.uniform(3, 11)).move(x=-0.25)


def deck(rng: np.random.Generator) -> Shape:
    """A folding frame with a striped canvas sling."""
    half, tall, reach = rng.uniform(0.2, 0.28), rng.uniform(0.6, 0.85), rng.uniform(0.32, 0.48)
    knee, thick, sag = rng.uniform(0.24, 0.34), rng.uniform(0.022, 0.03), rng.uniform(0.03, 0.09)
    frame, canvas = pick(rng, timber(rng), timber(rng), enamel(rng)), any_colour(rng).matte("cloth")

    head, toe = np.array([-reach, half, tall]), np.array([0.3, half, 0])
    front, heel = np.array([0.36, half + thick, knee]), np.array([-reach - 0.06, half + thick, 0])
    prop = (toe + 0.72 * (head - toe), heel + 0.12 * (front - heel))
    rails = union(limb(a, b, thick) for a, b in ((head, toe), (front, heel), prop))
    if rng.random() < 0.5:
        elbow = toe + 0.58 * (head - toe)
        hand = np.array([0.22, half + thick, elbow[2]])
        rails |= sweep([elbow, hand], thick, flat=1.6) | rod(
            hand - (0.03, 0, 0), heel + 0.8 * (front - heel), 0.02
        )
    bars = union(rod(end, end * (1, -1, 1), 0.8 * thick) for end in (head, toe, front, heel))

    path = spline(
        np.array(
            [head[::2], (-0.45 * reach - sag, 0.55 * tall), (0.02, knee - sag), (0.2, knee - sag), front[::2]]
        )
    )
    along = np.gradient(path, axis=0)
    offset = 0.014 * along[:, ::-1] * (-1, 1) / np.linalg.norm(along, axis=1, keepdims=True)
    sling = extrude([*(path + offset), *(path - offset)[::-1]], 2 * half - 0.06).turn(x=90)
    sling |= union(
        rod((x, 0.035 - half, z), (x, half - 0.035, z), thick + 0.008) for x, _, z in (head, front)
    )
    count = rng.integers(2, 5)
    bands = stripes(
        (0, 1, 0), np.linspace(-half, half, count + 2)[1:-1], rng.uniform(0.6, 1) * half / (count + 1)
    )
    sling = sling.paint(canvas).paint(
        canvas.mix(pick(rng, one_of(rng, "white"), any_colour(rng, canvas)), 1), bands
    )
    if rng.random() < 0.5:
        sling |= (
            box(0.09, 1.3 * half, 0.14, 0.045)
            .turn(y=-25)
            .move(0.08 - reach, 0, tall - 0.08)
            .paint(fabric(rng, canvas))
        )
    return (rails.mirror() | bars).paint(frame) | sling
