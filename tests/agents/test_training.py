import math

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tiny_models import saved

from lsme_env.agents.encoders.tuned import load_tuned
from lsme_env.agents.parts import make_encoder
from lsme_env.agents.training import kinds, loop, multiview
from lsme_env.agents.training.augmentations import moved, spoiled
from lsme_env.agents.training.encoder import EncoderRecipe, one_shot_accuracy
from lsme_env.agents.training.methods import train_encoder, train_segmenter
from lsme_env.agents.training.oddments import Oddments
from lsme_env.agents.training.stock import Stock, shelves
from lsme_env.agents.weight_files import read_weights
from lsme_env.casting import Casting
from lsme_env.config import Config
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.streams import Stream

PICTURES = torch.tensor(np.random.default_rng(0).integers(0, 256, (3, 56, 56, 3), np.uint8))


@pytest.fixture
def tiny(tmp_path):
    saved("dinov2", tmp_path)
    return str(tmp_path / "dinov2")


def recipe(backbone, **changes):
    usual = {"method": "", "steps": 1, "batch_size": 3, "learning_rate": 1e-3, "temperature": 0.5, "queue": 4}
    return EncoderRecipe(backbone=backbone, **usual | changes)


def test_training_never_draws_a_held_out_category_or_an_unseen_familiar_instance():
    config = Config.from_arguments("LSME-v0", familiar_instances="unseen")
    [shelf], splits = shelves("toys"), config.object_set.splits
    assert set(shelf.categories) == {*splits["base"], *splits["train"]}
    familiar = [
        one
        for i in range(50)
        for one in Casting(config).around("cow", 0, Stream("a") / i)[0]
        if one[0] != "cow"
    ]
    assert all(instance >= shelf.instances(category) for category, instance in familiar)
    assert all(
        name.startswith(("train", "oddment")) for one in shelves("nonsense") for name in one.categories
    )


def test_a_variation_is_a_normalised_mesh_and_leaves_its_original_alone():
    stock = Stock(shelves("nonsense"), stretch=0.35, repaint=1)
    for category, instance in stock.draw(12, Stream("variations")):
        objects = Oddments() if "oddment" in category else shelves("nonsense")[0].objects
        before = objects.mesh(category[2:], 0).surface.copy()
        vertices = stock.mesh(category, instance).vertices
        assert np.ptp(vertices, axis=1).max() == pytest.approx(1)
        assert vertices.max(axis=1) == pytest.approx(-vertices.min(axis=1), abs=1e-6)
        assert np.array_equal(objects.mesh(category[2:], 0).surface, before)


def test_augmentations_keep_a_mask_on_its_object():
    masks, rng = np.zeros((64, 64), np.uint8), np.random.default_rng(0)
    masks[10:30, 5:25], masks[10:30, 25:40] = 1, 2
    faulty = [spoiled(masks, 1, rng) for _ in range(100)]
    ious = [(one & (masks == 1)).sum() / (one | (masks == 1)).sum() for one in faulty]
    assert 0.5 < min(ious) < 0.9
    assert any(one[masks == 2].any() for one in faulty)
    for _ in range(20):
        image, inside = moved(np.dstack([255 * (masks == 1).astype(np.uint8)] * 3), masks == 1, rng, 25, 0.1)
        assert image[inside].mean() > 230


def test_the_contrast_is_infonce_over_the_batch_and_a_first_in_first_out_queue(tiny):
    lesson, _ = multiview.prepare(recipe(tiny, queue=3))
    unit = torch.eye(16)
    first = lesson.contrast(unit[:2], unit[:2], torch.tensor([0, 1]), own_keys=False)
    assert first.item() == pytest.approx(math.log(1 + math.exp(-2)))
    second = lesson.contrast(unit[[0, 3]], unit[2:4], torch.tensor([2, 3]), own_keys=False)
    assert second.item() == pytest.approx((math.log(3 + math.exp(2)) + math.log(1 + 3 * math.exp(-2))) / 2)
    assert lesson.key_numbers.tolist() == [2, 3, 0]
    assert torch.equal(lesson.keys, unit[[2, 3, 0]])


def test_the_key_encoder_follows_by_momentum_and_gives_the_keys(tiny):
    lesson, _ = multiview.prepare(recipe(tiny, momentum=0.75))
    up = next(weights for name, weights in lesson.named_parameters() if name.endswith("up"))
    up.data.copy_(torch.arange(16)[:, None] / 4)
    lesson(PICTURES, PICTURES, torch.arange(3))
    assert torch.allclose(lesson.slow_1, up / 4)
    up.data /= 4
    assert torch.allclose(
        lesson.keys[:3], torch.nn.functional.normalize(lesson.backbone(PICTURES)), atol=1e-5
    )


def test_without_base_labels_two_base_instances_are_never_called_alike(tiny, monkeypatch):
    def alike(base_labels):
        _, batch = kinds.prepare(recipe(tiny, objects=("toys",), batch_size=9, base_labels=base_labels))
        casts.clear()
        pairs = {}
        for number, one in zip(batch(0, Stream("pairs"))[1], casts, strict=True):
            pairs.setdefault(number, set()).add(one)
        return max(len(some) for some in pairs.values() if next(iter(some))[1])

    casts, views = [], kinds.TrainingScenes.views

    def recorded(self, cast, stream):
        casts.extend((self.stock.original(*one), self.stock.is_base(one[0])) for one in cast)
        return views(self, cast, stream)

    monkeypatch.setattr(kinds.TrainingScenes, "views", recorded)
    assert alike(True) > 1
    assert alike(False) == 1


def test_one_shot_accuracy_known_answers():
    features = np.eye(3)[[0, 0, 1, 1, 2, 2]]
    assert (one_shot_accuracy(features, list("aabbcc")), one_shot_accuracy(features, list("abcabc"))) == (
        1,
        0,
    )


@pytest.mark.parametrize(
    ("kind", "rank"), [("dinov2", 2), ("dinov2", 0), ("dinov1", 0), ("clip", 2), ("clip", 0)]
)
def test_a_tuned_file_gives_the_features_that_training_ended_with(tmp_path, kind, rank):
    saved(kind, tmp_path)
    settings = recipe(str(tmp_path / kind), rank=rank, steps=2, learning_rate=0.02)
    lesson, batches = multiview.prepare(settings)
    before = lesson.backbone(PICTURES)
    loop.train(lambda: (lesson, batches), settings, tmp_path / "tuned.safetensors", device="cpu")
    backbone, view = load_tuned(tmp_path / "tuned.safetensors")
    assert view == "frame"
    assert torch.allclose(backbone(PICTURES), lesson.backbone(PICTURES), atol=2e-3)
    assert not torch.allclose(backbone(PICTURES), before, atol=2e-3)


@pytest.mark.parametrize("method", ["segmenter", "multiview", "kinds"])
def test_interrupted_training_resumes_to_the_same_weights_and_one_log(tmp_path, monkeypatch, tiny, method):
    def train(name, **changes):
        settings = {"steps": 4, "batch_size": 2, "device": "cpu"} | changes
        if method == "segmenter":
            return train_segmenter(tmp_path / name, **settings)
        return train_encoder(tmp_path / name, method, backbone=tiny, **settings)

    def stopping_once(self, step):
        if len(asked) == 2:
            asked.append("stop")
            raise KeyboardInterrupt
        asked.append(step)
        return batch(self, step)

    train("whole")
    asked, batch = [], loop._Steps.__getitem__
    monkeypatch.setattr(loop, "_CHECKPOINT_EVERY_S", 0)
    monkeypatch.setattr(loop._Steps, "__getitem__", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        train("resumed")
    with pytest.raises(UserError, match="from a run with steps 4: use those settings, or delete it"):
        train("resumed", steps=9)
    train("resumed")

    whole, resumed = load_file(tmp_path / "whole"), load_file(tmp_path / "resumed")
    assert asked == [0, 1, "stop", 2, 3]
    assert all(torch.equal(whole[key], resumed[key]) for key in whole)
    assert not (tmp_path / "resumed.checkpoint").exists()
    logs = [EventAccumulator(str(path)).Reload() for path in (tmp_path / "resumed.logs").iterdir()]
    logged = [event.step for log in logs for event in log.Scalars(log.Tags()["scalars"][0])]
    assert sorted(logged) == [0, 1, 2, 3]


def test_scenes_drawn_ahead_by_other_cores_give_the_same_weights(tmp_path, monkeypatch, tiny):
    for cores in (0, 1):
        monkeypatch.setattr(loop, "_spare_cores", lambda device, cores=cores: cores)
        train_encoder(tmp_path / str(cores), backbone=tiny, steps=2, batch_size=2, device="cpu")
    assert all(map(torch.equal, load_file(tmp_path / "0").values(), load_file(tmp_path / "1").values()))


def test_a_run_that_diverges_stops_and_writes_no_weights(tmp_path, tiny):
    with pytest.raises(UserError, match="lower learning rate"):
        train_encoder(tmp_path / "out", backbone=tiny, steps=5, batch_size=2, learning_rate=1e30)
    assert not (tmp_path / "out").exists()


def test_two_processes_under_torchrun_write_one_encoder_from_different_scenes(python, tmp_path, tiny):
    torchrun = "-m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1 --rdzv-backend c10d"
    command = (
        f"-m lsme_env.cli train encoder --backbone {tiny} --rank 0 --steps 3 --batch-size 2 --device cpu"
    )
    done = python(
        *torchrun.split(), "--rdzv-endpoint", "127.0.0.1:0", *command.split(), GLOO_SOCKET_IFNAME="lo"
    )
    assert done.stdout.count("Wrote encoder.safetensors") == 1
    together, card = read_weights(tmp_path / "encoder.safetensors", "lsme-encoder/1", "")
    assert card["recipe"]["processes"] == 2
    train_encoder(tmp_path / "alone.safetensors", backbone=tiny, rank=0, steps=3, batch_size=2, device="cpu")
    assert not all(map(torch.equal, together.values(), load_file(tmp_path / "alone.safetensors").values()))
    assert make_encoder(tmp_path / "encoder.safetensors")[0](PICTURES.numpy()).shape == (3, 16)
