"""`reasoner`'s rule. The constants were fitted on val and train categories, for its own encoder."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.special import expit, log_softmax

from lsme_env.agents.bank import Bank
from lsme_env.agents.rules import Heard, Sightings, unit

_NEAREST, _CROWD = 3, 0.025
"""How many of the bank's objects make a match, and the share of them that make a neighbourhood."""
_MATCH, _CROWDED, _BLAND, _LARGE = -23.0, 11.0, -33.0, 0.41
"""What each adds to the log odds of being the novel object."""
_SHRINKAGE = 3.0
"""Times the mean variance, added to each before whitening."""
_TEMPERATURE, _DISCOUNT = 0.1, 0.3
_FITS, _FITS_BEST, _NOVEL, _PRIOR = 0.66, 1.13, 0.5, 6.12
"""What each adds to the log odds that a word names an object: its fit, that beside other words' fits, and novelty."""


class Weighing:
    """Every candidate keeps a chance of being a word's referent, and a query is compared with them all.

    An object seems familiar if it matches some in the bank better than those around them. Matching discounts the
    ways in which objects of one category differ, so that a new dog is still a dog. A small or featureless sight is
    no evidence of novelty.
    """

    def __init__(self, bank: Callable[[], Bank], *, labelled: bool = True) -> None:
        """Unless `labelled`, it takes the whole bank for one category."""
        self._bank, self._labelled = bank, labelled

    @cached_property
    def _space(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The bank's mean, the whitening of the differences within categories, and the bank so whitened."""
        features, categories = self._bank()
        categories = categories * self._labelled
        sums = np.zeros((categories.max() + 1, features.shape[1]), np.float32)
        np.add.at(sums, categories, features)
        differences = features - sums[categories] / np.bincount(categories)[categories, None]
        variances, axes = np.linalg.eigh(differences.T @ differences / len(features))
        whitening = (axes / np.sqrt(variances + _SHRINKAGE * variances.mean() + 1e-9)).astype(np.float32)
        mean = features.mean(axis=0)
        return mean, whitening, unit((features - mean) @ whitening)

    def hear(self, word: int, candidates: Sightings) -> Heard:
        odds, crowded = self._novelty(candidates)
        chances = log_softmax(odds)
        # A referent that is like many things says less about a query that is like it.
        log_weights = chances - _DISCOUNT * crowded / _TEMPERATURE
        return Heard(word, int(chances.argmax()), candidates.features, log_weights)

    def name(self, heard: list[Heard], query: Sightings) -> int:
        fits = _fits(heard, query)
        return max(fits, key=lambda word: fits[word][0])

    def find(self, heard: list[Heard], word: int, candidates: Sightings) -> np.ndarray:
        fits = _fits(heard, candidates)
        beside = fits[word] - np.logaddexp.reduce(list(fits.values()))
        return expit(
            _FITS * fits[word] + _FITS_BEST * beside + _NOVEL * self._novelty(candidates)[0] + _PRIOR
        )

    def _novelty(self, candidates: Sightings) -> tuple[np.ndarray, np.ndarray]:
        """Each one's log odds of being novel, but for a constant, and its likeness to its neighbours in the bank."""
        (features, areas), (mean, whitening, whitened) = candidates, self._space
        match = _mean_of_top(unit((features - mean) @ whitening) @ whitened.T, _NEAREST)
        crowded = _mean_of_top(features @ self._bank().features.T, round(_CROWD * len(whitened)))
        odds = (
            _MATCH * match + _CROWDED * crowded + _BLAND * (features @ mean) + _LARGE * np.log(areas + 1e-4)
        )
        return odds, crowded


def _fits(heard: list[Heard], seen: Sightings) -> dict[int, np.ndarray]:
    """For each word, how well its support scenes explain each object."""
    evidence: dict[int, list[np.ndarray]] = {}
    for word, _, referents, log_weights in heard:
        fits = log_weights + seen.features @ referents.T / _TEMPERATURE
        evidence.setdefault(word, []).append(np.logaddexp.reduce(fits, axis=1))
    return {word: np.mean(shots, axis=0) for word, shots in evidence.items()}


def _mean_of_top(similarities: np.ndarray, count: int) -> np.ndarray:
    count = min(max(1, count), similarities.shape[1])
    return np.partition(similarities, -count, axis=1)[:, -count:].mean(axis=1)
