"""A Gymnasium vector env as Stable-Baselines3's `VecEnv`."""

from copy import deepcopy
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import iterate
from stable_baselines3.common.env_util import is_wrapped
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn

from lsme_env.scenes.errors import UserError
from lsme_env.wrapping import is_altered, with_note


def to_sb3(envs: VectorEnv) -> VecEnv:
    """Any vector env, wrapped or not and in any autoreset mode. It plays the episodes that `DummyVecEnv` would.

    A `VecMonitor` is included, so that returns are logged.
    """
    if not isinstance(envs, VectorEnv):
        raise UserError(
            f"to_sb3 takes a Gymnasium vector env, got {type(envs).__name__}: pass that to SB3 as it is"
        )
    return VecMonitor(_Adapter(envs))


class _Adapter(VecEnv):
    def __init__(self, envs: VectorEnv) -> None:
        self.vector_env, self._inner = envs, cast(Any, envs.unwrapped)
        space = envs.single_observation_space
        super().__init__(
            envs.num_envs, with_note(space, None) if is_altered(envs) else space, envs.single_action_space
        )

    def reset(self) -> VecEnvObs:
        observations, info = self.vector_env.reset(seed=self._seeds, options=self._options[0] or None)  # type: ignore[arg-type]
        self.reset_infos = _by_member(info, self.num_envs)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.vector_env.step(self._actions)
        ended, infos = terminated | truncated, _by_member(info, self.num_envs)
        if ended.any() and self.vector_env.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP:
            for member in np.flatnonzero(ended):
                first = self.reset_infos[member] = infos[member]
                infos[member] = first.pop("final_info") | {"terminal_observation": first.pop("final_obs")}
        elif ended.any():
            # SB3 has no step in which an env only resets, and would learn from it as if it were a trial.
            lasts = list(iterate(self.vector_env.observation_space, deepcopy(observations)))
            observations, info = self.vector_env.reset(options={"reset_mask": ended.copy()})
            firsts = _by_member(info, self.num_envs)
            for member in np.flatnonzero(ended):
                infos[member]["terminal_observation"], self.reset_infos[member] = (
                    lasts[member],
                    firsts[member],
                )
        for one, cut_short in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            one["TimeLimit.truncated"] = cut_short
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.vector_env.close()

    def get_images(self) -> list[Any]:
        return list(self.vector_env.render() or ())

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        if envs := getattr(self._inner, "envs", None):
            return [envs[index].get_wrapper_attr(attr_name) for index in self._get_indices(indices)]
        values = self._inner.get_attr(attr_name)
        return [values[index] for index in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        for env in self._members(indices):
            setattr(env, attr_name, value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        return [
            env.get_wrapper_attr(method_name)(*method_args, **method_kwargs) for env in self._members(indices)
        ]

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper], indices: VecEnvIndices = None
    ) -> list[bool]:
        envs = getattr(self._inner, "envs", None)
        return [bool(envs and is_wrapped(envs[index], wrapper_class)) for index in self._get_indices(indices)]

    def _members(self, indices: VecEnvIndices) -> list[gymnasium.Env]:
        if not hasattr(self._inner, "envs"):
            raise UserError(
                "these members are in other processes: use the vector env's own call and set_attr"
            )
        return [self._inner.envs[index] for index in self._get_indices(indices)]


def _by_member(info: dict[str, Any], count: int) -> list[dict[str, Any]]:
    """The reverse of a vector env's merging."""
    infos: list[dict[str, Any]] = [{} for _ in range(count)]
    for key, values in info.items():
        if f"_{key}" in info:
            values = _by_member(values, count) if isinstance(values, dict) else values
            for member in np.flatnonzero(info[f"_{key}"]).tolist():
                infos[member][key] = values[member]
    return infos
