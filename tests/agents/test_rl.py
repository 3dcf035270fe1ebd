"""Stable-Baselines3: its VecEnv, the matching policy, a run's files, and saved models."""

import base64
import csv
import json
import pickle
from io import BytesIO
from unittest.mock import Mock
from zipfile import ZipFile

import gymnasium as gym
import numpy as np
import pytest
import torch
from click.testing import CliRunner
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from PIL import Image
from sb3_contrib import RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.torch_layers import CombinedExtractor
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecNormalize
from tiny_models import MeanColour, mean_colour, one_object

from lsme_env.agents import make_agent
from lsme_env.agents.features import ObjectFeatures
from lsme_env.agents.rl import MatchingPolicy, PolicyAgent, learn, to_sb3
from lsme_env.cli.main import main
from lsme_env.evaluation import evaluate
from lsme_env.scenes.errors import UserError
from lsme_env.vector import ThreadedVectorEnv
from lsme_env.wrappers import EndReward, PickObject, Planes, SupportMemory

ENV = "lsme_env:LSME-SuppAssign-v0"
SMALL = {"image_size": 64, "n_way": 2, "n_query": 3, "split": "val"}
SHORT = {"n_steps": 10, "batch_size": 20, "n_epochs": 1, "seed": 0}


def featured(env, encoder=mean_colour):
    return SupportMemory(ObjectFeatures(PickObject(env), encoder, only_cued=True))


def planes(env):
    return Planes(PickObject(env))


def actions(agent, env=ENV, **arguments):
    records = []
    evaluate(agent, env, episodes=3, on_episode=records.append, **SMALL | arguments)
    return [[answer.action for answer in record.answers] for record in records]


def rollout(envs):
    envs.seed(7)
    steps, rng = [envs.reset()], np.random.default_rng(0)
    for _ in range(11):
        observations, rewards, ended, infos = envs.step(rng.integers(6, size=3))
        lasts = [info.pop("terminal_observation", {}) for info in infos]
        plain = [{key: value for key, value in info.items() if key != "episode"} for info in infos]
        steps.append((dict(observations), rewards.tolist(), ended, lasts, json.dumps(plain, sort_keys=True)))
    envs.close()
    return [dict(steps[0]), *steps[1:]]


@pytest.mark.parametrize("kind", [*AutoresetMode, "async", "subprocess"])
def test_every_vec_env_plays_what_dummy_vec_env_does(kind):
    def wrap(env):
        return EndReward(SupportMemory(planes(env)))

    makers = [lambda: wrap(gym.make(ENV, **SMALL))] * 3
    if kind == "subprocess":
        envs = SubprocVecEnv(makers, "fork")
    elif kind == "async":
        envs = to_sb3(wrap(gym.make_vec(ENV, 3, kind, **SMALL)))
    else:
        envs = to_sb3(wrap(ThreadedVectorEnv(ENV, 3, autoreset_mode=kind, **SMALL)))
    assert data_equivalence(rollout(envs), rollout(DummyVecEnv(makers)), exact=True)


def test_the_vec_env_reaches_its_members():
    envs = to_sb3(ThreadedVectorEnv(ENV, 3, render_mode="rgb_array", **SMALL))
    envs.reset()
    envs.set_attr("tag", 5, [1])
    assert envs.get_attr("tag", 1) == [5] and not envs.has_attr("tag")
    assert [len(key.categories) for key in envs.env_method("answer_key", indices=[0, 2])] == [3, 3]
    assert envs.render().ndim == 3


def test_features_are_unit_vectors_from_one_call_for_all_members():
    calls = []

    def encoder(pictures):
        calls.append(len(pictures))
        return mean_colour(pictures)

    envs = ObjectFeatures(ThreadedVectorEnv(ENV, 4, **SMALL), encoder, only_cued=True)
    support = envs.reset(seed=0)[0]
    query = [envs.step(np.zeros((4, 3), int))[0] for _ in range(2)][-1]
    assert calls[1:] == [12, 12, 4]
    assert np.allclose(np.linalg.norm(support["features"], axis=2), 1)
    assert np.allclose(np.linalg.norm(query["features"], axis=2), query["cued"])
    single = ObjectFeatures(gym.make(ENV, **SMALL), MeanColour).reset(seed=2)[0]
    assert np.array_equal(single["features"], support["features"][2])


def test_features_on_the_hardest_variant_take_a_segmenter():
    with pytest.raises(UserError, match="pass a segmenter"):
        ObjectFeatures(gym.make("LSME-v0", **SMALL), mean_colour)
    observation, _ = ObjectFeatures(gym.make("LSME-v0", **SMALL), mean_colour, one_object).reset(seed=0)
    assert observation["areas"].tolist() == [1, 0, 0]


class KnownByCategory(gym.ObservationWrapper):
    """Perfect vision, in place of the features, so that only the learning is tested."""

    def observation(self, observation):
        seeds = (list(name.encode()) for name in self.unwrapped.answer_key().categories)
        features = np.array([np.random.default_rng(seed).normal(size=64) for seed in seeds], np.float32)
        return observation | {"features": features / np.linalg.norm(features, axis=1, keepdims=True)}


def test_the_matching_policy_learns_the_task_from_rewards_and_a_run_leaves_its_files(tmp_path):
    def make():
        env = PickObject(gym.make(ENV, **SMALL | {"n_way": 4, "n_query": 2, "image_size": 32}))
        return SupportMemory(
            KnownByCategory(ObjectFeatures(env, lambda pictures: np.ones((len(pictures), 64))))
        )

    options = {"n_steps": 60, "batch_size": 60, "n_epochs": 4, "learning_rate": 5e-3, "gamma": 0, "seed": 0}
    model = PPO(MatchingPolicy, DummyVecEnv([make] * 4), **options)
    assert learn(model, 3600, tmp_path).is_file()
    first, *_, last = csv.DictReader((tmp_path / "progress.csv").open())
    assert (
        float(first["rollout/sa"]) < 0.55
        and float(last["rollout/sa"]) > 0.8
        and float(last["rollout/lsa"]) > 0.7
    )
    assert Image.open(tmp_path / "curve.png").width > 500 and list(tmp_path.glob("events.out.tfevents.*"))
    with pytest.raises(UserError, match="not empty"):
        learn(model, 1, tmp_path)
    with pytest.raises(UserError, match="another library's wrapper"):
        make_agent(tmp_path / "model.zip")
    model.learn(1)


def test_a_model_that_learns_on_in_other_wrappers_is_saved_with_those(tmp_path):
    first, second = (to_sb3(featured(ThreadedVectorEnv(ENV, 2, **SMALL | {"n_query": n}))) for n in (3, 4))
    model = PPO(MatchingPolicy, first, **SHORT)
    model.set_env(VecNormalize(second, norm_obs=False))
    with ZipFile(learn(model, 1, tmp_path)) as archive:
        assert json.loads(archive.read("data"))["observation_space"]["lsme_note"]["sizes"]["n_query"] == 4
    with pytest.raises(UserError, match="trained with VecNormalize"):
        PolicyAgent(PPO.load(tmp_path / "model.zip"), featured)
    model = PPO.load(tmp_path / "model.zip", VecNormalize.load(tmp_path / "vec_normalize.pkl", second))
    assert len(actions(PolicyAgent(model, featured))) == 3


@pytest.mark.parametrize(
    ("algorithm", "policy", "wrap", "options"),
    [
        (PPO, MatchingPolicy, featured, SHORT | {"policy_kwargs": {"prototypes": 5}}),
        (
            PPO,
            "MultiInputPolicy",
            lambda env: env,
            SHORT | {"policy_kwargs": {"activation_fn": torch.nn.ReLU}},
        ),
        (RecurrentPPO, "MultiInputLstmPolicy", planes, SHORT | {"policy_kwargs": {"lstm_hidden_size": 8}}),
        (A2C, "MultiInputPolicy", planes, {"policy_kwargs": {"net_arch": {"pi": [4], "vf": [3]}}}),
    ],
)
def test_a_saved_model_plays_as_it_did_before_it_was_saved(algorithm, policy, wrap, options, tmp_path):
    model = algorithm(policy, to_sb3(wrap(ThreadedVectorEnv(ENV, 2, **SMALL))), **options).learn(20)
    model.save(tmp_path / "model.zip")
    saved = make_agent(tmp_path / "model.zip", **({"encoder": mean_colour} if wrap is featured else {}))
    played = actions(saved)
    assert played == actions(PolicyAgent(model, wrap))

    env, state, by_hand = wrap(gym.make(ENV, **SMALL)), None, []
    observation, _ = env.reset(seed=1)
    for _ in range(5):
        action, state = model.predict(observation, state, deterministic=True)
        observation = env.step(action)[0]
        by_hand.append(env.unwrapped.last_answer.action)
    assert played[1] == by_hand


def test_any_algorithm_plays_as_an_agent_and_with_its_normalisation():
    envs = VecNormalize(to_sb3(featured(ThreadedVectorEnv(ENV, 2, **SMALL))), norm_obs_keys=["areas"])
    model = DQN("MultiInputPolicy", envs, buffer_size=50, seed=0).learn(20)
    model.predict = Mock(wraps=model.predict)
    actions(PolicyAgent(model, featured))
    assert model.predict.call_args.args[0]["areas"].min() < 0


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "model.zip"
    PPO("MultiInputPolicy", planes(gym.make(ENV, **SMALL)), **SHORT | {"n_steps": 20}).save(path)
    return path


def test_the_command_scores_a_saved_model_also_where_it_must_find_the_objects(saved):
    command = ["evaluate", str(saved), "--episodes=2", "--split=val", "--n-way=2", "--json"]
    result = CliRunner().invoke(main, [*command, "--image-size=64"])
    assert (json.loads(result.stdout)["env"], json.loads(result.stdout)["privileged"]) == ("LSME-v0", False)
    result = CliRunner().invoke(main, [*command, "--env", ENV])
    assert result.exit_code == 2 and "trained with image_size=64" in result.stderr


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_nothing_in_a_file_is_run(saved, tmp_path):
    with ZipFile(saved) as archive:
        data, weights = json.loads(archive.read("data")), archive.read("policy.pth")

    def forged(data, weights=weights):
        with ZipFile(tmp_path / "forged.zip", "w") as archive:
            archive.writestr("data", json.dumps(data))
            archive.writestr("policy.pth", weights)
        return make_agent(tmp_path / "forged.zip")

    for entry in data.values():
        if isinstance(entry, dict) and ":serialized:" in entry:
            entry[":serialized:"] = base64.b64encode(pickle.dumps(Trap(tmp_path / "ran"))).decode()
    assert actions(forged(data)) == actions(make_agent(saved))
    torch.save({"weight": Trap(tmp_path / "ran")}, trapped := BytesIO())
    with pytest.raises(UserError, match="more than tensors"):
        forged(data, trapped.getvalue())
    with pytest.raises(UserError, match="no code that a file names is run"):
        forged(data | {"policy_class": data["policy_class"] | {"__module__": "tiny_models"}})
    data["observation_space"]["lsme_note"]["wrappers"][0]["options"]["segmenter"] = "tiny_models:one_object"
    with pytest.raises(UserError, match="pass --segmenter"):
        actions(forged(data), "LSME-v0")
    assert not (tmp_path / "ran").exists()


def test_a_model_that_cannot_be_built_again_says_what_to_do(tmp_path):
    class Own(CombinedExtractor):
        pass

    path, envs = tmp_path / "model.zip", to_sb3(featured(ThreadedVectorEnv(ENV, 2, **SMALL)))
    for model, message in (
        (PPO("MlpPolicy", "CartPole-v1"), "another environment"),
        (PPO(MatchingPolicy, envs, **SHORT), "pass --encoder module:function"),
        (PPO(MatchingPolicy, VecNormalize(envs, norm_obs_keys=["areas"]), **SHORT).learn(20), "VecNormalize"),
        (
            PPO("MultiInputPolicy", envs, policy_kwargs={"features_extractor_class": Own}, **SHORT),
            "PolicyAgent",
        ),
    ):
        model.save(path)
        with pytest.raises(UserError, match=message):
            actions(make_agent(path))
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(UserError, match="cannot read"):
        make_agent(path)
    with pytest.raises(UserError, match="needs an env wrapped as"):
        PPO(MatchingPolicy, gym.make(ENV, **SMALL))


@pytest.mark.parametrize("example", ["ppo_features", "ppo_pixels"])
def test_the_examples_run(example, python, root, tmp_path):
    arguments = "--out", "run", "--steps", 1, "--episodes", 1, "--split", "val", "--envs", 1
    assert "LSA" in python(root / f"examples/{example}.py", *arguments).stdout
    assert {"model.zip", "curve.png"} < {path.name for path in (tmp_path / "run").iterdir()}
