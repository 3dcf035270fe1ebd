from pathlib import Path

import numpy as np
import pytest
import torch
import transformers

from lsme_env.agents import make_agent
from lsme_env.agents.bank import feature_bank
from lsme_env.agents.baseline import Baseline, blacked_out
from lsme_env.agents.encoders import Dinov2
from lsme_env.agents.rules import LeastFamiliar
from lsme_env.config import Config
from lsme_env.evaluation import evaluate
from lsme_env.familiar import FamiliarScenes
from lsme_env.scenes.errors import UserError


class MeanColour:
    fingerprint = "mean colour"

    def __init__(self):
        self.encoded = 0

    def __call__(self, images):
        self.encoded += len(images)
        sums = images.sum(axis=(1, 2)) + 1.0
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def test_the_rule_picks_the_least_familiar_and_names_by_the_nearest():
    x, y, z = np.eye(3)
    rule = LeastFamiliar(lambda: np.array([x, x, x, y]))
    # By mean similarity to the bank, y would be the least familiar.
    assert rule.hear(4, np.array([x, y, 0.6 * x + 0.8 * z])) == 2
    assert rule.hear(1, np.array([y])) == 0
    assert (rule.name(z), rule.name(0.8 * y + 0.6 * z)) == (4, 1)


def test_all_but_the_object_is_blacked_out_in_place():
    assert blacked_out(np.full((1, 2, 3), 9, np.uint8), np.array([[False, True]])).tolist() == [
        [[0] * 3, [9] * 3]
    ]


def test_the_bank_is_encoded_again_only_when_something_it_depends_on_changes():
    def encoded(n=3, view=blacked_out, fingerprint="one", **arguments):
        encoder = MeanColour()
        encoder.fingerprint = fingerprint
        scenes = FamiliarScenes(Config.from_arguments("LSME-v0", **{"image_size": 48} | arguments))
        assert feature_bank(scenes, n, view, encoder).shape == (n * arguments.get("n_objects", 3), 3)
        return encoder.encoded

    assert (encoded(), encoded(), encoded(n_way=2, split="val")) == (9, 0, 0)
    changes = [{"n": 4}, {"view": lambda image, inside: image}, {"fingerprint": "two"}, {"image_size": 50}]
    changes += [{"objects": "nonsense"}, {"catalogue_seed": 1}, {"renderer": "pybullet"}, {"n_objects": 2}]
    assert all(encoded(**change) for change in [*changes, {"familiar_instances": "unseen"}])


def test_an_episodes_answers_do_not_depend_on_its_neighbours():
    together, alone, agent = [], [], Baseline(MeanColour(), bank_scenes=5)
    evaluate(agent, episodes=3, split="val", n_query=4, on_episode=together.append)
    evaluate(agent, episodes=1, seed=2, split="val", n_query=4, on_episode=alone.append)
    assert together[2].answers == alone[0].answers


def test_it_still_answers_when_the_segmenter_finds_nothing():
    agent = Baseline(MeanColour(), lambda images: np.zeros(images.shape[:3], np.uint8), bank_scenes=2)
    assert evaluate(agent, episodes=1, split="val", image_size=48).miou.mean == 0


def test_with_dinov2_it_recognises_an_object_that_it_has_seen():
    result = evaluate(make_agent("baseline"), "LSME-InstSObj-v0", episodes=3, split="val")
    assert result.lsa.mean > 0.6
    assert result.miou is None


def test_with_dinov2_it_beats_chance_on_the_full_task():
    result = evaluate(make_agent("baseline", bank_scenes=60), episodes=16, split="val")
    assert result.lsa.mean > 0.25
    assert result.miou.mean > 0.7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoder": "resnet"}, "unknown encoder 'resnet': choose dinov2-small"),
        ({"segmenter": "missing.safetensors"}, "cannot read the segmenter"),
        ({"segmenter": Path("missing.safetensors")}, "cannot read the segmenter"),
        ({"device": "abacus"}, "cannot use device 'abacus'"),
        ({"bank_scenes": 0}, "bank_scenes must be"),
    ],
)
def test_a_wrong_part_is_named(options, message):
    with pytest.raises(UserError, match=message):
        make_agent("baseline", **options)


def test_a_folder_with_another_model_or_a_broken_one_is_refused(tmp_path):
    tiny = transformers.ViTConfig(
        hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=32
    )
    transformers.ViTModel(tiny).save_pretrained(tmp_path)
    with pytest.raises(UserError, match="not a whole DINOv2"):
        make_agent("baseline", encoder=str(tmp_path))
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(UserError, match="cannot load the model"):
        make_agent("baseline", encoder=str(tmp_path))


def test_features_are_the_stock_models_on_the_uncropped_frame():
    images = np.random.default_rng(0).integers(0, 256, (2, 224, 224, 3), np.uint8)
    pixels = torch.tensor((images / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)).permute(0, 3, 1, 2)
    stock = transformers.AutoModel.from_pretrained("facebook/dinov2-small")(
        pixels.float()
    ).pooler_output.detach()
    assert Dinov2(device="cpu")(images) == pytest.approx(
        (stock / stock.norm(dim=1, keepdim=True)).numpy(), abs=1e-4
    )
