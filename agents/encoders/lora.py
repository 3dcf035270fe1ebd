"""Low-rank adaptation: each linear layer's weights gain the product of two thin matrices."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional


class _Adapted(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer = layer
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        return self.layer(x) + functional.linear(functional.linear(x, self.down), self.up)


def _linear_layers(model: nn.Module) -> list[tuple[str, nn.Linear]]:
    # Attention in torch's own layer reads its projection's weights, and never calls it.
    return [(name, module) for name, module in model.named_modules() if type(module) is nn.Linear]


def adapt(model: nn.Module, rank: int) -> int:
    """Freeze a model, give it adapters to train, and return how many."""
    model.requires_grad_(False)
    layers = _linear_layers(model)
    for name, layer in layers:
        model.set_submodule(name, _Adapted(layer, rank))
    return len(layers)


def adapters(model: nn.Module) -> dict[str, Tensor]:
    """An adapted model's adapters. They go by the layers' order, as their names differ between library versions."""
    found = enumerate(module for module in model.modules() if isinstance(module, _Adapted))
    return {f"{index}/{part}": getattr(one, part) for index, one in found for part in ("down", "up")}


@torch.no_grad()
def merge(model: nn.Module, tensors: Mapping[str, Tensor]) -> bool:
    """Add `adapters` into a plain model's weights, so that they cost no time. False if they do not fit it."""
    layers = [layer for _, layer in _linear_layers(model)]
    if len(tensors) != 2 * len(layers):
        return False
    for index, layer in enumerate(layers):
        change = tensors[f"{index}/up"].float() @ tensors[f"{index}/down"].float()
        if change.shape != layer.weight.shape:
            return False
        layer.weight += change
    return True
