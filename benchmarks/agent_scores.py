"""The reference agents on `LSME-v0`, or `reasoner` built up a step at a time. They share one segmenter's work."""

import argparse
from functools import cache

import numpy as np
from ladder import cell

from lsme_env.agents import make_agent
from lsme_env.agents.parts import make_encoder, make_segmenter
from lsme_env.agents.registry import ASSEMBLED
from lsme_env.agents.remembering import Remembering
from lsme_env.evaluation import evaluate

ROWS = ASSEMBLED | {
    "crop": ASSEMBLED["baseline"] | {"view": "crop"},
    "crop, weighing": ASSEMBLED["reasoner"] | {"encoder": "dinov2-small"},
    "paper's rule": ASSEMBLED["reasoner"] | {"rule": "least-familiar"},
    "small bank": ASSEMBLED["reasoner"] | {"bank_scenes": 500},
    "unlabelled rule": ASSEMBLED["reasoner"] | {"rule": "weighing-unlabelled"},
    "true masks": ASSEMBLED["reasoner"] | {"segmenter": "true"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=list(ASSEMBLED), help=f"of {list(ROWS)}, or ROW=ENCODER")
    parser.add_argument("--episodes", type=int, default=500)
    parser.add_argument("--split", default="test")
    parser.add_argument("--objects", default="toys")
    parser.add_argument("--familiar-instances", default="seen")
    arguments = vars(parser.parse_args())

    segmenter = Remembering(make_segmenter())
    encoder = cache(lambda name, view: Remembering(make_encoder(name, view)[0]))
    print(
        "| Agent | SA | LSA | mIoU | SA errors, times the first's | LSA errors |\n|---|---|---|---|---|---|"
    )
    first = None
    for row in arguments.pop("rows"):
        name, _, own = row.partition("=")
        parts = {"segmenter": segmenter} | ROWS[name]
        parts["encoder"] = encoder(own or parts["encoder"], parts["view"])
        result = evaluate(make_agent("baseline", **parts), **arguments)
        errors = 1 - np.array([result.sa.mean, result.lsa.mean])
        first = errors if first is None else first
        shares = [f"{share:.2f}" for share in errors / first]
        cells = row, cell(result.sa), cell(result.lsa), cell(result.miou, 1, 3), *shares
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
