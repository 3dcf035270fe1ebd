"""A word learner's way through one child's trials."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from lsme_env.lab.dealing import Step
from lsme_env.lab.percepts import Event, Perception, WordLearner
from lsme_env.lab.schedule import Child
from lsme_env.scenes.errors import UserError

TRIAL_MIN = 1 / 6


class Response(NamedTuple):
    """The answer to a trial that asks for one."""

    choice: int | None
    """The index of the object picked. None is a no, or a point at nothing."""
    p_target: float | None = None
    """A learner's probability of the answer that counts as correct."""
    rt_ms: int | None = None


Participant = Callable[[Child], list[Response]]
"""Answers a child's questions in order. It may stop early."""


@dataclass(frozen=True)
class Simulated:
    """A `Participant`: a new learner for each child, with eyes, lapses and a fading memory."""

    make: Callable[[], WordLearner]
    perception: Perception
    noise: float = 0.1
    """The share of answers that are guesses."""
    forgetting: float = 0.1
    """The share of what the study taught that is lost in a minute. A trial takes ten seconds."""

    def __post_init__(self) -> None:
        for name in ("noise", "forgetting"):
            if isinstance(value := getattr(self, name), str) or not 0 <= value <= 1:
                raise UserError(f"{name} must be from 0 to 1, got {value!r}")

    def __call__(self, child: Child) -> list[Response]:
        return list(self._responses(child))

    def _responses(self, child: Child) -> Iterator[Response]:
        learner, see = self.make(), self.perception.eyes(child.familiar)
        familiar = {category: self.perception.familiar(category) for category in child.familiar}
        vocabulary = {word: familiar[category] for word, category in child.vocabulary.items()}
        learner.begin(vocabulary, list(familiar.values()), Random(f"learner/{child.seed}"))
        rng, forget = Random(f"choices/{child.seed}"), getattr(learner, "forget", None)
        for step in child.steps:
            if forget and self.forgetting:
                forget(1 - (1 - self.forgetting) ** (TRIAL_MIN + step.delay_min))
            objects, choice = [see(thing, step.view) for thing in step.things], None
            if step.asks:
                odds = [
                    (1 - self.noise) * p + self.noise * step.chance for p in _odds(learner, step, objects)
                ]
                [choice] = rng.choices(step.options, odds)
                yield Response(choice, odds[step.options.index(step.target)])
            # "Is this a dax?" is no evidence that it is one.
            is_judged = step.task == "judge"
            learner.learn(
                Event(() if is_judged else step.words, objects, step.pointed, None if is_judged else choice)
            )


def _odds(learner: WordLearner, step: Step, objects: list[Any]) -> list[float]:
    if step.task == "judge":
        if not hasattr(learner, "judge"):
            raise UserError(
                "this study has judge trials, so the learner needs the method judge(self, word, shown)"
            )
        if not 0 <= (yes := learner.judge(step.words[0], objects[0])) <= 1:
            raise UserError(f"judge must return a probability, got {yes!r}")
        return [float(yes), 1 - float(yes)]
    weights = learner.choose(step.words[0], objects)
    if (
        not isinstance(weights, Sequence | np.ndarray)
        or len(weights) != len(objects)
        or min(weights) < 0
        or not math.isfinite(total := float(sum(weights)))
    ):
        raise UserError(
            f"choose must return {len(objects)} weights of 0 or more, one for each object; got {weights!r}"
        )
    return [float(weight) / total if total else step.chance for weight in weights]
