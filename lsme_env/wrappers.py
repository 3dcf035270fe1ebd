"""Wrappers that make the task easy to hand to a learning library. Each takes an env or a vector env."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from lsme_env.pointing import nearest, point_at
from lsme_env.scenes.errors import UserError, checked_integer
from lsme_env.scenes.jit import kernel
from lsme_env.segments import CROP_SIDE, Segmenter, cropped, found_masks, largest
from lsme_env.trials import Observation, Phase
from lsme_env.wrapping import BatchWrapper

_SCENE = "image", "masks", "cue"
_SPEECH = "phase", "word"
_MAX_MEMORY_BYTES = 2**28
"""For one env."""


class ObjectWrapper(BatchWrapper):
    """A wrapper that needs objects. Where the observation has no masks, it adds the `segmenter`'s.

    Of those it keeps the `n_objects` largest, so a number may stand for no object.
    """

    def __init__(
        self, env: Any, segmenter: Segmenter | None, *, needs_objects: bool = True, **options: Any
    ) -> None:
        super().__init__(env, segmenter=segmenter, **options)
        if segmenter is not None and not callable(segmenter):
            raise UserError(
                f"segmenter must be a function of a batch of images, such as lsme_env.agents.parts.make_segmenter(); "
                f"got {segmenter!r}"
            )
        if self.sizes.localizes:
            raise UserError(
                f"{type(self).__name__} is for pointing and naming, and this env asks for boxes: "
                "of our wrappers, it takes SupportMemory and EndReward"
            )
        self.require("cue")
        self._segmenter = None if "masks" in self.parts else segmenter
        if self._segmenter is not None:
            self.require("image")
            self.set_parts(self.parts | {"masks": self.sizes.masks_space()})
        elif needs_objects and "masks" not in self.parts:
            raise UserError(
                f"{type(self).__name__} needs objects, and this env gives no masks: pass a segmenter, such as "
                "lsme_env.agents.parts.make_segmenter(), or play LSME-SuppAssign-v0"
            )

    def observations(self, batch: Observation) -> Observation:
        if self._segmenter is None:
            return batch
        maps = [
            largest(masks, self.sizes.n_objects) for masks in found_masks(self._segmenter, batch["image"])
        ]
        return batch | {"masks": np.stack(maps)[..., None]}

    def replace_scene(self, parts: dict[str, spaces.Space], keep: bool) -> None:
        """Add to the observation space, and unless told to `keep` them, drop the image, masks and cue."""
        self.require("image")
        self._kept = [key for key in self.parts if keep or key not in _SCENE]
        self.set_parts(self.kept(self.parts) | parts)

    def kept(self, batch: dict[str, Any]) -> dict[str, Any]:
        """What `replace_scene` left."""
        return {key: batch[key] for key in self._kept}


class PickObject(ObjectWrapper):
    """The action is `Discrete(n_objects × n_way)`: `(mask number - 1) × n_way + word`.

    Support uses the object, and a query the word. Every value is legal, and a uniform one scores chance.
    """

    def __init__(self, env: Any, segmenter: Segmenter | None = None) -> None:
        super().__init__(env, segmenter)
        self.require("phase")
        self._count = self.sizes.n_objects * self.sizes.n_way
        self.action_space = spaces.Discrete(self._count)
        self._masks: list[np.ndarray | None] = []

    def observations(self, batch: Observation) -> Observation:
        batch = super().observations(batch)
        asks = ((batch["phase"] == Phase.SUPPORT) & (batch["cue"][:, 0] < 0)).tolist()
        self._masks = [batch["masks"][i, :, :, 0].copy() if wanted else None for i, wanted in enumerate(asks)]
        return batch

    def actions(self, actions: Any) -> list[list[int]]:
        if not self._masks:
            raise ResetNeeded("no episode has begun: call reset()")
        values = np.asarray(actions)
        numbers = values.ravel().tolist() if values.dtype.kind in "iuf" else []
        if len(numbers) != len(self._masks) or not all(0 <= n < self._count and n % 1 == 0 for n in numbers):
            raise UserError(
                f"an action is one whole number from 0 to {self._count - 1} for each env; got {actions!r}"
            )
        moves = []
        for number, masks in zip(numbers, self._masks, strict=True):
            index, word = divmod(int(number), self.sizes.n_way)
            point = (0, 0) if masks is None else point_at(masks, index + 1)
            # An object that was not found is looked for on the backdrop.
            if masks is not None and point[0] < 0:
                point = max(point_at(masks, 0), (0, 0))
            moves.append([*point, word])
        return moves


class Planes(ObjectWrapper):
    """For a CNN: `planes`, uint8 and channels first, in place of the image, masks and cue.

    They are red, green and blue, a plane for each mask number if there are masks, and a disc at the cue.
    """

    def __init__(self, env: Any, segmenter: Segmenter | None = None, *, keep: bool = False) -> None:
        super().__init__(env, segmenter, needs_objects=False, keep=keep)
        size = self.sizes.image_size
        self._shape = 4 + self.sizes.n_objects * ("masks" in self.parts), size, size
        self.replace_scene({"planes": spaces.Box(0, 255, self._shape, np.uint8)}, keep)

    def observations(self, batch: Observation) -> Observation:
        batch = super().observations(batch)
        images = np.ascontiguousarray(batch["image"])
        if images.shape[1:] != (*self._shape[1:], 3):
            raise UserError("Planes needs the env's own images: put it inside the wrapper that changes them")
        planes = np.empty((len(images), *self._shape), np.uint8)
        _fill_planes(images, np.ascontiguousarray(batch.get("masks", images)), batch["cue"], planes)
        return self.kept(batch) | {"planes": planes}


class PerObject(ObjectWrapper):
    """Describes each object, in the order of the masks' numbers, in place of the image, masks and cue.

    It also gives `areas`, the objects' shares of the image, and `cued`, 1 for the object nearest the cue.
    """

    def describe(self, objects: Sequence[tuple[np.ndarray, np.ndarray]]) -> Any:
        """An array for each (image, boolean mask) pair of a whole batch."""
        raise NotImplementedError

    def describe_as(self, key: str, space: spaces.Box, *, keep: bool, only_cued: bool = False) -> None:
        """Name the descriptions. An object that is missing, or passed over for the cued one, has zeros."""
        self._key, self._space, self._only_cued = key, space, only_cued
        shares = spaces.Box(0, 1, (self.sizes.n_objects,), np.float32)
        self.replace_scene({key: space, "areas": shares, "cued": copy(shares)}, keep)

    def observations(self, batch: Observation) -> Observation:
        batch = super().observations(batch)
        images, count = batch["image"], self.sizes.n_objects
        areas, cued = np.zeros((2, len(images), count), np.float32)
        places, pairs = [], []
        for member, (masks, (row, column)) in enumerate(
            zip(batch["masks"][..., 0], batch["cue"].tolist(), strict=True)
        ):
            pointed_at = nearest(masks, row, column) if row >= 0 else 0
            for index in range(count):
                inside = masks == index + 1
                areas[member, index] = area = np.count_nonzero(inside) / inside.size
                cued[member, index] = pointed_at == index + 1
                if area and not (self._only_cued and pointed_at and pointed_at != index + 1):
                    places.append((member, index))
                    pairs.append((images[member], inside))
        described = np.zeros((len(images), *self._space.shape), self._space.dtype)
        for place, one in zip(places, self.describe(pairs) if pairs else (), strict=True):
            described[place] = one
        return self.kept(batch) | {self._key: described, "areas": areas, "cued": cued}


class Crops(PerObject):
    """`crops`, (n_objects, side, side, 3) uint8: each object alone on grey, filling its square."""

    def __init__(
        self, env: Any, segmenter: Segmenter | None = None, *, side: int = CROP_SIDE, keep: bool = False
    ) -> None:
        side = checked_integer("side", side, 1, 2048)
        super().__init__(env, segmenter, side=side, keep=keep)
        space = spaces.Box(0, 255, (self.sizes.n_objects, side, side, 3), np.uint8)
        self._side = side
        self.describe_as("crops", space, keep=keep)

    def describe(self, objects: Sequence[tuple[np.ndarray, np.ndarray]]) -> list[np.ndarray]:
        return [cropped(image, inside, self._side) for image, inside in objects]


class SupportMemory(BatchWrapper):
    """Adds the episode's earlier support trials, so that a policy needs no recurrence.

    For each key but `phase` and `word`, `support_<key>` joins that of every support trial along its first axis,
    ordered by word and then by shot. `support_seen` has a 1 for each so far, and the rest are zeros.
    """

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self.require(*_SPEECH)
        self._slots = slots = self.sizes.n_way * self.sizes.n_shot
        self._boxes = {
            key: part
            for key, part in self.parts.items()
            if isinstance(part, spaces.Box) and key not in _SPEECH
        }
        if slots * sum(box.low.nbytes for box in self._boxes.values()) > _MAX_MEMORY_BYTES:
            raise UserError(
                f"{slots} such support trials pass SupportMemory's limit of {_MAX_MEMORY_BYTES >> 20} MiB an env: "
                "put it outside Crops or ObjectFeatures, or lower image_size"
            )
        memories = {
            f"support_{key}": spaces.Box(
                np.concatenate([np.minimum(box.low, 0)] * slots),
                np.concatenate([np.maximum(box.high, 0)] * slots),
                dtype=box.dtype.type,
            )
            for key, box in self._boxes.items()
        }
        self.set_parts(self.parts | memories | {"support_seen": spaces.Box(0, 1, (slots,), np.float32)})
        self._seen = np.zeros((0, slots), np.float32)
        self._heard: list[tuple[int, int, Observation]] = []

    def begin(self, fresh: np.ndarray) -> None:
        if len(fresh) != len(self._seen):
            shape = len(fresh), self._slots
            self._seen = np.zeros(shape, np.float32)
            self._memory = {key: np.zeros(shape + box.shape, box.dtype) for key, box in self._boxes.items()}
        for values in (self._seen, *self._memory.values()):
            values[fresh] = 0

    def observations(self, batch: Observation) -> Observation:
        n_shot, self._heard = self.sizes.n_shot, []
        for member in np.flatnonzero(batch["phase"] == Phase.SUPPORT).tolist():
            first = int(batch["word"][member]) * n_shot
            slot = first + int(self._seen[member, first : first + n_shot].sum())
            self._heard.append((member, slot, {key: batch[key][member].copy() for key in self._boxes}))
        memories = {
            f"support_{key}": values.reshape(len(values), -1, *values.shape[3:]).copy()
            for key, values in self._memory.items()
        }
        return batch | memories | {"support_seen": self._seen.copy()}

    def actions(self, actions: Any) -> Any:
        for member, slot, trial in self._heard:
            self._seen[member, slot] = 1
            for key, value in trial.items():
                self._memory[key][member, slot] = value
        return actions


class EndReward(BatchWrapper):
    """Pays the episode's whole reward on its last step, and 0 before."""

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self._owed = np.zeros(0)

    def begin(self, fresh: np.ndarray) -> None:
        self._owed = np.where(fresh, 0.0, self._owed if len(self._owed) == len(fresh) else 0.0)

    def rewards(self, rewards: np.ndarray, ended: np.ndarray) -> np.ndarray:
        self._owed = self._owed + rewards
        paid, self._owed = self._owed * ended, self._owed * ~ended
        return paid


@kernel
def _fill_planes(images: np.ndarray, masks: np.ndarray, cues: np.ndarray, planes: np.ndarray) -> None:
    size, n_objects = images.shape[1], planes.shape[1] - 4
    radius = max(2, size // 32)
    for member in range(len(images)):
        pixels, numbers, flat = (
            images[member].ravel(),
            masks[member].ravel(),
            planes[member].reshape(-1, size * size),
        )
        red, green, blue = flat[0], flat[1], flat[2]
        for at in range(size * size):
            red[at], green[at], blue[at] = pixels[3 * at], pixels[3 * at + 1], pixels[3 * at + 2]
        for index in range(n_objects):
            plane, number = flat[3 + index], np.uint8(index + 1)
            for at in range(size * size):
                plane[at] = 255 if numbers[at] == number else 0
        plane, row, column = flat[3 + n_objects], cues[member, 0], cues[member, 1]
        for at in range(size * size):
            plane[at] = 0
        for y in range(max(0, row - radius), min(size, row + radius + 1) if row >= 0 else 0):
            for x in range(max(0, column - radius), min(size, column + radius + 1)):
                if (y - row) ** 2 + (x - column) ** 2 <= radius**2:
                    plane[y * size + x] = 255
