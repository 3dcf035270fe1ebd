"""A trained policy as an agent."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import gymnasium
import numpy as np
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.on_policy_algorithm import OnPolicyAlgorithm
from stable_baselines3.common.policies import BasePolicy

from lsme_env.familiar import FamiliarScenes
from lsme_env.scenes.errors import UserError
from lsme_env.sizes import NOTE
from lsme_env.trials import Action, Observation
from lsme_env.wrapping import BatchWrapper, Outline

Wrap = Callable[[gymnasium.Env], gymnasium.Env]


class PolicyAgent:
    """Plays a model's likeliest actions. `wrap` puts on an env the wrappers that it was trained with.

    If the model's env has a `VecNormalize`, its statistics are applied.
    """

    def __init__(self, model: BaseAlgorithm | None, wrap: Wrap = lambda env: env) -> None:
        self._model, self._wrap = model, wrap
        self._normalizer = model.get_vec_normalize_env() if model else None
        # An off-policy model shows no trace of one, but `learn` notes it.
        note = (getattr(model.observation_space, NOTE, None) if model else None) or {}
        has_trace = isinstance(model, OnPolicyAlgorithm) and model._last_original_obs is not None
        if (has_trace or note.get("normalized")) and not self._normalizer:
            raise UserError(
                "the model was trained with VecNormalize: load it with env=VecNormalize.load(...)"
            )

    def study(self, familiar_scenes: FamiliarScenes) -> None:
        sizes = familiar_scenes.sizes
        outermost = env = self._wrap(Outline(sizes, sizes.observation_space(), sizes.action_space()))
        self._wrappers: list[BatchWrapper] = []
        while isinstance(env, gymnasium.Wrapper):
            if not isinstance(env, BatchWrapper):
                raise UserError(
                    f"PolicyAgent applies only lsme_env's wrappers, and {type(env).__name__} is not one"
                )
            self._wrappers.insert(0, env)
            env = env.env
        self._policy = self.policy_for(outermost)

    def policy_for(self, env: gymnasium.Env) -> BaseAlgorithm | BasePolicy:
        """What plays in an env with these spaces."""
        assert self._model is not None
        if self._model.action_space != env.action_space:
            raise UserError(
                f"the policy's actions are {self._model.action_space}, and the wrapped env's {env.action_space}: "
                "use the wrappers and arguments that it was trained with"
            )
        return self._model

    def reset(self, *, seed: int) -> None:
        self.reset_batch(seeds=[seed])

    def act(self, observation: Observation) -> Action:
        return self.act_batch([observation])[0]

    def reset_batch(self, *, seeds: Sequence[int]) -> None:
        self._state: Any = None
        for wrapper in self._wrappers:
            wrapper.begin(np.ones(len(seeds), bool))

    def act_batch(self, observations: Sequence[Observation]) -> list[Action]:
        batch = {key: np.stack([one[key] for one in observations]) for key in observations[0]}
        for wrapper in self._wrappers:
            batch = wrapper.observations(batch)
        actions: Any
        if self._normalizer:
            batch = cast(Observation, self._normalizer.normalize_obs(batch))
        actions, self._state = self._policy.predict(batch, self._state, deterministic=True)
        for wrapper in reversed(self._wrappers):
            actions = wrapper.actions(actions)
        return list(actions)
