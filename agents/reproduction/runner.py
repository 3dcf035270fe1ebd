"""Playing the runs that the tables need, each once, and keeping their scores so that work can resume."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lsme_env.agents.assembled import Assembled
from lsme_env.agents.hub import Unavailable
from lsme_env.agents.parts import make_encoder, make_segmenter
from lsme_env.agents.registry import ASSEMBLED
from lsme_env.agents.remembering import Remembering
from lsme_env.agents.reproduction.co3d import Photos
from lsme_env.agents.reproduction.masking import hiding
from lsme_env.agents.reproduction.tables import ENCODERS, SEGMENTERS, Run
from lsme_env.agents.rules import LeastFamiliar
from lsme_env.config import Config
from lsme_env.evaluation import default_split, evaluate
from lsme_env.familiar import FamiliarScenes
from lsme_env.player import EpisodeRecord
from lsme_env.scenes.digests import package_digest
from lsme_env.scenes.errors import UserError, check_choice, checked_integer
from lsme_env.scenes.files import atomic
from lsme_env.trials import Phase
from lsme_env.variants import VARIANTS

_FORMAT = "lsme-reproduction/1"
_FEWEST_EPISODES = 2

Scores = list[dict[str, float]]
"""For each episode, by metric."""
Outcome = Scores | str
"""Or why there are none."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the user asked for."""

    episodes: int = 500
    """For the cheapest runs. Others get fewer, so as to take no longer, unless `full`."""
    full: bool = False
    bank_scenes: int = ASSEMBLED["baseline"]["bank_scenes"]
    encoders: Mapping[str, str] = field(default_factory=dict)
    segmenters: Mapping[str, str] = field(default_factory=dict)
    """What plays some of the paper's parts. "none" leaves their rows out."""
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """For the environments."""
    shapenet: str | None = None
    co3d: str | None = None
    device: str | None = None

    def episodes_of(self, run: Run) -> int:
        return (
            self.episodes
            if self.full
            else min(self.episodes, max(_FEWEST_EPISODES, int(self.episodes / run.cost)))
        )


class Runner:
    """Each run's scores go in a file named for all that decides them, so a changed run never meets stale ones."""

    def __init__(self, plan: Plan, folder: Path) -> None:
        checked_integer("episodes", plan.episodes, 1, 10**6)
        checked_integer("bank_scenes", plan.bank_scenes, 1, 100_000)
        for kind, given, known in (
            ("encoder", plan.encoders, ENCODERS),
            ("segmenter", plan.segmenters, SEGMENTERS),
        ):
            for name in given:
                check_choice(f"the {kind} before '='", name, *known)
        self._plan, self._folder = plan, folder
        self._photos = Photos(plan.co3d) if plan.co3d else None
        self._encoder, self._segmenter = lru_cache(1)(self._make_encoder), cache(self._make_segmenter)
        # A mistake is refused now, and not after hours of other rows.
        if plan.shapenet:
            self._config(Run("dinov2-small", n_way=2, data="shapenet"))
        for name in plan.encoders:
            self._encoder(name)
        for name in plan.segmenters:
            self._segmenter(name)

    def check_playable(self, runs: Iterable[Run]) -> None:
        """Refuse scenes on which none of the runs that use them can be played."""
        refusals = []
        for run in (run for run in runs if run.data == "objects"):
            try:
                self._config(run)
            except UserError as error:
                refusals.append(error)
            else:
                return
        if refusals:
            raise refusals[0]

    def outcomes(self, runs: Iterable[Run]) -> dict[Run, Outcome]:
        """Runs of one encoder follow each other, so that it is loaded once and its features are reused."""
        ordered = sorted(dict.fromkeys(runs), key=lambda run: (ENCODERS[run.encoder].cost, run.encoder))
        outcomes = {}
        for index, run in enumerate(ordered, start=1):
            outcomes[run] = outcome = self._outcome(run)
            done = outcome if isinstance(outcome, str) else f"{len(outcome)} episodes"
            print(f"{index} of {len(ordered)}: {run.encoder} on {run.env}: {done}", file=sys.stderr)
        return outcomes

    def _outcome(self, run: Run) -> Outcome:
        plan = self._plan
        if run.data == "shapenet" and not plan.shapenet:
            return "needs `--shapenet FOLDER`"
        encoder = self._encoder(run.encoder)
        if isinstance(encoder, str):
            return encoder
        segmenter = None if VARIANTS[run.env].gives_masks else self._segmenter(run.segmenter)
        if isinstance(segmenter, str):
            return segmenter
        try:
            config = self._config(run)
        except UserError as error:
            return str(error)

        settings = asdict(run) | {
            "code": package_digest(),
            "encoder": _identity(encoder),
            "segmenter": _identity(segmenter) if segmenter else None,
            "bank_scenes": plan.bank_scenes,
            "arguments": config.arguments(),
            "data": self._photos.fingerprint if self._photos and run.data == "co3d" else _contents(config),
        }
        agent = Assembled(
            segmenter or make_segmenter(device=plan.device),
            encoder,
            hiding(run.hidden),
            LeastFamiliar,
            plan.bank_scenes,
        )
        return self._resumed(
            settings, plan.episodes_of(run), lambda *more: self._play(agent, run, config, *more)
        )

    def _resumed(self, settings: dict[str, Any], episodes: int, play: Callable[..., None]) -> Scores:
        path = self._folder / f"{_digest(json.dumps(settings).encode())}.json"
        scores = _read(path) if path.exists() else []

        def keep(one: dict[str, float]) -> None:
            scores.append(one)
            # Writing costs time in proportion to the episodes so far, so it grows rarer as they pile up.
            if len(scores) % (1 + len(scores) // 200) == 0 or len(scores) == episodes:
                with atomic(path) as temporary:
                    temporary.write_text(
                        json.dumps({"format": _FORMAT, "settings": settings, "episodes": scores})
                    )

        if len(scores) < episodes:
            play(range(len(scores), episodes), keep)
        return scores[:episodes]

    def _play(
        self, agent: Assembled, run: Run, config: Config, seeds: range, keep: Callable[..., None]
    ) -> None:
        if self._photos and run.data == "co3d":
            # The speaker always points, so no familiar scene is asked for.
            agent.study(FamiliarScenes(config))
            for seed in seeds:
                keep({"lsa": self._photos.accuracy(agent, seed)})
        else:
            played: dict[str, Any] = config.arguments() | {"episodes": len(seeds), "seed": seeds.start}
            evaluate(agent, run.env, on_episode=lambda record: keep(_scores(record)), **played)

    def _config(self, run: Run) -> Config:
        arguments = {**self._plan.arguments, "n_way": run.n_way, "n_shot": run.n_shot}
        if run.data != "objects":
            arguments |= {"objects": self._plan.shapenet if run.data == "shapenet" else None, "dataset": None}
        arguments["split"] = default_split(arguments.get("split"), arguments)
        config = Config.from_arguments(run.env, **arguments)
        config.check_playable()
        return config

    def _make_encoder(self, name: str) -> Remembering | str:
        def make(source: str) -> Any:
            encoder, view = make_encoder(source, device=self._plan.device)
            if view != "frame":
                raise UserError(f"{source} was not tuned by the paper's method: use `--method multiview`")
            return encoder

        return _part("encoder", name, self._plan.encoders, ENCODERS[name].usual, make)

    def _make_segmenter(self, name: str) -> Remembering | str:
        given, usual = self._plan.segmenters, SEGMENTERS[name].usual
        return _part(
            "segmenter", name, given, usual, lambda source: make_segmenter(source, self._plan.device)
        )


def _part(
    kind: str, name: str, given: Mapping[str, str], usual: str | None, make: Callable[[str], Any]
) -> Remembering | str:
    """One of the paper's parts, or why it is absent. One that the user named must load."""
    source = given.get(name, usual)
    if source == "none":
        return "left out"
    if source is None:
        return f"needs `--{kind} {name}=…`"
    try:
        return Remembering(make(source))
    except Unavailable:
        if name in given:
            raise
        return f"{name} could not be downloaded"


def _contents(config: Config) -> str:
    if not config.dataset:
        return config.object_set.contents
    stored = config.stored
    return _digest(repr((stored.description, stored.base, stored.support, stored.query)).encode())


def _identity(part: Remembering) -> str:
    """A user's function may have no fingerprint, and is then known by its file and what it makes of one scene."""
    if part.fingerprint:
        return part.fingerprint
    [(image, _, _)] = FamiliarScenes(Config.from_arguments("LSME-v0"))(1)
    file = getattr(sys.modules.get(part.function.__module__), "__file__", None)
    return _digest((Path(file).read_bytes() if file else b"") + part(image[None]).tobytes())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _scores(record: EpisodeRecord) -> dict[str, float]:
    scores = dict(record.scores)
    for name, phase in (("support_miou", Phase.SUPPORT), ("query_miou", Phase.QUERY)):
        if ious := [
            iou for iou, one in zip(record.ious, record.answers, strict=False) if one.trial.phase is phase
        ]:
            scores[name] = float(np.mean(ious))
    return scores


def _read(path: Path) -> Scores:
    try:
        stored = json.loads(path.read_bytes())
    except ValueError as error:
        raise UserError(f"{path} is damaged ({error}): delete it to play that run again") from error
    if stored.get("format") != _FORMAT:
        raise UserError(f"{path} has format {stored.get('format')!r}, not {_FORMAT!r}: choose another --out")
    return stored["episodes"]
