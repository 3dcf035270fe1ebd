import pickle

import numpy as np
import pytest
import torch
import transformers
from PIL import Image

from lsme_env.agents import devices, make_agent
from lsme_env.agents.localizing import Localizer, localize
from lsme_env.agents.localizing.owl import Detector
from lsme_env.boxes import boxes_of, ious
from lsme_env.config import Config
from lsme_env.evaluation import evaluate
from lsme_env.familiar import FamiliarScenes
from lsme_env.scenes.errors import UserError


@pytest.mark.parametrize("size", [(192, 96), (64, 192)])
@pytest.mark.parametrize("name", ["OwlViT", "Owlv2"])
def test_boxes_and_tokens_are_those_of_the_stock_pipeline_on_photos_that_are_not_square(
    tiny, monkeypatch, name, size
):
    monkeypatch.setattr(devices, "fast_dtype", lambda _: torch.float32)
    ramp = Image.linear_gradient("L")
    picture = Image.merge("RGB", (ramp, ramp.rotate(90), ramp.rotate(180))).resize(size)
    model = getattr(transformers, f"{name}ForObjectDetection").from_pretrained(tiny / name.lower())
    processor = getattr(transformers, f"{name}ImageProcessorPil")(size={"height": 96, "width": 96})
    with torch.no_grad():
        outputs = model(torch.tensor([[1, 2]]), processor(picture, return_tensors="pt")["pixel_values"])
    [stock] = processor.post_process_object_detection(outputs, -1, [size[::-1]])
    boxes = (stock["boxes"].numpy() / np.tile(size, 2)).clip(0, 1)
    inside = (boxes[:, 2:] > boxes[:, :2]).all(axis=1)

    ours = Detector(str(tiny / name.lower()), "cpu")(picture)
    assert inside.all() == (name == "OwlViT")
    assert ours.boxes == pytest.approx(boxes[inside], abs=0.01)
    assert (ours.features * outputs.class_embeds[0, inside].numpy()).sum(axis=1).min() > 0.97


def test_the_real_model_finds_a_toy_again_in_a_mirrored_and_cropped_scene():
    config = Config.from_arguments("LSME-CategSObj-v0", n_objects=3, image_size=448)
    [(image, masks, categories)] = FamiliarScenes(config)(1)
    number = np.bincount(masks.ravel())[1:].argmax() + 1
    [box], photo = 448 * boxes_of(masks, [number]), Image.fromarray(image)
    query = photo.transpose(Image.Transpose.FLIP_LEFT_RIGHT).crop((0, 0, 448, 400))
    expected = np.array([[448 - box[2], box[1], 448 - box[0], min(400, box[3])]])
    for options in ({"method": "stm"}, {"encoder": "dinov2-small"}):
        [[best, *_]] = localize([(photo, box, categories[number - 1])], [query], **options)
        assert best.category == categories[number - 1]
        assert ious(np.array([best.box]), expected) > 0.7


def test_the_real_stm_agent_knows_an_object_that_it_has_seen():
    options = {"episodes": 1, "split": "val", "n_way": 3, "n_query": 4}
    assert evaluate(make_agent("stm"), "LSME-InstSObj-v0", **options).lsa.mean >= 0.75


@pytest.mark.parametrize("env", ["LSME-v0", "LSME-SuppAssign-v0", "LSME-Localize-v0"])
@pytest.mark.parametrize("model", ["owlvit", "owlv2"])
def test_the_stm_agent_keeps_episodes_apart_and_survives_pickling(tiny, env, model):
    agent, together, alone = make_agent("stm", model=tiny / model, bank_scenes=2), [], []
    copy, options = (
        pickle.loads(pickle.dumps(agent)),
        {"split": "val", "image_size": 48, "n_way": 2, "n_query": 3},
    )
    evaluate(agent, env, episodes=2, on_episode=together.append, **options)
    evaluate(copy, env, episodes=1, seed=1, on_episode=alone.append, **options)
    assert together[1].answers == alone[0].answers
    if env == "LSME-SuppAssign-v0":
        assert all(answer.selected for answer in alone[0].answers[:2])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "dinov2"}, "is a dinov2 model: choose an OWL-ViT or OWLv2"),
        ({"encoder": "dinov1"}, "is a vit model: choose a DINOv2"),
        ({"model": "owl"}, "unknown model 'owl': choose a Hugging Face model"),
        ({"model": []}, "at least one model"),
        ({"method": "guess"}, "method must be one of 'blend', 'stm'"),
        ({"mean": "all"}, "mean is an option of the method stm"),
        ({"method": "stm", "encoder": "dinov2"}, "encoder is an option of the method blend"),
        ({"overlap": 50}, "from 0 to 1"),
        ({"most_boxes": 0}, "most_boxes must be"),
    ],
)
def test_a_wrong_option_is_named(tiny, monkeypatch, options, message):
    monkeypatch.chdir(tiny)
    with pytest.raises(UserError, match=message):
        Localizer(**{"model": "owlvit"} | options)


@pytest.mark.parametrize(("name", "option"), [("stm", "encoder"), ("reasoner", "model")])
def test_an_option_of_another_agent_is_named(name, option):
    with pytest.raises(UserError, match=f"{name} has no option {option}: it takes"):
        make_agent(name, **{option: "x"})
