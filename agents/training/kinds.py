"""Tuning `reasoner`'s encoder: two objects of one category, in different scenes, should look alike."""

import zlib

import numpy as np
from torch import Tensor
from torch.nn import functional

from lsme_env.agents.training.augmentations import jittered, spoiled
from lsme_env.agents.training.encoder import EncoderRecipe, Tuning
from lsme_env.agents.training.loop import Batches, Lesson
from lsme_env.agents.training.scenes import TrainingScenes
from lsme_env.agents.training.stock import Stock, shelves
from lsme_env.scenes.streams import Stream
from lsme_env.segments import cropped

_PER_SCENE = 3


def prepare(recipe: EncoderRecipe) -> tuple[Lesson, Batches]:
    """What `loop.train` needs. A batch is two pictures of each of `batch_size` categories."""
    stocked = shelves(*recipe.objects, nonsense_instances=2)
    scenes = TrainingScenes(stock := Stock(stocked, stretch=0.12, repaint=0.3))

    def batch(step: int, stream: Stream) -> tuple[np.ndarray, np.ndarray]:
        rng, pairs = stream.generator(), []
        for index in range(recipe.batch_size):
            category = stock.category(stream / index)
            first, second = stock.instances(category, 2, stream / index)
            name = category
            if not recipe.base_labels and stock.is_base(category):
                second, name = stock.varied(*first, stream / index / "again"), str(stock.original(*first))
            pairs += [(one, zlib.crc32(name.encode())) for one in (first, second)]

        pictures, numbers = [], []
        for index, chosen in enumerate(
            np.array_split(rng.permutation(len(pairs)), -(-len(pairs) // _PER_SCENE))
        ):
            [(image, masks, _)] = scenes.views([pairs[one][0] for one in chosen], stream / "scene" / index)
            image = jittered(image, rng)
            for number, one in enumerate(chosen, start=1):
                picture = cropped(image, spoiled(masks, number, rng))
                pictures.append(picture[:, ::-1] if rng.random() < 0.5 else picture)
                numbers.append(pairs[one][1])
        return np.stack(pictures), np.array(numbers)

    return _Kinds(recipe, "crop"), batch


class _Kinds(Tuning):
    def forward(self, pictures: Tensor, numbers: Tensor) -> dict[str, Tensor]:
        features = functional.normalize(self.backbone(pictures))
        features = functional.normalize(features - features.mean(dim=0))
        return {"contrast": self.contrast(features, features, numbers, own_keys=True)}
