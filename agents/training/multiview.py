"""The LSME paper's tuning (§3.3, appendices A.3 and C): one object seen from two cameras should look alike."""

import zlib
from itertools import count

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.func import functional_call
from torch.nn import functional

from lsme_env.agents.training.augmentations import jittered, moved
from lsme_env.agents.training.encoder import EncoderRecipe, Tuning
from lsme_env.agents.training.loop import Batches, Lesson
from lsme_env.agents.training.scenes import TrainingScenes
from lsme_env.agents.training.stock import Stock, shelves
from lsme_env.agents.views import blacked_out
from lsme_env.scenes.streams import Stream

_OBJECT_COUNTS = 2, 3, 3
_TURN_DEG, _SHIFT = 25, 0.12
_RANDOM_BACKGROUNDS = 0.1


def prepare(recipe: EncoderRecipe) -> tuple[Lesson, Batches]:
    """What `loop.train` needs. A batch is two views of `batch_size` objects, which come a whole scene at a time."""
    scenes = TrainingScenes(Stock(shelves(*recipe.objects), stretch=0.12, repaint=0.3))

    def batch(step: int, stream: Stream) -> tuple[np.ndarray, ...]:
        rng, samples = stream.generator(), []
        for index in count():
            cast = scenes.stock.draw(rng.choice(_OBJECT_COUNTS), stream / index)
            # Every object shows at least the paper's 30 pixels in both views.
            frames = scenes.views(cast, stream / index, 2)
            for number, one in enumerate(cast, start=1):
                views = [_augmented(image, masks == number, rng) for image, masks, _ in frames]
                samples.append((*views, zlib.crc32(str(scenes.stock.original(*one)).encode())))
            if len(samples) >= recipe.batch_size:
                break
        return tuple(map(np.stack, zip(*samples[: recipe.batch_size], strict=True)))

    return _Multiview(recipe), batch


def _augmented(image: np.ndarray, inside: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    image, inside = moved(jittered(image, rng), inside, rng, _TURN_DEG, _SHIFT)
    if rng.random() >= _RANDOM_BACKGROUNDS:
        return blacked_out(image, inside)
    blotches = Image.fromarray(rng.integers(256, size=(*rng.integers(1, 8, 2), 3), dtype=np.uint8))
    return np.where(inside[..., None], image, np.asarray(blotches.resize(inside.shape)))


class _Multiview(Tuning):
    """MoCo with no projector. The key encoder is the same network, with a slow average of its tuned weights."""

    def __init__(self, recipe: EncoderRecipe) -> None:
        super().__init__(recipe, "frame")
        for index, weights in enumerate(self._tuned().values()):
            self.register_buffer(f"slow_{index}", weights.detach().clone())

    def forward(self, first: Tensor, second: Tensor, numbers: Tensor) -> dict[str, Tensor]:
        with torch.no_grad():
            slow = {
                name: self.get_buffer(f"slow_{index}").lerp_(weights, 1 - self.recipe.momentum)
                for index, (name, weights) in enumerate(self._tuned().items())
            }
            keys = functional.normalize(functional_call(self.backbone, slow, (second,)))
        # The batch's other keys, which include the other objects of the same scene, are negatives too.
        queries = functional.normalize(self.backbone(first))
        return {"contrast": self.contrast(queries, keys, numbers, own_keys=False)}
