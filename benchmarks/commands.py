"""Every command, in a new process, on a small and a large input. Cold is an empty cache, with the kernels compiled."""

import argparse
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import measured

ROOT = Path(__file__).resolve().parents[1]
SCENES = "--split val --base-scenes {0} --support-scenes {0} --query-scenes {0} --views 4"
COMMANDS = (
    "--help",
    "evaluate template_agent:MyAgent --episodes 5 --seed 9000 --out new/a.json",
    "evaluate template_agent:MyAgent --out new/b.json",
    "verify a.json",
    "verify b.json",
    "compare a.json a.json",
    "report a.json --out new/a.html",
    f"leaderboard {ROOT}/leaderboard --check",
    "evaluate reasoner --episodes 2 --seed 9000",
    "show oracle --seed 9000 --out new/a.png",
    "show oracle --seed 9000 --animate --out new/a.webp",
    "gallery dog --out new/a.png",
    "gallery --out new/a.png",
    "prepare --split val",
    f"generate --out new/a {SCENES.format(5)}",
    f"generate --out new/a {SCENES.format(200)}",
    "train segmenter --steps 2 --out new/a.safetensors",
    "experiment markman-wachtel-1988 --out new/a",
    "experiment lewis-2020-1 --children 1000 --out new/a",
    "experiment lewis-2020-1 --perception dinov2 --out new/a",
    "experiment all --out new/a",
    "play lewis-2020-1 --no-open --out new/a.html",
    "play --episodes 5 --no-open --out new/a.html",
    "export horst-2011 --out new/a",
    f"score {ROOT}/tests/stored/answers-1.json --out new/a",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("starts", nargs="*", help="Only the commands that begin so.")
    starts = tuple(parser.parse_args().starts) or ""

    print("| `lsme` | Cold | Warm | Memory, warm |\n|---|---|---|---|")
    with TemporaryDirectory() as work:
        shutil.copy(ROOT / "examples/template_agent.py", work)
        for command in (one for one in COMMANDS if one.startswith(starts)):
            with TemporaryDirectory() as cache:
                results = []
                for _ in ("cold", "warm"):
                    results.append(measured(["-m", "lsme_env.cli", *command.split()], work, LSME_CACHE=cache))
                    for entry in Path(work).glob("new/*.json"):
                        shutil.copy(entry, work)
                    shutil.rmtree(Path(work, "new"), ignore_errors=True)
            (cold, _), (warm, peak) = results
            name = re.sub(r" --out new/\S+| --no-open", "", command.replace(f"{ROOT}/", ""))
            print(f"| `{name}` | {cold:.1f} s | {warm:.1f} s | {peak / 1e9:.2f} GB |", flush=True)


if __name__ == "__main__":
    main()
