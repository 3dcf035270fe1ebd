"""What the speed benchmarks share: each interface's seconds a step, on the same episodes, and Miniworld's."""

import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import gymnasium as gym
import numpy as np

from lsme_env.vector import ThreadedVectorEnv

FIRST_SEED = 10_000
MINIWORLDS = "MiniWorld-OneRoom-v0", "MiniWorld-Hallway-v0", "MiniWorld-PickupObjects-v0"


def time_single(env: gym.Env, episodes: int, steps: int, first_seed: int = FIRST_SEED) -> float:
    """Each episode is reset and played for some steps. Resets take time, and are not counted as steps."""
    action = 0 * env.action_space.sample()
    start = time.perf_counter()
    for seed in range(first_seed, first_seed + episodes):
        env.reset(seed=seed)
        for _ in range(steps):
            env.step(action)
    return (time.perf_counter() - start) / (episodes * steps)


def time_vector(envs: Any, episodes: int, steps: int) -> float:
    """`time_single` for Gymnasium's or SB3's vector envs, for each member's step."""
    is_gymnasium = isinstance(envs, gym.vector.VectorEnv)
    one = (envs.single_action_space if is_gymnasium else envs.action_space).sample()
    actions, seeds = np.zeros((envs.num_envs, *one.shape), int), range(0, episodes, envs.num_envs)
    start = time.perf_counter()
    for seed in seeds:
        if is_gymnasium:
            envs.reset(seed=FIRST_SEED + seed)
        else:
            envs.seed(FIRST_SEED + seed)
            envs.reset()
        for _ in range(steps):
            envs.step(actions)
    return (time.perf_counter() - start) / (len(seeds) * envs.num_envs * steps)


def vector_envs(variant: str, count: int, **arguments: Any) -> dict[str, Callable[[], Any]]:
    """What makes each kind. Processes are forked, so that they start with this one's meshes."""
    from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

    from lsme_env.agents.rl import to_sb3

    members = [partial(gym.make, variant, **arguments)] * count
    return {
        "SyncVectorEnv": partial(gym.vector.SyncVectorEnv, members),
        "AsyncVectorEnv": partial(gym.vector.AsyncVectorEnv, members, context="fork"),
        "ThreadedVectorEnv": partial(ThreadedVectorEnv, variant, count, **arguments),
        "DummyVecEnv": partial(DummyVecEnv, members),
        "SubprocVecEnv": partial(SubprocVecEnv, members, "fork"),
        "to_sb3": lambda: to_sb3(ThreadedVectorEnv(variant, count, **arguments)),
    }


def time_miniworld(name: str, steps: int) -> float:
    """With random actions and its resets, at its own 80 × 60, on EGL. Call it in a `Worker`: GL cannot be forked."""
    env = _miniworld(name)
    start = time.perf_counter()
    for _ in range(steps):
        if any(env.step(env.action_space.sample())[2:4]):
            env.reset()
    return (time.perf_counter() - start) / steps


@cache
def _miniworld(name: str) -> gym.Env:
    import pyglet

    pyglet.options["headless"] = True
    env = gym.make(f"miniworld:{name}")
    assert env.reset(seed=0)[0].shape == (60, 80, 3)
    env.action_space.seed(0)
    return env
