"""What the wrappers share. Each says once what it does to a batch, and so fits a single env or a vector env."""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import RecordConstructorArgs
from gymnasium.vector import (
    AsyncVectorEnv,
    AutoresetMode,
    VectorActionWrapper,
    VectorEnv,
    VectorObservationWrapper,
    VectorWrapper,
)
from gymnasium.vector.utils import batch_space

from lsme_env.scenes.errors import UserError
from lsme_env.sizes import NOTE, Sizes
from lsme_env.trials import Info, Observation

OWN_CODE = "(a function)"
"""In a note, for an option that has no name."""
MADE_FROM = "lsme_made_from"
_ALTERING = (
    gymnasium.ObservationWrapper,
    gymnasium.ActionWrapper,
    VectorObservationWrapper,
    VectorActionWrapper,
)


class Outline(gymnasium.Env):
    """An env's spaces alone, for a wrapper whose batches come from elsewhere."""

    def __init__(self, sizes: Sizes, observation_space: spaces.Space, action_space: spaces.Space) -> None:
        self.sizes, self.observation_space, self.action_space = sizes, observation_space, action_space


class BatchWrapper(gymnasium.Wrapper, RecordConstructorArgs):
    """Given a vector env, it makes a `VectorWrapper` that does the same to all members at once.

    It sees observations, actions and rewards, and never the answer key. A batch has a row for each member.
    """

    def __new__(cls, env: Any = None, *arguments: Any, **options: Any) -> Any:
        if isinstance(env, VectorEnv):
            outline = Outline(sizes_of(env), env.single_observation_space, env.single_action_space)
            return VectorWrapped(env, cls(outline, *arguments, **options))
        return super().__new__(cls)

    def __init__(self, env: Any, **options: Any) -> None:
        """`options` are the subclass's arguments."""
        self.sizes = sizes_of(env)
        RecordConstructorArgs.__init__(self, _disable_deepcopy=True, **options)
        gymnasium.Wrapper.__init__(self, env)
        self._options = options
        self.parts: dict[str, Any] = (
            dict(env.observation_space.items()) if isinstance(env.observation_space, Mapping) else {}
        )
        """The observation's spaces, by key."""
        self.set_parts(self.parts)

    def begin(self, fresh: np.ndarray) -> None:
        """The members marked True begin an episode. If the batch's size changes, all do."""

    def observations(self, batch: Observation) -> Observation:
        """It may be called again on the same trials."""
        return batch

    def actions(self, actions: Any) -> Any:
        """Called once a step, before the env moves."""
        return actions

    def rewards(self, rewards: np.ndarray, ended: np.ndarray) -> np.ndarray:
        return rewards

    def require(self, *keys: str) -> None:
        """Refuse an env whose observations lack some keys."""
        if missing := [key for key in keys if key not in self.parts]:
            raise UserError(
                f"{type(self).__name__} needs the observation's {missing[0]!r}, which a wrapper inside it has "
                f"replaced: put {type(self).__name__} inside that one, or give that one keep=True"
            )

    def set_parts(self, parts: dict[str, Any]) -> None:
        """Set the observation space, and add this wrapper to its note."""
        if not parts:
            return
        self.parts, self.observation_space = parts, spaces.Dict(parts)
        if (note := getattr(self.env.observation_space, NOTE, None)) and not is_altered(self.env):
            options = {name: _noted(value) for name, value in self._options.items()}
            entry = {"name": f"{type(self).__module__}:{type(self).__qualname__}", "options": options}
            setattr(self.observation_space, NOTE, note | {"wrappers": [*note["wrappers"], entry]})

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        self.begin(np.ones(1, bool))
        return self._one(observation), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        observation, reward, terminated, truncated, info = self.env.step(self.actions([action])[0])
        [paid] = self.rewards(np.array([reward]), np.array([terminated or truncated])).tolist()
        return self._one(observation), paid, terminated, truncated, info

    def _one(self, observation: Observation) -> Observation:
        if type(self).observations is BatchWrapper.observations:
            return observation
        batch = self.observations({key: np.asarray(value)[None] for key, value in observation.items()})
        return {key: value[0] for key, value in batch.items()}


class VectorWrapped(VectorWrapper):
    """A `BatchWrapper` at work on a vector env, in any autoreset mode."""

    def __init__(self, env: VectorEnv, wrapper: BatchWrapper) -> None:
        super().__init__(env)
        self.wrapper, self._mode = wrapper, env.metadata["autoreset_mode"]
        self.single_observation_space, self.single_action_space = (
            wrapper.observation_space,
            wrapper.action_space,
        )
        self.observation_space = batch_space(wrapper.observation_space, env.num_envs)
        self.action_space = batch_space(wrapper.action_space, env.num_envs)
        self._ended = np.zeros(env.num_envs, bool)

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Observation, Info]:
        fresh = (options or {}).get("reset_mask", np.ones(self.num_envs, bool))
        batch, info = self.env.reset(seed=seed, options=options)
        self._ended &= ~np.asarray(fresh)
        self.wrapper.begin(np.asarray(fresh))
        return self.wrapper.observations(batch), info

    def step(self, actions: Any) -> tuple[Observation, np.ndarray, np.ndarray, np.ndarray, Info]:
        batch, rewards, terminated, truncated, info = self.env.step(self.wrapper.actions(actions))
        ended = terminated | truncated
        rewards = self.wrapper.rewards(rewards, ended)
        if self._mode is AutoresetMode.SAME_STEP and ended.any():
            self._finish(batch, info["final_obs"], np.flatnonzero(ended))
        fresh, self._ended = ended if self._mode is AutoresetMode.SAME_STEP else self._ended, ended
        if fresh.any():
            self.wrapper.begin(fresh)
        return self.wrapper.observations(batch), rewards, terminated, truncated, info

    def __repr__(self) -> str:
        return f"<{type(self.wrapper).__name__}, {self.env}>"

    def _finish(self, batch: Observation, finals: np.ndarray, members: np.ndarray) -> None:
        """Wrap the last observations of the episodes that have ended."""
        last = {key: values.copy() for key, values in batch.items()}
        for member in members:
            for key, values in last.items():
                values[member] = finals[member][key]
        last = self.wrapper.observations(last)
        for member in members:
            finals[member] = {key: values[member] for key, values in last.items()}


def sizes_of(env: Any) -> Sizes:
    """Those of an LSME env, or of a vector env's members."""
    inner = getattr(env, "unwrapped", None)
    if sizes := getattr(inner, "sizes", None):
        return sizes
    if isinstance(inner, VectorEnv):
        with suppress(AttributeError):
            return cast(Any, inner).get_attr("sizes")[0]
    raise UserError(
        f"expected an LSME env or a Gymnasium vector env of them, got {type(env).__name__}. For Stable-Baselines3, "
        "wrap first and call to_sb3 last"
    )


def is_altered(env: Any) -> bool:
    """Whether another library's wrapper changes an env's observations or actions, so that its note is not the truth."""
    if isinstance(env, _ALTERING):
        return True
    if isinstance(env, gymnasium.Wrapper | VectorWrapper):
        return is_altered(env.env)
    if isinstance(env, AsyncVectorEnv):
        return any(env.call("has_wrapper_attr", method)[0] for method in ("observation", "action"))
    if "remotes" in vars(env):  # Stable-Baselines3's SubprocVecEnv
        return any(env.env_is_wrapped(kind, 0)[0] for kind in _ALTERING)
    return any(map(is_altered, vars(env).get("envs", [])[:1]))


def with_note(space: spaces.Space, note: Any) -> spaces.Space:
    """A copy of a space that has this note, or with None, none."""
    setattr(space := copy(space), NOTE, note)
    return space


def _noted(value: Any) -> Any:
    """A plain value. A function that this package made from a name is known by that."""
    if callable(value):
        return getattr(value, MADE_FROM, OWN_CODE)
    value = value.item() if isinstance(value, np.generic) else value
    return value if value is None or isinstance(value, int | float) else str(value)
