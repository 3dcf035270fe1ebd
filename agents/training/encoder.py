"""What every way of tuning an encoder shares: the network, its optimiser, its file and its validation."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, distributed
from torch.nn import functional
from torch.optim import AdamW, Muon, Optimizer

from lsme_env.agents.devices import mixed_precision
from lsme_env.agents.encoders import lora
from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.encoders.tuned import save_tuned
from lsme_env.agents.training.loop import Lesson, Recipe
from lsme_env.agents.training.scenes import TrainingScenes, validation_stock
from lsme_env.agents.views import VIEWS
from lsme_env.agents.weight_files import Card
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.streams import Stream

_VALIDATION_TRIOS, _SHOWN = 25, 4
"""Threes of categories to validate on, and the scenes of each."""
_WAYS = 5


@dataclass(frozen=True, kw_only=True)
class EncoderRecipe(Recipe):
    method: str
    backbone: str = "dinov2-small"
    rank: int = 16
    """Of the LoRA. 0 tunes every weight."""
    strength: float = 1.0
    """The share of the LoRA's change that is kept. Less than all restores some of what the backbone knew."""
    temperature: float
    queue: int
    momentum: float = 0.999
    """Of the key encoder, in the multiview method."""
    base_labels: bool = True
    """Whether the kinds method may know which base objects are of one category."""


class Tuning(Lesson):
    """A backbone that learns from a queue of earlier features, each with the number of what it shows."""

    keys: Tensor
    key_numbers: Tensor

    def __init__(self, recipe: EncoderRecipe, view: str) -> None:
        super().__init__()
        self.recipe, self._view = recipe, view
        self.backbone = Backbone(recipe.backbone, VIEWS[view][1])
        if recipe.rank and not lora.adapt(self.backbone, recipe.rank):
            raise UserError(f"{recipe.backbone} has no linear layers to adapt: tune it fully, with --rank 0")
        features = self.backbone(torch.zeros(2, self.backbone.side, self.backbone.side, 3))
        # Several processes would wait for ever for the gradient of a weight that is never used.
        features.sum().backward()
        for weights in self.backbone.parameters():
            weights.requires_grad_(weights.grad is not None)
        self.register_buffer("keys", torch.zeros(recipe.queue, features.shape[1]))
        self.register_buffer("key_numbers", torch.full((recipe.queue,), -1))

    def _tuned(self) -> dict[str, Tensor]:
        return {name: weights for name, weights in self.backbone.named_parameters() if weights.requires_grad}

    def optimisers(self) -> list[Optimizer]:
        tuned = list(self._tuned().values())
        if self.recipe.rank:
            rate = self.recipe.learning_rate
            return [Muon(tuned, rate, weight_decay=0, momentum=0.9, adjust_lr_fn="match_rms_adamw")]
        return [AdamW(tuned, self.recipe.learning_rate, weight_decay=0, fused=True)]

    def speed_up(self) -> None:
        self.backbone.speed_up()

    def contrast(self, queries: Tensor, keys: Tensor, numbers: Tensor, *, own_keys: bool) -> Tensor:
        """InfoNCE, in which the keys with a query's number are its positives, here or in the queue.

        Query and key `i` have `numbers[i]`. With `own_keys` they are one picture, and so not compared.
        """
        every, their_numbers = torch.cat([keys, self.keys]), torch.cat([numbers, self.key_numbers])
        with torch.autocast(queries.device.type, enabled=False):
            logits = queries @ every.T / self.recipe.temperature
        ignored = (their_numbers < 0) | (torch.eye(*logits.shape, device=logits.device) * own_keys).bool()
        positive = (numbers[:, None] == their_numbers) & ~ignored
        log_shares = logits.masked_fill(ignored, -1e4).log_softmax(dim=1)
        for queue, new in ((self.keys, keys.detach()), (self.key_numbers, numbers)):
            queue.copy_(torch.cat([*_from_all(new), queue])[: len(queue)])
        return -((log_shares * positive).sum(dim=1) / positive.sum(dim=1)).mean()

    def finish(self) -> None:
        super().finish()
        for name, weights in lora.adapters(self.backbone).items():
            weights.data *= self.recipe.strength if name.endswith("up") else 1

    def save(self, path: Path, card: Card) -> None:
        save_tuned(path, self.backbone, self._view, card)

    @torch.no_grad()
    def validate(self) -> dict[str, float]:
        """One-shot five-way accuracy, with true masks, among three objects a scene."""
        scenes, device = TrainingScenes(stock := validation_stock(self.recipe.objects[-1])), self.keys.device
        names, features = [], []
        for stream in (
            Stream("validation") / trio for trio in range(min(_VALIDATION_TRIOS, self.recipe.steps))
        ):
            trio = [stock.instances(stock.category(stream / i), _SHOWN, stream / i) for i in range(3)]
            for index, cast in enumerate(zip(*trio, strict=True)):
                [(image, masks, _)] = scenes.views(cast, stream / "scene" / index)
                pictures = np.stack([VIEWS[self._view][0](image, masks == number) for number in (1, 2, 3)])
                with mixed_precision(device):
                    features.append(self.backbone(torch.from_numpy(pictures).to(device)))
                names += [category for category, _ in cast]
        return {
            "one-shot accuracy": one_shot_accuracy(
                functional.normalize(torch.cat(features)).cpu().numpy(), names
            )
        }


def one_shot_accuracy(features: np.ndarray, categories: list[str]) -> float:
    """The chance that an object is more like another of its category than like four of other categories."""
    chances = []
    for index, similarities in enumerate(features @ features.T):
        alike = np.array(categories) == categories[index]
        others = np.sort(similarities[~alike])
        alike[index] = False
        beaten = np.searchsorted(others, similarities[alike]) / max(1, len(others))
        chances.extend(beaten ** (_WAYS - 1))
    return float(np.mean(chances))


def _from_all(tensor: Tensor) -> list[Tensor]:
    """Every process's tensor, so that all keep the same queue."""
    if not distributed.is_initialized():
        return [tensor]
    gathered = [torch.empty_like(tensor) for _ in range(distributed.get_world_size())]
    distributed.all_gather(gathered, tensor)
    return gathered
