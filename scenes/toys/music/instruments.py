"""Musical instruments."""

import numpy as np

from lsme_env.scenes.modelling import Shape
from lsme_env.scenes.toys.music import guitars, pianos
from lsme_env.scenes.toys.toy import toy


@toy("acoustic", "electric", "archtop", "pointed", "double_neck")
def guitar(rng: np.random.Generator, plan: str) -> Shape:
    """A body, a fretted neck and strings, standing on its end."""
    hollow = plan in ("acoustic", "archtop")
    lying = guitars.hollow(rng, arched=plan == "archtop") if hollow else guitars.solid(rng, plan)
    return lying.turn(x=90, z=90)


@toy("grand", "upright", "nursery", "stage")
def piano(rng: np.random.Generator, plan: str) -> Shape:
    """A keyboard in a case."""
    cases = {
        "grand": pianos.grand,
        "upright": pianos.upright,
        "nursery": pianos.nursery,
        "stage": pianos.stage,
    }
    return cases[plan](rng)
