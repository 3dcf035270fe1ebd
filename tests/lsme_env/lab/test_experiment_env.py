import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from lsme_env.boxes import boxes_of
from lsme_env.lab.display import Display
from lsme_env.lab.reading import design_of
from lsme_env.lab.roles import FAMILIAR, TEXTURES
from lsme_env.lab.things import Thing
from lsme_env.pointing import point_at

DESIGN = design_of(
    {
        "title": "",
        "vocabulary": 5,
        "languages": 2,
        "trials": [
            {"task": "show", "target": "novel1"},
            {"task": "say", "target": "novel1, novel2"},
            {"target": "novel1", "others": "dog"},
            {"task": "wait", "minutes": 3},
            {"phase": "retention", "target": "novel2", "others": "novel1", "feedback": True},
            {"task": "judge", "word": "dog", "others": "novel1"},
        ],
    }
)


def make(**arguments):
    return gym.make("lsme_env:LSME-Experiment-v0", study=DESIGN, image_size=96, **arguments)


@pytest.mark.parametrize("masks", [True, False])
def test_it_passes_the_checker(masks):
    check_env(make(masks=masks, render_mode="rgb_array").unwrapped)


def test_only_feedback_is_rewarded_and_phases_are_scored_apart():
    env = make()
    observations, rewards = [env.reset(seed=0)[0]], []
    for index in range(6):
        key = env.unwrapped.answer_key()
        if index == 3:
            env = pickle.loads(pickle.dumps(env))
        observation, reward, done, _, info = env.step(
            (*point_at(key.masks, 3 - key.target if index == 2 else key.target), 0)
        )
        observations, rewards = [*observations, observation], [*rewards, reward]
    silence = env.unwrapped.sizes.n_way
    assert done and rewards == [0, 0, 0, 1, 0, 0]
    assert info == {"word": "dog", "accuracy": 2 / 3, "accuracy/selection": 0.5, "accuracy/retention": 1}
    assert [one["task"] for one in observations[:6]] == [0, 1, 3, 3, 2, 4]
    assert [one["words"].tolist() for one in observations[:2]] == [[silence] * 2, [40, 41]]
    assert observations[5]["word"] == FAMILIAR.index("dog")
    assert [one["cue"][0] >= 0 for one in observations[:6]] == [False] * 4 + [True, False]
    assert [one["delay"][0] for one in observations[:6]] == [0, 0, 0, 3, 0, 0]
    assert observations[0]["vocabulary"].reshape(2, 40).sum(axis=1).tolist() == [5, 5]
    with pytest.raises(gym.error.ResetNeeded):
        env.step((0, 0, 0))


@pytest.mark.parametrize("count", [1, 2, 8])
def test_objects_are_of_one_size_and_each_keeps_to_its_own_place(count):
    kinds = "pencil", "train0001", "ball", "ladder", "keyboard", "train0002", "plate", "guitar"
    display = Display(count, 120 * max(2, count))
    for view in range(3):
        masks = display.raster.render(
            display.scene(tuple(Thing(kind, 9) for kind in kinds[:count]), view)
        ).masks
        boxes = boxes_of(masks, range(1, count + 1))
        assert np.allclose(max(2, count) * (boxes[:, 2:] - boxes[:, :2]).max(axis=1), 0.77, rtol=0.13)
        for (left, top, right, bottom), (first, last) in zip(boxes, display.columns(count), strict=True):
            assert first < left < right < last and 0 < top < bottom < 1


def test_a_texture_changes_only_the_surface_and_small_only_the_size():
    display = Display(2, 192)
    plain, small, *covered = (
        display.raster.render(display.scene((Thing("train0001", 9, *change),), 0))
        for change in [(), ("", True), *((texture,) for texture in TEXTURES)]
    )
    assert small.masks.sum() / plain.masks.sum() == pytest.approx(0.55**2, rel=0.1)
    assert all((one.masks != plain.masks).sum() < 9 for one in covered)
    assert len({tuple(one.image[one.masks > 0].mean(axis=0) // 20) for one in covered}) == len(TEXTURES)
