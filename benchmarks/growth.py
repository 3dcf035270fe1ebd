"""Ten times the usual words, shots, queries, pixels, meshes and children: how much more time and memory each takes."""

from pathlib import Path
from tempfile import TemporaryDirectory

import trimesh
from processes import measured

PLAY = "evaluate oracle --seed 9000 --episodes 40"
JOBS = {
    "Words": (f"{PLAY} --n-way 5", f"{PLAY} --n-way 50"),
    "Shots": (f"{PLAY} --n-shot 1", f"{PLAY} --n-shot 10"),
    "Queries": (f"{PLAY} --n-query 15", f"{PLAY} --n-query 150"),
    "Pixels": (f"{PLAY} --image-size 224", f"{PLAY} --image-size 708"),
    "Meshes, imported": ("objects 60 --overwrite", "objects 600 --overwrite"),
    "Children": tuple(f"experiment lewis-2020-1 --overwrite --children {n}" for n in (1000, 10000)),
}


def main() -> None:
    print("| Ten times the | Seconds | Peak memory, GB |\n|---|---|---|")
    with TemporaryDirectory() as work:
        for count in (60, 600):
            for number in range(count):
                (path := Path(work, f"{count}/kind{number % 10}/{number}.ply")).parent.mkdir(
                    parents=True, exist_ok=True
                )
                trimesh.creation.icosphere(4).apply_scale((1, 0.3 + number / 1000, 0.8)).export(path)
        for name, commands in JOBS.items():
            results = []
            for command in commands:
                arguments = ["-m", "lsme_env.cli", *command.split()]
                if command.startswith("objects"):
                    results.append(measured(arguments, work, LSME_CACHE=Path(work, "cache")))
                else:
                    results.append([measured(arguments, work) for _ in ("warming", "timed")][1])
            (small_s, small), (large_s, large) = results
            print(
                f"| {name} | {small_s:.1f} → {large_s:.1f} | {small / 1e9:.2f} → {large / 1e9:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
