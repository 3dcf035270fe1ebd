"""A small dataset in the layout of the paper's release."""

import gymnasium as gym
import numpy as np
import pytest
from mesh_files import write
from PIL import Image

from lsme_env.agents.privileged import Oracle
from lsme_env.evaluation import evaluate

NOVEL = ["cupcake", "pc_mouse", "mouse", "cells_battery", "tv"]
STRIPE = 16


def stripe(slot, rows=64):
    """Its soft edge is too faint to count."""
    mask = np.zeros((64, 64), np.uint8)
    mask[:rows, STRIPE * slot : STRIPE * (slot + 1)] = [50] + [51] * (STRIPE - 1)
    return Image.fromarray(mask).convert("RGBA")


def scene(folder, names, predictions=None, short=lambda name: name):
    """The first object is hidden in view 0, and the last in view 1."""
    for view in range(3):
        write(folder / f"RGB/{view:04}.png", Image.new("RGBA", (64, 64), (view, 0, 0, 255)))
        for slot, name in enumerate([*names, "floor_object", "merged_seg"]):
            hidden = len(names) > 1 and (view, slot) in ((0, 0), (1, len(names) - 1))
            file = f"{name}/{short(name)}_{view:04}.png"
            write(folder / "segmentations" / file, stripe(min(slot, 3), 0 if hidden else 64))
            if predictions and slot < 2 and not hidden:
                write(predictions / "FreeSolo_masks" / file, stripe(slot, 32))


@pytest.fixture(scope="module", params=["apart", "within"])
def release(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("release")
    scene(root / "data/toys_rendering_output_base/00000", ["cup_001", "dog_002", "dog_002.001"])
    for role, folder in (("train", "trainshot"), ("test", "testshot")):
        write(root / f"data/toys_rendering_output_{folder}/cat_to_scenes.npz", "never read")
        for index, category in enumerate(NOVEL * 2):
            place = root / f"data/toys_rendering_output_{folder}/{index:05}"
            apart = root / f"FreeSOLO_pred/{role}_predictions/{index:05}"
            names = [f"{category}_{index // 5:03}", "cup_001", "ice_cream_004"]
            scene(place, names, apart if request.param == "apart" else place)
    return root


def test_trials_show_the_novel_object_and_never_repeat_a_taught_one(release):
    env, targets = gym.make("LSME-SuppAssign-v0", dataset=release), set()
    for seed in range(3):
        (observation, _), novel = env.reset(seed=seed), []
        assert sorted(env.unwrapped.episode.categories) == sorted(NOVEL)
        for _ in range(20):
            key, view = env.unwrapped.answer_key(), observation["image"][0, 0, 0]
            assert np.count_nonzero(key.masks == key.target) == 64 * (STRIPE - 1) and view != 0
            assert set(key.categories) - set(NOVEL) == ({"cup"} if view == 1 else {"cup", "ice_cream"})
            assert np.unique(observation["masks"]).tolist() == list(range(len(key.categories) + 1))
            novel.append(key.instances[key.target - 1])
            targets.add(key.target)
            observation = env.step((0, 0, 0))[0]
        assert not set(novel[:5]) & set(novel[5:])
    assert targets == {1, 2, 3}
    assert {name for *_, names in env.unwrapped.familiar_scenes(6) for name in names} == {"cup", "dog"}


def test_predicted_masks_are_given_on_request_and_scored_against_the_true_ones(release):
    assert "masks" not in gym.make("LSME-v0", dataset=release).observation_space.spaces
    observation, _ = gym.make("LSME-v0", dataset=release, predicted_masks=True, image_size=128).reset(seed=0)
    assert observation["masks"][:64].any() and not observation["masks"][64:].any()
    result = evaluate(Oracle(), dataset=release, predicted_masks=True, episodes=2)
    assert result.sa.mean == 1 and 1 / 3 < result.miou.mean < 1 / 2


def test_single_object_shapenet_scenes_need_no_base_folder(tmp_path):
    for role in ("support", "query"):
        for synset in ("03797390", "02880940"):
            scene(
                tmp_path / f"shapenet_{role}/{synset}", [f"{synset}_{role}"], short=lambda n: n.split("_")[-1]
            )
    env = gym.make("LSME-CategSObj-v0", dataset=tmp_path, n_way=2).unwrapped
    env.reset(seed=0)
    assert env.answer_key().categories in (("mug",), ("bowl",))
    with pytest.raises(ValueError, match="no base scenes"):
        next(env.familiar_scenes())

    write(tmp_path / "shapenet_support/03797390/RGB/0000.png", "damaged")
    with pytest.raises(ValueError, match=r"RGB/0000\.png cannot be used"):
        evaluate(Oracle(), "LSME-CategSObj-v0", dataset=tmp_path, n_way=2, episodes=20)
    scene(tmp_path / "other_query/0", ["cup_001"])
    with pytest.raises(ValueError, match="two sets of query scenes"):
        gym.make("LSME-CategSObj-v0", dataset=tmp_path)
    with pytest.raises(ValueError, match="has no scenes"):
        gym.make("LSME-v0", dataset=tmp_path / "other_query/0/RGB")
