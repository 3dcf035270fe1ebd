"""How a toy category is declared."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lsme_env.scenes.modelling import Shape

Model = Callable[[np.random.Generator, str], Shape]


class Toy(NamedTuple):
    """A function that models one instance, and the body plans that its instances take in turn."""

    model: Model
    plans: tuple[str, ...]


def toy(*plans: str) -> Callable[[Model], Toy]:
    """Declare a category: `@toy("kitchen", "office", "armchair")` above `def chair(rng, plan)`."""
    return lambda model: Toy(model, plans)
