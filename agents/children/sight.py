"""Seeing through pixels: an encoder's features, sorted into classes by how alike they are."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from lsme_env.agents.bank import encoded
from lsme_env.agents.parts import make_encoder
from lsme_env.agents.views import VIEWS
from lsme_env.lab.display import Display
from lsme_env.lab.percepts import USUAL_PLANS, Class, Eyes, Percept
from lsme_env.lab.roles import FAMILIAR
from lsme_env.lab.schedule import N_VIEWS
from lsme_env.lab.things import N_AT_HOME, TOYS, Thing, n_plans
from lsme_env.scenes.cache import cached_arrays, package_digest
from lsme_env.scenes.toys.index import family_of

_SHARES = {"subordinate": 1 / len(TOYS) / USUAL_PLANS, "basic": 1 / len(TOYS), "superordinate": 1 / 10}
_SIDE = 448


class Seen(NamedTuple):
    """A `Percept`."""

    kind: str
    classes: tuple[Class, ...]


class Sight:
    """A `Perception`. At each level, an object joins the class of the most similar one in memory, if that is similar
    enough, and otherwise begins a new class. Memory starts with some instances of each familiar toy.
    """

    def __init__(self, encoder: str, device: str | None = None) -> None:
        self._encoder, view = make_encoder(
            "dinov2-small" if encoder == "dinov2" else encoder, "crop", device=device
        )
        self._view, self._display = VIEWS[view][0], Display(2, _SIDE)
        self.features = cache(self._features)
        home = [Thing(toy, instance) for toy in FAMILIAR for instance in range(N_AT_HOME)]

        def encode() -> dict[str, np.ndarray]:
            things = tqdm(home, "Looking at familiar toys", leave=False, disable=None)
            return {
                "features": encoded(
                    self._encoder, [self._picture(one, one.instance % N_VIEWS) for one in things]
                )
            }

        fingerprint = getattr(self._encoder, "fingerprint", None)
        self._home = (
            cached_arrays(f"sight/{fingerprint}/{package_digest()}", encode) if fingerprint else encode()
        )["features"]
        self._names = [
            (f"{toy}/{instance % n_plans(toy)}", toy, family_of(toy)) for toy, instance, *_ in home
        ]
        likeness = self._home @ self._home.T - 2 * np.eye(len(home))
        self.thresholds = [_threshold(likeness, np.array(names)) for names in zip(*self._names, strict=True)]
        self.familiar: Mapping[str, Percept] = {names[1]: _seen(names) for names in self._names}

    def eyes(self) -> Eyes:
        names, memory = list(self._names), list[np.ndarray]()

        @cache
        def see(thing: Thing, view: int) -> Percept:
            features, at_home = self.features(thing, view)
            likeness = np.concatenate([at_home, np.reshape(memory, (-1, len(features))) @ features])
            nearest, new = int(likeness.argmax()), f"new {len(memory)}"
            pairs = zip(names[nearest], self.thresholds, strict=True)
            names.append(tuple(name if likeness[nearest] >= least else new for name, least in pairs))  # type: ignore[arg-type]
            memory.append(features)
            return _seen(names[-1])

        return see

    def _features(self, thing: Thing, view: int) -> tuple[np.ndarray, np.ndarray]:
        """With its likeness to each toy at home."""
        [features] = encoded(self._encoder, [self._picture(thing, view)])
        return features, self._home @ features

    def _picture(self, thing: Thing, view: int) -> np.ndarray:
        image, masks, _ = self._display.raster.render(self._display.scene((thing,), view))
        return self._view(image, masks > 0)


def _threshold(likeness: np.ndarray, names: np.ndarray) -> float:
    """The one at which a familiar toy is as often missed as it would be taken for another, were its class unknown."""
    same = names[:, None] == names
    own, other = (np.where(chosen, likeness, -1).max(axis=1) for chosen in (same, ~same))
    own, tried = own[own > -1], np.sort(other)[:, None]
    return float(tried[np.abs((own < tried).mean(axis=1) - (other >= tried).mean(axis=1)).argmin(), 0])


def _seen(names: tuple[str, ...]) -> Seen:
    classes = (Class(level, name, share) for (level, share), name in zip(_SHARES.items(), names, strict=True))
    return Seen(names[1], tuple(classes))
