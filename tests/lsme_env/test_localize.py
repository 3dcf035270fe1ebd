import json
from collections import Counter

import gymnasium as gym
import numpy as np
import pytest

from lsme_env.agents import make_agent
from lsme_env.casting import Casting
from lsme_env.config import Config
from lsme_env.episode_animation import episode_animation
from lsme_env.episode_sheet import episode_sheet
from lsme_env.evaluation import evaluate
from lsme_env.generation import generate
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.streams import Stream
from lsme_env.scoring import average_precisions, score
from lsme_env.trials import Phase, Trial
from lsme_env.wrappers import EndReward, Planes, SupportMemory

ENV = "LSME-Localize-v0"
SMALL = {"split": "val", "image_size": 64}
LEFT, RIGHT, NOWHERE = (0, 0, 0.5, 0.5), (0.6, 0, 1, 0.5), (0, 0.6, 1, 1)


def answer(truth, *boxes, phase=Phase.QUERY):
    return score(Trial(None, phase, 0, 1, None, tuple(truth)), None, tuple(np.ravel(boxes)))


@pytest.mark.parametrize(
    ("truth", "boxes", "f1"),
    [
        ([], [], 1),
        ([], [(*LEFT, 0.49)], 1),
        ([], [(*LEFT, 0.5)], 0),
        ([LEFT], [], 0),
        ([LEFT], [(0, 0, 0.5, 0.25, 1)], 1),
        ([LEFT], [(0, 0, 0.5, 0.24, 1)], 0),
        ([LEFT], [(*LEFT, 1), (*LEFT, 1)], 2 / 3),
        ([LEFT, RIGHT], [(*RIGHT, 0.6)], 2 / 3),
        ([LEFT, RIGHT], [(*RIGHT, 0.6), (*NOWHERE, 1)], 1 / 2),
    ],
)
def test_the_reward_is_f1(truth, boxes, f1):
    assert answer(truth, *boxes).reward == pytest.approx(f1)


def test_precision_counts_unsure_boxes_and_those_in_empty_queries_but_not_support():
    support = answer([LEFT], (*NOWHERE, 1), phase=Phase.SUPPORT)
    found, false = answer([LEFT], (0, 0, 0.5, 0.36, 0.1)), answer([], (*LEFT, 0.2))
    assert average_precisions([support, found]) == {"map50": 1, "map": 0.5}
    assert average_precisions([support, found, false]) == {"map50": 0.5, "map": 0.25}
    assert (support.reward, average_precisions([support, false])) == (0, {})


def test_support_shows_a_box_and_a_query_speaks_and_keeps_its_boxes_out_of_the_observation():
    env = gym.make(ENV, n_way=2, n_query=28, **SMALL)
    (observation, info), meanings, counts = env.reset(seed=3), {}, set()
    for _ in range(30):
        key, word = env.unwrapped.answer_key(), int(observation["word"])
        assert set(observation) == {"image", "phase", "word", "box"}
        assert info["word"] == env.unwrapped.episode.spellings[word]
        if observation["phase"] == Phase.SUPPORT:
            meanings[word] = key.categories[key.target - 1]
        named = [n for n, category in enumerate(key.categories, 1) if category == meanings[word]]
        pixels = [np.argwhere(key.masks == number)[:, ::-1] for number in named]
        assert (64 * key.boxes).tolist() == [[*one.min(axis=0), *one.max(axis=0) + 1] for one in pixels]
        assert observation["box"].tolist() == ([0] * 4 if observation["phase"] else key.boxes[0].tolist())
        counts.add(min(len(named), 2))
        observation, _, terminated, _, info = env.step(np.zeros(15))
    assert (terminated, counts, set(info)) == (True, {0, 1, 2}, {"word", "f1"})


@pytest.mark.parametrize("n_objects", [1, 3, 6])
def test_a_query_scene_alone_does_not_tell_which_of_its_novel_objects_are_meant(n_objects):
    casting = Casting(Config.from_arguments(ENV, split="val", n_shot=2, n_objects=n_objects))
    counts = Counter()
    for episode in (casting.episode(Stream("test") / seed) for seed in range(100)):
        for turn in map(episode.turn, range(10, 40)):
            cast = casting.trial(episode, turn)
            assert len(set(cast)) == n_objects
            words = [episode.categories.index(name) for name, _ in cast if name in episode.categories]
            assert not {(episode.categories[w], shot) for w in words for shot in episode.shots[w]} & {*cast}
            counts[words.count(turn.word), len(words) - words.count(turn.word)] += 1
    assert all(abs(n - counts[rivals, meant]) < 5 * n**0.5 + 5 for (meant, rivals), n in counts.items())
    assert sum(n * meant for (meant, _), n in counts.items()) / 3000 == pytest.approx(
        min(1, n_objects / 3), rel=0.1
    )


@pytest.mark.parametrize("n_objects", [1, 3, 5])
def test_the_oracle_is_perfect_and_a_random_agent_is_not(n_objects):
    best, blind = (
        evaluate(make_agent(name), ENV, episodes=3, n_objects=n_objects, **SMALL)
        for name in ("oracle", "random")
    )
    assert (best.map50, best.map, best.f1, best.sa, best.lsa) == ((1, 0), (1, 0), (1, 0), None, None)
    assert blind.map50.mean < 0.7


def test_records_hold_the_boxes_and_give_the_scores_again(tmp_path):
    first, again = (
        evaluate(make_agent("random"), ENV, episodes=2, records=tmp_path / "r.jsonl", **SMALL)
        for _ in range(2)
    )
    trial = json.loads((tmp_path / "r.jsonl").read_text().splitlines()[1])["trials"][0]
    assert (first, len(trial["action"]), np.shape(trial["boxes"])) == (again, 15, (1, 4))


@pytest.mark.parametrize(
    "action", [(0, 0, 0), [2] * 15, [-0.1] * 15, [np.nan] * 15, ["0"] * 15, None, [[0], []]]
)
def test_a_bad_action_is_refused_and_costs_no_trial(action):
    env = gym.make(ENV, **SMALL).unwrapped
    env.reset(seed=0)
    with pytest.raises(UserError, match="15 numbers from 0 to 1"):
        env.step(action)
    assert env.last_answer is None


def test_what_cannot_localise_says_so(tmp_path):
    with pytest.raises(UserError, match="has no datasets"):
        generate(tmp_path / "made", ENV)
    with pytest.raises(UserError, match="has no datasets"):
        gym.make(ENV, dataset=tmp_path)
    with pytest.raises(UserError, match="Planes is for pointing and naming"):
        Planes(gym.make(ENV, **SMALL))
    env = EndReward(SupportMemory(gym.make(ENV, **SMALL)))
    first, _ = env.reset(seed=0)
    assert np.array_equal(env.step(np.zeros(15))[0]["support_box"].reshape(5, 4)[first["word"]], first["box"])


def test_pictures_show_a_querys_true_boxes_only_with_the_answer():
    played, options = [], {"n_way": 2, "n_query": 8, "backdrop": "plain", **SMALL}
    config = evaluate(make_agent("random"), ENV, episodes=1, on_episode=played.append, **options).config
    stills = [np.array(still.picture)[:, :460] for still in episode_animation(config, played[0])]
    has_yellow = [bool((still == (0xFF, 0xD2, 0x3E)).all(axis=2).any()) for still in stills]
    assert has_yellow[::2] == [True] * 2 + [False] * 8
    assert any(has_yellow[5::2])
    assert episode_sheet("random", config, played[0]).entropy() > 3
