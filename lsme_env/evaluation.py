"""The one loop that plays agents and scores them."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from tqdm import tqdm

from lsme_env.config import Config
from lsme_env.env import LSMEEnv
from lsme_env.familiar import FamiliarScenes
from lsme_env.metrics import Estimate, matched_iou
from lsme_env.protocols import Agent, Batched, Privileged, Segmenting, check_agent, plays_in_batches
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scoring import accuracies
from lsme_env.trials import Answer, Observation

METRICS = ("sa", "lsa", "miou")
_PIXELS_AT_ONCE = 16 * 224**2
"""A `Batched` agent plays as many episodes side by side as have this many pixels in a step, up to 16."""


@dataclass(frozen=True)
class EpisodeRecord:
    """All that happened in one episode."""

    seed: int
    spellings: tuple[str, ...]
    answers: tuple[Answer, ...]
    ious: tuple[float, ...]
    """For each trial, or empty if the agent did not segment."""

    def scores(self) -> dict[str, float]:
        """Those of `METRICS` that apply."""
        scores = accuracies((answer.trial.phase, answer.correct) for answer in self.answers)
        return scores | ({"miou": float(np.mean(self.ious))} if self.ious else {})


@dataclass(frozen=True)
class Evaluation:
    """An agent's scores, as fractions. Each is None where it does not apply."""

    sa: Estimate | None
    lsa: Estimate | None
    miou: Estimate | None
    config: Config
    seeds: range
    privileged: bool
    """Whether the agent was shown the answers."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for `json.dumps`."""
        return {
            **{name: estimate._asdict() if (estimate := getattr(self, name)) else None for name in METRICS},
            "env": self.config.variant,
            "arguments": self.config.arguments(),
            "episodes": len(self.seeds),
            "seed": self.seeds.start,
            "privileged": self.privileged,
        }


def evaluate(
    agent: Agent,
    env: str = "LSME-v0",
    *,
    episodes: int = 500,
    seed: int = 0,
    split: str | None = None,
    on_episode: Callable[[EpisodeRecord], None] | None = None,
    **arguments: Any,
) -> Evaluation:
    """Let an agent study, then score it on the episodes from `seed` on. Other arguments go to the environment.

    `split` defaults to "test", or to the dataset's. `on_episode` gets each episode's record, in order.
    A progress bar shows if standard error is a terminal.
    """
    config = Config.from_arguments(env, split=default_split(split, arguments), **arguments)
    config.check_playable()
    first = checked_integer("seed", seed, 0, 2**63)
    seeds = range(first, first + checked_integer("episodes", episodes, 1, 10**7))
    check_agent(agent)

    agent.study(FamiliarScenes(config))
    scores: dict[str, list[float]] = {name: [] for name in METRICS}
    for record in tqdm(_play(agent, config, seeds), "Playing", len(seeds), unit=" episodes", disable=None):
        for name, value in record.scores().items():
            scores[name].append(value)
        if on_episode:
            on_episode(record)
    estimates = {name: Estimate.of(values) if values else None for name, values in scores.items()}
    return Evaluation(**estimates, config=config, seeds=seeds, privileged=isinstance(agent, Privileged))


def default_split(split: str | None, arguments: dict[str, Any]) -> str | None:
    """What evaluation takes `split` to mean."""
    return split or (None if arguments.get("dataset") else "test")


def _play(agent: Agent, config: Config, seeds: range) -> Iterator[EpisodeRecord]:
    player = agent if plays_in_batches(agent) else _OneAtATime(agent)
    at_once = min(len(seeds), 16, max(1, _PIXELS_AT_ONCE // config.image_size**2)) if player is agent else 1
    with ExitStack() as stack:
        envs = [stack.enter_context(LSMEEnv(config)) for _ in range(at_once)]
        for start in range(0, len(seeds), at_once):
            batch = seeds[start : start + at_once]
            yield from _play_together(agent, player, envs[: len(batch)], batch)


def _play_together(
    agent: Agent, player: Batched, envs: Sequence[LSMEEnv], seeds: range
) -> list[EpisodeRecord]:
    observations = [env.reset(seed=seed)[0] for env, seed in zip(envs, seeds, strict=True)]
    player.reset_batch(seeds=[_agent_seed(observation) for observation in observations])
    segmenter = agent if isinstance(agent, Segmenting) else None
    privileged = agent if isinstance(agent, Privileged) else None
    answers: list[list[Answer]] = [[] for _ in envs]
    ious: list[list[float]] = [[] for _ in envs]

    terminated = False
    while not terminated:
        if privileged:
            privileged.see_answer(envs[0].answer_key())
        actions = player.act_batch(list(observations))
        for index, (env, action) in enumerate(zip(envs, actions, strict=True)):
            try:
                predicted = segmenter.segment(observations[index]["image"]) if segmenter else None
                if predicted is None and env.config.predicted_masks:
                    predicted = observations[index]["masks"][..., 0]
                if predicted is not None or (segmenter and "masks" not in observations[index]):
                    ious[index].append(matched_iou(env.answer_key().masks, predicted))
                observations[index], _, terminated, _, _ = env.step(action)
            except UserError as error:
                raise UserError(f"episode {seeds[index]}, step {len(answers[index])}: {error}") from error
            assert env.last_answer
            answers[index].append(env.last_answer)
    return [
        EpisodeRecord(seed, env.episode.spellings, tuple(answers[index]), tuple(ious[index]))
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
