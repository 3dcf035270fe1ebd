"""Evaluating an agent into an entry."""

import logging
import platform
import re
import sys
import time
from collections.abc import Mapping
from importlib.metadata import version
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from llvmlite.binding import get_host_cpu_name

from lsme_env.board.entries import FORMAT, About, Entry, checked, write_entry
from lsme_env.board.replay import Replay, check_replayable
from lsme_env.evaluation import Evaluation, evaluate
from lsme_env.player import AgentSource
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.workers import core_count

PARTIAL = re.compile(r"\.partial\d*\.json$")
"""How the files of unfinished runs end."""


def submit(
    agent: AgentSource,
    out: str | Path,
    about: Mapping[str, Any],
    *,
    overwrite: bool = False,
    audit_of: str | None = None,
    **arguments: Any,
) -> tuple[Evaluation, Entry]:
    """`evaluate`, with these arguments, and write an entry. `about` has the fields of `About`.

    If the agent fails or the run is interrupted, the finished episodes go to an entry beside `out`.
    """
    out, start = Path(out).expanduser(), time.monotonic()
    checked(About, dict(about), "cannot describe the agent")
    if out.suffix.lower() != ".json":
        raise UserError(f"an entry's name must end in .json, got {out}")
    if out.exists() and not (overwrite and out.is_file()):
        raise UserError(f"{out} exists: choose another --out, or pass --overwrite")
    # A folder that cannot be written to must show before the run.
    out.parent.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=out.parent).close()

    def write(result: Evaluation, path: Path) -> Entry:
        seconds = None if result.resumed else round(time.monotonic() - start, 1)
        entry = entry_of(result, {"hardware": _hardware(), "seconds": seconds, **about}, audit_of)
        write_entry(entry, path)
        return entry

    def keep(finished: Evaluation) -> None:
        names = (out.with_name(f"{out.stem}.partial{n if n > 1 else ''}.json") for n in count(1))
        write(finished, path := next(name for name in names if not name.exists()))
        logging.getLogger("lsme_env").warning(
            "Kept the %d finished episodes in %s", len(finished.seeds), path
        )

    result = evaluate(
        agent, on_start=lambda config, seeds: check_replayable(config, len(seeds)), on_stop=keep, **arguments
    )
    try:
        return result, write(result, out)
    except KeyboardInterrupt:
        logging.getLogger("lsme_env").warning("Finishing the entry first. Interrupt again to lose it.")
        write(result, out)
        raise


def entry_of(result: Evaluation, about: Mapping[str, Any], audit_of: str | None = None) -> Entry:
    """It makes the scenes once more, for their fingerprint."""
    replay = Replay(result.config, result.seeds)
    values = result.to_dict() | {
        "format": FORMAT,
        "agent": dict(about),
        "version": version("lsme-env"),
        "fingerprint": replay.fingerprint,
        "swatches": replay.swatches,
        "audit_of": audit_of,
        # By way of text, a float32 has only the digits that it needs.
        "actions": [steps.astype(str).astype(float).tolist() for steps in result.actions],
    }
    return checked(Entry, values, "cannot make an entry")


def _hardware() -> str:
    """This machine's, with the GPU if this process used one."""
    torch = sys.modules.get("torch")
    gpu = f", {torch.cuda.get_device_name()}" if torch and torch.cuda.is_initialized() else ""
    return f"{platform.machine()} CPU ({get_host_cpu_name()}), {core_count()} core{'s' * (core_count() > 1)}{gpu}"
