"""The bed. Its mattress lies on z = 0, with its head toward -x."""

import numpy as np

from lsme_env.scenes.modelling import (
    Paint,
    Shape,
    any_colour,
    ball,
    circle,
    extrude,
    hull,
    lathe,
    limb,
    natural,
    rod,
    spline,
    stripes,
    sweep,
    union,
)
from lsme_env.scenes.toys.faces import button
from lsme_env.scenes.toys.home.joinery import block, drawer, four_legs, pillow
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.workshop import (
    enamel,
    fabric,
    facing,
    hardware,
    heart,
    pick,
    star,
    symmetric,
    timber,
)

_END = 0.48


@toy("wooden", "divan", "bunk", "four_poster", "iron")
def bed(rng: np.random.Generator, plan: str) -> Shape:
    """A mattress with pillows and a turned-down quilt, in a frame with a headboard."""
    single = plan == "bunk" or (plan != "divan" and rng.random() < 0.55)
    half = rng.uniform(0.22, 0.27) if single else rng.uniform(0.34, 0.42)
    paint = pick(rng, enamel(rng), hardware(rng)) if plan == "iron" else timber(rng)
    frames = {"wooden": _wooden, "divan": _divan, "bunk": _bunk, "four_poster": _four_poster, "iron": _iron}
    return frames[plan](rng, half, paint) | _berth(rng, half, paint)


def _berth(rng: np.random.Generator, half: float, frame: Paint) -> Shape:
    """Slats, mattress, pillows and quilt."""
    sheet = natural(rng, "white", "ivory").mix("white", 0.65).matte()
    cloth, fold = (
        any_colour(rng, frame).mix(any_colour(rng, sheet), 0.2).matte("cloth"),
        rng.uniform(-0.2, -0.1),
    )
    base = block(_END, half + 0.005, (-0.07, 0.005), frame, 0)
    base |= union(
        block(0.035, half - 0.03, (-0.082, -0.05), frame.mix("black", 0.35), 0).move(x=x)
        for x in (-0.27, 0, 0.27)
    )
    mattress = block(_END - 0.015, half, (-0.01, 0.11), sheet, 0.03)
    cuff = block((fold - 0.03, fold + 0.07), half + 0.032, (-0.015, 0.15), sheet.mix(cloth, 0.15), 0.03)
    middles = (0.0,) if half < 0.3 else (-half / 2, half / 2)
    plump = pillow(0.115, 0.06).scale(1, 6.8 * half / len(middles), 1).turn(y=rng.uniform(15, 35))
    case = pick(rng, sheet, cloth.mix("white", 0.5), fabric(rng, sheet))
    pillows = union(plump.move(0.14 - _END, y, 0.16) for y in middles).paint(case)
    return base | mattress | cuff | pillows | _quilt(rng, fold, half, cloth)


def _quilt(rng: np.random.Generator, start: float, half: float, cloth: Paint) -> Shape:
    """A cover that is striped, chequered or sewn with motifs."""
    quilt = block((start, _END - 0.005), half + 0.024, (-0.03, 0.138), cloth, 0.033)
    accent, rows = any_colour(rng, cloth).matte("cloth"), np.linspace(start + 0.16, _END - 0.1, 3)
    across, style = (
        stripes((1, 0, 0), rows, (rows[1] - rows[0]) / 2),
        pick(rng, "striped", "chequered", "sewn"),
    )
    if style == "striped":
        return quilt.paint(accent, across)
    if style == "chequered":
        along = stripes((0, 1, 0), half * np.array([-0.66, 0, 0.66]), half / 3)
        return quilt.paint(accent, (across & ~along) | (along & ~across))
    motif = extrude(pick(rng, star(0.07), heart(0.055), circle(0.05)), 0.016).turn(z=90).paint(accent)
    places = [(x, y * half) for i, x in enumerate(rows) for y in ((0,) if i % 2 else (-0.55, 0.55))]
    return quilt | union(motif.move(x, y, 0.136) for x, y in places)


def _board(rng: np.random.Generator, half: float, tall: float, paint: Paint) -> Shape:
    """An arched end in the plane x = 0, with a motif on both faces."""
    rise = rng.uniform(0.03, 0.13)
    crest = spline([(half, tall - rise), (0.6 * half, tall - pick(rng, 0.25, 0.7) * rise), (0, tall)])
    board = facing(symmetric([(0, -0.06), (half, -0.06), *crest]), 0.04).paint(paint)
    motif = facing(pick(rng, star(0.065), heart(0.055), circle(0.055, 4)), 0.056).move(z=tall - 0.1)
    return board | motif.paint(any_colour(rng, paint))


def _post(low: float, high: float, paint: Paint, finial: Paint) -> Shape:
    """A round upright with a ball on it."""
    return rod((0, 0, low), (0, 0, high), 0.032).paint(paint) | ball(0.046).move(z=high + 0.02).paint(finial)


def _wooden(rng: np.random.Generator, half: float, wood: Paint) -> Shape:
    """A tall headboard and a low footboard between knobbed posts."""
    trim, low = pick(rng, wood, any_colour(rng, wood)), -rng.uniform(0.15, 0.23)
    ends = (-_END, rng.uniform(0.42, 0.55)), (_END, rng.uniform(0.14, 0.22))
    return union(
        (
            _board(rng, half, tall, trim) | _post(low, tall - 0.05, wood, trim).move(y=half + 0.01).mirror()
        ).move(x=x)
        for x, tall in ends
    )


def _divan(rng: np.random.Generator, half: float, wood: Paint) -> Shape:
    """A deep base with drawers, and a padded headboard."""
    cloth, tall, count = fabric(rng), rng.uniform(0.38, 0.52), pick(rng, 1, 1, 4, 5)
    width, arch = (half + 0.06) / count, rng.uniform(0, 0.16)
    head = union(
        block(0.05, width + 0.006, (-0.16, tall - arch * t * t), cloth, 0.033).move(y=t * (half + 0.06))
        for t in (2 * np.arange(count) + 1) / count - 1
    )
    if count == 1:
        tuft = button(0.022, 0.015, 6).turn(y=90).paint(cloth.mix("black", 0.55))
        head |= union(tuft.move(0.05, y, tall - 0.09) for y in np.linspace(-0.8, 0.8, 5) * half)
    front = drawer((0.02, 0.42), (-0.18, -0.05), wood, wood.mix("white", 0.3), hardware(rng))
    drawers = front.mirror().turn(z=90).move(y=half + 0.005).mirror()
    feet = four_legs(rng, _END - 0.07, half - 0.06, 0.06, wood).move(z=-0.19)
    return (
        block(_END + 0.01, half + 0.012, (-0.195, -0.02), wood) | drawers | feet | head.move(x=-_END - 0.02)
    )


def _bunk(rng: np.random.Generator, half: float, wood: Paint) -> Shape:
    """A second berth overhead, and rungs up to it."""
    rise, trim = rng.uniform(0.52, 0.62), pick(rng, wood, any_colour(rng, wood))
    posts = block(0.03, 0.03, (-0.16, rise + 0.25), wood, 0).move(_END, half + 0.01).mirror("x").mirror()
    ends = union(
        block(0.016, half, 0.04, trim, 0).move(x, 0, z + lift)
        for x, lift in ((_END, 0.13), (-_END, 0.19))
        for z in (0, rise)
    )
    guard = block(_END, 0.014, 0.025, trim, 0).move(0, -half - 0.015, rise + 0.2)
    rails = rod((0.1, 0, -0.16), (0.1, 0, rise + 0.17), 0.02).mirror("x")
    rungs = union(rod((-0.1, 0, z), (0.1, 0, z), 0.017) for z in np.linspace(0, rise, 4))
    return (
        posts
        | ends
        | guard
        | (rails | rungs).move(0.27, half + 0.03).paint(trim)
        | _berth(rng, half, wood).move(z=rise)
    )


def _four_poster(rng: np.random.Generator, half: float, wood: Paint) -> Shape:
    """Tall turned posts under a canopy or open rails, with drapes at the head."""
    tall, cloth, side = rng.uniform(0.64, 0.78), fabric(rng, wood), half + 0.01
    turned = [
        (0.028, -0.18),
        (0.042, 0.13),
        (0.022, 0.18),
        (0.04, 0.27),
        (0.022, tall),
        (0.04, tall + 0.05),
        (0, tall + 0.11),
    ]
    frame = lathe(turned, 7).move(_END, side).paint(wood).mirror("x").mirror()
    if rng.random() < 0.6:
        eaves = block(_END + 0.03, side + 0.03, (tall - 0.04, tall + 0.02), cloth, 0)
        frame |= hull(
            eaves, np.array([(-0.2, 0, 1), (0.2, 0, 1)]) * (1, 1, tall + rng.uniform(0.04, 0.16))
        ).paint(cloth)
        scallop = facing(circle(0.07, 8), 0.02).move(z=tall - 0.04).paint(cloth.mix("white", 0.5))
        frame |= union(scallop.turn(z=90).move(x, side + 0.028) for x in np.linspace(-0.4, 0.4, 6)).mirror()
        frame |= union(scallop.move(_END + 0.028, y) for y in np.linspace(0.07 - side, side - 0.07, 4))
    else:
        frame |= block(_END, 0.018, 0.025, wood, 0).move(0, side, tall).mirror()
        frame |= block(0.018, side, 0.024, wood, 0).move(_END, 0, tall).mirror("x")
    drape = sweep(
        [(0.11, 0, tall), (0.08, 0, 0.7 * tall), (0.02, 0, 0.3), (0.04, 0, -0.05)],
        [0.12, 0.09, 0.035, 0.06],
        0.35,
        True,
    )
    return (
        frame
        | drape.move(-_END, side + 0.01).paint(cloth).mirror()
        | _board(rng, half, 0.44, wood).move(x=-_END)
    )


def _iron(rng: np.random.Generator, half: float, steel: Paint) -> Shape:
    """Ends of bent tube and upright bars."""
    brass, low, hooped, side = hardware(rng), -rng.uniform(0.18, 0.26), rng.random() < 0.5, half + 0.01

    def end(tall: float) -> Shape:
        arch = [(0, side, tall - 0.13), (0, 0.7 * side, tall - 0.03), (0, 0, tall)]
        rail = sweep([*arch, *(np.array(arch[1::-1]) * (1, -1, 1))], 0.024, blunt=True)
        bars = union(
            rod((0, y * side, -0.03), (0, y * side, tall - 0.06 * y * y), 0.015)
            for y in np.linspace(-0.64, 0.64, 5)
        )
        post = (
            limb((0, 0, low), (0, 0, tall - 0.13), 0.028).paint(steel)
            if hooped
            else _post(low, tall - 0.04, steel, brass)
        )
        foot = rod((0, 0, low - 0.03), (0, 0, low + 0.02), 0.036).paint(brass)
        return (rail | bars).paint(steel) | (post | foot).move(y=side).mirror()

    return end(rng.uniform(0.46, 0.58)).move(x=-_END) | end(rng.uniform(0.24, 0.32)).move(x=_END)
