import copy
import pickle
from unittest.mock import Mock

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from scipy.ndimage import binary_erosion
from stable_baselines3.common.env_checker import check_env as check_sb3

from lsme_env import live_task
from lsme_env.pointing import point_at
from lsme_env.scenes.errors import UserError
from lsme_env.variants import LADDER, VARIANTS

SMALL = {"image_size": 64, "n_way": 2, "n_query": 3}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.filterwarnings("error", "ignore:.*(masks|resolution|shape|symmetric)")
def test_every_variant_passes_both_checkers(variant):
    check_env(gym.make(variant, render_mode="rgb_array").unwrapped)
    check_sb3(gym.make(variant))


@pytest.mark.parametrize("variant", LADDER)
def test_an_episode_follows_its_variants_rules(variant):
    env, rules = gym.make(variant, n_way=3, n_shot=2, n_query=4), VARIANTS[variant]
    observation, info = env.reset(seed=1)
    heard = []
    for step in range(10):
        key, is_query = env.unwrapped.answer_key(), step >= 6
        assert observation in env.observation_space
        assert (observation["phase"], observation["word"]) == ((1, 3) if is_query else (0, key.word))
        assert set(info) == {"word"}
        assert (info["word"] == "") == is_query
        assert set(np.unique(key.masks)) == set(range(rules.n_objects + 1))
        assert ("masks" in observation) == rules.gives_masks
        assert not rules.gives_masks or np.array_equal(observation["masks"][..., 0], key.masks)
        if is_query or rules.points_at_support:
            assert key.masks[tuple(observation["cue"])] == key.target
        else:
            assert observation["cue"].tolist() == [-1, -1]
        heard += [] if is_query else [(key.word, info["word"])]

        # Right on even steps; on odd ones, the wrong word and a corner of the wall.
        action = (0, 0, (key.word + 1) % 3) if step % 2 else (*point_at(key.masks, key.target), key.word)
        observation, reward, terminated, truncated, info = env.step(action)
        assert reward == (step % 2 == 0 and (is_query or not rules.points_at_support))
        assert (terminated, truncated) == (step == 9, False)

    assert sorted(word for word, _ in heard) == [0, 0, 1, 1, 2, 2]
    assert len(set(heard)) == len({spelling for _, spelling in heard}) == 3
    assert info == {"word": "", "lsa": 0.5} | ({} if rules.points_at_support else {"sa": 0.5})
    with pytest.raises(ResetNeeded):
        env.step((0, 0, 0))


@pytest.mark.parametrize(
    "action",
    [(64, 0, 0), (0, -1, 0), (0, 0, 2), (0.5, 0, 0), (0, 0), None, "abc", (np.nan, 0, 0), [(1, 2), 0]],
)
def test_an_illegal_action_is_refused_and_costs_no_trial(action):
    env, twin = (gym.make("LSME-v0", **SMALL).unwrapped for _ in range(2))
    env.reset(seed=0), twin.reset(seed=0)
    with pytest.raises(UserError, match="three whole numbers"):
        env.step(action)
    assert data_equivalence(env.step((1, 1, 1)), twin.step((1, 1, 1)), exact=True)


def test_scribbling_on_what_is_returned_changes_no_score():
    env = gym.make("LSME-SuppAssign-v0", **SMALL)
    observation, _ = env.reset(seed=0)
    key = env.unwrapped.answer_key()
    point = point_at(key.masks, key.target)
    observation["masks"][:] = key.masks[:] = 0
    assert env.step((*point, 0))[1] == 1


@pytest.mark.parametrize("renderer", ["raster", "pybullet"])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_its_place_and_outlives_the_original(duplicate, renderer):
    env = gym.make("LSME-v0", renderer=renderer, **SMALL)
    env.reset(seed=3)
    env.step((30, 30, 0))
    twin = duplicate(env)
    expected = [*(env.step((30, 30, 1)) for _ in range(4)), env.reset()]
    env.close()
    assert data_equivalence(expected, [*(twin.step((30, 30, 1)) for _ in range(4)), twin.reset()], exact=True)


@pytest.mark.parametrize(
    "look", [{"renderer": "pybullet"}, {"backdrop": "plain"}, {"renderer": "pybullet", "backdrop": "plain"}]
)
def test_an_episode_is_the_same_under_any_renderer_and_backdrop(look):
    ours, theirs = (gym.make("LSME-CategMObj-v0", **other, **SMALL).reset(seed=2)[0] for other in ({}, look))
    assert not np.array_equal(ours.pop("image"), theirs.pop("image"))
    assert data_equivalence(ours, theirs, exact=True)


def test_a_plain_backdrop_is_the_same_grey_in_every_scene():
    env = gym.make("LSME-CategSObj-v0", backdrop="plain", **SMALL)
    observations = [env.reset(seed=seed)[0] for seed in range(6)]
    scenes = [(o["image"], o["masks"][..., 0]) for o in observations] + list(env.unwrapped.familiar_scenes(6))
    for image, masks, *_ in scenes:
        backdrop = image[binary_erosion(masks == 0, np.ones((3, 3)), border_value=1)]
        # A whisker can tint a pixel or two and miss the centres that masks are taken at.
        assert np.count_nonzero(np.ptp(backdrop, axis=1) > 1) <= 3
        assert np.median(image[0]) == 161


def test_rendering_and_studying_do_not_disturb_an_episode():
    env, twin = (gym.make("LSME-v0", render_mode="rgb_array", **SMALL) for _ in range(2))
    env.reset(seed=0), twin.reset(seed=0)
    frames = []
    for _ in range(5):
        next(env.unwrapped.familiar_scenes())
        frames.append(env.render())
        assert data_equivalence(env.step((30, 30, 0)), twin.step((30, 30, 0)), exact=True)
    assert {frame.shape for frame in frames} == {(546, 448, 3)}
    footers, has_cue = (
        [frame[-45:].std() > 5 for frame in frames],
        [(np.abs(frame - (255, 210, 62)).max(axis=2) < 25).sum() > 50 for frame in frames],
    )
    assert (footers, has_cue) == ([False, True, True, True, True], [False, False, True, True, True])


def test_a_missing_pybullet_is_reported_when_the_env_is_made(monkeypatch):
    monkeypatch.setattr(live_task, "pybullet", Mock(side_effect=UserError("no PyBullet")))
    gym.make("LSME-v0")
    with pytest.raises(UserError, match="no PyBullet"):
        gym.make("LSME-v0", objects="nonsense")


def test_the_default_split_is_not_the_benchmark():
    assert gym.make("LSME-v0").unwrapped.config.split == "train"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n_way": 21}, "n_way=21 needs more categories than the 20 in the train split"),
        ({"n_objects": 50}, "n_objects must be an integer from 1 to 12"),
        ({"n_shot": 40}, "lower n_shot to 39"),
        ({"n_way": True}, "n_way must be an integer"),
        ({"n_query": 2.5}, "n_query must be an integer"),
        ({"image_size": 10**5}, "image_size must be an integer from 32 to 2048"),
        ({"split": "base"}, "split must be one of 'train', 'val', 'test'"),
        ({"objects": "teapots"}, "objects must be one of 'toys', 'nonsense'"),
        ({"backdrop": "white"}, "backdrop must be one of 'rooms', 'plain'"),
        ({"renderer": "gl"}, "renderer must be one of"),
        ({"familiar_instances": "new"}, "familiar_instances must be one of"),
        ({"n_ways": 3}, "must be one of 'n_way'.*got 'n_ways'"),
    ],
)
def test_an_impossible_request_fails_at_once_and_says_what_to_change(arguments, message):
    with pytest.raises(UserError, match=message):
        gym.make("LSME-v0", **arguments)
