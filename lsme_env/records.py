"""An evaluation's trial records, as JSON Lines: a header, then a line for each episode, in order.

Each line is written when its episode ends, so an interrupted evaluation goes on from the file.
"""

import hashlib
import inspect
import json
import logging
import os
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import zip_longest
from pathlib import Path
from typing import IO, Any

import numpy as np
from filelock import FileLock, Timeout

from lsme_env.config import Config
from lsme_env.metrics import METRICS
from lsme_env.player import MOST_AT_ONCE, EpisodeRecord, Played
from lsme_env.scenes.cache import cache_folder
from lsme_env.scenes.digests import package_digest
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic

FORMAT = "lsme-records/1"
_LONGEST_LINE = 2**29


class NotRepeated(UserError):
    """An agent played a recorded episode in another way."""


class Records:
    """An open file, or with none, a place that forgets."""

    def __init__(self, file: IO[bytes] | None = None, *, optional: bool = False) -> None:
        """If the file is `optional`, a full disk ends the recording and not the evaluation."""
        self._file, self._optional = file, optional
        self.earlier: list[Played] = []
        """The episodes that it held when it was opened."""
        self.last_lines: deque[bytes] = deque(maxlen=MOST_AT_ONCE)

    def check(self, again: EpisodeRecord) -> None:
        """Refuse to mix in an agent that does not repeat one of the last recorded episodes."""
        if self._file and _line(_episode(again)) not in self.last_lines:
            raise NotRepeated(
                f"the agent does not repeat episode {again.seed} of {self._file.name}, so it has changed, or does "
                "not use its seed: choose another file, or delete this one"
            )

    def add(self, record: EpisodeRecord) -> None:
        if self._file:
            line = memoryview(_line(_episode(record)))
            try:
                while line:
                    line = line[os.write(self._file.fileno(), line) :]
            except OSError:
                if not self._optional:
                    raise
                self._file = None


@contextmanager
def open_records(
    path: str | Path | None, agent: Any, config: Config, seeds: range, *, automatic: bool
) -> Iterator[Records]:
    """The user's file, or else, if `automatic`, one in the cache that lasts until the evaluation is finished.

    That needs an agent with a `fingerprint`: for any other, a change between two runs could not be noticed, and
    their scores would be mixed.
    """
    fingerprint = getattr(agent, "fingerprint", None)
    if path is None and not (automatic and isinstance(fingerprint, str)):
        yield Records()
        return
    header = {
        "format": FORMAT,
        "agent": fingerprint if isinstance(fingerprint, str) else describe(agent),
        "env": config.variant,
        "arguments": config.arguments(),
        "seed": seeds.start,
        "episodes": len(seeds),
        "sources": hashlib.sha256(_line(config.sources())).hexdigest()[:16],
        "code": package_digest(),
    }
    if path is not None:
        with _opened(Path(path).expanduser(), header) as records:
            yield records
        return
    path = cache_folder() / f"evaluations/{hashlib.sha256(_line(header)).hexdigest()[:32]}.jsonl"
    records = unkept = Records()
    try:
        with ExitStack() as stack:
            # A cache that is read-only, damaged or in use by the same evaluation costs only the chance to resume.
            with suppress(OSError, UserError):
                records = stack.enter_context(_opened(path, header, optional=True))
            yield records
    except NotRepeated:
        path.unlink(missing_ok=True)
        raise
    if records is not unkept:
        path.unlink(missing_ok=True)


def describe(agent: Any) -> str:
    """An agent's own `description`, or its class's or function's name, with a digest of the file that defines that."""
    if isinstance(description := getattr(agent, "description", None), str):
        return description
    defined = agent if inspect.isroutine(agent) or isinstance(agent, type) else type(agent)
    source = b""
    with suppress(OSError, TypeError):
        source = Path(inspect.getfile(defined)).read_bytes()
    return f"{defined.__module__}:{defined.__qualname__} {hashlib.sha256(source).hexdigest()[:16]}"


@contextmanager
def _opened(path: Path, header: dict[str, Any], optional: bool = False) -> Iterator[Records]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path.with_name(f".{path.name}.lock"), timeout=0))
        except Timeout:
            raise UserError(f"another evaluation is writing to {path}: wait for it, or stop it") from None
        if not path.exists() or not path.stat().st_size:
            with atomic(path) as temporary:
                temporary.write_bytes(_line(header))
        records = Records(file := stack.enter_context(path.open("r+b")), optional=optional)
        records.earlier = _read(file, path, header, records.last_lines)
        if records.earlier:
            message = "Going on from the %d episodes in %s"
            logging.getLogger("lsme_env").warning(message, len(records.earlier), path)
        yield records


def _read(file: IO[bytes], path: Path, header: dict[str, Any], last_lines: deque[bytes]) -> list[Played]:
    """Each episode. Leaves the file ready for the next line."""
    earlier, line = None, file.readline(2**20)
    with suppress(ValueError):
        earlier = json.loads(line)
    if not isinstance(earlier, dict) or earlier.get("format") != FORMAT or not line.endswith(b"\n"):
        raise UserError(f"{path} exists, and is not a file of {FORMAT}: choose another")
    old, new = ({**one.get("arguments", {}), **one} for one in (earlier, header))
    for name in (name for name in new if name != "arguments" and old.get(name) != new[name]):
        change = {"sources": "other objects or backdrops", "code": "another version of lsme-env"}.get(name)
        raise UserError(
            f"{path} holds an evaluation with {change or f'{name} {old.get(name)}, not {new[name]}'}: "
            "choose another file, or delete it"
        )
    played: list[Played] = []
    while (line := file.readline(_LONGEST_LINE)).endswith(b"\n"):
        if not line.strip():
            continue
        try:
            last_lines.append(_line(episode := json.loads(line)))
            fits = episode["seed"] == header["seed"] + len(played) and len(played) < header["episodes"]
            actions = np.array([trial["action"] for trial in episode["trials"]], np.float32)
            played.append(
                Played({name: float(episode[name]) for name in METRICS if name in episode}, actions)
            )
        except (ValueError, KeyError, TypeError):
            raise UserError(
                f"line {len(played) + 2} of {path} is damaged: delete it and all after it"
            ) from None
        if not fits:
            raise UserError(f"line {len(played) + 1} of {path} is out of place: delete it and all after it")
    # A line with no end was cut short when its writer was killed.
    os.lseek(file.fileno(), file.truncate(file.tell() - len(line)), os.SEEK_SET)
    return played


def _episode(record: EpisodeRecord) -> dict[str, Any]:
    trials = [
        {
            "phase": answer.trial.phase.name.lower(),
            "word": answer.trial.word,
            "categories": answer.trial.scene.categories,
            "target": answer.trial.target,
            "cue": answer.trial.cue,
            "action": answer.action,
            "selected": answer.selected,
            "correct": answer.correct,
            "iou": iou,
        }
        | ({} if answer.trial.boxes is None else {"boxes": answer.trial.boxes, "f1": answer.f1})
        for answer, iou in zip_longest(record.answers, record.ious)
    ]
    return {"seed": record.seed, **record.scores, "spellings": record.spellings, "trials": trials}


def _line(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"
