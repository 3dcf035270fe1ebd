"""Whether an entry's scores follow from its actions, and whether it is ranked."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lsme_env.board.entries import Entry, Score, read_entry
from lsme_env.board.replay import Replay, replayed_config
from lsme_env.config import Config
from lsme_env.evaluation import BENCHMARK_SEEDS
from lsme_env.metrics import METRICS, Estimate, estimates
from lsme_env.player import EpisodeRecord
from lsme_env.scenes.errors import UserError

_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Verified:
    """An entry that holds."""

    path: Path
    entry: Entry
    replay: Replay
    records: list[EpisodeRecord]


def verify(
    path: str | Path, *, replayer: Callable[[Config, range], Replay] = Replay, **folders: str
) -> Verified:
    """Replay an entry, or raise an error that says why it does not hold.

    `objects` or `dataset` is where its folder lies here, if it has one. Nothing that the file names is run.
    """
    entry = read_entry(path := Path(path).expanduser())
    try:
        config = config_of(entry, **folders)
        _check_length(entry, config)
        replay = replayer(config, range(entry.seed, entry.seed + entry.episodes))
        _check_scenes(entry, replay)
        records = list(replay.played(entry.actions))
        _check_scores(entry, records)
    # pathlib raises RuntimeError for the home folder of an unknown user.
    except (UserError, RuntimeError) as error:
        raise UserError(f"{path} does not hold: {error}") from None
    return Verified(path, entry, replay, records)


def config_of(entry: Entry, **folders: str) -> Config:
    """The one to replay it with."""
    return replayed_config(entry.env, entry.arguments | folders)


def unranked_because(entry: Entry) -> list[str]:
    """How a run differs from the benchmark. With no reason, it is ranked."""
    usual = Config.from_arguments(entry.env, split="test").arguments()
    # A run that names no split has the environment's first.
    given = {"split": "train"} | {name: value for name, value in entry.arguments.items() if value is not None}
    reasons = ["it was shown the answers"] * entry.privileged
    if range(entry.seed, entry.seed + entry.episodes) != BENCHMARK_SEEDS:
        reasons.append(
            f"it played seeds {entry.seed} to {entry.seed + entry.episodes - 1}, not 0 to {BENCHMARK_SEEDS[-1]}"
        )
    return reasons + [f"it has {name}={value!r}" for name, value in given.items() if value != usual.get(name)]


def _check_length(entry: Entry, config: Config) -> None:
    if len(entry.actions) != entry.episodes:
        fault = "episodes are missing" if len(entry.actions) < entry.episodes else "it has too many episodes"
        raise UserError(
            f"{fault}: it claims {entry.episodes:,}, and has the actions of {len(entry.actions):,}"
        )
    for seed, steps in enumerate(entry.actions, entry.seed):
        if len(steps) != config.n_trials:
            raise UserError(f"episode {seed} has {len(steps):,} actions, for {config.n_trials:,} trials")


def _check_scenes(entry: Entry, replay: Replay) -> None:
    cure = f"It names lsme-env {entry.version}: verify it with that, installed with constraints.txt, or evaluate again"
    if entry.fingerprint != replay.fingerprint:
        raise UserError(
            f"its fingerprint is {entry.fingerprint}, and the objects and rules here give {replay.fingerprint}. {cure}"
        )
    if (
        len(entry.swatches) != len(replay.swatches)
        or np.abs(np.subtract(entry.swatches, replay.swatches)).max() > 1
    ):
        raise UserError(
            f"the swatches that go with its fingerprint differ, so its scenes looked otherwise. {cure}"
        )


def _check_scores(entry: Entry, records: list[EpisodeRecord]) -> None:
    faults = []
    for name, estimate in estimates([record.scores for record in records]).items():
        claimed, earned = _numbers(getattr(entry, name)), _numbers(estimate)
        if name != "miou" and not (
            len(claimed) == len(earned) and np.allclose(claimed, earned, 0, _TOLERANCE)
        ):
            said, true = (
                " ± ".join(f"{number:.10g}" for number in one) or "none" for one in (claimed, earned)
            )
            faults.append(f"its {METRICS[name]} score, {name}, is {said}, and its actions give {true}")
    if faults:
        raise UserError("; ".join(faults))


def _numbers(score: Score | Estimate | None) -> list[float]:
    return [] if score is None else [number for number in (score.mean, score.ci95) if number is not None]
