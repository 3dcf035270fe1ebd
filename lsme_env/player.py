"""The one loop in which agents play."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol

import numpy as np

from lsme_env.config import Config
from lsme_env.env import LSMEEnv
from lsme_env.familiar import FamiliarScenes
from lsme_env.faults import located
from lsme_env.live_task import MOST_BUILT_FOR, build_for_episodes
from lsme_env.metrics import matched_iou
from lsme_env.protocols import Agent, Privileged, Segmenting, accepts, check_agent, plays_in_batches
from lsme_env.scenes.errors import UserError
from lsme_env.scoring import average_precisions, mean_rewards
from lsme_env.trials import Action, Answer, AnswerKey, Info, Observation

AgentSource = Agent | Callable[[], Agent]
"""An agent, or a class or function that makes one."""

MOST_AT_ONCE = 16
_PIXELS_AT_ONCE = MOST_AT_ONCE * 224**2
"""A `Batched` agent plays as many episodes side by side as have this many pixels in a step, up to the most."""


@dataclass(frozen=True)
class EpisodeRecord:
    """All that happened in one episode."""

    seed: int
    spellings: tuple[str, ...]
    answers: tuple[Answer, ...]
    ious: tuple[float, ...]
    """For each trial, or empty if the agent did not segment."""

    @cached_property
    def scores(self) -> dict[str, float]:
        """Those of `METRICS` that apply."""
        scores = mean_rewards((answer.metric, answer.reward) for answer in self.answers)
        scores |= average_precisions(self.answers)
        return scores | ({"miou": float(np.mean(self.ious))} if self.ious else {})


class Played(NamedTuple):
    """What an evaluation keeps of an episode."""

    scores: dict[str, float]
    actions: np.ndarray
    """float32, by step."""


class Playable(Protocol):
    """What the loop needs of an environment."""

    predicted_masks: bool

    @property
    def spellings(self) -> tuple[str, ...]: ...

    @property
    def last_answer(self) -> Answer | None: ...

    def reset(self, *, seed: int) -> tuple[Observation, Info]: ...

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]: ...

    def answer_key(self) -> AnswerKey: ...


class Player:
    """An agent and its environments. The agent studies before it first plays."""

    def __init__(self, source: AgentSource, config: Config) -> None:
        with located("while the agent was made", only_faults=True):
            self._agent, self._config = made_agent(source), config
        self._has_studied = False
        self._envs: list[LSMEEnv] = []

    def traits(self) -> tuple[int, bool]:
        """How many episodes it plays side by side, and whether it is shown the answers."""
        at_once = min(MOST_AT_ONCE, max(1, _PIXELS_AT_ONCE // self._config.image_size**2))
        return at_once if plays_in_batches(self._agent) else 1, isinstance(self._agent, Privileged)

    def play(self, seeds: range) -> list[EpisodeRecord]:
        """At most as many as it plays side by side."""
        if not self._has_studied:
            let_study(self._agent, FamiliarScenes(self._config))
            self._has_studied = True
        self._envs += [LSMEEnv(self._config) for _ in range(len(seeds) - len(self._envs))]
        return play_together(self._agent, self._envs[: len(seeds)], seeds)

    def play_all(self, batches: Iterable[range]) -> Iterator[list[EpisodeRecord]]:
        """The first goes ahead of any building, so that a faulty agent fails at once."""
        batches = iter(batches)
        yield from map(self.play, islice(batches, 1))
        soon = list(islice(batches, MOST_BUILT_FOR))
        build_for_episodes(self._config, chain.from_iterable(soon))
        yield from map(self.play, chain(soon, batches))

    def close(self) -> None:
        for env in self._envs:
            env.close()


def let_study(agent: Agent, scenes: FamiliarScenes) -> None:
    """Before it plays."""
    with located("while the agent studied", only_faults=True):
        agent.study(scenes)


def made_agent(source: AgentSource) -> Any:
    """The agent itself, checked."""
    is_maker = isinstance(source, type) or (callable(source) and not hasattr(source, "act"))
    if is_maker and not accepts(source):
        raise UserError(
            f"{getattr(source, '__name__', source)} needs arguments: pass an agent, or what makes one"
        )
    check_agent(agent := source() if is_maker else source)  # type: ignore[operator]
    return agent


def play_together(
    agent: Agent, envs: Sequence[Playable], seeds: range, agent_seeds: Sequence[int] = ()
) -> list[EpisodeRecord]:
    """An episode of each env, all equally long. Only a `Batched` agent can have more than one."""
    player = agent if plays_in_batches(agent) else _OneAtATime(agent)
    observations = [env.reset(seed=seed)[0] for env, seed in zip(envs, seeds, strict=True)]
    which = f"episode {seeds[0]}" if len(seeds) == 1 else f"episodes {seeds[0]} to {seeds[-1]}"
    with located(f"{which}, before step 0"):
        player.reset_batch(seeds=agent_seeds or [_agent_seed(observation) for observation in observations])
    segmenter = agent if isinstance(agent, Segmenting) else None
    privileged = agent if isinstance(agent, Privileged) else None
    answers: list[list[Answer]] = [[] for _ in envs]
    ious: list[list[float]] = [[] for _ in envs]

    terminated = False
    while not terminated:
        step = len(answers[0])
        with located(f"{which}, step {step}"):
            if privileged:
                privileged.see_answer(envs[0].answer_key())
            if len(actions := player.act_batch(list(observations))) != len(envs):
                raise UserError(f"act_batch must return {len(envs)} actions, got {len(actions)}")
        for index, (env, action) in enumerate(zip(envs, actions, strict=True)):
            with located(f"episode {seeds[index]}, step {step}"):
                predicted = segmenter.segment(observations[index]["image"]) if segmenter else None
                if predicted is None and env.predicted_masks:
                    predicted = observations[index]["masks"][..., 0]
                if predicted is not None or (segmenter and "masks" not in observations[index]):
                    ious[index].append(matched_iou(env.answer_key().masks, predicted))
                observations[index], _, terminated, _, _ = env.step(action)
            assert env.last_answer
            answers[index].append(env.last_answer)
    return [
        EpisodeRecord(seed, env.spellings, tuple(answers[index]), tuple(ious[index]))
        for index, (env, seed) in enumerate(zip(envs, seeds, strict=True))
    ]


def _agent_seed(first: Observation) -> int:
    """Repeatable, yet it tells the agent nothing new: any function of the episode's seed could be inverted."""
    return int.from_bytes(hashlib.sha256(first["image"].data).digest()[:4]) >> 1


class _OneAtATime:
    """A plain agent as a batch of one."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent

    def reset_batch(self, *, seeds: Sequence[int]) -> None:
        self._agent.reset(seed=seeds[0])

    def act_batch(self, observations: Sequence[Observation]) -> list[Any]:
        return [self._agent.act(observations[0])]
