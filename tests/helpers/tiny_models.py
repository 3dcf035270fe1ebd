"""Small stand-ins for encoders: randomly initialised models of the real classes, and a plain function."""

import numpy as np
import torch
import transformers

_TINY = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
_VIT = _TINY | {"intermediate_size": 32, "patch_size": 32}
_OWL = {
    "vision_config": _VIT | {"image_size": 96, "patch_size": 16},
    "text_config": _TINY | {"intermediate_size": 8, "vocab_size": 9, "bos_token_id": 1, "eos_token_id": 2},
    "projection_dim": 16,
}

MODELS = {
    "dinov1": lambda: transformers.ViTModel(transformers.ViTConfig(**_VIT), add_pooling_layer=False),
    "classifier": lambda: transformers.ViTForImageClassification(
        transformers.ViTConfig(**_VIT, image_size=384)
    ),
    "dinov2": lambda: transformers.Dinov2Model(transformers.Dinov2Config(**_TINY, patch_size=28)),
    "giant": lambda: transformers.Dinov2Model(
        transformers.Dinov2Config(**_TINY, patch_size=28, use_swiglu_ffn=True)
    ),
    "clip": lambda: transformers.CLIPModel(
        transformers.CLIPConfig(
            vision_config=_VIT, text_config=_TINY | {"intermediate_size": 8}, projection_dim=12
        )
    ),
    "resnet": lambda: transformers.ResNetModel(
        transformers.ResNetConfig(embedding_size=8, hidden_sizes=[8, 16], depths=[1, 1])
    ),
    "ijepa": lambda: transformers.IJepaModel(transformers.IJepaConfig(**_VIT)),
    "mae": lambda: transformers.ViTMAEModel(transformers.ViTMAEConfig(**_VIT)),
    "grey": lambda: transformers.ViTModel(transformers.ViTConfig(**_VIT, num_channels=1)),
    "owlvit": lambda: transformers.OwlViTForObjectDetection(transformers.OwlViTConfig(**_OWL)),
    "owlv2": lambda: transformers.Owlv2ForObjectDetection(transformers.Owlv2Config(**_OWL)),
    "text": lambda: transformers.BertModel(
        transformers.BertConfig(**_TINY, intermediate_size=8, vocab_size=9)
    ),
}


def saved(kind, folder):
    """The model, which is now also in `folder / kind`."""
    torch.manual_seed(0)
    model = MODELS[kind]().eval()
    # As drawn, a detector's boxes are all specks, or all fill the picture.
    if hasattr(model, "box_head"):
        torch.nn.init.normal_(model.box_head.dense2.weight, std=1e-3)
        model.box_head.dense2.bias.data = torch.tensor([-0.4, -0.4, 0.5, 0.5])
    model.save_pretrained(folder / kind)
    return model


def mean_colour(images):
    return images.sum(axis=(1, 2)) + 1.0


def needs_gradients(images):
    return torch.tensor(mean_colour(images), requires_grad=True).sqrt()


def one_object(images):
    return np.ones(images.shape[:3], int)


class MeanColour:
    fingerprint = "mean colour"

    def __init__(self):
        self.encoded = 0

    def __call__(self, images):
        self.encoded += len(images)
        return mean_colour(images)
