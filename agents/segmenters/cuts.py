"""A segmenter that needs no training: normalised cuts of DINO's features, in the manner of CutLER's MaskCut."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.encoders.frozen import Frozen
from lsme_env.agents.segmenters.clean_up import cleaned_up, resized
from lsme_env.agents.weight_files import fingerprint
from lsme_env.scenes.errors import UserError

_SIDE = 336
_FINE = 112
"""The side at which masks are fitted to the image's edges."""
_SHARPNESS = 0.07
"""The fall in similarity over which two patches' affinity shrinks by e."""
_NEARBY = 0.16
"""The same for their distance, as a share of the side."""
_SALIENT = 0.45
"""The threshold on attention, between the logs of its median and of its peak."""
_DEAREST_CUT = 0.04
_LEAST_PATCHES = 2
_COLOUR_STEP = 12.0
_ROUNDS = 3


class CutSegmenter:
    """The patches that the class token attends to are cut apart where they are least alike."""

    def __init__(self, model: str | None = None, device: str | None = None) -> None:
        self._frozen = Frozen(Backbone(model or "dinov2-small", _SIDE), device)
        network = self._frozen.backbone.model
        if not self._frozen.backbone.has_class_token:
            raise UserError(f"the dino segmenter needs a ViT with a class token, and {model} is not one")
        network.set_attn_implementation("eager")
        network.config.output_attentions = True
        self._across = _SIDE // network.config.patch_size
        self.fingerprint = fingerprint(network, __file__)

    @torch.inference_mode()
    def __call__(self, images: np.ndarray) -> np.ndarray:
        maps, patches = [], slice(-(self._across**2), None)
        for image in torch.tensor(images):
            outputs = self._frozen.backbone.outputs(image[None].to(self._frozen.device))
            features, attention = (
                outputs.last_hidden_state[0, patches],
                outputs.attentions[-1][0, :, 0, patches],
            )
            maps.append(_segmented(image, features.float().cpu(), attention.float().mean(dim=0).cpu()))
        return np.stack(maps)


def _segmented(image: Tensor, features: Tensor, attention: Tensor) -> np.ndarray:
    across = round(len(features) ** 0.5)
    features = functional.normalize(features - features.mean(dim=0))
    places = torch.cartesian_prod(*2 * [torch.arange(across) / across])
    affinity = (
        (features @ features.T).fill_diagonal_(0) / _SHARPNESS - torch.cdist(places, places) / _NEARBY
    ).softmax(1)
    salience = (attention.log() + affinity @ attention.log()) / 2
    salient = salience > torch.lerp(salience.median(), salience.quantile(0.99), _SALIENT)
    owners = torch.zeros(len(features), dtype=torch.long)
    for number, group in enumerate(_cut((affinity + affinity.T).double(), salient.nonzero()[:, 0]), start=1):
        owners[group] = number
    shares = _fitted(functional.one_hot(owners).T.reshape(-1, across, across).float(), image)
    masks = shares.argmax(dim=0) == torch.arange(1, len(shares))[:, None, None]
    confidences = (shares[1:] * masks).sum(dim=(1, 2)) / masks.sum(dim=(1, 2)).clamp(min=1)
    return resized(cleaned_up(masks.numpy(), confidences.numpy()), len(image))


def _cut(affinity: Tensor, members: Tensor) -> Iterator[Tensor]:
    """Groups of patches: halve them by Shi and Malik's normalised cut, for as long as that is cheap."""
    if len(members) < _LEAST_PATCHES:
        return
    weights = affinity[members][:, members] + 1e-9
    degrees = weights.sum(dim=1)
    second = torch.linalg.eigh(weights / (degrees[:, None] * degrees).sqrt()).eigenvectors[:, -2]
    order = (second / degrees.sqrt()).argsort()
    volumes, kept = degrees[order].cumsum(0), weights[order][:, order].cumsum(0).cumsum(1).diagonal()
    costs = ((volumes - kept) * (1 / volumes + 1 / (volumes[-1] - volumes)))[:-1]
    if costs.min() > _DEAREST_CUT:
        yield members
    else:
        for half in members[order].tensor_split([int(costs.argmin()) + 1]):
            yield from _cut(affinity, half)


def _fitted(shares: Tensor, image: Tensor) -> Tensor:
    """(K, `_FINE`, `_FINE`): each pixel takes the shares of those near it that have its colour."""
    colours = functional.interpolate(image.permute(2, 0, 1)[None].float(), _FINE, mode="area")[0]
    steps = [
        (reach * y, reach * x) for reach in (1, 3, 6) for y, x in product((-1, 0, 1), repeat=2) if y or x
    ]

    def around(planes: Tensor) -> Tensor:
        padded = functional.pad(planes, (6, 6, 6, 6), mode="replicate")
        return torch.stack([padded[:, 6 + y : 6 + y + _FINE, 6 + x : 6 + x + _FINE] for y, x in steps])

    weights = (-(around(colours) - colours).abs().mean(dim=1, keepdim=True) / _COLOUR_STEP).softmax(dim=0)
    shares = functional.interpolate(shares[None], _FINE, mode="bilinear")[0]
    for _ in range(_ROUNDS):
        shares = (around(shares) * weights).sum(dim=0)
    return shares
