"""Saying where an error in a user's code came from, in one line."""

import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsme_env.scenes.errors import UserError


def reason_for(error: BaseException) -> str:
    """An error in one line. Unless its message was written for users, it has the last line of theirs that ran."""
    if isinstance(error, UserError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    libraries = sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), str(Path(__file__).parent), "<"
    frame = next((one for one in reversed(frames) if not one.filename.startswith(libraries)), frames[-1])
    return f"{type(error).__name__}: {error} (in {frame.name}, {frame.filename} line {frame.lineno})"


@contextmanager
def located(where: str, *, only_faults: bool = False) -> Iterator[None]:
    """Say where in an evaluation an error came. With `only_faults`, a message for users is left as it is."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if only_faults and isinstance(error, UserError):
            raise
        raise UserError(f"{where}: {reason_for(error)}") from error
