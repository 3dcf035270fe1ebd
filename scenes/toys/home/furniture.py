"""Furniture."""

import numpy as np

from lsme_env.scenes.modelling import Shape
from lsme_env.scenes.toys.home import chairs, lamps
from lsme_env.scenes.toys.toy import toy


@toy("kitchen", "office", "armchair", "rocking", "deck")
def chair(rng: np.random.Generator, plan: str) -> Shape:
    """A seat for one, with a back."""
    if plan in ("kitchen", "rocking"):
        return chairs.wooden(rng, rocks=plan == "rocking")
    return {"office": chairs.office, "armchair": chairs.armchair, "deck": chairs.deck}[plan](rng)


@toy("table", "desk", "floor", "banker", "branched")
def lamp(rng: np.random.Generator, plan: str) -> Shape:
    """A bulb under a shade, on a stand."""
    stands = {
        "table": lamps.table,
        "desk": lamps.desk,
        "floor": lamps.floor,
        "banker": lamps.banker,
        "branched": lamps.branched,
    }
    return stands[plan](rng)
