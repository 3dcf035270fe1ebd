"""A long run of the oracle: its score must stay perfect, and memory flat once every toy has been seen."""

import argparse
import resource

import gymnasium as gym

from lsme_env.agents import make_agent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    steps = parser.parse_args().steps

    env, oracle, total = gym.make("lsme_env:LSME-v0"), make_agent("oracle"), 0.0
    observation, _ = env.reset(seed=10_000)
    print("| Steps | Right | Peak memory |\n|---|---|---|")
    for step in range(1, steps + 1):
        oracle.see_answer(env.unwrapped.answer_key())
        observation, reward, terminated, _, _ = env.step(oracle.act(observation))
        total += reward
        if terminated:
            observation, _ = env.reset()
        if step % max(1, steps // 10) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
            print(f"| {step:,} | {total:,.0f} | {peak:.1f} MiB |", flush=True)


if __name__ == "__main__":
    main()
