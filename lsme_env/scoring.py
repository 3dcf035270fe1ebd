"""Whether an answer is right."""

from collections.abc import Iterable

import numpy as np

from lsme_env.pointing import select
from lsme_env.trials import Answer, Phase, Trial


def score(trial: Trial, masks: np.ndarray, action: tuple[int, int, int]) -> Answer:
    """A query asks for a word, support without a cue asks for a point, and support with one asks nothing."""
    row, column, word = action
    if trial.phase is Phase.QUERY:
        return Answer(trial, action, None, word == trial.word)
    if trial.cue is not None:
        return Answer(trial, action, None, None)
    selected = select(masks, row, column)
    return Answer(trial, action, selected, selected == trial.target)


def accuracies(outcomes: Iterable[tuple[Phase, bool | None]]) -> dict[str, float]:
    """Support assignment accuracy `sa` and low-shot accuracy `lsa`, each where it has a scored trial."""
    scored: dict[str, list[bool]] = {"sa": [], "lsa": []}
    for phase, correct in outcomes:
        if correct is not None:
            scored["lsa" if phase is Phase.QUERY else "sa"].append(correct)
    return {name: sum(marks) / len(marks) for name, marks in scored.items() if marks}
