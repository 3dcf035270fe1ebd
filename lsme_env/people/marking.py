"""Scoring people's answers, with the code that scores agents and simulated children."""

import logging
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from lsme_env.board.replay import Replay, replayed_config
from lsme_env.faults import located
from lsme_env.lab.cohort import Response
from lsme_env.lab.design import Design
from lsme_env.lab.output import FILES, Visit, check_free, write_results
from lsme_env.lab.reading import parsed_design
from lsme_env.lab.schedule import Schedule
from lsme_env.lab.summary import Result
from lsme_env.metrics import Estimate, estimates
from lsme_env.people.answers import Answers
from lsme_env.people.screens import fingerprint
from lsme_env.scenes.errors import UserError
from lsme_env.trials import Phase

_OTHER_TRIALS = "its trials are not those that this version makes: it was edited, or is from another version"


def mark_study(files: Mapping[Path, Answers], out: Path, overwrite: bool = False) -> list[Result]:
    """Write the same folder as a cohort's. Someone who stopped early counts with the trials that they finished."""
    first, *_ = files.values()
    designs: dict[str, Design] = {}
    names: dict[str, Path] = {}
    for path, answers in files.items():
        if (text := answers.played.design) and text not in designs:
            with located(str(path)):
                designs[text] = parsed_design(text)
        if not text or _trials(designs[text]) != _trials(design := next(iter(designs.values()))):
            raise UserError(f"{path} is not of the same study as the other files: score them apart")
        if (other := names.setdefault(answers.participant, path)) != path:
            raise UserError(
                f"{other} and {path} are both by {answers.participant!r}: leave one out, or edit its participant"
            )
    if len({answers.played.seed for answers in files.values()}) < len(files):
        logging.getLogger("lsme_env").warning(
            "Some people had the same page, so their trials were not counterbalanced. `lsme export` makes one for each."
        )
    check_free([out / name for name in FILES], overwrite)
    schedule = Schedule(design)

    def visits() -> Iterator[Visit]:
        for path, answers in files.items():
            child, responses = schedule.child(answers.played.seed), []
            if fingerprint(child) != answers.played.fingerprint or len(answers.clicks) > len(child.steps):
                raise UserError(f"{path}: {_OTHER_TRIALS}")
            for number, (step, click) in enumerate(zip(child.steps, answers.clicks, strict=False), 1):
                if step.asks and (click.choice is None or click.choice >= len(step.options)):
                    raise UserError(f"{path}: click {number} is not one of its trial's choices")
                if step.asks:
                    responses.append(Response(step.options[click.choice or 0], rt_ms=click.rt_ms))
            yield Visit("people", "", answers.participant, None, child, responses)

    about = f"lsme-env {version('lsme-env')}, with the answers of {len(files)} people."
    return write_results(out, first.played.study or "", design, visits(), about)


def mark_episodes(path: Path, answers: Answers) -> tuple[int, dict[str, Estimate | None]]:
    """How many episodes were finished, and their scores."""
    played = answers.played
    with located(str(path)):
        config = replayed_config(played.env or "", played.arguments)
        replay = Replay(config, range(played.seed, played.seed + played.episodes))
        size, count = config.image_size, config.n_trials
        if replay.fingerprint != played.fingerprint or len(answers.clicks) > played.episodes * count:
            raise UserError(_OTHER_TRIALS)
        if not (finished := len(answers.clicks) // count):
            raise UserError("no episode was finished, so there is nothing to score")
        moves = [
            (*(min(size - 1, int(size * (share or 0))) for share in (click.y, click.x)), click.choice or 0)
            for click in answers.clicks
        ]
        actions = [moves[count * episode :][:count] for episode in range(played.episodes)]
        records = list(islice(replay.played(actions), finished))
        given = (answer for record in records for answer in record.answers)
        for number, (answer, click) in enumerate(zip(given, answers.clicks, strict=False), 1):
            needed = [click.choice] if answer.trial.phase is Phase.QUERY else [click.x, click.y]
            if answer.correct is not None and None in needed:
                raise UserError(f"click {number} does not answer its trial")
    return finished, estimates([record.scores for record in records])


def _trials(design: Design) -> object:
    """What decides a person's trials."""
    return design.group_names, design.model_dump(include={"trials", "words", "shuffle", "feedback"})
