"""A folder of entries, checked and ranked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lsme_env.board.auditing import AUDITS, confirms, main_score
from lsme_env.board.entries import Entry, Score, read_entry
from lsme_env.board.replay import Replay
from lsme_env.board.submitting import PARTIAL
from lsme_env.board.verifying import unranked_because, verify
from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import existing_folder, listed

MAX_ENTRIES = 2000


@dataclass
class Standing:
    """An entry that holds, without its actions."""

    file_name: str
    digest: str
    entry: Entry
    reasons: list[str]
    """Why it is not ranked."""
    audit: Score | None
    """The main score of a maintainer's second run, if that confirmed it."""
    rank: int | None = None
    """In its variant, as `track_rank` is in its variant and track. Equal scores share one."""
    track_rank: int | None = None

    @property
    def score(self) -> Score:
        return main_score(self.entry)

    @property
    def merit(self) -> float:
        """No last digit, whether of rounding or of the margin that a claim is allowed, breaks a tie."""
        return round(self.score.mean, 7)


def standings(folder: str | Path) -> list[Standing]:
    """Best first. If any entry does not hold, the error names them all."""
    folder = existing_folder("the board", folder)
    faults: list[str] = []
    audits = {one.audit_of: (path, main_score(one)) for path, one in _read(folder / AUDITS, faults)}
    found = [_standing(path, entry, audits.get(entry.digest())) for path, entry in _verified(folder, faults)]
    if not faults:
        tested = {one.digest for one in found}
        orphans = (path for digest, (path, _) in audits.items() if digest not in tested)
        faults = [
            f"{path} tested an entry that has changed or gone: delete it, or audit again" for path in orphans
        ]
    if faults:
        raise UserError("\n".join(faults))
    found.sort(key=lambda one: (-one.merit, one.file_name))
    ranked = [one for one in found if not one.reasons]
    for one in ranked:
        better = [other for other in ranked if other.entry.env == one.entry.env and other.merit > one.merit]
        one.rank = 1 + len(better)
        one.track_rank = 1 + sum(other.entry.agent.track == one.entry.agent.track for other in better)
    return found


def _read(folder: Path, faults: list[str]) -> Iterator[tuple[Path, Entry]]:
    names = [one.name for one in listed(folder)] if folder.is_dir() else []
    names = [name for name in names if re.search(r"\.json$", name, re.I) and not PARTIAL.search(name)]
    if len(names) > MAX_ENTRIES:
        raise UserError(f"{folder} has more than the limit of {MAX_ENTRIES:,} entries")
    for name in names:
        try:
            yield folder / name, read_entry(folder / name)
        except UserError as error:
            faults.append(str(error))


def _verified(folder: Path, faults: list[str]) -> Iterator[tuple[Path, Entry]]:
    """Entries of the same episodes come together, and share one replay."""
    runs, replayer = {}, lru_cache(1)(Replay)
    for path, entry in _read(folder, faults):
        if entry.needs_folder:
            faults.append(f"{path} was played on a folder, which the board does not have: take it out")
        else:
            runs[path] = ascii((entry.env, entry.seed, entry.episodes, sorted(entry.arguments.items())))
    for path in sorted(runs, key=runs.__getitem__):
        try:
            yield path, verify(path, replayer=replayer).entry
        except UserError as error:
            faults.append(str(error))


def _standing(path: Path, entry: Entry, audit: tuple[Path, Score] | None) -> Standing:
    reasons, confirmed = unranked_because(entry), None
    if audit and confirms(audit[1], main_score(entry)):
        confirmed = audit[1]
    elif audit:
        reasons.append(f"a second run with a secret seed scored only {audit[1].mean:.1%}")
    return Standing(path.name, entry.digest(), entry.model_copy(update={"actions": []}), reasons, confirmed)
