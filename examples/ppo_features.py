"""PPO learns words from frozen DINOv2 features: python examples/ppo_features.py [--out FOLDER] [--steps N]"""

import argparse

from stable_baselines3 import PPO

from lsme_env.agents import make_agent
from lsme_env.agents.features import ObjectFeatures
from lsme_env.agents.rl import MatchingPolicy, learn, to_sb3
from lsme_env.evaluation import evaluate
from lsme_env.vector import ThreadedVectorEnv
from lsme_env.wrappers import PickObject, SupportMemory

ENV = "LSME-SuppAssign-v0"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--out", default="out/ppo-features", help="a new folder")
parser.add_argument("--steps", type=int, default=32_000)
parser.add_argument("--envs", type=int, default=16)
parser.add_argument("--episodes", type=int, default=500, help="to score it on")
parser.add_argument("--split", default="test", help="to score it on: use val while you tune")
parser.add_argument("--seed", type=int, default=0)
given = parser.parse_args()

envs = ThreadedVectorEnv(ENV, given.envs, split="train")
envs = SupportMemory(ObjectFeatures(PickObject(envs), "dinov2-small", only_cued=True))
model = PPO(
    MatchingPolicy,
    to_sb3(envs),
    n_steps=40,
    batch_size=10 * given.envs,
    n_epochs=4,
    learning_rate=lambda left: 3e-3 * left,
    # No action changes a later trial, so each is judged by its own reward.
    gamma=0,
    # Members are seeded seed, seed + 1 and so on, so runs are spaced out.
    seed=1000 * given.seed,
)
checkpoint = learn(model, given.steps, given.out)

result = evaluate(make_agent(checkpoint), ENV, episodes=given.episodes, split=given.split)
print(f"{given.split}: {result}")
print(f"The checkpoint, curve.png and TensorBoard's logs are in {given.out}")
