"""An entry: one JSON file with an agent's scores and every action that earned them."""

import hashlib
import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, StringConstraints, ValidationError

from lsme_env.scenes.errors import UserError
from lsme_env.scenes.files import atomic
from lsme_env.variants import VARIANTS

FORMAT = "lsme-entry/1"
MAX_BYTES = 2**25

_PRINTABLE = r"^[^\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]*$"
"""No control characters, which could drive a terminal, break a table or reverse the text after them."""
_LINK = r"^https?://[A-Za-z0-9][!-~]*$"
_MEANINGS = {_PRINTABLE: "it must be one line of plain text", _LINK: "it must be an http or https link"}

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100, pattern=_PRINTABLE)
]
Text = Annotated[str, Field(max_length=1000, pattern=_PRINTABLE)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Item = TypeVar("Item")
Many = Annotated[list[Item], Field(fail_fast=True)]
Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class Score(Strict):
    """A mean over episodes, and half the width of its 95% interval."""

    mean: Fraction
    ci95: Fraction | None


class About(Strict):
    """What the authors say of their agent. None of it can be checked, and they may edit it."""

    name: Name
    authors: Annotated[list[Name], Field(max_length=50, fail_fast=True)] = []
    code: Annotated[str, Field(max_length=500, pattern=_LINK)] | None = None
    track: Literal["strict", "open"] = "open"
    uses_earlier_queries: bool | None = None
    """Whether a query is evidence for later ones. Null if that is not stated."""
    pretraining: Text = ""
    """All data and models that went into it."""
    hardware: Text = ""
    seconds: Annotated[float, Field(ge=0, le=1e9)] | None = None
    """To load, study and play. Null if the run was resumed."""


class Entry(Strict):
    """A leaderboard entry of lsme-env. Scores are fractions, or null where they do not apply."""

    format: Literal["lsme-entry/1"]
    sa: Score | None
    lsa: Score | None
    map50: Score | None
    map: Score | None
    f1: Score | None
    miou: Score | None
    """Self-reported: actions do not hold masks."""
    agent: About
    privileged: bool
    """Whether the agent was shown the answers."""
    env: Literal[*VARIANTS]  # type: ignore[valid-type]
    arguments: Annotated[dict[Name, Text | int | bool | None], Field(max_length=50)]
    seed: Annotated[int, Field(ge=0, le=2**63)]
    """The first episode's."""
    episodes: Annotated[int, Field(ge=1, le=10**7)]
    version: Name
    """Of lsme-env."""
    fingerprint: Digest
    """Of the words, instances, layouts and backdrops of all its trials."""
    swatches: Many[Annotated[list[Annotated[int, Field(ge=0, le=255)]], Field(min_length=6, max_length=6)]]
    """The mean colours of the backdrop and of the objects, in the first trial of up to 500 episodes."""
    audit_of: Digest | None = None
    """In a maintainer's second run, the digest of the entry that it tests."""
    actions: Many[Many[Many[FiniteFloat]]]
    """By episode and step."""

    @property
    def needs_folder(self) -> bool:
        """Whether it was played on the user's own meshes or dataset."""
        objects = self.arguments.get("objects")
        return objects not in (None, "toys", "nonsense") or self.arguments.get("dataset") is not None

    def digest(self) -> str:
        """Of what was played. Editing `agent` leaves it the same."""
        return hashlib.sha256(json.dumps([self.env, self.fingerprint, self.actions]).encode()).hexdigest()[
            :32
        ]


def checked(kind: type[Model], values: Any, lead: str) -> Model:
    """Values as a model, or an error that begins with `lead` and names the first fault."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        # Beneath an argument's name, pydantic adds that of each type that it tried.
        fault["loc"] = fault["loc"][: 2 if fault["loc"][:1] == ("arguments",) else None]
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
        reason = _MEANINGS.get(fault.get("ctx", {}).get("pattern", ""), fault["msg"])
        raise UserError(f"{lead}: {ascii(place[1:] or 'the top level')[1:-1]:.100}: {reason}") from None


def read_json(path: Path, most_bytes: int, kind: str, **options: Any) -> Any:
    """A file from someone else, which should hold this `kind` of thing. The options are those of `json.loads`."""
    if not path.is_file():
        raise UserError(f"there is no file at {path}")
    if path.stat().st_size > most_bytes:
        raise UserError(f"{path} is past the limit of {most_bytes >> 20} MiB for {kind}")
    try:
        return json.loads(path.read_bytes(), **options)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is cut short, or is not {kind}: {error!s:.200}") from None


def read_entry(path: Path) -> Entry:
    """It checks the file's form, and nothing that it claims."""
    values = read_json(path, MAX_BYTES, "an entry's JSON", object_pairs_hook=_without_repeats)
    if isinstance(values, dict) and (found := values.get("format")) != FORMAT:
        is_later = re.fullmatch(r"lsme-entry/[1-9]\d*", str(found))
        cure = "upgrade lsme-env" if is_later else "make an entry with `lsme evaluate --out`"
        raise UserError(f"{path} has the format {found!a:.50}, not {FORMAT!r}: {cure}")
    return checked(Entry, values, f"{path} is not a valid entry")


def write_entry(entry: Entry, path: Path) -> None:
    """With a line for each episode, below all that people read."""

    def line(value: Any) -> str:
        return json.dumps(value, separators=(",", ":"))

    values = entry.model_dump(exclude={"actions"})
    heads = [
        f"{line(key)}: {json.dumps(value, indent=2, ensure_ascii=False) if key == 'agent' else line(value)}"
        for key, value in values.items()
    ]
    episodes = (line([[int(n) if n % 1 == 0 else n for n in step] for step in one]) for one in entry.actions)
    text = "{\n" + ",\n".join([*heads, '"actions": [\n' + ",\n".join(episodes) + "\n]"]) + "\n}\n"
    with atomic(path) as temporary:
        temporary.write_text(text, "utf-8")


def schema() -> str:
    """The JSON Schema of an entry."""
    return json.dumps(
        {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Entry.model_json_schema(), indent=1
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Else a reader of the file could see one score, and the check another."""
    if len(values := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return values
