"""Playing in other processes."""

import pickle
import secrets
import socket
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import cloudpickle

from lsme_env.config import Config
from lsme_env.player import AgentSource, EpisodeRecord, Player
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.pools import Pool, Unprepared


class Elsewhere:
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
