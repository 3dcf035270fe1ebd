"""RecurrentPPO learns from pixels: python examples/ppo_pixels.py [--out FOLDER] [--steps N]"""

import argparse

from sb3_contrib import RecurrentPPO

from lsme_env.agents import make_agent
from lsme_env.agents.rl import learn, to_sb3
from lsme_env.evaluation import evaluate
from lsme_env.vector import ThreadedVectorEnv
from lsme_env.wrappers import PickObject, Planes

ENV, IMAGE_SIZE = "LSME-SuppAssign-v0", 64

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--out", default="out/ppo-pixels", help="a new folder")
parser.add_argument("--steps", type=int, default=400_000)
parser.add_argument("--envs", type=int, default=32)
parser.add_argument("--episodes", type=int, default=500, help="to score it on")
parser.add_argument("--split", default="test", help="to score it on: use val while you tune")
parser.add_argument("--seed", type=int, default=0)
given = parser.parse_args()

envs = Planes(PickObject(ThreadedVectorEnv(ENV, given.envs, split="train", image_size=IMAGE_SIZE)))
model = RecurrentPPO(
    "MultiInputLstmPolicy",
    to_sb3(envs),
    # Whole episodes, so that a query's gradient reaches the support trials.
    n_steps=40,
    batch_size=10 * given.envs,
    n_epochs=2,
    gamma=0,
    ent_coef=0.01,
    policy_kwargs={"shared_lstm": True, "enable_critic_lstm": False},
    seed=1000 * given.seed,
)
checkpoint = learn(model, given.steps, given.out)

result = evaluate(
    make_agent(checkpoint), ENV, episodes=given.episodes, split=given.split, image_size=IMAGE_SIZE
)
print(f"{given.split}: {result}")
print(f"The checkpoint, curve.png and TensorBoard's logs are in {given.out}")
