import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from lsme_env.agents import train_segmenter as training
from lsme_env.agents.segmenter import SHIPPED, BoxSegmenter
from lsme_env.agents.segmenter_net import box_iou
from lsme_env.config import Config
from lsme_env.familiar import FamiliarScenes
from lsme_env.metrics import matched_iou
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.raster.renderer import Raster
from lsme_env.scenes.scene import Backdrop, Camera, Scene


def test_box_iou_known_answers():
    boxes = torch.tensor([[0.0, 0, 2, 2], [1, 0, 3, 2], [5, 5, 6, 6]])
    assert box_iou(boxes[0], boxes).tolist() == pytest.approx([1, 1 / 3, 0])


def test_the_shipped_weights_are_small():
    assert SHIPPED["nonsense"].stat().st_size < 6e6


@pytest.mark.parametrize("arguments", [{}, {"image_size": 150}, {"image_size": 300}, {"backdrop": "plain"}])
def test_it_finds_toys_at_any_image_size_and_on_any_backdrop(arguments):
    images, masks, _ = zip(*FamiliarScenes(Config.from_arguments("LSME-v0", **arguments))(24), strict=True)
    predicted = BoxSegmenter.load()(np.stack(images))
    assert np.mean([matched_iou(*pair) for pair in zip(masks, predicted, strict=True)]) > 0.7


def test_it_finds_nothing_in_empty_rooms(solids):
    camera = Camera((1.0, 0.3, 0.4), (0.0, 0.0, 0.0))
    rooms = [
        Raster(solids, 224).render(Scene((), camera, Backdrop(floor=i, room=i))).image
        for i in (None, *range(25))
    ]
    assert not BoxSegmenter.load()(np.stack(rooms)).any()


def test_other_files_are_refused(tmp_path):
    save_file({"x": torch.zeros(1)}, tmp_path / "other.safetensors")
    (tmp_path / "text.safetensors").write_text("not weights")
    for name, message in (("other", "has format None"), ("text", "cannot read")):
        with pytest.raises(UserError, match=message):
            BoxSegmenter.load(str(tmp_path / f"{name}.safetensors"))


def test_interrupted_training_resumes_to_the_same_weights(tmp_path, monkeypatch):
    recipe, real_loss, losses = training.Recipe(steps=4, batch_size=2), training._loss, []

    def loss_that_stops_at_the_fourth_step(*arguments):
        losses.append(real_loss(*arguments))
        if len(losses) == 4:
            raise KeyboardInterrupt
        return losses[-1]

    training.train_segmenter(tmp_path / "whole", recipe, "cpu")
    monkeypatch.setattr(training, "_CHECKPOINT_EVERY", 2)
    monkeypatch.setattr(training, "_loss", loss_that_stops_at_the_fourth_step)
    with pytest.raises(KeyboardInterrupt):
        training.train_segmenter(tmp_path / "resumed", recipe, "cpu")
    with pytest.raises(UserError, match="use those settings, or delete it"):
        training.train_segmenter(tmp_path / "resumed", training.Recipe(steps=9), "cpu")
    training.train_segmenter(tmp_path / "resumed", recipe, "cpu")

    whole, resumed = load_file(tmp_path / "whole"), load_file(tmp_path / "resumed")
    assert len(losses) == 6
    assert all(torch.equal(whole[key], resumed[key]) for key in whole)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "whole"]
