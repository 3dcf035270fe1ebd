import itertools
import math
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsme_env.agents.children.linking import among_the_free
from lsme_env.agents.children.registry import LEARNERS
from lsme_env.lab.percepts import Event, TrueIdentities
from lsme_env.lab.roles import FAMILIAR
from lsme_env.lab.things import Thing, n_plans

see = TrueIdentities().eyes()
A, B, C, DOG = (see(Thing(kind, 0), 0) for kind in ("train0001", "train0002", "train0003", "dog"))


def child(name, **parameters):
    learner = LEARNERS[name](**parameters)
    learner.begin({"dog": DOG}, [DOG], Random(0))
    return learner


def odds(learner, word, *objects):
    weights = np.array(learner.choose(word, objects))
    return weights / weights.sum()


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_picking_among_the_free_agrees_with_counting_every_case(taken):
    expected = np.zeros(len(taken))
    for free in itertools.product((0, 1), repeat=len(taken)):
        chance = math.prod(1 - p if is_free else p for p, is_free in zip(taken, free, strict=True))
        expected += chance * (np.array(free) / sum(free) if any(free) else 1 / len(taken))
    assert among_the_free(taken) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("name", sorted(LEARNERS.keys() - {"random"}))
def test_a_taught_word_is_learned_and_forgotten_but_the_vocabulary_stays(name):
    learner = child(name)
    learner.learn(Event((), [A, B]))
    for _ in range(5):
        learner.learn(Event(("dax",), [A, B], pointed=0))
    assert odds(learner, "dax", A, B)[0] > 0.9 and learner.judge("dax", A) > 0.8 > 0.2 > learner.judge(
        "dax", B
    )
    learner.forget(1)
    assert odds(learner, "dax", A, B)[0] == pytest.approx(0.5) and odds(learner, "dog", DOG, B)[0] > 0.75


def test_the_associative_update_follows_its_equation():
    learner = child("associative", chi=0.3, lam=0, alpha=0.5)
    learner.learn(Event(("dax", "wug"), [A, B]))
    learner.learn(Event(("dax",), [A, C]))
    shared = 0.01 * 0.5 + 0.3 / 4
    row = 0.5 * np.array([shared, shared, 0.01]) + 0.3 * np.array([shared, 0, 0.01]) / (shared + 0.01)
    assert [learner.judge("dax", one) for one in (A, B, C)] == pytest.approx(row / row.sum())


def test_in_fazlys_model_words_compete_for_an_object():
    learner = child("fazly", prior=1, beta=10)
    learner.learn(Event(("dax",), [A]))
    learner.learn(Event(("dax", "wug"), [A]))
    share = (1 / 10) / (1 / 10 + 2 / 11)
    assert learner.judge("wug", A) == pytest.approx((share + 1) / (share + 10))


def test_propose_verify_keeps_one_guess_and_pursuit_keeps_the_old_ones():
    verifier, pursuer = child("propose-verify", recall=1), child("pursuit", gamma=0.5, smoothing=1e-12)
    for learner, one in itertools.product((verifier, pursuer), (A, A, B)):
        learner.learn(Event(("dax",), [one]))
    assert odds(verifier, "dax", A, B).tolist() == [0, 1]
    assert odds(pursuer, "dax", A, B) == pytest.approx(np.array([0.375, 0.5]) / 0.875)
    assert odds(pursuer, "wug", A, C, DOG).tolist() == [0, 1, 0]


def test_three_examples_of_one_breed_narrow_a_word_and_three_breeds_widen_it():
    def reach(*instances):
        learner, familiar = child("bayes"), {toy: see(Thing(toy, 0), 0) for toy in FAMILIAR}
        learner.begin(familiar, list(familiar.values()), Random(0))
        for instance in instances:
            learner.learn(Event(("fep",), [see(Thing("dog", instance), 0)], pointed=0))
        return learner.judge("fep", see(Thing("dog", 3), 0))

    assert reach(0, n_plans("dog"), 2 * n_plans("dog")) < 0.1 < 0.3 < reach(0) < 0.7 < 0.9 < reach(0, 1, 2)
