"""A small policy for `SupportMemory(ObjectFeatures(PickObject(env)))`."""

import math
from typing import Any

import torch
from gymnasium import spaces
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn
from torch.nn import functional

from lsme_env.scenes.errors import UserError

_NEVER = -1e4
_PACE = 5.0
"""Makes the few scalars learn faster than the many weights."""


class MatchingPolicy(ActorCriticPolicy):
    """It points at the object least like its `prototypes`, and names a query after the likest one pointed at.

    It is given no familiar scenes and no labels: the prototypes and the measure of likeness come from rewards alone.
    Nothing in it depends on which word is which, or on how many words and objects there are.
    """

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        prototypes: int = 128,
        **options: Any,
    ) -> None:
        has_memory = (
            isinstance(observation_space, spaces.Dict) and "support_features" in observation_space.spaces
        )
        if not has_memory or not isinstance(action_space, spaces.Discrete):
            raise UserError(
                "MatchingPolicy needs an env wrapped as SupportMemory(ObjectFeatures(PickObject(env)))"
            )
        own: dict[str, Any] = {
            "net_arch": [],
            "features_extractor_class": _Matcher,
            "features_extractor_kwargs": {"prototypes": prototypes},
        }
        super().__init__(observation_space, action_space, lr_schedule, **options | own)

    def _build(self, lr_schedule: Schedule) -> None:
        self._build_mlp_extractor()
        self.action_net, self.value_net = _Columns(slice(1, None)), _Columns(slice(1))  # type: ignore[assignment]
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]


class _Columns(nn.Module):
    def __init__(self, which: slice) -> None:
        super().__init__()
        self.which = which

    def forward(self, x: Tensor) -> Tensor:
        return x[:, self.which]


class _Matcher(BaseFeaturesExtractor):
    """Its output is the value, and then a logit for each action."""

    def __init__(self, space: spaces.Dict, prototypes: int) -> None:
        shape, words = space["features"].shape, space["word"]
        assert shape and isinstance(words, spaces.Discrete)
        (n_objects, width), self.n_way = shape, int(words.n) - 1
        super().__init__(space, 1 + n_objects * self.n_way)
        self.centre = nn.Parameter(torch.zeros(width))
        self.prototypes = nn.Parameter(torch.randn(prototypes, width) * 0.02)
        self.log_stretch = nn.Parameter(torch.zeros(width))
        self.log_sharpness = nn.Parameter(torch.zeros(3))
        self.critic = nn.Sequential(nn.Linear(4, 32), nn.Tanh(), nn.Linear(32, 1))

    def forward(self, observation: dict[str, Tensor]) -> Tensor:
        features, areas, cued = observation["features"], observation["areas"], observation["cued"]
        count, n_objects, width = features.shape
        is_query = observation["phase"].reshape(count, 2)[:, 1:]
        pointing = self._novelty(features, areas, cued)

        remembered = observation["support_features"].reshape(count, -1, n_objects, width)
        shape = remembered.shape[:3]
        chances = self._novelty(
            remembered, *(observation[f"support_{key}"].reshape(shape) for key in ("areas", "cued"))
        )
        query = self._for_matching((features * cued[..., None]).sum(1))
        likeness = torch.einsum("bd,bsod->bso", query, self._for_matching(remembered)) * self._sharpness(
            2, 2.0
        )
        naming = (chances + likeness).reshape(count, self.n_way, -1).logsumexp(2).log_softmax(1)

        # The part of an action that a trial ignores is left uniform, so it adds no noise to the gradient.
        logits = (pointing * (1 - is_query))[:, :, None] + (naming * is_query)[:, None, :]
        sureness = torch.stack([pointing.amax(1), naming.amax(1)], 1).exp().detach()
        state = torch.cat(
            [
                is_query,
                sureness * torch.cat([1 - is_query, is_query], 1),
                observation["support_seen"].mean(1, True),
            ],
            1,
        )
        return torch.cat([self.critic(state), logits.flatten(1)], 1)

    def _novelty(self, features: Tensor, areas: Tensor, cued: Tensor) -> Tensor:
        """Log chances, over the last axis of objects, of being the one that a word names."""
        likeness = (
            functional.normalize(features - self.centre, dim=-1) @ functional.normalize(self.prototypes).T
        )
        familiarity = (likeness * self._sharpness(0, 15.0)).logsumexp(-1) * self._sharpness(1, 1.0)
        ruled_out = (areas == 0) | (cued < cued.amax(-1, True))
        return (-familiarity).masked_fill(ruled_out, _NEVER).log_softmax(-1)

    def _for_matching(self, features: Tensor) -> Tensor:
        return functional.normalize((features - self.centre) * (_PACE * self.log_stretch).exp(), dim=-1)

    def _sharpness(self, which: int, at_first: float) -> Tensor:
        return (math.log(at_first) + _PACE * self.log_sharpness[which]).exp()
