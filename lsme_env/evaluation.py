"""Scoring an agent: in this process, in several, or on a cluster."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from lsme_env.config import Config
from lsme_env.elsewhere import Elsewhere
from lsme_env.metrics import METRICS, Estimate, estimates, score_texts
from lsme_env.player import AgentSource, EpisodeRecord, Played, Player
from lsme_env.records import NotRepeated, Records, open_records
from lsme_env.scenes.errors import checked_integer
from lsme_env.scenes.pools import MAX_WORKERS, open_pool

BENCHMARK_SEEDS = range(500)


@dataclass(frozen=True)
class Evaluation:
    """An agent's scores, as fractions. Each is None where it does not apply."""

    sa: Estimate | None
    lsa: Estimate | None
    map50: Estimate | None
    map: Estimate | None
    """Over IoUs from 0.5 to 0.95."""
    f1: Estimate | None
    miou: Estimate | None
    config: Config
    seeds: range
    privileged: bool
    """Whether the agent was shown the answers."""
    actions: tuple[np.ndarray, ...] = field(compare=False, repr=False)
    """For each episode, float32, by step."""
    resumed: bool = field(compare=False, repr=False)

    def __str__(self) -> str:
        return ", ".join(f"{label} {text}" for label, text in score_texts(self).items())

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
    agent: AgentSource,
    env: str = "LSME-v0",
    *,
    episodes: int = len(BENCHMARK_SEEDS),
    seed: int = 0,
    split: str | None = None,
    workers: int | None = None,
    ray: str | None = None,
    records: str | Path | None = None,
    on_episode: Callable[[EpisodeRecord], None] | None = None,
    on_start: Callable[[Config, range], None] | None = None,
    on_stop: Callable[[Evaluation], None] | None = None,
    **arguments: Any,
) -> Evaluation:
    """Let an agent study, then score it on the episodes from `seed` on. Other arguments go to the environment.

    `agent` may be a class or function that makes one. `split` defaults to "test", or to the dataset's. With several
    `workers`, or the address of a `ray` cluster, each worker has its own copy of the agent, and the results are the
    same. `records` is a file that gets every trial, and from which an interrupted call goes on. `on_episode` gets the
    record of each episode that this call plays, in order. `on_start` gets the config and seeds before any work, and
    `on_stop` the finished episodes' result if the run fails. A progress bar shows if standard error is a terminal.
    """
    config = Config.from_arguments(env, split=default_split(split, arguments), **arguments)
    config.check_playable()
    first = checked_integer("seed", seed, 0, 2**63)
    seeds = range(first, first + checked_integer("episodes", episodes, 1, 10**7))
    is_here = ray is None and (workers is None or checked_integer("workers", workers, 1, MAX_WORKERS) == 1)
    if on_start:
        on_start(config, seeds)

    def attempt() -> Evaluation:
        with ExitStack() as stack:
            # A caller who wants each episode would miss those of an earlier call that it knows nothing of.
            file = stack.enter_context(
                open_records(records, agent, config, seeds, automatic=on_episode is None)
            )
            if is_here:
                return _scored(
                    stack.enter_context(closing(Player(agent, config))),
                    config,
                    seeds,
                    file,
                    on_episode,
                    on_stop,
                )
            pool = stack.enter_context(open_pool(workers, ray, echo=True, gpus=True))
            return _scored(Elsewhere(agent, config, pool), config, seeds, file, on_episode, on_stop)

    try:
        return attempt()
    except NotRepeated:
        if records is not None:
            raise
    # What the cache held came from other hardware or libraries, and is now gone.
    return attempt()


def _scored(
    players: "Player | Elsewhere",
    config: Config,
    seeds: range,
    file: Records,
    on_episode: Callable[[EpisodeRecord], None] | None,
    on_stop: Callable[[Evaluation], None] | None,
) -> Evaluation:
    (at_once, privileged), episodes = players.traits(), list(file.earlier)

    def so_far() -> Evaluation:
        scores, actions = zip(*episodes, strict=True)
        return Evaluation(
            **estimates(scores),
            config=config,
            seeds=seeds[: len(episodes)],
            privileged=privileged,
            actions=actions,
            resumed=bool(file.earlier),
        )

    # Batches begin at the same seeds however the work is shared or resumed, since a network's last bits, and so a
    # close call, can depend on what else is in its batch. The last one recorded is played again, as a check.
    starts = range(max(0, len(episodes) - 1) // at_once * at_once, len(seeds), at_once)
    batches = players.play_all(seeds[start : start + at_once] for start in starts)
    try:
        with tqdm(None, "Playing", len(seeds), initial=len(episodes), unit=" episodes", disable=None) as bar:
            for record in chain.from_iterable(batches):
                if record.seed < seeds.start + len(file.earlier):
                    file.check(record)
                    continue
                file.add(record)
                episodes.append(
                    Played(record.scores, np.array([one.action for one in record.answers], np.float32))
                )
                bar.update()
                if on_episode:
                    on_episode(record)
    except BaseException:
        if on_stop and len(episodes) > len(file.earlier):
            on_stop(so_far())
        raise
    return so_far()


def default_split(split: str | None, arguments: dict[str, Any]) -> str | None:
    """What evaluation takes `split` to mean."""
    return split or (None if arguments.get("dataset") else "test")
