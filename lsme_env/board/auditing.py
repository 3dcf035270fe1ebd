"""A maintainer's second run of an agent, on toys and episodes that nobody has seen."""

import math
import secrets
from contextlib import closing
from pathlib import Path
from typing import Any

from lsme_env.board.entries import Entry, Score, read_entry
from lsme_env.board.isolation import Isolated
from lsme_env.board.submitting import submit
from lsme_env.board.verifying import config_of
from lsme_env.player import AgentSource
from lsme_env.scenes.errors import UserError

AUDITS = "audits"
_ALLOWANCE = 0.02
"""Fresh toys bring their own luck, and replace the base instances that an agent may fairly have trained on."""


def audit_path(entry: Path) -> Path:
    return entry.parent / AUDITS / entry.name


def audit(path: str | Path, agent: AgentSource, *, overwrite: bool = False) -> tuple[Entry, Entry]:
    """Play as an entry did, but with a secret `catalogue_seed`. Return that entry and the new one, in `audits/`.

    The secret serves once. It is written only when the agent has finished, so that the audit can be verified too.
    """
    entry = read_entry(path := Path(path).expanduser())
    if entry.privileged or entry.needs_folder:
        raise UserError(
            f"{path} was shown the answers, or played a folder, so there are no fresh objects to test it on"
        )
    arguments: dict[str, Any] = config_of(entry).arguments() | {"catalogue_seed": secrets.randbits(53)}
    arguments |= {
        "env": entry.env,
        "episodes": entry.episodes,
        "seed": entry.seed,
        "audit_of": entry.digest(),
    }
    about = entry.agent.model_dump(exclude={"hardware", "seconds"})
    with closing(Isolated(agent)) as isolated:
        return entry, submit(isolated, audit_path(path), about, overwrite=overwrite, **arguments)[1]


def main_score(entry: Entry) -> Score:
    """The one that ranks it. A run with nothing to find has 0."""
    return entry.lsa or entry.map50 or Score(mean=0, ci95=None)


def confirms(found: Score, claimed: Score) -> bool:
    """Whether a second run is no further below a claim than three standard errors and the allowance."""
    return claimed.mean - found.mean <= _ALLOWANCE + 3 / 1.96 * math.hypot(claimed.ci95 or 0, found.ci95 or 0)
