"""Vector envs, ours and the stock ones, and the faults that they are known for."""

import copy
import multiprocessing
import pickle
import threading
import time
from unittest.mock import Mock

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from lsme_env import live_task
from lsme_env.pointing import point_at
from lsme_env.scenes.errors import UserError
from lsme_env.variants import VARIANTS
from lsme_env.vector import ThreadedVectorEnv

SMALL = {"image_size": 64, "n_way": 2, "n_query": 3, "split": "val"}


def same(a, b):
    return data_equivalence(a, b, exact=True)


def rollout(envs, steps=13, seed=10):
    """With random actions, and a reset of some members midway, after which they are out of step."""
    envs.action_space.seed(0)
    results = [envs.reset(seed=seed)]
    for step in range(steps):
        results.append(envs.step(envs.action_space.sample()))
        if envs.metadata["autoreset_mode"] is AutoresetMode.DISABLED and results[-1][2].any():
            results.append(envs.reset(options={"reset_mask": results[-1][2].copy()}))
        if step == 1:
            results.append(envs.reset(options={"reset_mask": np.arange(envs.num_envs) % 2 == 0}))
    envs.close()
    return results


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("variant", "threads", "arguments"),
    [
        ("LSME-v0", 2, {}),
        ("LSME-SuppAssign-v0", 3, {"n_objects": 7, "image_size": 45}),
        ("LSME-InstSObj-v0", 1, {"n_shot": 2}),
        ("LSME-Localize-v0", 2, {}),
    ],
)
def test_the_threaded_env_returns_just_what_the_sync_one_does(variant, threads, arguments, mode):
    ours = ThreadedVectorEnv(variant, 3, threads=threads, autoreset_mode=mode, **SMALL | arguments)
    stock = gym.make_vec(variant, 3, "sync", {"autoreset_mode": mode}, **SMALL | arguments)
    assert (ours.observation_space, ours.action_space) == (stock.observation_space, stock.action_space)
    assert same(rollout(ours), rollout(stock))


def test_so_it_does_with_another_renderer():
    arguments = SMALL | {"renderer": "pybullet", "image_size": 32, "backdrop": "plain", "n_query": 1}
    ours = ThreadedVectorEnv("LSME-CategMObj-v0", 3, threads=2, **arguments)
    assert same(rollout(ours, 5), rollout(gym.make_vec("LSME-CategMObj-v0", 3, "sync", **arguments), 5))


def test_many_members_on_many_threads_match_one_thread_and_the_helpers_then_end():
    crowded, alone = (ThreadedVectorEnv("LSME-v0", 80, threads=n, **SMALL) for n in (2, 1))
    expected = rollout(alone, 8)
    assert same(rollout(crowded, 8), expected)
    assert same(rollout(ThreadedVectorEnv("LSME-v0", 80, threads=6, **SMALL), 8), expected)
    for thread in threading.enumerate():
        if thread.name == "lsme-raster":
            thread.join(30)
            assert not thread.is_alive()


def test_helpers_that_slept_or_left_between_steps_come_back():
    envs, twin = ThreadedVectorEnv("LSME-v0", 4, threads=2, **SMALL), gym.make_vec("LSME-v0", 4, **SMALL)
    envs.reset(seed=0), twin.reset(seed=0)
    for pause in (0.01, 0.1, 0.2, 0):
        time.sleep(pause)
        assert same(envs.step(np.ones((4, 3), int)), twin.step(np.ones((4, 3), int)))


@pytest.mark.parametrize("context", ["fork", "forkserver", "spawn"])
def test_subprocess_workers_find_the_id_and_play_the_same_episodes_with_changing_words(context):
    def play(mode, **vector_kwargs):
        return rollout(gym.make_vec("lsme_env:LSME-v0", 2, mode, vector_kwargs, **SMALL), 7)

    steps = play("async", context=context)
    assert same(steps, play("sync"))
    assert {int(step[0]["word"][1]) for step in steps} == {0, 1, 2}


def test_a_forked_child_goes_on_with_a_threaded_env():
    envs = ThreadedVectorEnv("LSME-v0", 4, threads=2, **SMALL)
    envs.reset(seed=0)
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: theirs.send(envs.step(np.ones((4, 3), int)))
    )
    child.start()
    assert ours.poll(60) and same(ours.recv(), envs.step(np.ones((4, 3), int)))
    child.join()


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("kind", ["sync", "async", "threaded"])
def test_every_autoreset_mode_scores_each_trial_once(kind, mode):
    if kind == "threaded":
        envs = ThreadedVectorEnv("LSME-v0", 2, autoreset_mode=mode.value, **SMALL)
    else:
        envs = gym.make_vec("LSME-v0", 2, kind, {"autoreset_mode": mode}, **SMALL)
    envs.reset(seed=0)
    total, scores = 0, []
    while len(scores) < 2:
        keys = envs.call("answer_key")
        _, rewards, terminated, _, info = envs.step(
            [(*point_at(key.masks, key.target), key.word) for key in keys]
        )
        total += rewards
        if terminated.all():
            scores.append(info.get("final_info", info)["lsa"].tolist())
            if mode is AutoresetMode.DISABLED:
                envs.reset(options={"reset_mask": terminated})
    envs.close()
    assert (total.tolist(), scores) == ([10, 10], [[1, 1], [1, 1]])


@pytest.mark.parametrize("make", [ThreadedVectorEnv, gym.make_vec])
def test_a_score_of_zero_in_the_first_member_does_not_round_the_others(make):
    envs = make("LSME-v0", 2, **SMALL | {"n_query": 4})
    envs.reset(seed=0)
    for step in range(6):
        first, second = envs.call("answer_key")
        info = envs.step([(0, 0, 1 - first.word), (0, 0, second.word ^ (step == 5))])[-1]
    assert info["lsa"].tolist() == [0, 0.75]


def test_a_step_changes_nothing_that_an_earlier_one_returned():
    envs = ThreadedVectorEnv("LSME-SuppAssign-v0", 2, autoreset_mode="SameStep", **SMALL)
    envs.reset(seed=0)
    steps = [(step := envs.step(np.ones((2, 3), int)), copy.deepcopy(step)) for _ in range(11)]
    assert all(same(kept, copied) for kept, copied in steps)


def test_members_are_seeded_in_a_row_so_runs_must_be_spaced():
    envs = ThreadedVectorEnv("LSME-v0", 3, **SMALL)
    zero, one, spaced = ({image.tobytes() for image in envs.reset(seed=s)[0]["image"]} for s in (0, 1, 1000))
    assert (len(zero & one), len(zero & spaced)) == (2, 0)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_keeps_every_members_place(duplicate):
    envs, actions = ThreadedVectorEnv("LSME-v0", 3, threads=2, **SMALL), np.ones((3, 3), int)
    envs.reset(seed=0), envs.step(actions)
    twin = duplicate(envs)
    assert same([envs.step(actions) for _ in range(7)], [twin.step(actions) for _ in range(7)])


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_plain_make_vec_takes_wrappers_and_the_spaces_are_those_that_sb3_takes(variant):
    envs = gym.make_vec(variant, 2, wrappers=[gym.wrappers.RecordEpisodeStatistics], **SMALL)
    assert isinstance(envs.envs[0], gym.wrappers.RecordEpisodeStatistics)
    assert isinstance(envs.single_action_space, spaces.MultiDiscrete | spaces.Box)
    for part in envs.single_observation_space.values():
        assert isinstance(part, spaces.Box) or (isinstance(part, spaces.Discrete) and part.start == 0)


def test_a_bad_action_or_an_interruption_moves_no_member(monkeypatch):
    envs, twin = (ThreadedVectorEnv("LSME-CategMObj-v0", 4, threads=2, **SMALL) for _ in range(2))
    envs.reset(seed=0), twin.reset(seed=0)
    with pytest.raises(UserError, match="three whole numbers"):
        envs.step([(0, 0, 0)] * 3 + [(0, 0, 2)])
    with pytest.raises(UserError, match=r"shape \(4, 3\)"):
        envs.step([(0, 0, 0)])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(live_task, "point_at", Mock(side_effect=KeyboardInterrupt))
        envs.step(np.ones((4, 3), int))
    assert same(envs.step(np.ones((4, 3), int)), twin.step(np.ones((4, 3), int)))


def test_mistakes_are_named():
    for arguments, message in (
        ({"num_envs": 0}, "num_envs must be"),
        ({"threads": 0}, "threads must be"),
        ({"autoreset_mode": "never"}, "autoreset_mode must be one of 'NextStep'"),
        ({"num_envs": 1000, "image_size": 2048}, "limit of 8 GiB"),
    ):
        with pytest.raises(UserError, match=message):
            ThreadedVectorEnv("LSME-v0", **arguments)
    envs = ThreadedVectorEnv("LSME-v0", 2, autoreset_mode="Disabled", **SMALL)
    with pytest.raises(ResetNeeded):
        envs.step(np.zeros((2, 3), int))
    with pytest.raises(UserError, match="2 entries"):
        envs.reset(seed=[1])
    envs.reset(seed=0)
    with pytest.raises(ResetNeeded, match="reset_mask"):
        for _ in range(6):
            envs.step(np.zeros((2, 3), int))
