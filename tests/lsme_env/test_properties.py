"""Whatever a caller passes either works, or is refused with a message and costs nothing."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from lsme_env.agents.privileged import Oracle
from lsme_env.config import Config
from lsme_env.env import LSMEEnv
from lsme_env.evaluation import evaluate
from lsme_env.scenes.errors import UserError
from lsme_env.variants import VARIANTS

SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.complex_numbers()
ANYTHING = (
    SCALARS
    | st.lists(SCALARS | st.lists(SCALARS, max_size=3), max_size=4)
    | st.dictionaries(st.integers(), SCALARS)
    | arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, max_side=3))
)
NAMES = [*Config.from_arguments("LSME-v0").arguments(), "dataset", "predicted_masks", "n_wya"]


@settings(max_examples=400)
@given(st.sampled_from(list(VARIANTS)), st.sampled_from(NAMES), ANYTHING)
def test_any_argument_is_refused_or_gives_a_config_that_survives_json(variant, name, value):
    try:
        config = Config.from_arguments(variant, **{name: value})
    except UserError:
        return
    assert Config.from_arguments(variant, **json.loads(json.dumps(config.arguments()))) == config


@settings(max_examples=10)
@given(
    st.sampled_from(list(VARIANTS)),
    st.fixed_dictionaries(
        {"n_way": st.integers(2, 4), "n_shot": st.integers(1, 2), "n_query": st.integers(1, 3)},
        optional={"n_objects": st.integers(1, 6), "familiar_instances": st.just("unseen")},
    ),
    st.integers(32, 99),
    st.integers(0, 2**63),
)
def test_the_oracle_is_perfect_with_any_arguments(variant, arguments, size, seed):
    result = evaluate(Oracle(), variant, episodes=1, seed=seed, split="val", image_size=size, **arguments)
    assert (result.lsa or result.f1).mean == 1 and (result.sa is None or result.sa.mean == 1)


@pytest.mark.parametrize("variant", ["LSME-v0", "LSME-Localize-v0"])
@settings(max_examples=300)
@given(ANYTHING | st.lists(SCALARS, min_size=3, max_size=3) | st.lists(SCALARS, min_size=15, max_size=15))
def test_any_action_is_played_or_is_refused_and_costs_no_trial(variant, action):
    env = LSMEEnv(variant, image_size=32, split="val")
    env.reset(seed=0)
    try:
        env.step(action)
    except UserError:
        assert env.last_answer is None
    else:
        assert np.array(env.last_answer.action, env.action_space.dtype) in env.action_space
