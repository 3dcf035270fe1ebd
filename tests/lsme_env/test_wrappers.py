import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from stable_baselines3.common.env_checker import check_env as check_sb3

from lsme_env.env import LSMEEnv
from lsme_env.scenes.errors import UserError
from lsme_env.segments import cropped, largest
from lsme_env.vector import ThreadedVectorEnv
from lsme_env.wrappers import Crops, EndReward, PickObject, Planes, SupportMemory
from lsme_env.wrapping import is_altered

SMALL = {"image_size": 64, "n_way": 2, "n_query": 3, "split": "val"}
MASKED = "LSME-SuppAssign-v0"


def stripes(images):
    """Five objects, of which 20, 30 and 50 are the largest."""
    masks = np.zeros(images.shape[:3], int)
    for number, rows in {10: (20, 22), 20: (22, 30), 30: (30, 50), 40: (50, 51), 50: (51, 60)}.items():
        masks[:, slice(*rows)] = number
    return masks


def everything(env):
    return EndReward(SupportMemory(Crops(Planes(PickObject(env, stripes), keep=True), side=8)))


def test_every_number_is_legal_and_picks_its_object_and_its_word():
    env = PickObject(gym.make(MASKED, **SMALL))
    assert env.action_space == gym.spaces.Discrete(6)
    for action in range(6):
        env.reset(seed=action)
        for step in range(5):
            key = env.unwrapped.answer_key()
            reward = env.step(action)[1]
            assert reward == (action // 2 + 1 == key.target if step < 2 else action % 2 == key.word)
            assert env.unwrapped.last_answer.selected == (action // 2 + 1 if step < 2 else None)


@pytest.mark.parametrize("action", [6, -1, 0.5, None, "1", (1, 1, 1)])
def test_another_number_is_refused(action):
    env = PickObject(gym.make(MASKED, **SMALL))
    env.reset(seed=0)
    with pytest.raises(UserError, match="from 0 to 5"):
        env.step(action)


def test_objects_come_from_the_segmenter_and_never_from_the_answer_key(monkeypatch):
    monkeypatch.delattr(LSMEEnv, "answer_key")
    env = PickObject(gym.make("LSME-v0", **SMALL), stripes)
    masks = env.reset(seed=0)[0]["masks"]
    assert masks[[21, 25, 40, 50, 55], 0, 0].tolist() == [0, 1, 2, 0, 3]
    env.step(2)
    assert 30 <= env.unwrapped.last_answer.action[0] < 50

    blind = SupportMemory(Crops(PickObject(gym.make("LSME-v0", **SMALL), lambda images: 0 * stripes(images))))
    blind.reset(seed=0)
    for action in range(5):
        observation = blind.step(action)[0]
        assert not any(observation[key].any() for key in ("crops", "areas", "cued", "support_crops"))


@given(arrays(np.uint8, (5, 5), elements=st.sampled_from([0, 1, 7, 9, 255])), st.integers(1, 5))
def test_the_largest_objects_are_kept_whole_and_numbered_in_a_row(masks, count):
    kept, areas = largest(masks, count), sorted(np.unique(masks[masks > 0], return_counts=True)[1])
    assert sorted(np.bincount(kept.ravel())[1:]) == areas[-count:]
    assert all(len(set(masks[kept == number])) == 1 for number in range(1, kept.max() + 1))


def test_planes_and_crops_show_the_image_the_masks_and_the_cue():
    env = Crops(Planes(gym.make(MASKED, **SMALL), keep=True), side=16, keep=True)
    observation, _ = env.reset(seed=0)
    for step in range(5):
        image, masks, planes = observation["image"], observation["masks"][..., 0], observation["planes"]
        assert np.array_equal(planes[:3].transpose(1, 2, 0), image)
        for index in range(3):
            inside = masks == index + 1
            assert np.array_equal(planes[3 + index], 255 * inside)
            assert np.array_equal(observation["crops"][index], cropped(image, inside, 16))
            assert observation["areas"][index] == pytest.approx(inside.mean())
        if step < 2:
            assert not planes[6].any() and not observation["cued"].any()
        else:
            assert np.argwhere(planes[6]).mean(axis=0).tolist() == observation["cue"].tolist()
            assert observation["cued"].tolist() == np.eye(3)[env.unwrapped.answer_key().target - 1].tolist()
        observation = env.step((0, 0, 0))[0]
    assert Planes(gym.make("LSME-v0", **SMALL)).reset(seed=0)[0]["planes"].shape == (4, 64, 64)


def test_memory_holds_earlier_support_by_word_and_shot_and_forgets_at_a_reset():
    env = SupportMemory(gym.make(MASKED, n_shot=2, **SMALL))
    for seed in (0, 1):
        observation, heard = env.reset(seed=seed)[0], [[], []]
        for step in range(7):
            expected = [(images + [np.zeros((64, 64, 3))] * 2)[:2] for images in heard]
            assert np.array_equal(observation["support_image"].reshape(2, 2, 64, 64, 3), expected)
            assert observation["support_seen"].tolist() == [
                len(one) > shot for one in heard for shot in (0, 1)
            ]
            if step < 4:
                heard[observation["word"]].append(observation["image"].copy())
            for value in (observation["image"], observation["support_image"]):
                value[:] = 7
            observation = env.step((0, 0, 0))[0]


def test_the_whole_reward_comes_at_the_end_and_none_outlasts_a_reset():
    env = EndReward(PickObject(gym.make(MASKED, **SMALL)))
    for steps in (3, 5):
        env.reset(seed=0)
        keys = (env.unwrapped.answer_key() for _ in range(steps))
        rewards = [env.step((key.target - 1) * 2 + key.word)[1] for key in keys]
        assert rewards == [0, 0, 0, 0, 5][:steps]


@pytest.mark.parametrize("wrap", [PickObject, Planes, Crops, SupportMemory, EndReward, everything])
@pytest.mark.filterwarnings("error", "ignore:.*(masks|resolution|shape|different from the unwrapped)")
def test_each_passes_both_checkers_and_is_made_again_from_its_spec(wrap):
    env = wrap(gym.make(MASKED, **SMALL))
    check_env(env, skip_render_check=True)
    check_sb3(env)
    assert data_equivalence(env.spec.make().reset(seed=1), env.reset(seed=1), exact=True)


@pytest.mark.filterwarnings("error")
def test_with_planes_sb3_has_no_warning():
    check_sb3(Planes(PickObject(gym.make(MASKED, **SMALL))))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("variant", "kind"), [(MASKED, "threaded"), ("LSME-v0", "threaded"), (MASKED, "async")]
)
def test_wrapping_a_vector_env_is_the_same_as_wrapping_its_members(variant, kind, mode):
    arguments = SMALL | {"n_shot": 2}
    if kind == "threaded":
        ours = everything(ThreadedVectorEnv(variant, 3, autoreset_mode=mode, **arguments))
    else:
        ours = everything(gym.make_vec(variant, 3, kind, {"autoreset_mode": mode}, **arguments))
    members = gym.make_vec(variant, 3, "sync", {"autoreset_mode": mode}, [everything], **arguments)
    assert (ours.observation_space, ours.action_space) == (members.observation_space, members.action_space)

    def both(method, *arguments, **options):
        one, other = (getattr(envs, method)(*arguments, **copy.deepcopy(options)) for envs in (ours, members))
        assert data_equivalence(one, other, exact=True) and one[0] in ours.observation_space
        return one

    both("reset", seed=5)
    members.action_space.seed(0)
    paid = 0
    for step in range(18):
        _, rewards, ended, _, _ = both("step", members.action_space.sample())
        paid += rewards.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            both("reset", options={"reset_mask": ended})
        if step == 1:
            both("reset", options={"reset_mask": np.array([False, True, False])})
    ours.close()
    assert paid > 0


def test_a_pickled_wrapper_keeps_its_memory():
    env = SupportMemory(Crops(PickObject(gym.make(MASKED, **SMALL))))
    env.reset(seed=0), env.step(1)
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence([env.step(2) for _ in range(3)], [twin.step(2) for _ in range(3)], exact=True)


def test_mistakes_are_named():
    masked, plain = gym.make(MASKED, **SMALL), gym.make("LSME-v0", **SMALL)
    for make, message in (
        (lambda: PickObject(plain), "pass a segmenter"),
        (lambda: Crops(plain, "nonsense"), "must be a function"),
        (lambda: PickObject(Planes(masked)), "put PickObject inside"),
        (lambda: Planes(gym.make("CartPole-v1")), "expected an LSME env"),
        (lambda: Planes(gym.make_vec("CartPole-v1", 2, "sync")), "expected an LSME env"),
        (lambda: SupportMemory(gym.make(MASKED, image_size=2048, n_shot=9)), "limit of 256 MiB"),
        (lambda: PickObject(plain, lambda images: images).reset(), "a segmenter must return"),
    ):
        with pytest.raises(UserError, match=message):
            make()


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_another_librarys_wrapper_is_noticed_inside_any_vector_env(mode):
    def altering(env):
        return gym.wrappers.TransformObservation(env, lambda one: one, env.observation_space)

    for wrapper, expected in ((altering, True), (PickObject, False)):
        envs = gym.make_vec("LSME-SuppAssign-v0", 1, mode, wrappers=[wrapper], image_size=32)
        assert is_altered(envs) is expected
        envs.close()
