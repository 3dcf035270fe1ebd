"""`baseline` on the six variants, each of which should be harder than the last."""

import argparse

import numpy as np

from lsme_env.agents import make_agent
from lsme_env.evaluation import evaluate
from lsme_env.metrics import Estimate
from lsme_env.variants import LADDER


def cell(estimate: Estimate | None, scale: int = 100, digits: int = 1) -> str:
    return f"{scale * estimate.mean:.{digits}f} ± {scale * estimate.ci95:.{digits}f}" if estimate else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=500, help="for each variant")
    parser.add_argument("--split", default="test")
    parser.add_argument("--objects", default="toys")
    arguments = vars(parser.parse_args())

    print("| Variant | LSA | Fall in LSA | SA | mIoU |\n|---|---|---|---|---|")
    previous = None
    for variant in LADDER:
        records = []
        result = evaluate(make_agent("baseline"), variant, on_episode=records.append, **arguments)
        # A seed has the same categories in every variant, so differences by seed have the narrower interval.
        scores = np.array([record.scores["lsa"] for record in records])
        fall = None if previous is None else Estimate.of((previous - scores).tolist())
        cells = cell(result.lsa), cell(fall), cell(result.sa), cell(result.miou, 1, 3)
        print(f"| `{variant}` | {' | '.join(cells)} |", flush=True)
        previous = scores


if __name__ == "__main__":
    main()
