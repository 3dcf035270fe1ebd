"""An agent in a process of its own, which is sent observations and familiar scenes and nothing else.

That process gets no config, seed or env. What it sends back is read as JSON, never unpickled.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

import cloudpickle
import numpy as np

from lsme_env.familiar import FamiliarScene, FamiliarScenes
from lsme_env.faults import reason_for
from lsme_env.player import AgentSource, made_agent
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.workers import private_stdout, python_command
from lsme_env.sizes import Sizes
from lsme_env.trials import Action, Observation

_LONGEST_REPLY = 2**16


class Isolated:
    """An `Agent`. Close it to end the process."""

    def __init__(self, source: AgentSource) -> None:
        self._process = subprocess.Popen(
            python_command(__name__), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._source = source
        self._streams: dict[int, Iterator[FamiliarScene]] = {}
        self._send(sys.path)

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        self._scenes = familiar_scenes
        self._call("study", (cloudpickle.dumps(self._source), familiar_scenes.sizes))

    def reset(self, *, seed: int) -> None:
        self._call("reset", seed)

    def act(self, observation: Observation) -> Action:
        return self._call("act", observation)

    def close(self) -> None:
        with suppress(BrokenPipeError), self._process:
            self._process.kill()

    def _call(self, method: str, argument: Any) -> Any:
        """The agent may ask for familiar scenes at any time before it answers."""
        self._send((method, argument))
        assert self._process.stdout
        while True:
            reply = None
            with suppress(ValueError, RecursionError):
                reply = json.loads(self._process.stdout.readline(_LONGEST_REPLY))
            match reply:
                case ["done", result]:
                    return result
                case ["failed", str(reason)]:
                    raise UserError(ascii(reason)[1:-1])
                case ["scene", int(key), n, seed]:
                    if key not in self._streams:
                        self._streams[key] = self._scenes(n, seed)
                    self._send(next(self._streams[key], None))
                case _:
                    raise UserError("the agent's process ended, or sent something that is no answer")

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()


def serve() -> None:
    """The agent's side."""
    replies, keys = private_stdout(), count()

    def say(*message: object) -> None:
        replies.write(json.dumps(message, default=lambda value: np.asarray(value).tolist()).encode() + b"\n")
        replies.flush()

    class Scenes:
        def __init__(self, sizes: Sizes) -> None:
            self.sizes = sizes

        def __call__(self, n: int = 500, seed: int = 0) -> Iterator[FamiliarScene]:
            key = next(keys)
            while True:
                say("scene", key, n, seed)
                if not (scene := pickle.load(sys.stdin.buffer)):
                    return
                yield scene

    with suppress(EOFError):
        while True:
            method, argument = pickle.load(sys.stdin.buffer)
            try:
                if method == "study":
                    agent = made_agent(pickle.loads(argument[0]))
                    agent.study(Scenes(argument[1]))
                elif method == "reset":
                    agent.reset(seed=argument)
                say("done", agent.act(argument) if method == "act" else None)
            except Exception as error:
                say("failed", reason_for(error)[:2000])
    os._exit(0)
