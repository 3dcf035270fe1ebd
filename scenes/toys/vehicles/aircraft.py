"""Things that fly."""

import numpy as np

from lsme_env.scenes.modelling import Shape
from lsme_env.scenes.toys.toy import toy
from lsme_env.scenes.toys.vehicles.airplane_bodies import airliner, biplane, fighter, monoplane, twin_prop
from lsme_env.scenes.toys.vehicles.fittings import livery
from lsme_env.scenes.toys.vehicles.helicopter_bodies import boxy, bubble, chubby, rescue, tandem
from lsme_env.scenes.toys.vehicles.rocket_bodies import boosted, dart, lander, retro, staged

_AIRPLANES = {body.__name__: body for body in (airliner, biplane, monoplane, fighter, twin_prop)}
_HELICOPTERS = {body.__name__: body for body in (chubby, bubble, rescue, tandem, boxy)}
_ROCKETS = {body.__name__: body for body in (retro, staged, boosted, lander, dart)}


@toy(*_AIRPLANES)
def airplane(rng: np.random.Generator, plan: str) -> Shape:
    """A fuselage with wings, a tail and an undercarriage."""
    return _AIRPLANES[plan](rng, livery(rng, "white", "silver", "red", "gold"))


@toy(*_HELICOPTERS)
def helicopter(rng: np.random.Generator, plan: str) -> Shape:
    """A cabin under a rotor, on skids, wheels or floats."""
    return _HELICOPTERS[plan](rng, livery(rng, "red", "gold", "royalblue", "olivedrab"))


@toy(*_ROCKETS)
def rocket(rng: np.random.Generator, plan: str) -> Shape:
    """An upright spaceship with portholes, fins and perhaps a flame."""
    return _ROCKETS[plan](rng, livery(rng, "white", "silver", "red"))
