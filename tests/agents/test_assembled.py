from pathlib import Path

import numpy as np
import pytest
from tiny_models import MeanColour, mean_colour

from lsme_env.agents import make_agent
from lsme_env.agents.bank import feature_bank
from lsme_env.agents.views import blacked_out
from lsme_env.config import Config
from lsme_env.evaluation import evaluate
from lsme_env.familiar import FamiliarScenes
from lsme_env.scenes.errors import UserError
from lsme_env.segments import cropped

SMALL = {"episodes": 1, "split": "val", "image_size": 48, "n_query": 2}


def test_all_but_the_object_is_blacked_out_in_place():
    assert blacked_out(np.full((1, 2, 3), 9, np.uint8), np.array([[False, True]])).tolist() == [
        [[0] * 3, [9] * 3]
    ]


def test_a_crop_is_centred_on_grey_and_keeps_its_proportions_wherever_the_object_is():
    image, inside = np.full((200, 200, 3), 255, np.uint8), np.zeros((200, 200), bool)
    assert (cropped(image, inside) == 128).all()
    inside[:25, :50] = True
    picture = cropped(image, inside)
    assert picture[[0, 56], 56].tolist() == [[128] * 3, [255] * 3]
    assert np.ptp(np.argwhere(picture[..., 0] > 190), axis=0) == pytest.approx([52, 105], abs=2)
    assert np.array_equal(picture, cropped(image, inside[::-1, ::-1]))


def test_the_bank_is_encoded_again_only_when_something_it_depends_on_changes():
    def encoded(n=3, view=blacked_out, fingerprint="one", **arguments):
        encoder = MeanColour()
        encoder.fingerprint = fingerprint
        scenes = FamiliarScenes(Config.from_arguments("LSME-v0", **{"image_size": 48} | arguments))
        features, categories = feature_bank(scenes, n, view, encoder)
        assert features.shape == (n * arguments.get("n_objects", 3), 3)
        names = np.array([name for _, _, some in scenes(n) for name in some])
        assert np.array_equal(categories[:, None] == categories, names[:, None] == names)
        return encoder.encoded

    assert (encoded(), encoded(), encoded(n_way=2, split="val")) == (9, 0, 0)
    changes = [{"n": 4}, {"view": cropped}, {"fingerprint": "two"}, {"image_size": 50}]
    changes += [{"objects": "nonsense"}, {"catalogue_seed": 1}, {"renderer": "pybullet"}, {"n_objects": 2}]
    changes += [{"familiar_instances": "unseen"}, {"fingerprint": None}, {"fingerprint": None}]
    assert all(encoded(**change) for change in changes)


@pytest.mark.parametrize("name", ["baseline", "reasoner"])
def test_an_episodes_answers_do_not_depend_on_its_neighbours(name):
    together, alone, agent = [], [], make_agent(name, encoder=mean_colour, bank_scenes=5)
    evaluate(agent, episodes=3, split="val", n_query=4, on_episode=together.append)
    evaluate(agent, episodes=1, seed=2, split="val", n_query=4, on_episode=alone.append)
    assert together[2].answers == alone[0].answers


@pytest.mark.parametrize("name", ["baseline", "reasoner"])
@pytest.mark.parametrize("env", ["LSME-v0", "LSME-Localize-v0"])
def test_it_still_answers_when_the_segmenter_finds_nothing(name, env):
    agent = make_agent(
        name, encoder=mean_colour, segmenter=lambda x: np.zeros(x.shape[:3], bool), bank_scenes=1
    )
    assert evaluate(agent, env, **SMALL).miou.mean == 0


def test_true_masks_give_the_answers_of_the_variant_that_has_them_and_are_marked():
    told, given, options = [], [], {"encoder": "tiny_models:MeanColour", "bank_scenes": 3}
    result = evaluate(make_agent("baseline", segmenter="true", **options), on_episode=told.append, **SMALL)
    evaluate(make_agent("baseline", **options), "LSME-SuppAssign-v0", on_episode=given.append, **SMALL)
    assert (result.privileged, result.miou.mean) == (True, 1)
    assert told[0].answers == given[0].answers


def test_baseline_recognises_an_object_that_it_has_seen():
    result = evaluate(make_agent("baseline"), "LSME-InstSObj-v0", episodes=2, split="val")
    assert result.lsa.mean > 0.6
    assert result.miou is None


def test_multiview_knows_kinds_among_other_objects():
    assert evaluate(make_agent("multiview"), "LSME-CategMObj-v0", episodes=4, split="val").lsa.mean > 0.33


def test_the_default_agent_is_far_above_chance_on_the_full_task():
    result = evaluate(make_agent(bank_scenes=80), episodes=12, split="val", n_query=8)
    assert result.sa.mean > 0.6
    assert result.lsa.mean > 0.45
    assert result.miou.mean > 0.85


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoder": "resnet"}, "unknown model 'resnet': choose dinov1-small"),
        ({"encoder": "missing.safetensors"}, "cannot read missing.safetensors"),
        ({"encoder": "math:pi"}, "cannot be called"),
        ({"encoder": lambda images: np.zeros(3)}, r"finite features of shape \(\d+, D\)"),
        ({"encoder": lambda images: np.full((len(images), 2), np.nan)}, "not finite"),
        ({"segmenter": "cutler"}, "unknown segmenter 'cutler': choose nonsense, dino, sam, true"),
        ({"segmenter": Path("missing.safetensors")}, "unknown segmenter"),
        ({"segmenter": lambda images: images[..., 0] / 2}, "must return integers from 0 to 255"),
        ({"backbone": "dinov2-small"}, "beneath a tuned encoder"),
        ({"rule": "guess"}, "rule must be one of 'least-familiar'"),
        ({"view": "whole"}, "view must be one of 'frame'"),
        ({"encoder": "kinds", "view": "frame"}, "tuned on the view 'crop'"),
        ({"device": "abacus"}, "cannot use device 'abacus'"),
        ({"bank_scenes": 0}, "bank_scenes must be"),
    ],
)
def test_a_wrong_part_is_named(options, message):
    with pytest.raises(UserError, match=message):
        evaluate(make_agent("baseline", **{"encoder": mean_colour, "bank_scenes": 1} | options), **SMALL)


def test_the_default_agent_finds_what_a_word_names_far_better_than_chance():
    result = evaluate(make_agent(bank_scenes=80), "LSME-Localize-v0", episodes=4, split="val", n_query=10)
    assert result.map50.mean > 0.65
    assert result.f1.mean > 0.5
