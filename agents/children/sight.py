"""Seeing through pixels: an encoder's features, sorted into classes by how alike they are."""

from functools import cache
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from lsme_env.agents.bank import encoded
from lsme_env.agents.parts import make_encoder
from lsme_env.agents.views import VIEWS
from lsme_env.lab.dealing import N_VIEWS
from lsme_env.lab.display import Display
from lsme_env.lab.percepts import USUAL_PLANS, Class, Eyes, Percept, opaque
from lsme_env.lab.roles import FAMILIAR
from lsme_env.lab.things import N_AT_HOME, TOYS, Thing, n_plans
from lsme_env.scenes.cache import cached_arrays
from lsme_env.scenes.digests import package_digest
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
        self._features = cache(self._encoded)
        self._home, self._memory = cache(self._at_home), cache(self._remembered)
        features, names = self._memory(FAMILIAR)
        likeness = features @ features.T - 2 * np.eye(len(names))
        self._thresholds = [_threshold(likeness, np.array(level)) for level in zip(*names, strict=True)]

    def familiar(self, category: str) -> Percept:
        return _seen(_names(category, 0))

    def eyes(self, familiar: tuple[str, ...]) -> Eyes:
        home, known = self._memory(familiar)
        names, memory = list(known), list[np.ndarray]()

        @cache
        def see(thing: Thing, view: int) -> Percept:
            features = self._features(thing, view)
            likeness = np.concatenate([home @ features, np.reshape(memory, (-1, len(features))) @ features])
            nearest, new = int(likeness.argmax()), f"new {len(memory)}"
            pairs = zip(names[nearest], self._thresholds, strict=True)
            names.append(tuple(name if likeness[nearest] >= least else new for name, least in pairs))
            memory.append(features)
            return _seen(names[-1])

        return see

    def _remembered(self, familiar: tuple[str, ...]) -> tuple[np.ndarray, list[tuple[str, ...]]]:
        features = [
            self._home(toy) for toy in tqdm(familiar, "Looking at familiar toys", leave=False, disable=None)
        ]
        return np.concatenate(features), [
            _names(toy, instance) for toy in familiar for instance in range(N_AT_HOME)
        ]

    def _at_home(self, toy: str) -> np.ndarray:
        def encode() -> dict[str, np.ndarray]:
            pictures = [
                self._picture(Thing(toy, instance), instance % N_VIEWS) for instance in range(N_AT_HOME)
            ]
            return {"features": encoded(self._encoder, pictures)}

        fingerprint = getattr(self._encoder, "fingerprint", None)
        return (
            cached_arrays(f"sight/{fingerprint}/{package_digest()}/{toy}", encode)
            if fingerprint
            else encode()
        )["features"]

    def _encoded(self, thing: Thing, view: int) -> np.ndarray:
        return encoded(self._encoder, [self._picture(thing, view)])[0]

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


def _names(toy: str, instance: int) -> tuple[str, ...]:
    return tuple(map(opaque, (f"{toy}/{instance % n_plans(toy)}", toy, family_of(toy))))
