"""A model that Stable-Baselines3 saved, opened without running anything in it.

SB3's own `load` unpickles the policy's class, its arguments and its spaces. Beside each pickle it writes a plain
description, and the policy is built again from those: of known classes only, with the weights read as tensors alone.
"""

import json
import re
import zlib
from io import BytesIO
from pathlib import Path
from pickle import UnpicklingError
from typing import Any
from zipfile import BadZipFile, ZipFile

import gymnasium
import torch
from sb3_contrib.common.recurrent.policies import RecurrentMultiInputActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy, MultiInputActorCriticPolicy
from stable_baselines3.common.preprocessing import is_image_space, is_image_space_channels_first
from stable_baselines3.common.torch_layers import CombinedExtractor
from stable_baselines3.common.vec_env import VecTransposeImage
from torch.nn.modules import activation

from lsme_env.agents.devices import choose_device
from lsme_env.agents.features import ObjectFeatures
from lsme_env.agents.imports import is_import
from lsme_env.agents.rl.matching import MatchingPolicy
from lsme_env.agents.rl.playing import PolicyAgent
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.extras import require_extra
from lsme_env.sizes import NOTE, NOTE_FORMAT
from lsme_env.wrappers import Crops, EndReward, ObjectWrapper, PickObject, Planes, SupportMemory
from lsme_env.wrapping import OWN_CODE

_MAX_BYTES = 2**32
_CURE = "load it in your own module, return a PolicyAgent from a function there, and evaluate module:function"


def _by_name(*classes: type) -> dict[str, Any]:
    return {f"{one.__module__}:{one.__qualname__}": one for one in classes}


_POLICIES = _by_name(MatchingPolicy, MultiInputActorCriticPolicy, RecurrentMultiInputActorCriticPolicy)
_WRAPPERS = _by_name(Crops, EndReward, ObjectFeatures, PickObject, Planes, SupportMemory)
_LAYERS = {
    repr(one): one for one in (CombinedExtractor, *(getattr(activation, name) for name in activation.__all__))
}


class SavedPolicy(PolicyAgent):
    """It builds the wrappers that the file names. The options replace theirs, or supply the user's own code."""

    def __init__(self, path: Path, *, device: str | None = None, **parts: Any) -> None:
        for name in parts.keys() - {"encoder", "segmenter", "backbone"}:
            raise UserError(
                f"a saved policy takes only the options encoder, segmenter, backbone and device, not {name}"
            )
        self._path, self._device, self._parts = path, device, parts
        try:
            with ZipFile(path) as archive:
                if sum(archive.getinfo(name).file_size for name in ("data", "policy.pth")) > _MAX_BYTES:
                    raise UserError(f"{path} holds more than the limit of {_MAX_BYTES >> 30} GiB")
                self._read(json.loads(archive.read("data")))
                self._weights = torch.load(BytesIO(archive.read("policy.pth")), "cpu", weights_only=True)
        except UserError:
            raise
        except UnpicklingError:
            raise UserError(
                f"{path} holds more than tensors among its weights, so it was not opened"
            ) from None
        except (
            OSError,
            BadZipFile,
            KeyError,
            TypeError,
            AttributeError,
            ValueError,
            RuntimeError,
            zlib.error,
        ) as error:
            raise UserError(
                f"cannot read {path} as a model that Stable-Baselines3 saved: {error!s:.200}"
            ) from error
        super().__init__(None, self._wrapped)

    def policy_for(self, env: gymnasium.Env) -> BasePolicy:
        assert isinstance(env.observation_space, gymnasium.spaces.Dict)
        # As SB3 does when it takes an env.
        parts = {
            key: VecTransposeImage.transpose_space(part, key)  # type: ignore[arg-type]
            if is_image_space(part) and not is_image_space_channels_first(part)  # type: ignore[arg-type]
            else part
            for key, part in env.observation_space.items()
        }
        try:
            policy = self._class(
                gymnasium.spaces.Dict(parts), env.action_space, lambda _: 0.0, **self._arguments
            )
            policy.load_state_dict(self._weights)
        except (RuntimeError, TypeError) as error:
            now = env.unwrapped.sizes._asdict()  # type: ignore[attr-defined]
            changed = [
                f"{name}={was}"
                for name, was in self._sizes.items()
                if now.get(name) != was and name != "n_query"
            ]
            cause = f"it was trained with {', '.join(changed)}" if changed else f"{error!s:.200}"
            raise UserError(f"{self._path} does not fit this environment: {cause}") from error
        return policy.to(choose_device(self._device))

    def _read(self, data: dict[str, Any]) -> None:
        note = data["observation_space"].get(NOTE)
        if note is None:
            raise UserError(
                f"{self._path} was trained on another environment, or through another library's wrapper: write an "
                "agent that prepares observations as that did, and evaluate module:Class"
            )
        if note["format"] != NOTE_FORMAT:
            raise UserError(
                f"{self._path} has format {note['format']!r}, not {NOTE_FORMAT!r}: upgrade lsme-env"
            )
        self._sizes = dict(note["sizes"])
        self._layers = [
            (self._known(_WRAPPERS, one["name"]), dict(one["options"])) for one in note["wrappers"]
        ]
        described = data["policy_class"]
        name = re.match(r"<function (\S+)\.__init__", described.get("__init__", ""))
        self._class = self._known(_POLICIES, f"{described['__module__']}:{name[1] if name else 'a policy'}")
        # Off-policy algorithms always have this entry, so it tells nothing of them, and they are not among the known.
        if data.get("_last_original_obs"):
            raise UserError(f"{self._path} was trained with VecNormalize, whose statistics it lacks: {_CURE}")
        pickled = ":serialized:" in data["policy_kwargs"]
        self._arguments = {
            key: self._known(_LAYERS, value) if pickled and isinstance(value, str) else value
            for key, value in data["policy_kwargs"].items()
            if not key.startswith((":", "optimizer_"))
        }

    def _known(self, classes: dict[str, Any], name: str) -> Any:
        if name not in classes:
            raise UserError(
                f"{self._path} needs {name!r:.200}, and no code that a file names is run: {_CURE}"
            )
        return classes[name]

    def _wrapped(self, env: gymnasium.Env) -> gymnasium.Env:
        has_encoder = any(wrapper is ObjectFeatures for wrapper, _ in self._layers)
        if self._parts.keys() - {"segmenter"} and not has_encoder:
            raise UserError(f"{self._path} was trained with no encoder: leave out encoder and backbone")
        for wrapper, noted in self._layers:
            options = noted | {
                name: self._part(name, noted[name]) for name in ("encoder", "backbone") if name in noted
            }
            if issubclass(wrapper, ObjectWrapper):
                options["segmenter"] = self._segmenter(env, wrapper, noted.get("segmenter"))
            env = wrapper(env, **options | ({"device": self._device} if wrapper is ObjectFeatures else {}))
        return env

    def _segmenter(self, env: gymnasium.Env, wrapper: type, noted: str | None) -> Any:
        """One is needed where masks are not given, unless the policy never had any."""
        had_none = wrapper is Planes and noted is None and not self._sizes["has_masks"]
        if had_none or "masks" in env.observation_space.keys():  # type: ignore[attr-defined]  # noqa: SIM118
            return None
        require_extra("agents", "a segmenter")
        from lsme_env.agents.parts import make_segmenter

        return make_segmenter(self._part("segmenter", noted or "nonsense"), self._device)

    def _part(self, name: str, noted: Any) -> Any:
        if name not in self._parts and (noted == OWN_CODE or is_import(str(noted))):
            raise UserError(
                f"{self._path} was trained with its author's own {name}, and no code that a file names is run: "
                f"pass --{name} module:function"
            )
        return self._parts.get(name, noted)
