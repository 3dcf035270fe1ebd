"""The file that a person saves."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from lsme_env.board.entries import Digest, Fraction, Name, Strict, Text, checked, read_json
from lsme_env.scenes.errors import UserError

FORMAT = "lsme-answers/1"
MAX_BYTES = 2**24


class Click(Strict):
    """How one screen ended."""

    choice: Annotated[int, Field(ge=0, le=1000)] | None = None
    """The index of a region or a button."""
    x: Fraction | None = None
    y: Fraction | None = None
    rt_ms: Annotated[int, Field(ge=0, le=10**12)]


class Played(Strict):
    """A study and its design, or an environment and its arguments."""

    seed: Annotated[int, Field(ge=0, le=2**63)]
    fingerprint: Digest
    study: Text | None = None
    design: str | None = None
    """As TOML. In JSON, a browser would put the groups in another order."""
    env: Name | None = None
    arguments: dict[Name, Text | int | bool | None] = Field(default_factory=dict)
    episodes: Annotated[int, Field(ge=1, le=1000)] = 1


class Answers(Strict):
    format: Literal["lsme-answers/1"]
    participant: Name
    played: Played
    clicks: Annotated[list[Click], Field(fail_fast=True)]
    """One for each screen, in order, up to where the person stopped."""


def read_answers(path: Path) -> Answers:
    """From the play page, or jsPsych's data as JSON, which may hold other trials too."""
    values = read_json(path, MAX_BYTES, "the JSON of answers")
    if isinstance(values, list):
        rows = [row for row in values if isinstance(row, dict)]
        heads = [row["lsme_head"] for row in rows if isinstance(row.get("lsme_head"), dict)]
        if len(heads) != 1:
            raise UserError(
                f"{path} has {len(heads)} runs of an exported timeline: give one person's data in each file"
            )
        values = heads[0] | {"clicks": [row["lsme_click"] for row in rows if "lsme_click" in row]}
    if isinstance(values, dict) and (found := values.get("format")) != FORMAT:
        cure = (
            "upgrade lsme-env"
            if str(found).startswith("lsme-answers/")
            else "give a file that a play page saved"
        )
        raise UserError(f"{path} has the format {found!a:.50}, not {FORMAT!r}: {cure}")
    return checked(Answers, values, f"{path} does not hold valid answers")
