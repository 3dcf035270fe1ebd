import gymnasium as gym
import numpy as np
import pytest

from lsme_env.agents import make_agent
from lsme_env.evaluation import evaluate
from lsme_env.scenes.errors import UserError
from lsme_env.variants import LADDER

SMALL = {"image_size": 64, "split": "val"}


class Spy:
    def study(self, familiar_scenes):
        self.seeds, self.keys, self.studied = [], set(), len(list(familiar_scenes(2)))

    def reset(self, *, seed):
        self.seeds.append(seed)

    def act(self, observation):
        self.keys |= set(observation)
        return 30, 30, int(observation["image"].sum()) % 5

    def segment(self, image):
        return np.zeros(image.shape[:2], int)


class BatchedSpy(Spy):
    def reset_batch(self, *, seeds):
        self.seeds += seeds

    def act_batch(self, observations):
        self.widest = max(len(observations), getattr(self, "widest", 0))
        return [self.act(observation) for observation in observations]


@pytest.mark.parametrize("variant", LADDER)
def test_the_oracle_is_perfect(variant):
    result = evaluate(make_agent("oracle"), variant, episodes=10, **SMALL)
    assert result.lsa == (1, 0)
    assert result.sa == (None if LADDER[variant].points_at_support else (1, 0))
    assert result.privileged


def test_the_oracle_is_perfect_on_2000_seeds():
    result = evaluate(make_agent("oracle"), episodes=2000, n_way=2, n_query=2, **SMALL)
    assert result.sa == result.lsa == (1, 0)


def test_random_scores_chance():
    result = evaluate(make_agent("random"), episodes=300, **SMALL)
    assert abs(result.sa.mean - 1 / 3) < 1.5 * result.sa.ci95 < 0.04
    assert abs(result.lsa.mean - 1 / 5) < 1.5 * result.lsa.ci95 < 0.02


def test_an_agent_gets_only_observations_and_seeds_unlike_the_episodes():
    spy = Spy()
    result = evaluate(spy, episodes=3, seed=5, **SMALL)
    assert (spy.studied, spy.keys, result.privileged) == (2, {"image", "phase", "word", "cue"}, False)
    assert len(set(spy.seeds)) == 3
    assert min(spy.seeds) > 10**4


def test_batching_changes_no_record():
    plain, batched, one, other = Spy(), BatchedSpy(), [], []
    evaluate(plain, episodes=19, n_query=2, on_episode=one.append, **SMALL)
    evaluate(batched, episodes=19, n_query=2, on_episode=other.append, **SMALL)
    assert [record.seed for record in one] == list(range(19))
    assert (one, plain.seeds, batched.widest) == (other, batched.seeds, 16)


def test_a_subclasss_own_act_is_not_skipped_for_its_parents_batches():
    class Parent(BatchedSpy):
        def act_batch(self, observations):
            return [(0, 0, 0) for _ in observations]

    class Child(Parent):
        def act(self, observation):
            return 0, 0, 3

    records = []
    evaluate(Child(), episodes=2, on_episode=records.append, **SMALL)
    assert {answer.action for record in records for answer in record.answers} == {(0, 0, 3)}


def test_an_agent_that_segments_gets_an_miou_and_may_decline_only_where_masks_are_given():
    spy = Spy()
    assert evaluate(spy, episodes=2, **SMALL).miou == (0, 0)
    assert evaluate(spy, "lsme_env:LSME-SuppAssign-v0", episodes=2, render_mode=None, **SMALL).miou == (0, 0)
    spy.segment = lambda image: None
    assert evaluate(spy, "LSME-SuppAssign-v0", episodes=2, **SMALL).miou is None
    with pytest.raises(UserError, match="must return integers"):
        evaluate(spy, episodes=1, **SMALL)


@pytest.mark.parametrize("unset", [{}, {"split": None}])
def test_evaluation_defaults_to_the_test_split(unset):
    assert evaluate(Spy(), episodes=1, n_query=1, **unset).config.split == "test"


def test_mistakes_are_named():
    with pytest.raises(UserError, match=r"needs the method study\(self, familiar_scenes\)"):
        evaluate(object())
    with pytest.raises(UserError, match="needs arguments"):
        evaluate(lambda size: Spy())
    with pytest.raises(UserError, match=r"needs the method reset"):
        evaluate(type("Seedless", (Spy,), {"reset": lambda self: None})())
    with pytest.raises(UserError, match=r"needs the method segment\(self, image\)"):
        evaluate(type("Blind", (Spy,), {"segment": lambda self: None})())
    with pytest.raises(UserError, match="pass an environment's ID"):
        evaluate(Spy(), gym.make("LSME-v0"))
    with pytest.raises(UserError, match="episodes must be an integer"):
        evaluate(Spy(), episodes=0)
    with pytest.raises(UserError, match=r"episode 4, step \d+: an action is"):
        evaluate(Spy(), episodes=1, seed=4, n_way=2, **SMALL)
