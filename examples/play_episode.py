"""Play one episode with the plain Gymnasium loop, and save its annotated frames as an animation."""

from pathlib import Path

import gymnasium as gym
from PIL import Image

env = gym.make("lsme_env:LSME-v0", render_mode="rgb_array")
observation, info = env.reset(seed=0)
env.action_space.seed(0)

frames, terminated = [Image.fromarray(env.render())], False
while not terminated:
    observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
    frames.append(Image.fromarray(env.render()))
env.close()

print(f"Random actions: SA {info['sa']:.0%}, LSA {info['lsa']:.0%}")
Path("out").mkdir(exist_ok=True)
frames[0].save("out/random_episode.webp", save_all=True, append_images=frames[1:], duration=1000)
print("Wrote out/random_episode.webp")
