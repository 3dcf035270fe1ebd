from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import save_file
from tiny_models import saved

from lsme_env.agents.parts import make_segmenter
from lsme_env.agents.segmenters.clean_up import cleaned_up
from lsme_env.agents.segmenters.network import box_iou
from lsme_env.config import Config
from lsme_env.familiar import FamiliarScenes
from lsme_env.metrics import matched_iou
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Scene


def miou(segmenter, count, **arguments):
    images, masks, _ = zip(*FamiliarScenes(Config.from_arguments("LSME-v0", **arguments))(count), strict=True)
    return np.mean([matched_iou(*pair) for pair in zip(masks, segmenter(np.stack(images)), strict=True)])


def test_box_iou_known_answers():
    boxes = torch.tensor([[0.0, 0, 2, 2], [1, 0, 3, 2], [5, 5, 6, 6]])
    assert box_iou(boxes[0], boxes).tolist() == pytest.approx([1, 1 / 3, 0])


def test_the_clean_up_drops_unsure_masks_merges_twins_and_prefers_wholes():
    def cleaned(*spans):
        masks = np.array([[[start <= x < stop for x in range(12)]] for start, stop, _ in spans])
        return "".join(map(str, cleaned_up(masks, np.array([sure for *_, sure in spans]))[0]))

    assert cleaned((0, 4, 0.5), (6, 8, 0.51)) == "000000110000"
    assert cleaned((0, 9, 0.9), (1, 10, 0.6)) == "111111111100"
    assert cleaned((0, 7, 0.9), (0, 10, 0.6)) == "222222222200"
    assert cleaned((0, 3, 0.9), (2, 8, 0.9)) == "112222220000"
    assert cleaned((0, 3, 0.1)) == "0" * 12


@pytest.mark.parametrize(
    ("arguments", "least"),
    [
        ({}, 0.86),
        ({"backdrop": "plain"}, 0.86),
        ({"n_objects": 1}, 0.9),
        ({"n_objects": 6}, 0.75),
        ({"image_size": 150}, 0.7),
        ({"image_size": 300}, 0.75),
    ],
)
def test_ours_finds_one_to_six_toys_at_any_image_size_and_on_any_backdrop(arguments, least):
    assert miou(make_segmenter(), 24, **arguments) > least


def test_ours_finds_nothing_in_empty_rooms(solids):
    camera = Camera((1.0, 0.3, 0.4), (0.0, 0.0, 0.0))
    rooms = [
        Raster(solids, 224).render(Scene((), camera, Backdrop(floor=i, room=i))).image
        for i in (None, *range(25))
    ]
    assert not make_segmenter()(np.stack(rooms)).any()


def test_dino_finds_toys_with_no_training(tmp_path):
    assert miou(make_segmenter("dino"), 8) > 0.5
    saved("resnet", tmp_path)
    with pytest.raises(UserError, match="needs a ViT with a class token"):
        make_segmenter(f"dino={tmp_path / 'resnet'}")


def test_sam_runs_and_keeps_only_sure_stable_masks_that_are_not_backdrop(tmp_path, monkeypatch):
    small = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "mlp_dim": 16}
    frame = {"image_size": 64, "patch_size": 16}
    config = transformers.SamConfig(
        vision_config=small | frame | {"output_channels": 16, "num_pos_feats": 8, "window_size": 2},
        prompt_encoder_config=frame | {"hidden_size": 16},
        mask_decoder_config=small | {"iou_head_hidden_dim": 8},
    )
    transformers.SamModel(config).save_pretrained(tmp_path)
    sam, images = make_segmenter(f"sam={tmp_path}"), np.zeros((1, 32, 32, 3), np.uint8)
    assert sam(images).shape == (1, 32, 32)

    logits = torch.full((4, 16, 16), -9.0)
    logits[0, 2:4, 2:4], logits[1, 6:8, 2:4], logits[2, 6:8, 6:8], logits[3, 12:] = 9, 9, 0.5, 9
    found = SimpleNamespace(pred_masks=logits[None, None], iou_scores=torch.tensor([0.9, 0.8, 0.9, 0.9]))
    monkeypatch.setattr(transformers.SamModel, "forward", lambda *_, **__: found)
    expected = np.zeros((32, 32))
    expected[4:8, 4:8] = 1
    assert np.array_equal(sam(images)[0], expected)


def test_other_files_are_refused(tmp_path):
    save_file({"x": torch.zeros(1)}, tmp_path / "other")
    save_file({"x": torch.zeros(1)}, tmp_path / "changed", {"format": "lsme-segmenter/1", "card": "{}"})
    (tmp_path / "text").write_text("not weights")
    for name, message in (
        ("other", "has format None"),
        ("text", "cannot read"),
        ("changed", "another network"),
    ):
        with pytest.raises(UserError, match=message):
            make_segmenter(tmp_path / name)
