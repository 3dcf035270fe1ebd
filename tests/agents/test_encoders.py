import json

import numpy as np
import pytest
import torch
import transformers
from tiny_models import saved

from lsme_env.agents import devices
from lsme_env.agents.encoders import lora
from lsme_env.agents.encoders.backbone import Backbone
from lsme_env.agents.parts import make_encoder
from lsme_env.agents.remembering import Remembering
from lsme_env.agents.weight_files import SHIPPED, read_weights
from lsme_env.scenes.errors import UserError

IMAGES = np.random.default_rng(0).integers(0, 256, (2, 224, 224, 3), np.uint8)
PIXELS, CLIP_PIXELS = (
    torch.tensor((IMAGES / 255 - mean) / std).permute(0, 3, 1, 2).float()
    for mean, std in [
        ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225)),
        ((0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)),
    ]
)

GLOBAL_OUTPUTS = {
    "dinov1": lambda model: model(PIXELS).last_hidden_state[:, 0],
    "classifier": lambda model: model.vit(PIXELS, interpolate_pos_encoding=True).last_hidden_state[:, 0],
    "giant": lambda model: model(PIXELS).pooler_output,
    "clip": lambda model: model.visual_projection(model.vision_model(CLIP_PIXELS).pooler_output),
    "ijepa": lambda model: model(PIXELS).last_hidden_state.mean(dim=1),
    "mae": lambda model: model.config.update({"mask_ratio": 0.0}) or model(PIXELS).last_hidden_state[:, 0],
    "resnet": lambda model: model(PIXELS).pooler_output[..., 0, 0],
}


@pytest.fixture
def float32(monkeypatch):
    monkeypatch.setattr(devices, "fast_dtype", lambda device: torch.float32)


@pytest.mark.parametrize("kind", GLOBAL_OUTPUTS)
def test_a_folder_of_any_vision_model_gives_its_global_output(tmp_path, float32, kind):
    expected = GLOBAL_OUTPUTS[kind](saved(kind, tmp_path)).detach().numpy()
    assert make_encoder(tmp_path / kind, device="cpu")[0](IMAGES) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("dtype", "least"), [(torch.float32, 0.99999), (torch.bfloat16, 0.995)])
def test_dinov2s_features_are_the_stock_models_on_the_uncropped_frame(monkeypatch, dtype, least):
    monkeypatch.setattr(devices, "fast_dtype", lambda device: dtype)
    stock = transformers.AutoModel.from_pretrained("facebook/dinov2-small")(PIXELS[:1]).pooler_output
    ours = make_encoder("dinov2-small", device="cpu")[0](IMAGES[:1])
    assert torch.cosine_similarity(stock, torch.tensor(ours)) > least


def test_a_models_own_colour_statistics_are_used_and_change_its_fingerprint(tmp_path, float32):
    model = saved("dinov2", tmp_path)
    before = make_encoder(tmp_path / "dinov2")[0].fingerprint
    stated = {"image_mean": [0.5] * 3, "image_std": [0.5] * 3}
    (tmp_path / "dinov2/preprocessor_config.json").write_text(json.dumps(stated))
    encoder, _ = make_encoder(tmp_path / "dinov2", device="cpu")
    expected = model(torch.tensor(IMAGES).permute(0, 3, 1, 2) / 127.5 - 1).pooler_output.detach().numpy()
    assert encoder(IMAGES) == pytest.approx(expected, abs=1e-4)
    assert encoder.fingerprint != before


def test_what_is_not_a_whole_vision_model_is_refused(tmp_path):
    for kind in ("text", "dinov2", "grey"):
        saved(kind, tmp_path)
    with pytest.raises(UserError, match="cannot encode a plain picture"):
        make_encoder(tmp_path / "grey")
    with pytest.raises(UserError, match="takes no images"):
        make_encoder(tmp_path / "text")
    with pytest.raises(UserError, match="was tuned from facebook/dinov2-small, and does not fit"):
        make_encoder("kinds", backbone=tmp_path / "dinov2")
    (tmp_path / "text/model.safetensors").replace(tmp_path / "dinov2/model.safetensors")
    with pytest.raises(UserError, match="not a whole Dinov2Model"):
        make_encoder(tmp_path / "dinov2")
    (tmp_path / "dinov2/model.safetensors").write_bytes(b"cut short")
    with pytest.raises(UserError, match="cannot load the model"):
        make_encoder(tmp_path / "dinov2")


def test_pickled_weights_are_never_opened(tmp_path):
    torch.save(saved("dinov2", tmp_path).state_dict(), tmp_path / "dinov2/pytorch_model.bin")
    (tmp_path / "dinov2/model.safetensors").unlink()
    with pytest.raises(UserError, match=r"model\.safetensors"):
        make_encoder(tmp_path / "dinov2")


def test_merged_adapters_give_what_they_gave_in_training(tmp_path):
    saved("giant", tmp_path)
    adapted, plain, images = (
        Backbone(str(tmp_path / "giant")),
        Backbone(str(tmp_path / "giant")),
        torch.tensor(IMAGES),
    )
    lora.adapt(adapted, 2)
    assert torch.equal(adapted(images), plain(images))
    for weights in lora.adapters(adapted).values():
        weights.data.normal_(0, 0.2)
    assert not torch.allclose(adapted(images), plain(images), atol=0.1)
    assert lora.merge(plain, lora.adapters(adapted))
    assert torch.allclose(adapted(images), plain(images), atol=1e-4)


@pytest.mark.parametrize(
    ("name", "kind"), [("segmenter",) * 2, ("multiview", "encoder"), ("kinds", "encoder")]
)
def test_shipped_weights_are_small_and_their_card_gives_their_own_figures(name, kind):
    path = SHIPPED / f"{name}.safetensors"
    _, card = read_weights(path, f"lsme-{kind}/1", "")
    section = (SHIPPED / "README.md").read_text().split(f"## {path.name}")[1].split("\n## ")[0]
    assert path.stat().st_size < 6e6
    assert all(f"{score:.3f}" in section for score in card["validation"].values())
    assert f"{round(card['seconds'] / 60)} minutes" in section


def test_a_remembering_part_works_once_on_each_picture():
    shown = []

    def doubled(pictures):
        shown.extend(pictures[:, 0].tolist())
        return 2.0 * pictures

    remembering = Remembering(doubled)
    assert remembering(np.array([[1], [2], [1]])).tolist() == [[2], [4], [2]]
    assert remembering(np.array([[3], [2]])).tolist() == [[6], [4]]
    assert sorted(shown) == [1, 2, 3]
