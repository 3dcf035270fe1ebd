"""Learners by name."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from lsme_env.agents.children.associative import Associative
from lsme_env.agents.children.bayes import Bayes
from lsme_env.agents.children.fazly import Fazly
from lsme_env.agents.children.guessing import ProposeVerify, Pursuit
from lsme_env.agents.children.linking import Exclusion, Novelty
from lsme_env.agents.children.model import Guesser
from lsme_env.agents.imports import imported, is_import
from lsme_env.agents.registry import ASSEMBLED, make_agent
from lsme_env.lab.cohort import Participant, Simulated
from lsme_env.lab.design import Design
from lsme_env.lab.percepts import Perception
from lsme_env.protocols import accepts
from lsme_env.scenes.errors import UserError

LEARNERS: dict[str, Callable[..., Any]] = {
    "random": Guesser,
    "novelty": Novelty,
    "exclusion": Exclusion,
    "associative": Associative,
    "fazly": Fazly,
    "propose-verify": ProposeVerify,
    "pursuit": Pursuit,
    "bayes": Bayes,
}
FITTED = {
    "propose-verify": ("recall", "the three results of yu-smith-2007"),
    "bayes": ("basic_bias", "the children's result for one example in xu-tenenbaum-2007"),
}
"""The defaults that were fitted, and on what."""
_AGENTS = "oracle", *ASSEMBLED, "stm"
_OF_CHILDREN = {name: getattr(Simulated, name) for name in ("noise", "forgetting")}


class Entrant:
    """A word learner, or an agent that takes part through the environment."""

    def __init__(self, learner: str | Callable[..., Any]) -> None:
        self.name = learner if isinstance(learner, str) else getattr(learner, "__name__", "own")
        self._make = _maker(learner)
        made = self._make() if self.name not in _AGENTS and accepts(self._make) else None
        if made is None and self.name not in _AGENTS:
            raise UserError(f"{self.name} must be a class or function that can be called with no arguments")
        self.is_agent = made is None or hasattr(made, "act")
        self._agent = made
        for signature, count in {
            "begin(self, vocabulary, familiar, rng)": 3,
            "choose(self, word, objects)": 2,
            "learn(self, event)": 1,
        }.items():
            if not self.is_agent and not accepts(
                getattr(made, signature.partition("(")[0], None), *[None] * count
            ):
                raise UserError(
                    f"{self.name} is no agent and no word learner: it needs the method {signature}"
                )

    @property
    def parameters(self) -> dict[str, Any]:
        """With their defaults."""
        own = inspect.signature(self._make).parameters.values()
        return (
            {}
            if self.is_agent
            else _OF_CHILDREN | {one.name: one.default for one in own if one.default is not one.empty}
        )

    def participant(
        self, design: Design, settings: Mapping[str, Any], perception: Callable[[], Perception]
    ) -> Participant:
        """With those of the settings that it has parameters for."""
        if self.is_agent:
            from lsme_env.lab.enrolling import Enrolled

            self._agent = self._agent or self._make()
            return Enrolled(self._agent, design)
        own = {name: value for name, value in settings.items() if name in self.parameters}
        of_child = {name: own.pop(name) for name in _OF_CHILDREN if name in own}
        self._make(**own)
        return Simulated(partial(self._make, **own), perception(), **of_child)


def _maker(learner: str | Callable[..., Any]) -> Callable[..., Any]:
    if not isinstance(learner, str):
        return learner
    if learner in LEARNERS:
        return LEARNERS[learner]
    if learner in _AGENTS:
        return partial(make_agent, learner)
    if is_import(learner):
        return imported(learner)
    raise UserError(
        f"unknown learner {learner!r}: choose {', '.join(LEARNERS)}, all, an agent ({', '.join(_AGENTS)}), "
        "or your own as module:Class"
    )
