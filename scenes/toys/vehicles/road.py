"""Road vehicles."""

import numpy as np

from lsme_env.scenes.modelling import Shape, box
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.car_bodies import beetle, racer, roadster, saloon, vintage
from lsme_env.scenes.toys.vehicles.chassis import arches, axles, wheel
from lsme_env.scenes.toys.vehicles.fittings import livery
from lsme_env.scenes.toys.vehicles.truck_parts import (
    cab,
    fire_engine,
    mixer,
    tanker,
    timber,
    tipper,
    van,
    wrecker,
)

_BODIES = {body.__name__: body for body in (saloon, beetle, roadster, vintage, racer)}
_LOADS = {load.__name__: load for load in (tipper, van, tanker, fire_engine, mixer, wrecker, timber)}


@toy(*_BODIES)
def car(rng: np.random.Generator, plan: str) -> Shape:
    """A four-wheeled car, from stubby and tall to long and low."""
    paints = livery(rng, "red", "royalblue", "gold", "silver")
    return _BODIES[plan](rng, paints).scale(rng.uniform(0.92, 1.05), rng.uniform(0.95, 1.1), 1)


@toy(*_LOADS)
def truck(rng: np.random.Generator, plan: str) -> Shape:
    """A flat-nosed or bonneted cab and a load, on two or three axles."""
    paints = livery(rng, "red") if plan == "fire_engine" else livery(rng, "gold", "orange", "red", "white")
    width, radius, length = rng.uniform(0.38, 0.46), rng.uniform(0.095, 0.13), rng.uniform(0.5, 0.72)
    bonnet = rng.uniform(0.14, 0.2) if rng.random() < 0.5 else 0.0
    back, deck = 0.5 - bonnet - rng.uniform(0.26, 0.31), 2 * radius + 0.015
    tail = back - 0.02 - length
    xs = [0.44 - radius, tail + radius + 0.04]
    if length > 0.68:
        xs.append(xs[1] + 2 * radius + 0.02)

    front = cab(rng, paints, back, bonnet, width, deck) - arches(
        paints, xs[:1], radius + 0.015, width / 2 - 0.08, radius
    )
    load = _LOADS[plan](rng, paints, length, width).move(tail + length / 2, z=deck + 0.008)
    frame = box(0.4 - tail, width - 0.17, radius + 0.02).move((0.42 + tail) / 2, z=1.5 * radius + 0.002)
    platform = box(length + 0.04, width - 0.04, 0.03).move(tail + length / 2 + 0.03, z=deck + 0.005)
    lamp = box(0.03, 0.07, 0.04).move(tail + 0.015, width / 2 - 0.07, deck - 0.015).paint("#e0201c")
    wheels = axles(wheel(rng, paints, radius, rng.uniform(0.085, 0.11)), paints, xs, width / 2 - 0.02, radius)
    return front | load | frame.paint(paints.dark) | platform.paint(paints.accent) | lamp.mirror() | wheels
