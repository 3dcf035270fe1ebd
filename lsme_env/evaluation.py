"""Scoring an agent: in this process, in several, or on a cluster."""

import pickle
import secrets
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import cloudpickle
from tqdm import tqdm

from lsme_env.config import Config
from lsme_env.metrics import Estimate
from lsme_env.player import METRICS, AgentSource, EpisodeRecord, Player
from lsme_env.records import NotRepeated, Records, open_records
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.pools import MAX_WORKERS, Pool, Unprepared, open_pool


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

    def __str__(self) -> str:
        return ", ".join(f"{label} {text}" for label, text in self.texts().items())

    def texts(self) -> dict[str, str]:
        """Each score that applies, with its interval, by its usual label."""

        def text(name: str) -> str:
            (mean, ci95), (scale, digits, unit) = (
                getattr(self, name),
                (1, 3, "") if name == "miou" else (100, 1, "%"),
            )
            interval = "" if ci95 is None else f" ± {scale * ci95:.{digits}f}"
            return f"{scale * mean:.{digits}f}{unit}{interval}"

        return {label: text(name) for name, label in METRICS.items() if getattr(self, name)}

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
    episodes: int = 500,
    seed: int = 0,
    split: str | None = None,
    workers: int | None = None,
    ray: str | None = None,
    records: str | Path | None = None,
    on_episode: Callable[[EpisodeRecord], None] | None = None,
    **arguments: Any,
) -> Evaluation:
    """Let an agent study, then score it on the episodes from `seed` on. Other arguments go to the environment.

    `agent` may be a class or function that makes one. `split` defaults to "test", or to the dataset's. With several
    `workers`, or the address of a `ray` cluster, each worker has its own copy of the agent, and the results are the
    same. `records` is a file that gets every trial, and from which an interrupted call goes on. `on_episode` gets the
    record of each episode that this call plays, in order. A progress bar shows if standard error is a terminal.
    """
    config = Config.from_arguments(env, split=default_split(split, arguments), **arguments)
    config.check_playable()
    first = checked_integer("seed", seed, 0, 2**63)
    seeds = range(first, first + checked_integer("episodes", episodes, 1, 10**7))
    is_here = ray is None and (workers is None or checked_integer("workers", workers, 1, MAX_WORKERS) == 1)

    def attempt() -> Evaluation:
        with ExitStack() as stack:
            # A caller who wants each episode would miss those of an earlier call that it knows nothing of.
            file = stack.enter_context(
                open_records(records, agent, config, seeds, automatic=on_episode is None)
            )
            if is_here:
                return _scored(
                    stack.enter_context(closing(Player(agent, config))), config, seeds, file, on_episode
                )
            pool = stack.enter_context(open_pool(workers, ray, echo=True, gpus=True))
            return _scored(_Elsewhere(agent, config, pool), config, seeds, file, on_episode)

    try:
        return attempt()
    except NotRepeated:
        if records is not None:
            raise
    # What the cache held came from other hardware or libraries, and is now gone.
    return attempt()


def _scored(
    players: "Player | _Elsewhere",
    config: Config,
    seeds: range,
    file: Records,
    on_episode: Callable[[EpisodeRecord], None] | None,
) -> Evaluation:
    (at_once, privileged), episodes = players.traits(), list(file.earlier)
    # Batches begin at the same seeds however the work is shared or resumed, since a network's last bits, and so a
    # close call, can depend on what else is in its batch. The last one recorded is played again, as a check.
    starts = range(max(0, len(episodes) - 1) // at_once * at_once, len(seeds), at_once)
    with tqdm(None, "Playing", len(seeds), initial=len(episodes), unit=" episodes", disable=None) as bar:
        for record in chain.from_iterable(
            players.play_all(seeds[start : start + at_once] for start in starts)
        ):
            if record.seed < seeds.start + len(file.earlier):
                file.check(record)
                continue
            file.add(record)
            episodes.append(record.scores)
            bar.update()
            if on_episode:
                on_episode(record)
    scores = {name: [one[name] for one in episodes if name in one] for name in METRICS}
    estimates = {name: Estimate.of(values) if values else None for name, values in scores.items()}
    return Evaluation(**estimates, config=config, seeds=seeds, privileged=privileged)


def default_split(split: str | None, arguments: dict[str, Any]) -> str | None:
    """What evaluation takes `split` to mean."""
    return split or (None if arguments.get("dataset") else "test")


class _Elsewhere:
    """A `Player` in each worker. Any job can begin one, so a new worker takes a lost one's place."""

    def __init__(self, agent: AgentSource, config: Config, pool: Pool) -> None:
        try:
            pickled = cloudpickle.dumps(agent)
        except (TypeError, pickle.PicklingError) as error:
            raise UserError(
                f"the agent cannot be sent to workers ({error}): pass a function that makes it"
            ) from error
        self._pool, self._run = pool, secrets.token_hex(8)
        self._setup = ((pickled, getattr(agent, "description", None), config, config.sources()),)

    def traits(self) -> tuple[int, bool]:
        # Every worker is asked, so that they load their agents side by side.
        first, *_ = self._pool.map(
            _ask, [(self._run, Player.traits, ())] * self._pool.size, setup=self._setup
        )
        return first.result()

    def play_all(self, batches: Iterable[range]) -> Iterator[list[EpisodeRecord]]:
        jobs = ((self._run, Player.play, (seeds,)) for seeds in batches)
        return (future.result() for future in self._pool.map(_ask, jobs, setup=self._setup))


_PLAYERS: dict[str, Player] = {}
"""In a worker, the latest evaluation's."""


def _ask(run: str, method: Callable[..., Any], arguments: tuple, setup: tuple | None = None) -> Any:
    if run not in _PLAYERS:
        if setup is None:
            raise Unprepared
        while _PLAYERS:
            _PLAYERS.popitem()[1].close()
        pickled, description, config, sources = setup
        config.check_sources(sources)
        player = Player(agent := pickle.loads(pickled), config)
        if isinstance(description, str) and agent.description != description:
            raise UserError(
                f"on {socket.gethostname()}, the agent's files are not those that the evaluation began with: "
                "evaluate a copy that nothing writes to, and give every node the same"
            )
        _PLAYERS[run] = player
    return method(_PLAYERS[run], *arguments)
